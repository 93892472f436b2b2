"""The rules in an editor."""

import json

import pytest

from gdlint.project.file_paths import file_path_of
from gdlint.project.git import Repository
from gdlint.server.analysis import Analysis
from tests.history.games import GAME, ITEMS, WITHOUT_HAT, release
from tests.project.games import commit
from tests.server.client import Editor
from tests.support import git, write


def analysis_of(folder):
    analysis = Analysis(pytest.fail, pytest.fail)
    analysis.folders = [file_path_of(str(folder))]
    return analysis


def rules(analysis, name):
    return [one.rule for one in analysis.findings(f"{analysis.folders[0]}/{name}")]


def test_a_squiggle_follows_unsaved_edits_and_a_quick_fix_puts_the_value_back(tmp_path):
    editor = Editor(release(tmp_path, GAME))
    editor.replace("data/items.json", '"hat"', '"gun"')
    [found] = editor.diagnostics("data/items.json")
    assert (found["code"], editor.marked("data/items.json", found["range"])) == ("changed-field", '"gun"')
    editor.apply(editor.actions("data/items.json", found["range"])[0]["edit"])
    assert editor.diagnostics("data/items.json") == []
    assert json.loads(editor.text("data/items.json")) == ITEMS
    assert editor.stop() == 0


def test_typing_runs_no_git(tmp_path, monkeypatch):
    analysis = analysis_of(release(tmp_path, GAME))
    file_path = f"{analysis.folders[0]}/data/items.json"
    assert rules(analysis, "data/items.json") == []
    for name in ("_start", "read_object"):
        monkeypatch.setattr(Repository, name, lambda *given: pytest.fail("git was run"))
    for rows, expected in [(WITHOUT_HAT, ["removed-id"]), (ITEMS, []), ([ITEMS[0]], ["removed-id"] * 2)]:
        analysis.set_buffer(file_path, json.dumps(rows))
        assert rules(analysis, "data/items.json") == expected


def test_a_new_tag_counts_from_the_next_search(tmp_path):
    analysis = analysis_of(commit(tmp_path, GAME))
    assert rules(analysis, "gdlint.toml") == ["released"]
    git(write(tmp_path, {"data/items.json": WITHOUT_HAT}), "tag", "v1.0")
    analysis.search_again()
    assert (rules(analysis, "gdlint.toml"), rules(analysis, "data/items.json")) == ([], ["removed-id"])
    release(tmp_path, {}, "v1.1")
    analysis.search_again()
    assert rules(analysis, "data/items.json") == []


def test_a_release_that_cannot_be_read_shows_on_its_setting_and_holds_nothing_back(tmp_path):
    analysis = analysis_of(write(tmp_path, GAME | {"data/items.json": ITEMS * 2}))
    assert rules(analysis, "data/items.json") == ["duplicate-id"] * 3
    [found] = analysis.findings(f"{analysis.folders[0]}/gdlint.toml")
    assert (found.severity, found.location.start.line) == ("error", 1)
