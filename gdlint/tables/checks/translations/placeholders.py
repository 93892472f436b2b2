"""Finds the placeholders in a text. Each is known by its name or position, without its format."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from gdlint.documents.paths import Span
from gdlint.tables.select.patterns import Pattern

_NAME = r"[\w$][\w.\[\]-]*+"
_DOUBLE_BRACES = re.compile(rf"\{{\{{\s*+[-&]?\s*+({_NAME})\s*+(?:[,:|][^{{}}]*+)?\}}\}}")
_BRACES = re.compile(rf"\{{\{{|\{{(?:\s*+({_NAME})\s*+)?(?:[,:!|][^{{}}]*+)?\}}")
_CHOICE = re.compile(rf"\{{\s*+({_NAME})\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_PRINTF = re.compile(
    r"""%%
    |(?<=\d)%(?!\d+\$|[sd](?![A-Za-zÀ-ž]))    # "50%ige" and "10%-os" are per cent.
    |%(?:(\d{1,3})\$|\((\w+)\))?[-+\#0,]*+\d*+(?:\.\d+)?(?:ll?)?([sdiufxXgc@])""",
    re.VERBOSE,
)


class Placeholder(NamedTuple):
    name: str
    span: Span


Style = Callable[[str], list[Placeholder]]


def in_double_braces(text: str) -> list[Placeholder]:
    return [Placeholder(found[1], Span(*found.span())) for found in _DOUBLE_BRACES.finditer(text)]


def in_braces(text: str) -> list[Placeholder]:
    """`{{` is a brace itself, and `{}` takes the next position."""
    if "," in text and _CHOICE.search(text):
        return _in_choices(text)
    positions = count()
    return [
        Placeholder(found[1] or str(next(positions)), Span(*found.span()))
        for found in _BRACES.finditer(text)
        if found[0] != "{{"
    ]


def _in_choices(text: str) -> list[Placeholder]:
    """In `{n, plural, one {egg} other {{n} eggs}}`, every second level of braces holds words."""
    placeholders, depth = [], 0
    for brace in re.finditer("[{}]", text):
        depth = depth + 1 if brace[0] == "{" else max(depth - 1, 0)
        found = _CHOICE.match(text, brace.start()) or _BRACES.match(text, brace.start())
        if depth % 2 and found and found[1]:
            placeholders.append(Placeholder(found[1], Span(*found.span())))
    return placeholders


def of_printf(text: str) -> list[Placeholder]:
    positions = count(1)
    return [
        Placeholder(found[1] or found[2] or str(next(positions)), Span(*found.span()))
        for found in _PRINTF.finditer(text)
        if found[3]
    ]


@lru_cache(maxsize=64)
def style_of_pattern(pattern: Pattern) -> Style:
    """Texts remember what each style found in them, so one pattern should always give the same one."""

    def find(text: str) -> list[Placeholder]:
        return [
            Placeholder(found["id"], Span(*found.span())) for found in pattern.find_all(text) if found["id"]
        ]

    return find


SIGNS: dict[Style, str] = {in_double_braces: "{{", in_braces: "{", of_printf: "%"}
"""The styles that are known, each with what a text must hold to have such a placeholder."""
