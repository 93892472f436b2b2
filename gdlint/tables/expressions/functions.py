"""The functions that take values and give one. `has`, `default` and `matches` are part of the compiler."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from gdlint.language.message import Message
from gdlint.tables.expressions.values import (
    NUMBERS,
    Absent,
    Unworkable,
    calculate,
    date_in,
    no_date,
    number,
    present,
    shown,
)


class Function(NamedTuple):
    apply: Callable[..., Any]
    takes_lists: bool = False
    takes_many: bool = False


def _numbers(values: Any, counts_truths: bool = False) -> list[Any]:
    """Returns the numbers in some values, with those of lists in place of the lists."""
    if NUMBERS.issuperset(map(type, values)):
        return list(values)
    numbers = []
    for value in values:
        if type(value) is list:
            numbers += _numbers(value, counts_truths)
        elif counts_truths and type(value) is bool:
            numbers.append(int(value))
        elif value is not None:
            numbers.append(number(present(value)))
    return numbers


def _extreme(choose: Callable[[list[Any]], Any]) -> Callable[..., Any]:
    def apply(*values: Any) -> Any:
        if numbers := _numbers(values):
            return choose(numbers)
        raise Absent

    return apply


def _length(value: Any) -> int:
    if type(value) not in (str, list, dict):
        raise Unworkable(Message("{value!r} has no length", value=value))
    return len(value)


def _date(value: Any) -> Any:
    if type(value) is list:
        return list(map(_date, value))
    seconds = date_in(str(value)) if type(value) in (str, int) else None
    if seconds is None:
        raise no_date(value)
    return seconds


def _between_neighbours(sign: str) -> Callable[[Any], list[Any]]:
    def apply(values: Any) -> list[Any]:
        if type(values) is not list:
            raise Unworkable(Message("{value!r} is not a list", value=values))
        return [calculate(later, sign, earlier) for earlier, later in pairwise(_numbers(values))]

    return apply


def item(holder: Any, key: Any) -> Any:
    """Returns `holder[key]`, or None if there is no such item."""
    if type(holder) is dict and type(key) in (str, int):
        return holder.get(str(key))
    if type(holder) is not list or type(key) not in NUMBERS or key % 1:
        raise Unworkable(Message("{holder!r} has no item {key!r}", holder=shown(holder), key=shown(key)))
    return holder[int(key)] if -len(holder) <= key < len(holder) else None


FUNCTIONS = {
    "abs": Function(lambda value: abs(number(value))),
    "date": Function(_date, takes_lists=True),
    "len": Function(_length, takes_lists=True),
    "max": Function(_extreme(max), takes_lists=True, takes_many=True),
    "min": Function(_extreme(min), takes_lists=True, takes_many=True),
    "ratios": Function(_between_neighbours("/"), takes_lists=True),
    "steps": Function(_between_neighbours("-"), takes_lists=True),
    "sum": Function(
        lambda *values: sum(_numbers(values, counts_truths=True)), takes_lists=True, takes_many=True
    ),
}
