"""All the tables of a project, linked. An id is known by its number in the symbol table."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any

from gdlint.core.finding import Address, Finding, Id, field_of
from gdlint.core.id_index import IdIndex
from gdlint.core.model import INVALID_SHAPE, Context, Model
from gdlint.core.symbols import UNKNOWN_REFERENCE, Column, Namespace
from gdlint.core.syntax_rules import syntax_error
from gdlint.documents.paths import Place, Span, TextMatch, steps_of
from gdlint.language.message import Message
from gdlint.tables.checks.unmatched.records import hiding_ids
from gdlint.tables.declare.reference import Reference, ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.references import FieldReading, WrittenReferences
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.excuses import excuses_of
from gdlint.tables.link.inheritance import Inheritance
from gdlint.tables.link.linked_file import LinkedFile, Record, Use
from gdlint.tables.link.namespaces import index_of, joined_column
from gdlint.tables.select.fields import Field


class LinkedTables(Model):
    def __init__(self, tables: list[Table], table_files: list[TableFile], context: Context) -> None:
        super().__init__(context)
        self.tables = {table.name: table for table in tables}
        self.files: list[LinkedFile] = []
        """They go table by table. Base files come last, so that the project's own records override theirs."""
        self.files_of: dict[Table, list[LinkedFile]] = {table: [] for table in tables}
        self.uses: list[Use] = []
        self._by_path: dict[str, list[TableFile]] = {}
        self._namespaces: dict[tuple[str, str], Namespace] = {}
        self._table_of: dict[Namespace, Table] = {}
        self._defining: list[LinkedFile] = []
        self._id_count = 0
        self._key_orders: dict[int, dict[str, int]] = {}
        self._lost_fields: dict[Table, dict[Id | None, Field]] = {}
        """The fields of each table's id that no record has, by how they are written."""
        self.lost_field_faults: dict[Field, Finding] = {}
        """For a field of an id, a `key` or a `by` that is nowhere, the first fault, which stands for all."""
        self._with_hidden_ids: set[Table] = set()
        self._define_tables(table_files)
        self.complete = not any(file.is_held_back for file in self.files)
        self.inheritance = self._inherit()
        self._define_given_ids()
        for file in self.files:
            for reading in file.readings:
                self._link(file, reading, inherits=False)
        self._gather_faults()

    @cached_property
    def ids(self) -> list[Id]:
        """All the ids, of which each one's index is its number."""
        columns: list[Any] = [space.definitions.names for space in self.symbols.namespaces]
        return list(chain.from_iterable(columns))

    @property
    def has_faulty_values(self) -> bool:
        return bool(self.lost_field_faults) or super().has_faulty_values

    def namespace(self, table_name: str, file_path: str = "") -> Namespace:
        """Returns where a file's references into a table are looked up."""
        found = self._namespaces.get((table_name, file_path)) or self._namespaces.get((table_name, ""))
        return found or self._define(self.tables[table_name], [])

    def namespaces_of(self, table: Table) -> list[Namespace]:
        return [space for space, owner in self._table_of.items() if owner is table]

    def namespace_of(self, number: int) -> Namespace:
        spaces = self.symbols.namespaces
        return spaces[bisect_right(spaces, number, key=lambda space: space.start) - 1]

    def table_of(self, number: int) -> Table:
        return self._table_of[self.namespace_of(number)]

    def record_of(self, number: int) -> Record | None:
        """Returns the record that defines an id, or None in a table that has no files."""
        position = bisect_right(self._defining, number, key=lambda file: file.start) - 1
        if position < 0:
            return None
        file = self._defining[position]
        records = file.table_file.ids.records
        return Record(file, records[number - file.start]) if number - file.start < len(records) else None

    def place(self, number: int) -> Place:
        """Returns where an id is defined."""
        at = self.namespace_of(number).address(number)
        assert isinstance(at, Place)
        return at

    def fields_to_link(self, table: Table) -> list[ReferenceField]:
        return table.reference_fields

    def uses_as(self, *roles: str) -> list[Use]:
        return [use for use in self.uses if use.reference.role in roles]

    def display_name(self, number: int) -> Message:
        """Returns an id as a designer says it, such as `"wall" level 2`."""
        name, table = self.ids[number], self.table_of(number)
        if table.sequence is None or not isinstance(name, tuple):
            return Message("{name!r}", name=name)
        rest = [field for position, field in enumerate(name) if position != table.sequence]
        field = table.id_fields[table.sequence].written
        return Message("{name!r} {field} {number}", name=rest, field=field, number=name[table.sequence])

    def written_order(self, place: Place) -> tuple[object, ...]:
        """Returns a key that sorts places as their values are written."""
        span = place.path[-1] if place.path and isinstance(place.path[-1], Span) else ()
        if place.path and isinstance(place.path[0], TextMatch):
            return place.file, [place.path[0].whole.start], span
        value, order = self._by_path[place.file][0].document.value, []
        for step in steps_of(place.path):
            order.append(step if isinstance(step, int) else self._key_order(value)[step])
            value = value[step]
        return place.file, order, span

    def table_files_in(self, file_path: str) -> Sequence[TableFile]:
        return self._by_path.get(file_path, ())

    def record_and_field(self, at: Address) -> tuple[Id | None, str]:
        assert isinstance(at, Place)
        path, table_files = at.path, self.table_files_in(at.file)
        for length in range(len(path), -1, -1):
            for table_file in table_files:
                if (name := table_file.id_at.get(path[:length])) is not None:
                    return name, field_of(path[length:])
        return None, field_of(path)

    def is_in_twin_id(self, place: Place, new_value: object) -> bool:
        tables = (table_file.table for table_file in self.table_files_in(place.file))
        indexes = [self.namespace(table.name, place.file).index for table in tables]
        if not any(index.case_twins for index in indexes) or (name := self.record_id(place)) is None:
            return False
        is_in_id = str(new_value).casefold() in str(name).casefold()
        return is_in_id and any(name in index.case_twins for index in indexes)

    def _key_order(self, holder: dict[str, object]) -> dict[str, int]:
        if id(holder) not in self._key_orders:
            self._key_orders[id(holder)] = {key: position for position, key in enumerate(holder)}
        return self._key_orders[id(holder)]

    def _define_tables(self, table_files: list[TableFile]) -> None:
        by_table: dict[Table, list[TableFile]] = {
            table: [] for table in self.tables.values() if table.has_files
        }
        for table_file in table_files:
            by_table[table_file.table].append(table_file)
            self._by_path.setdefault(table_file.file_path, []).append(table_file)
        # An asset's record is its whole file, so it must not hide the records that the file holds.
        for own in self._by_path.values():
            own.sort(key=lambda table_file: table_file.table.is_assets)
        for table, own in by_table.items():
            own.sort(key=lambda table_file: table_file.is_base)
            self._lost_fields[table] = _lost_fields(table, own)
            if self._hides_ids(table, own):
                self._with_hidden_ids.add(table)
            for scope in [[table_file] for table_file in own] if table.is_file_scoped else [own]:
                self._define(table, scope)

    def _hides_ids(self, table: Table, files: list[TableFile]) -> bool:
        """Returns whether a shown `empty-selector` is why ids are absent. No name is then called unknown."""
        causes = (one for one in hiding_ids(table, files) if not table.is_from_preset(one.setting))
        return bool(files) and any(self.excuses("empty-selector", one.finding(table)) for one in causes)

    def _define(self, table: Table, scope: list[TableFile]) -> Namespace:
        defining = [table_file for table_file in scope if not table_file.is_translation]
        columns = [table_file.ids.column(partial(Place, table_file.file_path)) for table_file in defining]
        scope_path = scope[0].file_path if scope and table.is_file_scoped else ""
        space = self._add_namespace(table, scope_path, index_of(table, defining), columns)
        for table_file in defining:
            if table_file.partial_ids and self._shows_id_fault(table_file):
                space.partial |= table_file.partial_ids
        has_lost_field = self._lost_fields.get(table) and any(
            one.is_base or self._shows_id_fault(one) for one in defining
        )
        has_lost_column = any(
            one.without_id_column and not one.is_base and self._shows_id_fault(one) for one in defining
        )
        has_lost_ids = has_lost_field or has_lost_column or table in self._with_hidden_ids
        space.complete = not (has_lost_ids or any(map(self._is_held_back, defining)))
        first_of_base = space.start + sum(len(one.ids.names) for one in defining if not one.is_base)
        space.may_repeat = lambda number: (
            table.merges or number >= first_of_base or bool(table.unsure_setting(space.name(number)))
        )
        start = space.start
        for table_file in scope:
            file = LinkedFile(table_file, space, start)
            file.is_held_back = self._is_held_back(table_file)
            self._doubt_misread_records(file)
            self.files.append(file)
            self.files_of[table].append(file)
            if not table_file.is_translation and table_file.ids.names:
                self._defining.append(file)
                start += len(table_file.ids.names)
        return space

    def _doubt_misread_records(self, file: LinkedFile) -> None:
        """A row that a separator slipped into may give or refer to anything, or have another id."""
        table_file = file.table_file
        for path in self.context.misread(file.file_path):
            if (record := table_file.record_holding(path)) is not None:
                file.is_held_back = True
                file.exempt.add(record)
                file.namespace.hidden += path[-1] in file.table.id_keys

    def _is_held_back(self, table_file: TableFile) -> bool:
        return table_file.is_broken and any(
            self.is_shown(syntax_error.name, finding.placed(partial(Place, table_file.file_path)))
            for finding in syntax_error.check(table_file.document)
        )

    def _shows_id_fault(self, table_file: TableFile) -> bool:
        for fault in table_file.id_faults:
            is_lost = fault.subject in self._lost_fields[table_file.table]
            placed = fault.placed(partial(Place, table_file.file_path))
            if self.excuses(INVALID_SHAPE, placed._replace(leaves_unjudged=is_lost)):
                return True
        return False

    def _add_namespace(
        self, table: Table, scope_path: str, index: IdIndex, columns: list[Column]
    ) -> Namespace:
        noun = Message("{table}", table=table.name)
        space = self.symbols.define(noun, joined_column(index.names, columns), self._id_count, index)
        space.is_external = excuses_of(table, index)
        if table.translation:
            space.stem = table.translation.stem
        self._id_count += len(index.names)
        self._namespaces[table.name, scope_path] = space
        self._table_of[space] = table
        return space

    def _inherit(self) -> Inheritance:
        """Parents are found first, as every other reference is read in what a record has with its parents."""
        for file in self.files:
            for declared in self.fields_to_link(file.table):
                if any(reference.role == "inherits" for reference in declared.references):
                    self._link(file, file.table_file.reading(declared), inherits=True)
            file.templates.update(file.table_file.templates)
            file.exempt.update(file.templates, file.table_file.without_id_column)
        inheritance = Inheritance(self.files, list(self.uses))
        for file in self.files:
            file.readings = [file.reading(declared) for declared in self.fields_to_link(file.table)]
        return inheritance

    def _define_given_ids(self) -> None:
        """A table with no files has the ids that references give, and that no table with files has."""
        for table in self.tables.values():
            if table.has_files:
                continue
            columns, by_spelling = [], table.matching.by_spelling
            for file, reading, written in self._giving_into(table):
                columns.append(self._given_column(file, reading, written))
                by_spelling = by_spelling or reading.as_text
            names = list(chain.from_iterable(column.names for column in columns))
            index = IdIndex(names, table.matching._replace(by_spelling=by_spelling))
            space = self._add_namespace(table, "", index, columns)
            space.may_repeat = lambda number: True
            givers = (
                file for file in self.files if any(_gives_into(one, table) for one in file.table.references)
            )
            space.complete = not any(file.is_held_back for file in givers)

    def _giving_into(self, table: Table) -> Iterator[tuple[LinkedFile, FieldReading, WrittenReferences]]:
        for file in self.files:
            for reading in file.readings:
                yield from (
                    (file, reading, one) for one in reading.written if _gives_into(one.reference, table)
                )

    def _given_column(self, file: LinkedFile, reading: FieldReading, written: WrittenReferences) -> Column:
        column = written.names.column(file.place)
        others = [name for name in written.reference.targets if self.tables[name].has_files]
        if not others:
            return column
        spaces = [self.namespace(name, file.file_path) for name in others]
        own = _unresolved(written.names.names, [space.index for space in spaces], reading.as_text)
        return Column([column.names[index] for index in own], lambda index: column.address(own[index]))

    def _link(self, file: LinkedFile, reading: FieldReading, inherits: bool) -> None:
        for written in reading.written:
            reference = written.reference
            if not written.names.names or (reference.role == "inherits") != inherits:
                continue
            spaces = [self.namespace(name, file.file_path) for name in reference.targets]
            column, as_text = written.names.column(file.place), reading.as_text
            if int in written.names.matches.types and any(map(self._has_text_ids, spaces)):
                as_text = True
                if all(map(self._has_text_ids, spaces)):
                    column = column._replace(names=list(map(str, column.names)))
            indexes = [space.index for space in spaces]
            unresolved = written.memo.get(
                "unresolved", indexes, partial(_unresolved, column.names, indexes, as_text)
            )
            rule = None if file.is_base or reference.role == "retires" else UNKNOWN_REFERENCE
            resolved = self.symbols.refer(column, *spaces, rule=rule, as_text=as_text, unresolved=unresolved)
            self.uses.append(Use(file, written, resolved))

    def _has_text_ids(self, space: Namespace) -> bool:
        """Keys and paths are always text, so an integer matches them by its decimal spelling."""
        first_id = next(iter(space.index.names), "")
        return self._table_of[space].has_template_id and not isinstance(first_id, int)

    def _gather_faults(self) -> None:
        """Heirs share the place of what they inherit, so a fault there is kept once."""
        faults: dict[object, Finding] = {}
        lost_by_fault = _lost_beside(self.files)
        for file in self.files:
            # A value that the file's own format has refused is not blamed again for being absent.
            refused = {flaw.path for flaw in file.table_file.document.wrong_values}
            of_references = (fault for reading in file.readings for fault in reading.faults)
            for fault in (*file.table_file.id_faults, *of_references):
                if fault.path in refused or (*fault.path, fault.subject) in refused:
                    continue
                placed = file.placed(fault)
                if lost := lost_by_fault.get(id(fault)) or self._lost_fields[file.table].get(fault.subject):
                    self.lost_field_faults.setdefault(lost, placed._replace(leaves_unjudged=True))
                else:
                    faults.setdefault((file.table, placed.at, fault.subject), placed)
        self.shape_faults = list(faults.values())


