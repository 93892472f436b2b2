"""What one file says about one table: its records, ids and references. They depend on no other file."""

from collections.abc import Sequence
from functools import cached_property
from itertools import starmap
from typing import Any

from gdlint.core.finding import Finding, Id
from gdlint.core.shape_messages import wrong_value
from gdlint.core.symbols import Column
from gdlint.kinds.tables.assertions import has_field
from gdlint.kinds.tables.declaration import CAPTURE, Reference, Table
from gdlint.kinds.tables.packed import Piece
from gdlint.kinds.tables.selectors import OWN_KEY, Hit, Selector, as_records, distinct
from gdlint.kinds.tables.trades import Trade, read_trades
from gdlint.language.message import Message
from gdlint.syntax.document import Document
from gdlint.syntax.paths import Path, Span, value_at

_ID_TYPES = (str, int)
_NOT_TEXT: Piece = (None, 0, 0, 0)
"""A spreadsheet exports a cell that holds a single id as a number, which has no pieces to mark."""


class Names:
    """Ids, each with its record and its place."""

    def __init__(self, hits: list[Hit], pieces: Sequence[Piece] = ()) -> None:
        self.records = [hit[0] for hit in hits]
        self.paths = [hit[1] for hit in hits]
        self.names: list[Id] = [hit[2] for hit in hits]
        self._pieces = pieces

    def column(self) -> Column:
        if not self._pieces:
            return Column(self.names, self.paths.__getitem__)
        return Column(self.names, self._name_in_piece, self._whole_piece)

    def _name_in_piece(self, place: int) -> Path:
        name, start, _, _ = self._pieces[place]
        return (*self.paths[place], Span(start, start + len(name))) if name else self.paths[place]

    def _whole_piece(self, place: int) -> Path:
        name, _, start, end = self._pieces[place]
        return (*self.paths[place], Span(start, end)) if name else self.paths[place]


