"""Tells a profitable round as the goods that the player holds, step by step."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import ceil, prod

from gdlint.analysis.simplex import whole_numbers
from gdlint.core.finding import SETTINGS, Finding, Id, Related, group_subject
from gdlint.documents.paths import KEY, Place
from gdlint.language.message import Message
from gdlint.tables.expressions.values import Number
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import wording
from gdlint.tables.progression.locks import MOST_RELATED
from gdlint.tables.progression.rounds import Round, Rounds, Step
from gdlint.tables.progression.trades import Good, Trade, Trades

_Stock = dict[Good, Number]
_LARGEST_RETURN = 10**12
"""A baseline has to be able to store it."""
_LOWER_IT = Message("lower what one of these trades gives, raise its price, or limit it")
_LOWER_OR_IGNORE_IT = Message(
    "lower what one of these gives, raise its cost, or limit it; "
    "if it is meant to gain, as a crop is, ignore this rule on it"
)


class RoundStories:
    def __init__(self, tables: LinkedTables) -> None:
        self._rounds, self._trades = tables.derived(Rounds), tables.derived(Trades)

    def findings(self) -> Iterator[Finding]:
        # The ignore on each of these silences its finding, and so counts as used.
        for trade in self._rounds.ignored:
            yield Finding(trade.gives[-1].place, Message("this is meant to gain"))
        yield from map(self._of_gift, self._rounds.gifts)
        yield from map(self._of_round, self._rounds.found)

    def unfinished(self) -> Iterator[Finding]:
        if trades := self._rounds.unfinished:
            table = trades[0].record.file.table
            message = Message(
                "the search for profitable rounds among {count} records ran out of its budget",
                count=len(trades),
            )
            help = Message('raise "economy-budget" under [limits], or declare the plentiful goods "free"')
            yield Finding(Place(SETTINGS, (*table.setting, KEY)), message, help, subject=table.name)

    def _of_round(self, round: Round) -> Finding:
        steps = _handing_all_on(_in_order(round))
        spent = {good for step, _ in steps for good in step.spends}
        returned = [entry for entry in round.blamed.gives if entry.good in spent and entry.amount]
        others = [(step, times) for step, times in steps if step.trade is not round.blamed]
        if message := self._shop_story(steps):
            help, related = _LOWER_IT, _related([step.trade for step, _ in others if step.trade])
        else:
            message, help = self._story(steps), _LOWER_OR_IGNORE_IT
            related = [
                Related(step.trade.gives[-1].place, self._told(step, times))
                for step, times in others
                if step.trade
            ]
        names = [self._name(step.spends, step.gives) for one in round.alike for step in one if step.trade]
        return Finding(
            (returned or round.blamed.gives)[-1].place,
            message,
            help,
            related[:MOST_RELATED],
            subject=group_subject(names),
            is_of_group=True,
            # The baseline accepts neither a larger gain, nor a further round between the same goods.
            excess=sum(map(_return_in_percent, round.alike)),
        )

    def _told(self, step: Step, times: int) -> Message:
        spends, gives = self._listed(step.spends), self._listed(step.gives)
        return Message(
            "{times:time|times} a round: {spends} → {gives}", times=times, spends=spends, gives=gives
        )

    def _of_gift(self, ring: list[Trade]) -> Finding:
        gift, route = ring[0].gives[0], [self._trades.id_of(trade.spends[0].good) for trade in ring]
        message = Message(
            "{goods} costs nothing, and trades back without end: {route:chain}",
            goods=self._listed({gift.good: gift.amount or 0}),
            route=[*route, route[0]],
        )
        subject = self._name({ring[0].spends[0].good: 0}, {gift.good: 0})
        return Finding(gift.place, message, _LOWER_IT, _related(ring[1:]), subject=subject, is_of_group=True)

    def _name(self, spends: _Stock, gives: _Stock) -> Id:
        """A trade is known by its goods, as it may have no id."""
        sides = (
            " + ".join(sorted(str(self._trades.id_of(good)) for good in side)) for side in (spends, gives)
        )
        return " → ".join(sides)

    def _listed(self, stock: _Stock) -> Message:
        parts = [wording.several(amount, self._word(good)) for good, amount in stock.items() if amount]
        return Message("{goods}", goods=" + ".join(map(str, parts)))

    def _word(self, good: Good) -> Id:
        """A name tells more than a number does."""
        name, record = self._trades.id_of(good), self._trades.records_of_goods.get(good, good)
        if isinstance(name, int) and isinstance(record, int):
            return self._trades.graph.nodes.title(record) or name
        return name

    def _story(self, steps: list[tuple[Step, int]]) -> Message:
        """Of the stocks on the way, those are told in which all is new. The related places have the rest."""
        start, stocks = _stocks(steps)
        traded = [stock for (step, _), stock in zip(steps, stocks, strict=True) if step.trade]
        told = [start]
        for stock in traded[:-1]:
            if told[-1].keys().isdisjoint(stock):
                told.append(stock)
        gain = {good: amount - start.get(good, 0) for good, amount in stocks[-1].items()}
        return Message(
            "{stocks:chain}, which gains {gain} a round",
            stocks=[self._listed(stock) for stock in (*told, traded[-1])],
            gain=self._listed(gain),
        )

    def _shop_story(self, steps: list[tuple[Step, int]]) -> Message | None:
        """Returns None unless an `exchange` turns one good into the next, all the way round."""
        start, stocks = _stocks(steps)
        is_of_a_shop = all(step.trade and step.trade.is_exchange for step, _ in steps)
        if not is_of_a_shop or any(len(stock) > 1 for stock in (start, *stocks)):
            return None
        [(first, paid)] = start.items()
        gain = (Fraction(stocks[-1][first]) / paid - 1) * 100
        held = [self._listed(stock) for stock in (start, *stocks)]
        if len(steps) == 1:
            return Message("{start} buys {end}: +{gain}% a round", start=held[0], end=held[1], gain=gain)
        return Message(
            "{start} buys {bought:chain}, which sells for {end}: +{gain}% a round",
            start=held[0],
            bought=held[1:-1],
            end=held[-1],
            gain=gain,
        )


def _return_in_percent(steps: list[Step]) -> int:
    """Returns what a plain ring gives back for 100. In any round, more yield or less cost raises it."""
    ratio = prod(Fraction(sum(step.gives.values()), sum(step.spends.values())) for step in steps)
    return min(ceil(100 * ratio), _LARGEST_RETURN)


def _related(trades: list[Trade]) -> list[Related]:
    return [
        Related(trade.gives[-1].place, Message("a trade of this round")) for trade in trades[:MOST_RELATED]
    ]


def _in_order(round: Round) -> list[tuple[Step, int]]:
    """Follows the goods on from the blamed trade, which thus comes last if it can."""
    waiting = sorted(round.steps, key=lambda pair: pair[0].trade is round.blamed)
    takers: dict[Good, list[int]] = {}
    for index, (step, _) in enumerate(waiting):
        for good in step.spends:
            takers.setdefault(good, []).append(index)
    lacking = [len(step.spends) for step, _ in waiting]
    order, left, ready = [], dict.fromkeys(range(len(waiting) - 1)), []
    current = len(waiting) - 1
    while left:
        for good in waiting[current][0].gives:
            for index in takers.pop(good, ()):
                lacking[index] -= 1
                if not lacking[index] and index in left:
                    ready.append(index)
        ready = [index for index in ready if index in left]
        current = (
            ready[0] if ready else min(left, key=lambda index: lacking[index] - len(waiting[index][0].spends))
        )
        del left[current]
        order.append(waiting[current])
    order.append(waiting[-1])
    # A tag is filled at the end of the round, so that the story starts with a trade.
    first_trade = next(index for index, (step, _) in enumerate(order) if step.trade)
    return order[first_trade:] + order[:first_trade]


def _handing_all_on(steps: list[tuple[Step, int]]) -> list[tuple[Step, int]]:
    """In a plain ring, each step can take all that the one before it gave, so that the gain is at the end."""
    ring = [step for step, _ in steps]
    spent = {good for step in ring for good in step.spends}
    handed = [list(spent.intersection(step.gives)) for step in ring]
    if len(spent) < len(ring) or any(
        len(goods) != 1 or goods != list(step.spends)
        for goods, step in zip(handed, ring[1:] + ring[:1], strict=True)
    ):
        return steps
    times = [Fraction(1)]
    for giver, taker in pairwise(ring):
        times.append(
            times[-1] * min(Fraction(giver.gives[good], amount) for good, amount in taker.spends.items())
        )
    return list(zip(ring, whole_numbers(times), strict=True))


def _stocks(steps: list[tuple[Step, int]]) -> tuple[_Stock, list[_Stock]]:
    """Returns the least that the player must start with, and what they hold after each step."""
    start: _Stock = {}
    held: _Stock = {}
    for step, times in steps:
        for good, amount in step.spends.items():
            if (short := amount * times - held.get(good, 0)) > 0:
                start[good] = start.get(good, 0) + short
                held[good] = held.get(good, 0) + short
        held = _after(held, step, times)
    stocks = [start]
    for step, times in steps:
        stocks.append(_after(stocks[-1], step, times))
    return start, stocks[1:]


def _after(stock: _Stock, step: Step, times: int) -> _Stock:
    after = dict(stock)
    for good, amount in step.spends.items():
        after[good] -= amount * times
    for good, amount in step.gives.items():
        after[good] = after.get(good, 0) + amount * times
    return {good: amount for good, amount in after.items() if amount}
