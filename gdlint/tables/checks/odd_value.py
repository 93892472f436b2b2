"""The rule that finds a value of another type than its field has everywhere else, or than an id can have."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from gdlint.core.finding import Finding, value_subject
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import Census, are_very_few, census_of
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.invalid_shape import is_misshapen
from gdlint.tables.checks.named import plain_keys
from gdlint.tables.checks.odd_references import odd_references
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.values import number_in
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.matches import Matches

_NUMBERS = frozenset((int, float))
_TEXT = frozenset([str])
_MANY = 20
"""So many values must agree for each one that differs."""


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
            found = chain(_among_records(table, files), odd_references(table, files))
            findings.update((finding.at, finding) for finding in found)
    yield from findings.values()


def _among_records(table: Table, files: list[LinkedFile]) -> Iterator[Finding]:
    table_files = [file.table_file for file in files]
    typed_keys = Census.total(map(census_of, table_files)).typed_keys
    # A reference of the wrong type is an unknown one, and an assertion says what it cannot work with.
    judged = {plain_keys(declared.field) for declared in table.reference_fields}
    judged.update((name,) for assertion in table.checks.assertions for name in assertion.fields)
    if table.matching.by_spelling:
        judged.update(map(plain_keys, table.id_fields))
    for key in [key for key, value_type in typed_keys if value_type is str and (key,) not in judged]:
        texts, numbers = typed_keys[key, str], typed_keys[key, int] + typed_keys[key, float]
        if numbers and max(texts, numbers) >= _MANY:
            yield from _of_key(table_files, key, _TEXT if texts < numbers else _NUMBERS, max(texts, numbers))


def _of_key(
    files: list[TableFile], key: str, odd_types: frozenset[type], usual_count: int
) -> Iterator[Finding]:
    found = {
        file: file.memo.get((key, odd_types), (), partial(_values_of, file, key, odd_types))
        for file in files
        if any((key, odd_type) in census_of(file).typed_keys for odd_type in odd_types)
    }
    odd = [value for matches in found.values() for value in matches.values]
    if not are_very_few(len(odd), usual_count, _MANY):
        return
    for file, matches in found.items():
        for index, value in enumerate(matches.values):
            if not is_misshapen(file, matches.path(index)):
                yield _finding(Place(file.file_path, matches.path(index)), key, value, usual_count)


def _values_of(file: TableFile, key: str, types: frozenset[type]) -> Matches:
    found = file.records.member(key).unwrapped().of_types(types)
    if types == _TEXT:
        # An export writes a blank cell as "".
        return found.where(found.values)
    # Where no value has quotes, a name such as 2048 only looks like a number.
    return found.subset([]) if file.by_spelling else found


def _finding(at: Place, key: str, value: Any, usual_count: int) -> Finding:
    if type(value) is not str:
        message = Message(
            "{key!r} is the number {found!r}, but text in {count} other records",
            key=key,
            found=value,
            count=usual_count,
        )
        return Finding(
            at, message, Message("write it as the others are written"), subject=value_subject(value)
        )
    message = Message(
        "{key!r} is the text {found!r}, but a number in {count} other records",
        key=key,
        found=value,
        count=usual_count,
    )
    finding = Finding(at, message, Message("write a number"), subject=value_subject(value))
    number = number_in(value)
    if number is None or not -(2**63) < number < 2**63:
        return finding
    meant = int(number) if number.denominator == 1 else float(number)
    return finding._replace(help=Message("write {right}", right=meant), fixes=[change_to(at, meant)])
