"""A picture for each table: its records, and what unlocks, leads to, spends or gives what."""

from collections import Counter
from collections.abc import Iterator

from gdlint.core.picture import Picture
from gdlint.tables.drawing.table import TableDrawing
from gdlint.tables.link.linked_tables import LinkedTables


def pictures(tables: LinkedTables) -> Iterator[Picture]:
    tables_in_file = Counter(file.file_path for file in tables.files)
    shared = {file_path for file_path, count in tables_in_file.items() if count > 1}
    for table in tables.tables.values():
        yield TableDrawing(tables, table, shared).picture()