class Facts:
    def __init__(self, table: Table, document: Document) -> None:
        self.table = table
        self.name = document.name
        self.root = document.value
        self._text = document.text
        self.is_base = table.is_base(self.name)
        self.is_broken = document.fault is not None
        self.matched: set[tuple[Path, str]] = set()
        """The selectors that matched something, by their setting and their text."""
        self.keyed: set[Reference] = set()
        """The references that found objects to read their `key` in."""
        self.faults: list[Finding] = []
        self.partial_ids: set[tuple[object, ...]] = set()
        self.records = [] if self.is_broken else self._read_records()
        self.ids = Names(self._read_ids())
        self.uses = [self._read_uses(reference) for reference in table.references]
        self.ranks = self._read_ranks(table.rank) if table.rank else {}
        fields = {key: self._single(selector, self.records) for key, selector in table.exchange.items()}
        self.trades: list[Trade] = read_trades(fields, self.records, table, self.faults) if fields else []
        self.failed_assertions = self._check_assertions()
        for schema in [] if self.is_broken else table.schemas:
            self.faults += [
                fault._replace(path=(self.name, *fault.path), fixes=()) for fault in schema.check(self.root)
            ]

    @cached_property
    def record_at(self) -> dict[Path, int]:
        return {path: number for number, path, _ in self.records}

    @cached_property
    def id_at(self) -> dict[Path, Id]:
        """By the path of the id itself, and by that of its record. Of a record's several ids, the first."""
        ids = self.ids
        by_record = {
            self.records[n][1]: name for n, name in zip(ids.records[::-1], ids.names[::-1], strict=True)
        }
        return by_record | dict(zip(ids.paths, ids.names, strict=True))

    def _select(self, selector: Selector, records: list[Hit]) -> list[Hit]:
        hits = selector.select(records) if selector.may_match(self._text) else []
        if hits:
            self.matched.add((selector.setting, selector.written))
        return hits

    def _single(self, selector: Selector, records: list[Hit]) -> dict[int, Hit]:
        """One value for each record that has any."""
        return {hit[0]: hit for hit in reversed(self._select(selector, records)) if hit[2] not in (None, "")}

    def _read_records(self) -> list[Hit]:
        root: list[Hit] = [(0, (self.name,), self.root)]
        hits = [hit for selector in self.table.records for hit in self._select(selector, root)]
        hits = [hit for hit in (distinct(hits) if self.table.records[1:] else hits) if hit[2] is not None]
        return as_records(hits)

    def _read_ids(self) -> list[Hit]:
        table = self.table
        if table.id_template == OWN_KEY:
            return Selector(OWN_KEY, table.setting).select(self.records)
        if table.id_template and (match := table.match(self.name)):
            name = CAPTURE.sub(lambda capture: match[capture[1]], table.id_template)
            return [(n, path, name) for n, path, _ in self.records]
        if not table.id_fields:
            return []
        if table.id_fields[1:] or table.sequence is not None:
            ids, self.partial_ids = self._compose(table.id_fields, self.records, table.sequence)
            return ids
        [field] = table.id_fields
        hits = field.unwrap(self._select(field, self.records))
        ids = [hit for hit in hits if type(hit[2]) in _ID_TYPES and hit[2] != ""]
        if len(named := {hit[0] for hit in ids}) < len(self.records):
            others = {hit[0]: hit for hit in hits}
            self.faults += [
                _no_id(field, path, others.get(n)) for n, path, _ in self.records if n not in named
            ]
        return ids

    def _compose(
        self, fields: list[Selector], holders: list[Hit], sequence: int | None = None
    ) -> tuple[list[Hit], set[tuple[object, ...]]]:
        """The ids that several fields make, at the first field; and faulty ids, with None for a fault."""
        columns, whole, faulty = [], holders, []
        for place, field in enumerate(fields):
            types = (int,) if place == sequence else _ID_TYPES
            found = self._single(field, holders)
            columns.append(good := {n: hit for n, hit in found.items() if type(hit[2]) in types})
            for n, path, _ in (holder for holder in whole if holder[0] not in good):
                faulty.append(n)
                self.faults.append(_no_id(field, path, found.get(n), place == sequence))
            whole = [holder for holder in whole if holder[0] in good]
        parts = [[column[n][2] for n, _, _ in whole] for column in columns]
        names = zip(*parts, strict=True) if parts[1:] else parts[0]
        ids = [(n, columns[0][n][1], name) for (n, _, _), name in zip(whole, names, strict=True)]
        return ids, {tuple(column[n][2] if n in column else None for column in columns) for n in faulty}

    def _read_uses(self, reference: Reference) -> Names:
        hits = self._select(reference.field, self.records)
        if reference.key:
            return Names(self._keyed_uses(reference, hits))
        none = reference.none
        hits = [
            hit for hit in reference.field.unwrap(hits) if type(hit[2]) in _ID_TYPES and hit[2] not in none
        ]
        if not (packing := reference.packing):
            return Names(hits)
        named, pieces = [], []
        for record, path, value in hits:
            text = str(value)
            for piece in packing.pieces(text):
                if piece[0] is not None and piece[0] not in none:
                    named.append((record, path, piece[0]))
                    pieces.append(piece if text is value else _NOT_TEXT)
                elif piece[0] is None and (found := text[piece[2] : piece[3]]) not in none:
                    at = (*path, Span(*piece[2:])) if text is value else path
                    self.faults.append(packing.mismatch(at, found))
        return Names(named, pieces)

    def _keyed_uses(self, reference: Reference, hits: list[Hit]) -> list[Hit]:
        def is_none(hit: Hit) -> bool:
            return type(hit[2]) in _ID_TYPES and hit[2] in reference.none

        # A key such as ["[0]", "[1]"] reads pairs, which must not be flattened.
        if not reference.key[0].written.startswith("[") or reference.key[0].written.startswith(("['", '["')):
            hits = reference.field.unwrap(hits)
        hits = [hit for hit in hits if hit[2] and type(hit[2]) in (dict, list)]
        holders = as_records(hits)
        if holders:
            self.keyed.add(reference)
        first, *others = (self._single(field, holders) for field in reference.key)
        # It means none if its first field says so, or if all its fields are absent or say so.
        hits = [
            hit
            for n, hit in enumerate(hits)
            if (
                not is_none(first[n])
                if n in first
                else any(n in other and not is_none(other[n]) for other in others)
            )
        ]
        ids, _ = self._compose(reference.key, as_records(hits))
        return [(hits[n][0], path, name) for n, path, name in ids]

    def _read_ranks(self, field: Selector) -> dict[int, Hit]:
        """Each record's own rank, else that of the nearest object around it."""
        ranks = self._single(field, self.records)
        waiting = [(n, path[:-1]) for n, path, _ in self.records if n not in ranks and path[1:]]
        while waiting:
            holders = list(dict.fromkeys(path for _, path in waiting))
            found = self._single(
                field, [(n, path, value_at(self.root, path[1:])) for n, path in enumerate(holders)]
            )
            by_holder = {holders[n]: hit for n, hit in found.items()}
            ranks |= {n: by_holder[path] for n, path in waiting if path in by_holder}
            waiting = [(n, path[:-1]) for n, path in waiting if n not in ranks and path[1:]]
        if not self.table.rank_reference:
            wrong = {path: value for _, path, value in ranks.values() if type(value) not in (int, float)}
            self.faults += [
                wrong_value(path, value, "type", {"type": "number"}) for path, value in wrong.items()
            ]
            return {n: hit for n, hit in ranks.items() if hit[1] not in wrong}
        return ranks

    def _check_assertions(self) -> list[Finding]:
        failed: list[Finding] = []
        rows: list[tuple[Path, dict[str, Any]]] = [
            (path, row) for _, path, row in self.records if type(row) is dict
        ]
        for assertion in self.table.assertions:
            failed += filter(None, starmap(assertion.failure, rows))
            read = (name for name in assertion.fields if any(has_field(row, name) for _, row in rows))
            self.matched.update((assertion.setting, name) for name in read)
        return failed


def _no_id(field: Selector, holder: Path, found: Hit | None, is_sequence: bool = False) -> Finding:
    if found is None or found[2] in (None, ""):
        message = Message("this has no {field!r}, which an id needs", field=field.written)
        return Finding(found[1] if found else holder, message, Message("fill it in"), subject=field.written)
    return wrong_value(
        found[1], found[2], "type", {"type": "integer" if is_sequence else ["string", "integer"]}
    )
