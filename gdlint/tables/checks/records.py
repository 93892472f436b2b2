"""Which records the checks judge, and when two of their values are the same."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from gdlint.tables.expressions.compiler import Dialect
from gdlint.tables.expressions.values import spelling
from gdlint.tables.extract.records import root_values
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile


def all_keys(table_file: TableFile) -> set[str]:
    """Returns the keys that a file has at any depth. This is slow, and only for explaining a fault."""

    def find() -> set[str]:
        root = root_values(table_file.source, [()])
        holders = root.containers() if table_file.table.reads_values else table_file.records
        return set().union(*holders.of_types(frozenset([dict])).values)

    return table_file.memo.get(all_keys, (), find)


def refused_keys(table_file: TableFile) -> dict[int, set[object]]:
    """Returns the keys of each record whose values the file's own format has refused, and so reported."""

    def find() -> dict[int, set[object]]:
        keys: dict[int, set[object]] = {}
        for flaw in table_file.document.wrong_values:
            if (record := table_file.record_holding(flaw.path)) is not None:
                depth = len(table_file.records.path(record))
                keys.setdefault(record, set()).update(flaw.path[depth : depth + 1])
        return keys

    return table_file.memo.get(refused_keys, (), find)


def records_refusing(file: LinkedFile, keys: Iterable[str | None]) -> set[int]:
    """Returns the records in which the value of one of some keys is refused."""
    wanted = set(keys)
    return {record for record, refused in refused_keys(file.table_file).items() if refused & wanted}


def records_in_play(file: LinkedFile) -> Sequence[int]:
    """Returns the records that the game uses: not templates, nor those of the base that are overridden."""
    records: Sequence[int] = range(len(file.rows))
    if file.is_base and file.table.has_id:
        records = list(file.numbers)
    return [record for record in records if record not in file.exempt] if file.exempt else records


def base_first(files: list[LinkedFile]) -> list[LinkedFile]:
    """Returns files in an order in which the project's own record is the later one, and so is blamed."""
    return sorted(files, key=lambda file: not file.is_base)


def dialect_of(files: Sequence[LinkedFile]) -> Dialect:
    text_keys = (file.rows.source.text_key for file in files)
    return Dialect(any(file.table_file.by_spelling for file in files), next(filter(None, text_keys), None))


def as_keys(values: list[Any], by_spelling: bool) -> list[Any]:
    """Returns a hashable stand-in for each value, equal only for the same values. None stays None."""
    plain_types = {str, type(None)} if by_spelling else {str, int, float, type(None)}
    types = set(map(type, values))
    if types <= plain_types:
        return values
    if types == {int}:
        return list(map(str, values))
    return [value if type(value) in plain_types else _as_key(value, by_spelling) for value in values]


def _as_key(value: Any, by_spelling: bool) -> Any:
    if by_spelling and type(value) in (int, bool):
        return spelling(value)
    if by_spelling and type(value) is float:
        return str(value)
    return (json.dumps(value, sort_keys=True),)
