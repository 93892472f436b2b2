"""Defines what the layout works on. A rank is a layer, or the labels between two layers.

Lengths are measured along the flow, and breadths and positions across it.
"""

from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class RankSlot:
    """This is a node, or the room that an edge takes in a rank that it crosses."""

    rank: int
    length: float = 0
    breadth: float = 0
    is_node: bool = False
    column: float = 0
    order: int = 0
    position: float = 0
    before: "list[Segment]" = field(default_factory=list)
    after: "list[Segment]" = field(default_factory=list)
    beside: "list[Segment]" = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Segment:
    """This is a piece of an edge, to the next rank or within one.

    A port is an offset from a slot's middle.
    """

    first: RankSlot
    second: RankSlot
    first_port: float = 0
    second_port: float = 0
    is_bridge: bool = False
    """It runs straight to the next node of its own rank, and needs no port."""

    def other(self, slot: RankSlot) -> RankSlot:
        return self.second if slot is self.first else self.first

    @property
    def start(self) -> float:
        return self.first.position + self.first_port

    @property
    def end(self) -> float:
        return self.second.position + self.second_port


Ranks = list[list[RankSlot]]


def join(first: RankSlot, second: RankSlot) -> Segment:
    segment, is_flat = Segment(first, second), first.rank == second.rank
    (first.beside if is_flat else first.after).append(segment)
    if second is not first:
        (second.beside if is_flat else second.before).append(segment)
    return segment


def renumber(rank: list[RankSlot]) -> None:
    for order, slot in enumerate(rank):
        slot.order = order
