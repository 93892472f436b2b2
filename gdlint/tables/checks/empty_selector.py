"""Finds what the settings declare and no file has, as a renamed column would else turn its check off."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gdlint.analysis.spelling import Speller, is_near_miss
from gdlint.core.finding import SETTINGS, Finding
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import did_you_mean
from gdlint.documents.paths import Path, Place, value_at
from gdlint.language.message import Message
from gdlint.tables.checks.assertions.columns import tables_beyond
from gdlint.tables.checks.census import census_of
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.named import fields_that_must_match
from gdlint.tables.checks.records import column_names
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.reading import column
from gdlint.tables.extract.records import roots_of
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches
from gdlint.tables.select.selectors import Selector

_Empty = tuple[Path, str]
"""A setting, and the selector in it."""


@rule(
    Severity.ERROR,
    bad=TECHS.replace("needs", "wants"),
    mend=("wants", "needs"),
    settings=f'{TECH}refs.needs = "tech"',
)
def empty_selector(tables: LinkedTables) -> Iterator[Finding]:
    """A selector in the settings matches nothing in any file, so what it declares is not checked."""
    for table, files in tables.files_of.items():
        for setting, written in tables.derived(empty_selectors).get(table, []):
            nearest = Speller(sorted(_keys_in(files) - {written})).nearest(written)
            message = Message(
                "{selector!r} matches nothing in table {table!r}", selector=written, table=table.name
            )
            help = did_you_mean(nearest) if nearest else Message("correct the selector, or delete it")
            subject = (table.name, written)
            yield Finding(Place(SETTINGS, setting), message, help, subject=subject, leaves_unjudged=True)


def empty_selectors(tables: LinkedTables) -> dict[Table, list[_Empty]]:
    """A preset is written for many games, so what it declares need not be in this one."""
    return {
        table: [
            empty for empty in dict.fromkeys(_in_table(tables, table)) if not table.is_from_preset(empty[0])
        ]
        for table, files in tables.files_of.items()
        if files and not table.is_assets and not any(file.is_held_back for file in files)
    }


def _in_table(tables: LinkedTables, table: Table) -> Iterator[_Empty]:
    files = tables.files_of[table]
    yield from _empty_records(table, files)
    if table.translation and all(file.table_file.is_translation for file in files):
        yield (*table.translation.setting, "from"), table.translation.source
    if any(file.rows for file in files):
        yield from _empty_fields(table, files)
        yield from _empty_keys(table, files)
        yield from _empty_names(tables, table)


def _keys_in(files: list[LinkedFile]) -> set[str]:
    return {key for file in files for key, _ in census_of(file.table_file).typed_keys}


def _empty_records(table: Table, files: list[LinkedFile]) -> Iterator[_Empty]:
    if table.find:
        if not any(file.rows for file in files):
            yield table.find[0].setting, table.find[0].written
    elif table.sheets and not any(roots_of(table, file.table_file.document) for file in files):
        yield (*table.setting, "sheet"), table.sheets[0]
    else:
        for selector in table.records:
            if not any(file.table_file.selections.get(selector) for file in files) and not any(
                _has_empty_list(file.table_file, selector) for file in files
            ):
                yield selector.setting, selector.written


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
        if not any(is_in(file, field) for file in files) and not any(
            _names_column(file, field) for file in files
        ):
            yield field.setting, field.written


def _names_column(file: LinkedFile, field: Field) -> bool:
    """A column that is named is there, though all its cells be blank."""
    if not field.selector:
        return False
    if field.first_key is not None:
        return field.first_key in column_names(file.table_file)
    header: list[Any] = [dict.fromkeys(column_names(file.table_file))]
    return bool(field.selector.select(Matches(file.rows.source, header, lambda index: ())))


def _empty_keys(table: Table, files: list[LinkedFile]) -> Iterator[_Empty]:
    for reference in table.references:
        if not reference.key or reference.holder.packing:
            continue
        keyed = [one.keyed[reference] for file in files for one in file.readings if one.keyed.get(reference)]
        for field in reference.key if keyed else ():
            is_found = any(field.select(mentions.neighbours) for mentions in keyed)
            if not is_found and not any(_names_column(file, field) for file in files):
                yield field.setting, field.written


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
    for file in tables.files_of[table]:
        if file.is_held_back or file.table_file.memo.get(
            ("has", name), [file.rows], partial(_has, file, name)
        ):
            return True
    return any(_is_anywhere(tables, target, rest) for target, rest in tables_beyond(tables, table, name))


def _has(file: LinkedFile, name: str) -> bool:
    if name in column_names(file.table_file) or any(
        type(row) is dict and name in row for row in file.rows.values
    ):
        return True
    if name.startswith(("^", "@")):
        return any(value is not None for value in column(name, file.rows))
    found = file.rows
    for key in name.split("."):
        found = found.flattened().member(key)
    return bool(found)
