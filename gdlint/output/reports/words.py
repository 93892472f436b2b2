"""Measures as people read them, in a terminal or on a page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gdlint.core.report import Cell, Measure, Table
from gdlint.language.message import LONGEST_VALUE, Message, quote


class Grid(NamedTuple):
    """A table, in words."""

    label: Message
    headings: list[str]
    rows: list[list[str]]
    is_numeric: list[bool]
    bars: list[float]
    """For each row, from 0 to 1. Empty if the table has none."""
    rest: Message | None
    """Tells of the rows that were cut."""


def in_words(measures: Iterable[Measure], most_rows: int) -> tuple[list[tuple[Message, str]], list[Grid]]:
    """The measures that take one line, and those that take a table."""
    lines, grids = [], []
    for _, label, value, shown in measures:
        if label is None:
            continue
        if not isinstance(shown, Table):
            lines.append((label, words(value if shown is None or value is None else shown)))
        elif shown.rows:
            grids.append(_grid(label, shown, most_rows))
        else:
            lines.append((label, words(None if value is None else [])))
    return lines, grids


def words(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, bool):
        return str(Message("yes") if cell else Message("no"))
    if isinstance(cell, list):
        return str(Message("{items}", items=list(map(words, cell))) if cell else Message("none"))
    if isinstance(cell, str):
        return cell if len(cell) <= LONGEST_VALUE else f"{cell[: LONGEST_VALUE - 1]}…"
    return quote(cell) if isinstance(cell, tuple) else str(cell)


def _grid(label: Message, table: Table, most_rows: int) -> Grid:
    rows, cut = table.rows[:most_rows], len(table.rows) - most_rows
    rest = Message("and {count:more row|more rows}, which --format json or csv gives", count=cut)
    return Grid(
        label,
        list(map(str, table.headings)),
        [list(map(words, row)) for row in rows],
        [
            all(cell is None or type(cell) in (int, float) for cell in column)
            for column in zip(*rows, strict=True)
        ],
        _bars([row[-1] for row in rows]) if table.has_bars else [],
        rest if cut > 0 else None,
    )


def _bars(cells: Sequence[Cell]) -> list[float]:
    numbers = [max(cell, 0) if isinstance(cell, int | float) else 0 for cell in cells]
    largest = max(numbers) or 1
    return [number / largest for number in numbers]
