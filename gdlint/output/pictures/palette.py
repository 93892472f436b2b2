"""No colour carries a meaning alone: a fault also has a sign, its rule's name and a heavy line."""

from gdlint.core.picture import NodeStyle
from gdlint.core.rule import Severity
from gdlint.output.pictures.scene import Box, severity_of

PAPER = "#ffffff"
BAND = "#f4f6f9"
GRID = "#d9dee5"
INK = "#1c2430"
FAINT_INK = "#566173"
LINE = "#667387"
ACCENT = "#2f62a8"
PALE_ACCENT = "#dce9fa"
PHASES = ("#cfe0f6", "#9dbfea", "#6496d6", "#3a6db3")
FAULT_INKS = {Severity.ERROR: "#c01c28", Severity.WARNING: "#945800", Severity.INFO: "#0b6b80"}
FAULT_FILLS = {Severity.ERROR: "#fdeaea", Severity.WARNING: "#fff4d9", Severity.INFO: "#e3f5f9"}

_VARIABLES = {
    "paper": PAPER,
    "band": BAND,
    "grid": GRID,
    "ink": INK,
    "faint-ink": FAINT_INK,
    "line": LINE,
    "accent": ACCENT,
    "pale-accent": PALE_ACCENT,
    **{f"{severity}-ink": colour for severity, colour in FAULT_INKS.items()},
    **{f"{severity}-fill": colour for severity, colour in FAULT_FILLS.items()},
}
THEMED = {colour: f"var(--{name},{colour})" for name, colour in _VARIABLES.items()}
"""Each colour is a CSS variable here, which the report's page and the editor's panel set."""


def line_colour(severity: Severity | None) -> str:
    return FAULT_INKS[severity] if severity else LINE


def fill_colour(box: Box) -> str:
    if severity := severity_of(box):
        return FAULT_FILLS[severity]
    return PALE_ACCENT if box.node.style is NodeStyle.START else PAPER
