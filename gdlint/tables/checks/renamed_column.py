"""Finds a column that one file or sheet of a table has in place of one that the settings name."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.finding import Finding
from gdlint.documents.paths import KEY, Path, Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import Census, census_of
from gdlint.tables.checks.named import named_paths
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.records import as_records, roots_of, select_records
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.matches import Matches

_FEWEST_ROWS = 3
"""With fewer records, a key is no column."""


class _Part(NamedTuple):
    """A file, or one sheet of it."""

    file: LinkedFile
    records: Matches
    census: Census
    columns: Collection[str]


class RenamedColumn(NamedTuple):
    file: LinkedFile
    written: str
    meant: str
    finding: Finding


def renamed_columns(tables: LinkedTables) -> dict[Table, list[RenamedColumn]]:
    return {
        table: list(_in_table(table, files)) if table.reads_values else []
        for table, files in tables.files_of.items()
    }


def _in_table(table: Table, files: list[LinkedFile]) -> Iterator[RenamedColumn]:
    named = {path[0] for path in named_paths(table)}
    demanded = {field.first_key for field in (*table.id_fields, *table.checks.required)}
    parts = [part for file in files if file.rows for part in _parts(file, named - demanded)]
    for meant in sorted(named - demanded):
        lacking = [
            part
            for part in parts
            if meant not in part.census.counts
            and part.census.size >= _FEWEST_ROWS
            and meant not in part.columns
        ]
        having = [part.census for part in parts if meant in part.census.counts]
        # Where most files do without the column, a file that lacks it is nothing odd.
        if not lacking or len(lacking) > len(having):
            continue
        usual = Census.total(having)
        for part in lacking:
            if written := _stand_in(meant, part.census, usual, named):
                yield RenamedColumn(part.file, written, meant, _finding(part, written, meant))


def _parts(file: LinkedFile, named: set[str]) -> Iterator[_Part]:
    """The sheets of a workbook are counted apart only if one of them lacks a named column."""
    table_file, document = file.table_file, file.table_file.document
    roots = roots_of(file.table, document)
    if len(roots) < 2 or all(named.issubset(document.column_names(root)) for root in roots):
        yield _Part(file, table_file.records, census_of(table_file), table_file.column_names)
        return
    for root in roots:
        records, census = table_file.memo.get((_Part, root), (), partial(_count_sheet, table_file, root))
        yield _Part(file, records, census, document.column_names(root))


def _count_sheet(table_file: TableFile, root: Path) -> tuple[Matches, Census]:
    selections = select_records(table_file.table, table_file.source, [root])
    records = as_records(table_file.table, list(selections.values()))
    return records, Census.of(records)


def _stand_in(meant: str, own: Census, usual: Census, named: set[str]) -> str | None:
    new = [key for key in own.counts if key not in usual.counts and key not in named]
    for key in new:
        if is_near_miss(key, meant) or _bare(key) == _bare(meant):
            return key
    # A new name may be any word, if all else shows that it is the same column.
    lost = [key for key in usual.counts if key not in own.counts]
    if len(new) == len(lost) == 1 and own.counts[new[0]] == own.size and usual.counts[meant] == usual.size:
        types = {value_type for key, value_type in own.typed_keys if key == new[0]}
        if all((meant, value_type) in usual.typed_keys for value_type in types):
            return new[0]
    return None


def _bare(key: str) -> str:
    """Returns `reward` for `Reward_ID` and for `rewardKey`."""
    return re.sub(r"(?<=.)(id|key|name|编号)s?$", "", re.sub(r"[\W_]", "", key.casefold()))


def _finding(part: _Part, written: str, meant: str) -> Finding:
    at = Place(part.file.file_path, (*part.records.member(written).path(0), KEY))
    message = Message(
        "this file has the column {written!r} in place of {meant!r}, so its values are not checked",
        written=written,
        meant=meant,
    )
    help = Message("rename the column to {meant!r}, or name it in the settings too", meant=meant)
    return Finding(at, message, help, subject=(written, meant), is_of_group=True)
