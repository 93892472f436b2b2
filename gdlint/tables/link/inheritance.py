"""With `as = "inherits"`, a record takes each top-level field that it lacks from its parents."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from gdlint.analysis.graph import Graph, last_edges
from gdlint.core.finding import Id
from gdlint.core.symbols import Namespace
from gdlint.documents.paths import Place
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import LinkedFile, Record, Use


class Ring(NamedTuple):
    """Records that inherit from each other. The first one's reference is at `place`."""

    place: Place
    records: list[Record]


class _Descent(NamedTuple):
    heir: int
    parent: int
    use: Use
    position: int


class Inheritance:
    def __init__(
        self, files: list[LinkedFile], uses: list[Use], record_of: Callable[[int], Record | None]
    ) -> None:
        """Gives each file whose records inherit its merged `rows`."""
        self._files = files
        self._record_of = record_of
        self._nodes: dict[Record, int] = {}
        """Only heirs and parents are numbered."""
        self._descents: list[_Descent] = []
        self._orphans: set[int] = set()
        """Records with an ancestor that is external, unknown or in a ring, whose fields cannot be known."""
        self._base_records = cache(self._find_base_records)
        self._withheld = cache(_withheld_keys)
        for use in uses:
            self._read(use)
        self._records = list(self._nodes)
        self._parents = Graph(len(self._records), ((one.heir, one.parent) for one in self._descents))
        self._rows: list[Any] = [record.file.rows.values[record.position] for record in self._records]
        self._origins: dict[tuple[int, str], int] = {}
        self._merge()
        for file in dict.fromkeys(use.file for use in uses):
            self._give_rows(file)

    def rings(self) -> Iterator[Ring]:
        groups = self._parents.cyclic_groups()
        # Base files come first, so that the project's own reference is the one that is blamed.
        descents = sorted(self._descents, key=lambda one: not one.use.file.is_base) if groups else []
        edges = [(index, one.heir, one.parent) for index, one in enumerate(descents)]
        for (index, heir, parent), group in last_edges(groups, edges):
            ring = self._parents.cycle_through(heir, parent, group)
            descent = descents[index]
            yield Ring(descent.use.place(descent.position), [self._records[node] for node in ring])

    def _node(self, record: Record) -> int:
        return self._nodes.setdefault(record, len(self._nodes))

    def _read(self, use: Use) -> None:
        names = use.resolved.column.names
        for position, (index, target) in enumerate(zip(use.records, use.resolved.targets, strict=True)):
            heir = Record(use.file, index)
            parent = None if target is None else self._record_of(target)
            if parent == heir and not use.file.is_base:
                parent = self._base_record(use.file.namespace, names[position]) or heir
            if parent is None:
                self._orphans.add(self._node(heir))
            else:
                self._descents.append(_Descent(self._node(heir), self._node(parent), use, position))

    def _base_record(self, namespace: Namespace, name: Id | None) -> Record | None:
        """A record that inherits from its own id means the one that it overrides."""
        assert name is not None
        return self._base_records(namespace).get(namespace.find(name, as_text=True))

    def _find_base_records(self, namespace: Namespace) -> dict[int | None, Record]:
        records: dict[int | None, Record] = {}
        for file in self._files:
            if file.namespace is namespace and file.is_base:
                ids = file.table_file.ids
                for name, index in zip(ids.names, ids.records, strict=True):
                    records.setdefault(namespace.numbers[name], Record(file, index))
        return records

    def _merge(self) -> None:
        parents_first = self._parents.reversed.topological_order()
        self._orphans.update(set(range(len(self._records))).difference(parents_first))
        for node in parents_first:
            parents = self._parents.successors[node]
            if not self._orphans.isdisjoint(parents):
                self._orphans.add(node)
            if parents and type(self._rows[node]) is dict:
                self._rows[node] = self._merged_row(node, parents)

    def _merged_row(self, node: int, parents: list[int]) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        table = self._records[node].file.table
        for parent in reversed(parents):
            if type(self._rows[parent]) is dict:
                fields = self._rows[parent].copy()
                for key in self._withheld(table, self._records[parent].file.table):
                    fields.pop(key, None)
                inherited |= fields
        own: dict[str, Any] = self._rows[node]
        return inherited | own

    def _give_rows(self, file: LinkedFile) -> None:
        records = file.table_file.records
        values = list(records.values)
        for index in range(len(values)):
            if (node := self._nodes.get(Record(file, index))) is not None:
                values[index] = self._rows[node]
                if node in self._orphans:
                    file.exempt.add(index)
        file.rows = records.derive(values).as_records()
        # What a record inherits may be written in another file.
        file.rows.source = records.source._replace(may_contain=lambda key: True)
        file.origin = partial(self._origin, file)

    def _origin(self, file: LinkedFile, index: int, key: str) -> Record:
        record = Record(file, index)
        node = self._nodes.get(record)
        if node is None or type(self._rows[node]) is not dict or key not in self._rows[node]:
            return record
        # Each record on the way remembers the answer, so that a long chain is walked once.
        passed = []
        while (node, key) not in self._origins and not self._has_own(node, key):
            passed.append(node)
            node = next(parent for parent in self._parents.successors[node] if self._passes_on(parent, key))
        origin = self._origins.get((node, key), node)
        self._origins.update(((heir, key), origin) for heir in passed)
        return self._records[origin]

    def _has_own(self, node: int, key: str) -> bool:
        file, index = self._records[node]
        return key in file.table_file.records.values[index]

    def _passes_on(self, node: int, key: str) -> bool:
        return type(self._rows[node]) is dict and key in self._rows[node]


def _withheld_keys(*tables: Table) -> set[str]:
    """Returns the keys that are never inherited: those of the id, of aliases, and the mark of a template."""
    fields = (field for table in tables for field in (*table.id_fields, *table.aliases, table.abstract))
    return {field.first_key for field in fields if field and field.first_key}
