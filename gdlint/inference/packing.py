"""The ways in which ids may be packed into a column's text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gdlint.core.shape import Json
from gdlint.inference.draft import Value
from gdlint.inference.shapes import are_one_series, sample

_SEPARATORS = ";|,&+:"
_INNER_MARKS = ":,=*#|_."
_SAMPLE_CHARACTERS = 150_000
_ID = r"\w(?:[\w.-]*\w)?(?![.-]*[\w{$/])"
"""A name that goes on into a placeholder, or into a path, is only the start of one."""
_MARKED = re.compile(rf"(?<![\w.])([A-Za-z_]\w*[:=(])(?=({_ID}))")
_IN_QUOTES = r"""[^"'{$\n]+(?=["'])"""
_QUOTED = re.compile(rf"""(?<![\w.])([A-Za-z_]\w*\(["'])({_IN_QUOTES})""")
_BRACKETED = re.compile(r"[\[{(][^:=]*[\]})]|0")
_IN_BRACKETS = [r"(?P<id>[\w.-]+)", r"""[\[{(][ "']*(?P<id>[\w.-]+)"""]
"""Each item of a list such as `[1001, 1002]`, or the first of each pair in `[[1001, 5], [1002, 3]]`."""
_DOTTED = re.compile(r"(?<![\w.])([A-Za-z_]\w*\.)(\w+)")
_COMMAND = re.compile(rf"(?:(?:is|not|if) )?([a-z_]\w* )({_ID})")


class Unpacking(NamedTuple):
    settings: Json
    values: Counter[Value]
    lead: str = ""
    """The text that comes before each id, where that is how they are found."""


def unpackings(values: Counter[Value]) -> Iterator[Unpacking]:
    """Yields each way to cut up the values that suits how they look, the plainest first.

    None has a `pattern`, as text of another form would then be an error.
    """
    some = sample(list(values), 300)
    texts = [value for value in some if type(value) is str]
    numbers = [value for value in some if type(value) is int]
    short = [text for text in texts if len(text) < 300]
    if len(short) < len(texts) / 2 or not short:
        return
    joined = "\n".join(short)
    if all(map(_BRACKETED.fullmatch, short)):
        for find in _IN_BRACKETS:
            yield Unpacking({"find": find}, Counter([*re.findall(find, joined), *numbers]))
        return
    is_prose = joined.count(" ") > 3 * len(short) + joined.count(", ")
    for separator in [] if is_prose else [*(mark for mark in _SEPARATORS if mark in joined), ""]:
        split = [f"{separator} ", separator] if separator and f"{separator} " in joined else [separator]
        cut = re.compile("|".join(map(re.escape, split))).split
        pieces = [piece for text in short for piece in (cut(text) if separator else [text]) if piece]
        settings: Json = {"split": split if len(split) > 1 else separator} if separator else {}
        # Bare numbers beside the texts are lists of one.
        if separator and (len(numbers) > len(texts) or not _are_tuples(short, pieces, separator)):
            yield Unpacking(settings, Counter([*pieces, *numbers]))
        yield from _tuples(pieces, settings)


def _are_tuples(texts: list[str], pieces: list[str], separator: str) -> bool:
    """Returns whether a mark parts an id from its count, and not one id from the next."""
    if _has_letters("".join(pieces)):
        return sum(not _has_letters(piece) for piece in pieces) > len(pieces) / 3
    if are_one_series(pieces):
        return False
    return separator == ":" or (len(texts) > 2 and {text.count(separator) for text in texts} in ({1}, {2}))


def _has_letters(text: str) -> bool:
    return re.search(r"[^\W\d_]", text) is not None


def _tuples(pieces: list[str], settings: Json) -> Iterator[Unpacking]:
    """Yields the first and the second field of pieces such as `1001:5`."""
    joined = "\n".join(pieces)
    are_numbers = not _has_letters(joined)
    for mark in _INNER_MARKS:
        # A dot among numbers is a decimal point, and an underscore among letters is part of a name.
        is_part_of_value = mark == ("." if are_numbers else "_")
        are_several_tuples = are_numbers and mark != "|" and (";" in joined or "|" in joined)
        if mark in joined and mark != settings.get("split") and not (is_part_of_value or are_several_tuples):
            rows = [piece.split(mark) for piece in pieces]
            other = f"[^{mark}]"
            yield Unpacking(
                settings | {"find": f"^(?P<id>{other}+)"}, Counter(row[0] for row in rows if row[0])
            )
            if mark != "." and all(len(row) > 1 for row in rows):
                find = f"^{other}*{re.escape(mark)}(?P<id>{other}+)"
                yield Unpacking(settings | {"find": find}, Counter(row[1] for row in rows if row[1]))


def led_ids(values: Counter[Value]) -> list[Unpacking]:
    """Returns the words that follow each command or marker, as in `give sword` or `[item:sword]`."""
    texts = [value for value in values if type(value) is str]
    texts = list(texts[:: sum(map(len, texts)) // _SAMPLE_CHARACTERS + 1])
    joined = "\n".join(texts)
    found = _MARKED.findall(joined) if ":" in joined or "(" in joined or "=" in joined else []
    if "(" in joined:
        found += _QUOTED.findall(joined)
    if "." in joined and re.search(r"[&|<>=]", joined):
        found += _DOTTED.findall(joined)
    if " " in joined:
        found += [command.groups() for command in map(_COMMAND.match, texts) if command]
    by_lead: dict[str, Counter[Value]] = defaultdict(Counter)
    for lead, word in found:
        by_lead[lead][word] += 1
    return [Unpacking({}, words, lead) for lead, words in by_lead.items()]


def id_after(lead: str) -> str:
    """Returns the expression for an id that follows a lead, with a place for the lead."""
    if lead.endswith(" "):
        return rf"^(?:is |not |if )?%s(?P<id>{_ID})"
    form = r"\w+" if lead.endswith(".") else _IN_QUOTES if lead.endswith(("'", '"')) else _ID
    return rf"\b%s(?P<id>{form})"


def find_after(leads: list[str]) -> str:
    """Returns the expression that finds an id after any of some leads."""
    escaped = [re.sub(r"([.(])", r"\\\1", lead) for lead in leads]
    return id_after(leads[0]) % (escaped[0] if len(leads) == 1 else f"(?:{'|'.join(escaped)})")
