"""Finds the settings and the files of a run, and groups the files as they must be judged."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gdlint.core.finding import BadSetting
from gdlint.core.globs import Glob
from gdlint.documents.document import MAX_BYTES, Document, UnopenedDocument
from gdlint.documents.formats import KIND_SUFFIXES, open_document
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError
from gdlint.project import git
from gdlint.project.disk import cannot_read, read_bytes, read_document
from gdlint.project.file_paths import folders_above, is_within, joined
from gdlint.project.walk import is_skipped_folder, walk
from gdlint.settings.settings import Selection, Settings

SETTINGS_FILES = ("gdlint.toml", "pyproject.toml")
BASELINE_FILE = "gdlint-baseline.json"


class Options(NamedTuple):
    config: str | None = None
    """One settings file for every file, in place of the nearest."""
    tracked: bool = False
    selection: Selection = Selection()


class Project:
    """The files of a run that share their settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.reported: set[str] = set()
        """The files that were asked for, which may include the settings' own."""
        self.linked: set[str] = set()
        """The files of tables and `[joined]`. They are read together, asked for or not."""

    @property
    def single(self) -> list[str]:
        """The files that are judged each by itself. Some may turn out to be other JSON."""
        return sorted(self.reported - self.linked - {self.settings.file_path})

    @property
    def is_whole(self) -> bool:
        return self.settings.file_path in self.reported


