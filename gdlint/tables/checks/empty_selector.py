"""The rule for what the settings declare and no file has, as a renamed column would turn its check off."""

import re
from collections.abc import Iterator

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import SETTINGS, Finding
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import did_you_mean
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.checks.assertions.columns import tables_beyond
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.records import column_names
from gdlint.tables.checks.unmatched import empty_selectors
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.matches import Matches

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
    for table, selectors in tables.derived(empty_selectors).items():
        for setting, written in selectors:
            message = Message(
                "{selector!r} matches nothing in table {table!r}", selector=written, table=table.name
            )
            help = _help_for_setting(table, setting, written) or _help(tables, table, written)
            subject = (table.name, written)
            yield Finding(Place(SETTINGS, setting), message, help, subject=subject, leaves_unjudged=True)


def _help_for_setting(table: Table, setting: Path, written: str) -> Message | None:
    """Returns the help for a slip that the settings alone show."""
    if table.translation and setting == table.translation.setting:
        return Message('say which field of a record holds its text, as in text = "value"')
    if setting[2:3] == ("assert",) and written.startswith("previous."):
        return Message('"previous" needs an order, as in {example}', example='{ order = "level", that = … }')
    return None


def _help(tables: LinkedTables, table: Table, written: str) -> Message:
    """Suggests a key of the data for the first key of the selector that is nowhere."""
    searched = [table, *(target for target, _ in tables_beyond(tables, table, written))]
    keys = {key for one in searched for file in tables.files_of[one] for key in _all_keys(file.table_file)}
    if written in keys and not _KEY.fullmatch(written):
        right = f"[{written!r}]"
        return Message("this is read as a path; for the key of that name, write {right!r}", right=right)
    named = _KEY.findall(_FILTER.sub("", written))
    unknown = next((key for key in named if key not in keys and "*" not in key and not key.isdigit()), None)
    for file in tables.files_of[table] if unknown else []:
        if row := _row_that_holds(str(unknown), file.table_file):
            return Message(
                "{name!r} is in row {row} of {path}: give the file a [[read]] entry with names-row = {row}",
                name=unknown,
                row=row,
                path=file.table_file.path_from_settings,
            )
    if unknown and (nearest := Speller(sorted(keys)).nearest(unknown)):
        return did_you_mean(nearest)
    return Message("correct the selector, or delete it")


def _row_that_holds(name: str, table_file: TableFile) -> int | None:
    """Returns the number of an early row that has a name, but was not taken for the row of names."""
    document = table_file.document
    if name in column_names(table_file):
        return None
    for grid in document.grids().values():
        for number, cells in enumerate(grid[:_MOST_HEADING_ROWS], 1):
            if any(isinstance(cell, str) and cell.strip() == name for cell in cells):
                return number
    return None


def _all_keys(table_file: TableFile) -> set[str]:
    def find() -> set[str]:
        root = Matches(table_file.source, [table_file.document.value], lambda index: ())
        holders = table_file.records if table_file.table.find else root.containers()
        return set().union(*holders.of_types(frozenset([dict])).values)

    return table_file.memo.get(_all_keys, (), find)
