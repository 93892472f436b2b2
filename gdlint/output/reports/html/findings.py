"""Writes the findings, file by file."""

from collections.abc import Iterator, Sequence

from gdlint.core.rule import GRAVEST_FIRST, Severity
from gdlint.documents.document import Location, RowExcerpt
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.output.formats.full import quoted_lines
from gdlint.output.markup import escaped
from gdlint.output.pictures.faults import worst_first
from gdlint.output.reports.html.tags import anchor, badges, link, prose, tag
from gdlint.output.reports.words import words
from gdlint.project.file_paths import shown

_MOST_FINDINGS = 200
_SEVERITIES = {
    Severity.ERROR: Message("error"),
    Severity.WARNING: Message("warning"),
    Severity.INFO: Message("info"),
}


class Findings:
    """These are the findings of one design."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        self.by_file: dict[str, list[Diagnostic]] = {}
        """The file with the gravest finding comes first, and so does that finding within it."""
        turns = []
        for found in sorted(diagnostics, key=worst_first):
            own = self.by_file.setdefault(found.location.file, [])
            turns.append((GRAVEST_FIRST.index(found.severity), len(own), found))
            own.append(found)
        # Files take turns, so that one with many findings does not crowd out the others.
        turns.sort(key=lambda turn: turn[:2])
        self.listed = [found for _, _, found in turns[:_MOST_FINDINGS]]
        self._numbers = {id(found): number for number, found in enumerate(self.listed)}

    def anchor_of(self, found: Diagnostic) -> str | None:
        """Returns None for a finding that is not listed."""
        number = self._numbers.get(id(found))
        return None if number is None else anchor("finding", shown(found.location.file), found.rule, number)

    def blocks(self, marks: dict[str, str]) -> Iterator[tuple[Severity, str]]:
        """Yields each faulty file's gravest severity and its HTML. `marks` leads from anchor to anchor."""
        for file_path, own in self.by_file.items():
            heading = f"{tag('h3', shown(file_path))} {badges(found.severity for found in own)}"
            parts = [
                _article(found, name, marks.get(name)) for found in own if (name := self.anchor_of(found))
            ]
            if cut := len(own) - len(parts):
                rest = Message(
                    "and {count:more finding|more findings}, which `gdlint check` lists", count=cut
                )
                parts.append(f'<p class="rest">{prose(rest)}</p>')
            opening = f'<details class="file" id="{file_anchor(file_path)}" open><summary>{heading}</summary>'
            yield own[0].severity, "\n".join([opening, *parts, "</details>"])


def file_anchor(file_path: str) -> str:
    return anchor("file", shown(file_path))


def _article(found: Diagnostic, name: str, mark: str | None) -> str:
    header = [
        tag("span", _SEVERITIES[found.severity], f"badge {found.severity}"),
        tag("b", found.rule),
        _where(found.location),
    ]
    if mark:
        header.append(link(mark, Message("Show in the picture")))
    parts = [
        f"<header>{' '.join(header)}</header>",
        f"<p>{prose(found.message)}</p>",
        _excerpt(found.location),
    ]
    parts += [f'<p class="related">{_where(location)} {prose(note)}</p>' for location, note in found.related]
    if found.help:
        parts.append(f"<p>{tag('b', Message('help:'))} {prose(found.help)}</p>")
    return f'<article class="{found.severity}" id="{name}">{"".join(parts)}</article>'


def _where(location: Location) -> str:
    return tag("code", location.in_words(shown(location.file)))


def _excerpt(location: Location) -> str:
    if location.cell:
        return _row(location.cell.excerpt) if location.cell.excerpt else ""
    return "".join(
        f"<pre>{escaped(line.before.lstrip())}{tag('mark', line.marked)}{escaped(line.after)}</pre>"
        for line in quoted_lines(location)
    )


def _row(excerpt: RowExcerpt) -> str:
    """Returns cells under their columns' names. They are no table, so that they can wrap on a phone."""
    cells = []
    for index, (name, text) in enumerate(zip(excerpt.names, excerpt.texts, strict=True)):
        value = tag("mark" if index == excerpt.marked else "span", words(text))
        cells.append(f"<div>{tag('small', words(name))}{value}</div>")
    return f'<div class="cells">{"".join(cells)}</div>'
