"""An object for each added or removed record, and for each changed field."""

from collections.abc import Iterator
from typing import Any

from gdlint.output.formats.json import to_json
from gdlint.project.file_paths import shown
from gdlint.project.history.diff import Diff
from gdlint.tables.history.diff.records import RecordChange


def render(diff: Diff) -> str:
    result: dict[str, Any] = {"changes": [one for change in diff.changes for one in _objects(change)]}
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
    if change.renamed_to is not None:
        head["renamedTo"] = change.renamed_to
    for field in change.fields:
        yield head | {"field": field.field or None, "old": field.old, "new": field.new}
    if change.change != "changed":
        side = "new" if change.change == "added" else "old"
        yield head if record.id is not None else head | {side: record.value}
