"""A safe fix has one reading only."""

import pytest

from tests.support import lint, lint_files

ITEMS = '[tables.item]\nfiles = "items.json"\nid = "id"\n'
SHOP = f'{ITEMS}[tables.shop]\nfiles = "shop.json"\n'


def safety(ids, rows, declaration):
    """Returns, for each finding, whether each of its fixes is safe."""
    files = {"items.json": [{"id": name} for name in ids], "shop.json": rows}
    return [[fix.safe for fix in found.fixes] for found in lint_files(files, SHOP + declaration)]


@pytest.mark.parametrize(
    ("ids", "is_safe"),
    [(["gold"], True), (["gold", "GOLD"], False), (["gold", "Golf"], False), (["Golf"], False)],
)
def test_a_case_fix_is_safe_only_with_one_candidate(ids, is_safe):
    assert safety(ids, [{"sells": "Gold"}], 'refs.sells = "item"') == [[is_safe]]


@pytest.mark.parametrize(
    ("cost", "expected"),
    [
        ({"Gold": 1}, [[True]]),
        ({"gold": 5, "Gold": 300}, [[]]),
        ({"GOLD": 5, "Gold": 300}, [[False], [False]]),
    ],
)
def test_a_case_fix_never_makes_a_duplicate_key(cost, expected):
    assert safety(["gold"], [{"cost": cost}], 'refs."cost~" = "item"') == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [(["Gold"], [[True]]), (["gold", "Gold"], [[False]]), (["GOLD", "Gold"], [[False], [False]])],
)
@pytest.mark.parametrize("id_fields", ['"item"', '["item", "day"]'])
def test_a_case_fix_never_makes_a_duplicate_id(names, expected, id_fields):
    rows = [{"item": name, "day": 1} for name in names]
    assert safety(["gold"], rows, f'id = {id_fields}\nrefs.item = "item"') == expected


def test_two_spellings_of_a_key_are_not_both_mended():
    found = lint({"screens": [{"id": "home", "level": 0, "Kind": "hub", "KIND": "panel"}], "edges": []})
    assert [[fix.safe for fix in one.fixes] for one in found] == [[False], [False]]


def test_a_prefix_that_all_ids_share_suggests_nothing():
    assert safety(["mod:onion", "mod:bread"], [{"sells": "mod:straw"}], 'refs.sells = "item"') == [[]]


QUESTS = """released = "v1"
[tables.item]
files = "items.json"
id = "id"

[tables.quest]
files = "quests.yaml"
id = "id"
refs.id = "item"
refs.item = "item"
"""


@pytest.mark.parametrize(
    ("quest", "stable", "is_safe"),
    [
        ("{id: Axe, name: &tool axe, item: *tool}", "false", False),
        ("{id: Axe, item: &tool axe, name: *tool}", "false", False),
        ("{id: Axe, item: axe, name: &tool axe, title: *tool}", "true", True),
        ("{id: Axe, item: axe}", '["item"]', False),
        ("{id: axe, item: Axe}", "true", False),
        ("{id: axe, item: Axe}", "false", True),
    ],
)
def test_a_case_fix_is_not_safe_where_something_else_relies_on_the_value(quest, stable, is_safe):
    files = {"items.json": [{"id": "Axe"}], "quests.yaml": f"- {quest}"}
    [found] = lint_files(files, f"{QUESTS}stable = {stable}")
    assert [fix.safe for fix in found.fixes] == [is_safe]
