"""Answers the requests of the VS Code extension: a file's picture, a search in it, and lenient JSON."""

from typing import TYPE_CHECKING, Any

from pygls.exceptions import JsonRpcInvalidParams

from gdlint.editing.occurrences import readable_designs
from gdlint.language.message import Message, UserError
from gdlint.server.session import Session, explained

if TYPE_CHECKING:
    from gdlint.output.pictures.for_editor import Preview

GRAPH = "gdlint/graph"
SEARCH = "gdlint/searchGraph"
ACCEPTS_SYNTAX = "gdlint/acceptsSyntax"
LINTED = "gdlint/linted"
"""This tells a client with a preview to ask again."""


def graph(session: Session, params: Any) -> dict[str, Any]:
    """Returns the picture of `uri`, or the part near `focus`, and where each of its nodes is written."""
    file_path = _file_path(session, params, GRAPH)
    try:
        preview = _preview(session, file_path, params)
        svg, nodes = preview.draw()
    except UserError as error:
        return {"message": explained(error.message, error.help)}
    unit = session.analysis.unit_of(file_path)
    if not unit or not nodes:
        return {"message": str(Message("this file has no records to draw"))}
    return {
        "svg": svg,
        "locations": session.locations(unit, [preview.design.place(node.box.node.at) for node in nodes]),
        "nodes": [
            {"focus": focus._asdict(), "hasFault": has_fault, "hiddenNeighbours": box.hidden_neighbours}
            for box, focus, has_fault in nodes
        ],
        "hiddenCount": preview.hidden_count,
        "focus": preview.focus._asdict() if preview.focus else None,
    }


def search(session: Session, params: Any) -> list[dict[str, Any]]:
    """Returns the nodes that match `text`, whether or not they are drawn."""
    file_path = _file_path(session, params, SEARCH)
    try:
        matches = _preview(session, file_path, params).search(str(getattr(params, "text", "")))
    except UserError:
        return []
    return [
        {"focus": focus._asdict(), "label": label, "isDrawn": is_drawn} for focus, label, is_drawn in matches
    ]


def accepts_syntax(session: Session, params: Any) -> bool:
    """Returns whether `uri` is a design file whose syntax, lenient or not, is right for its project."""
    file_path = _file_path(session, params, ACCEPTS_SYNTAX)
    unit = session.analysis.unit_of(file_path)
    if not unit or unit.files[file_path].document.fault:
        return False
    return all(found.rule != "nonstandard-json" for found in session.analysis.findings(file_path))


def _file_path(session: Session, params: Any, method: str) -> str:
    uri = getattr(params, "uri", None)
    if not isinstance(uri, str):
        raise JsonRpcInvalidParams(str(Message("the parameters of {method} are not valid", method=method)))
    return session.uris.file_path_in(uri)


def _preview(session: Session, file_path: str, params: Any) -> "Preview":
    """Raises `UserError` with the reason why there is no picture."""
    from gdlint.output.pictures.for_editor import Focus, Preview

    unit = session.analysis.unit_of(file_path)
    if reason := session.held_back_by(file_path):
        raise UserError(reason)
    if not unit:
        raise UserError(Message("this is not a design file, so there is nothing to draw"))
    designs = readable_designs(unit, file_path)
    if not designs or unit.files[file_path].document.fault:
        raise UserError(Message("the design cannot be drawn while it has a syntax error"))
    design = designs[0]
    file_paths = dict.fromkeys(file.file_path for file in design.files)
    findings = [found for own in file_paths for found in session.analysis.findings(own)]
    wanted = getattr(params, "focus", None)
    focus = Focus(str(getattr(wanted, "picture", "")), str(getattr(wanted, "id", ""))) if wanted else None
    return Preview(design, findings, file_path, focus)
