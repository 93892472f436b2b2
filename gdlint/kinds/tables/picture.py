"""A picture for each table: its records, and what unlocks, leads to or trades for what."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from gdlint.core.finding import Id
from gdlint.core.picture import Edge, Node, Picture, Shape, Strangers, Words
from gdlint.kinds.tables import SETTINGS
from gdlint.kinds.tables.declaration import Reference, Table
from gdlint.kinds.tables.model import Part, Tables, Use
from gdlint.kinds.tables.ranks import Ranks
from gdlint.language.message import Message
from gdlint.syntax.paths import Path, pointer

_UNLOCKING = ("requires", "requires-any")
_FIRM = ("requires", "leads-to")


def pictures(tables: Tables) -> Iterator[Picture]:
    ranks, tables_in_file = Ranks(tables), Counter(facts.name for facts in tables.facts)
    shared = {file for file, count in tables_in_file.items() if count > 1}
    for table in tables.tables.values():
        yield _Drawing(tables, table, ranks, shared).picture()


class _Drawing:
    """Records of base files and of other tables appear only where an edge needs them."""

    def __init__(self, tables: Tables, table: Table, ranks: Ranks, shared_files: set[str]) -> None:
        self._tables, self._table, self._shared_files = tables, table, shared_files
        self._parts = [part for part in tables.parts if part.table is table and not part.facts.is_base]
        self._nodes: list[Node] = []
        self._strangers = Strangers(self._nodes)
        self._by_number: dict[int, int] = {}
        self._by_record: dict[tuple[Part, int], list[int]] = {}
        self._read_ranks(ranks)
        entered = (target for use in tables.uses_as("enters") for target in use.resolved.targets)
        self._roots = {*tables.reach.roots(table), *entered}
        for part in self._parts:
            self._add_records(part)

    def _read_ranks(self, ranks: Ranks) -> None:
        """Layer 0 is for the records that have no rank."""
        numbers = (part.start + n for part in self._parts for n in range(len(part.facts.ids.names)))
        found = {n: rank.number for n in numbers if (rank := ranks.of_node(n))} if self._table.rank else {}
        self._ranks = sorted(set(found.values()))
        layers = {rank: layer for layer, rank in enumerate(self._ranks, 1)}
        self._layers = {number: layers[rank] for number, rank in found.items()}

    def _heading(self, layer: int) -> Message:
        if not layer:
            return Message("no rank")
        return Message("rank {rank}", rank=self._ranks[layer - 1])

    def _add_records(self, part: Part) -> None:
        facts, file = part.facts, posixpath.basename(part.facts.name)
        if not self._table.has_id:
            # In a shared file, a record and its faults are another table's. Only its references are ours.
            is_shared = facts.name in self._shared_files
            referring = {record for names in facts.uses for record in names.records}
            for record, path, _ in facts.records:
                if record in referring or not is_shared:
                    self._by_record[part, record] = [len(self._nodes)]
                    self._nodes.append(Node(f"{file}#{pointer(path[1:])}", path, None if is_shared else path))
        details = [file] if self._table.is_file_scoped and self._parts[1:] else []
        ids = zip(facts.ids.records, facts.ids.names, facts.ids.paths, strict=True)
        for number, (record, id, path) in enumerate(ids, part.start):
            counted = part.namespace.numbers[id] if self._table.merges else number
            if counted not in self._by_number:
                self._by_number[counted] = len(self._nodes)
                _, record_path, value = facts.records[record]
                layer = self._layers.get(number, 0) if self._ranks else None
                shape = Shape.START if number in self._roots else Shape.PLAIN
                self._nodes.append(Node(id, path, record_path, _name(value), layer, shape, details))
            self._by_record.setdefault((part, record), []).append(self._by_number[counted])

    def _node(self, number: int) -> int:
        if number not in self._by_number:
            tables, (part, record) = self._tables, self._tables.record_of(number)
            name, home = _name(part.facts.records[record][2]), [part.table.name]
            self._by_number[number] = len(self._nodes)
            self._nodes.append(
                Node(tables.ids[number], tables.path(number), None, name, None, Shape.OUTSIDE, home)
            )
        return self._by_number[number]

    def picture(self) -> Picture:
        table, parts = self._table, set(self._parts)
        edges = [
            Edge(self._node(before), self._by_number[number], None)
            for number, before in (self._tables.unlocking.steps if table.sequence is not None else ())
            if number in self._by_number
        ]
        solid = [Message("is the level before")] if edges else []
        uses = [use for use in self._tables.uses if use.part in parts]
        edges += self._trades(uses) if table.exchange else ()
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
            scope=[(SETTINGS, *table.setting), *self._scope()],
        )

    def _scope(self) -> Iterator[Path]:
        for facts in (part.facts for part in self._parts):
            if facts.is_broken or facts.name not in self._shared_files:
                yield (facts.name,)
            elif self._table.has_id:
                yield from (path for _, path, _ in facts.records)

    def _references(self, use: Use, label: Words | None) -> Iterator[Edge]:
        role, names = use.reference.role, use.resolved.column.names
        for place, (record, number) in enumerate(zip(use.records, use.resolved.targets, strict=True)):
            for own in self._by_record.get((use.part, record), ()):
                path = use.path(place)
                other = self._target(number, names[place], path)
                ends = (other, own) if role in _UNLOCKING else (own, other)
                yield Edge(*ends, path, label, role not in _FIRM)

    def _trades(self, uses: list[Use]) -> Iterator[Edge]:
        """From what is paid, through the record, to what is got."""
        fields = [self._table.exchange[key].written for key in ("pay", "get")]
        goods = {
            name: number
            for use in uses
            if use.reference.field.written in fields
            for name, number in zip(use.resolved.column.names, use.resolved.targets, strict=True)
        }
        for part in self._parts:
            for trade in part.facts.trades:
                holders = (trade.path[:length] for length in range(len(trade.path), 0, -1))
                record = next(part.facts.record_at[path] for path in holders if path in part.facts.record_at)
                for own in self._by_record.get((part, record), ())[:1]:
                    paid, got = (
                        self._target(goods.get(good), good, trade.path) for good in (trade.pay, trade.get)
                    )
                    yield Edge(paid, own, None, Message("pay {count}", count=trade.pay_count))
                    yield Edge(own, got, trade.path, Message("get {count}", count=trade.get_count))

    def _target(self, number: int | None, name: Id | None, path: Path) -> int:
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
