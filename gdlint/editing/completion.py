"""Works out what may be typed at a place in a design file: ids, keys and fixed values."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from gdlint.core.finding import Id
from gdlint.core.ignores import IGNORE_KEY
from gdlint.core.shape import Json
from gdlint.documents.document import Document
from gdlint.documents.paths import KEY, Path, steps_of
from gdlint.documents.text import PLACEHOLDER, TextDocument
from gdlint.editing.choices import Choice, Sort, description, distinct, fixed_values
from gdlint.editing.occurrences import Symbol, fields_of, title_of
from gdlint.editing.slots import Slot, Typing, slots_of_kind
from gdlint.editing.table_slots import cases_at, slots_in_code, slots_in_translation, slots_in_value
from gdlint.engine.file import File
from gdlint.engine.recognise import KIND_KEY
from gdlint.engine.unit import Unit
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.settings.registry import rules_by_name
from gdlint.settings.settings import NO_KIND

MOST_CHOICES = 1000
_MOST_NEIGHBOURS = 1000


def complete(unit: Unit, file_path: str, offset: int) -> tuple[list[Choice], bool]:
    """Returns the choices, and whether they are all. Of very many ids, some that fit are given."""
    if not isinstance(unit.files[file_path].document, TextDocument):
        return [], True
    slots = list(slots_in_code(unit, file_path, offset))
    typing = _typing_at(unit, file_path, offset)
    if typing:
        slots += [
            *slots_of_kind(unit, typing),
            *slots_in_value(unit, typing),
            *slots_in_translation(unit, typing),
        ]
    choices: list[Choice] = []
    is_complete = True
    for slot in slots:
        symbols = _symbols_for(slot)
        if len(symbols) > MOST_CHOICES:
            symbols, is_complete = _fitting(symbols, slot.target.typed), False
        choices += [_id_choice(slot, name, symbol) for name, symbol in symbols.items()]
    if typing and KEY in typing.probe.path:
        written = _holder(typing)
        choices = [choice for choice in (choices if slots else _keys(typing)) if choice.label not in written]
    elif typing:
        choices += _values(typing)
    return distinct(one for one in choices if one.edit.start <= offset <= one.edit.end), is_complete


def _typing_at(unit: Unit, file_path: str, offset: int) -> Typing | None:
    file = unit.files[file_path]
    document = file.text_document
    if not (document.is_parsed or document.fault):
        return None
    probe = document.probe(offset)
    if probe is None:
        return None
    probed = File(document.with_text(probe.text), unit.settings)
    if not (probed.document.is_parsed and _holds_placeholder(probed.document, probe.path)):
        return None
    # The key that shows the file's kind may be the one being typed.
    probed.kind = probed.kind or file.kind
    return Typing(document, offset, probe, probed)


def _holds_placeholder(document: Document, path: Path) -> bool:
    """It is lost under a key that is written again, or after the end of the outermost bracket."""
    if path[-1] is not KEY:
        return bool(document.written_at(path) == PLACEHOLDER)
    holder = document.written_at(path[:-2])
    return isinstance(holder, dict) and PLACEHOLDER in holder


def _symbols_for(slot: Slot) -> dict[Id, Symbol]:
    """Returns each thing that may be typed, with the id that it would mean."""
    field = len(slot.before)
    symbols: dict[Id, Symbol] = {}
    for space in slot.namespaces:
        matching = space.index.matching
        for word, meant in slot.words.items():
            if (number := space.find(meant, as_text=True)) is not None:
                symbols.setdefault(word, Symbol(space, number))
        for name, number in sorted(space.numbers.items(), key=lambda pair: pair[1]):
            assert name is not None
            fields = fields_of(matching.qualified(name) if ":" in slot.target.typed else name)
            pairs = zip(slot.before, fields, strict=False)
            if field < len(fields) and all(given is None or str(given) == str(own) for given, own in pairs):
                typed = slot.written_form(name) if slot.written_form else fields[field]
                if typed is not None and typed != PLACEHOLDER:
                    symbols.setdefault(typed, Symbol(space, number))
    return symbols


def _fitting(symbols: dict[Id, Symbol], typed: str) -> dict[Id, Symbol]:
    typed = typed.casefold()
    holding = [name for name in symbols if typed in str(name).casefold()]
    holding.sort(key=lambda name: not str(name).casefold().startswith(typed))
    return {name: symbols[name] for name in holding[:MOST_CHOICES]}


def _id_choice(slot: Slot, name: Id, symbol: Symbol) -> Choice:
    noun, title = symbol.namespace.noun, title_of(slot.design, symbol)
    detail = Message("{noun}: {title}", noun=noun, title=title) if title else noun
    return Choice.of(name, Sort.ID, slot.target.write, detail)


def _holder(typing: Typing, levels_up: int = 1) -> Any:
    return typing.probed.document.written_at(tuple(steps_of(typing.probe.path)[:-levels_up]))


def _keys(typing: Typing) -> Iterator[Choice]:
    steps = steps_of(typing.probe.path)
    keys: Json = _schema_at(typing, tuple(steps[:-1])).get("properties", {})
    if typing.probed.tables and len(steps) > 1:
        # A table has no schema of ours, so its other records show what a record may have.
        outer = _holder(typing, levels_up=2)
        neighbours = islice(outer.values() if isinstance(outer, dict) else outer, _MOST_NEIGHBOURS)
        keys = {key: {} for record in neighbours if isinstance(record, dict) for key in record} | keys
    for key, schema in keys.items():
        yield Choice.of(key, Sort.KEY, typing.target().write, description(schema))


def _values(typing: Typing) -> Iterator[Choice]:
    steps, write = tuple(steps_of(typing.probe.path)), typing.target().write
    if IGNORE_KEY in steps[-2:]:
        for name, [(_, rule), *_] in rules_by_name().items():
            yield Choice.of(name, Sort.VALUE, write, rule.reason)
    schema = {"enum": [*KINDS, NO_KIND]} if steps == (KIND_KEY,) else _schema_at(typing, steps)
    for value in fixed_values(schema):
        yield Choice.of(value, Sort.VALUE, write, description(schema))
    for word, tables in cases_at(typing):
        is_number = word.isascii() and word.isdigit() and typing.probe.token == typing.probe.content
        yield Choice.of(
            int(word) if is_number else word, Sort.VALUE, write, Message("{tables}", tables=tables)
        )


def _schema_at(typing: Typing, path: Path) -> Json:
    kind = typing.probed.kind
    return kind.schema.at(path) if kind else {}
