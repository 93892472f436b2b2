"""Counts the keys of some objects, with the types of their values. Clean files cost no more than this."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import repeat
from operator import countOf
from typing import Any

from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.select.matches import Matches, unwrap

_BATCH = 1000
"""So many objects stay in the processor's cache from the first pass over them to the second."""
FEW = 3
"""More records than this that differ in one way show a habit of the game's, unless the table is huge."""


def are_very_few(count: int, usual_count: int, times_rarer: int) -> bool:
    return count * times_rarer <= usual_count and (count <= FEW or count * 200 <= usual_count)


class Census:
    def __init__(self) -> None:
        self.size = 0
        """How many objects there are."""
        self.typed_keys: Counter[tuple[str, type]] = Counter()
        """How many objects have each key with each type of value."""
        self.has_texts = False
        """Whether there is text among the objects."""

    @classmethod
    def of(cls, matches: Matches) -> "Census":
        census, objects = cls(), matches.of_types(frozenset([dict])).values
        census.size, census.has_texts = len(objects), str in matches.types
        for start in range(0, len(objects), _BATCH):
            census._count(objects[start : start + _BATCH], matches.source.text_key)
        return census

    @classmethod
    def total(cls, parts: Iterable["Census"]) -> "Census":
        census = cls()
        for part in parts:
            census.size += part.size
            census.typed_keys.update(part.typed_keys)
        return census

    @cached_property
    def counts(self) -> Counter[str]:
        """How many objects have each key."""
        counts: Counter[str] = Counter()
        for (key, _), count in self.typed_keys.items():
            counts[key] += count
        return counts

    def _count(self, objects: list[dict[str, Any]], text_key: str | None) -> None:
        """Objects with the same keys make a grid, of which each column mostly has one type."""
        grids: dict[tuple[str, ...], list[Any]] = defaultdict(list)
        for one in objects:
            grids[tuple(one)].extend(one.values())
        for keys, cells in grids.items():
            if text_key:
                cells = [unwrap(cell, text_key)[0] for cell in cells]
            for position, key in enumerate(keys):
                column = cells[position :: len(keys)]
                if countOf(map(type, column), type(column[0])) == len(column):
                    self.typed_keys[key, type(column[0])] += len(column)
                else:
                    self.typed_keys.update(zip(repeat(key), map(type, column)))


def census_of(table_file: TableFile) -> Census:
    """Returns the census of a file's records as they are written, without what they inherit."""

    def count() -> Census:
        records = table_file.records
        for sheet in table_file.document.sheets.values():
            if typed_keys := sheet.typed_keys(records.values):
                census = Census()
                census.size, census.typed_keys = len(records), typed_keys
                return census
        return Census.of(records)

    return table_file.memo.get(Census, (), count)
