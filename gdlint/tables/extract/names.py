"""A column of ids, as they are defined or referred to, and ids that several fields make."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.finding import Finding, Id
from gdlint.core.shape_messages import wrong_value
from gdlint.core.symbols import Column
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches

ID_TYPES: frozenset[type] = frozenset((str, int))


class Names:
    def __init__(self, matches: Matches) -> None:
        self.matches = matches
        self.names: list[Id] = matches.values
        self.piece_path: Callable[[int], Path] | None = None
        """In packed text, this gives the path of the whole piece around a name."""
        self.field_paths: Callable[[int], Sequence[Path | None]] | None = None
        """For an id of several fields, this gives where each is written."""
        self.written_form: Callable[[int, Id], Id | None] | None = None
        self.is_in_condition = False

    @property
    def records(self) -> Sequence[int]:
        """The index of the record that has each name."""
        return self.matches.records

    def column(self, place_of: Callable[[Path], Place]) -> Column:
        piece_path, field_paths = self.piece_path, self.field_paths

        def field_places(index: int) -> list[Place | None]:
            assert field_paths
            return [None if path is None else place_of(path) for path in field_paths(index)]

        return Column(
            self.names,
            lambda index: place_of(self.matches.path(index)),
            (lambda index: place_of(piece_path(index))) if piece_path else None,
            field_places if field_paths else None,
            self.written_form,
            self.is_in_condition,
        )


class Composition:
    """The ids that several fields make in each of some holders. A field that is faulty is None."""

    def __init__(
        self, fields: Sequence[Field], found: Sequence[Matches], holders: Matches, sequence: int | None = None
    ) -> None:
        """`found` has the one value of each field in each holder. The `sequence` field must be an integer."""
        self._fields, self._found, self._holders = fields, found, holders
        self._columns = [matches.by_record(len(holders)) for matches in found]
        self.faults: dict[int, Finding] = {}
        """The first fault of each holder that has one."""
        for position, column in enumerate(self._columns):
            types = frozenset([int]) if position == sequence else ID_TYPES
            if not types.issuperset(map(type, column)):
                self._blank_out(position, types)
        self.whole = [index for index in range(len(holders)) if index not in self.faults]
        """The indices of the holders that have no fault."""

    @property
    def partial_ids(self) -> set[tuple[object, ...]]:
        return {tuple(column[index] for column in self._columns) for index in self.faults}

    def names(self) -> Names:
        """A name's path is that of the first field that the holder itself has."""
        ids = list(zip(*self._columns, strict=True)) if len(self._columns) > 1 else self._columns[0]
        whole = self._holders.subset(self.whole)
        marked = next((position for position, field in enumerate(self._fields) if field.is_own), 0)
        names = Names(whole.derive([ids[index] for index in self.whole]).moved(partial(self._path, marked)))
        names.field_paths = self._field_paths if len(self._columns) > 1 else None
        return names

    def _path(self, position: int, index: int) -> Path:
        found = self._found[position]
        return found.path(found.index_of_record[self.whole[index]])

    def _field_paths(self, index: int) -> list[Path | None]:
        return [None if field.captures else self._path(n, index) for n, field in enumerate(self._fields)]

    def _blank_out(self, position: int, types: frozenset[type]) -> None:
        field, found, column = self._fields[position], self._found[position], self._columns[position]
        for index, value in enumerate(column):
            if type(value) not in types:
                path = (
                    self._holders.path(index) if value is None else found.path(found.index_of_record[index])
                )
                self.faults.setdefault(index, no_id(field, path, value, is_sequence=types != ID_TYPES))
                column[index] = None


def no_id_column(field: Field, path: Path, columns: Collection[str], is_in_workbook: bool) -> Finding:
    message = Message("this sheet has no column {field!r}, which an id needs", field=field.written)
    if written := next((name for name in columns if is_near_miss(name, field.written)), None):
        help = Message("is {written!r} meant to be {meant!r}?", written=written, meant=field.written)
    elif is_in_workbook:
        help = Message('add the column or, if this sheet holds no records, name the others in "sheet"')
    else:
        help = Message("add the column, or correct its name here or in the settings")
    return Finding(path, message, help, subject=field.written, is_of_group=True)


def no_id(field: Field, path: Path, value: object, is_sequence: bool = False) -> Finding:
    if value is None or value == "":
        message = Message("this has no {field!r}, which an id needs", field=field.written)
        return Finding(path, message, Message("fill it in"), subject=field.written)
    return wrong_value(path, value, "type", {"type": "integer" if is_sequence else ["string", "integer"]})
