"""Which files a run reads and reports on, and which it never writes over."""

import json

import pytest

from tests.designs import CLEAN, HOME, ORPHAN
from tests.project.games import (
    BAD_QUESTS,
    BASELINE,
    GAME,
    QUESTS,
    SETTINGS,
    commit,
    found,
    posix_only,
    refusal,
)
from tests.support import gdlint, write

NESTED = GAME | {
    "quests/dlc/gdlint.toml": "[limits]\nmax-depth = 4",
    "quests/dlc/a.json": [{"id": 2, "reward": "x"}],
}


@pytest.mark.parametrize("named", [".", "quests", "quests/dlc", "quests/dlc/a.json"])
def test_a_table_keeps_a_file_that_has_nearer_settings(tmp_path, named):
    assert found(write(tmp_path, NESTED), named) == ["quests/dlc/a.json unknown-reference"]


def test_so_it_does_in_a_commit(tmp_path):
    named = "quests/dlc/a.json"
    assert found(commit(tmp_path, NESTED), "--tracked", named) == [f"{named} unknown-reference"]


def test_an_excluded_project_is_not_held_to_the_settings_above_it(tmp_path):
    outer = {"gdlint.toml": 'exclude = ["quests/dlc"]' + SETTINGS.replace("data/", "moved/")}
    assert found(write(tmp_path, NESTED | outer | {"quests/dlc/ui.json": CLEAN}), "quests/dlc") == []


def test_a_joined_part_under_nearer_settings_is_not_judged_alone(tmp_path):
    files = {
        "gdlint.toml": '[joined]\nui-graph = "ui/**/*.json"',
        "ui/a.json": {"screens": [HOME], "edges": []},
        "ui/dlc/gdlint.toml": "",
        "ui/dlc/b.json": {"screens": [{"id": "shop", "level": 1}], "edges": [{"from": "home", "to": "shop"}]},
    }
    rules = {one.split()[1] for one in found(write(tmp_path, files))}
    assert not rules & {"unknown-reference", "orphan-screen"}


def test_a_file_that_two_projects_share_has_each_finding_once(tmp_path):
    inner = {"quests/dlc/gdlint.toml": '[tables.own]\nfiles = "a.json"', "quests/dlc/a.json": '[{"id": 2},]'}
    assert found(write(tmp_path, NESTED | inner)) == ["quests/dlc/a.json nonstandard-json"]


@pytest.mark.parametrize("named", ["quests/main.json", "data", "gdlint.toml"])
def test_a_renamed_column_is_reported_when_a_part_of_the_project_is_linted(tmp_path, named):
    write(tmp_path, GAME | {"quests/main.json": [{"id": 1, "prize": "gold"}], "ui.json": CLEAN})
    assert found(tmp_path, named) == ["gdlint.toml empty-selector"]
    assert found(tmp_path, "ui.json") == []


def test_lock_files_are_skipped_in_a_search_in_a_glob_and_when_named(tmp_path):
    locks = dict.fromkeys(["quests/~$main.json", "quests/._main.json", "~$ui.json"], ORPHAN)
    assert found(write(tmp_path, GAME | locks)) == []
    assert "lock file" in gdlint(tmp_path, "check", "--allow-empty", "~$ui.json").stderr


def test_assets_are_not_counted_as_checked_files(tmp_path):
    settings = SETTINGS + '[tables.icon]\nassets = "icons/*"'
    write(tmp_path, GAME | {"gdlint.toml": settings, "icons/a.png": b"\0", "icons/a.json": {}})
    assert gdlint(tmp_path, "check").stdout == "Checked 2 files: no findings.\n"
    assert json.loads(gdlint(tmp_path, "check", "--format", "json").stdout)["files"] == 2


@posix_only
def test_every_unreadable_file_of_a_table_is_named_and_no_id_is_called_unknown(tmp_path):
    write(tmp_path, GAME | {"quests/main.json": BAD_QUESTS})
    for name in ("items2.json", "items3.json"):
        (tmp_path / "data" / name).symlink_to("gone")
    done = gdlint(tmp_path, "check", "--update-baseline")
    assert (done.returncode, done.stdout, done.stderr.count("cannot read data/items")) == (2, "", 2)
    assert not (tmp_path / BASELINE).exists()


PRECIOUS = GAME | {
    BASELINE: {"version": 1, "findings": []},
    "gdlint.toml": SETTINGS + 'schema = "quest.schema"',
    "quest.schema": {},
    "other/ui.json": CLEAN,
    "other/broken.json": '{"screens": [], "edges": [',
    "other/book.xlsx": b"PK",
    "other/pyproject.toml": "",
}


@pytest.mark.parametrize("output", PRECIOUS)
@pytest.mark.parametrize("command", [["report", "ui.json"], ["schema", "ui-graph"]])
def test_output_never_replaces_design_data_though_it_is_no_input(tmp_path, command, output):
    before = (write(tmp_path / "game", PRECIOUS) / output).read_bytes()
    done = gdlint(write(tmp_path, {"ui.json": CLEAN}), *command, "--output", f"game/{output}")
    assert done.returncode == 2 and "the output cannot go there" in done.stderr
    assert (tmp_path / "game" / output).read_bytes() == before


