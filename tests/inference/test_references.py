"""Which fields refer, how surely, and in which role."""

import pytest

from tests.inference.support import (
    findings_for,
    named,
    refs_for,
    rows,
    settings_for,
    text_for,
)
from tests.support import brief, lint_files

NAMES = ["axe", "saw", "pick", "rope", "lamp", "boat", "cart", "tent"]
TOOLS = {"tools.json": named(*NAMES)}


def shop(field, *values):
    return TOOLS | {"shops.json": [{"id": f"s{n}", field: value} for n, value in enumerate(values)]}


@pytest.mark.parametrize(
    ("values", "field"),
    [
        (["axe", "saw"], "sells"),
        ([["axe", "saw"], "pick"], "sells"),
        ([{"axe": 1, "saw": 2}, {"pick": 1}], "sells~"),
        ([[{"what": "axe", "n": 1}], [{"what": "saw", "n": 1}]], "sells.what"),
        ([[["axe", 2], ["saw", 1]], [["pick", 5]]], "sells[*][0]"),
        ([{"on": {"buy": "axe", "n": 1}}, {"on": {"buy": "saw", "n": 1}}], "sells.on.buy"),
        ([{"1": "axe"}, {"2": "saw"}, {"3": "pick"}], "sells.*"),
    ],
)
def test_forms(values, field):
    files = shop("sells", *values)
    assert refs_for(files) == {f"shop.{field}": "tool"}
    assert findings_for(files) == []


def test_what_barely_overlaps_is_not_mentioned():
    assert "refs" not in text_for(shop("sign", "axe", "ghost", "wraith", "shade", "imp"))


def test_a_caption_or_a_copy_of_the_id_is_no_reference():
    assert refs_for(shop("icon", *NAMES)) == {}
    assert "refs" not in text_for({"tools.json": [{"id": name, "model": name} for name in NAMES]})


def test_several_targets():
    files = shop("sells", "axe", "saw", "pick", "egg", "ham") | {
        "foods.json": rows("id kcal", ("egg", 1), ("ham", 2))
    }
    assert refs_for(files) == {"shop.sells": ["tool", "food"]}


def test_the_name_decides_between_tables_that_both_fit():
    files = shop("recipe", "axe", "saw") | {"recipes.json": rows("id time", ("axe", 1), ("saw", 1))}
    assert refs_for(files) == {"shop.recipe": "recipe"}


def techs(field, *needs):
    return {"techs.json": [{"id": name, field: list(own)} for name, own in zip(NAMES, needs, strict=False)]}


@pytest.mark.parametrize(
    ("field", "role"),
    [
        ("prerequisites", "requires"),
        ("前置科技", "requires"),
        ("requiresAny", "requires-any"),
        ("next", "leads-to"),
        ("replaces", None),
    ],
)
def test_roles(field, role):
    found = refs_for(techs(field, [], ["axe"], ["axe", "saw"]))
    assert found == {f"tech.{field}": {"to": "tech", "as": role} if role else "tech"}


def test_one_cycle_is_the_bug():
    assert findings_for(techs("needs", ["pick"], ["axe"], ["saw"])) == ["dependency-cycle /2/needs/0"]


def test_many_cycles_are_no_prerequisites():
    files = techs("needs", ["saw"], ["axe"], ["rope"], ["pick"], ["boat"], ["lamp"])
    assert refs_for(files) == {"tech.needs": "tech"}


def test_a_ring_through_two_tables_is_too_doubtful_for_a_role():
    files = {
        "techs.json": rows("id requiredBuilding", ("fire", None), ("iron", "forge")),
        "buildings.json": rows("id requiredTech", ("hut", "fire"), ("forge", "iron")),
    }
    assert refs_for(files) == {"tech.requiredBuilding": "building", "building.requiredTech": "tech"}


def test_a_field_at_many_depths_is_one_reference():
    deep = [{"gift": "axe"}, {"then": {"gift": "saw"}}, {"then": {"then": {"gift": "pick"}}}]
    assert refs_for(shop("talk", *deep)) == {"shop...gift": "tool"}


