"""A file path is absolute, has `/` on every system, and is spelled as the disk spells it."""

import os
from functools import lru_cache

from gdlint.language.message import Message, UserError


def file_path_of(typed: str) -> str:
    """Returns the file path for a path that a user or an editor gave."""
    try:
        return spelled_as_on_disk(os.path.abspath(typed).replace(os.sep, "/"))
    except FileNotFoundError:
        raise UserError(Message("the working folder no longer exists")) from None


def spelled_as_on_disk(file_path: str) -> str:
    """Returns the path in its own letter case, where the disk takes any, as on Windows and macOS."""
    drive, rest = os.path.splitdrive(file_path)
    spelled = drive.lower() if drive.startswith("//") else drive.upper()
    for name in rest.strip("/").split("/"):
        spelled = joined(spelled, _name_on_disk(f"{spelled}/", name))
    return spelled


def _name_on_disk(folder: str, name: str) -> str:
    other_case = name.swapcase()
    if other_case == name or not (os.path.lexists(folder + other_case) and os.path.lexists(folder + name)):
        return name
    try:
        spellings = _spellings_in(folder, os.stat(folder).st_mtime_ns).get(name.lower(), [name])
    except OSError:
        return name
    return name if name in spellings else spellings[0]


@lru_cache(maxsize=256)
def _spellings_in(folder: str, changed_at: int) -> dict[str, list[str]]:
    """The time is only part of the cache's key, so that a rename is seen."""
    spellings: dict[str, list[str]] = {}
    for name in os.listdir(folder):
        spellings.setdefault(name.lower(), []).append(name)
    return spellings


def shown(file_path: str) -> str:
    """Returns the path from the working folder, as valid Unicode."""
    try:
        here = _spelled_folder(os.getcwd())
        if file_path.startswith(prefix := joined(here, "")):
            path = file_path.removeprefix(prefix)
        else:
            path = os.path.relpath(file_path, here).replace(os.sep, "/")
    except (ValueError, OSError):  # It is on another drive, or there is no working folder.
        path = file_path
    return os.fsencode(path).decode(errors="backslashreplace")


_spelled_folder = lru_cache(maxsize=1)(file_path_of)


def is_within(file_path: str, folder: str) -> bool:
    return file_path == folder or file_path.startswith(joined(folder, ""))


@lru_cache(maxsize=64)
def folders_above(folder: str) -> list[str]:
    """Returns the folder itself, then each parent."""
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def joined(folder: str, name: str) -> str:
    return f"{folder.rstrip('/')}/{name}"
