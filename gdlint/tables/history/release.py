"""The stable tables as they were released, with just what it takes to know their ids and stable fields."""

from collections.abc import Container, Iterator, Sequence

from gdlint.core.model import Context
from gdlint.core.symbols import Namespace
from gdlint.tables.declare.reference import Reference, ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables


class Release:
    """It outlives the edits in an editor, so it is linked only once."""

    def __init__(self, name: str, table_files: Sequence[TableFile], left_out: Container[str] = ()) -> None:
        """A file that has not changed shares its `TableFile` with the present.

        One that today's settings cannot read may be declared as it was then, by a table of the same name.
        """
        self.name = name
        self.table_files = table_files
        self.left_out = left_out
        """These files are still there, but today's settings do not read them."""
        self._models: list[LinkedTables] = []

    def link(self, tables: list[Table], context: Context) -> None:
        if self._models:
            return
        silent = context._replace(is_shown=lambda rule_name, finding, model: False)
        own = [one for one in self.table_files if one.table in tables]
        self._models.append(_LinkedForIds(tables, own, silent))
        if former := [one for one in self.table_files if one.table not in tables]:
            self._models.append(
                _LinkedForIds(list(dict.fromkeys(one.table for one in former)), former, silent)
            )

    def files_of(self, table: Table) -> list[LinkedFile]:
        files = (file for model in self._models for file in model.files if file.table.name == table.name)
        return [file for file in files if not file.table_file.is_translation]

    def given_ids(self, table: Table) -> Namespace:
        """Returns the ids of a table that has no files."""
        return self._models[0].namespace(table.name)


class _LinkedForIds(LinkedTables):
    """Whether the other references held at the release is of no interest, so they are never read."""

    def fields_to_link(self, table: Table) -> list[ReferenceField]:
        return [
            declared
            for declared in table.reference_fields
            if any(_matters(reference, self.tables) for reference in declared.references)
        ]


def tables_to_read(tables: list[Table]) -> set[Table]:
    """Returns the stable tables, those that give ids into them, and those that any of these inherit from."""
    by_name = {table.name: table for table in tables}
    needed = {table for table in tables if table.stability.keeps_ids}
    pending = [table for table in needed if table.stability.fields]
    for table in tables:
        for reference in table.references:
            if reference.role == "gives" and _matters(reference, by_name):
                needed.update(by_name[name] for name in reference.targets)
                pending.append(table)
    followed: set[Table] = set()
    while pending:
        if (table := pending.pop()) not in followed:
            followed.add(table)
            pending += (by_name[name] for name in _parents_of(table))
    return needed | followed


def _parents_of(table: Table) -> Iterator[str]:
    for reference in table.references:
        if reference.role == "inherits":
            yield from reference.targets


def _matters(reference: Reference, tables: dict[str, Table]) -> bool:
    """Returns whether a reference decides what ids a stable table has, or what fields its records have."""
    if not all(name in tables for name in reference.targets):
        return False
    if reference.role == "gives":
        targets = (tables[name] for name in reference.targets)
        return any(target.stability.keeps_ids and not target.has_files for target in targets)
    return reference.role == "inherits"
