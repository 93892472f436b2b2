"""Waits for the files of a run to change."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import watchfiles

from gdlint.language.message import UserError
from gdlint.project.baselines import Baselines
from gdlint.project.disk import read_bytes
from gdlint.project.file_paths import file_path_of, folders_above
from gdlint.project.links import globs_of
from gdlint.project.walk import is_skipped_file
from gdlint.project.workspace import Options, Workspace

_QUIET_SECONDS = 0.15
"""A save is over once the files have stood still for so long."""
_SECONDS_FOR_A_SAVE = 1.0
"""Excel moves the old file away before it gives the new one its name, so a lost file is waited for."""
_SECONDS_BETWEEN_LOOKS = 2.0
_IDLE_FOR_A_LOOK = 20
"""A share may send no events, so the disk is polled too. The wait is so many times as long as a poll."""
_PROBLEMS = ""
"""What stops a run is compared like a file, under this key."""


class _Snapshot(NamedTuple):
    stamps: dict[str, object]
    """There is one for every file that a run would read."""
    folders: frozenset[str]
    seconds: float
    """This is how long the snapshot took."""


class Watcher:
    """Events only say when to look. What has changed is told by comparing the files."""

    def __init__(self, options: Options, file_paths: Callable[[], list[str]], output: str | None) -> None:
        self._options = options
        self._file_paths = file_paths
        self._output = file_path_of(output) if output else None

    def changes(self) -> Iterator[None]:
        """Yields at once, and then after each change."""
        seen = self._snapshot()
        yield
        while True:
            folders = seen.folders
            for _ in self._events(seen):
                now = self._snapshot()
                if now.stamps != seen.stamps:
                    now = self._settled(now, seen)
                if now.stamps != seen.stamps:
                    yield
                seen = now
                if now.folders != folders:
                    break

    def _events(self, snapshot: _Snapshot) -> Iterator[object]:
        """Yields after a burst of events, and now and then without one."""
        patience = max(_SECONDS_BETWEEN_LOOKS, _IDLE_FOR_A_LOOK * snapshot.seconds)
        yield None  # A file may have been saved while nothing was listening.
        # The system may have no more watches to give, or a folder may have gone.
        with suppress(OSError, RuntimeError):
            yield from watchfiles.watch(
                *snapshot.folders,
                watch_filter=lambda _, path: _may_matter(path.replace(os.sep, "/")),
                rust_timeout=round(patience * 1000),
                yield_on_timeout=True,
                ignore_permission_denied=True,
            )
        while True:
            time.sleep(patience)
            yield None

    def _settled(self, now: _Snapshot, seen: _Snapshot) -> _Snapshot:
        """Waits for a save to end. A file that is still locked has no stamp, so it is looked at again."""
        deadline = time.monotonic() + _SECONDS_FOR_A_SAVE
        while True:
            time.sleep(_QUIET_SECONDS)
            before, now = now, self._snapshot()
            is_late = time.monotonic() > deadline
            if is_late or (now.stamps == before.stamps and now.stamps.keys() >= seen.stamps.keys()):
                changed = (path for path, stamp in now.stamps.items() if stamp != seen.stamps.get(path))
                locked = list(filter(_is_locked, changed))
                if is_late or not locked:
                    return now._replace(stamps=now.stamps | dict.fromkeys(locked))

    def _snapshot(self) -> _Snapshot:
        started = time.monotonic()
        workspace, asked = Workspace(self._options), self._file_paths()
        baselines = Baselines(workspace.source)
        file_paths: set[str] = set()
        with suppress(UserError):
            for project in workspace.projects(asked):
                file_paths.update(project.linked, project.single)
                for folder in {project.settings.root, *map(os.path.dirname, project.single)} - {""}:
                    baselines.of(project.settings, folder)
        file_paths.update(workspace.inputs, baselines.loaded)
        folders = {path if os.path.isdir(path) else os.path.dirname(path) for path in asked}
        for settings in filter(None, workspace.finder.loaded.values()):
            folders.update(glob.folder for glob in globs_of(settings))
            folders.add(settings.root)
        stamps = {path: workspace.source.stamp(path) for path in file_paths if path != self._output}
        stamps[_PROBLEMS] = [str(problem.message) for problem in workspace.problems]
        return _Snapshot(stamps, _outermost(folders), time.monotonic() - started)


def _is_locked(file_path: str) -> bool:
    try:
        if os.path.isfile(file_path):
            read_bytes(file_path, 0)
    except UserError:
        return True
    return False


def _may_matter(file_path: str) -> bool:
    return "/.git/" not in file_path and not is_skipped_file(file_path)


def _outermost(folders: set[str]) -> frozenset[str]:
    existing = set(filter(os.path.isdir, folders))
    return frozenset(folder for folder in existing if existing.isdisjoint(folders_above(folder)[1:]))
