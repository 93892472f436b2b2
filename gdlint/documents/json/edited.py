"""Reads a large file again after a small edit, by parsing only the container round that edit."""

from itertools import count
from typing import Any, NamedTuple

from gdlint.documents.json.exact import read_clean_value
from gdlint.documents.json.locator import Locator
from gdlint.documents.json.reader import Reader
from gdlint.documents.paths import CopyOnWrite

_LONGEST_CONTAINER = 10_000
_BLOCK = 4096


class Edited(NamedTuple):
    value: Any
    """It shares all that the edit did not touch with the earlier value."""
    locator: Locator


def read_edited(earlier: Locator, reader: Reader) -> Edited | None:
    """Returns None if the whole text must be read. The earlier text must be strict, with no key twice."""
    old, new = earlier.text, reader.text
    if len(old) <= _LONGEST_CONTAINER or old == new:
        return None
    found = earlier.container_at(_first_difference(old, new), _LONGEST_CONTAINER)
    if not found:
        return None
    path, (start, end) = found
    new_end = end + len(new) - len(old)
    if not (new.endswith(old[end:]) and (read := read_clean_value(new, start, len(path)))):
        return None
    if read[1] != new_end:
        return None
    copy = CopyOnWrite(earlier.member(()).value)
    copy.put(path, read[0])
    locator = Locator(reader, copy.root)
    locator.learn_from(earlier, start, end, new_end)
    return Edited(copy.root, locator)


def _first_difference(old: str, new: str) -> int:
    """The texts must differ."""
    block = next(at for at in count(0, _BLOCK) if old[at : at + _BLOCK] != new[at : at + _BLOCK])
    return next(at for at in count(block) if old[at : at + 1] != new[at : at + 1])
