"""Orders each rank so that edges cross little: sweeps by barycentre, then swaps of neighbours."""

from bisect import bisect_right, insort
from itertools import count
from random import Random

from gdlint.output.pictures.ranks import Cell, Ranks, renumber

_BUDGET = 30_000
"""Sweeps times cells and segments. A count, not a time, so that the same input gives the same picture."""
_SWEEPS_IN_A_TRY = 8
_MOST_SWEEPS = 12 * _SWEEPS_IN_A_TRY


def order_ranks(ranks: Ranks) -> None:
    _order_as_found(ranks, [cell for rank in ranks for cell in rank])
    best, least = [rank.copy() for rank in ranks], _cost(ranks)
    size = sum(1 + len(cell.after) for rank in ranks for cell in rank)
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


def _order_as_found(ranks: Ranks, seeds: list[Cell]) -> None:
    """Depth first, which keeps separate parts apart and leaves a tree uncrossed and in the file's order."""
    found: dict[Cell, int] = {}
    clock, stack = count(), seeds[::-1]
    while stack:
        if (cell := stack.pop()) not in found:
            found[cell] = next(clock)
            stack += [segment.other(cell) for segment in reversed(cell.after + cell.before + cell.beside)]
    for rank in ranks:
        rank.sort(key=found.__getitem__)
        renumber(rank)


def _sort_by_neighbours(rank: list[Cell], backwards: bool) -> None:
    """A cell with no neighbour on that side keeps its place."""
    centres = {
        cell: sum(segment.other(cell).order for segment in segments) / len(segments)
        for cell in rank
        if (segments := cell.after if backwards else cell.before)
    }
    moved = iter(sorted(centres, key=centres.__getitem__))
    rank[:] = [next(moved) if cell in centres else cell for cell in rank]
    renumber(rank)


def _swap_neighbours(rank: list[Cell], also_on_ties: bool) -> None:
    sides = {
        cell: ([s.first.order for s in cell.before], [s.second.order for s in cell.after]) for cell in rank
    }
    for attempt in range(4):
        swapped = False
        for place in range(len(rank) - 1):
            a, b = rank[place], rank[place + 1]
            gain: float = 0
            for ours, theirs in zip(sides[a], sides[b], strict=True):
                for our in ours:
                    for their in theirs:
                        gain += (our > their) - (our < their)
            if a.beside or b.beside:
                gain += (_pull(a, b) - _pull(b, a)) / 2
            if gain > 0 or (gain == 0 and also_on_ties and not attempt):
                rank[place : place + 2] = b, a
                a.order, b.order, swapped = place + 1, place, True
        if not swapped:
            return


def _pull(cell: Cell, apart_from: Cell) -> int:
    """How much its edges within the rank would shorten if it moved one place on."""
    others = (segment.other(cell) for segment in cell.beside)
    return sum((o.order > cell.order) - (o.order < cell.order) for o in others if o is not apart_from)


def _cost(ranks: Ranks) -> float:
    """The crossings, and a half for each cell that an edge within a rank has to pass."""
    spans = (s.other(cell).order - cell.order for rank in ranks for cell in rank for s in cell.beside)
    return sum(map(crossings, ranks)) + sum(span - 1 for span in spans if span > 0) / 2


def crossings(rank: list[Cell]) -> int:
    """Between a rank and the next."""
    found = 0
    ends: list[int] = []
    for cell in rank:
        own = [segment.second.order for segment in cell.after]
        found += sum(len(ends) - bisect_right(ends, end) for end in own)
        for end in own:
            insort(ends, end)
    return found
