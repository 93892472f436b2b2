"""Submodules, sparse checkouts, Git LFS, and a git that refuses."""

import hashlib
import json
import os

import pytest

from gdlint.core.globs import Glob
from gdlint.language.message import UserError
from gdlint.project.file_paths import file_path_of
from gdlint.project.git import Repository
from gdlint.project.sources.revision import Revision
from tests.designs import CLEAN, ORPHAN
from tests.project.games import (
    BAD_QUESTS,
    BASELINE,
    GAME,
    ITEMS,
    SETTINGS,
    UNKNOWN_REWARD,
    add_submodule,
    commit,
    found,
    install_hook,
    posix_only,
    refusal,
    try_commit,
)
from tests.support import as_bytes, gdlint, git, write


@pytest.fixture
def with_submodule(tmp_path):
    """The game, with its items in a submodule."""
    origin = commit(tmp_path / "items", {"items.json": ITEMS, ".gitignore": "build/"})
    game = commit(tmp_path / "game", {name: GAME[name] for name in ("gdlint.toml", "quests/main.json")})
    add_submodule(game, origin, "data")
    return commit(game)


def rewarding(item):
    return {"quests/main.json": [{"id": 1, "reward": item}]}


@posix_only
@pytest.mark.parametrize("options", [[], ["--all"]])
def test_a_hook_sees_a_submodule_as_the_commit_records_it(with_submodule, options):
    game = with_submodule
    install_hook(game)
    git(write(game, rewarding("wood")), "add", "quests")
    assert try_commit(game, *options) is None
    git(write(game, rewarding("iron") | {"data/items.json": [*ITEMS, {"id": "iron"}]}), "add", "quests")
    assert found(game, "--tracked") == []
    assert '"iron"' in try_commit(game, *options)
    commit(game / "data")
    git(game, "add", "data")
    assert try_commit(game, *options) is None


def test_what_a_submodule_ignores_is_not_searched(with_submodule):
    write(with_submodule, {"data/build/ui.json": ORPHAN, "data/ui.json": ORPHAN})
    assert found(with_submodule) == ["data/ui.json orphan-screen"]


def test_a_revision_reads_a_submodule_as_it_was_even_after_it_is_removed(with_submodule):
    game, root = with_submodule, file_path_of(with_submodule)
    commit(game / "data", {"items.json": ITEMS[1:]})
    commit(game)
    assert found(game, "--revision", "HEAD") == UNKNOWN_REWARD
    assert found(game, "--revision", "HEAD~") == []
    git(game, "rm", "data")
    earlier = Revision(root, "HEAD~")
    assert earlier.matches(Glob(root, "**/items.json")) == [f"{root}/data/items.json"]
    assert json.loads(earlier.read(f"{root}/data/items.json")) == ITEMS


@pytest.mark.parametrize("options", [["--tracked"], ["--revision", "HEAD"], []])
def test_a_submodule_that_was_never_cloned_is_named(with_submodule, tmp_path, options):
    git(tmp_path, "clone", "game", "clone")
    assert "git submodule update" in refusal(tmp_path / "clone", *options)


SPARSE = GAME | {
    "gdlint.toml": SETTINGS,
    "quests/far/side.json": '[{"id": 2, "reward": "wood"},]',
    "ui/a.json": ORPHAN,
}


@pytest.mark.parametrize("options", [["--tracked"], []])
@pytest.mark.parametrize("cone", [["quests"], ["--sparse-index", "data"]])
def test_a_sparse_checkout_gives_no_false_error_and_keeps_the_baseline(tmp_path, options, cone):
    gdlint(write(tmp_path, SPARSE), "check", "--update-baseline")
    accepted = (tmp_path / BASELINE).read_bytes()
    git(commit(tmp_path), "sparse-checkout", "set", *cone)
    done = gdlint(tmp_path, "check", *options)
    assert done.returncode == 0 and "stale" not in done.stdout
    gdlint(tmp_path, "check", "--update-baseline", *options)
    assert (tmp_path / BASELINE).read_bytes() == accepted


def test_a_sparse_checkout_sees_what_it_breaks_outside_and_fixes_nothing_there(tmp_path):
    git(commit(tmp_path, SPARSE), "sparse-checkout", "set", "data")
    write(tmp_path, {"data/items.json": ITEMS[1:]})
    assert found(tmp_path, "--fix") == ["quests/far/side.json nonstandard-json", *UNKNOWN_REWARD]
    assert not (tmp_path / "quests").exists()


def test_a_revision_in_a_sparse_checkout_passes_over_only_what_that_leaves_out(tmp_path):
    git(commit(tmp_path, GAME | {"far/ui.json": ORPHAN}), "checkout", "-b", "new")
    git(commit(tmp_path, {"ui.json": ORPHAN}), "checkout", "main")
    git(tmp_path, "sparse-checkout", "set", "quests")
    assert found(tmp_path, "--revision", "new") == ["ui.json orphan-screen"]


