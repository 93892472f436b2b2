"""Reads what it can of settings that are being typed, and of the data that they point to."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from gdlint.core.finding import BadSetting
from gdlint.core.shape import Json, listed
from gdlint.documents.paths import steps_of
from gdlint.documents.toml import TomlDocument
from gdlint.documents.toml_spans import Steps
from gdlint.documents.toml_typing import Cursor
from gdlint.language.message import UserError
from gdlint.project.own_files import SETTINGS_FILES
from gdlint.project.sources.source import FileSource
from gdlint.settings.layers import Layer
from gdlint.settings.loading import load_layers
from gdlint.settings.reading import ReadEntries
from gdlint.settings.schema import SETTINGS_SCHEMA
from gdlint.tables.declare.tables import declare_tables
from gdlint.tables.extract.table_file import TableFile

_MOST_FAULTY_LINES = 20
_MOST_FILES = 5
"""So many of a table's files show what its records hold."""


class Draft:
    def __init__(self, file_path: str, text: str, cursor: Cursor, source: FileSource) -> None:
        self._root = posixpath.dirname(file_path)
        self._source = source
        layer = Layer(_first_readable(file_path, cursor.mended_texts(text)))
        prefix = tuple(steps_of(layer.prefix))
        self.steps: Steps | None = (
            cursor.steps[len(prefix) :] if cursor.steps[: len(prefix)] == prefix else None
        )
        """This is the cursor's path within the settings, or None in another tool's part of the file."""
        self._own = _section(layer.raw)

    def written_at(self, steps: Steps) -> Json:
        """Returns the section that the project's own file has at some keys."""
        section = self._own
        for step in steps:
            section = _section(section.get(step)) if isinstance(step, str) else {}
        return section

    @cached_property
    def tables(self) -> dict[str, Json]:
        """These are each table's keys, with those that the settings extend."""
        extended, own = _section(self._extended.get("tables")), self.written_at(("tables",))
        return {name: _section(extended.get(name)) | _section(own.get(name)) for name in own | extended}

    def table_files(self, name: str, keys: tuple[str, ...]) -> list[TableFile]:
        """Returns a few of a table's files, as read by some of its keys. A bad setting gives none."""
        table = {key: value for key, value in self.tables.get(name, {}).items() if key in keys}
        entries = [*listed(self._extended.get("read")), *listed(self._own.get("read"))]
        raw = {"read": entries, "tables": {name: table}}
        if "files" not in table or SETTINGS_SCHEMA.check(raw).faults:
            return []
        try:
            return list(self._read_table(raw))
        except (BadSetting, UserError):
            return []

    def _read_table(self, raw: Json) -> Iterator[TableFile]:
        [table] = declare_tables(raw, self._root, self._source.read, lambda path: False)
        entries = ReadEntries(raw["read"], self._root)
        file_paths = sorted({path for entry in table.globs for path in self._source.matches(entry.glob)})
        for file_path in file_paths[:_MOST_FILES]:
            document = self._source.document(file_path, entries.reading_of(file_path))
            if table.reads_values:
                document.parse()
            table_file = TableFile(table, document)
            if not table_file.is_broken and table_file.records is not None:
                yield table_file

    @cached_property
    def _extended(self) -> Json:
        text = f"extends = {json.dumps(self._own.get('extends'), ensure_ascii=False)}"
        document = TomlDocument(posixpath.join(self._root, SETTINGS_FILES[0]), text)
        with suppress(UserError):
            return load_layers(document, self._source.read).raw
        return {}


def _first_readable(file_path: str, texts: list[str]) -> TomlDocument:
    """If none of the texts parses, the last one loses its faulty lines, as others may be half typed too."""
    for text in texts:
        document = _parsed(file_path, text)
        if not document.fault:
            return document
    for _ in range(_MOST_FAULTY_LINES):
        if not document.fault:
            break
        lines = re.split(r"\r\n|\r|\n", document.text)
        del lines[document.lines.position(document.fault.at.start).line - 1]
        document = _parsed(file_path, "\n".join(lines))
    return document


def _parsed(file_path: str, text: str) -> TomlDocument:
    document = TomlDocument(file_path, text)
    document.parse()
    return document


def _section(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
