"""Turns findings into diagnostics: it gives each its severity and its locations."""

from collections.abc import Container, Iterable
from typing import Any

from gdlint.core.finding import Address, BadSetting, Finding, Fix, path_in
from gdlint.core.ignores import Ignore, UnusedIgnore, unused_ignore
from gdlint.core.rule import Rule, Severity
from gdlint.documents.document import Location
from gdlint.documents.edits import Edit, Replace
from gdlint.documents.paths import KEY, Offsets, Path, Place
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic, PlacedFix
from gdlint.engine.file import File
from gdlint.engine.gate import Gate
from gdlint.engine.other_readers import OtherReaders
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.sibling_keys import SiblingKeys
from gdlint.language.message import Message
from gdlint.settings.registry import unknown_rule
from gdlint.settings.settings import Settings

Home = Design | str
"""A home is what the paths of some findings lead into: a design, or one file."""


class Reporter:
    def __init__(
        self, files: dict[str, File], settings: Settings, gate: Gate, reported: Container[str]
    ) -> None:
        self.outcome = Outcome()
        self._files = files
        self._settings = settings
        self._gate = gate
        self._reported = reported
        self._first_paths: dict[tuple[object, ...], Path] = {}
        self._repeats: dict[tuple[object, ...], int] = {}
        self._keys = SiblingKeys()
        self._other_readers = OtherReaders()

    def report_unused(self, file_path: str, ignores: Iterable[Ignore], run: Outcome) -> None:
        unused = [
            UnusedIgnore(ignore, unknown_rule(ignore.rule))
            for ignore in ignores
            if ignore.place not in run.used_ignores and not self._settings.turns_off(ignore.rule)
        ]
        self.run(unused_ignore, unused, file_path)

    def run(self, rule: Rule, judged: Any, home: Home) -> None:
        """Reports what a rule finds. Raises `UserError` if the rule finds that a setting cannot be used."""
        severity = self._settings.severity(rule)
        if severity is Severity.OFF:
            return
        try:
            for finding in rule.check(judged):
                self._report(rule, severity, finding, home)
        except BadSetting as bad:
            raise self._settings.error(bad) from None
        except MemoryError:
            raise
        except Exception as error:
            file_paths = [home] if isinstance(home, str) else [file.file_path for file in home.files]
            self.outcome.crashes.append(Crash.of(file_paths[0], error))
            self.outcome.unjudged.update(file_paths)

    def _report(self, rule: Rule, severity: Severity, finding: Finding, home: Home) -> None:
        place = _place(finding.at, home)
        if place.file not in self._reported:
            return
        model = None if isinstance(home, str) else home.model
        key = rule.name, place.file, place.path, finding.subject
        repeat = self._repeats[key] = self._repeats.get(key, -1) + 1
        verdict = self._gate.verdict(rule.name, finding, place, model, repeat)
        if not verdict.ignores and self._is_told_already(rule, finding, place):
            return
        if verdict.acceptance:
            self.outcome.accepted.append(verdict.acceptance)
            return
        if verdict.ignores:
            for ignore in verdict.ignores:
                self.outcome.used_ignores.setdefault(ignore.place, set()).add(place.file)
            return
        if self._is_about_a_misread_value(place):
            return
        message = finding.message
        about = finding.at if finding.absent_record is None else Place(place.file, ())
        if model and (source := model.source_of(about)):
            message = Message("{problem} ({source})", problem=message, source=source)
        if verdict.is_refused:
            message = Message(
                "{problem}; the baseline cannot accept this, as it keeps other checks from running",
                problem=message,
            )
        fixes = [self._placed_fix(fix, finding, home) for fix in finding.fixes]
        self.outcome.diagnostics.append(
            Diagnostic(
                rule.name,
                severity,
                message,
                self._locate(place),
                finding.help,
                finding.label,
                [(self._locate(_place(other.at, home)), other.message) for other in finding.related],
                [fix for fix in fixes if fix and not any(map(self._settings.is_generated, fix.edits))],
                verdict.record,
                finding.subject,
            )
        )

    def _placed_fix(self, fix: Fix, finding: Finding, home: Home) -> PlacedFix | None:
        """Returns None for a fix that would write a key twice, and so lose a value."""
        edits: dict[str, list[Edit]] = {}
        is_safe = fix.safe
        for edit in fix.edits:
            place = _place(edit.path if fix.file is None else Place(fix.file, edit.path), home)
            if isinstance(edit, Replace) and place.file in self._files:
                document = self._files[place.file].document
                if self._keys.is_taken(document, place.path, edit.value):
                    return None
                is_safe = is_safe and not self._has_side_effects(place, edit.value, finding, home)
            edits.setdefault(place.file, []).append(edit._replace(path=place.path))
        return PlacedFix(fix.title, edits, is_safe)

    def _has_side_effects(self, place: Place, new_value: object, finding: Finding, home: Home) -> bool:
        """Returns whether respelling a value could do more than mend its finding."""
        document = self._files[place.file].document
        if self._keys.has_twin(document, place.path) or document.is_shared(place.path):
            return True
        return not isinstance(home, str) and (
            home.model.is_in_twin_id(place, new_value)
            or home.model.is_stable(place)
            or self._other_readers.accept(home, place, finding.subject)
        )

    def _is_about_a_misread_value(self, place: Place) -> bool:
        """A finding on a key, or on the file's text as such, holds whatever the value is."""
        misread, path = self._gate.misread(place.file), place.path
        if not misread or KEY in path or (path and isinstance(path[-1], Offsets)):
            return False
        return any(path[: end + 1] in misread for end in range(len(path)))

    def _is_told_already(self, rule: Rule, finding: Finding, place: Place) -> bool:
        """A value that several paths lead to, as through an alias, is blamed once."""
        if place.file not in self._files or not self._files[place.file].document.repeats_values:
            return False
        key = rule.name, place.file, self._locate(place).offsets, str(finding.message)
        return self._first_paths.setdefault(key, place.path) != place.path

    def _locate(self, place: Place) -> Location:
        if place.file in self._files:
            return self._files[place.file].document.locate(place.path)
        return self._settings.documents[place.file].locate(place.path)


def _place(at: Address, home: Home) -> Place:
    if isinstance(home, str):
        return at if isinstance(at, Place) else Place(home, path_in(at))
    return home.place(at)
