"""`gdlint init`, against a bare parse of the same files."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Row, bare_load, gdlint, side_by_side


def measure(scratch: Path) -> Iterator[Row]:
    games = {
        "60 exported tables of 2,000 rows": _exported_tables(60, 2000),
        "100,000 rows with levels and packed costs": inputs.exported_rows(100_000),
        "Dialogues in many files": inputs.dialogues(20_000),
        "5,000 files of one record": _one_record_a_file(5000),
    }
    for index, (work, files) in enumerate(games.items()):
        data = {name: content for name, content in files.items() if name != "gdlint.toml"}
        folder = inputs.write(scratch / str(index), data)
        ours, bare = side_by_side(
            gdlint(folder, "init", "--stdout"), bare_load(folder, keeps_values=True), runs=3
        )
        yield Row(work, ours.ms, "a bare parse", bare.ms, "<= 15")


def _exported_tables(count: int, rows: int) -> dict:
    def row(table: int, n: int) -> dict:
        return {
            "id": 10_000 * (table + 1) + n,
            "name": f"Thing {table}.{n}",
            "desc": f"What the thing numbered {n} is for, in a sentence of the usual length.",
            "price": n % 900,
            f"stat{chr(97 + table % 26)}{chr(97 + table // 26)}": n % 7,
            "next": 10_000 * (table + 1) + (n + 1) % rows,
            "reward": f"{10_000 + n * 7 % rows}:5;{10_000 + n}:1",
        }

    names = [f"{chr(97 + table % 26)}{chr(97 + table // 26)}x" for table in range(count)]
    return {f"{name}.json": [row(table, n) for n in range(rows)] for table, name in enumerate(names)}


def _one_record_a_file(count: int) -> dict:
    def beast(n: int) -> dict:
        drops = [{"item": f"item_{(n + k) % count}", "chance": 0.1} for k in range(4)]
        return {"id": f"beast_{n}", "name": f"Beast {n}", "stats": {"hp": n, "speed": 3}, "drops": drops}

    files: dict = {f"beasts/beast_{n}.json": beast(n) for n in range(count)}
    return files | {"items.json": [{"id": f"item_{n}", "price": n} for n in range(count)]}
