"""A path leads from a file's root to a value. Its last step may narrow that to a part of the text."""

from enum import Enum
from typing import Any, NamedTuple


class KeyStep(Enum):
    KEY = "key"


KEY = KeyStep.KEY
"""The last step of a path that means the key, and not the value that the key holds."""


class Span(NamedTuple):
    """Characters of a string value, counted after its escapes are undone."""

    start: int
    end: int


class Offsets(NamedTuple):
    """Characters of the file's text."""

    start: int
    end: int


class TextMatch(NamedTuple):
    """The first step of a path into plain text: where a regular expression and its named groups matched."""

    whole: Offsets
    groups: tuple[tuple[str, Offsets], ...]


Step = str | int
Path = tuple[Step | KeyStep | Span | Offsets | TextMatch, ...]


class Place:
    """A path in a file. It is no tuple, so that it can never be taken for a path."""

    __slots__ = ("file", "path")

    def __init__(self, file: str, path: Path) -> None:
        """A file is always named by its absolute path, with `/` on every system."""
        self.file = file
        self.path = path

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and self.file == other.file and self.path == other.path

    def __hash__(self) -> int:
        return hash((self.file, self.path))

    def __repr__(self) -> str:
        return f"Place({self.file!r}, {self.path!r})"


def steps_of(path: Path) -> list[Step]:
    """Returns the keys and indices of a path."""
    return [step for step in path if isinstance(step, (str, int))]


def is_in_plain_text(path: Path) -> bool:
    return bool(path) and isinstance(path[0], TextMatch)


def pointer(path: Path) -> str:
    """Returns the JSON Pointer of RFC 6901."""
    if is_in_plain_text(path):
        return ""
    return "".join([f"/{str(step).replace('~', '~0').replace('/', '~1')}" for step in steps_of(path)])


def value_at(root: Any, path: Path) -> Any:
    for step in steps_of(path):
        root = root[step]
    return root


class CopyOnWrite:
    """Changes a value without touching the original, by which a document still finds its places."""

    def __init__(self, root: Any) -> None:
        self._holder = [root]
        self._copied: set[int] = set()

    @property
    def root(self) -> Any:
        return self._holder[0]

    def own(self, path: Path) -> Any:
        """Returns the container at a path, free to be changed."""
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
