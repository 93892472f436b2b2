"""The settings in `docs/recipes.md` do what the page says."""

import re

from tests.support import ROOT, lint_files

FILES = {
    "items.json": [{"id": 1001}],
    "buildings.json": [{"building": "hall", "level": 2, "needs": [{"building": "hall", "level": 1}]}],
    "quests.json": [{"reward": "1001:5;1002:3"}, {"reward": 0}],
    "chests.json": [{"drops": [[1001, 5], [1003, 1001]]}],
    "mails.json": [{"gifts": [{"type": "item", "id": 1004}, {"type": "hero", "id": 7}]}],
    "trades.json": [
        {"pay": "gold", "price": 10, "get": "gem", "count": 1},
        {"pay": "gem", "price": 1, "get": "gold", "count": 12},
        {"pay": "gold", "price": 1, "get": "gem", "count": 1, "stock": 1},
    ],
}


def test_each_recipe_finds_its_fault_and_nothing_else():
    page = (ROOT / "docs/recipes.md").read_text("utf-8")
    *unknown, cycle = lint_files(FILES, "".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    assert [found.subject for found in unknown] == [("hall", 1), 1003, 1004, "1002"]
    assert f"\n{cycle.message}\n" in page


def test_a_prerequisite_in_two_columns_of_the_row():
    settings = """empty = [0]
        [tables.building]
        files = "a.json"
        id = ["building", "level"]
        refs."$" = { to = "building", key = ["needsBuilding", "needsLevel"], as = "requires" }"""
    rows = [
        {"building": "hall", "level": 1, "needsBuilding": 0, "needsLevel": 0},
        {"building": "hall", "level": 2},
        {"building": "wall", "level": 1, "needsBuilding": "hall", "needsLevel": 3},
    ]
    assert [found.subject for found in lint_files({"a.json": rows}, settings)] == [("hall", 3)]
