"""Searches folders."""

import os
from collections.abc import Callable, Iterator

from gdlint.language.message import UserError
from gdlint.project.disk import cannot_read
from gdlint.project.file_paths import joined


def is_skipped_folder(folder: str) -> bool:
    """Hidden folders, and those that tools fill."""
    parent, _, name = folder.rpartition("/")
    if name in ("Library", "Temp"):
        return os.path.isdir(f"{parent}/ProjectSettings")
    return name.startswith(".") or name == "node_modules"


def walk(top: str, enters: Callable[[str], bool], problems: list[UserError]) -> Iterator[str]:
    """Every file below a folder. Linked folders come last, and no folder is read twice, so links may loop."""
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
            name = joined(folder, entry.name)
            is_link = entry.is_symlink()
            if os.path.isdir(name) if is_link else entry.is_dir():
                if not is_skipped_folder(name) and enters(name):
                    (linked if is_link else pending).append(name)
            elif is_link or entry.is_file():
                yield name
