"""Turns a fix's edits, which name paths, into edits of text that keep the rest byte for byte."""

import json
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gdlint.core.finding import Add, Edit, Fix, Replace
from gdlint.syntax.document import Document
from gdlint.syntax.paths import KEY, Offsets, Path, Span

MOST_PASSES = 10
"""One safe fix may uncover the next."""


class TextEdit(NamedTuple):
    start: int
    end: int
    text: str


def text_edits(fixes: Iterable[Fix], document_of: Callable[[str], Document]) -> dict[str, list[TextEdit]]:
    """By file, in order. An edit that overlaps an earlier one is left for another pass."""
    edits: dict[str, set[TextEdit]] = {}
    for edit in (edit for fix in fixes for edit in fix.edits):
        name = str(edit.path[0])
        edits.setdefault(name, set()).add(text_edit(document_of(name), edit._replace(path=edit.path[1:])))
    return {name: _without_overlaps(sorted(some)) for name, some in edits.items()}


def text_edit(document: Document, edit: Edit) -> TextEdit:
    return _replace(document, edit) if isinstance(edit, Replace) else _add(document, edit)


def apply(text: str, edits: list[TextEdit]) -> str:
    pieces, done = [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def _without_overlaps(edits: list[TextEdit]) -> list[TextEdit]:
    kept: list[TextEdit] = []
    for edit in edits:
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _replace(document: Document, edit: Replace) -> TextEdit:
    part = edit.path[-1]
    text = _to_json(str(edit.value) if part is KEY or isinstance(part, Span) else edit.value)
    if isinstance(part, Offsets):
        text = str(edit.value)
    return TextEdit(*document.locate(edit.path), text[1:-1] if isinstance(part, Span) else text)


def _add(document: Document, edit: Add) -> TextEdit:
    """Lays the new member out as the last one is: on a line of its own, or beside it."""
    locator, text = document.locator, document.text
    holder = locator.member(edit.path)
    if edit.key is not None and edit.key in holder.value:
        present = locator.member((*edit.path, edit.key))
        return TextEdit(present.start, locator.end(present), _to_json(edit.value))
    new = _to_json(edit.value) if edit.key is None else f"{_to_json(edit.key)}: {_to_json(edit.value)}"
    if not holder.value:
        return TextEdit(holder.start + 1, holder.start + 1, new)
    steps: Path = (len(holder.value) - 1,) if edit.key is None else tuple(holder.value)
    last = max((locator.member((*edit.path, step)) for step in steps), key=lambda member: member.start)
    indent = re.search(r"(\r\n|\r|\n)[ \t]*\Z", text[max(last.first - 200, 0) : last.first])
    end = locator.end(last)
    return TextEdit(end, end, f",{indent[0] if indent else ' '}{new}")
