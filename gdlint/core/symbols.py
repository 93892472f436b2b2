"""The symbol table says where ids are defined and where they are referred to.

It holds whole columns, not an object for each id, so that a clean file costs a few dictionary passes.
A definition is known by its number, which is its index in the column plus the namespace's `start`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Address, Finding, Id, path_in
from gdlint.core.id_index import IdIndex, Positions
from gdlint.documents.paths import Path
from gdlint.language.message import NO_WORDS, Message

UNKNOWN_REFERENCE = "unknown-reference"


class Column(NamedTuple):
    """A column holds names, and a way to ask where each is written."""

    names: Sequence[Id | None]
    """None stands for a value of the wrong shape."""
    address: Callable[[int], Address]
    piece_address: Callable[[int], Address] | None = None
    """In packed text, this gives the whole piece around a name."""
    field_addresses: Callable[[int], Sequence[Address | None]] | None = None
    """This gives where each field of an id is written. One from the file's path is nowhere."""
    written_form: Callable[[int, Id], Id | None] | None = None
    """This is what must be written at an index to mean an id, if not the id itself.

    None means that nothing can.
    """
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
        """So many records have no usable id."""
        self.hidden = 0
        """So many ids are in doubt, and as many unknown names may mean them."""
        self.complete = True
        """It is false where definitions could not be read, so that no name can be called unknown."""
        self.partial: set[tuple[object, ...]] = set()
        """These are ids of several fields, with None for one that has the wrong shape."""
        self.is_external: Callable[[Id], bool] = lambda name: False
        self.stem: Callable[[str], str] = lambda name: name
        """It gives what the forms of one id share, as `egg` for the texts `egg_one` and `egg_other`."""
        self.may_repeat: Callable[[int], bool] = lambda number: False

    @cached_property
    def numbers(self) -> Positions:
        """This gives the number of the definition that counts, by each name as it is defined."""
        if not self.start:
            return self.index.positions
        return {name: self.start + position for name, position in self.index.positions.items()}

    @cached_property
    def defined(self) -> list[int]:
        """These are the numbers of the definitions that count, in order."""
        return sorted(set(self.numbers.values()))

    @property
    def speller(self) -> Speller:
        return self.index.speller

    def find(self, name: Id, as_text: bool = False) -> int | None:
        position = self.index.find(name, as_text)
        return None if position is None else self.start + position

    def spellings(self, number: int) -> set[Id | None] | None:
        """Returns every name that may mean a definition, or None where there are too many to list."""
        matching = self.index.matching
        if matching.ignores_case or matching.namespace or isinstance(self.name(number), tuple):
            return None
        texts = [str(name) for name, own in self.index.positions.items() if self.start + own == number]
        return {*texts, *(int(text) for text in texts if re.fullmatch("-?[0-9]{1,30}", text))}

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
        return any((*name[:index], None, *name[index + 1 :]) in self.partial for index in range(len(name)))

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
        """This says whether the names match an integer by its spelling, as keys and packed text do."""
        self.is_essential = False
        """The design cannot be judged while one of the names is unknown."""
        self.is_alias = False
        """This says whether the names are further ids of the records that hold them."""
        self.unclear: list[int] = []
        """Another fault hides the targets of the names at these indices, which could so be anything."""
        self.in_doubt: set[int] = set()
        """These are the unclear indices, and those of the reported unknown names that have no target."""
        self.silenced: set[int] = set()
        """The unknown names at these indices excuse nothing, and count as no reference at all."""

    @cached_property
    def targets(self) -> list[int | None]:
        """These are the numbers that the names mean. A shown typo counts as the name that it nearly is."""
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
        for space in self.namespaces:
            if (number := space.find(name, self.as_text)) is not None:
                return number
        return None


def positions_meaning(columns: Iterable[References], space: Namespace, number: int) -> Iterator[list[int]]:
    """Yields, for each column, the indices that refer to one definition.

    It looks for the id's spellings where it can, as that is far cheaper than finding every target.
    """
    spellings = space.spellings(number)
    for references in columns:
        if space not in references.namespaces:
            yield []
        elif spellings is None or "targets" in vars(references):
            yield [position for position, target in enumerate(references.targets) if target == number]
        else:
            names = references.column.names
            own = {name for name in spellings.intersection(names) if references.find(name) == number}
            yield [position for position, name in enumerate(names) if name in own] if own else []


