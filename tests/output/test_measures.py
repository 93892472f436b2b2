import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.kinds import KINDS
from gdlint.kinds.release_train import measures as train_measures
from gdlint.kinds.release_train.what_ifs import pulled_in
from gdlint.language.message import UserError
from gdlint.output.reports import Report, csv, text
from gdlint.output.reports import json as json_format
from gdlint.project.designs import LintedDesign
from tests.support import ROOT, model_of, unit


def report(design):
    linked = unit({"design.json": design})
    return Report(LintedDesign(linked.designs[0], linked, linked.lint))


def measured(design):
    return json_format.section(report(design))[1]


def edges(*pairs):
    return [{"from": source, "to": target} for source, target in pairs]


def test_depth_counts_steps_and_clicks_count_costs():
    screens = [{"id": "h", "level": 0}, *({"id": name, "level": 1, "frequency": 1} for name in "abcde")]
    screens[2]["frequency"] = 2
    ways = [*edges("ha", "ab", "cd"), {"from": "h", "to": "b", "cost": 5}]
    assert measured({"screens": screens, "edges": ways}) == {
        "kind": "ui-graph",
        "start": "h",
        "screens": 6,
        "edges": 4,
        "reachable": 3,
        "unreachable": ["c", "d", "e"],
        "orphans": ["c", "e"],
        "hubFanout": 2,
        "meanClicks": 1.67,
        "depthHistogram": {"0": 1, "1": 2},
        "depthOf": {"h": 0, "a": 1, "b": 1},
    }


def test_without_a_hub_reach_is_unknown_not_perfect():
    values = measured({"screens": [{"id": "a", "level": 1}], "edges": []})
    assert (values["start"], values["unreachable"], values["screens"]) == (None, None, 1)


@pytest.mark.parametrize(
    ("pairs", "closed", "joined", "groups", "main", "length", "sinks"),
    [
        ("ab bc cd da ba", True, True, 1, 4, 2, []),
        ("ab bc ca cd", False, True, 2, 3, 3, ["d"]),
        ("ab ba cd dc", False, False, 2, 2, 2, []),
        ("ab bc cd db", False, True, 2, 1, -1, []),
    ],
)
def test_a_loop(pairs, closed, joined, groups, main, length, sinks):
    values = measured({"root": "a", "stages": [{"id": s} for s in "abcd"], "edges": edges(*pairs.split())})
    keys = ("closed", "weaklyConnected", "sccCount", "mainLoopSize", "loopLength", "danglingSinks")
    assert [values[key] for key in keys] == [closed, joined, groups, main, length, sinks]


def rule_table(variables, *deltas):
    fields = {"trigger": "t", "condition": "x > 0", "effect": "e"}
    rules = [{"id": f"R{n}", **fields, "state_delta": list(delta)} for n, delta in enumerate(deltas, 1)]
    return {"state_vars": list(variables), "rules": rules}


@pytest.mark.parametrize(
    ("table", "dropped", "orphans", "detected"),
    [
        (rule_table("zyx", "x", "zyx"), "R2", ["y", "z"], True),
        (rule_table("xy", "xxx", "xy"), "R2", ["y"], True),
        (rule_table("xy", "y", "x"), "R1", ["y"], True),
        (rule_table("x", "x"), "R1", ["x"], True),
        (rule_table("xy", "xy", "xy"), "R1", [], False),
        (rule_table("xy", "x", "x"), "R1", ["y"], False),
    ],
)
def test_the_negative_control(table, dropped, orphans, detected):
    control = measured(table)["negativeControl"]
    assert control == {"droppedRule": dropped, "orphanVars": orphans, "detected": detected}


def test_a_rule_table_as_rows():
    assert list(report(rule_table("xy", "y", "x")).sheet().rows) == [
        ("R1", "x", 1, 0),
        ("R1", "y", 0, 1),
        ("R2", "x", 1, 1),
    ]


