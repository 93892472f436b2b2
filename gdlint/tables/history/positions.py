"""Says where the records of a released file would stand in today's files."""

from collections import Counter
from itertools import islice

from gdlint.documents.paths import Place
from gdlint.tables.history.scopes import Scope
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.model import Tables

_SAMPLE = 200
"""So many records show which file a renamed one has become."""


class Positions:
    def __init__(self, tables: Tables, scope: Scope, old: LinkedFile) -> None:
        self._tables = tables
        self._scope = scope
        self._old = old
        self._new = self._successor()
        self._neighbours: dict[int, int] = {-1: -1}
        """For a released record, today's index of the nearest one before it that is still in the file."""

    def place_for(self, removed: Record) -> Place | None:
        """Returns the record that now follows the removed one's neighbour, or None if the file is gone."""
        file = self._new
        if file is None or file.is_base:
            return None
        if not file.rows:
            return Place(file.file_path, ())
        neighbour = self._neighbours[removed.position] = self._neighbour_before(removed.position)
        following = Record(file, min(neighbour + 1, len(file.rows) - 1))
        preceding = Record(file, max(neighbour, 0))
        # The last record of a sheet or of an inner list is not followed by the first of the next.
        holder = removed.path[:-1]
        was_last = following.path[:-1] != holder and preceding.path[:-1] == holder
        return preceding.place if was_last else following.place

    def _neighbour_before(self, position: int) -> int:
        earlier = position - 1
        while earlier not in self._neighbours:
            if (record := self._today(earlier)) and record.file is self._new:
                return record.position
            earlier -= 1
        return self._neighbours[earlier]

    def _today(self, position: int) -> Record | None:
        """Returns the record that a released one has become."""
        ids = self._old.table_file.ids
        has_one_id_each = ids.records == range(len(self._old.rows))
        index = position if has_one_id_each else ids.matches.index_of_record.get(position)
        number = None if index is None else self._scope.find(ids.names[index])
        return None if number is None else self._tables.record_of(number)

    def _successor(self) -> LinkedFile | None:
        """Returns the file at the same path, or else the new file that has most of the records."""
        if same := self._scope.new_by_path.get(self._old.file_path):
            return same
        survivors = filter(None, map(self._today, range(len(self._old.rows))))
        homes = Counter(record.file for record in islice(survivors, _SAMPLE))
        return next(
            (file for file, _ in homes.most_common() if file.file_path not in self._scope.old_paths), None
        )
