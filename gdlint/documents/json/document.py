"""A JSON file."""

import json
import re
from codecs import BOM_UTF8
from functools import cached_property
from typing import Any

from gdlint.documents.document import Document, Flaw, SyntaxFault
from gdlint.documents.edits import Add, Edit, Replace, TextEdit, joined
from gdlint.documents.json import errors
from gdlint.documents.json.deviations import Deviations, Leniency, mend, mending_edits, without_comments
from gdlint.documents.json.edited import read_edited
from gdlint.documents.json.exact import read_clean_bytes
from gdlint.documents.json.locator import Locator
from gdlint.documents.json.reader import Reader
from gdlint.documents.paths import KEY, Offsets, Path, Span
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.documents.text import PLACEHOLDER, Probe, TextDocument
from gdlint.language.message import Message

_ALLOWED_IN_JSONC = (Leniency.COMMENT, Leniency.TRAILING_COMMA)
_WORDS = {
    Leniency.COMMENT: (
        Message("a comment"),
        Message('move it into a key such as "note", or name the file .jsonc'),
    ),
    Leniency.TRAILING_COMMA: (Message("a comma before a closing bracket"), Message("delete the comma")),
    Leniency.MISSING_COMMA: (Message("a missing comma"), Message("add a comma before this")),
    Leniency.UNQUOTED_KEY: (Message("a key without quotes"), Message("put the key in double quotes")),
    Leniency.RAW_CONTROL: (Message("a raw line break or tab in text"), Message("write it as \\n or \\t")),
}

_MOST_SEPARATE_REPAIRS = 200
"""More are made as one edit, as each costs time in every step on its way."""


