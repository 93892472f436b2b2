"""Edits of a TOML key that takes one value or a list. They keep the file's comments and layout."""

import json
import re

from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import Offsets
from gdlint.documents.text import start_of_line
from gdlint.documents.toml import TomlDocument
from gdlint.documents.toml_spans import Steps

_COMMA_AFTER = re.compile(r"(?:\s|#[^\r\n]*)*,[ \t]*")
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\r\n]*)?(?:\r\n|\r|\n)")


def remove_item(document: TomlDocument, steps: Steps) -> TextEdit:
    """Returns the edit that takes a value out of its list. A lone value becomes an empty list."""
    text = document.text
    start, end = _value(document, steps)
    if not isinstance(steps[-1], int):
        return TextEdit(start, end, "[]")
    comma = _COMMA_AFTER.match(text, end)
    end = comma.end() if comma else end
    line_start = start_of_line(text, start)
    rest = _REST_OF_LINE.match(text, end)
    if rest and not text[line_start:start].strip():
        return TextEdit(line_start, rest.end(), "")
    if not comma and (before := re.compile(r",[ \t]*\Z").search(text, line_start, start)):
        start = before.start()
    return TextEdit(start, end, "")


def add_item(document: TomlDocument, steps: Steps, value: object) -> TextEdit:
    """Returns the edit that adds a value to a key that is written already."""
    start, end = _value(document, steps)
    items = document.written_at(steps)
    if not isinstance(items, list):
        return TextEdit(start, end, f"[{document.text[start:end]}, {_to_toml(value)}]")
    if not items:
        return TextEdit(start + 1, start + 1, _to_toml(value))
    # Before the first item, so that no comment is parted from the item that it follows.
    first = _value(document, (*steps, 0)).start
    indent = document.text[start_of_line(document.text, first) : first]
    gap = " " if indent.strip() else document.line_end + indent
    return TextEdit(first, first, f"{_to_toml(value)},{gap}")


def add_key(document: TomlDocument, sibling: Steps, key: str, value: object) -> TextEdit:
    """Returns the edit that writes a new key before another key of the same table."""
    written = document.spans.nearest(sibling).key
    assert written
    line_start = start_of_line(document.text, written.start)
    lead, pair = document.text[line_start : written.start], f"{key} = {_to_toml(value)}"
    if "{" in lead:
        return TextEdit(written.start, written.start, f"{pair}, ")
    return TextEdit(line_start, line_start, f"{lead}{pair}{document.line_end}")


def _value(document: TomlDocument, steps: Steps) -> Offsets:
    offsets = document.spans.nearest(steps).value
    assert offsets
    return offsets


def _to_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
