"""Runs whole processes side by side, and keeps their medians."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
PEERS = ROOT / "benchmarks" / "peers"


class Row(NamedTuple):
    """gdlint's figure beside a yardstick's, in one unit."""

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


class Cost(NamedTuple):
    ms: float
    megabytes: float


class Command(NamedTuple):
    argv: list
    folder: Path
    exit_code: int = 0
    """Checked on every run, so that a tool that fails early cannot look fast."""


def tool(name: str) -> str:
    """A program of this virtual environment, or of `benchmarks/peers`."""
    folders = [Path(sys.executable).parent, PEERS / "node_modules" / ".bin"]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return found or sys.exit(f"{name} is not installed: see docs/performance.md")


def gdlint(folder: Path, *arguments: object, exit_code: int = 0) -> Command:
    return Command([tool("gdlint"), *arguments], folder, exit_code)


def bare_load(folder: Path, pattern: str = "**/*.json") -> Command:
    """A Python process that only `json.load`s the files."""
    names = " ".join(str(path.relative_to(folder)) for path in sorted(folder.glob(pattern)))
    (folder / "names.txt").write_text(names, "utf-8")
    script = (
        "import json\nfor n in open('names.txt', encoding='utf-8').read().split(): json.load(open(n, 'rb'))"
    )
    return Command([sys.executable, "-c", script], folder)


def side_by_side(*commands: Command, runs: int = 7) -> list[Cost]:
    """The commands take turns, so that all meet the same machine. A first round only warms the disk cache."""
    rounds = [[_run(command) for command in commands] for _ in range(runs + 1)][1:]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def _run(command: Command) -> Cost:
    # Through a fresh small process: a child's peak memory starts at that of its parent.
    done = subprocess.run(
        [sys.executable, "-S", "-c", _TIMER, *map(str, command.argv)],
        cwd=command.folder,
        capture_output=True,
        text=True,
        check=True,
    )
    exit_code, seconds, kilobytes = done.stdout.split()
    if int(exit_code) != command.exit_code:
        sys.exit(f"{command.argv[:4]} in {command.folder} gave exit {exit_code}, not {command.exit_code}")
    return Cost(float(seconds) * 1000, int(kilobytes) / 1024)


_TIMER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""
