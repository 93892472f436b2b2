"""The places where a declared field may hold a reference, and what is written beside each."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from gdlint.documents.paths import Path
from gdlint.tables.extract.packed import Pieces
from gdlint.tables.select.fields import Field, beside, filled
from gdlint.tables.select.matches import Matches, holder_path


class Mentions:
    def __init__(
        self, matches: Matches, pieces: Callable[[], Pieces] | None = None, stand_alone: bool = False
    ) -> None:
        """Objects and pairs that `stand_alone` hold the fields that are beside them, as they do for `key`."""
        self.matches = matches
        self.pieces = pieces
        self._stand_alone = stand_alone
        self.star: str | None = None
        """The name with a star, such as `item*Id`, by which they were selected."""

    def __len__(self) -> int:
        return len(self.matches)

    def subset(self, indices: Sequence[int]) -> "Mentions":
        if len(indices) == len(self):
            return self
        pieces = self.pieces
        own_pieces = cache(lambda: pieces().subset(indices)) if pieces else None
        subset = Mentions(self.matches.subset(indices), own_pieces, self._stand_alone)
        subset.star = self.star
        return subset

    @cached_property
    def neighbours(self) -> Matches:
        """What is beside each mention, as a record with the mention's index."""
        matches = self.matches
        if not self._stand_alone or matches.types.isdisjoint((dict, list)):
            return beside(matches)
        if matches.types <= {dict, list}:
            return matches.as_records()
        around = beside(matches)
        return _one_of_each([matches if type(value) in (dict, list) else around for value in matches.values])

    def neighbours_for(self, field: Field) -> Matches:
        """An XML element with attributes holds its own text. What it lacks is beside the element instead."""
        near, text_key, key = self.neighbours, self.matches.source.text_key, field.first_key
        if text_key is None or key is None:
            return near
        lacks = [type(one) is dict and text_key in one and key not in one for one in near.values]
        if not any(lacks):
            return near
        around = beside(Matches(near.source, near.values, near.path))
        return _one_of_each([around if is_lacking else near for is_lacking in lacks])

    def read(self, field: Field, groups: set[str]) -> Matches:
        """Returns a field's one value beside each mention that has it. The field may be one of `groups`."""
        if self.pieces and field.written in groups:
            found = self.pieces().group(field.written).as_records()
            return found.where(found.values)
        if self.star and field.selector and field.selector.starred_names:
            found = self._of_same_number(self.star, field.selector.starred_names[-1], field)
        else:
            found = field.one(self.neighbours_for(field))
        return self._of_same_position(found) if list in found.types else found

    def _of_same_number(self, own_star: str, field_star: str, field: Field) -> Matches:
        """In numbered columns, `type2` goes with `item2`."""
        found = filled(field.select(self.neighbours).unwrapped())
        wanted = [starred_part(own_star, self.matches.path(index)) for index in range(len(self))]
        return found.where(
            starred_part(field_star, found.path(index)) == wanted[mention] or wanted[mention] is None
            for index, mention in enumerate(found.records)
        )

    def _of_same_position(self, found: Matches) -> Matches:
        """In lists that run side by side, as repeated columns and continued rows do, items go by position."""
        items = [
            self._item_for(mention, value) if type(value) is list else (value, ())
            for mention, value in zip(found.records, found.values, strict=True)
        ]
        chosen = found.derive([value for value, _ in items], steps=lambda index: items[index][1])
        return filled(chosen.unwrapped())

    def _item_for(self, mention: int, value: Any) -> tuple[Any, Path]:
        """Returns a mention's item of a list beside it, or None, and the steps to that item."""
        if type(self.matches.values[mention]) in (dict, list):
            return value, ()
        path = self.matches.path(mention)
        positions = [step for step in path[len(holder_path(path) or ()) :] if isinstance(step, int)]
        if not positions and self.matches.source.spelling_at:
            positions = [0]  # A cell that no later row continues is no list.
        steps: Path = ()
        for position in positions:
            if type(value) is list:
                value, steps = value[position] if position < len(value) else None, (*steps, position)
        return value, steps


def _one_of_each(columns: list[Matches]) -> Matches:
    """Returns the first value of the first column, the second of the second, and so on, as records."""
    values = [column.values[index] for index, column in enumerate(columns)]
    return Matches(columns[0].source, values, lambda index: columns[index].path(index))


def starred_part(starred_name: str, path: Sequence[object]) -> str | None:
    """Returns what the first star of a name stands for, in the last key of a path that fits the name."""
    fits = _star_pattern(starred_name).fullmatch
    found = next(filter(None, (fits(step) for step in reversed(path) if isinstance(step, str))), None)
    return found[1] if found else None


@cache
def _star_pattern(starred_name: str) -> re.Pattern[str]:
    return re.compile("(.*)".join(map(re.escape, starred_name.split("*"))), re.DOTALL)
