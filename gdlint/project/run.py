"""Holds the run that the command line and the server share: its projects, groups and baselines."""

import os
from collections.abc import Collection, Iterable

from gdlint.engine.accepted import NOTHING, Accepted
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.outcome import Outcome
from gdlint.engine.unit import lint_settings
from gdlint.project.baselines import Baselines
from gdlint.project.group import Group, Verdict
from gdlint.project.projects import Project
from gdlint.project.workspace import Workspace
from gdlint.settings.settings import Settings


class Run:
    def __init__(
        self, workspace: Workspace, file_paths: Collection[str], baselines: Baselines | None
    ) -> None:
        """With no baselines, every finding shows."""
        self.workspace = workspace
        self.baselines = baselines
        self.projects = workspace.projects(file_paths)

    def linked_group(self, project: Project) -> Group:
        settings = project.settings
        reported = project.reported & {settings.file_path, *project.linked}
        accepted = self.accepted(settings, settings.root) if settings.root else NOTHING
        return Group(settings, project.linked, reported, accepted)

    def single_group(self, settings: Settings, file_path: str) -> Group:
        return Group(settings, {file_path}, {file_path}, self.accepted(settings, os.path.dirname(file_path)))

    def unused_ignores(self, project: Project, verdicts: Iterable[Verdict]) -> Outcome:
        """Only a run over the whole project shows that an ignore in its settings is unused."""
        if not (project.is_whole and project.settings.ignores) or self.workspace.problems:
            return Outcome()
        whole = Outcome()
        for verdict in verdicts:
            whole.add(verdict.outcome)
        return lint_settings(project.settings, whole, self.accepted(project.settings, project.settings.root))

    def accepted(self, settings: Settings, folder: str) -> Accepted:
        return self.baselines.of(settings, folder).accepted if self.baselines else NOTHING


def without_repeats(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """A file that two projects share may get the same finding from each."""
    return list({(*found.order(), str(found.message)): found for found in diagnostics}.values())
