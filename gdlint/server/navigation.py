"""Definitions, references and lists of symbols."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from lsprotocol import types as lsp

from gdlint.core.finding import Id
from gdlint.documents.paths import Offsets, Place
from gdlint.documents.text import TextDocument
from gdlint.editing.occurrences import (
    Occurrence,
    Symbol,
    definitions,
    definitions_in,
    definitions_of,
    label,
    readable_designs,
    references_to,
    title_of,
)
from gdlint.editing.tokens import tokens_at
from gdlint.engine.design import Design
from gdlint.engine.unit import Unit
from gdlint.server.session import Session

MOST_IN_AN_OUTLINE = 5000
MOST_IN_A_SEARCH = 200

_Finder = Callable[[Design, Symbol], list[Occurrence]]


def definition(session: Session, params: lsp.DefinitionParams) -> list[lsp.Location]:
    file_path, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(file_path)):
        return []
    return session.locations(unit, _places(unit, file_path, offset, [definitions_of]))


def references(session: Session, params: lsp.ReferenceParams) -> list[lsp.Location]:
    file_path, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(file_path)):
        return []
    finders: list[_Finder] = [references_to]
    if params.context.include_declaration:
        finders.append(definitions_of)
    locations = session.locations(unit, _places(unit, file_path, offset, finders))
    # A format may let one written value stand at several paths.
    distinct = {(at.uri, at.range.start.line, at.range.start.character): at for at in locations}
    return [distinct[key] for key in sorted(distinct)]


def highlights(session: Session, params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight]:
    file_path, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(file_path)):
        return []
    places = _places(unit, file_path, offset, [definitions_of, partial(references_to, file_path=file_path)])
    file = unit.files[file_path]
    marks = {file.text_document.offsets(place.path) for place in places if place.file == file_path}
    return [lsp.DocumentHighlight(session.range(file_path, offsets)) for offsets in sorted(marks)]


def document_symbols(
    session: Session, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    file_path = session.uris.file_path_in(params.text_document.uri)
    unit = session.analysis.unit_of(file_path)
    if not unit or not isinstance(document := unit.files[file_path].document, TextDocument):
        return []
    own = (
        found for design in readable_designs(unit, file_path) for found in definitions_in(design, file_path)
    )
    listed = sorted(islice(own, MOST_IN_AN_OUTLINE), key=lambda found: document.offsets(found.place.path))
    if not session.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return _information(session, unit, listed)
    return [_in_outline(session, document, found) for found in listed]


def workspace_symbols(session: Session, params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    query = params.query.casefold()

    def holds_query(name: Id) -> bool:
        rest = iter(label(name).casefold())
        return all(letter in rest for letter in query)

    def distance(match: tuple[Unit, Occurrence]) -> tuple[bool, ...]:
        text = label(match[1].name).casefold()
        return text != query, not text.startswith(query), query not in text

    matches = [
        (unit, found)
        for unit in session.analysis.units()
        for design in readable_designs(unit)
        for space in design.model.symbols.namespaces
        for found in definitions(design, space, holds_query)
    ]
    nearest = sorted(matches, key=distance)[:MOST_IN_A_SEARCH]
    return [symbol for unit, found in nearest for symbol in _information(session, unit, [found])]


def _places(unit: Unit, file_path: str, offset: int, finders: list[_Finder]) -> list[Place]:
    places: dict[Place, None] = {}
    for token in tokens_at(unit, file_path, offset):
        design, symbol = token.occurrence.design, token.occurrence.symbol
        if symbol:
            places.update((found.place, None) for find in finders for found in find(design, symbol))
    return list(places)


def _shown_name(found: Occurrence) -> str:
    """Editors refuse a blank one."""
    return label(found.name).strip() or '" "'


def _information(session: Session, unit: Unit, listed: list[Occurrence]) -> list[lsp.SymbolInformation]:
    locations = session.locations(unit, [found.place for found in listed])
    return [
        lsp.SymbolInformation(
            location, _shown_name(found), lsp.SymbolKind.Object, container_name=str(found.namespaces[0].noun)
        )
        for found, location in zip(listed, locations, strict=True)
    ]


def _in_outline(session: Session, document: TextDocument, found: Occurrence) -> lsp.DocumentSymbol:
    design, [space] = found.design, found.namespaces
    own = Symbol(space, space.start + found.position)
    token = document.offsets(found.place.path)
    record_path = design.place(design.model.record_address(*own)).path
    record = document.extent(record_path) if document.is_parsed else token
    # An editor refuses a symbol whose name is outside its range.
    whole = Offsets(min(record.start, token.start), max(record.end, token.end))
    return lsp.DocumentSymbol(
        _shown_name(found),
        lsp.SymbolKind.Object,
        range=session.range(document.file_path, whole),
        selection_range=session.range(document.file_path, token),
        detail=title_of(design, own) or str(space.noun),
    )
