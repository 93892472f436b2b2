"""Finds the selectors in the settings that match nothing in any file."""

from collections.abc import Iterator
from functools import partial

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.globs import id_matcher
from gdlint.core.shape import located
from gdlint.documents.paths import Path, value_at
from gdlint.tables.checks.assertions.columns import tables_beyond
from gdlint.tables.checks.census import census_of
from gdlint.tables.checks.named import fields_that_must_match
from gdlint.tables.checks.records import column_names
from gdlint.tables.declare.reference import Reference
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.reading import column
from gdlint.tables.extract.records import roots_of
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches, Source
from gdlint.tables.select.selectors import Selector

_Empty = tuple[Path, str]
"""A setting, and the selector in it."""


def empty_selectors(tables: LinkedTables) -> dict[Table, list[_Empty]]:
    """Returns those of each table that can be judged. A preset's need not match, as it is for many games."""
    empty = {}
    for table, files in tables.files_of.items():
        if files and not table.is_assets and not any(file.is_held_back for file in files):
            found = dict.fromkeys(_in_table(tables, table))
            empty[table] = [(at, written) for at, written in found if not table.is_from_preset(at)]
    return empty


def _in_table(tables: LinkedTables, table: Table) -> Iterator[_Empty]:
    files = tables.files_of[table]
    yield from _empty_records(table, files)
    if table.translation and all(file.table_file.is_translation for file in files):
        yield (*table.translation.setting, "from"), table.translation.source
    elif table.translation and not any(file.rows for file in files) and _has_objects_with_ids(files):
        text = table.translation.text
        yield (text.setting, text.written) if text else (table.translation.setting, "translate")
    if any(file.rows for file in files) or all(_has_cells_but_no_names(file.table_file) for file in files):
        yield from _empty_fields(table, files)
        yield from _empty_keys(table, files)
        yield from _empty_names(tables, table)


def _has_objects_with_ids(files: list[LinkedFile]) -> bool:
    selections = (found for file in files for found in file.table_file.selections.values())
    fields = [field for field in files[0].table.id_fields if field.is_own]
    return any(field.select(found.as_records()) for found in selections for field in fields)


def _keys_in(files: list[LinkedFile]) -> set[str]:
    return {key for file in files for key, _ in census_of(file.table_file).typed_keys}


def _empty_records(table: Table, files: list[LinkedFile]) -> Iterator[_Empty]:
    if table.find:
        if not any(file.rows for file in files):
            yield table.find[0].setting, table.find[0].written
        return
    yield from _missing_sheets(table, files)
    if not table.sheets or any(roots_of(table, file.table_file.document) for file in files):
        table_files = [file.table_file for file in files]
        for selector in table.records:
            is_found = any(one.selections.get(selector) for one in table_files)
            if not is_found and not any(_has_empty_list(one, selector) for one in table_files):
                yield selector.setting, selector.written


def _missing_sheets(table: Table, files: list[LinkedFile]) -> Iterator[_Empty]:
    for name, setting in located(table.raw.get("sheet"), (*table.setting, "sheet")):
        if not any(file.table_file.document.roots(id_matcher([name])) for file in files):
            yield setting, name


def _has_cells_but_no_names(table_file: TableFile) -> bool:
    """Such a sheet is read with a `names-row` that is blank, or past its end."""
    document = table_file.document
    if not table_file.selections or column_names(table_file):
        return False
    wanted = id_matcher(table_file.table.sheets or ["*"])
    grids = (grid for name, grid in document.grids().items() if not name or wanted(name))
    return any(sum(cell != "" for row in grid for cell in row) > 1 for grid in grids)


def _has_empty_list(table_file: TableFile, selector: Selector) -> bool:
    """A list that is where `records` says, and has no records yet, is no slip."""
    holder = selector.written.removesuffix("[*]").removesuffix(".*")
    if holder == selector.written or holder.endswith("."):
        return False
    document = table_file.document
    paths = roots_of(table_file.table, document)
    roots = Matches(table_file.source, [value_at(document.value, path) for path in paths], paths.__getitem__)
    found = Selector(holder, selector.setting, from_root=True).select(roots).values
    return [] in found or {} in found


def _empty_fields(table: Table, files: list[LinkedFile]) -> Iterator[_Empty]:
    def is_in(file: LinkedFile, field: Field) -> bool:
        is_around = field is table.progression.rank and field.selector is not None
        return bool(field.select(file.rows) or (is_around and field.around(file.rows)))

    for field in fields_that_must_match(table):
        if not any(is_in(file, field) for file in files) and not _is_unfilled(files, field):
            yield field.setting, field.written


def _is_unfilled(files: list[LinkedFile], field: Field) -> bool:
    """Returns whether a field's column is there, but has nothing in it yet."""
    if field.first_key is not None:
        return _is_blank_column(files, field.first_key)
    if field.looks_around:
        return False
    headers = [dict.fromkeys(column_names(file.table_file)) for file in files]
    return bool(field.selector and field.selector.select(Matches(Source(headers), headers, lambda index: ())))


def _is_blank_column(files: list[LinkedFile], key: str) -> bool:
    values = [value for file in files for value in file.rows.member(key).values]
    is_there = bool(values) or any(key in column_names(file.table_file) for file in files)
    return is_there and not any(values)


def _empty_keys(table: Table, files: list[LinkedFile]) -> Iterator[_Empty]:
    for reference in table.references:
        if not reference.key or reference.holder.packing:
            continue
        keyed = [one.keyed[reference] for file in files for one in file.readings if one.keyed.get(reference)]
        if not keyed and _has_only_plain_values(reference, files):
            yield reference.key[0].setting, reference.key[0].written
        for field in reference.key if keyed else ():
            is_found = any(field.select(mentions.neighbours) for mentions in keyed)
            if not is_found and not _is_unfilled(files, field):
                yield field.setting, field.written


def _has_only_plain_values(reference: Reference, files: list[LinkedFile]) -> bool:
    """Where a field is declared twice, its plain values are the other declaration's."""
    declared = [one.field.written for one in files[0].table.reference_fields]
    is_keyless = any(reference in reading.keyless for file in files for reading in file.readings)
    return is_keyless and declared.count(reference.field.written) == 1


def _empty_names(tables: LinkedTables, table: Table) -> Iterator[_Empty]:
    for assertion in table.checks.assertions:
        condition = assertion.condition
        for name, field in zip(condition.names, assertion.fields, strict=True):
            if _is_anywhere(tables, table, field):
                continue
            # `not has(oldPrice)` is meant to find nothing.
            is_slip = any(is_near_miss(field, key) for key in _keys_in(tables.files_of[table]))
            if is_slip or name not in condition.optional:
                yield condition.setting, field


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
