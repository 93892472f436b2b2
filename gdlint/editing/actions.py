"""An action is an edit that an editor offers by its title."""

from typing import NamedTuple

from gdlint.documents.document import Document
from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import Place
from gdlint.editing.cells import refuse_cells
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.fixes import text_edits
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError


class Action(NamedTuple):
    title: Message
    edits: dict[str, list[TextEdit]]
    """The edits are listed by file."""
    refusal: UserError | None = None
    """This says why it is shown, but cannot be taken."""


def own_fixes(unit: Unit, found: Diagnostic) -> list[Action]:
    """Returns the fixes that a finding's rule gave it."""

    def document_of(file_path: str) -> Document:
        file = unit.files.get(file_path)
        return file.document if file else unit.settings.documents[file_path]

    actions = []
    for fix in found.fixes:
        try:
            refuse_cells(unit, [Place(path, edit.path) for path, own in fix.edits.items() for edit in own])
        except UserError as refusal:
            actions.append(Action(fix.title, {}, refusal))
            continue
        if edits := text_edits([fix], document_of):
            actions.append(Action(fix.title, edits))
    return actions
