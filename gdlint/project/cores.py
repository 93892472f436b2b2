"""Lints single files, on several cores when the work pays for starting them."""

import os
import time
from collections.abc import Iterator, Mapping
from itertools import chain

from gdlint.engine.outcome import Outcome
from gdlint.language.message import Message, UserError
from gdlint.project.baselines import Baselines
from gdlint.project.garbage import free_last_file
from gdlint.project.group import Verdict
from gdlint.project.run import Run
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
    from concurrent.futures import ProcessPoolExecutor

    size = min(_FILES_IN_A_BATCH, len(file_paths) // (4 * workers) + 1)
    batches = [file_paths[start : start + size] for start in range(0, len(file_paths), size)]
    options = run.workspace.options._replace(config=settings.file_path or None)
    given = options, run.workspace.unsaved, bool(run.baselines and run.baselines.updating)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=given)
    try:
        yield from chain.from_iterable(pool.map(_lint_in_worker, batches))
    finally:
        pool.shutdown(cancel_futures=True)


_worker_run: Run


def _start_worker(options: Options, unsaved: Mapping[str, bytes | str], updating: bool) -> None:
    import signal

    global _worker_run
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    workspace = Workspace(options, unsaved)
    _worker_run = Run(workspace, (), Baselines(workspace.source, updating=updating))


def _lint_in_worker(file_paths: list[str]) -> list[Verdict]:
    workspace = _worker_run.workspace
    settings = workspace.settings_in(os.path.dirname(file_paths[0]))
    if settings is None:
        return [
            Verdict(Outcome(), {file_paths[0]: UserError(Message("the settings changed during the run"))})
        ]
    verdicts = []
    for file_path in file_paths:
        free_last_file()
        verdicts.append(_worker_run.single_group(settings, file_path).lint(workspace))
    return verdicts
