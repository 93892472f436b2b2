"""`--tracked` passes only what a clone of the commit would pass."""

import os
import subprocess
import sys

import pytest

from tests.designs import CLEAN, ORPHAN
from tests.project.games import (
    BAD_QUESTS,
    BASELINE,
    GAME,
    ITEMS,
    QUESTS,
    SETTINGS,
    UNKNOWN_REWARD,
    commit,
    found,
    install_hook,
    posix_only,
    refusal,
    try_commit,
)
from tests.support import gdlint, git, write


@pytest.mark.parametrize("ignored", ["", BASELINE])
def test_a_baseline_counts_only_once_it_is_tracked(tmp_path, ignored):
    commit(tmp_path, GAME | {"quests/main.json": BAD_QUESTS, ".gitignore": ignored})
    assert gdlint(tmp_path, "check", "--tracked", "--update-baseline").returncode == 0
    assert found(tmp_path) == []
    done = gdlint(tmp_path, "check", "--tracked")
    assert done.returncode == 1 and f"{BASELINE} is not obeyed" in done.stderr
    git(tmp_path, "add", "--force", BASELINE)
    assert found(tmp_path, "--tracked") == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ui/gdlint.toml", '[rules]\norphan-screen = "off"'),
        ("pyproject.toml", '[tool.gdlint.rules]\norphan-screen = "off"'),
        ("../gdlint.toml", '[rules]\norphan-screen = "off"'),
    ],
)
def test_settings_that_git_does_not_track_are_not_obeyed(tmp_path, name, text):
    game = write(commit(tmp_path / "game", {"ui/a.json": ORPHAN}), {name: text})
    assert found(game) == []
    assert found(game, "--tracked") == ["ui/a.json orphan-screen"]
    assert "is not obeyed" in gdlint(game, "check", "--tracked").stderr
    assert found(game, "--tracked", "--config", name) == []


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        (SETTINGS + 'schema = "quest.schema"', {"quest.schema": {}}),
        ('extends = "./shared.toml"\n' + SETTINGS, {"shared.toml": ""}),
    ],
)
def test_a_file_that_the_settings_name_must_be_tracked(tmp_path, settings, named):
    write(commit(tmp_path, GAME | {"gdlint.toml": settings}), named)
    assert found(tmp_path) == []
    assert "git does not track" in refusal(tmp_path, "--tracked")


@pytest.mark.parametrize("named", ["data/items.json", "data/items2.json", "gdlint.toml", "quest.schema"])
def test_naming_one_file_of_a_commit_reports_on_all_that_is_linked_with_it(tmp_path, named):
    files = {"gdlint.toml": SETTINGS + 'schema = "quest.schema"', "quest.schema": {}}
    commit(tmp_path, GAME | files | {"data/items.json": ITEMS[1:]})
    assert found(tmp_path, "--tracked", "--allow-empty", named) == UNKNOWN_REWARD


@pytest.mark.parametrize("named", ["gdlint.toml", BASELINE])
def test_naming_the_settings_or_the_baseline_reports_on_single_designs_too(tmp_path, named):
    commit(tmp_path, {"gdlint.toml": "", BASELINE: {"version": 1, "findings": []}, "ui/a.json": ORPHAN})
    assert found(tmp_path, "--tracked", named) == ["ui/a.json orphan-screen"]


def test_the_other_files_of_a_commit_are_passed_over_without_a_word(tmp_path):
    others = {"README.md": '{"screens": [], "edges": [', "art/-hero": b"\x89PNG", "~$items.xlsx": b"\0"}
    commit(tmp_path, GAME | others | {"quests/main.json": BAD_QUESTS})
    done = gdlint(tmp_path / "art", "check", "--tracked", "--allow-empty", "../README.md", "-hero")
    assert (done.returncode, done.stderr) == (0, "")
    assert "cannot read typo.json" in refusal(tmp_path, "--tracked", "--allow-empty", "typo.json")


@pytest.mark.parametrize(
    ("deleted", "expected"),
    [
        ("data/items2.json", UNKNOWN_REWARD),
        ("ui/gdlint.toml", ["ui/a.json orphan-screen"]),
        ("notes.txt", []),
    ],
)
def test_what_a_commit_deletes_counts_as_named(tmp_path, deleted, expected):
    files = {"data/items.json": ITEMS[1:], "data/items2.json": ITEMS[:1], "notes.txt": "", "b.json": ORPHAN}
    commit(tmp_path, GAME | files | {"ui/gdlint.toml": '[rules]\norphan-screen = "off"', "ui/a.json": ORPHAN})
    git(tmp_path, "rm", deleted)
    assert found(tmp_path, "--tracked", "--allow-empty", "--with-deleted") == expected


