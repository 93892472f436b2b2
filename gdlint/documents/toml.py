"""A TOML file. Only settings are read in this format."""

import json
import re
import tomllib
from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson

from gdlint.documents.document import SyntaxFault
from gdlint.documents.edits import Edit, Replace, TextEdit
from gdlint.documents.paths import KEY, Offsets, Path, Span, steps_of
from gdlint.documents.text import TextDocument, forbidden_character, refuse_stray_marks
from gdlint.language.message import Message

if TYPE_CHECKING:
    from gdlint.documents.toml_spans import Spans


class TomlDocument(TextDocument):
    @cached_property
    def _toml(self) -> str:
        """A lone CR ends a line for us, though not in TOML."""
        return re.sub("\r(?!\n)", "\n", self.text)

    def _read(self) -> Any:
        try:
            # Through JSON, so that dates and `inf` become values that a schema can judge.
            return orjson.loads(orjson.dumps(tomllib.loads(self._toml)))
        except (ValueError, RecursionError, orjson.JSONEncodeError) as error:
            refuse_stray_marks(self.text)
            raise self._explain(str(error)) from None

    def _explain(self, reason: str) -> SyntaxFault:
        at = len(self.text.rstrip())
        if position := re.search(r" \(at line (\d+), column (\d+)\)", reason):
            line_starts = [0, *(found.end() for found in re.finditer("\r\n?|\n", self.text))]
            at = line_starts[int(position[1]) - 1] + int(position[2]) - 1
            reason = reason[: position.start()]
        if re.match(r"[^\S\x00-\x7f]|[\u200b\ufeff]", self.text[at:]):
            return forbidden_character(self.text, at)
        help = None
        if self.text.startswith(tuple("“”‘’，＝［］【】"), at):
            help = Message("switch the input method to English, and type it again")
        elif re.match(r"[^\W\x00-\x7f]", self.text[at:]):
            word = re.findall(r"[\w-]*\Z", self.text[max(at - 80, 0) : at])[0]
            word += re.findall(r"[\w-]*", self.text[at : at + 80])[0]
            help = Message("put a word that is not plain English in quotes: {word!r}", word=word)
        elif "\\" in self.text[max(at - 2, 0) : at + 1]:
            help = Message("write a backslash as \\\\, or use / in a path")
        message = Message("this is not valid TOML: {reason}", reason=reason)
        return SyntaxFault(Offsets(at, min(at + 1, len(self.text))), message, help)

    @cached_property
    def spans(self) -> "Spans":
        from gdlint.documents.toml_spans import Spans

        return Spans(self._toml)

    def _token(self, path: Path) -> Offsets:
        steps = tuple(steps_of(path))
        written = self.spans.nearest(steps)
        is_scalar = written.steps == steps and not isinstance(self.written_at(path), dict | list)
        if written.value and is_scalar and KEY not in path:
            return self._narrowed(written.value, path)
        return written.key or written.value or Offsets(0, 0)

    def _narrowed(self, string: Offsets, path: Path) -> Offsets:
        """Returns the path's `Span` within a string, unless escapes have moved it."""
        span = path[-1]
        if isinstance(span, Span) and self.text[string.start + 1 : string.end - 1] == self.written_at(path):
            return Offsets(string.start + 1 + span.start, string.start + 1 + span.end)
        return string

    def _edit(self, edit: Edit) -> TextEdit | None:
        if not isinstance(edit, Replace) or isinstance(edit.path[-1], Span):
            return None
        if edit.path[-1] is KEY and re.fullmatch(r"[\w-]+", str(edit.value), re.ASCII):
            return TextEdit(*self.offsets(edit.path), str(edit.value))
        return TextEdit(*self.offsets(edit.path), json.dumps(edit.value, ensure_ascii=False))
