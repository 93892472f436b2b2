"""The rule that holds records to `required`, and files to `schema`."""

from collections.abc import Iterator
from functools import partial

from gdlint.core.finding import Finding
from gdlint.core.rule import Severity, rule
from gdlint.documents.paths import Path, Place
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.checks.required import missing_fields
from gdlint.tables.checks.unmatched.search import empty_selectors
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_tables import LinkedTables


@rule(
    Severity.ERROR,
    bad=TECHS.replace('"cost": 25, ', ""),
    mend=('"needs"', '"cost": 25, "needs"'),
    settings=f'{TECH}required = ["cost"]',
)
def invalid_shape(tables: LinkedTables) -> Iterator[Finding]:
    """A record lacks its id or a `required` field, or a file breaks its table's `schema`."""
    yield from _lost_fields(tables)
    for file in tables.files:
        if file.table.checks.required and not file.is_base:
            if file.table.merges:
                yield from missing_fields(file, tables.files_of[file.table])
            else:
                yield from file.table_file.memo.get(
                    missing_fields, [file.rows], partial(missing_fields, file)
                )
        yield from _schema_faults(file.table_file)


def _lost_fields(tables: LinkedTables) -> Iterator[Finding]:
    """A field that no record has is an `empty-selector`. Only where none is shown is a record blamed."""
    unmatched = tables.derived(empty_selectors).items() if tables.lost_field_faults else ()
    findings = (one.finding(table) for table, own in unmatched for one in own)
    told = {finding.path for finding in findings if tables.excuses("empty-selector", finding)}
    return (fault for field, fault in tables.lost_field_faults.items() if field.setting not in told)


def is_misshapen(table_file: TableFile, path: Path) -> bool:
    """Returns whether a value is an `invalid-shape`, and so must not be blamed again."""

    def find() -> set[Path]:
        faults = [*_schema_faults(table_file), *table_file.id_faults]
        return {flaw.path for flaw in table_file.document.wrong_values} | {fault.path for fault in faults}

    return path in table_file.memo.get(is_misshapen, (), find)


def _schema_faults(table_file: TableFile) -> list[Finding]:
    document, schemas = table_file.document, table_file.table.checks.schemas
    if table_file.is_base or not (schemas and document.is_parsed):
        return []

    def find() -> list[Finding]:
        refused = {flaw.path for flaw in document.wrong_values}
        return [
            fault._replace(fixes=()).placed(partial(Place, table_file.file_path))
            for schema in schemas
            for fault in schema.check(document.value, refused)
        ]

    return table_file.memo.get(_schema_faults, (), find)
