"""What each record spends and gives, whether it says so by its references or by `exchange`."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from gdlint.core.finding import Finding, Id
from gdlint.core.shape_messages import wrong_value
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.names import ID_TYPES
from gdlint.tables.link.linked_file import LinkedFile, Record, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.counts import Amount, amount_of, counts_of, limits_of, wrong_count
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.select.matches import Matches, holder_path


class Outside(NamedTuple):
    """A good that is no record: one that is external or unknown or, with no table, one of an `exchange`."""

    table: Table | None
    name: Id


Good = int | Outside
"""An integer is the number of an id."""


class Entry(NamedTuple):
    good: Good
    amount: Amount
    place_of: Callable[[int], Place]
    position: int

    @property
    def place(self) -> Place:
        return self.place_of(self.position)


class Trade:
    __slots__ = ("gives", "is_exchange", "is_limited", "is_sure", "node", "record", "spends")

    def __init__(self, node: int, record: Record, is_limited: bool) -> None:
        self.node = node
        self.record = record
        self.spends: list[Entry] = []
        self.gives: list[Entry] = []
        self.is_exchange = False
        self.is_limited = is_limited
        self.is_sure = record.position not in record.file.exempt
        """It is false for a template, and where a cost could not be read."""


class Trades:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self.graph = tables.derived(NeedGraph)
        self._nodes = self.graph.nodes
        self._trades: dict[object, Trade] = {}
        self._outside: dict[tuple[Table | None, object], Outside] = {}
        self._free = {
            table: table.id_test(table.progression.free)
            for table in tables.tables.values()
            if table.progression.free
        }
        self._limited = {
            file: limits_of(file).by_record for file in tables.files if file.table.progression.is_declared
        }
        self.faults: list[Finding] = []
        """These are the faults in the rows of an `exchange`."""
        for use in tables.uses_as("spends", "gives"):
            self._read_references(use)
        for file in tables.files:
            if file.table.progression.exchange:
                self._read_exchange(file)
            if any(reference.role == "spends" for reference in file.table.references):
                self._doubt_unread_costs(file)
        self.all = list(self._trades.values())

    def id_of(self, good: Good) -> Id:
        return self._tables.ids[good] if isinstance(good, int) else good.name

    def table_of(self, good: Good) -> Table | None:
        return self._tables.table_of(good) if isinstance(good, int) else good.table

    def label(self, good: Good) -> Message:
        """Returns a good's id, after its name if it has one."""
        title = self._nodes.title(good) if isinstance(good, int) else None
        name = Message("{name!r}", name=self.id_of(good))
        return Message("{title} ({name})", title=title, name=name) if title else name

    def is_free(self, good: Good) -> bool:
        table = self.table_of(good) if self._free else None
        return table in self._free and self._free[table](self.id_of(good))

    def good_at(self, use: Use, position: int) -> Good:
        if (target := use.resolved.targets[position]) is not None:
            return target
        name = use.resolved.column.names[position]
        assert name is not None
        tables = [self._tables.tables[one] for one in use.reference.targets]
        table = next((one for one in tables if one.is_external(name)), tables[0])
        return self._outside.setdefault((table, str(table.matching.key(name))), Outside(table, name))

    @cached_property
    def records_of_goods(self) -> dict[Good, int]:
        """The id that a good of an `exchange` stands for, where its field is a declared reference too."""
        found: dict[Good, int] = {}
        for use in self._tables.uses:
            exchange = use.file.table.progression.exchange
            if exchange and use.reference.field.written in (exchange["pay"].written, exchange["get"].written):
                pairs = zip(use.resolved.column.names, use.resolved.targets, strict=True)
                found.update(
                    (Outside(None, name), to) for name, to in pairs if name is not None and to is not None
                )
        return found

    def _trade(self, file: LinkedFile, position: int) -> Trade | None:
        """Records that merge are one trade, but each row of an `exchange` is its own."""
        nodes = self._nodes.in_file(file)[position]
        if not nodes:
            return None
        key = (file, position) if file.table.progression.exchange else nodes[0]
        if key not in self._trades:
            self._trades[key] = Trade(nodes[0], Record(file, position), position in self._limited[file])
        return self._trades[key]

    def _read_references(self, use: Use) -> None:
        trades = {record: self._trade(use.file, record) for record in dict.fromkeys(use.records)}
        is_spent, place_of = use.reference.role == "spends", use.place
        columns = zip(use.records, use.resolved.targets, counts_of(use).amounts, strict=True)
        for position, (record, target, amount) in enumerate(columns):
            if trade := trades[record]:
                good = self.good_at(use, position) if target is None else target
                (trade.spends if is_spent else trade.gives).append(Entry(good, amount, place_of, position))

    def _doubt_unread_costs(self, file: LinkedFile) -> None:
        for reading in file.readings:
            if any(reference.role == "spends" for reference in reading.declared.references):
                for fault in (*reading.faults, *reading.unknown_cases):
                    position = file.table_file.record_holding(fault.path)
                    if position is not None and (trade := self._trade(file, position)):
                        trade.is_sure = False

    def _read_exchange(self, file: LinkedFile) -> None:
        pay, get = (_Side(file, key) for key in ("pay", "get"))
        for position in range(len(file.rows)):
            faults = [*pay.faults(position), *get.faults(position)]
            self.faults += map(file.placed, faults)
            spends, gives = ([] if faults else list(side.entries(position)) for side in (pay, get))
            if not (spends and gives):
                continue
            absent = [
                side.counts_field
                for side, entries in ((pay, spends), (get, gives))
                if any(entry.amount is None for entry in entries)
            ]
            if absent:
                message = Message("this trade lacks {fields!r}", fields=absent)
                self.faults.append(Finding(Record(file, position).place, message, Message("fill it in")))
            elif trade := self._trade(file, position):
                trade.is_exchange = True
                trade.spends += spends
                trade.gives += gives


