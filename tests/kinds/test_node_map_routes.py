"""The rules about routes, against listing every route."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from gdlint.kinds.node_map.measures import measures
from tests.support import lint, model_of

TYPES, COMBAT = ["fight", "elite", "event"], ["fight", "elite"]


@st.composite
def maps(draw):
    """With dead ends, islands, and edges that skip a layer or go back."""
    widths = draw(st.lists(st.integers(1, 3), min_size=2, max_size=6))
    nodes = [
        {"id": f"n{layer}{column}", "layer": layer, "column": column, "type": draw(st.sampled_from(TYPES))}
        for layer, width in enumerate(widths)
        for column in range(width)
    ]
    pairs = [(a, b) for a, b in combinations(nodes, 2) if b["layer"] == a["layer"] + 1]
    pairs = [pair for pair in pairs if draw(st.integers(0, 3)) < 3]
    pairs += draw(st.lists(st.tuples(st.sampled_from(nodes), st.sampled_from(nodes)), max_size=3))
    edges = [{"from": a, "to": b} for a, b in dict.fromkeys((a["id"], b["id"]) for a, b in pairs)]
    limits = {
        "maxSameType": st.integers(1, 3),
        "maxCombat": st.integers(0, 3),
        "maxNonCombat": st.integers(0, 2),
    }
    pacing = {
        "layers": len(widths),
        "types": TYPES,
        "combat": COMBAT,
        "combatPercent": [draw(st.sampled_from([0, 33.3, 50])), draw(st.sampled_from([100, 75, 50]))],
        **draw(st.fixed_dictionaries({}, optional=limits)),
    }
    return {"pacing": pacing, "nodes": draw(st.permutations(nodes)), "edges": draw(st.permutations(edges))}


def by_id(design):
    return {node["id"]: node for node in design["nodes"]}


def walks(design):
    """Every way forward from layer 0, however short."""
    nodes = by_id(design)
    found = [[node] for node in nodes.values() if node["layer"] == 0]
    for walk in found:
        targets = (nodes[edge["to"]] for edge in design["edges"] if edge["from"] == walk[-1]["id"])
        found.extend([*walk, node] for node in targets if node["layer"] > walk[-1]["layer"])
    return found


def routes(design):
    return [walk for walk in walks(design) if walk[-1]["layer"] == design["pacing"]["layers"] - 1]


def shown_routes(design, diagnostic):
    chains = re.findall(r'"n\d\d"(?: → "n\d\d")+', str(diagnostic.message))
    return [[by_id(design)[name] for name in re.findall(r"n\d\d", chain)] for chain in chains]


def first_past_a_limit(pacing, route):
    runs, past = Counter(), set()
    for before, node in pairwise([{"type": None}, *route]):
        runs["maxSameType"] = runs["maxSameType"] + 1 if node["type"] == before["type"] else 1
        runs["maxCombat"] = runs["maxCombat"] + 1 if node["type"] in COMBAT else 0
        runs["maxNonCombat"] = 0 if node["type"] in COMBAT else runs["maxNonCombat"] + 1
        if any(key in pacing and run == pacing[key] + 1 for key, run in runs.items()):
            past.add(node["id"])
    return past


@given(maps())
def test_streaks_are_those_of_some_route_and_show_one(design):
    pacing, found = design["pacing"], lint(design, select=["type-streak"])
    expected = set().union(*(first_past_a_limit(pacing, route) for route in routes(design)))
    assert sorted(each.record for each in found) == sorted(expected)
    for diagnostic in found:
        [route] = shown_routes(design, diagnostic)
        assert route in routes(design)
        assert diagnostic.record in first_past_a_limit(pacing, route)


@given(maps())
def test_the_share_of_combat_is_that_of_some_route_and_shows_one(design):
    def side(route):
        share = Fraction(100 * sum(node["type"] in COMBAT for node in route), len(route))
        return (share > most) - (share < least)

    least, most = design["pacing"]["combatPercent"]
    shown = [route for each in lint(design, select=["combat-share"]) for route in shown_routes(design, each)]
    assert all(route in routes(design) for route in shown)
    assert list(map(side, shown)) == sorted(set(map(side, routes(design))) - {0})


@given(maps())
def test_unreachable_nodes_are_those_on_no_walk(design):
    expected = by_id(design).keys() - {walk[-1]["id"] for walk in walks(design)}
    assert {each.record for each in lint(design, select=["unreachable-node"])} == expected


@given(maps())
def test_crossings_are_those_of_every_pair_of_edges(design):
    nodes = by_id(design)
    lines = [(n, nodes[edge["from"]], nodes[edge["to"]]) for n, edge in enumerate(design["edges"])]
    expected = {
        (earlier, later)
        for (earlier, a, b), (later, c, d) in combinations(lines, 2)
        if a["layer"] == c["layer"] < b["layer"] == d["layer"]
        and (a["column"] - c["column"]) * (b["column"] - d["column"]) < 0
    }
    found = lint(design, select=["crossing-edges"])
    assert [each.location.path[1] for each in found] == sorted({later for _, later in expected})
    assert {(each.related[0][0].path[1], each.location.path[1]) for each in found} <= expected


@given(maps())
def test_the_report_counts_what_the_routes_hold(design):
    report = {measure.key: measure.value for measure in measures(model_of(design))}
    listed = routes(design)
    assert report["routes"] == len(listed)
    for name in TYPES if listed else ():
        counts = [sum(node["type"] == name for node in route) for route in listed]
        figures = report["typesOnRoutes"][name]
        assert (figures["least"], figures["most"]) == (min(counts), max(counts))
