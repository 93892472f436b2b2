"""Finds the places where ids are written, from the symbol table."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.core.symbols import Column, Namespace, References, positions_meaning
from gdlint.documents.paths import Place
from gdlint.engine.design import Design
from gdlint.engine.unit import Unit
from gdlint.language.message import quote

NameTest = Callable[[Id], bool]


class Symbol(NamedTuple):
    namespace: Namespace
    number: int

    @property
    def name(self) -> Id:
        name = self.namespace.name(self.number)
        assert name is not None
        return name


class Occurrence(NamedTuple):
    """An occurrence is one name in a column of definitions or of references."""

    design: Design
    column: Column
    position: int
    symbol: Symbol | None
    """It is None for a name that means no definition."""
    references: References | None = None
    """It is None for a definition."""

    @property
    def name(self) -> Id:
        """This is the id as it is spelled here."""
        name = self.column.names[self.position]
        assert name is not None
        return name

    @property
    def place(self) -> Place:
        return self.design.place(self.column.address(self.position))

    @property
    def field_places(self) -> list[Place | None]:
        """These are the places of the id's fields. One that comes from a file's path is nowhere."""
        if not self.column.field_addresses:
            return [self.place, *(None for _ in fields_of(self.name)[1:])]
        addresses = self.column.field_addresses(self.position)
        return [None if at is None else self.design.place(at) for at in addresses]

    @property
    def namespaces(self) -> Sequence[Namespace]:
        """This is its definition's namespace or, if it has none, all in which it was looked for."""
        if self.symbol:
            return [self.symbol.namespace]
        assert self.references
        return self.references.namespaces

    @property
    def is_typo(self) -> bool:
        """A reported typo counts as the id that it nearly is, though it does not match it."""
        return bool(self.symbol and self.references and self.references.find(self.name) is None)


def readable_designs(unit: Unit, file_path: str | None = None) -> list[Design]:
    """Returns the designs that have a model: all of them, or those that a file is part of."""
    return [
        design
        for design in unit.designs
        if design.is_readable and (file_path is None or unit.files.get(file_path) in design.files)
    ]


def fields_of(name: Id) -> tuple[str | int, ...]:
    return name if isinstance(name, tuple) else (name,)


def label(name: Id) -> str:
    return quote(name) if isinstance(name, tuple) else str(name)


def any_name(name: Id) -> bool:
    return True


def definitions(
    design: Design, space: Namespace, is_wanted: NameTest, among: range | None = None
) -> Iterator[Occurrence]:
    """Yields a namespace's definitions, or those `among` some indices of its column."""
    names = space.definitions.names
    for position in _positions(names, is_wanted, range(len(names)) if among is None else among):
        yield Occurrence(design, space.definitions, position, Symbol(space, space.numbers[names[position]]))


def uses(design: Design, references: References, is_wanted: NameTest) -> Iterator[Occurrence]:
    """Yields the names of one column of references."""
    names = references.column.names
    for position in _positions(names, is_wanted, range(len(names))):
        yield Occurrence(design, references.column, position, _target(references, position), references)


def definitions_in(design: Design, file_path: str, is_wanted: NameTest = any_name) -> Iterator[Occurrence]:
    for space, among in design.model.definitions_in(file_path):
        for found in definitions(design, space, is_wanted, among):
            if found.place.file == file_path:
                yield found


def candidates_in(design: Design, file_path: str, is_wanted: NameTest) -> Iterator[Occurrence]:
    """Yields what may be written in a file, with every name that is not written as it is spelled."""
    for space, among in design.model.definitions_in(file_path):
        yield from definitions(design, space, is_wanted, among)
    for references in design.model.references_in(file_path):
        yield from uses(design, references, any_name if references.column.written_form else is_wanted)


def definitions_of(design: Design, symbol: Symbol) -> list[Occurrence]:
    """Returns several where records merge, override or clash."""
    space = symbol.namespace
    if not space.index.has_repeats:
        return [Occurrence(design, space.definitions, symbol.number - space.start, symbol)]
    return list(definitions(design, space, lambda name: space.numbers[name] == symbol.number))


def references_to(design: Design, symbol: Symbol, file_path: str | None = None) -> list[Occurrence]:
    """Returns all the references to an id, or at least those in one file."""
    columns = design.model.references_in(file_path)
    return [
        Occurrence(design, references.column, position, symbol, references)
        for references, positions in zip(columns, positions_meaning(columns, *symbol), strict=True)
        for position in positions
    ]


def title_of(design: Design, symbol: Symbol) -> str | None:
    """Returns what a designer calls the record, where the id is a number or a code."""
    title = design.model.title(*symbol)
    if not isinstance(title, str) or title == symbol.name:
        return None
    return title.strip() or None


def _positions(names: Sequence[Id | None], is_wanted: NameTest, among: range) -> list[int]:
    own = names[among.start : among.stop]
    wanted = {name for name in set(own) if name is not None and is_wanted(name)}
    if not wanted:
        return []
    return [position for position, name in enumerate(own, among.start) if name in wanted]


def _target(references: References, position: int) -> Symbol | None:
    number = references.targets[position]
    if number is None:
        return None
    return next(Symbol(space, number) for space in references.namespaces if space.holds(number))
