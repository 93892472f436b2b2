"""Lists the files that one repository holds, in a commit or in its index."""

import os
import sys
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from gdlint.project.file_paths import joined
from gdlint.project.git import Repository
from gdlint.project.walk import Listing

LINK = "120000"
_SUBMODULE = "160000"
_EMPTY_FILE = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
_AS_ON_DISK, _SPARSE, _MODIFIED = "H", "S", "C"
"""These are statuses of `git ls-files`, which lists a modified file a second time."""

DISK_IGNORES_CASE = sys.platform in ("win32", "darwin")
"""There, a file that is renamed to another letter case keeps its old spelling in git."""


def key_of(file_path: str) -> str:
    return file_path.lower() if DISK_IGNORES_CASE else file_path


class Entry(NamedTuple):
    repository: Repository
    file_path: str
    mode: str
    object_id: str
    is_stored: bool
    """This says whether it is read from git, and not from the disk."""
    is_left_out: bool
    """This says whether a sparse checkout keeps it off the disk."""

    @property
    def exists(self) -> bool:
        return self.is_stored or os.path.lexists(self.file_path)


class Tree:
    def __init__(self, repository: Repository, entries: Iterable[Entry], *, pins_submodules: bool) -> None:
        self.repository = repository
        self.pins_submodules = pins_submodules
        """This says whether a submodule counts as the commit recorded here, and not as its work tree."""
        self.files = {key_of(entry.file_path): entry for entry in entries}
        self.submodules = [entry for entry in self.files.values() if entry.mode == _SUBMODULE]
        for submodule in self.submodules:
            del self.files[key_of(submodule.file_path)]

    def below(self, folder: str, *, only_stored: bool) -> list[Entry]:
        prefix = key_of(joined(folder, ""))
        keys = self._stored.starting_with(prefix) if only_stored else self.files
        return [self.files[key] for key in keys if key.startswith(prefix)]

    @cached_property
    def _stored(self) -> Listing:
        return Listing(key for key, entry in self.files.items() if entry.is_stored)


def tree_of_commit(repository: Repository, commit: str, *, prefers_disk: bool = False) -> Tree:
    """If it `prefers_disk`, a file that the work tree has unchanged is read there, past git's filters."""
    staged = tree_of_index(repository, is_staged=True).files if prefers_disk else {}
    entries = []
    for line in repository.lines("ls-tree", "-r", "-z", commit):
        details, _, path = line.partition("\t")
        mode, _, object_id = details.split()
        file_path = joined(repository.root, path)
        now = staged.get(key_of(file_path))
        is_stored = now is None or now.is_stored or now.object_id != object_id
        entries.append(
            Entry(repository, file_path, mode, object_id, is_stored, bool(now and now.is_left_out))
        )
    return Tree(repository, entries, pins_submodules=True)


def tree_of_index(repository: Repository, *, is_staged: bool = False) -> Tree:
    """Unless `is_staged`, the index only says which files exist, and they are read from the disk."""
    entries = {}
    root = joined(repository.root, "")
    for line in repository.lines("ls-files", "-z", "-v", "--stage", *(["--modified"] if is_staged else [])):
        details, _, path = line.partition("\t")
        status, mode, object_id, _ = details.split()
        is_left_out = status.upper() == _SPARSE and not os.path.lexists(root + path)
        is_stored = status != _AS_ON_DISK if is_staged else is_left_out
        entries[path] = Entry(repository, root + path, mode, object_id, is_stored, is_left_out)
        if status == _MODIFIED and object_id == _EMPTY_FILE:  # `git add -N` leaves it out of the commit.
            del entries[path]
    return Tree(repository, entries.values(), pins_submodules=is_staged)
