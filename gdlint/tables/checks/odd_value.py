"""Finds a value of another type than its field has everywhere else, or than an id can have."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gdlint.core.finding import Finding
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message, quote
from gdlint.tables.checks.census import Census, census_of
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.invalid_shape import schema_faults
from gdlint.tables.checks.named import plain_keys
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.values import number_in
from gdlint.tables.extract.references import FieldReading
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.matches import Matches

_NUMBERS = frozenset((int, float))
_TEXT = frozenset([str])
_MANY = 20
"""So many values must agree for each one that differs."""
_FEW = 3
"""More values than this that differ are a habit of the game's, and no slip."""


@rule(
    Severity.WARNING,
    bad=TECHS.replace('["rope"]', '{"id": "rope"}'),
    mend=('{"id": "rope"}', '"rope"'),
    settings=f'{TECH}refs.needs = "tech"',
)
def odd_value(tables: LinkedTables) -> Iterator[Finding]:
    """A value is text where nearly all records have a number, or the reverse, or a reference can be no id."""
    findings: dict[object, Finding] = {}
    for table, files in tables.files_of.items():
        if table.reads_values:
            findings.update((finding.at, finding) for finding in _among_records(table, files))
    for file in tables.files:
        for reading in file.readings:
            if reading.odd_values and not file.is_base:
                findings.update((finding.at, finding) for finding in _in_references(file, reading))
    yield from findings.values()


def _is_blamed_already(file: LinkedFile, path: Path) -> bool:
    def find() -> set[Path]:
        faults = [*schema_faults(file.table_file), *file.table_file.id_faults]
        return {flaw.path for flaw in file.table_file.document.wrong_values} | {one.path for one in faults}

    return path in file.table_file.memo.get(_is_blamed_already, (), find)


def _among_records(table: Table, files: list[LinkedFile]) -> Iterator[Finding]:
    typed_keys = Census.total(census_of(file.table_file) for file in files).typed_keys
    # A reference of the wrong type is an unknown one, and an assertion says what it cannot work with.
    judged = {plain_keys(declared.field) for declared in table.reference_fields}
    judged.update((name,) for assertion in table.checks.assertions for name in assertion.fields)
    for key in [key for key, value_type in typed_keys if value_type is str]:
        texts, numbers = typed_keys[key, str], typed_keys[key, int] + typed_keys[key, float]
        odd_count, usual_count = sorted((texts, numbers))
        if not odd_count or usual_count < _MANY or (key,) in judged:
            continue
        odd_types = _TEXT if texts < numbers else _NUMBERS
        having = [
            file
            for file in files
            if any((key, one) in census_of(file.table_file).typed_keys for one in odd_types)
        ]
        found = [
            (file, file.table_file.memo.get((key, odd_types), (), partial(_values_of, file, key, odd_types)))
            for file in having
        ]
        odd = [value for _, matches in found for value in matches.values]
        if odd and _are_slips(odd, usual_count):
            for file, matches in found:
                for index, value in enumerate(matches.values):
                    if not _is_blamed_already(file, matches.path(index)):
                        yield _of_other_type(
                            Place(file.file_path, matches.path(index)), key, value, usual_count
                        )


def _values_of(file: LinkedFile, key: str, types: frozenset[type]) -> Matches:
    found = file.table_file.records.member(key).unwrapped().of_types(types)
    if types == _TEXT:
        # An export writes a blank cell as "".
        return found.where(found.values)
    # Where no value has quotes, a name such as 2048 only looks like a number.
    return found.subset([]) if file.table_file.by_spelling else found


def _are_slips(odd: list[Any], usual_count: int) -> bool:
    return len(odd) <= _FEW and len(odd) * _MANY <= usual_count


def _of_other_type(at: Place, key: str, value: Any, usual_count: int) -> Finding:
    if type(value) is not str:
        message = Message(
            "{key!r} is the number {found!r}, but text in {count} other records",
            key=key,
            found=value,
            count=usual_count,
        )
        return Finding(at, message, Message("write it as the others are written"), subject=quote(value))
    message = Message(
        "{key!r} is the text {found!r}, but a number in {count} other records",
        key=key,
        found=value,
        count=usual_count,
    )
    if (number := number_in(value)) is None:
        return Finding(at, message, Message("write a number"), subject=value)
    meant = int(number) if number.denominator == 1 else float(number)
    return Finding(
        at, message, Message("write {right}", right=meant), fixes=[change_to(at, meant)], subject=value
    )


def _in_references(file: LinkedFile, reading: FieldReading) -> Iterator[Finding]:
    declared = reading.declared
    selector = declared.field.selector
    if not (selector and selector.names_one_field) or file.rows.source.text_key:
        return
    # `false` is a common way to say "none".
    types = {float, bool} if _is_read_inside(file.table, declared) else {float, bool, dict}
    odd = [
        (matches.path(index), value)
        for matches in reading.odd_values
        for index, value in enumerate(matches.values)
        if value and type(value) in types and not _is_blamed_already(file, matches.path(index))
    ]
    if len(odd) >= _MANY and not any(written.names.names for written in reading.written):
        message = Message(
            "none of the {count} values of {field!r} in this file can be an id, so none is checked",
            count=len(odd),
            field=declared.field.written,
        )
        help = _help(declared, odd[0][1])
        yield Finding(
            file.place(odd[0][0]), message, help, subject=(declared.field.written, len(odd)), is_of_group=True
        )
        return
    for path, value in odd:
        found = Message("an object") if type(value) is dict else value
        message = Message(
            "{field!r} holds {found!r}, which can be no id, so it is not checked",
            field=declared.field.written,
            found=found,
        )
        yield Finding(file.place(path), message, _help(declared, value), subject=quote(value))


def _is_read_inside(table: Table, declared: ReferenceField) -> bool:
    """A field may hold an id or an object, if another declaration says what is in the object."""
    keys = plain_keys(declared.field)
    for other in table.reference_fields:
        if other is declared or not other.field.selector:
            continue
        other_keys = plain_keys(other.field)
        reads_objects = other.field.takes_keys or other.logic or any(one.key for one in other.references)
        goes_on = len(other.field.selector.keys) > len(keys)
        if other.field.selector.is_deep or (other_keys[: len(keys)] == keys and (reads_objects or goes_on)):
            return True
    return False


def _help(declared: ReferenceField, value: Any) -> Message:
    if type(value) is not dict:
        return Message("write an id, which is text or a whole number")
    inner = f"{declared.field.written}.{'id' if 'id' in value else next(iter(value))}"
    return Message("write the id alone, or name its field in the settings, as in {field!r}", field=inner)
