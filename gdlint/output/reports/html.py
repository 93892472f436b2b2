"""One page that needs nothing else: no script, and nothing from the network."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gdlint import __version__
from gdlint.core.rule import GRAVEST_FIRST, Severity
from gdlint.documents.document import Location
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.output.counts import counted
from gdlint.output.formats.full import quoted_lines
from gdlint.output.markup import escaped
from gdlint.output.pictures import svg_pictures
from gdlint.output.reports import Report, Run
from gdlint.output.reports.words import Grid, in_words, words
from gdlint.project.file_paths import shown

_MOST_ROWS = 200
_MOST_FINDINGS = 200
_LEAST_SCALE = 0.75
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"


class Section(NamedTuple):
    path: str
    kind: str
    counts: Counter[Severity]
    body: str


def section(report: Report) -> Section:
    design, diagnostics = report.study.design, report.study.diagnostics
    pictures = svg_pictures(design, diagnostics) if design.is_readable else []
    figures, grids = in_words(report.measures(), _MOST_ROWS)
    figures[:0] = [(Message("Files"), words(report.files))] if report.files else []
    parts = [_tag("p", note, "note") for note in report.notes]
    parts += map(_figure, pictures)
    if figures or grids:
        entries = "".join(f"<div>{_tag('dt', label)}{_tag('dd', text)}</div>" for label, text in figures)
        parts += [_tag("h3", Message("Measures")), f"<dl>{entries}</dl>"]
        parts += ['<div class="tables">', *map(_table, grids), "</div>"]
    parts += _findings(diagnostics)
    counts = Counter(found.severity for found in diagnostics)
    return Section(report.path, report.kind, counts, "\n".join(parts))


def document(sections: list[Section], run: Run) -> str:
    title = escaped(Message("Design report"))
    total = sum((one.counts for one in sections), Counter[Severity]())
    designs = Message("{count:design|designs}", count=len(sections))
    contents = "\n".join(
        f'<li><a href="#design-{number}">{escaped(one.path)}</a> {_badges(one.counts)}</li>'
        for number, one in enumerate(sections)
    )
    bodies = "\n".join(
        f'<section id="design-{number}">\n<header>{_tag("h2", one.path)} {_tag("span", one.kind, "kind")} '
        f"{_badges(one.counts)}</header>\n{one.body}\n</section>"
        for number, one in enumerate(sections)
    )
    return f"""<!DOCTYPE html>
<html lang="{run.language}">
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
<p>{escaped(designs)} {_badges(total)}</p>
<ul>
{contents}
</ul>
</nav>
<main>
{bodies}
</main>
</body>
</html>
"""


def _tag(name: str, text: object, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escaped(text)}</{name}>"


def _badges(counts: Counter[Severity]) -> str:
    badges = [_tag("span", label, f"badge {severity}") for severity, label in counted(counts).items()]
    return " ".join(badges) or _tag("span", Message("no findings"), "badge clean")


def _figure(svg: str) -> str:
    """A wide picture shrinks only as far as its labels can be read. Beyond that it scrolls."""
    width = re.match(r'[^>]* width="([0-9]+)', svg)
    least = round(int(width[1]) * _LEAST_SCALE) if width else 0
    return f'<figure tabindex="0" style="--least-width:{least}px">{svg}</figure>'


def _table(grid: Grid) -> str:
    def cells(name: str, texts: list[str]) -> str:
        styles = ("number" if is_numeric else "" for is_numeric in grid.is_numeric)
        return "".join(_tag(name, text, style) for text, style in zip(texts, styles, strict=True))

    bars = [f'<td class="bar"><div style="width:{bar:.1%}"></div></td>' for bar in grid.bars]
    rows = zip(grid.rows, bars or [""] * len(grid.rows), strict=True)
    body = "\n".join(f"<tr>{cells('td', row)}{bar}</tr>" for row, bar in rows)
    head = f"<tr>{cells('th', grid.headings)}{'<th></th>' if bars else ''}</tr>"
    table = f'<div class="rows"><table><thead>{head}</thead><tbody>\n{body}\n</tbody></table></div>'
    return f"<div>{_tag('h4', grid.label)}{table}{_tag('p', grid.rest, 'rest') if grid.rest else ''}</div>"


def _findings(diagnostics: list[Diagnostic]) -> Iterator[str]:
    if not diagnostics:
        return
    gravest_first = sorted(diagnostics, key=lambda found: GRAVEST_FIRST.index(found.severity))
    yield _tag("h3", Message("Findings"))
    yield from map(_finding, gravest_first[:_MOST_FINDINGS])
    if (cut := len(diagnostics) - _MOST_FINDINGS) > 0:
        rest = Message("and {count:more finding|more findings}, which `gdlint check` lists", count=cut)
        yield _tag("p", rest, "rest")


def _finding(found: Diagnostic) -> str:
    parts = [
        f'<article class="{found.severity}">',
        f"<header>{_tag('span', found.severity, f'badge {found.severity}')} {_tag('b', found.rule)} ",
        f"{_place(found.location)}</header>",
        _tag("p", found.message),
        _excerpt(found.location),
        *(f'<p class="related">{_place(place)} {escaped(note)}</p>' for place, note in found.related),
        f"<p>{_tag('b', Message('help:'))} {escaped(found.help)}</p>" if found.help else "",
        "</article>",
    ]
    return "".join(parts)


def _excerpt(location: Location) -> str:
    lines = []
    for _, before, marked, after in quoted_lines(location):
        unindented = before if location.cell else before.lstrip()
        lines.append(escaped(unindented) + _tag("mark", marked) + escaped(after))
    return "<pre>{}</pre>".format("\n".join(lines)) if lines else ""


def _place(location: Location) -> str:
    return _tag("code", location.in_words(shown(location.file)))
