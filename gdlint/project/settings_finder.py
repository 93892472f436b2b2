"""Finds and reads the settings that hold in a folder."""

import os
import re
from collections.abc import Iterator

from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import folders_above, joined, shown, spelled_as_on_disk
from gdlint.project.own_files import SETTINGS_FILES
from gdlint.project.sources.disk import Disk
from gdlint.project.sources.source import FileSource
from gdlint.settings.settings import Selection, Settings


class SettingsFinder:
    def __init__(self, source: FileSource, selection: Selection, config: str | None) -> None:
        """`config` is one settings file for every folder, in place of the nearest."""
        self.inputs: set[str] = set()
        """These are the settings files that were read, and the files that those name."""
        self.contents: dict[str, bytes] = {}
        """These are the bytes of those that could be read."""
        self.loaded: dict[str, Settings | None] = {}
        """They are listed by file. None stands for bad settings."""
        self.errors: dict[str, UserError] = {}
        """This says, by file, why settings are bad."""
        self._source = source
        self._selection = selection
        self._config = config
        self._defaults = Settings(selection)
        self._own_files: dict[str, str | None] = {}

    def settings_in(self, folder: str) -> Settings | None:
        """Returns the settings for a folder's files, or None if they are bad."""
        nearest = next(self.files_above(folder), None)
        return self.load(nearest) if nearest else self._defaults

    def files_above(self, folder: str) -> Iterator[str]:
        """Yields the settings files of a folder and of those above it, the nearest first."""
        if self._config:
            yield self._config
            return
        for above in folders_above(folder):
            if above not in self._own_files:
                candidates = (joined(above, name) for name in SETTINGS_FILES)
                self._own_files[above] = next(filter(self._holds_settings, candidates), None)
            if own_file := self._own_files[above]:
                yield own_file

    def load(self, file_path: str) -> Settings | None:
        if file_path not in self.loaded:
            from gdlint.documents.toml import TomlDocument
            from gdlint.settings.parsing import parse_settings

            try:
                document = TomlDocument(file_path, self._read(file_path))
                self.loaded[file_path] = parse_settings(document, self._selection, self._read_named)
            except UserError as error:
                self.loaded[file_path] = None
                self.reject(file_path, error)
        return self.loaded[file_path]

    def reject(self, file_path: str, error: UserError) -> None:
        self.errors[file_path] = error
        self._source.problems.append(error)

    def _holds_settings(self, file_path: str) -> bool:
        if self._source.is_file(file_path):
            return _is_for_gdlint(file_path, self._source)
        if os.path.isfile(file_path) and _is_for_gdlint(file_path, Disk()):
            self._source.warnings.append(not_obeyed(file_path))
        return False

    def _read(self, file_path: str) -> bytes:
        self.inputs.add(file_path)
        # Settings that were asked for by name are obeyed, tracked or not.
        is_only_on_disk = file_path == self._config and not self._source.is_file(file_path)
        source = Disk() if is_only_on_disk else self._source
        return self.contents.setdefault(file_path, source.read(file_path))

    def _read_named(self, file_path: str) -> bytes:
        """Reads a file that the settings name. Its letter case counts on Windows too, as it does on Linux."""
        on_disk = spelled_as_on_disk(file_path)
        if os.path.isfile(file_path) and on_disk != file_path and on_disk.lower() == file_path.lower():
            self.inputs.add(on_disk)
            raise UserError(in_other_case(on_disk))
        return self._read(file_path)


def not_obeyed(file_path: str) -> UserError:
    message = Message("{path} is not obeyed, as git does not track it", path=shown(file_path))
    return UserError(message, Message("`git add` it"))


def in_other_case(file_path: str) -> Message:
    return Message("letter case counts on every system, and the disk has {path}", path=shown(file_path))


def _is_for_gdlint(file_path: str, source: FileSource) -> bool:
    if os.path.basename(file_path) == SETTINGS_FILES[0]:
        return True
    if b"gdlint" not in (data := source.read(file_path)):
        return False
    from gdlint.documents.toml import TomlDocument

    document = TomlDocument(file_path, data)
    document.parse()
    if document.fault:
        return re.search(r"(?m)^\s*\[+\s*tool\.gdlint\b", document.text) is not None
    tools = document.value.get("tool")
    return isinstance(tools, dict) and "gdlint" in tools
