"""Whether objects are alike, and whether an object's keys are fields or data."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from math import sqrt
from typing import Any

from gdlint.inference import words
from gdlint.inference.draft import Value, count_fields

Profile = dict[str, float]
"""How often some records have each field, as a vector of length 1."""

_SAMPLE = 200


def sample(values: Sequence[Any], size: int = _SAMPLE) -> Sequence[Any]:
    """Returns values from all over a list, as its start may be unlike the rest."""
    return values[:: len(values) // size + 1]


def flattened(values: list[Any]) -> list[Any]:
    while list in map(type, values):
        values = [item for value in values for item in (value if type(value) is list else (value,))]
    return values


def scalars_in(values: list[Any]) -> list[Value]:
    """Returns the values that could be ids, also from within lists."""
    return [value for value in flattened(values) if type(value) in (str, int)]


def are_one_series(numbers: list[str]) -> bool:
    """Returns whether some numbers are long and of one length, so that none is likely to be a count."""
    lengths = set(map(len, numbers))
    return len(lengths) == 1 and min(lengths) > 2


def profile_of(records: Sequence[Any]) -> Profile:
    counts = count_fields(list(sample(records)))
    return _unit({name: count * _telling(name) for name, count in counts.items()})


def mean_profile(profiles: Iterable[Profile]) -> Profile:
    return _unit(_sum(profiles))


def likeness(one: Profile, other: Profile) -> float:
    """Returns 1 for the same fields, and 0 for none in common."""
    return sum(share * other.get(name, 0) for name, share in one.items())


def mean_likeness(profiles: Sequence[Profile]) -> float:
    """Returns the mean over all pairs, which the length of their sum gives without comparing any."""
    filled = list(filter(None, profiles))
    count = len(filled)
    squares = sum(share * share for share in _sum(filled).values())
    return (squares - count) / (count * (count - 1)) if count > 1 else 0


def is_record(value: Any) -> bool:
    """Returns whether an object has an id or a name of its own."""
    if type(value) is not dict:
        return False
    if len(value) > 100 and set(map(type, value.values())) == {str}:
        return False  # These are texts, among which one may be called "name".
    names = (name for name, own in sample(list(value.items())) if type(own) in (str, int))
    return any(map(words.is_id_or_name, names))


def are_entries(fields: Collection[str]) -> bool:
    """Returns whether objects only say how much of something, as in a recipe, and so define nothing."""
    others = [name for name in fields if not words.is_id_or_name(name)]
    return bool(others) and all(map(words.AMOUNT.is_all_of, others))


def are_records(values: Sequence[Any]) -> bool:
    """Returns whether the members of an object are alike, so that their keys name them."""
    objects = [value for value in sample(values) if type(value) is dict]
    if len(objects) < max(2, 0.8 * len(sample(values))):
        return False
    profiles = [_unit(dict.fromkeys(islice(one, _SAMPLE), 1.0)) for one in objects]
    # The more members there are, the less likely it is that a programmer named each.
    return len(values) > 40 or mean_likeness(profiles) >= (0.5 if len(objects) < 8 else 0.25)


@lru_cache(maxsize=4096)
def _telling(name: str) -> float:
    """Records of any sort have an id, a caption, a picture and a version."""
    common = (words.ID, words.CAPTION, words.MEDIA, words.VERSION)
    return 0.4 if any(vocabulary.is_all_of(name) for vocabulary in common) else 1


def _sum(profiles: Iterable[Profile]) -> Profile:
    total: Profile = defaultdict(float)
    for profile in profiles:
        for name, share in profile.items():
            total[name] += share
    return total


def _unit(counts: dict[str, float]) -> Profile:
    length = sqrt(sum(count * count for count in counts.values()))
    return {name: count / length for name, count in counts.items()}
