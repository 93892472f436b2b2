"""Places slots across the flow: in their order, clear of each other, with edges as straight as can be."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from gdlint.output.pictures.ranks import Ranks, RankSlot, Segment

NODE_GAP = 14
_EDGE_GAP = 9
_BRIDGE_GAP = 32
_PORT_GAP = 10
_SWEEPS = 30
_BUDGET = 60_000


def choose_bridge(slot: RankSlot) -> None:
    onward = (segment for segment in slot.beside if segment.other(slot).order == slot.order + 1)
    if bridge := next(onward, None):
        bridge.is_bridge = True


def assign_ports(slot: RankSlot) -> None:
    """Each edge gets its own port on a node's side, and the node grows to hold them."""
    before = sorted(slot.before, key=lambda segment: segment.first.order)
    after = sorted(slot.after, key=lambda segment: segment.second.order)
    # Edges within the rank leave by the far side, the shortest outermost so that they nest.
    flat = [segment for segment in slot.beside if not segment.is_bridge]
    flat.sort(key=lambda segment: abs(segment.other(slot).order - slot.order))
    up = [segment for segment in flat if segment.other(slot).order < slot.order]
    down = [segment for segment in reversed(flat) if segment.other(slot).order > slot.order]
    loops = [segment for segment in flat if segment.first is segment.second]
    ends = [(segment, segment.first is slot) for segment in up + after + down]
    ends[len(up) : len(up)] = [(loop, is_first) for loop in loops for is_first in (True, False)]
    for side in [(segment, False) for segment in before], ends:
        slot.breadth = max(slot.breadth, _PORT_GAP * (len(side) + 1))
        for index, (segment, is_first) in enumerate(side):
            port = _PORT_GAP * (index - (len(side) - 1) / 2)
            if is_first:
                segment.first_port = port
            else:
                segment.second_port = port


def place_in_columns(ranks: Ranks) -> None:
    pitch = 2 * NODE_GAP + max(slot.breadth for rank in ranks for slot in rank)
    for rank in ranks:
        _settle(rank, [(slot.column * pitch, 100 if slot.is_node else 1) for slot in rank])


def place_freely(ranks: Ranks) -> None:
    for rank in ranks:
        _settle(rank, [(0, 1)] * len(rank))
    sweeps = min(_SWEEPS, _BUDGET // (sum(map(len, ranks)) + 1) + 2)
    for sweep in range(sweeps):
        for rank in ranks[::-1] if sweep % 2 else ranks:
            _settle(rank, [_wish(slot, straighten=2 * sweep >= sweeps) for slot in rank])


def _wish(slot: RankSlot, straighten: bool) -> tuple[float, float]:
    """Returns where its edges pull it, and how hard. To straighten, the nearly straight pull hardest."""
    pulls = [(segment.start - segment.end, segment) for segment in slot.before]
    pulls += [(segment.end - segment.start, segment) for segment in slot.after]
    shift, total = 0.0, 0.001
    for distance, segment in pulls:
        weight = _stiffness(segment) / (abs(distance) + 0.2 if straighten else 1)
        shift += weight * distance
        total += weight
    return slot.position + shift / total, total


def _stiffness(segment: Segment) -> float:
    """An edge should bend once, where it leaves its first node."""
    if segment.first.is_node:
        return 1
    return 3 if segment.second.is_node else 6


def _settle(rank: list[RankSlot], wishes: Sequence[tuple[float, float]]) -> None:
    """Moves slots as near to their wishes as they fit. Those that would overlap move as one block."""
    offsets = list(accumulate((_distance(a, b) for a, b in pairwise(rank)), initial=0.0))
    blocks: list[tuple[float, float, int]] = []
    for (wish, weight), offset in zip(wishes, offsets, strict=False):
        origin, size = wish - offset, 1
        while blocks and blocks[-1][0] > origin:
            other, heft, slots = blocks.pop()
            origin = (origin * weight + other * heft) / (weight + heft)
            weight += heft
            size += slots
        blocks.append((origin, weight, size))
    origins = (origin for origin, _, size in blocks for _ in range(size))
    for slot, origin, offset in zip(rank, origins, offsets, strict=False):
        slot.position = origin + offset


def _distance(a: RankSlot, b: RankSlot) -> float:
    gap = NODE_GAP if a.is_node or b.is_node else _EDGE_GAP
    if a.beside and any(segment.is_bridge and segment.other(a) is b for segment in a.beside):
        gap = _BRIDGE_GAP
    return (a.breadth + b.breadth) / 2 + gap
