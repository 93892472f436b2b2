"""Models stages, and what flows between them. A stage is known by its index in `stages`."""

from collections.abc import Callable
from functools import cached_property

from gdlint.analysis.graph import Graph, Parents, known_edges
from gdlint.core.blame import last_groups
from gdlint.core.finding import Finding
from gdlint.core.model import SchemaModel
from gdlint.core.symbols import Column, Namespace
from gdlint.language.message import NO_WORDS, Message


class CoreLoop(SchemaModel):
    def read(self) -> None:
        self.stages = self.define(Message("stage"), "stages")
        self.ids = self.stages.definitions.names
        root = Column([self.data.get("root")], lambda _: ("root",))
        [self.root] = self.symbols.refer(root, self.stages, is_essential=True).targets
        self._from, self._to = self.edges("edges", self.stages)
        self.sources, self.targets = self._from.targets, self._to.targets
        self.flow = Graph(len(self.ids), known_edges(self.sources, self.targets))
        has_lost_edges = self._from.unclear or self._to.unclear
        self.complete = self.root is not None and self.has("edges") and not has_lost_edges

    @cached_property
    def _loose_ends(self) -> set[int | None]:
        """These stages have an edge to an unknown stage, which another rule reports."""
        return {self.sources[index] for index in self._to.in_doubt}

    @cached_property
    def dangling_sinks(self) -> list[int]:
        if not self.has("edges") or self._from.unclear:
            return []
        return [
            stage
            for stage in self.stages.defined
            if (exits := self.flow.successors[stage]).count(stage) == len(exits)
            and stage not in self._loose_ends
        ]

    @cached_property
    def _shown_sinks(self) -> set[int]:
        findings = {sink: Finding(self.stages.path(sink), NO_WORDS) for sink in self.dangling_sinks}
        return {sink for sink, finding in findings.items() if self.excuses("dangling-sink", finding)}

    @cached_property
    def reachable(self) -> Parents:
        return self.flow.search([] if self.root is None else [self.root])

    @cached_property
    def returning(self) -> Parents:
        """These are the stages that lead back to the root."""
        return self.flow.reversed.search([] if self.root is None else [self.root])

    @cached_property
    def stranded_feeders(self) -> Graph:
        """Its edges lead from each stage to those that feed it and never lead back to the root."""
        stranded = self.reachable.keys() - self.returning.keys()
        edges = dict.fromkeys((target, source) for source, target in self.flow.edges() if source in stranded)
        return Graph(len(self.ids), edges)

    @cached_property
    def undirected(self) -> Graph:
        return Graph(len(self.ids), [*self.flow.edges(), *self.flow.reversed.edges()])

    @cached_property
    def _not_reached(self) -> list[int]:
        passed = {*self.reachable, *self._shown_sinks}
        return [stage for stage in self.stages.defined if stage not in passed] if self.complete else []

    @cached_property
    def _joined(self) -> Parents:
        return self.undirected.search(self.reachable)

    @cached_property
    def disconnected(self) -> list[int]:
        return [stage for stage in self._not_reached if stage not in self._joined]

    @cached_property
    def unreachable(self) -> list[int]:
        return [stage for stage in self._not_reached if stage in self._joined]

    def broken_loops(self, is_shown: Callable[[list[int]], bool]) -> list[list[int]]:
        """Returns the groups that never lead back to the root, nor to a fault that the user is shown."""
        if not self.complete or self.reachable.keys() <= self.returning.keys():
            return []
        sinks = set(self.dangling_sinks)

        def is_broken_loop(group: list[int]) -> bool:
            return group[0] not in sinks and self._loose_ends.isdisjoint(group)

        def excuses(group: list[int]) -> bool:
            if is_broken_loop(group):
                return is_shown(group)
            return group[0] not in sinks or group[0] in self._shown_sinks

        stranded = [stage for stage in self.reachable if stage not in self.returning]
        return list(filter(is_broken_loop, last_groups(self.flow, stranded, excuses)))

    @cached_property
    def main_cycle(self) -> list[int]:
        """This is the shortest way from the root round to the root, or nothing."""
        return [] if self.root is None else self.flow.shortest_cycle(self.root)

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        feeders = [self.ids[stage] for stage in dict.fromkeys(self.flow.reversed.successors[number])]
        fed = [self.ids[stage] for stage in dict.fromkeys(self.flow.successors[number])]
        cycle = [self.ids[stage] for stage in self.flow.shortest_cycle(number)]
        return [
            Message("Fed by: {stages!r}", stages=feeders) if feeders else Message("Nothing feeds it."),
            Message("Feeds: {stages!r}", stages=fed) if fed else Message("Nothing leaves it."),
            Message("Shortest loop: {path!r:chain}", path=cycle) if cycle else Message("It is on no loop."),
        ]
