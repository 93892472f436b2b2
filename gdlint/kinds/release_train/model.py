"""Versions, their days and their teams. A version is known by its place in `versions`."""

from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from gdlint.analysis.graph import Graph, known_edges
from gdlint.core.finding import Finding
from gdlint.core.model import SchemaModel, exact
from gdlint.core.symbols import Column, Namespace
from gdlint.documents.paths import KEY, Path
from gdlint.kinds.release_train.capacity import Booking, Conflict, Load, conflicts, stretches
from gdlint.language.message import Message

MILESTONES = ("kickoff", "designLock", "featureLock", "contentFreeze", "launch")
_GAPS = {f"{a}To{b[0].upper()}{b[1:]}": (a, b) for a, b in pairwise(MILESTONES)}


class Dependency(NamedTuple):
    place: int
    source: int
    target: int
    required: int
    """The first day on which the target may kick off."""
    actual: int


class ShortGap(NamedTuple):
    version: int
    earlier: str
    later: str
    required: int
    actual: int


class ReleaseTrain(SchemaModel):
    def read(self) -> None:
        self.versions = self.define(Message("version"), "versions")
        self.ids = self.versions.definitions.names
        self.kinds = self.words("versions", "kind")
        self.train = self.data.get("train") or {}
        sources, targets = self.edges("dependencies", self.versions)
        self.sources, self.targets = sources.targets, targets.targets
        self.complete = self.has("versions") and self.has("teamCapacity") and self.has("train")
        self._read_days()
        self._read_teams()

    def _read_days(self) -> None:
        written = [milestones or {} for milestones in self.values("versions", "milestones")]
        forms = [
            isinstance(day, str) for days in written for day in map(days.get, MILESTONES) if day is not None
        ]
        lead = 2 * sum(forms) - len(forms)
        self.uses_dates = lead > 0 or (lead == 0 and any(forms[:1]))
        self.days: list[dict[str, int]] = [
            {
                name: day
                for name in MILESTONES
                if (day := self._day(version, name, days.get(name))) is not None
            }
            for version, days in enumerate(written)
        ]
        """The good milestones of each version. A date is held as its ordinal."""

    def _day(self, version: int, milestone: str, written: int | str | None) -> int | None:
        if written is None:
            return None
        if isinstance(written, str) != self.uses_dates:
            form = Message("dates") if self.uses_dates else Message("day numbers")
            message = Message(
                "the other milestones are {form}, but this one is {found!r}", form=form, found=written
            )
        elif isinstance(written, int):
            return written
        else:
            try:
                return date.fromisoformat(written).toordinal()
            except ValueError:
                message = Message("there is no such date as {found!r}", found=written)
        help = Message("write all milestones as day numbers, or all as YYYY-MM-DD")
        self.shape_faults.append(Finding(self.path(version, milestone), message, help))
        return None

    def _read_teams(self) -> None:
        capacities = self.data.get("teamCapacity") or {}
        names = list(capacities)
        self.teams = self.symbols.define(
            Message("team"), Column(names, lambda n: ("teamCapacity", names[n], KEY))
        )
        self.teams.complete = self.has("teamCapacity")
        self.capacities: list[Load | None] = [None if n is None else exact(n) for n in capacities.values()]
        loads = self.values("versions", "teamLoad")
        self._loads = [
            (version, key, load) for version, teams in enumerate(loads) for key, load in (teams or {}).items()
        ]
        column = Column(
            [key for _, key, _ in self._loads],
            lambda n: ("versions", self._loads[n][0], "teamLoad", self._loads[n][1], KEY),
        )
        self._loaded_teams = self.symbols.refer(column, self.teams).targets

    def path(self, version: int, milestone: str) -> Path:
        return "versions", version, "milestones", milestone

    def written(self, day: int) -> int | str:
        """A day in the form that the file uses."""
        return (
            date.fromordinal(day).isoformat() if self.uses_dates and 0 < day <= date.max.toordinal() else day
        )

    def when(self, day: int) -> Message:
        written = self.written(day)
        return (
            Message("day {day}", day=written) if isinstance(written, int) else Message("{date}", date=written)
        )

    @cached_property
    def bookings(self) -> list[list[Booking]]:
        """For each team."""
        bookings: list[list[Booking]] = [[] for _ in self.capacities]
        counted = set(self.versions.defined)
        for (version, key, load), team in zip(self._loads, self._loaded_teams, strict=True):
            start, end = self.days[version].get("kickoff"), self.days[version].get("launch")
            if (
                team is not None
                and load
                and version in counted
                and start is not None
                and end is not None
                and start < end
            ):
                bookings[team].append(Booking(start, version, end, exact(load), key))
        return bookings

    @cached_property
    def conflicts(self) -> list[tuple[int, Conflict]]:
        """Each with its team."""
        return [
            (team, conflict)
            for team, capacity in enumerate(self.capacities)
            if capacity is not None
            for conflict in conflicts(self.bookings[team], capacity)
        ]

    @cached_property
    def waits(self) -> Graph:
        """From each version to those that depend on it."""
        return Graph(len(self.ids), known_edges(self.sources, self.targets))

    @cached_property
    def cycles(self) -> list[list[int]]:
        return self.waits.cyclic_groups()

    @cached_property
    def cycle_of(self) -> dict[int | None, int]:
        return {version: number for number, group in enumerate(self.cycles) for version in group}

    @cached_property
    def dependencies(self) -> list[Dependency]:
        """Those that can be judged: well formed, and not part of a cycle."""
        dependencies = []
        for place, record in enumerate(self.records("dependencies")):
            source, target, wait = self.sources[place], self.targets[place], record.get("minDays", 0)
            if source is None or target is None or wait is None or record.get("rule") is None:
                continue
            lock, kickoff = self.days[source].get("featureLock"), self.days[target].get("kickoff")
            if (
                lock is not None
                and kickoff is not None
                and self.cycle_of.get(source, -1) != self.cycle_of.get(target)
            ):
                dependencies.append(Dependency(place, source, target, lock + wait, kickoff))
        return dependencies

    @cached_property
    def inversions(self) -> list[Dependency]:
        return [dependency for dependency in self.dependencies if dependency.actual < dependency.required]

    @cached_property
    def short_gaps(self) -> list[ShortGap]:
        minimums = self.train.get("minGapDays") or {}
        return [
            ShortGap(version, earlier, later, required, days[later] - days[earlier])
            for gap, (earlier, later) in _GAPS.items()
            for version in self.versions.defined
            if earlier in (days := self.days[version]) and later in days
            if days[later] - days[earlier]
            < (required := (minimums.get(gap) or 0) if self.is_planned(version) else 0)
        ]

    def is_planned(self, version: int) -> bool:
        """A hotfix is not: it keeps neither the gaps nor the cadence."""
        return self.kinds[version] not in ("hotfix", None)

    @cached_property
    def launch_order(self) -> list[int]:
        planned = [v for v in self.versions.defined if self.is_planned(v) and "launch" in self.days[v]]
        return sorted(planned, key=lambda version: self.days[version]["launch"])

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        if namespace is self.teams:
            peak = max((stretch.load for stretch in stretches(self.bookings[number])), default=0)
            return [
                Message(
                    "Peak load {peak}, capacity {capacity!r}.", peak=peak, capacity=self.capacities[number]
                )
            ]
        days, lines = self.days[number], []
        if "kickoff" in days and "launch" in days:
            lines.append(
                Message(
                    "From {start} to {end}.", start=self.when(days["kickoff"]), end=self.when(days["launch"])
                )
            )
        before = [d.actual - d.required for d in self.dependencies if d.target == number]
        after = [d.actual - d.required for d in self.dependencies if d.source == number]
        if before:
            lines.append(Message("Slack after what it depends on: {days:day|days}.", days=min(before)))
        if after:
            lines.append(Message("Slack before what depends on it: {days:day|days}.", days=min(after)))
        return lines
