"""The departures from strict JSON that games' loaders accept, and how each is mended."""

import json
import re
from enum import StrEnum
from typing import NamedTuple

from gdlint.documents.edits import TextEdit


class Leniency(StrEnum):
    COMMENT = "comment"
    TRAILING_COMMA = "trailing comma"
    MISSING_COMMA = "missing comma"
    UNQUOTED_KEY = "unquoted key"
    RAW_CONTROL = "raw line break or tab"
    FULL_WIDTH = "full-width comma or colon"


Deviations = dict[Leniency, list[tuple[int, int]]]
"""The start and end of each. A missing comma has the gap between two members. One comment stands for all."""

COMMENT = r"//[^\r\n]*|/\*.*?\*/"

_SPACE = r"[ \t\r\n]*+"
_GAP = rf"{_SPACE}(?:(?:{COMMENT}){_SPACE})*+"
_UP_TO_DEVIATION = rf"""
    (?: "[^"\\]*+(?:\\.[^"\\]*+)*+"(?::{_SPACE})?+
      | ,{_SPACE}(?![\]}}]|(?=/){_GAP}[\]}}])
      | [\w.+$-]++(?!{_SPACE}:)
      | [\]}}] | [\[{{]{_SPACE}(?!{_GAP},) | :{_SPACE} | {_SPACE}(?=[,:\]}}])(?<=\s)
    )*+
    (?: (?P<key>(?!\d)[\w$]++)(?={_SPACE}:)
      | (?P<comma>,)
      | (?<=["\]}}\w])(?=[ \t\r\n/])(?P<between>{_GAP})(?=["{{\[\w$-])
      | (?P<gap>{_GAP})
    )"""
_LOOKS_LIKE_KEY = r"""(?:"(?:[^"\\]|\\.)*+"|[\w$]++)\s*+[:：]"""


class Normalised(NamedTuple):
    text: str
    deviations: Deviations


def normalised(text: str, start: int) -> Normalised | None:
    """Returns the text without the usual deviations, for the C parser, or None if it has none.

    Whatever else is wrong stays wrong. Only quotes round keys change the length.
    """
    pieces, done = [" " * start], start
    keys: list[tuple[int, int]] = []
    deviations: Deviations = {}
    for found in re.compile(_UP_TO_DEVIATION, re.VERBOSE | re.DOTALL).finditer(text, start):
        group = found.lastgroup or ""
        first, end = span = found.span(group)
        if first == end:
            break
        pieces.append(text[done:first])
        done = end
        if group == "key":
            pieces.append(f'"{text[first:end]}"')
            deviations.setdefault(Leniency.UNQUOTED_KEY, keys).append(span)
            continue
        pieces.append(("," if group == "between" else "").ljust(end - first))
        if group != "gap":
            leniency = Leniency.MISSING_COMMA if group == "between" else Leniency.TRAILING_COMMA
            deviations.setdefault(leniency, []).append(span)
        if Leniency.COMMENT not in deviations and (
            comment := re.compile(COMMENT, re.DOTALL).search(text, first, end)
        ):
            deviations[Leniency.COMMENT] = [comment.span()]
    return Normalised("".join([*pieces, text[done:]]), deviations) if deviations else None


def without_comments(text: str, marks: tuple[str, ...]) -> str:
    """Returns the text with blanks for the comments that a game starts with its own marks, such as `#`."""
    if not any(mark in text for mark in marks):
        return text
    own_comment = rf"(?:{'|'.join(map(re.escape, marks))})[^\r\n]*"
    pieces = re.compile(rf'"(?:[^"\\]++|\\.)*+"|({own_comment})|{COMMENT}', re.DOTALL)
    return pieces.sub(lambda piece: " " * len(piece[0]) if piece[1] else piece[0], text)


def mend(text: str, leniency: Leniency, start: int, end: int) -> TextEdit | None:
    """Returns the edit that undoes a deviation, or None unless it has just one reading."""
    match leniency:
        case Leniency.TRAILING_COMMA:
            return TextEdit(start, end, "")
        case Leniency.UNQUOTED_KEY:
            return TextEdit(start, end, f'"{text[start:end]}"')
        case Leniency.RAW_CONTROL:
            return TextEdit(start, end, json.dumps(text[start:end])[1:-1])
        case Leniency.FULL_WIDTH:
            return TextEdit(start, end, "," if text[start] == "，" else ":")
        case Leniency.MISSING_COMMA if _surely_parts_members(text, start, end):
            return TextEdit(start, start, ",")
    return None


def mending_edits(text: str, deviations: Deviations) -> list[TextEdit]:
    """Returns, in order, the edits that undo all that has just one reading."""
    edits = (mend(text, leniency, *span) for leniency, spans in deviations.items() for span in spans)
    return sorted(filter(None, edits))


def _surely_parts_members(text: str, start: int, end: int) -> bool:
    """Two scalars on one line may be one value, as in `12 500` and `"he said ""no"" twice"`."""
    gap = text[start:end]
    if "\n" in gap or "\r" in gap or text[start - 1] in "]}" or text[end] in "[{":
        return True
    return bool(gap) and re.compile(_LOOKS_LIKE_KEY).match(text, end) is not None
