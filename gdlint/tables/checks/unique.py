"""A table's `unique`: what no two records may share."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress, product
from typing import Any

from gdlint.core.finding import Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.records import as_keys, base_first, dialect_of, records_in_play
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.values import shown
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.fields import Field, filled
from gdlint.tables.select.matches import Matches


@rule(Severity.ERROR, bad=TECHS.replace("25", "10"), mend=("10", "5"), settings=f'{TECH}unique = ["cost"]')
def duplicate_id(tables: LinkedTables) -> Iterator[Finding]:
    """Two records share what their table declares `unique`."""
    for table, files in tables.files_of.items():
        scopes = [[file] for file in files] if table.is_file_scoped else [files]
        for fields, scope in product(table.checks.unique, filter(None, scopes)):
            rows = [file.rows for file in scope]
            yield from scope[0].table_file.memo.get(tuple(fields), rows, partial(_repeats, fields, scope))


class _Keys:
    """What the records of one file have in the fields of one key."""

    def __init__(self, fields: list[Field], file: LinkedFile, by_spelling: bool, is_exact: bool) -> None:
        """Only if it `is_exact` is a sheet's `1.10` told from `1.1`, as looking up spellings is slow."""
        self.file = file
        self._fields = fields
        found = (
            [_every_value(fields[0], file.rows)]
            if len(fields) == 1
            else [field.one(file.rows) for field in fields]
        )
        self._found = [matches.spelled([float]) for matches in found] if is_exact else found
        if len(fields) == 1:
            self._holders = self._found[0]
            self.keys = as_keys(self._holders.values, by_spelling)
        else:
            columns = [as_keys(matches.by_record(len(file.rows)), by_spelling) for matches in self._found]
            self._holders = file.rows.derive(list(zip(*columns, strict=True)))
            if any(len(matches) < len(file.rows) for matches in self._found):
                self._holders = self._holders.where(None not in key for key in self._holders.values)
            self.keys = self._holders.values
        self.records = self._holders.records

    def record(self, index: int) -> Record:
        return Record(self.file, self.records[index])

    def values(self, index: int) -> list[Any]:
        return [found.values[self._index_in(found, index)] for found in self._found]

    def place(self, index: int) -> Place:
        """Returns the first of the fields that is written in the record itself, or else the record."""
        for field, found in zip(self._fields, self._found, strict=True):
            path = found.path(self._index_in(found, index))
            if field.is_own and self.file.place(path) == Place(self.file.file_path, path):
                return self.file.place(path)
        return self.record(index).place

    def _index_in(self, found: Matches, index: int) -> int:
        return index if found is self._holders else found.index_of_record[self.records[index]]


def _every_value(field: Field, rows: Matches) -> Matches:
    """A field such as `tags[*]` has several values in a record. A list, such as a position, is one."""
    return filled(field.each(rows) if field.takes_keys else field.select(rows).unwrapped())


def _repeats(fields: list[Field], files: list[LinkedFile]) -> list[Finding]:
    by_spelling = dialect_of(files).by_spelling
    columns = [_Keys(fields, file, by_spelling, is_exact=False) for file in files]
    keys = [key for column in columns for key in column.keys]
    if len(set(keys)) == len(keys):
        return []
    findings = []
    is_empty = _test_of_empty(fields, files[0].table, by_spelling)
    firsts: dict[object, tuple[_Keys, int]] = {}
    for file in base_first(files):
        column, in_play = _Keys(fields, file, by_spelling, is_exact=True), set(records_in_play(file))
        for index, key in enumerate(column.keys):
            if column.records[index] in in_play and not is_empty(key):
                first, first_index = firsts.setdefault(key, (column, index))
                is_first = first is column and first_index == index
                if not (is_first or _are_one(first.record(first_index), column.record(index))):
                    findings.append(_finding(fields, column, index, first.place(first_index)))
    return findings


def _test_of_empty(fields: list[Field], table: Table, by_spelling: bool) -> Callable[[Any], bool]:
    """Returns a test for a key that means none: all of it is `empty`, or a reference in it is.

    In a key of several fields, such as a row and a seat, one 0 that is no reference is a real value.
    """
    empty = set(as_keys(list(table.empty), by_spelling))
    if len(fields) == 1:
        return empty.__contains__
    references = {declared.field.written for declared in table.reference_fields}
    are_references = [field.written in references for field in fields]
    return lambda key: empty.issuperset(key) or not empty.isdisjoint(compress(key, are_references))


def _are_one(first: Record, later: Record) -> bool:
    """Two records with one id are merged, or are reported for that."""
    number = _number_of(first)
    return first == later or (number is not None and number == _number_of(later))


def _number_of(record: Record) -> int | None:
    ids = record.file.table_file.ids
    index = ids.matches.index_of_record.get(record.position)
    return None if index is None else record.file.namespace.find(ids.names[index])


def _finding(fields: list[Field], column: _Keys, index: int, first: Place) -> Finding:
    values = column.values(index)
    shared = [
        Message("{field} {value!r}", field=field.written, value=shown(value))
        for field, value in zip(fields, values, strict=True)
    ]
    return Finding(
        column.place(index),
        Message("another {table} already has {shared}", table=column.file.table.name, shared=shared),
        Message("change one of the two, or delete it"),
        [Related(first, Message("first written here"))],
        subject=(*(field.written for field in fields), *map(str, values)),
    )
