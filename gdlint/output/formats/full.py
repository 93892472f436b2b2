"""Writes the default format: the source line with a caret, related places and help."""

import re
from typing import NamedTuple

from gdlint.documents.document import Location, RowExcerpt
from gdlint.documents.text import EXCERPT_MARGIN
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.output.formats import Results
from gdlint.output.terminal import escape_controls, painted, width

_WINDOW = 100
_LEAST_CONTEXT = 30
_CELL_WIDTH = 20
_CELL_GAP = 2


class QuotedLine(NamedTuple):
    label: str
    before: str
    marked: str
    after: str


def render(results: Results) -> str:
    return "".join(_block(found, results) for found in results.diagnostics)


def _block(found: Diagnostic, results: Results) -> str:
    def paint(text: str, style: str = "gutter") -> str:
        return painted(text, style, results.colour)

    def where(location: Location) -> str:
        return escape_controls(results.in_words(location))

    quoted = quoted_lines(found.location)
    pad = " " * max((len(line.label) for line in quoted), default=1)
    lines = [
        paint(f"{found.severity}[{found.rule}]", found.severity)
        + paint(f": {escape_controls(found.message)}", "strong"),
        f"{pad}{paint('-->')} {where(found.location)}",
    ]
    if quoted:
        lines.append(paint(f"{pad} |"))
        for label, *parts in quoted:
            text = "".join(parts).replace("##[", "#＃[").replace("##vso[", "#＃vso[")
            lines.append(f"{paint(f'{label:>{len(pad)}} |')} {text}".rstrip())
        carets = "^" * max(width(quoted[-1].marked), 1) + (
            f" {escape_controls(found.label)}" if found.label else ""
        )
        lines.append(f"{paint(f'{pad} |')} {' ' * width(quoted[-1].before)}{paint(carets, found.severity)}")
    # Not `:::`, as GitHub's runner takes a line that starts with `::` for a command.
    lines += [
        f"{pad}{paint(' = ')}{where(location)} {escape_controls(message)}"
        for location, message in found.related
    ]
    if found.help:
        lines.append(f"{paint(str(Message('help:')), 'strong')} {escape_controls(found.help)}")
    return "\n".join(lines) + "\n\n"


def quoted_lines(location: Location) -> list[QuotedLine]:
    """Returns the lines to show. The last one has the carets under it."""
    if location.cell:
        return _sheet_rows(location.cell.excerpt) if location.cell.excerpt else []
    return [QuotedLine(str(location.start.line), *_window(location))] if location.excerpt else []


def _sheet_rows(excerpt: RowExcerpt) -> list[QuotedLine]:
    names, texts = list(map(_cell_text, excerpt.names)), list(map(_cell_text, excerpt.texts))
    widths = [max(width(name), width(text)) + _CELL_GAP for name, text in zip(names, texts, strict=True)]

    def row(label: str, cells: list[str]) -> QuotedLine:
        padded = [cell + " " * (room - width(cell)) for cell, room in zip(cells, widths, strict=True)]
        before, marked = "".join(padded[: excerpt.marked]), cells[excerpt.marked]
        return QuotedLine(label, before, marked, "".join(padded)[len(before) + len(marked) :])

    if excerpt.label == excerpt.names_label:
        return [row(excerpt.label, names)]
    return [row(excerpt.names_label, names), row(excerpt.label, texts)]


def _cell_text(text: str) -> str:
    return _visible(text if len(text) <= _CELL_WIDTH else f"{text[:_CELL_WIDTH]}…")


def _window(location: Location) -> tuple[str, str, str]:
    """Returns the line before, in and after the range. A long line is cut to a window round it."""
    start = min(location.start.column - 1, EXCERPT_MARGIN)
    end = start + location.offsets.end - location.offsets.start
    line = re.split("[\r\n]", location.excerpt, maxsplit=1)[0]
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(marked) > _WINDOW:
        marked, after = f"{marked[:_WINDOW]}…", ""
    room = max(_WINDOW - len(marked) - min(len(after), _LEAST_CONTEXT), _LEAST_CONTEXT)
    before = before if len(before) <= room else f"…{before[-room:]}"
    room = max(_WINDOW - len(marked) - len(before), _LEAST_CONTEXT)
    after = after if len(after) <= room else f"{after[:room]}…"
    return _visible(before), _visible(marked), _visible(after)


def _visible(text: str) -> str:
    return escape_controls(f"|{text}".replace("\t", "  "))[1:]
