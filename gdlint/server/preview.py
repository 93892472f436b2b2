"""`gdlint/graph`: the picture of a file's design, and where each of its nodes is written."""

from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from gdlint.editing.occurrences import readable_designs
from gdlint.language.message import Message, UserError
from gdlint.server.session import Session, explained

GRAPH = "gdlint/graph"
LINTED = "gdlint/linted"
"""Tells a client with a preview to ask again."""


def graph(session: Session, params: Any) -> dict[str, Any]:
    from gdlint.output.pictures import clickable_svg

    uri = getattr(params, "uri", None)
    if not isinstance(uri, str):
        raise JsonRpcInvalidParams(str(Message("the parameters of {method} are not valid", method=GRAPH)))
    file_path = session.uris.file_path_in(uri)
    unit = session.analysis.unit_of(file_path)
    if reason := session.held_back_by(file_path):
        return {"message": str(reason)}
    if not unit:
        return {"message": str(Message("this is not a design file, so there is nothing to draw"))}
    designs = readable_designs(unit, file_path)
    if not designs or unit.files[file_path].document.fault:
        return {"message": str(Message("the design cannot be drawn while it has a syntax error"))}
    design = designs[0]
    findings = [found for file in design.files for found in session.analysis.findings(file.file_path)]
    try:
        svg, paths = clickable_svg(design, findings, file_path)
    except UserError as error:
        return {"message": explained(error.message, error.help)}
    if not paths:
        return {"message": str(Message("this file has no records to draw"))}
    return {"svg": svg, "locations": session.locations(unit, [design.place(path) for path in paths])}
