"""python -m benchmarks [GROUP...]: prints Markdown tables, and fails if a "must" does not hold."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

GROUPS = (
    "rivals",
    "editor",
    "targets",
    "growth",
)


def main(groups: list[str]) -> int:
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"no group {', '.join(unknown)}; choose from {', '.join(GROUPS)}")
    missed = 0
    for group in groups or GROUPS:
        module = import_module(f"benchmarks.{group}")
        print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n")
        print("| work | gdlint | against | | ratio | must |\n| --- | ---: | --- | ---: | ---: | --- |")
        with tempfile.TemporaryDirectory() as scratch:
            for row in module.measure(Path(scratch)):
                ours, theirs = (f"{n:,.{0 if n >= 10 else 1}f} {row.unit}" for n in (row.ours, row.theirs))
                ratio = f"{row.ratio:.2f}x{' faster' if row.must.endswith('faster') else ''}"
                must = row.must.removesuffix("faster").strip() + ("" if row.holds else " **missed**")
                print(f"| {row.work} | {ours} | {row.yardstick} | {theirs} | {ratio} | {must} |", flush=True)
                missed += not row.holds
    return 1 if missed else 0


sys.exit(main(sys.argv[1:]))
