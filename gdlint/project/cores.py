"""Lints single files, on several cores when the work pays for starting them."""

import os
import time
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gdlint.engine.accepted import Accepted
from gdlint.project.garbage import free_last_file
from gdlint.project.group import Group, Verdict
from gdlint.project.run import Run
from gdlint.project.sources.disk import Disk
from gdlint.project.workspace import Options, Workspace
from gdlint.settings.settings import Settings

_SECONDS_TO_JUDGE = 0.01
_SECONDS_FOR_A_WORKER = 0.1
"""It costs about so much to start one on Windows."""
_MOST_WORKERS = 16
_FILES_IN_A_BATCH = 100


def lint_single_files(run: Run, settings: Settings, file_paths: list[str]) -> Iterator[Verdict]:
    """Yields a verdict for each file, in order."""
    # The first file also pays for the imports, so it is not timed.
    started = time.perf_counter()
    for done, file_path in enumerate(file_paths):
        if done < 2:
            started = time.perf_counter()
        elif (workers := _workers(len(file_paths) - done, done - 1, time.perf_counter() - started)) > 1:
            yield from _in_parallel(run, settings, file_paths[done:], workers)
            return
        if done:
            free_last_file()
        yield run.single_group(settings, file_path).lint(run.workspace)


def _workers(files_left: int, files_timed: int, seconds: float) -> int:
    """Returns how many are worth starting, from how long the files so far took."""
    if seconds < _SECONDS_TO_JUDGE:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    worth = int(seconds / files_timed * files_left / _SECONDS_FOR_A_WORKER)
    return min(cores, files_left, worth, _MOST_WORKERS)


def _in_parallel(run: Run, settings: Settings, file_paths: list[str], workers: int) -> Iterator[Verdict]:
    """Workers read only the disk, so that none has to ask git again. Any other file is linted here."""
    from concurrent.futures import ProcessPoolExecutor

    workspace, disk = run.workspace, Disk()
    elsewhere = {path for path in file_paths if workspace.source.stamp(path) != disk.stamp(path)}
    on_disk = [file_path for file_path in file_paths if file_path not in elsewhere]
    size = min(_FILES_IN_A_BATCH, len(on_disk) // (4 * workers) + 1)
    batches = [on_disk[start : start + size] for start in range(0, len(on_disk), size)]
    given = _Given(
        workspace.options._replace(config=settings.file_path or None, tracked=False, revision=None),
        workspace.finder.contents,
        {folder: run.accepted(settings, folder) for folder in set(map(os.path.dirname, on_disk))},
    )
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(given,))
    try:
        verdicts = chain.from_iterable(pool.map(_lint_in_worker, batches))
        for file_path in file_paths:
            if file_path in elsewhere:
                yield run.single_group(settings, file_path).lint(workspace)
            else:
                yield next(verdicts)
    finally:
        pool.shutdown(cancel_futures=True)


class _Given(NamedTuple):
    """This is what a worker process needs of the run."""

    options: Options
    settings_files: dict[str, bytes]
    accepted: dict[str, Accepted]
    """This is what the baseline accepts, by folder."""


_worker: tuple[_Given, Workspace]


def _start_worker(given: _Given) -> None:
    import signal

    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker = given, Workspace(given.options, given.settings_files)


def _lint_in_worker(file_paths: list[str]) -> list[Verdict]:
    given, workspace = _worker
    config = given.options.config
    settings = workspace.finder.load(config) if config else Settings(given.options.selection)
    assert settings, "the run has read the same bytes"
    verdicts = []
    for file_path in file_paths:
        free_last_file()
        group = Group(settings, {file_path}, {file_path}, given.accepted[os.path.dirname(file_path)])
        verdicts.append(group.lint(workspace))
    return verdicts
