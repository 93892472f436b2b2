"""How a record is got from the start, or what blocks it."""

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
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

_Deeds = dict[str, list[Message]]
_VERBS: dict[str, Callable[[list[Message]], Message]] = {
    INSIDE: lambda names: Message("lies inside {names}", names=names),
    LEVEL: lambda names: Message("comes after {names}", names=names),
    "requires": lambda names: Message("needs {names}", names=names),
    "spends": lambda names: Message("spends {names}", names=names),
    "gives": lambda names: Message("gives {names}", names=names),
    "leads-to": lambda names: Message("leads to {names}", names=names),
}


class Obstacle(NamedTuple):
    waits: list[Stage]
    """They lead from the record that was asked about to the cause."""
    rule: str
    cause: Finding


class Explanations:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._graph, self._locks = tables.derived(NeedGraph), tables.derived(Locks)
        self._nodes = self._graph.nodes
        self._closure: Closure = self._locks.closure()
        self._turn_of = {node: turn for turn, node in enumerate(self._closure.order)}
        self._needs_of = self._locks.needs_of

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
        return sorted(found, key=lambda one: (self._turn_of.get(one, -1), one))

    def main_line(self, node: int) -> list[Message]:
        """Returns the longest chain in the shortest way to a node that can be had."""
        line = [node]
        while met := self._met(line[-1]):
            line.append(max((option for _, option in met), key=lambda one: self._turn_of.get(one, -1)))
        named = [one for one in reversed(line) if self._nodes.has_id(one) or one == line[-1]]
        return [self._nodes.name(one) for one in named if one not in self._nodes.owners]

    def stages(self, node: int) -> list[Stage]:
        """Returns the way with the fewest rounds of unlocking, or nothing if there is no way."""
        if not self._closure.has(node):
            return []
        nodes, owners = self._nodes, self._nodes.owners
        way = [one for one in self._on_the_way(node) if one == node or not self._is_taken_for_granted(one)]
        deeds: dict[int, _Deeds] = {one: {verb: [] for verb in _VERBS} for one in way if one not in owners}
        given = set()
        for one in way:
            own_deeds = deeds[owners.get(one, one)]
            for need, option in self._met(one):
                tie = need.tie_to(option)
                if need.kind == WAY_IN and tie:
                    given.add(one)
                    deeds[option][tie.role].append(wording.counted(tie.amount, nodes.name(one)))
                elif need.kind != WAY_IN and option not in owners:
                    own_deeds[_verb(need.kind)].append(wording.wanted(nodes, need, option))
            for tie in self._outside.get(one, ()):
                name = Message("{name!r}", name=tie.use.resolved.column.names[tie.position])
                own_deeds[_verb(tie.role)].append(wording.counted(tie.amount, name))
        return [
            Stage(one, nodes.place(one), self._told(one, own))
            for one, own in deeds.items()
            if any(own.values()) or one not in given
        ]

    def _is_taken_for_granted(self, node: int) -> bool:
        """Returns whether a node is an external id that is only known because something gives it too."""
        return self._nodes.record(node) is None and node not in self._needs_of and self._is_external(node)

    def _is_external(self, node: int) -> bool:
        return self._nodes.has_id(node) and self._nodes.table(node).is_external(self._tables.ids[node])

    def _told(self, node: int, deeds: _Deeds) -> Message:
        parts = [_VERBS[verb](names) for verb, names in deeds.items() if names]
        if node in self._tables.derived(Reach).roots:
            parts.insert(0, Message("is there from the start"))
        elif not parts:
            parts = [Message("is external") if self._is_external(node) else Message("needs nothing")]
        return Message("{name} {deeds}", name=self._nodes.full_name(node), deeds=reduce(_joined, parts))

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


def _verb(kind: str) -> str:
    return "requires" if kind == "requires-any" else kind


def _joined(first: Message, second: Message) -> Message:
    return Message("{first}; {second}", first=first, second=second)
