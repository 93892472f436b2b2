"""Which known name was meant?"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property
from os.path import commonprefix

_SHORTEST_EDITED = 4
_LONGEST_EDITED = 120
_LIKENESS_PERCENT = 70
_COMPARISONS = 2_000_000
_NAMES_PER_SCAN = 2000
_DIGITS = "0123456789"
_NUMBER = re.compile(r"\d+")


def is_near_miss(written: str, name: str) -> bool:
    """It differs in letter case or outer spaces or, for a longer name, by one slip that is not in digits."""
    if written == name:
        return False
    if _folded(written) == _folded(name):
        return True
    if not _SHORTEST_EDITED <= len(name) <= _LONGEST_EDITED or abs(len(written) - len(name)) > 1:
        return False
    same = len(commonprefix([written, name]))  # noqa: RUF071 - characters are what we want
    a, b = written[same:], name[same:]
    # What is typed, and what is meant: a replaced, inserted, dropped or swapped character.
    for typed, meant in ((a[:1], b[:1]), (a[:1], ""), ("", b[:1]), (b[1::-1], b[:2])):
        if a == typed + b[len(meant) :]:
            return not (typed + meant).isdecimal()
    return False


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
            # Among very many names, a few scans cost less than the index.
            is_early = len(self._near) < len(self._names) // _NAMES_PER_SCAN
            candidates = set(self._scanned(written) if is_early else self._indexed(written))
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

    def _scanned(self, written: str) -> Iterator[str]:
        folded = _folded(written)
        yield from (name for name in self._names if _folded(name) == folded)
        if 0 < len(written) <= _LONGEST_EDITED + 1:
            blurred = (
                f"{re.escape(written[:n])}.{{0,3}}{re.escape(written[n + 2 :])}" for n in range(len(written))
            )
            yield from filter(re.compile("|".join(blurred), re.DOTALL).fullmatch, self._names)

    def _indexed(self, written: str) -> Iterator[str]:
        yield from self._index.get(_folded(written), ())
        if len(written) <= _LONGEST_EDITED + 1:
            for key in (written, *_without_one(written)):
                yield from self._index.get(key, ())
            # The index keeps digits, so a letter typed for a digit is tried apart.
            for n, character in enumerate(written):
                if character not in _DIGITS:
                    for digit in _DIGITS:
                        yield from self._index.get(written[:n] + digit + written[n + 1 :], ())

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        """Two names one slip apart are equal once each has lost at most one character."""
        index: dict[str, list[str]] = {}
        for name in self._names:
            shorter = (
                _without_one(name, keep=_DIGITS) if _SHORTEST_EDITED <= len(name) <= _LONGEST_EDITED else []
            )
            for key in {name, _folded(name), *shorter}:
                index.setdefault(key, []).append(name)
        return index
