"""The places where a declared field may hold a reference, and what is written beside each."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from gdlint.tables.extract.packed import Pieces
from gdlint.tables.select.fields import Field, beside
from gdlint.tables.select.matches import Matches


class Mentions:
    def __init__(
        self, matches: Matches, pieces: Callable[[], Pieces] | None = None, stand_alone: bool = False
    ) -> None:
        """Objects and pairs that `stand_alone` hold the fields that are beside them, as they do for `key`."""
        self.matches = matches
        self.pieces = pieces
        self._stand_alone = stand_alone

    def __len__(self) -> int:
        return len(self.matches)

    def subset(self, indices: Sequence[int]) -> "Mentions":
        if len(indices) == len(self):
            return self
        pieces = self.pieces
        own_pieces = cache(lambda: pieces().subset(indices)) if pieces else None
        return Mentions(self.matches.subset(indices), own_pieces, self._stand_alone)

    @cached_property
    def neighbours(self) -> Matches:
        """What is beside each mention, as a record with the mention's index."""
        matches = self.matches
        if not self._stand_alone or matches.types.isdisjoint((dict, list)):
            return beside(matches)
        if matches.types <= {dict, list}:
            return matches.as_records()
        around = beside(matches)
        sides = [matches if type(value) in (dict, list) else around for value in matches.values]
        values = [side.values[index] for index, side in enumerate(sides)]
        return Matches(matches.source, values, lambda index: sides[index].path(index))

    def read(self, field: Field, groups: set[str]) -> Matches:
        """Returns a field's one value beside each mention that has it. The field may be one of `groups`."""
        if self.pieces and field.written in groups:
            found = self.pieces().group(field.written).as_records()
            return found.where(found.values)
        return field.one(self.neighbours)
