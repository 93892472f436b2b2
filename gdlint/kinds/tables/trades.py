"""Can a round of trades return more than it took? Worked out in exact fractions."""

from collections import deque
from fractions import Fraction
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from gdlint.core.finding import Finding
from gdlint.core.graph import Graph
from gdlint.core.model import exact
from gdlint.core.shape_messages import wrong_value
from gdlint.kinds.tables.selectors import Hit
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

if TYPE_CHECKING:
    from gdlint.kinds.tables.declaration import Table


class Trade(NamedTuple):
    pay: str | int
    pay_count: Fraction | int
    get: str | int
    get_count: Fraction | int
    path: Path
    """Of its `get-count`."""


def read_trades(
    fields: dict[str, dict[int, Hit]], records: list[Hit], table: "Table", faults: list[Finding]
) -> list[Trade]:
    """Those that can be repeated at will. Values of the wrong shape are added to `faults`."""
    trades = []
    for number, record_path, _ in records:
        row = {key: hits[number] for key, hits in fields.items() if number in hits}
        wrong = [fault for key, (_, path, value) in row.items() if (fault := _fault(key, path, value))]
        faults += wrong
        if wrong or any(key not in row or row[key][2] in table.empty for key in ("pay", "get")):
            continue
        if absent := [table.exchange[key].written for key in ("pay-count", "get-count") if key not in row]:
            faults.append(
                Finding(
                    record_path, Message("this trade lacks {fields!r}", fields=absent), Message("fill it in")
                )
            )
        elif row["get-count"][2] and not ("limit" in row and row["limit"][2] > 0):
            pay, pay_count, get, get_count = (row[key][2] for key in ("pay", "pay-count", "get", "get-count"))
            trades.append(Trade(pay, exact(pay_count), get, exact(get_count), row["get-count"][1]))
    return trades


def _fault(key: str, path: Path, value: object) -> Finding | None:
    if key in ("pay", "get"):
        return (
            None
            if type(value) in (str, int)
            else wrong_value(path, value, "type", {"type": ["string", "integer"]})
        )
    if isinstance(value, bool) or not isinstance(value, int | float):
        return wrong_value(path, value, "type", {"type": "number"})
    return wrong_value(path, value, "minimum", {"minimum": 0}) if value < 0 and key != "limit" else None


def profitable_rounds(trades: list[Trade]) -> list[list[Trade]]:
    """One for each group of goods that has any. A round ends with its trade that is written last."""
    goods = {
        good: n for n, good in enumerate(dict.fromkeys(g for trade in trades for g in (trade.pay, trade.get)))
    }
    # Of several trades between the same goods, only the best can matter.
    best: dict[tuple[int, int], int] = {}
    for number, trade in enumerate(trades):
        other = trades[best.setdefault(ends := (goods[trade.pay], goods[trade.get]), number)]
        if trade.get_count * other.pay_count > other.get_count * trade.pay_count:
            best[ends] = number
    graph, rounds = Graph(len(goods), best), []
    for group in graph.cyclic_groups():
        inside = set(group)
        offers = {a: {b: trades[best[a, b]] for b in graph.successors[a] if b in inside} for a in group}
        free = next(((a, b) for a in group for b, trade in offers[a].items() if not trade.pay_count), None)
        if cycle := graph.cycle_through(*free, inside) if free else _gaining_cycle(offers):
            numbers = [best[ends] for ends in pairwise(cycle)]
            after_last = numbers.index(max(numbers)) + 1
            rounds.append([trades[number] for number in numbers[after_last:] + numbers[:after_last]])
    return rounds


def _gaining_cycle(offers: dict[int, dict[int, Trade]]) -> list[int]:
    """Bellman and Ford's search for the most of each good that one unit of the first can buy."""
    rates = {
        good: [
            (other, *Fraction(trade.get_count, trade.pay_count).as_integer_ratio())
            for other, trade in sold.items()
        ]
        for good, sold in offers.items()
    }
    first = next(iter(offers))
    most, bought_with = {first: (1, 1)}, {}
    queue, queued, gains = deque([first]), {first}, 0
    while queue:
        queued.remove(good := queue.popleft())
        amount, unit = most[good]
        for other, get, pay in rates[good]:
            top, bottom = amount * get, unit * pay
            held, held_unit = most.get(other, (0, 1))
            if top * held_unit > held * bottom:
                common = gcd(top, bottom)
                most[other], bought_with[other] = (top // common, bottom // common), good
                if other not in queued:
                    queued.add(other)
                    queue.append(other)
                # A cycle among the best sources gains. Looking once for every so many gains is linear.
                if (gains := gains + 1) % len(offers) == 0 and (cycle := _cycle_in(bought_with)):
                    return cycle
    return []


def _cycle_in(sources: dict[int, int]) -> list[int]:
    walked_from: dict[int, int] = {}
    for start in sources:
        good, walk = start, []
        while good in sources and good not in walked_from:
            walked_from[good] = start
            walk.append(good)
            good = sources[good]
        if walk and walked_from.get(good) == start:
            return [good, *reversed(walk[walk.index(good) :])]
    return []
