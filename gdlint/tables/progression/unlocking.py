"""What each record needs first, and which records can therefore never be unlocked."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from gdlint.analysis.graph import Graph
from gdlint.documents.paths import Place
from gdlint.tables.link.linked_file import Use
from gdlint.tables.link.linked_tables import LinkedTables

_STEPS_FOR_COUNTING = 2_000_000


class Need(NamedTuple):
    """A record needs one of the targets. A step between levels is written nowhere, and has no `use`."""

    node: int
    targets: list[int]
    use: Use | None
    places: list[int]


class Gap(NamedTuple):
    node: int
    before: int
    first_missing: int
    last_missing: int


class Deadlock(NamedTuple):
    path: Place
    """The group's last written reference."""
    cycle: list[int]
    blocked: int
    is_exact: bool
    """False if the count stopped early, as there are very many deadlocks."""


class Unlocking:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables

    @cached_property
    def _sequences(self) -> list[list[tuple[int, int]]]:
        """The number and the node of each record, in order, for each thing that has levels."""
        sequences: dict[object, list[tuple[int, int]]] = {}
        spaces = {part.namespace: part.table.sequence for part in self._tables.files}
        for space, place in spaces.items():
            for node in space.defined[::-1] if place is not None else ():
                name = self._tables.ids[node]
                fields = list(name) if isinstance(name, tuple) else [name]
                number = fields.pop(place or 0)
                assert isinstance(number, int)
                sequences.setdefault((space, *fields), []).append((number, node))
        return [sorted(sequence) for sequence in sequences.values()]

    @cached_property
    def steps(self) -> list[tuple[int, int]]:
        """Each record of a sequence, with the one before it."""
        return [
            (node, before) for sequence in self._sequences for (_, before), (_, node) in pairwise(sequence)
        ]

    def _may_be_filled(self, node: int, number: int) -> bool:
        """Whether a record that could not be read may be the missing one."""
        space, name = self._tables.namespace_of(node), self._tables.ids[node]
        place, fields = (
            self._tables.table_of(node).sequence or 0,
            name if isinstance(name, tuple) else (name,),
        )
        missing = (*fields[:place], number, *fields[place + 1 :])
        return not space.complete or space.may_hide(missing)

    def is_step(self, edge: tuple[int, int]) -> bool:
        return self._before.get(edge[0]) == edge[1]

    @cached_property
    def _before(self) -> dict[int, int]:
        return dict(self.steps)

    @cached_property
    def gaps(self) -> list[Gap]:
        return [
            Gap(node, before, low + 1, high - 1)
            for sequence in self._sequences
            for (low, before), (high, node) in pairwise(sequence)
            if high > low + 1 and not self._may_be_filled(node, low + 1)
        ]

    @cached_property
    def graph(self) -> Graph:
        """From each record to all that it may need."""
        links = (link for use in self._tables.uses_as("requires", "requires-any") for link in use.links())
        edges = [(source, target) for source, target, _ in links if target is not None]
        return Graph(len(self._tables.ids), edges + self.steps if edges else [])

    @cached_property
    def _needs(self) -> dict[int, list[Need]]:
        needs = [Need(node, [before], None, []) for node, before in self.steps]
        for use in self._tables.uses_as("requires"):
            needs += [
                Need(node, [target], use, [place])
                for node, target, place in use.links()
                if target is not None
            ]
        for use in self._tables.uses_as("requires-any"):
            choices: dict[int, dict[int, int | None]] = {}
            for node, target, place in use.links():
                choices.setdefault(node, {})[place] = target
            for node, choice in choices.items():
                # An unknown or external choice may be the way in.
                if len(targets := [target for target in choice.values() if target is not None]) == len(
                    choice
                ):
                    needs.append(Need(node, targets, use, list(choice)))
        by_node: dict[int, list[Need]] = {}
        for need in needs:
            by_node.setdefault(need.node, []).append(need)
        return by_node

    def _unmet(self, nodes: Collection[int]) -> list[Need]:
        """Unlocks all that it can among some records, taking every other record as unlocked."""
        inside = set(nodes)
        needs = [
            need for node in nodes for need in self._needs.get(node, ()) if inside.issuperset(need.targets)
        ]
        waiting = Counter(need.node for need in needs)
        meets: dict[int, list[int]] = {}
        for number, need in enumerate(needs):
            for target in need.targets:
                meets.setdefault(target, []).append(number)
        unlocked, met = [node for node in nodes if not waiting[node]], set()
        for node in unlocked:
            for number in meets.get(node, ()):
                if number not in met:
                    met.add(number)
                    waiting[needs[number].node] -= 1
                    if not waiting[needs[number].node]:
                        unlocked.append(needs[number].node)
        return [need for number, need in enumerate(needs) if number not in met]

    @cached_property
    def _stuck_groups(self) -> list[tuple[list[int], list[Need]]]:
        """Groups that stay locked by themselves, not just because they lie behind another one."""
        stuck = []
        pending = self.graph.cyclic_groups() if self._tables.uses_as("requires", "requires-any") else []
        for group in pending:
            unmet = self._unmet(group)
            smaller = [[group[n] for n in part] for part in _graph_of(group, unmet).cyclic_groups()]
            if smaller == [group]:
                stuck.append((group, unmet))
            else:
                pending += smaller
        return stuck

    @cached_property
    def deadlock_of(self) -> dict[int, int]:
        return {node: number for number, (group, _) in enumerate(self._stuck_groups) for node in group}

    def deadlocks(self) -> Iterator[Deadlock]:
        if not self._stuck_groups:
            return
        everything = range(len(self._tables.ids))
        waited_for = _graph_of(everything, self._unmet(everything)).reversed
        limit = max(_STEPS_FOR_COUNTING // len(self._stuck_groups), 10)
        for group, unmet in self._stuck_groups:
            written = [
                (not need.use.file.is_base, need.use.place(place), need.node, target)
                for need in unmet
                if need.use
                for target, place in zip(need.targets, need.places, strict=True)
            ]
            _, path, node, target = max(
                written, key=lambda link: (link[0], self._tables.written_order(link[1]))
            )
            cycle = _graph_of(group, unmet).cycle_through(
                group.index(node), group.index(target), range(len(group))
            )
            blocked = len(waited_for.search(group, limit=limit))
            yield Deadlock(path, [group[n] for n in cycle], blocked, blocked < limit)

    def redundancies(self) -> Iterator[tuple[Place, int, int]]:
        """Each `requires` that another of its record implies: its path, its target and that other."""
        firm = {
            node: [need for need in needs if not need.use or need.use.reference.role == "requires"]
            for node, needs in self._needs.items()
        }
        edges = [(node, need.targets[0]) for node, needs in firm.items() for need in needs]
        for node, target, other in Graph(len(self._tables.ids), edges).shortcuts():
            for need in firm[node]:
                if need.use and need.targets == [target]:
                    yield need.use.place(need.places[0]), target, other


def _graph_of(nodes: Collection[int], needs: list[Need]) -> Graph:
    """Its nodes are places in `nodes`."""
    place = {node: n for n, node in enumerate(nodes)}
    return Graph(len(nodes), ((place[need.node], place[target]) for need in needs for target in need.targets))
