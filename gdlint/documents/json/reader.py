"""Reads JSON, strict or lenient.

Each object or list goes to the C parser first. Only where that fails do we step through the members
ourselves, so a comment costs time only in the containers around it.
"""

import json
import re
from enum import StrEnum
from json.decoder import scanstring  # type: ignore[attr-defined]
from math import isfinite
from typing import Any, NamedTuple, NoReturn

import orjson

from gdlint.documents.document import MAX_DEPTH, DuplicateKey, SyntaxFault
from gdlint.documents.json import errors
from gdlint.documents.paths import Offsets, Path
from gdlint.language.message import Message

_ORJSON_MAX_DEPTH = 254
_TRIED_DEPTH = 8
"""Every container around a deviation is read in vain by the C parser, so we stop trying it at this depth."""

_COMMENT = r"//[^\r\n]*|/\*.*?\*/"
_SPACE = re.compile(rf"[ \t\r\n]*(?:({_COMMENT})(?:[ \t\r\n]+|{_COMMENT})*+)?", re.DOTALL)
_PLAIN_KEY = re.compile(r'"([^"\\\x00-\x1f]*+)"[ \t\r\n]*+:[ \t\r\n]*+(?!/)')
_PLAIN_COMMA = re.compile(r",[ \t\r\n]*+(?![/\]}])")
_IDENTIFIER = re.compile(r"(?!\d)[\w$]+")
_BARE_VALUE = re.compile(
    r"(?:true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)(?![\w.+-])"
)
_KEYWORDS = {"true": True, "false": False, "null": None}


class Leniency(StrEnum):
    COMMENT = "comment"
    TRAILING_COMMA = "trailing comma"
    MISSING_COMMA = "missing comma"
    UNQUOTED_KEY = "unquoted key"
    FULL_WIDTH = "full-width comma or colon"


class Deviation(NamedTuple):
    """One departure from strict JSON. Putting `mend` in the place of `wrong` undoes it."""

    at: Offsets
    wrong: Offsets
    mend: str


class _UncountedText(str):
    """`JSONDecodeError` counts lines from the start. Raised once a record, that would be quadratic."""

    __slots__ = ()

    def count(self, *_: object) -> int:
        return 0

    rfind = count


def _number(text: str) -> int | float:
    number = float(text)
    if not isfinite(number):
        raise ValueError(text)
    return int(number) if number.is_integer() else number


_scan = json.JSONDecoder(parse_float=_number, parse_constant=_number).scan_once  # type: ignore[attr-defined]


