"""A studio's size: 200 tables, 500,000 rows and 100 MB of JSON."""

import json
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from benchmarks import inputs
from benchmarks.editor import medians, open_token
from benchmarks.harness import Row, bare_load, gdlint, git, side_by_side

TABLES = 200
ROWS = 2500
_BARE = "a bare parse"


def measure(scratch: Path) -> Iterator[Row]:
    folder = inputs.write(scratch / "studio", _studio(TABLES, ROWS))
    git(folder, "init", "-q")
    git(folder, "add", "-A")

    def warm(name: str, edit: Callable[[], None], *options: str):
        return gdlint(
            folder, "check", *options, environment={"GDLINT_CACHE_DIR": str(scratch / name)}, before=edit
        )

    bare, cold, edited, hook, grown = side_by_side(
        bare_load(folder, keeps_values=True),
        gdlint(folder, "check"),
        warm("edited", _adder(folder / "t7.json")),
        warm("hook", _adder(folder / "t7.json"), "--tracked"),
        warm("grown", _adder(folder / "t0.json")),
        runs=3,
    )
    yield Row("Cold `check`", cold.ms, _BARE, bare.ms, "<= 3")
    yield Row("`check` after a table changed", edited.ms, _BARE, bare.ms, "<= 0.5")
    yield Row("The hook's command after a table changed", hook.ms, _BARE, bare.ms, "<= 0.5")
    yield Row("`check` after the table that all refer to changed", grown.ms, _BARE, bare.ms, "<= 0.5")
    with ExitStack() as servers:
        token = open_token(folder / "t7.json", r'(?<="next": )\d+', servers)
        keystroke, hover = medians(lambda: token.toggle("99"), lambda: token.ask("hover"), runs=6)
        definition, completion = medians(
            lambda: _answered(token, "definition"), lambda: _answered(token, "completion"), runs=6
        )
    yield Row("A keystroke in the editor", keystroke, _BARE, bare.ms, "<= 0.1")
    yield Row("Hover, after that keystroke", hover, _BARE, bare.ms)
    yield Row("Go to definition", definition, _BARE, bare.ms, "<= 0.1")
    yield Row("Completion", completion, _BARE, bare.ms, "<= 0.1")
    few, many = (
        inputs.write(scratch / str(tables), _studio(tables, 250)) for tables in (TABLES, 10 * TABLES)
    )
    tenth, whole = side_by_side(gdlint(few, "check"), gdlint(many, "check"), runs=3)
    yield Row("2,000 tables of 250 rows", whole.ms, "200 such tables", tenth.ms, "<= 13")


def _answered(token, method: str) -> None:
    answer = token.ask(method)
    assert answer["items"] if method == "completion" else answer


def _studio(tables: int, rows: int) -> dict:
    """Each row has a plain reference into the next table, and a packed one into the first."""
    lot, files, settings = random.Random(1), {}, ""

    def any_id(table: int) -> int:
        return (table + 10) * 10_000 + lot.randrange(rows)

    for table in range(tables):
        following = (table + 1) % tables
        records = (
            {
                "id": (table + 10) * 10_000 + row,
                "name": f"第{row}号 record of table {table}",
                "level": row % 60,
                "quality": lot.choice(["common", "rare", "epic"]),
                "weight": lot.randrange(1000) / 8,
                "icon": f"icons/t{table}/{row}.png",
                "next": any_id(following),
                "reward": ";".join(f"{any_id(0)}:{lot.randrange(1, 100)}" for _ in range(2)),
                "tradable": row % 2 == 1,
            }
            for row in range(rows)
        )
        lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
        files[f"t{table}.json"] = f"[\n{lines}\n]"
        settings += f"""
            [tables.t{table}]
            files = "t{table}.json"
            id = "id"
            refs.next = "t{following}"
            refs.reward = {{ to = "t0", split = ";", pattern = '(?P<id>\\d+):\\d+' }}"""
    return files | {"gdlint.toml": settings}


def _adder(file: Path) -> Callable[[], None]:
    """Returns a step that adds a row, with a new id each time."""

    def add() -> None:
        text = file.read_text("utf-8")
        row = json.loads(text.splitlines()[1].rstrip(",")) | {"id": next(_NEW_IDS)}
        file.write_text(f"[\n{json.dumps(row, ensure_ascii=False)},{text[1:]}", "utf-8")

    return add


_NEW_IDS = count(1000)
