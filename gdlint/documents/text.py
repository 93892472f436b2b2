"""A document that is text, and so can be edited and shown in an editor."""

import json
import re
from abc import abstractmethod
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from gdlint.documents.document import Document, Location, SyntaxFault
from gdlint.documents.edits import Edit, Replace, TextEdit
from gdlint.documents.lines import Lines
from gdlint.documents.paths import KEY, Offsets, Path, Span, TextMatch, is_in_plain_text
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.language.message import Message, UserError

EXCERPT_MARGIN = 120
"""An excerpt has up to so many characters of its line before the start, and twice as many after it."""

PLACEHOLDER = "gdlint_cursor_placeholder"
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


class Probe(NamedTuple):
    """A file that is being typed, made readable, with `PLACEHOLDER` where the cursor is."""

    token: Offsets
    """What is being typed, with its quotes."""
    content: Offsets
    """The same, without them."""
    text: str
    path: Path
    """The placeholder's path in that text."""


def decode(data: bytes, errors: str = "strict") -> str:
    return data.decode(json.detect_encoding(data), errors)


def encode_like(original: bytes, text: str) -> bytes:
    """Returns text in the encoding of the original, with its byte order mark if it had one."""
    for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8"):
        if original.startswith("\ufeff".encode(codec)):
            return f"\ufeff{text}".encode(codec)
    return text.encode(json.detect_encoding(original))


def is_encoding(name: str) -> bool:
    try:
        b"a\xff".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True


def forbidden_character(text: str, at: int) -> SyntaxFault:
    message = Message("the invisible character U+{code} is not allowed here", code=f"{ord(text[at]):04X}")
    return SyntaxFault(Offsets(at, at + 1), message, Message("delete it, or type a plain space"))


def merge_conflict(at: Offsets) -> SyntaxFault:
    help = Message("keep one side, and delete the lines with <<<<<<<, ======= and >>>>>>>")
    return SyntaxFault(at, Message("the file has an unresolved merge conflict"), help)


def refuse_stray_marks(text: str) -> None:
    """Raises `SyntaxFault` for what a merge leaves in a file, or a paste from Markdown."""
    if text.startswith("```"):
        message = Message("``` is a Markdown fence, and no part of the data")
        raise SyntaxFault(Offsets(0, 3), message, Message("delete the lines with ```"))
    if "<<<<<<< " in text and (mark := re.search("^<{7}(?= )", text, re.MULTILINE)):
        raise merge_conflict(Offsets(*mark.span()))


def start_of_line(text: str, offset: int) -> int:
    return max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1


def end_of_line(text: str, offset: int) -> int:
    line_break = _LINE_BREAK.search(text, offset)
    return line_break.start() if line_break else len(text)


def word_at(text: str, offset: int, letters: re.Pattern[str]) -> Offsets:
    """Returns the run of some letters that an offset lies in."""
    before = letters.match(text[max(offset - 200, 0) : offset][::-1])
    after = letters.match(text, offset)
    return Offsets(offset - (before.end() if before else 0), after.end() if after else offset)


def span_among(text: str, content: Offsets, visible: re.Pattern[str], value: str, span: Span) -> Offsets:
    """Returns where a span of a value is written, in a format that escapes text and folds white space.

    The group of `visible` matches whatever stands for one character that is not white space.
    """
    if text[content.start : content.end] == value:
        return Offsets(content.start + span.start, content.start + span.end)
    first, end = (len("".join(value[:index].split())) for index in span)
    characters = list(islice((found for found in visible.finditer(text, *content) if found[1]), first, end))
    return Offsets(characters[0].start(), characters[-1].end()) if characters else content


