"""How the release is found and read, with real git."""

import hashlib
import json
import shutil

import pytest

from gdlint.project.check import Check
from gdlint.project.file_paths import file_path_of
from gdlint.project.git import Repository
from gdlint.project.workspace import Options, Workspace
from tests.history.games import GAME, ITEMS, SETTINGS, WITHOUT_HAT, check, release, workbook
from tests.project.games import add_submodule, commit, install_hook, posix_only, try_commit
from tests.support import as_bytes, gdlint, git, write

HAT_IS_GONE = (1, ["data/items.json removed-id 2"])
PASSED = (0, [])


@pytest.fixture
def game(tmp_path):
    return release(tmp_path / "game", GAME)


def clone(origin, *options):
    git(origin.parent, "clone", *options, origin.as_uri(), "clone")
    return origin.parent / "clone"


def test_a_removal_is_found_however_many_commits_ago_and_the_work_tree_is_left_alone(game):
    assert check(game)[:2] == PASSED
    commit(game, {"data/items.json": WITHOUT_HAT})
    commit(game)
    assert check(game)[:2] == HAT_IS_GONE
    assert check(game / "data", "items.json")[1] == ["items.json removed-id 2"]
    assert git(game, "status", "--porcelain").stdout == ""


def test_the_newest_tag_is_the_last_that_head_contains_whatever_its_name(game):
    release(game, {"data/items.json": WITHOUT_HAT}, "v0.5")
    git(game, "switch", "-c", "future")
    release(game, {"data/items.json": [{"id": 9, "type": "hat"}]}, "v2.0")
    git(game, "switch", "main")
    release(game, {"data/items.json": ITEMS[:1]}, "nightly")
    assert check(game)[1] == ["data/items.json removed-id 3"]
    assert len(check(game, "--since", "v1.0")[1]) == 2
    assert check(game, "--since", "night*")[:2] == PASSED


def test_a_hotfix_that_is_merged_back_does_not_stand_in_for_the_later_release(game):
    release(game, {"data/items.json": [*ITEMS, {"id": 9, "type": "hat"}]}, "v2.0")
    git(game, "switch", "-c", "hotfix", "v1.0")
    for number in range(3):
        commit(game, {"notes.txt": str(number)})
    git(game, "tag", "v1.0.1")
    git(game, "switch", "main")
    git(game, "merge", "hotfix", "-m", "Merge the hotfix")
    assert check(write(game, {"data/items.json": ITEMS}))[1] == ["data/items.json removed-id 9"]


def test_a_commit_is_held_to_the_tag_that_it_contains(game):
    commit(game, {"data/items.json": WITHOUT_HAT})
    release(game, {"data/items.json": ITEMS[:1]}, "v2.0")
    assert check(game, "--revision", "HEAD~")[:2] == HAT_IS_GONE


@pytest.mark.parametrize("has_commit", [True, False])
def test_before_the_first_tag_one_line_says_that_there_is_nothing_to_compare(tmp_path, has_commit):
    git(write(tmp_path, GAME), "init")
    code, found, said = check(commit(tmp_path) if has_commit else tmp_path)
    assert (code, found) == PASSED
    assert said.splitlines()[:-1] == ['no tag fits "v*" yet, so there is no release to compare with']


@pytest.mark.parametrize("arguments", [(), ("--since", "v1.0"), ("--since", "HEAD~")])
def test_a_shallow_clone_never_passes_and_its_mend_works(game, arguments):
    shallow = clone(commit(game, {"data/items.json": WITHOUT_HAT}), "--depth=1")
    code, _, said = check(shallow, *arguments)
    assert code == 2 and "`git fetch --unshallow --tags`" in said
    git(shallow, "fetch", "--unshallow", "--tags")
    assert check(shallow, *arguments)[:2] == HAT_IS_GONE


def test_a_shallow_clone_that_reaches_the_tag_is_enough(game):
    release(game, {}, "v1.1")
    assert check(clone(commit(game, {"data/items.json": WITHOUT_HAT}), "--depth=2"))[:2] == HAT_IS_GONE


def test_a_shallow_clone_that_may_hide_a_newer_tag_does_not_pass(game):
    git(game, "switch", "-c", "next")
    release(game, {"data/items_new.json": [{"id": 4, "type": "hat"}]}, "v2.0")
    commit(commit(game))
    git(game, "switch", "main")
    git(game, "merge", "--no-ff", "next", "-m", "merge")
    assert check(clone(game, "--depth=2"))[0] == 2


def test_a_clone_that_fetches_no_tags_does_not_pass(game):
    code, _, said = check(clone(game, "--no-tags"))
    assert code == 2 and "`git fetch --tags`" in said


