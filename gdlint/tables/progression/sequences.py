"""The levels of things whose id has a `sequence`."""

from collections.abc import Iterator
from itertools import pairwise

from gdlint.core.finding import Finding, Related
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables


class Sequences:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        levels: dict[object, list[tuple[int, int]]] = {}
        for space, position in {file.namespace: file.table.sequence for file in tables.files}.items():
            if position is None:
                continue
            for node in space.defined:
                fields = self._fields(node)
                level = fields.pop(position)
                assert isinstance(level, int)
                levels.setdefault((space, *fields), []).append((level, node))
        self._pairs = [pair for own in levels.values() for pair in pairwise(sorted(own))]
        self.previous = {node: before for (_, before), (_, node) in self._pairs}
        """The level before each record that has one."""

    def gaps(self) -> Iterator[Finding]:
        for (low, before), (high, node) in self._pairs:
            if high > low + 1 and not self._may_be_filled(node, low + 1):
                yield self._gap(node, before, low + 1, high - 1)

    def _fields(self, node: int) -> list[str | int]:
        name = self._tables.ids[node]
        return list(name) if isinstance(name, tuple) else [name]

    def _may_be_filled(self, node: int, level: int) -> bool:
        """Returns whether a record that could not be read may be the missing one."""
        space, missing = self._tables.namespace_of(node), self._fields(node)
        missing[self._tables.table_of(node).sequence or 0] = level
        return not space.complete or space.may_hide(tuple(missing))

    def _gap(self, node: int, before: int, first: int, last: int) -> Finding:
        tables, record = self._tables, self._tables.record_of(node)
        assert record
        field = record.file.table.id_fields[record.file.table.sequence or 0]
        found = field.one(record.file.rows)
        return Finding(
            record.file.place(found.path(found.index_of_record[record.position])),
            Message(
                "{name} follows {before}, with no {field} {missing} between",
                name=tables.display_name(node),
                before=tables.display_name(before),
                field=field.written,
                missing=first if first == last else Message("{first} to {last}", first=first, last=last),
            ),
            Message("add what is missing, or renumber"),
            [Related(tables.place(before), Message("the record before the gap"))],
            subject=(first, last),
        )
