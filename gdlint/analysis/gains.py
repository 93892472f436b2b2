"""Is there a mix of some vectors that is nowhere negative, and somewhere positive?

A vector is a change in stock: what one step takes and makes. Floating point only ever suggests where to
look. Each gain that is returned was worked out in whole numbers.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import gcd, lcm
from typing import TYPE_CHECKING

from gdlint.analysis.graph import Graph

if TYPE_CHECKING:
    from gdlint.analysis.prices import Market

Change = Mapping[int, int]
"""How much of each good a step makes or, if negative, takes."""
Mix = dict[int, int]
"""How often each step is taken, by its index."""

_FEW = 48
"""So many steps are searched exactly from the start, which spares importing the solver."""
_WORK_OF_AN_ENTRY = 40
"""An entry of the exact search takes about as long as this many of the solver's."""


class OutOfWork(Exception):
    pass


class Budget:
    """Work is counted in matrix entries and not in seconds, so that every machine gives the same answer."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork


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
    groups = ([steps[node] for node in group if node < len(steps)] for group in graph.cyclic_groups())
    return list(filter(None, (_supplied(changes, group) for group in groups)))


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

    def find(self, without: Collection[int]) -> Mix:
        """Returns a gain from which no step can be dropped, or nothing."""
        mix = self._any_gain([step for step in self._steps if step not in without])
        for step in list(mix):
            if step in mix and not _is_one_ring(self._changes, mix):
                mix = self._exactly([other for other in mix if other != step]) or mix
        return mix

    def _any_gain(self, steps: list[int]) -> Mix:
        if len(steps) <= _FEW:
            return self._exactly(steps)
        if self._market is None:
            from gdlint.analysis.prices import Market

            self._market = Market(self._changes, self._steps, self._budget)
        return next(filter(None, map(self._exactly, self._market.suspects(steps))), {})

    def _exactly(self, steps: list[int]) -> Mix:
        self._budget.spend(len(steps) * _WORK_OF_AN_ENTRY * 10)
        groups = circles(self._changes, steps) if len(steps) > _FEW else [_supplied(self._changes, steps)]
        return next(filter(None, (exact_gain(self._changes, group, self._budget) for group in groups)), {})


def _is_one_ring(changes: Sequence[Change], mix: Mix) -> bool:
    """Returns whether the steps hand one good each round a single ring, so that none can be dropped."""
    taken = [[good for good, amount in changes[step].items() if amount < 0] for step in mix]
    goods = {good for own in taken for good in own}
    made = [[good for good in changes[step] if good in goods and changes[step][good] > 0] for step in mix]
    is_simple = len(goods) == len(mix) and all(len(own) == 1 for own in (*taken, *made))
    return is_simple and (len(mix) <= 3 or circles(changes, mix) == [list(mix)])


def exact_gain(changes: Sequence[Change], steps: Sequence[int], budget: Budget) -> Mix:
    """Returns any gain, by the simplex method with Bland's rule, in whole numbers.

    The unknowns are how often each step is taken and, numbered after the steps, what is left of each good.
    Each row says that its terms add up to 0, and gives its own unknown a negative factor. Doing nothing is
    always allowed, so the search never moves: it ends when no unknown raises the total, or when one
    can rise without end.
    """
    total = -1
    rows: dict[int, dict[int, int]] = {total: {total: -1}}
    for column, step in enumerate(steps):
        for good, amount in changes[step].items():
            rows.setdefault(len(steps) + good, {len(steps) + good: -1})[column] = amount
        rows[total][column] = sum(changes[step].values())
    while rising := [unknown for unknown, factor in rows[total].items() if factor > 0]:
        entering = min(rising)
        touched = [own for own, row in rows.items() if row.get(entering)]
        falling = [own for own in touched if rows[own][entering] < 0]
        if not falling:
            return _ray(steps, entering, {own: rows[own] for own in touched if own != total})
        pivot = rows.pop(leaving := min(falling))
        for own in touched:
            if own != leaving:
                rows[own] = _eliminated(rows[own], pivot, entering)
                budget.spend(_WORK_OF_AN_ENTRY * len(rows[own]) * (1 + rows[own][own].bit_length() // 128))
        rows[entering] = pivot
        budget.spend(_WORK_OF_AN_ENTRY * len(rows) // 8)
    return {}


def _eliminated(row: dict[int, int], pivot: dict[int, int], unknown: int) -> dict[int, int]:
    scale, times = -pivot[unknown], row[unknown]
    summed = {other: factor * scale for other, factor in row.items()}
    for other, factor in pivot.items():
        summed[other] = summed.get(other, 0) + factor * times
    common = gcd(*summed.values())
    return {other: factor // common for other, factor in summed.items() if factor}


def _ray(steps: Sequence[int], entering: int, rows: dict[int, dict[int, int]]) -> Mix:
    unit = lcm(*(row[own] for own, row in rows.items()))
    times = {own: row[entering] * unit // -row[own] for own, row in rows.items()} | {entering: unit}
    mix = {step: times[column] for column, step in enumerate(steps) if column in times}
    common = gcd(*mix.values())
    return {step: count // common for step, count in mix.items()}
