import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kinds.brute_force import reach
from tests.support import brief, lint, model_of

LIMITS = "[limits]\nmax-depth = 1\nmax-hub-fanout = 2"


def graph(screens, edges, **more):
    """Screens as `id:level`, with `:dialog` or `:entry`. Edges as `from>to`, or `from<to` for a back edge."""
    extras = {"dialog": {"kind": "dialog"}, "entry": {"entry": True}, "": {}}
    return {
        "screens": [
            {"id": id, "level": int(level), **extras["".join(extra)]}
            for id, level, *extra in (screen.split(":") for screen in screens.split())
        ],
        "edges": [
            {"from": source, "to": target, "action": "back" if "<" in edge else "open"}
            for edge in edges.split()
            for source, target in [edge.replace("<", ">").split(">")]
        ],
        **more,
    }


@st.composite
def designs(draw):
    random = draw(st.randoms(use_true_random=True))
    ids = range(random.randint(1, 7))
    screens = [
        {
            "id": id,
            "level": random.choice([0, 1, 1, 1, 1, 2, 3] if id else [0] * 9 + [1]),
            "kind": random.choice(["panel", "panel", "dialog"]),
            "entry": random.random() < 0.1,
            "frequency": random.randint(0, 3),
        }
        for id in ids
    ]
    ends = [(random.randrange(id), id, "open") for id in ids[1:] if random.random() < 0.7]
    for action in random.choices(["open", "deeplink", "back", "back"], k=random.randint(0, 9)):
        ends.append(("*" if random.random() < 0.04 else random.choice(ids), random.choice(ids), action))
    edges = [
        {"from": source, "to": target, "action": action, "cost": random.choice([1, 1, 0, 3]), "note": number}
        for number, (source, target, action) in enumerate(ends)
    ]
    return {"screens": screens, "edges": edges, "clickBudget": 1}


def distances(starts, steps):
    best = dict.fromkeys(starts, 0)
    for source, target, cost in steps * len(steps):
        if source in best:
            best[target] = min(best[source] + cost, best.get(target, 999))
    return best


def by_definition(design):
    screens, edges = design["screens"], design["edges"]
    ids = [screen["id"] for screen in screens]
    level = [screen["level"] for screen in screens]
    moves = [
        {**edge, "from": id} for edge in edges for id in (ids if edge["from"] == "*" else [edge["from"]])
    ]
    opens = {(move["from"], move["to"]) for move in moves if move["action"] != "back"}
    own = [(n, edge) for n, edge in enumerate(edges) if edge["from"] != "*" and edge["action"] != "back"]
    for n, edge in own:
        if level[edge["to"]] > level[edge["from"]] + 1 and edge["action"] != "deeplink":
            yield f"level-skip /edges/{n}/to"
    hubs = [id for id in ids if level[id] == 0]
    if not hubs:
        yield "no-hub /screens"
        return
    entries = [id for id in ids if screens[id]["entry"]]
    reachable = reach([hubs[0], *entries], opens)
    starts = reachable & {*hubs, *entries}
    depth = distances(starts, [(*pair, 1) for pair in opens])
    for id in ids:
        if id not in reachable:
            is_opened = any(target == id != source for source, target in opens)
            yield f"{'unreachable' if is_opened else 'orphan'}-screen /screens/{id}/id"
        elif depth[id] > 1:
            yield f"deep-screen /screens/{id}/id"
        if id in hubs and len({edge["to"] for _, edge in own if edge["from"] == id} - {id}) > 2:
            yield f"hub-fanout /screens/{id}/id"
    clicks = distances(starts, [(m["from"], m["to"], m["cost"]) for m in moves if m["action"] != "back"])
    if sum((clicks[id] - 1) * screens[id]["frequency"] for id in reachable) > 0:
        yield "click-budget /clickBudget"
    yield from way_back_by_definition(screens, moves, opens, depth)


def way_back_by_definition(screens, moves, opens, depth):
    backs = {(move["from"], move["to"]) for move in moves if move["action"] == "back"}
    dialogs = {screen["id"] for screen in screens if screen["kind"] == "dialog"}
    closings = {(target, source) for source, target in opens if target in dialogs}
    steps = opens | {(source, after) for source, target in backs for after in reach([target], closings)}
    hubs = {screen["id"] for screen in screens if screen["level"] == 0}
    panels = {screen["id"] for screen in screens if not screen["entry"]} - dialogs - hubs
    for panel in panels & depth.keys() if backs else ():
        onward = reach([panel], steps)
        group = {other for other in onward & panels if panel in reach([other], steps)}
        if onward & hubs:
            if all(source != panel for source, _ in backs):
                yield f"missing-back-edge /screens/{panel}/id"
        elif onward & panels == group and panel == min(group & depth.keys(), key=lambda id: (depth[id], id)):
            yield f"no-way-back /screens/{panel}/id"


@settings(max_examples=1000)
@given(designs())
def test_every_rule_agrees_with_its_definition(design):
    assert sorted(brief(lint(design, LIMITS))) == sorted(by_definition(design))


