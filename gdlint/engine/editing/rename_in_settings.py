"""The settings name ids too: a table's roots and exits, and the records that an ignore is for."""

import json
import re
from collections.abc import Iterator

from gdlint.core.shape import listed
from gdlint.engine.design import TablesDesign
from gdlint.engine.editing.occurrences import Occurrence
from gdlint.engine.fixes import TextEdit, apply
from gdlint.engine.settings import Settings
from gdlint.syntax.paths import Path, value_at
from gdlint.syntax.toml import TomlDocument


def edits_in_settings(
    settings: Settings, definitions: list[Occurrence], old: str | int, new: str | int
) -> dict[str, list[TextEdit]]:
    document = settings.document
    if not document:
        return {}
    edits = {_edit(document, path, old, new) for path in set(_lists_of_ids(settings, definitions))}
    return {document.name: sorted(filter(None, edits))} if any(edits) else {}


def _lists_of_ids(settings: Settings, definitions: list[Occurrence]) -> Iterator[Path]:
    nouns = {str(found.namespaces[0].noun) for found in definitions if isinstance(found.design, TablesDesign)}
    for table in settings.tables:
        if table.name in nouns:
            lists = {"roots": table.roots, "exits": table.exits}
            yield from ((*settings.prefix, *table.setting, key) for key, ids in lists.items() if ids)
    files = {found.where[0] for found in definitions}
    for ignore in settings.ignores:
        if ignore.ids and any(map(ignore.covers_file, files)):
            yield (*ignore.path[:-1], "id")


def _edit(document: TomlDocument, path: Path, old: str | int, new: str | int) -> TextEdit | None:
    """Only keys have known places. So each spelling of the id after the key is tried, and read back."""

    def ids_in(toml: TomlDocument) -> list[str]:
        return list(map(str, listed(value_at(toml.value, path))))

    if str(old) not in (before := ids_in(document)):
        return None
    spellings = re.compile(rf"""(["']){re.escape(str(old))}\1|(?<![\w"'-]){re.escape(str(old))}(?![\w"'])""")
    for found in spellings.finditer(document.text, document.locate(path).end):
        edit = TextEdit(*found.span(), json.dumps(str(new) if found[1] else new, ensure_ascii=False))
        trial = TomlDocument(document.name, apply(document.text, [edit]).encode())
        try:
            if not trial.fault and ids_in(trial) != before:
                return edit
        except LookupError:  # It was a key.
            continue
    return None
