"""The symbol table: where ids are defined and where they are referred to.

It holds whole columns, not an object for each id, so that a clean file costs a few dictionary passes.
A definition is known by its number, which is its index in the column plus the namespace's `start`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Address, Id, path_in
from gdlint.core.id_index import IdIndex, Positions
from gdlint.documents.paths import Path
from gdlint.language.message import Message

UNKNOWN_REFERENCE = "unknown-reference"


class Column(NamedTuple):
    """Names, and a way to ask where each is written."""

    names: Sequence[Id | None]
    """None stands for a value of the wrong shape."""
    address: Callable[[int], Address]
    piece_address: Callable[[int], Address] | None = None
    """In packed text, the whole piece around a name."""
    field_addresses: Callable[[int], Sequence[Address | None]] | None = None
    """For an id of several fields, where each is written. One that comes from the file's path is nowhere."""
    written_form: Callable[[int, Id], Id | None] | None = None
    """What must be written at an index to mean an id, if not the id itself. None means that nothing can."""
    is_in_condition: bool = False
    """The names are words of a condition, so not every id can be written there."""

    def mark(self, index: int) -> Address:
        """Returns where a finding about a name points."""
        return (self.piece_address or self.address)(index)

    def path(self, index: int) -> Path:
        return path_in(self.address(index))


class Namespace:
    def __init__(
        self, noun: Message, definitions: Column, start: int = 0, index: IdIndex | None = None
    ) -> None:
        self.noun = noun
        self.definitions = definitions
        self.start = start
        self.index = index or IdIndex(definitions.names)
        self.nameless = self.index.nameless
        """How many records have no usable id. That many unknown names may mean them."""
        self.complete = True
        """False where definitions could not be read, so that no name can be called unknown."""
        self.partial: set[tuple[object, ...]] = set()
        """Ids of several fields, with None for one that has the wrong shape."""
        self.is_external: Callable[[Id], bool] = lambda name: False
        self.may_repeat: Callable[[int], bool] = lambda number: False

    @cached_property
    def numbers(self) -> Positions:
        """The number of the definition that counts, by every name as it is written in a definition."""
        if not self.start:
            return self.index.positions
        return {name: self.start + position for name, position in self.index.positions.items()}

    @cached_property
    def defined(self) -> list[int]:
        """The numbers of the definitions that count, in order."""
        return sorted(set(self.numbers.values()))

    @property
    def speller(self) -> Speller:
        return self.index.speller

    def find(self, name: Id, as_text: bool = False) -> int | None:
        position = self.index.find(name, as_text)
        return None if position is None else self.start + position

    def holds(self, number: int) -> bool:
        return 0 <= number - self.start < len(self.definitions.names)

    def near_misses(self, name: Id) -> list[Id]:
        if isinstance(name, tuple):
            head, *rest = name
            heads = self.speller.near_misses(head) if isinstance(head, str) else []
            return [(other, *rest) for other in heads if self.find((other, *rest)) is not None]
        spellings = dict.fromkeys((name, self.index.matching.qualified(name)))
        near = (
            meant for text in spellings if isinstance(text, str) for meant in self.speller.near_misses(text)
        )
        return [meant for meant in dict.fromkeys(near) if meant in self.index.positions]

    def may_hide(self, name: Id) -> bool:
        """Returns whether a record whose id is partly faulty could be the one that is meant."""
        if not (self.partial and isinstance(name, tuple)):
            return False
        return any((*name[:n], None, *name[n + 1 :]) in self.partial for n in range(len(name)))

    def name(self, number: int) -> Id | None:
        return self.definitions.names[number - self.start]

    def address(self, number: int) -> Address:
        return self.definitions.address(number - self.start)

    def path(self, number: int) -> Path:
        return path_in(self.address(number))

    def repeats(self) -> Iterator[tuple[int, int]]:
        """Yields the numbers of each later definition and of the first."""
        if not self.index.has_repeats:
            return
        for number, name in enumerate(self.definitions.names, self.start):
            if self.numbers.get(name, number) != number and not self.may_repeat(number):
                yield number, self.numbers[name]


