"""Writes the report for spreadsheets."""

import csv
import io
import re
from functools import lru_cache
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.language.message import Message, quote
from gdlint.output.reports import Report, ReportOptions
from gdlint.output.terminal import escape_controls

_BOM = "\ufeff"
"""Without it, Excel reads UTF-8 in the system's old encoding."""
_FORMULA = re.compile(r"\s*[-+=@－＋＝＠]")


class CsvSection(NamedTuple):
    path: str
    columns: tuple[str, ...]
    rows: list[list[object]]
    notes: list[Message]
    """A spreadsheet has no room for these."""


def section(report: Report) -> CsvSection:
    notes = list(report.notes)
    if not (sheet := report.sheet()):
        return CsvSection(report.path, (), [], notes)
    rows = [list(map(_cell, row)) for row in sheet.rows]
    if sheet.note:
        notes.append(sheet.note)
    return CsvSection(report.path, tuple(sheet.columns), rows, notes)


def document(sections: list[CsvSection], options: ReportOptions) -> str:
    """Of several designs, those with the same columns share a block, and each row starts with its path."""
    blocks: dict[tuple[str, ...], list[CsvSection]] = {}
    for one in sections:
        if one.columns:
            blocks.setdefault(one.columns, []).append(one)
    text = io.StringIO()
    writer = csv.writer(text)
    for number, (columns, block) in enumerate(blocks.items()):
        if number > 0:
            writer.writerow([])
        writer.writerow(columns if options.is_of_one else ["path", *columns])
        for one in block:
            writer.writerows(one.rows if options.is_of_one else ([_text(one.path), *row] for row in one.rows))
    return _BOM + text.getvalue()


def _cell(value: Id | float | None) -> object:
    if isinstance(value, str):
        return _text(value)
    return _text(quote(value)) if isinstance(value, tuple) else value


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    """After an apostrophe, a spreadsheet takes a formula for text."""
    lines = "\n".join(map(escape_controls, text.replace("\r\n", "\n").split("\n")))
    return f"'{lines}" if _FORMULA.match(text) else lines
