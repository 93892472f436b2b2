import json

import pytest

from gdlint.kinds.system_map import measures
from tests.support import ROOT, brief, lint, model_of

HARBOUR = (ROOT / "config/systems.json").read_text("utf-8")
AMPLIFY = {"effect": "amplify"}


def game(*couplings, **more):
    """Each coupling is two letters and its other fields. "a" is on the top layer."""
    names = sorted({name for ends, _ in couplings for name in ends})
    return {
        "layers": ["top", "bottom"],
        "systems": [{"id": name, "layer": "top" if name == "a" else "bottom"} for name in names],
        "couplings": [{"from": ends[0], "to": ends[1], **fields} for ends, fields in couplings],
        **more,
    }


def report(design):
    return {measure.key: measure.value for measure in measures.measures(model_of(design))}


def test_the_example_is_clean():
    assert lint(HARBOUR) == []


def test_only_a_direct_coupling_upward_is_an_inversion():
    direct = {"via": "direct"}
    assert brief(lint(game(("ba", direct), ("ab", direct), ("bc", direct), ("ca", {})))) == [
        "dependency-inversion /couplings/0/to",
        "direct-dependency /couplings/1/via",
        "direct-dependency /couplings/2/via",
    ]


def test_a_repeated_coupling_is_blamed_once():
    assert brief(lint(game(*[("ba", {"via": "direct"})] * 2))) == [
        "dependency-inversion /couplings/0/to",
        "duplicate-edge /couplings/1/to",
    ]


def test_a_forbidden_pair_is_forbidden_both_ways_and_quotes_why():
    found = lint(
        game(("ab", {}), ("ba", {}), ("bc", {}), forbidden=[{"between": ["a", "b"], "why": "不公平"}])
    )
    assert brief(found) == ["forbidden-coupling /couplings/0/to", "forbidden-coupling /couplings/1/to"]
    assert str(found[1].message) == '"b" must not be coupled with "a": "不公平"'


def test_each_group_that_runs_away_is_reported_at_its_last_coupling():
    found = lint(game(*[(ends, AMPLIFY) for ends in ("ab", "bc", "ca", "ba", "cd", "dd")], ("ac", {})))
    assert brief(found) == ["runaway-loop /couplings/3/to", "runaway-loop /couplings/5/to"]
    assert str(found[0].message).endswith('"b" → "a" → "b"')


@pytest.mark.parametrize("brake", [{}, {"effect": "dampen"}, {**AMPLIFY, "capped": True}])
def test_one_brake_stops_a_loop(brake):
    assert lint(game(("ab", AMPLIFY), ("ba", brake))) == []


def test_density_counts_each_ordered_pair_of_two_systems_once():
    couplings = [("ab", {}), ("ab", AMPLIFY), ("ba", {}), ("bc", {}), ("cc", {})]
    assert lint(game(*couplings, maxDensityPercent=50)) == []
    [found] = lint(game(*couplings, maxDensityPercent=49.9))
    assert str(found.message) == "3 of 6 ordered pairs are coupled: 50%, over the maximum of 49.9%"
    assert str(found.help) == 'uncouple 1 pair; "b" is in the most'


@pytest.mark.parametrize(
    ("written", "slip", "expected"),
    [
        ('"from": "weather"', '"from": "waether"', "unknown-reference /couplings/9/from"),
        ('"from": "weather"', '"from": null', "invalid-shape /couplings/9/from"),
        ('"capped": true', '"capped": "yes"', "invalid-shape /couplings/4/capped"),
        ('"layer": "town"', '"layer": "city"', "unknown-reference /systems/2/layer"),
        ('"layers"', '"tiers"', "invalid-shape"),
        ('"couplings"', '"cuoplings"', "invalid-shape /cuoplings"),
        ('["shipyard", "monsters"]', '["shipyard"]', "invalid-shape /forbidden/0/between"),
        ('["shipyard", "monsters"]', '["shipyard", "kraken"]', "unknown-reference /forbidden/0/between/1"),
        ('"sea"]', '"sea", "town"]', "duplicate-id /layers/3"),
    ],
)
def test_one_slip_is_one_diagnostic(written, slip, expected):
    assert brief(lint(HARBOUR.replace(written, slip, 1))) == [expected]


def test_a_design_without_systems_has_no_density():
    assert lint(game(maxDensityPercent=0)) == []
    assert report(game())["possiblePairs"] == 0


def test_the_report_gives_what_a_change_can_reach(monkeypatch):
    design = game(("ab", {}), ("bc", {}), ("cb", {}))
    assert report(design)["reach"] == {"a": ["b", "c"], "b": ["c"], "c": ["b"]}
    assert "reachCutAt" not in report(design)
    monkeypatch.setattr(measures, "MAX_REACH_ENTRIES", 3)
    assert (report(design)["reach"]["a"], report(design)["reachCutAt"]) == (["b"], 1)


def test_hover_describes_systems_and_layers():
    model = model_of(json.loads(HARBOUR))
    assert list(map(str, model.describe(model.layers, 0))) == ['Holds: "quests", "lighthouse"']
    assert list(map(str, model.describe(model.systems, model.systems.numbers["weather"]))) == [
        'Acts on: "fishing"',
        "Nothing acts on it.",
        "A change to it can reach 7 other systems.",
    ]
