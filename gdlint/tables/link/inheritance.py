"""With `as = "inherits"`, a record takes each top-level field that it lacks from its parents."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

from gdlint.analysis.graph import Graph, PlacedEdge, last_edges
from gdlint.documents.paths import Place
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import LinkedFile, Record, Use


class Ring(NamedTuple):
    """Records that inherit from each other. The first one's reference is at `place`."""

    place: Place
    records: list[Record]


class Inheritance:
    """The records of all the files that hold heirs or parents are numbered, as the nodes of one graph."""

    def __init__(self, files: list[LinkedFile], uses: list[Use]) -> None:
        """Gives each file whose records inherit its merged `rows`."""
        heir_files = dict.fromkeys(use.file for use in uses)
        spaces = {space for use in uses for space in use.resolved.namespaces}
        self._files = [file for file in files if file in heir_files or file.namespace in spaces]
        starts = accumulate((len(file.rows) for file in self._files), initial=0)
        self._start_of = dict(zip(self._files, starts, strict=False))
        self._file_of = [file for file in self._files for _ in file.rows.values]
        self._written: list[Any] = [row for file in self._files for row in file.rows.values]
        self._rows = list(self._written)
        self._origins: dict[tuple[int, str], int] = {}
        """By an heir and a key, the ancestor in which that field is written."""
        self._node_of_id, self._base_node_of_id = self._number_ids()
        self._orphans: set[int] = set()
        """Records with an ancestor that is external, unknown or in a ring, whose fields cannot be known."""
        self._references: list[tuple[Use, int]] = []
        """Each name of a parent, as a use and a position in that."""
        self._edges: list[PlacedEdge] = []
        """Each is an index in `_references`, an heir and a parent."""
        self._read_edges(uses)
        self._parents = Graph(len(self._rows), ((heir, parent) for _, heir, parent in self._edges))
        self._text_keys = _text_keys_of_parents(self._files, uses)
        self._has_rings = False
        self._merge()
        for file in heir_files:
            self._give_rows(file)

    def rings(self) -> Iterator[Ring]:
        if not self._has_rings:
            return
        for (index, heir, parent), group in last_edges(self._parents.cyclic_groups(), self._edges):
            use, position = self._references[index]
            ring = self._parents.cycle_through(heir, parent, group)
            yield Ring(use.place(position), list(map(self._record, ring)))

    def _record(self, node: int) -> Record:
        file = self._file_of[node]
        return Record(file, node - self._start_of[file])

    def _number_ids(self) -> tuple[dict[int | None, int], dict[int | None, int]]:
        """Returns the node of each id's number, and that of the base record which has the same id."""
        nodes: dict[int | None, int] = {}
        base_nodes: dict[int | None, int] = {}
        for file in self._files:
            if file.table_file.is_translation:
                continue
            ids, start = file.table_file.ids, self._start_of[file]
            own = [start + record for record in ids.records]
            nodes.update(enumerate(own, file.start))
            if file.is_base:
                for name, node in zip(ids.names, own, strict=True):
                    base_nodes.setdefault(file.namespace.numbers[name], node)
        return nodes, base_nodes

    def _read_edges(self, uses: list[Use]) -> None:
        repeats = self._merged_nodes()
        # A ring is blamed on its last edge, which should be the project's own and not the base's.
        for use in sorted(uses, key=lambda use: not use.file.is_base):
            for position, (heir, parent) in enumerate(self._heirs_and_parents(use)):
                if parent is None:
                    if position not in use.resolved.silenced:
                        self._orphans.add(heir)
                    continue
                self._edges.append((len(self._references), heir, parent))
                # An id means all the records that are merged under it, but to one of them only the first.
                if parent in repeats and heir not in repeats[parent]:
                    self._edges += [(len(self._references), heir, other) for other in repeats[parent]]
                self._references.append((use, position))

    def _heirs_and_parents(self, use: Use) -> list[tuple[int, int | None]]:
        start, targets = self._start_of[use.file], use.resolved.targets
        heirs = [start + record for record in use.records]
        parents = list(map(self._node_of_id.get, targets))
        if self._base_node_of_id and not use.file.is_base:
            # A record that inherits from its own id means the one that it overrides.
            for position, heir in enumerate(heirs):
                if parents[position] == heir:
                    parents[position] = self._base_node_of_id.get(targets[position], heir)
        return list(zip(heirs, parents, strict=True))

    def _merged_nodes(self) -> dict[int, list[int]]:
        """Returns the later records that have a record's id, where duplicates merge."""
        repeats: dict[int, list[int]] = {}
        for file in self._files:
            for number, first in file.merged_ids():
                repeats.setdefault(self._node_of_id[first], []).append(self._node_of_id[number])
        return repeats

    def _merge(self) -> None:
        parents_first = self._parents.reversed.topological_order()
        if len(parents_first) < len(self._rows):
            self._has_rings = True
            self._orphans.update(set(range(len(self._rows))).difference(parents_first))
        rows, file_of, withheld = self._rows, self._file_of, cache(_withheld_keys)
        for node in parents_first:
            for parent in self._parents.successors[node]:
                if parent in self._orphans:
                    self._orphans.add(node)
                if type(rows[node]) is dict and type(rows[parent]) is dict:
                    merged = rows[parent] | rows[node]
                    for key in withheld(file_of[node].table, file_of[parent].table):
                        if key not in rows[node]:
                            merged.pop(key, None)
                    rows[node] = merged

    def _give_rows(self, file: LinkedFile) -> None:
        records, start = file.table_file.records, self._start_of[file]
        nodes = range(start, start + len(records))
        if self._orphans:
            file.exempt.update(node - start for node in nodes if node in self._orphans)
        file.rows = records.derive(self._rows[nodes.start : nodes.stop]).as_records()
        # What a record inherits may be written in another file, and in another format.
        file.rows.source = records.source._replace(
            may_contain=lambda key: True,
            spelling_at=file.spelling_at if records.source.spelling_at else None,
            text_key=records.source.text_key or self._text_keys.get(file),
        )
        file.origin = partial(self._origin, start)

    def _origin(self, start: int, index: int, key: str) -> Record:
        node = start + index
        if not self._has(node, key):
            return self._record(node)
        # Each record on the way remembers the answer, so that a long chain is walked once.
        passed = []
        while (node, key) not in self._origins and key not in self._written[node]:
            passed.append(node)
            node = next(parent for parent in self._parents.successors[node] if self._has(parent, key))
        origin = self._origins.get((node, key), node)
        self._origins.update(((heir, key), origin) for heir in passed)
        return self._record(origin)

    def _has(self, node: int, key: str) -> bool:
        return type(self._rows[node]) is dict and key in self._rows[node]


def _text_keys_of_parents(files: list[LinkedFile], uses: list[Use]) -> dict[LinkedFile, str]:
    """Returns the key of an element's text, for each file that inherits from a format with elements."""
    keys = {file.namespace: key for file in files if (key := file.rows.source.text_key)}
    return {use.file: keys[space] for use in uses for space in use.resolved.namespaces if space in keys}


def _withheld_keys(*tables: Table) -> set[str]:
    """Returns the keys that are never inherited: those of the id, of aliases, and the mark of a template."""
    fields = (field for table in tables for field in (*table.id_fields, *table.aliases, table.abstract))
    return {field.first_key for field in fields if field and field.first_key}
