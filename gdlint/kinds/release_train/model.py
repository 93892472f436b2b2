"""Models versions, their days and their teams. A version is known by its index in `versions`."""

from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from gdlint.analysis.graph import Graph, known_edges, last_edges
from gdlint.core.finding import Finding, group_subject, value_subject
from gdlint.core.model import SchemaModel, exact
from gdlint.core.symbols import Column, Namespace
from gdlint.documents.paths import KEY, Path
from gdlint.kinds.release_train.capacity import Booking, Conflict, Load, conflicts, stretches
from gdlint.language.message import NO_WORDS, Message

MILESTONES = ("kickoff", "designLock", "featureLock", "contentFreeze", "launch")
_GAPS = {
    f"{earlier}To{later[0].upper()}{later[1:]}": (earlier, later) for earlier, later in pairwise(MILESTONES)
}


class Dependency(NamedTuple):
    position: int
    source: int
    target: int
    required: int
    """This is the first day on which the target may kick off."""
    actual: int


class Cycle(NamedTuple):
    """Versions wait for each other. The last of their dependencies is blamed."""

    group: set[int]
    position: int
    source: int
    target: int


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
        self._doubtful_dependencies = sources.in_doubt | targets.in_doubt
        self.complete = self.has("versions") and self.has("teamCapacity") and self.has("train")
        self._read_days()
        self._read_teams()

    def _read_days(self) -> None:
        written = [milestones or {} for milestones in self.values("versions", "milestones")]
        forms = [
            isinstance(day, str) for days in written for day in map(days.get, MILESTONES) if day is not None
        ]
        dates, numbers = forms.count(True), forms.count(False)
        # The commoner form counts, and at a tie the first.
        self.uses_dates = dates > numbers or (dates == numbers and any(forms[:1]))
        self.days: list[dict[str, int]] = [
            {
                name: day
                for name in MILESTONES
                if (day := self._day(version, name, days.get(name))) is not None
            }
            for version, days in enumerate(written)
        ]
        """These are the good milestones of each version. A date is held as its ordinal."""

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
        self.reject(Finding(self.path(version, milestone), message, help, subject=value_subject(written)))
        return None

    def _read_teams(self) -> None:
        capacities = self.data.get("teamCapacity") or {}
        names = list(capacities)
        self.teams = self.symbols.define(
            Message("team"), Column(names, lambda index: ("teamCapacity", names[index], KEY))
        )
        self.teams.complete = self.has("teamCapacity")
        self.capacities: list[Load | None] = [
            None if capacity is None else exact(capacity) for capacity in capacities.values()
        ]
        loads = self.values("versions", "teamLoad")
        self._loads = [
            (version, key, load) for version, teams in enumerate(loads) for key, load in (teams or {}).items()
        ]
        column = Column([key for _, key, _ in self._loads], self._path_of_load)
        self._loaded_teams = self.symbols.refer(column, self.teams).targets

    def _path_of_load(self, index: int) -> Path:
        version, key, _ = self._loads[index]
        return "versions", version, "teamLoad", key, KEY

    def path(self, version: int, milestone: str) -> Path:
        return "versions", version, "milestones", milestone

    def written(self, day: int) -> int | str:
        """Returns a day in the form that the file uses."""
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
        """There is a list for each team."""
        bookings: list[list[Booking]] = [[] for _ in self.capacities]
        counted = set(self.versions.defined)
        for (version, key, load), team in zip(self._loads, self._loaded_teams, strict=True):
            start, end = self.days[version].get("kickoff"), self.days[version].get("launch")
            if team is None or not load or version not in counted:
                continue
            if start is not None and end is not None and start < end:
                bookings[team].append(Booking(start, version, end, exact(load), key))
        return bookings

    @cached_property
    def conflicts(self) -> list[tuple[int, Conflict]]:
        """Each comes with its team."""
        return [
            (team, conflict)
            for team, capacity in enumerate(self.capacities)
            if capacity is not None
            for conflict in conflicts(self.bookings[team], capacity)
        ]

    @cached_property
    def waits(self) -> Graph:
        """Its edges lead from each version to those that depend on it."""
        return Graph(len(self.ids), known_edges(self.sources, self.targets))

    @cached_property
    def cycles(self) -> list[list[int]]:
        return self.waits.cyclic_groups()

    @cached_property
    def blamed_cycles(self) -> list[Cycle]:
        ends = enumerate(zip(self.sources, self.targets, strict=True))
        edges = (
            (index, source, target)
            for index, (source, target) in ends
            if source is not None and target is not None
        )
        return [Cycle(group, *edge) for edge, group in last_edges(self.cycles, edges)]

    def cycle_finding(self, cycle: Cycle, message: Message, help: Message | None = None) -> Finding:
        subject = group_subject(self.ids[version] for version in cycle.group)
        return Finding(
            ("dependencies", cycle.position, "to"), message, help, subject=subject, is_of_group=True
        )

    @cached_property
    def _shown_cycle_of(self) -> dict[int, int]:
        """The days of versions that wait for each other are not judged while the user is shown the cycle."""
        return {
            version: cycle.position
            for cycle in self.blamed_cycles
            if self.excuses("dependency-cycle", self.cycle_finding(cycle, NO_WORDS))
            for version in cycle.group
        }

    @cached_property
    def joined(self) -> set[frozenset[int | None]]:
        """These are the two ends of each dependency. An end that is in doubt is None."""
        ends = enumerate(zip(self.sources, self.targets, strict=True))
        return {
            frozenset(pair)
            for index, pair in ends
            if None not in pair or index in self._doubtful_dependencies
        }

    @cached_property
    def dependencies(self) -> list[Dependency]:
        """These can be judged: they are well formed, and no part of a cycle."""
        dependencies = []
        for index, record in enumerate(self.records("dependencies")):
            source, target, wait = self.sources[index], self.targets[index], record.get("minDays", 0)
            if source is None or target is None or wait is None:
                continue
            if record.get("rule") is None and self.is_in_doubt(("dependencies", index, "rule")):
                continue
            lock, kickoff = self.days[source].get("featureLock"), self.days[target].get("kickoff")
            if (
                lock is not None
                and kickoff is not None
                and self._shown_cycle_of.get(source, -1) != self._shown_cycle_of.get(target)
            ):
                dependencies.append(Dependency(index, source, target, lock + wait, kickoff))
        return dependencies

    @cached_property
    def inversions(self) -> list[Dependency]:
        return [dependency for dependency in self.dependencies if dependency.actual < dependency.required]

    @cached_property
    def short_gaps(self) -> list[ShortGap]:
        minimums = self.train.get("minGapDays") or {}
        short_gaps = []
        for key, (earlier, later) in _GAPS.items():
            for version in self.versions.defined:
                days = self.days[version]
                if earlier not in days or later not in days:
                    continue
                required = (minimums.get(key) or 0) if self.is_planned(version) else 0
                if (actual := days[later] - days[earlier]) < required:
                    short_gaps.append(ShortGap(version, earlier, later, required, actual))
        return short_gaps

    def is_planned(self, version: int) -> bool:
        """Returns False for a hotfix, which keeps neither the gaps nor the cadence."""
        return self.kinds[version] not in ("hotfix", None)

    @cached_property
    def launch_order(self) -> list[int]:
        planned = [
            version
            for version in self.versions.defined
            if self.is_planned(version) and "launch" in self.days[version]
        ]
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
        before = [one.actual - one.required for one in self.dependencies if one.target == number]
        after = [one.actual - one.required for one in self.dependencies if one.source == number]
        if before:
            lines.append(Message("Slack after what it depends on: {days:day|days}.", days=min(before)))
        if after:
            lines.append(Message("Slack before what depends on it: {days:day|days}.", days=min(after)))
        return lines