class References:
    def __init__(self, column: Column, namespaces: Sequence[Namespace], as_text: bool) -> None:
        self.column = column
        self.namespaces = namespaces
        self.as_text = as_text
        """Whether the names match an integer by its spelling, as keys and packed text do."""
        self.is_alias = False
        """Whether the names are further ids of the records that hold them."""
        self.unclear: list[int] = []
        """The indices of names whose target is hidden by another fault, and so could be anything."""

    @cached_property
    def targets(self) -> list[int | None]:
        """The number of each name's definition. A reported typo counts as the one name that it nearly is."""
        names = self.column.names
        targets = list(map(self.namespaces[0].numbers.get, names))
        if None not in targets:
            return targets
        others = {name for name, target in zip(names, targets, strict=True) if target is None}
        found = {name: self.find(name) for name in others}
        return [
            found[name] if target is None else target for name, target in zip(names, targets, strict=True)
        ]

    def find(self, name: Id | None) -> int | None:
        if name is None:
            return None
        numbers = (space.find(name, self.as_text) for space in self.namespaces)
        return next((number for number in numbers if number is not None), None)


class Unknown(NamedTuple):
    rule: str
    name: Id
    references: References
    position: int
    """Its index in the column of the references."""
    near: list[tuple[Namespace, Id]]

    @property
    def at(self) -> Address:
        return self.references.column.mark(self.position)


class Symbols:
    def __init__(self, is_reported: Callable[[str, Address], bool]) -> None:
        self._is_reported = is_reported
        self.namespaces: list[Namespace] = []
        self.references: list[References] = []
        self.unknown: list[Unknown] = []

    def define(
        self, noun: Message, definitions: Column, start: int = 0, index: IdIndex | None = None
    ) -> Namespace:
        self.namespaces.append(Namespace(noun, definitions, start, index))
        return self.namespaces[-1]

    def refer(
        self,
        column: Column,
        *namespaces: Namespace,
        rule: str | None = UNKNOWN_REFERENCE,
        as_text: bool = False,
        wildcard: str | None = None,
        unresolved: Sequence[int] | None = None,
    ) -> References:
        """Resolves a column. `rule` is the one that reports its unknown names; with None, nothing does.

        A caller that knows the indices of the names that are `unresolved` spares the search for targets.
        """
        references = References(column, namespaces, as_text)
        self.references.append(references)
        missing = []
        for index in indices_of_none(references.targets) if unresolved is None else unresolved:
            name = column.names[index]
            if name is None:
                references.unclear.append(index)
            elif rule and name != wildcard and not any(space.is_external(name) for space in namespaces):
                missing.append((index, name))
        if rule and missing:
            self._explain(references, missing, rule)
        return references

    def _explain(self, references: References, missing: list[tuple[int, Id]], rule: str) -> None:
        spaces = references.namespaces
        if not all(space.complete for space in spaces):
            references.unclear.extend(index for index, _ in missing)
            return
        near = {
            name: [(space, meant) for space in spaces for meant in space.near_misses(name)]
            for name in {name for _, name in missing}
        }
        strangers = sum(not candidates for candidates in near.values())
        is_excused = strangers <= sum(space.nameless for space in spaces)
        for index, name in missing:
            if not near[name] and (is_excused or any(space.may_hide(name) for space in spaces)):
                references.unclear.append(index)
                continue
            self.unknown.append(Unknown(rule, name, references, index, near[name]))
            if len(near[name]) == 1 and self._is_reported(rule, self.unknown[-1].at):
                [(space, meant)] = near[name]
                references.targets[index] = space.find(meant)


def indices_of_none(values: Sequence[object]) -> list[int]:
    if None not in values:
        return []
    return [index for index, value in enumerate(values) if value is None]
