"""Records, deadlocks and rounds of trades, in a designer's words."""

import posixpath
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from gdlint.core.finding import Id
from gdlint.kinds.tables.facts import Facts
from gdlint.kinds.tables.trades import Trade
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

if TYPE_CHECKING:
    from gdlint.kinds.tables.model import Tables


def deadlock_steps(tables: "Tables", cycle: list[int]) -> Iterator[Message]:
    for is_implied, group in groupby(pairwise(cycle), key=tables.unlocking.is_step):
        steps = list(group)
        if is_implied and len(steps) > 3:
            later, earlier = tables.spoken(steps[0][0]), tables.spoken(steps[-1][1])
            yield Message(
                "{later} comes {count} steps after {earlier}", later=later, count=len(steps), earlier=earlier
            )
            continue
        for later, earlier in ((tables.spoken(a), tables.spoken(b)) for a, b in steps):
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


def place_in_source(facts: Facts, path: Path, name: Id | None) -> Message:
    source = Message("edit {source}", source=facts.table.source)
    length = next((n for n in range(len(path), 0, -1) if path[:n] in facts.record_at), None)
    if length is None:
        return source
    if name is None:
        source = Message(
            "{source}, record number {number}", source=source, number=facts.record_at[path[:length]] + 1
        )
    else:
        source = Message("{source}, record {name!r}", source=source, name=name)
    fields = [step for step in path[length:] if isinstance(step, str)]
    return Message("{source}, field {field!r}", source=source, field=".".join(fields)) if fields else source


def about_record(tables: "Tables", number: int) -> list[Message]:
    def targets(*roles: str) -> list[Message]:
        links = (link for use in tables.uses_as(*roles) for link in use.links())
        return [
            tables.spoken(node)
            for node in dict.fromkeys(to for source, to, _ in links if source == number and to is not None)
        ]

    users = dict.fromkeys(
        tables.record_id(use.path(place)) or posixpath.basename(use.part.facts.name)
        for use in tables.uses
        if number in use.resolved.targets
        for place, target in enumerate(use.resolved.targets)
        if target == number
    )
    previous = [tables.spoken(before) for node, before in tables.unlocking.steps if node == number]
    lines = [
        Message("Requires: {records}", records=previous + targets("requires")),
        Message("Requires one of: {records}", records=targets("requires-any")),
        Message("Leads to: {records}", records=targets("leads-to")),
        Message("Used by: {records!r}", records=list(users)),
    ]
    return [line for line in lines if line.values["records"]] + (
        [] if users else [Message("Nothing refers to it.")]
    )
