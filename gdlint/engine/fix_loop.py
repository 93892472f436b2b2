"""Applies the safe fixes in memory, pass after pass, as one fix may uncover the next."""

from collections.abc import Callable, Iterable

from gdlint.documents.document import Document
from gdlint.documents.edits import TextEdit, apply
from gdlint.documents.text import TextDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.fixes import text_edits

_MOST_PASSES = 10


class Mended:
    """This is one file that fixes have changed."""

    def __init__(self, original: TextDocument) -> None:
        self.original = original
        self.text = original.text
        self.passes: list[list[TextEdit]] = []
        """These are the edits of each pass, to the text that the pass before it left."""

    def apply(self, edits: list[TextEdit]) -> None:
        self.passes.append(edits)
        self.text = apply(self.text, edits)


def fix_safely(
    findings: Iterable[Diagnostic],
    document_of: Callable[[str], Document],
    lint_again: Callable[[dict[str, Mended]], Iterable[Diagnostic]],
) -> dict[str, Mended]:
    """Returns the changed files. The last call of `lint_again` was on the text that they now have."""
    mended: dict[str, Mended] = {}
    documents: dict[str, Document] = {}

    def parsed(file_path: str) -> Document:
        if file_path not in documents:
            own = mended.get(file_path)
            documents[file_path] = own.original.with_text(own.text) if own else document_of(file_path)
            documents[file_path].parse()
        return documents[file_path]

    for _ in range(_MOST_PASSES):
        edits = text_edits((fix for found in findings for fix in found.fixes if fix.safe), parsed)
        if not edits:
            break
        for file_path, own_edits in edits.items():
            document = documents.pop(file_path)
            assert isinstance(document, TextDocument)
            mended.setdefault(file_path, Mended(document)).apply(own_edits)
        findings = lint_again(mended)
    return mended
