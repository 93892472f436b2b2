"""Lays a graph out in layers. It flows from left to right; the renderer may turn it.

All nodes of a layer are equally long, and an edge bends only in the gaps between ranks. It crosses a rank
through room of its own, so it cannot run through a node or another edge's label.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import copysign, sqrt
from typing import NamedTuple

from gdlint.output.pictures.ordering import crossings, order_ranks
from gdlint.output.pictures.placing import assign_ports, choose_bridge, place_freely, place_in_columns
from gdlint.output.pictures.ranks import Ranks, RankSlot, Segment, join, renumber

HEAD = 9
"""An edge is straight for this far at each end, to hold an arrowhead."""

Point = tuple[float, float]
Size = tuple[float, float]


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, middle: Point, size: Size) -> "Rectangle":
        return cls(middle[0] - size[0] / 2, middle[1] - size[1] / 2, *size)


class LayoutEdge(NamedTuple):
    source: int
    target: int
    label: Size | None = None


class Route(NamedTuple):
    points: list[Point]
    """These are the start, and then three points for each cubic curve."""
    label: Point | None


class GraphLayout:
    def __init__(
        self,
        sizes: Sequence[Size],
        layers: Sequence[int],
        columns: Sequence[int | None],
        edges: Sequence[LayoutEdge],
    ) -> None:
        """If any node has a column, nodes keep to their columns and edges cross as they must."""
        labelled = {min(layers[edge.source], layers[edge.target]) for edge in edges if edge.label}
        rank_keys = sorted({(layer, 0) for layer in layers} | {(layer, 1) for layer in labelled})
        rank_of = {layer: rank for rank, (layer, holds_labels) in enumerate(rank_keys) if not holds_labels}
        fixed = {column: index for index, column in enumerate(sorted({c for c in columns if c is not None}))}
        nodes = [
            RankSlot(
                rank_of[layer], *size, is_node=True, column=len(fixed) if column is None else fixed[column]
            )
            for size, layer, column in zip(sizes, layers, columns, strict=True)
        ]
        self._ranks: Ranks = [[] for _ in rank_keys]
        for slot in nodes:
            self._ranks[slot.rank].append(slot)
        chains = [self._thread(nodes[edge.source], nodes[edge.target], edge.label) for edge in edges]
        self._arrange(nodes, has_columns=bool(fixed))
        self._space_ranks()
        self.boxes = list(map(self._area, nodes))
        self.routes = [
            self._route(nodes[edge.source], edge, chain) for edge, chain in zip(edges, chains, strict=True)
        ]
        self.bands = {layer: (self._near[rank], self._lengths[rank]) for layer, rank in rank_of.items()}
        """These say where each layer starts, and how long it is."""

    def _area(self, node: RankSlot) -> Rectangle:
        top = node.position - node.breadth / 2
        return Rectangle(self._near[node.rank], top, self._lengths[node.rank], node.breadth)

    def _thread(self, source: RankSlot, target: RankSlot, label: Size | None) -> list[Segment]:
        """Gives an edge a slot in each rank that it crosses. The first of them holds its label."""
        first, last = (target, source) if target.rank < source.rank else (source, target)
        is_flat = first.rank == last.rank
        end = first.rank + 2 if is_flat and label else last.rank
        between = [RankSlot(rank) for rank in range(first.rank + 1, end)]
        for step, slot in enumerate(between, 1):
            slot.column = first.column + (last.column - first.column) * step / (len(between) + 1)
            self._ranks[slot.rank].append(slot)
        if label:
            between[0].length, between[0].breadth = label
        if is_flat and label:
            return [join(first, between[0]), join(last, between[0])]
        return [join(a, b) for a, b in pairwise([first, *between, last])]

    def _arrange(self, nodes: list[RankSlot], has_columns: bool) -> None:
        if has_columns:
            for rank in self._ranks:
                rank.sort(key=lambda slot: slot.column)
                renumber(rank)
        else:
            order_ranks(self._ranks)
        for slot in nodes:
            choose_bridge(slot)
        for slot in nodes:
            assign_ports(slot)
        if has_columns:
            place_in_columns(self._ranks)
        else:
            place_freely(self._ranks)
        slots = [slot for rank in self._ranks for slot in rank]
        top = min(slot.position - slot.breadth / 2 for slot in slots)
        for slot in slots:
            slot.position -= top
        self.breadth = max(slot.position + slot.breadth / 2 for slot in slots)

    def _space_ranks(self) -> None:
        """A gap is wider where edges are steep or cross, so that the eye can follow them."""
        self._lengths = [max(slot.length for slot in rank) for rank in self._ranks]
        self._near: list[float] = []
        self._clear: list[float] = []
        """From here on, edges to the next rank are past those that turn back, and may bend."""
        self.length: float = 0
        for rank, length, following in zip(self._ranks, self._lengths, [*self._ranks[1:], []], strict=True):
            has_nodes = any(slot.is_node for slot in rank)
            turns = (_bulge(segment) for slot in rank for segment in slot.beside if not segment.is_bridge)
            self._near.append(self.length)
            self.length += length + (HEAD if has_nodes else 0) + max(turns, default=0)
            self._clear.append(self.length)
            if following:
                climb = max((abs(s.end - s.start) for slot in rank for s in slot.after), default=0)
                least = 35 if has_nodes and any(slot.is_node for slot in following) else 24
                self.length += least + min(climb / 5, 130) + min(24 * sqrt(crossings(rank)), 160)

    def _route(self, source: RankSlot, edge: LayoutEdge, chain: list[Segment]) -> Route:
        first, last = chain[0], chain[-1]
        middle = first.second
        label = (self._near[middle.rank] + self._lengths[middle.rank] / 2, middle.position)
        side = self._near[first.first.rank] + self._lengths[first.first.rank]
        if first.is_bridge:
            way = middle.position - source.position
            start = label[0], source.position + copysign(source.breadth / 2, way)
            end = label[0], middle.position - copysign(middle.breadth / 2, way)
            return Route([start, *_straight(start, end)], None)
        if middle.rank == first.first.rank:
            apex = side + HEAD + _bulge(first), (first.start + first.end) / 2
            return Route(_turn(side, first.start, apex, first.end), None)
        if edge.label and middle is last.second:
            label = self._near[middle.rank] + middle.length / 2, middle.position
            apex = self._near[middle.rank] - 1, middle.position
            return Route(_turn(side, first.start, apex, last.start), label)
        points = [(side, first.start)]
        for segment in chain:
            left, right = self._clear[segment.first.rank], self._near[segment.second.rank]
            if segment.second.is_node:
                right -= HEAD
            points += _straight(points[-1], (left, segment.start))
            points += [
                ((left + right) / 2, segment.start),
                ((left + right) / 2, segment.end),
                (right, segment.end),
            ]
        points += _straight(points[-1], (self._near[last.second.rank], last.end))
        return Route(points if first.first is source else points[::-1], label if edge.label else None)


def _bulge(segment: Segment) -> float:
    """Returns how far an edge within a layer stands off from it."""
    return 4 + 2.4 * sqrt(abs(segment.end - segment.start))


def _straight(start: Point, end: Point) -> list[Point]:
    return [start, end, end]


def _turn(side: float, start: float, apex: Point, end: float) -> list[Point]:
    """Returns a curve out of a layer's far side, and back into it."""
    (x, y), foot = apex, side + HEAD
    reach, bend = foot + (x - foot) * 0.6, copysign(abs(end - start) * 0.3, end - start)
    return [
        (side, start),
        *_straight((side, start), (foot, start)),
        *[(reach, start), (x, y - bend), apex],
        *[(x, y + bend), (reach, end), (foot, end)],
        *_straight((foot, end), (side, end)),
    ]
