"""Definitions, references and lists of symbols."""

from collections.abc import Callable, Iterable
from itertools import islice

from lsprotocol import types as lsp

from gdlint.documents.paths import Offsets
from gdlint.editing.occurrences import (
    Occurrence,
    Symbol,
    definitions,
    definitions_of,
    label,
    occurrences_at,
    offsets_of,
    readable_designs,
    record_path,
    references_to,
    title_of,
)
from gdlint.engine.design import Design
from gdlint.engine.unit import Unit
from gdlint.server.session import Session
from gdlint.server.uris import name_in

MOST_IN_AN_OUTLINE = 5000
MOST_IN_A_SEARCH = 200

_Finder = Callable[[Design, Symbol], list[Occurrence]]
_Cursor = lsp.DefinitionParams | lsp.ReferenceParams | lsp.DocumentHighlightParams


def definition(session: Session, params: lsp.DefinitionParams) -> list[lsp.Location]:
    return [session.location(*place) for place in _places(session, params, definitions_of)]


def references(session: Session, params: lsp.ReferenceParams) -> list[lsp.Location]:
    finders = [definitions_of, references_to] if params.context.include_declaration else [references_to]
    return [session.location(*place) for place in sorted(_places(session, params, *finders))]


def highlights(session: Session, params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight]:
    name = name_in(params.text_document.uri)
    places = _places(session, params, definitions_of, references_to, only_in=name)
    return [lsp.DocumentHighlight(session.range(*place)) for place in sorted(places)]


def document_symbols(
    session: Session, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    name = name_in(params.text_document.uri)
    if not (unit := session.analysis.unit_of(name)):
        return []
    own = (
        found
        for design in readable_designs(unit, name)
        for found in definitions(design)
        if found.where.file == name
    )
    listed = sorted(islice(own, MOST_IN_AN_OUTLINE), key=lambda found: offsets_of(unit, found))
    if not session.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [_information(session, unit, found) for found in listed]
    return [_in_outline(session, unit, found) for found in listed]


def workspace_symbols(session: Session, params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    query = params.query.casefold()
    matches = [
        (unit, found)
        for unit in session.analysis.units()
        for design in readable_designs(unit)
        for found in definitions(design, lambda name: _holds_in_order(label(name).casefold(), query))
    ]

    def distance(match: tuple[Unit, Occurrence]) -> tuple[bool, ...]:
        text = label(match[1].written).casefold()
        return text != query, not text.startswith(query), query not in text

    nearest = sorted(matches, key=distance)[:MOST_IN_A_SEARCH]
    return [_information(session, unit, found) for unit, found in nearest]


def _places(
    session: Session, params: _Cursor, *finders: _Finder, only_in: str | None = None
) -> Iterable[tuple[str, Offsets]]:
    name, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(name)):
        return []
    return dict.fromkeys(
        offsets_of(unit, found)
        for here in occurrences_at(unit, name, offset)
        if here.symbol
        for find in finders
        for found in find(here.design, here.symbol)
        if only_in in (None, found.where.file)
    )


def _holds_in_order(text: str, letters: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _shown_name(found: Occurrence) -> str:
    """Editors refuse a blank one."""
    return label(found.written).strip() or '" "'


def _information(session: Session, unit: Unit, found: Occurrence) -> lsp.SymbolInformation:
    return lsp.SymbolInformation(
        session.location(*offsets_of(unit, found)),
        _shown_name(found),
        lsp.SymbolKind.Object,
        container_name=str(found.namespaces[0].noun),
    )


def _in_outline(session: Session, unit: Unit, found: Occurrence) -> lsp.DocumentSymbol:
    name, token = offsets_of(unit, found)
    record = unit.files[name].text_document.extent(record_path(found.where.path))
    title = found.symbol and title_of(unit, found.design, found.symbol)
    return lsp.DocumentSymbol(
        _shown_name(found),
        lsp.SymbolKind.Object,
        range=session.range(name, record),
        selection_range=session.range(name, token),
        detail=title or str(found.namespaces[0].noun),
    )
