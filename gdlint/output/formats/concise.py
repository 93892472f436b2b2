"""Writes each finding as `path:line:column: severity rule message`."""

from gdlint.output.formats import Results
from gdlint.output.terminal import escape_controls, painted


def render(results: Results) -> str:
    lines = []
    for found in results.diagnostics:
        where = escape_controls(results.in_words(found.location))
        severity = painted(found.severity, found.severity, results.colour)
        lines.append(f"{where}: {severity} {found.rule} {escape_controls(found.message)}\n")
    return "".join(lines)
