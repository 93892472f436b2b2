"""Finds the slots in a table's file.

Half a piece or half a key is no reference yet, and so is in no column. So the record is read again with
likely endings for what is being typed, until a declared reference has a name at the cursor.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import KEY, CopyOnWrite, Offsets, Path, Span, steps_of, value_at
from gdlint.documents.text import PLACEHOLDER, TextDocument, word_at
from gdlint.editing.slots import NAME_IN_CONDITION, Slot, Target, Typing
from gdlint.editing.trial import with_files
from gdlint.engine.unit import Unit
from gdlint.tables.declare.reference import OTHERS, Reference, ReferenceField
from gdlint.tables.extract.references import FieldReading
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.select.matches import Matches

_WORD = re.compile(r"\w*")
_NEXT_LETTERS = ("", "1", "a", "A")
_ENDINGS = (*"]})>\"'%$;", "}}", "]]", '")', "')", '"]', "']", ":1", ":1]", ":1}")
"""These may close an id in text, as the bracket of `[item:rope]` does."""
_SURROUNDING_TEXT = 1000
"""So many characters of code on each side of the cursor are read again."""


class _Hit(NamedTuple):
    """A hit is a name of a declared reference, at the cursor."""

    reference: Reference
    target: Target
    before: tuple[object, ...] = ()
    written_form: Callable[[Id], Id | None] | None = None


class _Guess(NamedTuple):
    """A guess is what a text may become."""

    text: str
    cursor: int
    letters: int
    """So many letters were put in at the cursor."""
    word_end: int | None = None
    """If an ending has replaced the rest of the text, the word at the cursor really ends here."""

    def piece(self, name: Span | Offsets) -> Offsets | None:
        """Returns where a name of the guess is in the real text, if it is at the cursor."""
        if not name.start <= self.cursor <= name.end - self.letters:
            return None
        return Offsets(name.start, name.end - self.letters if self.word_end is None else self.word_end)


def slots_in_value(unit: Unit, typing: Typing) -> Iterator[Slot]:
    probed = typing.probed
    hits = [
        hit
        for table_file in probed.tables
        if table_file.table.reads_values
        for declared in table_file.table.reference_fields
        for hit in _ValueReader(typing, table_file, declared).hits()
    ]
    own_tables = {table_file.table.name for table_file in probed.tables}
    needs_own_ids = any(own_tables.intersection(hit.reference.targets) for hit in hits)
    if needs_own_ids and typing.document.fault:
        unit = with_files(unit, [probed])
    for hit in hits:
        yield _slot(unit, probed.file_path, hit)


def slots_in_code(unit: Unit, file_path: str, offset: int) -> Iterator[Slot]:
    """Yields the slots in what a table's `find` reads as plain text."""
    file = unit.files[file_path]
    start = max(offset - _SURROUNDING_TEXT, 0)
    document = file.text_document
    text = document.text[start : offset + _SURROUNDING_TEXT]

    def target(guess: _Guess, guessed: TextDocument, path: Path) -> Target | None:
        piece = guess.piece(guessed.offsets(path))
        if piece is None:
            return None
        edit = TextEdit(start + piece.start, start + piece.end, "")
        return Target(document.text[edit.start : offset], lambda name: edit._replace(text=str(name)))

    for table in (table_file.table for table_file in file.tables if table_file.table.find):
        for guess in _guesses(text, offset - start, with_endings=True):
            guessed = document.with_text(guess.text)
            readings = map(TableFile(table, guessed).reading, table.reference_fields)
            hits = [hit for reading in readings for hit in _hits(reading, partial(target, guess, guessed))]
            if hits:
                yield from (_slot(unit, file_path, hit) for hit in hits)
                break


def slots_in_translation(unit: Unit, typing: Typing) -> Iterator[Slot]:
    """In another language's file, yields the slot for a key that the source language has at that place."""
    if KEY not in typing.probe.path or not unit.tables:
        return
    steps = tuple(steps_of(typing.probe.path))
    for table_file in typing.probed.tables:
        table = table_file.table
        if not (table_file.is_translation and table.has_template_id):
            continue
        for name in table.id_fields[0].select(Matches(table_file.source, [""], lambda index: steps)).values:
            space = unit.tables.model.namespace(table.name, table_file.file_path)
            yield Slot(unit.tables, [space], typing.target(), written_form=partial(_key_in, str(name)))


def _key_in(template: str, name: Id) -> str | None:
    """Returns the part of an id that stands where a template's value has the placeholder."""
    before, _, after = template.partition(PLACEHOLDER)
    text = str(name)
    if not (text.startswith(before) and text.endswith(after)):
        return None
    return text.removeprefix(before).removesuffix(after) or None


def cases_at(typing: Typing) -> Iterator[tuple[str, list[str]]]:
    """In the field that says what a reference refers to, yields each value with its tables."""
    steps = steps_of(typing.probe.path)
    for table_file in typing.probed.tables:
        record = table_file.record_holding(tuple(steps)) if table_file.table.reads_values else None
        if record is None:
            continue
        keys = [step for step in steps[len(table_file.records.path(record)) :] if isinstance(step, str)]
        for declared in table_file.table.reference_fields:
            selector = declared.field.selector
            if not (declared.by and selector and keys[-1:] == [declared.by.first_key]):
                continue
            named = [key for key in selector.keys if key]
            if selector.is_deep or keys[:-1] in (named, named[:-1]):
                cases = declared.cases.items()
                yield from ((word, case.targets if case else []) for word, case in cases if word != OTHERS)


