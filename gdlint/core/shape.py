"""Holds a value to a JSON Schema, and leaves a copy whose types the rules can trust.

In that copy a value of the wrong shape is None, and a record of the wrong shape is empty. So
`edge.get("cost", 1)` gives the default where the key is absent, and None where a rule must pass over it.
"""

import json
import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import jsonschema_rs

from gdlint.analysis.spelling import is_near_miss
from gdlint.core import shape_messages
from gdlint.core.finding import Finding, value_subject
from gdlint.documents.paths import CopyOnWrite, Path, steps_of, value_at

Json = dict[str, Any]


class Checked(NamedTuple):
    data: Json
    faults: list[Finding]
    misspellings: list[Finding]
    blanked: dict[Path, Finding]
    """These are the paths at which the data has lost a value, each with the fault that is to blame."""


class Schema:
    """This is one of gdlint's own schemas. They use no `$ref` and no choice of branches."""

    def __init__(self, contents: Json) -> None:
        self.json = contents

    @classmethod
    def beside(cls, module_file: str | None, name: str) -> "Schema":
        with open(os.path.join(os.path.dirname(module_file or ""), name), "rb") as file:
            return cls(json.load(file))

    @cached_property
    def _validator(self) -> jsonschema_rs.Draft202012Validator:
        return jsonschema_rs.Draft202012Validator(self.json)

    @cached_property
    def _objects(self) -> list[tuple[Path, Json]]:
        return list(_object_schemas(self.json, ()))

    def at(self, path: Path) -> Json:
        """Returns the part of the schema for the value at a path."""
        schema = self.json
        for step in steps_of(path):
            others = schema.get("items" if isinstance(step, int) else "additionalProperties")
            schema = schema.get("properties", {}).get(step) or others or {}
        return schema

    def check(self, value: Any) -> Checked:
        copy = CopyOnWrite(value)
        faults: list[Finding] = []
        blanked: dict[Path, Finding] = {}
        # An object that lacks several keys gives several errors, and all are explained at the first.
        explained: set[tuple[Path, str]] = set()
        for error in self._validator.iter_errors(value):
            path: Path = tuple(error.instance_path)
            keyword = str(error.schema_path[-1])
            if (path, keyword) in explained or any(
                path[:length] in blanked for length in range(len(path) + 1)
            ):
                continue
            schema, found = self.at(path), value_at(value, path)
            if keyword == "required":
                for fault, keys in _missing_keys(path, found, schema):
                    faults.append(fault._replace(leaves_unjudged=_is_outside_records(path)))
                    for key in keys:
                        copy.put((*path, key), None)
                        blanked[*path, key] = faults[-1]
                explained.add((path, keyword))
            elif keyword == "additionalProperties":
                faults += shape_messages.unknown_keys(path, found, schema)
                explained.add((path, keyword))
            else:
                fault = shape_messages.wrong_value(path, found, keyword, schema)
                faults.append(
                    fault._replace(subject=value_subject(found), leaves_unjudged=_is_outside_records(path))
                )
                is_record = schema.get("type") == "object" and (not path or isinstance(path[-1], int))
                copy.put(path, {} if is_record else None)
                blanked[path] = faults[-1]
        return Checked(copy.root, faults, list(self._misspellings(copy.root)), blanked)

    def _misspellings(self, data: Json) -> Iterator[Finding]:
        for pattern, schema in self._objects:
            records = _values_at(data, pattern)
            known, required = schema["properties"], schema.get("required", ())
            typos = {
                written: meant
                for written in set().union(*records) - known.keys()
                for meant in reversed(known)
                if meant not in required and is_near_miss(written, meant)
            }
            if not typos:
                continue
            # A word that stands beside the key that it resembles is a key of the studio's own.
            for record in records:
                for written in [key for key in record if key in typos and typos[key] in record]:
                    del typos[written]
            for path in _paths_at(data, pattern):
                for written in filter(typos.__contains__, value_at(data, path)):
                    yield shape_messages.misspelled_key(path, written, typos[written], required=False)


def _is_outside_records(path: Path) -> bool:
    """A value that is in no list holds for the whole design, so some rule cannot run without it."""
    return not any(isinstance(step, int) for step in path)


def _missing_keys(path: Path, found: Json, schema: Json) -> Iterator[tuple[Finding, list[str]]]:
    """Yields each fault with the keys that it is about."""
    unknown = [key for key in found if key not in schema["properties"]]
    missing = []
    for key in schema["required"]:
        if key in found:
            continue
        written = next((other for other in unknown if is_near_miss(other, key)), None)
        if written is None:
            missing.append(key)
        else:
            yield shape_messages.misspelled_key(path, written, key, required=True), [key]
    if missing:
        yield shape_messages.missing_keys(path, missing)._replace(subject=tuple(missing)), missing


_EACH = -1
"""This is the step of a pattern that stands for every index of a list."""


def _object_schemas(schema: Json, pattern: Path) -> Iterator[tuple[Path, Json]]:
    if "properties" in schema:
        yield pattern, schema
        for key, child in schema["properties"].items():
            yield from _object_schemas(child, (*pattern, key))
    if "items" in schema:
        yield from _object_schemas(schema["items"], (*pattern, _EACH))


def _values_at(data: Json, pattern: Path) -> list[Any]:
    values: list[Any] = [data]
    for step in pattern:
        if step == _EACH:
            values = [item for items in values for item in items]
        else:
            values = [value[step] for value in values if value.get(step)]
    return values


def _paths_at(data: Json, pattern: Path) -> list[Path]:
    paths: list[Path] = [()]
    for step in pattern:
        if step == _EACH:
            paths = [(*path, index) for path in paths for index in range(len(value_at(data, path)))]
        else:
            paths = [(*path, step) for path in paths if value_at(data, path).get(step)]
    return paths


def listed(value: Any) -> list[Any]:
    """Returns the values of a setting that takes one value or a list of them."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def located(value: Any, setting: Path) -> list[tuple[Any, Path]]:
    """Returns the same as `listed`, each with the path at which it is written."""
    if isinstance(value, list):
        return [(item, (*setting, index)) for index, item in enumerate(value)]
    return [(item, setting) for item in listed(value)]