def _lost_fields(table: Table, files: list[TableFile]) -> dict[Id | None, Field]:
    if not any(file.records for file in files):
        return {}
    lost = (field for field in table.id_fields if not any(field.select(file.records) for file in files))
    return {field.written: field for field in lost}


def _lost_beside(files: list[LinkedFile]) -> dict[int, Field]:
    """Returns the fields of `by` and `key` that no file has, by the identity of each fault that follows.

    A lone fault of a `by` is left to speak for itself.
    """
    readings = [reading for file in files for reading in file.readings if reading.mentions]
    found = {field for reading in readings for field in reading.found_beside}
    faults_of: dict[Field, list[Finding]] = {}
    for reading in readings:
        for field in reading.absences.keys() - found:
            faults_of.setdefault(field, []).extend(reading.absences[field])
    by_fields = {reading.declared.by for reading in readings}
    lost = (field for field, faults in faults_of.items() if len(faults) > 1 or field not in by_fields)
    return {id(fault): field for field in lost for fault in faults_of[field]}


def _unresolved(names: Sequence[Any], indexes: Sequence[IdIndex], as_text: bool) -> list[int]:
    """Returns the indices of the names that are in none of some indexes."""
    unknown = indexes[0].unknown(names, as_text)
    for index in indexes[1:]:
        unknown = index.unknown(unknown, as_text)
    return [position for position, name in enumerate(names) if name in unknown] if unknown else []


def _gives_into(reference: Reference, table: Table) -> bool:
    return reference.role == "gives" and table.name in reference.targets
