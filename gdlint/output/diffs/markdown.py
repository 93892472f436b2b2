"""Writes a page for a pull request, with a section for each table."""

import re

from gdlint.language.message import Message
from gdlint.output.diffs.words import contents, id_in_words, record_name, sides_of, summary, table_name
from gdlint.output.terminal import escape_controls
from gdlint.project.file_paths import shown
from gdlint.project.history.diff import Diff
from gdlint.tables.history.diff.fields import FieldChange
from gdlint.tables.history.diff.records import RecordChange

_MOST_BYTES = 900_000
"""GitHub shows nothing at all of a summary that is larger than 1 MiB."""
_UNSAFE_IN_BACKTICKS = re.compile(r"[`|<]|\]\(")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def render(diff: Diff) -> str:
    new = _as_code(diff.new) if diff.new else Message("the work tree")
    lines = [f"## {Message('Design data, from {old} to {new}', old=_as_code(diff.old), new=new)}", ""]
    lines.append(str(summary(diff.changes)))
    for note in diff.notes:
        lines += ["", f"> {_as_code(str(note))}"]
    sections = _sections(diff)
    room = _MOST_BYTES - _size(lines)
    for done, (title, rows) in enumerate(sections.items()):
        if room <= 0:
            lines += ["", str(_left_out(Message("{count:table|tables}", count=len(sections) - done)))]
            break
        section = _section(title, rows, room // (len(sections) - done))
        room -= _size(section)
        lines += section
    return "\n".join(lines) + "\n"


def _sections(diff: Diff) -> dict[str, list[str]]:
    """Returns the rows of each table. Removals matter most to a reviewer, so they come first."""
    sections: dict[str, list[str]] = {table_name(change.record): [] for change in diff.changes}
    for change in sorted(diff.changes, key=lambda one: one.change != "removed"):
        record, rows = _as_code(record_name(change.record)), sections[table_name(change.record)]
        if change.change != "changed":
            rows.append(_row(record, *_fate(change)))
        rows += [_row(record, *_field_cells(field)) for field in change.fields]
    for file_path, fields in diff.outside_records.items():
        sections.setdefault(shown(file_path), []).extend(_row("", *_field_cells(field)) for field in fields)
    return sections


def _section(title: str, rows: list[str], room: int) -> list[str]:
    heads = (Message("Record"), Message("Field"), Message("Before"), Message("After"))
    lines = ["", f"### {_as_code(title)}", "", _row(*heads), _row(*["---"] * len(heads))]
    for done, row in enumerate(rows):
        room -= _size([row])
        if room < 0:
            return [*lines, "", str(_left_out(Message("{count:row|rows}", count=len(rows) - done)))]
        lines.append(row)
    return lines


def _fate(change: RecordChange) -> tuple[object, object, object]:
    record = change.record
    other = "" if change.other_id is None else _as_code(id_in_words(change.other_id))
    if change.change == "added":
        added = f"**{Message('added')}**"
        if other:
            return added, Message("renamed from {name}?", name=other), ""
        return added, "", _as_code(contents(record))
    before = _as_code(contents(record)) if record.id is None else ""
    return f"**{Message('removed')}**", before, Message("renamed to {name}?", name=other) if other else ""


def _field_cells(change: FieldChange) -> tuple[object, object, object]:
    field = _as_code(change.field)
    if change.is_reordering:
        field = f"{field} {Message('(only the order)')}"
    old, new = (_as_code(side) if side else Message("(none)") for side in sides_of(change))
    return field, old, new


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _left_out(what: Message) -> Message:
    return Message("Left out, for the page's size: {what}. Run `gdlint diff` to see everything.", what=what)


def _size(lines: list[str]) -> int:
    return sum(len(line.encode(errors="backslashreplace")) + 1 for line in lines)


def _as_code(text: str) -> str:
    """Returns a user's text as code, in which a code host makes no link, mention, picture or emoji."""
    line = escape_controls(text)
    if not _UNSAFE_IN_BACKTICKS.search(line):
        return f"`{line}`" if line else ""
    entities = _PUNCTUATION.sub(lambda found: f"&#{ord(found[0])};", line)
    # An e-mail address is looked for after the entities are read, so a comment splits it.
    return f"<code>{entities.replace('&#64;', '&#64;<!-- -->')}</code>"
