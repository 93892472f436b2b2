"""A message is an English template with named values, put into words only when it is shown.

{id!r}            a designer's value, quoted as JSON would and cut if it is very long
{days:day|days}   a count with its noun
{ids!r}           a list, with commas; a long one ends in "and 12 more"
{ids!r:chain}     a list, with arrows; a long one loses its middle
{steps:steps}     the same, with commas
"""

import json
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from string import Formatter
from typing import TypeVar

from gdlint.language.catalog import translate

LONGEST_VALUE = 80
LONGEST_LIST = 8
LONGEST_CHAIN = 12
_Item = TypeVar("_Item")


class Message:
    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        words = ""
        for literal, name, style, conversion in _parse(translate(self.template)):
            words += literal
            if name:
                words += _show(self.values[name], style or "", conversion == "r")
        return words

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


NO_WORDS = Message("")
"""This is the message of a finding that is only asked about, or that is known to be silenced."""


class UserError(Exception):
    """This is something that the user can mend: wrong usage, bad settings or an unreadable path."""

    def __init__(self, message: Message, help: Message | None = None) -> None:
        super().__init__(message, help)
        self.message = message
        self.help = help


_UNSEEN = re.compile("[\u00a0\u00ad\u200b\u2060\ufeff]")
"""Pasted text brings these along. Unless they are spelled out, a wrong name looks like the right one."""
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def quote(value: object) -> str:
    """Returns a value as the designer would write it. An id of several fields is a tuple."""
    if isinstance(value, tuple):
        return f"({', '.join(map(quote, value))})"
    text = _UNSEEN.sub(lambda found: json.dumps(found[0])[1:-1], _to_json(value))
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 2]}…{text[-1]}"


def shortened(text: str, longest: int = LONGEST_VALUE) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def listing(items: Sequence[_Item], most: int, joint: str, in_words: Callable[[_Item], str] = str) -> str:
    """Returns the first items joined, and how many more there are."""
    shown, hidden = joint.join(map(in_words, items[:most])), len(items) - most
    return str(Message("{items} and {count} more", items=shown, count=hidden)) if hidden > 0 else shown


@cache
def _parse(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _show(value: object, style: str, quoted: bool) -> str:
    if value is ...:
        return "…"
    if isinstance(value, list):
        if style in ("chain", "steps"):
            return _chain(value, quoted, " → " if style == "chain" else str(Message(", ")))
        return listing(value, LONGEST_LIST, str(Message(", ")), lambda item: _show(item, "", quoted))
    if isinstance(value, Fraction):
        text = _decimal(value)
    else:
        text = quote(value) if quoted and not isinstance(value, Message) else str(value)
    if "|" in style:
        return f"{text} {style.split('|')[value != 1]}"
    return text


def _decimal(number: Fraction) -> str:
    if abs(number) >= 10**21:
        return f"{Decimal(round(number)):.3e}"
    if number.denominator == 1 or abs(number) >= 10**15:
        return str(round(number))
    # Enough places to tell it from a whole number, so that a small excess never shows as none.
    places = next((n for n in range(2, 10) if round(number, n).denominator != 1), None)
    return f"{float(number):.{places}f}".rstrip("0") if places else f"{float(number):.15g}"


def _chain(items: list[object], quoted: bool, joint: str) -> str:
    if len(items) > LONGEST_CHAIN:
        items = [*items[: LONGEST_CHAIN // 2], ..., *items[-LONGEST_CHAIN // 2 :]]
    return joint.join(_show(item, "", quoted) for item in items)
