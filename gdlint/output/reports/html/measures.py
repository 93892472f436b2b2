"""Writes a design's measures and its list of files."""

from collections.abc import Sequence

from gdlint.language.message import Message
from gdlint.output.markup import escaped
from gdlint.output.reports.html.findings import Findings, file_anchor
from gdlint.output.reports.html.tags import badges, link, tag
from gdlint.output.reports.words import Grid
from gdlint.project.file_paths import shown

_MOST_CLEAN_FILES = 12


def tiles(lines: Sequence[tuple[Message, str]]) -> str:
    entries = "".join(f"<div>{tag('dt', label)}{tag('dd', text)}</div>" for label, text in lines)
    return f"<dl>{entries}</dl>"


def table(grid: Grid, name: str) -> str:
    styles = ["number" if is_numeric else "" for is_numeric in grid.is_numeric]

    def cells(element: str, texts: list[str]) -> str:
        return "".join(tag(element, text, style) for text, style in zip(texts, styles, strict=True))

    head = cells("th", grid.headings)
    rows = [cells("td", row) for row in grid.rows]
    if grid.bars:
        head += "<th></th>"
        bars = [f'<td class="bar"><div style="width:{bar:.1%}"></div></td>' for bar in grid.bars]
        rows = [row + bar for row, bar in zip(rows, bars, strict=True)]
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    rest = tag("p", grid.rest, "rest") if grid.rest else ""
    return (
        f'<div id="{name}">{tag("h4", grid.label)}<div class="rows" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>{rest}</div>"
    )


def files(file_paths: Sequence[str], findings: Findings) -> str:
    """Returns every file of a design. The faulty ones come first, and are never folded away."""
    items = [
        f"<li>{link(file_anchor(file_path), shown(file_path))} {badges(found.severity for found in own)}</li>"
        for file_path, own in findings.by_file.items()
    ]
    clean = [tag("li", shown(path)) for path in dict.fromkeys(file_paths) if path not in findings.by_file]
    if len(clean) <= _MOST_CLEAN_FILES:
        return _list(items + clean)
    summary = escaped(Message("{count:file|files} with no findings", count=len(clean)))
    return f"{_list(items)}<details><summary>{summary}</summary>{_list(clean)}</details>"


def _list(items: list[str]) -> str:
    return f'<ul class="files">{"".join(items)}</ul>'
