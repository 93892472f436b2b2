"""python -m benchmarks [GROUP...]: prints Markdown tables, and fails if a "must" does not hold."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Row, Skipped

GROUPS = (
    "rivals",
    "editor",
    "targets",
    "growth",
    "formats",
    "history",
    "baseline",
    "references",
    "progression",
    "studio",
    "checks",
    "init",
)


def main(groups: list[str]) -> int:
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"no group {', '.join(unknown)}; choose from {', '.join(GROUPS)}")
    rows = [row for group in groups or GROUPS for row in _print_group(group)]
    return 0 if all(row.holds for row in rows) else 1


def _print_group(group: str) -> list[Row]:
    """Prints each figure as soon as it is taken, and then what was skipped."""
    module = import_module(f"benchmarks.{group}")
    print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n")
    print("| work | gdlint | against | | ratio | must |\n| --- | ---: | --- | ---: | ---: | --- |")
    rows, skipped = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for result in module.measure(Path(scratch)):
            if isinstance(result, Skipped):
                skipped.append(result)
            else:
                rows.append(result)
                print(_as_markdown(result), flush=True)
    for work, missing in skipped:
        print(f"\nSkipped: {work}. It needs outside data, and {missing} does not exist.")
    return rows


def _as_markdown(row: Row) -> str:
    ours, theirs = (_amount(figure, row.unit) for figure in (row.ours, row.theirs))
    ratio = f"{row.ratio:.2f}x faster" if row.must.endswith("faster") else f"{row.ratio:.2f}x"
    must = row.must.removesuffix("faster").strip()
    if not row.holds:
        must += " **missed**"
    return f"| {row.work} | {ours} | {row.yardstick} | {theirs} | {ratio} | {must} |"


def _amount(figure: float, unit: str) -> str:
    decimals = 0 if figure >= 10 else 1
    return f"{figure:,.{decimals}f} {unit}"


sys.exit(main(sys.argv[1:]))
