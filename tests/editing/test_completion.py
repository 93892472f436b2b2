import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.documents.edits import apply
from gdlint.documents.json.document import JsonDocument
from gdlint.documents.paths import KEY, value_at
from gdlint.documents.text import PLACEHOLDER
from gdlint.editing.completion import MOST_CHOICES, complete
from gdlint.editing.tokens import tokens_at
from gdlint.editing.trial import with_texts
from tests.editing.samples import FILES, SETTINGS, split
from tests.support import ROOT, unit

SCREENS = ["home", "shop", "确认"]
NAMES = ["hp", "金币", "maxHp"]
ITEMS = ["1001", "1002"]


def choices(name, old, typed):
    """By label, the file's text after each choice."""
    assert old in FILES[name]
    text, offset = split(FILES[name].replace(old, typed, 1))
    found, _ = complete(unit(FILES | {name: text}, SETTINGS), f"/game/{name}", offset)
    return {choice.label: apply(text, [choice.edit]) for choice in found}


@pytest.mark.parametrize(
    ("name", "old", "typed", "labels"),
    [
        ("ui.json", '"to": "shop"', '"to": "s|h"', SCREENS),
        ("ui.json", '"to": "shop"', '"to": "s|', SCREENS),
        ("ui.json", '"to": "shop"', '"to": |', SCREENS),
        ("ui.json", '"to": "shop"},', '"to": "|', SCREENS),
        ("ui.json", '"from": "home"', '"from": "|', [*SCREENS, "*"]),
        ("ui.json", '"back"', '"|"', ["open", "back", "deeplink"]),
        ("ui.json", '"level": 1', '"level": 1, "entry": |', ["true", "false"]),
        ("ui.json", '"level": 1', '"level": 1, "|"', ["kind", "entry", "frequency"]),
        ("ui.json", '"to": "shop"', "|", ["to", "action", "cost"]),
        ("ui.json", '"to": "shop"', '"to": "shop"|', []),
        ("ui.json", '"to": "shop"', '"to": /* | */ "shop"', []),
        ("ui.json", '"to": "shop"', '"to": // "|\n"shop"', []),
        ("ui.json", "去🐟", "|", []),
        ("ui.json", '"level": 1', '"level": 1, "x": {"|"}, "x": null', []),
        ("rules.json", "hp < maxHp", "h|", NAMES),
        ("rules.json", 'hp < maxHp",', "(hp < |", NAMES),
        ("rules.json", '"state_delta": ["hp", "金币"]}', '"state_delta": ["|', NAMES[:2]),
        ("rules.json", '{"id": "heal"', '{"condition": "|"}, {"id": "heal"', NAMES),
        ("techs.json", '["engine_start"]},', '["|', ["rope", "sails"]),
        ("techs.json", ', "needs": ["rope"]', ", |", ["needs"]),
        ("boats.json", '"1002": 5', '"1002": 5, "|', ["1001"]),
        ("buildings.json", "1002:3", "|", ITEMS),
        ("buildings.json", "1002:3", "10|", ITEMS),
        ("buildings.json", "1002:3", "1002:|", []),
        ("buildings.json", '"dock", "level": 2}]', '"|"}]', ["dock", "mill"]),
        ("buildings.json", "2}]", "|}]", ["1", "2"]),
        ("buildings.json", '"dock", "level": 2}]', '"mill", "level": |}]', ["1"]),
        ("quests/second.json", '"first"}', '"|', ["first", "second"]),
    ],
)
def test_what_is_offered(name, old, typed, labels):
    assert list(choices(name, old, typed)) == labels


@pytest.mark.parametrize(
    ("name", "old", "typed", "label"),
    [
        ("ui.json", '"to": "shop"', '"to": "s|x"', "shop"),
        ("ui.json", '"to": "shop"', '"to": "s|', "shop"),
        ("ui.json", '"to": "shop"', '"to": sh|', "shop"),
        ("ui.json", '"to": "shop"', '"t|": "shop"', "to"),
        ("ui.json", '"action": "back"}', '"action": |}', "back"),
        ("rules.json", "< maxHp", "< ma|x", "maxHp"),
        ("boats.json", '"1002"', '"|"', "1002"),
        ("buildings.json", '"yields": 1002', '"yields": "|"', "1002"),
        ("buildings.json", "1002:3", "1|0:3", "1002"),
        ("buildings.json", "rope;sails", "rope;s|", "sails"),
    ],
)
def test_a_choice_writes_the_right_text(name, old, typed, label):
    assert choices(name, old, typed)[label] == FILES[name]


def test_our_own_keys():
    assert "orphan-screen" in choices("ui.json", '"level": 1', '"level": 1, "gdlint-ignore": ["|"]')
    assert "core-loop" in choices("ui.json", '{"screens"', '{"gdlint-kind": "|", "screens"')


def test_a_new_key_gets_its_colon():
    assert '"level": 1, "entry": }' in choices("ui.json", '"level": 1', '"level": 1, "e|"')["entry"]


def test_of_very_many_ids_those_that_match_are_offered():
    text, offset = split(
        json.dumps([*({"id": f"t{n}"} for n in range(2 * MOST_CHOICES)), {"needs": "t199|"}])
    )
    found, is_complete = complete(unit({"techs.json": text}, SETTINGS), "/game/techs.json", offset)
    assert [choice.label for choice in found] == ["t199", *(f"t199{n}" for n in range(10))]
    assert not is_complete


@given(
    st.lists(st.sampled_from([*'{}[]",:，\n\\ a1', "//", "/*", "*/", '"k":', '"v"']), max_size=30), st.data()
)
def test_any_text_is_mended_into_json_with_the_placeholder_at_its_path(pieces, data):
    text = "{" + "".join(pieces)
    if found := JsonDocument("/a.json", text).probe(data.draw(st.integers(0, len(text)))):
        document = JsonDocument("/a.json", found.text.encode())
        document.parse()
        assert not document.fault
        if PLACEHOLDER in json.dumps(document.value):
            assert (
                found.path[-2] if found.path[-1] is KEY else value_at(document.value, found.path)
            ) == PLACEHOLDER


@pytest.mark.parametrize("name", ["loop.json", "rules.json", "exports/buildings.json", "tables/boats.json"])
def test_no_truncation_and_no_place_fails(name):
    text = (ROOT / "config" / name).read_text(encoding="utf-8")
    game = unit({name: text}, (ROOT / "config/gdlint.toml").read_text(encoding="utf-8"))
    full, offered = f"/game/{name}", 0
    for offset in range(0, len(text), 7):
        for trial in (game, with_texts(game, {full: text[:offset]})):
            if full in trial.files:
                tokens_at(trial, full, offset)
                found, _ = complete(trial, full, offset)
                assert all(choice.edit.start <= offset <= choice.edit.end for choice in found)
                offered += bool(found)
    assert offered > 20
