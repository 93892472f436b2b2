"""Completion."""

from lsprotocol import types as lsp

from gdlint.documents.paths import Offsets
from gdlint.editing.completion import Sort, complete
from gdlint.server.session import Session

_KINDS = {
    Sort.ID: lsp.CompletionItemKind.Reference,
    Sort.KEY: lsp.CompletionItemKind.Property,
    Sort.VALUE: lsp.CompletionItemKind.EnumMember,
}


def completion(session: Session, params: lsp.CompletionParams) -> lsp.CompletionList:
    name, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(name)):
        return lsp.CompletionList(is_incomplete=False, items=[])
    choices, is_complete = complete(unit, name, offset)
    text = unit.files[name].text_document.text
    ranges = {span: session.range(name, Offsets(*span)) for span in {choice.edit[:2] for choice in choices}}
    items = [
        lsp.CompletionItem(
            label,
            kind=_KINDS[sort],
            detail=str(detail) if detail else None,
            # An editor matches this against what the edit replaces, which may begin with a quote.
            filter_text=f'"{label}"' if text.startswith('"', edit.start, edit.end) else label,
            text_edit=lsp.TextEdit(ranges[edit[:2]], edit.text),
        )
        for label, sort, edit, detail in choices
    ]
    return lsp.CompletionList(is_incomplete=not is_complete, items=items)
