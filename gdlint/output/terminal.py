"""Keeps a designer's text from acting on a terminal or a CI log, and measures how wide it shows."""

import re
import unicodedata

_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "gutter": "1;34", "strong": "1"}


def escape_controls(text: object) -> str:
    """Escapes control characters, and what a CI runner obeys: `##[` anywhere, and `::` at the start."""
    line = str(text)
    if not line.isprintable():
        line = re.sub(_CONTROLS, as_code_point, line)
    line = line.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
    return line.replace("::", "\\::", 1) if line.lstrip().startswith("::") else line


def as_code_point(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def width(text: str) -> int:
    """Returns how many columns of a terminal a text takes."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def painted(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text
