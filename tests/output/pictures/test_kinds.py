"""What the picture of each kind shows."""

from random import Random
from xml.etree import ElementTree

import pytest

from gdlint.documents.paths import value_at
from gdlint.kinds import KINDS
from gdlint.output.pictures import render
from gdlint.output.pictures.histogram import bars
from gdlint.settings.registry import all_rules
from tests.mutations import CONFIG, SAMPLES, changed, sample
from tests.output.pictures.drawing import (
    FORMATS,
    SVG,
    arrows,
    clickable,
    drawn,
    ids,
    marks,
    on_page,
    scene_of,
    scenes_of,
    studied,
    texts,
)

DESIGNS = [name for name in SAMPLES if "/" not in name]
RULES = [
    pytest.param(rule, id=f"{name}/{rule.name}")
    for name, rule in all_rules()
    if name in (*KINDS, "tables") and not rule.released
]


def broken(name):
    return (CONFIG / "broken" / name).read_bytes()


def test_the_example_game_has_a_picture_of_every_kind():
    assert {studied({name: SAMPLES[name]})[0].kind.name for name in DESIGNS} == set(KINDS)


@pytest.mark.parametrize("rule", RULES)
def test_every_rules_finding_is_in_the_picture(rule):
    scenes = scenes_of({"design.json": rule.bad}, rule.settings).values()
    for format in FORMATS:
        assert any(rule.name in render(format, scene) for scene in scenes)


def paths_in(root):
    paths = [()]
    for path in paths:
        value = value_at(root, path)
        steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        paths += [(*path, step) for step in steps]
    return paths[1:]


@pytest.mark.parametrize("name", DESIGNS)
def test_a_design_with_wrong_values_is_still_drawn(name):
    chance, design = Random(0), sample(name)
    design["gdlint-kind"] = studied({name: design})[0].kind.name
    for path in chance.sample(paths := paths_in(design), min(len(paths), 40)) + [(key,) for key in design]:
        if path != ("gdlint-kind",):
            value = chance.choice([None, [], {}, "", "?", 0, -1, 0.5, 10**30, True])
            scene = scene_of(changed(design, path, value))
            assert texts(render("svg", scene))[0] == str(scene.picture.title)
            assert render("dot", scene).startswith("digraph")
            assert render("mermaid", scene).startswith("flowchart")


@pytest.mark.parametrize("name", DESIGNS)
def test_a_click_leads_to_the_nodes_id(name):
    design, diagnostics = studied({name: SAMPLES[name]})
    svg, paths = clickable(design, diagnostics, f"/game/{name}")
    groups = [group for group in ElementTree.fromstring(svg).iter() if "data-node" in group.attrib]
    assert len(groups) == len(paths) >= 3
    for group in groups:
        id = value_at(sample(name), paths[int(group.get("data-node"))])
        assert str(id) in group.find(f"{SVG}title").text.splitlines()


def test_a_file_that_does_not_parse_has_no_picture():
    design, diagnostics = studied({"ui.json": '{"screens": [], "edges": ['})
    assert on_page(design, diagnostics) == []
    _, paths = clickable(design, diagnostics, "/game/ui.json")
    assert paths == []


def test_screens_lie_by_depth_and_the_unreached_come_last():
    scene = scene_of(broken("ui.json"))
    headings = {box.node.id: scene.heading(box.node.layer) for box in scene.boxes}
    assert [headings[id] for id in ("harbour", "set_sail", "fish_album")] == [
        "depth 0",
        "depth 3",
        "not reached",
    ]
    assert marks(scene) == {"fish_album": ["orphan-screen"]}
    assert ("*", "options") in arrows(scene)
    assert bars(scene.picture.histogram) == [("0", 2), ("1", 5), ("2", 3), ("3", 1)]


def test_a_very_deep_histogram_groups_its_bars():
    screens = [{"id": n, "level": n} for n in range(25)]
    scene = scene_of({"screens": screens, "edges": [{"from": n, "to": n + 1} for n in range(24)]})
    assert bars(scene.picture.histogram)[-2:] == [("21–23", 3), ("24", 1)]


def test_an_unknown_end_is_drawn_and_its_edge_is_marked():
    scene = scene_of(changed(sample("loop.json"), ("edges", 2, "to"), "nowhere"))
    assert marks(scene) == {("smoke", "nowhere"): ["unknown-reference"]}


def test_faults_are_found_across_joined_files():
    files = {
        "a.json": {"screens": [{"id": "home", "level": 0}], "edges": []},
        "b.json": {"screens": [{"id": "arena", "level": 1}]},
    }
    assert marks(scenes_of(files, '[joined]\nui-graph = ["*.json"]')[""]) == {"arena": ["orphan-screen"]}


