"""The findings of the editor's folders and buffers, brought up to date in small steps."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gdlint.documents.formats import KIND_SUFFIXES
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.outcome import Crash
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError
from gdlint.project.baselines import Baselines
from gdlint.project.file_paths import is_within, shown
from gdlint.project.links import globs_of, would_link
from gdlint.project.own_files import BASELINE_FILE, SETTINGS_FILES
from gdlint.project.projects import Project
from gdlint.project.run import Run, without_repeats
from gdlint.project.walk import is_skipped_file
from gdlint.project.workspace import Options, Workspace
from gdlint.server.group import KeptGroup
from gdlint.server.problems import as_diagnostic, of_baseline
from gdlint.settings.errors import SettingsError
from gdlint.settings.settings import Settings

_SEARCHED_FOR = (*KIND_SUFFIXES, *SETTINGS_FILES, ".gitignore")


class KeptProject(NamedTuple):
    project: Project
    linked: KeptGroup
    single: dict[str, KeptGroup]

    @property
    def groups(self) -> list[KeptGroup]:
        return [self.linked, *self.single.values()]


class Analysis:
    def __init__(self, on_crash: Callable[[Crash], None], on_problem: Callable[[UserError], None]) -> None:
        self.folders: list[str] = []
        self.touched: set[str] = set()
        """Files whose findings may have changed. Whoever shows them takes them out."""
        self.lints = 0
        """It goes up whenever a design may have changed."""
        self.searches = 0
        self._on_crash, self._on_problem = on_crash, on_problem
        self._buffers: dict[str, str] = {}
        self.workspace = Workspace(Options(), self._buffers)
        self._run = Run(self.workspace, (), None)
        self._must_search = True
        self._projects: dict[str, KeptProject] = {}
        """By the file of the settings."""
        self._groups: dict[str, list[KeptGroup]] = {}
        """By file. Several projects may link one file, and the settings go with the files that they link."""
        self._pending: dict[KeptGroup, None] = {}
        """The last is the most urgent."""
        self._named_by_settings: dict[str, bytes] = {}
        self._faults: dict[str, list[Diagnostic]] = {}
        """Those of bad settings and baselines."""
        self._unused_ignores: dict[str, list[Diagnostic]] = {}

    def search_again(self) -> None:
        self._must_search = True

    def set_buffer(self, file_path: str, text: str | None) -> None:
        """None closes it."""
        is_new = file_path not in self._buffers
        if text is None:
            self._buffers.pop(file_path, None)
        else:
            self._buffers[file_path] = text
        self.touched.add(file_path)
        groups = self._mark_unread(file_path)
        is_reported = bool(groups) and all(file_path in group.reported for group in groups)
        if text is None or self._is_setup(file_path) or (is_new and not is_reported):
            self.search_again()

    def note_disk_change(self, file_path: str) -> None:
        """Takes a file or a folder. A game's builds and imports change a great many that do not matter."""
        is_only_edited = self._mark_unread(file_path) and os.path.isfile(file_path)
        if self._is_setup(file_path) or not (is_only_edited or self._must_search):
            self._must_search = self._may_matter(file_path)

    @property
    def is_settled(self) -> bool:
        return not (self._must_search or self._pending)

    def step(self) -> bool:
        """Searches the folders, or reads one file, or lints one group. Returns True if there may be news."""
        if self._must_search:
            self._search()
            return True
        group = next(reversed(self._pending))
        if group.unread:
            group.read(group.unread.pop(), self.workspace)
            return False
        self._lint(group)
        return True

    def group_of(self, file_path: str) -> KeptGroup | None:
        """Of several, it returns one that links the file, and of those the one with the nearest settings."""
        self._search_if_due()
        return max(self._groups.get(file_path, ()), key=self._precedence, default=None)

    def unit_of(self, file_path: str) -> Unit | None:
        """Returns the unit of a design file."""
        group = self.group_of(file_path)
        unit = group.unit(self.workspace) if group else None
        return unit if unit and file_path in unit.files else None

    def unit_to_edit(self, file_path: str) -> Unit | None:
        """Returns the unit with every file as the disk has it now, whatever changes were reported.

        Raises `UserError` if one cannot be read, or is not there to be edited.
        """
        self._search()
        if not (group := self.group_of(file_path)):
            return None
        group.doubt_texts()
        self._pending.setdefault(group)
        unit = self.unit_of(file_path)
        for problem in (*group.complaints, *self._unsearched(group), *self._not_checked_out(group)):
            message = Message("not every file can be edited: {reason}", reason=problem.message)
            raise UserError(message, problem.help)
        return unit

    def units(self) -> list[Unit]:
        self._search_if_due()
        return [group.unit(self.workspace) for kept in self._projects.values() for group in kept.groups]

    def settings_error_of(self, file_path: str) -> UserError | None:
        """Returns what is wrong with the settings that hold for a file, or with those settings themselves."""
        self._search_if_due()
        finder = self.workspace.finder
        above = finder.files_above(os.path.dirname(file_path))
        return next((finder.errors[one] for one in (file_path, *above) if one in finder.errors), None)

    def outside_folders(self) -> set[tuple[str, bool]]:
        """Returns the folders beyond the editor's own that bear on findings, and whether deeply."""
        own_files = (*self.workspace.inputs, *(self._run.baselines.loaded if self._run.baselines else ()))
        folders = {(os.path.dirname(file_path), False) for file_path in own_files}
        folders.update((glob.folder, glob.is_deep) for one in self._all_settings() for glob in globs_of(one))
        return {pair for pair in folders if not any(is_within(pair[0], own) for own in self.folders)}

    def is_current(self, file_path: str) -> bool:
        """Returns whether `findings` has nothing left to work out."""
        kept = self._projects.get(file_path)
        return not self._must_search and self._are_linted(
            kept.groups if kept else self._groups.get(file_path, [])
        )

    def findings(self, file_path: str) -> list[Diagnostic]:
        self._search_if_due()
        groups = self._groups.get(file_path, [])
        for group in groups:
            if group in self._pending:
                self._lint(group)
        found = [*self._faults.get(file_path, ()), *self._unused_ignores.get(file_path, ())]
        found += [diagnostic for group in groups for diagnostic in group.findings.get(file_path, ())]
        return without_repeats(found) if len(groups) > 1 else found

    def _precedence(self, group: KeptGroup) -> tuple[bool, int]:
        return group is self._projects[group.settings.file_path].linked, len(group.settings.root)

    def _are_linted(self, groups: list[KeptGroup]) -> bool:
        # From the end, as those are linted last.
        return not any(group in self._pending for group in reversed(groups))

    def _all_settings(self) -> list[Settings]:
        """Those whose globs match no file are here too, as the file may come back."""
        return [settings for settings in self.workspace.finder.loaded.values() if settings]

    def _may_matter(self, file_path: str) -> bool:
        # A program that saves may hold a file until it has cleared away its temporary ones.
        unreadable = (path for kept in self._projects.values() for path in kept.linked.failures)
        if os.path.dirname(file_path) in map(os.path.dirname, unreadable):
            return True
        if is_skipped_file(file_path):
            return False
        if file_path.lower().endswith(_SEARCHED_FOR) or self._is_setup(file_path):
            return True
        if not os.path.lexists(file_path):
            return any(is_within(known, file_path) for known in (*self._groups, *self._faults))
        if os.path.isdir(file_path):
            return "/.git/" not in f"{file_path}/"
        return any(would_link(file_path, settings) for settings in self._all_settings())

    def _is_setup(self, file_path: str) -> bool:
        is_own = os.path.basename(file_path) in (*SETTINGS_FILES, BASELINE_FILE)
        return is_own or file_path in self.workspace.inputs

    def _unsearched(self, group: KeptGroup) -> list[UserError]:
        """A folder that cannot be listed may hold more of a table's files."""
        if not group.settings.tables:
            return []
        workspace = Workspace(Options(), self._buffers)
        workspace.linked_files(group.settings, workspace.source)
        return workspace.problems

    def _not_checked_out(self, group: KeptGroup) -> Iterator[UserError]:
        for file_path, file in group.files.items():
            if not (
                file.is_base or file.is_asset or file_path in self._buffers or os.path.lexists(file_path)
            ):
                yield UserError(Message("the sparse checkout leaves out {path}", path=shown(file_path)))

    def _mark_unread(self, file_path: str) -> list[KeptGroup]:
        groups = [group for group in self._groups.get(file_path, ()) if file_path in group.file_paths]
        for group in groups:
            group.unread.add(file_path)
            self._pending.pop(group, None)
            self._pending[group] = None
        return groups

    def _lint(self, group: KeptGroup) -> None:
        del self._pending[group]
        self.lints += 1
        self.touched.update(group.findings)
        for crash in group.lint(self.workspace).outcome.crashes:
            self._on_crash(crash)
        self.touched.update(group.findings)
        self._find_unused_ignores(self._projects[group.settings.file_path])

    def _find_unused_ignores(self, kept: KeptProject) -> None:
        settings = kept.project.settings
        if settings.ignores and self._are_linted(groups := kept.groups):
            outcome = self._run.unused_ignores(kept.project, (group.lint(self.workspace) for group in groups))
            self._unused_ignores[settings.file_path] = outcome.diagnostics
            self.touched.add(settings.file_path)

    def _search_if_due(self) -> None:
        if self._must_search:
            self._search()

    def _search(self) -> None:
        self._must_search = False
        self.searches += 1
        self.touched.update(self._faults, self._unused_ignores)
        self.touched.update(
            path for kept in self._projects.values() for one in kept.groups for path in one.findings
        )
        self._faults, self._unused_ignores = {}, {}
        known = self._groups.keys()
        self.workspace = Workspace(Options(), self._buffers)
        baselines = Baselines(self.workspace.source, self._run.baselines)
        opened = [file_path for file_path in self._buffers if os.path.basename(file_path) != BASELINE_FILE]
        try:
            self._run = Run(self.workspace, [*self.folders, *opened], baselines)
        except UserError as error:
            self._run = Run(self.workspace, (), baselines)
            self.workspace.problems.append(error)
        self._regroup()
        self._show_problems(baselines)
        self.lints += known != self._groups.keys()

    def _show_problems(self, baselines: Baselines) -> None:
        for problem in (*self.workspace.problems, *self.workspace.source.warnings):
            if isinstance(problem, SettingsError):
                self._faults[problem.location.file] = [as_diagnostic(problem.location.file, problem)]
            else:
                self._on_problem(problem)
        for file_path, error in baselines.errors.items():
            self._faults[file_path] = [of_baseline(file_path, error)]
        self.touched.update(self._faults)

    def _regroup(self) -> None:
        finder = self.workspace.finder
        named = {path: data for path, data in finder.contents.items() if path not in finder.loaded}
        earlier = self._projects if named == self._named_by_settings else {}
        self._named_by_settings, self._projects, self._groups = named, {}, {}
        for project in self._run.projects:
            kept = self._keep(project, earlier.get(project.settings.file_path))
            self._projects[project.settings.file_path] = kept
            for file_path in (*project.settings.documents, *project.linked):
                self._groups.setdefault(file_path, []).append(kept.linked)
            for file_path, group in kept.single.items():
                self._groups.setdefault(file_path, []).append(group)
        opened = (group for file_path in self._buffers for group in self._groups.get(file_path, ()))
        others = (group for kept in self._projects.values() for group in kept.groups)
        by_urgency = dict.fromkeys((*opened, *others))
        self._pending = {group: None for group in reversed(by_urgency) if not group.is_fresh}
        for kept in self._projects.values():
            self._find_unused_ignores(kept)

    def _keep(self, project: Project, earlier: KeptProject | None) -> KeptProject:
        """A file that was read holds on to its settings, so those are kept while they are the same."""
        if earlier is None or _texts_of(earlier.project.settings) != _texts_of(project.settings):
            earlier = KeptProject(project, KeptGroup(project.settings), {})
        settings = project.settings = earlier.project.settings
        earlier.linked.become(self._run.linked_group(project), self.workspace)
        single = {path: earlier.single.get(path) or KeptGroup(settings) for path in project.single}
        for file_path, group in single.items():
            group.become(self._run.single_group(settings, file_path), self.workspace)
        return KeptProject(project, earlier.linked, single)


def _texts_of(settings: Settings) -> list[str]:
    return [document.text for document in settings.documents.values()]
