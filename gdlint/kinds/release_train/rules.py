"""Holds the rules of a release schedule."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from gdlint.core.finding import MAX_RELATED, Finding, Fix, Related
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to
from gdlint.documents.edits import Replace
from gdlint.kinds.release_train.model import ReleaseTrain
from gdlint.language.message import Message

_TRAIN = """{"train": {"minGapDays": {"contentFreezeToLaunch": 4}}, "teamCapacity": {"art": 4},
 "versions": [
  {"id": "1.0", "teamLoad": {"art": 2}, "milestones":
   {"kickoff": 0, "designLock": 7, "featureLock": 14, "contentFreeze": 21, "launch": 28}},
  {"id": "1.1", "teamLoad": {"art": 2}, "milestones":
   {"kickoff": 14, "designLock": 35, "featureLock": 42, "contentFreeze": 49, "launch": 56}}]}"""
_DEPENDS = _TRAIN.replace(
    "}}]}", '}}],\n "dependencies": [{"from": "1.0", "to": "1.1", "rule": "kickoffAfterFeatureLock"}]}'
)
_BACKWARDS = ',\n                  {"from": "1.1", "to": "1.0", "rule": "kickoffAfterFeatureLock"}'
_EARLY, _ON_TIME = '"kickoff": 10', '"kickoff": 14'


def _move(train: ReleaseTrain, version: int, days: int) -> Fix:
    edits = [
        Replace(train.path(version, name), train.written(day + days))
        for name, day in train.days[version].items()
    ]
    return Fix(
        Message("Move {version!r} later by {days:day|days}", version=train.ids[version], days=days), edits
    )


def _feature_lock(train: ReleaseTrain, version: int) -> Related:
    message = Message("the features of {version!r} lock here", version=train.ids[version])
    return Related(train.path(version, "featureLock"), message)


@rule(Severity.ERROR, bad=_DEPENDS.replace(_ON_TIME, _EARLY), mend=(_EARLY, _ON_TIME))
def dependency_inversion(train: ReleaseTrain) -> Iterator[Finding]:
    """A version kicks off before the one that it depends on has locked its features, so it builds on
    something that may still change."""
    # The earliest legal day meets all of a version's dependencies, not just one.
    earliest = {
        late.target: late.required for late in sorted(train.inversions, key=lambda late: late.required)
    }
    seen = set()
    for _, source, target, required, actual in train.inversions:
        if (source, target, required) in seen:
            continue
        seen.add((source, target, required))
        yield Finding(
            train.path(target, "kickoff"),
            Message(
                "{version!r} kicks off {days:day|days} too early: on {actual}, "
                "but it waits for {other!r} until {required}",
                version=train.ids[target],
                days=required - actual,
                actual=train.when(actual),
                other=train.ids[source],
                required=train.when(required),
            ),
            Message(
                "move {version!r} later by {days:day|days}", version=train.ids[target], days=required - actual
            ),
            [_feature_lock(train, source)],
            [_move(train, target, earliest[target] - actual)],
            label=Message("must be {day} or later", day=train.when(required)),
            subject=train.ids[source],
            excess=required - actual,
        )


@rule(Severity.ERROR, bad=_DEPENDS.replace('"}]}', f'"}}{_BACKWARDS}]}}'), mend=(_BACKWARDS, ""))
def dependency_cycle(train: ReleaseTrain) -> Iterator[Finding]:
    """Versions wait for each other, so none of them can start."""
    for cycle in train.blamed_cycles:
        versions = train.waits.cycle_through(cycle.source, cycle.target, cycle.group)
        names = [train.ids[version] for version in versions]
        message = Message("versions wait for each other, so none can start: {path!r:chain}", path=names)
        yield train.cycle_finding(cycle, message, Message("delete one of these dependencies"))


@rule(Severity.ERROR, bad=_TRAIN.replace("21", "26"), mend=("26", "21"))
def milestone_gap(train: ReleaseTrain) -> Iterator[Finding]:
    """Two successive milestones are out of order, or closer than `minGapDays` allows."""
    for version, earlier, later, required, actual in train.short_gaps:
        names = {"version": train.ids[version], "later": later, "earlier": earlier}
        if actual < 0:
            message = Message(
                "in {version!r}, {later!r} is {days:day|days} before {earlier!r}", days=-actual, **names
            )
        else:
            message = Message(
                "in {version!r}, {later!r} is {days:day|days} after {earlier!r}, "
                "under the minimum of {required}",
                days=actual,
                required=required,
                **names,
            )
        path, day = train.path(version, later), train.days[version][earlier] + required
        yield Finding(
            path,
            message,
            Message("put {days:day|days} more between them", days=required - actual),
            [Related(train.path(version, earlier), Message("the milestone before it"))],
            [change_to(path, train.written(day))],
            label=Message("must be {day} or later", day=train.when(day)),
            subject=later,
            excess=required - actual,
        )


@rule(Severity.ERROR, bad=_TRAIN.replace('"art": 4', '"art": 3'), mend=('"kickoff": 14', '"kickoff": 28'))
def team_over_capacity(train: ReleaseTrain) -> Iterator[Finding]:
    """Overlapping versions need more of a team than it has."""
    for team, (first, last, peak, (blamed, *others)) in train.conflicts:
        name, capacity = train.teams.name(team), train.capacities[team] or 0
        yield Finding(
            ("versions", blamed.version, "teamLoad", blamed.key),
            Message(
                "team {team!r} is over capacity for {days:day|days}, from {first} to {last}: "
                "it needs {peak} and has {capacity}",
                team=name,
                days=last - first + 1,
                first=train.when(first),
                last=train.when(last),
                peak=peak,
                capacity=capacity,
            ),
            Message("move a version out of these days, or add {excess} to the team", excess=peak - capacity),
            [
                Related(
                    ("versions", other.version, "teamLoad", other.key),
                    Message(
                        "{version!r} needs {load} in these days",
                        version=train.ids[other.version],
                        load=other.load,
                    ),
                )
                for other in others[:MAX_RELATED]
            ],
            subject=(str(name), *sorted(str(train.ids[booking.version]) for booking in (blamed, *others))),
            is_of_group=True,
            excess=ceil((peak - capacity) * (last - first + 1)),
        )


@rule(Severity.WARNING, bad=_TRAIN.replace(_ON_TIME, _EARLY), mend=(_EARLY, _ON_TIME))
def early_kickoff(train: ReleaseTrain) -> Iterator[Finding]:
    """A version kicks off before the previous one has locked its features, and no dependency joins the
    two. Often the dependency was forgotten."""
    if train.data.get("dependencies", []) is None:
        return
    for previous, version in pairwise(train.launch_order):
        lock, kickoff = train.days[previous].get("featureLock"), train.days[version].get("kickoff")
        if lock is None or kickoff is None or kickoff >= lock:
            continue
        if train.joined.isdisjoint(map(frozenset, [(previous, version), (previous, None), (None, version)])):
            yield Finding(
                train.path(version, "kickoff"),
                Message(
                    "{version!r} kicks off {days:day|days} before {previous!r} locks its features",
                    version=train.ids[version],
                    days=lock - kickoff,
                    previous=train.ids[previous],
                ),
                Message(
                    "move {version!r} later by {days:day|days}",
                    version=train.ids[version],
                    days=lock - kickoff,
                ),
                [_feature_lock(train, previous)],
                [_move(train, version, lock - kickoff)],
                subject=train.ids[previous],
                excess=lock - kickoff,
            )


@rule(
    Severity.WARNING,
    bad=_TRAIN.replace("4}}", '4}, "cadenceDays": 28}').replace("56", "59"),
    mend=("59", "56"),
)
def off_cadence(train: ReleaseTrain) -> Iterator[Finding]:
    """A launch breaks the rhythm that players expect: `cadenceDays`, or `seasonLengthDays` among seasons."""
    seasons = [version for version in train.launch_order if train.kinds[version] == "season"]
    shown = set()
    for key, versions in (("cadenceDays", train.launch_order), ("seasonLengthDays", seasons)):
        for version, finding in _launches_off_cadence(train, key, versions):
            if version not in shown:
                yield finding
                if train.is_shown("off-cadence", finding):
                    shown.add(version)


def _launches_off_cadence(
    train: ReleaseTrain, key: str, versions: list[int]
) -> Iterator[tuple[int, Finding]]:
    if not (cadence := train.train.get(key)):
        return
    for previous, version in pairwise(versions):
        first, before, launch = (train.days[one]["launch"] for one in (versions[0], previous, version))
        late = (launch - before) % cadence
        # A launch that is back on the first one's rhythm is not to blame for the one before it.
        if not late or (launch - first) % cadence == 0:
            continue
        nearest = launch - late
        if 2 * late > cadence or nearest == before:
            nearest += cadence
        message = Message(
            "{version!r} launches {days:day|days} after {previous!r}, "
            "which is no multiple of {key!r} ({cadence})",
            version=train.ids[version],
            days=launch - before,
            previous=train.ids[previous],
            key=key,
            cadence=cadence,
        )
        help = Message("launch on {day}", day=train.when(nearest))
        yield version, Finding(train.path(version, "launch"), message, help, subject=key)
