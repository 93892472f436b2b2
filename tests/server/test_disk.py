"""Edits of files that the editor has not opened, and changes that it has not reported."""

from contextlib import suppress

import pytest

from tests.server.client import RefusedError
from tests.support import write

GAME = {
    "gdlint.toml": '[tables.item]\nfiles = "items.json"\nid = "id"\n'
    '[tables.quest]\nfiles = "q*.json"\nsource = "q.xlsx"\nrefs.prize = "item"\n'
    '[tables.shop]\nfiles = "shop*.json"\nrefs.sells = "item"\n',
    "items.json": '[{"id": "gold"}]',
    "q.json": '[{"prize": "nothing"}]',
    "shop.json": '[{"sells": "gold"}]',
}


@pytest.fixture
def editor(start):
    editor = start(GAME)
    editor.wait_for("q.json", bool)
    return editor


def test_rename_sees_what_the_disk_has_now(editor):
    news = {"shop.json": '[{"buys": "gold", "sells": "gold"}]', "shop2.json": '[{"sells": "gold"}]'}
    write(editor.root, news)
    editor.apply(editor.at("rename", "items.json", "go|ld", newName="coin"))
    assert [editor.text(name) for name in news] == [
        text.replace('"gold"}', '"coin"}') for text in news.values()
    ]
    [notice] = [one["params"] for one in editor.received if one["method"] == "window/showMessage"]
    assert notice["message"].endswith("shop.json:1:11 (buys)")


def test_rename_is_refused_while_a_file_cannot_be_read(editor):
    with suppress(OSError):
        (editor.root / "shop2.json").symlink_to("gone")
    if not (editor.root / "shop2.json").is_symlink():
        pytest.skip("this system makes no links")
    with pytest.raises(RefusedError, match=r"shop2\.json"):
        editor.at("rename", "items.json", "go|ld", newName="coin")


def test_a_quick_fix_sees_the_settings_as_they_are_now(editor):
    [found] = editor.wait_for("q.json", bool)
    write(editor.root, {"gdlint.toml": f"# 设置\n# More.\n{GAME['gdlint.toml']}"})
    [action] = editor.actions("q.json", found["range"])
    editor.apply(action["edit"])
    assert editor.text("gdlint.toml").startswith(f"# 设置\n# More.\n{GAME['gdlint.toml']}\n[[ignore]]")


def test_folders_outside_the_workspace_are_watched(start):
    settings = GAME["gdlint.toml"].replace("q*.json", "quests/*.json")
    editor = start(GAME | {"gdlint.toml": settings, "quests/q.json": GAME["q.json"]}, folders=["quests"])
    asked = editor.receive(lambda message: "baseUri" in str(message))
    [registration] = asked["params"]["registrations"]
    patterns = [watcher["globPattern"] for watcher in registration["registerOptions"]["watchers"]]
    assert {"baseUri": editor.root.as_uri(), "pattern": "*"} in patterns


def test_a_file_in_another_encoding_is_renamed_in_only_once_it_is_open(start):
    settings = GAME["gdlint.toml"].replace("shop*.json", "shop.csv")
    settings += '[[read]]\nfiles = "*.csv"\nencoding = "gb18030"\n'
    text = "name,sells\n杂货店,gold\n"
    editor = start(GAME | {"gdlint.toml": settings, "shop.csv": text.encode("gb18030")})
    with pytest.raises(RefusedError, match="is not in Unicode"):
        editor.at("rename", "items.json", "go|ld", newName="coin")
    editor.open("shop.csv", text)
    editor.apply(editor.at("rename", "items.json", "go|ld", newName="金币"))
    assert editor.text("shop.csv") == text.replace("gold", "金币")


def test_the_baseline_follows_a_rename(start):
    entry = (
        '{"file": "items.json", "rule": "unknown-reference", "id": "gold", "field": "next", "about": "ore"}'
    )
    baseline = f'{{"version": 2, "findings": [\r\n{entry}]}}'
    settings = '[tables.item]\nfiles = "items.json"\nid = "id"\nrefs.next = "item"'
    files = {"items.json": '[{"id": "gold", "next": "ore"}]', "gdlint-baseline.json": baseline}
    editor = start({"gdlint.toml": settings, **files})
    editor.apply(editor.at("rename", "items.json", "go|ld", newName="金币"))
    assert editor.text("gdlint-baseline.json") == baseline.replace("gold", "金币")
