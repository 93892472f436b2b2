"""Which known name was meant?"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TypeVar

_SHORTEST_EDITED = 4
_LONGEST_EDITED = 120
_LIKENESS_PERCENT = 70
_COMPARISONS = 2_000_000
_SCANS = 30
"""So many scans of the names cost about as much as indexing them."""
_DIGITS = "0123456789"
_NUMBER = re.compile(r"\d+")

_Key = TypeVar("_Key")


def is_near_miss(written: str, name: str) -> bool:
    """It differs in letter case or outer spaces or, for a longer name, by one slip that is not in digits."""
    if written == name:
        return False
    if _folded(written) == _folded(name):
        return True
    if not _SHORTEST_EDITED <= len(name) <= _LONGEST_EDITED or abs(len(written) - len(name)) > 1:
        return False
    same = len(common_start(written, name))
    a, b = written[same:], name[same:]
    # What is typed, and what is meant: a replaced, inserted, dropped or swapped character.
    for typed, meant in ((a[:1], b[:1]), (a[:1], ""), ("", b[:1]), (b[1::-1], b[:2])):
        if a == typed + b[len(meant) :]:
            return not (typed + meant).isdecimal()
    return False


def common_start(*texts: str) -> str:
    lowest, highest = min(texts), max(texts)
    lengths = range(1, len(lowest) + 1)
    return lowest[: bisect_left(lengths, True, key=lambda length: lowest[:length] != highest[:length])]


def differs_only_in_case(written: str, name: str) -> bool:
    return written.casefold() == name.casefold()


def _folded(name: str) -> str:
    return name.strip().casefold()


def _is_serial(a: str, b: str) -> bool:
    return _NUMBER.sub("", a) == _NUMBER.sub("", b)


def _without_one(name: str, keep: str = "") -> list[str]:
    return [name[:n] + name[n + 1 :] for n, character in enumerate(name) if character not in keep]


class Speller:
    """Answers for many unknown names without comparing each with every known one."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._comparisons_left = _COMPARISONS
        self._near: dict[str, list[str]] = {}
        self._alike: dict[str, str | None] = {}

    def near_misses(self, written: str) -> list[str]:
        if written not in self._near:
            slipped = self._scanned if len(self._near) < _SCANS else self._indexed
            candidates = set(slipped(written) if len(written) <= _LONGEST_EDITED + 1 else ())
            candidates.update(self._by_folded.get(_folded(written), ()))
            self._near[written] = sorted(name for name in candidates if is_near_miss(written, name))
        return self._near[written]

    def nearest(self, written: str) -> str | None:
        """A near miss, else a name that looks much alike. The looser search stops at a fixed budget."""
        if near := self.near_misses(written):
            return min(near, key=lambda name: _folded(name) != _folded(written))
        if written not in self._alike and self._comparisons_left > 0 and len(written) <= _LONGEST_EDITED:
            self._comparisons_left -= len(self._names)
            self._alike[written] = self._most_alike(written)
        return self._alike.get(written)

    def _most_alike(self, written: str) -> str | None:
        from rapidfuzz import fuzz, process

        narrow = unicodedata.normalize("NFKC", written)
        best = process.extractOne(narrow, self._names, scorer=fuzz.ratio, score_cutoff=_LIKENESS_PERCENT)
        return best[0] if best and not _is_serial(_folded(written), _folded(best[0])) else None

    def _scanned(self, written: str) -> list[str]:
        """Wherever a name is cut, one slip leaves one of the two sides whole."""
        size = len(written)
        names = [name for length in (size - 1, size, size + 1) for name in self._by_length.get(length, ())]
        for cut in (size // 2, size * 3 // 4, size // 4):
            head, tail = written[:cut], written[cut + 1 :]
            names = [name for name in names if name.startswith(head) or name.endswith(tail)]
        return names

    def _indexed(self, written: str) -> list[str]:
        keys = [written, *_without_one(written)]
        # The index keeps digits, so a letter typed for a digit is tried apart.
        for n, character in enumerate(written):
            if character not in _DIGITS:
                head, tail = written[:n], written[n + 1 :]
                keys += [f"{head}{digit}{tail}" for digit in _DIGITS]
        return [name for names in filter(None, map(self._index.get, keys)) for name in names]

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        return self._grouped(_folded)

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        return self._grouped(len)

    def _grouped(self, key: Callable[[str], _Key]) -> dict[_Key, list[str]]:
        groups: dict[_Key, list[str]] = {}
        for name in self._names:
            groups.setdefault(key(name), []).append(name)
        return groups

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        """Two names one slip apart are equal once each has lost at most one character."""
        index: dict[str, list[str]] = {}
        for name in self._names:
            if _SHORTEST_EDITED <= len(name) <= _LONGEST_EDITED:
                for key in {name, *_without_one(name, keep=_DIGITS)}:
                    index.setdefault(key, []).append(name)
        return index
