"""Writes a line for each change, such as `item 1003 (木剑): price 100 → 1000`."""

from gdlint.language.message import Message
from gdlint.output.diffs.words import contents, id_in_words, record_name, sides_of, table_name
from gdlint.output.terminal import escape_controls
from gdlint.project.file_paths import shown
from gdlint.project.history.diff import Diff
from gdlint.tables.history.diff.fields import FieldChange
from gdlint.tables.history.diff.records import RecordChange


def render(diff: Diff) -> str:
    lines = []
    for change in diff.changes:
        record = f"{table_name(change.record)} {record_name(change.record)}".rstrip()
        if change.change != "changed":
            lines.append(f"{record}: {_fate(change)}")
        lines += [f"{record}: {_field_in_words(field)}" for field in change.fields]
    for file_path, fields in diff.outside_records.items():
        lines += [f"{shown(file_path)}: {_field_in_words(field)}" for field in fields]
    return "".join(f"{escape_controls(line)}\n" for line in lines)


def _fate(change: RecordChange) -> Message:
    if change.other_id is not None:
        name = id_in_words(change.other_id)
        if change.change == "added":
            return Message("added, or renamed from {name}", name=name)
        return Message("removed, or renamed to {name}", name=name)
    fields = contents(change.record)
    if change.change == "added":
        return Message("added, with {fields}", fields=fields) if fields else Message("added")
    return (
        Message("removed, with {fields}", fields=fields) if change.record.id is None else Message("removed")
    )


def _field_in_words(change: FieldChange) -> str:
    old, new = (side or Message("(none)") for side in sides_of(change))
    words = f"{change.field} {old} → {new}".lstrip()
    return f"{words} {Message('(only the order)')}" if change.is_reordering else words
