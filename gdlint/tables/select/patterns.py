"""A regular expression from the settings. One that runs away is stopped, and blamed."""

import warnings
from collections.abc import Collection, Iterable
from functools import cached_property
from operator import itemgetter
from typing import Any

import regex

from gdlint.core.finding import BadSetting
from gdlint.core.shape import located
from gdlint.documents.paths import Path
from gdlint.language.message import Message

Match = regex.Match[str]

_SECONDS = 1.0
_CHARACTERS_A_SECOND = 200_000
"""A long text, such as a whole script, is given this much more time."""


class Pattern:
    def __init__(self, written: str, setting: Path, example: str | None = None, flags: int = 0) -> None:
        """`example` is a right setting of this sort, for the help."""
        self.written = written
        self.setting = setting
        self._help = Message("write {right}", right=example) if example else None
        try:
            with warnings.catch_warnings(action="ignore"):
                self._compiled = regex.compile(written, flags)
        except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
            message = Message("this is not a valid regular expression: {reason}", reason=str(error))
            raise BadSetting(setting, message, self._help) from None

    @property
    def groups(self) -> Collection[str]:
        return self._compiled.groupindex.keys()

    def require_group(self, name: str) -> None:
        if name not in self.groups:
            raise BadSetting(
                self.setting, Message("the pattern has no group named {name}", name=name), self._help
            )

    def fullmatch(self, text: str) -> Match | None:
        try:
            # By position, as keywords would take a third of the time.
            return self._compiled.fullmatch(text, None, None, False, False, _SECONDS)
        except (TimeoutError, MemoryError):
            raise self._runs_away(text) from None

    def search(self, text: str) -> Match | None:
        try:
            return self._compiled.search(text, None, None, False, False, _patience(text))
        except (TimeoutError, MemoryError):
            raise self._runs_away(text) from None

    def find_all(self, text: str) -> list[Match]:
        try:
            return list(self._compiled.finditer(text, timeout=_patience(text)))
        except (TimeoutError, MemoryError):
            raise self._runs_away(text) from None

    def group_of_each(self, lines: str, name: str) -> list[str] | None:
        """Returns a group of each line, if all the lines match in full. One search is thrice as fast as many.

        None says only that the lines must be matched one by one.
        """
        if self._by_lines is None:
            return None
        try:
            found = self._by_lines.findall(lines, timeout=_SECONDS)
        except (TimeoutError, MemoryError):
            return None
        # A match that ran over a line's end leaves one match too few.
        if len(found) != lines.count("\n") + 1:
            return None
        return self._group_in(found, name)

    def group_of_all(self, texts: Iterable[str], name: str) -> list[str]:
        """Returns a group of each match that `find_all` would give in some texts, with less work."""
        found, findall = [], self._compiled.findall
        for text in texts:
            try:
                found += findall(text, None, None, False, False, _patience(text))
            except (TimeoutError, MemoryError):
                raise self._runs_away(text) from None
        return self._group_in(found, name)

    def _group_in(self, found: list[Any], name: str) -> list[str]:
        if self._compiled.groups == 1:
            return found
        return list(map(itemgetter(self._compiled.groupindex[name] - 1), found))

    @cached_property
    def _by_lines(self) -> regex.Pattern[str] | None:
        """None if the pattern has flags or looks around, and so could tell a line from a whole text."""
        if regex.search(r"\(\?(?!:|P?<\w)|\(\*|\\[GK]", self.written):
            return None
        return regex.compile(f"(?m)^(?:{self.written})$")

    def _runs_away(self, text: str) -> BadSetting:
        return BadSetting(
            self.setting,
            Message("this pattern takes too long on {text!r}, so it was stopped", text=text),
            Message("a repeat inside a repeat, such as (\\d+,?)+, can take for ever: write \\d+(,\\d+)*"),
        )


def _patience(text: str) -> float:
    return _SECONDS + len(text) / _CHARACTERS_A_SECOND


def patterns_at(
    written: str | list[str] | None, setting: Path, example: str, flags: int = 0
) -> list[Pattern]:
    """Returns the patterns of a setting that takes one or a list."""
    return [Pattern(text, at, example, flags) for text, at in located(written, setting)]
