"""The values of an expression, and how they are compared and calculated with."""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from gdlint.core.model import exact
from gdlint.documents.dates import looks_like_a_date, seconds_since_1970
from gdlint.language.message import Message, quote
from gdlint.tables.select.matches import unwrap

Number = int | Fraction
NUMBERS = frozenset((int, Fraction))

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": lambda base, exponent: Fraction(base) ** exponent,
}
_LARGEST_BITS = 10_000
_REMEMBERED = 2**16
_SPELLED_NUMBER = re.compile(
    r"\s*[-+]?([0-9]{1,100}(\.[0-9]{0,100})?|\.[0-9]{1,100})([eE][-+]?[0-9]{1,3})?\s*"
)


class Absent(Exception):
    """A value is not there, so the expression has none either."""


class Unworkable(Exception):
    """The values are there, but are not what the expression can work with."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


@lru_cache(_REMEMBERED)
def exact_float(value: float) -> Number | float:
    """Returns a number as it was written. Infinity stays a float, which compares but is no `Number`."""
    if not math.isfinite(value):
        return value
    number = exact(value)
    return number.numerator if number.denominator == 1 else number


def present(value: Any) -> Any:
    if value is None:
        raise Absent
    return exact_float(value) if type(value) is float else value


def truth(value: Any) -> bool:
    if type(value) is not bool:
        raise no_truth(value)
    return value


def no_truth(value: Any) -> Unworkable:
    return Unworkable(Message("{value!r} is neither true nor false", value=shown(value)))


def number(value: Any) -> Any:
    if type(value) not in NUMBERS:
        raise no_number(value)
    return value


def no_number(value: Any) -> Unworkable:
    return Unworkable(Message("{value!r} is not a number", value=shown(value)))


def shown(value: Any, text_key: str | None = None) -> Any:
    """Returns a value for a message, in which a list keeps its brackets."""
    if text_key:
        value = unwrap(value, text_key)[0]
    if type(value) is not list:
        return value
    return Message("[{items!r}]", items=[shown(item, text_key) for item in value])


def spelling(value: Any) -> Any:
    """Returns a number or a truth value as text, and anything else as it is."""
    if type(value) is Fraction:
        return str(Message("{number}", number=value))
    return quote(value) if type(value) in (int, bool) else value


@lru_cache(_REMEMBERED)
def number_in(text: str) -> Number | None:
    """Returns the number that a text spells, if it does."""
    if not _SPELLED_NUMBER.fullmatch(text):
        return None
    return int(text) if text.isdigit() else Fraction(text)


date_in = lru_cache(_REMEMBERED)(seconds_since_1970)


def comparable(left: Any, right: Any, is_ordering: bool, by_spelling: bool) -> tuple[Any, Any]:
    """Returns what stands for each of two values when they are compared."""
    types = {type(left), type(right)}
    if by_spelling and str in types:
        pair = spelling(left), spelling(right)
        if not is_ordering or all(type(text) is str and number_in(text) is not None for text in pair):
            left, right = pair
            types = {type(left), type(right)}
    if types == {str}:
        return _comparable_texts(left, right, is_ordering)
    if types <= {int, Fraction, float}:
        return left, right
    if is_ordering or len(types) > 1:
        raise Unworkable(
            Message("{left!r} cannot be compared with {right!r}", left=shown(left), right=shown(right))
        )
    return _exact_items(left), _exact_items(right)


def _exact_items(value: Any) -> Any:
    if type(value) is list:
        return list(map(_exact_items, value))
    return exact_float(value) if type(value) is float else value


def _comparable_texts(left: str, right: str, is_ordering: bool) -> tuple[Any, Any]:
    for meaning in (number_in, date_in):
        if (first := meaning(left)) is not None and (second := meaning(right)) is not None:
            return first, second
    if is_ordering and looks_like_a_date(left) and looks_like_a_date(right):
        raise no_date(left if date_in(left) is None else right)
    return left, right


def no_date(value: Any) -> Unworkable:
    return Unworkable(Message("{value!r} is no date", value=shown(value)))


def calculate(left: Any, sign: str, right: Any) -> Any:
    if type(left) not in NUMBERS or type(right) not in NUMBERS:
        raise no_number(right if type(left) in NUMBERS else left)
    if sign == "**":
        bits = left.numerator.bit_length() + left.denominator.bit_length()
        if right % 1 or abs(right) * bits > _LARGEST_BITS:
            raise Unworkable(Message("the exponent {value!r} is too large, or not whole", value=right))
    try:
        return _ARITHMETIC[sign](left, right)
    except ZeroDivisionError:
        raise Unworkable(Message("it divides by zero")) from None
