"""Reads the files on disk, less those that git ignores, plus those that a sparse checkout leaves out."""

import os
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from gdlint.core.globs import Glob
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import joined
from gdlint.project.git import GitIsMissing, Repository, real_folder, repository_of
from gdlint.project.sources.disk import Disk
from gdlint.project.sources.source import Content, IsWanted

if TYPE_CHECKING:
    from gdlint.project.sources.tracked import Tracked


class WorkTree(Disk):
    def __init__(self) -> None:
        super().__init__()
        self._is_sparse = cache(_is_in_sparse_checkout)

    def is_file(self, file_path: str) -> bool:
        return super().is_file(file_path) or self._is_left_out(file_path)

    def search(self, folder: str, enters: IsWanted, takes: IsWanted) -> Iterable[str]:
        ignored = self._ignored_below(folder)

        def enters_unless_ignored(inner: str) -> bool:
            if inner in ignored or not enters(inner):
                return False
            if os.path.lexists(joined(inner, ".git")):
                ignored.update(self._ignored_below(inner))
            return True

        return [one for one in super().search(folder, enters_unless_ignored, takes) if one not in ignored]

    def matches(self, glob: Glob) -> list[str]:
        left_out = self._tracked.stored_matches(glob) if self._is_sparse(glob.folder) else []
        return [*super().matches(glob), *left_out]

    def read(self, file_path: str) -> bytes:
        return self._tracked.read(file_path) if self._is_left_out(file_path) else super().read(file_path)

    def content(self, file_path: str) -> Content:
        return (
            Content.of(self.read(file_path)) if self._is_left_out(file_path) else super().content(file_path)
        )

    def stamp(self, file_path: str) -> object:
        return self._tracked.stamp(file_path) if self._is_left_out(file_path) else super().stamp(file_path)

    def _is_left_out(self, file_path: str) -> bool:
        if os.path.lexists(file_path) or not self._is_sparse(os.path.dirname(file_path)):
            return False
        return self._tracked.is_file(file_path)

    @cached_property
    def _tracked(self) -> "Tracked":
        from gdlint.project.sources.tracked import Tracked

        return Tracked()

    def _ignored_below(self, folder: str) -> set[str]:
        real = real_folder(folder)
        if not (root := repository_of(real)):
            return set()
        try:
            return {joined(folder, path) for path in Repository(root).ignored_below(real)}
        except UserError as error:
            # Git is optional, so its absence matters only where it has something to ignore.
            if not isinstance(error, GitIsMissing) or os.path.exists(joined(root, ".gitignore")):
                message = Message("the files that git ignores are linted too: {reason}", reason=error.message)
                self.warnings.append(UserError(message, error.help))
            return set()


def _is_in_sparse_checkout(folder: str) -> bool:
    root = repository_of(folder)
    return root is not None and Repository(root).is_sparse
