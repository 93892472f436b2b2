"""Tables, maps, reports and pictures."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import CORPUS, Row, Skipped, bare_load, gdlint, side_by_side
from benchmarks.pacing import hard_pacing


def measure(scratch: Path) -> Iterator[Row | Skipped]:
    yield _corpus(scratch / "corpus")
    yield from _beside_a_bare_load(scratch)
    yield from _beside_a_cold_start(scratch)
    yield from _beside_check(scratch / "large")


def _corpus(folder: Path) -> Row | Skipped:
    work, game = "The `cataclysm` corpus: 265 files, 2.6 MB", CORPUS / "cataclysm"
    if not game.is_dir():
        return Skipped(work, game)
    files = {file.relative_to(game): file.read_bytes() for file in game.rglob("*") if file.is_file()}
    inputs.write(folder, files)
    ours, bare = side_by_side(gdlint(folder, "check", exit_code=1), bare_load(folder), runs=5)
    return Row(work, ours.ms, "json.load", bare.ms, "<= 15")


def _beside_a_bare_load(scratch: Path) -> Iterator[Row]:
    cases = [
        ("5,000 dialogue topics in 100 files", inputs.dialogues(5000), "<= 15"),
        ("100,000 exported rows", inputs.exported_rows(100_000), "<= 15"),
        ("A map of 20,000 nodes", inputs.clean("node-map")(20_000), "<= 8"),
    ]
    for index, (work, files, must) in enumerate(cases):
        folder = inputs.write(scratch / f"load{index}", files)
        ours, bare = side_by_side(gdlint(folder, "check"), bare_load(folder), runs=5)
        yield Row(work, ours.ms, "json.load", bare.ms, must)


def _beside_a_cold_start(scratch: Path) -> Iterator[Row]:
    cold = gdlint(inputs.write(scratch / "cold", inputs.clean("ui-graph")(25)), "check")
    cases = [
        ("5,000 trades among 500 goods", inputs.fair_trades(5000, 500), "<= 10"),
        ("Pacing proofs: 15 layers, 8 types", _pacing(15, 8), "<= 2"),
        ("Pacing proofs: 50 layers, 12 types", _pacing(50, 12), ""),
    ]
    for index, (work, files, must) in enumerate(cases):
        folder = inputs.write(scratch / f"start{index}", files)
        ours, start = side_by_side(gdlint(folder, "check"), cold)
        yield Row(work, ours.ms, "a cold start", start.ms, must)


def _beside_check(folder: Path) -> Iterator[Row]:
    inputs.write(folder, inputs.clean("ui-graph")(20_000))
    outputs = [("report", output_format) for output_format in ("text", "json", "csv", "html")]
    outputs += [("graph", output_format) for output_format in ("svg", "dot", "mermaid")]
    commands = [
        gdlint(folder, command, "--format", output_format, "design.json")
        for command, output_format in outputs
    ]
    check, *costs = side_by_side(gdlint(folder, "check", "design.json"), *commands, runs=5)
    for (command, output_format), cost in zip(outputs, costs, strict=True):
        yield Row(f"`{command}` as {output_format}, 20,000 screens", cost.ms, "`check`", check.ms, "<= 3")


def _pacing(layers: int, types: int) -> dict:
    # A proof that gives up must fail the benchmark, not look fast.
    settings = '[rules]\npacing-undecided = "error"'
    return {"map.json": {"pacing": hard_pacing(layers, types)}, "gdlint.toml": settings}
