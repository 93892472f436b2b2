"""A studio's own JSON Schema for a table's files."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import jsonschema_rs

from gdlint.core import shape_messages
from gdlint.core.finding import BadSetting, Finding, value_subject
from gdlint.documents.paths import KEY, Path, value_at
from gdlint.language.message import Message, UserError
from gdlint.tables.checks.schemas.complaints import Complaint, complaint_of
from gdlint.tables.checks.schemas.loading import SchemaFiles

if TYPE_CHECKING:
    from gdlint.tables.checks.schemas.branches import Branches


class OwnSchema:
    def __init__(self, file_path: str, setting: Path, read: Callable[[str], bytes]) -> None:
        self._setting = setting
        self._files = files = SchemaFiles(file_path, read)
        try:
            self._validator = jsonschema_rs.validator_for(
                files.retrieve(files.uri), base_uri=files.uri, retriever=files.retrieve, validate_formats=True
            )
        except (ValueError, TypeError, UserError, jsonschema_rs.ReferencingError) as error:
            reason = files.refusal or str(error).partition("\n")[0]
            raise BadSetting(setting, Message("the schema cannot be used: {reason}", reason=reason)) from None

    def check(self, root: Any, refused: Collection[Path]) -> Iterable[Finding]:
        """The values at the `refused` paths are reported already."""
        try:
            complaints = [self._complaint(error, root) for error in self._validator.iter_errors(root)]
        except UnicodeEncodeError:
            message = Message(
                "the schema cannot be checked, as a text has half of a character, such as \\ud83d"
            )
            return [Finding((), message, leaves_unjudged=True)]
        missing: dict[Path, dict[str, None]] = {}
        findings: dict[object, Finding] = {}
        for complaint in complaints:
            path = complaint.path
            if complaint.keyword == "required":
                for key in [key for key in complaint.limit if (*path, key) not in refused]:
                    missing.setdefault(path, {})[key] = None
            elif path not in refused:
                for finding in _explain(complaint, value_at(root, path)):
                    findings.setdefault((finding.at, complaint.keyword), finding)
        lacking = (
            shape_messages.missing_keys(path, list(keys))._replace(subject=tuple(keys))
            for path, keys in missing.items()
        )
        return [*findings.values(), *lacking]

    def _complaint(self, error: jsonschema_rs.ValidationError, root: Any) -> Complaint:
        location = error.absolute_keyword_location or ""
        complaint = complaint_of(error, self._files.holder_of(location))
        if complaint.keyword not in ("anyOf", "oneOf"):
            return complaint
        return self._branches.explain(complaint, location.rpartition("/")[0], value_at(root, complaint.path))

    @cached_property
    def _branches(self) -> "Branches":
        from gdlint.tables.checks.schemas.branches import Branches

        return Branches(self._files, self._setting)


def _explain(complaint: Complaint, found: Any) -> Iterator[Finding]:
    path, keyword, limit, holder = complaint
    if keyword in ("additionalProperties", "unevaluatedProperties") and limit:
        yield from shape_messages.unknown_keys(path, limit, holder)
    elif keyword == "propertyNames" and limit:
        key, inner = str(limit.instance), complaint_of(limit, {})
        finding = shape_messages.wrong_value(
            (*path, key, KEY), key, inner.keyword, {inner.keyword: inner.limit}
        )
        yield finding._replace(subject=key)
    else:
        # The limit is the validator's, as the drafts write some in different ways.
        finding = shape_messages.wrong_value(path, found, keyword, holder | {keyword: limit})
        yield finding._replace(subject=(keyword, value_subject(found)))
