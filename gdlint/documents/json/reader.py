"""Reads JSON, strict or lenient.

A C parser gets the text first, and then the text without its deviations. Only if both fail do we step
through the members ourselves, and then only in the containers around what is wrong.
"""

import re
from json.decoder import scanstring  # type: ignore[attr-defined]
from typing import Any, NoReturn

from gdlint.documents.document import MAX_DEPTH, DuplicateKey, SyntaxFault, too_deep
from gdlint.documents.json import errors
from gdlint.documents.json.deviations import COMMENT, Deviations, Leniency, normalised
from gdlint.documents.json.exact import number, read_clean_value, scan
from gdlint.documents.paths import Offsets, Path
from gdlint.language.message import Message

_TRIED_DEPTH = 8
"""Every container around a deviation is read in vain by the C parser, so we stop trying it at this depth."""

_SPACE = re.compile(rf"[ \t\r\n]*(?:({COMMENT})(?:[ \t\r\n]+|{COMMENT})*+)?", re.DOTALL)
_PLAIN_KEY = re.compile(r'"([^"\\\x00-\x1f]*+)"[ \t\r\n]*+:[ \t\r\n]*+(?!/)')
_PLAIN_COMMA = re.compile(r",[ \t\r\n]*+(?![/\]}])")
_IDENTIFIER = re.compile(r"(?!\d)[\w$]+")
_BARE_VALUE = re.compile(
    r"(?:true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)(?![\w.+-])"
)
_STRING_WITH_RAW_CONTROLS = re.compile(r'"(?:[^"\\\x00-\x08\x0b\x0c\x0e-\x1f]++|\\.)*+"')
_AFTER_STRING = re.compile(r"[ \t]*+(?:[,:\]}\r\n，]|//|/\*|\Z)")
_RAW_CONTROLS = re.compile(r"[\t\r\n]+")
_KEYWORDS = {"true": True, "false": False, "null": None}


