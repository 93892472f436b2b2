"""A studio's own JSON Schema for a table's files. Only local files are ever read."""

import os
import pathlib
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

import jsonschema_rs

from gdlint.core import shape_messages
from gdlint.core.finding import BadSetting, Finding
from gdlint.documents.json.document import JsonDocument
from gdlint.documents.paths import Path, value_at
from gdlint.language.message import Message, UserError

if TYPE_CHECKING:
    from referencing import Registry


class OwnSchema:
    def __init__(self, name: str, setting: Path, read: Callable[[str], bytes]) -> None:
        self._read = read
        self._by_uri: dict[str, Any] = {}
        self._refusal: Message | None = None
        uri = pathlib.Path(name).absolute().as_uri()
        try:
            self._root = self._retrieve(uri)
            self._validator = jsonschema_rs.validator_for(
                self._root, base_uri=uri, retriever=self._retrieve, validate_formats=False
            )
        except (ValueError, TypeError, UserError, jsonschema_rs.ReferencingError) as error:
            reason = self._refusal or str(error).partition("\n")[0]
            raise BadSetting(setting, Message("the schema cannot be used: {reason}", reason=reason)) from None

    def check(self, value: Any, refused: set[Path]) -> Iterator[Finding]:
        seen = set()
        for error in self._validator.iter_errors(value):
            path: Path = tuple(error.instance_path)
            keyword = str(error.schema_path[-1]) if error.schema_path else ""
            if (path, keyword) not in seen:
                seen.add((path, keyword))
                yield from self._explain(path, value_at(value, path), keyword, error)

    def _explain(
        self, path: Path, found: Any, keyword: str, error: jsonschema_rs.ValidationError
    ) -> Iterator[Finding]:
        """`jsonschema` is slow, so it sees only the failing value, to choose among a schema's branches."""
        from jsonschema import Draft202012Validator, validators
        from jsonschema.exceptions import best_match
        from referencing.exceptions import Unresolvable

        holder = str(error.absolute_keyword_location).rpartition("/")[0]
        try:
            schema = self._registry.resolver().lookup(holder).contents
            if keyword in ("anyOf", "oneOf"):
                dialect = validators.validator_for(self._root, Draft202012Validator)
                errors = dialect({"$ref": holder}, registry=self._registry).iter_errors(found)
                if best := best_match(other for other in errors if other.validator == keyword):
                    path, found = (*path, *best.absolute_path), best.instance
                    keyword, schema = str(best.validator), best.schema
        except (Unresolvable, re.error, RecursionError):
            schema = {}
        if not isinstance(schema, dict) or keyword not in schema or error.kind.name == "falseSchema":
            yield Finding(path, Message("the schema rejects this: {reason}", reason=error.message[:200]))
        elif keyword == "required":
            yield shape_messages.missing_keys(path, [key for key in schema["required"] if key not in found])
        elif keyword == "additionalProperties" and "patternProperties" not in schema:
            yield from shape_messages.unknown_keys(path, found, schema)
        elif keyword == "additionalProperties":
            yield Finding(path, Message("the schema rejects this: {reason}", reason=error.message[:200]))
        else:
            yield shape_messages.wrong_value(path, found, keyword, schema)

    @cached_property
    def _registry(self) -> "Registry[Any]":
        from referencing import Registry, Resource
        from referencing.jsonschema import DRAFT202012

        resources = (
            (uri, Resource.from_contents(schema, DRAFT202012)) for uri, schema in self._by_uri.items()
        )
        return Registry().with_resources(resources).crawl()

    def _retrieve(self, uri: str) -> Any:
        parts = urlsplit(uri)
        try:
            if parts.scheme != "file" or parts.netloc or parts.path.startswith("//"):
                raise UserError(Message("{uri!r} is remote, and gdlint never uses the network", uri=uri))
            name = unquote(parts.path, errors="surrogateescape")
            name = name.lstrip("/") if os.name == "nt" else name
            document = JsonDocument(name, self._read(name))
            document.parse()
            if fault := document.fault_in_words(name):
                raise UserError(fault)
        except UserError as error:
            self._refusal = error.message
            raise
        self._by_uri[uri] = document.value
        return document.value