class _Side:
    """What the rows of an `exchange` pay, or what they get."""

    def __init__(self, file: LinkedFile, key: str) -> None:
        fields = file.table.progression.exchange
        self._file = file
        self.counts_field = fields[f"{key}-count"].written
        self._goods, self._counts = fields[key].each(file.rows), fields[f"{key}-count"].each(file.rows)
        self._goods_of, self._counts_of = _by_record(self._goods), _by_record(self._counts)
        self._is_text_a_number = file.table_file.by_spelling

    def faults(self, record: int) -> Iterator[Finding]:
        for index in self._goods_of.get(record, ()):
            if not _is_blank(good := self._goods.values[index]) and type(good) not in ID_TYPES:
                yield wrong_value(self._goods.path(index), good, "type", {"type": ["string", "integer"]})
        for index in self._counts_of.get(record, ()):
            if _is_blank(value := self._counts.values[index]):
                continue
            if type(value) is str and not self._is_text_a_number:
                yield wrong_value(self._counts.path(index), value, "type", {"type": "number"})
            elif (amount := amount_of(value)) is None or amount < 0:
                yield wrong_count(self._counts.path(index), value)

    def entries(self, record: int) -> Iterator[Entry]:
        goods = self._goods_of.get(record, [])
        for index, count in zip(goods, self._paired(goods, self._counts_of.get(record, [])), strict=True):
            good = self._goods.values[index]
            if good is None or good in self._file.table.empty:
                continue
            value = None if count is None else self._counts.values[count]
            yield Entry(Outside(None, good), amount_of(value), self._place, count or 0)

    def _place(self, index: int) -> Place:
        return self._file.place(self._counts.path(index))

    def _paired(self, goods: list[int], counts: list[int]) -> list[int | None]:
        """Counts pair up in order or, where some are missing, by the object that holds both."""
        if len(goods) == len(counts):
            return list(counts)
        beside = {holder_path(self._counts.path(index)): index for index in counts}
        if len(beside) < len(counts):
            return [*counts, *[None] * len(goods)][: len(goods)]
        return [beside.get(holder_path(self._goods.path(index))) for index in goods]


def _is_blank(value: Any) -> bool:
    return value is None or value == ""


def _by_record(matches: Matches) -> dict[int, list[int]]:
    indices: dict[int, list[int]] = {}
    for index, record in enumerate(matches.records):
        indices.setdefault(record, []).append(index)
    return indices
