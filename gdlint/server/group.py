"""Files that are judged together, kept between edits, so that only a changed one is read again."""

import os

from gdlint.documents.document import UnopenedDocument
from gdlint.documents.text import TextDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.file import File
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.unit import Unit
from gdlint.language.message import UserError
from gdlint.project.baseline import Baseline
from gdlint.project.workspace import Workspace
from gdlint.settings.settings import Settings


class Group:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.reported: set[str] = set()
        self.baseline = Baseline("", None)
        self.files: dict[str, File] = {}
        """Other JSON is not kept."""
        self.unread: set[str] = set()
        self.failures: dict[str, UserError | Crash] = {}
        self.outcome: Outcome | None = None
        self.findings: dict[str, list[Diagnostic]] = {}
        """Of the last lint, by file, without those that the baseline accepts."""
        self._stamps: dict[str, object] = {}
        self._unit: Unit | None = None

    @property
    def is_fresh(self) -> bool:
        return self.outcome is not None and not self.unread

    def hold(self, names: set[str], reported: set[str], baseline: Baseline, workspace: Workspace) -> None:
        """Takes what a search of the folders found."""
        for name in self._stamps.keys() - names:
            self._put(name, None)
            self.unread.discard(name)
            del self._stamps[name]
        if reported != self.reported or baseline is not self.baseline:
            self.reported, self.baseline, self.outcome = reported, baseline, None
        for name in names:
            if self._stamps.setdefault(name) != _stamp(name, workspace) or name in self.failures:
                self.unread.add(name)

    def read_one(self, workspace: Workspace) -> None:
        name = self.unread.pop()
        self._stamps[name] = _stamp(name, workspace)
        try:
            document = (
                UnopenedDocument(name)
                if not self.settings.opens(name)
                else workspace.document(name, self.settings.reading_of(name))
            )
            old = self.files[name].document if name in self.files else None
            # Opening and saving a file change nothing.
            if (
                isinstance(old, TextDocument)
                and isinstance(document, TextDocument)
                and old.text == document.text
                and not (old.fault or document.fault)
            ):
                return
            file = File(document, self.settings)
            self._put(name, file if file.is_design else None)
        except Exception as error:
            self._put(name, None)
            self.failures[name] = error if isinstance(error, UserError) else Crash.of(name, error)
            self.outcome = None

    def unit(self, workspace: Workspace) -> Unit:
        while self.unread:
            self.read_one(workspace)
        if self._unit is None:
            self._unit = Unit(self.files.values(), self.settings)
        return self._unit

    def lint(self, workspace: Workspace) -> Outcome:
        unit = self.unit(workspace)
        if self.outcome is None:
            self.outcome, self.findings = self._outcome(unit), {}
            for diagnostic in self.new(self.outcome):
                self.findings.setdefault(diagnostic.location.file, []).append(diagnostic)
        return self.outcome

    def new(self, outcome: Outcome) -> list[Diagnostic]:
        return self.baseline.subtract(sorted(outcome.diagnostics, key=Diagnostic.order))[0]

    def _outcome(self, unit: Unit) -> Outcome:
        outcome = Outcome()
        outcome.crashes = [failure for failure in self.failures.values() if isinstance(failure, Crash)]
        try:
            # Without one of the files, its ids would all be called unknown.
            if not self.failures:
                return unit.lint(self.reported)
        except Exception as error:
            outcome.crashes.append(Crash.of(min(self._stamps), error))
        outcome.unjudged.update(self._stamps)
        return outcome

    def _put(self, name: str, file: File | None) -> None:
        had = self.files.pop(name, None) or self.failures.pop(name, None)
        if file:
            self.files[name] = file
        if had or file:
            self._unit = self.outcome = None


def _stamp(name: str, workspace: Workspace) -> object:
    """Changes when the file does."""
    if name in workspace.overlay:
        return workspace.overlay[name]
    try:
        status = os.stat(name)
    except OSError as error:
        return error.errno
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
