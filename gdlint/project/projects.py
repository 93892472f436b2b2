"""Finds the projects of the paths that were asked for, and the files that each must read and report."""

import os
from collections.abc import Collection, Iterable

from gdlint.documents.formats import KIND_SUFFIXES
from gdlint.language.message import Message, UserError
from gdlint.project.disk import cannot_read
from gdlint.project.file_paths import folders_above, is_within
from gdlint.project.git import repository_at
from gdlint.project.links import Links, globs_of, is_joined, would_link
from gdlint.project.own_files import BASELINE_FILE, SETTINGS_FILES
from gdlint.project.settings_finder import SettingsFinder
from gdlint.project.sources.disk import Disk
from gdlint.project.sources.source import FileSource
from gdlint.project.walk import is_skipped_file
from gdlint.settings.settings import NO_KIND, Settings

_OWN_FILES = (*SETTINGS_FILES, BASELINE_FILE)


class Project:
    """A project is the files of a run that share their settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.reported: set[str] = set()
        """The findings of these files are wanted. The settings' own file may be among them."""
        self.linked: set[str] = set()
        """These are the files of tables and `[joined]`. They are read together, asked for or not."""
        self.folders: list[str] = []
        """These folders were asked for, and have these settings."""
        self.is_whole = False
        """This says whether all of it was asked for."""

    @property
    def single(self) -> list[str]:
        """These files are judged each by itself. Some may turn out to be no design."""
        return sorted(self.reported - self.linked - {self.settings.file_path})


