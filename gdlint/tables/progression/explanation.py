"""How a record is got from the start, or what blocks it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gdlint.analysis.closure import Closure
from gdlint.analysis.graph import Parents, route
from gdlint.core.finding import MAX_RELATED, Finding
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import wording
from gdlint.tables.progression.locks import Locks
from gdlint.tables.progression.needs import INSIDE, LEVEL, WAY_IN, Need, NeedGraph
from gdlint.tables.progression.nodes import Tie
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.shortages import shortages
from gdlint.tables.progression.wording import Stage


class Obstacle(NamedTuple):
    waits: list[Stage]
    """From the record that was asked about to the cause."""
    rule: str
    cause: Finding


class Explanations:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._graph, self._locks = tables.derived(NeedGraph), tables.derived(Locks)
        self._nodes = self._graph.nodes
        self._closure: Closure = self._locks.closure()
        self._when = {node: turn for turn, node in enumerate(self._closure.order)}
        self._needs_of: dict[int, list[int]] = {}
        for index, need in enumerate(self._locks.needs):
            self._needs_of.setdefault(need.owner, []).append(index)

    def _met(self, node: int) -> list[tuple[Need, int]]:
        """Returns the needs of a node that can be had, each with the option that meets it soonest."""
        pairs = (
            (self._locks.needs[index], self._closure.met_by[index]) for index in self._needs_of.get(node, ())
        )
        return [(need, option) for need, option in pairs if option is not None]

    def _on_the_way(self, node: int) -> list[int]:
        """Returns all that a node takes, each after what it takes in turn."""
        found, seen = [node], {node}
        for one in found:
            new = dict.fromkeys(option for _, option in self._met(one) if option not in seen)
            seen.update(new)
            found += new
        return sorted(found, key=lambda one: self._when.get(one, -1))

    def main_line(self, node: int) -> list[Message]:
        """Returns the longest chain in the shortest way to a node that can be had."""
        line = [node]
        while met := self._met(line[-1]):
            line.append(max((option for _, option in met), key=lambda one: self._when.get(one, -1)))
        named = [one for one in reversed(line) if self._nodes.has_id(one) or one == line[-1]]
        return [self._nodes.name(one) for one in named if one not in self._nodes.owners]

    def stages(self, node: int) -> list[Stage]:
        """Returns the way with the fewest rounds of unlocking, or nothing if there is no way."""
        if not self._closure.has(node):
            return []
        nodes = self._on_the_way(node)
        deeds: dict[int, list[Message]] = {one: [] for one in nodes if one not in self._nodes.owners}
        for one in nodes:
            own = [
                self._deed(need, option)
                for need, option in self._met(one)
                if need.kind != WAY_IN and option not in self._nodes.owners
            ]
            own += [self._outside_deed(tie) for tie in self._outside.get(one, ())]
            deeds[self._nodes.owners.get(one, one)] += own
        given = set()
        for one in nodes:
            for need, option in self._met(one):
                if need.kind == WAY_IN and (tie := need.tie_to(option)):
                    given.add(one)
                    deeds[option].append(self._outcome(tie, one))
        return [
            Stage(one, self._nodes.place(one), self._told(one, own))
            for one, own in deeds.items()
            if own or one not in given
        ]

    def _told(self, node: int, deeds: list[Message]) -> Message:
        name = self._nodes.full_name(node)
        if deeds:
            return Message("{name} {deeds:steps}", name=name, deeds=deeds)
        if node in self._tables.derived(Reach).roots:
            return Message("{name} is there from the start", name=name)
        if self._nodes.has_id(node) and self._nodes.table(node).is_external(self._tables.ids[node]):
            return Message("{name} is external, so it is taken for granted", name=name)
        return Message("{name} needs nothing", name=name)

    def _deed(self, need: Need, option: int) -> Message:
        name = wording.wanted(self._nodes, need, option)
        if need.kind == INSIDE:
            return Message("lies inside {name}", name=name)
        if need.kind == LEVEL:
            return Message("comes after {name}", name=name)
        return (
            Message("spends {name}", name=name)
            if need.kind == "spends"
            else Message("needs {name}", name=name)
        )

    def _outside_deed(self, tie: Tie) -> Message:
        name = wording.counted(
            tie.amount, Message("{name!r}", name=tie.use.resolved.column.names[tie.position])
        )
        return (
            Message("spends {name}", name=name)
            if tie.role == "spends"
            else Message("needs {name}", name=name)
        )

    def _outcome(self, tie: Tie, target: int) -> Message:
        if tie.role == "gives":
            return Message("gives {name}", name=wording.counted(tie.amount, self._nodes.name(target)))
        return Message("leads to {name}", name=self._nodes.name(target))

    @cached_property
    def _outside(self) -> dict[int, list[Tie]]:
        """The external and unknown ids that each node cannot do without."""
        outside: dict[int, list[Tie]] = {}
        for tie in self._graph.taken_for_granted:
            outside.setdefault(tie.source, []).append(tie)
        return outside

    def obstacles(self, node: int) -> list[Obstacle]:
        """Returns what blocks a node, the nearest causes first."""
        found = self._on_an_open_way(node) if self._closure.has(node) else self._locked(node)
        return list(islice(found, MAX_RELATED))

    def _on_an_open_way(self, node: int) -> Iterator[Obstacle]:
        """The closure takes unknown ids and counts for granted, so its way may still fail."""
        way = self._on_the_way(node)
        unknown = {(id(one.references), one.position) for one in self._tables.symbols.unknown}
        for tie in (tie for one in way for tie in self._outside.get(one, ())):
            if (id(tie.use.resolved), tie.position) in unknown:
                name = tie.use.resolved.column.names[tie.position]
                message = Message("there is no {noun} {name!r}", noun=tie.use.reference.targets, name=name)
                yield Obstacle([], "unknown-reference", Finding(tie.place, message))
        on_it = set(way)
        yield from (
            Obstacle([], "no-source", found) for one, found in shortages(self._tables) if one in on_it
        )

    def _locked(self, node: int) -> Iterator[Obstacle]:
        locks, reach = self._locks, self._tables.derived(Reach)
        knot_of = {locks.needs[index].owner: knot for knot in locks.knots for index in knot}
        parents: Parents = {node: None}
        queue, passed, told = [node], list[Need](), set[int]()
        unreachable = set(reach.unreachable)
        for one in queue:
            unmet = [locks.needs[n] for n in self._needs_of.get(one, ()) if n not in self._closure.met_by]
            if one in unreachable:
                rule, cause = "unreachable-record", reach.unreachable_finding(one)
            elif any(not need.options for need in unmet):
                message = Message("nothing gives {name}", name=self._nodes.full_name(one))
                rule, cause = "no-source", Finding(self._nodes.place(one), message)
            elif one in knot_of:
                if knot_of[one][0] in told:
                    continue
                told.add(knot_of[one][0])
                rule, cause = "dependency-cycle", locks.knot_finding(knot_of[one])
            else:
                passed += unmet
                new = dict.fromkeys(
                    option for need in unmet for option in need.options if option not in parents
                )
                parents.update(dict.fromkeys(new, one))
                queue += new
                continue
            yield Obstacle(wording.waits(self._nodes, route(parents, one), passed), rule, cause)
