from datetime import date, timedelta
from itertools import accumulate, groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kinds.brute_force import group_of
from tests.support import brief, lint

MILESTONES = ["kickoff", "designLock", "featureLock", "contentFreeze", "launch"]
GAPS = [
    "kickoffToDesignLock",
    "designLockToFeatureLock",
    "featureLockToContentFreeze",
    "contentFreezeToLaunch",
]


def version(id, days, kind="content", **load):
    return {"id": id, "kind": kind, "milestones": dict(zip(MILESTONES, days, strict=True)), "teamLoad": load}


def waits(source, target, days=0):
    return {"from": source, "to": target, "rule": "kickoffAfterFeatureLock", "minDays": days}


def train(versions, dependencies=(), gaps=(0, 0, 0, 0), art=3, **cadences):
    return {
        "train": {"minGapDays": dict(zip(GAPS, gaps, strict=True)), **cadences},
        "teamCapacity": {"art": art},
        "versions": versions,
        "dependencies": list(dependencies),
    }


def with_dates(design):
    def dated(days):
        return {name: str(date(2028, 2, 20) + timedelta(day)) for name, day in days.items()}

    return {**design, "versions": [{**v, "milestones": dated(v["milestones"])} for v in design["versions"]]}


@st.composite
def designs(draw):
    random = draw(st.randoms(use_true_random=True))
    ids = range(random.randint(1, 5))
    versions = [
        version(
            id,
            accumulate([random.randint(0, 12), *random.choices([-2, 0, 1, 1, 2, 2, 2, 3], k=4)]),
            random.choice(["content", "season", "season", "hotfix"]),
            art=random.randint(1, 3),
        )
        for id in ids
    ]
    pairs = {(random.choice(ids), random.choice(ids)) for _ in range(random.randint(0, 5))}
    dependencies = [waits(*pair, random.randint(0, 2)) for pair in random.sample(sorted(pairs), len(pairs))]
    return train(versions, dependencies, random.choices([0, 1], k=4), cadenceDays=2, seasonLengthDays=3)


def by_definition(design):
    versions, dependencies = design["versions"], design["dependencies"]
    days = [version["milestones"] for version in versions]
    pairs = [(dependency["from"], dependency["to"]) for dependency in dependencies]
    for n, (source, target) in enumerate(pairs):
        group = group_of(source, pairs)
        if target not in group:
            if days[target]["kickoff"] < days[source]["featureLock"] + dependencies[n]["minDays"]:
                yield f"dependency-inversion /versions/{target}/milestones/kickoff"
        elif not any(group.issuperset(later) for later in pairs[n + 1 :]):
            yield f"dependency-cycle /dependencies/{n}/to"
    planned = [version["id"] for version in versions if version["kind"] != "hotfix"]
    for id in range(len(versions)):
        for gap, (earlier, later) in zip(GAPS, pairwise(MILESTONES), strict=True):
            if days[id][later] - days[id][earlier] < design["train"]["minGapDays"][gap] * (id in planned):
                yield f"milestone-gap /versions/{id}/milestones/{later}"
    for first, _, _ in overloads(design):
        blamed = max(running(design, first), key=lambda id: (days[id]["kickoff"], id))
        yield f"team-over-capacity /versions/{blamed}/teamLoad/art"
    planned.sort(key=lambda id: days[id]["launch"])
    for previous, id in pairwise(planned):
        if days[id]["kickoff"] < days[previous]["featureLock"] and {previous, id} not in map(set, pairs):
            yield f"early-kickoff /versions/{id}/milestones/kickoff"
    seasons = [id for id in planned if versions[id]["kind"] == "season"]
    yield from {
        f"off-cadence /versions/{id}/milestones/launch"
        for order, cadence in ((planned, 2), (seasons, 3))
        for previous, id in pairwise(order)
        if all((days[id]["launch"] - days[other]["launch"]) % cadence for other in (order[0], previous))
    }


def running(design, day):
    versions = design["versions"]
    return [v["id"] for v in versions if v["milestones"]["kickoff"] <= day < v["milestones"]["launch"]]


def overloads(design):
    """Each run's first day, last day and peak, by looking at every day."""
    loads = [sum(design["versions"][id]["teamLoad"]["art"] for id in running(design, n)) for n in range(30)]
    runs = [list(run) for is_over, run in groupby(range(30), lambda day: loads[day] > 3) if is_over]
    return [(run[0], run[-1], max(loads[day] for day in run)) for run in runs]


