"""Which tables are found, in which files, and with which ids."""

import pytest

from tests.inference.support import findings_for, named, refs_for, rows, settings_for, tables_for, text_for
from tests.support import lint_files

TOOLS = ("axe", "saw", "pick")


@pytest.mark.parametrize(
    ("content", "names", "records", "id"),
    [
        (named(*TOOLS), TOOLS, None, "id"),
        ([None, *named(1, 2, 3)], [1, 2, 3], None, "id"),
        (rows("name hp", ("Axe", 1), ("Saw", 1)), ["Axe"], None, "name"),
        (rows("name toolId", ("Axe", 1), ("Saw", 2)), [1], None, "toolId"),
        (rows("名称 编号", ("斧", 1), ("锯", 2)), [1], None, "编号"),
        ({"version": 2, "rows": named(*TOOLS)}, TOOLS, "$.rows[*]", "id"),
        ({"Tools": named(*TOOLS)}, TOOLS, "$.Tools[*]", "id"),
        (
            [{"tier": tier, "tools": rows("id price", (name, 1))} for tier, name in enumerate(TOOLS)],
            ["axe"],
            "$[*].tools[*]",
            "id",
        ),
        ({name: {"price": 1} for name in TOOLS}, TOOLS, "$.*", "@key"),
        ({"tools": {name: {"price": 1} for name in TOOLS}}, TOOLS, "$.tools.*", "@key"),
    ],
)
def test_layouts(content, names, records, id):
    files = {"tools.json": content, "shop.json": [{"id": "s", "tools": list(names)}]}
    table = tables_for(files)["tool"]
    assert (table["files"], table.get("records"), table["id"]) == ("tools.json", records, id)
    assert refs_for(files) == {"shop.tools": "tool"}


@pytest.mark.parametrize(
    "content", [[], {}, 5, [1, 2], ["a", "b"], {"volume": 3}, rows("x y", (1, 1), (1, 2))]
)
def test_no_table(content):
    assert text_for({"data.json": content}) is None


def test_a_repeated_id_is_a_finding_and_a_row_with_none_is_passed_over():
    assert findings_for({"tools.json": named(*TOOLS, "axe")}) == ["duplicate-id /3/id"]
    files = {"tools.json": [*named(*range(30)), {"note": "x"}, {"id": ""}]}
    assert tables_for(files)["tool"]["id"] == "id"
    assert findings_for(files) == []


def test_the_id_is_the_field_that_others_refer_to():
    files = {
        "tools.json": rows("id key", *enumerate(TOOLS)),
        "shop.json": rows("id sells", (1, "axe"), (2, "saw")),
    }
    assert tables_for(files)["tool"]["id"] == "key"


def test_files_of_one_shape_share_a_glob():
    files = {f"units/{side}.json": rows("id hp", (f"{side}1", 1), (f"{side}2", 2)) for side in ("elf", "orc")}
    assert tables_for(files) == {"unit": {"files": "units/*.json", "id": "id"}}


def test_a_glob_takes_in_no_other_data_and_a_tools_file_is_excluded():
    files = {f"data/wave{number}.json": rows("id hp", (f"w{number}", 1)) for number in (1, 2)}
    assert tables_for(files | {"data/tips.json": ["Run"]})["wave"]["files"] == "data/wave*.json"
    settings = settings_for(files | {"data/tsconfig.json": {}})
    assert (settings["tables"]["wave"]["files"], settings["exclude"]) == (
        "data/*.json",
        ["data/tsconfig.json"],
    )


def test_sheets_that_look_alike_and_count_from_one_stay_apart():
    sheet = rows("id name price", (1, "a", 5), (2, "b", 5), (3, "c", 5))
    assert list(tables_for({"armors.json": sheet, "weapons.json": sheet})) == ["armor", "weapon"]


def test_ids_from_paths():
    parents = {"boss/wyrm": "base:start", "loot": "wood:boss/wyrm", "home": "wood:loot", "last": "wood:home"}
    files = {f"data/wood/goals/{name}.json": {"parent": parent} for name, parent in parents.items()}
    assert tables_for(files)["goal"] == {
        "files": "data/wood/goals/<name>.json",
        "records": "$",
        "id": "wood:<name>",
        "refs": {"parent": {"to": "goal", "find": "^(?P<id>wood:.+)"}},
    }