class ProjectSearch:
    def __init__(
        self, source: FileSource, finder: SettingsFinder, *, deleted: frozenset[str], is_for_commit: bool
    ) -> None:
        """If it `is_for_commit`, the named files have changed, and all that they touch is reported."""
        self._source = source
        self._finder = finder
        self._deleted = deleted
        self._is_for_commit = is_for_commit
        self._projects: dict[str, Project] = {}
        self._folders: list[str] = []
        self._named: set[str] = set()

    def find(self, file_paths: Collection[str]) -> list[Project]:
        for file_path in file_paths:
            if self._source.is_folder(file_path):
                self._add_folder(file_path)
            elif not is_skipped_file(file_path):
                self._add_file(file_path)
        self._add_outer_projects()
        projects = [project for project in self._projects.values() if self._link(project)]
        _leave_joined_files_to_their_project(projects)
        return projects

    def _project_in(self, folder: str) -> Project | None:
        settings = self._finder.settings_in(folder)
        return self._project_of(settings) if settings else None

    def _project_of(self, settings: Settings) -> Project:
        if settings.file_path not in self._projects:
            self._projects[settings.file_path] = Project(settings)
        return self._projects[settings.file_path]

    def _add_folder(self, top: str) -> None:
        if top in self._folders or not (nearest := self._project_in(top)):
            return
        self._folders.append(top)
        nearest.folders.append(top)
        found = self._source.search(
            top, lambda folder: not nearest.settings.excludes(folder), _is_searched_for
        )
        by_folder: dict[str, list[str]] = {}
        for file_path in found:
            by_folder.setdefault(os.path.dirname(file_path), []).append(file_path)
        for folder, file_paths in by_folder.items():
            self._report(file_paths, folder, top)

    def _add_file(self, file_path: str) -> None:
        folder, name = os.path.split(file_path)
        if not (project := self._project_in(folder)):
            return
        settings = project.settings
        if not self._source.is_file(file_path):
            self._add_absent_file(file_path, settings)
            return
        self._named.add(file_path)
        if not self._is_for_commit:
            self._report([file_path], folder, folder)
        elif file_path in settings.documents or name == BASELINE_FILE:
            self._add_folder(folder if name == BASELINE_FILE else settings.root)
        elif settings.may_hold_a_kind(file_path):
            self._report([file_path], folder, folder)

    def _add_absent_file(self, file_path: str, settings: Settings) -> None:
        """A commit may delete a table's file. An export is no tracked file, but a table may have it."""
        folder, name = os.path.split(file_path)
        if self._is_for_commit:
            repository_at(folder)
            self._named.add(file_path)
            if file_path in self._deleted and name in _OWN_FILES and self._source.is_folder(folder):
                self._add_folder(folder)
            if file_path in self._deleted or would_link(file_path, settings):
                return
        try:
            os.stat(file_path)
        except OSError as error:
            self._source.problems.append(cannot_read(file_path, error))

    def _report(self, file_paths: list[str], folder: str, top: str) -> None:
        """Any settings from `top` down may exclude a file. Those in an excluded folder are never read."""
        for above in reversed(folders_above(folder)):
            settings = self._finder.settings_in(above) if file_paths and is_within(above, top) else None
            if settings and settings.exclude:
                file_paths = [file_path for file_path in file_paths if not settings.excludes(file_path)]
        if file_paths and (project := self._project_in(folder)):
            project.reported.update(one for one in file_paths if os.path.basename(one) not in _OWN_FILES)

    def _add_outer_projects(self) -> None:
        """A table keeps its files, even those that have nearer settings."""
        starts = {*self._folders, *map(os.path.dirname, self._named)}
        outer = {file_path for folder in starts for file_path in self._finder.files_above(folder)}
        for file_path in sorted(outer - self._projects.keys()):
            if (settings := self._finder.load(file_path)) and self._links_what_was_asked(settings):
                self._project_of(settings)

    def _links_what_was_asked(self, settings: Settings) -> bool:
        if any(would_link(one, settings) and not settings.excludes(one) for one in self._named):
            return True
        return any(
            self._is_in_a_folder(file_path) and not settings.excludes(file_path)
            for glob in globs_of(settings)
            if any(is_within(glob.folder, one) or is_within(one, glob.folder) for one in self._folders)
            for file_path in self._source.matches(glob)
        )

    def _is_in_a_folder(self, file_path: str) -> bool:
        return any(is_within(file_path, folder) for folder in self._folders)

    def _link(self, project: Project) -> bool:
        """Finds the files of tables and `[joined]`. Returns False if the settings turn out to be bad."""
        settings = project.settings
        try:
            links = Links(settings, self._source)
            links.refuse_unmatched()
        except UserError as error:
            self._finder.reject(settings.file_path, error)
            return False
        project.linked = links.file_paths
        # A glob may fit a file that its search passes over. Alone, that would find none of the ids.
        project.reported -= {one for one in project.single if would_link(one, settings)}
        project.is_whole = bool(settings.file_path) and self._is_in_a_folder(settings.root)
        if self._folders:
            self._add_named_kinds(project)
        if project.is_whole:
            self._warn_of_idle_globs(settings)
        asked = {one for one in project.linked if one in self._named or self._is_in_a_folder(one)}
        if project.is_whole or settings.file_path in self._named or self._changes_links(settings, asked):
            project.reported |= {settings.file_path, *project.linked}
        elif asked:
            # What the settings declare wrongly, such as a renamed column, bears on each of their files.
            project.reported |= {settings.file_path, *asked}
        return True

    def _add_named_kinds(self, project: Project) -> None:
        """Adds the files that `[kinds]` names under a suffix which the search passes over."""
        settings = project.settings
        for kind, glob in settings.kinds:
            if kind == NO_KIND:
                continue
            project.reported.update(
                file_path
                for file_path in self._source.matches(glob)
                if not _is_searched_for(file_path)
                and self._is_in_a_folder(file_path)
                and not settings.excludes(file_path)
                and self._finder.settings_in(os.path.dirname(file_path)) is settings
            )

    def _warn_of_idle_globs(self, settings: Settings) -> None:
        """A file counts even if it is excluded, or not yet added to git."""
        sections = {
            "[kinds]": [glob for kind, glob in settings.kinds if kind != NO_KIND],
            "[joined]": [glob for _, glob in settings.joined],
            "[[read]]": settings.read_entries.own_globs,
        }
        for section, globs in sections.items():
            for glob in globs:
                if not (self._source.matches(glob) or Disk().matches(glob)):
                    message = Message(
                        "{glob!r} in {section} matches no file", glob=glob.written, section=section
                    )
                    self._source.warnings.append(UserError(message, Message("correct it, or delete it")))

    def _changes_links(self, settings: Settings, asked: set[str]) -> bool:
        """Returns whether a commit may have broken linked files that it does not hold."""
        if not (self._is_for_commit and settings.file_path):
            return False
        if not self._named.isdisjoint((*asked, *self._finder.inputs)):
            return True
        return any(would_link(one, settings) and not self._source.is_file(one) for one in self._named)


def _is_searched_for(file_path: str) -> bool:
    """Settings count too, as their folder may hold no other file that a search takes."""
    return file_path.lower().endswith(KIND_SUFFIXES) or file_path.rpartition("/")[2] in SETTINGS_FILES


def _leave_joined_files_to_their_project(projects: Iterable[Project]) -> None:
    """Under nearer settings, one part of a joined design would be judged as if it were the whole."""
    joined = {
        file_path
        for project in projects
        if project.settings.joined
        for file_path in project.linked & project.reported
        if is_joined(file_path, project.settings)
    }
    for project in projects:
        project.reported -= joined - project.linked
