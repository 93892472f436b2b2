"""Makes the safe fixes of a whole check, in memory."""

import os
from typing import NamedTuple

from gdlint.documents.document import Document, UnopenedDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.fix_loop import Mended, fix_safely
from gdlint.project.check import Check
from gdlint.project.workspace import Workspace


class Change(NamedTuple):
    before: bytes
    after: bytes
    mended: Mended


def fix(check: Check) -> tuple[Check, dict[str, Change]]:
    """Returns the check of the mended files, and the change to each."""
    workspace, latest = check.workspace, check
    before: dict[str, bytes] = {}

    def document_of(file_path: str) -> Document:
        # A file that a sparse checkout leaves out is read, but there is nothing to write to.
        if not (file_path in workspace.unsaved or os.path.lexists(file_path)):
            return UnopenedDocument(file_path)
        project = next(one for one in check.projects if file_path in one.linked or file_path in one.reported)
        before[file_path] = workspace.bytes_of(file_path)
        return workspace.document(file_path, project.settings.reading_of(file_path))

    def lint_again(mended: dict[str, Mended]) -> list[Diagnostic]:
        nonlocal latest
        contents = {file_path: one.original.encode(one.text) for file_path, one in mended.items()}
        latest = Check(Workspace(workspace.options, {**workspace.unsaved, **contents}), check.file_paths)
        return latest.diagnostics

    mended = fix_safely(check.diagnostics, document_of, lint_again)
    after = latest.workspace.bytes_of
    return latest, {path: Change(before[path], after(path), one) for path, one in mended.items()}