def test_a_display_name_is_not_the_id_of_a_file():
    files = {f"tools/{name}.json": {"name": "Tool", "price": 1} for name in TOOLS}
    files["shop.json"] = rows("id tool", (1, "axe"), (2, "saw"))
    assert tables_for(files)["tool"] == {"assets": "tools/<name>.json", "id": "<name>"}


def test_records_of_different_types_are_different_tables():
    tools = [{"type": "tool", "id": name, "weight": 1} for name in TOOLS]
    recipes = [{"type": "recipe", "id": name, "makes": name} for name in TOOLS[:2]]
    recipes[0]["makes"] = "pick"
    files = {"a.json": tools[:2] + recipes[:1], "b.json": tools[2:] + recipes[1:]}
    assert tables_for(files)["tool"] == {"files": "*.json", "records": "$[?@.type == 'tool']", "id": "id"}
    assert refs_for(files) == {"recipe.makes": "tool"}


def test_sorts_of_one_thing_are_one_table():
    content = rows("id type price", ("axe", "tool", 1), ("saw", "tool", 1), ("egg", "food", 1))
    assert tables_for({"items.json": content}) == {"item": {"files": "items.json", "id": "id"}}


def test_files_that_share_one_set_of_ids_are_one_table():
    sorts = ["skill", "spell", "home", "task"]
    needs = [f"{sort}_{number}" for sort in sorts for number in range(3)]
    files = {
        f"{sort}s.json": [
            {"id": f"{sort}_{n}", **{f"{sort}{way}": needs[3:] + needs[:3] for way in "ABC"}}
            for n in range(9)
        ]
        for sort in sorts
    }
    assert list(tables_for(files)) == ["thing"]


def test_inner_objects_that_name_records_are_no_table():
    techs = [{"id": "fire"}, {"id": "kiln", "needs": named("fire")}, {"id": "iron", "needs": named("kiln")}]
    assert refs_for({"techs.json": techs}) == {"tech.needs.id": {"to": "tech", "as": "requires"}}
    chests = [{"id": name * 2, "loot": [{"id": name, "count": 1}]} for name in TOOLS]
    assert refs_for({"tools.json": named(*TOOLS), "chests.json": chests}) == {"chest.loot.id": "tool"}


def test_each_dialogue_has_its_own_ids():
    def talk(last):
        choices = [{"text": "Yes", "next": "more"}, {"text": "No", "next": "bye"}]
        nodes = {"hello": {"text": "Hi", "choices": choices}, "more": {"text": "So", "next": last}}
        return {"nodes": nodes | {"bye": {"text": "Bye"}}}

    files = {"talk/inn.json": talk("bye"), "talk/smith.json": talk("by")}
    assert tables_for(files)["node"]["scope"] == "file"
    assert refs_for(files)["node.choices.next"] == {"to": "node", "as": "leads-to"}


def test_a_list_of_words_is_a_table_only_if_something_refers_to_it():
    tools = [{"id": "axe", "cost": {"wood": 1, "iron": 2}}, {"id": "saw", "cost": {"iron": 1}}]
    files = {"game.json": {"goods": ["wood", "iron"], "tips": ["Run", "Hide"], "tools": tools}}
    assert set(tables_for(files)) == {"good", "tool"}
    assert refs_for(files) == {"tool.cost~": "good"}
    assert findings_for(files) == []


def test_a_list_that_holds_more_than_records_is_no_table():
    kits = [
        {"id": name, "parts": ["all", {"id": name * 2, "of": other}]}
        for name, other in [("axe", "saw"), ("saw", "axe")]
    ]
    assert refs_for({"kits.json": kits}) == {"kit.parts.of": "kit"}
    assert findings_for({"kits.json": kits}) == []


