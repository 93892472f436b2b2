"""Each value that does not match is explained, a fault, or unsure."""

import re

import pytest

from tests.inference.support import findings_for, named, refs_for, rows, settings_for, tables_for, text_for
from tests.support import ROOT

GOODS = [
    f"{metal}_{form}"
    for metal in ("steel", "iron", "tin", "zinc", "lead")
    for form in ("plate", "rod", "gear")
]


def recipes(*values, field="makes"):
    made = [{"id": f"r{number}", field: value} for number, value in enumerate([*values, *GOODS])]
    return {"goods.json": named(*GOODS), "recipes.json": made}


@pytest.mark.parametrize("value", ["Steel Plate", "steel_plaet", "copper_wire"])
def test_a_slip_or_a_rare_lookalike_is_a_fault(value):
    assert findings_for(recipes(value)) == ["unknown-reference /0/makes"]


@pytest.mark.parametrize(
    ("values", "others"),
    [
        (["X"], {}),
        (["random"], {}),
        (["copper_wire"] * 4, {}),
        (["copper_wire"], {"src/goods.lua": 'define("copper_wire")'}),
        (["copper_wire"], {"cables.json": rows("id volts", ("copper_wire", 1), ("gold_wire", 2))}),
        (["copper_wire"], {"extra.json": '[{"id": "copper_wire"} ?', "more.json": "[?", "most.json": "[?"}),
    ],
)
def test_a_keyword_a_habit_or_what_may_be_defined_elsewhere_is_unsure(values, others):
    files = recipes(*values) | others
    assert tables_for(files)["good"]["unsure"] == values[:1]
    assert "external" not in text_for(files)


def test_in_a_mod_with_gaps_a_stranger_is_the_base_games():
    files = recipes("copper_wire", "gold_wire", "jade_ring", "oak_beam", "ash_pole", field="goods")
    assert findings_for(files).count("unknown-reference /0/goods") == 1
    assert tables_for(files | {"mod_info.json": {"author": "a"}})["good"]["unsure"][0] == "copper_wire"


def test_letter_case_that_varies_freely_is_explained():
    files = recipes("Tin_Rod", "IRON_GEAR", "Lead_Plate")
    assert tables_for(files)["good"]["loose"] == "case"
    assert findings_for(files) == []


def test_a_word_for_nothing_is_explained():
    assert settings_for(recipes("none"))["empty"] == ["none"]


def test_a_reference_that_fails_its_trial_is_a_comment():
    def room(*exits):
        doors = [{"id": door, "width": 1} for door in ("north_door", "south_door")]
        return {"name": exits[0], "doors": doors[: len(exits)], "route": ["north_door", "south_door"]}

    files = {f"rooms/{name}.json": room(name) for name in ("a", "b", "c")} | {"rooms/d.json": room("d", "e")}
    assert "room.route" not in refs_for(files)
    assert findings_for(files) == []


def test_an_id_that_another_file_has_again_is_unsure():
    files = {
        f"goods/{name}.json": rows("id price", *((good, 1) for good in own))
        for name, own in (("a", GOODS), ("b", ["tin_rod", "jade"]))
    }
    assert tables_for(files)["good"]["unsure"] == ["tin_rod"]
    assert findings_for(files) == ["unsure-reference /0/id"]


def test_a_broken_file_among_strict_ones_is_a_fault_but_many_are_ignored():
    units = {f"units/{name}.json": rows("id hp", (name, 1), (name * 2, 2)) for name in ("elf", "orc", "imp")}
    assert findings_for(units | {"units/bad.json": "[?"}) == ["syntax-error"]
    files = units | {f"units/bad{number}.json": "[?" for number in range(3)}
    assert settings_for(files)["ignore"][0]["files"] == "units/bad*.json"
    assert findings_for(files) == []


def test_the_manuals_example():
    [settings] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/init.md").read_text("utf-8"), re.DOTALL)
    files = recipes("Steel Plate", "X")
    assert text_for(files).endswith(settings)
    assert findings_for(files) == ["unknown-reference /0/makes", "unsure-reference /1/makes"]


def test_a_typo_is_a_fault_even_in_a_small_game():
    boats = rows("id unlockedBy", *enumerate(["rope", "nets", "sails", "trawlign"]))
    files = {"techs.json": named("rope", "nets", "sails", "trawling"), "boats.json": boats}
    assert findings_for(files) == ["unknown-reference /3/unlockedBy"]


