"""Records, deadlocks and rounds of trades, in a designer's words."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby, pairwise

from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.trades import Trade
from gdlint.tables.progression.unlocking import Unlocking


def deadlock_steps(tables: LinkedTables, cycle: list[int]) -> Iterator[Message]:
    for is_implied, group in groupby(pairwise(cycle), key=tables.derived(Unlocking).is_step):
        steps = list(group)
        if is_implied and len(steps) > 3:
            later, earlier = tables.display_name(steps[0][0]), tables.display_name(steps[-1][1])
            yield Message(
                "{later} comes {count} steps after {earlier}", later=later, count=len(steps), earlier=earlier
            )
            continue
        for later, earlier in ((tables.display_name(a), tables.display_name(b)) for a, b in steps):
            if is_implied:
                yield Message("{later} comes after {earlier}", later=later, earlier=earlier)
            else:
                yield Message("{later} needs {earlier}", later=later, earlier=earlier)


def round_of(trades: list[Trade]) -> Message:
    def goods(count: Fraction | int, good: str | int) -> Message:
        if isinstance(good, int):
            return Message("{count} × {good}", count=count, good=good)
        return Message("{count} {good}", count=count, good=good)

    if free := next((trade for trade in trades if not trade.pay_count), None):
        route = [*(trade.pay for trade in trades), trades[0].pay]
        return Message(
            "{goods} costs nothing, and trades back without end: {route:chain}",
            goods=goods(free.get_count, free.get),
            route=route,
        )
    amount = Fraction(trades[0].pay_count)
    held = [goods(amount, trades[0].pay)]
    for trade in trades:
        amount = amount * trade.get_count / trade.pay_count
        held.append(goods(amount, trade.get))
    gain = (amount / trades[0].pay_count - 1) * 100
    if len(trades) == 1:
        return Message("{start} buys {end}: +{gain}% a round", start=held[0], end=held[1], gain=gain)
    return Message(
        "{start} buys {bought:chain}, which sells for {end}: +{gain}% a round",
        start=held[0],
        bought=held[1:-1],
        end=held[-1],
        gain=gain,
    )
