"""Dates as designers type them. The year comes first, or the day and month could be either way round."""

import re
import unicodedata
from datetime import date
from fractions import Fraction

_DATE = re.compile(
    r"""(?P<year>\d{4})(?:\s*[-/.年]\s*(?P<month>\d\d?)\s*[-/.月]\s*(?P<day>\d\d?)\s*[日号]?|(?P<packed>\d{4}))
    (?:(?:[Tt_-]|\s+|(?<=[日号]))(?P<hour>\d\d?)
        (?:[:时時点]?(?P<minute>[0-5]\d|(?<=\D)\d)分?
            (?::?(?P<second>[0-5]\d|(?<=\D)\d)(?:[.,](?P<part>\d{1,9}))?秒?)?
        |[时時点])?
        \s*(?:[Zz]|UTC|GMT)?(?:(?P<sign>[-+])(?P<zone_hours>[01]?\d)(?::?(?P<zone_minutes>[0-5]\d))?)?
    )?""",
    re.VERBOSE | re.ASCII,
)
_FIRST_DAY = date(1970, 1, 1).toordinal()
_DAY = 24 * 3600


def looks_like_a_date(text: str) -> bool:
    return _match(text) is not None


def seconds_since_1970(text: str) -> int | Fraction | None:
    """Returns None for text that is no date. A time with no zone is taken as UTC, on every machine."""
    found = _match(text)
    if found is None:
        return None
    year, month, day, packed, hour, minute, second, part, sign, zone_hours, zone_minutes = found.groups("")
    try:
        days = date(int(year), int(month or packed[:2]), int(day or packed[2:])).toordinal() - _FIRST_DAY
    except ValueError:
        return None
    if not hour:
        return days * _DAY
    time = _seconds(hour, minute) + int(second or 0)
    if time > _DAY:
        return None
    if sign:
        time -= _seconds(zone_hours, zone_minutes) * (1 if sign == "+" else -1)
    return days * _DAY + time + (Fraction(f"0.{part}") if part else 0)


def _match(text: str) -> re.Match[str] | None:
    return _DATE.fullmatch(unicodedata.normalize("NFKC", text).strip())


def _seconds(hours: str, minutes: str) -> int:
    return int(hours) * 3600 + int(minutes or 0) * 60
