"""A JSON file."""

import json
import re
from functools import cached_property
from typing import Any

from gdlint.documents.document import Flaw, SyntaxFault
from gdlint.documents.edits import Add, Edit, Replace, TextEdit
from gdlint.documents.json import errors
from gdlint.documents.json.locator import Locator
from gdlint.documents.json.reader import Deviation, Leniency, Reader
from gdlint.documents.paths import KEY, Offsets, Path, Span
from gdlint.documents.text import Probe, TextDocument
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
}


class JsonDocument(TextDocument):
    @cached_property
    def reader(self) -> Reader:
        return Reader(self.text)

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.reader, self._written)

    def _read(self) -> Any:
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
            fault = errors.unexpected(self.text, full_width[0].at.start, Message("a value"))
            fault.repairs = _repairs(full_width)
            raise fault from None

    def deviations(self) -> list[Flaw]:
        is_jsonc = self.file_path.lower().endswith(".jsonc")
        return [
            _flaw(leniency, deviations)
            for leniency, deviations in self.reader.deviations.items()
            if not (is_jsonc and leniency in _ALLOWED_IN_JSONC)
        ]

    def _token(self, path: Path) -> Offsets:
        return self.locator.token(path) if self.is_parsed else Offsets(0, 0)

    def extent(self, path: Path) -> Offsets:
        member = self.locator.member(path)
        return Offsets(member.first, self.locator.end(member))

    def path_at(self, offset: int) -> Path:
        return self.locator.path_at(offset) if self.is_parsed else ()

    def probe(self, offset: int) -> Probe | None:
        from gdlint.documents.json.half_typed import probe

        return probe(self.text, offset)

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
        indent = re.search(r"(\r\n|\r|\n)[ \t]*\Z", self.text[max(last.first - 200, 0) : last.first])
        end = locator.end(last)
        return TextEdit(end, end, f",{indent[0] if indent else ' '}{new}")


def _flaw(leniency: Leniency, deviations: list[Deviation]) -> Flaw:
    what, help = _WORDS[leniency]
    return Flaw(
        (deviations[0].at,),
        Message("a strict JSON loader fails on {what}", what=what),
        help,
        label=Message("the first of {count}", count=len(deviations)) if len(deviations) > 1 else None,
        subject=leniency.value,
        repairs=[] if leniency is Leniency.COMMENT else _repairs(deviations),
    )


def _repairs(deviations: list[Deviation]) -> list[Edit]:
    return [Replace((deviation.wrong,), deviation.mend) for deviation in deviations]


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
