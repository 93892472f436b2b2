"""One file's share of a table, and one declared reference in it, once all the files are linked."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gdlint.core.finding import Finding
from gdlint.core.symbols import Namespace, References
from gdlint.documents.paths import Path, Place
from gdlint.tables.declare.reference import Reference, ReferenceField
from gdlint.tables.extract.references import FieldReading, WrittenReferences
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.select.matches import Matches


class LinkedFile:
    def __init__(self, table_file: TableFile, namespace: Namespace, start: int) -> None:
        self.table_file = table_file
        self.table = table_file.table
        self.file_path = table_file.file_path
        self.is_base = table_file.is_base
        self.is_held_back = False
        """It cannot be read, and the user is told so. Rules that it could answer stay silent meanwhile."""
        self.namespace = namespace
        self.start = start
        """The number of its first id."""
        self.rows: Matches = table_file.records
        """Its records, with the fields that they inherit."""
        self.readings: list[FieldReading] = []
        """What each entry of `refs` finds in `rows`."""
        self.templates: set[int] = set()
        """The records that `abstract` marks."""
        self.exempt: set[int] = set()
        """Templates, and heirs of what is unknown. They are held to no `required` or `assert`."""
        self.origin: Callable[[int, str], Record] | None = None
        """Where records inherit, gives the record in which a record's field is written."""

    @cached_property
    def numbers(self) -> dict[int, list[int]]:
        """The numbers of each record's ids. Of two records with one id the first counts, or they merge."""
        numbers: dict[int, list[int]] = {}
        if self.table_file.is_translation:
            return numbers
        ids, counting = self.table_file.ids, self.namespace.numbers
        for number, (record, name) in enumerate(zip(ids.records, ids.names, strict=True), self.start):
            if self.table.merges or counting[name] == number:
                numbers.setdefault(record, []).append(counting[name])
        return numbers

    def merged_ids(self) -> Iterator[tuple[int, int]]:
        """Where duplicates merge, yields the number of each repeated id with that of its first definition."""
        if self.table.merges and not self.table_file.is_translation:
            for number, name in enumerate(self.table_file.ids.names, self.start):
                if (first := self.namespace.numbers[name]) != number:
                    yield number, first

    def place(self, path: Path) -> Place:
        """Returns where a value of `rows` is written, which for an inherited one is in an ancestor."""
        file, path = self._written_at(path)
        return Place(file.file_path, path)

    def spelling_at(self, path: Path) -> str:
        """Returns how a number or a boolean of `rows` is written."""
        file, path = self._written_at(path)
        return file.table_file.document.spelling_at(path)

    def reading(self, declared: ReferenceField) -> FieldReading:
        """Returns the references of one field, with those that the records inherit."""
        if not self.origin:
            return self.table_file.reading(declared)
        return FieldReading(declared, self.rows, self._folders_of, self.table_file.by_spelling)

    def _folders_of(self, values: Matches) -> list[str]:
        return [self._written_at(values.path(index))[0].table_file.folder for index in range(len(values))]

    def _written_at(self, path: Path) -> tuple["LinkedFile", Path]:
        record = self.table_file.record_holding(path) if self.origin else None
        if self.origin and record is not None:
            steps = path[len(self.rows.path(record)) :]
            if steps and isinstance(steps[0], str):
                origin = self.origin(record, steps[0])
                return origin.file, origin.path + steps
        return self, path

    def placed(self, finding: Finding) -> Finding:
        """Returns a finding that was made with paths into `rows`, with the place of each."""
        return finding.placed(self.place)


class Record(NamedTuple):
    file: LinkedFile
    position: int
    """Its index in the file's records."""

    @property
    def path(self) -> Path:
        return self.file.rows.path(self.position)

    @property
    def place(self) -> Place:
        return Place(self.file.file_path, self.path)


class Use(NamedTuple):
    """One declared reference in one file."""

    file: LinkedFile
    written: WrittenReferences
    resolved: References

    @property
    def reference(self) -> Reference:
        return self.written.reference

    @property
    def records(self) -> Sequence[int]:
        """The index of the record that has each name."""
        return self.written.names.records

    def place(self, position: int) -> Place:
        at = self.resolved.column.mark(position)
        assert isinstance(at, Place)
        return at