def _slot(unit: Unit, file_path: str, hit: _Hit) -> Slot:
    assert unit.tables
    spaces = [unit.tables.model.namespace(table, file_path) for table in hit.reference.targets]
    mapping = hit.reference.holder.map
    words: dict[str, Id] = {word: name for word, name in mapping.items() if word != OTHERS}
    written_form = (lambda name: None) if OTHERS in mapping else hit.written_form
    return Slot(unit.tables, spaces, hit.target, hit.before, written_form, words)


def _guesses(text: str, cursor: int, with_endings: bool) -> Iterator[_Guess]:
    for letter in _NEXT_LETTERS:
        yield _Guess(text[:cursor] + letter + text[cursor:], cursor, len(letter))
    if with_endings:
        word_end = word_at(text, cursor, _WORD).end
        for ending in _ENDINGS:
            for letter in _NEXT_LETTERS[1:]:
                yield _Guess(text[:cursor] + letter + ending, cursor, len(letter), word_end)


def _hits(reading: FieldReading, target_at: Callable[[Path], Target | None]) -> Iterator[_Hit]:
    """`target_at` says whether a path is at the cursor, and how to type there."""
    for written in reading.written:
        names = written.names
        for index in () if written.reference.key else range(len(names.names)):
            if target := target_at(names.matches.path(index)):
                is_relative = names.written_form and reading.declared.is_relative
                form = partial(names.written_form, index) if names.written_form and is_relative else None
                yield _Hit(written.reference, target, (), form)
    groups = reading.declared.packing.groups if reading.declared.packing else set()
    for reference, mentions in reading.keyed.items():
        fields = [mentions.read(field, groups) for field in reference.key]
        for position, found in enumerate(fields):
            for index, mention in enumerate(found.records):
                if not reference.key[position].captures and (target := target_at(found.path(index))):
                    before = (earlier.by_record(len(mentions))[mention] for earlier in fields[:position])
                    yield _Hit(reference, target, tuple(before))


class _ValueReader:
    """Reads one declared field in the records round the cursor."""

    def __init__(self, typing: Typing, table_file: TableFile, declared: ReferenceField) -> None:
        self._typing, self._table_file, self._declared = typing, table_file, declared
        self._steps = tuple(steps_of(typing.probe.path))
        """This is the path of what is typed, in the last reading."""
        self._is_key = KEY in typing.probe.path
        depths = range(len(self._steps) + 1)
        self._record_depths = [depth for depth in depths if self._steps[:depth] in table_file.record_at]

    def hits(self) -> list[_Hit]:
        declared = self._declared
        is_condition = declared.logic is not None and declared.logic.is_text
        if not self._record_depths:
            return []
        if declared.packing or is_condition:
            return self._in_pieces(NAME_IN_CONDITION if is_condition else _WORD)
        return self._in_whole_value()

    def _in_whole_value(self) -> list[_Hit]:
        declared, target = self._declared, self._typing.target()
        # The stand-in must be read as the typed value would: past `map`, and as a path from the same start.
        stand_in = next((word for word, name in declared.map.items() if word != OTHERS and name != ""), None)
        if declared.is_relative or stand_in is None:
            stand_in = f"/{PLACEHOLDER}" if self._typing.text.startswith("/") else PLACEHOLDER
        reading = self._read(stand_in)
        hits = list(_hits(reading, lambda path: target if self._is_here(path) else None))
        lacks_its_case = declared.by and any(self._is_here(fault.path) for fault in reading.faults)
        return hits or (self._any_reference(target) if lacks_its_case else [])

    def _in_pieces(self, letters: re.Pattern[str]) -> list[_Hit]:
        typing, packing = self._typing, self._declared.packing
        is_search = packing is not None and packing.is_search
        is_garbled = not is_search
        for guess in _guesses(typing.text, typing.cursor, with_endings=is_search):
            reading = self._read(guess.text)
            if hits := list(_hits(reading, partial(self._piece_at, guess))):
                return hits
            if guess.letters and not any(self._is_here(fault.path) for fault in reading.faults):
                is_garbled = False
        word = word_at(typing.text, typing.cursor, letters)
        return self._any_reference(typing.target(word)) if is_garbled else []

    def _any_reference(self, target: Target) -> list[_Hit]:
        return [_Hit(reference, target) for reference in self._declared.references]

    def _piece_at(self, guess: _Guess, path: Path) -> Target | None:
        if not self._is_here(path):
            return None
        span = path[-1] if isinstance(path[-1], Span) else Span(0, len(guess.text))
        piece = guess.piece(span)
        return self._typing.target(piece) if piece else None

    def _is_here(self, path: Path) -> bool:
        return tuple(steps_of(path)) == self._steps and (KEY in path) == self._is_key

    def _read(self, text: str) -> FieldReading:
        """Returns what the field would find if the value at the cursor were some text."""
        copy = CopyOnWrite(self._table_file.source.root)
        *to_holder, last = steps_of(self._typing.probe.path)
        if self._is_key:
            holder = copy.own(tuple(to_holder))
            holder[text] = holder.pop(last)
            self._steps = (*to_holder, text)
        else:
            copy.put(self._steps, text)
        source = self._table_file.source._replace(root=copy.root)
        paths = [self._steps[:depth] for depth in self._record_depths]
        rows = [value_at(copy.root, path) for path in paths]
        return self._table_file.read_in(self._declared, Matches(source, rows, paths.__getitem__))
