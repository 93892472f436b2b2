"""Rename."""

import posixpath

from lsprotocol import types as lsp

from gdlint.editing.rename.leftovers import leftovers_notice
from gdlint.editing.rename.renaming import Renaming
from gdlint.language.message import UserError
from gdlint.project.baselines import Baselines
from gdlint.server.positions import well_formed
from gdlint.server.session import Session


def prepare_rename(session: Session, params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder | None:
    if not (renaming := _renaming_at(session, params)):
        return None
    marked = session.range(session.uris.file_path_in(params.text_document.uri), renaming.offsets)
    return lsp.PrepareRenamePlaceholder(marked, renaming.old)


def rename(session: Session, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if not (renaming := _renaming_at(session, params)):
        return None
    folder = posixpath.dirname(session.uris.file_path_in(params.text_document.uri))
    baseline = Baselines(session.analysis.workspace.source).of(renaming.trial.settings, folder)
    edits = renaming.edits(well_formed(params.new_name), baseline)
    session.refuse_other_encodings(edits)
    if edits and (notice := leftovers_notice(renaming)):
        session.tell(lsp.MessageType.Info, str(notice))
    return session.workspace_edit(edits)


def _renaming_at(session: Session, params: lsp.PrepareRenameParams | lsp.RenameParams) -> Renaming | None:
    """Raises `UserError` with the reason if nothing can be renamed there."""
    file_path = session.uris.file_path_in(params.text_document.uri)
    unit = session.analysis.unit_to_edit(file_path)
    if unit is None:
        if error := session.held_back_by(file_path):
            raise UserError(error)
        return None
    _, offset = session.cursor(params.text_document, params.position)
    return Renaming(unit, file_path, offset)
