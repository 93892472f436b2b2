"""What the server keeps between edits, tested without the protocol."""

import os

import pytest

from gdlint.language.message import UserError
from gdlint.project.disk import cannot_read
from gdlint.project.file_paths import file_path_of
from gdlint.project.sources.disk import Disk
from gdlint.server.analysis import Analysis
from gdlint.server.uris import Uris
from tests.designs import ORPHAN
from tests.project.games import (
    BAD_QUESTS,
    GAME,
    ITEMS,
    LOCK_FILE,
    SETTINGS,
    UNKNOWN_REWARD,
    commit,
    posix_only,
    save_as_excel_does,
    workbook,
)
from tests.support import git, write

BAD_GAME = GAME | {"quests/main.json": BAD_QUESTS}


class Window:
    """An analysis of one folder, and the findings that an editor would be showing."""

    def __init__(self, root, folder="."):
        self.root = file_path_of(root)
        self.problems = []
        self.analysis = Analysis(lambda crash: pytest.fail(crash.reason), self.problems.append)
        self.analysis.folders = [file_path_of(root / folder)]
        self.published = {}
        self.shown()

    def path(self, name):
        return f"{self.root}/{name}"

    def shown(self, *changed):
        """Takes the names that the client's watchers report."""
        for name in changed:
            self.analysis.note_disk_change(self.path(name))
        while not self.analysis.is_settled:
            self.analysis.step()
        while self.analysis.touched:
            file_path = self.analysis.touched.pop()
            self.published[file_path.removeprefix(self.path(""))] = self.analysis.findings(file_path)
        return sorted(f"{name} {one.rule}" for name, found in self.published.items() for one in found)


def test_a_table_keeps_a_file_that_has_nearer_settings(tmp_path):
    window = Window(write(tmp_path, BAD_GAME | {"quests/gdlint.toml": ""}), "quests")
    assert window.shown() == UNKNOWN_REWARD
    assert window.path("data/items.json") in window.analysis.unit_of(window.path("quests/main.json")).files
    window.analysis.set_buffer(window.path("quests/main.json"), '[{"id": 1, "reward": "wood"}]')
    assert window.shown() == []


def test_an_edit_reaches_every_project_that_links_the_file(tmp_path):
    settings = SETTINGS.replace("data/", "../data/")
    mods = {f"{mod}/{name}": GAME[name] for mod in "ab" for name in ["quests/main.json"]}
    window = Window(
        write(
            tmp_path, mods | {"a/gdlint.toml": settings, "b/gdlint.toml": settings, "data/items.json": ITEMS}
        )
    )
    window.analysis.set_buffer(window.path("data/items.json"), '[{"id": "wood"},]')
    expected = [f"a/{UNKNOWN_REWARD[0]}", f"b/{UNKNOWN_REWARD[0]}", "data/items.json nonstandard-json"]
    assert window.shown() == expected


def test_a_settings_error_says_that_it_holds_the_other_findings_back(tmp_path):
    window = Window(write(tmp_path, BAD_GAME))
    window.analysis.set_buffer(window.path("gdlint.toml"), SETTINGS.replace('= "item"', '= "itme"'))
    assert window.shown() == ["gdlint.toml settings"]
    help = str(window.published["gdlint.toml"][0].help)
    assert '"item"' in help and "other findings are held back" in help
    assert '"itme"' in str(window.analysis.settings_error_of(window.path("quests/main.json")).message)
    window.analysis.set_buffer(window.path("gdlint.toml"), None)
    assert window.shown() == UNKNOWN_REWARD
    assert window.analysis.settings_error_of(window.path("quests/main.json")) is None


def test_a_tables_file_of_any_suffix_may_go_and_come_back(tmp_path):
    settings = SETTINGS.replace("item*.json", "items.txt")
    window = Window(write(tmp_path, BAD_GAME | {"gdlint.toml": settings, "data/items.txt": ITEMS}))
    (tmp_path / "data/items.txt").unlink()
    assert window.shown("data/items.txt") == ["gdlint.toml settings"]
    write(tmp_path, {"data/items.txt": ITEMS})
    assert window.shown("data/items.txt") == UNKNOWN_REWARD


@pytest.mark.parametrize("looks_midway", [False, True])
def test_a_save_in_excel_is_followed(tmp_path, looks_midway):
    window = Window(write(tmp_path, workbook(gives=1) | LOCK_FILE))

    def pause():
        if looks_midway:
            window.shown("道具.xlsx")

    for gives, expected in [(9, ["道具.xlsx unknown-reference"]), (2, [])]:
        touched = save_as_excel_does(tmp_path / "道具.xlsx", workbook(gives)["道具.xlsx"], pause)
        assert window.shown(*touched) == expected


