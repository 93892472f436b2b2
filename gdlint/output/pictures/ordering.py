"""Orders each rank so that edges cross little: sweeps by barycentre, then swaps of neighbours."""

from bisect import bisect_right, insort
from itertools import count
from random import Random

from gdlint.output.pictures.ranks import Ranks, RankSlot, renumber

_BUDGET = 30_000
"""This bounds sweeps times slots and segments. It is no time, so that one input gives one picture."""
_SWEEPS_IN_A_TRY = 8
_MOST_SWEEPS = 12 * _SWEEPS_IN_A_TRY


def order_ranks(ranks: Ranks) -> None:
    _order_as_found(ranks, [slot for rank in ranks for slot in rank])
    best, least = [rank.copy() for rank in ranks], _cost(ranks)
    size = sum(1 + len(slot.after) for rank in ranks for slot in rank)
    chance = Random(0)
    for sweep in range(min(_MOST_SWEEPS, _BUDGET // (size + 1) + 2)):
        if not least:
            break
        if sweep and not sweep % _SWEEPS_IN_A_TRY:
            _order_as_found(ranks, sorted((c for rank in ranks for c in rank), key=lambda _: chance.random()))
        backwards = bool(sweep % 2)
        for rank in ranks[::-1] if backwards else ranks:
            _sort_by_neighbours(rank, backwards)
        for rank in ranks:
            _swap_neighbours(rank, also_on_ties=sweep % 4 == 2)
        if (cost := _cost(ranks)) < least:
            best, least = [rank.copy() for rank in ranks], cost
    ranks[:] = best
    for rank in ranks:
        renumber(rank)


def _order_as_found(ranks: Ranks, seeds: list[RankSlot]) -> None:
    """Goes depth first, which keeps separate parts apart, and a tree uncrossed and in the file's order."""
    found: dict[RankSlot, int] = {}
    clock, stack = count(), seeds[::-1]
    while stack:
        if (slot := stack.pop()) not in found:
            found[slot] = next(clock)
            stack += [segment.other(slot) for segment in reversed(slot.after + slot.before + slot.beside)]
    for rank in ranks:
        rank.sort(key=found.__getitem__)
        renumber(rank)


def _sort_by_neighbours(rank: list[RankSlot], backwards: bool) -> None:
    """A slot with no neighbour on that side stays where it is."""
    centres = {
        slot: sum(segment.other(slot).order for segment in segments) / len(segments)
        for slot in rank
        if (segments := slot.after if backwards else slot.before)
    }
    moved = iter(sorted(centres, key=centres.__getitem__))
    rank[:] = [next(moved) if slot in centres else slot for slot in rank]
    renumber(rank)


def _swap_neighbours(rank: list[RankSlot], also_on_ties: bool) -> None:
    sides = {
        slot: ([s.first.order for s in slot.before], [s.second.order for s in slot.after]) for slot in rank
    }
    for attempt in range(4):
        swapped = False
        for index in range(len(rank) - 1):
            a, b = rank[index], rank[index + 1]
            gain: float = 0
            for ours, theirs in zip(sides[a], sides[b], strict=True):
                for our in ours:
                    for their in theirs:
                        gain += (our > their) - (our < their)
            if a.beside or b.beside:
                gain += (_pull(a, b) - _pull(b, a)) / 2
            if gain > 0 or (gain == 0 and also_on_ties and not attempt):
                rank[index : index + 2] = b, a
                a.order, b.order, swapped = index + 1, index, True
        if not swapped:
            return


def _pull(slot: RankSlot, apart_from: RankSlot) -> int:
    """Returns how much its edges within the rank would shorten if it moved one step on."""
    others = (segment.other(slot) for segment in slot.beside)
    return sum((o.order > slot.order) - (o.order < slot.order) for o in others if o is not apart_from)


def _cost(ranks: Ranks) -> float:
    """Returns the crossings, and a half for each slot that an edge within a rank has to pass."""
    spans = (s.other(slot).order - slot.order for rank in ranks for slot in rank for s in slot.beside)
    return sum(map(crossings, ranks)) + sum(span - 1 for span in spans if span > 0) / 2


def crossings(rank: list[RankSlot]) -> int:
    """Returns how many edges cross between a rank and the next."""
    found = 0
    ends: list[int] = []
    for slot in rank:
        own = [segment.second.order for segment in slot.after]
        found += sum(len(ends) - bisect_right(ends, end) for end in own)
        for end in own:
            insort(ends, end)
    return found
