"""What a cell means, in the formats that do not say whether text is a number."""

import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import Any

import orjson

_INTEGER = r"(?:0|-?[1-9][0-9]{0,29})"
_EXPONENTIAL = r"-?[1-9](?:\.[0-9]{1,20})?[eE][-+][0-9]{2}"
"""Programs export a very small or large number so. A mere `1e3` is more likely a code."""
_SPELLED = rf"{_EXPONENTIAL}|{_INTEGER}(?:\.[0-9]+)?|-?0?\.[0-9]+|true|True|TRUE|false|False|FALSE"
_is_spelled = re.compile(_SPELLED).fullmatch
_spelled_or_blank = re.compile(rf",({_SPELLED}|)(?=,)").findall
_LARGEST_EXACT = 2**53
_SAMPLE_CELLS = 200
_FIRST_CHARACTERS = frozenset("-.0123456789tTfF")


def value_of_text(text: str) -> Any:
    """Returns the number or the boolean that a text spells, or else the text."""
    if text[:1] not in _FIRST_CHARACTERS or not _is_spelled(text):
        return text
    if text[0] in "tTfF":
        return text[0] in "tT"
    if text[-4:-3] in ("e", "E"):
        number = Fraction(text)
        return int(number) if number.denominator == 1 else float(text)
    whole, _, fraction = text.partition(".")
    if fraction.strip("0"):
        return float(text)
    return int(whole) if whole.strip("-") else 0


def value_of(cell: Any) -> Any:
    """Returns the value of a cell as a workbook stores it, or None for a blank."""
    if isinstance(cell, str):
        return value_of_text(cell) if cell else None
    if isinstance(cell, float) and isfinite(cell):
        return int(cell) if cell.is_integer() else _as_shown(cell)
    return cell if isinstance(cell, int) else text_of(cell)


@lru_cache(maxsize=4096)
def _as_shown(decimal: float) -> float:
    """A spreadsheet shows 15 digits, and so hides the noise that its formulas leave."""
    number = float(f"{decimal:.15g}")
    return int(number) if number.is_integer() else number


def values_of(column: list[Any]) -> list[Any]:
    """Returns `value_of` each cell, working on the whole column at once."""
    try:
        joined = ",".join(column)
    except TypeError:
        return _stored_values(column)
    if numbers := _as_numbers(joined, len(column)):
        return numbers
    sample = column[:_SAMPLE_CELLS]
    if 2 * len(set(sample)) <= len(sample):
        return _looked_up(column)
    meanings = {text: value_of(text) for text in set(_spelled_or_blank(f",{joined},"))}
    return list(map(meanings.get, column, column)) if meanings else list(column)


def _as_numbers(joined: str, count: int) -> list[Any] | None:
    """A column of plain numbers is JSON, which likewise refuses a blank and a leading zero."""
    if not joined.isascii() or joined.encode().translate(None, b"0123456789.,"):
        return None
    try:
        numbers: list[Any] = orjson.loads(f"[{joined}]")
    except orjson.JSONDecodeError:
        return None
    if len(numbers) != count or sum(numbers) >= _LARGEST_EXACT:
        return None
    return [number if number % 1 else int(number) for number in numbers] if "." in joined else numbers


def _stored_values(column: list[Any]) -> list[Any]:
    types = set(map(type, column))
    if types == {float} and all(map(float.is_integer, column)):
        return list(map(int, column))
    if types == {bool}:
        return list(column)
    # As keys, `True` and `1.0` would be one.
    return _looked_up(column) if types <= {str, float} else list(map(value_of, column))


def _looked_up(column: list[Any]) -> list[Any]:
    """Works out each distinct cell once."""
    meanings = {cell: value_of(cell) for cell in set(column)}
    return list(map(meanings.__getitem__, column))


def text_of(cell: Any) -> str:
    """Returns a cell as text. Dates and times are ISO 8601."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(value_of(cell)) if isfinite(cell) else "#NUM!"
    if isinstance(cell, datetime):
        return cell.isoformat().removesuffix("T00:00:00")
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' if cell < timedelta() else ''}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(getattr(cell, "value", cell))  # An error, such as #REF!, has its text there.


def spelling_of(value: object) -> str | None:
    """Returns what to type for a value, or None if it is more than one value."""
    if isinstance(value, list):
        return spelling_of(value[0]) if len(value) == 1 else None
    if isinstance(value, dict):
        return None
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
