"""Records that need what comes only at a later rank."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from gdlint.analysis.closure import Closure
from gdlint.core.finding import Finding, Related
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.declaration import NEEDING
from gdlint.tables.progression.locks import Locks
from gdlint.tables.progression.needs import Need, NeedGraph
from gdlint.tables.progression.nodes import Tie
from gdlint.tables.progression.ranks import Rank, Ranks


class _Opening(NamedTuple):
    """The first rank at which something can be had, with a record of that rank on the way."""

    number: float
    gate: int


_Earliest = dict[int, _Opening]
"""It has the opening of each node, but not of those that can be had before the first rank."""


def _first_rank(need: Need, earliest: _Earliest) -> float:
    return min(earliest[option].number if option in earliest else -inf for option in need.options)


class Inversions:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._graph, self._locks = tables.derived(NeedGraph), tables.derived(Locks)
        self._nodes = self._graph.nodes
        self._ranks: dict[int, Rank] = {}
        for file in reversed(tables.files):
            for record, rank in tables.derived(Ranks).in_file(file).items():
                self._ranks.update(dict.fromkeys(self._nodes.in_file(file)[record], rank))
        self._ranked_needs = [
            index
            for index, need in enumerate(self._graph.needs)
            if need.owner in self._ranks and need.kind in NEEDING
        ]

    def findings(self) -> Iterator[Finding]:
        found = (*self._between_ranks(), *self._through_unranked())
        yield from {(finding.at, finding.subject): finding for finding in found}.values()

    def _between_ranks(self) -> Iterator[Finding]:
        for index in self._ranked_needs:
            need = self._graph.needs[index]
            own, needed = self._ranks[need.owner], self._ranks.get(need.options[0])
            if needed is None or not self._graph.is_firm(need):
                continue
            is_late = needed.number > own.number or (
                need.ties[0].use.reference.strict and needed.number == own.number
            )
            if is_late and index not in self._in_shown_knots:
                yield self._finding(need.ties[0], own, needed)

    @cached_property
    def _in_shown_knots(self) -> set[int]:
        """The needs that are left to the rule about cycles."""
        locks = self._locks
        shown = (
            knot for knot in locks.knots if self._tables.excuses("dependency-cycle", locks.knot_finding(knot))
        )
        return {index for knot in shown for index in knot}

    def _through_unranked(self) -> Iterator[Finding]:
        """Plays rank by rank. A need that is reported is then met, so that what follows from it is not."""
        needs = self._graph.needs
        asked = {
            n for n in self._ranked_needs if not all(option in self._ranks for option in needs[n].options)
        }
        if not asked:
            return
        judged_already = [index for index in self._ranked_needs if index not in asked]
        earliest = self._earliest(judged_already)
        late: dict[float, list[int]] = {}
        for index in sorted(asked):
            number = self._ranks[needs[index].owner].number
            if number < _first_rank(needs[index], earliest):
                late.setdefault(number, []).append(index)
        if not late:
            return
        hopeful = self._earliest(self._ranked_needs)
        for number, _, closure in self._play(judged_already):
            # First come the needs that no other record of this rank could meet, even if it were mended.
            late_here = late.get(number, [])
            hopeless = [index for index in late_here if _first_rank(needs[index], hopeful) > number]
            for indices in (hopeless, late_here):
                unmet = [index for index in indices if index not in closure.met_by]
                findings = {index: self._late_finding(needs[index], earliest) for index in unmet}
                yield from findings.values()
                closure.grant(n for n in unmet if self._tables.is_shown("dependency-inversion", findings[n]))

    def _play(self, granted: list[int]) -> Iterator[tuple[float, int, Closure]]:
        """Opens one rank after another. Yields it with how much was had before, and what is had now."""
        needs = self._locks.needs
        closure = Closure([*needs, *(Need(node, (), "rank") for node in self._ranks)])
        closure.grant([*self._locks.faults, *granted])
        gates: dict[float, list[int]] = {}
        for index, rank in enumerate(self._ranks.values(), len(needs)):
            gates.setdefault(rank.number, []).append(index)
        for number in sorted(gates):
            before = len(closure.order)
            closure.grant(gates[number])
            yield number, before, closure

    def _earliest(self, granted: list[int]) -> _Earliest:
        earliest: _Earliest = {}
        for number, before, closure in self._play(granted):
            for node in closure.order[before:]:
                if node in self._ranks and self._ranks[node].number == number:
                    earliest[node] = _Opening(number, node)
                else:
                    ways = (closure.met_by[index] for index in self._locks.needs_of[node])
                    earliest[node] = max(earliest[way] for way in ways if way in earliest)
        return earliest

    def _late_finding(self, need: Need, earliest: _Earliest) -> Finding:
        option = min(need.options, key=earliest.__getitem__)
        while option in self._nodes.owners:
            need = max(self._parts[option], key=lambda one: _first_rank(one, earliest))
            option = min(need.options, key=earliest.__getitem__)
        tie, (later, gate) = need.tie_to(option), earliest[option]
        assert tie
        own = self._ranks[tie.source]
        names = {"record": self._nodes.name(tie.source), "name": self._nodes.name(option)}
        message = Message(
            "{record} of rank {rank} needs {name}, which cannot be had before rank {later}, through {gate}",
            rank=own.number,
            later=later,
            gate=self._nodes.full_name(gate),
            **names,
        )
        related = [
            Related(self._ranks[node].place, Message("the rank of {name!r}", name=self._nodes.name(node)))
            for node in (tie.source, gate)
        ]
        help = Message("give {name} an earlier source, or move {record} later", **names)
        return Finding(tie.place, message, help, related, subject=self._tables.ids[option])

    @cached_property
    def _parts(self) -> dict[int, list[Need]]:
        parts: dict[int, list[Need]] = {}
        for need in self._graph.needs:
            if need.owner in self._nodes.owners:
                parts.setdefault(need.owner, []).append(need)
        return parts

    def _finding(self, tie: Tie, own: Rank, needed: Rank) -> Finding:
        assert tie.target is not None
        record = self._tables.record_id(self._nodes.place(tie.source))
        names = {
            "record": Message("this record") if record is None else record,
            "name": self._nodes.name(tie.target),
        }
        if needed.number == own.number:
            message = Message(
                "{record!r} requires {name}, which has the same rank, {rank}", rank=own.number, **names
            )
        else:
            message = Message(
                "{record!r} of rank {rank} requires {name}, which comes later, at rank {later}",
                rank=own.number,
                later=needed.number,
                **names,
            )
        related = {
            own.place: Message("the rank of {name!r}", name=names["record"]),
            needed.place: Message("the rank of {name!r}", name=names["name"]),
        }
        return Finding(
            tie.place,
            message,
            Message("move {name} earlier, or {record!r} later", **names),
            list(map(Related._make, related.items())),
            subject=self._tables.ids[tie.target],
        )
