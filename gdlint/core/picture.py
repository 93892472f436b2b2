"""Describes what a kind's picture shows, as plain data.

The kind's `picture.py` has `pictures(model)`, which yields it. A kind with many pictures also has
`pictures_with(model, file_path)`, which yields only those that may show a file's records.

A kind says nothing of sizes, colours or faults. A finding marks the node or edge whose path it lies in.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from itertools import count, repeat
from typing import Any, NamedTuple

from gdlint.core.finding import Address, Id
from gdlint.core.model import SchemaModel
from gdlint.core.symbols import Namespace
from gdlint.language.message import Message

Words = str | Message
"""This is a designer's own text, or ours."""


class NodeStyle(Enum):
    PLAIN = "plain"
    START = "start"
    ROUND = "round"
    OUTSIDE = "outside"
    """It stands for something that is no record of this picture, such as an unknown id."""


class PictureNode(NamedTuple):
    id: Id | None
    at: Address
    """This is where a click leads."""
    record: Address | None
    """Findings at or below this path are the node's."""
    name: Words | None = None
    layer: int | None = None
    """Where no node has one, layers follow from the edges."""
    style: NodeStyle = NodeStyle.PLAIN
    details: Sequence[Words] = ()
    column: int | None = None
    """This is its position within the layer, where the design fixes that."""


class PictureEdge(NamedTuple):
    """Its ends are indexes of the picture's nodes."""

    source: int
    target: int
    at: Address | None
    """Findings at or below this path are the edge's."""
    label: Words | None = None
    is_dashed: bool = False


class Histogram(NamedTuple):
    title: Message
    counts: Sequence[int]
    """These are the counts for 0, 1, 2 and so on."""


class Workload(NamedTuple):
    name: str
    capacity: Fraction | int | None
    stretches: Sequence[tuple[int, int, Fraction | int]]
    """Each stretch is a first day, the day after its last, and the load."""


class Gantt(NamedTuple):
    """There is a row for each node.

    An edge runs from one milestone of its source to the first of its target.
    """

    milestones: Sequence[str]
    days: Sequence[Mapping[str, int]]
    """There is an entry for each node."""
    awaited: str
    workloads: Sequence[Workload]
    written: Callable[[int], int | str]


class Curves(NamedTuple):
    nodes: Container[int]
    """These are the nodes that have a curve."""
    steps: int
    percent: Callable[[int, int], float]
    """It gives a node's value at a step, and is asked only for the points that are drawn."""
    axis: Message
    """This is what runs along the curve."""
    minimum: float | None


class Picture(NamedTuple):
    title: Message
    nodes: Sequence[PictureNode]
    edges: Sequence[PictureEdge]
    heading: Callable[[int], Words] | None = None
    """It gives the heading of a layer."""
    downward: bool = False
    solid: Message | None = None
    """This is what a solid edge means."""
    dashed: Message | None = None
    """This is what a dashed edge means."""
    histogram: Histogram | None = None
    chart: Gantt | Curves | None = None
    """It is drawn in place of the graph, where the format can."""
    name: str = ""
    """It tells it from the design's other pictures, if there can be several."""
    scope: Sequence[Address] | None = None
    """These are the parts of the design that it stands for, if not the whole."""

    def own_nodes(self) -> list[int]:
        return [index for index, node in enumerate(self.nodes) if node.style is not NodeStyle.OUTSIDE]


class Strangers:
    """Adds a node for each name that is referred to and not defined, so that its edge can be drawn."""

    def __init__(self, nodes: list[PictureNode]) -> None:
        self._nodes = nodes
        self._numbers: dict[Id | None, int] = {}

    def number(self, name: Id | None, at: Address, layer: int | None = None) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self._nodes)
            self._nodes.append(PictureNode(name, at, None, None, layer, NodeStyle.OUTSIDE))
        return self._numbers[name]


def record_nodes(records: Namespace, *fields: Iterable[Any]) -> list[PictureNode]:
    """Returns a node for each record of a top-level list. `fields` are their columns, from `name` on."""
    ids = records.definitions.names
    paths = list(map(records.definitions.path, range(len(ids))))
    return list(map(PictureNode, ids, paths, [path[:2] for path in paths], *fields))


def record_edges(
    model: SchemaModel,
    key: str,
    ends: tuple[Sequence[int | None], Sequence[int | None]],
    nodes: list[PictureNode],
    labels: Iterable[Words | None] = repeat(None),
    dashed: Iterable[bool] = repeat(False),
) -> list[PictureEdge]:
    """Returns an edge for each record of a top-level list. Its unknown ends are added to `nodes`."""
    written, strangers = model.edge_lists[key], Strangers(nodes)

    def known(numbers: Sequence[int | None], names: Sequence[Id | None], field: str) -> list[int]:
        return [
            strangers.number(names[index], (key, index, field)) if number is None else number
            for index, number in enumerate(numbers)
        ]

    sources, targets = known(ends[0], written.sources, "from"), known(ends[1], written.targets, "to")
    return list(map(PictureEdge, sources, targets, zip(repeat(key), count()), labels, dashed))