def test_ids_after_a_command_or_a_marker():
    lines = ["give axe,1", "wait 3", "give saw,2", "say Take the [tool:pick] and a [tool:rope]."]
    assert [entry["to"] for entry in refs_for(shop("script", *lines))["shop.script"]] == ["tool", "tool"]
    text = text_for(shop("script", *lines))
    assert len(lint_files(shop("script", "give maul,1", "wait 9", "say A [tool:rake]."), text)) == 2


def test_a_mod_is_held_only_to_its_own_prefix():
    own = ["rxFuse", "rxCharge", "rxTimer"]
    files = {
        "parts.json": named(*own),
        "kits.json": [{"id": "kit", "parts": [*own, "Steel", "Wood", "Gold"]}],
    }
    assert refs_for(files) == {"kit.parts": {"to": "part", "find": "^(?P<id>rx.+)"}}


@pytest.mark.parametrize(
    "written", ["art/icons/{}.png", "icons/{}.png", "res://art/icons/{}.png", "{}", "../art/icons/{}.png"]
)
def test_values_that_name_files(written):
    def game(*names):
        pictures = {f"art/icons/{name}.png": b"" for name in NAMES}
        return pictures | {
            "data/shops.json": [{"id": n, "icon": written.format(name)} for n, name in enumerate(names)]
        }

    text = text_for(game(*NAMES))
    assert lint_files(game(*NAMES), text) == []
    assert brief(lint_files(game("axe", "maul"), text)) == ["unknown-reference /1/icon"]


LENIENT = '[\n// Tools\n{id: "axe"},\n{"id": "saw"},\n]'


def test_a_habit_of_lenient_json_turns_the_rule_off():
    assert settings_for({"tools.json": LENIENT})["rules"] == {"nonstandard-json": "off"}


def test_a_stray_comma_stays_a_finding():
    files = {"tools.json": '[{"id": "axe"}, {"id": "saw"},]'}
    assert findings_for(files) == ["nonstandard-json"]


def test_jsonc_needs_no_setting():
    assert "rules" not in text_for({"tools.jsonc": LENIENT.replace("{id", '{"id"')})


def test_two_words_of_a_switch_may_be_among_many_ids_by_chance():
    tools = {"tools.json": named("rain", "snow", *(f"tool{number}" for number in range(200)))}
    assert refs_for(shop("weather", *["rain", "snow"] * 20) | tools) == {}


def test_a_name_that_a_placeholder_completes_is_passed_over():
    assert findings_for(shop("script", "[tool:axe]", "[tool:saw]", "[tool:pick]", "[tool:big_{size}]")) == []


def test_numbers_that_several_tables_have_may_be_any_of_theirs():
    ids = [10001, 10002, 10003]
    files = {f"{name}s.json": [{"id": id, name: 1} for id in ids] for name in ("task", "tune")}
    files["scenes.json"] = rows("id music", (1, 10001), (2, 10003))
    assert refs_for(files) == {"scene.music": ["task", "tune"]}


def test_a_numbered_type_speaks_only_of_its_own_field():
    gifts = [("tool", 2, 1, 1), ("tool", 3, 1, 2), ("gold", 90, 1, 3), ("gold", 70, 1, 1)]
    files = {"tools.json": named(1, 2, 3), "quests.json": rows("gift1Type gift1Id season gift2Id", *gifts)}
    assert list(refs_for(files)) == ["quest.gift1Id"]


def test_a_name_in_quotes_may_have_spaces():
    def perks(*names):
        return [{"id": n, "if": f"tool('{name}') > 1"} for n, name in enumerate(names)]

    names = ["Iron Axe", "Iron Saw", "Big Pick"]
    files = {"tools.json": named(*names), "perks.json": perks(*names)}
    assert findings_for(files) == []
    assert lint_files(files | {"perks.json": perks("Iron Maul")}, text_for(files))


