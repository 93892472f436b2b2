"""Puts a change into words, for both text and Markdown."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from gdlint.analysis.spelling import common_start
from gdlint.core.finding import Id
from gdlint.language.message import LONGEST_VALUE, Message, listing, quote, shortened
from gdlint.project.file_paths import shown
from gdlint.tables.editor_facts import TITLE_KEYS
from gdlint.tables.history.diff.fields import FieldChange, leftovers
from gdlint.tables.history.diff.listing import Listed
from gdlint.tables.history.diff.records import RecordChange
from gdlint.tables.history.values import Sameness

_CONTEXT = 24
"""So many unchanged characters are shown on each side of a change to a long text."""
_LONGEST_CHANGE = 400
_MOST_FIELDS = 16


class Sides(NamedTuple):
    """These are two values as they are shown. None stands for no value."""

    old: str | None
    new: str | None


def table_name(record: Listed) -> str:
    owner, table = record.listing.owner, record.listing.table
    if owner.language:
        table = f"{table}[{owner.language}]"
    if owner.file_path is None:
        return table
    return (
        shown(owner.file_path)
        if owner.is_kind and table == owner.name
        else f"{shown(owner.file_path)} {table}"
    )


def record_name(record: Listed) -> str:
    """Returns its id and its name. One with no id is named by where it is written."""
    if record.id is not None:
        name = id_in_words(record.id)
    elif record.listing.owner.is_kind and record.listing.table == record.listing.owner.name:
        return ""
    else:
        location = record.location
        line = f"[{location.cell.sheet}]{location.cell.name}" if location.cell else f":{location.start.line}"
        name = f"{shown(location.file)}{line}"
    title = _title_of(record)
    return f"{name} ({title})" if title and title != name else name


def id_in_words(name: Id) -> str:
    """Text is quoted only where it could be taken for a number, or where a space would not show."""
    if isinstance(name, tuple):
        return f"({', '.join(map(id_in_words, name))})"
    is_plain = isinstance(name, str) and name.isprintable() and name == name.strip() and not name.isdecimal()
    return str(name) if is_plain else quote(name)


def contents(record: Listed) -> str:
    """Returns what a record holds beside its id."""
    value = Sameness.among([record.listing.document]).plain(record.contents)
    if not isinstance(value, dict):
        return _cut(_as_json(value))
    fields = [f"{key} {quote(member)}" for key, member in value.items()]
    return listing(fields, _MOST_FIELDS, ", ")


def sides_of(change: FieldChange) -> Sides:
    """Long values lose what they have in common, so that the difference is never what is cut."""
    old, new = (None if value is None else _as_json(value) for value in (change.old, change.new))
    if old is None or new is None or max(len(old), len(new)) <= LONGEST_VALUE:
        return Sides(old and _cut(old), new and _cut(new))
    if isinstance(change.old, list) and isinstance(change.new, list) and not change.is_reordering:
        left = leftovers(change.old, change.new, Sameness())
        return Sides(_some_items(change.old, left.old), _some_items(change.new, left.new))
    start = len(common_start(old, new))
    end = len(common_start(old[start:][::-1], new[start:][::-1]))
    return Sides(_excerpt(old, start, end), _excerpt(new, start, end))


def summary(changes: Iterable[RecordChange]) -> Message:
    counts = Counter(one.change for one in changes)
    words = {
        "changed": Message("{count} changed", count=counts["changed"]),
        "added": Message("{count} added", count=counts["added"]),
        "removed": Message("{count} removed", count=counts["removed"]),
    }
    if not counts:
        return Message("No record changed.")
    return Message(
        "Records: {counts}.", counts=[message for change, message in words.items() if change in counts]
    )


def _title_of(record: Listed) -> str | None:
    value = record.listing.values[record.position]
    keys = TITLE_KEYS if record.id is not None else (*TITLE_KEYS, "id")
    title = next((value[key] for key in keys if key in value), None) if isinstance(value, dict) else None
    if isinstance(title, list) and len(title) == 1:
        title = title[0]
    return shortened(title) if isinstance(title, str) else None


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _some_items(items: list[Any], indices: list[int]) -> str:
    chosen = [_as_json(items[index]) for index in indices]
    if len(indices) < len(items):
        chosen.insert(0, "…")
    return _cut(f"[{', '.join(chosen)}]")


def _excerpt(text: str, same_at_start: int, same_at_end: int) -> str:
    start, end = max(0, same_at_start - _CONTEXT), min(len(text), len(text) - same_at_end + _CONTEXT)
    return _cut(f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}")


def _cut(text: str) -> str:
    return shortened(text, _LONGEST_CHANGE)
