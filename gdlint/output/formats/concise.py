"""`path:line:column: severity rule message`"""

from gdlint.output.formats import Results
from gdlint.output.terminal import escape_controls, painted


def render(results: Results) -> str:
    lines = []
    for found in results.diagnostics:
        line, column = found.location.start
        place = escape_controls(f"{results.shown(found.location.file)}:{line}:{column}")
        severity = painted(found.severity, found.severity, results.colour)
        lines.append(f"{place}: {severity} {found.rule} {escape_controls(found.message)}\n")
    return "".join(lines)
