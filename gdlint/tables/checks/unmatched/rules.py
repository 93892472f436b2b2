"""The rule for a setting that matches nothing, with a guess at what was meant."""

import re
from collections.abc import Iterator

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import did_you_mean
from gdlint.language.message import Message
from gdlint.tables.checks.assertions.columns import tables_beyond
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.records import all_keys
from gdlint.tables.checks.unmatched.layouts import idle_layouts
from gdlint.tables.checks.unmatched.search import empty_selectors
from gdlint.tables.checks.unmatched.unmatched import Unmatched
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_tables import LinkedTables

_FILTER = re.compile(r"\[\?.*\]")
_MOST_HEADING_ROWS = 10
_KEY = re.compile(r"""[^.\[\]$^~'",]+""")


@rule(
    Severity.ERROR,
    bad=TECHS.replace("needs", "wants"),
    mend=("wants", "needs"),
    settings=f'{TECH}refs.needs = "tech"',
)
def empty_selector(tables: LinkedTables) -> Iterator[Finding]:
    """A selector in the settings matches nothing in any file, so what it declares is not checked."""
    yield from idle_layouts(tables)
    for table, unmatched in tables.derived(empty_selectors).items():
        told_files = set()
        for one in unmatched:
            finding = one.finding(table)
            if one.help is None and (misplaced := _misplaced_name(tables, table, one.written)):
                # A wrong row of names is one cause, however many fields it hides.
                table_file, name, row = misplaced
                if table_file not in told_files:
                    yield finding._replace(help=_give_names_row(table_file, name, row))
                if tables.is_shown("empty-selector", finding):
                    told_files.add(table_file)
            else:
                help = one.help or _help(tables, table, one.written)
                yield finding._replace(help=help, related=_first_without(tables, one))


def _first_without(tables: LinkedTables, unmatched: Unmatched) -> list[Related]:
    faults = tables.lost_field_faults.items()
    return [Related(fault.at, fault.message) for field, fault in faults if field.setting == unmatched.setting]


def _help(tables: LinkedTables, table: Table, written: str) -> Message:
    keys = _keys_in_reach(tables, table, written)
    if written in keys and not _KEY.fullmatch(written):
        right = f"[{written!r}]"
        return Message("this is read as a path; for the key of that name, write {right!r}", right=right)
    if (unknown := _first_unknown_key(written, keys)) and (nearest := Speller(sorted(keys)).nearest(unknown)):
        return did_you_mean(nearest)
    if any(field.written == written for field in table.id_fields):
        return Message("give the records this field, or name the one that holds their id")
    return Message("correct the selector, or delete it")


def _keys_in_reach(tables: LinkedTables, table: Table, written: str) -> set[str]:
    """Returns the keys, at any depth, of a table and of those that a selector leads into."""
    searched = [table, *(target for target, _ in tables_beyond(tables, table, written))]
    return {key for one in searched for file in tables.files_of[one] for key in all_keys(file.table_file)}


def _first_unknown_key(written: str, keys: set[str]) -> str | None:
    named = _KEY.findall(_FILTER.sub("", written))
    return next((key for key in named if key not in keys and "*" not in key and not key.isdigit()), None)


def _misplaced_name(tables: LinkedTables, table: Table, written: str) -> tuple[TableFile, str, int] | None:
    """Returns a sheet's file, a key of a selector that is in a cell there, and the row of that cell."""
    if name := _first_unknown_key(written, _keys_in_reach(tables, table, written)):
        for file in tables.files_of[table] if table.reads_values else ():
            if row := _row_that_holds(name, file.table_file):
                return file.table_file, name, row
    return None


def _give_names_row(table_file: TableFile, name: str, row: int) -> Message:
    return Message(
        "{name!r} is in row {row} of {path}: give the file a [[read]] entry with names-row = {row}",
        name=name,
        row=row,
        path=table_file.path_from_settings,
    )


def _row_that_holds(name: str, table_file: TableFile) -> int | None:
    """Returns the number of an early row that has a name, but was not taken for the row of names."""
    document = table_file.document
    if name in table_file.column_names:
        return None
    for grid in document.grids().values():
        for number, cells in enumerate(grid[:_MOST_HEADING_ROWS], 1):
            if any(isinstance(cell, str) and cell.strip() == name for cell in cells):
                return number
    return None
