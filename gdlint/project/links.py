"""Finds the files that settings link by tables and `[joined]`."""

import os

from gdlint.core.finding import BadSetting
from gdlint.core.globs import Glob
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.project.file_paths import folders_above, joined, shown
from gdlint.project.git import repository_of
from gdlint.project.own_files import BASELINE_FILE
from gdlint.project.settings_finder import in_other_case
from gdlint.project.sources.disk import Disk
from gdlint.project.sources.source import FileSource
from gdlint.project.walk import walk
from gdlint.settings.settings import Settings


def globs_of(settings: Settings) -> list[Glob]:
    of_tables = [entry.glob for table in settings.tables for entry in table.globs]
    return [*(glob for _, glob in settings.joined), *of_tables]


def is_joined(file_path: str, settings: Settings) -> bool:
    return any(glob.match(file_path) for _, glob in settings.joined)


def would_link(file_path: str, settings: Settings) -> bool:
    """Returns whether a glob matches the path, be there a file or not."""
    return bool(settings.tables_of(file_path)) or is_joined(file_path, settings)


class Links:
    def __init__(self, settings: Settings, source: FileSource) -> None:
        self.file_paths: set[str] = set()
        self._settings = settings
        self._source = source
        self._unmatched: list[tuple[Glob, Path]] = []
        for _, glob in settings.joined:
            self.file_paths.update(self._matches(glob, is_base=False))
        for table in settings.tables:
            for entry in table.globs:
                found = self._matches(entry.glob, entry.is_base)
                self.file_paths.update(found)
                if not (found or entry.is_optional):
                    self._unmatched.append((entry.glob, entry.setting))

    def refuse_unmatched(self) -> None:
        """Raises `SettingsError` for a glob of a table that matches no file."""
        for glob, setting in self._unmatched:
            message = Message("{glob!r} matches no file", glob=glob.written)
            raise self._settings.error(BadSetting(setting, message, self._help_for(glob)))

    def _matches(self, glob: Glob, is_base: bool) -> list[str]:
        found = [one for one in self._source.matches(glob) if os.path.basename(one) != BASELINE_FILE]
        return found if is_base else [one for one in found if not self._settings.excludes(one)]

    def _help_for(self, glob: Glob) -> Message:
        if on_disk := Disk().matches(glob):
            if self._settings.excludes(on_disk[0]):
                return Message('"exclude" leaves out all of its files')
            return Message("with --tracked, add the files to git")
        if others := Disk().matches(Glob(self._settings.root, glob.written, takes_any_file=True)):
            return Message(
                "a glob that ends in * takes only JSON files, so give the suffix of {path}",
                path=shown(others[0]),
            )
        if misspelled := _match_in_other_case(glob, self._settings.root):
            return in_other_case(misspelled)
        if _is_in_empty_submodule(glob.folder):
            return Message("if they are in a submodule, run `git submodule update --init`")
        return Message("globs start at the folder of the settings")


def _is_in_empty_submodule(folder: str) -> bool:
    root = repository_of(folder)
    if root is None or not os.path.exists(joined(root, ".gitmodules")):
        return False
    nearest = next(filter(os.path.isdir, folders_above(folder)))
    return os.access(nearest, os.R_OK) and not os.listdir(nearest)


def _match_in_other_case(glob: Glob, root: str) -> str | None:
    target = f"{glob.folder.rstrip('/')}/".lower()

    def enters(folder: str) -> bool:
        inside = f"{folder}/".lower()
        return target.startswith(inside) or (glob.is_deep and inside.startswith(target))

    return next(filter(glob.matches_in_any_case, walk(root, enters, [])), None)