def test_another_files_faults_are_not_shown():
    design, _ = studied({"a.json": SAMPLES["ui.json"]})
    _, others = studied({"b.json": broken("ui.json")})
    assert on_page(design, others)[0].svg == on_page(design, [])[0].svg


def test_rules_write_and_read_variables():
    scene = scene_of(broken("rules.json"))
    assert [ends for ends in arrows(scene) if "squall" in ends] == [
        ("squall", "hull"),
        ("squall", "night"),
        ("docked", "squall"),
    ]
    assert marks(scene) == {("hull", "towed_home"): ["undeclared-state-var"]}


def test_the_gantt_chart_shows_each_conflict_with_its_peak():
    assert not any("peak" in text for text in texts(drawn(sample("releases.json"))))
    shown = texts(drawn(changed(sample("releases.json"), ("teamCapacity", "art"), 3)))
    assert shown.count("✖ peak 4") == 2
    assert {"2027-02-01", "capacity 3", "✖ team-over-capacity"} <= set(shown)


def test_a_schedule_of_very_many_days_stays_small():
    days = {"kickoff": -(10**15), "designLock": 1, "featureLock": 2, "contentFreeze": 3, "launch": 10**15}
    train = {"train": {"minGapDays": {}}, "teamCapacity": {}, "versions": [{"id": 1, "milestones": days}]}
    assert 10 < len(texts(drawn(train))) < 30


@pytest.mark.parametrize("format", FORMATS)
def test_the_hit_chances_are_in_every_format(format):
    pools, builds = [{"id": "p", "size": 34}], [{"id": "b", "pool": "p", "useful": 5}]
    text = drawn({"offer": 3, "picks": 4, "pools": pools, "builds": builds}, format)
    assert all(chance in text for chance in ("38.9", "33.0", "26.3", "18.7"))


def test_a_long_run_is_drawn_from_a_few_of_its_picks():
    pools, builds = [{"id": "p", "size": 1000}], [{"id": "b", "pool": "p", "useful": 500}]
    svg = drawn({"offer": 1, "picks": 1000, "pools": pools, "builds": builds})
    assert {"50.0", "0.0", "0", "999"} <= set(texts(svg))
    assert len(svg) < 5000


def test_pacing_alone_shows_the_types_of_each_layer():
    scene = scene_of({"pacing": {"layers": 2, "types": ["a", "b"], "fixed": [{"layer": -1, "types": ["b"]}]}})
    assert [(box.node.layer, box.node.id) for box in scene.boxes] == [(0, "a"), (0, "b"), (1, "b")]


@pytest.fixture(scope="module")
def game():
    files = {name: data for name, data in SAMPLES.items() if "/" in name}
    return files, (CONFIG / "gdlint.toml").read_text(encoding="utf-8")


def test_a_table_shows_what_unlocks_and_trades_for_what(game):
    scenes = scenes_of(*game)
    assert ("rope", "nets") in arrows(scenes["tech"])
    assert (("dock", 1), ("dock", 2)) in arrows(scenes["building"])
    assert {(1001, 1), (1, 1002)} <= set(arrows(scenes["trade"]))
    assert "rank 1" in texts(render("svg", scenes["tech"]))


def test_a_page_leaves_out_tables_without_edges(game):
    titles = [str(drawing.title) for drawing in on_page(*studied(*game))]
    assert 'The table "tech"' in titles
    assert 'The table "item"' not in titles


def test_a_preview_shows_only_the_tables_of_its_file(game):
    _, paths = clickable(*studied(*game), "/game/tables/techs.json")
    assert {place.file for place in paths} == {"/game/tables/techs.json"}


TECH = '[tables.tech]\nfiles = "tech.json"\nid = "id"\nrefs.needs = { to = "tech", as = "requires" }\n'


def test_base_records_appear_only_where_they_are_needed():
    files = {"tech.json": [{"id": "mod", "needs": "fire"}], "base.json": [{"id": "fire"}, {"id": "wheel"}]}
    assert ids(scenes_of(files, TECH + 'base = "base.json"')["tech"]) == ["mod", "fire"]


def test_each_table_has_only_its_own_faults():
    files = {"tech.json": [{"id": "a", "needs": "lost", "gives": "gone"}, {"id": "b"}]}
    scenes = scenes_of(files, TECH + '[tables.gift]\nfiles = "tech.json"\nrefs.gives = "tech"')
    assert marks(scenes["gift"]) == {("tech.json#/0", "gone"): ["unknown-reference"]}
    assert len(scenes["gift"].findings) == 1


def test_a_reference_that_is_repeated_is_one_arrow():
    files = {"tech.json": [{"id": "a"}, {"id": "b", "needs": ["a", "a"]}]}
    assert arrows(scenes_of(files, TECH)["tech"]) == [("a", "b")]
