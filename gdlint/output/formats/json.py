"""Writes the findings for programs. `docs/commands.md` gives the fields."""

import json
import re

import orjson

from gdlint.documents.document import Location
from gdlint.documents.paths import pointer
from gdlint.engine.diagnostic import Diagnostic
from gdlint.output.formats import Results

_OBEYED = re.compile("[\x7f-\x9f]")


def render(results: Results) -> str:
    diagnostics = [_diagnostic(found, results) for found in results.diagnostics]
    return to_json({"files": len(results.files), "diagnostics": diagnostics})


def to_json(value: object) -> str:
    """Returns indented JSON that is safe to print into a CI log."""
    try:
        text = orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()
    except orjson.JSONEncodeError:  # An integer past 64 bits.
        text = json.dumps(value, ensure_ascii=False, indent=2)
    # JSON lets these stand raw, but a terminal or a CI runner would obey them.
    return _OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", text).replace("##", "#\\u0023") + "\n"


def _diagnostic(found: Diagnostic, results: Results) -> dict[str, object]:
    fields = {"rule": found.rule, "severity": found.severity, "message": str(found.message)}
    optional = {"id": found.record, "help": found.help and str(found.help)}
    return {
        **fields,
        **_location(found.location, results),
        **{key: value for key, value in optional.items() if value is not None},
        "related": [
            {"message": str(message), **_location(place, results)} for place, message in found.related
        ],
    }


def _location(location: Location, results: Results) -> dict[str, object]:
    start, end = location.start, location.end
    return {
        "path": results.shown(location.file),
        **({"sheet": location.cell.sheet, "cell": location.cell.name} if location.cell else {}),
        "pointer": pointer(location.path),
        "start": {"line": start.line, "column": start.column},
        "end": {"line": end.line, "column": end.column},
    }
