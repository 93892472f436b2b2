"""Reads the files that git tracks. Tables also see the exports that git ignores, from the disk."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from functools import cache

from gdlint.core.globs import Glob
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import is_within, joined, shown, spelled_as_on_disk
from gdlint.project.git import Repository, real_folder, repository_at, repository_of
from gdlint.project.sources.disk import Disk
from gdlint.project.sources.lfs import follow_pointer
from gdlint.project.sources.source import Content, FileSource, IsWanted
from gdlint.project.sources.tree import (
    DISK_IGNORES_CASE,
    LINK,
    Entry,
    Tree,
    key_of,
    tree_of_commit,
    tree_of_index,
)
from gdlint.project.walk import Listing, reached_from

_MOST_LINKS = 40


class Tracked(FileSource):
    def __init__(self, pinned: Tree | None = None) -> None:
        """`pinned` stands in for its repository's index. Any other repository is taken as it is."""
        super().__init__()
        self._pinned = pinned
        self._disk = Disk()
        self.problems = self._disk.problems
        self._real_folder = cache(real_folder)
        self._tree_of = cache(self._find_tree)
        self._index_of = cache(lambda root: tree_of_index(Repository(root)))
        self._submodule_tree = cache(self._open_submodule)
        self._stored_below = cache(self._list_stored)
        self._exports: dict[str, bool] = {}

    def is_file(self, file_path: str) -> bool:
        entry = self._entry(file_path)
        return entry is not None and entry.exists

    def is_folder(self, file_path: str) -> bool:
        if os.path.lexists(file_path):
            return os.path.isdir(file_path)
        return any(self._entries_below(file_path, only_stored=True))

    def search(self, folder: str, enters: IsWanted, takes: IsWanted) -> Iterable[str]:
        repository_at(folder)
        found = []
        for file_path, entry in self._entries_below(folder):
            # What a sparse checkout leaves out is read only for the tables that need it.
            if takes(file_path) and entry.exists and not entry.is_left_out:
                found.append(_spelled(file_path))
        return reached_from(folder, found, enters)

    def matches(self, glob: Glob) -> list[str]:
        on_disk = self._disk.matches(glob)
        untracked = {file_path for file_path in on_disk if self._entry(file_path) is None}
        left_out = untracked - self.exports_among(untracked)
        found = {key_of(file_path): file_path for file_path in (*self.stored_matches(glob), *on_disk)}
        return [file_path for file_path in found.values() if file_path not in left_out]

    def stored_matches(self, glob: Glob) -> list[str]:
        """Returns those of a glob's files that are read from git."""
        listing = self._stored_below(glob.folder, glob.is_deep)
        return list(filter(glob.match, listing.starting_with(glob.prefix)))

    def exports_among(self, untracked: Iterable[str]) -> set[str]:
        """Returns the files that git is not meant to track: it ignores them, or they lie outside."""
        untracked = list(untracked)
        asked: dict[Repository, dict[str, str]] = {}
        for file_path in untracked:
            if file_path not in self._exports:
                folder = self._real_folder(os.path.dirname(file_path))
                tree = self._tree_of(folder)
                self._exports[file_path] = True
                if tree and tree.repository.root == repository_of(folder):
                    asked.setdefault(tree.repository, {})[self._real_path(file_path)] = file_path
        for repository, by_real_path in asked.items():
            ignored = repository.ignored_among(by_real_path)
            self._exports |= {file_path: real in ignored for real, file_path in by_real_path.items()}
        return {file_path for file_path in untracked if self._exports[file_path]}

    def read(self, file_path: str) -> bytes:
        entry = self._stored(file_path)
        return self._disk.read(file_path) if entry is None else self._read_stored(entry)

    def content(self, file_path: str) -> Content:
        entry = self._stored(file_path)
        return self._disk.content(file_path) if entry is None else Content.of(self._read_stored(entry))

    def stamp(self, file_path: str) -> object:
        entry = self._entry(file_path)
        return entry.object_id if entry and entry.is_stored else self._disk.stamp(file_path)

    def _stored(self, file_path: str) -> Entry | None:
        """Returns None for a file that is read from the disk, and raises `UserError` for an untracked one."""
        entry = self._entry(file_path)
        if entry is None and os.path.lexists(file_path) and not self.exports_among([file_path]):
            raise UserError(
                Message("git does not track {path}", path=shown(file_path)), Message("`git add` it")
            )
        return entry if entry and entry.is_stored else None

    def _read_stored(self, entry: Entry) -> bytes:
        return follow_pointer(entry.repository, entry.file_path, _object_of(entry))

    def _entry(self, file_path: str) -> Entry | None:
        """A link that is read from git gives the entry of its target."""
        for _ in range(_MOST_LINKS):
            tree = self._tree_of(self._real_folder(os.path.dirname(file_path)))
            entry = tree.files.get(key_of(self._real_path(file_path))) if tree else None
            if entry is None or not (entry.is_stored and entry.mode == LINK):
                return entry
            target = os.fsdecode(_object_of(entry))
            file_path = posixpath.normpath(posixpath.join(os.path.dirname(entry.file_path), target))
        return None

    def _real_path(self, file_path: str) -> str:
        folder, name = os.path.split(file_path)
        return joined(self._real_folder(folder), name)

    def _find_tree(self, folder: str) -> Tree | None:
        if not (self._pinned and is_within(folder, self._pinned.repository.root)):
            root = repository_of(folder)
            tree = self._index_of(root) if root else None
        else:
            tree = self._pinned
        while tree and (inner := [one for one in tree.submodules if is_within(folder, one.file_path)]):
            tree = self._submodule_tree(inner[0], tree.pins_submodules)
        return tree

    def _open_submodule(self, submodule: Entry, is_pinned: bool) -> Tree | None:
        """Returns None if it was never cloned. Raises `UserError` if it lacks the commit."""
        root = submodule.file_path
        if repository_of(root) == root:
            if not is_pinned:
                return self._index_of(root)
            repository = Repository(root)
        else:
            name = root.removeprefix(joined(submodule.repository.root, ""))
            repository = Repository(root, joined(submodule.repository.git_folder, f"modules/{name}"))
            if not (is_pinned and os.path.isdir(repository.git_folder)):
                return None
        if repository.commit_of(submodule.object_id) is None:
            raise _lacks_submodule(root)
        return tree_of_commit(repository, submodule.object_id)

    def _entries_below(
        self, folder: str, *, is_deep: bool = True, only_stored: bool = False
    ) -> Iterator[tuple[str, Entry]]:
        """Yields each with its path from the folder as it was given, which may be through a link."""
        real = self._real_folder(folder)
        prefix, start = joined(folder, ""), len(joined(real, ""))
        trees = [self._tree_of(real)]
        for tree in filter(None, trees):
            for entry in tree.below(real, only_stored=only_stored):
                yield prefix + entry.file_path[start:], entry
            inner = [one for one in tree.submodules if is_deep and is_within(one.file_path, real)]
            trees += [self._submodule_tree(one, tree.pins_submodules) for one in inner]

    def _list_stored(self, folder: str, is_deep: bool) -> Listing:
        real = self._real_folder(folder)
        is_in_repository = repository_of(real) is not None
        if is_in_repository and self._tree_of(real) is None:
            raise _lacks_submodule(folder)
        stored = [path for path, _ in self._entries_below(folder, is_deep=is_deep, only_stored=True)]
        return Listing(reached_from(folder, stored, lambda _: is_deep))


def _spelled(file_path: str) -> str:
    return spelled_as_on_disk(file_path) if DISK_IGNORES_CASE else file_path


def _object_of(entry: Entry) -> bytes:
    data = entry.repository.read_object(entry.object_id)
    if data is None:
        message = Message("this clone does not hold {path}, which is needed", path=shown(entry.file_path))
        raise UserError(message, Message("add it to the sparse checkout, or clone without --filter"))
    return data


def _lacks_submodule(folder: str) -> UserError:
    message = Message("the submodule that holds {path} is missing, or out of date", path=shown(folder))
    return UserError(message, Message("run `git submodule update --init --recursive`, without --depth"))
