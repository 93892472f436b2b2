"""Boils a validator's errors down. Where a schema has branches, only the one that was meant complains."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from jsonschema_rs import ValidationError

from gdlint.documents.paths import Path


class Complaint(NamedTuple):
    path: Path
    keyword: str
    limit: Any
    """What the keyword asks for, or the keys that it is about."""
    location: str | None


def complaints_of(errors: Iterable[ValidationError]) -> Iterator[Complaint]:
    for error in errors:
        limit = next(iter(error.kind.as_dict().values()), None)
        complaint = Complaint(
            tuple(error.instance_path), error.kind.name, limit, error.absolute_keyword_location
        )
        if complaint.keyword == "const":
            yield complaint._replace(keyword="enum", limit=[limit])
        elif complaint.keyword == "type":
            yield complaint._replace(limit=sorted(error.kind.value, key="null".__eq__))
        elif complaint.keyword in ("anyOf", "oneOf") and limit and all(limit):
            yield from _of_meant_branch(complaint.path, [list(complaints_of(branch)) for branch in limit])
        else:
            yield complaint


def _of_meant_branch(path: Path, branches: list[list[Complaint]]) -> list[Complaint]:
    """A branch is not meant if it is for another type, or for another value of a field such as `kind`."""
    for keyword, depth in (("type", len(path)), ("enum", len(path) + 1)):
        misfits = [
            next((one for one in branch if one.keyword == keyword and len(one.path) <= depth), None)
            for branch in branches
        ]
        if None in misfits:
            branches = [branch for branch, misfit in zip(branches, misfits, strict=True) if misfit is None]
        elif merged := _merged(list(filter(None, misfits))):
            return [merged]
    return min(branches, key=lambda branch: (len(branch), -max(len(one.path) for one in branch)))


def _merged(complaints: list[Complaint]) -> Complaint | None:
    """Returns one complaint that lists all the choices, if all are about one value."""
    if len(complaints) == 1 or any(other.path != complaints[0].path for other in complaints):
        return None
    choices = {repr(choice): choice for complaint in complaints for choice in complaint.limit}
    return complaints[0]._replace(limit=list(choices.values()))
