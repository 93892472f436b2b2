"""Beside the peers, which check shape alone."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from benchmarks import inputs
from benchmarks.designs import ui_graph
from benchmarks.harness import ROOT, Command, Cost, Row, bare_load, gdlint, git, side_by_side, tool


def measure(scratch: Path) -> Iterator[Row]:
    schema = scratch / "schema.json"
    schema.write_bytes(
        subprocess.run([tool("gdlint"), "schema", "ui-graph"], capture_output=True, check=True).stdout
    )

    def race(folder: Path, exit_code: int, runs: int) -> list[Cost]:
        names = sorted(path.name for path in folder.glob("*.json"))
        ajv = [tool("ajv"), "validate", "--spec=draft2020", "--strict=false", "-s", schema, "-d", "*.json"]
        return side_by_side(
            gdlint(folder, "check", exit_code=exit_code),
            Command([tool("check-jsonschema"), "--schemafile", schema, *names], folder, exit_code),
            Command(ajv, folder, exit_code),
            bare_load(folder),
            runs=runs,
        )

    ours, python, ajv, bare = race(inputs.write(scratch / "small", inputs.faulty_ui(24)), 1, runs=15)
    yield Row("25 screens", ours.ms, "check-jsonschema", python.ms, ">= 2.5 faster")
    yield Row("25 screens", ours.ms, "ajv-cli", ajv.ms, ">= 2.5 faster")
    yield Row("25 screens", ours.ms, "json.load", bare.ms)

    ours, python, ajv, bare = race(inputs.write(scratch / "large", inputs.faulty_ui(20_000)), 1, runs=9)
    work = "20,000 screens, two faults"
    yield Row(work, ours.ms, "check-jsonschema", python.ms, ">= 5 faster")
    yield Row(work, ours.ms, "ajv-cli", ajv.ms, "faster")
    yield Row(work, ours.ms, "json.load", bare.ms, "<= 4")
    yield Row(f"{work}, peak memory", ours.megabytes, "json.load", bare.megabytes, "<= 3", "MB")

    design = ui_graph(25)
    many = inputs.write(scratch / "many", {f"ui_{n}.json": design for n in range(2000)})
    ours, python, ajv, bare = race(many, 0, runs=5)
    yield Row("2,000 files of 25 screens", ours.ms, "check-jsonschema", python.ms, ">= 5 faster")
    yield Row("2,000 files of 25 screens", ours.ms, "ajv-cli", ajv.ms, "faster")
    yield Row("2,000 files of 25 screens", ours.ms, "json.load", bare.ms)

    yield from _hook(scratch, design)


def _hook(scratch: Path, design: dict) -> Iterator[Row]:
    other = {"name": "crate", "level": 3, "frames": [{"x": n, "y": 0, "w": 32, "h": 32} for n in range(20)]}
    assets = {
        f"assets/{n // 100}/{n}.{'txt' if n % 10 else 'json'}": "text" if n % 10 else other
        for n in range(20_000)
    }
    # The published hook's own entry, run from this environment so that nothing is installed.
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text("utf-8").split("\n- ")[0]
    hook = hook.replace("entry: gdlint", f"entry: {tool('gdlint')}").replace(
        "language: python", "language: system"
    )
    files = {
        "ui.json": design,
        ".pre-commit-config.yaml": f"repos:\n- repo: local\n  hooks:\n{indent(hook, '  ')}\n",
    }
    repositories = [inputs.write(scratch / "huge", files | assets), inputs.write(scratch / "tiny", files)]
    # Git reads a file again on every command if it is no older than the index.
    time.sleep(1.1)
    for repository in repositories:
        git(repository, "init")
        git(repository, "add", ".")
        git(repository, "commit", "-m", "files")
    work = "The hook among 20,000 files"
    runs = [Command([tool("pre-commit"), "run"], folder) for folder in repositories]
    skips = [run._replace(environment={"SKIP": "gdlint"}) for run in runs]
    huge, tiny, huge_skipped, tiny_skipped = side_by_side(*runs, *skips)
    yield Row(f"{work}, through pre-commit", huge.ms, "a tiny repository", tiny.ms, "<= 4")
    yield Row(
        "The same with the hook skipped: pre-commit's own share",
        huge_skipped.ms,
        "a tiny repository",
        tiny_skipped.ms,
    )
    huge, tiny = side_by_side(*(gdlint(folder, "check", "--tracked") for folder in repositories))
    yield Row(f"{work}, gdlint alone", huge.ms, "a tiny repository", tiny.ms, "<= 4")
