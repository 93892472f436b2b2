"""Reads an assertion's fields in a file. A path through a reference goes on in the record that it names."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gdlint.tables.checks.records import dialect_of
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.compiler import Dialect
from gdlint.tables.expressions.reading import column, gathered
from gdlint.tables.link.linked_file import LinkedFile, Use
from gdlint.tables.link.linked_tables import LinkedTables


class Crossing(NamedTuple):
    """A name, such as `hero.maxLevel`, cut where it leaves the record by a reference."""

    declared: ReferenceField
    before: str
    after: str


def crossings(table: Table, name: str) -> Iterator[Crossing]:
    for declared in table.reference_fields if "." in name else ():
        selector = declared.field.selector
        if selector and declared.field.is_own and not selector.is_deep:
            before = ".".join(filter(None, selector.keys))
            if before and name.startswith(f"{before}."):
                yield Crossing(declared, before, name.removeprefix(f"{before}."))


def tables_beyond(tables: LinkedTables, table: Table, name: str) -> Iterator[tuple[Table, str]]:
    """Yields each table that a name leads into, with the rest of the name."""
    for crossing in crossings(table, name):
        for reference in crossing.declared.references:
            yield from ((tables.tables[target], crossing.after) for target in reference.targets)


class Columns:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._by_number: dict[tuple[str, str], dict[int | None, Any]] = {}
        self._uses: dict[tuple[LinkedFile, ReferenceField], list[Use]] = {}
        for use in tables.uses:
            self._uses.setdefault((use.file, use.reference.holder), []).append(use)

    def dialect(self, files: list[LinkedFile], names: list[str]) -> Dialect:
        """Returns the dialect of some files together with those that some names lead into."""
        files, pending = list(files), [(files[0].table, name) for name in names]
        for table, name in pending:
            for target, rest in tables_beyond(self._tables, table, name):
                if (target, rest) not in pending:
                    pending.append((target, rest))
                    files += self._tables.files_of[target][:1]
        return dialect_of(files)

    def of(self, file: LinkedFile, name: str) -> list[Any]:
        """Returns a name's value in each record, or None where it is absent."""
        values = column(name, file.rows)
        for crossing in crossings(file.table, name):
            beyond = self._beyond(file, crossing)
            values = [far if near is None else near for near, far in zip(values, beyond, strict=True)]
        return values

    def _beyond(self, file: LinkedFile, crossing: Crossing) -> list[Any]:
        declared, count = crossing.declared, len(file.rows)
        uses = self._uses.get((file, declared), [])
        written = column(crossing.before, file.rows)
        is_plural = bool(declared.packing or declared.logic or declared.field.takes_keys)
        if (
            len(uses) == 1
            and uses[0].records == range(count)
            and not is_plural
            and list not in map(type, written)
        ):
            return self._at_targets(uses[0], crossing.after)
        groups: dict[int, list[Any]] = {}
        unknown: set[int] = set()
        for use in uses:
            found = self._at_targets(use, crossing.after)
            for record, target, value in zip(use.records, use.resolved.targets, found, strict=True):
                groups.setdefault(record, []).append(value)
                if target is None:
                    unknown.add(record)
        values: list[Any] = [None] * count
        for record, group in groups.items():
            # With one target unknown, a sum over the others would be wrong.
            if record not in unknown:
                is_list = is_plural or len(group) > 1 or type(written[record]) is list
                values[record] = gathered(group) if is_list else group[0]
        return values

    def _at_targets(self, use: Use, name: str) -> list[Any]:
        first, *others = (self._in_table(table_name, name) for table_name in use.reference.targets)
        values = list(map(first.get, use.resolved.targets))
        for by_number in others:
            values = list(map(by_number.get, use.resolved.targets, values))
        return values

    def _in_table(self, table_name: str, name: str) -> dict[int | None, Any]:
        """Returns a name's value by the number of each id."""
        if (table_name, name) not in self._by_number:
            by_number: dict[int | None, Any] = {}
            for file in self._tables.files_of[self._tables.tables[table_name]]:
                if not file.table_file.is_translation:
                    values = map(self.of(file, name).__getitem__, file.table_file.ids.records)
                    by_number.update(enumerate(values, file.start))
                    for number, first in file.merged_ids():
                        if by_number.get(first) is None:
                            by_number[first] = by_number[number]
            self._by_number[table_name, name] = by_number
        return self._by_number[table_name, name]