class TextDocument(Document):
    nests_by_indent = False
    """True where a key at the start of a line is surely at the top level, even in a broken file."""

    def __init__(self, file_path: str, data: bytes | str, reading: Reading = BY_SUFFIX) -> None:
        super().__init__(file_path, data, reading)
        self._encoding: str | None = None
        """It is set only for a file that is read in a stated encoding."""
        if isinstance(data, str):
            self.text, self._first_bytes = data.removeprefix("\ufeff"), b""
        else:
            self.text, self._first_bytes = self._decode(data), data[:4]

    @abstractmethod
    def _token(self, path: Path) -> Offsets:
        """Returns the characters that `locate` marks."""

    def extent(self, path: Path) -> Offsets:
        """Returns all the characters of a value, with its key."""
        return self.offsets(path)

    def path_at(self, offset: int) -> Path:
        """Returns the innermost value at an offset. The path ends in `KEY` if the offset is on its key."""
        return ()

    def probe(self, offset: int) -> Probe | None:
        """Returns None where nothing can be completed, as in a comment."""
        return None

    def completion(self, probe: Probe, value: object, piece: Offsets | None = None) -> TextEdit:
        """Returns the edit that types a value at a probe, or into one piece of the probe's content."""
        start, end = probe.content
        if piece:
            start, end = start + piece.start, start + piece.end
        return TextEdit(start, end, str(value))

    def _edit(self, edit: Edit) -> TextEdit | None:
        """Returns the edit in this format's quoting and layout, or None if the format cannot make it."""
        return None

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def line_end(self) -> str:
        first = _LINE_BREAK.search(self.text)
        return first[0] if first else "\n"

    def offsets(self, path: Path) -> Offsets:
        if path and isinstance(path[-1], Offsets):
            return path[-1]
        if path and isinstance(path[0], TextMatch):
            return _offsets_in_match(path[0], path[1:])
        return self._token(path)

    def locate(self, path: Path) -> Location:
        offsets = self.offsets(path)
        start, end = self.lines.position(offsets.start), self.lines.position(offsets.end)
        first = offsets.start - min(start.column - 1, EXCERPT_MARGIN)
        excerpt = self.text[first : offsets.start + 2 * EXCERPT_MARGIN]
        return Location(self.file_path, path, offsets, start, end, excerpt)

    def text_edit(self, edit: Edit) -> TextEdit | None:
        """Returns an edit that keeps the rest of the file byte for byte, or None if there is none."""
        is_raw = is_in_plain_text(edit.path) or (edit.path and isinstance(edit.path[-1], Offsets))
        if is_raw and isinstance(edit, Replace):
            return TextEdit(*self.offsets(edit.path), str(edit.value))
        return self._edit(edit)

    def encode(self, text: str) -> bytes:
        """Returns new text for this file, in the encoding that it was read in."""
        if not self._encoding:
            return encode_like(self._first_bytes, text)
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError as error:
            message = Message(
                "{path} is in {encoding}, which has no {character!r}",
                path=self.file_path,
                encoding=self._encoding,
                character=text[error.start],
            )
            raise UserError(message) from None

    def with_text(self, text: str) -> Self:
        later = type(self)(self.file_path, text, self.reading)
        later.follow(self)
        return later

    def may_contain(self, key: str) -> bool:
        # Any other key may be written with escapes.
        return not key.isidentifier() or key in self.text or "\\u" in self.text

    def _most_mentions(self, key: str) -> int:
        return self.text.count(key)

    def _line_break_before(self, offset: int) -> str:
        """Returns the line break and the indent before an offset, or "" if more stands on its line."""
        found = re.search(r"(\r\n|\r|\n)[ \t]*\Z", self.text[max(offset - 200, 0) : offset])
        return found[0] if found else ""

    def _probe_with(self, written: str, token: Offsets, content: Offsets) -> Probe | None:
        """Returns the probe with `written` for a token, if the placeholder is then a whole key or value."""
        probed = self.with_text(self.text[: token.start] + written + self.text[token.end :])
        probed.parse()
        path = probed.path_at(token.start + written.index(PLACEHOLDER) + 1)
        holds_it = path[-2:] == (PLACEHOLDER, KEY) or probed.written_at(path) == PLACEHOLDER
        return Probe(token, content, probed.text, path) if path and holds_it else None

    def _stated_encoding(self, data: bytes) -> str | None:
        return self.reading.encoding

    def _decode(self, data: bytes) -> str:
        if not data.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
            self._encoding = self._stated_encoding(data)
        encoding = self._encoding or json.detect_encoding(data)
        try:
            return data.decode(encoding)
        except UnicodeError:
            text = data.decode(encoding, "replace")
        at = max(text.find("\ufffd"), 0)
        if self._encoding:
            message = Message("the file is not in the encoding {name!r}", name=encoding)
            help = Message('correct "encoding", or save the file in that encoding')
        else:
            message = Message("the file is not UTF-8 or UTF-16 text: it may be GBK, Shift JIS or binary")
            help = Message('save the file as UTF-8, or give it a [[read]] entry with encoding = "gb18030"')
        self.fault = SyntaxFault(Offsets(at, at + 1), message, help)
        return text


def _offsets_in_match(match: TextMatch, rest: Path) -> Offsets:
    if not rest:
        return match.whole
    group = dict(match.groups).get(str(rest[0]), match.whole)
    if isinstance(span := rest[-1], Span):
        return Offsets(group.start + span.start, group.start + span.end)
    return group
