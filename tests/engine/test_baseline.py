"""The baseline accepts the old faults and no others, and what it accepts excuses nothing."""

import json
import random
from typing import NamedTuple

import pytest

from gdlint.documents.paths import value_at
from gdlint.engine.accepted import Accepted, Entry
from gdlint.engine.unit import Unit
from gdlint.settings.registry import all_rules
from tests.designs import HOME
from tests.documents.oracle import walk
from tests.mutations import CONFIG, SAMPLES, changed, sample, without
from tests.support import brief, lint, unit

SETTINGS = (CONFIG / "gdlint.toml").read_text("utf-8")
TABLE_FILES = [name for name in SAMPLES if name.startswith(("exports/", "tables/"))]
GAMES = {name: [name] for name in SAMPLES if "/" not in name} | {"tables": TABLE_FILES}
PAIRS = 150


def run(files, accepted, settings=""):
    plain = unit(files, settings)
    outcome = Unit(plain.files.values(), plain.settings, accepted).lint()
    assert not outcome.crashes
    return outcome


def baseline_of(files, settings=""):
    outcome = run(files, Accepted(updating=True), settings)
    return Accepted(acceptance.found for acceptance in outcome.accepted)


def new_in(after, before, settings=""):
    """Returns what a design is told, given the baseline of its earlier state."""
    accepted = baseline_of({"design.json": before}, settings)
    return brief(run({"design.json": after}, accepted, settings).diagnostics)


class Fault(NamedTuple):
    """It puts a value at a path of a file, deletes what is there, or adds a record to that list."""

    file: str
    path: tuple
    value: object = None
    how: str = "put"

    def into(self, files):
        root = files[self.file]
        if self.how == "delete":
            return files | {self.file: without(root, self.path)}
        value = [*value_at(root, self.path), self.value] if self.how == "add" else self.value
        return files | {self.file: changed(root, self.path, value)}

    def is_apart_from(self, other):
        """Two faults are apart unless they are in one record, or one is in what the other replaces."""
        depth = next((index + 1 for index, step in enumerate(self.path) if isinstance(step, int)), 1)
        depth = min(depth, len(other.path))
        adds_beside = other.how == "add" and len(self.path) > len(other.path)
        return self.file != other.file or self.path[:depth] != other.path[:depth] or adds_beside


def damages(files):
    for name, root in files.items():
        for path, old in walk(root)[1:]:
            typos = [old.upper(), f"{old}x"] if isinstance(old, str) else []
            yield from (Fault(name, path, value) for value in [None, "", "nowhere", [], -1, 0, 99, *typos])
            yield Fault(name, path, how="delete")


def stray_records(files):
    for name, root in files.items():
        for path, record in walk(root)[1:]:
            if isinstance(record, dict) and "id" in record and isinstance(path[-1], int):
                yield Fault(name, path[:-1], record | {"id": "stray"}, "add")


def stands_alone(fault, diagnostic):
    """Another fault may take away what a finding rests on, such as the edge that skips a level."""
    if fault.how == "add":
        is_cut_off = diagnostic.rule in (
            "orphan-screen",
            "dangling-sink",
            "isolated-system",
            "unreachable-node",
        )
        return is_cut_off and diagnostic.record == "stray"
    if diagnostic.location.path not in (fault.path, fault.path[:-1]):
        return False
    if diagnostic.rule == "invalid-shape":
        return not diagnostic.related
    return diagnostic.rule in ("unknown-reference", "undeclared-state-var")


