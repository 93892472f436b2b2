"""Offsets to the protocol's positions, and back, in the code units that the client chose."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from lsprotocol import types as lsp

from gdlint.documents.edits import TextEdit, apply
from gdlint.documents.lines import Lines

_BLOCK = 1024
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_BOM = "\ufeff"


class Positions:
    """Counts units once a block, so that one huge line is not slow.

    Offsets are a `Document`'s, which has no byte order mark. A client that sends one counts it.
    """

    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._codec, self._unit = _CODECS[encoding]
        self._mark = int(text.startswith(_BOM))
        self._lines = Lines(text)
        self._units_before_block = [0]

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start + self._mark), self.position(end + self._mark))

    def offset(self, position: lsp.Position) -> int:
        return max(self.index(position) - self._mark, 0)

    def position(self, index: int) -> lsp.Position:
        """Returns the position of an index in `text`."""
        return lsp.Position(*self._position(index))

    def index(self, position: lsp.Position) -> int:
        """Returns the index in `text`. A position past the end of its line or the text means that end."""
        wanted = position.line, position.character
        at = bisect_right(range(len(self.text) + 1), wanted, key=self._position) - 1
        return at - 1 if at and self.text.startswith("\r\n", at - 1) else at

    def _position(self, at: int) -> tuple[int, int]:
        at = min(at, len(self.text))
        line, column = self._lines.position(at)
        start = at - column + 1
        if column < _BLOCK:
            return line - 1, self._units(start, at)
        return line - 1, self._units_before(at) - self._units_before(start)

    def _units_before(self, at: int) -> int:
        block, counts = at // _BLOCK, self._units_before_block
        for done in range(len(counts) - 1, block):
            counts.append(counts[-1] + self._units(done * _BLOCK, (done + 1) * _BLOCK))
        return counts[block] + self._units(block * _BLOCK, at)

    def _units(self, start: int, end: int) -> int:
        return len(self.text[start:end].encode(self._codec)) // self._unit


def well_formed(text: str) -> str:
    """A lone surrogate becomes U+FFFD, as when an editor saves it. The two are as wide in every encoding."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    return text


def changed(text: str, changes: Iterable[lsp.TextDocumentContentChangeEvent], encoding: str) -> str:
    """Editors list one event's changes from the last to the first, and then one pass applies them all."""
    positions: Positions | None = None
    edits: list[TextEdit] = []
    earliest = lsp.Position(0, 0)
    for change in changes:
        if not isinstance(change, lsp.TextDocumentContentChangePartial):
            text, positions, edits = well_formed(change.text), None, []
            continue
        if positions is None or change.range.end >= earliest:
            text, edits = apply(text, edits[::-1]), []
            positions = Positions(text, encoding)
        start, end = sorted(map(positions.index, (change.range.start, change.range.end)))
        edits.append(TextEdit(start, end, well_formed(change.text)))
        earliest = positions.position(start)
    return apply(text, edits[::-1])
