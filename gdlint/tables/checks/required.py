"""A table's `required`: fields that every record must have."""

from collections.abc import Iterable, Sequence

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.finding import Finding
from gdlint.core.suggestions import change_to
from gdlint.documents.paths import KEY, Place
from gdlint.language.message import Message
from gdlint.tables.checks.records import records_refusing
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.select.fields import Field

_MANY = 20
"""If so many records all lack a field, the cause is one column, and not each of them."""


def missing_fields(file: LinkedFile, merged_with: Sequence[LinkedFile] = ()) -> list[Finding]:
    """Where duplicates merge, a record has what any record of its id in the files `merged_with` has."""
    findings = []
    by_record: dict[int, list[Field]] = {}
    ids = {field.written for field in file.table.id_fields}
    for field in file.table.checks.required:
        lacking = [] if field.written in ids else _records_lacking(field, file)
        if lacking and merged_with:
            having = _numbers_having(field, merged_with)
            lacking = [record for record in lacking if having.isdisjoint(file.numbers.get(record, ()))]
        if len(lacking) == len(file.rows) - len(file.exempt) >= _MANY:
            findings.append(_in_no_record(Record(file, lacking[0]), field, len(lacking)))
            continue
        for records in _by_sheet(file, field, lacking):
            if len(records) >= _MANY:
                findings.append(_in_no_record(Record(file, records[0]), field, len(records), in_sheet=True))
                continue
            for record in records:
                by_record.setdefault(record, []).append(field)
    return findings + [_in_record(Record(file, record), fields) for record, fields in by_record.items()]


def _records_lacking(field: Field, file: LinkedFile) -> list[int]:
    having = field.one(file.rows).records
    if len(having) == len(file.rows):
        return []
    excused = file.exempt | records_refusing(file, [field.first_key])
    return sorted(set(range(len(file.rows))).difference(having, excused))


def _by_sheet(file: LinkedFile, field: Field, lacking: list[int]) -> Iterable[list[int]]:
    """Returns the records of each sheet that has no such column together, and each other record alone."""
    groups: dict[object, list[int]] = {}
    for record in lacking:
        root = file.rows.path(record)[:-1]
        columns = file.table_file.document.column_names(root) if root and field.first_key else ()
        groups.setdefault(root if columns and field.first_key not in columns else record, []).append(record)
    return groups.values()


def _numbers_having(field: Field, files: Sequence[LinkedFile]) -> set[int]:
    def find() -> set[int]:
        having = ((file, record) for file in files for record in field.one(file.rows).records)
        return {number for file, record in having for number in file.numbers.get(record, ())}

    return files[0].table_file.memo.get((_numbers_having, field), [files], find)


def _in_record(record: Record, fields: list[Field]) -> Finding:
    names = [field.written for field in fields]
    message = Message("this has no {keys!r}, which every record must have", keys=names)
    finding = Finding(record.place, message, Message("fill it in"), subject=tuple(names))
    row = record.file.table_file.records.values[record.position]
    keys = row if type(row) is dict else {}
    slips = ((key, name) for name in names if name not in keys for key in keys if is_near_miss(key, name))
    if (slip := next(slips, None)) is None:
        return finding
    written, meant = slip
    help = Message("is {written!r} meant to be {meant!r}?", written=written, meant=meant)
    at = Place(record.file.file_path, (*record.path, written, KEY))
    return finding._replace(help=help, fixes=[change_to(at, meant)])


def _in_no_record(first: Record, field: Field, count: int, in_sheet: bool = False) -> Finding:
    message = Message(
        "none of the {count} records in this file has {key!r}, which every record must have",
        count=count,
        key=field.written,
    )
    if in_sheet:
        message = Message("this sheet has no column {key!r}, which every record must have", key=field.written)
    help = Message("add the column, or correct its name here or in the settings")
    return Finding(first.place, message, help, subject=field.written, is_of_group=True, excess=count)
