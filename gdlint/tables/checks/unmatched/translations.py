"""Finds the keys of a `translate` that match nothing."""

from collections.abc import Iterator

from gdlint.language.message import Message
from gdlint.tables.checks.translations.placeholders import style_of_pattern
from gdlint.tables.checks.translations.texts import texts_in
from gdlint.tables.checks.unmatched.unmatched import Unmatched, unmatched_pattern
from gdlint.tables.declare.translation import Translation
from gdlint.tables.extract.table_file import TableFile


def in_translation(translation: Translation, files: list[TableFile]) -> Iterator[Unmatched]:
    if all(file.is_translation for file in files):
        yield Unmatched((*translation.setting, "from"), translation.source)
    elif not any(file.records for file in files) and _has_objects_with_ids(files):
        if translation.text:
            yield Unmatched(translation.text.setting, translation.text.written)
        else:
            help = Message('say which field of a record holds its text, as in text = "value"')
            yield Unmatched(translation.setting, "translate", help)
    elif pattern := translation.placeholders:
        originals = [texts_in(file)[translation.source] for file in files if not file.is_translation]
        has_texts = any(texts.filled for texts in originals)
        if has_texts and not any(texts.placeholders(style_of_pattern(pattern)) for texts in originals):
            yield unmatched_pattern(pattern.setting, pattern.written)


def _has_objects_with_ids(files: list[TableFile]) -> bool:
    selections = (found for file in files for found in file.selections.values())
    fields = [field for field in files[0].table.id_fields if field.is_own]
    return any(field.select(found.as_records()) for found in selections for field in fields)
