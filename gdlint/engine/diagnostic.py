"""A finding with its rule, its severity and its place in a file. It is plain data, and holds no file."""

from collections.abc import Sequence
from typing import NamedTuple

from gdlint.core.finding import Fix, Id
from gdlint.core.rule import Severity
from gdlint.language.message import Message
from gdlint.syntax.document import Text
from gdlint.syntax.lines import Position
from gdlint.syntax.paths import Offsets, Path

EXCERPT_MARGIN = 120


class Location(NamedTuple):
    file: str
    """Absolute, with `/`."""
    path: Path
    offsets: Offsets
    start: Position
    end: Position
    excerpt: str
    """From up to `EXCERPT_MARGIN` characters before the start, on its line, to twice as many after it."""


class Diagnostic(NamedTuple):
    rule: str
    severity: Severity
    message: Message
    location: Location
    help: Message | None = None
    label: Message | None = None
    related: Sequence[tuple[Location, Message]] = ()
    fixes: Sequence[Fix] = ()
    """The first step of each edit's path is its file."""
    record: Id | None = None
    subject: Id | None = None

    def order(self) -> tuple[str, Offsets, str]:
        return self.location.file, self.location.offsets, self.rule


def locate(text: Text, path: Path) -> Location:
    offsets = text.locate(path)
    start, end = text.lines.position(offsets.start), text.lines.position(offsets.end)
    first = offsets.start - min(start.column - 1, EXCERPT_MARGIN)
    return Location(
        text.name, path, offsets, start, end, text.text[first : offsets.start + 2 * EXCERPT_MARGIN]
    )
