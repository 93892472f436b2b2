"""Rounds of trades that give back all that they spend, and more."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise
from math import lcm
from typing import Any, NamedTuple

from gdlint.analysis.gains import GainSearch, circles, pieces
from gdlint.analysis.graph import Graph
from gdlint.analysis.simplex import Budget, Change, Mix, OutOfWork, whole_numbers
from gdlint.tables.expressions.values import Number
from gdlint.tables.link.linked_file import Record
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.progression.trades import Entry, Good, Trade, Trades

RULE = "profitable-cycle"
_WORK_OF_A_UNIT, _WORK_OF_A_STEP = 1_000_000, 40
"""One unit of `economy-budget` is so many matrix entries, and so many more for each step of the economy."""
_MOST_SUSPECTS = 16


class Step(NamedTuple):
    """A trade without its free goods or, with no trade, the spending of one member of a tag."""

    trade: Trade | None
    spends: dict[Good, Number]
    gives: dict[Good, Number]


class Round(NamedTuple):
    steps: list[tuple[Step, int]]
    """Each comes with how often it is taken."""
    blamed: Trade
    alike: list[list[Step]]
    """The steps of this round, and of each other that was found to end with it."""


class Rounds:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._trades = tables.derived(Trades)
        self.ignored: list[Trade] = []
        """Trades that are meant to gain."""
        self.found: list[Round] = []
        self.gifts: list[list[Trade]] = []
        """Rings of an `exchange` whose first trade has a price of 0."""
        self.unfinished: list[Trade] = []
        """The trades among which the search ran out of its budget."""
        self._steps = self._read_steps()
        self._scales: list[int] = []
        self._changes: list[Change] = []
        self._number_steps()
        self._search()

    @cached_property
    def _members(self) -> dict[Good, list[Good]]:
        """For each tag, the goods that may be spent in its place."""
        graph, trades = self._tables.derived(NeedGraph), self._trades
        choices = Counter(need.owner for need in graph.needs if need.kind == "requires-any")
        members: dict[Good, list[Good]] = {}
        for tie in graph.ties["requires-any"]:
            # What is given is a good in its own right, and its choice only unlocks it.
            if choices[tie.source] <= 1 and tie.source not in graph.ways:
                members.setdefault(tie.source, []).append(trades.good_at(tie.use, tie.position))
        return members

    def _free_goods(self) -> set[Good]:
        goods = {entry.good for trade in self._trades.all for entry in (*trade.spends, *trade.gives)}
        tags_of: dict[Good, list[Good]] = {}
        for tag, members in self._members.items():
            for member in members:
                tags_of.setdefault(member, []).append(tag)
        free = list(filter(self._trades.is_free, goods.union(tags_of)))
        for good in free:
            free += tags_of.pop(good, ())
        return set(free)

    def _read_steps(self) -> list[Step]:
        free, steps = self._free_goods(), []
        ignoring = {
            file for file in self._tables.files if self._tables.context.may_be_ignored(RULE, file.file_path)
        }
        unpriced = []
        for trade in self._trades.all:
            if trade.gives and trade.record.file in ignoring and self._is_ignored(trade):
                self.ignored.append(trade)
            elif trade.is_sure and not trade.is_limited:
                spends, gives = _totals(trade.spends, free), _totals(trade.gives, free)
                if spends and gives:
                    steps.append(Step(trade, spends, gives))
                elif gives and spends is not None and trade.is_exchange:
                    unpriced.append(trade)
        if unpriced:
            self.gifts = _rings_through(unpriced, [step.trade for step in steps if step.trade])
        if steps:
            steps += [
                Step(None, {member: 1}, {tag: 1})
                for tag, members in self._members.items()
                if tag not in free
                for member in members
            ]
        return steps

    def _is_ignored(self, trade: Trade) -> bool:
        place = trade.gives[-1].place
        return self._tables.context.is_ignored(RULE, place, self._tables.record_id(place))

    def _number_steps(self) -> None:
        """Puts each step into whole numbers, which then stand for taking it `scale` times.

        Goods are numbered by name, so that the order of records and files does not steer the search.
        """
        goods = {good for _, spends, gives in self._steps for good in (*spends, *gives)}
        numbers = {
            good: n for n, good in enumerate(sorted(goods, key=lambda good: str(self._trades.id_of(good))))
        }
        for _, spends, gives in self._steps:
            net: dict[int, Any] = {numbers[good]: amount for good, amount in gives.items()}
            for good, amount in spends.items():
                if left := net.pop(numbers[good], 0) - amount:
                    net[numbers[good]] = left
            is_whole = Fraction not in map(type, net.values())
            scale = 1 if is_whole else lcm(*(amount.denominator for amount in net.values()))
            self._scales.append(scale)
            self._changes.append(net if is_whole else {good: int(n * scale) for good, n in net.items()})

    def _search(self) -> None:
        taking = []
        for index, change in enumerate(self._changes):
            if change and min(change.values()) < 0:
                taking.append(index)
            elif change:
                self.found.append(self._round([{index: 1}], index))
        budget = Budget(
            self._tables.limits["economy-budget"] * (_WORK_OF_A_UNIT + _WORK_OF_A_STEP * len(taking))
        )
        taking.sort(key=lambda index: sorted(self._changes[index].items()))
        groups = [piece for group in circles(self._changes, taking) for piece in pieces(self._changes, group)]
        # The small groups go first, so that a hard one cannot use up their share.
        for group in sorted(groups, key=len):
            try:
                self.found.extend(self._rounds_in(group, budget))
            except OutOfWork:
                self.unfinished += [trade for index in group if (trade := self._steps[index].trade)]

    def _rounds_in(self, group: list[int], budget: Budget) -> Iterator[Round]:
        """Sets apart rounds that share no trade. Each then comes back alone, to find the trade to blame."""
        search = GainSearch(self._changes, group, budget)
        without: set[int] = set()
        apart: list[Mix] = []
        try:
            while mix := search.find(without):
                apart.append(mix)
                without.update(self._traded(mix))
            while apart:
                without.difference_update(self._traded(apart[-1]))
                while apart[-1]:
                    blamed, rivals = self._blame(search, apart[-1], without)
                    apart[-1] = {}
                    yield self._round([mix for mix in rivals if blamed in mix], blamed)
                    without.add(blamed)
                    apart[-1] = search.find(without)
                apart.pop()
        except OutOfWork:
            yield from (self._round([mix], self._last_written(self._traded(mix))) for mix in apart if mix)
            raise

    def _blame(self, search: GainSearch, first: Mix, without: set[int]) -> tuple[int, list[Mix]]:
        """Leaves out one trade after another, to find rival rounds. Returns the trade that is in most."""
        rivals, dropped = [first], set(without)
        suspects = self._traded(first)
        # The list grows on the way, by the trades of each rival.
        for suspect in islice(suspects, _MOST_SUSPECTS):
            if rival := search.find(dropped | {suspect}):
                dropped.add(suspect)
                rivals.append(rival)
                suspects += [index for index in self._traded(rival) if index not in suspects]
        counts = Counter(index for mix in rivals for index in self._traded(mix))
        # Nothing in a base file is reported, so a mod's own trade must take the blame.
        of_mod = Counter({index: n for index, n in counts.items() if not self._record(index).file.is_base})
        counts = of_mod or counts
        most = max(counts.values())
        return self._last_written([index for index, count in counts.items() if count == most]), rivals

    def _traded(self, mix: Mix) -> list[int]:
        return [index for index in mix if self._steps[index].trade]

    def _record(self, index: int) -> Record:
        trade = self._steps[index].trade
        assert trade
        return trade.record

    def _last_written(self, indices: list[int]) -> int:
        return max(indices, key=lambda index: self._tables.written_order(self._record(index).place))

    def _round(self, mixes: list[Mix], blamed: int) -> Round:
        """The first mix is the one that is told."""
        mix = mixes[0]
        times = whole_numbers([count * self._scales[index] for index, count in mix.items()])
        trade = self._steps[blamed].trade
        assert trade
        steps = [(self._steps[index], count) for index, count in zip(mix, times, strict=True)]
        return Round(steps, trade, [[self._steps[index] for index in one] for one in mixes])


def _totals(entries: list[Entry], free: set[Good]) -> dict[Good, Number] | None:
    """Returns how much there is of each good that costs something, or None if a count is faulty."""
    totals: dict[Good, Number] = {}
    for good, amount, _, _ in entries:
        if amount is None:
            return None
        if amount and good not in free:
            totals[good] = totals.get(good, 0) + amount
    return totals


def _rings_through(unpriced: list[Trade], others: list[Trade]) -> list[list[Trade]]:
    """Returns, for each trade that costs nothing, the shortest way to trade what it gives back."""
    simple = [
        one for one in (*unpriced, *others) if one.is_exchange and len(one.spends) == len(one.gives) == 1
    ]
    numbers: dict[Good, int] = {}
    trade_of: dict[tuple[int, int], Trade] = {}
    for trade in reversed(simple):
        paid = numbers.setdefault(trade.spends[0].good, len(numbers))
        trade_of[paid, numbers.setdefault(trade.gives[0].good, len(numbers))] = trade
    graph = Graph(len(numbers), trade_of)
    group_of = {node: group for group in map(set, graph.cyclic_groups()) for node in group}
    return [
        [trade_of[ends] for ends in pairwise(graph.cycle_through(paid, got, group_of[paid]))]
        for (paid, got), trade in trade_of.items()
        if not trade.spends[0].amount and got in group_of.get(paid, ())
    ]
