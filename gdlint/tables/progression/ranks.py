"""A record's rank: a number of its own, or the rank of the record that it names."""

from collections.abc import Iterator
from typing import NamedTuple

from gdlint.core.finding import Finding
from gdlint.core.shape_messages import wrong_value
from gdlint.documents.paths import Place
from gdlint.tables.link.linked_file import LinkedFile, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.unlocking import Unlocking
from gdlint.tables.select.matches import Matches, concatenated


class Rank(NamedTuple):
    number: float
    path: Place
    """The field that gives the record its rank."""


class Inversion(NamedTuple):
    use: Use
    place: int
    target: int
    own: Rank
    needed: Rank


class Ranks:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._by_part: dict[LinkedFile, dict[int, Rank]] = {}

        self.faults: list[Finding] = []
        for file in tables.files:
            self._of_part(file)

    def of_node(self, node: int) -> Rank | None:
        record = self._tables.record_of(node)
        return self._of_part(record.file).get(record.position) if record else None

    def inversions(self) -> Iterator[Inversion]:
        """References within a cycle are left to the rule about cycles."""
        for use in self._tables.uses_as("requires"):
            ranks, cycle_of = self._of_part(use.file), self._tables.derived(Unlocking).deadlock_of
            for place, target in enumerate(use.resolved.targets if ranks else ()):
                own, nodes = ranks.get(use.records[place]), use.file.numbers.get(use.records[place], [])
                if target is None or own is None or (needed := self.of_node(target)) is None:
                    continue
                if (use.file.table.has_id and not nodes) or any(
                    cycle_of.get(node, -1) == cycle_of.get(target) for node in nodes
                ):
                    continue
                if needed.number > own.number or (use.reference.strict and needed.number == own.number):
                    yield Inversion(use, place, target, own, needed)

    def _of_part(self, file: LinkedFile) -> dict[int, Rank]:
        field = file.table.progression.rank
        if field is None:
            return {}
        if file not in self._by_part:
            self._by_part[file] = {}  # Ranks that name each other in a ring find nothing.
            own = field.one(file.rows)
            lacking = file.rows.where(record not in own.index_of_record for record in range(len(file.rows)))
            found = concatenated([own, field.around(lacking)])
            is_named = any(reference.field.written == field.written for reference in file.table.references)
            ranks = self._named_ranks(file, found, field.written) if is_named else self._numbers(file, found)
            self._by_part[file] = dict(sorted(ranks))
        return self._by_part[file]

    def _numbers(self, file: LinkedFile, found: Matches) -> Iterator[tuple[int, Rank]]:
        wrong = {}
        for record, index in found.index_of_record.items():
            if type(value := found.values[index]) in (int, float):
                yield record, Rank(value, file.place(found.path(index)))
            else:
                wrong[found.path(index)] = value
        self.faults += [
            file.placed(wrong_value(path, value, "type", {"type": "number"})) for path, value in wrong.items()
        ]

    def _named_ranks(self, file: LinkedFile, found: Matches, written: str) -> Iterator[tuple[int, Rank]]:
        """Where a record names several, the latest counts."""
        reference = next(one for one in file.table.references if one.field.written == written)
        uses = [use for use in self._tables.uses if use.file is file and use.reference is reference]
        named = [pair for use in uses for pair in zip(use.records, use.resolved.targets, strict=True)]
        own = {record for record, _ in named}
        spaces = [self._tables.namespace(name, file.file_path) for name in reference.targets]
        for record, index in found.index_of_record.items():
            if record not in own and isinstance(name := found.values[index], str | int):
                named += [(record, space.find(name)) for space in spaces]
        for record, target in named:
            if (
                target is not None
                and record in found.index_of_record
                and self._tables.table_of(target) is not file.table
                and (rank := self.of_node(target))
            ):
                yield record, Rank(rank.number, file.place(found.path(found.index_of_record[record])))
