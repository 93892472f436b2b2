"""Finds the records, neighbours and groups on which an assertion does not hold."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from gdlint.tables.checks.assertions.assertion import Assertion
from gdlint.tables.checks.assertions.columns import Columns
from gdlint.tables.checks.assertions.groups import Grouping
from gdlint.tables.checks.records import records_refusing
from gdlint.tables.expressions.compiler import Dialect
from gdlint.tables.link.linked_file import LinkedFile, Record


class Failure(NamedTuple):
    record: Record
    result: Any
    """It is False, an `Unworkable`, or a value that is neither true nor false."""
    values: Sequence[Any]
    """There is one for each of the condition's names."""
    dialect: Dialect
    group: Mapping[str, Any] = {}
    """The value of each `per` field."""
    others: Sequence[Record] = ()
    """The record before it, or the rest of its group."""
    orders: Sequence[Any] = ()
    """The `order` of the record before it, and its own."""


def in_records(assertion: Assertion, file: LinkedFile, columns: Columns) -> Iterator[Failure]:
    dialect = columns.dialect([file], assertion.fields)
    values = [_column(assertion, columns, file, name) for name in assertion.fields]
    passed_over = file.exempt | records_refusing(file, (name.partition(".")[0] for name in assertion.fields))
    for index, result in _failing(assertion, values, dialect):
        if index not in passed_over:
            yield Failure(Record(file, index), result, [column[index] for column in values], dialect)


def across_records(assertion: Assertion, files: list[LinkedFile], columns: Columns) -> Iterator[Failure]:
    grouping = Grouping(assertion, files, columns.dialect(files, assertion.fields))
    by_field = {name: grouping.joined(partial(columns.of, name=name)) for name in set(assertion.fields)}
    judge = _between_neighbours if assertion.order else _in_groups
    return judge(assertion, grouping, by_field)


def _column(assertion: Assertion, columns: Columns, file: LinkedFile, name: str) -> list[Any]:
    """Where other rows continue a column, `len` counts a lone cell as one item, and not its letters."""
    values = columns.of(file, name)
    if name in assertion.counted and file.table_file.by_spelling and list in map(type, values):
        return [value if value is None or type(value) is list else [value] for value in values]
    return values


def _between_neighbours(
    assertion: Assertion, grouping: Grouping, by_field: dict[str, list[Any]]
) -> Iterator[Failure]:
    earlier = [index for group in grouping.groups for index in group[:-1]]
    later = [index for group in grouping.groups for index in group[1:]]
    values = [
        list(map(by_field[field].__getitem__, earlier if assertion.is_of_previous(name) else later))
        for name, field in zip(assertion.condition.names, assertion.fields, strict=True)
    ]
    assert grouping.order is not None
    for position, result in _failing(assertion, values, grouping.dialect):
        before, index = earlier[position], later[position]
        yield Failure(
            grouping.record(index),
            result,
            [column[position] for column in values],
            grouping.dialect,
            {field: column[index] for field, column in grouping.per.items()},
            [grouping.record(before)],
            [grouping.order[before], grouping.order[index]],
        )


def _in_groups(assertion: Assertion, grouping: Grouping, by_field: dict[str, list[Any]]) -> Iterator[Failure]:
    def of_each_group(name: str) -> list[Any]:
        column = by_field[name]
        if any(name == field or name.startswith(f"{field}.") for field in grouping.per):
            return [column[group[0]] for group in grouping.groups]
        lists = (map(column.__getitem__, group) for group in grouping.groups)
        return [[value for value in found if value is not None] or None for found in lists]

    values = list(map(of_each_group, assertion.fields))
    for position, result in _failing(assertion, values, grouping.dialect):
        group = grouping.groups[position]
        # Nothing is reported in a base file, so a project that adds to a group of the base is blamed.
        first, *others = sorted(map(grouping.record, group), key=lambda record: record.file.is_base)
        per = {field: column[group[0]] for field, column in grouping.per.items()}
        yield Failure(first, result, [column[position] for column in values], grouping.dialect, per, others)


def _failing(assertion: Assertion, values: list[list[Any]], dialect: Dialect) -> list[tuple[int, Any]]:
    results = assertion.condition.results(zip(*values, strict=True), dialect)
    return [
        (index, result) for index, result in enumerate(results) if result is not True and result is not None
    ]