class JsonDocument(TextDocument):
    def __init__(self, file_path: str, data: bytes | str, reading: Reading = BY_SUFFIX) -> None:
        super().__init__(file_path, data, reading)
        self._utf8: bytes | None = None
        if (
            isinstance(data, bytes)
            and not reading.encoding
            and json.detect_encoding(data).startswith("utf-8")
        ):
            self._utf8 = data.removeprefix(BOM_UTF8)
        self._is_clean = False
        self._earlier: JsonDocument | None = None

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        """A clean file's text is dropped once it is parsed, as it is large and few runs need it."""
        return (self._utf8 or b"").decode()

    @cached_property
    def reader(self) -> Reader:
        return Reader(without_comments(self.text, self.reading.layout_of("").comment))

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.reader, self._written)

    def follow(self, earlier: Document) -> None:
        if isinstance(earlier, JsonDocument) and earlier._is_clean:
            self._earlier = earlier

    def _read(self) -> Any:
        earlier, self._earlier = self._earlier, None
        if earlier and (edited := read_edited(earlier.locator, self.reader)):
            self._is_clean, self.locator = True, edited.locator
            return edited.value
        if clean := read_clean_bytes(self._utf8 or self.text.encode(errors="surrogatepass")):
            self._is_clean = True
            if self._utf8:
                del self.text
            return clean[0]
        self._utf8 = None
        try:
            value = self.reader.read()
        except SyntaxFault:
            self._refuse_full_width()
            raise
        self._refuse_full_width()
        self.duplicate_keys = self.reader.duplicate_keys
        return value

    def _refuse_full_width(self) -> None:
        """The reader goes on past full-width punctuation, so that one fix can mend all of it."""
        if full_width := self.reader.deviations.get(Leniency.FULL_WIDTH):
            fault = errors.unexpected(self.text, full_width[0][0], Message("a value"))
            fault.repairs = self._repairs({Leniency.FULL_WIDTH: full_width})
            raise fault from None

    def deviations(self) -> list[Flaw]:
        if self._is_clean:
            return []
        allowed = _ALLOWED_IN_JSONC if self.file_path.lower().endswith(".jsonc") else ()
        found = {
            leniency: spans for leniency, spans in self.reader.deviations.items() if leniency not in allowed
        }
        are_many = sum(map(len, found.values())) > _MOST_SEPARATE_REPAIRS
        shared = self._repairs(found) if are_many else []
        return [
            self._flaw(leniency, spans, shared if are_many else self._repairs({leniency: spans}))
            for leniency, spans in found.items()
        ]

    def _flaw(self, leniency: Leniency, spans: list[tuple[int, int]], repairs: list[Edit]) -> Flaw:
        what, help = _WORDS[leniency]
        at = Offsets(*spans[0])
        if leniency is Leniency.MISSING_COMMA:
            if not mend(self.text, leniency, *at):
                help = Message(
                    'add a comma if these are two values, or else make them one: write " in text as \\"'
                )
            at = Offsets(at.end, errors.token_end(self.text, at.end))
        can_be_mended = any(mend(self.text, leniency, *span) for span in spans)
        return Flaw(
            (at,),
            Message("a strict JSON loader fails on {what}", what=what),
            help,
            label=Message("the first of {count}", count=len(spans)) if len(spans) > 1 else None,
            subject=leniency.value,
            repairs=repairs if can_be_mended else [],
        )

    def _repairs(self, deviations: Deviations) -> list[Edit]:
        edits = mending_edits(self.text, deviations)
        if len(edits) > _MOST_SEPARATE_REPAIRS:
            edits = [joined(self.text, edits)]
        return [Replace((Offsets(edit.start, edit.end),), edit.text) for edit in edits]

    def may_contain(self, key: str) -> bool:
        if not (self._utf8 and self._is_clean):
            return super().may_contain(key)
        return not key.isidentifier() or key.encode() in self._utf8 or b"\\u" in self._utf8

    def _most_mentions(self, key: str) -> int:
        return self._utf8.count(key.encode()) if self._utf8 else super()._most_mentions(key)

    def _token(self, path: Path) -> Offsets:
        return self.locator.token(path) if self.is_parsed else Offsets(0, 0)

    def extent(self, path: Path) -> Offsets:
        member = self.locator.member(path)
        return Offsets(member.first, self.locator.end(member))

    def path_at(self, offset: int) -> Path:
        return self.locator.path_at(offset) if self.is_parsed else ()

    def probe(self, offset: int) -> Probe | None:
        from gdlint.documents.json.half_typed import mended_probe, token_at

        if not (typed := token_at(self.text, offset)):
            return None
        # Mending steps through every record, and a sound file needs none.
        probe = self._probe_with(f'"{PLACEHOLDER}"', *typed) if self._is_clean else None
        return probe or mended_probe(self.text, *typed)

    def completion(self, probe: Probe, value: object, piece: Offsets | None = None) -> TextEdit:
        is_key = probe.path[-1] is KEY
        text = _to_json(str(value) if piece or is_key else value)
        if piece and probe.token != probe.content:
            return super().completion(probe, text[1:-1], piece)
        if is_key and not re.compile(r"\s*[:：]").match(self.text, probe.token.end):
            text += ": "
        return TextEdit(*probe.token, text)

    def _edit(self, edit: Edit) -> TextEdit:
        return self._replace(edit) if isinstance(edit, Replace) else self._add(edit)

    def _replace(self, edit: Replace) -> TextEdit:
        last_step = edit.path[-1]
        if isinstance(last_step, Span):
            text = _to_json(str(edit.value))[1:-1]
        else:
            text = _to_json(str(edit.value) if last_step is KEY else edit.value)
        return TextEdit(*self.offsets(edit.path), text)

    def _add(self, edit: Add) -> TextEdit:
        """Lays the new member out as the last one is: on a line of its own, or beside it."""
        locator = self.locator
        holder = locator.member(edit.path)
        if edit.key is not None and edit.key in holder.value:
            present = locator.member((*edit.path, edit.key))
            return TextEdit(present.start, locator.end(present), _to_json(edit.value))
        new = _to_json(edit.value) if edit.key is None else f"{_to_json(edit.key)}: {_to_json(edit.value)}"
        if not holder.value:
            return TextEdit(holder.start + 1, holder.start + 1, new)
        steps: Path = (len(holder.value) - 1,) if edit.key is None else tuple(holder.value)
        last = max((locator.member((*edit.path, step)) for step in steps), key=lambda member: member.start)
        end = locator.end(last)
        return TextEdit(end, end, f",{self._line_break_before(last.first) or ' '}{new}")


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