@posix_only
def test_nor_through_a_link(tmp_path):
    (write(tmp_path, {"a.json": CLEAN, "b.json": CLEAN}) / "out.txt").symlink_to("a.json")
    assert "the output cannot go there" in refusal(tmp_path, "b.json", "--output", "out.txt")


@pytest.mark.parametrize(
    "command", ["check --format json", "check --format sarif", "report --format json", "schema ui-graph"]
)
def test_output_replaces_earlier_output(tmp_path, command):
    write(tmp_path, {"ui.json": CLEAN})
    for _ in range(2):
        assert gdlint(tmp_path, *command.split(), "--output", "out.json").returncode == 0


TWINS = [{"id": 1}, {"id": 1}]


@pytest.mark.parametrize(
    "settings",
    [
        '\ufeff[tool.gdlint.tables.item]\nfiles = "a.json"\nid = "id"',
        '[tool]\ngdlint.tables.item = { files = "a.json", id = "id" }',
        '[tool."gdlint".tables.item]\nfiles = "a.json"\nid = "id"',
    ],
)
def test_a_pyproject_counts_however_its_section_is_written(tmp_path, settings):
    assert found(write(tmp_path, {"pyproject.toml": settings, "a.json": TWINS})) == ["a.json duplicate-id"]


def test_a_pyproject_that_only_depends_on_gdlint_hides_no_settings(tmp_path):
    settings = '[tables.item]\nfiles = "tools/a.json"\nid = "id"\n[rules]\norphan-screen = "off"'
    files = {"tools/pyproject.toml": '[dependencies]\ngdlint = "1"', "tools/ui.json": ORPHAN}
    assert found(write(tmp_path, {"gdlint.toml": settings, "tools/a.json": TWINS[:1], **files})) == []


@pytest.mark.parametrize(
    ("glob", "name"),
    [
        ("[CP] Crops/*.json", "[CP] Crops/a.json"),
        ("{*.csv,*.json}", "a.json"),
        ("{base/items,dlc/**/items}.json", "dlc/one/items.json"),
        ("a.{json,csv}", "a.JSON"),
    ],
)
def test_globs_as_people_write_them(tmp_path, glob, name):
    write(tmp_path, {"gdlint.toml": f'[tables.item]\nfiles = "{glob}"\nid = "id"', name: TWINS})
    assert found(tmp_path) == [f"{name} duplicate-id"]


@pytest.mark.parametrize("name", [".~a.json", ".#a.json"])
def test_the_lock_files_of_other_programs_are_skipped(tmp_path, name):
    settings = '[tables.item]\nfiles = "*.json"\nid = "id"'
    assert found(write(tmp_path, {"gdlint.toml": settings, "a.json": TWINS[:1], name: "me@host"})) == []


def test_a_search_finds_a_kind_that_the_settings_name_under_any_suffix(tmp_path):
    write(tmp_path, {"gdlint.toml": '[kinds]\nui-graph = "ui/*.flow"', "ui/main.flow": ORPHAN})
    assert found(tmp_path) == found(tmp_path, "ui") == ["ui/main.flow orphan-screen"]
    commit(tmp_path)
    assert found(tmp_path, "--tracked") == ["ui/main.flow orphan-screen"]
    assert gdlint(tmp_path, "diff").stdout == ""


def test_a_kind_whose_files_have_moved_is_not_dropped_in_silence(tmp_path):
    write(
        tmp_path,
        {"gdlint.toml": '[kinds]\nui-graph = "old/*.json"\nnone = "tmp/*"\n[joined]\ncore-loop = "a"'},
    )
    said = gdlint(tmp_path, "check", "--allow-empty").stderr
    assert '"old/*.json" in [kinds] matches no file' in said
    assert '"a" in [joined] matches no file' in said
    assert "tmp" not in said


def test_a_glob_with_an_open_end_says_why_it_takes_no_sheet(tmp_path):
    write(tmp_path, {"gdlint.toml": '[tables.item]\nfiles = "data/*"\nid = "id"', "data/a.csv": "id\n1\n"})
    assert "give the suffix of data/a.csv" in refusal(tmp_path)


def test_a_file_that_a_table_s_search_passes_over_is_not_judged_as_the_table(tmp_path):
    commit(tmp_path, GAME | {"quests/.old/main.json": QUESTS})
    assert "globs pass over its folder" in refusal(tmp_path, "quests/.old/main.json")
    assert found(tmp_path, "--tracked", "--allow-empty", "quests/.old/main.json") == []
    piped = ("--allow-empty", "--stdin-filename", "quests/.old/main.json")
    assert found(tmp_path, *piped, input=json.dumps(QUESTS).encode()) == []


@pytest.mark.parametrize(("name", "content"), [("a.json", TWINS), ("a.csv", "id\n1\n1\n")])
def test_an_update_drops_the_entries_of_a_file_that_is_no_table_any_more(tmp_path, name, content):
    table = f'[tables.old]\nfiles = "{name}"\nid = "id"'
    write(tmp_path, GAME | {"gdlint.toml": SETTINGS + table, name: content})
    assert "holds 1 finding" in gdlint(tmp_path, "check", "--update-baseline").stderr
    write(tmp_path, GAME | {"other.toml": SETTINGS})
    assert "holds 1" in gdlint(tmp_path, "check", "--update-baseline", "--config", "other.toml").stderr
    assert "holds 0 findings" in gdlint(tmp_path, "check", "--update-baseline").stderr
