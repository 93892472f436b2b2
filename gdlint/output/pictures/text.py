"""Measures and wraps labels. No font is at hand, so widths are estimates that err on the wide side."""

import re
import unicodedata
from functools import cache

from gdlint.output.terminal import escape_controls, width

LONGEST_TEXT = 400

_SPELLED = r"[!-~\xa1-\u0dff\u1e00-\u1fff]"
"""These are the scripts that put spaces between words."""
_WORDS = re.compile(
    rf"{_SPELLED}*?[_/:](?=[^ ])|{_SPELLED}+"
    # Two letters make a flag, joined emoji are one, and no line starts with Chinese punctuation.
    r"|[\U0001f1e6-\U0001f1ff]{2}|.(?:\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff，。、：；！？）」』])*"
)
_EMS = (
    dict.fromkeys("fijlrtI !\"'(),-./:;[\\]|", 0.38)
    | dict.fromkeys("ABCDEFGHKNOPQRSUVXYZ&w", 0.78)
    | dict.fromkeys("mMW%@", 1.02)
)


def plain(words: object) -> str:
    """Returns one line of limited length, with no control characters."""
    text = str(words)
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}…"
    return escape_controls(re.sub(r"[ \t\r\n]+", " ", text))


def measure(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


@cache
def _ems(character: str) -> float:
    if character.isascii():
        return _EMS.get(character, 0.6)
    if not width(character):
        return 0
    if unicodedata.category(character) in ("So", "Cn"):
        return 1.35
    return 0.8 if character.islower() and character < "\u0530" and width(character) == 1 else 1.05


def wrap(text: str, size: float, room: float, most: int) -> list[str]:
    """Returns at most `most` lines, broken between words, or anywhere in Chinese and in a long word."""
    lines, used = [""], 0.0
    for word in _WORDS.findall(text):
        pieces = list(word) if measure(word, size) > room else [word]
        for piece in pieces:
            needed = measure(piece, size)
            if used + needed > room and piece != " " and needed and lines[-1]:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += needed
    if len(lines) > most:
        lines[most - 1 :] = [shorten("".join(lines[most - 1 :]), size, room)]
    return [line.strip() for line in lines]


def shorten(text: str, size: float, room: float) -> str:
    if measure(text, size) <= room:
        return text
    room -= measure("…", size)
    end = 0
    while (room := room - measure(text[end], size)) >= 0:
        end += 1
    return f"{text[:end]}…"
