"""Finds the fields, in a table's keys and in its assertions, that no record has."""

from collections.abc import Iterator
from functools import partial

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.suggestions import did_you_mean
from gdlint.language.message import Message
from gdlint.tables.checks.assertions.assertion import PREVIOUS, Assertion
from gdlint.tables.checks.assertions.columns import tables_beyond
from gdlint.tables.checks.census import census_of
from gdlint.tables.checks.named import fields_that_must_match
from gdlint.tables.checks.records import all_keys
from gdlint.tables.checks.unmatched.unmatched import Unmatched
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.reading import column
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches, Source


def in_fields(table: Table, files: list[LinkedFile]) -> Iterator[Unmatched]:
    def is_in(file: LinkedFile, field: Field) -> bool:
        is_around = field is table.progression.rank and field.selector is not None
        return bool(field.select(file.rows) or (is_around and field.around(file.rows)))

    for field in fields_that_must_match(table):
        if not any(is_in(file, field) for file in files) and not is_unfilled(files, field):
            yield Unmatched(field.setting, field.written)


def in_alternatives(table: Table, files: list[TableFile]) -> Iterator[Unmatched]:
    """Of `['cost','buy']`, a name that is nowhere is a slip only if the data has nearly that name."""

    def may_contain(file: TableFile, name: str) -> bool:
        return file.memo.get((in_alternatives, name), (), partial(file.source.may_contain, name))

    selectors = [*table.records, *(field.selector for field in fields_that_must_match(table))]
    for selector in filter(None, selectors):
        names = selector.alternatives
        if not names or table.is_from_preset(selector.setting):
            continue
        absent = [name for name in names if not any(may_contain(file, name) for file in files)]
        # If all are absent, the whole selector is reported.
        for name in absent if len(absent) < len(names) else ():
            others = sorted(set().union(*map(all_keys, files)).difference(names))
            if meant := next((key for key in others if is_near_miss(name, key)), None):
                yield Unmatched(selector.setting, name, did_you_mean(meant))


def is_unfilled(files: list[LinkedFile], field: Field) -> bool:
    """Returns whether a field's column is there, but has nothing in it yet."""
    if field.first_key is not None:
        return _is_blank_column(files, field.first_key)
    if field.looks_around:
        return False
    headers = [dict.fromkeys(file.table_file.column_names) for file in files]
    return bool(field.selector and field.selector.select(Matches(Source(headers), headers, lambda index: ())))


def _is_blank_column(files: list[LinkedFile], key: str) -> bool:
    values = [value for file in files for value in file.rows.member(key).values]
    is_there = bool(values) or any(key in file.table_file.column_names for file in files)
    return is_there and not any(values)


def in_assertions(tables: LinkedTables, table: Table) -> Iterator[Unmatched]:
    for assertion in table.checks.assertions:
        condition = assertion.condition
        for name, field in zip(condition.names, assertion.fields, strict=True):
            if _is_anywhere(tables, table, field):
                continue
            keys = {key for file in tables.files_of[table] for key in census_of(file.table_file).counts}
            if any(is_near_miss(field, key) for key in keys):
                yield Unmatched(condition.setting, field)
            elif name not in condition.optional:  # `not has(oldPrice)` is meant to find nothing.
                yield Unmatched(condition.setting, field, _help_for_name(assertion, field))


def _help_for_name(assertion: Assertion, name: str) -> Message | None:
    if name.startswith(PREVIOUS):
        return Message('"previous" needs an order, as in {example}', example='{ order = "level", that = … }')
    if name in assertion.wanted_names and "." not in name:
        return Message("if it is text and no field, put it in quotes: {right}", right=f"'{name}'")
    return None


def _is_anywhere(tables: LinkedTables, table: Table, name: str) -> bool:
    files = tables.files_of[table]
    for file in files:
        is_there = file.table_file.memo.get((_has, name), [file.rows], partial(_has, file, name))
        if is_there or file.is_held_back:
            return True
    if _is_blank_column(files, name) or _is_blank_column(files, name.partition(".")[0]):
        return True
    return any(_is_anywhere(tables, target, rest) for target, rest in tables_beyond(tables, table, name))


def _has(file: LinkedFile, name: str) -> bool:
    if any(type(row) is dict and name in row for row in file.rows.values):
        return True
    if name.startswith(("^", "@")):
        return any(value is not None for value in column(name, file.rows))
    found = file.rows
    for key in name.split("."):
        found = found.flattened().member(key)
    return bool(found)
