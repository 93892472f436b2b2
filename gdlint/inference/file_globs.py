"""Short globs for some files, which take in tomorrow's files too, but none of today's others."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator

from gdlint.analysis.spelling import common_start
from gdlint.core.globs import Glob
from gdlint.inference.draft import common_folder, shared_folder_names, stem_of, suffix_of
from gdlint.inference.grouping import grouped
from gdlint.inference.quoting import glob_literal

# Deep enough that a path may start with `..`.
_ROOT = "/root" * 64


class FileGlobs:
    def __init__(self, reachable: list[str]) -> None:
        """`reachable` is sorted."""
        self._reachable = reachable

    def covering(
        self, file_paths: list[str], is_harmless: Callable[[str], bool] = lambda other: False
    ) -> list[str]:
        """Returns globs that match the files and, besides those, only harmless ones."""
        if len(file_paths) == 1:
            return [glob_literal(file_paths[0])]
        folder, wanted = common_folder(file_paths), set(file_paths)
        for pattern in _patterns(folder, file_paths):
            glob = posixpath.join(glob_literal(folder), pattern)
            matches = self.matches(glob, folder)
            if wanted.issubset(matches) and all(one in wanted or is_harmless(one) for one in matches):
                return [glob]
        depth = folder.count("/") + bool(folder)
        groups = grouped(file_paths, lambda one: (one.split("/")[depth:-1][:1] or [suffix_of(one)])[0])
        if len(groups) > 1:
            return [glob for group in groups for glob in self.covering(group, is_harmless)]
        stems = list(map(stem_of, file_paths))
        if any(re.search(r"[{},\\]", stem) for stem in stems):
            return list(map(glob_literal, file_paths))
        pattern = f"{{{','.join(stems)}}}{glob_literal(suffix_of(file_paths[0]))}"
        return [posixpath.join(glob_literal(folder), pattern)]

    def matches(self, written: str, folder: str = "") -> list[str]:
        """Returns a glob's files, which are all below a folder."""
        glob, start = Glob(_ROOT, written), f"{folder}/" if folder else ""
        first, end = (bisect_left(self._reachable, bound) for bound in (start, f"{start}\U0010ffff"))
        below = self._reachable[first:end]
        suffix = suffix_of(written).lower() if re.search(r"\.\w+$", written) else ""
        return [one for one in below if one.lower().endswith(suffix) and glob.match(_rooted(one))]


def _rooted(file_path: str) -> str:
    rooted = f"{_ROOT}/{file_path}"
    return posixpath.normpath(rooted) if file_path.startswith("../") else rooted


def _patterns(folder: str, file_paths: list[str]) -> Iterator[str]:
    names = [posixpath.basename(one) for one in file_paths]
    deep = "" if all(posixpath.dirname(one) == folder for one in file_paths) else "**/"
    suffix = glob_literal(suffix_of(names[0]))
    start = glob_literal(common_start(*names).rstrip("0123456789"))
    end = glob_literal(common_start(*(name[::-1] for name in names))[::-1])
    if deep and len(set(names)) == 1:
        yield deep + glob_literal(names[0])
    if not suffix:
        return
    for name in filter(None, shared_folder_names([one.removeprefix(folder) for one in file_paths])):
        yield f"**/{glob_literal(name)}/*{suffix}"
        yield f"**/{glob_literal(name)}/**/*{suffix}"
    yield f"{deep}*{suffix}"
    yield f"{deep}{start}*{suffix}"
    yield f"{deep}{start}[0-9]*{suffix}"
    yield f"{deep}*{end}"
    if deep:
        yield f"*/**/*{suffix}"
