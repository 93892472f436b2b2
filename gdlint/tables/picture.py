"""Draws a picture for each table: its records, and what unlocks, leads to, spends or gives what."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gdlint.core.picture import Picture
from gdlint.tables.declare.table import Table
from gdlint.tables.drawing.table import TableDrawing
from gdlint.tables.link.linked_tables import LinkedTables


def pictures(tables: LinkedTables) -> Iterator[Picture]:
    return _pictures(tables, tables.tables.values())


def pictures_with(tables: LinkedTables, file_path: str) -> Iterator[Picture]:
    own = {file.table.name for file in tables.files if file.file_path == file_path}
    return _pictures(tables, [table for name, table in tables.tables.items() if name in own])


def _pictures(tables: LinkedTables, chosen: Iterable[Table]) -> Iterator[Picture]:
    tables_in_file = Counter(file.file_path for file in tables.files)
    shared = {file_path for file_path, count in tables_in_file.items() if count > 1}
    for table in chosen:
        yield TableDrawing(tables, table, shared).picture()