@pytest.mark.parametrize("game", GAMES)
def test_damage_a_value_baseline_it_add_another_fault_and_the_run_fails(game):
    chance, tried = random.Random(game), 0
    clean = {name: sample(name) for name in GAMES[game]}
    settings = SETTINGS if game == "tables" else ""
    faults, strays = list(damages(clean)), list(stray_records(clean))
    if game != "tables":
        clean[game]["gdlint-kind"] = unit(clean).designs[0].kind.name
    for _ in range(PAIRS):
        first, second = chance.choice(faults), chance.choice(strays if chance.random() < 0.3 else faults)
        files = first.into(clean)
        update = run(files, Accepted(updating=True), settings)
        accepted = Accepted(acceptance.found for acceptance in update.accepted)
        assert brief(run(files, accepted, settings).diagnostics) == brief(update.diagnostics), first
        if update.diagnostics or not accepted or not first.is_apart_from(second):
            continue
        if first.how == "delete" and isinstance(first.path[-1], int):
            files = first.into(second.into(clean))
        else:
            files = second.into(files)
        alone = run(second.into(clean), Accepted(), settings).diagnostics
        # A definition and a reference that are damaged alike would mend each other.
        if first.value != second.value and any(stands_alone(second, found) for found in alone):
            tried += 1
            assert run(files, accepted, settings).diagnostics, (first, second)
    assert tried > PAIRS // 10


def shuffled(value, chance):
    if isinstance(value, dict):
        return {key: shuffled(value[key], chance) for key in chance.sample(list(value), len(value))}
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return [shuffled(item, chance) for item in chance.sample(value, len(value))]
    return value


def has_standard_example(kind, rule):
    """Of two records with one id the first counts, so there the order is part of the design."""
    return kind != "tables" and rule.name not in (
        "syntax-error",
        "nonstandard-json",
        "duplicate-key",
        "duplicate-id",
    )


EXAMPLES = [
    pytest.param(rule, id=f"{kind}/{rule.name}")
    for kind, rule in all_rules()
    if has_standard_example(kind, rule)
]


@pytest.mark.parametrize("rule", EXAMPLES)
def test_an_entry_survives_reformatting_and_reordering(rule):
    chance = random.Random(rule.name)
    expected = new_in(rule.bad, rule.bad, rule.settings)
    assert bool(expected) == (rule.name in ("no-hub", "unsatisfiable-pacing"))
    for _ in range(5):
        assert new_in(shuffled(json.loads(rule.bad), chance), rule.bad, rule.settings) == expected


def ui(*edges, screens=()):
    shop = {"id": "shop", "level": 1}
    edges = [dict(zip(("from", "to", "action"), edge, strict=False)) for edge in [("home", "shop"), *edges]]
    return {"screens": [HOME, shop, *screens], "edges": edges}


def loop(*edges):
    names = sorted({name for edge in edges for name in edge if name})
    edges = [{"from": source, "to": target} for source, target in edges]
    return {"root": "a", "stages": [{"id": name} for name in names], "edges": edges}


ARENA, NAMELESS = {"id": "arena", "level": 1}, {"level": 1}
BACK, INTO_TRAP = ("shop", "home", "back"), ("home", "arena")
RING = ("a", "b"), ("b", "c"), ("c", "a")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (ui(("home", "")), ui(("home", ""), screens=[ARENA]), "orphan-screen /screens/2/id"),
        (ui(screens=[NAMELESS]), ui(("home", "gone"), screens=[NAMELESS]), "unknown-reference /edges/1/to"),
        (
            ui(("home", "arena"), ("shop", "arana"), screens=[ARENA]),
            ui(("shop", "arana"), screens=[ARENA]),
            "orphan-screen /screens/2/id",
        ),
        (ui(("home", "")), ui(("shop", "")), "invalid-shape /edges/1/to"),
        (ui(("home", "old")), ui(("home", "new")), "unknown-reference /edges/1/to"),
        (
            ui(BACK, INTO_TRAP, screens=[ARENA]),
            ui(("shop", "arena"), INTO_TRAP, ("home", "home", "back"), screens=[ARENA]),
            "no-way-back /screens/1/id",
        ),
        (loop(*RING, ("b", "sink")), loop(*RING, ("b", "d"), ("d", "sink")), "broken-loop /stages/3/id"),
        (loop(*RING, ("b", "")), loop(*RING, ("b", ""), ("d", "a")), "unreachable-stage /stages/3/id"),
    ],
)
def test_an_accepted_fault_hides_no_new_one(before, after, expected):
    assert new_in(before, before) == []
    assert new_in(after, before) == [expected]


