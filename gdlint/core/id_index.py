"""Looks ids up, in as loose a way as a table asks for."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Id

Positions = dict[Id | None, int]


class Matching(NamedTuple):
    """Says which different spellings are one id."""

    ignores_case: bool = False
    by_spelling: bool = False
    """Under this, `"80"` is `80`."""
    namespace: str | None = None
    """This is the prefix of a name that has no `:`."""

    def qualified(self, name: Id) -> Id:
        if self.namespace and isinstance(name, str) and ":" not in name:
            return f"{self.namespace}:{name}"
        return name

    def key(self, name: Id) -> Id:
        """Returns what all the spellings of an id have in common."""
        if isinstance(name, tuple):
            return tuple(map(self._key_of_field, name))
        return self._key_of_field(self.qualified(name))

    def _key_of_field(self, name: Id) -> str | int:
        if isinstance(name, int) and not self.by_spelling:
            return name
        return str(name).casefold() if self.ignores_case else str(name)


EXACT = Matching()


class IdIndex:
    """It holds the position of each id in a column. Of two that are one id, the first counts."""

    def __init__(
        self, names: Sequence[Id | None], matching: Matching = EXACT, aliases: Iterable[tuple[Id, int]] = ()
    ) -> None:
        """None stands for a value of the wrong shape. An alias is a further name for a position."""
        self.names = names
        self.matching = matching
        self.positions: Positions = dict(zip(reversed(names), range(len(names) - 1, -1, -1), strict=True))
        """This gives the position of each name as it is written in a definition."""
        self.nameless = names.count(None) if None in self.positions else 0
        self.positions.pop(None, None)
        self.has_repeats = len(self.positions) + self.nameless < len(names)
        self._lookups: dict[Matching, Positions] = {}
        if self._may_differ_yet_match():
            self._merge_spellings()
        for alias, position in aliases:
            self.positions.setdefault(alias, self.positions[names[position]])

    def unknown(self, names: Collection[Id], as_text: bool) -> set[Id]:
        """Returns the names that mean no definition. With `as_text`, they match an integer by spelling."""
        if self._is_written_alike(names):
            names = set(filterfalse(self.positions.__contains__, names))
            if not names:
                return names
        matching, lookup = self._lookup(as_text)
        missing = set(filterfalse(lookup.__contains__, names))
        if matching == EXACT:
            return missing
        return {name for name in missing if matching.key(name) not in lookup}

    def find(self, name: Id, as_text: bool = False) -> int | None:
        if name in self.positions:
            return self.positions[name]
        matching, lookup = self._lookup(as_text)
        return lookup[name] if name in lookup else lookup.get(matching.key(name))

    @cached_property
    def speller(self) -> Speller:
        """Of an id of several fields, it knows the first."""
        heads = (name[0] if isinstance(name, tuple) else name for name in reversed(self.positions))
        return Speller([head for head in dict.fromkeys(heads) if isinstance(head, str)])

    @cached_property
    def case_twins(self) -> set[Id | None]:
        """These are the ids from which another differs only in case."""
        folded = [str(name).casefold() for name in self.positions]
        counts = Counter(folded)
        return {name for name, key in zip(self.positions, folded, strict=True) if counts[key] > 1}

    def _is_written_alike(self, names: Collection[Id]) -> bool:
        """Guesses from the first name that a column spells the ids as their definitions do."""
        return next(iter(names), None) in self.positions

    def _may_differ_yet_match(self) -> bool:
        if self.matching.ignores_case or self.matching.namespace:
            return True
        return self.matching.by_spelling and set(map(type, self.positions)) not in ({str}, {int})

    def _merge_spellings(self) -> None:
        firsts: Positions = {}
        for position in sorted(self.positions.values()):
            name = self.names[position]
            assert name is not None
            self.positions[name] = firsts.setdefault(self.matching.key(name), position)
        self.has_repeats = self.has_repeats or len(firsts) < len(self.positions)

    def _lookup(self, as_text: bool) -> tuple[Matching, Positions]:
        """Returns the positions by written name and by key, so that most names need no key worked out."""
        matching = self.matching._replace(by_spelling=True) if as_text else self.matching
        if matching == EXACT:
            return matching, self.positions
        if matching not in self._lookups:
            is_plain = matching == Matching(by_spelling=True) and tuple not in map(type, self.positions)
            keys = map(str if is_plain else matching.key, self.positions)  # type: ignore[arg-type]
            self._lookups[matching] = dict(zip(keys, self.positions.values(), strict=True)) | self.positions
        return matching, self._lookups[matching]
