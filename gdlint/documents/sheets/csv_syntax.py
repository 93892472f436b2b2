"""Parts the text of a CSV file into rows and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, repeat

from gdlint.documents.document import SyntaxFault
from gdlint.documents.paths import Offsets
from gdlint.documents.sheets.heading import Grid, Row, is_passed_over
from gdlint.documents.sheets.sheet import ROWS_AT_ONCE
from gdlint.language.message import Message

_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?(?:\r\n|\r|\n)')
"""Excel obeys such a first line, and does not count it as a row."""
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_WHOLE_LINES = re.compile(r".{1,20000}[^\n]*\n?", re.DOTALL)
_SAMPLE_CHARACTERS = 20_000
_SAMPLE_ROWS = 50


class CsvSyntax:
    def __init__(self, text: str, separator: str) -> None:
        stated = _SEPARATOR_LINE.match(text)
        self.text = text
        self.separator = stated[1] if stated else separator
        self._start = stated.end() if stated else 0
        ends = re.escape(self.separator) + r"\r\n"
        cell = rf"(?:{_QUOTED.pattern}(?![^{ends}])|[^{ends}]*+)"
        self._cell = re.compile(cell)
        self._row = re.compile(
            rf"(?!\Z)(?>{cell})(?:{re.escape(self.separator)}(?>{cell}))*+(?:\r\n|\r|\n|\Z)"
        )

    def rows(self) -> Iterator[Row]:
        """Returns an iterator of each row's texts, which may raise `SyntaxFault`."""
        if '"' in self.text:
            return chain.from_iterable(self._batches())
        # With no quotation mark a line is a row, and splitting it is faster than the library.
        lines = map(str.rstrip, self._lines(), repeat("\r\n"))
        return map(str.split, lines, repeat(self.separator))

    def _lines(self) -> Iterator[str]:
        """A buffer takes four bytes a character, so it gets the text piece by piece."""
        pieces = _WHOLE_LINES.finditer(self.text, self._start)
        return chain.from_iterable(io.StringIO(piece[0], newline="") for piece in pieces)

    def _batches(self) -> Iterator[Grid]:
        reader, done = csv.reader(self._lines(), delimiter=self.separator, strict=True), 0
        try:
            while batch := list(islice(reader, ROWS_AT_ONCE)):
                yield batch
                done += len(batch)
        except csv.Error:  # It says neither where nor why, and refuses long cells too.
            yield [
                list(map(self._checked_text, self.cells(row))) for row in range(done, len(self.row_starts))
            ]

    @cached_property
    def row_starts(self) -> list[int]:
        return [row.start() for row in self._row.finditer(self.text, self._start)]

    def cells(self, row: int) -> list[Offsets]:
        """Returns the cells of a row, with their quotes. Past the last row there is one blank cell."""
        return list(self._cells_from(self.row_starts[row] if row < len(self.row_starts) else len(self.text)))

    def is_quoted(self, cell: Offsets) -> bool:
        return _QUOTED.fullmatch(self.text, *cell) is not None

    def text_of(self, cell: Offsets) -> str:
        if self.is_quoted(cell):
            return self.text[cell.start + 1 : cell.end - 1].replace('""', '"')
        return self.text[cell.start : cell.end]

    def needs_quotes(self, text: str) -> bool:
        return any(character in text for character in (self.separator, '"', "\r", "\n"))

    def written(self, text: str, in_quotes: bool = False) -> str:
        """Returns a cell's text as the file must have it."""
        return '"{}"'.format(text.replace('"', '""')) if in_quotes or self.needs_quotes(text) else text

    def _cells_from(self, at: int) -> Iterator[Offsets]:
        while cell := self._cell.match(self.text, at):
            yield Offsets(*cell.span())
            if not self.text.startswith(self.separator, cell.end()):
                return
            at = cell.end() + 1

    def _checked_text(self, cell: Offsets) -> str:
        """A cell such as `"Big" sword` has one reading, and is taken as it is typed."""
        written = self.text[cell.start : cell.end]
        if written.startswith('"') and written.count('"') % 2 and not self.is_quoted(cell):
            raise SyntaxFault(
                Offsets(cell.start, cell.start + 1),
                Message("this quotation mark opens a cell, but none closes it at the cell's end"),
                Message('end the cell with ", and write a quotation mark inside it as ""'),
            )
        return self.text_of(cell)


def find_separator(text: str, comment: tuple[str, ...], expected: str) -> str:
    """Returns the separator that parts most of the first rows, and the most evenly."""

    def score(separator: str) -> tuple[int, int, bool, int]:
        rows = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS], newline=""), delimiter=separator)
        filled = (row for row in rows if not is_passed_over(row, comment))
        widths = list(map(len, islice(filled, _SAMPLE_ROWS)))
        parted = Counter(width for width in widths if width > 1)
        if not parted or (separator != expected and 2 * parted.total() < len(widths)):
            return 0, 0, separator == expected, 0
        [(width, even_rows)] = parted.most_common(1)
        return parted.total(), even_rows, separator == "\t", width

    return max(dict.fromkeys([expected, ",", ";", "\t"]), key=score)
