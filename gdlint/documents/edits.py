"""Changes to a file: by path, as a rule asks for them, and by offsets, as they are made."""

from typing import NamedTuple

from gdlint.documents.paths import Path


class Replace(NamedTuple):
    """Puts in another scalar, key or piece of a string. At `Offsets`, the value is the file's new text."""

    path: Path
    value: object


class Add(NamedTuple):
    """Adds a last item to a list or, with `key`, a last member to an object."""

    path: Path
    value: object
    key: str | None = None


Edit = Replace | Add


class TextEdit(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, edits: list[TextEdit]) -> str:
    """Returns the text with some edits, which must be in order and must not overlap."""
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


def joined(text: str, edits: list[TextEdit]) -> TextEdit:
    """Returns one edit that does what several do. They must be in order and must not overlap."""
    start, end = edits[0].start, edits[-1].end
    return TextEdit(start, end, apply(text[:end], edits)[start:])