def test_an_object_with_many_keys_is_read_as_a_map():
    names = [f"tool{number}" for number in range(40)]
    notes = [{"id": half, "tools": {name: {name + "x": 1} for name in names[half::2]}} for half in (0, 1)]
    assert refs_for({"tools.json": named(*names), "notes.json": notes}) == {"note.tools~": "tool"}


def test_a_file_of_one_entry_joins_the_maps_beside_it():
    files = {
        "tools/a.json": {"axe": {"price": 1}, "saw": {"price": 1}},
        "tools/b.json": {"pick": {"price": 1}},
        "tools/c.json": {"rope": {"price": 1}, "lamp": {"price": 1}},
    }
    assert tables_for(files) == {"tool": {"files": "tools/*.json", "records": "$.*", "id": "@key"}}


def test_a_workbook_in_one_file():
    sheets = ["Hero", "Item", "Skill", "Buff", "Map", "Shop", "Quest", "Pet", "Mail"]
    book = {name: rows(f"id name {name}Art", (1, "a", ""), (2, "b", "")) for name in sheets}
    book["Hero"] = rows("id name skillId", (1, "a", 2), (2, "b", 1))
    assert len(tables_for({"config.json": book})) == len(sheets)
    assert refs_for({"config.json": book}) == {"hero.skillId": "skill"}


def test_folders_of_one_name_are_one_table():
    homes = {"axe": "core/tools", "saw": "core/tools/fine", "pick": "acts/one/tools", "awl": "acts/two/tools"}
    files = {f"{folder}/{name}.json": {"id": name, "price": 1, "wear": 2} for name, folder in homes.items()}
    for act in ("one", "two"):
        files[f"acts/{act}/act.json"] = {"id": act, "gift": "axe", "length": 3}
        files[f"acts/{act}/maps/{act}.json"] = {"id": act, "width": 1, "height": 3}
    assert tables_for(files)["tool"] == {"files": "**/tools/**/*.json", "id": "id"}


def test_files_that_only_share_a_version_are_not_one_table():
    sorts = {"tools": "price", "foods": "kcal", "pets": "legs", "towns": "size", "ships": "masts"}
    files = {
        f"pack/{sort}.json": {"version": 1, sort: rows(f"id {field}", (f"{sort}1", 1), (f"{sort}2", 2))}
        for sort, field in sorts.items()
    }
    files |= {f"pack/{name}.json": {"version": 1, "name": name} for name in "abcdef"}
    assert {"tool", "food", "pet", "town", "ship"} <= set(tables_for(files))


def test_sheets_of_one_row_stay_apart():
    files = {
        "foods.csv": "id,name,price,stack,kcal\n1,egg,1,1,5\n",
        "hats.csv": "id,name,price,stack,size\n1,cap,1,1,5\n",
        "shops.csv": "id,foodId,hatId\n1,1,1\n",
    }
    assert refs_for(files) == {"shop.foodId": "food", "shop.hatId": "hat"}


def test_other_files_may_name_a_table_that_each_language_has_a_copy_of():
    files = {f"{language}/tools.json": named(*TOOLS) for language in ("north", "south")}
    files["shops.json"] = rows("id tool", (1, "axe"), (2, "saw"))
    assert refs_for(files) == {"shop.tool": "tool"}
    assert lint_files(files | {"shops.json": rows("id tool", (1, "maul"))}, text_for(files))


def test_the_next_id_is_a_reference_and_no_id():
    files = {"talks.json": rows("id nextTalkId", (1, 2), (2, 3), (3, 4), (4, None))}
    assert refs_for(files) == {"talk.nextTalkId": {"to": "talk", "as": "leads-to"}}


def test_resources_may_be_a_table():
    files = {"game/resources.json": named(1, 2, 3), "game/mines.json": rows("id resourceId", (7, 1), (8, 3))}
    assert refs_for(files) == {"mine.resourceId": "resource"}


def test_like_lists_whose_names_start_alike_are_one_table():
    files = {
        f"quests{ending}.json": rows("id gold days", (f"a{ending}", 1, 1), (f"b{ending}", 1, 1))
        for ending in ("", "_story")
    }
    files["towns.json"] = rows("id size", ("ash", 1), ("elm", 2))
    assert tables_for(files)["quest"] == {"files": "quests*.json", "id": "id"}


