"""Which known name was meant?"""

import re
import sys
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
_SHORTLIST = 10
"""So many names that look alike as a whole are compared again without their prefixes."""
_FOLDER_ENDS = ":/\\"
_WORD_END = re.compile(r"[:/\\._ -]|[a-z](?=[A-Z])")
_EXTENSION = re.compile(r"\.[A-Za-z]\w*\Z")
_LONE_LETTER = re.compile(r"(?<![A-Z])[A-Z](?=[A-Z][a-z]|[^A-Za-z]|$)|(?<![A-Za-z])[a-z](?![a-z])")
_MOST_PREFIXES = 10
"""A prefix tells little about a name if at least one in so many names has it."""

_Key = TypeVar("_Key")


def is_near_miss(written: str, name: str) -> bool:
    """Returns whether two names differ in case or outer spaces or, if long, by one slip outside digits."""
    if written == name:
        return False
    if _folded(written) == _folded(name):
        return True
    if not _SHORTEST_EDITED <= len(name) <= _LONGEST_EDITED or abs(len(written) - len(name)) > 1:
        return False
    same = len(common_start(written, name))
    wrong, right = written[same:], name[same:]
    # What is typed, and what is meant: a replaced, inserted, dropped or swapped character.
    for typed, meant in ((wrong[:1], right[:1]), (wrong[:1], ""), ("", right[:1]), (right[1::-1], right[:2])):
        if wrong == typed + right[len(meant) :]:
            return not (typed + meant).isdecimal()
    return False


def common_start(*texts: str) -> str:
    lowest, highest = min(texts), max(texts)
    lengths = range(1, len(lowest) + 1)
    return lowest[: bisect_left(lengths, True, key=lambda length: lowest[:length] != highest[:length])]


def differs_only_in_case(written: str, name: str) -> bool:
    return written.casefold() == name.casefold()


def differs_only_in_a_lone_letter(written: str, name: str) -> bool:
    """Returns whether two names are of one series, as `posX` and `posY`, or `HBox` and `VBox`, are."""
    is_alike = _LONE_LETTER.sub("?", written) == _LONE_LETTER.sub("?", name)
    return is_alike and not differs_only_in_case(written, name)


def _folded(name: str) -> str:
    return name.strip().casefold()


def _is_serial(one: str, other: str) -> bool:
    return _NUMBER.sub("", one) == _NUMBER.sub("", other)


def _without_one(name: str, keep: str = "") -> list[str]:
    return [name[:index] + name[index + 1 :] for index, character in enumerate(name) if character not in keep]


def _last_part(name: str) -> str:
    """Returns a name without its namespace or its folders."""
    return name[max(map(name.rfind, _FOLDER_ENDS)) + 1 :]


def _likeness(written: str, name: str) -> float:
    """Returns a percentage. Like folders do not make up for unlike names in them."""
    from rapidfuzz import fuzz

    return min(fuzz.ratio(written, name), fuzz.ratio(_last_part(written), _last_part(name)))


def _is_slip(written: str, name: str) -> bool:
    if is_near_miss(written, name) or sorted(written) == sorted(name):
        return True
    return _likeness(written, name) >= _LIKENESS_PERCENT


class Speller:
    """It answers for many unknown names without comparing each with every known one."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._comparisons_left = _COMPARISONS
        self._near: dict[str, list[str]] = {}
        self._alike: dict[str, str | None] = {}

    def near_misses(self, written: str) -> list[str]:
        """Returns the names that are one slip away, unless only a shared prefix makes them look alike."""
        return [name for name in self.slips(written) if _is_slip(*self._stems(written, name))]

    def slips(self, written: str) -> list[str]:
        """Returns each name of which the written one `is_near_miss`."""
        if written not in self._near:
            slipped = self._scanned if len(self._near) < _SCANS else self._indexed
            candidates = set(slipped(written) if len(written) <= _LONGEST_EDITED + 1 else ())
            if _folded(written) in self._all_folded:
                candidates.update(self._by_folded[_folded(written)])
            self._near[written] = sorted(name for name in candidates if is_near_miss(written, name))
        return self._near[written]

    def nearest(self, written: str) -> str | None:
        """Returns a near miss, else a name that looks much alike. That search stops at a fixed budget."""
        if near := self.near_misses(written):
            return min(near, key=lambda name: _folded(name) != _folded(written))
        if written not in self._alike and self._comparisons_left > 0 and len(written) <= _LONGEST_EDITED:
            self._comparisons_left -= len(self._names)
            self._alike[written] = self._most_alike(written)
        return self._alike.get(written)

    def _most_alike(self, written: str) -> str | None:
        from rapidfuzz import fuzz, process

        narrow = unicodedata.normalize("NFKC", written)
        shortlist = process.extract(
            narrow, self._names, scorer=fuzz.ratio, score_cutoff=_LIKENESS_PERCENT, limit=_SHORTLIST
        )
        scores = {name: _likeness(*self._stems(narrow, name)) for name, _, _ in shortlist}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < _LIKENESS_PERCENT:
            return self._under_another_prefix(narrow)
        return None if _is_serial(_folded(written), _folded(best)) else best

    def _under_another_prefix(self, written: str) -> str | None:
        """Returns the one name that differs only in its namespace or its folders."""
        last_part = _last_part(written)
        names = [name for name in self._names if name.endswith(last_part) and _last_part(name) == last_part]
        return names[0] if len(names) == 1 and not last_part.isdecimal() else None

    def _stems(self, written: str, name: str) -> tuple[str, str]:
        """Returns both without the namespace, folders, common prefix and extension that they share."""
        shared = len(common_start(written, name))
        ends = [found.end() for found in _WORD_END.finditer(name, 0, shared + 1) if found.end() <= shared]
        start = next((end for end in reversed(ends) if self._tells_little(name[:end])), 0)
        written, name = written[start:], name[start:]
        if (extension := _EXTENSION.search(name)) and written.endswith(extension[0]):
            return written.removesuffix(extension[0]), name.removesuffix(extension[0])
        return written, name

    def _tells_little(self, prefix: str) -> bool:
        if prefix[-1] in _FOLDER_ENDS:
            return True
        if not any(map(str.isalpha, prefix)):  # In a version such as 1.2, the 1 is part of the name.
            return False
        count = bisect_left(self._sorted, prefix + chr(sys.maxunicode)) - bisect_left(self._sorted, prefix)
        is_common = count > 2 and count * _MOST_PREFIXES >= len(self._names)
        return is_common or count == len(self._names) > 1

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
        for index, character in enumerate(written):
            if character not in _DIGITS:
                head, tail = written[:index], written[index + 1 :]
                keys += [f"{head}{digit}{tail}" for digit in _DIGITS]
        return [name for names in filter(None, map(self._index.get, keys)) for name in names]

    @cached_property
    def _all_folded(self) -> set[str]:
        """This is far cheaper to make than `_by_folded`, which most unknown names do not need."""
        return set(map(_folded, self._names))

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        return self._grouped(_folded)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._names)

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
