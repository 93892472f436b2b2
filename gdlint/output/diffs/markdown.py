"""A page for a pull request, with a section for each table."""

import re
from collections.abc import Iterator

from gdlint.language.message import Message
from gdlint.output.diffs.words import contents, id_in_words, record_name, sides_of, summary, table_name
from gdlint.output.terminal import escape_controls
from gdlint.project.history.diff import Diff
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
    by_table: dict[str, list[RecordChange]] = {}
    for change in diff.changes:
        by_table.setdefault(table_name(change.record), []).append(change)
    room = _MOST_BYTES - _size(lines)
    for tables_left, (table, changes) in zip(range(len(by_table), 0, -1), by_table.items(), strict=True):
        if room <= 0:
            lines += ["", str(_left_out(Message("{count:table|tables}", count=tables_left)))]
            break
        section = _section(table, changes, room // tables_left)
        room -= _size(section)
        lines += section
    return "\n".join(lines) + "\n"


def _section(table: str, changes: list[RecordChange], room: int) -> list[str]:
    heads = (Message("Record"), Message("Field"), Message("Before"), Message("After"))
    lines = ["", f"### {_as_code(table)}", "", _row(*heads), _row(*["---"] * len(heads))]
    # A removal matters most to a reviewer, so it is never what is left out.
    for done, change in enumerate(sorted(changes, key=lambda one: one.change != "removed")):
        rows = list(_rows(change))
        room -= _size(rows)
        if room < 0:
            return [*lines, "", str(_left_out(Message("{count:record|records}", count=len(changes) - done)))]
        lines += rows
    return lines


def _rows(change: RecordChange) -> Iterator[str]:
    record = _as_code(record_name(change.record))
    if change.change == "added":
        yield _row(record, f"**{Message('added')}**", "", _as_code(contents(change.record)))
    elif change.change == "removed":
        hint: object = ""
        if change.renamed_to is not None:
            hint = Message("renamed to {name}?", name=_as_code(id_in_words(change.renamed_to)))
        yield _row(record, f"**{Message('removed')}**", _as_code(contents(change.record)), hint)
    for field in change.fields:
        name = _as_code(field.field)
        if field.is_reordering:
            name = f"{name} {Message('(only the order)')}"
        yield _row(record, name, *(_as_code(side) if side else Message("(none)") for side in sides_of(field)))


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
