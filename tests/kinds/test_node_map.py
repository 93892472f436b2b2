import json
from functools import reduce
from operator import getitem

import pytest

from gdlint.documents.paths import pointer
from gdlint.kinds.node_map.measures import measures, sheet
from tests.support import ROOT, brief, lint, model_of, unit

HARBOUR = (ROOT / "config/map.json").read_text("utf-8")


def grid(rows, edges, **pacing):
    """Nodes are named by layer and column: "b0" is the first of layer 1."""
    design = {
        "nodes": [
            {"id": f"{'abcdefg'[layer]}{column}", "layer": layer, "column": column, "type": name}
            for layer, row in enumerate(rows)
            for column, name in enumerate(row.split())
        ],
        "edges": [{"from": edge[:2], "to": edge[2:]} for edge in edges.split()],
    }
    basics = {"layers": len(rows), "types": ["fight", "event", "shop"], "combat": ["fight"]}
    return {**design, "pacing": basics | pacing} if pacing else design


def fan(middle="event fight event", more="", **pacing):
    return grid(["fight", middle, "fight"], f"a0b0 a0b1 a0b2 b0c0 b1c0 b2c0 {more}", **pacing)


def changed(design, path, value):
    reduce(getitem, path[:-1], design)[path[-1]] = value
    return design