def train(*spans, capacity=0.3, **more):
    """Each span is a kickoff, a launch and a load."""
    versions = [
        {
            "id": f"v{n}",
            "milestones": dict.fromkeys(("kickoff", "designLock", "featureLock", "contentFreeze"), start)
            | {"launch": end},
            "teamLoad": {"art": load},
        }
        for n, (start, end, load) in enumerate(spans)
    ]
    return {"train": {"minGapDays": {}}, "teamCapacity": {"art": capacity}, "versions": versions, **more}


def test_a_row_for_each_day_in_exact_arithmetic():
    assert list(report(train((0, 3, 0.1), (1, 2, 0.2), (4, 5, 0.4))).sheet().rows) == [
        (0, "art", 0.1, 0.3, 0),
        (1, "art", 0.3, 0.3, 0),
        (2, "art", 0.1, 0.3, 0),
        (3, "art", 0, 0.3, 0),
        (4, "art", 0.4, 0.3, 0.1),
    ]


def test_a_huge_range_of_days_has_rows_only_where_the_load_changes():
    design = train((0, 10**12, 2), capacity=1)
    sheet = report(design).sheet()
    assert list(sheet.rows) == [(0, "art", 2, 1, 1), (10**12, "art", 0, 1, 0)]
    assert str(train_measures.MAX_DAILY_ROWS) in str(sheet.note)
    assert measured(design)["conflictDays"] == 10**12


def test_dates_are_answered_in_dates_and_stay_on_the_calendar():
    design = train(("2027-03-01", "2027-03-04", 1))
    [conflict] = measured(design)["conflictRanges"]
    assert (conflict["fromDay"], conflict["toDay"]) == ("2027-03-01", "2027-03-03")
    assert pulled_in(model_of(design), "v0", "1").data["versions"][0]["milestones"]["kickoff"] == "2027-02-28"
    with pytest.raises(UserError):
        pulled_in(model_of(design), "v0", "999999")


def test_a_short_gap_is_listed():
    design = train((0, 3, 0), train={"minGapDays": {"contentFreezeToLaunch": 5}})
    assert measured(design)["gapViolations"] == [
        {
            "version": "v0",
            "from": "contentFreeze",
            "to": "launch",
            "required": 5,
            "actual": 3,
            "shortByDays": 2,
        }
    ]


@pytest.mark.parametrize(
    "design",
    [
        train((0, "soon", 0)),
        train((0, 1, 0), teamCapacity={"code": 1}),
        train((0, 1, 0), dependencies=[{"from": "v0", "to": "v0", "rule": "kickoffAfterFeatureLock"}]),
    ],
)
def test_a_schedule_that_cannot_be_judged_is_not_ok(design):
    assert measured(design)["verdict"] == "FAIL"


EXAMPLES = {
    path.name: (design, found.designs[0].kind.name)
    for path in sorted((ROOT / "config").glob("*.json"))
    if (found := unit({"design.json": (design := json.loads(path.read_bytes()))})).designs
}
WRONG = [None, "", "x", 0, -1, 0.5, 1e308, 10**30, True, [], {}, [None], [{}]]


@pytest.mark.parametrize("name", EXAMPLES)
@settings(max_examples=100)
@given(st.data())
def test_any_faulty_design_can_be_measured(name, data):
    example, kind = EXAMPLES[name]
    design = copy.deepcopy(example)
    for _ in range(data.draw(st.integers(1, 3))):
        holder, key = design, data.draw(st.sampled_from(list(design)))
        while isinstance(held := holder[key], dict | list) and held and data.draw(st.integers(0, 4)):
            holder, key = (
                held,
                data.draw(st.sampled_from(list(held if isinstance(held, dict) else range(len(held))))),
            )
        holder[key] = copy.deepcopy(data.draw(st.sampled_from(WRONG)))
    faulty = report({**design, "gdlint-kind": kind})
    assert text.section(faulty).count("\n") > 1
    assert json.loads(json.dumps(json_format.section(faulty)[1], allow_nan=False))["kind"] in KINDS
    section = csv.section(faulty)
    assert all(len(row) == len(section.columns) for row in section.rows)
