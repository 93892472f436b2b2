"""A shop that `exchange` declares."""

from fractions import Fraction
from itertools import pairwise, permutations
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from tests.support import lint, lint_files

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


def test_a_round_is_told_in_whole_numbers_and_by_the_names_of_numbered_goods():
    settings = SHOP + 'refs.pay = "item"\n[tables.item]\nfiles = "items.json"\nid = "id"'
    items = [{"id": 1, "name": "gold"}, {"id": 2, "name": "gem"}]
    [found] = lint_files(
        {"design.json": trade_rows([(1, 10, 2, 1), (2, 2, 1, 25)]), "items.json": items}, settings
    )
    assert str(found.message) == "20 gold buys 2 gem, which sells for 25 gold: +25% a round"


def test_a_count_that_is_missing_is_not_taken_from_the_next_entry():
    settings = SHOP.replace('"pay"', '"in.item"').replace('"price"', '"in.n"')
    rows = [{"in": [{"item": "ore"}, {"item": "gold", "n": 1}], "get": "gold", "count": 2}]
    assert [str(found.message) for found in lint(rows, settings)] == ['this trade lacks "in.n"']
