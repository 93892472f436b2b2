"""The symbol table: where ids are defined and where they are referred to.

It holds whole columns, not an object for each id, so that a clean file costs a few dictionary passes.
A definition is known by its number, which is its place in the column plus the namespace's `start`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.core.spelling import Speller
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

UNKNOWN_REFERENCE = "unknown-reference"


class Column(NamedTuple):
    names: Sequence[Id | None]
    """None stands for a value of the wrong shape."""
    path_of: Callable[[int], Path]
    piece_of: Callable[[int], Path] | None = None
    """In packed text, the whole piece around a name."""

    def mark(self, place: int) -> Path:
        """Where a finding about a name points."""
        return (self.piece_of or self.path_of)(place)


class Namespace:
    def __init__(self, noun: Message, definitions: Column, start: int = 0) -> None:
        self.noun = noun
        self.definitions = definitions
        self.start = start
        names = definitions.names
        # Backwards, so that the first of two definitions counts.
        self.numbers = dict(zip(reversed(names), range(start + len(names) - 1, start - 1, -1), strict=True))
        self.nameless = names.count(None) if None in self.numbers else 0
        """How many records have no usable id. That many unknown names may mean them."""
        self.numbers.pop(None, None)
        self.complete = True
        """False where definitions could not be read, so that no name can be called unknown."""
        self.partial: set[tuple[object, ...]] = set()
        """Ids of several fields, with None for one that has the wrong shape."""
        self.is_external: Callable[[Id], bool] = lambda name: False
        self.may_repeat: Callable[[int], bool] = lambda number: False

    @cached_property
    def defined(self) -> list[int]:
        """The numbers of the definitions that count, in order."""
        return sorted(self.numbers.values())

    @cached_property
    def numbers_by_text(self) -> dict[Id | None, int]:
        """For keys and packed text, which match an integer by its decimal spelling."""
        return {str(name): n for name, n in self.numbers.items() if isinstance(name, int)} | self.numbers

    @cached_property
    def speller(self) -> Speller:
        """Of an id of several fields, it knows the first."""
        heads = (name[0] if isinstance(name, tuple) else name for name in reversed(self.numbers))
        return Speller([head for head in dict.fromkeys(heads) if isinstance(head, str)])

    def near_misses(self, name: Id) -> list[Id]:
        head, *rest = name if isinstance(name, tuple) else (name,)
        heads = self.speller.near_misses(head) if isinstance(head, str) else []
        meant: list[Id] = [(other, *rest) if rest else other for other in heads]
        return [other for other in meant if other in self.numbers]

    def may_hide(self, name: Id) -> bool:
        """Whether a record whose id is partly faulty could be the one that is meant."""
        fields = name if isinstance(name, tuple) and self.partial else ()
        return any((*fields[:n], None, *fields[n + 1 :]) in self.partial for n in range(len(fields)))

    def name(self, number: int) -> Id | None:
        return self.definitions.names[number - self.start]

    def path(self, number: int) -> Path:
        return self.definitions.path_of(number - self.start)

    def repeats(self) -> Iterator[tuple[int, int]]:
        """The numbers of each later definition and of the first."""
        if len(self.numbers) + self.nameless < len(self.definitions.names):
            for number, name in enumerate(self.definitions.names, self.start):
                if self.numbers.get(name, number) != number and not self.may_repeat(number):
                    yield number, self.numbers[name]


class References(NamedTuple):
    column: Column
    namespaces: Sequence[Namespace]
    as_text: bool
    targets: list[int | None]
    """The number of each definition. A reported typo counts as the one name that it nearly is."""
    unclear: list[int]
    """Places whose target is hidden by another fault, and so could be anything."""


class Unknown(NamedTuple):
    rule: str
    name: Id
    references: References
    place: int
    near: list[tuple[Namespace, Id]]

    @property
    def path(self) -> Path:
        return self.references.column.mark(self.place)


class Symbols:
    def __init__(self, is_reported: Callable[[str, Path], bool]) -> None:
        self._is_reported = is_reported
        self.namespaces: list[Namespace] = []
        self.references: list[References] = []
        self.unknown: list[Unknown] = []

    def define(self, noun: Message, definitions: Column, start: int = 0) -> Namespace:
        self.namespaces.append(Namespace(noun, definitions, start))
        return self.namespaces[-1]

    def refer(
        self,
        column: Column,
        *namespaces: Namespace,
        rule: str | None = UNKNOWN_REFERENCE,
        as_text: bool = False,
        wildcard: str | None = None,
    ) -> References:
        """Resolves a column. `rule` is the one that reports its unknown names; with None, nothing does."""
        first, *others = (space.numbers_by_text if as_text else space.numbers for space in namespaces)
        references = References(column, namespaces, as_text, list(map(first.get, column.names)), [])
        self.references.append(references)
        if None in references.targets:
            missing = []
            for place, target in enumerate(references.targets):
                name = column.names[place]
                if target is not None or (wildcard and name == wildcard):
                    continue
                target = next((numbers[name] for numbers in others if name in numbers), None)
                if name is None:
                    references.unclear.append(place)
                elif target is not None:
                    references.targets[place] = target
                elif rule and not any(space.is_external(name) for space in namespaces):
                    missing.append((place, name))
            if rule and missing:
                self._explain(references, missing, rule)
        return references

    def _explain(self, references: References, missing: list[tuple[int, Id]], rule: str) -> None:
        spaces = references.namespaces
        if not all(space.complete for space in spaces):
            references.unclear.extend(place for place, _ in missing)
            return
        near = {
            name: [(space, meant) for space in spaces for meant in space.near_misses(name)]
            for name in {name for _, name in missing}
        }
        strangers = sum(not candidates for candidates in near.values())
        excused = strangers <= sum(space.nameless for space in spaces)
        for place, name in missing:
            if not near[name] and (excused or any(space.may_hide(name) for space in spaces)):
                references.unclear.append(place)
                continue
            self.unknown.append(Unknown(rule, name, references, place, near[name]))
            if len(near[name]) == 1 and self._is_reported(rule, self.unknown[-1].path):
                space, meant = near[name][0]
                references.targets[place] = space.numbers[meant]