def test_what_keeps_the_release_from_being_read_hides_no_other_finding(tmp_path):
    write(tmp_path, GAME | {"data/items.json": [*ITEMS, ITEMS[0]]})
    code, found, said = check(tmp_path)
    assert (code, found) == (2, ["data/items.json duplicate-id 1"])
    assert "gdlint.toml:1:12" in said and "no git repository" in said
    assert check(tmp_path, "--ignore", "removed-id,changed-field")[0] == 1


def test_since_needs_a_revision_and_a_stable_table_but_no_released(game):
    assert 'no revision "v9"' in check(game, "--since", "v9")[2]
    write(game, {"gdlint.toml": SETTINGS.partition("\n")[2], "data/items.json": WITHOUT_HAT})
    assert check(game)[0] == 2
    assert check(game, "--since", "HEAD")[:2] == HAT_IS_GONE
    write(game, {"gdlint.toml": SETTINGS.replace('stable = ["type"]', "")})
    assert check(game, "--since", "HEAD")[0] == 2


def test_a_renamed_file_is_no_change(game):
    git(game, "mv", "data/items.json", "data/item_list.json")
    assert check(game)[:2] == PASSED
    assert check(write(game, {"data/item_list.json": WITHOUT_HAT}))[1] == ["data/item_list.json removed-id 2"]


def test_a_file_is_followed_when_the_settings_move_with_it(game):
    (game / "data/items.json").unlink()
    settings = SETTINGS.replace("data/item*.{json,csv,xlsx}", "道具.xlsx")
    write(game, {"gdlint.toml": settings, "道具.xlsx": workbook(ITEMS)})
    assert check(game) == (0, [], "Checked 1 file: no findings.\n")
    write(game, {"道具.xlsx": workbook([ITEMS[0], {"id": 3, "type": "hat"}])})
    assert sorted(check(game)[1]) == ["道具.xlsx changed-field 3", "道具.xlsx removed-id 2"]


def test_a_file_is_followed_when_its_id_column_is_renamed(game):
    rows = [{"key": item["id"], "type": item["type"]} for item in WITHOUT_HAT]
    write(game, {"gdlint.toml": SETTINGS.replace('id = "id"', 'id = "key"'), "data/items.json": rows})
    assert check(game)[:2] == HAT_IS_GONE


def test_a_file_that_now_belongs_to_another_table_takes_its_ids_along(tmp_path):
    release(tmp_path, GAME | {"data/item_heroes.json": [{"id": 50}]})
    heroes = '[tables.hero]\nfiles = "data/item_heroes.json"\nid = "id"'
    assert check(write(tmp_path, {"gdlint.toml": SETTINGS.replace("item*", "items") + heroes}))[:2] == PASSED


@pytest.mark.parametrize("old_settings", [{}, {"gdlint.toml": "not = [toml"}])
def test_the_release_needs_no_settings_of_its_own(tmp_path, old_settings):
    release(tmp_path, {"data/items.json": ITEMS} | old_settings)
    assert check(write(tmp_path, GAME | {"data/items.json": WITHOUT_HAT}))[:2] == HAT_IS_GONE


def test_a_file_that_did_not_parse_is_unjudged_and_the_others_are_not(tmp_path):
    release(tmp_path, GAME | {"data/items_old.json": '[{"id": 7},\n{'})
    code, found, said = check(write(tmp_path, {"data/items.json": WITHOUT_HAT, "data/items_old.json": []}))
    assert (code, found) == HAT_IS_GONE
    assert "unjudged, as it did not parse at v1.0: data/items_old.json, line 2" in said


def test_a_table_with_no_past_is_named(tmp_path):
    release(tmp_path, {"gdlint.toml": SETTINGS})
    assert '"item", which had no ids at v1.0' in check(write(tmp_path, GAME))[2]
    said = check(write(tmp_path, {".gitignore": "data/"}))[2]
    assert "git ignores them" in said and "data/items.json" in said and "had no ids" not in said


def test_a_submodule_is_read_at_the_commit_that_was_released(tmp_path):
    data = commit(tmp_path / "data", {"items.json": ITEMS})
    game = commit(tmp_path / "game", {"gdlint.toml": SETTINGS})
    add_submodule(game, data, "data")
    release(game, {})
    assert check(game)[:2] == PASSED
    commit(game / "data", {"items.json": WITHOUT_HAT})
    assert check(commit(game))[:2] == HAT_IS_GONE
    assert gdlint(game, "diff", "v1.0", "HEAD").stdout == "item 2: removed\n"


