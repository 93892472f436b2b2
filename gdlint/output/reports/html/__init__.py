"""Writes one page that needs nothing else: no script, and nothing from the network.

The findings of all designs come first, and then each design's pictures and measures.
"""

from pathlib import Path
from typing import NamedTuple

from gdlint import __version__
from gdlint.core.rule import GRAVEST_FIRST, Severity
from gdlint.language.message import Message
from gdlint.output.markup import escaped
from gdlint.output.pictures.for_page import drawings
from gdlint.output.reports import Report, ReportOptions
from gdlint.output.reports.html import measures
from gdlint.output.reports.html.figures import Figures
from gdlint.output.reports.html.findings import Findings
from gdlint.output.reports.html.tags import anchor, badges, link, prose, tag
from gdlint.output.reports.words import in_words

_MOST_ROWS = 200
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"


class PageSection(NamedTuple):
    severities: list[Severity]
    """There is one for each finding."""
    faulty_files: list[tuple[Severity, str]]
    contents: str
    body: str


def section(report: Report) -> PageSection:
    diagnostics = report.linted.diagnostics
    findings = Findings(diagnostics)
    figures = Figures(findings)
    parts = [f'<p class="note">{prose(note)}</p>' for note in report.notes]
    if report.files:
        parts.append(measures.files(report.linted.files, findings))
    shortcuts: dict[str, str] = {}
    for number, drawing in enumerate(drawings(report.linted.design, diagnostics, findings.listed)):
        name = anchor("picture", report.path, number)
        parts.append(figures.figure(drawing, name))
        if drawing.name:
            shortcuts.setdefault(drawing.name, link(name, drawing.name))
    lines, tables = in_words(report.measures(), _MOST_ROWS)
    if lines or tables:
        parts += [tag("h3", Message("Measures")), measures.tiles(lines), '<div class="tables">']
        for number, table in enumerate(tables):
            name = anchor("measure", report.path, number)
            parts.append(measures.html_table(table, name))
            if report.kind == "tables":
                shortcuts[name] = link(name, table.label)
        parts.append("</div>")

    name = anchor("design", report.path)
    severities = [found.severity for found in diagnostics]
    counts = badges(severities)
    header = f"<header>{tag('h2', report.path)} {tag('span', report.kind, 'kind')} {counts}</header>"
    return PageSection(
        severities,
        list(findings.blocks(figures.marks)),
        f"<li>{link(name, report.path)} {counts}<div>{' '.join(shortcuts.values())}</div></li>",
        "\n".join([f'<section class="design" id="{name}">', header, *parts, "</section>"]),
    )


def document(sections: list[PageSection], options: ReportOptions) -> str:
    title = escaped(Message("Design report"))
    designs = escaped(Message("{count:design|designs}", count=len(sections)))
    total = badges(severity for one in sections for severity in one.severities)
    contents = [one.contents for one in sections]
    bodies = [one.body for one in sections]
    faulty_files = [block for one in sections for block in one.faulty_files]
    if faulty_files:
        faulty_files.sort(key=lambda block: GRAVEST_FIRST.index(block[0]))
        heading = Message("Findings")
        blocks = "\n".join(block for _, block in faulty_files)
        contents.insert(0, f"<li>{link('findings', heading)}</li>")
        bodies.insert(0, f'<section id="findings">\n{tag("h2", heading)}\n{blocks}\n</section>')
    items, main = "\n".join(contents), "\n".join(bodies)
    return f"""<!DOCTYPE html>
<html lang="{options.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="gdlint {__version__}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{Path(__file__).with_name("page.css").read_text("utf-8")}</style>
</head>
<body>
<nav>
<h1>{title}</h1>
<p>{designs} {total}</p>
<ul>
{items}
</ul>
</nav>
<main>
{main}
</main>
</body>
</html>
"""
