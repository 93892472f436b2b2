"""The places where ids are written, found in the symbol table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from gdlint.core.finding import Id
from gdlint.core.symbols import Column, Namespace, References
from gdlint.documents.paths import KEY, Offsets, Path, Place, steps_of, value_at
from gdlint.engine.design import Design
from gdlint.engine.unit import Unit
from gdlint.language.message import quote


class Symbol(NamedTuple):
    namespace: Namespace
    number: int

    @property
    def name(self) -> Id:
        name = self.namespace.name(self.number)
        assert name is not None
        return name


class Occurrence(NamedTuple):
    design: Design
    column: Column
    place: int
    symbol: Symbol | None
    """None for a name that means no definition."""
    references: References | None = None
    """None for a definition."""

    @property
    def written(self) -> Id:
        name = self.column.names[self.place]
        assert name is not None
        return name

    @property
    def where(self) -> Place:
        return self.design.place(self.column.address(self.place))

    @property
    def namespaces(self) -> Sequence[Namespace]:
        return (
            [self.symbol.namespace] if self.symbol else self.references.namespaces if self.references else []
        )


def readable_designs(unit: Unit, name: str | None = None) -> list[Design]:
    """Those that have a model: all of them, or those that a file is part of."""
    return [
        design
        for design in unit.designs
        if design.is_readable and (name is None or unit.files.get(name) in design.files)
    ]


def parts(name: Id) -> tuple[str | int, ...]:
    return name if isinstance(name, tuple) else (name,)


def label(name: Id) -> str:
    return quote(name) if isinstance(name, tuple) else str(name)


def definitions(design: Design, is_wanted: Callable[[Id], bool] = lambda name: True) -> Iterator[Occurrence]:
    for space in design.model.symbols.namespaces:
        for place in _places(space.definitions, is_wanted):
            yield _definition(design, space, place)


def occurrences(design: Design, is_wanted: Callable[[Id], bool]) -> Iterator[Occurrence]:
    """Definitions, then references, by the name as it is written."""
    yield from definitions(design, is_wanted)
    for references in design.model.symbols.references:
        for place in _places(references.column, is_wanted):
            yield Occurrence(design, references.column, place, _target(references, place), references)


def definitions_of(design: Design, symbol: Symbol) -> list[Occurrence]:
    """There are several where records merge, override or clash."""
    space = symbol.namespace
    return [
        _definition(design, space, place) for place in _places(space.definitions, {symbol.name}.__contains__)
    ]


def references_to(design: Design, symbol: Symbol) -> list[Occurrence]:
    return [
        Occurrence(design, references.column, place, symbol, references)
        for references in design.model.symbols.references
        if symbol.namespace in references.namespaces
        for place, target in enumerate(references.targets)
        if target == symbol.number
    ]


def occurrences_at(unit: Unit, name: str, offset: int) -> list[Occurrence]:
    """One token may be several: an id that also refers to another table, or that two tables read."""
    document = unit.files[name].text_document
    if document.fault:
        return []
    path = document.path_at(offset)
    steps, value = steps_of(path), document.written_at(path)
    is_container = isinstance(value, dict | list)
    text = str(steps[-1]) if path[-1:] == (KEY,) else "" if is_container else str(value)

    def is_here(occurrence: Occurrence) -> bool:
        place = occurrence.design.place(occurrence.column.mark(occurrence.place))
        file, at = place.file, place.path
        if file != name or steps_of(at)[:-1] != steps[:-1]:
            return False
        if steps_of(at) != steps:
            return value in parts(occurrence.written)[1:] and path[-1:] != (KEY,)
        start, end = document.offsets(at)
        return start <= offset <= end

    found: list[Occurrence] = []
    for design in readable_designs(unit, name):
        found += filter(is_here, occurrences(design, lambda id: any(str(part) in text for part in parts(id))))
        if is_container and not found:
            # An id that comes from the file's path is defined by a record that does not hold it.
            found += filter(is_here, definitions(design))
    return found


def offsets_of(unit: Unit, occurrence: Occurrence) -> tuple[str, Offsets]:
    file, path = occurrence.where.file, occurrence.where.path
    return file, unit.files[file].text_document.offsets(path)


def record_path(definition: Path) -> Path:
    """A record holds its id, or is held by it."""
    steps = tuple(steps_of(definition))
    return steps[:-1] if definition and isinstance(definition[-1], str) else steps


def title_of(unit: Unit, design: Design, symbol: Symbol) -> str | None:
    """What a designer calls the record, where the id is a number or a code."""
    place = design.place(symbol.namespace.address(symbol.number))
    file, path = place.file, place.path
    record: Any = value_at(unit.files[file].document.value, record_path(path))
    title = record.get("name") if isinstance(record, dict) else None
    return title if isinstance(title, str) and title and title != symbol.name else None


def _places(column: Column, is_wanted: Callable[[Id], bool]) -> list[int]:
    wanted = {name for name in set(column.names) if name is not None and is_wanted(name)}
    return [place for place, name in enumerate(column.names) if name in wanted] if wanted else []


def _definition(design: Design, space: Namespace, place: int) -> Occurrence:
    number = space.numbers[space.definitions.names[place]]
    return Occurrence(design, space.definitions, place, Symbol(space, number))


def _target(references: References, place: int) -> Symbol | None:
    number = references.targets[place]
    for space in references.namespaces:
        if number is not None and 0 <= number - space.start < len(space.definitions.names):
            return Symbol(space, number)
    return None
