"""Finds a sheet's names, its types and its rows of data. Rows and columns count from 0 here."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from gdlint.documents.cells import text_of, value_of
from gdlint.documents.reading import Layout
from gdlint.documents.sheets.column_types import ERROR_VALUES

Row = list[Any]
"""A blank cell is `""`."""
Grid = list[Row]
"""Its rows need not be equally long."""

_MOST_TITLES = 10


class Merge(NamedTuple):
    rows: range
    columns: range

    @classmethod
    def between(cls, first: tuple[int, int], last: tuple[int, int]) -> "Merge":
        """Takes the row and the column of two corners."""
        return cls(range(first[0], last[0] + 1), range(first[1], last[1] + 1))


def cell_at(grid: Grid, row: int, column: int) -> Any:
    return grid[row][column] if row < len(grid) and column < len(grid[row]) else ""


def is_passed_over(row: Sequence[Any], comment: tuple[str, ...]) -> bool:
    """Returns whether a row is blank or a comment."""
    for cell in row:
        if not isinstance(cell, str):
            return False
        if text := cell.strip():
            return text.startswith(comment) and text not in ERROR_VALUES
    return True


def data_rows(grid: Grid, first_row: int, comment: tuple[str, ...]) -> tuple[Sequence[int], Grid]:
    """Returns the number and the cells of each row that is not passed over. `grid` starts at `first_row`."""
    if all(grid):
        # In most sheets the first column shows that every row counts.
        firsts = list(map(itemgetter(0), grid))
        types = set(map(type, firsts))
        if str not in types or (types == {str} and not comment and all(map(str.strip, firsts))):
            return range(first_row, first_row + len(grid)), grid
    kept = {row: cells for row, cells in enumerate(grid, first_row) if not is_passed_over(cells, comment)}
    return list(kept), list(kept.values())


def take_top(rows: Iterator[Row], layout: Layout) -> Grid:
    """Takes as many rows as `Heading` may look at."""
    top, filled = [], 0
    for cells in rows:
        top.append(cells)
        filled += not is_passed_over(cells, layout.comment)
        if filled > _MOST_TITLES + 1 and len(top) >= max(layout.names_row or 0, layout.types_row or 0):
            break
    return top


class Heading:
    def __init__(self, grid: Grid, layout: Layout, merges: Sequence[Merge]) -> None:
        self.names_row = layout.names_row - 1 if layout.names_row else _find_names_row(grid, layout)
        self.first_row = max(self.names_row + 1, layout.types_row or 0, (layout.first_row or 1) - 1)
        names = _texts_in_row(grid, self.names_row, merges)
        self.width = len(names)
        """The row of names has so many cells, with the blank ones."""
        self.columns: dict[str, list[int]] = {}
        """Each name has its columns, from the left."""
        for column, name in enumerate(names):
            if name and not name.startswith(layout.comment):
                self.columns.setdefault(name, []).append(column)
        type_names = _texts_in_row(grid, layout.types_row - 1, merges) if layout.types_row else []
        self.type_names = dict(enumerate(type_names))
        """Each column has its type's name, as it is written."""


def _find_names_row(grid: Grid, layout: Layout) -> int:
    """Returns the first row that is not blank, a comment or a title."""
    rows = (
        row
        for row, cells in enumerate(grid)
        if row + 1 != layout.types_row and not is_passed_over(cells, layout.comment)
    )
    candidates = list(islice(rows, _MOST_TITLES + 1))
    for row in candidates:
        filled = [cell for cell in grid[row] if text_of(cell).strip()]
        if len(filled) > 1:
            return row
        if row != candidates[0] and not isinstance(value_of(filled[0]), str):
            break  # A number is no title, so the sheet has just one column.
    return candidates[0] if candidates else 0


def _texts_in_row(grid: Grid, row: int, merges: Sequence[Merge]) -> list[str]:
    cells = list(grid[row]) if row < len(grid) else []
    for merge in merges:
        if row in merge.rows:
            for column in range(merge.columns.start, min(merge.columns.stop, len(cells))):
                cells[column] = cell_at(grid, merge.rows.start, merge.columns.start)
    return [text_of(cell).strip() for cell in cells]
