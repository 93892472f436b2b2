"""Many findings: a large baseline, and many safe fixes."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Row, gdlint, side_by_side

ROWS = 50_000
UNKNOWN = 5_000
CASE_SLIPS = 20_000

_SETTINGS = """
[tables.item]
files = "items.json"
id = "id"

[tables.quest]
files = "quests.json"
id = "id"
refs.reward = "item"
"""


def _game(rows: int, wrong: int = 0, wrong_prefix: str = "") -> dict:
    """Returns items, and as many quests. The first `wrong` of the rewards start with `wrong_prefix`."""
    items = [{"id": f"item_{index}", "name": f"Item {index}", "price": index % 97} for index in range(rows)]
    quests = [
        {"id": index, "reward": f"{wrong_prefix if index < wrong else 'item'}_{index}", "level": index % 60}
        for index in range(rows)
    ]
    return {"gdlint.toml": _SETTINGS, "items.json": items, "quests.json": quests}


def measure(scratch: Path) -> Iterator[Row]:
    clean = inputs.write(scratch / "clean", _game(ROWS))
    accepted = inputs.write(scratch / "accepted", _game(ROWS, UNKNOWN, "relic"))
    subprocess.run(
        gdlint(accepted, "check", "--update-baseline").argv, cwd=accepted, capture_output=True, check=True
    )
    ours, theirs = side_by_side(gdlint(accepted, "check"), gdlint(clean, "check"), runs=5)
    yield Row(
        f"{UNKNOWN:,} baselined unknown ids among {ROWS:,} rows", ours.ms, "a clean run", theirs.ms, "<= 3"
    )

    fixes = []
    for share in (1, 10):
        folder, game = scratch / f"slips-{share}", _game(ROWS // share, CASE_SLIPS // share, "Item")
        restore = partial(inputs.write, folder, game)
        fixes.append(gdlint(restore(), "check", "--fix", before=restore))
    many, few, unfixed = side_by_side(*fixes, gdlint(clean, "check"), runs=2)
    yield Row(f"`--fix` on {CASE_SLIPS:,} ids in the wrong case", many.ms, "a tenth", few.ms, "<= 13")
    yield Row(f"`--fix` on {CASE_SLIPS:,} ids in the wrong case", many.ms, "a clean run", unfixed.ms)
