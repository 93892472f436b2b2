"""A line for each change, such as `item 1003 (木剑): price 100 → 1000`."""

from collections.abc import Iterator

from gdlint.language.message import Message
from gdlint.output.diffs.words import contents, id_in_words, record_name, sides_of, table_name
from gdlint.output.terminal import escape_controls
from gdlint.project.history.diff import Diff
from gdlint.tables.history.diff.fields import FieldChange
from gdlint.tables.history.diff.records import RecordChange


def render(diff: Diff) -> str:
    lines = []
    for change in diff.changes:
        record = f"{table_name(change.record)} {record_name(change.record)}".rstrip()
        lines += [f"{record}: {words}" for words in _in_words(change)]
    return "".join(f"{escape_controls(line)}\n" for line in lines)


def _in_words(change: RecordChange) -> Iterator[object]:
    if change.change == "added":
        fields = contents(change.record)
        yield Message("added, with {fields}", fields=fields) if fields else Message("added")
    elif change.renamed_to is not None:
        yield Message("removed, or renamed to {name}", name=id_in_words(change.renamed_to))
    elif change.change == "removed":
        fields = contents(change.record) if change.record.id is None else ""
        yield Message("removed, with {fields}", fields=fields) if fields else Message("removed")
    yield from map(_field_in_words, change.fields)


def _field_in_words(change: FieldChange) -> str:
    old, new = (side or Message("(none)") for side in sides_of(change))
    words = f"{change.field} {old} → {new}".lstrip()
    return f"{words} {Message('(only the order)')}" if change.is_reordering else words
