"""Holds one run of `gdlint check`, from paths to what is left after the baseline."""

import os
from collections.abc import Callable
from functools import partial

from gdlint.engine.accepted import Entry
from gdlint.engine.outcome import Outcome
from gdlint.language.message import Message, UserError
from gdlint.project.baseline import Baseline
from gdlint.project.baselines import Baselines
from gdlint.project.cores import lint_single_files
from gdlint.project.file_paths import is_within
from gdlint.project.group import Verdict
from gdlint.project.links import would_link
from gdlint.project.projects import Project
from gdlint.project.run import Run, without_repeats
from gdlint.project.workspace import Workspace

Progress = Callable[[int, int], None]
"""It is told how many files are done, and of how many."""


class Check:
    def __init__(
        self,
        workspace: Workspace,
        file_paths: list[str],
        progress: Progress = lambda done, total: None,
        *,
        updates_baselines: bool = False,
    ) -> None:
        """Raises `UserError` if a baseline is bad."""
        self.workspace = workspace
        self.file_paths = file_paths
        self.outcome = Outcome()
        self.notes: list[Message] = []
        """They say what was not compared with a release."""
        self._baselines = Baselines(workspace.source, updating=updates_baselines)
        self._run = Run(workspace, file_paths, self._baselines)
        self.projects = self._run.projects
        self._outcomes: dict[Baseline, tuple[Project, Outcome]] = {}
        for project in self.projects:
            self._lint(project, progress)
        self._refuse_idle_since()
        for error in self._baselines.errors.values():
            raise error
        found = self.outcome.diagnostics
        self.diagnostics = without_repeats(found) if len(self.projects) > 1 else found
        """These are what the user sees."""
        self.accepted = len(self.outcome.accepted)
        self.stale = 0 if updates_baselines else self._count_stale()

    def update_baselines(self) -> list[Baseline]:
        """Writes what a check that `updates_baselines` has accepted."""
        updated = []
        for baseline, (project, outcome) in self._outcomes.items():
            if outcome.accepted or os.path.exists(baseline.file_path) or len(self._outcomes) == 1:
                baseline.update(outcome, partial(self._was_judged, project))
                updated.append(baseline)
        return updated

    @property
    def inputs(self) -> set[str]:
        """These are all the files that the run read, or was asked to."""
        linked = (file_path for project in self.projects for file_path in project.linked)
        baselines = self._baselines.loaded
        return {*self.file_paths, *self.outcome.linted, *self.workspace.inputs, *baselines, *linked}

    @property
    def checked(self) -> set[str]:
        """These are the files that were linted, without the assets that were only listed."""
        assets = {
            file_path
            for project in self.projects
            if any(table.is_assets for table in project.settings.tables)
            for file_path in project.linked
            if _is_only_an_asset(file_path, project)
        }
        with_findings = {diagnostic.location.file for diagnostic in self.diagnostics}
        return self.outcome.linted - (assets - with_findings)

    def _lint(self, project: Project, progress: Progress) -> None:
        settings, single = project.settings, project.single
        verdicts = []
        if settings.file_path in project.reported:
            verdicts.append(self._lint_linked(project))
        for done, verdict in enumerate(lint_single_files(self._run, settings, single)):
            if verdict.outcome.linted or verdict.outcome.unjudged:
                verdicts.append(verdict)
                self._add(project, os.path.dirname(single[done]), verdict.outcome)
            progress(len(project.linked) + done + 1, len(project.linked) + len(single))
        if settings.file_path:
            self._add(project, settings.root, self._run.unused_ignores(project, verdicts))
        # A folder that has lost all its designs may still have a baseline to bring up to date.
        for folder in project.folders:
            self._add(project, folder, Outcome())
        self.workspace.problems += [problem for one in verdicts for problem in one.problems.values()]

    def _lint_linked(self, project: Project) -> Verdict:
        group = self._run.linked_group(project)
        if self.workspace.options.uses_cache and project.settings.tables and not group.accepted.updating:
            from gdlint.project.cache.linting import CachedLinting

            verdict = CachedLinting(group, self.workspace).lint()
        else:
            verdict = group.lint(self.workspace)
        self._add(project, project.settings.root, verdict.outcome)
        if last_release := group.last_release:
            self.notes += last_release.notes
            if last_release.problem:
                self.workspace.problems.append(last_release.problem)
        return verdict

    def _refuse_idle_since(self) -> None:
        """A comparison that was asked for and not made must not look as if it had passed."""
        if not self.workspace.options.selection.since or self.workspace.problems:
            return
        if not any(
            table.stability.keeps_ids for project in self.projects for table in project.settings.tables
        ):
            message = Message("--since has nothing to compare, as no table is stable")
            help = Message("add stable = true to the tables whose ids are in players' saves")
            self.workspace.problems.append(UserError(message, help))

    def _add(self, project: Project, folder: str, outcome: Outcome) -> None:
        self.outcome.add(outcome)
        baseline = self._baselines.of(project.settings, folder)
        self._outcomes.setdefault(baseline, (project, Outcome()))[1].add(outcome)

    def _count_stale(self) -> int:
        return sum(
            self._was_judged(project, entry)
            for baseline, (project, outcome) in self._outcomes.items()
            for entry in baseline.unmatched(outcome)
        )

    def _was_judged(self, project: Project, entry: Entry) -> bool:
        settings = project.settings
        if entry.file in self.outcome.unjudged or settings.turns_off(entry.rule):
            return False
        if entry.file in settings.documents:
            return project.is_whole
        if entry.file in self.outcome.linted:
            return True
        # Settings that are named with --config may share their baseline with others in their folder.
        if not self.workspace.options.config and _is_no_design(entry.file, project):
            return True
        is_gone = not (os.path.lexists(entry.file) or self.workspace.source.is_file(entry.file))
        return is_gone and any(is_within(entry.file, file_path) for file_path in self.file_paths)


def _is_no_design(file_path: str, project: Project) -> bool:
    """Returns whether a run has shown that a file which it did not lint is no design."""
    may_be_one = project.settings.may_hold_a_kind(file_path) or would_link(file_path, project.settings)
    return file_path in project.reported or (project.is_whole and not may_be_one)


def _is_only_an_asset(file_path: str, project: Project) -> bool:
    tables = project.settings.tables_of(file_path)
    return bool(tables) and all(table.is_assets for table in tables)
