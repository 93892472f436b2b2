"""Looks at the other keys of an object before a fix respells one, as two equal keys lose a value."""

from collections import Counter
from typing import Any

from gdlint.documents.document import Document
from gdlint.documents.paths import KEY, Path, value_at


class SiblingKeys:
    def __init__(self) -> None:
        self._spellings: dict[int, Counter[str]] = {}
        """This counts, for each object, the keys that fold to each text."""

    def is_taken(self, document: Document, path: Path, new_key: object) -> bool:
        """Returns whether a path leads to a key whose object has the new key already."""
        return path[-1:] == (KEY,) and str(new_key) in _holder(document, path)

    def has_twin(self, document: Document, path: Path) -> bool:
        """Returns whether a path leads into a key from which another differs only in case."""
        if KEY not in path:
            return False
        holder = _holder(document, path)
        if id(holder) not in self._spellings:
            self._spellings[id(holder)] = Counter(str(key).casefold() for key in holder)
        return self._spellings[id(holder)][str(path[path.index(KEY) - 1]).casefold()] > 1


def _holder(document: Document, path: Path) -> Any:
    return value_at(document.value, path[: path.index(KEY) - 1])