@settings(max_examples=500)
@given(designs())
def test_every_rule_agrees_with_its_definition(design):
    found = lint(design)
    assert sorted(brief(found)) == sorted(by_definition(design))
    assert brief(lint(with_dates(design))) == brief(found)
    for first, last, peak in overloads(design):
        words = f"from day {first} to day {last}: it needs {peak} and has 3"
        assert any(words in str(one.message) for one in found)


def test_an_inversion_gives_required_actual_and_shortfall_in_the_files_own_form():
    design = train([version("A", [0, 4, 8, 12, 16]), version("B", [7, 14, 18, 22, 26])], [waits("A", "B", 2)])
    words = '"B" kicks off 3 days too early: on {}, but it waits for "A" until {}'
    assert str(lint(design)[0].message) == words.format("day 7", "day 10")
    [found] = lint(with_dates(design))
    assert str(found.message) == words.format("2028-02-27", "2028-03-01")
    assert [place.path for place, _ in found.related] == [("versions", 0, "milestones", "featureLock")]


def test_the_other_messages_give_their_figures():
    versions = [version("A", [0, 4, 8, 7, 14], art=2), version("B", [6, 7, 18, 22, 29], art=1.5)]
    assert [str(found.message) for found in lint(train(versions, gaps=[2, 0, 0, 0], cadenceDays=14))] == [
        'in "A", "contentFreeze" is 1 day before "featureLock"',
        '"B" kicks off 2 days before "A" locks its features',
        'in "B", "designLock" is 1 day after "kickoff", under the minimum of 2',
        '"B" launches 15 days after "A", which is no multiple of "cadenceDays" (14)',
        'team "art" is over capacity for 8 days, from day 6 to day 13: it needs 3.5 and has 3',
    ]


def test_a_cycle_is_shown():
    versions = [version(id, range(5)) for id in "AB"]
    [found] = lint(train(versions, [waits("A", "B"), waits("B", "A")]))
    assert str(found.message).endswith('"B" → "A" → "B"')


def test_loads_add_up_as_they_are_written():
    versions = [version("A", range(5), art=0.1), version("B", range(2, 7), art=0.2)]
    assert lint(train(versions, art=0.3)) == []


def test_days_are_never_counted_one_by_one():
    [found] = lint(train([version("A", [0, 1, 2, 3, 10**15], art=4)]))
    assert f"for {10**15} days" in str(found.message)


@pytest.mark.parametrize(
    ("launch", "words"),
    [
        (30, "the other milestones are dates"),
        ("2027-02-30", "no such date"),
        ("03/01/2028", "written like"),
        ("2028-03-01\n", 'write "2028-03-01"'),
        ("2028/3/1", 'write "2028-03-01"'),
        ("2028年3月1日", 'write "2028-03-01"'),
        ("2028-03-01T00:00:00", 'write "2028-03-01"'),
        ("20280301", 'write "2028-03-01"'),
    ],
)
def test_a_day_in_another_form_is_one_error(launch, words):
    design = with_dates(train([version("A", range(5))]))
    design["versions"][0]["milestones"]["launch"] = launch
    [found] = lint(design)
    assert brief([found]) == ["invalid-shape /versions/0/milestones/launch"]
    assert words in f"{found.message} {found.help}"


def test_a_misspelled_team_still_carries_its_load():
    found = lint(train([version("A", range(5), Art=4)]))
    assert [one.rule for one in found] == ["unknown-reference", "team-over-capacity"]


def test_the_move_meets_all_of_a_versions_dependencies():
    versions = [
        version("a", [0, 1, 20, 21, 22]),
        version("b", [0, 1, 10, 21, 23]),
        version("c", [5, 30, 31, 32, 33]),
    ]
    for dependencies in ([waits("a", "c"), waits("b", "c")], [waits("b", "c"), waits("a", "c")]):
        found = lint(train(versions, dependencies), select=["dependency-inversion"])
        assert [str(each.fixes[0].title) for each in found] == ['Move "c" later by 15 days'] * 2


@pytest.mark.parametrize(("launch", "suggested"), [(11, 20), (16, 20), (24, 20), (25, 20), (26, 30)])
def test_the_suggested_launch_is_the_nearest_after_the_previous_one(launch, suggested):
    versions = [version("a", [0, 1, 2, 3, 10]), version("b", [4, 5, 6, 7, launch])]
    [found] = lint(train(versions, cadenceDays=10))
    assert str(found.help) == f"launch on day {suggested}"
