"""Lints the files of a workspace, on several cores when the work pays for starting them."""

import gc
import os
import time
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.unit import lint_settings
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import shown
from gdlint.project.workspace import Options, Project, Workspace

_SECONDS_TO_JUDGE = 0.01
_SECONDS_FOR_A_WORKER = 0.1
"""About what it costs to start one on Windows."""
_MOST_WORKERS = 16
_FILES_IN_A_BATCH = 100

Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""


class _Result(NamedTuple):
    outcome: Outcome
    problem: UserError | None
    files: int


def lint_project(
    workspace: Workspace, project: Project, progress: Progress = lambda done, total: None
) -> Outcome:
    outcome, single, done = Outcome(), project.single, 0
    total = len(single) + len(project.linked)
    for result in _results(workspace, project, single):
        outcome.add(result.outcome)
        workspace.problems += [result.problem] if result.problem else []
        progress(done := done + result.files, total)
    if project.is_whole and not workspace.problems:
        outcome.add(lint_settings(project.settings, outcome))
    return outcome


def _results(workspace: Workspace, project: Project, single: list[str]) -> Iterator[_Result]:
    if project.linked & project.reported or project.is_whole:
        yield _lint(workspace, project, sorted(project.linked))
    # The first file also pays for the imports, so it is not timed.
    started = time.perf_counter()
    for done, name in enumerate(_freeing(single)):
        if done < 2:
            started = time.perf_counter()
        elif (workers := _workers(len(single) - done, done - 1, time.perf_counter() - started)) > 1:
            yield from _in_parallel(workspace, project, single[done:], workers)
            return
        yield _lint(workspace, project, [name])


def _in_parallel(
    workspace: Workspace, project: Project, single: list[str], workers: int
) -> Iterator[_Result]:
    from concurrent.futures import ProcessPoolExecutor

    size = min(_FILES_IN_A_BATCH, len(single) // (4 * workers) + 1)
    batches = [single[start : start + size] for start in range(0, len(single), size)]
    options = workspace.options._replace(config=project.settings.file_path or None)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(options, workspace.overlay))
    try:
        yield from chain.from_iterable(pool.map(_lint_in_worker, batches))
    finally:
        pool.shutdown(cancel_futures=True)


def _workers(files_left: int, files_timed: int, seconds: float) -> int:
    """From how long the files so far took."""
    if seconds < _SECONDS_TO_JUDGE:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    worth = int(seconds / files_timed * files_left / _SECONDS_FOR_A_WORKER)
    return min(cores, files_left, worth, _MOST_WORKERS)


def _freeing(names: list[str]) -> Iterator[str]:
    """Frees each file before the next. All that is young is garbage then, so this is cheap."""
    for number, name in enumerate(names):
        if number:
            gc.collect(0)
        yield name


def _lint(workspace: Workspace, project: Project, names: list[str]) -> _Result:
    outcome, problem = Outcome(), None
    try:
        return _Result(workspace.unit(names, project.settings).lint(project.reported), None, len(names))
    except UserError as error:
        problem = error
    except MemoryError:
        problem = UserError(Message("there is not enough memory to lint {path}", path=shown(names[0])))
    except Exception as error:
        outcome.crashes.append(Crash.of(names[0], error))
    outcome.unjudged.update(names)
    return _Result(outcome, problem, len(names))


_worker_workspace: Workspace


def _start_worker(options: Options, overlay: dict[str, bytes]) -> None:
    import signal

    global _worker_workspace
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker_workspace = Workspace(options, overlay)


def _lint_in_worker(names: list[str]) -> list[_Result]:
    settings = _worker_workspace.settings_in(os.path.dirname(names[0]))
    if settings is None:
        return [_Result(Outcome(), UserError(Message("the settings changed during the run")), len(names))]
    project = Project(settings)
    project.reported.update(names)
    return [_lint(_worker_workspace, project, [name]) for name in _freeing(names)]