class Unknown(NamedTuple):
    rule: str
    name: Id
    references: References
    position: int
    """This is its index in the column of the references."""
    at: Address
    near: Sequence[tuple[Namespace, Id]] = ()
    is_shown: bool = True
    """Nothing is suggested for a name that is baselined or ignored."""

    def finding(self, message: Message, help: Message | None = None) -> Finding:
        return Finding(
            self.at, message, help, subject=self.name, leaves_unjudged=self.references.is_essential
        )


class Symbols:
    def __init__(
        self,
        is_shown: Callable[[str, Finding], bool],
        is_lowered: Callable[[str], bool],
        is_in_doubt: Callable[[Address], bool],
    ) -> None:
        self._is_shown = is_shown
        self._is_lowered = is_lowered
        self._is_in_doubt = is_in_doubt
        self.namespaces: list[Namespace] = []
        self.references: list[References] = []
        self.unknown: list[Unknown] = []

    def define(
        self, noun: Message, definitions: Column, start: int = 0, index: IdIndex | None = None
    ) -> Namespace:
        namespace = Namespace(noun, definitions, start, index)
        if namespace.nameless:
            addresses = map(definitions.address, indices_of_none(definitions.names))
            namespace.hidden = sum(map(self._is_in_doubt, addresses))
        self.namespaces.append(namespace)
        return namespace

    def refer(
        self,
        column: Column,
        *namespaces: Namespace,
        rule: str | None = UNKNOWN_REFERENCE,
        as_text: bool = False,
        wildcard: str | None = None,
        unresolved: Sequence[int] | None = None,
        is_essential: bool = False,
    ) -> References:
        """Resolves a column. `rule` is the one that reports its unknown names; with None, nothing does.

        A caller that knows the indices of the names that are `unresolved` spares the search for targets.
        """
        references = References(column, namespaces, as_text)
        references.is_essential = is_essential
        self.references.append(references)
        missing = []
        for index in indices_of_none(references.targets) if unresolved is None else unresolved:
            name = column.names[index]
            if name is None:
                if self._is_in_doubt(column.address(index)):
                    references.unclear.append(index)
            elif rule and name != wildcard and not any(space.is_external(name) for space in namespaces):
                missing.append((index, name))
        if rule and missing:
            self._explain(references, missing, rule)
        references.in_doubt.update(references.unclear)
        return references

    def _explain(self, references: References, missing: list[tuple[int, Id]], rule: str) -> None:
        spaces = references.namespaces
        if not all(space.complete for space in spaces):
            references.unclear.extend(index for index, _ in missing)
            return
        shown = []
        for index, name in missing:
            unknown = Unknown(rule, name, references, index, references.column.mark(index), is_shown=False)
            if self._is_shown(rule, unknown.finding(NO_WORDS)):
                shown.append(unknown)
            else:
                references.silenced.add(index)
                self.unknown.append(unknown)
        near = {
            name: [(space, meant) for space in spaces for meant in space.near_misses(name)]
            for name in {unknown.name for unknown in shown}
        }
        strangers = sum(not candidates for candidates in near.values())
        is_excused = strangers <= sum(space.hidden for space in spaces)
        for unknown in shown:
            candidates = near[unknown.name]
            if not candidates and (is_excused or any(space.may_hide(unknown.name) for space in spaces)):
                references.unclear.append(unknown.position)
                continue
            self.unknown.append(unknown._replace(near=candidates, is_shown=True))
            if self._is_lowered(rule):
                references.silenced.add(unknown.position)
            elif len(candidates) == 1:
                [(space, meant)] = candidates
                references.targets[unknown.position] = space.find(meant)
            else:
                references.in_doubt.add(unknown.position)


def indices_of_none(values: Sequence[object]) -> list[int]:
    if None not in values:
        return []
    return [index for index, value in enumerate(values) if value is None]
