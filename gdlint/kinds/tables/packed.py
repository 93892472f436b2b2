"""References packed into text, such as "1001:5;1002:3"."""

import re
import unicodedata
import warnings
from collections.abc import Iterator

from gdlint.core.finding import BadSetting, Finding
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

Piece = tuple[str | None, int, int, int]
"""The id, or None if the piece does not match; where the id starts; where the piece starts and ends."""


class Packing:
    def __init__(self, separators: list[str], patterns: list[str], setting: Path) -> None:
        longest_first = sorted(separators, key=len, reverse=True)
        self._separator = re.compile(f"({'|'.join(map(re.escape, longest_first))})") if separators else None
        self.patterns = [_compile(pattern, (*setting, "pattern")) for pattern in patterns]

    def pieces(self, text: str) -> Iterator[Piece]:
        """Empty pieces, such as the one after a last separator, are left out."""
        start, is_piece = 0, True
        for part in self._separator.split(text) if self._separator else [text]:
            end = start + len(part)
            if part and is_piece:
                for pattern in self.patterns:
                    if found := pattern.fullmatch(part):
                        yield found["id"] or "", start + max(found.start("id"), 0), start, end
                        break
                else:
                    yield None if self.patterns else part, start, start, end
            start, is_piece = end, not is_piece

    def mismatch(self, path: Path, found: str) -> Finding:
        pattern = self.patterns[0].pattern
        message = Message(
            "the piece {found!r} does not match the pattern {pattern}", found=found, pattern=pattern
        )
        if unicodedata.normalize("NFKC", found) != found:
            help = Message("switch the input method to English, and type it again")
        else:
            help = Message("look for a stray space, or a missing separator")
        return Finding(path, message, help, subject=found)


def _compile(pattern: str, setting: Path) -> re.Pattern[str]:
    example = Message("write {right}", right=r"pattern = '(?P<id>\d+):\d+'")
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled = re.compile(pattern)
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        raise BadSetting(
            setting, Message("this is not a valid regular expression: {reason}", reason=str(error)), example
        ) from None
    if "id" not in compiled.groupindex:
        raise BadSetting(setting, Message("the pattern has no group named id"), example)
    return compiled
