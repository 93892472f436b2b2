"""Turns findings into diagnostics: severity, ignores and positions."""

from collections.abc import Container, Iterable
from typing import Any

from gdlint.core.finding import Finding, Fix, Id
from gdlint.core.rule import Rule, Severity
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic, Location, locate
from gdlint.engine.file import File
from gdlint.engine.ignore_rules import Ignore, unused_ignore
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.settings import Settings
from gdlint.language.message import Message
from gdlint.syntax.paths import Path


class Reporter:
    def __init__(self, files: dict[str, File], settings: Settings, reported: Container[str]) -> None:
        self.outcome = Outcome()
        self._files = files
        self._settings = settings
        self._reported = reported

    def report_unused(self, name: str, ignores: Iterable[Ignore], run: Outcome) -> None:
        unused = [ignore for ignore in ignores if (name, ignore.rule, ignore.path) not in run.used_ignores]
        self.run(
            unused_ignore, [ignore for ignore in unused if not self._settings.turns_off(ignore.rule)], name
        )

    def run(self, rule: Rule, subject: Any, home: Design | str) -> None:
        """`home` is what the findings' paths lead into: a design, or the file of that name."""
        severity = self._settings.severity(rule)
        if severity is Severity.OFF:
            return
        try:
            for finding in rule.check(subject):
                self._report(rule, severity, finding, home)
        except MemoryError:
            raise
        except Exception as error:
            names = [home] if isinstance(home, str) else [file.name for file in home.files]
            self.outcome.crashes.append(Crash.of(names[0], error))
            self.outcome.unjudged.update(names)

    def _report(self, rule: Rule, severity: Severity, finding: Finding, home: Design | str) -> None:
        def place(path: Path) -> tuple[str, Path]:
            return (home, path) if isinstance(home, str) else home.place(path)

        name, path = place(finding.path)
        if name not in self._reported:
            return
        record = None if isinstance(home, str) else home.model.record_id(finding.path)
        if ignores := self._ignores(rule.name, name, path, record):
            self.outcome.used_ignores.update(ignores)
            return
        message, fixes = finding.message, []
        if not isinstance(home, str) and (source := home.model.source_of(finding.path)):
            message = Message("{problem} ({source})", problem=message, source=source)
        for fix in finding.fixes:
            places = [place(edit.path) for edit in fix.edits]
            if not any(self._settings.is_generated(file) for file, _ in places):
                edits = [
                    edit._replace(path=(file, *at))
                    for edit, (file, at) in zip(fix.edits, places, strict=True)
                ]
                fixes.append(Fix(fix.title, edits, fix.safe))
        related = [(self._locate(*place(other.path)), other.message) for other in finding.related]
        self.outcome.diagnostics.append(
            Diagnostic(
                rule.name,
                severity,
                message,
                self._locate(name, path),
                finding.help,
                finding.label,
                related,
                fixes,
                record,
                finding.subject,
            )
        )

    def _locate(self, name: str, path: Path) -> Location:
        text = self._files[name].document if name in self._files else self._settings.document
        assert text
        return locate(text, path)

    def _ignores(self, rule: str, name: str, path: Path, record: Id | None) -> list[tuple[str, str, Path]]:
        """Those that silence a finding."""
        found = [
            (self._settings.name, rule, ignore.path)
            for ignore in self._settings.ignores_of(rule, record)
            if ignore.covers_file(name)
        ]
        if name in self._files and (inline := self._files[name].ignores):
            scopes = ((rule, path[:length]) for length in range(len(path) + 1))
            found += [(name, rule, inline[scope].path) for scope in scopes if scope in inline]
        return found

    def is_reported(self, rule: str, name: str, path: Path, record: Id | None) -> bool:
        return not self._settings.turns_off(rule) and not self._ignores(rule, name, path, record)