class Workspace:
    def __init__(self, options: Options, overlay: dict[str, bytes] | None = None) -> None:
        self.options = options
        self.overlay = {} if overlay is None else overlay
        """Contents that stand in for what is on disk."""
        self.problems: list[UserError] = []
        """Paths that could not be read and settings that are bad. The rest is still linted."""
        self.inputs: set[str] = set()
        """The settings files that were read, and the files that those name."""
        self._defaults = Settings(options.selection)
        self._by_folder: dict[str, Settings | None] = {}
        self._by_name: dict[str, Settings | None] = {}
        self._tracked: dict[str, set[str]] = {}
        self._listings: dict[tuple[str, bool], list[str]] = {}

    def projects(self, names: Collection[str]) -> list[Project]:
        """What to lint for some files and folders."""
        projects: dict[str, Project] = {}

        @cache
        def project_in(folder: str) -> Project | None:
            settings = self.settings_in(folder)
            return projects.setdefault(settings.file_path, Project(settings)) if settings else None

        folders = []
        for name in names:
            is_folder = name not in self.overlay and os.path.isdir(name)
            top = name if is_folder else os.path.dirname(name)
            if not (nearest := project_in(top)) or not (is_folder or self._exists(name)):
                continue
            folders += [name] * is_folder
            for folder, found in _by_folder(self._search(name, nearest.settings) if is_folder else [name]):
                if (kept := self._not_excluded(found, folder, top)) and (project := project_in(folder)):
                    project.reported.update(kept.difference(joined(folder, own) for own in SETTINGS_FILES))
        return [project for project in projects.values() if self._link(project, names, folders)]

    def settings_in(self, folder: str) -> Settings | None:
        """The settings for a folder's files, or None if they are bad."""
        if self.options.config:
            return self._load(self.options.config)
        if folder not in self._by_folder:
            own = next(filter(self._holds_settings, (joined(folder, name) for name in SETTINGS_FILES)), None)
            parent = os.path.dirname(folder)
            if own or parent == folder:
                self._by_folder[folder] = self._load(own) if own else self._defaults
            else:
                self._by_folder[folder] = self.settings_in(parent)
        return self._by_folder[folder]

    def read(self, name: str, settings: Settings) -> File:
        """Raises `UserError` if the file cannot be read."""
        if not settings.opens(name):
            return File(UnopenedDocument(name), settings)
        return File(self.document(name, settings.reading_of(name)), settings)

    def document(self, name: str, reading: Reading = BY_SUFFIX) -> Document:
        if (data := self.overlay.get(name)) is None:
            return read_document(name, reading)
        return open_document(name, data[:MAX_BYTES], reading, is_too_large=len(data) > MAX_BYTES)

    def unit(self, names: Iterable[str], settings: Settings) -> Unit:
        return Unit([self.read(name, settings) for name in sorted(names)], settings)

    def bytes_of(self, name: str) -> bytes:
        return self.overlay[name] if name in self.overlay else read_bytes(name)

    def _not_excluded(self, names: set[str], folder: str, top: str) -> set[str]:
        """By any settings from a searched folder down. Those in an excluded folder are never read."""
        for above in reversed(folders_above(folder)):
            if names and is_within(above, top) and (settings := self.settings_in(above)) and settings.exclude:
                names = {name for name in names if not settings.excludes(name)}
        return names

    def _exists(self, name: str) -> bool:
        if name in self.overlay:
            return True
        try:
            os.stat(name)
        except OSError as error:
            self.problems.append(cannot_read(name, error))
            return False
        if not self.options.tracked:
            return True
        # Git is asked once, however many files a hook hands us.
        root = git.repository_of(os.path.dirname(name)) or os.path.dirname(name)
        if root not in self._tracked:
            self._tracked[root] = set(git.tracked(root))
        return name in self._tracked[root]

    def _search(self, folder: str, settings: Settings) -> Iterator[str]:
        suffixes = (*KIND_SUFFIXES, *(f"/{name}" for name in SETTINGS_FILES))
        if self.options.tracked:

            @cache
            def is_skipped(parent: str) -> bool:
                return parent != folder and (is_skipped_folder(parent) or is_skipped(os.path.dirname(parent)))

            names = git.tracked(folder, *KIND_SUFFIXES, *SETTINGS_FILES)
            found: Iterable[str] = (
                n for n in names if not is_skipped(os.path.dirname(n)) and os.path.lexists(n)
            )
        else:
            ignored = git.ignored(folder)
            names_on_disk = walk(
                folder, lambda name: name not in ignored and not settings.excludes(name), self.problems
            )
            found = (name for name in names_on_disk if name not in ignored)
        return (
            name
            for name in found
            if name.lower().endswith(suffixes) and not name.endswith(f"/{BASELINE_FILE}")
        )

    def _link(self, project: Project, named: Collection[str], folders: list[str]) -> bool:
        """Finds the files of tables and `[joined]`. False if the settings turn out to be bad."""
        settings = project.settings
        for _, glob in settings.joined:
            project.linked.update(name for name in self._matches(glob) if not settings.excludes(name))
        for table in settings.tables:
            for glob, setting, is_base, is_optional in table.globs:
                names = [name for name in self._matches(glob) if is_base or not settings.excludes(name)]
                if not (names or is_optional):
                    message = Message("{glob!r} matches no file", glob=glob.written)
                    help = Message(
                        "globs start at the folder of the settings; with --tracked, add the files to git"
                    )
                    self.problems.append(settings.error(BadSetting(setting, message, help)))
                    return False
                project.linked.update(names)
        if settings.file_path and any(is_within(settings.root, folder) for folder in folders):
            project.reported |= {settings.file_path, *project.linked}
        project.reported |= project.linked.intersection(named)
        project.reported.update(
            name for name in project.linked for folder in folders if is_within(name, folder)
        )
        return True

    def _matches(self, glob: Glob) -> list[str]:
        """These include files that git ignores, as exports often are."""
        key = glob.folder, glob.is_deep
        if key not in self._listings:
            exists = os.path.isdir(glob.folder)
            names = set(walk(glob.folder, lambda _: glob.is_deep, self.problems) if exists else ())
            if self.options.tracked and exists and git.repository_of(glob.folder):
                names -= git.untracked(glob.folder)
            self._listings[key] = [name for name in names if not name.endswith(f"/{BASELINE_FILE}")]
        return [name for name in {*self._listings[key], *self.overlay} if glob.match(name)]

    def _holds_settings(self, name: str) -> bool:
        if name not in self.overlay and not os.path.isfile(name):
            return False
        return name.endswith("/gdlint.toml") or bool(
            re.search(rb"(?m)^\s*\[+\s*tool\.gdlint\b", self.bytes_of(name))
        )

    def _load(self, name: str) -> Settings | None:
        def read(input: str) -> bytes:
            self.inputs.add(input)
            return self.bytes_of(input)

        if name not in self._by_name:
            from gdlint.documents.toml import TomlDocument
            from gdlint.settings.parsing import parse_settings

            try:
                self._by_name[name] = parse_settings(
                    TomlDocument(name, read(name)), self.options.selection, read
                )
            except UserError as error:
                self.problems.append(error)
                self._by_name[name] = None
        return self._by_name[name]


def _by_folder(names: Iterable[str]) -> Iterable[tuple[str, set[str]]]:
    folders: dict[str, set[str]] = {}
    for name in names:
        folders.setdefault(os.path.dirname(name), set()).add(name)
    return folders.items()
