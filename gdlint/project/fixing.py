"""Applies the safe fixes in memory, pass after pass, as one fix may uncover the next."""

from functools import cache

from gdlint.documents.document import Document
from gdlint.documents.edits import apply
from gdlint.documents.text import TextDocument
from gdlint.engine.fixes import MOST_PASSES, text_edits
from gdlint.project.check import Check
from gdlint.project.workspace import Workspace


def fix(check: Check, names: list[str]) -> tuple[Check, dict[str, tuple[bytes, bytes]]]:
    """The check of the mended files, and each changed file's bytes before and after."""
    changes: dict[str, tuple[bytes, bytes]] = {}
    for _ in range(MOST_PASSES):
        mended = _one_pass(check)
        if not mended:
            break
        workspace = check.workspace
        for name, data in mended.items():
            changes[name] = changes[name][0] if name in changes else workspace.bytes_of(name), data
        check = Check(Workspace(workspace.options, workspace.overlay | mended), names)
    return check, changes


def _one_pass(check: Check) -> dict[str, bytes]:
    @cache
    def parsed(name: str) -> Document:
        settings = next(one.settings for one in check.projects if name in one.reported | one.linked)
        document = check.workspace.document(name, settings.reading_of(name))
        document.parse()
        return document

    safe = (fix for diagnostic in check.diagnostics for fix in diagnostic.fixes if fix.safe)
    mended = {}
    for name, edits in text_edits(safe, parsed).items():
        document = parsed(name)
        assert isinstance(document, TextDocument)
        mended[name] = document.encode(apply(document.text, edits))
    return mended
