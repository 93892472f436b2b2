"""Tables as spreadsheets export them: integer ids, levels and packed text."""

import pytest

from tests.inference.support import (
    findings_for,
    named,
    refs_for,
    rows,
    settings_for,
    tables_for,
    text_for,
)

SERIAL = {"items.json": named(*range(1, 31))}
CODED = {"items.json": named(*range(1001, 1031))}


def quests(field, *values):
    return {"quests.json": [{"id": number, field: value} for number, value in enumerate(values, 1)]}


@pytest.mark.parametrize("field", ["item", "itemId", "reward_item_id", "ItemID", "itemIds"])
def test_a_name_makes_serial_numbers_a_reference(field):
    assert refs_for(SERIAL | quests(field, 3, 7, 9)) == {f"quest.{field}": "item"}


@pytest.mark.parametrize(
    "field",
    [
        "count",
        "level",
        "itemCount",
        "itemLevel",
        "maxItem",
        "items",
        "gold",
        "itemType",
        "requiredLevel",
        "道具数量",
    ],
)
def test_a_count_or_a_level_is_never_a_reference(field):
    files = SERIAL | {"levels.json": rows("id exp", (1, 5), (2, 9), (3, 20))} | quests(field, 3, 1, 2)
    assert "refs" not in text_for(files)


def test_a_vague_word_for_the_own_table_is_doubtful():
    assert refs_for(quests("need", 2, 3, 1)) == {}
    assert refs_for(quests("pre", 0, 1, 2)) == {"quest.pre": {"to": "quest", "as": "requires"}}


def test_numbers_that_could_not_match_by_chance_need_no_name():
    assert refs_for(CODED | quests("gives", 1003, 1007, 1021)) == {"quest.gives": "item"}
    assert refs_for(CODED | quests("power", 1003, 1007, 1021)) == {}
    assert refs_for({"items.json": named(100, 200, 300)} | quests("price", 100, 300, 200)) == {}


def test_empty():
    files = SERIAL | quests("itemId", 3, 0, -1, 7, 45, 8, 9)
    assert settings_for(files)["empty"] == [-1, 0]
    assert findings_for(files) == ["unknown-reference /4/itemId"]


def test_zero_is_not_empty_everywhere_if_it_is_an_id():
    heroes = rows("id itemId mapId", (1, 0, 0), (2, 3, 1), (3, 4, 1))
    files = SERIAL | {"maps.json": rows("id width", (0, 9), (1, 9)), "heroes.json": heroes}
    assert "empty" not in settings_for(files)
    assert refs_for(files) == {"hero.itemId": {"to": "item", "ignore": [0]}, "hero.mapId": "map"}


def test_a_column_of_numbers_written_as_text():
    files = SERIAL | quests("itemId", "3", "7", "0", "9", "45")
    assert tables_for(files)["item"]["loose"] == "type"
    assert findings_for(files) == ["unknown-reference /4/itemId"]


@pytest.mark.parametrize(
    ("values", "packing"),
    [
        (["1001:5;1002:3", "1003:1", 0, ""], {"split": ";", "find": "^(?P<id>[^:]+)"}),
        (["1001,5|1002,3", "1003,1|"], {"split": "|", "find": "^(?P<id>[^,]+)"}),
        (["1001*5", "1002*3", "1003*1"], {"find": "^(?P<id>[^*]+)"}),
        (["1001:0.5;1002:1", "1003:0.25"], {"split": ";", "find": "^(?P<id>[^:]+)"}),
        (["1_1001_5;1_1002_3", "1_1003_1"], {"split": ";", "find": "^[^_]*_(?P<id>[^_]+)"}),
        (["1001|1002", 1003], {"split": "|"}),
        (["1001, 1002", "1003, 1004, 1005"], {"split": [", ", ","]}),
    ],
)
def test_packed_text(values, packing):
    files = CODED | quests("reward", *values)
    assert refs_for(files) == {"quest.reward": {"to": "item", **packing}}
    assert findings_for(files) == []


