"""Puts measures into words, for a terminal or a page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gdlint.core.report import Measure, MeasureTable, ShownValue
from gdlint.language.message import Message, quote, shortened


class ShownTable(NamedTuple):
    """This is a measure's table, cut to size."""

    label: Message
    headings: list[str]
    rows: Sequence[Sequence[ShownValue]]
    is_numeric: list[bool]
    bars: list[float]
    """There is a length from 0 to 1 for each row, if the table has bars."""
    rest: Message | None
    """This tells of the rows that were cut."""


def in_words(
    measures: Iterable[Measure], most_rows: int
) -> tuple[list[tuple[Message, str]], list[ShownTable]]:
    """Returns the measures that take one line, and those that take a table."""
    lines, tables = [], []
    for _, label, value, shown in measures:
        if label is None:
            continue
        if not isinstance(shown, MeasureTable):
            lines.append((label, words(value if shown is None or value is None else shown)))
        elif shown.rows:
            tables.append(_cut_to_size(label, shown, most_rows))
        else:
            lines.append((label, words(None if value is None else [])))
    return lines, tables


def words(cell: ShownValue) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, bool):
        return str(Message("yes") if cell else Message("no"))
    if isinstance(cell, list):
        return str(Message("{items}", items=list(map(words, cell))) if cell else Message("none"))
    if isinstance(cell, str):
        return shortened(cell)
    return quote(cell) if isinstance(cell, tuple) else str(cell)


def _cut_to_size(label: Message, table: MeasureTable, most_rows: int) -> ShownTable:
    rows = table.rows[:most_rows]
    cut = len(table.rows) - len(rows)
    rest = Message("and {count:more row|more rows}, which --format json or csv gives", count=cut)
    return ShownTable(
        label,
        list(map(str, table.headings)),
        rows,
        [all(map(_is_number_or_unknown, column)) for column in zip(*rows, strict=True)],
        _bars([row[-1] for row in rows]) if table.has_bars else [],
        rest if cut > 0 else None,
    )


def _is_number_or_unknown(cell: ShownValue) -> bool:
    return cell is None or type(cell) in (int, float)


def _bars(cells: Sequence[ShownValue]) -> list[float]:
    numbers = [max(cell, 0) if isinstance(cell, int | float) else 0 for cell in cells]
    largest = max(numbers) or 1
    return [number / largest for number in numbers]
