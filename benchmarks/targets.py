"""Tables, maps, reports and pictures."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Row, bare_load, gdlint, side_by_side
from benchmarks.pacing import hard_pacing


def measure(scratch: Path) -> Iterator[Row]:
    for number, (work, files, exit_code, must) in enumerate(
        [
            ("The `cataclysm` corpus: 265 files, 2.6 MB", inputs.cataclysm(1), 1, "<= 15"),
            ("100,000 exported rows", inputs.exported_rows(100_000), 0, "<= 15"),
            ("A map of 20,000 nodes", inputs.clean("node-map")(20_000), 0, "<= 8"),
        ]
    ):
        folder = inputs.write(scratch / f"load{number}", files)
        ours, bare = side_by_side(gdlint(folder, "check", exit_code=exit_code), bare_load(folder), runs=5)
        yield Row(work, ours.ms, "json.load", bare.ms, must)

    cold = gdlint(inputs.write(scratch / "cold", inputs.clean("ui-graph")(25)), "check")
    for number, (work, files, must) in enumerate(
        [
            ("5,000 trades among 500 goods", inputs.fair_trades(5000, 500), "<= 10"),
            ("Pacing proofs: 15 layers, 8 types", {"map.json": {"pacing": hard_pacing(15, 8)}}, "<= 2"),
            ("Pacing proofs: 50 layers, 12 types", {"map.json": {"pacing": hard_pacing(50, 12)}}, ""),
        ]
    ):
        folder = inputs.write(
            scratch / f"start{number}", files | {"gdlint.toml": files.get("gdlint.toml", _DECIDES)}
        )
        ours, start = side_by_side(gdlint(folder, "check"), cold)
        yield Row(work, ours.ms, "a cold start", start.ms, must)

    large = inputs.write(scratch / "large", inputs.clean("ui-graph")(20_000))
    others = [["report", "--format", name] for name in ("text", "json", "csv", "html")]
    others += [["graph", "--format", name] for name in ("svg", "dot", "mermaid")]
    check, *costs = side_by_side(
        *(gdlint(large, *words, "design.json") for words in [["check"], *others]), runs=5
    )
    for words, cost in zip(others, costs, strict=True):
        yield Row(f"`{words[0]}` as {words[2]}, 20,000 screens", cost.ms, "`check`", check.ms, "<= 3")


# A proof that gives up must fail the benchmark, not look fast.
_DECIDES = '[rules]\npacing-undecided = "error"'
