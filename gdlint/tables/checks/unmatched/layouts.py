"""Finds the keys of `[[read]]` entries that fit none of the sheets that they are for."""

from collections.abc import Iterator

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import SETTINGS, Finding
from gdlint.core.suggestions import did_you_mean
from gdlint.documents.document import Document
from gdlint.documents.paths import Path, Place
from gdlint.documents.reading import LayoutSetting, is_among
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables


def idle_layouts(tables: LinkedTables) -> Iterator[Finding]:
    """An entry may be for many sheets, of which some are still empty, so it is enough that one fits."""
    documents_of: dict[LayoutSetting, list[Document]] = {}
    for document in dict.fromkeys(
        file.table_file.document for file in tables.files if file.table.reads_values
    ):
        for setting in document.reading.layout_settings:
            documents_of.setdefault(setting, []).append(document)
    findings: dict[object, Finding] = {}
    for setting, documents in documents_of.items():
        if setting.entry and all(document.is_parsed for document in documents):
            found = (*_missing_sheets(setting, documents), *_row_past_the_end(setting, documents))
            findings.update(((finding.at, finding.subject), finding) for finding in found)
    yield from findings.values()


def _missing_sheets(setting: LayoutSetting, documents: list[Document]) -> Iterator[Finding]:
    names = {name for document in documents for name in document.sheets}
    for pattern in setting.sheets:
        if pattern != "*" and not any(is_among(name, [pattern]) for name in names):
            message = Message("no file of this entry has a sheet {name!r}", name=pattern)
            nearest = Speller(sorted(names)).nearest(pattern)
            help = did_you_mean(nearest) if nearest else Message("correct the selector, or delete it")
            yield _finding((*setting.entry, "sheet"), pattern, message, help)


def _row_past_the_end(setting: LayoutSetting, documents: list[Document]) -> Iterator[Finding]:
    if setting.field not in ("first_row", "types_row"):
        return
    sheets = [
        sheet
        for document in documents
        for name, sheet in document.sheets.items()
        if is_among(name, setting.sheets) and getattr(sheet.layout, setting.field) == setting.value
    ]
    if any(sheet.records for sheet in sheets):
        return
    # A sheet that has no data yet ends just above its first row of data.
    last_needed = setting.value - 1 if setting.field == "first_row" else setting.value
    heights = [sheet.height for sheet in sheets if sheet.height < last_needed and sheet.skips_filled_rows]
    if heights:
        message = Message(
            "row {row} is past the end, so no record is read: the last row is {last}",
            row=setting.value,
            last=max(heights),
        )
        key = setting.field.replace("_", "-")
        yield _finding((*setting.entry, key), key, message, Message("correct the number, or delete it"))


def _finding(setting: Path, subject: str, message: Message, help: Message) -> Finding:
    return Finding(Place(SETTINGS, setting), message, help, subject=subject, leaves_unjudged=True)
