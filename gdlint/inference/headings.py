"""Finds the rows of names, types and captions above a sheet's data. Rows count from 0 in here."""

import re
from typing import Any

from gdlint.core.shape import Json
from gdlint.documents.cells import text_of, value_of
from gdlint.documents.sheets.heading import Grid
from gdlint.inference.grouping import grouped

_MOST_ROWS = 8
_TYPE = re.compile(
    r"(?i)\W*(?:u?int\d*|long|short|byte|float\d*|double|number|bool(?:ean)?|str(?:ing)?|text|date(?:time)?"
    r"|list|array|set|map|dict|enum|json|vector\d)(?![a-z_])"
)
_NUMBER_TYPE = re.compile(r"(?i)u?int\d*|long|float\d*|double")
_NAME = re.compile(r"\*?[A-Za-z_][\w.\[\]]*(?:[#&:].*)?", re.ASCII)
_COMMENTS = ("##", "#", "//")


def layouts_of(grids: dict[str, Grid]) -> list[Json]:
    """Returns a file's `[[read]]` entries: none for plain sheets, and one if all its sheets agree."""
    found = [(name, _layout_of(grid)) for name, grid in grids.items() if len(grid) > 1]
    alike = grouped(found, lambda pair: tuple(pair[1].items()))
    if len(alike) == 1:
        return list(filter(None, [found[0][1]]))
    return [{"sheet": [name for name, _ in pairs], **pairs[0][1]} for pairs in alike if pairs[0][1]]


def _layout_of(grid: Grid) -> Json:
    head = [[text_of(cell).strip() for cell in row] for row in grid[:_MOST_ROWS]]
    comment = _comment_mark(grid)
    types_row = next((row for row, cells in enumerate(head) if _share(_TYPE, cells) > 0.5), None)
    wide = [row for row, cells in enumerate(head) if sum(map(bool, cells)) > 1]
    if not wide:
        return {}
    if types_row is not None and not _are_types(grid, head, types_row):
        types_row = None
    first_row = max(wide[0], types_row or 0) + 1
    while first_row < len(head) and _is_heading(grid, first_row, comment):
        first_row += 1
    if types_row is not None:
        first_row = _after_switches(grid, head[types_row], first_row)
    candidates = [row for row in wide if row < first_row and row != types_row]
    if not candidates:
        return {}
    plain_row = next((row for row in wide if not (comment and _first(head[row]).startswith(comment))), None)
    if comment == "##":  # The first such row has the names, and the others say what they are.
        names_row = next((row for row in candidates if _first(head[row]) == "##var"), candidates[0])
    else:
        names_row = max(candidates, key=lambda row: _merit_of_names(head[row]))
    layout: Json = {}
    if names_row != plain_row or types_row is not None:
        layout["names-row"] = names_row + 1
    if types_row is not None:
        layout["types-row"] = types_row + 1
    between = range(max(names_row, types_row or 0) + 1, first_row)
    if any(_first(grid[row]) and not (comment and _first(grid[row]).startswith(comment)) for row in between):
        layout["first-row"] = first_row + 1
    if comment:
        layout["comment"] = comment
    if any(name.startswith("*") for name in head[names_row]) and comment == "##":
        layout["continues"] = True
    return layout


def _first(cells: list[Any]) -> str:
    """Returns the text of a row's first cell that has any."""
    return next(filter(None, (text_of(cell).strip() for cell in cells)), "")


def _comment_mark(grid: Grid) -> str | None:
    starts = [_first(row) for row in grid[:200]]
    starts += [row[0] for row in grid[200:] if row and type(row[0]) is str]
    marked = [start for start in starts if start.startswith(_COMMENTS)]
    are_colours_or_tags = len(grid) > _MOST_ROWS and len(marked) > 0.8 * len(grid)
    if not marked or are_colours_or_tags:
        return None
    if marked == [_first(grid[0])] and not marked[0].startswith("##") and all(grid[0][:2]):
        return None  # The first column is called "#".
    return next(mark for mark in _COMMENTS if marked[0].startswith(mark))


def _share(pattern: re.Pattern[str], cells: list[str]) -> float:
    filled = [cell for cell in cells if cell and not cell.startswith("#")]
    return sum(bool(pattern.match(cell)) for cell in filled) / len(filled) if len(filled) > 1 else 0


def _are_types(grid: Grid, head: list[list[str]], row: int) -> bool:
    """Names such as `text` and `date`, or data that is about types, may look the same."""
    has_number = any(type(value_of(cell)) in (int, float) for cell in grid[row])
    is_marked = _first(head[row]) == "##type"
    has_plain_type = any(re.fullmatch(r"(?i)int|string|str|float|long", cell) for cell in head[row])
    return is_marked or (has_plain_type and not has_number)


def _is_heading(grid: Grid, row: int, comment: str | None) -> bool:
    """Returns whether a row has words, and no numbers, above columns that have nothing but numbers."""
    cells = [value_of(cell) for cell in grid[row]]
    first = _first(grid[row])
    if not first or (comment and first.startswith(comment)):
        return True
    if any(type(cell) in (int, float, bool) for cell in cells):
        return False
    below = grid[row + 1 : row + 40]
    data = below[min(_MOST_ROWS - row, len(below) // 2) :]
    for column, cell in enumerate(cells):
        types = {type(value_of(one[column])) for one in data if column < len(one) and one[column] != ""}
        if cell is not None and types and types <= {int, float}:
            return True
    return False


def _after_switches(grid: Grid, types: list[str], first_row: int) -> int:
    """Some exporters have rows of 0 and 1, which look like data, between the types and the captions."""
    columns = [column for column, name in enumerate(types) if _NUMBER_TYPE.fullmatch(name)]
    for row in range(first_row, min(len(grid), 2 * _MOST_ROWS)):
        if _first(grid[row]).startswith(_COMMENTS):
            continue
        cells = [value_of(grid[row][column]) for column in columns if column < len(grid[row])]
        if sum(type(cell) is str for cell in cells) > max(1, len(cells) / 2):
            return row + 1
        if not {0, 1, None}.issuperset(cells):
            break
    return first_row


def _merit_of_names(cells: list[str]) -> tuple[bool, int]:
    """Captions are in the designers' language, and the names in that of the code."""
    names = {cell for cell in cells if _NAME.fullmatch(cell)}
    return len(names) > sum(map(bool, cells)) / 2, len(set(filter(None, cells)))
