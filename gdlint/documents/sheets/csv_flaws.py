"""Finds where the cells of a CSV file may not be what was meant."""

from collections.abc import Iterator

from gdlint.documents.document import Flaw
from gdlint.documents.sheets.column_types import is_text_type
from gdlint.documents.sheets.csv_syntax import CsvSyntax
from gdlint.documents.sheets.number_marks import ambiguous_cells, may_be_ambiguous
from gdlint.documents.sheets.sheet import Coordinates, Sheet
from gdlint.language.message import Message


def slipped_separators(sheet: Sheet, syntax: CsvSyntax) -> Iterator[Flaw]:
    """Nothing shows which separator of a row is too many, so any cell but the first may be shifted."""
    later_columns = [column for columns in sheet.columns.values() for column in columns if column]
    for at in sheet.extra_cells:
        cells, record = syntax.cells(at.row), sheet.path_at(at)
        yield Flaw(
            (*record, cells[at.column]),
            Message(
                "this row has {count} cells, but the row of names has {width}",
                count=len(cells),
                width=sheet.heading.width,
            ),
            Message("put a cell that holds {mark!r} in double quotes", mark=syntax.separator),
            subject=syntax.text_of(cells[0]),
            misread=[sheet.path_at(Coordinates(at.row, column)) for column in later_columns if record],
        )


def ambiguous_numbers(sheet: Sheet, syntax: CsvSyntax) -> Iterator[Flaw]:
    """Yields one flaw for each column, at the first of its cells that has two readings."""
    if sheet.layout.decimal or not may_be_ambiguous(syntax.text, syntax.separator):
        return
    rows = sorted(set(sheet.rows).difference(at.row for at in sheet.extra_cells))
    columns = {
        column: [sheet.text_at(Coordinates(row, column)) for row in rows]
        for own in sheet.columns.values()
        for column in own
        if not is_text_type(sheet.heading.type_names.get(column, ""))
    }
    for column, indices in ambiguous_cells(columns, syntax.separator):
        cells = [Coordinates(rows[index], column) for index in indices]
        paths, text = list(map(sheet.path_at, cells)), sheet.text_at(cells[0])
        written = sheet.as_written(cells[0])
        yield Flaw(
            (*paths[0], syntax.cells(written.row)[written.column]),
            Message(
                "{text} in the column {field!r} may be a decimal, or may mean {whole}",
                text=text,
                field=paths[0][1],
                whole=text.replace(".", ""),
            ),
            Message('say which mark starts a fraction, in a [[read]] entry: decimal = "." or decimal = ","'),
            misread=paths,
        )
