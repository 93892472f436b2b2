"""The texts that one file has in each language, be it a file for each language or a column for each."""

from functools import cached_property
from typing import Any

from gdlint.core.finding import Id
from gdlint.core.id_index import EXACT
from gdlint.documents.paths import Place, value_at
from gdlint.tables.checks.named import has_file_for_each_language
from gdlint.tables.checks.translations.placeholders import SIGNS, Placeholder, Style
from gdlint.tables.declare.translation import LANGUAGE, Translation
from gdlint.tables.extract.records import has_child_elements
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.matches import Matches


class Texts:
    """One language in one file. A text is known by the index of its key."""

    def __init__(self, table_file: TableFile, translation: Translation, found: Matches) -> None:
        self.table_file = table_file
        self.translation = translation
        self._found = found
        self.keys: list[Id] = table_file.ids.names
        by_record = found.by_record(len(table_file.records))
        self.values: list[Any] = list(map(by_record.__getitem__, table_file.ids.records))
        """None where there is no text."""
        self._placeholders: dict[Style, dict[int, list[Placeholder]]] = {}

    @cached_property
    def matched_keys(self) -> list[Id]:
        """The keys as they are compared, which is as loosely as the table says."""
        return self._matched(self.keys)

    @cached_property
    def stems(self) -> list[Id]:
        """The matched key that each text shares with its other forms."""
        stems = map(self.translation.stem_of_id, self.keys)
        return self.table_file.memo.get("stems", (), lambda: self._matched(list(stems)))

    def _matched(self, keys: list[Id]) -> list[Id]:
        matching = self.table_file.table.matching
        return keys if matching == EXACT else list(map(matching.key, keys))

    @cached_property
    def filled(self) -> list[int]:
        return [index for index, value in enumerate(self.values) if value is not None and str(value).strip()]

    @property
    def defined_stems(self) -> list[Id]:
        """A file has each key that is written in it, and a column only those whose cell is filled."""
        if has_file_for_each_language(self.table_file.table):
            return self.stems
        return [self.stems[index] for index in self.filled]

    def placeholders(self, style: Style) -> dict[int, list[Placeholder]]:
        """Returns those of each text that has any."""
        if style not in self._placeholders:
            sign = SIGNS.get(style, "")
            self._placeholders[style] = {
                index: found
                for index, value in enumerate(self.values)
                if type(value) is str and sign in value and (found := style(value))
            }
        return self._placeholders[style]

    def has_markup(self, index: int) -> bool:
        """Returns whether a text has XML elements within it, so that its value is only a part of it."""
        text_key = self.table_file.source.text_key
        if text_key is None:
            return False
        path = self.text_place(index).path
        element_path = path[:-1] if path[-1:] == (text_key,) else path
        return has_child_elements(value_at(self.table_file.document.value, element_path))

    def key_place(self, index: int) -> Place:
        return Place(self.table_file.file_path, self.table_file.ids.matches.path(index))

    def record_place(self, index: int) -> Place:
        return Place(
            self.table_file.file_path, self.table_file.records.path(self.table_file.ids.records[index])
        )

    def text_place(self, index: int) -> Place:
        position = self._found.index_of_record[self.table_file.ids.records[index]]
        return Place(self.table_file.file_path, self._found.path(position))


def texts_in(table_file: TableFile) -> dict[str, Texts]:
    """Returns a file's texts by their language."""
    translation, records = table_file.table.translation, table_file.records
    assert translation

    def read() -> dict[str, Texts]:
        if has_file_for_each_language(table_file.table):
            found = translation.text.one(records) if translation.text else records.unwrapped()
            return {
                table_file.captures.get(LANGUAGE, translation.source): Texts(table_file, translation, found)
            }
        columns = translation.columns.items()
        return {language: Texts(table_file, translation, field.one(records)) for language, field in columns}

    return table_file.memo.get(Texts, (), read)


def source_text(tables: LinkedTables, number: int) -> str | None:
    """Returns what the id with some number says in the source language, if it is the key of a text."""
    record = tables.record_of(number)
    if record is None or record.file.table.translation is None:
        return None
    texts = texts_in(record.file.table_file)[record.file.table.translation.source]
    text = texts.values[number - record.file.start]
    return None if text is None or type(text) is dict else str(text)
