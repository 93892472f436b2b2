"""Against the last release."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Row, gdlint, git, side_by_side

_RECORDS = 50_000
_UNSTABLE = """
[rules]
unknown-reference = "warning"
[tables.item]
files = "items/*.json"
id = "id"
refs.recipe = "item"
"""
_STABLE = f'released = "v*"\n{_UNSTABLE}stable = ["type"]\n'


def measure(scratch: Path) -> Iterator[Row]:
    for files, changed, work in [
        (200, 0, "200 files, none changed"),
        (200, 10, "200 files, 10 changed"),
        (200, 200, "200 files, all changed"),
        (1, 1, "one file, changed"),
    ]:
        folder = _game(scratch / f"{files}-{changed}", files, changed)
        # Both sides must locate a broken reference, and only the comparison makes that an error.
        plain = gdlint(folder, "check", "--config", "unstable.toml")
        ours, theirs = side_by_side(gdlint(folder, "check", exit_code=1 if changed else 0), plain, runs=5)
        yield Row(f"`check`, {_RECORDS:,} records in {work}", ours.ms, "without `stable`", theirs.ms, "<= 2")
    ours, theirs = side_by_side(gdlint(folder, "diff"), plain, runs=3)
    yield Row("`diff` of that file", ours.ms, "`check` without `stable`", theirs.ms)


def _game(folder: Path, files: int, changed: int) -> Path:
    """Since the release, each changed file has some new prices and a new record. The first has lost one."""
    size = _RECORDS // files
    tables = {
        f"items/{index}.json": [_item(number) for number in range(index * size, (index + 1) * size)]
        for index in range(files)
    }
    inputs.write(folder, tables | {"gdlint.toml": _STABLE, "unstable.toml": _UNSTABLE})
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "release")
    git(folder, "tag", "v1.0")
    edited = dict(list(tables.items())[:changed])
    for index, records in enumerate(edited.values()):
        for record in records[::50]:
            record["price"] += 1
        records.insert(size // 2, _item(_RECORDS + index))
        if index == 0:
            lost = records.pop(size // 3)
            records[size // 3]["recipe"].append(lost["id"])
    return inputs.write(folder, edited)


def _item(number: int) -> dict:
    return {
        "id": 1000 + number,
        "name": f"道具{number}",
        "type": ("rod", "bait", "fish", "hat")[number % 4],
        "price": 10 + number % 990,
        "stats": {"weight": number % 17, "luck": number % 5},
        "recipe": [1000 + number % 50, 1000 + number % 37],
    }
