"""Finds the pieces of a file that spell ids, and those that the cursor is on."""

from collections.abc import Iterator
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.documents.document import Document
from gdlint.documents.paths import KEY, Offsets, Path, Place, Span, is_in_plain_text, steps_of
from gdlint.documents.text import TextDocument
from gdlint.editing.occurrences import Occurrence, candidates_in, definitions_in, fields_of, readable_designs
from gdlint.engine.unit import Unit

_LONGEST_NAME = 300
"""In plain text, a name is looked for this far on each side of the cursor."""


class Token(NamedTuple):
    """A token says where one field of an id is written."""

    occurrence: Occurrence
    field: int
    place: Place

    @property
    def name(self) -> str | int:
        """This is the field's value in the id."""
        return fields_of(self.occurrence.name)[self.field]

    @property
    def is_borrowed(self) -> bool:
        """This says whether the field is read in an object around the record, as `^id` is."""
        return len(steps_of(self.place.path)) < len(steps_of(self.occurrence.place.path))


def tokens_of(occurrence: Occurrence) -> Iterator[Token]:
    for field, place in enumerate(occurrence.field_places):
        if place:
            yield Token(occurrence, field, place)


def written_value(document: Document, path: Path) -> object:
    """Returns the key, the value or the piece of text that a path leads to."""
    is_raw = is_in_plain_text(path) or any(isinstance(step, Offsets) for step in path)
    if is_raw and isinstance(document, TextDocument):
        return document.text[slice(*document.offsets(path))]
    value = steps_of(path)[-1] if KEY in path else document.written_at(path)
    if path and isinstance(span := path[-1], Span):
        return str(value)[span.start : span.end]
    return value


def tokens_at(unit: Unit, file_path: str, offset: int) -> list[Token]:
    """Returns several for an id that also refers to another table, or that two tables read."""
    document = unit.files[file_path].document
    if document.fault or not isinstance(document, TextDocument):
        return []
    cursor = _Cursor(document, offset)
    found: list[Token] = []
    for design in readable_designs(unit, file_path):
        candidates = candidates_in(design, file_path, cursor.may_spell)
        found += cursor.choose([token for occurrence in candidates for token in tokens_of(occurrence)])
        if cursor.is_on_container and not found:
            # An id that comes from the file's path is defined by a record that does not hold it.
            found += cursor.choose([Token(one, 0, one.place) for one in definitions_in(design, file_path)])
    own = [token for token in found if not token.is_borrowed] or found[:1]
    # Heirs share the reference that they inherit.
    distinct: dict[object, Token] = {}
    for token in own:
        distinct.setdefault(token.occurrence.symbol or token.occurrence.name, token)
    return list(distinct.values())


class _Cursor:
    def __init__(self, document: TextDocument, offset: int) -> None:
        self._document = document
        self._offset = offset
        path = document.path_at(offset)
        self._steps = steps_of(path)
        self._is_on_key = KEY in path
        value = written_value(document, path)
        self.is_on_container = document.is_parsed and isinstance(document.written_at(path), dict | list)
        if not document.is_parsed:
            self._text = document.text[max(offset - _LONGEST_NAME, 0) : offset + _LONGEST_NAME]
        else:
            self._text = "" if isinstance(value, dict | list) else str(value)

    def may_spell(self, name: Id) -> bool:
        """A name may be a piece of the text here, or a template's work on the key here."""
        return any(
            field in self._text or (self._is_on_key and self._text in field)
            for field in map(str, fields_of(name))
        )

    def choose(self, tokens: list[Token]) -> list[Token]:
        """Returns the tokens that the cursor is on. Paths are compared first, as locating is slow."""
        tokens = [token for token in tokens if token.place.file == self._document.file_path]
        near = [
            token
            for token in tokens
            if is_in_plain_text(token.place.path) or steps_of(token.place.path) == self._steps
        ]
        if not near:
            # A format may let one written value stand at several paths.
            near = [token for token in tokens if steps_of(token.place.path)[-1:] == self._steps[-1:]]
        return list(filter(self._is_on, near))

    def _is_on(self, token: Token) -> bool:
        occurrence = token.occurrence
        place = token.place
        if occurrence.column.piece_address:
            place = occurrence.design.place(occurrence.column.mark(occurrence.position))
        start, end = self._document.offsets(place.path)
        return start <= self._offset <= end


def name_offsets(document: TextDocument, path: Path) -> Offsets:
    """Returns the characters of a name, without any quotes around it."""
    start, end = document.offsets(path)
    name = str(written_value(document, path))
    inside = document.text.find(name, start, end)
    return Offsets(start, end) if inside < 0 else Offsets(inside, inside + len(name))
