"""A record's rank: a number of its own, or the rank of the record that it names."""

from collections.abc import Iterator
from typing import NamedTuple

from gdlint.core.finding import Finding
from gdlint.core.shape_messages import wrong_value
from gdlint.documents.paths import Place
from gdlint.tables.expressions.values import number_in
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches, concatenated


class Rank(NamedTuple):
    number: float
    place: Place
    """The field that gives the record its rank."""


class Ranks:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._by_file: dict[LinkedFile, dict[int, Rank]] = {}
        self._uses = {(use.file, use.reference): use for use in tables.uses}
        self.faults: list[Finding] = []
        for file in tables.files:
            self.in_file(file)

    def of(self, record: Record | None) -> Rank | None:
        return self.in_file(record.file).get(record.position) if record else None

    def in_file(self, file: LinkedFile) -> dict[int, Rank]:
        """Returns the rank of each record that has one."""
        field = file.table.progression.rank
        if field is None:
            return {}
        if file not in self._by_file:
            self._by_file[file] = {}  # Ranks that name each other in a ring find nothing.
            found = _own_or_around(field, file.rows)
            is_named = any(reference.field.written == field.written for reference in file.table.references)
            ranks = (
                self._named_ranks(file, found, field.written)
                if is_named
                else self._numbers(file, found, field)
            )
            # Where a record names several, the latest counts.
            self._by_file[file] = dict(sorted(ranks, key=lambda pair: pair[1].number))
        return self._by_file[file]

    def _numbers(self, file: LinkedFile, found: Matches, field: Field) -> Iterator[tuple[int, Rank]]:
        is_text_a_number = file.table_file.by_spelling or field.is_template
        wrong = {}
        for record, index in found.index_of_record.items():
            value = found.values[index]
            spelled = number_in(value) if type(value) is str and is_text_a_number else None
            if spelled is not None:
                value = spelled if isinstance(spelled, int) else float(spelled)
            if type(value) in (int, float):
                yield record, Rank(value, file.place(found.path(index)))
            else:
                wrong[found.path(index)] = value
        self.faults += [
            file.placed(wrong_value(path, value, "type", {"type": "number"})) for path, value in wrong.items()
        ]

    def _named_ranks(self, file: LinkedFile, found: Matches, written: str) -> Iterator[tuple[int, Rank]]:
        tables = self._tables
        reference = next(one for one in file.table.references if one.field.written == written)
        use = self._uses.get((file, reference))
        named = list(zip(use.records, use.resolved.targets, strict=True)) if use else []
        own = {record for record, _ in named}
        spaces = [tables.namespace(name, file.file_path) for name in reference.targets]
        for record, index in found.index_of_record.items():
            if record not in own and isinstance(name := found.values[index], str | int):
                named += [(record, space.find(name)) for space in spaces]
        for record, target in named:
            if target is None or record not in found.index_of_record or tables.table_of(target) is file.table:
                continue
            if rank := self.of(tables.record_of(target)):
                yield record, Rank(rank.number, file.place(found.path(found.index_of_record[record])))


def _own_or_around(field: Field, records: Matches) -> Matches:
    """A record that lacks the field has that of an object around it."""
    own = field.one(records)
    if field.is_template:
        return own
    lacking = records.where(record not in own.index_of_record for record in range(len(records)))
    return concatenated([own, field.around(lacking).unwrapped()])
