"""Explains a failed `anyOf` or `oneOf`. `jsonschema` is slow, so it sees only the value that failed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match, relevance
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012, specification_with

from gdlint.core.shape import listed
from gdlint.documents.paths import Path
from gdlint.tables.checks.schemas.complaints import Complaint
from gdlint.tables.checks.schemas.loading import SchemaFiles
from gdlint.tables.select.patterns import Pattern


class Branches:
    def __init__(self, files: SchemaFiles, setting: Path) -> None:
        def stoppable_pattern(
            validator: Any, written: str, value: Any, schema: Any
        ) -> Iterator[ValidationError]:
            if isinstance(value, str) and not Pattern(written, setting).search(value):
                yield ValidationError(written)

        dialect = validators.validator_for(files.by_uri[files.uri], Draft202012Validator)
        self._dialect = validators.extend(dialect, {"pattern": stoppable_pattern})  # type: ignore[no-untyped-call]
        resources = ((uri, _resource(schema)) for uri, schema in files.by_uri.items())
        self._registry: Registry[Any] = Registry().with_resources(resources).crawl()

    def explain(self, complaint: Complaint, holder_uri: str, value: Any) -> Complaint:
        """Returns the complaint of the branch that was most likely meant, or else the one that is given."""
        validator = self._dialect(
            {"$ref": holder_uri}, registry=self._registry, format_checker=self._dialect.FORMAT_CHECKER
        )
        try:
            errors = (one for one in validator.iter_errors(value) if one.validator == complaint.keyword)
            best = best_match(errors, key=_relevance)
        except (Unresolvable, re.error, RecursionError):
            return complaint
        if best is None:
            return complaint
        found = _merged([_complaint_of(one, complaint.path) for one in best.context])
        return found or _complaint_of(best, complaint.path)


def _relevance(error: Any) -> tuple[bool, Any]:
    """Left alone, the library may blame a right `kind` for not being another branch's."""
    branch = next(iter(error.relative_schema_path), None)
    is_of_other_kind = error.parent is not None and (branch is None or branch in _other_kinds(error.parent))
    return is_of_other_kind, relevance(error)


@lru_cache(maxsize=1)
def _other_kinds(error: Any) -> set[int]:
    """Returns the branches that want another value in a field of the object itself."""
    misfits = (one for one in error.context if one.validator in ("const", "enum") and len(one.path) == 1)
    return {one.relative_schema_path[0] for one in misfits}


def _resource(schema: Any) -> Resource[Any]:
    """With `$schema` left in, the library would go back to its own `pattern`, which nothing can stop."""
    if not isinstance(schema, dict):
        return DRAFT202012.create_resource(schema)
    contents = {key: value for key, value in schema.items() if key != "$schema"}
    return specification_with(schema.get("$schema", ""), DRAFT202012).create_resource(contents)


def _complaint_of(error: Any, start: Path) -> Complaint:
    path, keyword, limit = (*start, *error.absolute_path), error.validator, error.validator_value
    holder = error.schema if isinstance(error.schema, dict) else {}
    if keyword == "required":
        limit = [key for key in limit if key not in error.instance]
    elif keyword == "additionalProperties" and "patternProperties" not in holder:
        limit = list(error.instance)
    elif keyword == "const":
        keyword, limit = "enum", [limit]
    elif keyword in ("minimum", "maximum") and holder.get(f"exclusive{keyword.title()}") is True:
        keyword = f"exclusive{keyword.title()}"
    elif keyword in ("additionalProperties", "unevaluatedProperties", "propertyNames"):
        limit = None
    return Complaint(path, keyword or "falseSchema", listed(limit) if keyword == "type" else limit, holder)


def _merged(complaints: list[Complaint]) -> Complaint | None:
    """Where each branch only wants another type or choice for one value, returns one complaint with all."""
    keywords, paths = {one.keyword for one in complaints}, {one.path for one in complaints}
    if keywords not in ({"type"}, {"enum"}) or len(paths) > 1:
        return None
    choices = {repr(choice): choice for complaint in complaints for choice in complaint.limit}
    return complaints[0]._replace(limit=list(choices.values()))