def test_a_game_that_ignores_the_case_in_several_tables_does_so_in_all():
    files = recipes("Tin_Rod")
    assert findings_for(files) == ["unknown-reference /0/makes"]
    for sort, field in (("town", "size"), ("ship", "masts")):
        names = [f"{sort}_{letter}" for letter in "abcdef"]
        files[f"{sort}s.json"] = [{"id": name, field: 1} for name in names]
        files[f"{sort}_list.json"] = [{sort: name} for name in (*names, *map(str.upper, names[:3]))]
    assert findings_for(files) == []


def test_where_many_values_cannot_be_judged_only_a_slip_is_a_fault():
    goods = [f"{first}{second}_ore" for first in "abcdefghijklmnopqrst" for second in "abcdefghijklmnopqrst"]
    habits = [f"base_{word * 3}" for word in "abcdefghijkl"] * 4
    made = rows("id goods", *enumerate(["Aa Ore", "copper_wire", *habits, *goods]))
    errors = [
        one for one in findings_for({"goods.json": named(*goods), "recipes.json": made}) if "unknown" in one
    ]
    assert errors == ["unknown-reference /0/goods"]


@pytest.mark.parametrize(
    ("other", "ids", "rule"), [("relics", [2001, 2002], "unsure"), ("skills", [], "unknown")]
)
def test_a_number_that_a_sibling_table_has_is_unsure(other, ids, rule):
    """The skills have the number too, but they are counted from 1001 as the goods are."""
    goods = range(1001, 1021)
    files = {
        "goods.json": named(*goods),
        f"{other}.json": [{"id": id, "power": 1, "cost": 1} for id in ids or [*goods, 2001]],
        "recipes.json": [{"goodId": id} for id in (2001, *goods)],
    }
    assert findings_for(files) == [f"{rule}-reference /0/goodId"]


def test_one_chinese_character_more_is_no_slip():
    names = ["烈火长剑", "寒冰长剑", "玄铁重甲", "青木法杖"]
    files = {"a.json": named(*names), "b.json": rows("id gift", *enumerate(["伪烈火长剑", *names]))}
    assert findings_for(files) == ["unsure-reference /0/gift"]


def test_a_sheet_with_no_row_of_names_gives_no_fault():
    lines = "\n".join(f"{name},1" for name in (*GOODS, "copper_wire"))
    assert "unknown" not in str(findings_for({"goods.json": named(*GOODS), "notes.csv": lines}))


def test_a_zero_means_nothing_also_where_the_ids_are_keys():
    goods = {str(number): {"price": 1} for number in range(7001, 7006)}
    files = {"goods.json": goods, "recipes.json": rows("id goodId", *enumerate([0, 0, 7001, 7002, 7003]))}
    assert refs_for(files) == {"recipe.goodId": "good"}
    assert findings_for(files) == []


@pytest.mark.parametrize(("value", "rule"), [("base:oak_beam", "unsure"), ("east:oak_beam", "unknown")])
def test_a_namespace_that_no_id_has_is_another_packs(value, rule):
    goods = [f"{pack}:{name}" for pack in ("east", "west") for name in GOODS]
    files = {"goods.json": named(*goods), "recipes.json": rows("id good", *enumerate([value, *goods]))}
    assert findings_for(files) == [f"{rule}-reference /0/good"]


def test_a_number_is_unsure_where_records_stand_for_ranges():
    items = named(*range(1001, 1041))
    loot = {"loot.json": [{"itemId": number} for number in (*range(1001, 1021), 1052)]}
    assert findings_for(loot | {"items.json": items}) == ["unknown-reference /20/itemId"]
    ranges = rows("from to", *((start, start + 9) for start in range(1050, 1100, 10)))
    assert findings_for(loot | {"items.json": items + ranges}) == ["unsure-reference /20/itemId"]


@pytest.mark.parametrize(
    ("ids", "stranger", "others"),
    [
        ("WS00{:02}", "WS 009", {}),
        ("CLIP{}B.ANI", "CLIP9E.ANI", {}),
        ("town{}_t_map", "town9_c_map", {"mod.json": {"author": "a"}}),
    ],
)
def test_one_of_a_series_is_no_slip(ids, stranger, others):
    known = [ids.format(number) for number in range(12)]
    strangers = [stranger, *(f"other {letter}" for letter in "abcdefghijk")]
    ships = [{"slot": one} for one in (*strangers, *known, *(f"slot_{number}" for number in range(40)))]
    slots = named(*known, *(f"slot_{number}" for number in range(40)))
    assert stranger in tables_for({"slots.json": slots, "ships.json": ships} | others)["slot"]["unsure"]


def test_a_file_that_is_never_opened_needs_no_ignore():
    skins = {f"skins/{name}.json": "{a.b: c}" for name in ("dark", "light", "sepia")}
    screens = [{"id": path[6:-5], "skin": path} for path in skins]
    assert "ignore" not in settings_for(skins | {"screens.json": screens})
