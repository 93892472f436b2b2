"""Turns findings into diagnostics: severity, ignores and locations."""

from collections.abc import Container, Iterable
from typing import Any

from gdlint.core.finding import Address, BadSetting, Finding, Fix, Id, path_in
from gdlint.core.ignores import Ignore, UnusedIgnore, unused_ignore
from gdlint.core.rule import Rule, Severity
from gdlint.documents.document import Location
from gdlint.documents.edits import Edit
from gdlint.documents.paths import Place
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic, PlacedFix
from gdlint.engine.file import File
from gdlint.engine.outcome import Crash, Outcome
from gdlint.language.message import Message
from gdlint.settings.registry import unknown_rule
from gdlint.settings.settings import Settings

Home = Design | str
"""What the paths of some findings lead into: a design, or one file."""


class Reporter:
    def __init__(self, files: dict[str, File], settings: Settings, reported: Container[str]) -> None:
        self.outcome = Outcome()
        self._files = files
        self._settings = settings
        self._reported = reported

    def report_unused(self, file_path: str, ignores: Iterable[Ignore], run: Outcome) -> None:
        unused = [
            UnusedIgnore(ignore, unknown_rule(ignore.rule))
            for ignore in ignores
            if ignore.place not in run.used_ignores and not self._settings.turns_off(ignore.rule)
        ]
        self.run(unused_ignore, unused, file_path)

    def run(self, rule: Rule, subject: Any, home: Home) -> None:
        """Raises `UserError` if the rule finds that a setting cannot be used."""
        severity = self._settings.severity(rule)
        if severity is Severity.OFF:
            return
        try:
            for finding in rule.check(subject):
                self._report(rule, severity, finding, home)
        except BadSetting as bad:
            raise self._settings.error(bad) from None
        except MemoryError:
            raise
        except Exception as error:
            file_paths = [home] if isinstance(home, str) else [file.file_path for file in home.files]
            self.outcome.crashes.append(Crash.of(file_paths[0], error))
            self.outcome.unjudged.update(file_paths)

    def is_reported(self, rule_name: str, place: Place, record: Id | None) -> bool:
        return not self._settings.turns_off(rule_name) and not self._ignores(rule_name, place, record)

    def _report(self, rule: Rule, severity: Severity, finding: Finding, home: Home) -> None:
        place = _place(finding.at, home)
        if place.file not in self._reported:
            return
        record = None if isinstance(home, str) else home.model.record_id(finding.at)
        if ignores := self._ignores(rule.name, place, record):
            self.outcome.used_ignores.update(ignore.place for ignore in ignores)
            return
        message = finding.message
        if not isinstance(home, str) and (source := home.model.source_of(finding.at)):
            message = Message("{problem} ({source})", problem=message, source=source)
        fixes = [_placed_fix(fix, home) for fix in finding.fixes]
        self.outcome.diagnostics.append(
            Diagnostic(
                rule.name,
                severity,
                message,
                self._locate(place),
                finding.help,
                finding.label,
                [(self._locate(_place(other.at, home)), other.message) for other in finding.related],
                [fix for fix in fixes if not any(map(self._settings.is_generated, fix.edits))],
                record,
                finding.subject,
            )
        )

    def _locate(self, place: Place) -> Location:
        if place.file in self._files:
            return self._files[place.file].document.locate(place.path)
        return self._settings.documents[place.file].locate(place.path)

    def _ignores(self, rule_name: str, place: Place, record: Id | None) -> list[Ignore]:
        """Returns the ignores that silence a finding."""
        in_settings = self._settings.ignores_of(rule_name, record)
        found = [ignore for ignore in in_settings if ignore.covers_file(place.file)]
        if place.file in self._files and (inline := self._files[place.file].ignores):
            scopes = ((rule_name, place.path[:length]) for length in range(len(place.path) + 1))
            found += [inline[scope] for scope in scopes if scope in inline]
        return found


def _place(at: Address, home: Home) -> Place:
    if isinstance(home, str):
        return at if isinstance(at, Place) else Place(home, path_in(at))
    return home.place(at)


def _placed_fix(fix: Fix, home: Home) -> PlacedFix:
    edits: dict[str, list[Edit]] = {}
    for edit in fix.edits:
        place = _place(edit.path if fix.file is None else Place(fix.file, edit.path), home)
        edits.setdefault(place.file, []).append(edit._replace(path=place.path))
    return PlacedFix(fix.title, edits, fix.safe)
