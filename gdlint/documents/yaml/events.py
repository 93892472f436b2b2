"""The parser's events, also for the valid files that it refuses as they are written."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_letters
from typing import Any

from yaml import CBaseLoader, ScalarEvent

_FALSE_BREAKS = "\x85\u2028\u2029"
"""They ended a line in YAML 1.1, which the parser follows."""
_STAND_INS = "\ufdd0\ufdd1\ufdd2"
_PADDING = "\ufdd3"
_RESTORED = str.maketrans(_STAND_INS, _FALSE_BREAKS, _PADDING)

_TABBED_EMPTY_LINE = re.compile(r"^ *\t[ \t]*+(?=[#\r\n]|\Z)", re.MULTILINE)
_UNITY_HEADER = re.compile(r"^--- !u!([0-9]+ &-?[0-9]+)( stripped)?", re.MULTILINE)
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})")
_ANCHOR_OR_ALIAS = re.compile(r"([-:,\[{][ \t]*+|^[ \t]*+)([&*])([^\s,\[\]{}]++)", re.MULTILINE)
_PLAIN_ANCHOR = re.compile(r"[-\w]+", re.ASCII)


def events(text: str) -> Iterator[Any]:
    """Returns an iterator that raises `YAMLError` at a fault. Marks count the text's characters."""
    for character, stand_in in zip(_FALSE_BREAKS, _STAND_INS, strict=True):
        text = text.replace(character, stand_in)
    plain = iter(CBaseLoader(text.encode(errors="replace")).get_event, None)
    return map(_restored, plain) if any(mark in text for mark in _STAND_INS + _PADDING) else plain


def _restored(event: Any) -> Any:
    if type(event) is ScalarEvent:
        event.value = event.value.translate(_RESTORED)
    return event


def made_acceptable(text: str) -> str:
    """Returns the text without what the parser wrongly refuses, and with everything at its old offset."""
    text = _TABBED_EMPTY_LINE.sub(lambda line: " " * len(line[0]), text)
    text = _UNITY_HEADER.sub(lambda header: f"--- !u_{header[1]}".ljust(len(header[0])), text)
    text = _SURROGATE_PAIR.sub(_as_one_character, text)
    return _with_plain_anchors(text)


def _as_one_character(pair: re.Match[str]) -> str:
    return bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be").ljust(len(pair[0]), _PADDING)


def _with_plain_anchors(text: str) -> str:
    names = dict.fromkeys(name for _, sign, name in _ANCHOR_OR_ALIAS.findall(text) if sign == "&")
    spare_names: dict[int, Iterator[str]] = {}
    renamed = {}
    for name in names:
        if not _PLAIN_ANCHOR.fullmatch(name):
            spare = spare_names.setdefault(len(name), map("".join, product(ascii_letters, repeat=len(name))))
            renamed[name] = next((other for other in spare if other not in names), name)
    return _ANCHOR_OR_ALIAS.sub(lambda found: found[1] + found[2] + renamed.get(found[3], found[3]), text)
