"""Finds a table's records in one file."""

import re
from bisect import bisect_left
from functools import cache
from operator import or_
from typing import Any

from gdlint.core.globs import id_matcher
from gdlint.documents.document import Document
from gdlint.documents.paths import Offsets, Path, TextMatch, value_at
from gdlint.documents.text import TextDocument
from gdlint.tables.declare.table import Table
from gdlint.tables.declare.translation import LANGUAGE, Translation
from gdlint.tables.select.fields import OWN_KEY, OWN_PATH
from gdlint.tables.select.matches import Matches, Source, concatenated, lone_item
from gdlint.tables.select.selectors import Selector


def roots_of(table: Table, document: Document) -> list[Path]:
    """Returns the paths from which `records` start: the file's root, or the table's sheets."""
    return document.roots(id_matcher(table.sheets or ["*"]))


def root_values(source: Source, paths: list[Path]) -> Matches:
    return Matches(source, [value_at(source.root, path) for path in paths], paths.__getitem__)


def select_records(table: Table, source: Source, paths: list[Path]) -> dict[Selector, Matches]:
    """Returns what each of the table's `records` selects, starting at some paths."""
    roots = root_values(source, paths)
    if "records" not in table.raw and _is_one_record(table, roots):
        return {table.records[0]: roots}
    return {selector: selector.select(roots) for selector in table.records}


def as_records(table: Table, selected: list[Matches]) -> Matches:
    matches = concatenated(selected)
    # Elements of one name are a list, so `$.items.item` means each of them.
    is_flattened = bool(matches.source.text_key) and list in matches.types and not _is_keyed(table)
    if is_flattened:
        matches = matches.flattened()
    if len(selected) > 1 or table.records[0].may_repeat or is_flattened:
        matches = matches.distinct()
    if type(None) in matches.types:
        matches = matches.where(value is not None for value in matches.values)
    if table.translation and LANGUAGE in matches.source.captures:
        is_deep = any(selector.is_deep for selector in table.records)
        if not is_deep:
            matches = _with_lone_elements_as_text(matches)
        matches = _texts_among(matches, table.translation, is_deep)
    return matches.as_records()


def plain_text(document: Document) -> str:
    return document.text if isinstance(document, TextDocument) else ""


def find_records(table: Table, document: Document, source: Source) -> Matches:
    """Returns each match of the table's `find` as a record, with the named groups as its fields.

    The patterns see every line end as a line feed, so that they match alike in a Windows checkout.
    """
    written = plain_text(document)
    text = written.replace("\r\n", "\n")
    found = [match for pattern in table.find for match in pattern.find_all(text)]
    found.sort(key=lambda match: match.start())
    values = [
        {name: group for name, group in match.groupdict().items() if group is not None} for match in found
    ]

    @cache
    def shortened_ends() -> list[int]:
        """Returns the offset in `text` of each line end that has lost a character."""
        return [end.start() - count for count, end in enumerate(re.finditer("\r\n", written))]

    def offsets(span: tuple[int, int]) -> Offsets:
        return Offsets(*(offset + bisect_left(shortened_ends(), offset) for offset in span))

    def path(index: int) -> Path:
        match = found[index]
        groups = tuple((name, offsets(match.span(name))) for name in values[index])
        return (TextMatch(offsets(match.span()), groups),)

    return Matches(source, values, path)


def _is_one_record(table: Table, roots: Matches) -> bool:
    own_fields = [field for field in table.id_fields if field.is_own]
    if not own_fields or roots.types != {dict}:
        return False
    found = own_fields[0].one(roots)
    if found:
        return dict not in found.types
    # A file that has lost its id is still one record, and its fields are not records.
    members = roots.children()
    return not members.types <= {dict, list, type(None)} and not own_fields[0].one(members.as_records())


def _is_keyed(table: Table) -> bool:
    """Returns whether an id is made of the record's key or path, which an index would spoil."""
    return any(OWN_KEY in field.written or OWN_PATH in field.written for field in table.id_fields)


def _with_lone_elements_as_text(matches: Matches) -> Matches:
    """An element that is selected by its name is in a list of one, which must not hide its text."""
    if not matches.source.text_key:
        return matches
    return matches.derive(list(map(lone_item, matches.values)))


def _texts_among(matches: Matches, translation: Translation, is_deep: bool) -> Matches:
    """The objects and lists that `records` passes on the way to the texts are no records."""
    with_text = set(translation.text.select(matches.as_records()).records) if translation.text else set()

    def is_text(index: int, value: Any) -> bool:
        if type(value) is not dict:
            return type(value) is not list and not translation.text
        if translation.text:
            return index in with_text or not any(type(child) in (dict, list) for child in value.values())
        return matches.source.text_key in value

    are_texts = [is_text(index, value) for index, value in enumerate(matches.values)]
    if matches.source.text_key and any(are_texts) and not (is_deep or translation.text):
        # Beside plain texts, an element such as `<string><b>Hi</b></string>` is a text too.
        return matches.where(map(or_, are_texts, map(has_child_elements, matches.values)))
    return matches.where(are_texts)


def has_child_elements(element: Any) -> bool:
    return type(element) is dict and any(type(member) is list for member in element.values())
