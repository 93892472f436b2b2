"""Turns all of one file's safe fixes into edits of the text that the editor has."""

from gdlint.analysis.spelling import common_start
from gdlint.documents.edits import TextEdit
from gdlint.editing.trial import with_texts
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.fix_loop import Mended, fix_safely
from gdlint.engine.unit import Unit


def safe_edits(unit: Unit, file_path: str, findings: list[Diagnostic]) -> list[TextEdit]:
    def lint_again(mended: dict[str, Mended]) -> list[Diagnostic]:
        return (
            with_texts(unit, {path: one.text for path, one in mended.items()}).lint({file_path}).diagnostics
        )

    own = fix_safely(findings, lambda path: unit.files[path].document, lint_again).get(file_path)
    if own is None:
        return []
    return own.passes[0] if len(own.passes) == 1 else [_difference(own.original.text, own.text)]


def _difference(before: str, after: str) -> TextEdit:
    """No position lies between CR and LF, so the edit takes in any line ends beside it."""
    start = len(common_start(before, after).rstrip("\r"))
    kept = len(common_start(before[start:][::-1], after[start:][::-1]).rstrip("\n"))
    return TextEdit(start, len(before) - kept, after[start : len(after) - kept])