def test_a_revision_reads_an_unchanged_file_as_the_work_tree_has_it(tmp_path):
    files = {
        ".gitattributes": "data/*.json working-tree-encoding=GB18030",
        "gdlint.toml": SETTINGS + '[[read]]\nfiles = "data/*.json"\nencoding = "gb18030"',
        "data/items.json": '[{"id": "木剑"}]'.encode("gb18030"),
    }
    assert found(commit(tmp_path, files | rewarding("木剑")), "--revision", "HEAD") == []


def test_a_partial_clone_fetches_nothing_and_says_what_it_lacks(tmp_path):
    git(commit(tmp_path / "game", GAME), "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", "--sparse", (tmp_path / "game").as_uri(), "clone")
    git(tmp_path / "clone", "sparse-checkout", "set", "quests")
    assert "this clone does not hold data/items.json" in refusal(tmp_path / "clone")


def test_a_revision_follows_git_lfs_to_its_store_or_to_the_work_tree(tmp_path):
    content = as_bytes(ITEMS)
    digest = hashlib.sha256(content).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(content)}\n"
    commit(tmp_path, GAME | {"data/items.json": pointer})
    write(tmp_path, {"data/items.json": []})
    assert "git lfs fetch" in refusal(tmp_path, "--revision", "HEAD")
    assert found(write(tmp_path, {"data/items.json": content}), "--revision", "HEAD") == []
    write(tmp_path, {"data/items.json": [], f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": content})
    assert found(tmp_path, "--revision", "HEAD") == []


def test_a_revision_reads_any_number_of_files_through_one_process(tmp_path, monkeypatch):
    files = {f"界面 {number}/[a].json": [number] for number in range(30)}
    root = file_path_of(commit(tmp_path, files))
    write(tmp_path, dict.fromkeys(files, "changed"))
    revision, started, start = Revision(root, "HEAD"), [], Repository._start
    monkeypatch.setattr(Repository, "_start", lambda *given: started.append(given[1]) or start(*given))
    values = [json.loads(revision.read(file_path)) for file_path in revision.matches(Glob(root, "**/*.json"))]
    assert (sorted(values), len(started)) == (list(files.values()), 1)


@pytest.mark.parametrize("revision", ["v9", "--all", "HEAD:ui.json"])
def test_a_revision_that_is_no_commit_is_refused(tmp_path, revision):
    with pytest.raises(UserError) as refused:
        Revision(file_path_of(commit(tmp_path, {"ui.json": CLEAN})), revision)
    assert "has no revision" in str(refused.value.message)


def test_a_revision_takes_ignored_exports_from_the_disk_and_no_untracked_file(tmp_path):
    commit(tmp_path, GAME | {".gitignore": "data/"})
    write(tmp_path, {"quests/new.json": BAD_QUESTS})
    assert found(tmp_path, "--revision", "HEAD") == []


@posix_only
@pytest.mark.parametrize("options", [["--tracked"], ["--revision", "HEAD"]])
def test_links_to_files_and_folders_are_followed(tmp_path, options):
    game = write(
        tmp_path / "game", {"gdlint.toml": SETTINGS, "store/a.txt": ITEMS, "real/main.json": BAD_QUESTS}
    )
    (game / "data").mkdir()
    (game / "data/items.json").symlink_to("../store/a.txt")
    (game / "quests").symlink_to("real")
    (tmp_path / "link").symlink_to(commit(game))
    assert found(game, *options) == UNKNOWN_REWARD
    assert found(game, *options, tmp_path / "link") == [f"../link/{UNKNOWN_REWARD[0]}"]


def test_a_folder_inside_an_ignored_one_is_linted_when_it_is_named(tmp_path):
    commit(tmp_path, {".gitignore": "build/", "build/deep/er/ui.json": ORPHAN})
    done = gdlint(tmp_path, "check", "build/deep/er")
    assert (done.returncode, done.stderr) == (1, "")


def test_a_repository_that_git_refuses_is_reported_with_gits_reason(tmp_path):
    commit(tmp_path, {".gitignore": "build/", "build/ui.json": CLEAN})
    git(tmp_path, "config", "core.repositoryformatversion", "99")
    for command in ("check", "report"):
        complaint = gdlint(tmp_path, command).stderr
        assert "the files that git ignores are linted too: git failed:" in complaint and "99" in complaint
    assert "git failed" in refusal(tmp_path, "--tracked")


@pytest.mark.parametrize("search_path", ["", "."])
def test_a_git_in_the_working_folder_is_never_run(tmp_path, search_path):
    name = "git.exe" if os.name == "nt" else "git"
    write(tmp_path, {name: "#!/bin/sh\n: > ran\n", ".git/HEAD": "", ".gitignore": "", "ui.json": CLEAN})
    (tmp_path / name).chmod(0o755)
    done = gdlint(tmp_path, "check", env=os.environ | {"PATH": search_path})
    assert done.returncode == 0 and "git is needed, but it was not found" in done.stderr
    assert not (tmp_path / "ran").exists()
