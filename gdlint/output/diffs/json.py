"""Writes an object for each added or removed record, and for each changed field."""

from collections.abc import Iterator
from typing import Any

from gdlint.output.formats.json import to_json
from gdlint.project.file_paths import shown
from gdlint.project.history.diff import Diff
from gdlint.tables.history.diff.fields import FieldChange
from gdlint.tables.history.diff.records import RecordChange


def render(diff: Diff) -> str:
    result: dict[str, Any] = {"changes": [one for change in diff.changes for one in _objects(change)]}
    if diff.outside_records:
        result["outside"] = [
            {"file": shown(file_path)} | _field(field)
            for file_path, fields in diff.outside_records.items()
            for field in fields
        ]
    if diff.unjudged:
        result["unjudged"] = sorted(map(shown, diff.unjudged))
    return to_json(result)


def _objects(change: RecordChange) -> Iterator[dict[str, Any]]:
    record, owner = change.record, change.record.listing.owner
    head: dict[str, Any] = {"table": record.listing.table, "id": record.id, "change": change.change}
    if owner.is_kind:
        head["kind"] = owner.name
    if owner.language:
        head["language"] = owner.language
    if owner.file_path or record.id is None:
        head["file"] = shown(record.listing.document.file_path)
    if record.id is None:
        head["line"] = record.location.start.line
    if change.change == "changed":
        yield from (head | _field(field) for field in change.fields)
    elif record.id is None:
        yield head | {"new" if change.change == "added" else "old": record.value}
    elif change.change == "removed" and change.other_id is not None:
        yield head | {"renamedTo": change.other_id}
    else:
        yield head


def _field(change: FieldChange) -> dict[str, Any]:
    return {"field": change.field or None, "old": change.old, "new": change.new}
