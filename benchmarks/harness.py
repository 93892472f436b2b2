"""Runs whole processes side by side, and keeps their medians.

A group is a module with a `measure(scratch)` that yields a `Row` for each figure, or a `Skipped`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
"""The data of shipped games, which is other people's work and so lies outside the checkout, if anywhere."""
PEERS = ROOT / "benchmarks" / "peers"


class Row(NamedTuple):
    """One of gdlint's figures beside a yardstick's, in one unit."""

    work: str
    ours: float
    yardstick: str
    theirs: float
    must: str = ""
    """A bound on ours over theirs, such as "<= 4", or on theirs over ours, such as ">= 5 faster".
    Just "faster" sets no bound."""
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours if self.must.endswith("faster") else self.ours / self.theirs

    @property
    def holds(self) -> bool:
        if self.must in ("", "faster"):
            return True
        sign, bound = self.must.split()[:2]
        return self.ratio >= float(bound) if sign == ">=" else self.ratio <= float(bound)


class Skipped(NamedTuple):
    """A figure that was not taken, as its outside data is missing."""

    work: str
    missing: Path


class Cost(NamedTuple):
    ms: float
    """The wall time."""
    megabytes: float
    """The peak memory."""
    cpu_ms: float
    """The user and system time, which a busy machine disturbs less. It includes child processes."""


class Command(NamedTuple):
    argv: list
    folder: Path
    exit_code: int = 0
    """It is checked on every run, so that a tool that fails early cannot look fast."""
    environment: Mapping[str, str] = {}
    """Variables to add. Unless they include `GDLINT_CACHE_DIR`, each run gets an empty cache."""
    before: Callable[[], object] | None = None
    """A step before each run, such as editing a file. It is not timed."""


def tool(name: str) -> str:
    """Returns the path of a program of this virtual environment, or of `benchmarks/peers`."""
    folders = [Path(sys.executable).parent, PEERS / "node_modules" / ".bin"]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return found or sys.exit(f"{name} is not installed: see docs/performance.md")


def gdlint(folder: Path, *arguments: object, exit_code: int = 0, **options) -> Command:
    """Returns a run of gdlint. The options are a `Command`'s `environment` and `before`."""
    return Command([tool("gdlint"), *arguments], folder, exit_code, **options)


def git(folder: Path, *arguments: str) -> None:
    """Runs git to set an input up. No maintenance is left running to disturb the timings."""
    options = ["user.name=bench", "user.email=bench@example.invalid", "commit.gpgsign=false", "gc.auto=0"]
    command = ["git", *(word for option in options for word in ("-c", option)), *arguments]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)


def bare_load(
    folder: Path,
    pattern: str = "**/*.json",
    imports: str = "import json",
    read: str = "json.load(open(path, 'rb'))",
    keeps_values: bool = False,
) -> Command:
    """Returns a Python process that only evaluates `read` for the `path` of each file.

    With `keeps_values` it holds all of the results at once, as a linter that links the files must.
    """
    file_paths = [str(file.relative_to(folder)) for file in sorted(folder.glob(pattern))]
    if not file_paths:
        sys.exit(f"no file in {folder} matches {pattern}")
    handle, listing = tempfile.mkstemp(".txt", "files-", folder)
    with open(handle, "w", encoding="utf-8") as file:
        file.write("\n".join(file_paths))
    script = [
        imports,
        "values = []",
        f"for path in open({listing!r}, encoding='utf-8').read().splitlines():",
        f"    values.append({read})" if keeps_values else f"    {read}",
    ]
    return Command([sys.executable, "-c", "\n".join(script)], folder)


def side_by_side(*commands: Command, runs: int = 7) -> list[Cost]:
    """Returns each command's median cost. They take turns, so that all meet the same machine.

    A first round is not counted. It warms the disk's cache, and a `GDLINT_CACHE_DIR` that a command sets.
    """
    rounds = [[_run(command) for command in commands] for _ in range(runs + 1)][1:]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def once(command: Command) -> Cost:
    """Returns the cost of a single run, for a yardstick that takes too long to repeat."""
    return _run(command)


def _run(command: Command) -> Cost:
    if command.before:
        command.before()
    with tempfile.TemporaryDirectory() as empty_cache:
        # A child's peak memory starts at that of its parent, so a fresh small process starts it.
        done = subprocess.run(
            [sys.executable, "-S", "-c", _TIMER, *map(str, command.argv)],
            cwd=command.folder,
            env={**os.environ, "GDLINT_CACHE_DIR": empty_cache, **command.environment},
            capture_output=True,
            text=True,
            check=True,
        )
    exit_code, seconds, kilobytes, cpu_seconds = done.stdout.split()
    if int(exit_code) != command.exit_code:
        sys.exit(f"{command.argv[:4]} in {command.folder} gave exit {exit_code}, not {command.exit_code}")
    return Cost(float(seconds) * 1000, int(kilobytes) / 1024, float(cpu_seconds) * 1000)


_TIMER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss, usage.ru_utime + usage.ru_stime)
"""
