"""Narrows the search for a gain among many steps, in floating point.

There is no gain just when the goods can be given prices at which no step makes a profit. Such prices are
first sought by relaxation, which takes milliseconds and mostly succeeds, and then by a linear program.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm, log
from typing import Any

import numpy as np

from gdlint.analysis.simplex import Budget, Change, OutOfWork

_Array = np.ndarray[Any, Any]

_NOISE = 1e-6
"""A step whose loss is a smaller share than this may break even, or gain."""
_ROUNDS_OF_RELAXATION = (30, 170, 400)
_SIZES_OF_A_GUESS = (24, 200)
_ROUNDS_TO_SET_UP = 20
_LARGEST_EXPONENT = 300
_MOMENTUM = 0.9
_LARGEST_DENOMINATOR = 1000


class Market:
    """Prices are kept as logarithms, so that they stay positive and their size does not matter."""

    def __init__(self, changes: Sequence[Change], steps: list[int], budget: Budget) -> None:
        self._changes, self._budget = changes, budget
        amounts = [amount for step in steps for amount in changes[step].values()]
        self._steps = np.repeat(steps, [len(changes[step]) for step in steps])
        self._goods = np.array([good for step in steps for good in changes[step]])
        self._sizes = np.array(list(map(log, map(abs, amounts))))
        self._is_made = np.array([amount > 0 for amount in amounts])
        self._fair_prices = np.zeros(self._goods.max() + 1)
        """These are the last prices at which nothing had a profit. The next search starts from them."""

    def suspects(self, steps: list[int]) -> Iterator[tuple[list[int], bool]]:
        """Yields steps to search exactly, with whether they are a mere guess.

        If those that are no guess have no gain, there is none.
        """
        kept = np.isin(self._steps, steps)
        book = _Book(self._steps[kept], self._goods[kept], self._sizes[kept], self._is_made[kept])
        book.prices = self._fair_prices[book.goods]
        self._budget.spend(book.size * _ROUNDS_TO_SET_UP)
        for rounds in _ROUNDS_OF_RELAXATION:
            self._budget.spend(book.size * book.relax_prices(rounds))
            profits = book.profits()
            if profits.max() < _NOISE / 1000:
                break
            best = np.argsort(-profits, kind="stable")[: np.count_nonzero(profits > 0)]
            for count in _SIZES_OF_A_GUESS:
                yield book.steps[np.sort(best[:count])].tolist(), True
        else:
            if (blamed := book.solve_for_prices(self._budget)) is not None:
                yield blamed, False
                yield steps, False
                return
        self._fair_prices[book.goods] = book.prices
        close = book.steps[book.profits() > -_NOISE].tolist()
        if len(close) < max(_SIZES_OF_A_GUESS) or not self._is_without_profit(close, book):
            yield close, False

    def _is_without_profit(self, steps: list[int], book: "_Book") -> bool:
        """Returns whether the prices, read as simple fractions, prove that some steps gain nothing."""
        found = dict(zip(book.goods.tolist(), book.prices.tolist(), strict=True))
        goods = {good for step in steps for good in self._changes[step]}
        unit = min(found[good] for good in goods)
        ratios = np.exp(np.minimum([found[good] - unit for good in goods], 100)).tolist()
        fractions = [Fraction(ratio).limit_denominator(_LARGEST_DENOMINATOR) for ratio in ratios]
        common = lcm(*(fraction.denominator for fraction in fractions))
        prices = {good: int(fraction * common) for good, fraction in zip(goods, fractions, strict=True)}
        return all(
            sum(amount * prices[good] for good, amount in self._changes[step].items()) <= 0 for step in steps
        )


class _Book:
    """A sparse matrix with a row for each step and a column for each good, and the prices so far."""

    def __init__(self, steps: _Array, goods: _Array, sizes: _Array, is_made: _Array) -> None:
        self.steps, self._rows = np.unique(steps, return_inverse=True)
        self.goods, self._columns = np.unique(goods, return_inverse=True)
        self.size = len(sizes)
        self.prices = np.zeros(len(self.goods))
        self._amounts = np.exp(np.minimum(sizes, _LARGEST_EXPONENT))
        self._signs = np.where(is_made, 1.0, -1.0)
        self._sides = 2 * self._rows + is_made
        self._speeds = np.zeros(len(self.goods))
        self._margin = 0.01

    def _worths(self) -> tuple[_Array, _Array]:
        """Returns the worth of each entry, and of what each step takes and makes, by turns."""
        worths = (
            self._amounts * np.exp(np.clip(self.prices, -_LARGEST_EXPONENT, _LARGEST_EXPONENT))[self._columns]
        )
        return worths, np.bincount(self._sides, worths, 2 * len(self.steps))

    def profits(self) -> _Array:
        return _profits(self._worths()[1])

    def relax_prices(self, rounds: int) -> int:
        """Makes what profitable steps take dearer, and what they make cheaper. Returns the rounds it took."""
        for done in range(rounds):
            worths, sides = self._worths()
            profits = _profits(sides)
            if profits.max() < _NOISE / 100_000:
                return done
            entries = np.flatnonzero((profits > -self._margin)[self._rows])
            goods, shares = self._columns[entries], worths[entries] / sides[self._sides[entries]]
            excess = profits[self._rows[entries]] + self._margin
            push = np.bincount(goods, shares * self._signs[entries] * excess, len(self.goods))
            weight = 2 * np.bincount(goods, shares, len(self.goods)) + 1
            speeds = _MOMENTUM * self._speeds - push / weight
            self.prices += speeds + _MOMENTUM * (speeds - self._speeds)
            self._speeds = speeds
            self._margin *= 0.97
        return rounds

    def solve_for_prices(self, budget: Budget) -> list[int] | None:
        """Raises prices until no step has a profit, or else returns the steps that forbid that."""
        import highspy

        solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        most_pivots = min(budget.left // self.size, 2**30)
        options = {"output_flag": False, "presolve": "off", "simplex_iteration_limit": most_pivots}
        for option, value in options.items():
            solver.setOptionValue(option, value)
        width, height = len(self.goods), len(self.steps)
        solver.addVars(width, np.ones(width), np.full(width, np.inf))
        solver.changeColsCost(width, np.arange(width), np.ones(width))
        worths, sides = self._worths()
        shares = self._signs * worths / np.maximum(sides[::2], sides[1::2])[self._rows]
        starts = np.searchsorted(self._rows, np.arange(height))
        no_least, nothing = np.full(height, -np.inf), np.zeros(height)
        solver.addRows(height, no_least, nothing, self.size, starts, self._columns, shares)
        solver.run()
        budget.spend(self.size * max(solver.getInfo().simplex_iteration_count, 1))
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kIterationLimit:
            raise OutOfWork
        if status == highspy.HighsModelStatus.kOptimal:
            self.prices += np.log(solver.getSolution().col_value)
            return None
        _, has_ray, ray = solver.getDualRay()
        blamed: list[int] = self.steps[np.flatnonzero(ray)].tolist() if has_ray else []
        return blamed


def _profits(sides: _Array) -> _Array:
    """Returns the logarithm of what each step makes over what it takes."""
    profits: _Array = np.log(np.maximum(sides[1::2], 1e-200)) - np.log(sides[::2])
    return profits
