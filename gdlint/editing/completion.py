"""What may be typed at a place: ids, keys and fixed values."""

import json
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple

from gdlint.core.ignores import IGNORE_KEY
from gdlint.core.shape import Json, listed
from gdlint.documents.document import Document
from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import KEY, Offsets, Path, steps_of
from gdlint.documents.text import PLACEHOLDER, Probe, TextDocument
from gdlint.editing.occurrences import Symbol, parts, title_of
from gdlint.editing.slots import Slot, slots
from gdlint.engine.file import File
from gdlint.engine.recognise import KIND_KEY
from gdlint.engine.unit import Unit
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.settings.registry import rules_by_name
from gdlint.settings.settings import NO_KIND

MOST_CHOICES = 1000
_MOST_NEIGHBOURS = 1000


class Sort(Enum):
    ID = "id"
    KEY = "key"
    VALUE = "value"


class Choice(NamedTuple):
    label: str
    sort: Sort
    edit: TextEdit
    detail: Message | None = None


def complete(unit: Unit, name: str, offset: int) -> tuple[list[Choice], bool]:
    """The choices, and whether they are all. Of very many ids, some that hold the typed text are given."""
    file = unit.files[name]
    if not (found := file.text_document.probe(offset)):
        return [], True
    probed = File(file.text_document.with_text(found.text), unit.settings)
    if probed.document.fault or not _holds_placeholder(probed.document, found.path):
        return [], True
    # The key that shows the file's kind may be the one being typed.
    probed.kind = probed.kind or file.kind
    completer = _Completer(file.text_document, offset, found, probed)
    choices: dict[str, Choice] = {}
    for choice in completer.choices(unit):
        choices.setdefault(choice.edit.text, choice)
    return list(choices.values()), completer.is_complete


def _holds_placeholder(document: Document, path: Path) -> bool:
    """It is lost under a key that is written again, or after the end of the outermost bracket."""
    if path[-1] is not KEY:
        return bool(document.written_at(path) == PLACEHOLDER)
    holder = document.written_at(path[:-2])
    return isinstance(holder, dict) and PLACEHOLDER in holder


def description(schema: Json) -> Message | None:
    return Message(schema["description"]) if "description" in schema else None


class _Completer:
    def __init__(self, document: TextDocument, offset: int, found: Probe, probed: File) -> None:
        self.is_complete = True
        self._document = document
        self._text, self._offset, self._found, self._probed = document.text, offset, found, probed
        self._is_key = found.path[-1] is KEY
        self._steps: Path = tuple(steps_of(found.path))
        self._holder: Any = probed.document.written_at(self._steps[:-1])

    def choices(self, unit: Unit) -> Iterator[Choice]:
        start, end = self._found.content
        id_slots = list(slots(unit, self._probed, self._text[start:end], self._offset - start))
        for slot in id_slots:
            yield from self._ids(slot)
        if not self._is_key:
            yield from self._values()
        elif not id_slots:
            yield from self._keys()

    def _ids(self, slot: Slot) -> Iterator[Choice]:
        field = len(slot.before)
        symbols: dict[str | int, Symbol] = {}
        for space in slot.namespaces:
            for symbol in (Symbol(space, number) for number in space.defined):
                fields = parts(symbol.name)
                if all(given in (None, own) for given, own in zip(slot.before, fields, strict=False)):
                    symbols.setdefault(fields[field], symbol)
        symbols.pop(PLACEHOLDER, None)
        if len(symbols) > MOST_CHOICES:
            self.is_complete = False
            start = self._found.content.start + (slot.piece.start if slot.piece else 0)
            typed = self._text[start : self._offset].casefold()
            holding = [name for name in symbols if typed in str(name).casefold()]
            holding.sort(key=lambda name: not str(name).casefold().startswith(typed))
            symbols = {name: symbols[name] for name in holding[:MOST_CHOICES]}
        for name, symbol in symbols.items():
            noun, title = symbol.namespace.noun, title_of(slot.unit, slot.design, symbol)
            detail = Message("{noun}: {title}", noun=noun, title=title) if title else noun
            if not (self._is_key and str(name) in self._holder):
                yield self._choice(name, Sort.ID, detail, slot.piece)

    def _keys(self) -> Iterator[Choice]:
        keys: Json = self._schema_at(self._steps[:-1]).get("properties", {})
        if self._probed.tables and self._steps[1:]:
            # A table has no schema of ours, so its other records show what a record may have.
            outer = self._probed.document.written_at(self._steps[:-2])
            neighbours = islice(outer.values() if isinstance(outer, dict) else outer, _MOST_NEIGHBOURS)
            keys = {key: {} for record in neighbours if isinstance(record, dict) for key in record} | keys
        for key, schema in keys.items():
            if key not in self._holder:
                yield self._choice(key, Sort.KEY, description(schema))

    def _values(self) -> Iterator[Choice]:
        if IGNORE_KEY in self._steps[-2:]:
            for name, rules in rules_by_name().items():
                yield self._choice(name, Sort.VALUE, rules[0][1].reason)
        schema = {"enum": [*KINDS, NO_KIND]} if self._steps == (KIND_KEY,) else self._schema_at(self._steps)
        truths = [True, False] if "boolean" in listed(schema.get("type")) else []
        # An example of a pattern, such as a date, shows a form and is no choice.
        examples = () if "pattern" in schema else schema.get("examples", ())
        for value in (*schema.get("enum", ()), *examples, *truths):
            yield self._choice(value, Sort.VALUE, description(schema))

    def _schema_at(self, path: Path) -> Json:
        return self._probed.kind.schema.at(path) if self._probed.kind else {}

    def _choice(
        self, value: object, sort: Sort, detail: Message | None, piece: Offsets | None = None
    ) -> Choice:
        label = value if isinstance(value, str) else json.dumps(value)
        return Choice(label, sort, self._document.completion(self._found, value, piece), detail)
