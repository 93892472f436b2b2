"""Whether integers are ids by more than chance."""

import math
from bisect import bisect_right
from collections.abc import Iterable

from gdlint.inference.shapes import sample

_LOWEST_TELLING = 100


def is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 20


def first_of(name: str | tuple[str, str]) -> str:
    """Of an id of two fields, the thing rather than its level."""
    return name if isinstance(name, str) else name[0]


def numbers_in(names: Iterable[str | tuple[str, str]]) -> list[int]:
    return sorted({int(text) for text in map(first_of, names) if is_number(text)})


def chance(number: int, ids: list[int]) -> float:
    """How likely a number of this size is to be one of some sorted ids anyway. Prices are round, too."""
    if number < _LOWEST_TELLING or number % 10 == 0:
        return 1
    return max(bisect_right(ids, number), 1) / number


def beats_chance(found: list[int], ids: list[int]) -> bool:
    """1003 says much where ids start at 1001, and nothing where they start at 1."""
    chances = [chance(number, ids) for number in sample(found)]
    are_unlikely = sum(chances) <= 0.6 * len(chances) and math.prod(chances) < 1e-4
    return (len(chances) > 1 and are_unlikely) or _spans(found, ids)


def _spans(found: list[int], ids: list[int]) -> bool:
    """Many numbers, not round, that run from the first id to the last, where the first is far from 0."""
    if len(found) < 30 or not ids or ids[0] < _LOWEST_TELLING:
        return False
    is_round = sum(number % 10 == 0 for number in found) > len(found) / 2
    return not is_round and found[0] <= ids[len(ids) // 20] and found[-1] >= ids[-len(ids) // 20]


def are_much_larger(ids: list[int], counts: list[int]) -> bool:
    """Whether the first numbers are so much larger than the second that they must be of another sort."""
    return sorted(ids)[len(ids) // 2] > 10 * sorted(counts)[len(counts) // 2]
