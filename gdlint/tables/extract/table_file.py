"""One file's share of one table: its records, ids and references."""

import posixpath
from functools import cached_property

from gdlint.core.finding import Finding, Id
from gdlint.documents.document import Document
from gdlint.documents.paths import Path
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.declare.translation import LANGUAGE
from gdlint.tables.extract.names import ID_TYPES, Composition, Names, no_id, no_id_column
from gdlint.tables.extract.records import as_records, find_records, roots_of, select_records
from gdlint.tables.extract.references import FieldReading
from gdlint.tables.memo import Memo
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches, Source, concatenated
from gdlint.tables.select.selectors import Selector

_WORDS_FOR_FALSE = frozenset(("", "0", "false", "no", "n", "off", "否", "不是", "假"))


class TableFile:
    """Everything is read on first use, and kept for as long as the file is unchanged."""

    def __init__(self, table: Table, document: Document) -> None:
        self.table = table
        self.document = document
        self.file_path = document.file_path
        self.is_base = table.is_base(self.file_path)
        self.is_broken = document.fault is not None and not table.is_assets
        self.by_spelling = bool(table.find) or (table.reads_values and document.matches_by_spelling)
        """Whether its ids and references match by their spelling, whatever their type."""
        found = table.match(self.file_path)
        self.captures = found.groupdict() if found else {}
        spelling_at = document.spelling_at if document.matches_by_spelling else None
        self.source = Source(
            document.value, self.captures, document.text_key, document.may_contain, spelling_at
        )
        self.id_faults: list[Finding] = []
        """Reading `ids` fills this and the next two."""
        self.partial_ids: set[tuple[object, ...]] = set()
        """Ids of several fields, with None for each field that is faulty."""
        self.without_id_column: set[int] = set()
        """The records of the sheets that lack a column of the id."""
        self.memo = Memo()
        """It keeps whatever a check works out from this file alone."""
        self._readings: dict[ReferenceField, FieldReading] = {}

    @property
    def is_translation(self) -> bool:
        """A file in another language than the source defines no ids."""
        translation = self.table.translation
        return (
            translation is not None and self.captures.get(LANGUAGE, translation.source) != translation.source
        )

    @cached_property
    def path_from_settings(self) -> str:
        inside = self.table.root.rstrip("/") + "/"
        if self.file_path.startswith(inside):
            return self.file_path.removeprefix(inside)
        return posixpath.relpath(f"/{self.file_path}", f"/{self.table.root}")

    @property
    def folder(self) -> str:
        """The path of its folder, starting at that of the settings."""
        return posixpath.dirname(self.path_from_settings)

    @cached_property
    def selections(self) -> dict[Selector, Matches]:
        """What each of the table's `records` selects."""
        if self.is_broken or not self.table.reads_values:
            return {}
        return select_records(self.table, self.source, roots_of(self.table, self.document))

    @cached_property
    def column_names(self) -> set[str]:
        """The fields that the file declares, even those that no record fills."""
        roots = roots_of(self.table, self.document) if self.selections else []
        return {name for root in roots for name in self.document.column_names(root)}

    @cached_property
    def records(self) -> Matches:
        if self.table.is_assets:
            return Matches(self.source, [{}], lambda index: ())
        if self.is_broken:
            return Matches(self.source, [], lambda index: ())
        if self.table.find:
            return find_records(self.table, self.document, self.source)
        return as_records(self.table, list(self.selections.values()))

    @cached_property
    def ids(self) -> Names:
        fields, records = self.table.id_fields, self.records
        if not fields:
            return Names(
                records.derive([self.path_from_settings]) if self.table.is_assets else records.subset([])
            )
        if len(fields) == 1 and self.table.sequence is None:
            ids = Names(self._read_ids(fields[0]))
        else:
            found = [field.one(records).spelled() for field in fields]
            composition = Composition(fields, found, records, self.table.sequence)
            self.id_faults, self.partial_ids = list(composition.faults.values()), composition.partial_ids
            ids = composition.names()
        if self.id_faults and self.table.reads_values:
            for root in roots_of(self.table, self.document):
                self._blame_missing_column(root)
        return ids

    @cached_property
    def templates(self) -> set[int]:
        """The records that `abstract` marks."""
        if not self.table.abstract:
            return set()
        marks = self.table.abstract.one(self.records)
        return set(marks.where(map(_is_true, marks.values)).records)

    @cached_property
    def aliases(self) -> Names:
        found = [_usable_ids(field.each(self.records).spelled()) for field in self.table.aliases]
        aliases = concatenated(found) if found else self.records.subset([])
        return Names(aliases.where(alias not in self.table.empty for alias in aliases.values))

    def reading(self, declared: ReferenceField) -> FieldReading:
        """Returns the references of one field, as the records themselves have them."""
        if declared not in self._readings:
            self._readings[declared] = self.read_in(declared, self.records)
        return self._readings[declared]

    def read_in(self, declared: ReferenceField, records: Matches) -> FieldReading:
        return FieldReading(declared, records, lambda values: [self.folder] * len(values), self.by_spelling)

    def record_holding(self, path: Path) -> int | None:
        """Returns the index of the innermost record that a path leads into."""
        prefixes = (path[:length] for length in range(len(path), -1, -1))
        return next((self.record_at[prefix] for prefix in prefixes if prefix in self.record_at), None)

    @cached_property
    def record_at(self) -> dict[Path, int]:
        return {self.records.path(index): index for index in range(len(self.records))}

    @cached_property
    def id_at(self) -> dict[Path, Id]:
        """Each record's first id, by the record's path. If a record has several, each is also by its own."""
        ids = self.ids.matches
        by_record = {
            self.records.path(record): ids.values[index] for record, index in ids.index_of_record.items()
        }
        if len(by_record) < len(ids):
            by_record.update((ids.path(index), name) for index, name in enumerate(ids.values))
        return by_record

    def _read_ids(self, field: Field) -> Matches:
        found = field.each(self.records).spelled()
        ids = found if field.is_template else _usable_ids(found)
        if field.is_template or ids.records == range(len(self.records)):
            return ids
        unusable = {record: index for index, record in enumerate(found.records)}
        nameless = set(range(len(self.records))).difference(ids.records)
        # A record that has only an alias is still known by that, and a template needs no more.
        aliases = self.aliases.matches
        firsts = aliases.index_of_record
        stand_ins = aliases.subset(sorted(firsts[record] for record in nameless if record in firsts))
        for record in sorted(nameless - self.templates.intersection(stand_ins.records)):
            if record in unusable:
                index = unusable[record]
                self.id_faults.append(no_id(field, found.path(index), found.values[index]))
            else:
                self.id_faults.append(no_id(field, self.records.path(record), None))
        return _in_order_of_records(concatenated([ids, stand_ins])) if stand_ins else ids

    def _blame_missing_column(self, root: Path) -> None:
        """Where a sheet lacks a column of the id, one fault takes the place of one for each row."""
        columns = self.document.column_names(root)
        keys = ((field, field.first_key) for field in self.table.id_fields if field.first_key)
        field = next((field for field, key in keys if key not in columns), None) if columns else None
        own = [fault for fault in self.id_faults if fault.path[: len(root)] == root]
        if field and own:
            others = [fault for fault in self.id_faults if fault.path[: len(root)] != root]
            self.id_faults = [*others, no_id_column(field, own[0].path, columns, is_in_workbook=bool(root))]
            holders = (self.record_holding(fault.path) for fault in own)
            self.without_id_column.update(record for record in holders if record is not None)


def _in_order_of_records(matches: Matches) -> Matches:
    order = sorted(range(len(matches)), key=matches.records.__getitem__)
    return matches.derive([matches.values[index] for index in order], lambda: order)


def _is_true(value: object) -> bool:
    """Engines mark a template with `true`, `"True"` or 1, or with the template's own name."""
    return bool(value) and str(value).strip().lower() not in _WORDS_FOR_FALSE


def _usable_ids(matches: Matches) -> Matches:
    ids = matches.of_types(ID_TYPES)
    return ids.where(name != "" for name in ids.values) if "" in ids.values else ids
