"""Completion, in design files and in the settings."""

from lsprotocol import types as lsp

from gdlint.documents.paths import Offsets
from gdlint.editing.choices import Choice, Sort
from gdlint.editing.completion import complete
from gdlint.server.session import Session

_KINDS = {
    Sort.ID: lsp.CompletionItemKind.Reference,
    Sort.KEY: lsp.CompletionItemKind.Property,
    Sort.VALUE: lsp.CompletionItemKind.EnumMember,
}


def completion(session: Session, params: lsp.CompletionParams) -> lsp.CompletionList:
    file_path, offset = session.cursor(params.text_document, params.position)
    text = session.text(file_path)
    choices: list[Choice] = []
    is_complete = True
    if session.is_settings(file_path):
        from gdlint.editing.settings.completion import complete_settings

        choices = complete_settings(file_path, text, offset, session.analysis.workspace.source)
    elif unit := session.analysis.unit_of(file_path):
        choices, is_complete = complete(unit, file_path, offset)
    replaced = {Offsets(choice.edit.start, choice.edit.end) for choice in choices}
    ranges = {offsets: session.range(file_path, offsets) for offsets in replaced}
    items = []
    for label, sort, edit, detail in choices:
        # An editor matches the filter against what the edit replaces, which may begin with a quote.
        quote = text[edit.start] if text.startswith(('"', "'"), edit.start, edit.end) else ""
        items.append(
            lsp.CompletionItem(
                label,
                kind=_KINDS[sort],
                detail=str(detail) if detail else None,
                filter_text=f"{quote}{label}{quote}",
                text_edit=lsp.TextEdit(ranges[Offsets(edit.start, edit.end)], edit.text),
            )
        )
    return lsp.CompletionList(is_incomplete=not is_complete, items=items)
