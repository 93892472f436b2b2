"""Rules about the values of records."""

from collections.abc import Iterator
from functools import partial

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import SETTINGS, Finding
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import did_you_mean
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.checks.assertions import has_field
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables

_TECH = '[tables.tech]\nfiles = "design.json"\nid = "id"\n'
_TECHS = '[{"id": "rope", "cost": 10}, {"id": "net", "cost": 25, "needs": ["rope"]}]'


@rule(
    Severity.WARNING,
    bad=_TECHS.replace("needs", "wants"),
    mend=("wants", "needs"),
    settings=f'{_TECH}refs.needs = "tech"',
)
def empty_selector(tables: LinkedTables) -> Iterator[Finding]:
    """A selector in the settings matches nothing in any file, so what it declares is not checked."""
    for table, files in tables.files_of.items():
        if not files or not table.reads_values or any(file.table_file.is_broken for file in files):
            continue
        for setting, written in _empty_selectors(table, files):
            keys = {key for file in files for row in file.rows.values if isinstance(row, dict) for key in row}
            nearest = Speller(sorted(keys - {written})).nearest(written)
            yield Finding(
                Place(SETTINGS, setting),
                Message(
                    "{selector!r} matches nothing in table {table!r}", selector=written, table=table.name
                ),
                did_you_mean(nearest) if nearest else Message("correct the selector, or delete it"),
                subject=(table.name, written),
            )


def _empty_selectors(table: Table, files: list[LinkedFile]) -> Iterator[tuple[Path, str]]:
    for selector in table.records:
        if not any(file.table_file.selections.get(selector) for file in files):
            yield selector.setting, selector.written
    if not any(file.rows for file in files):
        return
    for field in (
        *table.id_fields,
        *table.progression.fields,
        *(one.field for one in table.reference_fields),
    ):
        is_rank = field is table.progression.rank
        if not any(field.select(file.rows) or (is_rank and field.around(file.rows)) for file in files):
            yield field.setting, field.written
    for reference in table.references:
        keyed = [one.keyed[reference] for file in files for one in file.readings if one.keyed.get(reference)]
        for field in reference.key if keyed and not reference.holder.packing else ():
            if not any(field.select(mentions.neighbours) for mentions in keyed):
                yield field.setting, field.written
    for assertion in table.checks.assertions:
        for name in assertion.fields:
            if not any(
                type(row) is dict and has_field(row, name) for file in files for row in file.rows.values
            ):
                yield assertion.setting, name


@rule(
    Severity.ERROR,
    bad=_TECHS.replace("25", "0"),
    mend=(": 0", ": 25"),
    settings=f'{_TECH}assert = ["cost > 0"]',
)
def failed_assertion(tables: LinkedTables) -> Iterator[Finding]:
    """A record breaks one of its table's `assert` conditions, or the condition cannot be worked out on it."""
    for file in tables.files:
        for assertion in file.table.checks.assertions:
            for record, row in enumerate(file.rows.values):
                if (
                    type(row) is dict
                    and record not in file.exempt
                    and (failure := assertion.failure((), row))
                ):
                    yield file.placed(failure._replace(at=file.rows.path(record) + failure.path))


@rule(
    Severity.ERROR,
    bad=_TECHS.replace('"id": "net", ', ""),
    mend=('{"cost": 25', '{"id": "net", "cost": 25'),
    settings=_TECH,
)
def invalid_shape(tables: LinkedTables) -> Iterator[Finding]:
    """A record has no id, or a file breaks its table's `schema`."""
    for file in tables.files:
        document = file.table_file.document
        for schema in file.table.checks.schemas if document.is_parsed else ():
            for fault in schema.check(document.value):
                yield fault._replace(fixes=()).placed(partial(Place, file.file_path))
