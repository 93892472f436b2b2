"""A number for everything that can need or be needed."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.editor_facts import title_of
from gdlint.tables.link.linked_file import LinkedFile, Record, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.counts import Amount, counts_of


class Tie(NamedTuple):
    """One written reference, between two nodes. An external or unknown target is None."""

    source: int
    target: int | None
    use: Use
    position: int

    @property
    def role(self) -> str:
        return self.use.reference.role

    @property
    def place(self) -> Place:
        return self.use.place(self.position)

    @property
    def amount(self) -> Amount:
        return counts_of(self.use).amounts[self.position]


class Nodes:
    """A record with an id has that id's number. Other records and parts of conditions come after."""

    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self.id_count = self.size = sum(len(space.definitions.names) for space in tables.symbols.namespaces)
        self.owners: dict[int, int] = {}
        """For a part of a condition, the record whose condition it is."""
        self.faulty: set[int] = set()
        """These are the records whose id is missing or taken. What they give counts, and nothing else."""
        references = (reference for table in tables.tables.values() for reference in table.references)
        self._goods = {name for one in references if one.role in ("gives", "spends") for name in one.targets}
        self._nameless: dict[int, Record] = {}
        self._by_file: dict[LinkedFile, list[Sequence[int]]] = {}

    def in_file(self, file: LinkedFile) -> list[Sequence[int]]:
        """Returns the nodes of each record: one for each of its ids, and none if it is overridden."""
        if file not in self._by_file:
            numbers = file.numbers
            self._by_file[file] = [
                numbers.get(position) or self._without_id(file, position)
                for position in range(len(file.rows))
            ]
        return self._by_file[file]

    def _without_id(self, file: LinkedFile, position: int) -> Sequence[int]:
        if file.table.has_id and file.is_base:
            return ()
        if file.table.has_id:
            self.faulty.add(self.size)
        self._nameless[self.size] = Record(file, position)
        self.size += 1
        return (self.size - 1,)

    @cached_property
    def templates(self) -> set[int]:
        """Nobody plays these. What they need is judged in the records that inherit it."""
        files = (file for file in self._tables.files if file.templates)
        return {node for file in files for record in file.templates for node in self.in_file(file)[record]}

    def add_part(self, owner: int) -> int:
        self.owners[self.size] = self.owners.get(owner, owner)
        self.size += 1
        return self.size - 1

    def in_table(self, table: Table) -> list[int]:
        if table.has_id:
            return [node for space in self._tables.namespaces_of(table) for node in space.defined]
        return [
            node for file in self._tables.files_of[table] for nodes in self.in_file(file) for node in nodes
        ]

    def ties(self, use: Use) -> Iterator[Tie]:
        nodes, faulty = self.in_file(use.file), () if use.reference.role == "gives" else self.faulty
        for position, (record, target) in enumerate(zip(use.records, use.resolved.targets, strict=True)):
            for source in nodes[record]:
                if source not in faulty:
                    yield Tie(source, target, use, position)

    def has_id(self, node: int) -> bool:
        return node < self.id_count

    def record(self, node: int) -> Record | None:
        """Returns None for an id of a table that has no files."""
        node = self.owners.get(node, node)
        return self._tables.record_of(node) if self.has_id(node) else self._nameless[node]

    def table(self, node: int) -> Table:
        record = self.record(node)
        return record.file.table if record else self._tables.table_of(node)

    def place(self, node: int) -> Place:
        node = self.owners.get(node, node)
        return self._tables.place(node) if self.has_id(node) else self._nameless[node].place

    def name(self, node: int) -> Message:
        """Returns what a designer would call it: by its id or, failing that, by where it is."""
        node = self.owners.get(node, node)
        if self.has_id(node):
            # A bare number beside a count would be taken for one.
            is_counted = isinstance(self._tables.ids[node], int) and self.table(node).name in self._goods
            return self.full_name(node) if is_counted else self._tables.display_name(node)
        file, position = self._nameless[node]
        if len(file.rows) == 1:
            file_name = posixpath.basename(file.file_path)
            return Message("the {table} in {file}", table=file.table.name, file=file_name)
        return Message("{table} number {number}", table=file.table.name, number=position + 1)

    def full_name(self, node: int) -> Message:
        if not self.has_id(node):
            return self.name(node)
        name = self._tables.display_name(node)
        if isinstance(self._tables.ids[node], int) and (title := self.title(node)):
            name = Message("{title} ({name})", title=title, name=name)
        return Message("{table} {name}", table=self.table(node).name, name=name)

    def title(self, node: int) -> str | None:
        """Returns the name that a record has beside its id."""
        record = self.record(node)
        name = title_of(record) if record else None
        return name if isinstance(name, str) else None