def test_a_workbook_that_was_locked_is_read_once_the_save_has_cleared_up(tmp_path, monkeypatch):
    def locked(self, file_path):
        raise cannot_read(file_path, PermissionError(13, "Permission denied"))

    window = Window(write(tmp_path, workbook(gives=1)))
    write(tmp_path, {"道具.xlsx": workbook(gives=9)["道具.xlsx"]})
    with monkeypatch.context() as patch:
        patch.setattr(Disk, "content", locked)
        assert window.shown("道具.xlsx") == ["道具.xlsx unreadable"]
    assert window.shown("8B1D7E55.tmp") == ["道具.xlsx unknown-reference"]


def test_a_change_to_extended_settings_takes_effect(tmp_path):
    files = {"game/gdlint.toml": 'extends = "../gdlint.toml"', "gdlint.toml": "", "game/ui.json": ORPHAN}
    window = Window(write(tmp_path, files), "game")
    assert window.shown() == ["game/ui.json orphan-screen"]
    write(tmp_path, {"gdlint.toml": '[rules]\norphan-screen = "off"'})
    assert window.shown("gdlint.toml") == []


def test_the_folders_outside_the_editors_own_are_named_for_watching(tmp_path):
    window = Window(write(tmp_path, GAME), "quests")
    assert window.analysis.outside_folders() == {(window.root, False), (window.path("data"), False)}
    write(tmp_path, {"data/items.json": ITEMS[1:]})
    assert window.shown("data/items.json") == UNKNOWN_REWARD
    assert Window(tmp_path).analysis.outside_folders() == set()


def test_a_renamed_column_shows_though_the_settings_are_outside_the_folder(tmp_path):
    window = Window(write(tmp_path, GAME | {"quests/main.json": [{"id": 1, "prize": "gold"}]}), "quests")
    assert window.shown() == ["gdlint.toml empty-selector"]


def test_a_buffer_is_not_decoded_in_the_encoding_of_its_file(tmp_path):
    settings = SETTINGS + '[[read]]\nfiles = "data/*.json"\nencoding = "gb18030"'
    files = {
        "data/items.json": '[{"id": "木剑"}]'.encode("gb18030"),
        "quests/main.json": [{"id": 1, "reward": "木剑"}],
    }
    window = Window(write(tmp_path, files | {"gdlint.toml": settings}))
    window.analysis.set_buffer(window.path("data/items.json"), '[ {"id": "木剑"}]')
    assert window.shown() == []


def test_a_unit_to_edit_has_what_the_disk_has_though_no_change_was_reported(tmp_path, monkeypatch):
    window = Window(write(tmp_path, GAME))
    # A copy on Windows can keep a file's size and all of its times.
    monkeypatch.setattr(Disk, "stamp", lambda self, file_path: 0)
    window.analysis.search_again()
    window.shown()
    write(tmp_path, {"quests/main.json": '[{"reward": "none", "id": 1}]', "quests/new.json": []})
    unit = window.analysis.unit_to_edit(window.path("data/items.json"))
    assert unit.files[window.path("quests/main.json")].document.text == '[{"reward": "none", "id": 1}]'
    assert window.path("quests/new.json") in unit.files
    assert window.shown() == UNKNOWN_REWARD


def why_not_editable(window, name):
    with pytest.raises(UserError) as refused:
        window.analysis.unit_to_edit(window.path(name))
    return str(refused.value.message)


@posix_only
def test_an_unreadable_file_is_marked_and_nothing_linked_with_it_is_edited(tmp_path):
    window = Window(write(tmp_path, BAD_GAME))
    (tmp_path / "quests/side.json").symlink_to("gone")
    assert "side.json" in why_not_editable(window, "data/items.json")
    assert window.shown() == ["quests/side.json unreadable"]
    assert "held back" in str(window.published["quests/side.json"][0].help)
    (tmp_path / "quests/side.json").unlink()
    assert window.shown("quests/side.json") == UNKNOWN_REWARD


def test_nor_while_a_tables_folder_cannot_be_listed(tmp_path, monkeypatch):
    def scandir(folder, real=os.scandir):
        if str(folder).endswith("secret"):
            raise PermissionError(13, "Permission denied")
        return real(folder)

    window = Window(write(tmp_path, GAME | {"quests/secret/a.json": []}))
    monkeypatch.setattr(os, "scandir", scandir)
    assert "secret: Permission denied" in why_not_editable(window, "data/items.json")


def test_nor_while_a_sparse_checkout_leaves_a_file_out(tmp_path):
    git(commit(tmp_path, GAME), "sparse-checkout", "set", "data")
    window = Window(tmp_path)
    assert window.shown() == []
    assert "the sparse checkout leaves out" in why_not_editable(window, "data/items.json")


def test_an_open_file_keeps_its_path_when_it_is_renamed_to_another_letter_case(tmp_path):
    uris, uri = Uris(), (write(tmp_path, {"ui.json": ""}) / "ui.json").as_uri()
    opened = uris.add_file(uri)
    (tmp_path / "ui.json").rename(tmp_path / "UI.json")
    assert uris.file_path_in(uri) == uris.remove_file(uri) == opened
