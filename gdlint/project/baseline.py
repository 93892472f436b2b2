"""`gdlint-baseline.json`: findings that a project has accepted for now, so that only new ones block it."""

import json
import os
import posixpath
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from gdlint.core.finding import Id
from gdlint.documents.json.document import JsonDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message, UserError
from gdlint.project import git
from gdlint.project.disk import write_atomically
from gdlint.project.file_paths import file_path_of, folders_above, joined, shown
from gdlint.project.workspace import BASELINE_FILE
from gdlint.settings.settings import Settings

FORMAT_VERSION = 1


class Entry(NamedTuple):
    """The first three fields are the key. `about` only tells which of a key's findings is the old one."""

    file: str
    rule: str
    id: Id | None
    about: Id | None


def baseline_name(settings: Settings, folder: str) -> str:
    """Beside the settings, else at the repository's root, else the nearest, else in the working folder."""
    if root := settings.root or git.repository_of(folder):
        return joined(root, BASELINE_FILE)
    names = (joined(above, BASELINE_FILE) for above in folders_above(folder))
    return next(filter(os.path.isfile, names), file_path_of(BASELINE_FILE))


class Baseline:
    def __init__(self, name: str, data: bytes | None) -> None:
        """With no data, it is empty. Raises `UserError` if the data is no baseline."""
        self.name = name
        self._folder = posixpath.dirname(name)
        self.entries = [] if data is None else self._parse(data)

    def subtract(self, diagnostics: list[Diagnostic]) -> tuple[list[Diagnostic], list[Entry]]:
        """The findings that are new, and the entries that no finding matched."""
        if not self.entries:
            return diagnostics, []
        left = Counter(self.entries)
        unmatched = []
        for diagnostic in diagnostics:
            if left[entry := _entry(diagnostic)] > 0:
                left[entry] -= 1
            else:
                unmatched.append(diagnostic)
        spare: dict[tuple[object, ...], list[Entry]] = {}
        for entry in left.elements():
            spare.setdefault(entry[:3], []).append(entry)
        new = []
        for diagnostic in unmatched:
            if same_key := spare.get(_entry(diagnostic)[:3]):
                same_key.pop()
            else:
                new.append(diagnostic)
        return new, [entry for entries in spare.values() for entry in entries]

    def update(self, diagnostics: list[Diagnostic], was_judged: Callable[[Entry], bool]) -> None:
        """Records the findings, and keeps the entries that this run could not judge."""
        # A syntax error hides all else in its file, so it can never be accepted.
        found = [diagnostic for diagnostic in diagnostics if diagnostic.rule != "syntax-error"]
        kept = [entry for entry in self.subtract(found)[1] if not was_judged(entry)]
        self.entries = [*kept, *map(_entry, found)]
        lines = ",\n".join(sorted(f"    {self._line(entry)}" for entry in self.entries))
        findings = f"[\n{lines}\n  ]" if lines else "[]"
        text = f'{{\n  "version": {FORMAT_VERSION},\n  "findings": {findings}\n}}\n'
        write_atomically(self.name, text.encode(errors="backslashreplace"))

    def _line(self, entry: Entry) -> str:
        fields = entry._replace(file=os.path.relpath(entry.file, self._folder).replace(os.sep, "/"))._asdict()
        return json.dumps(
            {key: value for key, value in fields.items() if value is not None}, ensure_ascii=False
        )

    def _parse(self, data: bytes) -> list[Entry]:
        document = JsonDocument(self.name, data)
        document.parse()
        help = Message("mend it, or delete it and run `gdlint check --update-baseline`")
        if fault := document.fault_in_words(shown(self.name)):
            raise UserError(fault, help)
        try:
            if (version := document.value["version"]) > FORMAT_VERSION:
                message = Message(
                    "{path} has format {version}, from a newer gdlint", path=shown(self.name), version=version
                )
                raise UserError(message, Message("upgrade gdlint"))
            entries = [
                Entry(
                    posixpath.normpath(joined(self._folder, raw["file"] + "")),
                    raw["rule"] + "",
                    _id(raw.get("id")),
                    _id(raw.get("about")),
                )
                for raw in document.value["findings"]
            ]
            hash(tuple(entries))
        except (LookupError, TypeError, AttributeError):
            raise UserError(Message("{path} is not a gdlint baseline", path=shown(self.name)), help) from None
        return entries


def _entry(diagnostic: Diagnostic) -> Entry:
    return Entry(diagnostic.location.file, diagnostic.rule, diagnostic.record, diagnostic.subject)


def _id(value: Any) -> Any:
    return tuple(map(_id, value)) if isinstance(value, list) else value
