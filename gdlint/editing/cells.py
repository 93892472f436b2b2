"""Refuses edits to files that have no text, such as workbooks."""

import posixpath
from collections.abc import Iterable

from gdlint.documents.paths import Place
from gdlint.documents.text import TextDocument
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError, listing

_MOST_LISTED = 50


def refuse_cells(unit: Unit, places: Iterable[Place]) -> None:
    """Raises `UserError`, with the cells, if some of the places to be edited are not in text."""
    cells: dict[str, None] = {}
    for place in places:
        file = unit.files.get(place.file)
        if file and not isinstance(file.document, TextDocument):
            cells[file.document.locate(place.path).in_words(posixpath.basename(place.file))] = None
    if not cells:
        return
    shown = listing(list(cells), _MOST_LISTED, " ")
    message = Message("gdlint never writes a workbook, and this would change {cells}", cells=shown)
    raise UserError(message, Message("edit those cells in the spreadsheet program"))
