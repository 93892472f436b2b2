"""Against the last release."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Row, gdlint, git, side_by_side

_RECORDS = 50_000
_UNSTABLE = """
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
        # The exit code shows that the removed id was found.
        compared, plain, diff = side_by_side(
            gdlint(folder, "check", exit_code=1 if changed else 0),
            gdlint(folder, "check", "--config", "unstable.toml"),
            gdlint(folder, "diff"),
            runs=5,
        )
        yield Row(
            f"`check`, {_RECORDS:,} records in {work}", compared.ms, "without `stable`", plain.ms, "<= 2"
        )
        yield Row("`diff` of the same", diff.ms, "`check` without `stable`", plain.ms)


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
            del records[-1]
    return inputs.write(folder, edited)


def _item(number: int) -> dict:
    return {
        "id": 1000 + number,
        "name": f"道具{number}",
        "type": ("rod", "bait", "fish", "hat")[number % 4],
        "price": 10 + number % 990,
        "stats": {"weight": number % 17, "luck": number % 5},
        "recipe": [1000 + number % 100, 1100 + number % 37],
    }
