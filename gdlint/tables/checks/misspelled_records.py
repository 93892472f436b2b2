"""Finds a file whose records are passed over, because a key on the way to them is misspelled."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from gdlint.analysis.spelling import differs_only_in_a_lone_letter, is_near_miss
from gdlint.core.finding import Finding
from gdlint.core.suggestions import change_to, did_you_mean
from gdlint.documents.paths import KEY, Path, Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import Census, census_of
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.selectors import Selector


def misspelled_records(tables: LinkedTables, table: Table) -> Iterator[Finding]:
    files = tables.files_of[table]
    lacking = [file for file in files if not file.rows and not file.is_held_back]
    if not lacking:
        return
    # If a selector finds nothing in any file, the slip may be in the settings, and is an `empty-selector`.
    working = [one for one in table.records if any(file.table_file.selections.get(one) for file in files)]
    usual = Census.total(census_of(file.table_file) for file in files if file.rows)
    for file in lacking:
        for selector in working:
            for path, meant, value in _near_misses(file.table_file.document.value, selector):
                if _holds_records(value, usual) and not _is_read(tables, file, path):
                    yield _finding(Place(file.file_path, (*path, KEY)), path, meant)


def _near_misses(value: Any, selector: Selector) -> Iterator[tuple[Path, str, Any]]:
    """Follows the selector's first keys to the one that is absent, and yields what has nearly that key."""
    path: Path = ()
    for meant in () if selector.is_deep else _first_keys(selector):
        if type(value) is not dict:
            return
        if meant not in value:
            for key in value:
                if is_near_miss(key, meant) and not differs_only_in_a_lone_letter(key, meant):
                    yield (*path, key), meant, value[key]
            return
        path, value = (*path, meant), value[meant]


def _first_keys(selector: Selector) -> tuple[str, ...]:
    return tuple(filter(None, takewhile(bool, selector.keys)))


def _holds_records(value: Any, usual: Census) -> bool:
    """Returns whether there is an object within that has mostly the keys of the table's records."""
    if type(value) is list:
        return any(_holds_records(item, usual) for item in value[:1])
    if type(value) is not dict:
        return False
    is_record = sum(key in usual.counts for key in value) * 2 > len(value)
    return is_record or any(_holds_records(item, usual) for item in value.values())


def _is_read(tables: LinkedTables, file: LinkedFile, path: Path) -> bool:
    """Returns whether some table's `records` name the key as it is written."""
    selectors = (one for other in tables.table_files_in(file.file_path) for one in other.table.records)
    return any(_first_keys(selector)[: len(path)] == path for selector in selectors)


def _finding(at: Place, path: Path, meant: str) -> Finding:
    message = Message(
        "this file has {written!r} in place of {meant!r}, so its records are not checked",
        written=path[-1],
        meant=meant,
    )
    return Finding(at, message, did_you_mean(meant), fixes=[change_to(at, meant)], subject=meant)
