import tomllib

import pytest

from tests.designs import ORPHAN
from tests.support import gdlint, git, write

TOOLS = [{"id": "axe"}, {"id": "saw"}, {"id": "pick"}]
SHOPS = [{"id": name * 2, "tool": name} for name in ("axe", "saw", "pick", "pikc")]
GAME = {"data/tools.json": TOOLS, "data/shops.json": SHOPS}


def tables(text):
    return {name: table["files"] for name, table in tomllib.loads(text)["tables"].items()}


def test_from_init_to_a_first_finding(tmp_path):
    done = gdlint(write(tmp_path, GAME), "init")
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr.splitlines() == [
        "Found 2 tables and 1 reference in 2 files.",
        "Likely faults, which `gdlint check` will show: 1.",
        "Wrote gdlint.toml. Read it over, then run `gdlint check`.",
    ]
    done = gdlint(tmp_path, "check", "--format", "concise")
    assert done.returncode == 1
    assert 'unknown-reference there is no tool "pikc"' in done.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [("gdlint.toml", ""), ("gdlint.toml", "bad = ["), ("pyproject.toml", "[tool.gdlint]\n")],
)
def test_settings_are_never_overwritten_or_shadowed(tmp_path, name, content):
    done = gdlint(write(tmp_path, GAME | {name: content}), "init")
    assert done.returncode == 2
    assert f"{name} is already there" in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.glob("*.toml")} == {name: content}

    done = gdlint(tmp_path, "init", "--stdout")
    assert tables(done.stdout) == {"shop": "data/shops.json", "tool": "data/tools.json"}
    assert {path.name: path.read_text() for path in tmp_path.glob("*.toml")} == {name: content}


def test_another_tools_pyproject_is_no_obstacle(tmp_path):
    assert gdlint(write(tmp_path, GAME | {"pyproject.toml": "[tool.ruff]\n"}), "init").returncode == 0


def test_it_says_when_it_takes_over_from_settings_above(tmp_path):
    done = gdlint(write(tmp_path, GAME | {"gdlint.toml": ""}) / "data", "init")
    assert done.returncode == 0
    assert "take the place of ../gdlint.toml" in done.stderr


def test_output_elsewhere_has_globs_from_there(tmp_path):
    write(tmp_path, GAME | {"ci/notes.txt": ""})
    done = gdlint(tmp_path, "init", "--output", "ci/lint.toml")
    assert "gdlint check --config ci/lint.toml" in done.stderr
    assert tables((tmp_path / "ci/lint.toml").read_text())["tool"] == "../data/tools.json"
    assert '"pikc"' in gdlint(tmp_path, "check", "--config", "ci/lint.toml").stdout


@pytest.mark.parametrize("options", [["--output", "data/tools.json"], ["--output", "new.toml", "--stdout"]])
def test_bad_output(tmp_path, options):
    before = (write(tmp_path, GAME) / "data/tools.json").read_bytes()
    assert gdlint(tmp_path, "init", *options).returncode == 2
    assert (tmp_path / "data/tools.json").read_bytes() == before
    assert not list(tmp_path.glob("*.toml"))


def test_other_json_is_left_alone(tmp_path):
    others = {
        "ui.json": ORPHAN,
        "package.json": {"version": "1", "contributors": TOOLS},
        "tsconfig.app.json": {"references": TOOLS},
        "art/hero.json": {"frames": TOOLS, "meta": {}},
        "node_modules/a/list.json": TOOLS,
        ".cache/list.json": TOOLS,
        "build/list.json": TOOLS,
        "mod/list.json": TOOLS,
        "mod/gdlint.toml": "",
        ".gitignore": "build/\n",
    }
    git(write(tmp_path, GAME | others), "init")
    assert set(tables(gdlint(tmp_path, "init", "--stdout").stdout)) == {"shop", "tool"}


def test_a_game_may_have_a_table_of_biomes(tmp_path):
    assert tables(gdlint(write(tmp_path, {"biome.json": TOOLS}), "init", "--stdout").stdout) == {
        "biome": "biome.json"
    }


def test_a_glob_keeps_clear_of_what_git_ignores(tmp_path):
    files = {f"units/{name}.json": [{"id": name, "hp": 1}] for name in ("elf", "orc", "backup")}
    git(write(tmp_path, files | {".gitignore": "backup.json\n"}), "init")
    assert tables(gdlint(tmp_path, "init", "--stdout").stdout)["unit"] == "units/{elf,orc}.json"


def test_a_broken_file_is_named_and_the_rest_is_used(tmp_path):
    done = gdlint(write(tmp_path, GAME | {"data/bad.json": "[\n?"}), "init")
    assert done.returncode == 0
    assert done.stderr.startswith("skipped: data/bad.json, line 2: ")


@pytest.mark.parametrize(
    ("files", "help"),
    [
        ({}, "the folder that holds the data"),
        ({"options.json": {"volume": 3}}, "a table is a list of objects"),
        ({"ui.json": ORPHAN}, "built-in kinds need no settings"),
    ],
)
def test_nothing_to_propose(tmp_path, files, help):
    done = gdlint(write(tmp_path, files), "init")
    assert done.returncode == 2
    assert "nothing to propose" in done.stderr
    assert help in done.stderr
    assert not (tmp_path / "gdlint.toml").exists()


def test_it_names_what_it_left_out_and_why(tmp_path):
    others = {
        "old/backup/tools.json": TOOLS,
        "src/a.lua": "",
        "src/b.lua": "",
        "src/c.lua": "",
        "options.json": {"volume": 3},
    }
    said = gdlint(write(tmp_path, GAME | others), "init").stderr
    assert "no ids or references were found in them: options.json" in said
    assert "look like backups: old/backup/tools.json" in said
    assert "can search: src/*.lua (3)" in said


def test_update_adds_to_the_settings_in_their_own_encoding(tmp_path):
    own = '\ufeff# Ours\r\n[tables.tool]\r\nfiles = "data/tools.json"\r\nid = "id"\r\n'.encode()
    write(tmp_path, GAME | {"gdlint.toml": own})
    assert gdlint(tmp_path / "data", "init", "--update").returncode == 0
    updated = (tmp_path / "gdlint.toml").read_bytes()
    assert updated.startswith(own)
    assert updated.endswith(b'refs.tool = "tool"\r\n')
    assert "Nothing is new" in gdlint(tmp_path, "init", "--update").stderr
    assert (tmp_path / "gdlint.toml").read_bytes() == updated


def test_update_writes_into_a_pyproject(tmp_path):
    write(tmp_path, GAME | {"pyproject.toml": "[tool.gdlint]\n\n[tool.ruff]\nfix = true\n"})
    assert gdlint(tmp_path, "init", "--update").returncode == 0
    assert '"pikc"' in gdlint(tmp_path, "check").stdout


@pytest.mark.parametrize(
    ("files", "complaint"), [({}, "no settings to update"), ({"gdlint.toml": "a = ["}, "TOML")]
)
def test_update_needs_good_settings(tmp_path, files, complaint):
    done = gdlint(write(tmp_path, GAME | files), "init", "--update")
    assert done.returncode == 2
    assert complaint in done.stderr
