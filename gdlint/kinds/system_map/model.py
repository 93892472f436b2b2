"""Models systems, and how they act on each other.

Systems, layers and couplings are known by their indices.
"""

import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gdlint.analysis.graph import Edge, Graph, last_edges
from gdlint.core.model import SchemaModel
from gdlint.core.symbols import Column, Namespace
from gdlint.language.message import Message


class Coupling(NamedTuple):
    position: int
    source: int
    target: int


class RunawayLoop(NamedTuple):
    group: set[int]
    last_coupling: Coupling
    cycle: list[int]
    """It runs through the last coupling."""


class SystemMap(SchemaModel):
    def read(self) -> None:
        self.layers = self.define(Message("layer"), "layers", None)
        self.systems = self.define(Message("system"), "systems")
        self.ids = self.systems.definitions.names
        layers = self.symbols.refer(self.column("systems", "layer"), self.layers)
        self.layer_of, self._doubtful_layers = layers.targets, layers.in_doubt
        self._from, self._to = self.edges("couplings", self.systems)
        self.sources, self.targets = self._from.targets, self._to.targets
        self.couplings = [
            Coupling(index, source, target)
            for index, (source, target) in enumerate(zip(self.sources, self.targets, strict=True))
            if source is not None and target is not None
        ]
        self.vias: list[str | None] = self.values("couplings", "via", "message")
        self.effects: list[str | None] = self.values("couplings", "effect")
        self.capped: list[bool | None] = self.values("couplings", "capped", False)
        self.complete = all(map(self.has, ("layers", "systems", "couplings")))
        self._read_forbidden()

    def _read_forbidden(self) -> None:
        names = [name for pair in self.values("forbidden", "between") for name in pair or (None, None)]
        column = Column(names, lambda index: ("forbidden", index // 2, "between", index % 2))
        ends = self.symbols.refer(column, self.systems).targets
        self.forbidden: dict[frozenset[int | None], int] = {}
        """This holds each pair, with its index in `forbidden`."""
        for index, pair in enumerate(zip(ends[::2], ends[1::2], strict=True)):
            self.forbidden.setdefault(frozenset(pair), index)

    def without_repeats(self, couplings: Iterable[Coupling]) -> Iterator[Coupling]:
        """Leaves out each exact repeat, which is a `duplicate-edge` and needs no other finding."""
        records = self.records("couplings")
        firsts: dict[str, Coupling] = {}
        for coupling in couplings:
            if (
                firsts.setdefault(json.dumps(records[coupling.position], sort_keys=True), coupling)
                is coupling
            ):
                yield coupling

    @cached_property
    def direct(self) -> list[Coupling]:
        direct = (coupling for coupling in self.couplings if self.vias[coupling.position] == "direct")
        return list(self.without_repeats(direct))

    def runs_upward(self, coupling: Coupling) -> bool | None:
        """Returns None while a layer is in doubt."""
        if coupling.source in self._doubtful_layers or coupling.target in self._doubtful_layers:
            return None
        source, target = self.layer_of[coupling.source], self.layer_of[coupling.target]
        return source is not None and target is not None and source > target

    @cached_property
    def pairs(self) -> list[Edge]:
        """These are the coupled ordered pairs of two different systems."""
        return list(dict.fromkeys((source, to) for _, source, to in self.couplings if source != to))

    @cached_property
    def acts_on(self) -> Graph:
        return Graph(len(self.ids), self.pairs)

    @property
    def possible_pairs(self) -> int:
        count = len(self.systems.numbers) + self.systems.nameless
        return count * (count - 1)

    @property
    def density_percent(self) -> Fraction:
        return Fraction(100 * len(self.pairs), self.possible_pairs or 1)

    @cached_property
    def isolated(self) -> list[int]:
        if not self.has("couplings") or self._from.unclear or self._to.unclear:
            return []
        coupled: set[int | None] = {system for _, *ends in self.couplings for system in ends}
        coupled.update(self.sources[index] for index in self._to.in_doubt)
        coupled.update(self.targets[index] for index in self._from.in_doubt)
        return [system for system in self.systems.defined if system not in coupled]

    @cached_property
    def runaway_loops(self) -> list[RunawayLoop]:
        """There is one for each group that amplifies itself without a cap."""
        amplifying = [
            coupling
            for coupling in self.couplings
            if self.effects[coupling.position] == "amplify" and self.capped[coupling.position] is False
        ]
        graph = Graph(len(self.ids), ((source, target) for _, source, target in amplifying))
        return [
            RunawayLoop(group, Coupling(index, source, target), graph.cycle_through(source, target, group))
            for (index, source, target), group in last_edges(graph.cyclic_groups(), amplifying)
        ]

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        if namespace is self.layers:
            held = [self.ids[system] for system in self.systems.defined if self.layer_of[system] == number]
            return [Message("Holds: {systems!r}", systems=held) if held else Message("It holds no system.")]
        targets = [self.ids[system] for system in self.acts_on.successors[number]]
        sources = [self.ids[system] for system in self.acts_on.reversed.successors[number]]
        return [
            Message("Acts on: {systems!r}", systems=targets) if targets else Message("It acts on nothing."),
            Message("Acted on by: {systems!r}", systems=sources)
            if sources
            else Message("Nothing acts on it."),
            Message(
                "A change to it can reach {count:other system|other systems}.",
                count=len(self.acts_on.search([number])) - 1,
            ),
        ]
