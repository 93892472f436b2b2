"""Letter case, drives, shares and open files. Where a test runs on every system, it gives one answer."""

import os
import shutil
from pathlib import Path

import pytest

from gdlint.cli.main import main
from gdlint.project.git import Repository
from tests.designs import CLEAN, ORPHAN
from tests.project.games import BAD_QUESTS, GAME, SETTINGS, UNKNOWN_REWARD, found, refusal
from tests.server.client import Editor
from tests.support import gdlint, write

windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")

BAD_GAME = GAME | {"quests/main.json": BAD_QUESTS}
SLOPPY = '{"screens": [{"id": "home", "level": 0},], "edges": []}'


@pytest.mark.parametrize("glob", ["Data/item*.json", "data/Items.json", "DATA/**/*.json", "*/Items.json"])
def test_a_glob_in_another_letter_case_is_refused_with_the_disks_spelling(tmp_path, glob):
    write(tmp_path, GAME | {"gdlint.toml": SETTINGS.replace("data/item*.json", glob)})
    assert "letter case counts on every system, and the disk has data/items.json" in refusal(tmp_path)


def test_an_exclusion_in_another_letter_case_excludes_nothing(tmp_path):
    write(tmp_path, {"gdlint.toml": 'exclude = ["Old"]', "old/ui.json": ORPHAN})
    assert found(tmp_path) == ["old/ui.json orphan-screen"]


def test_a_schema_in_another_letter_case_is_refused(tmp_path):
    write(tmp_path, GAME | {"gdlint.toml": SETTINGS + 'schema = "Quest.schema"', "quest.schema": {}})
    assert "tables.quest.schema" in refusal(tmp_path)


@windows_only
def test_a_path_typed_in_another_letter_case_is_linted_and_stays_in_the_baseline(tmp_path):
    write(tmp_path, BAD_GAME)
    typed = ["QUESTS\\Main.JSON", "Quests", str(tmp_path / "quests/main.json").swapcase()]
    for path in typed:
        assert found(tmp_path, path) == UNKNOWN_REWARD
    assert found(str(tmp_path).swapcase()) == UNKNOWN_REWARD
    gdlint(str(tmp_path).swapcase(), "check", "--update-baseline", typed[0])
    for path in (*typed, "."):
        assert found(tmp_path, path) == []


@windows_only
def test_a_file_opened_in_another_letter_case_gets_its_findings(tmp_path):
    editor = Editor(write(tmp_path, GAME))
    uri = "file:///" + (tmp_path / "quests/main.json").as_posix().swapcase().replace(":", "%3A")
    editor.open(uri, '[{"id": 1, "reward": "nothing"}]')
    assert [one["code"] for one in editor.diagnostics(uri)] == ["unknown-reference"]
    assert editor.stop() == 0


@windows_only
def test_a_tracked_file_counts_though_git_has_kept_its_old_letter_case(tmp_path, monkeypatch, capfd):
    index = ["gdlint.toml", "Data/Items.json", "QUESTS/main.json", "Quests/UI.json"]
    monkeypatch.setattr(Repository, "lines", lambda *_: [f"H 100644 1 0\t{path}" for path in index])
    monkeypatch.chdir(write(tmp_path, BAD_GAME | {".git/HEAD": "", "quests/ui.json": ORPHAN}))
    assert main(["check", "--tracked", "quests", "--format", "concise"]) == 1
    printed = capfd.readouterr().out
    assert "quests/main.json:" in printed and "orphan-screen" in printed and "UI" not in printed


@pytest.fixture(params=[None, "GDLINT_TEST_DRIVE", "GDLINT_TEST_SHARE"])
def root(request, tmp_path):
    """A plain folder, or the root of an empty drive or share, which `.ci/windows` provides."""
    if request.param is None:
        yield tmp_path / "game"
        return
    if request.param not in os.environ:
        pytest.skip(f"needs {request.param}")
    folder = Path(os.environ[request.param] + "\\")
    assert not os.listdir(folder)
    yield folder
    for entry in folder.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def test_a_project_at_the_root_of_a_drive_or_a_share(root, tmp_path):
    settings = f'extends = "./shared.toml"\n{SETTINGS}schema = "quest.schema"'
    schemas = {"quest.schema": {"$ref": "row.schema"}, "row.schema": {"items": {"required": ["title"]}}}
    others = {
        "shared.toml": '[tables.top]\nfiles = "*.json"',
        "top.json": [{}],
        "$RECYCLE.BIN/ui.json": ORPHAN,
    }
    write(root, BAD_GAME | schemas | others | {"gdlint.toml": settings})
    # Wine cannot start a program in a share.
    ways = [(tmp_path, root)] if root.drive.startswith("\\") else [(tmp_path, root), (root / "quests", "..")]
    for folder, path in ways:
        assert [one.split()[1] for one in found(folder, path)] == ["invalid-shape", "unknown-reference"]
    assert gdlint(folder, "check", path, "--update-baseline").returncode == 0
    assert '"file": "quests/main.json"' in (root / "gdlint-baseline.json").read_text()
    assert found(tmp_path, root) == []
    editor = Editor(root)
    editor.open("quests/main.json", '[{"id": 1, "title": "", "reward": "other"}]')
    assert [one["code"] for one in editor.diagnostics("quests/main.json")] == ["unknown-reference"]
    assert editor.stop() == 0


@windows_only
def test_a_file_that_another_program_holds_open_gets_a_hint_and_the_rest_are_fixed(tmp_path):
    write(tmp_path, {"a.json": SLOPPY, "b.json": SLOPPY})
    with (tmp_path / "a.json").open("rb"):
        done = gdlint(tmp_path, "check", "--fix", "--format", "concise")
    assert done.returncode == 2 and "another program, such as Excel, may have it open" in done.stderr
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == ["a.json"]
    assert sorted(os.listdir(tmp_path)) == ["a.json", "b.json"]


def test_a_read_only_file_gets_a_hint(tmp_path):
    (write(tmp_path, {"a.json": SLOPPY, "b.json": CLEAN}) / "a.json").chmod(0o444)
    if os.access(tmp_path / "a.json", os.W_OK):
        pytest.skip("this user may write to any file")
    assert "it is read-only" in refusal(tmp_path, "--fix")
