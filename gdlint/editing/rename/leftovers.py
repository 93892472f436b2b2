"""Finds where an id's old name still stands after a rename, in places that the settings do not declare."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from gdlint.documents.document import Document
from gdlint.documents.paths import KEY, Offsets, Path, Place, steps_of
from gdlint.documents.text import TextDocument
from gdlint.editing.occurrences import candidates_in, fields_of, readable_designs
from gdlint.editing.rename.renaming import Renaming
from gdlint.editing.tokens import tokens_of, written_value
from gdlint.engine.unit import Unit
from gdlint.language.message import Message

_MOST_SHOWN = 5
_MOST_COUNTED = 100
_SHORTEST_TELLING_NUMBER = 4
"""A shorter one is more often a count or a level, unless its field is named as an id's would be."""
_EXPRESSIONS = ("assert", "records", "refs")
"""In the conditions and filters under these keys of a table, an id may be quoted."""


def leftovers_notice(renaming: Renaming) -> Message | None:
    """Returns what to tell the user once the rename's edits have been worked out."""
    if not renaming.family:
        return None
    search = _Search(renaming)
    found = list(islice(search.places(), _MOST_COUNTED))
    if not found:
        return None
    # A whole value is likelier to be a reference than a word in a sentence.
    found.sort(key=lambda place: " " in str(written_value(*place)).replace(str(search.name), ""))
    shown: list[object] = [_in_words(document, path) for document, path in found[:_MOST_SHOWN]]
    return Message(
        "{name!r} still stands where the settings declare no reference, and was left as it is: {places}",
        name=search.name,
        places=[*shown, ...] if len(found) > _MOST_SHOWN else shown,
    )


class _Search:
    def __init__(self, renaming: Renaming) -> None:
        self._unit: Unit = renaming.trial
        member = renaming.family[0]
        self.name = member.entry.name
        self._text = str(self.name)
        self._word = re.compile(rf"(?<![\w.-]){re.escape(self._text)}(?![\w-]|\.\w)", re.ASCII)
        self._is_telling = not self._text.isdigit() or len(self._text) >= _SHORTEST_TELLING_NUMBER
        self._id_fields = {_field_of(token.place.path) for token in member.tokens()}

    def places(self) -> Iterator[tuple[Document, Path]]:
        for file_path, file in self._unit.files.items():
            if file.is_asset or file.is_base:
                continue
            paths = list(self._paths_in(file.document))
            declared = self._declared_in(file_path) if paths else set()
            yield from (
                (file.document, path) for path in paths if self._key_of(file_path, path) not in declared
            )
        if document := self._unit.settings.document:
            quoted = re.compile(rf"""(["']){re.escape(self._text)}\1""")
            for path, value in _scalars(document.value):
                if (
                    isinstance(value, str)
                    and quoted.search(value)
                    and any(key in path for key in _EXPRESSIONS)
                ):
                    yield document, path

    def _paths_in(self, document: Document) -> Iterator[Path]:
        if isinstance(document, TextDocument):
            if not document.is_parsed and self._is_telling:
                yield from ((Offsets(*found.span()),) for found in self._word.finditer(document.text))
            may_be_escaped = not self._text.isascii() and "\\u" in document.text
            if not (may_be_escaped or (self._text in document.text and self._word.search(document.text))):
                return
        for path, value in _scalars(document.value):
            if self._text in str(value) and self._word.search(str(value)) and self._may_be_an_id(path):
                yield path

    def _may_be_an_id(self, path: Path) -> bool:
        field = _field_of(path)
        return self._is_telling or field in self._id_fields or field.casefold().endswith(("id", "ids"))

    def _declared_in(self, file_path: str) -> set[object]:
        """Returns the places where the name is another id, which the settings know."""
        candidates = (
            found
            for design in readable_designs(self._unit, file_path)
            for found in candidates_in(design, file_path, self._holds_name)
        )
        places: list[Place] = [token.place for found in candidates for token in tokens_of(found)]
        return {self._key_of(place.file, place.path) for place in places if place.file == file_path}

    def _holds_name(self, name: Any) -> bool:
        return any(self._word.search(str(field)) for field in fields_of(name))

    def _key_of(self, file_path: str, path: Path) -> object:
        document = self._unit.files[file_path].document
        if document.is_parsed:
            return tuple(steps_of(path)), KEY in path
        return document.locate(path).offsets.end


def _scalars(root: Any) -> Iterator[tuple[Path, object]]:
    """Yields every key and every scalar, in written order."""
    pending: list[tuple[Path, Any]] = [((), root)]
    while pending:
        path, value = pending.pop()
        if path and isinstance(path[-1], str):
            yield (*path, KEY), path[-1]
        if isinstance(value, dict | list):
            children = value.items() if isinstance(value, dict) else enumerate(value)
            pending += reversed([((*path, step), child) for step, child in children])
        elif value is not None:
            yield path, value


def _field_of(path: Path) -> str:
    """Returns the last key above a value or above a key."""
    steps = steps_of(path)[:-1] if KEY in path else steps_of(path)
    return next((step for step in reversed(steps) if isinstance(step, str)), "")


def _in_words(document: Document, path: Path) -> Message:
    where = document.locate(path).in_words(posixpath.basename(document.file_path))
    field = _field_of(path)
    return (
        Message("{where} ({field})", where=where, field=field) if field else Message("{where}", where=where)
    )
