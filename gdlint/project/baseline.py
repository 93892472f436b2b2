"""Reads and writes `gdlint-baseline.json`, the findings that a project has accepted for now."""

import json
import operator
import os
import posixpath
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

from gdlint.documents.json.document import JsonDocument
from gdlint.engine.accepted import Accepted, Entry
from gdlint.engine.outcome import Outcome
from gdlint.language.message import Message, UserError
from gdlint.project.disk import write_atomically
from gdlint.project.file_paths import joined, shown

FORMAT_VERSION = 2


class Baseline:
    def __init__(self, file_path: str, data: bytes | None, updating: bool = False) -> None:
        """With no data, it is empty. Raises `UserError` if the data is no baseline."""
        self.file_path = file_path
        self._folder = os.path.dirname(file_path)
        self.document = None if data is None else JsonDocument(file_path, data)
        self.entries = self._parse(self.document) if self.document else []
        """They are in the order of the document's `findings`."""
        self.accepted = Accepted(self.entries, updating)

    def unmatched(self, outcome: Outcome) -> list[Entry]:
        """Returns the entries that no finding of a run matched."""
        matched = Counter(acceptance.stored for acceptance in outcome.accepted if acceptance.stored)
        return list((Counter(self.entries) - matched).elements())

    def update(self, outcome: Outcome, was_judged: Callable[[Entry], bool]) -> None:
        """Records what an updating run accepted, and keeps the entries that it could not judge."""
        kept = [entry for entry in self.unmatched(outcome) if not was_judged(entry)]
        self.entries = kept + [acceptance.found for acceptance in outcome.accepted]
        relative = cache(lambda file_path: os.path.relpath(file_path, self._folder).replace(os.sep, "/"))
        lines = ",\n".join(sorted(f"    {_line(entry, relative(entry.file))}" for entry in self.entries))
        findings = f"[\n{lines}\n  ]" if lines else "[]"
        text = f'{{\n  "version": {FORMAT_VERSION},\n  "findings": {findings}\n}}\n'
        write_atomically(self.file_path, text.encode(errors="backslashreplace"))

    def _parse(self, document: JsonDocument) -> list[Entry]:
        document.parse()
        help = Message("mend it, or delete it and run `gdlint check --update-baseline`")
        if fault := document.fault_in_words(shown(self.file_path)):
            raise UserError(fault, help)
        absolute = cache(lambda written: posixpath.normpath(joined(self._folder, _text(written))))
        try:
            if (version := document.value["version"]) > FORMAT_VERSION:
                message = Message(
                    "{path} has format {version}, from a newer gdlint",
                    path=shown(self.file_path),
                    version=version,
                )
                raise UserError(message, Message("upgrade gdlint"))
            return [_entry(raw, absolute(raw["file"]), version) for raw in document.value["findings"]]
        except (LookupError, TypeError, RecursionError):
            raise UserError(
                Message("{path} is not a gdlint baseline", path=shown(self.file_path)), help
            ) from None


def _line(entry: Entry, written_path: str) -> str:
    fields = {
        "file": written_path,
        "rule": entry.rule,
        "id": entry.id,
        "field": entry.field,
        "about": entry.about,
        "excess": entry.excess,
        "loose": entry.is_loose or None,
    }
    return json.dumps({key: value for key, value in fields.items() if value is not None}, ensure_ascii=False)


def _entry(raw: dict[str, Any], file_path: str, version: int) -> Entry:
    field = _text(raw["field"]) if "field" in raw else None
    excess = operator.index(raw["excess"]) if "excess" in raw else None
    is_loose = version < 2 or raw.get("loose") is True
    return Entry(
        file_path, _text(raw["rule"]), _id(raw.get("id")), field, _id(raw.get("about")), excess, is_loose
    )


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _id(value: Any) -> Any:
    if isinstance(value, dict):
        raise TypeError(value)
    return tuple(map(_id, value)) if isinstance(value, list) else value
