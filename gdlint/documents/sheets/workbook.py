"""An Excel or OpenDocument workbook, whose value has the rows of each sheet under its name."""

import io
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

from gdlint.documents.document import Cell, Document, Location, RowExcerpt, SyntaxFault
from gdlint.documents.lines import Position
from gdlint.documents.paths import Offsets, Path
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.documents.sheets.addresses import cell_name, column_name
from gdlint.documents.sheets.archives import Archive, SheetFacts
from gdlint.documents.sheets.column_types import NO_RESULT
from gdlint.documents.sheets.heading import Grid, Merge
from gdlint.documents.sheets.sheet import Coordinates, Sheet, check_cell_count
from gdlint.language.message import Message

_ZIP_START = b"PK"
_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_NEIGHBOURS = 2
"""An excerpt has the first column, and so many on each side of the marked one."""


class WorkbookDocument(Document):
    matches_by_spelling = True
    sheets: dict[str, Sheet]

    def __init__(self, file_path: str, data: bytes | str, reading: Reading = BY_SUFFIX) -> None:
        super().__init__(file_path, data, reading)
        self._data = data.encode(errors="replace") if isinstance(data, str) else data

    def _read(self) -> Any:
        data, self._data = self._data, b""
        cell_count = 0
        for name, grid, merges in _grids(data, self.reading):
            cell_count += sum(map(len, grid))
            check_cell_count(cell_count)
            sheet = self.sheets[name] = Sheet(grid.copy, self.reading.layout_of(name), merges)
            self.repeats_values |= bool(merges)
            self.wrong_values += [flaw._replace(path=(name, *flaw.path)) for flaw in sheet.flaws]
        return {name: sheet.records for name, sheet in self.sheets.items()}

    def roots(self, is_wanted_sheet: Callable[[str], bool]) -> list[Path]:
        return [(name,) for name in self.sheets if is_wanted_sheet(name)]

    def column_names(self, root: Path) -> Collection[str]:
        sheet = self._sheet_of(root)
        return sheet.columns if sheet else ()

    def spelling_at(self, path: Path) -> str:
        sheet = self._sheet_of(path)
        return sheet.text_at(sheet.cell_of(path[1:])) if sheet else ""

    def _most_mentions(self, key: str) -> int:
        in_rows = sum(len(sheet.records) for sheet in self.sheets.values() if key in sheet.columns)
        return in_rows + (key in self.sheets)

    def locate(self, path: Path) -> Location:
        if not (sheet := self._sheet_of(path)):
            return Location.of_file(self.file_path)
        name, at = str(path[0]), sheet.cell_of(path[1:])
        row, column = written = sheet.as_written(at)
        # A workbook has no text, so its offsets only put cells in order.
        order = (list(self.sheets).index(name) << 40) + (row << 16) + column
        position = Position(row + 1, column + 1)
        cell = Cell(name, cell_name(written), _excerpt(sheet, at))
        return Location(self.file_path, path, Offsets(order, order + 1), position, position, cell=cell)

    def row_at(self, path: Path) -> list[tuple[str, str]]:
        if not (sheet := self._sheet_of(path)):
            return []
        row = sheet.cell_of(path[1:2]).row
        cells = (
            (name, sheet.text_at(Coordinates(row, column)))
            for name, columns in sheet.columns.items()
            for column in columns
        )
        return [(name, text) for name, text in cells if text]

    def _sheet_of(self, path: Path) -> Sheet | None:
        return self.sheets.get(path[0]) if path and isinstance(path[0], str) else None


def _grids(data: bytes, reading: Reading) -> Iterator[tuple[str, Grid, list[Merge]]]:
    """Yields each sheet that is no comment, with its cells and its merges, or raises `SyntaxFault`."""
    try:
        archive = Archive(data) if data.startswith(_ZIP_START) else None
        if not archive and not data.startswith(_OLD_EXCEL_START):
            raise _unreadable(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for index, metadata in enumerate(workbook.sheets_metadata):
            name = metadata.name
            if metadata.typ != SheetTypeEnum.WorkSheet or name.startswith(reading.layout_of(name).comment):
                continue
            if not reading.takes_sheet(name):
                yield name, [], []
                continue
            facts = archive.checked_sheet(name, index) if archive else None
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=facts is None)
            facts = facts or SheetFacts([Merge.between(*corners) for corners in sheet.merged_cell_ranges])
            grid: Grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            _mark(grid, facts.formulas_without_result)
            yield name, grid, facts.merges
    except (SyntaxFault, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # A panic in the reader is no `Exception`.
        raise _unreadable(data, isinstance(error, PasswordError)) from None


def _mark(grid: Grid, formulas_without_result: Sequence[Coordinates]) -> None:
    """They look blank to the reader. One to the right of every value has no name, and so does not count."""
    width = len(grid[0]) if grid else 0
    for row, column in formulas_without_result:
        if column < width:
            grid += ([""] * width for _ in range(len(grid), row + 1))
            grid[row][column] = NO_RESULT


def _unreadable(data: bytes, needs_password: bool = False) -> SyntaxFault:
    at = Offsets(0, 1)
    if not data:
        return SyntaxFault(at, Message("the file is empty"))
    if needs_password or _ENCRYPTED_STREAM in data:
        return SyntaxFault(at, Message("the workbook has a password"), Message("save it without one"))
    if data.startswith((_ZIP_START, _OLD_EXCEL_START)):
        help = Message("open it and save it again, or restore an earlier version")
        return SyntaxFault(at, Message("the workbook is damaged, or was cut short"), help)
    help = Message('save it as a workbook, or give its real "format" in a [[read]] entry')
    return SyntaxFault(at, Message("the file is no workbook, though its name says so"), help)


def _excerpt(sheet: Sheet, at: Coordinates) -> RowExcerpt | None:
    columns = sorted(column for columns in sheet.columns.values() for column in columns)
    if at.column not in columns:
        return None
    position = columns.index(at.column)
    shown = sorted({columns[0], *columns[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS + 1]})
    name_of = {column: name for name, own in sheet.columns.items() for column in own}

    def label(row: int) -> str:
        return column_name(row) if sheet.layout.transposed else str(row + 1)

    return RowExcerpt(
        label(sheet.heading.names_row),
        tuple(name_of[column] for column in shown),
        label(at.row),
        tuple(sheet.text_at(Coordinates(at.row, column)) for column in shown),
        shown.index(at.column),
    )