def test_an_ignored_fault_excuses_nothing():
    design = ui(screens=[ARENA])
    design["edges"].append({"from": "home", "to": ""})
    assert brief(run({"ui.json": design}, Accepted()).diagnostics) == ["invalid-shape /edges/1/to"]
    design["edges"][1]["gdlint-ignore"] = "invalid-shape"
    assert brief(run({"ui.json": design}, Accepted()).diagnostics) == ["orphan-screen /screens/2/id"]


@pytest.mark.parametrize(
    ("rule", "design", "expected"),
    [
        ("invalid-shape", ui(("home", ""), screens=[ARENA]), "orphan-screen /screens/2/id"),
        ("unknown-reference", ui(("home", "arana"), screens=[ARENA]), "orphan-screen /screens/2/id"),
        ("dangling-sink", loop(*RING, ("b", "d"), ("d", "sink")), "broken-loop /stages/3/id"),
    ],
)
def test_a_fault_that_is_lowered_to_a_warning_hides_no_error(rule, design, expected):
    [alone] = lint(design)
    lowered = lint(design, f'[rules]\n{rule} = "warning"')
    assert sorted(brief(lowered)) == sorted([*brief([alone]), expected])
    assert str(alone.help) in [str(found.help) for found in lowered]


def test_a_file_that_does_not_parse_gives_no_false_alarm_though_that_is_only_a_warning():
    settings = '[rules]\nsyntax-error = "warning"\n[tables.item]\nfiles = "item.json"\nid = "id"\n'
    settings += '[tables.shop]\nfiles = "shop.json"\nrefs.sells = "item"'
    files = {"item.json": '[{"id": "axe"', "shop.json": [{"sells": "axe"}]}
    assert [found.rule for found in run(files, Accepted(), settings).diagnostics] == ["syntax-error"]


def test_an_accepted_round_does_not_cover_a_new_trade_between_the_same_goods():
    settings = '[tables.trade]\nfiles = "design.json"\n'
    settings += 'exchange = { pay = "pay", pay-count = "price", get = "get", get-count = "count" }'
    buy, sell = ({"pay": pay, "price": 1, "get": get} for pay, get in (("gold", "gem"), ("gem", "gold")))
    one, two = [buy | {"count": 2}, sell | {"count": 1}], [buy | {"count": 9}]
    assert new_in(one, one + two, settings) == []
    assert new_in(one + two, one, settings) == ["profitable-cycle /1/count"]


def test_a_lowered_rule_still_gives_one_finding_for_one_cause():
    design = ui(("home", "home", "back"), ("shop", "arena"), INTO_TRAP, screens=[ARENA])
    assert brief(lint(design, '[rules]\nno-way-back = "warning"')) == brief(lint(design))


def test_fewer_missing_translations_stay_accepted_but_more_do_not():
    settings = '[tables.line]\nfiles = "design.json"\nid = "key"\ntranslate = { from = "en", to = ["de"] }'

    def lacking(count):
        return [{"key": key, "en": "Hi", "de": "" if key < count else "Hallo"} for key in range(5)]

    assert new_in(lacking(2), lacking(3), settings) == []
    assert new_in(lacking(4), lacking(3), settings) == ["missing-translation /0"]


def test_an_excess_may_shrink_but_not_grow():
    def hub_with(count):
        names = [f"s{index}" for index in range(count)]
        return ui(*(("home", name) for name in names), screens=[{"id": name, "level": 1} for name in names])

    assert new_in(hub_with(10), hub_with(11)) == []
    assert new_in(hub_with(12), hub_with(11)) == ["hub-fanout /screens/0/id"]


