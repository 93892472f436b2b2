"""Short globs for a table's files, and ids from their paths."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from gdlint.analysis.spelling import common_start
from gdlint.core.globs import Glob
from gdlint.inference.grouping import grouped
from gdlint.inference.identity import Identity
from gdlint.inference.parts import common_folder
from gdlint.inference.quoting import glob_literal

# Deep enough that a path may start with `..`.
_ROOT = "/root" * 64


class Listing:
    """The files that a table's glob must not take in by accident."""

    def __init__(self, names: Iterable[str], lists: set[str]) -> None:
        self.lists = lists
        """The data files that hold a list."""
        self._below: dict[str, list[str]] = defaultdict(list)
        for name in names:
            folder = name
            while folder:
                folder = posixpath.dirname(folder)
                self._below[folder].append(name)

    def globs(self, files: list[str], harmless: set[str]) -> list[str]:
        """They match the files, and besides those only harmless ones."""
        if glob := self._one_glob(files, harmless):
            return [glob]
        globs: list[str] = []
        for neighbours in grouped(files, posixpath.dirname):
            glob = self._one_glob(neighbours, harmless)
            globs += [glob] if glob else map(glob_literal, neighbours)
        return globs

    def _one_glob(self, files: list[str], harmless: set[str]) -> str | None:
        if len(files) == 1:
            return glob_literal(files[0])
        folder = common_folder(files)
        globs = (_inside(folder, pattern) for pattern in _patterns(folder, files))
        return next((glob for glob in globs if self._fits(glob, folder, files, harmless)), None)

    def _fits(self, written: str, folder: str, files: list[str], harmless: set[str]) -> bool:
        glob, wanted = Glob(_ROOT, written), set(files)
        strangers = (name for name in self._below[folder] if name not in wanted and name not in harmless)
        return all(_match(glob, name) for name in files) and not any(_match(glob, name) for name in strangers)

    def path_identities(self, files: list[str]) -> Iterator[Identity]:
        """For one record a file: its path, and that after a namespace that a folder above it gives."""
        folder, suffix = common_folder(files), posixpath.splitext(files[0])[1]
        choices = [("<name>", _inside(folder, f"<name>{suffix}"), folder)]
        steps = folder.split("/")
        for depth in range(max(len(steps) - 3, 0), len(steps) - 1):
            above, below = "/".join(steps[:depth]), glob_literal("/".join(steps[depth + 1 :]))
            choices.insert(1, ("<ns>:<name>", _inside(above, f"<ns>/{below}/<name>{suffix}"), above))
        for template, written, top in choices:
            if self._fits(written, top, files, set()):
                glob = Glob(_ROOT, written)
                captures = [found.groupdict().values() for name in files if (found := _match(glob, name))]
                yield Identity(template, list(map(":".join, captures)), is_sure=False, glob=written)


def _match(glob: Glob, name: str) -> re.Match[str] | None:
    return glob.match(posixpath.normpath(f"{_ROOT}/{name}"))


def _inside(folder: str, pattern: str) -> str:
    return posixpath.join(glob_literal(folder), pattern)


def _patterns(folder: str, files: list[str]) -> Iterator[str]:
    names = [posixpath.basename(name) for name in files]
    deep = "" if all(posixpath.dirname(name) == folder for name in files) else "**/"
    suffix = posixpath.splitext(names[0])[1]
    start = common_start(*names).rstrip("0123456789")
    end = common_start(*(name[::-1] for name in names))[::-1]
    if deep and len(set(names)) == 1:
        yield deep + glob_literal(names[0])
    yield f"{deep}*{suffix}"
    yield f"{deep}{glob_literal(start)}*{suffix}"
    yield f"{deep}{glob_literal(start)}[0-9]*{suffix}"
    yield f"{deep}*{glob_literal(end)}"
