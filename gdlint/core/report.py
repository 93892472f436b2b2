"""Describes what a kind's `measures.py` fills.

It reads the model's own analysis, and must bear any faulty file.

measures(model) -> Iterator[Measure]   for text, JSON and HTML
sheet(model) -> CsvTable               for CSV
WHAT_IFS: dict[str, WhatIf]            if it has any, by the name of the command's option
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from gdlint.core.finding import Id
from gdlint.language.message import Message, UserError

ShownValue = Id | float | Message | Sequence["ShownValue"] | None
"""A list is shown with commas, a bool as yes or no, and None as a dash."""


class MeasureTable(NamedTuple):
    """This is a measure of many rows, for people.

    A long one is cut when shown, so put first what matters most.
    """

    headings: Sequence[Message]
    rows: Sequence[Sequence[ShownValue]]
    has_bars: bool = False
    """The numbers of the last column are also drawn as bars."""


class Measure(NamedTuple):
    key: str | None
    """This names it in JSON. With None, the measure is only for people."""
    label: Message | None
    """This names it in text and HTML. With None, the measure is only for JSON."""
    value: Any
    """This is plain JSON, whose keys are all text. None stands for what the file's faults leave unknown."""
    shown: MeasureTable | Message | None = None
    """This is what people see, where the value is no `ShownValue` or does not speak for itself."""


class CsvTable(NamedTuple):
    columns: Sequence[str]
    """They are never translated, as formulas and scripts refer to them."""
    rows: Iterable[Sequence[Id | float | None]]
    note: Message | None = None
    """This is what the user must know of these rows. It goes to standard error."""


WhatIf = Callable[[Any, str, str], Any]
"""It makes a changed model from `NAME=VALUE`. Raises `NotHere` or `UserError`."""


class NotHere(UserError):
    """A what-if names something that this design lacks. Another design of the run may have it."""


def plain(number: Fraction | int) -> float | int:
    """Returns an exact number as JSON can hold it."""
    return round(number) if number.denominator == 1 or _is_huge(number) else float(number)


def rounded(number: Fraction | int, decimals: int) -> float | int:
    """Returns a number rounded as in a spreadsheet, where halves go up."""
    scale: int = 10**decimals
    return round(number) if _is_huge(number) else floor(number * scale + Fraction(1, 2)) / scale


def _is_huge(number: Fraction | int) -> bool:
    """Returns whether a float would hold none of its decimals, or could not hold it at all."""
    return not -(10**15) < number < 10**15
