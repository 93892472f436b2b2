"""Finds all the settings of the tables that match nothing in any file."""

from collections.abc import Iterator

from gdlint.core.globs import id_matcher
from gdlint.tables.checks.unmatched.fields import in_alternatives, in_assertions, in_fields
from gdlint.tables.checks.unmatched.records import in_records
from gdlint.tables.checks.unmatched.references import in_references
from gdlint.tables.checks.unmatched.translations import in_translation
from gdlint.tables.checks.unmatched.unmatched import Unmatched
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_tables import LinkedTables


def empty_selectors(tables: LinkedTables) -> dict[Table, list[Unmatched]]:
    """Returns those of each table that can be judged. A preset's need not match, as it is for many games."""
    empty = {}
    for table, files in tables.files_of.items():
        if files and not any(file.is_held_back for file in files):
            found = {(one.setting, one.written): one for one in _in_table(tables, table)}
            empty[table] = [one for one in found.values() if not table.is_from_preset(one.setting)]
    return empty


def _in_table(tables: LinkedTables, table: Table) -> Iterator[Unmatched]:
    files = tables.files_of[table]
    table_files = [file.table_file for file in files]
    yield from in_records(table, table_files)
    if table.translation:
        yield from in_translation(table.translation, table_files)
    if any(file.rows for file in files) or all(map(_has_cells_but_no_names, table_files)):
        yield from in_fields(table, files)
        yield from in_alternatives(table, table_files)
        yield from in_references(table, files, tables.lost_field_faults)
        yield from in_assertions(tables, table)


def _has_cells_but_no_names(table_file: TableFile) -> bool:
    """Such a sheet is read with a `names-row` that is blank, or past its end."""
    if not table_file.selections or table_file.column_names:
        return False
    wanted = id_matcher(table_file.table.sheets or ["*"])
    grids = (grid for name, grid in table_file.document.grids().items() if not name or wanted(name))
    return any(sum(cell != "" for row in grid for cell in row) > 1 for grid in grids)