def test_faults_in_packed_text_are_found():
    good = [f"{item}:5;{item + 1}:1" for item in range(1001, 1025)]
    files = CODED | quests("reward", "1001:5;1099:1", "1001：5", *good)
    assert findings_for(files) == ["unknown-reference /0/reward", "unsure-reference /1/reward"]


def test_the_count_in_a_pair_is_no_reference():
    assert refs_for(SERIAL | quests("items", [[3, 1], [4, 2]], [[9, 1]])) == {"quest.items[*][0]": "item"}
    assert refs_for(SERIAL | quests("item", [3, 1], [9, 2])) == {"quest.item[0]": "item"}


def test_a_type_beside_an_id_names_the_table():
    rewards = [rows("type id", ("item", item), ("hero", 2), ("gold", 50)) for item in (3, 9)]
    files = SERIAL | {"heroes.json": rows("id hp", (1, 5), (2, 5))} | quests("rewards", *rewards)
    assert refs_for(files) == {
        "quest.rewards.id": {"by": "type", "to": {"item": "item", "hero": "hero", "*": []}}
    }


def level(building, number, *needs):
    return {"building": building, "level": number, "needs": rows("building level", *needs)}


LEVELS = [level("hall", 1), level("hall", 2, ("wall", 1)), level("wall", 1, ("hall", 1)), level("wall", 2)]


def test_one_row_a_level():
    assert tables_for({"buildings.json": LEVELS})["building"] == {
        "files": "buildings.json",
        "id": ["building", "level"],
        "sequence": "level",
        "refs": {"needs": {"to": "building", "key": ["building", "level"], "as": "requires"}},
    }


def test_a_deadlock_and_a_gap_are_found():
    levels = [*LEVELS, level("hall", 3, ("wall", 3)), level("wall", 3, ("hall", 3)), level("wall", 5)]
    found = findings_for({"buildings.json": levels})
    assert found == ["dependency-cycle /5/needs/0/building", "sequence-gap /6/level"]


def test_references_to_a_level_and_to_the_thing_itself():
    troops = rows("id needBuilding needLevel trainedAt", (1, "hall", 2, "hall"), (2, "wall", 1, "wall"))
    files = {"buildings.json": LEVELS, "troops.json": troops}
    assert tables_for(files)["troop"]["refs"] == {
        "$": {"to": "building-level", "key": ["needBuilding", "needLevel"], "as": "requires"},
        "trainedAt": "building",
    }
    assert findings_for(files) == []


def test_a_count_beside_a_building_is_not_its_level():
    goals = [{"id": 1, "build": rows("building count", ("hall", 1), ("wall", 2))}]
    found = tables_for({"buildings.json": LEVELS, "goals.json": goals})["goal"]["refs"]
    assert found == {"build.building": "building"}


def test_chinese_names():
    fields = "建筑ID 等级 消耗道具 道具数量"
    files = {
        "配置/道具表.json": rows("编号 名称", *((number, f"物{number}") for number in range(1, 9))),
        "配置/建筑.json": rows(fields, *((b, n, f"{b + n}:2;1:{n}", n) for b in (1, 2) for n in (1, 2))),
    }
    assert tables_for(files)["建筑"] == {
        "files": "配置/建筑.json",
        "id": ["建筑ID", "等级"],
        "sequence": "等级",
        "refs": {"消耗道具": {"to": "道具", "split": ";", "find": "^(?P<id>[^:]+)"}},
    }
    assert findings_for(files) == []


def test_a_column_of_numbers_with_a_few_lists_among_them():
    files = {"item_properties.json": named(*range(1, 31))} | quests("item list", *range(5, 20), "21, 22")
    assert refs_for(files) == {"quest.['item list']": {"to": "item-property", "split": [", ", ","]}}


def test_round_numbers_are_amounts_whatever_their_name():
    assert refs_for({"items.json": named(*range(1, 500))} | quests("item", 100, 250, 300, 450)) == {}
