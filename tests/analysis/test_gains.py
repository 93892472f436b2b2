"""The search for a gain: exact on few steps, and through the solver on many."""

import random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.analysis import gains, prices
from gdlint.analysis.gains import GainSearch, circles
from gdlint.analysis.graph import Graph
from gdlint.analysis.simplex import Budget, OutOfWork
from tests.analysis.gain_oracle import has_gain


def find(changes, work=10**9):
    budget = Budget(work)
    groups = circles(changes, range(len(changes)))
    mix = next(filter(None, (GainSearch(changes, group, budget).find(set()) for group in groups)), {})
    goods = {good for step in mix for good in changes[step]}
    left = [sum(times * changes[step].get(good, 0) for step, times in mix.items()) for good in goods]
    assert not mix or (min(left) >= 0 and max(left) > 0 and min(mix.values()) > 0)
    return mix


def vectors_of(amounts):
    vector = st.lists(st.sampled_from(amounts), min_size=4, max_size=4)
    return st.lists(vector.filter(lambda own: min(own) < 0), min_size=1, max_size=7)


def changes_of(vectors):
    return [{good: amount for good, amount in enumerate(vector) if amount} for vector in vectors]


@given(vectors_of([0, 0, 0, 1, -1, 2, -3, 10**17, -(10**17), 10**17 + 1]))
def test_the_exact_search_agrees_with_elimination(vectors):
    assert bool(find(changes_of(vectors))) == has_gain(vectors)


@pytest.mark.parametrize(
    "rounds", [prices._ROUNDS_OF_RELAXATION[:1], ()], ids=["by relaxation", "by the solver"]
)
@given(vectors=vectors_of([0, 0, 0, 1, -1, 2, -2, 3, -3]))
def test_the_search_in_floating_point_agrees_with_elimination(rounds, vectors):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gains, "_FEW", 0)
        patch.setattr(prices, "_ROUNDS_OF_RELAXATION", rounds)
        assert bool(find(changes_of(vectors))) == has_gain(vectors)


def market(kept_percent):
    rng = random.Random(7)
    worth = [rng.randint(1, 50) for _ in range(100)]
    pairs = (rng.sample(range(100), 2) for _ in range(400))
    return [{paid: -100 * worth[got], got: kept_percent * worth[paid]} for paid, got in pairs]


@pytest.mark.parametrize("kept_percent", [90, 100])
@pytest.mark.parametrize("extra", [0, 1])
def test_among_many_steps_a_gain_of_one_in_a_billion_is_found_and_breaking_even_is_not(kept_percent, extra):
    loop = [{0: -(10**9), 100: 1}, {100: -1, 101: 1}, {101: -1, 0: 10**9 + extra}]
    assert sorted(find(market(kept_percent) + loop)) == [400, 401, 402] * extra


def test_the_search_stops_at_its_budget():
    with pytest.raises(OutOfWork):
        find(market(100), work=1000)


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=14), st.sets(st.integers(0, 7)))
def test_the_search_for_groups_agrees_with_networkx(edges, nodes):
    reference = networkx.DiGraph(edges)
    reference.add_nodes_from(nodes)
    expected = networkx.strongly_connected_components(reference.subgraph(nodes))
    assert Graph(8, edges).groups(nodes) == sorted(map(sorted, expected))
