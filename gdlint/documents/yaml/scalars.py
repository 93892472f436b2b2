"""What an unquoted scalar means, and how to write a value."""

import json
import re
from math import isfinite
from typing import Any

_WORDS: dict[str, Any] = {
    "": None,
    "~": None,
    **{
        spelling: value
        for word, value in (("null", None), ("true", True), ("false", False))
        for spelling in (word, word.title(), word.upper())
    },
}
_NUMBER = re.compile(
    r"(?P<integer>[-+]?[0-9]{1,300})|(?P<based>0o[0-7]{1,300}|0x[0-9a-fA-F]{1,200})"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
_NEEDS_QUOTES = re.compile(r"""\A(?:[\s,\[\]{}#&*!|>'"%@`]|[-?:](?:\s|\Z)|---|\.\.\.|<<\Z)|[\s:]\Z|:\s|\s#""")
_NEEDS_QUOTES_IN_FLOW = re.compile(r"[,\[\]{}?]|\A:")
_OLD_BOOLEANS = ("yes", "no", "on", "off")
"""Many games still read YAML 1.1, so these are quoted when we write them."""


def plain_value(text: str) -> Any:
    """A whole number is an integer, as in JSON. `.inf` and `.nan` stay text, as no rule can use them."""
    if not (number := _NUMBER.fullmatch(text)):
        return _WORDS.get(text, text)
    if number.lastgroup:
        return int(text, 10 if number["integer"] else 0)
    decimal = float(text)
    if not isfinite(decimal):
        return text
    return int(decimal) if decimal.is_integer() else decimal


def can_be_plain(text: str, in_flow: bool) -> bool:
    if _NEEDS_QUOTES.search(text) or (in_flow and _NEEDS_QUOTES_IN_FLOW.search(text)):
        return False
    return text.isprintable() and plain_value(text) == text and text.lower() not in _OLD_BOOLEANS


def written(value: object, quote: str = "", in_flow: bool = False) -> str:
    """Returns a value on one line. Text gets the given quotation mark where it can."""
    if isinstance(value, dict):
        members = (f"{written(key, '', True)}: {written(member, '', True)}" for key, member in value.items())
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list):
        return f"[{', '.join(written(item, '', True) for item in value)}]"
    if isinstance(value, str) and quote == "'" and value.isprintable():
        return "'{}'".format(value.replace("'", "''"))
    if isinstance(value, str) and not quote and can_be_plain(value, in_flow):
        return value
    return json.dumps(value, ensure_ascii=False)
