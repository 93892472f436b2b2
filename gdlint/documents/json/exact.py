"""Lets a C parser read JSON, and proves that it gave what our own reader would."""

import json
import re
from math import isfinite
from typing import Any

import orjson

from gdlint.documents.document import MAX_DEPTH

_ORJSON_MAX_DEPTH = 254
_WHOLE_DECIMAL = re.compile(rb"\.0[,\]}]")
_HUGE_DECIMAL = re.compile(rb"e\+[0-9]{2}")
_AFTER_INTEGER = "|".join(
    rf"(?<=[\s,:\[]{sign}\d{{{digits}}}\.0)" for sign in ("", "-") for digits in range(1, 8)
)
_ZERO_FRACTION = re.compile(rf"\.0(?=0*+[,\s\]}}])(?:{_AFTER_INTEGER})0*+".encode())
_MOST_REMEMBERED = 10_000


def number(text: str) -> int | float:
    """A whole number is an integer, however it is written. Raises `ValueError` for one that is not finite."""
    decimal = float(text)
    if not isfinite(decimal):
        raise ValueError(text)
    return int(decimal) if decimal.is_integer() else decimal


class _Numbers(dict[str, int | float]):
    """Decimals repeat, and looking one up needs no call into Python."""

    def __missing__(self, text: str) -> int | float:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self[text] = number(text)
        return value


scan = json.JSONDecoder(parse_float=_Numbers().__getitem__, parse_constant=number).scan_once  # type: ignore[attr-defined]


def read_clean_bytes(data: bytes) -> tuple[Any] | None:
    """Returns the value of most strict UTF-8 files, in a tuple. It is the fastest way that there is."""
    try:
        # A tab is white space after a number, and an error inside a string, so no text is changed unseen.
        value = orjson.loads(_ZERO_FRACTION.sub(b"\t", data))
    except orjson.JSONDecodeError:
        return None
    written = _written(value, 0)
    # This parser leaves `1e2` and huge integers as decimals, and writes them as `100.0` and `1e+20`.
    if (
        written is None
        or _WHOLE_DECIMAL.search(written)
        or (b"+" in written and _HUGE_DECIMAL.search(written))
    ):
        return None
    escaped_colons = data.count(b"\\u003a") + data.count(b"\\u003A") if b"\\" in data else 0
    return (value,) if written.count(b":") - escaped_colons == data.count(b":") else None


def read_clean_value(text: str, start: int, depth: int) -> tuple[Any, int] | None:
    """Returns the value that starts at an offset, and its end, if it is strict and has no key twice."""
    try:
        value, end = scan(text, start)
    except (ValueError, StopIteration, RecursionError):
        return None
    is_too_short_to_be_deep = depth + (end - start) // 2 <= MAX_DEPTH
    if (written := _written(value, None if is_too_short_to_be_deep else depth)) is None:
        return None
    colons = written.count(b":")
    if str.find(text, "\\", start, end) >= 0:
        colons -= str.count(text, "\\u003a", start, end) + str.count(text, "\\u003A", start, end)
    return (value, end) if colons == str.count(text, ":", start, end) else None


def _written(value: Any, depth: int | None) -> bytes | None:
    """Writes a value out again, so that a key which was overwritten shows as a missing colon.

    orjson refuses lone surrogates, huge integers and deep nesting, which padding brings down to our limit.
    """
    for _ in range(0 if depth is None else _ORJSON_MAX_DEPTH - MAX_DEPTH + depth):
        value = [value]
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:
        return None
