"""Each preset, on a small project of its engine: `init` knows it, and `check` finds what is wrong."""

import json
import re
import tomllib

import pytest

from gdlint.settings.presets import open_preset, preset_names
from tests.support import ROOT, gdlint, write


def command(code, *parameters):
    return {"code": code, "parameters": parameters}


COMMANDS = [
    command(121, 1, 1, 0),
    command(111, 0, 1, 0),
    command(126, 1, 0, 0, 1),
    command(201, 0, 1, 3, 3),
    command(201, 1, 9, 9, 9),
    command(250, {"name": "Bell"}),
]
SLIPS = [
    command(111, 0, 2, 0),
    command(126, 2, 0, 0, 1),
    command(201, 0, 7, 3, 3),
    command(250, {"name": "Gong"}),
]


def rpg_maker(commands):
    return {
        "data/System.json": {"startMapId": 1},
        "data/MapInfos.json": [None, {"id": 1, "parentId": 0}],
        "data/Items.json": [None, {"id": 1}],
        "data/Map001.json": {"events": [None, {"pages": [{"list": commands}]}], "parallaxName": "Sky"},
        "js/plugins/Menus.js": 'var plan = {"screens": [], "edges": []};',
        "audio/se/Bell.ogg": b"",
        "audio/se/Bell.m4a": b"",
    }


def minecraft(call, parent):
    return {
        "data/sea/function/tide.mcfunction": f"# function sea:old\nfunction {call}\nfunction lake:fog",
        "data/sea/function/macro.mcfunction": "$function sea:a$(n)",
        "data/sea/functions/wave.mcfunction": "",
        "data/minecraft/tags/function/tick.json": {"values": ["sea:tide", "minecraft:x"]},
        "data/sea/advancement/root.json": {"parent": "story/root"},
        "data/sea/advancement/dive.json": {
            "parent": parent,
            "criteria": {"wet": {}},
            "requirements": [["wet"]],
        },
    }


def unciv(tech):
    return {
        "jsons/ModOptions.json": {},
        "jsons/Units.json": f'[// Ours\n{{name: "Diver", requiredTech: "{tech}", uniqueTo: "Rome"}}]',
        "base/Techs.json": [{"techs": [{"name": "Sailing"}]}],
    }


def content_patcher(key, picture):
    changes = [
        {"FromFile": picture},
        {"FromFile": "assets/{{season}}.png"},
        {"Entries": {"a": f"{{{{i18n:{key}}}}}", "b": "{{i18n:day.{{day}}}}", "c": "{{i18n:x |default=y}}"}},
    ]
    texts = {"i18n/default.json": {"Hello": "Hi"}, "i18n/fr.json": {"Hello": "Salut"}}
    return {"manifest.json": {}, "content.json": {"Changes": changes}, "assets/Boat.png": b"", **texts}


GAMES = {
    "rpg-maker": (
        rpg_maker(COMMANDS),
        rpg_maker(COMMANDS + SLIPS),
        ["switch 2", "item 2", "map 7", 'se "Gong"'],
    ),
    "minecraft": (
        minecraft("sea:wave", "sea:root"),
        minecraft("sea:surf", "sea:top"),
        ['advancement "sea:top"', 'function "sea:surf"'],
    ),
    "unciv": (unciv("Sailing"), unciv("Rowing"), ['tech "Rowing"']),
    "content-patcher": (
        content_patcher("hello", "assets/boat.png"),
        content_patcher("bye", "assets/raft.png"),
        ['file "assets/raft.png"', 'text "bye"'],
    ),
}


def messages(folder):
    found = json.loads(gdlint(folder, "check", "--format", "json").stdout)["diagnostics"]
    return [one["message"].removeprefix("there is no ").partition(", though")[0] for one in found]


@pytest.mark.parametrize("name", preset_names())
def test_init_knows_the_engine_and_check_finds_its_faults(tmp_path, name):
    sound, faulty, expected = GAMES[name]
    assert tomllib.loads(gdlint(write(tmp_path, sound), "init", "--stdout").stdout) == {"extends": name}
    assert messages(write(tmp_path, {"gdlint.toml": f'extends = "{name}"'})) == []
    assert messages(write(tmp_path, faulty)) == expected


def test_a_game_that_only_has_such_file_names_gets_no_preset(tmp_path):
    files = {f"data/core/recipes/{name}.json": {"id": name} for name in ("soup", "stew")}
    assert "extends" not in tomllib.loads(gdlint(write(tmp_path, files), "init", "--stdout").stdout)


def test_the_command_lists_the_presets_and_prints_one(tmp_path):
    assert [line.split()[0] for line in gdlint(tmp_path, "preset").stdout.splitlines()[:4]] == sorted(GAMES)
    assert gdlint(tmp_path, "preset", "unciv").stdout == open_preset("unciv").text
    assert 'did you mean "unciv"?' in gdlint(tmp_path, "preset", "uncvi").stderr


def test_the_manuals_settings_load(tmp_path):
    write(tmp_path, {"studio/gdlint-shared.toml": ""})
    for settings in re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/presets.md").read_text("utf-8"), re.DOTALL
    ):
        assert messages(write(tmp_path / "game", rpg_maker(COMMANDS) | {"gdlint.toml": settings})) == []