@pytest.mark.parametrize("blank", [b"", b"\0" * 3001, b"\xef\xbb\xbf\r\n", b"\xff\xfe"])
@pytest.mark.parametrize("options", [["--tracked"], []])
def test_a_design_that_was_emptied_is_a_syntax_error(tmp_path, blank, options):
    settings = '[tables.row]\nfiles = "rows*.csv"\nid = "id"'
    files = {
        "ui.json": CLEAN,
        "rows.csv": "id\n1\n",
        "rows2.csv": "id\n2\n",
        "ui.yaml": CLEAN,
        "other.json": {"a": 1},
    }
    commit(tmp_path, files | {"gdlint.toml": settings, "always.json": ""})
    write(tmp_path, dict.fromkeys(["ui.json", "ui.yaml", "rows.csv", "other.json", "new.json"], blank))
    git(tmp_path, "add", "--all")
    assert found(tmp_path, *options) == [
        "rows.csv syntax-error",
        "ui.json syntax-error",
        "ui.yaml syntax-error",
    ]


def test_a_blank_file_before_the_first_commit_is_no_design(tmp_path):
    git(write(tmp_path, {"ui.json": CLEAN, "blank.json": ""}), "init")
    assert found(tmp_path) == []


@posix_only
def test_a_hook_judges_what_is_staged(tmp_path):
    install_hook(commit(tmp_path, GAME))
    git(write(tmp_path, {"quests/main.json": BAD_QUESTS}), "add", "--all")
    write(tmp_path, {"quests/main.json": QUESTS})
    assert '"nothing"' in try_commit(tmp_path)
    git(write(tmp_path, {"quests/main.json": [*QUESTS, {"id": 2}]}), "add", "--all")
    write(tmp_path, {"quests/main.json": BAD_QUESTS, "quests/later.json": BAD_QUESTS})
    git(tmp_path, "add", "--intent-to-add", "quests/later.json")
    (tmp_path / "data/items.json").unlink()
    assert try_commit(tmp_path) is None


@posix_only
@pytest.mark.parametrize("options", [["--all"], ["quests/main.json"]])
def test_a_hook_follows_the_index_of_each_way_to_commit_in_a_second_work_tree(tmp_path, options):
    install_hook(commit(tmp_path / "first", GAME))
    git(tmp_path / "first", "worktree", "add", "../second")
    second = write(tmp_path / "second", {"quests/main.json": BAD_QUESTS})
    assert '"nothing"' in try_commit(second, *options)
    assert try_commit(write(second, {"quests/main.json": [*QUESTS, {"id": 2}]}), *options) is None


@pytest.mark.parametrize("variable", ["PRE_COMMIT_TO_REF", "PRE_COMMIT_LOCAL_BRANCH"])
def test_a_push_is_judged_by_what_is_pushed(tmp_path, variable):
    git(commit(tmp_path, GAME), "checkout", "-b", "bad")
    git(commit(tmp_path, {"quests/main.json": BAD_QUESTS, "ui/new.json": ORPHAN}), "checkout", "main")
    expected = [*UNKNOWN_REWARD, "ui/new.json orphan-screen"]
    assert found(tmp_path, "--tracked", env=os.environ | {variable: "bad"}) == expected
    assert found(tmp_path, "--revision", "bad") == expected
    pushing = os.environ | {variable: "bad", "PRE_COMMIT_FROM_REF": "main"}
    assert found(tmp_path, "--tracked", "--with-deleted", env=pushing) == expected[1:]
    git(tmp_path, "checkout", "bad")
    assert found(tmp_path, "--tracked", env=os.environ | {variable: "main"}) == []


def test_a_hook_that_fixes_still_judges_what_is_pushed_and_writes_nothing(tmp_path):
    sloppy = '[{"id": 1, "reward": "gold"},]'
    git(commit(tmp_path, GAME | {"quests/main.json": sloppy}), "branch", "bad")
    pushing = os.environ | {"PRE_COMMIT_LOCAL_BRANCH": "bad"}
    assert found(tmp_path, "--tracked", "--fix", env=pushing) == ["quests/main.json nonstandard-json"]
    assert (tmp_path / "quests/main.json").read_text() == sloppy


def test_a_push_that_empties_a_design_is_refused(tmp_path):
    commit(commit(commit(tmp_path, {"ui.json": CLEAN}), {"ui.json": ""}))
    pushing = os.environ | {"PRE_COMMIT_FROM_REF": "HEAD~2", "PRE_COMMIT_TO_REF": "HEAD"}
    assert found(tmp_path, "--tracked", env=pushing) == ["ui.json syntax-error"]


def test_several_cores_judge_the_same_revision_settings_and_baseline(tmp_path):
    designs = {f"ui/{number}.json": ORPHAN for number in range(9)}
    gdlint(write(tmp_path, designs | {"gdlint.toml": ""}), "check", "--update-baseline", "ui/7.json")
    commit(tmp_path, {"ui/5.json": CLEAN})
    write(tmp_path, {"ui/5.json": ORPHAN, "ui/6.json": CLEAN, "gdlint.toml": "[bad", BASELINE: "bad"})
    script = "import gdlint.project.cores as cores, gdlint.cli.main as cli\n"
    script += "cores._workers = lambda *_: 2; cli.run()"
    command = [sys.executable, "-c", script, "check", "--revision", "HEAD", "--format", "concise"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line[3] for line in printed.splitlines()] == list("0123468")