class _UncountedText(str):
    """`JSONDecodeError` counts lines from the start. Raised once a record, that would be quadratic."""

    __slots__ = ()

    def count(self, *_: object) -> int:
        return 0

    rfind = count


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.deviations: Deviations = {}
        self.aligned_text = text
        """The text with everything at the same offset, but without its deviations if that can be had."""
        self.duplicate_keys: list[DuplicateKey] = []
        self.ends: dict[int, int] = {}
        """From the start to the end of each value that the C parser cannot read."""
        self._scanned = text

    def read(self) -> Any:
        start = self.skip_space(0)
        if self.text.startswith(("{", "["), start):
            read = read_clean_value(self.text, start, 0) or self._read_normalised(start)
            value, end = read or self._by_members(start, ())
        else:
            value, end = self._value(start, ())
        end = self.skip_space(end)
        if end < len(self.text):
            self._fail(end, Message("the end of the file"))
        return value

    def _read_normalised(self, start: int) -> tuple[Any, int] | None:
        strict = normalised(self.text, start)
        read = strict and read_clean_value(strict.text, start, 0)
        if not strict or not read or strict.text[read[1] :].strip(" \t\r\n"):
            return None
        self.deviations = self.deviations | strict.deviations | self.deviations  # The first comment stays.
        if len(strict.text) == len(self.text):
            self.aligned_text = strict.text
        return read[0], len(self.text)

    def skip_space(self, at: int) -> int:
        space: re.Match[str] = _SPACE.match(self.text, at)  # type: ignore[assignment]
        if space.lastindex and Leniency.COMMENT not in self.deviations:
            self._note(Leniency.COMMENT, *space.span(1))
        return space.end()

    def skip_value(self, at: int) -> int:
        """Returns where a value ends, in a text that is known to be readable."""
        if at in self.ends:
            return self.ends[at]
        try:
            return int(scan(self._scanned, at)[1])
        except (ValueError, StopIteration):
            return self._value(at, ())[1]

    def key(self, at: int) -> tuple[str, int, int]:
        """Returns the key, its end, and the start of its value."""
        if plain := _PLAIN_KEY.match(self.text, at):
            return plain[1], plain.end(1) + 1, plain.end()
        if self.text.startswith('"', at):
            key, end = self._string(at)
        elif word := _IDENTIFIER.match(self.text, at):
            key, end = word[0], word.end()
            self._note(Leniency.UNQUOTED_KEY, at, end)
        else:
            self._fail(at, Message("a key in double quotes, or the closing }}"))
        colon = self.skip_space(end)
        if self.text.startswith("：", colon):
            self._note(Leniency.FULL_WIDTH, colon, colon + 1)
        elif not self.text.startswith(":", colon):
            raise errors.no_colon(self.text, at, key, colon)
        return key, end, self.skip_space(colon + 1)

    def next_member(self, end: int, closer: str) -> int:
        """Returns where the member after some end starts, or else where the closing bracket is."""
        if comma := _PLAIN_COMMA.match(self.text, end):
            return comma.end()
        at = self.skip_space(end)
        found = self.text[at : at + 1]
        if found == closer:
            return at
        if found in (",", "，"):
            if found == "，":
                self._note(Leniency.FULL_WIDTH, at, at + 1)
            after = self.skip_space(at + 1)
            if self.text.startswith(closer, after):
                self._note(Leniency.TRAILING_COMMA, at, at + 1)
            return after
        if not (found.isalnum() or found in ('"', "{", "[", "-", "_", "$")):
            self._fail(at, Message("a comma, or the closing {closer}", closer=closer))
        self._note(Leniency.MISSING_COMMA, end, at)
        return at

    def _value(self, at: int, path: Path) -> tuple[Any, int]:
        if self.text.startswith('"', at):
            return self._string(at)
        if not self.text.startswith(("{", "["), at):
            return self._bare_value(at)
        read = read_clean_value(self._scanned, at, len(path)) if len(path) < _TRIED_DEPTH else None
        return read or self._by_members(at, path)

    def _by_members(self, at: int, path: Path) -> tuple[Any, int]:
        if len(path) >= MAX_DEPTH:
            raise too_deep(Offsets(at, at + 1))
        if self._scanned is self.text:
            self._scanned = _UncountedText(self.text)
        read = self._object if self.text[at] == "{" else self._list
        value, self.ends[at] = read(self.skip_space(at + 1), path)
        return value, self.ends[at]

    def _object(self, at: int, path: Path) -> tuple[dict[str, Any], int]:
        members: dict[str, Any] = {}
        key_spans: dict[str, tuple[int, int]] = {}
        while not self.text.startswith("}", at):
            key, key_end, start = self.key(at)
            if key in key_spans:
                earlier, later = Offsets(*key_spans[key]), Offsets(at, key_end)
                self.duplicate_keys.append(DuplicateKey((*path, key), earlier, later))
            key_spans[key] = at, key_end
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
            return self._string_with_raw_controls(at, error)
        return value, end

    def _string_with_raw_controls(self, at: int, strict_error: ValueError) -> tuple[str, int]:
        """A string that lacks its closing quote runs on to the next opening one, and so text follows it."""
        string = _STRING_WITH_RAW_CONTROLS.match(self.text, at)
        has_line_break = string and ("\n" in string[0] or "\r" in string[0])
        if not string or (has_line_break and not _AFTER_STRING.match(self.text, string.end())):
            raise errors.bad_string(self.text, at, strict_error) from None
        try:
            value, end = scanstring(self._scanned, at + 1, False)
            value.encode()
        except ValueError as error:
            raise errors.bad_string(self.text, at, error) from None
        for control in _RAW_CONTROLS.finditer(self.text, at, end):
            self._note(Leniency.RAW_CONTROL, *control.span())
        self.ends[at] = end
        return value, end

    def _bare_value(self, at: int) -> tuple[Any, int]:
        token = _BARE_VALUE.match(self.text, at)
        if not token:
            self._fail(at, Message("a value"))
        word, end = token[0], token.end()
        if word in _KEYWORDS:
            return _KEYWORDS[word], end
        try:
            value = number(word)
        except ValueError:
            raise SyntaxFault(Offsets(at, end), Message("this number is too large to store")) from None
        return int(word) if word.lstrip("-").isdigit() else value, end

    def _note(self, leniency: Leniency, start: int, end: int) -> None:
        self.deviations.setdefault(leniency, []).append((start, end))

    def _fail(self, at: int, expected: Message) -> NoReturn:
        raise errors.unexpected(self.text, at, expected)
