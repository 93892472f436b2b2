"""Can a round of trades return more than it took? Worked out in exact fractions."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from gdlint.analysis.graph import Graph
from gdlint.core.finding import Finding
from gdlint.core.model import exact
from gdlint.core.shape_messages import wrong_value
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables


class Trade(NamedTuple):
    pay: str | int
    pay_count: Fraction | int
    get: str | int
    get_count: Fraction | int
    path: Place
    """Of its `get-count`."""


class Trades:
    """Those that can be repeated at will."""

    def __init__(self, tables: LinkedTables) -> None:
        self.faults: list[Finding] = []
        self.by_file = {
            file: dict(self._read(file)) for file in tables.files if file.table.progression.exchange
        }
        self.all = [trade for trades in self.by_file.values() for trade in trades.values()]

    def _read(self, file: LinkedFile) -> Iterator[tuple[int, Trade]]:
        fields = file.table.progression.exchange
        found = {key: field.one(file.rows) for key, field in fields.items()}
        for record in range(len(file.rows)):
            at = {
                key: one.index_of_record[record]
                for key, one in found.items()
                if record in one.index_of_record
            }
            row = {key: found[key].values[index] for key, index in at.items()}
            wrong = [fault for key in row if (fault := _fault(key, found[key].path(at[key]), row[key]))]
            self.faults += map(file.placed, wrong)
            if wrong or any(key not in row or row[key] in file.table.empty for key in ("pay", "get")):
                continue
            if absent := [fields[key].written for key in ("pay-count", "get-count") if key not in row]:
                message = Message("this trade lacks {fields!r}", fields=absent)
                self.faults.append(
                    Finding(file.place(file.rows.path(record)), message, Message("fill it in"))
                )
            elif row["get-count"] and row.get("limit", 0) <= 0:
                place = file.place(found["get-count"].path(at["get-count"]))
                yield (
                    record,
                    Trade(row["pay"], exact(row["pay-count"]), row["get"], exact(row["get-count"]), place),
                )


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
