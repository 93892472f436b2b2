"""All of one file's safe fixes, pass after pass, as one fix may uncover the next."""

from collections.abc import Callable

from gdlint.analysis.spelling import common_start
from gdlint.documents.edits import TextEdit, apply
from gdlint.editing.trial import with_texts
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.fixes import MOST_PASSES, text_edits
from gdlint.engine.outcome import Outcome
from gdlint.engine.unit import Unit


def safe_edits(
    unit: Unit, name: str, findings: list[Diagnostic], shown: Callable[[Outcome], list[Diagnostic]]
) -> list[TextEdit]:
    """`shown` picks the findings that the user would see."""
    before = text = unit.files[name].text_document.text
    passes: list[list[TextEdit]] = []
    while len(passes) < MOST_PASSES and (edits := _one_pass(unit, name, findings)):
        passes.append(edits)
        text = apply(text, edits)
        unit = with_texts(unit, {name: text})
        findings = shown(unit.lint({name}))
    return [_difference(before, text)] if passes[1:] else next(iter(passes), [])


def _one_pass(unit: Unit, name: str, findings: list[Diagnostic]) -> list[TextEdit]:
    safe = (fix for found in findings for fix in found.fixes if fix.safe)
    return text_edits(safe, lambda file: unit.files[file].document).get(name, [])


def _difference(before: str, after: str) -> TextEdit:
    """No position lies between CR and LF, so the edit takes in any line ends beside it."""
    start = len(common_start(before, after).rstrip("\r"))
    kept = len(common_start(before[start:][::-1], after[start:][::-1]).rstrip("\n"))
    return TextEdit(start, len(before) - kept, after[start : len(after) - kept])
