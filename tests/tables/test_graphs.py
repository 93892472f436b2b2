"""The graph rules on tables, held to the plainest definitions."""

from fractions import Fraction
from itertools import pairwise, permutations
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from gdlint.tables.progression.locks import Locks
from tests.support import brief, lint, model_of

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


TALK = """[tables.line]
files = "design.json"
id = "id"
roots = [0]
exits = [1]
refs.next = { to = "line", as = "leads-to" }
"""


@given(st.lists(st.sets(st.integers(0, 5), max_size=2), min_size=6, max_size=6))
def test_reach_and_dead_ends_agree_with_the_transitive_closure(nexts):
    reach = [{n} for n in range(6)]
    for _ in range(6):
        reach = [here.union(*(nexts[n] for n in here)) for here in reach]
    closed = {min(reach[n]) for n in reach[0] if 1 not in reach[n] and all(n in reach[m] for m in reach[n])}
    expected = [f"unreachable-record /{n}/id" for n in range(6) if n not in reach[0]]
    expected += [f"dead-end-record /{n}/id" for n in closed]
    rows = [{"id": n, "next": sorted(targets)} for n, targets in enumerate(nexts)]
    assert sorted(brief(lint(rows, TALK))) == sorted(expected)


SHOP = """[tables.trade]
files = "design.json"
exchange = { pay = "pay", pay-count = "price", get = "get", get-count = "count" }
"""
counts = st.sampled_from([1, 2, 3, 6, 0.1, 0.3, 10**17, 10**17 + 1])


def trade_rows(trades):
    return [dict(zip(("pay", "price", "get", "count"), trade, strict=True)) for trade in trades]


@given(
    st.lists(
        st.tuples(st.sampled_from("abcd"), counts, st.sampled_from("abcd"), counts), min_size=1, max_size=7
    )
)
def test_profitable_cycles_agree_with_listing_every_cycle(trades):
    best = {}
    for pay, price, get, count in trades:
        best[pay, get] = max(best.get((pay, get), 0), Fraction(str(count)) / Fraction(str(price)))
    rounds = [
        list(pairwise((*goods, goods[0]))) for size in range(1, 5) for goods in permutations("abcd", size)
    ]
    cycles = [steps for steps in rounds if all(step in best for step in steps)]
    group = {good: {good} for good in "abcd"}
    for steps in cycles:
        merged = set().union(*(group[pay] for pay, _ in steps))
        group |= dict.fromkeys(merged, merged)
    gaining = {min(group[steps[0][0]]) for steps in cycles if prod(best[step] for step in steps) > 1}
    found = lint(trade_rows(trades), SHOP)
    assert {min(group[trades[one.location.path[0]][0]]) for one in found} == gaining


def test_a_profitable_round_is_told_in_goods():
    [found] = lint(trade_rows([("gold", 10, "gem", 1), ("gem", 1, "gold", 12)]), SHOP)
    assert str(found.message) == "10 gold buys 1 gem, which sells for 12 gold: +20% a round"


def test_breaking_even_is_no_finding_whatever_floating_point_says():
    assert 0.1 * 3 / 0.3 > 1
    assert (
        lint(trade_rows([("gold", 1, "gem", 0.1), ("gem", 1, "ore", 3), ("ore", 0.3, "gold", 1)]), SHOP) == []
    )


def test_a_free_trade_in_a_round_is_profitable():
    [found] = lint(trade_rows([("gold", 0, "gem", 1), ("gem", 9, "gold", 1)]), SHOP)
    assert "1 gem costs nothing" in str(found.message)
