"""Rename."""

from lsprotocol import types as lsp

from gdlint.editing.rename import Renaming
from gdlint.server.positions import well_formed
from gdlint.server.session import Session


def prepare_rename(session: Session, params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder | None:
    name, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(name)):
        return None
    renaming = Renaming(unit, name, offset)
    return lsp.PrepareRenamePlaceholder(session.range(name, renaming.offsets), str(renaming.old))


def rename(session: Session, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    name, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(name)):
        return None
    return session.workspace_edit(Renaming(unit, name, offset).edits(well_formed(params.new_name)))