def test_a_name_for_an_inner_object_that_copies_its_id_is_no_reference():
    camps = [{"crew": [{"id": name, "unique_id": name}]} for name in NAMES]
    camps[0]["crew"][0]["unique_id"] = "big_boss"
    assert refs_for(TOOLS | {"camps.json": camps}) == {"camp.crew.id": "tool"}


def test_fields_with_spaces_share_a_line():
    files = TOOLS | {"kits.json": [{"Tool 1": "axe", "Tool 2": "saw"}, {"Tool 1": "saw", "Tool 2": "pick"}]}
    assert refs_for(files) == {"kit.['Tool 1','Tool 2']": "tool"}


def test_a_sound_may_have_any_suffix_and_is_not_its_credits():
    sounds = {f"sounds/{name}.{suffix}": b"" for name, suffix in zip(NAMES, ["ogg", "wav"] * 4, strict=True)}
    credits = {f"sounds/{name}.txt": "By someone" for name in NAMES}
    files = sounds | credits | {"shops.json": rows("id sound", *enumerate(NAMES))}
    assert settings_for(files)["tables"]["sound"]["assets"] == "sounds/<name>.{ogg,wav}"


def test_a_caption_that_spells_out_the_key_is_no_reference():
    tools = {name: {"name_en": name.title().replace("_", " ")} for name in (*NAMES, "big_axe")}
    assert refs_for({"tools.json": tools}) == {}


def test_a_plain_type_does_not_make_a_quantity_a_reference():
    tools = rows("id type wear", (1, "TOOL", 1), (2, "TOOL", 2), (3, "ORE", 0), (4, "ORE", 0))
    assert refs_for({"tools.json": tools}) == {}


def test_two_long_numbers_are_two_ids_and_a_word_with_a_number_is_one():
    skills = {"skills.json": named(*range(101, 107))}
    heroes = rows(
        "id skillIds cost", (1, "101|102", "axe:5"), (2, "103|104", "saw:9"), (3, "105|106", "axe:7")
    )
    assert refs_for(skills | TOOLS | {"heroes.json": heroes}) == {
        "hero.skillIds": {"to": "skill", "split": "|"},
        "hero.cost": {"to": "tool", "find": "^(?P<id>[^:]+)"},
    }


def test_a_column_for_one_language_is_a_caption():
    assert refs_for(shop("text@en", *NAMES, "Big Saw")) == {}


def test_a_short_list_of_long_numbers_is_no_pair():
    heroes = rows("id skills", (1, [101, 102, 103]), (2, [104, 105, 106]))
    assert refs_for({"skills.json": named(*range(101, 107)), "heroes.json": heroes}) == {
        "hero.skills": "skill"
    }


def test_a_name_beside_an_id_is_only_a_label():
    tools = rows("id name", ("big_axe", "Big Axe"), ("fine_saw", "Fine Saw"), ("old_pick", "Old Pick"))
    kits = [{"id": f"kit{number}", "tools": [tool, tools[0]]} for number, tool in enumerate(tools)]
    assert refs_for({"tools.json": tools, "kits.json": kits}) == {"kit.tools.id": "tool"}


def test_a_sentence_starts_with_no_command():
    jobs = named("red_knight", "old_druid", "sky_ranger")
    for field, expected in (("effect", ["sign.effect"]), ("description", [])):
        signs = [{"id": job["id"][:3], field: f"the {job['id']} waits"} for job in jobs * 2]
        assert list(refs_for({"jobs.json": jobs, "signs.json": signs})) == expected


def test_the_game_does_not_refer_to_the_data_of_tests():
    kits = {"kits.json": rows("id toolId", (1, 11), (2, 12))}
    assert refs_for(kits | {"data/tools.json": named(11, 12)}) == {"kit.toolId": "tool"}
    assert refs_for(kits | {"tests/tools.json": named(11, 12)}) == {}


def test_dependencies_are_of_the_own_table():
    techs = rows("id dependencies", (1, []), (2, [1]), (3, [1, 2]))
    assert refs_for({"techs.json": techs}) == {"tech.dependencies": {"to": "tech", "as": "requires"}}


