"""Quick fixes: a finding's own, those in the settings, ignoring it, and all that are safe."""

from lsprotocol import types as lsp

from gdlint.documents.text import TextDocument
from gdlint.documents.toml import TomlDocument
from gdlint.editing.actions import Action, own_fixes
from gdlint.editing.ignoring import ignore_here
from gdlint.editing.safe_fixes import safe_edits
from gdlint.editing.settings.fixes import settle_unsure, take_suggestion
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError
from gdlint.server.diagnostics import as_published, findings_in
from gdlint.server.session import Session, explained

FIX_ALL = "source.fixAll.gdlint"

_QUICK_FIX = lsp.CodeActionKind.QuickFix.value
_MOST_FINDINGS = 20
"""A selection may hold thousands, and nobody reads such a menu."""

_Offer = tuple[Action, Diagnostic | None]
"""An action, with the finding that it is for. The one that fixes all has none."""


def code_actions(session: Session, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    offers = _offers(session, params)
    if not session.are_as_on_disk({file_path for action, _ in offers for file_path in action.edits}):
        session.analysis.unit_to_edit(session.uris.file_path_in(params.text_document.uri))
        offers = _offers(session, params)
    offers = [(_checked(session, action), found) for action, found in offers]
    if not session.supports("text_document.code_action.disabled_support"):
        offers = [(action, found) for action, found in offers if not action.refusal]
    actions = [_as_code_action(session, params, *offer) for offer in offers]
    # A finding's best fix comes first, and ignoring it is never preferred.
    for (action, found), code_action in zip(offers, actions, strict=True):
        if found and found.fixes and action.title is found.fixes[0].title:
            code_action.is_preferred = True
    return actions


def _checked(session: Session, action: Action) -> Action:
    try:
        session.refuse_other_encodings(action.edits)
    except UserError as refusal:
        return Action(action.title, {}, refusal)
    return action


def _offers(session: Session, params: lsp.CodeActionParams) -> list[_Offer]:
    file_path = session.uris.file_path_in(params.text_document.uri)
    is_settings = session.is_settings(file_path)
    group = session.analysis.group_of(file_path)
    unit = session.analysis.unit_of(file_path)
    if not (unit or is_settings):
        return []
    here = []
    if _is_wanted(params, _QUICK_FIX):
        here = findings_in(session, file_path, params.range)[:_MOST_FINDINGS]
    if unit:
        return _in_design(session, params, unit, here)
    offers: list[_Offer] = []
    for found in here:
        if found.fixes and group:
            offers += [(action, found) for action in own_fixes(group.unit(session.analysis.workspace), found)]
        elif action := take_suggestion(TomlDocument(file_path, session.text(file_path)), found):
            offers.append((action, found))
    return offers


def _in_design(
    session: Session, params: lsp.CodeActionParams, unit: Unit, here: list[Diagnostic]
) -> list[_Offer]:
    file_path = session.uris.file_path_in(params.text_document.uri)
    offers: list[_Offer] = []
    for found in here:
        offers += [(action, found) for action in (*own_fixes(unit, found), *settle_unsure(unit, found))]
    # An editor asks at every move of the cursor, so this is worked out only where it is of use.
    is_of_use = _asks_to_fix_all(params) or any(fix.safe for found in here for fix in found.fixes)
    if is_of_use and isinstance(unit.files[file_path].document, TextDocument):
        edits = safe_edits(unit, file_path, session.analysis.findings(file_path))
        if edits:
            offers.append((Action(Message("Fix all that is safe in this file"), {file_path: edits}), None))
    for found in here:
        if action := ignore_here(unit, found):
            offers.append((action, found))
    return offers


def _is_wanted(params: lsp.CodeActionParams, kind: str) -> bool:
    only = [getattr(wanted, "value", wanted) for wanted in params.context.only or ()]
    return not only or any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)


def _asks_to_fix_all(params: lsp.CodeActionParams) -> bool:
    return bool(params.context.only) and _is_wanted(params, FIX_ALL)


def _as_code_action(
    session: Session, params: lsp.CodeActionParams, action: Action, found: Diagnostic | None
) -> lsp.CodeAction:
    kind = FIX_ALL if found is None and _asks_to_fix_all(params) else _QUICK_FIX
    code_action = lsp.CodeAction(str(action.title), kind=kind)
    if found:
        code_action.diagnostics = [as_published(session, found)]
    if action.refusal:
        code_action.disabled = lsp.CodeActionDisabled(explained(action.refusal.message, action.refusal.help))
    else:
        code_action.edit = session.workspace_edit(action.edits)
    return code_action
