"""Searches folders."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from gdlint.language.message import UserError
from gdlint.project.disk import cannot_read
from gdlint.project.file_paths import joined

_FOLDERS_OF_TOOLS = {"node_modules", "System Volume Information", "$RECYCLE.BIN", "lost+found"}
_COMPANION_FILES = ("~$", ".~", ".#", "._")
"""The lock files of office programs and Emacs start so, as does what macOS leaves on a share."""


def is_skipped_folder(folder: str) -> bool:
    """Returns True for a hidden folder, and for one that a tool fills."""
    parent, _, name = folder.rpartition("/")
    if name in ("Library", "Temp"):
        return os.path.isdir(f"{parent}/ProjectSettings")
    return name.startswith(".") or name in _FOLDERS_OF_TOOLS


def is_skipped_file(file_path: str) -> bool:
    return file_path.rpartition("/")[2].startswith(_COMPANION_FILES)


def walk(top: str, enters: Callable[[str], bool], problems: list[UserError]) -> Iterator[str]:
    """Yields every file below a folder.

    Linked folders come last, and no folder is read twice, so links may loop.
    """
    pending, seen = [top], set()
    linked: list[str] = []
    while pending or linked:
        folder = (pending or linked).pop()
        try:
            status = os.stat(folder)
            if (identity := (status.st_dev, status.st_ino or os.path.realpath(folder))) in seen:
                continue
            seen.add(identity)
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            problems.append(cannot_read(folder, error))
            continue
        for entry in entries:
            file_path = joined(folder, entry.name)
            is_link = entry.is_symlink()
            if os.path.isdir(file_path) if is_link else entry.is_dir():
                if not is_skipped_folder(file_path) and enters(file_path):
                    (linked if is_link else pending).append(file_path)
            elif (is_link or entry.is_file()) and not is_skipped_file(file_path):
                yield file_path


def reached_from(top: str, file_paths: Iterable[str], enters: Callable[[str], bool]) -> list[str]:
    """Returns those of some files below a folder that a walk would reach."""

    @cache
    def is_entered(folder: str) -> bool:
        if len(folder) <= len(top):
            return True
        return is_entered(os.path.dirname(folder)) and not is_skipped_folder(folder) and enters(folder)

    return [one for one in file_paths if is_entered(os.path.dirname(one)) and not is_skipped_file(one)]


class Listing:
    """It keeps paths in order, so that each of many globs looks only at those that start as it does."""

    def __init__(self, file_paths: Iterable[str]) -> None:
        self._sorted = sorted(file_paths, key=str.casefold)

    def starting_with(self, prefix: str) -> list[str]:
        """Returns the paths that start so, in any letter case."""
        first = bisect_left(self._sorted, prefix.casefold(), key=str.casefold)
        end = bisect_left(self._sorted, f"{prefix.casefold()}\U0010ffff", first, key=str.casefold)
        return self._sorted[first:end]
