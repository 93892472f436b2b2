"""A path leads from a file's root to a value. Its last step may narrow that to a part of the text."""

from enum import Enum
from typing import Any, NamedTuple


class Part(Enum):
    KEY = "key"


KEY = Part.KEY
"""The key that holds the value."""


class Span(NamedTuple):
    """Characters of a string value, counted after its escapes are undone."""

    start: int
    end: int


class Offsets(NamedTuple):
    """Characters of the file, for a place that is no value."""

    start: int
    end: int


Step = str | int
Path = tuple[Step | Part | Span | Offsets, ...]


def steps_of(path: Path) -> list[Step]:
    return [step for step in path if isinstance(step, (str, int))]


def pointer(path: Path) -> str:
    """The JSON Pointer of RFC 6901."""
    return "".join([f"/{str(step).replace('~', '~0').replace('/', '~1')}" for step in steps_of(path)])


def value_at(root: Any, path: Path) -> Any:
    for step in steps_of(path):
        root = root[step]
    return root


class CopyOnWrite:
    """Changes a value without touching the original, which the locator still reads."""

    def __init__(self, root: Any) -> None:
        self._holder = [root]
        self._copied: set[int] = set()

    @property
    def root(self) -> Any:
        return self._holder[0]

    def own(self, path: Path) -> Any:
        """The container at a path, free to be changed."""
        value: Any = self._holder
        for step in (0, *path):
            if id(value[step]) not in self._copied:
                value[step] = value[step].copy()
                self._copied.add(id(value[step]))
            value = value[step]
        return value

    def put(self, path: Path, value: Any) -> None:
        if path:
            self.own(path[:-1])[path[-1]] = value
        else:
            self._holder[0] = value
