"""Offsets to lines and columns. Lines end at LF, CRLF or CR only."""

from typing import NamedTuple

_BLOCK = 2048


class Position(NamedTuple):
    """Both start at 1, and columns count code points."""

    line: int
    column: int


class Lines:
    """Notes the line once a block, so that neither many lines nor one huge line is slow."""

    def __init__(self, text: str) -> None:
        # Offsets stay as they are, and every line ends in LF.
        self._text = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self._blocks = [(1, 0)]

    def position(self, offset: int) -> Position:
        block = offset // _BLOCK
        while len(self._blocks) <= block:
            self._blocks.append(self._line_at(len(self._blocks) - 1, len(self._blocks) * _BLOCK))
        line, start = self._line_at(block, offset)
        return Position(line, offset - start + 1)

    def _line_at(self, block: int, offset: int) -> tuple[int, int]:
        line, start = self._blocks[block]
        breaks = self._text.count("\n", block * _BLOCK, offset)
        return (line + breaks, self._text.rfind("\n", 0, offset) + 1) if breaks else (line, start)
