"""The simplex method in exact arithmetic, for one question: can some steps be mixed to a gain?"""

from collections.abc import Iterable, Mapping, Sequence, Sized
from fractions import Fraction
from heapq import heappop, heappush
from math import gcd, lcm

Change = Mapping[int, int]
"""How much of each good a step makes or, if negative, takes."""
Mix = dict[int, int]
"""How often each step is taken, by its index."""

WORK_OF_AN_ENTRY = 100
"""An entry in exact arithmetic takes about as long as this many in floating point."""
_TOTAL = -1

_Number = int | Fraction


class OutOfWork(Exception):
    """Says that a `Budget` is used up."""


class Budget:
    """Work is counted in matrix entries and not in seconds, so that every machine gives the same answer."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork


class Tableau:
    """The unknowns are how often each step is taken and, numbered after those, what is left of each good.

    A row gives one unknown, or the total that is left, in terms of those that have no row. An unknown
    that has a row is called basic. Doing nothing is always allowed, so the search never moves: it only
    rewrites the rows, until either no unknown raises the total, or one can rise without end.
    """

    def __init__(self, changes: Sequence[Change], steps: Sequence[int], budget: Budget) -> None:
        self._steps, self._budget = steps, budget
        self._rows: dict[int, dict[int, _Number]] = {_TOTAL: {}}
        self._rows_with: dict[int, set[int]] = {}
        for column, step in enumerate(steps):
            self._rows_with[column] = {len(steps) + good for good in changes[step]}
            for good, amount in changes[step].items():
                self._rows.setdefault(len(steps) + good, {})[column] = amount
            if total := sum(changes[step].values()):
                self._rows[_TOTAL][column] = total
                self._rows_with[column].add(_TOTAL)
        self._patience = 4 * len(self._rows)
        """For so many pivots the sparsest is chosen. Then comes Bland's rule, which is sure to end."""
        self._rising: list[tuple[int, int]] = []
        """A heap that holds each unknown which raises the total, and some that no longer do."""

    def gain(self) -> Mix:
        """Returns any mix that leaves no good short and one to spare, or nothing."""
        rows = self._rows
        self._offer(rows[_TOTAL])
        while self._rising:
            size, entering = heappop(self._rising)
            if rows[_TOTAL].get(entering, 0) <= 0 or size != self._size(self._rows_with[entering]):
                continue
            falling = [basic for basic in self._rows_with[entering] if rows[basic][entering] < 0]
            if not falling:
                return self._ray(entering)
            self._patience -= 1
            self._pivot(entering, min(falling, key=lambda basic: (self._size(rows[basic]), basic)))
            if self._patience == 0:
                self._offer(rows[_TOTAL])
        return {}

    def _size(self, entries: Sized) -> int:
        return len(entries) if self._patience > 0 else 0

    def _offer(self, unknowns: Iterable[int]) -> None:
        for unknown in unknowns:
            if self._rows[_TOTAL].get(unknown, 0) > 0:
                heappush(self._rising, (self._size(self._rows_with[unknown]), unknown))

    def _pivot(self, entering: int, leaving: int) -> None:
        old = self._rows.pop(leaving)
        for unknown in old:
            self._rows_with[unknown].remove(leaving)
        factor = old.pop(entering)
        new = {unknown: _divided(-term, factor) for unknown, term in old.items()}
        new[leaving] = _divided(1, factor)
        self._rows_with[leaving] = set()
        others = self._rows_with.pop(entering)
        length = 1 + (factor.numerator.bit_length() + factor.denominator.bit_length()) // 128
        self._budget.spend(WORK_OF_AN_ENTRY * len(new) * (len(others) + 1) * length)
        self._rows[entering] = {}
        self._add(entering, new, 1)
        for basic in others:
            self._add(basic, new, self._rows[basic].pop(entering))
        self._offer(new)

    def _add(self, basic: int, terms: dict[int, _Number], times: _Number) -> None:
        row = self._rows[basic]
        for unknown, term in terms.items():
            if total := row.get(unknown, 0) + term * times:
                row[unknown] = total.numerator if total.denominator == 1 else total
                self._rows_with[unknown].add(basic)
            else:
                del row[unknown]
                self._rows_with[unknown].remove(basic)

    def _ray(self, entering: int) -> Mix:
        times = {basic: self._rows[basic][entering] for basic in self._rows_with[entering]} | {entering: 1}
        mix = {step: times[column] for column, step in enumerate(self._steps) if column in times}
        return dict(zip(mix, whole_numbers(list(mix.values())), strict=True))


def whole_numbers(numbers: Sequence[_Number]) -> list[int]:
    """Returns the smallest whole numbers that are in the same proportion as some positive ones."""
    scale = lcm(*(number.denominator for number in numbers))
    scaled = [int(number * scale) for number in numbers]
    common = gcd(*scaled)
    return [number // common for number in scaled]


def _divided(top: _Number, bottom: _Number) -> _Number:
    return Fraction(top, bottom) if top % bottom else top // bottom
