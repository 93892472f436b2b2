"""Writes annotations for GitHub Actions. It shows only ten of a severity, so plain lines follow them."""

from gdlint.core.rule import Severity
from gdlint.engine.diagnostic import Diagnostic
from gdlint.output.formats import Results, concise
from gdlint.output.formats.advice import message_and_help
from gdlint.output.terminal import escape_controls

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(results: Results) -> str:
    annotations = "".join(_annotation(found, results) for found in results.diagnostics)
    return annotations + concise.render(results._replace(colour=False))


def _annotation(found: Diagnostic, results: Results) -> str:
    start, end = found.location.start, found.location.end
    properties = {"file": results.shown(found.location.file), "line": start.line, "endLine": end.line}
    if start.line == end.line:
        properties |= {"col": start.column, "endColumn": end.column}
    properties["title"] = found.rule
    listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    message = message_and_help(found).translate(_IN_MESSAGE)
    return f"::{_COMMANDS[found.severity]} {escape_controls(f'{listed}::{message}')}\n"
