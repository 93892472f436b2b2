"""Decides which findings reach the user, and which an ignore or the baseline silences."""

from collections.abc import Sequence
from typing import NamedTuple

from gdlint.core.finding import Finding, Id, field_of
from gdlint.core.ignores import Ignore
from gdlint.core.model import INVALID_SHAPE, Model
from gdlint.core.syntax_rules import as_finding
from gdlint.documents.paths import Path, Place
from gdlint.engine.accepted import Acceptance, Accepted, Entry, Ledger
from gdlint.engine.file import File
from gdlint.settings.settings import Settings


class Verdict(NamedTuple):
    record: Id | None
    ignores: Sequence[Ignore] = ()
    acceptance: Acceptance | None = None
    is_refused: bool = False
    """The baseline would accept the finding, if it did not leave other things unjudged."""


class Gate:
    """A verdict is given once and then kept, as a model asks for it before the finding is reported."""

    def __init__(self, files: dict[str, File], settings: Settings, accepted: Accepted) -> None:
        self._files = files
        self._settings = settings
        self._ledger = Ledger(accepted) if accepted else None
        self._verdicts: dict[tuple[object, ...], Verdict] = {}
        self._is_off: dict[str, bool] = {}
        self._misread: dict[str, set[Path]] = {}

    def is_shown(self, rule_name: str, finding: Finding, place: Place, model: Model | None) -> bool:
        """Returns whether a finding reaches the user in a run over the whole project."""
        if rule_name not in self._is_off:
            self._is_off[rule_name] = self._settings.turns_off(rule_name)
        file = self._files.get(place.file)
        if self._is_off[rule_name] or (file and not file.is_linted):
            return False
        verdict = self.verdict(rule_name, finding, place, model)
        return not verdict.ignores and not verdict.acceptance

    def is_ignored(self, rule_name: str, place: Place, record: Id | None) -> bool:
        return bool(self._ignores(rule_name, place, record))

    def may_be_ignored(self, rule_name: str, file_path: str) -> bool:
        """Returns whether any ignore of a rule touches a file."""
        in_settings = (ignore for ignore in self._settings.ignores if ignore.covers_file(file_path))
        inline = self._files[file_path].ignores.values() if file_path in self._files else ()
        return any(ignore.rule == rule_name for ignore in (*in_settings, *inline))

    def misread(self, file_path: str) -> set[Path]:
        """Returns the values that may not be what was meant, through a flaw that is shown as an error."""
        if file_path not in self._misread:
            file = self._files.get(file_path)
            flaws = file.document.wrong_values if file and not self._settings.lowers(INVALID_SHAPE) else []
            self._misread[file_path] = {
                path
                for flaw in flaws
                if flaw.misread
                and self.is_shown(INVALID_SHAPE, as_finding(flaw), Place(file_path, flaw.path), None)
                for path in flaw.misread
            }
        return self._misread[file_path]

    def verdict(
        self, rule_name: str, finding: Finding, place: Place, model: Model | None, repeat: int = 0
    ) -> Verdict:
        """Returns what silences a finding. `repeat` counts the earlier ones of its place and subject."""
        key = rule_name, place.file, place.path, finding.subject, finding.absent_record, repeat
        if (verdict := self._verdicts.get(key)) is None:
            verdict = self._verdicts[key] = self._decide(rule_name, finding, place, model)
        return verdict

    def _decide(self, rule_name: str, finding: Finding, place: Place, model: Model | None) -> Verdict:
        record, field = model.record_and_field(finding.at) if model else (None, field_of(place.path))
        if finding.absent_record is not None:
            record, field = finding.absent_record, ""
        ignores = self._ignores(rule_name, place, record)
        if ignores or not self._ledger:
            return Verdict(record, ignores)
        if finding.is_of_group:
            entry = Entry(place.file, rule_name, about=finding.subject, excess=finding.excess)
        else:
            entry = Entry(place.file, rule_name, record, field or None, finding.subject, finding.excess)
        acceptance = self._ledger.take(entry, record)
        if finding.leaves_unjudged:
            return Verdict(record, is_refused=acceptance is not None)
        return Verdict(record, acceptance=acceptance)

    def _ignores(self, rule_name: str, place: Place, record: Id | None) -> list[Ignore]:
        found = []
        if self._settings.ignores:
            in_settings = self._settings.ignores_of(rule_name, record)
            found += [ignore for ignore in in_settings if ignore.covers_file(place.file)]
        if place.file in self._files and (inline := self._files[place.file].ignores):
            scopes = ((rule_name, place.path[:length]) for length in range(len(place.path) + 1))
            found += [inline[scope] for scope in scopes if scope in inline]
        return found
