"""The cache saves work, and never changes a result."""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from gdlint.project.cache import store
from gdlint.project.check import Check
from gdlint.project.workspace import Options, Workspace
from tests.support import gdlint, write

SETTINGS = """
[[ignore]]
rule = "unknown-reference"
id = "q3"

[tables.item]
files = "item*.{json,csv}"
id = "id"
aliases = "was"

[tables.map]
files = "map.json"
id = "id"
loose = "case"
refs.next = { to = "map", as = "requires" }

[tables.level]
files = "level.json"
id = ["id", "n"]
refs.next = ["item", "map"]

[tables.quest]
files = "quest.json"
id = "id"
refs.next = { to = "item", split = ";" }
refs."$" = { to = "level", key = ["was", "n"] }

[tables.hero]
files = "hero.json"
id = "id"
must-be = "used"
refs.next = "map"

[tables.team]
files = "team.json"
refs.next = "hero"

[tables.shop]
files = "shop.json"
refs.next = "quest"
assert = "n <= next.n"
"""
IDS = {
    "item": [1, 2, 3],
    "map": ["m1", "m2"],
    "level": ["l1"],
    "quest": ["q1", "q2", "q3"],
    "hero": ["h1", "h2"],
}
NEXT = {"map": "m1", "level": 2, "quest": "1;2", "hero": "M2", "team": ["h1", "h2"], "shop": "q1"}
WORDS = [1, 2, 3, 4, "1", "3;4", "m1", "M1", "m2", "m3", "l1", "l2", "q1", "q2", "q3", "h1", "h2", "h3"]


def game():
    tables = {
        name: [{"id": id, "n": 1, "next": NEXT.get(name)} for id in IDS.get(name, ["x"])]
        for name in ("item", *NEXT)
    }
    tables["map"][0]["next"] = None
    tables["item"][0]["was"] = "one"
    tables["quest"] = [row | {"was": "l1"} for row in tables["quest"]]
    return {f"{name}.json": rows for name, rows in tables.items()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GDLINT_CACHE_DIR", str(tmp_path / "cache"))
    return write(tmp_path / "game", {**game(), "gdlint.toml": SETTINGS})


def run(folder, *names, uses_cache=False, **options):
    file_paths = [(folder / name).as_posix() for name in names or [""]]
    return Check(Workspace(Options(uses_cache=uses_cache)), file_paths, **options)


def result(check):
    findings = [
        (
            *found.order(),
            str(found.message),
            str(found.help),
            [at for at, _ in found.related],
            len(found.fixes),
        )
        for found in check.diagnostics
    ]
    problems = [str(problem.message) for problem in check.workspace.problems]
    assert not check.outcome.crashes
    return sorted(findings), problems, check.checked, check.accepted, check.stale


def edit_at_random(folder, lot):
    name, rows = lot.choice(list(game().items()))
    path = folder / name
    before = path.stat()
    row = lot.choice(rows)
    match lot.randrange(12):
        case 0 | 1 | 2:
            row[lot.choice(["id", "next", "was"])] = lot.choice(WORDS)
        case 3:
            rows.remove(row)
        case 4:
            rows.append(row | {"id": lot.choice(WORDS)})
        case 5:
            row["n"] = lot.choice([0, 2, None])
        case 6:
            rows = lot.choice(["[{", "", [row | {"next": "gone", "gdlint-ignore": "unknown-reference"}]])
        case 7:
            write(folder, {"items.csv": lot.choice(["id\n4\n", "id\nm3\n"])})
        case 8:
            (folder / "items.csv").unlink(missing_ok=True)
    write(folder, {name: rows})
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("seed", range(8))
def test_it_changes_no_result_over_random_edits(folder, seed):
    lot = random.Random(seed)
    for _ in range(30):
        edit_at_random(folder, lot)
        if lot.random() < 0.1:
            run(folder, updates_baselines=True).update_baselines()
        names = lot.choice([[], [], [lot.choice(list(game()))]])
        assert result(run(folder, *names, uses_cache=True)) == result(run(folder, *names))


@pytest.fixture
def read_by_a_run(folder, monkeypatch):
    """Fills the cache, and gives a function that names the files which the next run parses."""
    assert [found.rule for found in run(folder, uses_cache=True).diagnostics] == ["unused-ignore"]
    names, read = [], Workspace.read

    def noting(self, file_path, *others):
        names.append(file_path.rpartition("/")[2])
        return read(self, file_path, *others)

    def next_run():
        names.clear()
        run(folder, uses_cache=True)
        return sorted(set(names))

    monkeypatch.setattr(Workspace, "read", noting)
    return next_run


def test_only_what_a_change_can_affect_is_parsed(folder, read_by_a_run):
    assert read_by_a_run() == []
    write(folder, {"item.json": [*game()["item.json"], {"id": 9}]})
    assert read_by_a_run() == ["item.json"]
    write(folder, {"team.json": [{"next": ["h2", "h1"]}]})
    assert read_by_a_run() == ["hero.json", "map.json", "team.json"]


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(folder):
    run(folder, uses_cache=True)
    path = folder / "item.json"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"id": 2', b'"id": 7'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert {found.subject for found in run(folder, uses_cache=True).diagnostics} == {2, "2"}


def test_a_table_that_stops_blurring_types_is_looked_at_again(folder):
    write(folder, {"items.csv": "id\n4\n", "level.json": [{"id": "l1", "n": 1, "next": "2"}]})
    assert [found.rule for found in run(folder, uses_cache=True).diagnostics] == ["unused-ignore"]
    (folder / "items.csv").unlink()
    assert "2" in [found.subject for found in run(folder, uses_cache=True).diagnostics]


def test_a_change_of_the_settings_or_of_a_schema_is_seen(folder):
    write(folder, {"gdlint.toml": f'{SETTINGS}schema = "shop.schema"', "shop.schema": {}})
    run(folder, uses_cache=True)
    write(folder, {"shop.schema": {"type": "object"}})
    assert "invalid-shape" in [found.rule for found in run(folder, uses_cache=True).diagnostics]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"h1", b"h7"), lambda _: b""]
)
def test_a_damaged_cache_is_passed_over(folder, read_by_a_run, damage):
    [saved] = (folder.parent / "cache").iterdir()
    saved.write_bytes(damage(saved.read_bytes()))
    assert len(read_by_a_run()) == len(game())
    assert read_by_a_run() == []


def test_a_folder_that_cannot_be_written_is_no_error(folder, monkeypatch):
    monkeypatch.setenv("GDLINT_CACHE_DIR", str(folder / "item.json" / "cache"))
    assert result(run(folder, uses_cache=True)) == result(run(folder))


def test_it_is_bounded_and_leaves_other_files_alone(folder, monkeypatch):
    monkeypatch.setattr(store, "MOST_FILES", 3)
    write(folder.parent / "cache", {"notes.txt": "mine"})
    for number in range(6):
        store.Store(str(number)).save([b"line"])
    assert len(list((folder.parent / "cache").iterdir())) == 4
    assert (folder.parent / "cache/notes.txt").exists()


def test_runs_at_once_agree_and_write_nothing_into_the_project(folder):
    files = set(folder.iterdir())
    assert gdlint(folder, "check", "--no-cache").returncode == 0
    assert not (folder.parent / "cache").exists()
    with ThreadPoolExecutor(3) as pool:
        outputs = set(pool.map(lambda _: gdlint(folder, "check", "--format", "json").stdout, range(4)))
    assert [json.loads(output)["files"] for output in outputs] == [len(game())]
    assert len(list((folder.parent / "cache").iterdir())) == 1
    assert set(folder.iterdir()) == files