ITEM_TABLES = {
    "material_items.json": rows("id grade", *((number, 1) for number in range(30001, 30009))),
    "equipment_items.json": rows("id attack slot", *((number, 1, 2) for number in range(10001, 10009))),
    "costume_items.json": rows("id look hat cape", *((number, 1, 2, 3) for number in range(40001, 40009))),
}


@pytest.mark.parametrize("values", [(30001, 30002, 30003), (30001, 10001, 40001)])
def test_an_item_id_names_every_table_of_items_that_has_its_own_range(values):
    gifts = [{"itemId": value, "materialItemId": 30001} for value in values]
    refs = refs_for(ITEM_TABLES | {"gifts.json": gifts})
    assert sorted(refs["gift.itemId"]) == ["costume-item", "equipment-item", "material-item"]
    assert refs["gift.materialItemId"] == "material-item"


def test_numbered_fields_name_the_same_things():
    stages = rows("id drop1 drop2 drop3", (1, 30001, 30002, 0), (2, 30003, 0, 0), (3, 30004, 0, 0))
    stages += rows("id drop1 drop2 drop3", (4, 30006, 0, 0))
    refs = refs_for(ITEM_TABLES | {"stages.json": stages})
    assert refs == {"stage.['drop1','drop2','drop3']": "material-item"}


def test_a_numbered_field_that_holds_amounts_is_left_out_of_its_series():
    costs = rows("id param1 param2", *((number, 30001 + number, 1 + number % 2) for number in range(8)))
    assert refs_for(ITEM_TABLES | {"costs.json": costs}) == {"cost.param1": "material-item"}


def test_a_link_table_does_not_define_what_it_links():
    links = rows("skillId buffId", (1, 11), (2, 12), (3, 13), (4, 14), (5, 14))
    files = {
        "skill_buffs.json": links,
        "skills.json": named(1, 2, 3, 4, 5),
        "buffs.json": named(11, 12, 13, 14),
    }
    assert refs_for(files) == {"skill-buff.skillId": "skill", "skill-buff.buffId": "buff"}
    assert findings_for(files) == []


def test_a_question_names_no_record():
    waves = rows("id hasBoss", (1, 0), (2, 1), (3, 1))
    assert refs_for({"waves.json": waves, "bosses.json": named(1, 2, 3)}) == {}


@pytest.mark.parametrize("form", ["[{}, {}]", "[[{},5],[{},12]]", "{{{{{},5}},{{{},12}}}}"])
def test_a_list_in_brackets_within_a_cell_is_read(form):
    gifts = [{"id": number, "rewards": form.format(30001 + number, 30002 + number)} for number in range(6)]
    files = ITEM_TABLES | {"gifts.json": gifts}
    assert refs_for(files)["gift.rewards"]["to"] == "material-item"
    assert findings_for(files) == []
    settings = text_for(files)
    gifts[0]["rewards"] = form.format(30001, 30777)
    assert brief(lint_files(files, settings)) == ["unknown-reference /0/rewards"]


def test_tables_whose_names_start_alike_are_namesakes_too():
    files = {"items_" + name.replace("_items", ""): table for name, table in ITEM_TABLES.items()}
    drops = [{"id": number, "item_id": 30001 + number} for number in range(8)]
    assert len(refs_for(files | {"drops.json": drops})["drop.item_id"]) == 3


def test_a_round_number_under_a_tables_name_may_be_an_amount():
    builds = [{"name": f"hut {cost}", "cost_gem": cost} for cost in (1, 2, 3, 5, 8, 60)]
    files = {"gems.json": named(*range(1, 30)), "builds.json": builds}
    assert findings_for(files) == ["unsure-reference /5/cost_gem"]


def test_an_item_id_that_no_table_of_items_has_is_a_fault():
    gifts = [{"itemId": value} for value in (*range(30001, 30009), 10001, 10002, 30077)]
    assert findings_for(ITEM_TABLES | {"gifts.json": gifts}) == ["unknown-reference /10/itemId"]