def test_screens_behind_an_orphan_relate_it():
    orphan, behind = lint(graph("home:0 guild:1 war:2", "guild>war"))
    assert brief([orphan, behind]) == ["orphan-screen /screens/1/id", "unreachable-screen /screens/2/id"]
    assert str(behind.message) == '"war" is behind "guild", which no screen opens'
    assert [place.path for place, _ in behind.related] == [("screens", 1, "id")]


def test_an_orphans_back_edge_shows_what_should_open_it():
    [found] = lint(graph("home:0 shop:1 item:2", "home>shop shop<home item<shop"))
    assert found.fixes[0].edits[found.location.file][0].value == {
        "from": "shop",
        "to": "item",
        "action": "open",
    }


def test_a_trap_is_reported_once_where_it_ends():
    [found] = lint(graph("home:0 shop:1 cart:2 pay:3", "home>shop shop>cart cart>pay pay<cart"))
    assert brief([found]) == ["no-way-back /screens/2/id"]
    assert '"cart", "pay"' in str(found.message)


@pytest.mark.parametrize("action", ["bakc", "back.", "ｂａｃｋ"])
def test_a_mistyped_back_action_is_named(action):
    design = graph("home:0 shop:1 mail:1", "home>shop home>mail shop<home mail<home")
    design["edges"][2]["action"], design["edges"][3]["action"] = action, " Back"
    [found] = lint(design)
    assert brief([found]) == ["missing-back-edge /screens/1/id"]
    assert action in str(found.help)
    assert found.fixes[0].edits == {"/game/design.json": [(("edges", 2, "action"), "back")]}


def test_a_dialog_shared_with_a_hub_is_no_way_out():
    design = graph("home:0 ask:1:dialog shop:1 mail:1", "home>ask home>shop shop>ask home>mail mail<home")
    assert brief(lint(design)) == ["no-way-back /screens/2/id"]


def test_messages_give_the_figures():
    design = graph("home:0 a:1 b:1 c:1 d:3", "home>a home>b home>c c>d", clickBudget=1.5)
    design["screens"][1]["frequency"], design["screens"][4]["frequency"] = 1, 3
    assert {found.rule: str(found.message) for found in lint(design, LIMITS)} == {
        "hub-fanout": 'hub "home" opens 3 screens, over the limit of 2',
        "deep-screen": '"d" is 2 steps deep, over the limit of 1: "home" → "c" → "d"',
        "level-skip": '"c" on level 1 opens "d" on level 3',
        "click-budget": 'a use takes 1.75 clicks on average, over the budget of 1.5; "d" costs most',
    }


def test_a_mean_that_equals_the_budget_is_within_it():
    design = graph("home:0 a:1", "home>a", clickBudget=0.3)
    design["screens"][0]["frequency"], design["screens"][1]["frequency"] = 0.7, 0.3
    assert lint(design) == []


def test_a_budget_needs_a_frequency():
    assert brief(lint(graph("home:0", "", clickBudget=2))) == ["invalid-shape /clickBudget"]


def test_a_long_path_keeps_both_its_ends():
    ids = [f"s{n}" for n in range(5000)]
    screens = " ".join(f"{id}:{n}" for n, id in enumerate(ids))
    path = model_of(graph(screens, " ".join(map("{}>{}".format, ids, ids[1:])))).path_to(4999)
    assert path == ["s0", ..., *ids[-10:]]


@pytest.mark.parametrize(
    ("screens", "edges", "toml", "expected"),
    [
        ("home:0 shop:1", "home>shpo", "", ["unknown-reference /edges/0/to"]),
        ("home:0 shop:1", "home>shpo", 'rules.unknown-reference = "off"', ["orphan-screen /screens/1/id"]),
        ("home:0 shop:1 shop:0", "home>shop", "", ["duplicate-id /screens/2/id"]),
        ("home:0 shop:1", "home>shop home>shop", "", ["duplicate-edge /edges/1/to"]),
        ("home:1 shop:1 mail:1", "shop<home", "", ["no-hub /screens"]),
    ],
)
def test_one_cause_is_one_diagnostic(screens, edges, toml, expected):
    assert brief(lint(graph(screens, edges), toml)) == expected


def test_a_typo_with_two_candidates_counts_as_neither():
    found = lint(graph("home:0 shop:1 ship:1", "home>ship home>shap"))
    assert brief(found) == ["orphan-screen /screens/1/id", "unknown-reference /edges/1/to"]


@pytest.mark.parametrize(("kind", "added"), [("panel", 2), ("dialog", 1)])
def test_the_fix_for_an_orphan_adds_the_way_back_that_it_needs(kind, added):
    screens = [
        {"id": "home", "level": 0},
        {"id": "shop", "level": 1},
        {"id": "arena", "level": 1, "kind": kind},
    ]
    edges = [{"from": "home", "to": "shop"}, {"from": "shop", "to": "home", "action": "back"}]
    [found] = lint({"screens": screens, "edges": edges})
    [edits] = found.fixes[0].edits.values()
    assert len(edits) == added
    assert lint({"screens": screens, "edges": edges + [edit.value for edit in edits]}) == []
