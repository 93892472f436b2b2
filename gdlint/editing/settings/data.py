"""Finds the words that a table's data gives its settings: fields, places of records, sheets and ids."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gdlint.editing.settings.draft import Draft
from gdlint.language.message import Message
from gdlint.tables.extract.records import roots_of
from gdlint.tables.select.fields import OWN_KEY

Words = dict[Any, Message | None]
"""Words are what may be typed, each with a few words about it."""

_FINDS_FILES = ("files", "sheet")
_FINDS_RECORDS = (*_FINDS_FILES, "records", "find")
_MOST_RECORDS = 500
_MOST_WORDS = 500
_DEEPEST = 4
_PLAIN_KEY = re.compile(r"[^\W\d][\w-]*")


def field_words(draft: Draft, table_name: str) -> Words:
    """Returns the fields of a table's records, each with a value that it has."""
    examples: dict[str, object] = {}
    for table_file in draft.table_files(table_name, _FINDS_RECORDS):
        records = table_file.records
        if records and isinstance(next(reversed(records.path(0)), None), str):
            examples.setdefault(OWN_KEY, records.path(0)[-1])
        for record in records.values[:_MOST_RECORDS]:
            for field, value in _fields(record, "", _DEEPEST):
                examples.setdefault(field, value)
        for root in roots_of(table_file.table, table_file.document):
            for name in table_file.document.column_names(root):
                examples.setdefault(_joined("", name), None)
    return {field: _example(value) for field, value in list(examples.items())[:_MOST_WORDS]}


def words_beside(draft: Draft, table_name: str, field: str) -> Words:
    """Returns the fields inside what a reference's field selects or, if it has none, those beside it."""
    words = field_words(draft, table_name)
    path = field.replace("[*]", "").removesuffix("~")
    inside, beside = f"{path}.", path[: path.rfind(".") + 1]
    prefix = inside if any(word.startswith(inside) for word in words) else beside
    return {word.removeprefix(prefix): about for word, about in words.items() if word.startswith(prefix)}


def records_words(draft: Draft, table_name: str) -> Words:
    """Returns a JSONPath for each list of objects, and for each object of objects."""
    words: Words = {}
    for table_file in draft.table_files(table_name, _FINDS_FILES):
        document = table_file.document
        for root in roots_of(table_file.table, document):
            for path, count in _collections(document.written_at(root), "$", _DEEPEST):
                words.setdefault(path, Message("{count:record|records}", count=count))
    return words


def sheet_words(draft: Draft, table_name: str) -> Words:
    documents = (table_file.document for table_file in draft.table_files(table_name, ("files",)))
    return {root[0]: None for document in documents for root in document.roots(lambda name: True) if root}


def id_words(draft: Draft, table_name: str) -> Words:
    table_files = draft.table_files(table_name, (*_FINDS_RECORDS, "id"))
    names = (name for table_file in table_files for name in table_file.ids.names[:_MOST_WORDS])
    return {name[0] if isinstance(name, tuple) else name: None for name in names}


def _fields(value: Any, path: str, depth: int) -> Iterator[tuple[str, object]]:
    if isinstance(value, list) and depth:
        for item in value[:_MOST_RECORDS]:
            yield from _fields(item, path, depth - 1)
    elif isinstance(value, dict) and depth:
        for key, child in value.items():
            field = _joined(path, key)
            yield field, child
            yield from _fields(child, field, depth - 1)


def _collections(value: Any, path: str, depth: int) -> Iterator[tuple[str, int]]:
    if not isinstance(value, dict | list) or not depth:
        return
    children = [
        child for child in (value.values() if isinstance(value, dict) else value) if child is not None
    ]
    if children and all(isinstance(child, dict) for child in children):
        every = f"{path}.*" if isinstance(value, dict) else f"{path}[*]"
        yield every, len(children)
        if len(children) > 1:
            yield from _collections(children[0], every, depth - 1)
            return
    if isinstance(value, dict):
        for key, child in list(value.items())[:_MOST_WORDS]:
            yield from _collections(child, _joined(path, key), depth - 1)


def _joined(path: str, key: str) -> str:
    if not _PLAIN_KEY.fullmatch(key) or (path.startswith("$") and "-" in key):
        escaped = json.dumps(key, ensure_ascii=False)[1:-1].replace('\\"', '"').replace("'", "\\'")
        return f"{path}['{escaped}']"
    return f"{path}.{key}" if path else key


def _example(value: object) -> Message | None:
    if value is None or isinstance(value, dict | list):
        return None
    return Message("such as {value!r}", value=value)
