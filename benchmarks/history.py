"""Against the last release."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Row, gdlint, git, side_by_side
from tests.workbooks import xlsx

_RECORDS = 50_000
_UNSTABLE = """
[rules]
unknown-reference = "warning"
[tables.item]
files = "items/*.{json,xlsx}"
id = "id"
refs.recipe = "item"
"""
_STABLE = f'released = "v*"\n{_UNSTABLE}stable = ["type"]\n'


def measure(scratch: Path) -> Iterator[Row]:
    for count, files, changed, work in [
        (1000, 4, 1, "4 files, one changed"),
        (_RECORDS, 200, 0, "200 files, none changed"),
        (_RECORDS, 200, 200, "200 files, all changed"),
        (_RECORDS, 1, 1, "one file, changed"),
    ]:
        folder = _game(scratch / f"{files}-{changed}", count, files, changed)
        # Both sides must locate a broken reference, and only the comparison makes that an error.
        plain = gdlint(folder, "check", "--config", "unstable.toml")
        ours, theirs = side_by_side(gdlint(folder, "check", exit_code=1 if changed else 0), plain, runs=5)
        yield Row(f"`check`, {count:,} records in {work}", ours.ms, "without `stable`", theirs.ms, "<= 2")
    folder = _workbook_game(scratch / "workbook")
    ours, theirs, diff = side_by_side(
        gdlint(folder, "check"),
        gdlint(folder, "check", "--config", "unstable.toml"),
        gdlint(folder, "diff"),
        runs=5,
    )
    work = f"{_RECORDS:,} rows in one workbook, changed"
    yield Row(f"`check` with no findings, {work}", ours.ms, "without `stable`", theirs.ms, "<= 2")
    yield Row(f"`diff`, {work}", diff.ms, "`check` without `stable`", theirs.ms)


def _release(folder: Path, files: dict) -> None:
    inputs.write(folder, files | {"gdlint.toml": _STABLE, "unstable.toml": _UNSTABLE})
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "release")
    git(folder, "tag", "v1.0")


def _game(folder: Path, count: int, files: int, changed: int) -> Path:
    """Since the release, each changed file has some new prices and a new record. The first has lost one."""
    size = count // files
    tables = {
        f"items/{index}.json": [_item(number) for number in range(index * size, (index + 1) * size)]
        for index in range(files)
    }
    _release(folder, tables)
    edited = dict(list(tables.items())[:changed])
    for index, records in enumerate(edited.values()):
        _edit(records, _item(count + index))
        if index == 0:
            lost = records.pop(size // 3)
            records[size // 3]["recipe"].append(lost["id"])
    return inputs.write(folder, edited)


def _workbook_game(folder: Path) -> Path:
    """This is the worst case: reading the one file is nearly all of the work, and it must be done twice."""

    def files() -> dict:
        rows = ([one["id"], one["name"], one["type"], one["price"], *one["recipe"]] for one in records)
        return {
            "items/all.xlsx": xlsx({"道具": [["id", "name", "type", "price", "recipe", "recipe"], *rows]})
        }

    records = [_item(number) for number in range(_RECORDS)]
    _release(folder, files())
    _edit(records, _item(_RECORDS))
    return inputs.write(folder, files())


def _edit(records: list[dict], added: dict) -> None:
    for record in records[::50]:
        record["price"] += 1
    records.insert(len(records) // 2, added)


def _item(number: int) -> dict:
    return {
        "id": 1000 + number,
        "name": f"道具{number}",
        "type": ("rod", "bait", "fish", "hat")[number % 4],
        "price": 10 + number % 990,
        "stats": {"weight": number % 17, "luck": number % 5},
        "recipe": [1000 + number % 50, 1000 + number % 37],
    }
