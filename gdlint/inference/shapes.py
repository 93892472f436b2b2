"""Whether objects are of one sort, and whether an object's keys are fields or data."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from gdlint.core.shape import Json
from gdlint.inference.words import family, is_common

T = TypeVar("T")
Shape = frozenset[str]

_SAMPLE = 300
_MANY_KEYS = 30
_MOST_FIELDS = 200


def sample(values: Sequence[T]) -> Sequence[T]:
    """Evenly spread, and the same on every run."""
    return values[:: len(values) // _SAMPLE + 1]


def objects_in(values: Iterable[Any]) -> list[Json]:
    return [value for value in values if type(value) is dict]


def shape_of(records: Sequence[Any], share: float = 0.5) -> Shape:
    """The fields that at least a share of some records have."""
    objects = objects_in(sample(records))
    counts = Counter(chain.from_iterable(objects))
    return frozenset(field for field, count in counts.items() if count >= share * len(objects))


def telling(shape: Shape) -> Shape:
    return frozenset(field for field in shape if not is_common(field))


def likeness(one: Shape, other: Shape) -> float:
    return len(one & other) / len(one | other) if one or other else 1


def is_map(objects: Sequence[Json]) -> bool:
    """Whether the keys are ids or other data, rather than the names of fields."""
    objects = sample(objects)
    counts = Counter(chain.from_iterable(objects))
    if len(counts) > _MOST_FIELDS or (counts and all(key.isdecimal() for key in counts)):
        return True
    if len(counts) < 2:
        return False
    values = list({key: value for holder in objects for key, value in holder.items()}.values())
    if len(inner := objects_in(values)) >= 0.75 * len(values):
        # One object of many unlike things may be a whole workbook, but many such objects are not.
        return _are_alike(inner) or (len(objects) > 1 and len(counts) >= _MANY_KEYS)
    if not holds_one_type(objects):
        return False
    if type(values[0]) is list:
        firsts = objects_in(value[0] for value in values if value)
        is_many = len(counts) >= 8 or len(set(map(family, counts))) == 1
        return is_many and (not firsts or (_are_alike(firsts) and bool(telling(shape_of(firsts, 0.7)))))
    return len(counts) >= _MANY_KEYS or (len(counts) >= 6 and max(counts.values()) <= len(objects) / 2)


def _are_alike(objects: list[Json]) -> bool:
    shape = shape_of(objects, 0.6 if len(objects) < 8 else 0.3)
    if not shape or all(field.isdecimal() for field in shape):
        return False
    return sum(likeness(shape, frozenset(one)) for one in objects) >= 0.3 * len(objects)


def have_varied_keys(objects: Sequence[Json]) -> bool:
    return not shape_of(objects, 0.7) and len(shape_of(objects, 0)) > 2


def holds_one_type(objects: Sequence[Json]) -> bool:
    values = chain.from_iterable(islice(holder.values(), _MOST_FIELDS) for holder in sample(objects))
    return len({int if kind is float else kind for kind in set(map(type, values))} - {type(None)}) == 1
