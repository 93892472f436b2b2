"""Prerequisites and ranks, held to the plainest definitions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.tables.progression.locks import Locks
from tests.support import brief, lint, lint_files, model_of

UNLOCKS = """[tables.perk]
files = "design.json"
id = ["tree", "level"]
sequence = "level"
refs.all = { to = "perk", key = ["tree", "level"], as = "requires" }
refs.any = { to = "perk", key = ["tree", "level"], as = "requires-any" }
"""
PERKS = [(tree, level) for tree in "abc" for level in (1, 2, 3)]
some_perks = st.one_of(st.just([]), st.just([]), st.lists(st.sampled_from(PERKS), max_size=2, unique=True))


def perk_rows(needs):
    def written(perks):
        return [{"tree": tree, "level": level} for tree, level in perks]

    return [
        {"tree": tree, "level": level, "all": written(every), "any": written(one)}
        for (tree, level), (every, one) in zip(PERKS, needs, strict=True)
    ]


def never_unlocked(needs, given=()):
    have = set(given)
    for _ in PERKS:
        for (tree, level), (every, one) in zip(PERKS, needs, strict=True):
            if (
                (level == 1 or (tree, level - 1) in have)
                and have >= set(every)
                and (not one or have & set(one))
            ):
                have.add((tree, level))
    return set(PERKS) - have


@given(st.lists(st.tuples(some_perks, some_perks), min_size=9, max_size=9))
def test_deadlocks_agree_with_simulating_the_unlocks(needs):
    rows = perk_rows(needs)
    locks = model_of(rows, UNLOCKS).derived(Locks)
    groups = [{PERKS[locks.needs[index].owner] for index in knot} for knot in locks.knots]
    assert len(lint(rows, UNLOCKS, select=["dependency-cycle"])) == len(groups)
    # Each group stays locked though all else is given, and giving the groups unlocks everything.
    for group in groups:
        assert never_unlocked(needs, given=set(PERKS) - group) == group
    assert not never_unlocked(needs, given=set().union(*groups))


def test_a_deadlock_is_told_with_its_implied_steps():
    needs = [([], [])] * 9
    needs[1], needs[3] = ([("b", 2)], []), ([("a", 2)], [])
    [found] = lint(perk_rows(needs), UNLOCKS, select=["dependency-cycle"])
    assert str(found.message) == (
        '"b" level 1 needs "a" level 2, "a" level 2 needs "b" level 2, "b" level 2 comes after "b" level 1, '
        "so 5 records can never be unlocked"
    )


TREE = '[tables.tech]\nfiles = "design.json"\nid = "id"\nrefs.needs = { to = "tech", as = "requires" }\n'


@given(st.lists(st.sets(st.integers(0, 6)), min_size=7, max_size=7))
def test_a_redundant_prerequisite_is_one_that_another_implies(choices):
    needs = [sorted(need for need in chosen if need < n) for n, chosen in enumerate(choices)]
    below = []
    for direct in needs:
        below.append(set(direct).union(*(below[need] for need in direct)))
    expected = [
        f"redundant-dependency /{n}/needs/{place}"
        for n, direct in enumerate(needs)
        for place, need in enumerate(direct)
        if any(need in below[other] for other in direct)
    ]
    rows = [{"id": n, "needs": direct} for n, direct in enumerate(needs)]
    assert brief(lint(rows, TREE, select=["redundant-dependency"])) == expected


def test_a_redundant_prerequisite_is_found_far_down_a_long_chain():
    rows = [{"id": n, "needs": [n - 1] if n else []} for n in range(9000)]
    rows[-1]["needs"] += [3, 8500]
    found = lint(rows, TREE, select=["redundant-dependency"])
    assert [one.subject for one in found] == [3, 8500]


def test_a_cycle_is_not_also_an_inversion():
    rows = [{"id": "a", "tier": 1, "needs": ["b"]}, {"id": "b", "tier": 2, "needs": ["a"]}]
    assert brief(lint(rows, TREE + 'rank = "tier"')) == ["dependency-cycle /1/needs/0"]


@given(st.lists(st.tuples(*[st.sets(st.integers(0, 5), max_size=2)] * 2), min_size=6, max_size=6))
def test_a_choice_neither_is_redundant_nor_makes_anything_so(needs):
    rows = [
        {
            "id": n,
            "needs": sorted(one for one in every if one < n),
            "any": sorted(one for one in some if one < n),
        }
        for n, (every, some) in enumerate(needs)
    ]
    with_choices = TREE + 'refs.any = { to = "tech", as = "requires-any" }'
    found = [
        brief(lint(rows, settings, select=["redundant-dependency"])) for settings in (with_choices, TREE)
    ]
    assert found[0] == found[1]


def test_a_deadlock_is_blamed_on_the_mod_and_not_on_the_base_game():
    files = {"design.json": [{"id": "a", "needs": ["b"]}], "vanilla.json": [{"id": "b", "needs": ["a"]}]}
    [found] = lint_files(files, TREE + 'base = "vanilla.json"')
    assert (found.rule, found.location.file) == ("dependency-cycle", "/game/design.json")


def test_an_ignored_cycle_does_not_excuse_an_inversion():
    rows = [{"id": "a", "tier": 1, "needs": ["b"]}, {"id": "b", "tier": 2, "needs": ["a"]}]
    rows[1]["gdlint-ignore"] = ["dependency-cycle"]
    assert brief(lint(rows, TREE + 'rank = "tier"')) == ["dependency-inversion /0/needs/0"]


@pytest.mark.parametrize("eras", [["stone", "iron"], ["iron", "stone"]])
def test_of_several_named_ranks_the_latest_counts(eras):
    settings = f"""{TREE}rank = "era"
        refs.era = "era"
        [tables.era]
        files = "eras.json"
        id = "id"
        rank = "order"\n"""
    techs = [{"id": "axe", "era": eras}, {"id": "raft", "era": "bronze", "needs": ["axe"]}]
    ranks = [{"id": name, "order": order} for order, name in enumerate(["stone", "bronze", "iron"])]
    assert brief(lint_files({"design.json": techs, "eras.json": ranks}, settings)) == [
        "dependency-inversion /1/needs/0"
    ]


@pytest.mark.parametrize(
    ("field", "needs", "is_locked"),
    [
        ("any[*].of", [{"of": ["open"]}, {"of": ["late"]}], True),
        ("any[*].of", [{"of": "open"}, {"of": "late"}], False),
        ("any[*].of", [{"of": ["open", "late"]}], False),
        ("any[*]", [["open"], ["late"]], True),
        ("any", ["late", "engine"], False),
    ],
)
def test_each_list_is_a_choice_of_its_own(field, needs, is_locked):
    settings = f'{TREE}external = ["engine"]\nrefs."{field}" = {{ to = "tech", as = "requires-any" }}'
    rows = [{"id": "open"}, {"id": "gate", "any": needs}, {"id": "late", "needs": ["gate"]}]
    assert [found.rule for found in lint(rows, settings)] == ["dependency-cycle"] * is_locked
