"""Finds the stable fields that differ from what was released."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple

from gdlint.core.finding import Id
from gdlint.documents.paths import Place
from gdlint.tables.history.scopes import Scope
from gdlint.tables.history.values import Sameness
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.model import Tables
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches

_Entries = set[tuple[Id, Hashable]]
"""Ids, each with its record's value as it is written."""
_PLAIN = frozenset((str, int, type(None)))


class Alteration(NamedTuple):
    name: Id
    """The released id."""
    old: Any
    new: Any
    """It is None where the record has no such field."""
    record: Record
    place: Place
    """Where the change was made, which for an inherited value may be in an ancestor."""


def alterations(tables: Tables, scope: Scope, field: Field) -> Iterator[Alteration]:
    """A field that no released record had is new, so there is nothing to hold it to."""
    if not any(_found(file, field) for file in scope.old):
        return
    suspects = _suspects(scope, field)
    if not suspects:
        return
    merged = _records_by_number(scope.new) if scope.table.merges else {}
    for name, old_records in _released_records(scope, suspects).items():
        number = scope.find(name)
        record = None if number is None else tables.record_of(number)
        if number is not None and record:
            yield from _compare(name, old_records, merged.get(number, [record]), field)


def _suspects(scope: Scope, field: Field) -> set[Id]:
    """Returns the ids whose value is not written just as it was. Most often there are none."""
    inherits = any(file.origin for file in (*scope.old, *scope.new))
    old_files = scope.old if inherits else scope.old_changed
    new_files = {file.file_path: file for file in (scope.new if inherits else scope.new_changed)}
    lost: _Entries = set()
    gained: _Entries = set()
    for old in old_files:
        new = new_files.pop(old.file_path, None)
        inputs = [old.rows, new and new.rows]
        lost_here, gained_here = old.table_file.memo.get(
            ("difference", field), inputs, partial(_difference, old, new, field)
        )
        lost |= lost_here
        gained |= gained_here
    for new in new_files.values():
        gained |= _entries(new, field)
    # A record that only moved is in both. With a base, though, a move can change which record counts.
    has_base = any(file.is_base for file in scope.old)
    return {name for name, _ in (lost | gained if has_base else lost ^ gained)}


def _difference(old: LinkedFile, new: LinkedFile | None, field: Field) -> tuple[_Entries, _Entries]:
    has_same_ids = new and old.table_file.ids.names == new.table_file.ids.names
    if new and has_same_ids and _written_values(old, field) == _written_values(new, field):
        return set(), set()
    old_entries, new_entries = _entries(old, field), _entries(new, field) if new else set()
    return old_entries - new_entries, new_entries - old_entries


def _entries(file: LinkedFile, field: Field) -> _Entries:
    return set(zip(file.table_file.ids.names, _written_values(file, field), strict=True))


def _written_values(file: LinkedFile, field: Field) -> list[Hashable]:
    """Returns the value for each id, in a form that can be hashed and that tells `true` from 1."""
    column, records = _values(file, field), file.table_file.ids.records
    values = column.values
    if not column.types <= _PLAIN:
        values = [value if type(value) in _PLAIN else (repr(value),) for value in values]
    return values if records == range(len(values)) else [values[index] for index in records]


def _found(file: LinkedFile, field: Field) -> Matches:
    return _kept(file, "found", field, lambda: _select(file.rows, field))


def _values(file: LinkedFile, field: Field) -> Matches:
    """Returns each record's value: None where the field finds nothing, and a list where it finds several."""
    return _kept(
        file, "values", field, lambda: file.rows.derive(_by_record(_found(file, field), len(file.rows)))
    )


def _kept(file: LinkedFile, purpose: str, field: Field, compute: Callable[[], Matches]) -> Matches:
    """It is kept with the rows, as an unchanged file may inherit other values than it did."""
    if (purpose, field) not in file.rows.selected:
        file.rows.selected[purpose, field] = compute()
    return file.rows.selected[purpose, field]


def _select(rows: Matches, field: Field) -> Matches:
    return field.each(rows) if field.takes_keys else field.select(rows).unwrapped()


def _by_record(found: Matches, count: int) -> list[Any]:
    values = found.by_record(count)
    if not isinstance(found.records, range) and len(found.index_of_record) < len(found):
        groups: dict[int, list[Any]] = {}
        for index, value in zip(found.records, found.values, strict=True):
            groups.setdefault(index, []).append(value)
        for index, group in groups.items():
            values[index] = group if len(group) > 1 else group[0]
    return values


def _released_records(scope: Scope, names: set[Id]) -> dict[Id, list[Record]]:
    """Returns the records that counted for each of some ids. Templates did not, as no save can hold one."""
    records: dict[Id, list[Record]] = {}
    for file in scope.old:
        ids = file.table_file.ids
        if names.isdisjoint(ids.names):
            continue
        for number, (name, index) in enumerate(zip(ids.names, ids.records, strict=True), file.start):
            is_real = name in names and index not in file.templates
            if is_real and (scope.table.merges or file.namespace.numbers[name] == number):
                records.setdefault(name, []).append(Record(file, index))
    return records


def _records_by_number(files: list[LinkedFile]) -> dict[int, list[Record]]:
    records: dict[int, list[Record]] = {}
    for file in files:
        for index, numbers in file.numbers.items():
            for number in numbers:
                records.setdefault(number, []).append(Record(file, index))
    return records


def _compare(name: Id, old: list[Record], new: list[Record], field: Field) -> Iterator[Alteration]:
    """An id has several records where duplicates merge. Then it must keep its values, in whatever order."""

    def value_of(record: Record) -> Any:
        return _values(record.file, field).values[record.position]

    # What a record would inherit from an unknown ancestor cannot be known.
    if any(value_of(record) is None and record.position in record.file.exempt for record in (*old, *new)):
        return
    sameness = Sameness.among(record.file.table_file.document for record in (*old, *new))
    old_keys, new_keys = ({sameness.key(value_of(one)): one for one in side} for side in (old, new))
    lost = [record for key, record in old_keys.items() if key is not None and key not in new_keys]
    gained = [record for key, record in new_keys.items() if key is not None and key not in old_keys]
    if lost or gained:
        before, after = (lost or old)[0], (gained or new)[0]
        old_value, new_value = value_of(before) if lost else None, value_of(after) if gained else None
        yield Alteration(name, old_value, new_value, after, _place_of_change(before, after, field))


def _place_of_change(old: Record, new: Record, field: Field) -> Place:
    """An ancestor is blamed only if the value came from that very ancestor at the release too."""
    found = _found(new.file, field)
    index = found.index_of_record.get(new.position)
    if index is None:
        return new.place
    origin = _origin(new, field)
    if origin != new and (origin.file.is_base or _id_of(origin) != _id_of(_origin(old, field))):
        return new.place
    return new.file.place(found.path(index))


def _origin(record: Record, field: Field) -> Record:
    if record.file.origin and field.first_key:
        return record.file.origin(record.position, field.first_key)
    return record


def _id_of(record: Record) -> tuple[str, str]:
    return record.file.table.name, str(record.file.table_file.id_at.get(record.path))
