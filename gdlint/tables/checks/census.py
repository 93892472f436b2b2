"""Counts the keys of some objects, with the types of their values. Clean files cost no more than this."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Any

from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.select.matches import Matches, unwrap

_BATCH = 250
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

    @classmethod
    def of(cls, matches: Matches) -> "Census":
        census, objects = cls(), matches.of_types(frozenset([dict])).values
        census.size = len(objects)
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
        keys = list(chain.from_iterable(objects))
        values = chain.from_iterable(map(dict.values, objects))
        types = list(map(type, (unwrap(value, text_key)[0] for value in values) if text_key else values))
        width, size = len(objects[0]), len(objects)
        if types == types[:width] * size and keys == keys[:width] * size:
            self.typed_keys.update(dict.fromkeys(zip(keys[:width], types, strict=False), size))
        else:
            self.typed_keys.update(zip(keys, types, strict=True))


def census_of(table_file: TableFile) -> Census:
    """Returns the census of a file's records as they are written, without what they inherit."""
    return table_file.memo.get(Census, (), lambda: Census.of(table_file.records))
