"""Writes a design's measures and its list of files."""

from collections.abc import Sequence

from gdlint.core.report import ShownValue
from gdlint.language.message import Message
from gdlint.output.markup import escaped
from gdlint.output.reports.html.findings import Findings, file_anchor
from gdlint.output.reports.html.tags import badges, link, tag
from gdlint.output.reports.words import ShownTable, words
from gdlint.project.file_paths import shown

_MOST_CLEAN_FILES = 12
_UNFOLDED_ITEMS = 3
_MOST_ITEMS = 100


def tiles(lines: Sequence[tuple[Message, str]]) -> str:
    entries = "".join(f"<div>{tag('dt', label)}{tag('dd', text)}</div>" for label, text in lines)
    return f"<dl>{entries}</dl>"


def html_table(table: ShownTable, name: str) -> str:
    styles = ["number" if is_numeric else "" for is_numeric in table.is_numeric]
    head = "".join(tag("th", text, style) for text, style in zip(table.headings, styles, strict=True))
    rows = ["".join(map(_cell, row, styles)) for row in table.rows]
    if table.bars:
        head += "<th></th>"
        bars = [f'<td class="bar"><div style="width:{bar:.1%}"></div></td>' for bar in table.bars]
        rows = [row + bar for row, bar in zip(rows, bars, strict=True)]
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    rest = tag("p", table.rest, "rest") if table.rest else ""
    return (
        f'<div id="{name}">{tag("h4", table.label)}<div class="rows" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>{rest}</div>"
    )


def _cell(value: ShownValue, style: str) -> str:
    """A list of phrases, such as a thing's sources, has a line for each. The end of a long one is folded."""
    if not isinstance(value, list):
        return tag("td", words(value), style)
    if not value:
        return tag("td", words(value), "rest")
    if not isinstance(value[0], Message):
        return tag("td", words(value))
    lines = [tag("div", words(item)) for item in value[:_MOST_ITEMS]]
    if len(value) <= _UNFOLDED_ITEMS + 1:
        return f"<td>{''.join(lines)}</td>"
    if len(value) > _MOST_ITEMS:
        lines.append(tag("div", "…"))
    summary = tag("summary", Message("{count} more", count=len(value) - _UNFOLDED_ITEMS))
    first, rest = "".join(lines[:_UNFOLDED_ITEMS]), "".join(lines[_UNFOLDED_ITEMS:])
    return f"<td>{first}<details>{summary}{rest}</details></td>"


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
