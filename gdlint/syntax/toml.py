"""A TOML file, and where its keys are written."""

import re
import tomllib
from functools import cached_property
from typing import Any

import orjson

from gdlint.language.message import Message
from gdlint.syntax.culprits import SyntaxFault
from gdlint.syntax.document import Text
from gdlint.syntax.paths import Offsets, Path, Step, steps_of

_PART = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*')"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*+"
_STATEMENT = rf"(?m)^[ \t]*(?:(\[\[?)[ \t]*({_KEY})[ \t]*\]|({_KEY})[ \t]*=)"


class TomlDocument(Text):
    def __init__(self, name: str, data: bytes) -> None:
        super().__init__(name, data)
        self.value: dict[str, Any] = {}
        self._toml = re.sub("\r(?!\n)", "\n", self.text)
        """A lone CR ends a line for us, though not in TOML."""
        if self.fault:
            return
        try:
            # Through JSON, so that dates and `inf` become values that a schema can judge.
            self.value = orjson.loads(orjson.dumps(tomllib.loads(self._toml)))
        except (ValueError, RecursionError, orjson.JSONEncodeError) as error:
            self.fault = self._explain(str(error))

    def _explain(self, reason: str) -> SyntaxFault:
        at = len(self.text.rstrip())
        if place := re.search(r" \(at line (\d+), column (\d+)\)", reason):
            starts = [0, *(found.end() for found in re.finditer("\r\n?|\n", self.text))]
            at, reason = starts[int(place[1]) - 1] + int(place[2]) - 1, reason[: place.start()]
        help = None
        if self.text.startswith(tuple("“”‘’，＝［］【】"), at):
            help = Message("switch the input method to English, and type it again")
        elif "\\" in self.text[max(at - 2, 0) : at + 1]:
            help = Message("write a backslash as \\\\, or use / in a path")
        message = Message("this is not valid TOML: {reason}", reason=reason)
        return SyntaxFault(Offsets(at, min(at + 1, len(self.text))), message, help)

    def locate(self, path: Path) -> Offsets:
        """The key itself or, inside a list or an inline table, the key that holds that."""
        if path and isinstance(path[-1], Offsets):
            return path[-1]
        steps = tuple(steps_of(path))
        known = (steps[:length] for length in range(len(steps), 0, -1) if steps[:length] in self._keys)
        return self._keys.get(next(known, ()), Offsets(0, 0))

    @cached_property
    def _keys(self) -> dict[tuple[Step, ...], Offsets]:
        keys: dict[tuple[Step, ...], Offsets] = {}
        repeats: dict[tuple[Step, ...], int] = {}
        table: tuple[Step, ...] = ()
        for statement in re.finditer(_STATEMENT, self._toml):
            group = 2 if statement[1] else 3
            path = () if statement[1] else table
            for part in re.compile(_PART).finditer(self.text, *statement.span(group)):
                path = (*path, _unquoted(part[0]))
                keys.setdefault(path, Offsets(*part.span()))
            if statement[1] == "[[":
                repeats[path] = repeats.get(path, -1) + 1
                path = (*path, repeats[path])
                keys[path] = Offsets(*statement.span(group))
            if statement[1]:
                table = path
        return keys


def _unquoted(key: str) -> str:
    try:
        return next(iter(tomllib.loads(f"{key} = 0")))
    except ValueError:  # A line of a multi-line string that only looks like a key.
        return key
