"""The rules that hold each language to the source language."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest

from gdlint.core.finding import Finding
from gdlint.core.rule import Severity, rule
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.checks.renamed_column import renamed_columns
from gdlint.tables.checks.translations.comparing import Differences, differences
from gdlint.tables.checks.translations.languages import Language, translated_languages
from gdlint.tables.checks.translations.texts import Texts
from gdlint.tables.link.linked_tables import LinkedTables

_SHOWN = 5
_COLUMNS = '[tables.line]\nfiles = "design.json"\nid = "key"\ntranslate = { from = "en", to = ["de"] }'
_LINES = (
    '[{"key": "bye", "en": "Bye", "de": "Tschüss"},\n {"key": "hi", "en": "Hi {name}", "de": "Hallo {name}"}]'
)


def _differences(tables: LinkedTables) -> Iterator[Differences]:
    for language in tables.derived(translated_languages):
        for texts in language.files:
            if not texts.table_file.is_base:
                work_out = partial(differences, language, texts)
                yield texts.table_file.memo.get((differences, language.name), [language.source], work_out)


@rule(
    Severity.ERROR,
    bad=_LINES.replace("Hallo {name}", "Hallo {Name}"),
    mend=("{Name}", "{name}"),
    settings=_COLUMNS,
)
def wrong_placeholder(tables: LinkedTables) -> Iterator[Finding]:
    """A translation has a placeholder in place of its source's. Players see it raw, or the game throws."""
    # Where `records` takes an XML text and also an element within it, both have the placeholder.
    yield from {finding.at: finding for found in _differences(tables) for finding in found.wrong}.values()


@rule(
    Severity.WARNING,
    bad=_LINES.replace("Hallo {name}", "Hallo"),
    mend=("Hallo", "Hallo {name}"),
    settings=_COLUMNS,
)
def uneven_placeholders(tables: LinkedTables) -> Iterator[Finding]:
    """A translation adds placeholders, which the game may not supply, or drops some that its source has."""
    for found in _differences(tables):
        yield from found.uneven


@rule(Severity.WARNING, bad=_LINES.replace("Tschüss", ""), mend=('""', '"Tschüss"'), settings=_COLUMNS)
def missing_translation(tables: LinkedTables) -> Iterator[Finding]:
    """Source texts have no translation into a language, or an empty one."""
    for language in tables.derived(translated_languages):
        if language.is_whole:
            memo, inputs = language.source.files[0].table_file.memo, [language.source, *language.files]
            findings = memo.get((_missing, language.name), inputs, partial(_missing, tables, language))
            renamed = _files_with_renamed_column(tables, language) if findings else set()
            yield from (one for one in findings if isinstance(one.at, Place) and one.at.file not in renamed)


def _files_with_renamed_column(tables: LinkedTables, language: Language) -> set[str]:
    """Returns the files whose texts only seem to be absent, as a `misspelled-key` already says."""
    table = language.source.files[0].table_file.table
    return {
        column.file.file_path
        for column in tables.derived(renamed_columns)[table]
        if column.meant in (language.name, language.source.translation.source)
        and tables.excuses("misspelled-key", column.finding)
    }


def _missing(tables: LinkedTables, language: Language) -> list[Finding]:
    translated = {texts.stems[index] for texts in language.files for index in texts.filled}
    findings = []
    for texts in language.source.files:
        lacking = [index for index in texts.filled if texts.stems[index] not in translated]
        if not lacking:
            continue
        count = len({texts.stems[index] for index in lacking})
        firsts = nsmallest(_SHOWN, lacking, key=partial(_written_order, tables, texts))
        stems = (texts.translation.stem_of_id(texts.keys[index]) for index in firsts)
        keys: list[object] = list(dict.fromkeys(stems))
        message = Message(
            "{count:text in this file has|texts in this file have} no {language} translation: {keys!r}",
            language=language.name,
            count=count,
            keys=[*keys, ...] if count > len(keys) else keys,
        )
        help = Message("translate them into {language}", language=language.name)
        at = texts.record_place(firsts[0])
        findings.append(Finding(at, message, help, subject=language.name, is_of_group=True, excess=count))
    return findings


def _written_order(tables: LinkedTables, texts: Texts, index: int) -> tuple[object, ...]:
    return tables.written_order(texts.record_place(index))


@rule(
    Severity.WARNING,
    bad=_LINES.replace('"en": "Bye", ', ""),
    mend=('"de"', '"en": "Bye", "de"'),
    settings=_COLUMNS,
)
def stale_translation(tables: LinkedTables) -> Iterator[Finding]:
    """The source language has no text with a translation's key. It was deleted there, or renamed."""
    told = set()
    for language in tables.derived(translated_languages):
        for texts in language.files:
            work_out = partial(_stale, language, texts)
            findings = texts.table_file.memo.get((_stale, language.name), [language.source], work_out)
            if findings and texts.table_file.file_path in _files_with_renamed_column(tables, language):
                continue
            for finding in findings:
                # In a row, all the languages share one key.
                if finding.at not in told:
                    told.add(finding.at)
                    yield finding


def _stale(language: Language, texts: Texts) -> list[Finding]:
    source = language.source
    if source.stems.issuperset(texts.stems):
        return []
    return [
        Finding(
            texts.key_place(index),
            Message(
                "{key!r} is translated into {language}, but {source} has no such text",
                key=texts.keys[index],
                language=language.name,
                source=source.translation.source,
            ),
            Message("delete it, or give it the key that the source language now uses"),
            subject=language.name,
        )
        for index in (range(len(texts.keys)) if texts.table_file.is_translation else texts.filled)
        if texts.stems[index] not in source.stems
    ]
