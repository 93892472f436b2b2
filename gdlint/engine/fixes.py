"""Turns fixes, which name paths, into edits of text that keep the rest byte for byte."""

from collections.abc import Callable, Iterable

from gdlint.documents.document import Document
from gdlint.documents.edits import TextEdit
from gdlint.documents.text import TextDocument
from gdlint.engine.diagnostic import PlacedFix


def text_edits(
    fixes: Iterable[PlacedFix], document_of: Callable[[str], Document]
) -> dict[str, list[TextEdit]]:
    """Returns the edits by file, in order. One that overlaps an earlier one is left for another pass.

    A fix is made whole or not at all, so it is left out if a format cannot make one of its edits.
    """
    edits: dict[str, set[TextEdit]] = {}
    for fix in fixes:
        for file_path, edit in _edits_of(fix, document_of):
            edits.setdefault(file_path, set()).add(edit)
    return {file_path: _without_overlaps(sorted(own)) for file_path, own in edits.items()}


def _edits_of(fix: PlacedFix, document_of: Callable[[str], Document]) -> list[tuple[str, TextEdit]]:
    made = []
    for file_path, edits in fix.edits.items():
        document = document_of(file_path)
        for edit in edits:
            text_edit = document.text_edit(edit) if isinstance(document, TextDocument) else None
            if text_edit is None:
                return []
            made.append((file_path, text_edit))
    return made


def _without_overlaps(edits: list[TextEdit]) -> list[TextEdit]:
    kept: list[TextEdit] = []
    for edit in edits:
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept
