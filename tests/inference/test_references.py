"""Which fields refer, how surely, and in which role."""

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
        ([[{"what": "axe", "n": 1}], [{"what": "saw", "n": 1}]], "sells[*].what"),
        ([[["axe", 2], ["saw", 1]], [["pick", 5]]], "sells[*][0]"),
        ([{"on": {"buy": "axe", "n": 1}}, {"on": {"buy": "saw", "n": 1}}], "sells.on.buy"),
        ([{"north": "axe"}, {"east": "saw"}, {"down": "pick"}], "sells.*"),
    ],
)
def test_forms(values, field):
    files = shop("sells", *values)
    assert refs_for(files) == {f"shop.{field}": "tool"}
    assert findings_for(files) == []


def test_the_few_that_do_not_match_are_the_findings():
    files = shop("sells", *NAMES, "ghost", "wraith")
    assert 'refs.sells = "tool"  # unknown: "ghost", "wraith"' in text_for(files)
    assert findings_for(files) == ["unknown-reference /8/sells", "unknown-reference /9/sells"]


def test_one_of_three_is_few():
    assert findings_for(shop("sells", "axe", "saw", "ghost")) == ["unknown-reference /2/sells"]


def test_typos_count_for_a_reference():
    assert len(findings_for(shop("sells", "axe", "saw", "pick", "Rope", "lanp"))) == 2


def test_a_doubtful_reference_is_commented_out():
    files = shop("sells", "axe", "saw", "pick", "rope", "ghost", "wraith", "shade")
    assert '\n# refs.sells = "tool"  # only 4 of its 7 values match\n' in text_for(files)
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


def test_a_lone_value_of_another_table_is_a_finding():
    files = shop("sells", *NAMES, "egg") | {"foods.json": rows("id kcal", ("egg", 1), ("ham", 2))}
    assert findings_for(files) == ["unknown-reference /8/sells"]


def test_the_name_decides_between_tables_that_both_fit():
    files = shop("recipe", "axe", "saw") | {"recipes.json": rows("id time", ("axe", 1), ("saw", 1))}
    assert refs_for(files) == {"shop.recipe": "recipe"}


def test_a_word_used_more_than_any_id_is_taken_for_the_engines():
    files = shop("sells", *NAMES, *["ANYTHING"] * 5, "None")
    assert tables_for(files)["tool"]["external"] == ["ANYTHING"]
    assert settings_for(files)["empty"] == ["None"]
    assert findings_for(files) == []


def test_a_table_that_lacks_many_ids_raises_no_flood():
    lost = [f"lost{letter}" for letter in "abcdefghijkl"]
    shops = [
        {
            "id": "s",
            "oldTool": NAMES[:5] + lost[:6],
            "newTool": NAMES[:5] + lost[6:],
            "sells": [*NAMES, "imp"],
        }
    ]
    assert findings_for(TOOLS | {"shops.json": shops}) == []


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
    assert "would find 3 cycles" in text_for(files)


def test_tables_that_need_each_other_can_deadlock():
    files = {
        "techs.json": rows("id requiredBuilding", ("fire", None), ("iron", "forge")),
        "buildings.json": rows("id requiredTech", ("hut", "fire"), ("forge", "iron")),
    }
    assert findings_for(files) == ["dependency-cycle /1/requiredBuilding"]


LENIENT = '[\n// Tools\n{id: "axe"},\n{"id": "saw"},\n]'


def test_a_habit_of_lenient_json_turns_the_rule_off():
    assert settings_for({"tools.json": LENIENT})["rules"] == {"nonstandard-json": "off"}


def test_a_stray_comma_stays_a_finding():
    files = {"tools.json": '[{"id": "axe"}, {"id": "saw"},]'}
    assert '# nonstandard-json = "off"' in text_for(files)
    assert findings_for(files) == ["nonstandard-json"]


def test_jsonc_needs_no_setting():
    assert "rules" not in text_for({"tools.jsonc": LENIENT.replace("{id", '{"id"')})


def test_two_words_of_a_switch_may_be_among_many_ids_by_chance():
    tools = {"tools.json": named("rain", "snow", *(f"tool{number}" for number in range(200)))}
    assert refs_for(shop("weather", *["rain", "snow"] * 20) | tools) == {}
