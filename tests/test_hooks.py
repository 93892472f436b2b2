"""Both hooks, installed by real pre-commit from a git repository of this checkout's files."""

import shutil
import subprocess
import sys

import pytest

from tests.designs import CLEAN, HOME, ORPHAN
from tests.project.games import LOCK_FILE, workbook
from tests.support import ROOT, git, write

TABLES = '[tables.item]\nfiles = "items/*.json"\nid = "id"\nrefs.gives = "item"'
BOTH = pytest.mark.parametrize("hook", ["gdlint", "gdlint-files"])


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The hooks' repository, with a pre-commit cache of its own."""
    folder = tmp_path_factory.mktemp("gdlint")
    shutil.copytree(ROOT / "gdlint", folder / "gdlint", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    git(folder, "init")
    assert commit(folder).returncode == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("cache")))
        yield folder


def hooked(folder, source, hook):
    revision = git(source, "rev-parse", "HEAD").stdout.strip()
    config = {
        "default_install_hook_types": ["pre-commit", "pre-merge-commit", "pre-push"],
        "repos": [{"repo": source.as_posix(), "rev": revision, "hooks": [{"id": hook}]}],
    }
    git(write(folder, {".pre-commit-config.yaml": config}), "init", "-b", "main")
    subprocess.run(
        [sys.executable, "-m", "pre_commit", "install"], cwd=folder, check=True, capture_output=True
    )
    return folder


def commit(folder, *paths):
    git(folder, "add", "--all", *paths)
    done = git(folder, "commit", "-m", "change", check=False)
    done.stdout += done.stderr
    return done


@BOTH
def test_a_clean_commit_passes_and_a_bad_one_is_blocked_at_its_line(tmp_path, source, hook):
    game = hooked(tmp_path, source, hook)
    first = commit(write(game, {"package.json": {"name": "no design file"}}))
    assert first.returncode == 0, first.stdout
    assert commit(write(game, {"ui.json": CLEAN})).returncode == 0
    done = commit(write(game, {"-界面.jsonc": ORPHAN}))
    assert done.returncode == 1
    assert "orphan-screen" in done.stdout and "-界面.jsonc:8:10" in done.stdout


@BOTH
def test_a_bad_workbook_is_blocked_at_its_cell(tmp_path, source, hook):
    game = hooked(tmp_path, source, hook)
    assert commit(write(game, workbook(gives=1) | LOCK_FILE)).returncode == 0
    done = commit(write(game, workbook(gives=9)))
    assert done.returncode == 1 and "道具.xlsx[武器]B3" in done.stdout


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("items.csv", "id,gives\n1,1\n", "id,gives\n1,9\n"),
        ("items.rul", "- {id: 1, gives: 1}", "- {id: 1, gives: 9}"),
    ],
)
def test_gdlint_files_sees_a_tables_file_of_any_suffix(tmp_path, source, name, good, bad):
    settings = TABLES.replace("items/*.json", name)
    if name.endswith(".rul"):
        settings += '\n[[read]]\nfiles = "*.rul"\nformat = "yaml"'
    game = write(hooked(tmp_path, source, "gdlint-files"), {"gdlint.toml": settings, name: good})
    assert commit(game).returncode == 0
    assert "there is no item 9" in commit(write(game, {name: bad})).stdout


def test_warnings_show_though_the_commit_passes(tmp_path, source):
    design = {"screens": [HOME, {"id": "a", "level": 2}], "edges": [{"from": "home", "to": "a"}]}
    done = commit(write(hooked(tmp_path, source, "gdlint"), {"ui.json": design}))
    assert done.returncode == 0 and "level-skip" in done.stdout


@BOTH
def test_a_reference_to_a_deleted_or_untracked_file_blocks_the_commit(tmp_path, source, hook):
    files = {"gdlint.toml": TABLES, "items/a.json": [{"id": 1, "gives": 2}], "items/b.json": [{"id": 2}]}
    game = write(hooked(tmp_path, source, hook), files)
    forgotten = commit(game, ".pre-commit-config.yaml", "gdlint.toml", "items/a.json")
    assert forgotten.returncode == 1 and "there is no item 2" in forgotten.stdout
    assert commit(game).returncode == 0
    (game / "items" / "b.json").unlink()
    deleted = commit(game)
    assert deleted.returncode == 1 and "items/a.json:4:12" in deleted.stdout


@BOTH
def test_a_merge_of_two_good_branches_is_blocked_if_it_breaks_a_reference(tmp_path, source, hook):
    files = {"gdlint.toml": TABLES, "items/a.json": [{"id": 1, "gives": 1}, {"id": 2}]}
    game = write(hooked(tmp_path, source, hook), files)
    assert commit(game).returncode == 0
    git(game, "checkout", "-b", "other")
    assert commit(write(game, {"items/b.json": [{"id": 3, "gives": 2}]})).returncode == 0
    git(game, "checkout", "main")
    assert commit(write(game, {"items/a.json": [{"id": 1, "gives": 1}]})).returncode == 0
    done = git(game, "merge", "other", check=False)
    assert done.returncode == 1 and "there is no item 2" in done.stdout + done.stderr


@BOTH
def test_a_push_is_judged_by_its_commits_and_not_by_the_work_tree(tmp_path, source, hook):
    game = hooked(tmp_path / "game", source, hook)
    git(tmp_path, "init", "--bare", "remote")
    git(game, "remote", "add", "origin", "../remote")
    assert commit(write(game, {"ui.json": CLEAN})).returncode == 0
    git(game, "checkout", "-b", "bad")
    git(write(game, {"new.json": ORPHAN}), "add", "--all")
    git(game, "commit", "--no-verify", "-m", "bad")
    git(game, "checkout", "main")
    # The remote is empty at first, and pre-commit then names the pushed commits in another way.
    for _ in range(2):
        refused = git(game, "push", "origin", "bad", check=False)
        assert refused.returncode == 1 and "orphan-screen" in refused.stdout
        git(game, "checkout", "bad")
        git(game, "push", "origin", "main")
        git(game, "checkout", "main")


@BOTH
def test_a_commit_that_drops_a_released_id_is_blocked(tmp_path, source, hook):
    settings = f'released = "v*"\n{TABLES}\nstable = true'
    files = {"gdlint.toml": settings, "items/a.json": [{"id": 1, "gives": 1}], "items/b.json": [{"id": 2}]}
    game = write(hooked(tmp_path, source, hook), files)
    assert commit(game).returncode == 0
    git(game, "tag", "v1.0")
    (game / "items" / "b.json").unlink()
    deleted = commit(game)
    assert deleted.returncode == 1 and "item 2 was released in v1.0" in deleted.stdout
    assert commit(write(game, {"items/a.json": [{"id": 1, "gives": 1}, {"id": 2}]})).returncode == 0
