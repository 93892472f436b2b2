"""Writes the report for a terminal."""

from collections.abc import Iterator, Sequence
from math import ceil

from gdlint.language.message import Message
from gdlint.output.reports import Report, ReportOptions
from gdlint.output.reports.words import ShownTable, in_words, words
from gdlint.output.terminal import escape_controls, painted, width

_MOST_ROWS = 40
_BAR_WIDTH = 20


def section(report: Report) -> str:
    def paint(text: object, style: str = "strong") -> str:
        return painted(escape_controls(text), style, report.colour)

    figures, tables = in_words(report.measures(), _MOST_ROWS)
    if report.files:
        figures.insert(0, (Message("Files"), str(len(report.files))))
    lines = [paint(f"{report.path} ({report.kind})")]
    lines += [f"  {paint(note, 'warning')}" for note in report.notes]
    lines += [f"  {line}" for line in _aligned([(str(label), text) for label, text in figures], [False] * 2)]
    for table in tables:
        lines += ["", f"  {paint(table.label)}", *(f"    {line}" for line in _table(table))]
    return "\n".join(lines) + "\n"


def document(sections: list[str], options: ReportOptions) -> str:
    return "\n".join(sections)


def _table(table: ShownTable) -> Iterator[str]:
    texts = [list(map(words, row)) for row in table.rows]
    heading, *rows = _aligned([table.headings, *texts], table.is_numeric)
    yield heading
    for row, bar in zip(rows, table.bars or [0] * len(rows), strict=True):
        yield f"{row}  {'█' * ceil(bar * _BAR_WIDTH)}".rstrip()
    if table.rest:
        yield str(table.rest)


def _aligned(rows: Sequence[Sequence[str]], to_right: list[bool]) -> Iterator[str]:
    rows = [list(map(escape_controls, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        cells = zip(row, pads, to_right, strict=True)
        yield "  ".join(pad + cell if is_right else cell + pad for cell, pad, is_right in cells).rstrip()
