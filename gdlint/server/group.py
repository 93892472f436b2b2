"""A group that is kept between edits, so that only a changed file is read again."""

from contextlib import suppress

from gdlint.documents.text import TextDocument
from gdlint.engine.accepted import NOTHING
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import UserError
from gdlint.project.group import Group, Verdict
from gdlint.project.workspace import Workspace
from gdlint.server.problems import as_diagnostic, of_release
from gdlint.settings.settings import Settings


class KeptGroup(Group):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, set(), set(), NOTHING)
        self.findings: dict[str, list[Diagnostic]] = {}
        """Those of the last lint, by file, without those that the baseline accepts."""
        self._stamps: dict[str, object] = {}

    @property
    def is_fresh(self) -> bool:
        return self.verdict is not None and not self.unread

    def become(self, planned: Group, workspace: Workspace) -> None:
        """Takes what a new search of the folders found, and keeps the files that have not changed."""
        for file_path in self.file_paths - planned.file_paths:
            self.forget(file_path)
            self.unread.discard(file_path)
            self._stamps.pop(file_path, None)
        if self.last_release and (
            planned.file_paths != self.file_paths or self.last_release.is_out_of_date(workspace)
        ):
            self._unit = self.verdict = self.last_release = None
        if planned.reported != self.reported or planned.accepted is not self.accepted:
            self._unit = self.verdict = None
        self.file_paths, self.reported, self.accepted = planned.file_paths, planned.reported, planned.accepted
        for file_path in self.file_paths:
            if file_path in self.failures or self._stamps.get(file_path) != workspace.source.stamp(file_path):
                self.unread.add(file_path)

    def doubt_texts(self) -> None:
        """Has every text compared with its file again, as a copy can keep a file's size and time."""
        self.unread.update(
            path for path, file in self.files.items() if isinstance(file.document, TextDocument)
        )

    def read(self, file_path: str, workspace: Workspace) -> None:
        self._stamps[file_path] = workspace.source.stamp(file_path)
        if self._has_same_text(file_path, workspace):
            self.unread.discard(file_path)
        else:
            super().read(file_path, workspace)

    def lint(self, workspace: Workspace) -> Verdict:
        self.unit(workspace)
        is_new = self.verdict is None
        verdict = super().lint(workspace)
        if is_new:
            self.findings = {}
            problems = (as_diagnostic(file_path, error) for file_path, error in verdict.problems.items())
            gaps = of_release(self.last_release, self.settings) if self.last_release else []
            for diagnostic in (*problems, *gaps, *sorted(verdict.outcome.diagnostics, key=Diagnostic.order)):
                self.findings.setdefault(diagnostic.location.file, []).append(diagnostic)
        return verdict

    def _has_same_text(self, file_path: str, workspace: Workspace) -> bool:
        """Opening and saving a file change nothing."""
        old = self.files[file_path].document if file_path in self.files else None
        if isinstance(old, TextDocument) and not old.fault:
            with suppress(UserError):
                new = workspace.document(file_path, old.reading)
                return isinstance(new, TextDocument) and new.text == old.text and not new.fault
        return False
