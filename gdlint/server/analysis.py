"""The findings of the editor's folders and buffers, brought up to date in small steps."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from gdlint.core.rule import Severity
from gdlint.documents.document import Location
from gdlint.documents.formats import SUFFIXES
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.unit import Unit, lint_settings
from gdlint.language.message import UserError
from gdlint.project.baseline import Baseline, baseline_name
from gdlint.project.file_paths import is_within
from gdlint.project.workspace import BASELINE_FILE, SETTINGS_FILES, Options, Project, Workspace
from gdlint.server.group import Group
from gdlint.settings.errors import SettingsError
from gdlint.settings.settings import Settings

_READ_NAMES = (*SUFFIXES, *SETTINGS_FILES, ".gitignore")


class Analysis:
    def __init__(self, on_crash: Callable[[Crash], None], on_problem: Callable[[UserError], None]) -> None:
        self.folders: list[str] = []
        self.workspace = Workspace(Options())
        self.touched: set[str] = set()
        """Files whose findings may have changed. Whoever shows them takes them out."""
        self.lints = 0
        """Goes up whenever a design may have changed."""
        self.searches = 0
        self._on_crash, self._on_problem = on_crash, on_problem
        self._must_search = True
        self._groups: dict[str, Group] = {}
        """By file. The settings' own file goes with the files that they link."""
        self._projects: dict[str, list[Group]] = {}
        """By the name of the settings. The first group is that of the linked files."""
        self._pending: dict[Group, None] = {}
        """The last is the most urgent."""
        self._schemas: dict[str, bytes | None] = {}
        self._baselines: dict[str, tuple[bytes | None, Baseline]] = {}
        self._faults: dict[str, list[Diagnostic]] = {}
        """Of bad settings and baselines."""
        self._unused: dict[str, list[Diagnostic]] = {}
        """Of ignores in the settings."""

    def search_again(self) -> None:
        self._must_search = True

    def set_buffer(self, name: str, text: str | None) -> None:
        """None closes it."""
        is_new = name not in self.workspace.overlay
        if text is None:
            self.workspace.overlay.pop(name, None)
        else:
            self.workspace.overlay[name] = text.encode()
        self.touched.add(name)
        is_reported = self._mark_unread(name) and name in self._groups[name].reported
        if text is None or self._is_setup(name) or (is_new and not is_reported):
            self.search_again()

    def note_disk_change(self, name: str) -> None:
        """Of a file or a folder. A game's builds and imports change a great many that do not matter."""
        is_only_edited = self._mark_unread(name) and os.path.isfile(name) and not self._is_setup(name)
        if not (is_only_edited or self._must_search):
            self._must_search = self._may_matter(name)

    @property
    def is_settled(self) -> bool:
        return not (self._must_search or self._pending)

    def step(self) -> bool:
        """Searches the folders, or reads one file, or lints one group. True if there may be news."""
        if self._must_search:
            self._search()
            return True
        group = next(reversed(self._pending))
        if group.unread:
            group.read_one(self.workspace)
            return False
        self._lint(group)
        return True

    def group_of(self, name: str) -> Group | None:
        self._search_if_due()
        return self._groups.get(name)

    def unit_of(self, name: str) -> Unit | None:
        """The unit of a design file."""
        group = self.group_of(name)
        unit = group.unit(self.workspace) if group else None
        return unit if unit and name in unit.files else None

    def units(self) -> list[Unit]:
        self._search_if_due()
        return [group.unit(self.workspace) for groups in self._projects.values() for group in groups]

    def is_current(self, name: str) -> bool:
        """Whether `findings` has nothing left to work out."""
        groups = self._projects.get(name) or ([self._groups[name]] if name in self._groups else [])
        return not self._must_search and self._are_linted(groups)

    def findings(self, name: str) -> list[Diagnostic]:
        group = self.group_of(name)
        if group in self._pending:
            self._lint(group)
        found = [*self._faults.get(name, ()), *self._unused.get(name, ())]
        if group and isinstance(failure := group.failures.get(name), UserError):
            found.append(_on_file(name, "unreadable", failure))
        return [*found, *group.findings.get(name, ())] if group else found

    def _are_linted(self, groups: list[Group]) -> bool:
        # From the end, as those are linted last.
        return not any(group in self._pending for group in reversed(groups))

    def _may_matter(self, name: str) -> bool:
        if name.lower().endswith(_READ_NAMES) or name in self.workspace.inputs:
            return True
        if not os.path.lexists(name):
            return any(is_within(file, name) for file in (*self._groups, *self._faults))
        if os.path.isdir(name):
            return "/.git/" not in f"{name}/"
        return any(
            table.match(name) for group, *_ in self._projects.values() for table in group.settings.tables
        )

    def _is_setup(self, name: str) -> bool:
        return os.path.basename(name) in (*SETTINGS_FILES, BASELINE_FILE) or name in self.workspace.inputs

    def _mark_unread(self, name: str) -> bool:
        if name in self._projects or not (group := self._groups.get(name)):
            return False
        group.unread.add(name)
        self._pending.pop(group, None)
        self._pending[group] = None
        return True

    def _lint(self, group: Group) -> None:
        del self._pending[group]
        self.lints += 1
        self.touched.update(group.findings, group.failures)
        for crash in group.lint(self.workspace).crashes:
            self._on_crash(crash)
        self.touched.update(group.findings, group.failures)
        self._lint_settings(group.settings)

    def _lint_settings(self, settings: Settings) -> None:
        groups = self._projects[settings.file_path]
        if not settings.ignores or settings.file_path not in groups[0].reported:
            return
        if self._are_linted(groups):
            whole = Outcome()
            for group in groups:
                whole.add(group.lint(self.workspace))
            self._unused[settings.file_path] = groups[0].new(lint_settings(settings, whole))
            self.touched.add(settings.file_path)

    def _search_if_due(self) -> None:
        if self._must_search:
            self._search()

    def _search(self) -> None:
        self._must_search = False
        self.searches += 1
        self.workspace = workspace = Workspace(Options(), self.workspace.overlay)
        opened = [name for name in workspace.overlay if os.path.basename(name) != BASELINE_FILE]
        projects = []
        try:
            projects = workspace.projects([*self.folders, *opened])
        except UserError as error:
            workspace.problems.append(error)
        self.touched.update(self._faults, self._unused)
        for groups in self._projects.values():
            self.touched.update(name for group in groups for name in (*group.findings, *group.failures))
        known = self._groups.keys()
        self._faults, self._unused = {}, {}
        for problem in workspace.problems:
            if isinstance(problem, SettingsError):
                fault = Diagnostic(
                    "settings", Severity.ERROR, problem.message, problem.location, problem.help
                )
                self._faults[problem.location.file] = [fault]
            else:
                self._on_problem(problem)
        self._regroup(projects)
        self.touched.update(self._faults)
        self.lints += known != self._groups.keys()

    def _regroup(self, projects: Iterable[Project]) -> None:
        named = (name for name in self.workspace.inputs if os.path.basename(name) not in SETTINGS_FILES)
        schemas = {name: self._bytes_of(name) for name in named}
        old_groups, old_projects = self._groups, self._projects if schemas == self._schemas else {}
        self._schemas, self._groups, self._projects = schemas, {}, {}
        baseline_of = cache(self._baseline)

        @cache
        def baseline_in(settings: Settings, folder: str) -> Baseline:
            return baseline_of(baseline_name(settings, folder))

        for project in projects:
            # A file's facts hold on to the settings that they were selected by.
            old = old_projects.get(project.settings.file_path)
            linked = (
                old[0]
                if old and _text(old[0].settings) == _text(project.settings)
                else Group(project.settings)
            )
            settings = linked.settings
            reported = project.reported & {settings.file_path, *project.linked}
            linked.hold(project.linked, reported, baseline_in(settings, settings.root), self.workspace)
            self._groups.update(dict.fromkeys((settings.file_path, *project.linked), linked))
            self._projects[settings.file_path] = [linked]
            for name in project.single:
                group = old_groups.get(name)
                if not group or group.settings is not settings or group is linked:
                    group = Group(settings)
                group.hold({name}, {name}, baseline_in(settings, os.path.dirname(name)), self.workspace)
                self._groups[name] = group
                self._projects[settings.file_path].append(group)
        opened = (self._groups[name] for name in self.workspace.overlay if name in self._groups)
        by_urgency = dict.fromkeys((*opened, *self._groups.values()))
        self._pending = {group: None for group in reversed(by_urgency) if not group.is_fresh}
        for groups in self._projects.values():
            self._lint_settings(groups[0].settings)

    def _baseline(self, name: str) -> Baseline:
        """The same object for as long as the file is the same. A bad one accepts nothing."""
        data = self._bytes_of(name)
        if name not in self._baselines or self._baselines[name][0] != data:
            try:
                self._baselines[name] = data, Baseline(name, data)
            except UserError as error:
                self._faults[name] = [_on_file(name, "baseline", error)]
                return Baseline(name, None)
        return self._baselines[name][1]

    def _bytes_of(self, name: str) -> bytes | None:
        with suppress(UserError):
            return self.workspace.bytes_of(name)
        return None


def _text(settings: Settings) -> str:
    return settings.document.text if settings.document else ""


def _on_file(name: str, rule: str, error: UserError) -> Diagnostic:
    return Diagnostic(rule, Severity.ERROR, error.message, Location.of_file(name), error.help)
