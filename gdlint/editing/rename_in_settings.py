"""The settings name ids too: a table's roots and exits, and the records that an ignore is for."""

from collections.abc import Iterator

from gdlint.core.shape import located
from gdlint.documents.edits import Replace, TextEdit
from gdlint.documents.paths import Place
from gdlint.editing.occurrences import Occurrence
from gdlint.settings.settings import Settings
from gdlint.tables import TABLES


def edits_in_settings(
    settings: Settings, definitions: list[Occurrence], old: str | int, new: str | int
) -> dict[str, list[TextEdit]]:
    document = settings.document
    if not document:
        return {}
    edits = set()
    for place in set(_lists_of_ids(settings, definitions)):
        for written, path in located(document.written_at(place.path), place.path):
            if place.file == document.file_path and str(written) == str(old):
                edits.add(document.text_edit(Replace(path, str(new) if isinstance(written, str) else new)))
    return {document.file_path: sorted(filter(None, edits))} if any(edits) else {}


def _lists_of_ids(settings: Settings, definitions: list[Occurrence]) -> Iterator[Place]:
    nouns = {str(found.namespaces[0].noun) for found in definitions if found.design.kind is TABLES}
    for table in settings.tables:
        if table.name in nouns:
            lists = {"roots": table.roots, "exits": table.exits}
            yield from (settings.place((*table.setting, key)) for key, ids in lists.items() if ids)
    files = {found.where.file for found in definitions}
    for ignore in settings.ignores:
        if ignore.ids and any(map(ignore.covers_file, files)):
            entry = ignore.place.path[: ignore.place.path.index("rule")]
            yield Place(ignore.place.file, (*entry, "id"))
