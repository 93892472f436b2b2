"""The texts that one file has in each language, be it a file for each language or a column for each."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from gdlint.core.finding import Id
from gdlint.core.id_index import EXACT
from gdlint.documents.paths import Place, value_at
from gdlint.tables.checks.named import has_file_for_each_language
from gdlint.tables.checks.translations.markup import Markup
from gdlint.tables.checks.translations.placeholders import SIGNS, Placeholder, Style
from gdlint.tables.declare.translation import LANGUAGE, Translation
from gdlint.tables.extract.records import has_child_elements
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches, lone_item


class Texts:
    """One language in one file. A text is known by the index of its key."""

    def __init__(self, table_file: TableFile, translation: Translation, field: Field | None) -> None:
        """With no `field`, each record is its own text."""
        self.table_file = table_file
        self.translation = translation
        records = table_file.records
        self._selected = field.select(records) if field else records
        self._found = field.one(records) if field else records.unwrapped()
        self.keys: list[Id] = table_file.ids.names
        self.values = self._by_key(self._found)
        """The text of each key, or None where there is none."""
        self._placeholders: dict[Style, dict[int, list[Placeholder]]] = {}

    def _by_key(self, found: Matches) -> list[Any]:
        by_record = found.by_record(len(self.table_file.records))
        return list(map(by_record.__getitem__, self.table_file.ids.records))

    @cached_property
    def markup(self) -> dict[int, Markup]:
        """The texts that have XML elements within them. Their `values` are only a part of them."""
        text_key = self.table_file.source.text_key
        if text_key is None:
            return {}
        elements = map(lone_item, self._by_key(self._selected))
        return {index: Markup(one, text_key) for index, one in enumerate(elements) if has_child_elements(one)}

    @cached_property
    def _whole_texts(self) -> list[Any]:
        texts = list(self.values)
        for index, markup in self.markup.items():
            texts[index] = markup.text
        return texts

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
                for index, value in enumerate(self._whole_texts)
                if type(value) is str and sign in value and (found := style(value))
            }
        return self._placeholders[style]

    def is_comparable(self, index: int) -> bool:
        return index not in self.markup or not self.markup[index].is_list

    def written(self, index: int, placeholder: Placeholder) -> str:
        return str(self._whole_texts[index][slice(*placeholder.span)])

    def placeholder_place(self, index: int, placeholder: Placeholder) -> Place:
        place = self.text_place(index)
        if index not in self.markup:
            return Place(place.file, (*place.path, placeholder.span))
        element_path = place.path[:-1] if place.path[-1] == self.table_file.source.text_key else place.path
        return Place(place.file, element_path + self.markup[index].steps_to(placeholder.span))

    def key_place(self, index: int) -> Place:
        return Place(self.table_file.file_path, self.table_file.ids.matches.path(index))

    def record_place(self, index: int) -> Place:
        return Place(
            self.table_file.file_path, self.table_file.records.path(self.table_file.ids.records[index])
        )

    def text_place(self, index: int) -> Place:
        record = self.table_file.ids.records[index]
        path = self._found.path(self._found.index_of_record[record])
        record_path = self.table_file.records.path(record)
        # A record that is selected by an element's name has the path of that name's list of one.
        if type(value_at(self.table_file.document.value, record_path)) is list:
            path = (*record_path, 0, *path[len(record_path) :])
        return Place(self.table_file.file_path, path)


def texts_in(table_file: TableFile) -> dict[str, Texts]:
    """Returns a file's texts by their language."""
    translation = table_file.table.translation
    assert translation

    def read() -> dict[str, Texts]:
        fields: Mapping[str, Field | None]
        if has_file_for_each_language(table_file.table):
            fields = {table_file.captures.get(LANGUAGE, translation.source): translation.text}
        else:
            fields = translation.columns
        return {language: Texts(table_file, translation, field) for language, field in fields.items()}

    return table_file.memo.get(Texts, (), read)


def source_text(tables: LinkedTables, number: int) -> str | None:
    """Returns what the id with some number says in the source language, if it is the key of a text."""
    record = tables.record_of(number)
    if record is None or record.file.table.translation is None:
        return None
    texts = texts_in(record.file.table_file)[record.file.table.translation.source]
    text = texts.values[number - record.file.start]
    return None if text is None or type(text) is dict else str(text)
