"""Reads the names of an expression, such as `drops.weight`, in records."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import Any

from gdlint.documents.paths import Path
from gdlint.tables.select.fields import OWN_KEY, OWN_PATH, Field
from gdlint.tables.select.matches import Matches


def column(name: str, records: Matches) -> list[Any]:
    """Returns a name's value in each record, or None where it is absent."""
    if name.startswith(("^", OWN_KEY, OWN_PATH)):
        return _field_column(name, records)
    if "." not in name and records.types == {dict}:
        return list(map(dict.get, records.values, repeat(name)))
    keys = name.split(".")
    return [
        value[name] if type(value) is dict and name in value else follow(value, keys)
        for value in records.values
    ]


def _field_column(name: str, records: Matches) -> list[Any]:
    head, *keys = name.split(".")
    field = _field(head)
    if not (field.is_template or field.looks_around):
        return [follow(value, [head, *keys]) for value in records.values]
    return [follow(value, keys) for value in field.select(records).by_record(len(records))]


@cache
def _field(written: str) -> Field:
    """Records remember what each `Field` found in them, so one name must always be the same one."""
    return Field(written, ())


def follow(value: Any, keys: Sequence[str]) -> Any:
    """Returns what some keys lead to, or None. A path through a list gives a list."""
    for key in keys:
        if type(value) is list:
            value = gathered([item.get(key) if type(item) is dict else follow(item, [key]) for item in value])
        elif type(value) is dict:
            value = value.get(key)
        else:
            return None
    return value


def gathered(values: list[Any]) -> list[Any] | None:
    """Returns the values that are there as one flat list, or None if all are absent."""
    found = [value for value in values if value is not None] if None in values else values
    if values and not found:
        return None
    if list not in map(type, found):
        return found
    return [item for value in found for item in (value if type(value) is list else [value])]


def steps_to(record: Any, name: str) -> Path:
    """Returns the path from a record to a name's value, as far as the record has it and up to any list."""
    if type(record) is dict and name in record:
        return (name,)
    steps: Path = ()
    for key in name.split("."):
        if type(record) is not dict or key not in record:
            break
        record, steps = record[key], (*steps, key)
    return steps
