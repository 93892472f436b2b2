"""The default: the source line with a caret, related places and help."""

import re

from gdlint.documents.document import Location
from gdlint.documents.text import EXCERPT_MARGIN
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.output.formats import Results
from gdlint.output.terminal import escape_controls, painted, width

_WINDOW = 100
_LEAST_CONTEXT = 30


def render(results: Results) -> str:
    return "".join(_block(found, results) for found in results.diagnostics)


def _block(found: Diagnostic, results: Results) -> str:
    def paint(text: str, style: str = "gutter") -> str:
        return painted(text, style, results.colour)

    def place(location: Location) -> str:
        return escape_controls(
            f"{results.shown(location.file)}:{location.start.line}:{location.start.column}"
        )

    number = str(found.location.start.line)
    pad = " " * len(number)
    before, marked, after = window(found.location)
    carets = "^" * max(width(marked), 1) + (f" {escape_controls(found.label)}" if found.label else "")
    lines = [
        paint(f"{found.severity}[{found.rule}]", found.severity)
        + paint(f": {escape_controls(found.message)}", "strong"),
        f"{pad}{paint('-->')} {place(found.location)}",
        paint(f"{pad} |"),
        f"{paint(f'{number} |')} {(before + marked + after).replace('##[', '#＃[')}".rstrip(),
        f"{paint(f'{pad} |')} {' ' * width(before)}{paint(carets, found.severity)}",
        # Not `:::`, as GitHub's runner takes a line that starts with `::` for a command.
        *(
            f"{pad}{paint(' = ')}{place(location)} {escape_controls(message)}"
            for location, message in found.related
        ),
    ]
    if found.help:
        lines.append(f"{paint(str(Message('help:')), 'strong')} {escape_controls(found.help)}")
    return "\n".join(lines) + "\n\n"


def window(location: Location) -> tuple[str, str, str]:
    """The line before, in and after the range. A long line is cut to a window round it."""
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
