"""Finds the `find`, `sheet` and `records` of a table that select no record."""

from collections.abc import Iterator
from functools import partial

from gdlint.core.globs import id_matcher
from gdlint.core.shape import located
from gdlint.tables.checks.unmatched.unmatched import Unmatched, unmatched_pattern
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.records import plain_text, root_values, roots_of
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.select.patterns import Pattern
from gdlint.tables.select.selectors import Selector


def in_records(table: Table, files: list[TableFile]) -> Iterator[Unmatched]:
    for pattern in table.find:
        if not any(file.records and _is_found(pattern, file) for file in files):
            yield unmatched_pattern(pattern.setting, pattern.written)
    if not table.reads_values:
        return
    for name, setting in located(table.raw.get("sheet"), (*table.setting, "sheet")):
        if not any(file.document.roots(id_matcher([name])) for file in files):
            yield Unmatched(setting, name)
    if not table.sheets or any(roots_of(table, file.document) for file in files):
        for selector in table.records:
            is_found = any(file.selections.get(selector) for file in files)
            if not is_found and not any(_has_empty_list(file, selector) for file in files):
                yield Unmatched(selector.setting, selector.written)


def hiding_ids(table: Table, files: list[TableFile]) -> Iterator[Unmatched]:
    """Yields the settings by which a table has no ids at all, or none of some aliases."""
    if not any(file.records for file in files):
        yield from in_records(table, files)
        return
    for field in table.expected_aliases:
        key = field.first_key
        if key and not any(_has_key(file, key) for file in files):
            yield Unmatched(field.setting, field.written)


def _has_key(file: TableFile, key: str) -> bool:
    return bool(file.records.member(key)) or key in file.column_names


def _is_found(pattern: Pattern, file: TableFile) -> bool:
    """Takes a file that has records, which can only come from the pattern if the table has no other."""
    return len(file.table.find) == 1 or file.memo.get(pattern, (), partial(_search, pattern, file))


def _search(pattern: Pattern, file: TableFile) -> bool:
    return pattern.search(plain_text(file.document).replace("\r\n", "\n")) is not None


def _has_empty_list(file: TableFile, selector: Selector) -> bool:
    """A list that is where `records` says, and has no records yet, is no slip."""
    holder = selector.written.removesuffix("[*]").removesuffix(".*")
    if holder == selector.written or holder.endswith("."):
        return False
    roots = root_values(file.source, roots_of(file.table, file.document))
    found = Selector(holder, selector.setting, from_root=True).select(roots).values
    return [] in found or {} in found
