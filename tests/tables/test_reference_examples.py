"""The settings in `docs/references.md` do what the page says."""

import re

from tests.support import ROOT, lint_files

FILES = {
    "quests.json": [{"id": "kite", "stages": [{"step": 1}]}, {"id": "well", "stages": [{"step": 2}]}],
    "talk.json": [{"needs": {"quest": "well", "step": 2}}, {"needs": {"quest": "kite", "step": 2}}],
    "data/mod/blocks/slab.json": {"base": ["stone", "mod:slab", "mod:gone"]},
    "maps.json": [{"id": "Yard", "formerly": 80, "next": ["yard", "80", "cellar"]}],
    "src/a.cs": 'class DashSkill { Learn("Dash"); Learn("Teleport"); }',
    "items.json": [{"id": "gold"}, {"id": "wood"}],
    "chests.json": [
        {"drops": [{"item": "a"}], "bonus1Id": "b", "bonus1Count": 9, "costs": {"wood": 5, "c": 1}}
    ],
    "hints.json": [{"text": "Bring [item:wood] and [item:ladder]."}],
    "mails.json": [
        {"gifts": [{"type": "MAP", "id": "yard"}, {"type": "ITEM", "id": "yard"}, {"type": "GOLD", "id": 5}]}
    ],
    "shop.json": [{"currency": "金币"}, {"currency": "钻石"}],
    "art/cap.png": b"",
    "hats/cap.json": {"icon": ["../art/cap.png", "/art/cap.png", "cap.png"]},
    "guns.json": [
        {"id": "loud", "isTemplate": True, "ammo": "shot"},
        {"id": "gun", "parent": "loud", "range": 1},
    ],
}


def test_each_example_finds_its_fault_and_nothing_else():
    page = (ROOT / "docs/references.md").read_text("utf-8")
    found = lint_files(FILES, "".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    assert {one.rule for one in found} == {"unknown-reference"}
    unknown = [
        "a",
        "b",
        "c",
        "mod:gone",
        "shot",
        "hats/cap.png",
        "ladder",
        "yard",
        "cellar",
        "gem",
        "Teleport",
    ]
    assert [one.subject for one in found] == [*unknown, ("kite", 2)]
