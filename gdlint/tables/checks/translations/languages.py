"""A table's source language, and the languages that are held to it."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.tables.checks.named import has_file_for_each_language
from gdlint.tables.checks.translations.placeholders import SIGNS, Placeholder, Style, style_of_pattern
from gdlint.tables.checks.translations.texts import Texts, texts_in
from gdlint.tables.declare.translation import Translation
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables


class Original(NamedTuple):
    """One form of a text in the source language."""

    texts: Texts
    position: int
    placeholders: dict[str, str]
    """How each placeholder is written, by its name."""


class SourceLanguage:
    def __init__(self, translation: Translation, files: list[Texts]) -> None:
        self.translation = translation
        self.files = files
        self.stems = {stem for texts in files for stem in texts.defined_stems}
        pattern = translation.placeholders
        self.style = style_of_pattern(pattern) if pattern else _most_used_style(files)

    @cached_property
    def names(self) -> dict[Id, frozenset[str]]:
        """The placeholders of each key that has any."""
        return {
            texts.matched_keys[index]: names_of(found)
            for texts in reversed(self.files)
            for index, found in (texts.placeholders(self.style) if self.style else {}).items()
        }

    def forms(self, stem: Id) -> dict[Id, Original]:
        """Returns the forms of a text that are not empty, by their keys."""
        return {
            texts.matched_keys[index]: self._original(texts, index)
            for texts, index in reversed(self._by_stem.get(stem, ()))
        }

    @cached_property
    def stems_with_placeholders(self) -> set[Id]:
        assert self.style
        return {texts.stems[index] for texts in self.files for index in texts.placeholders(self.style)}

    @cached_property
    def _by_stem(self) -> dict[Id, list[tuple[Texts, int]]]:
        by_stem: dict[Id, list[tuple[Texts, int]]] = {}
        for texts in self.files:
            for index in texts.filled:
                by_stem.setdefault(texts.stems[index], []).append((texts, index))
        return by_stem

    def _original(self, texts: Texts, index: int) -> Original:
        assert self.style
        found = texts.placeholders(self.style).get(index, [])
        return Original(texts, index, {one.name: texts.written(index, one) for one in found})


def _most_used_style(files: list[Texts]) -> Style | None:
    counts = {style: sum(len(texts.placeholders(style)) for texts in files) for style in SIGNS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def names_of(placeholders: list[Placeholder]) -> frozenset[str]:
    return frozenset([placeholder.name for placeholder in placeholders])


class Language(NamedTuple):
    name: str
    files: list[Texts]
    source: SourceLanguage
    is_whole: bool
    """Whether all its files can be read."""


def translated_languages(tables: LinkedTables) -> list[Language]:
    """Returns each language of each table, other than the source."""
    found: list[Language] = []
    for table, files in tables.files_of.items():
        if table.translation:
            is_by_file = has_file_for_each_language(table)
            # Where each file has its own keys, its columns are held to its own source alone.
            groups = [[file] for file in files] if table.is_file_scoped and not is_by_file else [files]
            languages = [one for group in groups for one in _languages(table.translation, group, is_by_file)]
            # A column that no record has is one slip in the settings.
            written = {language.name for language in languages if is_by_file or _is_written(language)}
            found += [language for language in languages if language.name in written]
    return found


def _is_written(language: Language) -> bool:
    return any(texts.filled or language.name in texts.table_file.column_names for texts in language.files)


def _languages(translation: Translation, files: list[LinkedFile], is_by_file: bool) -> Iterator[Language]:
    by_language: dict[str, list[Texts]] = {language: [] for language in translation.targets}
    held_back = set()
    for file in files:
        for language, texts in texts_in(file.table_file).items():
            by_language.setdefault(language, []).append(texts)
            if file.is_held_back:
                held_back.add(language)
    originals = by_language.pop(translation.source, [])
    if not any(texts.filled for texts in originals) or (is_by_file and translation.source in held_back):
        return
    source = originals[0].table_file.memo.get(
        SourceLanguage, originals, partial(SourceLanguage, translation, originals)
    )
    for language in translation.targets or by_language:
        yield Language(language, by_language[language], source, language not in held_back)