def paths_in(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for step, child in children:
        yield (*path, step)
        yield from paths_in(child, (*path, step))


def test_the_example_and_each_half_of_it_are_clean():
    design = json.loads(HARBOUR)
    for part in (design, {"pacing": design["pacing"]}, {"nodes": design["nodes"], "edges": design["edges"]}):
        assert unit({"design.json": part}).designs
        assert lint(part) == []


def test_other_graphs_are_not_maps():
    assert not unit({"design.json": {"nodes": [{"id": "a", "layer": 0}], "edges": [], "pacing": {}}}).designs


@pytest.mark.parametrize(
    "path", [path for path in paths_in(json.loads(HARBOUR)) if path != ("game",)], ids=pointer
)
def test_one_value_of_the_wrong_shape_is_one_diagnostic(path):
    design = changed(json.loads(HARBOUR), path, True) | {"gdlint-kind": "node-map"}
    assert brief(lint(design)) == [f"invalid-shape {pointer(path)}"]


@pytest.mark.parametrize(
    ("written", "typo", "expected"),
    [
        ('"combat"', '"combta"', "invalid-shape /pacing/combta"),
        ('"combat"', '"battles"', "invalid-shape /pacing"),
        ('"edges"', '"egdes"', "invalid-shape /egdes"),
        ('"edges"', '"links"', "invalid-shape"),
        ('"nodes"', '"ndoes"', "invalid-shape /ndoes"),
        ('"pacing"', '"pacnig"', "misspelled-key /pacnig"),
        ('"type": "boss"', '"type": "Boss"', "unknown-reference /nodes/19/type"),
        ('"type": "boss"', '"type": "dragon"', "unknown-reference /nodes/19/type"),
        ('"combat": ["fight"', '"combat": ["battle"', "unknown-reference /pacing/combat/0"),
        ('"types": ["rest"]', '"types": ["camp"]', "unknown-reference /pacing/fixed/2/types/0"),
        ('"shop": 2', '"store": 2', "unknown-reference /pacing/quota/store"),
        ('"to": "gull-rock"', '"to": "gull-rokc"', "unknown-reference /edges/0/to"),
        ('"50%"', '"100%"', "invalid-shape /pacing/fixed/1/layer"),
        ('"layer": -1', '"layer": -11', "invalid-shape /pacing/fixed/3/layer"),
        ('"layer": 9', '"layer": 1000000000', "invalid-shape /nodes/19/layer"),
        ("[50, 70]", "[70, 50]", "invalid-shape /pacing/combatPercent"),
    ],
)
def test_one_slip_is_one_diagnostic(written, typo, expected):
    assert brief(lint(HARBOUR.replace(written, typo, 1))) == [expected]


def test_a_misspelled_pacing_is_an_error_where_nothing_else_is_there():
    assert brief(lint({"pacnig": {"layers": 3, "types": ["a"], "maxSameType": 3}})) == [
        "invalid-shape /pacnig"
    ]
    assert brief(lint({"gdlint-kind": "node-map"})) == ["invalid-shape"]


def test_an_edge_that_goes_back_is_no_exit_but_one_that_skips_is():
    rows = ["fight", "event shop", "fight", "fight"]
    assert brief(lint(grid(rows, "a0b0 a0b1 b0c0 c0d0 b1d0"))) == ["edge-not-to-next-layer /edges/4/to"]
    assert brief(lint(grid(rows, "a0b0 a0b1 b0c0 c0d0 b1a0"))) == [
        "dead-end-node /nodes/2/id",
        "edge-not-to-next-layer /edges/4/to",
    ]


def test_the_pacing_says_which_layer_is_the_last():
    assert brief(lint(fan(layers=4))) == ["dead-end-node /nodes/4/id"]


def test_layers_counted_from_one_are_explained():
    [found] = lint({"nodes": [{"id": 1, "layer": 1, "column": 0, "type": 7}], "edges": []})
    assert (found.rule, "count layers from 0" in str(found.help)) == ("unreachable-node", True)


def test_a_node_alone_on_its_layer_may_gather_any_number():
    limit = "[limits]\nmax-inbound = 2"
    assert lint(fan(), limit) == []
    wide = grid(["a a a", "a a"], "a0b0 a1b0 a2b0 a2b1 a1b0")
    assert brief(lint(wide, limit, ["too-many-inbound"])) == ["too-many-inbound /nodes/3/id"]
    assert lint(wide, select=["too-many-inbound"]) == []


def test_the_rim_is_found_by_column_and_a_dead_middle_is_only_a_dead_end():
    design = grid(["a a a", "a a"], "a0b0 a1b0 a2b0 a2b1")
    assert brief(lint(design)) == ["narrow-middle /nodes/2/id"]
    assert brief(lint(changed(design, ("nodes", 1, "column"), 9), select=["narrow-middle"])) == []
    assert brief(lint(grid(["a a a", "a"], "a0b0 a2b0"))) == ["dead-end-node /nodes/1/id"]


@pytest.mark.parametrize("layer", [1, -2, "34%", "66.6%"])
def test_layers_may_be_counted_from_the_end_or_in_percent(layer):
    found = lint(fan(fixed=[{"layer": layer, "types": ["event"]}]))
    assert brief(found) == ["wrong-layer-type /nodes/2/type"]
    assert str(found[0].message) == '"b1" on layer 1 is "fight", but layer 1 must be "event"'


def test_a_ban_ends_at_its_layer():
    assert lint(fan(banned=[{"type": "event", "before": 1}])) == []
    assert len(lint(fan(banned=[{"type": "event", "before": 2}, {"type": "event", "before": 1}]))) == 2


def test_fixed_layers_need_no_mix_and_use_no_quota():
    rules = {"mixedFrom": 3, "quota": {"event": 1}}
    assert brief(lint(fan("event shop event", **rules))) == [
        "unmixed-layer /nodes/1/id",
        "quota-exceeded /nodes/3/type",
    ]
    assert lint(fan("event shop event", fixed=[{"layer": 1, "types": ["event", "shop"]}], **rules)) == []


def test_types_may_be_numbers():
    design = grid(["1", "1"], "a0b0", types=[1, 2, 3], combat=[1], quota={"1": 1})
    for node in design["nodes"]:
        node["type"] = 1
    assert brief(lint(design)) == ["quota-exceeded /nodes/1/type"]


def test_a_deep_map_needs_no_recursion_and_its_routes_are_shown_in_part():
    depth = 1500
    nodes = [
        {"id": f"{n}.{c}", "layer": n, "column": c, "type": "fight" if 700 <= n < 703 and c else "event"}
        for n in range(depth)
        for c in (0, 1)
    ]
    edges = [
        {"from": f"{n}.{a}", "to": f"{n + 1}.{b}"} for n in range(depth - 1) for a in (0, 1) for b in (0, 1)
    ]
    pacing = {"layers": depth, "types": ["fight", "event"], "combat": ["fight"], "maxCombat": 2}
    design = {"pacing": pacing, "nodes": nodes, "edges": edges}
    [found] = lint(design, select=["type-streak"])
    assert '"700.1" → "701.1" → "702.1"' in str(found.message)
    assert str(found.message).count("…") == 2
    assert {measure.key: measure.value for measure in measures(model_of(design))}["routes"] is None


def test_hover_tells_where_a_type_can_be_and_where_a_node_leads():
    model = model_of(HARBOUR)

    def hover(namespace, name):
        return list(map(str, model.describe(namespace, namespace.numbers[name])))

    assert hover(model.pacing.types, "rest") == [
        "The pacing allows it on these layers: 3–4, 6–8",
        "A route has at least 1 and at most 2.",
    ]
    assert hover(model.nodes, "lee-cove") == ['Entered from: "bottle", "squall"', 'Leads to: "lantern-eater"']


def test_the_report_of_pacing_alone_gives_the_possible_types():
    model = model_of({"pacing": {"layers": 2, "types": ["a", "b"], "banned": [{"type": "a", "before": 1}]}})
    assert [(each.key, each.value) for each in measures(model) if each.label] == [
        ("possibleTypes", [["b"], ["a", "b"]])
    ]


def test_the_sheet_has_a_row_for_each_node():
    assert list(sheet(model_of(fan())).rows)[:2] == [("a0", 0, 0, "fight", 0, 3), ("b0", 1, 0, "event", 1, 1)]
