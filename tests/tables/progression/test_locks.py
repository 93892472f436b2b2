"""Soft-locks and missing sources, held to a simulation of the game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.tables.progression.explanation import Explanations
from gdlint.tables.progression.locks import Locks
from tests.support import brief, lint_files, unit

CRAFTING = """[tables.item]
files = "items.json"
id = "id"
roots = ["a"]
[tables.recipe]
files = "recipes*.json"
id = "id"
refs.in = { to = "item", as = "spends", count = "n" }
refs.out = { to = "item", as = "gives" }
refs.when = { to = "item", as = "requires", logic = true }
"""
ITEMS = "abcdef"
RULES = ["no-source", "dependency-cycle", "dependency-inversion"]

items = st.sampled_from(ITEMS)
conditions = st.recursive(
    items,
    lambda parts: st.builds(
        lambda word, own: {word: own},
        st.sampled_from(["and", "or", "or", "not"]),
        st.lists(parts, min_size=1, max_size=3),
    ),
    max_leaves=4,
)
games = st.lists(
    st.fixed_dictionaries(
        {"in": st.lists(items, max_size=2), "out": st.lists(items, min_size=1, max_size=2)},
        optional={"when": conditions, "level": st.integers(1, 3)},
    ),
    min_size=1,
    max_size=7,
).map(lambda recipes: [{"id": f"r{n}", **recipe} for n, recipe in enumerate(recipes)])


def files_of(recipes):
    return {"items.json": [{"id": item} for item in ITEMS], "recipes.json": recipes}


def holds(condition, had):
    if isinstance(condition, str):
        return condition in had
    [(word, parts)] = condition.items()
    return word == "not" or (all if word == "and" else any)(holds(part, had) for part in parts)


def is_met(recipe, had):
    return had >= set(recipe["in"]) and holds(recipe.get("when", "a"), had)


def play(recipes, given=()):
    had = {"a", *given}
    for _ in range(len(recipes) + 1):
        for recipe in recipes:
            if recipe["id"] in had or is_met(recipe, had):
                had |= {recipe["id"], *recipe["out"]}
    return had


def everything(recipes):
    return {*ITEMS, *(recipe["id"] for recipe in recipes)}


@given(games)
def test_each_finding_is_a_real_block_and_together_they_explain_all_that_is_blocked(recipes):
    found = lint_files(files_of(recipes), CRAFTING, select=RULES)
    lacking = {one.record for one in found if one.rule == "no-source"}
    knots = [set(one.subject) for one in found if one.rule == "dependency-cycle"]
    sourceless = set(ITEMS) - {"a", *(item for recipe in recipes for item in recipe["out"])}
    assert lacking <= sourceless
    for knot in knots:
        assert knot.isdisjoint(play(recipes, everything(recipes) - knot))
    assert everything(recipes) - play(recipes, lacking.union(*knots)) <= sourceless
    assert bool(found) == any(recipe["id"] not in play(recipes) for recipe in recipes)
    for item in lacking:
        assert any(
            f"'{item}'" in repr([one["in"], one.get("when")])
            for one in recipes
            if one["id"] not in play(recipes)
        )


@given(games)
def test_why_gives_a_way_that_can_be_played_or_else_a_cause(recipes):
    tables = unit(files_of(recipes), CRAFTING).tables.model
    explanations, by_id = tables.derived(Explanations), {recipe["id"]: recipe for recipe in recipes}
    for number, name in enumerate(tables.ids):
        stages = explanations.stages(number)
        assert bool(stages) == (name in play(recipes)) != bool(explanations.obstacles(number))
        had = {"a"}
        for recipe in filter(None, (by_id.get(tables.ids[stage.node]) for stage in stages)):
            assert is_met(recipe, had)
            had |= {recipe["id"], *recipe["out"]}
        assert (name in had) == bool(stages)


@given(games)
def test_an_inversion_is_a_need_that_cannot_be_met_without_a_later_rank(recipes):
    recipes = [{"id": "late", "in": [], "out": list(ITEMS), "level": 9}, *recipes]
    found = lint_files(files_of(recipes), CRAFTING + 'rank = "level"', select=RULES)

    def by_rank(rank):
        return play([recipe for recipe in recipes if recipe.get("level", 0) <= rank])

    late = {
        one["id"]: one["level"]
        for one in recipes
        if "level" in one and one["id"] not in by_rank(one["level"])
    }
    assert all(one.subject not in by_rank(late[one.record]) for one in found)
    mended = {one.record for one in found}
    recipes = [{**one, "in": [], "when": "a"} if one["id"] in mended else one for one in recipes]
    assert all(name in by_rank(rank) for name, rank in late.items())


@given(games, st.data())
def test_the_order_of_records_and_files_changes_no_verdict(recipes, data):
    def verdicts(files):
        found = lint_files(files, CRAFTING + 'rank = "level"', select=RULES)
        named = {(one.rule, one.subject if one.rule == "dependency-cycle" else one.record) for one in found}
        return sorted(named, key=repr)

    shuffled = data.draw(st.permutations(recipes))
    files = {"items.json": [{"id": item} for item in data.draw(st.permutations(ITEMS))]}
    files |= {"recipes1.json": shuffled[::2], "recipes2.json": shuffled[1::2]}
    assert verdicts(files) == verdicts(files_of(recipes))


@given(games, st.data())
def test_the_order_of_records_files_and_ingredients_changes_no_lack_and_no_shortage(recipes, data):
    def verdicts(files):
        found = lint_files(files, CRAFTING + 'limit = "times"', select=["no-source"])
        # A lack counts what it blocks, and a shortage what is wanted and given.
        counts = ("count", "wanted", "supply")
        return sorted(
            (one.record, str(one.subject), [str(one.message.values.get(name)) for name in counts])
            for one in found
        )

    numbers = st.fixed_dictionaries({"times": st.sampled_from([1, 1, 2, 0]), "n": st.integers(1, 4)})
    recipes = [recipe | data.draw(numbers) for recipe in recipes]
    shuffled = [
        one | {"in": one["in"][::-1], "out": one["out"][::-1]} for one in data.draw(st.permutations(recipes))
    ]
    files = {"items.json": [{"id": item} for item in data.draw(st.permutations(ITEMS))]}
    files |= {"recipes1.json": shuffled[::2], "recipes2.json": shuffled[1::2]}
    assert verdicts(files) == verdicts(files_of(recipes))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 2)), min_size=1, max_size=3), st.integers(1, 6))
def test_a_shortage_is_a_need_above_all_that_limited_sources_give(sources, wanted):
    recipes = [{"id": n, "out": ["b"] * count, "times": times} for n, (times, count) in enumerate(sources)]
    recipes.append({"id": "want", "in": ["b"], "n": wanted})
    is_short = all(times for times, _ in sources) and sum(times * count for times, count in sources) < wanted
    found = lint_files(files_of(recipes), CRAFTING + 'limit = "times"', select=RULES)
    assert brief(found) == [f"no-source /{len(sources)}/in/0"] * is_short


def test_only_the_first_of_a_chain_of_inversions_is_reported_unless_it_is_ignored():
    recipes = [
        {"id": "drop", "out": ["b"], "level": 20},
        {"id": "first", "in": ["b"], "out": ["c"], "level": 5},
        {"id": "second", "in": ["c"], "level": 5},
    ]
    settings = CRAFTING + 'rank = "level"'
    assert [one.record for one in lint_files(files_of(recipes), settings, select=RULES)] == ["first"]
    recipes[1]["gdlint-ignore"] = ["dependency-inversion"]
    assert [one.record for one in lint_files(files_of(recipes), settings, select=RULES)] == ["second"]


def test_a_choice_is_not_blamed_for_an_option_that_another_fault_would_free():
    recipes = [{"id": "make", "in": ["b"], "out": ["c"]}, {"id": "use", "when": {"or": ["c", "d"]}}]
    assert [one.record for one in lint_files(files_of(recipes), CRAFTING, select=RULES)] == ["b"]


def test_no_source_excuses_unused_record_only_while_it_is_shown():
    files = {
        "items.json": [{"id": "a"}, {"id": "b"}],
        "recipes.json": [{"id": "r", "in": ["b"], "out": ["a"]}],
    }
    settings, rules = CRAFTING.replace("roots", 'must-be = "given"\nroots'), ["no-source", "unused-record"]
    assert brief(lint_files(files, settings, rules)) == ["no-source /1/id"]
    files["items.json"][1]["gdlint-ignore"] = ["no-source"]
    assert brief(lint_files(files, settings, rules)) == ["unused-record /1/id"]


def test_a_file_that_does_not_parse_holds_back_locks_but_not_rounds():
    files = files_of([{"id": "lock", "in": ["b"]}, {"id": "loop", "in": ["a"], "out": ["a", "a"]}])
    rules = [*RULES, "profitable-cycle"]
    assert {one.rule for one in lint_files(files, CRAFTING, rules)} == {"no-source", "profitable-cycle"}
    found = lint_files(files | {"recipes2.json": "[{"}, CRAFTING, rules)
    assert {one.rule for one in found} == {"syntax-error", "profitable-cycle"}


def test_the_base_game_is_trusted_to_have_sources_of_its_own():
    files = files_of(
        [{"id": "pack", "in": ["iron"], "out": ["b"]}, {"id": "unpack", "in": ["b"], "out": ["iron"]}]
    )
    settings = CRAFTING.replace("roots", 'base = "vanilla.json"\nroots')
    assert lint_files(files | {"vanilla.json": [{"id": "iron"}]}, settings, RULES) == []


@pytest.mark.parametrize(
    ("condition", "is_locked"),
    [
        ("b", True),
        ("a && b > 0", True),
        ("b >= 1", True),
        ("b == true", True),
        ("b or (a and b)", True),
        ("a or b", False),
        ("not b", False),
        ("b or !b", False),
        ("b >= 0", False),
        ("b < 3", False),
        ("b == false", False),
        ("", False),
    ],
)
def test_conditions_in_text(condition, is_locked):
    files = files_of([{"id": "r", "when": condition, "out": ["b"]}])
    found = lint_files(files, CRAFTING.replace("logic = true", 'logic = "text"'), RULES)
    assert [one.rule for one in found] == ["dependency-cycle"] * is_locked


def test_a_condition_that_cannot_be_read_is_one_finding():
    files = files_of([{"id": "r", "when": "b and", "out": ["b"]}])
    found = lint_files(files, CRAFTING.replace("logic = true", 'logic = "text"'), [*RULES, "invalid-shape"])
    assert brief(found) == ["invalid-shape /0/when"]


def test_tables_without_roles_are_not_played():
    linted = unit(files_of([{"id": "r", "in": ["a"]}]), CRAFTING.split("roots")[0])
    linted.lint()
    tables = linted.tables.model
    assert list(map(str, tables.describe(tables.namespace("item"), 0))) == ["Nothing refers to it."]
    assert not {Locks, Explanations} & set(tables._analyses)


def test_hover_gives_the_way_or_the_block_in_a_line():
    recipes = [{"id": "r", "in": ["a"], "n": 2, "out": ["b"]}, {"id": "s", "in": ["d"], "out": ["c"]}]
    tables = unit(files_of(recipes), CRAFTING).tables.model

    def hover(name):
        number = tables.ids.index(name)
        return list(map(str, tables.describe(tables.namespace_of(number), number)))

    assert hover("r")[:2] == ['Spends: 2 "a"', 'Gives: "b"']
    assert hover("b") == ['Given by: "r"', 'Shortest way: "a" → "r" → "b"', 'Used by: "r"']
    assert 'Blocked: "c" is given by "s", "s" needs "d", nothing gives item "d"' in hover("c")


def test_a_numbered_good_is_not_taken_for_a_count():
    files = {
        "items.json": [{"id": "a"}, {"id": 7, "name": "Oar"}],
        "recipes.json": [{"id": "r", "in": [7], "n": 2, "out": ["a"]}],
    }
    [found] = lint_files(files, CRAFTING, RULES)
    assert str(found.message).startswith('nothing gives item Oar (7), and "r" needs 2 item Oar (7):')


@pytest.mark.parametrize(
    ("letter", "rules"),
    [
        ([{"item": "b"}, {"item": "a"}], []),
        ([{"item": "c"}, {"tag": "a"}], []),
        ([{"item": "b"}], ["dependency-cycle"]),
        ([{"item": "c"}, {"item": "d"}], ["no-source", "no-source"]),
    ],
)
def test_any_one_of_a_list_under_a_letter_of_the_grid_will_do(letter, rules):
    settings = CRAFTING + "".join(
        f'refs."key.*.{key}" = {{ to = "item", as = "spends", grid = "rows" }}\n' for key in ("item", "tag")
    )
    files = files_of([{"id": "r", "rows": ["AB"], "key": {"A": letter, "B": {"item": "a"}}, "out": ["b"]}])
    assert [one.rule for one in lint_files(files, settings, RULES)] == rules


def test_a_rank_may_be_a_part_of_the_files_path():
    settings = CRAFTING.replace("recipes*", "recipes<act>") + 'rank = "<act>"'
    files = {"items.json": [{"id": "a"}, {"id": "b"}], "recipes2.json": [{"id": "use", "in": ["b"]}]}
    for name, rules in [("recipes1.json", []), ("recipes10.json", ["dependency-inversion"])]:
        found = lint_files(
            files | {name: [{"id": "make", "out": ["b"]}]}, settings, [*RULES, "invalid-shape"]
        )
        assert [one.rule for one in found] == rules
