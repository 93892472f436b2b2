"""Quick fixes: a finding's own, ignoring it, and all that are safe."""

from lsprotocol import types as lsp

from gdlint.documents.edits import TextEdit
from gdlint.editing.ignoring import ignore_here
from gdlint.editing.safe_fixes import safe_edits
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.fixes import text_edits
from gdlint.engine.unit import Unit
from gdlint.language.message import Message
from gdlint.server.diagnostics import as_published, findings_at
from gdlint.server.session import Session

FIX_ALL = "source.fixAll.gdlint"

_QUICK_FIX = lsp.CodeActionKind.QuickFix.value
_MOST_FINDINGS = 20
"""A selection may hold thousands, and nobody reads such a menu."""


def code_actions(session: Session, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    name, start = session.cursor(params.text_document, params.range.start)
    _, end = session.cursor(params.text_document, params.range.end)
    unit = session.analysis.unit_of(name)
    if not unit:
        return []

    def is_wanted(kind: str) -> bool:
        only = [getattr(wanted, "value", wanted) for wanted in params.context.only or ()]
        return not only or any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)

    here = findings_at(session, name, start, end)[:_MOST_FINDINGS] if is_wanted(_QUICK_FIX) else []
    actions = [action for found in here for action in _fixes(session, unit, found)]
    # An editor asks at every move of the cursor, so this is worked out only where it is of use.
    is_near = any(fix.safe for found in here for fix in found.fixes)
    is_asked = bool(params.context.only) and is_wanted(FIX_ALL)
    if (is_near or is_asked) and (edits := safe_edits(unit, name, session.analysis.findings(name))):
        title, edit = str(Message("Fix all that is safe in this file")), session.workspace_edit({name: edits})
        actions.append(lsp.CodeAction(title, kind=FIX_ALL if is_asked else _QUICK_FIX, edit=edit))
    for found in here:
        if ignoring := ignore_here(unit, found):
            actions.append(_quick_fix(session, found, *ignoring))
    return actions


def _fixes(session: Session, unit: Unit, found: Diagnostic) -> list[lsp.CodeAction]:
    actions = [
        _quick_fix(session, found, fix.title, text_edits([fix], lambda name: unit.files[name].document))
        for fix in found.fixes
    ]
    if actions:
        actions[0].is_preferred = True
    return actions


def _quick_fix(
    session: Session, found: Diagnostic, title: Message, edits: dict[str, list[TextEdit]]
) -> lsp.CodeAction:
    return lsp.CodeAction(
        str(title),
        kind=_QUICK_FIX,
        diagnostics=[as_published(session, found)],
        edit=session.workspace_edit(edits),
    )