def _fast_parse_is_exact(value: object, text: str, start: int, end: int, depth: int) -> bool:
    """Closes the C parser's holes by writing the value out again.

    orjson refuses lone surrogates, huge integers and deep nesting, which the padding brings down to our
    limit. A key that was overwritten shows as a missing colon.
    """
    if depth + (end - start) // 2 > MAX_DEPTH:  # Else it is too short to be too deep.
        for _ in range(_ORJSON_MAX_DEPTH - MAX_DEPTH + depth):
            value = [value]
    try:
        colons = orjson.dumps(value).count(b":")
    except orjson.JSONEncodeError:
        return False
    if text.find("\\", start, end) >= 0:
        colons -= text.count("\\u003a", start, end) + text.count("\\u003A", start, end)
    return colons == text.count(":", start, end)


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.deviations: dict[Leniency, list[Deviation]] = {}
        self.duplicate_keys: list[DuplicateKey] = []
        self.ends: dict[int, int] = {}
        """From the start to the end of each container that was read member by member."""
        self._scanned = text

    def read(self) -> Any:
        value, end = self._value(self.skip_space(0), ())
        end = self.skip_space(end)
        if end < len(self.text):
            self._fail(end, Message("the end of the file"))
        return value

    def skip_space(self, at: int) -> int:
        space: re.Match[str] = _SPACE.match(self.text, at)  # type: ignore[assignment]
        if space.lastindex and Leniency.COMMENT not in self.deviations:
            self._note(Leniency.COMMENT, *space.span(1), space[1])
        return space.end()

    def skip_value(self, at: int) -> int:
        """Where a value ends, once the text has been read."""
        return self.ends.get(at) or int(_scan(self.text, at)[1])

    def key(self, at: int) -> tuple[str, int, int]:
        """The key, its end, and the start of its value."""
        if plain := _PLAIN_KEY.match(self.text, at):
            return plain[1], plain.end(1) + 1, plain.end()
        if self.text.startswith('"', at):
            key, end = self._string(at)
        elif word := _IDENTIFIER.match(self.text, at):
            key, end = word[0], word.end()
            self._note(Leniency.UNQUOTED_KEY, at, end, f'"{key}"')
        else:
            self._fail(at, Message("a key in double quotes, or the closing }}"))
        colon = self.skip_space(end)
        if self.text.startswith("：", colon):
            self._note(Leniency.FULL_WIDTH, colon, colon + 1, ":")
        elif not self.text.startswith(":", colon):
            raise errors.no_colon(self.text, at, key, colon)
        return key, end, self.skip_space(colon + 1)

    def next_member(self, end: int, closer: str) -> int:
        """From the end of a member to the start of the next, or to the closing bracket."""
        if comma := _PLAIN_COMMA.match(self.text, end):
            return comma.end()
        at = self.skip_space(end)
        found = self.text[at : at + 1]
        if found == closer:
            return at
        if found in (",", "，"):
            if found == "，":
                self._note(Leniency.FULL_WIDTH, at, at + 1, ",")
            after = self.skip_space(at + 1)
            if self.text.startswith(closer, after):
                self._note(Leniency.TRAILING_COMMA, at, at + 1, "")
            return after
        if not (found.isalnum() or found in ('"', "{", "[", "-", "_", "$")):
            self._fail(at, Message("a comma, or the closing {closer}", closer=closer))
        deviation = Deviation(Offsets(at, errors.token_end(self.text, at)), Offsets(end, end), ",")
        self.deviations.setdefault(Leniency.MISSING_COMMA, []).append(deviation)
        return at

    def _value(self, at: int, path: Path) -> tuple[Any, int]:
        if self.text.startswith('"', at):
            return self._string(at)
        if not self.text.startswith(("{", "["), at):
            return self._bare_value(at)
        return (len(path) < _TRIED_DEPTH and self._at_once(at, len(path))) or self._by_members(at, path)

    def _at_once(self, at: int, depth: int) -> tuple[Any, int] | None:
        try:
            value, end = _scan(self._scanned, at)
        except (ValueError, StopIteration, RecursionError):
            return None
        return (value, end) if _fast_parse_is_exact(value, self.text, at, end, depth) else None

    def _by_members(self, at: int, path: Path) -> tuple[Any, int]:
        if len(path) >= MAX_DEPTH:
            message = Message("the file is nested deeper than the limit of {limit} levels", limit=MAX_DEPTH)
            raise SyntaxFault(Offsets(at, at + 1), message)
        if self._scanned is self.text:
            self._scanned = _UncountedText(self.text)
        read = self._object if self.text[at] == "{" else self._list
        value, self.ends[at] = read(self.skip_space(at + 1), path)
        return value, self.ends[at]

    def _object(self, at: int, path: Path) -> tuple[dict[str, Any], int]:
        members: dict[str, Any] = {}
        places: dict[str, tuple[int, int]] = {}
        while not self.text.startswith("}", at):
            key, key_end, start = self.key(at)
            if key in places:
                earlier, later = Offsets(*places[key]), Offsets(at, key_end)
                self.duplicate_keys.append(DuplicateKey((*path, key), earlier, later))
            places[key] = at, key_end
            members[key], end = self._value(start, (*path, key))
            at = self.next_member(end, "}")
        return members, at + 1

    def _list(self, at: int, path: Path) -> tuple[list[Any], int]:
        items: list[Any] = []
        while not self.text.startswith("]", at):
            item, end = self._value(at, (*path, len(items)))
            items.append(item)
            at = self.next_member(end, "]")
        return items, at + 1

    def _string(self, at: int) -> tuple[str, int]:
        try:
            value, end = scanstring(self._scanned, at + 1)
            value.encode()
        except ValueError as error:
            raise errors.bad_string(self.text, at, error) from None
        return value, end

    def _bare_value(self, at: int) -> tuple[Any, int]:
        token = _BARE_VALUE.match(self.text, at)
        if not token:
            self._fail(at, Message("a value"))
        word, end = token[0], token.end()
        if word in _KEYWORDS:
            return _KEYWORDS[word], end
        try:
            number = _number(word)
        except ValueError:
            raise SyntaxFault(Offsets(at, end), Message("this number is too large to store")) from None
        return int(word) if word.lstrip("-").isdigit() else number, end

    def _note(self, leniency: Leniency, start: int, end: int, mend: str) -> None:
        place = Offsets(start, end)
        self.deviations.setdefault(leniency, []).append(Deviation(place, place, mend))

    def _fail(self, at: int, expected: Message) -> NoReturn:
        raise errors.unexpected(self.text, at, expected)
