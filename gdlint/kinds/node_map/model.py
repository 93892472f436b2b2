"""Models a map of nodes on layers, and its pacing. A node is known by its index in `nodes`."""

from collections import defaultdict
from functools import cached_property
from itertools import count

from gdlint.analysis.graph import Edge, Graph
from gdlint.analysis.spelling import is_near_miss
from gdlint.core import shape_messages
from gdlint.core.finding import Id
from gdlint.core.model import INVALID_SHAPE, SchemaModel
from gdlint.core.symbols import Namespace, indices_of_none
from gdlint.documents.paths import Path
from gdlint.kinds.node_map.pacing import REST_ON_COMBAT, Pacing
from gdlint.kinds.node_map.proofs import possible_types
from gdlint.kinds.node_map.routes import Routes
from gdlint.language.message import Message


class NodeMap(SchemaModel):
    shared_fields = ("pacing.combatPercent",)

    def read(self) -> None:
        self.nodes = self.define(Message("node"), "nodes")
        self.ids = self.nodes.definitions.names
        self.layers: list[int | None] = self.values("nodes", "layer")
        self.columns: list[int | None] = self.values("nodes", "column")
        self._from, self._to = self.edges("edges", self.nodes)
        self.sources, self.targets = self._from.targets, self._to.targets
        self.pacing = Pacing(self)
        self._types = self.symbols.refer(self.column("nodes", "type"), self.pacing.types)
        self.types = self._types.targets
        """This holds each node's index in the pacing's `types`."""
        self._drop_layers_past_the_end()
        self._require_companions()
        self.has_map = self.has("nodes") and self.has("edges")
        self.complete = not any(self.excuses(INVALID_SHAPE, fault) for fault in self.shape_faults)

    def _drop_layers_past_the_end(self) -> None:
        if (end := self.pacing.layers) is not None:
            for node, layer in enumerate(self.layers):
                if layer is not None and layer >= end:
                    self.reject(self.pacing.no_such_layer(("nodes", node, "layer"), layer))
                    self.layers[node] = None

    def _require_companions(self) -> None:
        """Some keys are required only beside others, which the schema cannot say."""
        is_object = not any(fault.path == () for fault in self.shape_faults)
        if is_object and ("nodes" in self.data or "edges" in self.data or "pacing" not in self.data):
            self._require((), [key for key in ("nodes", "edges") if key not in self.data])
        if "combat" not in self.pacing.data and any(key in self.pacing.data for key in REST_ON_COMBAT):
            self._require(("pacing",), ["combat"])

    def _require(self, path: Path, keys: list[str]) -> None:
        typos = [found for found in self.misspellings if found.path[:-2] == path]
        if not path and any(is_near_miss(str(typo.subject), "pacing") for typo in typos) and len(keys) > 1:
            keys = ["pacing"]
        missing = []
        for key in keys:
            if typo := next((typo for typo in typos if is_near_miss(str(typo.subject), key)), None):
                self.misspellings.remove(typo)
                fault = shape_messages.misspelled_key(path, str(typo.subject), key, required=True)
                self.shape_faults.append(fault._replace(leaves_unjudged=True))
            else:
                missing.append(key)
        if missing:
            self.shape_faults.append(
                shape_messages.missing_keys(path, missing)._replace(leaves_unjudged=True)
            )

    @cached_property
    def type_names(self) -> list[Id | None]:
        """This holds each node's type, also in a map without pacing."""
        written, names = self.values("nodes", "type"), self.pacing.types.definitions.names
        return [
            name if number is None else names[number]
            for number, name in zip(self.types, written, strict=True)
        ]

    @cached_property
    def is_combat(self) -> list[bool | None]:
        """It is None where that is in doubt."""
        combat, in_doubt = self.pacing.combat, self._types.in_doubt
        if combat is None:
            return [None] * len(self.types)
        return [None if node in in_doubt else number in combat for node, number in enumerate(self.types)]

    @cached_property
    def rows(self) -> dict[int, list[int]]:
        """These are the nodes of each layer that has any, lowest layer first.

        Of two with one id, the first counts.
        """
        rows = defaultdict(list)
        for node in sorted(self.nodes.defined + indices_of_none(self.ids)):
            if (layer := self.layers[node]) is not None:
                rows[layer].append(node)
        return dict(sorted(rows.items()))

    @cached_property
    def last_layer(self) -> int:
        return max(self.rows, default=0) if self.pacing.layers is None else self.pacing.layers - 1

    @cached_property
    def spans(self) -> list[int | None]:
        """This says how many layers forward each edge goes."""
        layer_of = dict[int | None, int | None](enumerate(self.layers)).get
        ends = zip(map(layer_of, self.sources), map(layer_of, self.targets), strict=True)
        return [None if start is None or end is None else end - start for start, end in ends]

    @cached_property
    def steps(self) -> dict[Edge, int]:
        """These are the edges that go forward, each with its first index in `edges`."""
        steps: dict[Edge, int] = {}
        for index, span, source, target in zip(count(), self.spans, self.sources, self.targets):
            if span is not None and span > 0:
                steps.setdefault((source or 0, target or 0), index)
        return steps

    @cached_property
    def forward(self) -> Graph:
        return Graph(len(self.ids), self.steps)

    @cached_property
    def routes(self) -> Routes:
        order = [node for row in self.rows.values() for node in row]
        return Routes(self.forward, order, self.rows.get(0, []), self.rows.get(self.last_layer, []))

    @cached_property
    def _vague_edges(self) -> list[int]:
        """These edges have an end, or an end's layer, that another rule reports."""
        unsure_ends, unsure_nodes = self._from.in_doubt | self._to.in_doubt, set(self._doubtful_layers)
        return [
            index
            for index in indices_of_none(self.spans)
            if index in unsure_ends
            or self.sources[index] in unsure_nodes
            or self.targets[index] in unsure_nodes
        ]

    @cached_property
    def _doubtful_layers(self) -> list[int]:
        return self.in_doubt("nodes", "layer", self.layers)

    @cached_property
    def with_unsure_exits(self) -> set[int | None]:
        if not self.has_map or self._from.unclear:
            return set(range(len(self.ids)))
        return {self.sources[index] for index in self._vague_edges}

    @cached_property
    def unsure_layers(self) -> set[int]:
        """These are the layers that, by its edges, a node with a faulty layer may belong to."""
        unsure = set()
        for index in self._vague_edges:
            source, target = self.sources[index], self.targets[index]
            if source is None or target is None:
                continue
            if (layer := self.layers[source]) is not None:
                unsure.add(layer + 1)
            if (layer := self.layers[target]) is not None:
                unsure.add(layer - 1)
        return unsure

    @cached_property
    def unreachable(self) -> list[int]:
        if not self.has_map or self._to.unclear or len(self.routes.from_start) == len(self.ids):
            return []
        unclear = set(self._from.unclear)
        seeds = [
            self.targets[index]
            for index in self._vague_edges
            if self.sources[index] is not None or index in unclear
        ]
        seeds += self._doubtful_layers
        doubtful = self.forward.search(seed for seed in seeds if seed is not None)
        return [
            node for node in self.nodes.defined if node not in self.routes.from_start and node not in doubtful
        ]

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        return self._describe_node(number) if namespace is self.nodes else self._describe_type(number)

    def _describe_node(self, node: int) -> list[Message]:
        if not self.has_map:
            return []
        before = [self.ids[other] for other in self.forward.reversed.successors[node]]
        after = [self.ids[other] for other in self.forward.successors[node]]
        lines = [Message("Entered from: {nodes!r}", nodes=before)] if before else []
        lines += [Message("Leads to: {nodes!r}", nodes=after)] if after else []
        return lines if node in self.routes.order else [*lines, Message("It is on no route.")]

    def on_routes(self, name: Id | None) -> tuple[int, int]:
        """Returns the least and the most nodes of a type that a route has."""
        weights = [int(other == name) for other in self.type_names]
        least, most = self.routes.heaviest([-weight for weight in weights]), self.routes.heaviest(weights)
        return sum(weights[node] for node in least), sum(weights[node] for node in most)

    def _describe_type(self, number: int) -> list[Message]:
        lines = [Message("Counts as combat.")] if number in (self.pacing.combat or ()) else []
        if self.pacing.problem and (possible := possible_types(self.pacing.problem)):
            layers = [layer for layer, types in enumerate(possible) if number in types]
            lines.append(
                Message("The pacing allows it on these layers: {layers}", layers=_ranges(layers))
                if layers
                else Message("The pacing allows it on no layer.")
            )
        if self.routes.order:
            least, most = self.on_routes(self.pacing.types.name(number))
            lines.append(Message("A route has at least {least} and at most {most}.", least=least, most=most))
        return lines


def _ranges(numbers: list[int]) -> list[str]:
    present = set(numbers)
    firsts = (number for number in numbers if number - 1 not in present)
    lasts = (number for number in numbers if number + 1 not in present)
    return [
        str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True)
    ]
