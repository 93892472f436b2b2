"""Measures a release schedule, for the report."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gdlint.core.report import CsvTable, Measure, MeasureTable, ShownValue, WhatIf, plain
from gdlint.kinds.release_train.capacity import Load, stretches
from gdlint.kinds.release_train.model import ReleaseTrain
from gdlint.kinds.release_train.what_ifs import pulled_in, with_capacity
from gdlint.language.message import Message

MAX_DAILY_ROWS = 1_000_000
"""This is about all that a spreadsheet opens."""

WHAT_IFS: dict[str, WhatIf] = {"team": with_capacity, "pull-in": pulled_in}


def measures(train: ReleaseTrain) -> Iterator[Measure]:
    # A schedule that was only partly understood is not known to hold.
    is_unclear = train.shape_faults or train.symbols.unknown or any(train.versions.repeats())
    fails = is_unclear or train.inversions or train.cycles or train.short_gaps or train.conflicts
    span = _span(train)
    days_over = [0] * len(train.capacities)
    for team, conflict in train.conflicts:
        days_over[team] += conflict.last_day - conflict.first_day + 1
    yield Measure(
        "verdict", Message("Verdict"), "FAIL" if fails else "OK", Message("FAIL") if fails else Message("OK")
    )
    yield Measure("versions", Message("Versions"), len(train.versions.numbers))
    yield Measure("makespanDays", Message("Days from start to end"), span[1] - span[0] if span else None)
    yield Measure("conflictDays", Message("Team-days over capacity"), sum(days_over))
    yield _dependency_violations(train)
    cycles = [[train.ids[version] for version in group] for group in train.cycles]
    shown = MeasureTable([Message("Versions")], [[cycle] for cycle in cycles])
    yield Measure("dependencyCycles", Message("Dependency cycles"), cycles, shown)
    yield _gap_violations(train)
    yield _conflict_ranges(train)
    yield _teams(train, days_over)


def _span(train: ReleaseTrain) -> tuple[int, int] | None:
    """Returns the first milestone and the last."""
    days = [day for version in train.versions.defined for day in train.days[version].values()]
    return (min(days), max(days)) if days else None


def _listing(
    key: str, label: Message, columns: dict[str, Message], rows: Iterable[Sequence[ShownValue]]
) -> Measure:
    table = MeasureTable(list(columns.values()), list(rows))
    return Measure(key, label, [dict(zip(columns, row, strict=True)) for row in table.rows], table)


def _dependency_violations(train: ReleaseTrain) -> Measure:
    columns = {
        "from": Message("Comes first"),
        "to": Message("Waits for it"),
        "required": Message("Earliest kickoff"),
        "actual": Message("Kickoff"),
        "shortByDays": Message("Days short"),
    }
    rows = dict.fromkeys(
        (train.ids[source], train.ids[target], train.written(earliest), train.written(day), earliest - day)
        for _, source, target, earliest, day in train.inversions
    )
    return _listing("dependencyViolations", Message("Kickoffs too early"), columns, rows)


def _gap_violations(train: ReleaseTrain) -> Measure:
    columns = {
        "version": Message("Version"),
        "from": Message("Milestone"),
        "to": Message("Next milestone"),
        "required": Message("Minimum"),
        "actual": Message("Days between"),
        "shortByDays": Message("Days short"),
    }
    rows = (
        (train.ids[version], earlier, later, required, actual, required - actual)
        for version, earlier, later, required, actual in sorted(train.short_gaps, key=lambda gap: gap.version)
    )
    return _listing("gapViolations", Message("Milestones too close"), columns, rows)


def _conflict_ranges(train: ReleaseTrain) -> Measure:
    columns = {
        "team": Message("Team"),
        "fromDay": Message("First day"),
        "toDay": Message("Last day"),
        "peakLoad": Message("Peak load"),
        "capacity": Message("Capacity"),
    }
    rows = (
        (
            train.teams.name(team),
            train.written(first),
            train.written(last),
            plain(peak),
            _capacity(train, team),
        )
        for team, (first, last, peak, _) in train.conflicts
    )
    return _listing("conflictRanges", Message("Teams over capacity"), columns, rows)


def _teams(train: ReleaseTrain, days_over: list[int]) -> Measure:
    columns = {
        "team": Message("Team"),
        "capacity": Message("Capacity"),
        "peakLoad": Message("Peak load"),
        "conflictDays": Message("Days over"),
    }
    peaks = [max((stretch.load for stretch in stretches(booked)), default=0) for booked in train.bookings]
    rows = (
        (train.teams.name(team), _capacity(train, team), plain(peak), days_over[team])
        for team, peak in enumerate(peaks)
    )
    return _listing("teams", Message("Teams"), columns, rows)


def _capacity(train: ReleaseTrain, team: int) -> float | None:
    capacity = train.capacities[team]
    return None if capacity is None else plain(capacity)


def sheet(train: ReleaseTrain) -> CsvTable:
    columns = ("day", "team", "load", "capacity", "over")
    start, end = _span(train) or (0, 0)
    changes = [_load_changes(train, team, start) for team in range(len(train.capacities))]
    if (end - start) * len(changes) <= MAX_DAILY_ROWS:
        return CsvTable(columns, _daily_rows(train, changes, range(start, end) if changes else range(0)))
    days = sorted((day, team) for team, loads in enumerate(changes) for day in loads)
    note = Message(
        "a row for each day and team would make over {limit} rows, "
        "so a team has a row only on the days when its load changes",
        limit=MAX_DAILY_ROWS,
    )
    return CsvTable(columns, ((train.written(day), *changes[team][day]) for day, team in days), note)


_Cells = tuple[Any, ...]
"""This is a row without its day."""


def _load_changes(train: ReleaseTrain, team: int, start: int) -> dict[int, _Cells]:
    """Returns a team's cells, from each day on which they may change."""
    loads: dict[int, Load] = {start: 0}
    for stretch in stretches(train.bookings[team]):
        loads |= {stretch.start: stretch.load, stretch.end: 0}
    name, capacity = train.teams.name(team), train.capacities[team]
    return {
        day: (
            name,
            plain(load),
            _capacity(train, team),
            None if capacity is None else plain(max(load - capacity, 0)),
        )
        for day, load in loads.items()
    }


def _daily_rows(train: ReleaseTrain, changes: list[dict[int, _Cells]], days: range) -> Iterator[_Cells]:
    current: list[_Cells] = [()] * len(changes)
    for day in days:
        current = [loads.get(day, cells) for loads, cells in zip(changes, current, strict=True)]
        written = train.written(day)
        yield from ((written, *cells) for cells in current)
