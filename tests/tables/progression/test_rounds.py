"""Profitable rounds, held to a search by elimination."""

import json

from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.gain_oracle import has_gain
from tests.support import brief, gdlint, lint, lint_files, unit, write

RECIPES = """[tables.item]
external = ["*"]
free = ["water"]
[tables.recipe]
files = "design*.json"
id = "id"
refs."in~" = { to = "item", as = "spends", count = "@value" }
refs."out~" = { to = "item", as = "gives", count = "@value" }
"""
sides = st.dictionaries(
    st.sampled_from([*"abcd", "water"]), st.sampled_from([1, 1, 2, 3, 0.5]), min_size=1, max_size=2
)
economies = st.lists(st.tuples(sides, sides), min_size=1, max_size=6)


def rows(*recipes):
    return [{"id": n, "in": spends, "out": gives} for n, (spends, gives) in enumerate(recipes)]


def gains(recipes):
    costing = [recipe for recipe in recipes if set(recipe["in"]) != {"water"}]
    return has_gain(
        [[int(2 * (one["out"].get(good, 0) - one["in"].get(good, 0))) for good in "abcd"] for one in costing]
    )


@given(economies)
def test_each_round_gains_and_has_nothing_to_spare_and_none_is_left_without_the_blamed(economy):
    recipes = rows(*economy)
    found = lint(recipes, RECIPES)
    for one in found:
        members = [recipes[location.path[0]] for location in (one.location, *(at for at, _ in one.related))]
        assert gains(members)
        assert not any(gains([other for other in members if other is not member]) for member in members)
    assert not gains([recipe for recipe in recipes if recipe["id"] not in {one.record for one in found}])


@given(economies, st.data())
def test_the_order_of_records_and_files_changes_no_verdict(economy, data):
    recipes = rows(*economy)
    shuffled = data.draw(st.permutations(recipes))
    found = lint_files({"design1.json": shuffled[::2], "design2.json": shuffled[1::2]}, RECIPES)
    assert sorted(one.subject for one in found) == sorted(one.subject for one in lint(recipes, RECIPES))


def test_the_record_that_ends_the_most_rounds_is_blamed():
    recipes = rows(({"sword": 1}, {"gold": 50}), ({"gold": 10}, {"sword": 1}), ({"gold": 20}, {"sword": 1}))
    assert brief(lint(recipes, RECIPES)) == ["profitable-cycle /0/out/gold"]


def test_a_round_is_told_in_whole_numbers():
    [found] = lint(
        rows(({"zinc": 1, "lead": 3}, {"pewter": 4}), ({"pewter": 2}, {"zinc": 1, "lead": 3})), RECIPES
    )
    assert (
        str(found.message)
        == "1 zinc + 3 lead → 4 pewter → 2 zinc + 6 lead, which gains 1 zinc + 3 lead a round"
    )
    assert [str(message) for _, message in found.related] == ["1 time a round: 1 zinc + 3 lead → 4 pewter"]


def test_an_ignored_record_is_in_no_round_and_its_ignore_is_used():
    recipes = rows(({"seed": 1}, {"crop": 3}), ({"crop": 1}, {"seed": 1}))
    assert len(lint(recipes, RECIPES)) == 1
    recipes[0]["gdlint-ignore"] = ["profitable-cycle"]
    assert lint(recipes, RECIPES) == []
    del recipes[0]["gdlint-ignore"]
    outcome = unit({"design.json": recipes}, RECIPES + '[[ignore]]\nrule = "profitable-cycle"\nid = 0').lint()
    assert not outcome.diagnostics and len(outcome.used_ignores) == 1


def test_a_cost_that_cannot_be_read_is_not_taken_for_none():
    assert brief(lint(rows(({"gold": 1, "gem": "many"}, {"gold": 2})), RECIPES)) == [
        "invalid-shape /0/in/gem"
    ]


def test_a_tag_with_a_free_member_is_free():
    settings = RECIPES.replace('to = "item", as = "spends"', 'to = ["tag", "item"], as = "spends"')
    settings += '[tables.tag]\nfiles = "tags.json"\nid = "id"\nrefs.of = { to = "item", as = "requires-any" }'
    recipes = rows(({"seed": 1, "drink": 1}, {"seed": 2}))
    found = [
        lint_files({"design.json": recipes, "tags.json": [{"id": "drink", "of": of}]}, settings)
        for of in (["milk"], ["milk", "water"])
    ]
    assert list(map(len, found)) == [0, 1]


def test_the_baseline_knows_a_round_in_any_order_but_not_a_new_one_through_the_same_record(tmp_path):
    recipes = rows(({"gold": 10}, {"gem": 1}), ({"gem": 1}, {"gold": 11}), ({"gold": 1}, {"ore": 1}))
    write(tmp_path, {"gdlint.toml": RECIPES, "design.json": recipes})
    gdlint(tmp_path, "check", "--update-baseline")
    assert gdlint(write(tmp_path, {"design.json": recipes[::-1]}), "check").returncode == 0
    recipes.append({"id": 9, "in": {"ore": 1}, "out": {"gem": 1}})
    done = gdlint(write(tmp_path, {"design.json": recipes}), "check", "--format", "json")
    assert [found["rule"] for found in json.loads(done.stdout)["diagnostics"]] == ["profitable-cycle"]


def test_a_baselined_round_may_shrink_but_not_grow(tmp_path):
    def check(price, proceeds, *more, options=()):
        recipes = rows(({"gold": price}, {"gem": 1}), *more, ({"gem": 1}, {"gold": proceeds}))
        write(tmp_path, {"gdlint.toml": RECIPES, "design.json": recipes})
        return gdlint(tmp_path, "check", *options).returncode

    check(10, 12, options=["--update-baseline"])
    assert [check(10, 12), check(10, 11), check(100, 120)] == [0, 0, 0]
    assert [check(10, 120), check(9, 12), check(10, 12, ({"gold": 11}, {"gem": 1}))] == [1, 1, 1]


def test_a_round_with_the_base_game_is_blamed_on_the_mod():
    sell, *buys = rows(
        ({"sword": 1}, {"gold": 50}), ({"gold": 10}, {"sword": 1}), ({"gold": 20}, {"sword": 1})
    )
    found = lint_files({"design.json": buys, "vanilla.json": [sell]}, RECIPES + 'base = "vanilla.json"')
    assert [one.record for one in found] == [1, 2]


def test_many_rounds_through_one_currency_are_all_found():
    recipes = rows(
        *(
            pair
            for n in range(300)
            for pair in (({"gold": 5}, {f"g{n}": 1}), ({f"g{n}": 1}, {"gold": 5 + n % 2}))
        )
    )
    found = lint(recipes, RECIPES + "[limits]\neconomy-budget = 2")
    assert [one.record for one in found] == list(range(3, 600, 4))
