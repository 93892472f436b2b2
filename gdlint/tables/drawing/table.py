"""The picture of one table."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator

from gdlint.core.finding import SETTINGS
from gdlint.core.picture import NodeStyle, Picture, PictureEdge, PictureNode
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.drawing import arrows
from gdlint.tables.link.linked_file import LinkedFile, Record, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.progression.ranks import Ranks
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.trades import Good, Trades


class TableDrawing:
    """Records of base files and of other tables appear only where an edge needs them."""

    def __init__(self, tables: LinkedTables, table: Table, shared_files: set[str]) -> None:
        """Other tables have records in the `shared_files` too."""
        self._tables, self._table, self._shared_files = tables, table, shared_files
        self._files = [
            file for file in tables.files_of[table] if not (file.is_base or file.table_file.is_translation)
        ]
        self._boxes: list[PictureNode] = []
        self._by_good: dict[Good, int] = {}
        self._by_record: dict[Record, list[int]] = {}
        ranks = tables.derived(Ranks)
        self._ranks = sorted({rank.number for file in self._files for rank in ranks.in_file(file).values()})
        self._layers = {rank: layer for layer, rank in enumerate(self._ranks, 1)}
        """Layer 0 is for the records that have no rank."""
        for file in self._files:
            if table.has_id:
                self._add_ids(file)
            else:
                self._add_nameless(file)

    def _heading(self, layer: int) -> Message:
        return Message("rank {rank}", rank=self._ranks[layer - 1]) if layer else Message("no rank")

    def _layer(self, record: Record) -> int | None:
        rank = self._tables.derived(Ranks).of(record)
        if rank:
            return self._layers[rank.number]
        return 0 if self._ranks else None

    def _add_nameless(self, file: LinkedFile) -> None:
        # In a shared file, a record and its faults are another table's. Only its references are ours.
        is_shared = file.file_path in self._shared_files and not self._table.progression.exchange
        written = (written for reading in file.readings for written in reading.written)
        referring = {position for one in written for position in one.names.records}
        for position in range(len(file.rows)):
            if position in referring or not is_shared:
                record = Record(file, position)
                box = arrows.nameless_box(record)._replace(layer=self._layer(record))
                self._by_record[record] = [len(self._boxes)]
                self._boxes.append(box._replace(record=None) if is_shared else box)

    def _add_ids(self, file: LinkedFile) -> None:
        names_files = self._table.is_file_scoped and len(self._files) > 1
        details = [posixpath.basename(file.file_path)] if names_files else []
        ids, roots = file.table_file.ids, self._tables.derived(Reach).roots
        for number, (position, name) in enumerate(zip(ids.records, ids.names, strict=True), file.start):
            record = Record(file, position)
            counted = file.namespace.numbers[name] if self._table.merges else number
            if counted not in self._by_good:
                self._by_good[counted] = len(self._boxes)
                place, title = self._tables.place(number), arrows.name_of(record)
                style = NodeStyle.START if number in roots else NodeStyle.PLAIN
                layer = self._layer(record)
                self._boxes.append(PictureNode(name, place, record.place, title, layer, style, details))
            self._by_record.setdefault(record, []).append(self._by_good[counted])

    def _box(self, good: Good, named_at: Place) -> int:
        if good not in self._by_good:
            self._by_good[good] = len(self._boxes)
            self._boxes.append(arrows.box_of(self._tables, good, named_at))
        return self._by_good[good]

    def picture(self) -> Picture:
        table = self._table
        levels, containers, trades = list(self._levels()), list(self._containers()), list(self._trades())
        edges = [*levels, *containers, *trades]
        others = [Message("is the level before")] if levels else []
        others += [Message("holds")] if containers else []
        others += [Message("is spent by, or gives (with the count)")] if trades else []
        uses = self._uses(has_other_edges=bool(edges))
        looks = Counter(map(arrows.look_of, dict.fromkeys(use.reference for use in uses)))
        for use in uses:
            names_field = looks[arrows.look_of(use.reference)] > 1
            edges += self._edges(use.file, arrows.arrows_of(self._tables, use, names_field))
        solid, dashed = arrows.meanings((use.reference for use in uses), others)
        return Picture(
            Message("The table {table!r}", table=table.name),
            self._boxes,
            edges,
            self._heading,
            solid=solid,
            dashed=dashed,
            name=table.name,
            scope=[Place(SETTINGS, table.setting), *self._scope()],
        )

    def _uses(self, has_other_edges: bool) -> list[Use]:
        """Plain references into other tables would bury the table's own order, so they are a last resort."""
        files = set(self._files)
        uses = [use for use in self._tables.uses if use.file in files]
        inner = [
            use for use in uses if use.reference.role != "uses" or self._table.name in use.reference.targets
        ]
        return inner if inner or has_other_edges else uses

    def _scope(self) -> Iterator[Place]:
        for table_file in (file.table_file for file in self._files):
            if table_file.is_broken or table_file.file_path not in self._shared_files:
                yield Place(table_file.file_path, ())
            elif self._table.has_id:
                yield from (Place(table_file.file_path, path) for path in table_file.record_at)

    def _edges(self, file: LinkedFile, found: Iterable[arrows.RecordArrow]) -> Iterator[PictureEdge]:
        for arrow in found:
            for own in self._by_record.get(Record(file, arrow.record), ()):
                other = self._box(arrow.other, arrow.place)
                ends = (other, own) if arrow.is_inward else (own, other)
                yield PictureEdge(*ends, arrow.place, arrow.label, arrow.is_dashed)

    def _levels(self) -> Iterator[PictureEdge]:
        previous = self._tables.derived(NeedGraph).previous if self._table.sequence is not None else {}
        for number, before in [pair for pair in previous.items() if pair[0] in self._by_good]:
            yield PictureEdge(self._box(before, self._tables.place(before)), self._by_good[number], None)

    def _containers(self) -> Iterator[PictureEdge]:
        if not self._table.progression.inside:
            return
        graph = self._tables.derived(NeedGraph)
        for record, boxes in self._by_record.items():
            for node in graph.nodes.in_file(record.file)[record.position]:
                if (outer := graph.containers.get(node)) is not None and graph.nodes.has_id(outer):
                    yield PictureEdge(self._box(outer, record.place), boxes[0], None)

    def _trades(self) -> Iterator[PictureEdge]:
        """Makes the box of each trade round, and yields the edges of an `exchange`."""
        trades = self._tables.derived(Trades)
        for trade in trades.all:
            if trade.record in self._by_record and trade.spends and trade.gives:
                own = self._by_record[trade.record][0]
                self._boxes[own] = arrows.as_trade(self._boxes[own], trade)
                yield from self._edges(trade.record.file, arrows.arrows_of_exchange(trades, trade))
