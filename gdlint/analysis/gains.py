"""Searches for a mix of some vectors that is nowhere negative, and somewhere positive.

A vector is a change in stock: what one step takes and makes. Floating point only ever suggests where to
look. Each gain that is returned was worked out in whole numbers.
"""

from collections import Counter, deque
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from operator import itemgetter
from typing import TYPE_CHECKING

from gdlint.analysis.graph import Graph
from gdlint.analysis.simplex import WORK_OF_AN_ENTRY, Budget, Change, Mix, OutOfWork, Tableau

if TYPE_CHECKING:
    from gdlint.analysis.prices import Market

_FEW = 48
"""So many steps are searched exactly from the start, which spares importing the solver."""
_WORK_OF_A_GUESS = 2_000_000


def circles(changes: Sequence[Change], steps: Iterable[int]) -> list[list[int]]:
    """Returns groups of steps, in which each step takes only what its own group makes again.

    A gain that has no step to spare lies within one group, or is a single step that takes nothing.
    """
    steps = _supplied(changes, list(steps))
    goods = dict.fromkeys(good for step in steps for good in changes[step])
    node_of = {good: node for node, good in enumerate(goods, len(steps))}
    graph = Graph(len(steps) + len(goods), ())
    for node, step in enumerate(steps):
        for good, amount in changes[step].items():
            if amount > 0:
                graph.successors[node].append(node_of[good])
            else:
                graph.successors[node_of[good]].append(node)
    cyclic = (group for group in graph.groups(range(len(graph.successors))) if len(group) > 1)
    groups = ([steps[node] for node in group if node < len(steps)] for group in cyclic)
    supplied = (group if len(group) == len(steps) else _supplied(changes, group) for group in groups)
    return list(filter(None, supplied))


def pieces(changes: Sequence[Change], steps: list[int]) -> list[list[int]]:
    """Splits a group at its commonest good, such as the currency.

    If pieces that share only that good gain together, then one of them gains alone.
    """
    taken = Counter([good for step in steps for good, amount in changes[step].items() if amount < 0])
    del taken[max(taken, key=taken.__getitem__)]
    touching: dict[int, list[int]] = {good: [] for good in taken}
    for step in steps:
        for good in changes[step]:
            if good in touching:
                touching[good].append(step)
    first_of: dict[int, int] = {}
    found: dict[int, list[int]] = {}
    for first in steps:
        queue = [first]
        for step in queue:
            if step not in first_of:
                first_of[step] = first
                for good in changes[step]:
                    queue += touching.pop(good, ())
        found.setdefault(first_of[first], []).append(first)
    return list(found.values())


def _supplied(changes: Sequence[Change], steps: list[int]) -> list[int]:
    """Drops each step that takes what no other makes, until there is none."""
    makers: dict[int, int] = {}
    takers: dict[int, list[int]] = {}
    for step in steps:
        for good, amount in changes[step].items():
            if amount > 0:
                makers[good] = makers.get(good, 0) + 1
            else:
                takers.setdefault(good, []).append(step)
    lost, dropped = [good for good in takers if good not in makers], set()
    for good in lost:
        for step in takers.get(good, ()):
            if step in dropped:
                continue
            dropped.add(step)
            for made, amount in changes[step].items():
                if amount > 0:
                    makers[made] -= 1
                    if not makers[made]:
                        lost.append(made)
    return [step for step in steps if step not in dropped]


class GainSearch:
    """Searches one of the `circles`, again and again as steps are left out. Each step must take something."""

    def __init__(self, changes: Sequence[Change], steps: list[int], budget: Budget) -> None:
        self._changes, self._steps, self._budget = changes, steps, budget
        self._market: Market | None = None
        self._pairs = _gaining_pairs(changes, steps)
        self._enough_to_leave_out: deque[frozenset[int]] = deque(maxlen=8)
        """There is no gain without the steps of any one of these."""
        self._good_guess: list[int] = []
        """These are the suspects among which the last gain was found. There are often more."""

    def find(self, without: Set[int]) -> Mix:
        """Returns a gain from which no step can be dropped, or nothing."""
        if any(known <= without for known in self._enough_to_leave_out):
            return {}
        pair = next((pair for pair in self._pairs if without.isdisjoint(pair)), None)
        mix = self._exactly(pair, self._budget) if pair else self._any_gain(without)
        if not mix:
            self._enough_to_leave_out.append(frozenset(without))
        if _is_one_ring(self._changes, mix):
            return mix
        for step in list(mix):
            if step in mix:
                mix = self._exactly([other for other in mix if other != step], self._budget) or mix
        return mix

    def _any_gain(self, without: Set[int]) -> Mix:
        steps = [step for step in self._steps if step not in without]
        if len(steps) <= _FEW:
            return self._exactly(steps, self._budget)
        if mix := self._guess([step for step in self._good_guess if step not in without]):
            return mix
        if self._market is None:
            from gdlint.analysis.prices import Market

            self._market = Market(self._changes, self._steps, self._budget)
        for suspects, is_guess in self._market.suspects(steps):
            if mix := self._guess(suspects) if is_guess else self._exactly(suspects, self._budget):
                self._good_guess = suspects
                return mix
        return {}

    def _guess(self, steps: list[int]) -> Mix:
        """Gives up early, as a better guess is to follow."""
        allowance, mix = Budget(_WORK_OF_A_GUESS), {}
        with suppress(OutOfWork):
            mix = self._exactly(steps, allowance)
        self._budget.spend(_WORK_OF_A_GUESS - max(allowance.left, 0))
        return mix

    def _exactly(self, steps: list[int], budget: Budget) -> Mix:
        budget.spend(len(steps) * WORK_OF_AN_ENTRY * 2)
        groups = circles(self._changes, steps) if len(steps) > _FEW else [_supplied(self._changes, steps)]
        gains = (Tableau(self._changes, group, budget).gain() for group in groups if group)
        return next(filter(None, gains), {})


def _gaining_pairs(changes: Sequence[Change], steps: list[int]) -> list[list[int]]:
    """Returns steps that swap one good for another, each with the best swap back, where that gains.

    It is the commonest fault, and makes the shortest story.
    """
    swaps: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    for step in steps:
        if len(changes[step]) == 2:
            (taken, price), (made, amount) = sorted(changes[step].items(), key=itemgetter(1))
            if amount > 0:
                swaps.setdefault((taken, made), []).append((step, -price, amount))
    pairs = []
    for (taken, made), own in swaps.items():
        if taken < made and (made, taken) in swaps:
            back, back_price, back_amount = max(
                swaps[made, taken], key=lambda swap: Fraction(swap[2], swap[1])
            )
            pairs += [
                [step, back] for step, price, amount in own if amount * back_amount > price * back_price
            ]
    return pairs


def _is_one_ring(changes: Sequence[Change], mix: Mix) -> bool:
    """Returns whether the steps hand one good each round a single ring, so that none can be dropped."""
    taken = [[good for good, amount in changes[step].items() if amount < 0] for step in mix]
    taker_of = {own[0]: step for own, step in zip(taken, mix, strict=True)}
    made = {
        step: [good for good, amount in changes[step].items() if amount > 0 and good in taker_of]
        for step in mix
    }
    if len(taker_of) < len(mix) or any(len(own) != 1 for own in (*taken, *made.values())):
        return False
    ring = list(mix)[:1]
    while ring and (following := taker_of[made[ring[-1]][0]]) != ring[0] and len(ring) <= len(mix):
        ring.append(following)
    return len(ring) == len(mix)