def test_a_sum_that_cannot_be_worked_out_is_never_accepted():
    design = {"offer": 3, "picks": 3, "pools": [{"id": "charms", "size": "30"}], "builds": []}
    assert new_in(design, design) == ["invalid-shape /pools/0/size"]


TABLES = """
[tables.item]
files = "item*.json"
id = "id"

[tables.quest]
files = "quests.json"
id = "id"
refs.gives = "item"
"""


@pytest.mark.parametrize(
    "files",
    [
        {"ui.json": '{"screens": [], "edges": ['},
        {"ui.json": {"screens": [ARENA], "edges": []}},
        {"ui.json": {"screens": [{"level": 0}, ARENA], "edges": []}},
        {"ui.json": {"screens": [HOME], "edges": [], "clickBudget": "two"}},
        {"loop.json": loop(*RING) | {"root": "nowhere"}},
        {"items.json": [{"ID": 1}], "quests.json": [{"id": 1, "gives": 1}]},
    ],
)
def test_what_keeps_other_checks_from_running_is_never_accepted(files):
    outcome = run(files, Accepted(updating=True), TABLES if "items.json" in files else "")
    assert outcome.diagnostics
    assert all("the baseline cannot accept this" in str(found.message) for found in outcome.diagnostics)


def test_a_table_is_judged_without_a_broken_file_that_is_ignored():
    files = {"items.json": [{"id": 1}], "item_template.json": "[{", "quests.json": [{"id": 1, "gives": 2}]}
    assert brief(run(files, Accepted(), TABLES).diagnostics) == ["syntax-error"]
    ignore = '[[ignore]]\nrule = "syntax-error"\nfiles = "item_template.json"\n'
    assert brief(run(files, Accepted(), TABLES + ignore).diagnostics) == ["unknown-reference /0/gives"]


@pytest.mark.parametrize(("about", "is_accepted"), [("old", True), (None, True), ("other", False)])
def test_a_loose_entry_holds_a_finding_to_all_that_it_says(about, is_accepted):
    entry = Entry("/game/ui.json", "unknown-reference", about=about, is_loose=True)
    outcome = run({"ui.json": ui(("home", "old"))}, Accepted([entry]))
    assert (len(outcome.accepted), len(outcome.diagnostics)) == (is_accepted, not is_accepted)


def test_a_joined_design_is_judged_without_a_broken_file_that_is_ignored():
    files = {"ui/a.json": ui(screens=[ARENA]), "ui/template.json": "{"}
    settings = '[joined]\nui-graph = "ui/*.json"\n'
    assert brief(run(files, Accepted(), settings).diagnostics) == ["syntax-error"]
    settings += '[[ignore]]\nrule = "syntax-error"\nfiles = "ui/template.json"\n'
    assert brief(run(files, Accepted(), settings).diagnostics) == ["orphan-screen /screens/2/id"]


def test_an_accepted_crossing_hides_no_other_of_the_same_edge():
    def lanes(*edges):
        nodes = [
            {"id": f"{row}{column}", "layer": layer, "column": column, "type": "fight"}
            for layer, row in enumerate("ab")
            for column in range(3)
        ]
        return {"nodes": nodes, "edges": [{"from": source, "to": target} for source, target in edges]}

    old = [("a0", "b2"), ("a2", "b0")]
    for added in (("a0", "b1"), ("a1", "b2"), ("a2", "b1")):
        for edges in ([added, *old], [*old, added]):
            assert any(found.startswith("crossing-edges") for found in new_in(lanes(*edges), lanes(*old)))


def test_an_accepted_unknown_parent_exempts_no_record():
    settings = '[tables.boat]\nfiles = "design.json"\nid = "id"\nassert = ["speed > 0"]\n'
    settings += 'refs.like = { to = "boat", as = "inherits" }'
    raft = {"id": "raft", "like": "gone", "speed": 1}
    assert new_in([raft | {"speed": 0}], [raft], settings) == ["failed-assertion /0/speed"]
