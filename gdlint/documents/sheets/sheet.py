"""Makes records of a grid of cells, and knows the cell that each path leads to."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, pairwise, repeat, zip_longest
from operator import countOf
from typing import Any, NamedTuple

from gdlint.documents.cells import text_of
from gdlint.documents.document import Flaw, SyntaxFault
from gdlint.documents.paths import KEY, Offsets, Path, steps_of
from gdlint.documents.reading import Layout
from gdlint.documents.sheets.column_types import WrongCell, read_column
from gdlint.documents.sheets.heading import (
    Grid,
    Heading,
    Merge,
    Row,
    cell_at,
    data_rows,
    is_passed_over,
    take_top,
)
from gdlint.language.message import Message

MAX_CELLS = 30_000_000
"""It holds for one file, and blank cells count."""
ROWS_AT_ONCE = 500
"""So many stay in the processor's cache while their columns are read one by one."""


class Coordinates(NamedTuple):
    """Both count from 0."""

    row: int
    column: int


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        message = Message("the file has more cells than the limit of {limit}", limit=f"{MAX_CELLS:,}")
        raise SyntaxFault(Offsets(0, 1), message, Message("split it into several files"))


class Sheet:
    """A transposed sheet is turned first, so that in here a record is always made of rows."""

    def __init__(
        self, read_rows: Callable[[], Iterable[Row]], layout: Layout, merges: Sequence[Merge] = ()
    ) -> None:
        """The cells take more memory than the records, so they are read again if a finding needs them."""
        self.layout = layout
        self._read_rows = read_rows
        if layout.transposed:
            merges = [Merge(merge.columns, merge.rows) for merge in merges]
        unread = iter(self.grid if layout.transposed or merges else read_rows())
        top = take_top(unread, layout)
        self.heading = Heading(top, layout, merges)
        self.columns = self.heading.columns
        self._merged_from: dict[Coordinates, int] = {}
        """The row in which a cell is written, for the cells that a merge covers."""
        if not layout.continues:
            self._fill_down(merges)
        self.rows: list[int] = []
        """These are the rows of data."""
        self.extra_cells: list[Coordinates] = []
        """Of each row that goes on past the row of names, this has the first filled cell there."""
        self._wrong_cells: dict[Coordinates, WrongCell] = {}
        self._typed_keys: Counter[tuple[str, type]] = Counter()
        self._starts: Sequence[int] = ()
        """The position among `rows` at which each record starts, and then their end."""
        self._continued: set[tuple[int, str]] = set()
        """The fields that have an item a row, each with its record's index."""
        self.records = self._read_records(islice(chain(top, unread), self.heading.first_row, None))
        self.flaws = [
            Flaw(self.path_at(at), wrong.message, wrong.help, subject=wrong.text)
            for at, wrong in self._wrong_cells.items()
        ]

    @cached_property
    def written_grid(self) -> Grid:
        return list(self._read_rows())

    @cached_property
    def grid(self) -> Grid:
        grid = self.written_grid
        if not self.layout.transposed:
            return grid
        check_cell_count(len(grid) * max(map(len, grid), default=0))
        return list(map(list, zip_longest(*grid, fillvalue="")))

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def skips_filled_rows(self) -> bool:
        """Whether a row that is no comment lies between the names and the data, and is not that of types."""
        between = range(self.heading.names_row + 1, min(self.heading.first_row, self.height))
        return any(
            row + 1 != self.layout.types_row and not is_passed_over(self.grid[row], self.layout.comment)
            for row in between
        )

    def typed_keys(self, objects: list[Any]) -> Counter[tuple[str, type]] | None:
        """Returns how often each field holds each type, if some objects are just this sheet's records."""
        return self._typed_keys if objects == self.records and not self._continued else None

    def as_written(self, at: Coordinates) -> Coordinates:
        """Returns the file's coordinates for this class's, or the other way round."""
        return Coordinates(at.column, at.row) if self.layout.transposed else at

    def text_at(self, at: Coordinates) -> str:
        return text_of(cell_at(self.grid, *at))

    def cell_of(self, path: Path) -> Coordinates:
        """Returns the cell of a value, even a blank one. That of a record is its first filled cell."""
        index, name, *items = [*steps_of(path), None, None]
        first_columns = [columns[0] for columns in self.columns.values()] or [0]
        if not isinstance(index, int) or index >= len(self.records):
            return Coordinates(self.heading.names_row, first_columns[0])
        rows = self.rows[self._starts[index] : self._starts[index + 1]]
        if not isinstance(name, str) or name not in self.columns:
            filled = (column for column in first_columns if cell_at(self.grid, rows[0], column) != "")
            return Coordinates(rows[0], next(filled, first_columns[0]))
        if KEY in path:
            return Coordinates(self.heading.names_row, self.columns[name][0])
        row = _item(rows, items.pop(0)) if (index, name) in self._continued else rows[0]
        at = Coordinates(row, _item(self.columns[name], items[0] if items else None))
        return at._replace(row=self._merged_from.get(at, row))

    def path_at(self, at: Coordinates) -> Path:
        """Returns the path that a cell has or, if it is blank, would have."""
        position = bisect_right(self.rows, at.row) - 1
        name = next((name for name, columns in self.columns.items() if at.column in columns), None)
        if at.row == self.heading.names_row and name is not None:
            holder = next((index for index, record in enumerate(self.records) if name in record), None)
            return () if holder is None else (holder, name, KEY)
        if position < 0 or self.rows[position] != at.row:
            return ()
        index = bisect_right(self._starts, position) - 1
        if name is None:
            return (index,)
        path: Path = (index, name)
        if (index, name) in self._continued:
            path += (position - self._starts[index],)
        return (*path, self.columns[name].index(at.column)) if len(self.columns[name]) > 1 else path

    def _fill_down(self, merges: Sequence[Merge]) -> None:
        for merge in merges:
            top, column = merge.rows.start, merge.columns.start
            if top >= self.heading.first_row and (cell := cell_at(self.grid, top, column)) != "":
                for row in range(top + 1, min(merge.rows.stop, len(self.grid))):
                    if Coordinates(row, column) in self._merged_from:
                        break  # Only a damaged file has merges that overlap.
                    self._merged_from[Coordinates(row, column)] = top
                    if not is_passed_over(self.grid[row], self.layout.comment):
                        self.grid[row][column] = cell

    def _read_records(self, unread: Iterator[Row]) -> list[dict[str, Any]]:
        width = max((columns[-1] + 1 for columns in self.columns.values()), default=0)
        records, first_row = [], self.heading.first_row
        while batch := list(islice(unread, ROWS_AT_ONCE)):
            rows, grid = data_rows(batch, first_row, self.layout.comment)
            first_row += len(batch)
            self.rows += rows
            check_cell_count(len(self.rows) * width)
            if set(map(len, grid)) != {width}:
                self.extra_cells += _cells_beyond(self.heading.width, rows, grid)
                grid = [cells[:width] + [""] * (width - len(cells)) for cells in grid]
            fields = self._fields(rows, grid, width)
            self._count_types(fields)
            records += _records_of(fields, len(rows))
        records = self._without_empty_rows(records)
        self._starts = range(len(records) + 1)
        return self._joined(records) if self.layout.continues and records else records

    def _fields(self, rows: Sequence[int], grid: Grid, width: int) -> dict[str, list[Any]]:
        """Returns the values of each field in some rows of one width, and notes the cells that are wrong."""
        cells = list(chain.from_iterable(grid))
        fields: dict[str, list[Any]] = {}
        for name, columns in self.columns.items():
            read = []
            for column in columns:
                type_name = self.heading.type_names.get(column, "")
                values, wrong = read_column(cells[column::width], name, type_name, self.layout.decimal)
                self._wrong_cells.update((Coordinates(rows[one.position], column), one) for one in wrong)
                read.append(values)
            fields[name] = (
                read[0] if len(read) == 1 else list(map(_without_blank_end, zip(*read, strict=True)))
            )
        return fields

    def _count_types(self, fields: dict[str, list[Any]]) -> None:
        """It costs far less here, in columns, than it would in the records."""
        for name, values in fields.items():
            if values and countOf(map(type, values), type(values[0])) == len(values):
                self._typed_keys[name, type(values[0])] += len(values)
            else:
                self._typed_keys.update(zip(repeat(name), map(type, values)))
            del self._typed_keys[name, type(None)]

    def _without_empty_rows(self, records: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """A row may be filled only in columns that do not count."""
        if all(records):
            return records
        faulty = {at.row for at in self._wrong_cells}
        kept = [
            (row, record) for row, record in zip(self.rows, records, strict=True) if record or row in faulty
        ]
        self.rows = [row for row, _ in kept]
        return [record for _, record in kept]

    def _joined(self, parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Returns the records that some rows make, where a row may continue the one above."""
        first_column = next(iter(self.columns.values()))[0]
        starts = [
            position
            for position, row in enumerate(self.rows)
            if position == 0 or self.text_at(Coordinates(row, first_column)).strip()
        ]
        self._starts = [*starts, len(parts)]
        records = []
        for index, (start, end) in enumerate(pairwise(self._starts)):
            names = dict.fromkeys(name for part in parts[start + 1 : end] for name in part)
            self._continued.update((index, name) for name in names)
            records.append(
                parts[start] | {name: [part.get(name) for part in parts[start:end]] for name in names}
            )
        return records


def _cells_beyond(width: int, rows: Sequence[int], grid: Grid) -> Iterator[Coordinates]:
    """Yields, for each row that has one, the first filled cell beyond a width."""
    for row, cells in zip(rows, grid, strict=True):
        for column in range(width, len(cells)):
            if text_of(cells[column]).strip():
                yield Coordinates(row, column)
                break


def _records_of(fields: dict[str, list[Any]], count: int) -> list[dict[str, Any]]:
    """Returns a record for each row of some columns, without its blanks."""
    # A copy starts at its full size, where a new dictionary would grow twice.
    records = list(map(dict.copy, repeat(dict.fromkeys(fields), count)))
    for name, values in fields.items():
        for record, value in zip(records, values, strict=True):
            if value is None:
                del record[name]
            else:
                record[name] = value
    return records


def _item(items: list[int], step: object) -> int:
    return items[step] if isinstance(step, int) and step < len(items) else items[0]


def _without_blank_end(values: tuple[Any, ...]) -> list[Any] | None:
    items = list(values)
    while items and items[-1] is None:
        items.pop()
    return items or None
