"""One run of `gdlint check`, from paths to what is left after the baseline."""

import os
from functools import cache, partial

from gdlint.engine.accepted import Entry
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.outcome import Outcome
from gdlint.project.baseline import Baseline, baseline_name
from gdlint.project.file_paths import is_within
from gdlint.project.run import Progress, lint_project
from gdlint.project.workspace import Project, Workspace


class Check:
    def __init__(
        self, workspace: Workspace, names: list[str], progress: Progress = lambda done, total: None
    ) -> None:
        self.workspace = workspace
        self.outcome = Outcome()
        self._names = names
        self._baselines: dict[str, tuple[Baseline, Project, list[Diagnostic]]] = {}
        self.projects = workspace.projects(names)
        for project in self.projects:
            outcome = lint_project(workspace, project, progress)
            self.outcome.add(outcome)
            self._assign_to_baselines(project, outcome)
        self._subtract()

    def update_baselines(self) -> list[Baseline]:
        updated = []
        for baseline, project, diagnostics in self._baselines.values():
            if diagnostics or os.path.exists(baseline.name) or len(self._baselines) == 1:
                baseline.update(diagnostics, partial(self._was_judged, project))
                updated.append(baseline)
        self._subtract()
        return updated

    @property
    def inputs(self) -> set[str]:
        """Every file that output must not be written onto."""
        linked = (name for project in self.projects for name in project.linked)
        return {*self._names, *self.outcome.linted, *self.workspace.inputs, *self._baselines, *linked}

    def _assign_to_baselines(self, project: Project, outcome: Outcome) -> None:
        """Files without settings may lie in several repositories, and so have several baselines."""
        name_in = cache(partial(baseline_name, project.settings))
        folders = {os.path.dirname(name) for name in outcome.linted}
        folders.update(
            name
            for name in self._names
            if os.path.isdir(name) and self.workspace.settings_in(name) is project.settings
        )
        for name in sorted(
            set(map(name_in, folders or [project.settings.root] * bool(project.settings.root)))
        ):
            if name not in self._baselines:
                data = self.workspace.bytes_of(name) if os.path.lexists(name) else None
                self._baselines[name] = Baseline(name, data), project, []
        for diagnostic in sorted(outcome.diagnostics, key=Diagnostic.order):
            self._baselines[name_in(os.path.dirname(diagnostic.location.file))][2].append(diagnostic)

    def _subtract(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        """What the user sees."""
        self.accepted = self.stale = 0
        for baseline, project, diagnostics in self._baselines.values():
            new, unmatched = baseline.subtract(diagnostics)
            self.diagnostics += new
            self.accepted += len(diagnostics) - len(new)
            self.stale += sum(self._was_judged(project, entry) for entry in unmatched)

    def _was_judged(self, project: Project, entry: Entry) -> bool:
        if entry.file in self.outcome.unjudged or project.settings.turns_off(entry.rule):
            return False
        if entry.file in self.outcome.linted or (
            project.is_whole and entry.file == project.settings.file_path
        ):
            return True
        return not os.path.lexists(entry.file) and any(is_within(entry.file, name) for name in self._names)
