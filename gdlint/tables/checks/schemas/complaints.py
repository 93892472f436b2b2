"""What a validator has against a value, in one form for both libraries."""

from typing import Any, NamedTuple

from jsonschema_rs import ValidationError

from gdlint.core.shape import Json
from gdlint.documents.paths import Path


class Complaint(NamedTuple):
    path: Path
    keyword: str
    limit: Any
    """What the keyword asks for, or the keys that it is about."""
    holder: Json
    """The part of the schema that has the keyword."""


def complaint_of(error: ValidationError, holder: Json) -> Complaint:
    path, keyword = tuple(error.instance_path), error.kind.name
    limit = next(iter(error.kind.as_dict().values()), None)
    if keyword == "const":
        return Complaint(path, "enum", [limit], holder)
    if keyword == "type":
        return Complaint(path, keyword, sorted(error.kind.value, key="null".__eq__), holder)
    return Complaint(path, keyword, [limit] if keyword == "required" else limit, holder)