def test_types_that_only_files_of_one_name_have_are_one_table():
    def spells(pack):
        return [{"type": type, "id": f"{pack}_{type}", type: 1, type * 2: 1} for type in ("fire", "ice")]

    assert list(tables_for({f"{pack}/spells.json": spells(pack) for pack in ("east", "west")})) == ["spell"]


def test_a_copy_is_left_out_only_beside_its_original():
    files = {name: named(*TOOLS) for name in ("tools.json", "tools - 副本.json")}
    files["草庙村副本.json"] = rows("id boss", ("cave", 1), ("well", 2))
    assert [table["files"] for table in tables_for(files).values()] == ["tools.json", "草庙村副本.json"]


def test_a_field_that_only_happens_not_to_repeat_may_do_so_later():
    mills = rows("name category power", ("Saw mill", "cut_wood", 1), ("Forge", "melt_ore", 1))
    files = {
        "mills.json": mills,
        "recipes.json": rows("id category", *enumerate(["cut_wood", "melt_ore"] * 2)),
    }
    assert refs_for(files) == {"recipe.category": "mill"}
    assert lint_files(files | {"mills.json": mills * 2}, text_for(files)) == []


def file_each(folder, records):
    return {f"{folder}/{number}.json": record for number, record in enumerate(records)}


def test_index_is_an_id():
    tools = rows("name index", ("Big Axe", "big-axe"), ("Fine Saw", "fine-saw"))
    assert tables_for({"tools.json": tools})["tool"]["id"] == "index"


def test_many_like_lists_under_keys_are_one_table():
    drops = {str(100 + monster): rows("toolId weight", (1, 5), (2 + monster % 2, 9)) for monster in range(20)}
    assert refs_for({"drops.json": drops, "tools.json": named(1, 2, 3)}) == {"drop.toolId": "tool"}


def test_an_id_with_only_an_amount_defines_nothing():
    bars = [{"id": 20 + bar, "ores": rows("id amount", (150 + bar, 2))} for bar in range(6)]
    rocks = rows("name ore", *((f"rock {ore}", ore) for ore in (150, 151, 152, 153, 154, 266)))
    assert refs_for({"bars.json": bars, "rocks.json": rocks}) == {}


def test_a_subfolder_that_numbers_other_things_anew_is_a_table_of_its_own():
    parts = rows("Id Level Icon StatId", *((number, 1, "x", number % 3 + 1) for number in range(1, 30)))
    stats = rows("Id Armour Energy", (1, 5, 5), (2, 6, 6), (3, 7, 7))
    files = file_each("Part", parts) | file_each("Part/Stats", stats)
    assert refs_for(files) == {"part.StatId": "stat"}


def test_folders_whose_names_start_alike_are_one_table():
    def quests(*numbers):
        return rows("Id Start Goal", *((number, 1, 2) for number in numbers))

    files = file_each("Story/QuestsNorth", quests(1, 2, 3)) | file_each("Story/QuestsSouth", quests(4, 5, 6))
    files |= file_each("Story/Fleets", rows("Id Ships Flag", (1, 2, 3), (2, 3, 4), (3, 4, 5)))
    assert len(tables_for(files)) == 2


def test_a_file_that_lacks_the_id_does_not_cost_the_glob():
    parts = rows("Id Level Icon", *((number, 1, "x") for number in range(20)))
    files = file_each("parts", parts) | {"parts/draft.json": {"Level": 1, "Icon": "x"}}
    settings = settings_for(files)
    assert (settings["exclude"], settings["tables"]["part"]["files"]) == (
        ["parts/draft.json"],
        "parts/*.json",
    )


def test_a_caption_that_only_some_files_have_does_not_split_their_table():
    ships = [{"size": 1, "hull": 2, "engine": "ion_drive"} for _ in range(8)]
    ships[:4] = [{"size": 1, "displayName": f"Ship {number}"} | ships[0] for number in range(4)]
    files = file_each("ships", ships) | {"engines.json": named("ion_drive", "sail")}
    assert refs_for(files) == {"ship.engine": "engine"}
