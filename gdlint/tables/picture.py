"""A picture for each table: its records, and what unlocks, leads to or trades for what."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from gdlint.core.finding import SETTINGS, Id
from gdlint.core.picture import Edge, Node, Picture, Shape, Strangers, Words
from gdlint.documents.paths import Place, pointer
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Reference
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import LinkedFile, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.ranks import Ranks
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.trades import Trades
from gdlint.tables.progression.unlocking import Unlocking

_UNLOCKING = ("requires", "requires-any")
_FIRM = ("requires", "leads-to")


def pictures(tables: LinkedTables) -> Iterator[Picture]:
    ranks, tables_in_file = tables.derived(Ranks), Counter(file.file_path for file in tables.files)
    shared = {file for file, count in tables_in_file.items() if count > 1}
    for table in tables.tables.values():
        yield _Drawing(tables, table, ranks, shared).picture()


class _Drawing:
    """Records of base files and of other tables appear only where an edge needs them."""

    def __init__(self, tables: LinkedTables, table: Table, ranks: Ranks, shared_files: set[str]) -> None:
        self._tables, self._table, self._shared_files = tables, table, shared_files
        self._parts = [
            part
            for part in tables.files
            if part.table is table and not (part.is_base or part.table_file.is_translation)
        ]
        self._nodes: list[Node] = []
        self._strangers = Strangers(self._nodes)
        self._by_number: dict[int, int] = {}
        self._by_record: dict[tuple[LinkedFile, int], list[int]] = {}
        self._read_ranks(ranks)
        entered = (target for use in tables.uses_as("enters") for target in use.resolved.targets)
        self._roots = {*tables.derived(Reach).roots(table), *entered}
        for part in self._parts:
            self._add_records(part)

    def _read_ranks(self, ranks: Ranks) -> None:
        """Layer 0 is for the records that have no rank."""
        numbers = (part.start + n for part in self._parts for n in range(len(part.table_file.ids.names)))
        found = (
            {n: rank.number for n in numbers if (rank := ranks.of_node(n))}
            if self._table.progression.rank
            else {}
        )
        self._ranks = sorted(set(found.values()))
        layers = {rank: layer for layer, rank in enumerate(self._ranks, 1)}
        self._layers = {number: layers[rank] for number, rank in found.items()}

    def _heading(self, layer: int) -> Message:
        if not layer:
            return Message("no rank")
        return Message("rank {rank}", rank=self._ranks[layer - 1])

    def _add_records(self, part: LinkedFile) -> None:
        facts, file = part.table_file, posixpath.basename(part.file_path)
        if not self._table.has_id:
            # In a shared file, a record and its faults are another table's. Only its references are ours.
            is_shared = facts.file_path in self._shared_files
            referring = {
                record for one in part.readings for written in one.written for record in written.names.records
            }
            for record in range(len(part.rows)):
                place = Place(part.file_path, part.rows.path(record))
                if record in referring or not is_shared:
                    self._by_record[part, record] = [len(self._nodes)]
                    self._nodes.append(
                        Node(f"{file}#{pointer(place.path)}", place, None if is_shared else place)
                    )
        details = [file] if self._table.is_file_scoped and self._parts[1:] else []
        ids = zip(facts.ids.records, facts.ids.names, strict=True)
        for number, (record, id) in enumerate(ids, part.start):
            counted = part.namespace.numbers[id] if self._table.merges else number
            if counted not in self._by_number:
                self._by_number[counted] = len(self._nodes)
                path, value = self._tables.place(number), part.rows.values[record]
                record_path = Place(part.file_path, part.rows.path(record))
                layer = self._layers.get(number, 0) if self._ranks else None
                shape = Shape.START if number in self._roots else Shape.PLAIN
                self._nodes.append(Node(id, path, record_path, _name(value), layer, shape, details))
            self._by_record.setdefault((part, record), []).append(self._by_number[counted])

    def _node(self, number: int) -> int:
        if number not in self._by_number:
            tables, record = self._tables, self._tables.record_of(number)
            name = _name(record.file.rows.values[record.position]) if record else None
            home = [tables.table_of(number).name]
            self._by_number[number] = len(self._nodes)
            self._nodes.append(
                Node(tables.ids[number], tables.place(number), None, name, None, Shape.OUTSIDE, home)
            )
        return self._by_number[number]

    def picture(self) -> Picture:
        table, parts = self._table, set(self._parts)
        edges = [
            Edge(self._node(before), self._by_number[number], None)
            for number, before in (
                self._tables.derived(Unlocking).steps if table.sequence is not None else ()
            )
            if number in self._by_number
        ]
        solid = [Message("is the level before")] if edges else []
        uses = [use for use in self._tables.uses if use.file in parts]
        edges += self._trades(uses) if table.progression.exchange else ()
        inner = [use for use in uses if use.reference.role != "uses" or table.name in use.reference.targets]
        # Plain references into other tables would bury the table's own order, so they are a last resort.
        uses = inner if inner or edges else uses
        references = list(dict.fromkeys(use.reference for use in uses))
        solid += [_meaning(reference) for reference in references if reference.role in _FIRM]
        dashed = [_meaning(reference) for reference in references if reference.role not in _FIRM]
        looks = Counter(map(_look, references))
        for use in uses:
            edges += self._references(
                use, use.reference.field.written if looks[_look(use.reference)] > 1 else None
            )
        return Picture(
            Message("The table {table!r}", table=table.name),
            self._nodes,
            edges,
            self._heading,
            solid=Message("{meanings}", meanings=solid) if solid else None,
            dashed=Message("{meanings}", meanings=dashed) if dashed else None,
            name=table.name,
            scope=[Place(SETTINGS, table.setting), *self._scope()],
        )

    def _scope(self) -> Iterator[Place]:
        for facts in (part.table_file for part in self._parts):
            if facts.is_broken or facts.file_path not in self._shared_files:
                yield Place(facts.file_path, ())
            elif self._table.has_id:
                yield from (Place(facts.file_path, path) for path in facts.record_at)

    def _references(self, use: Use, label: Words | None) -> Iterator[Edge]:
        role, names = use.reference.role, use.resolved.column.names
        for place, (record, number) in enumerate(zip(use.records, use.resolved.targets, strict=True)):
            for own in self._by_record.get((use.file, record), ()):
                path = use.place(place)
                other = self._target(number, names[place], path)
                ends = (other, own) if role in _UNLOCKING else (own, other)
                yield Edge(*ends, path, label, role not in _FIRM)

    def _trades(self, uses: list[Use]) -> Iterator[Edge]:
        """From what is paid, through the record, to what is got."""
        fields = [self._table.progression.exchange[key].written for key in ("pay", "get")]
        goods = {
            name: number
            for use in uses
            if use.reference.field.written in fields
            for name, number in zip(use.resolved.column.names, use.resolved.targets, strict=True)
        }
        for part in self._parts:
            for record, trade in self._tables.derived(Trades).by_file[part].items():
                for own in self._by_record.get((part, record), ())[:1]:
                    paid, got = (
                        self._target(goods.get(good), good, trade.path) for good in (trade.pay, trade.get)
                    )
                    yield Edge(paid, own, None, Message("pay {count}", count=trade.pay_count))
                    yield Edge(own, got, trade.path, Message("get {count}", count=trade.get_count))

    def _target(self, number: int | None, name: Id | None, path: Place) -> int:
        return self._strangers.number(name, path) if number is None else self._node(number)


def _name(record: object) -> str | None:
    name = record.get("name") if isinstance(record, dict) else None
    return name if isinstance(name, str) else None


def _look(reference: Reference) -> object:
    """References that look alike in the picture need their field as a label."""
    return reference.role in _FIRM, reference.role in _UNLOCKING, *reference.targets


def _meaning(reference: Reference) -> Message:
    field = reference.field.written
    if reference.role == "requires":
        return Message("is required by ({field})", field=field)
    if reference.role == "requires-any":
        return Message("is one way to unlock ({field})", field=field)
    if reference.role == "leads-to":
        return Message("leads to ({field})", field=field)
    return Message("refers to ({field})", field=field)