def test_a_submodule_that_lacks_the_released_commit_does_not_pass(tmp_path):
    data = commit(tmp_path / "data", {"items.json": ITEMS})
    game = commit(tmp_path / "game", {"gdlint.toml": SETTINGS})
    add_submodule(game, data, "data")
    release(game, {})
    shutil.move(game / "data", tmp_path / "whole")
    git(game, "clone", "--depth=1", commit(data, {"items.json": WITHOUT_HAT}).as_uri(), "data")
    code, _, said = check(game)
    assert code == 2 and "submodule" in said


def test_a_workbook_is_read_from_the_store_of_git_lfs(tmp_path):
    content = workbook(ITEMS)
    digest = hashlib.sha256(content).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(content)}\n"
    release(tmp_path, {"gdlint.toml": SETTINGS, "data/items.xlsx": pointer})
    assert check(write(tmp_path, {"data/items.xlsx": content}))[:2] == PASSED
    code, _, said = check(write(tmp_path, {"data/items.xlsx": workbook(WITHOUT_HAT)}))
    assert code == 2 and "git lfs fetch" in said
    write(tmp_path, {f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": content})
    assert check(tmp_path)[:2] == (1, ["data/items.xlsx removed-id 2"])


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_a_workbook_that_the_real_git_lfs_keeps(tmp_path):
    git(tmp_path, "init", "-b", "main")
    git(tmp_path, "lfs", "install", "--local")
    git(tmp_path, "lfs", "track", "*.xlsx")
    release(tmp_path, {"gdlint.toml": SETTINGS, "data/items.xlsx": workbook(ITEMS)})
    assert git(tmp_path, "show", "v1.0:data/items.xlsx").stdout.startswith("version https://git-lfs")
    commit(tmp_path, {"data/items.xlsx": workbook(WITHOUT_HAT)})
    assert check(tmp_path)[:2] == (1, ["data/items.xlsx removed-id 2"])
    assert gdlint(tmp_path, "diff", "v*", "HEAD").stdout == "item 2: removed\n"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_only_changed_files_are_read_from_git_and_through_one_process(tmp_path, monkeypatch, line_end):
    files = {f"data/items_{number}.json": as_bytes([{"id": number, "type": "hat"}]) for number in range(20)}
    release(tmp_path, {"gdlint.toml": SETTINGS} | files)
    write(tmp_path, {name: data.replace(b"\n", line_end) for name, data in files.items()})
    write(tmp_path, {"data/items_3.json": [], "data/items_4.json": []})
    read, started, read_object, start = [], [], Repository.read_object, Repository._start
    monkeypatch.setattr(
        Repository, "read_object", lambda *given: read.append(given[1]) or read_object(*given)
    )
    monkeypatch.setattr(Repository, "_start", lambda *given: started.append(given[1][0]) or start(*given))
    found = Check(Workspace(Options()), [file_path_of(str(tmp_path))]).diagnostics
    assert (sorted(one.record for one in found), len(read), started.count("cat-file")) == ([3, 4], 2, 1)


def test_the_baseline_accepts_one_removal_wherever_it_moves_and_no_other(game):
    write(game, {"data/items.json": WITHOUT_HAT})
    assert gdlint(game, "check", "--update-baseline").returncode == 0
    assert [
        entry["id"] for entry in json.loads((game / "gdlint-baseline.json").read_bytes())["findings"]
    ] == [2]
    assert (
        check(write(game, {"data/items.json": [{"id": 8, "type": "hat"}, *WITHOUT_HAT[::-1]]}))[:2] == PASSED
    )
    assert check(write(game, {"data/items.json": ITEMS[:2]}))[1] == ["data/items.json removed-id 3"]


@posix_only
def test_a_hook_blocks_a_commit_that_drops_a_released_id(game):
    install_hook(game)
    git(write(game, {"data/items.json": WITHOUT_HAT}), "add", "--all")
    # What is committed counts, and not what was put back on disk since.
    assert "item 2 was released in v1.0, and is gone" in try_commit(write(game, GAME))
    assert try_commit(write(game, {"data/items.json": [*ITEMS, {"id": 4, "type": "hat"}]}), "--all") is None


@pytest.mark.parametrize(
    "settings", [f'exclude = "data/items2.json"\n{SETTINGS}', SETTINGS.replace("item*", "items")]
)
def test_a_file_that_the_settings_stop_reading_has_lost_its_ids(tmp_path, settings):
    release(tmp_path, GAME | {"data/items2.json": [ITEMS[0], {"id": 9, "type": "oar"}]})
    write(tmp_path, {"gdlint.toml": settings})
    assert check(tmp_path)[:2] == (1, ["gdlint.toml removed-id 9"])
    assert "still there" in gdlint(tmp_path, "check").stdout
    release(tmp_path, {"gdlint.toml": settings}, "v2.0")
    assert check(write(tmp_path, {"gdlint.toml": settings + "# edited"}))[:2] == (0, [])
