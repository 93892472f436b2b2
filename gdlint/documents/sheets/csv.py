"""A CSV or TSV file, whose value is the list of its rows."""

from bisect import bisect_right
from collections.abc import Collection
from functools import cached_property
from typing import Any

from gdlint.documents.cells import spelling_of
from gdlint.documents.document import SyntaxFault
from gdlint.documents.edits import Add, Edit, Replace, TextEdit
from gdlint.documents.paths import KEY, Offsets, Path, Span, steps_of
from gdlint.documents.sheets.csv_flaws import ambiguous_numbers, slipped_separators
from gdlint.documents.sheets.csv_syntax import CsvSyntax, find_separator
from gdlint.documents.sheets.sheet import Coordinates, Sheet
from gdlint.documents.text import PLACEHOLDER, Probe, TextDocument, refuse_stray_marks
from gdlint.language.message import Message


class CsvDocument(TextDocument):
    matches_by_spelling = True
    _sheet: Sheet

    @cached_property
    def _syntax(self) -> CsvSyntax:
        expected = "\t" if self.file_path.lower().endswith(".tsv") else ","
        comment = self.reading.layout_of("").comment
        return CsvSyntax(self.text, self.reading.separator or find_separator(self.text, comment, expected))

    def _read(self) -> Any:
        refuse_stray_marks(self.text)
        _refuse_zero_bytes(self.text)
        self._sheet = Sheet(self._syntax.rows, self.reading.layout_of(""))
        self.sheets = {"": self._sheet}
        self.wrong_values = [
            *self._sheet.flaws,
            *slipped_separators(self._sheet, self._syntax),
            *ambiguous_numbers(self._sheet, self._syntax),
        ]
        return self._sheet.records

    def column_names(self, root: Path) -> Collection[str]:
        return self._sheet.columns if self.is_parsed else ()

    def spelling_at(self, path: Path) -> str:
        return self._sheet.text_at(self._sheet.cell_of(path))

    def may_contain(self, key: str) -> bool:
        return not self.is_parsed or key in self._sheet.columns

    def _most_mentions(self, key: str) -> int:
        return len(self.value) if self.is_parsed and key in self._sheet.columns else 0

    def _cell(self, path: Path) -> tuple[Offsets, int]:
        """Returns a path's cell, and how many separators a row that ends too soon lacks before it."""
        row, column = self._sheet.as_written(self._sheet.cell_of(path))
        cells = self._syntax.cells(row)
        if column < len(cells):
            return cells[column], 0
        return Offsets(cells[-1].end, cells[-1].end), column - len(cells) + 1

    def _token(self, path: Path) -> Offsets:
        if not self.is_parsed:
            return Offsets(0, 0)
        cell, _ = self._cell(path)
        if not (path and isinstance(span := path[-1], Span)):
            return cell
        text = self._syntax.text_of(cell)
        if KEY in path:  # A name is trimmed.
            indent = len(text) - len(text.lstrip())
            span = Span(span.start + indent, span.end + indent)
        if not self._syntax.is_quoted(cell):
            return Offsets(cell.start + span.start, cell.start + span.end)
        return Offsets(*(cell.start + 1 + index + text.count('"', 0, index) for index in span))

    def extent(self, path: Path) -> Offsets:
        if not self.is_parsed or not path:
            return Offsets(0, len(self.text))
        if len(path) > 1 or self._sheet.layout.transposed:
            return self.offsets(path)
        cells = self._syntax.cells(self._sheet.cell_of(path).row)
        return Offsets(cells[0].start, cells[-1].end)

    def _coordinates_at(self, offset: int) -> tuple[Coordinates, Offsets]:
        row = max(bisect_right(self._syntax.row_starts, offset) - 1, 0)
        if offset == len(self.text) and self.text.endswith(("\r", "\n")):
            row += 1
        cells = self._syntax.cells(row)
        column = max(bisect_right(cells, offset, key=lambda cell: cell.start) - 1, 0)
        return Coordinates(row, column), cells[column]

    def path_at(self, offset: int) -> Path:
        if not self.is_parsed:
            return ()
        at, _ = self._coordinates_at(offset)
        path = self._sheet.path_at(self._sheet.as_written(at))
        return path if self._sheet.text_at(self._sheet.as_written(at)) else path[:1]

    def probe(self, offset: int) -> Probe | None:
        _, cell = self._coordinates_at(offset)
        content = Offsets(
            cell.start + self.text.startswith('"', *cell), cell.end - self._syntax.is_quoted(cell)
        )
        probe = self._probe_with(PLACEHOLDER, cell, content)
        return probe if probe and len(steps_of(probe.path)) > 1 else None

    def completion(self, probe: Probe, value: object, piece: Offsets | None = None) -> TextEdit:
        text, in_quotes = spelling_of(value) or "", probe.token != probe.content
        if piece is None:
            return TextEdit(*probe.token, self._syntax.written(text, in_quotes))
        start = probe.content.start
        return self._replace_piece(probe.token, Offsets(start + piece.start, start + piece.end), text)

    def _edit(self, edit: Edit) -> TextEdit | None:
        if isinstance(edit, Add):
            return self._add(edit)
        if (text := spelling_of(edit.value)) is None or len(steps_of(edit.path)) < 2:
            return None
        if isinstance(edit.value, float):
            text = text.replace(".", self._sheet.layout.decimal or ".")
        cell, missing = self._cell(edit.path)
        if isinstance(edit.path[-1], Span):
            return self._replace_piece(cell, self._token(edit.path), text)
        written = self._syntax.written(text, self._syntax.is_quoted(cell))
        return TextEdit(*cell, self._syntax.separator * missing + written)

    def _replace_piece(self, cell: Offsets, piece: Offsets, text: str) -> TextEdit:
        if self._syntax.is_quoted(cell):
            return TextEdit(*piece, text.replace('"', '""'))
        if not self._syntax.needs_quotes(text):
            return TextEdit(*piece, text)
        whole = self.text[cell.start : piece.start] + text + self.text[piece.end : cell.end]
        return TextEdit(*cell, self._syntax.written(whole))

    def _add(self, edit: Add) -> TextEdit | None:
        """Fills a cell of a column that exists, or adds a row."""
        sheet = self._sheet
        if len(edit.path) == 1 and edit.key in sheet.columns:
            return self._edit(Replace((*edit.path, str(edit.key)), edit.value))
        if edit.path or edit.key is not None or not isinstance(edit.value, dict) or sheet.layout.transposed:
            return None
        if not edit.value or not edit.value.keys() <= sheet.columns.keys():
            return None
        cells = [""] * sheet.heading.width
        for name, value in edit.value.items():
            if (text := spelling_of(value)) is None:
                return None
            cells[sheet.columns[name][0]] = self._syntax.written(text)
        row, end = self._syntax.separator.join(cells), len(self.text)
        return TextEdit(end, end, row + self.line_end if self.text[-1] in "\r\n" else self.line_end + row)


def _refuse_zero_bytes(text: str) -> None:
    """A save that was cut short leaves them in place of the last rows, and they would pass for a cell."""
    if (offset := text.find("\0")) >= 0:
        raise SyntaxFault(
            Offsets(offset, offset + 1),
            Message("the file holds zero bytes, as a save that was cut short leaves them"),
            Message("restore it from git, or save it again as UTF-8"),
        )
