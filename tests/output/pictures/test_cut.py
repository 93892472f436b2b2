import pytest

from gdlint.documents.paths import Place
from gdlint.language.message import UserError
from gdlint.output.pictures import render
from gdlint.output.pictures.cut import MOST_EDGES, MOST_NODES, NODES_IN_A_CUT
from tests.mutations import sample
from tests.output.pictures.drawing import FORMATS, clickable, ids, marks, scene_of, studied


def tree(count):
    """No screen is more than three steps deep."""
    screens, edges = [{"id": "s0", "level": 0}], []
    for n in range(1, count):
        parent = screens[(n - 1) // 9]
        screens.append({"id": f"s{n}", "level": parent["level"] + 1})
        edges.append({"from": parent["id"], "to": f"s{n}"})
    return {"screens": screens, "edges": edges}


def test_a_graph_at_the_limit_is_whole():
    scene = scene_of(tree(MOST_NODES))
    assert (len(scene.boxes), scene.note) == (MOST_NODES, None)


@pytest.mark.parametrize("format", FORMATS)
def test_a_large_clean_graph_is_cut_at_its_start_and_says_so(format):
    scene = scene_of(tree(800))
    assert len(scene.boxes) == NODES_IN_A_CUT
    assert {f"s{n}" for n in range(10)} <= set(ids(scene))
    assert "Cut to 60 of 800 nodes" in render(format, scene)
    assert sum(scene.picture.histogram.counts) == 800


def test_a_large_graph_is_cut_to_its_faults():
    design = tree(800)
    design["edges"].append({"from": "s700", "to": "nowhere"})
    design["screens"].append({"id": "arena", "level": 1})
    scene = scene_of(design)
    assert marks(scene) == {"arena": ["orphan-screen"], ("s700", "nowhere"): ["unknown-reference"]}
    [parent] = [box for box in scene.boxes if box.node.id == "s77"]
    assert parent.lines[-1].text == "+7 not shown"


def test_errors_come_before_warnings_and_the_rest_are_counted():
    design = tree(800)
    design["edges"] += design["edges"][:300]
    design["screens"].append({"id": "arena", "level": 1})
    scene = scene_of(design)
    assert marks(scene)["arena"] == ["orphan-screen"]
    assert len(scene.boxes) <= NODES_IN_A_CUT
    assert scene.findings[-1].text == "Run gdlint check to see 293 other findings."


def test_a_dense_graph_loses_edges_but_not_its_faulty_one():
    edges = [{"from": a, "to": b} for a in range(25) for b in range(25) if a != b]
    scene = scene_of(
        {"screens": [{"id": n, "level": min(n, 1)} for n in range(25)], "edges": edges + edges[-1:]}
    )
    assert len(scene.arrows) <= MOST_EDGES
    assert marks(scene)[24, 23] == ["duplicate-edge"]


@pytest.mark.parametrize("focus", ["set_sail", "确认出航"])
def test_a_focus_keeps_two_steps_either_way(focus):
    scene = scene_of(sample("ui.json"), focus)
    assert ids(scene) == ["sea_chart", "voyage_plan", "set_sail"]
    assert 'near "set_sail"' in str(scene.note)


def test_an_unknown_focus_gets_a_suggestion():
    with pytest.raises(UserError) as raised:
        scene_of(sample("ui.json"), "harbor")
    assert str(raised.value.help) == 'did you mean "harbour"?'


def test_the_preview_of_a_large_table_lies_round_its_own_file():
    files = {
        "a.json": [{"id": n, "needs": "lost" if n == 5 else None} for n in range(300)],
        "b.json": [{"id": "mine", "needs": 200}],
    }
    settings = '[tables.t]\nfiles = "*.json"\nid = "id"\nrefs.needs = { to = "t", as = "requires" }'
    _, paths = clickable(*studied(files, settings), "/game/b.json")
    assert set(paths) == {Place("/game/b.json", (0, "id")), Place("/game/a.json", (200, "id"))}
