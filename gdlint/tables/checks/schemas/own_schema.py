"""A studio's own JSON Schema for a table's files."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import jsonschema_rs

from gdlint.core import shape_messages
from gdlint.core.finding import BadSetting, Finding, value_subject
from gdlint.documents.paths import KEY, Path, value_at
from gdlint.language.message import Message, UserError
from gdlint.tables.checks.schemas.complaints import Complaint, complaints_of
from gdlint.tables.checks.schemas.loading import SchemaFiles


class OwnSchema:
    def __init__(self, file_path: str, setting: Path, read: Callable[[str], bytes]) -> None:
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
            complaints = list(complaints_of(self._validator.iter_errors(root)))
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
                if (*path, complaint.limit) not in refused:
                    missing.setdefault(path, {})[complaint.limit] = None
            elif path not in refused:
                for finding in self._explain(complaint, value_at(root, path)):
                    findings.setdefault((finding.at, complaint.keyword), finding)
        lacking = (
            shape_messages.missing_keys(path, list(keys))._replace(subject=tuple(keys))
            for path, keys in missing.items()
        )
        return [*findings.values(), *lacking]

    def _explain(self, complaint: Complaint, found: Any) -> Iterator[Finding]:
        path, keyword, limit, location = complaint
        holder = self._files.holder_of(location)
        if keyword in ("additionalProperties", "unevaluatedProperties"):
            yield from shape_messages.unknown_keys(path, limit, holder)
        elif keyword == "propertyNames":
            yield _wrong_key(path, limit)
        else:
            # The limit is the validator's, as the drafts write some in different ways.
            finding = shape_messages.wrong_value(path, found, keyword, holder | {keyword: limit})
            yield finding._replace(subject=(keyword, value_subject(found)))


def _wrong_key(path: Path, error: jsonschema_rs.ValidationError) -> Finding:
    key, [complaint, *_] = str(error.instance), complaints_of([error])
    at = (*path, key, KEY)
    finding = shape_messages.wrong_value(at, key, complaint.keyword, {complaint.keyword: complaint.limit})
    return finding._replace(subject=key)
