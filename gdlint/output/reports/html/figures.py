"""Writes the pictures. Over each mark lies a link to its finding, to which that finding links in turn."""

from gdlint.language.message import Message
from gdlint.output.markup import escaped
from gdlint.output.pictures.canvas import Mark
from gdlint.output.pictures.faults import worst_first
from gdlint.output.pictures.for_page import Drawing
from gdlint.output.reports.html.findings import Findings
from gdlint.output.reports.html.tags import prose, tag


class Figures:
    def __init__(self, findings: Findings) -> None:
        self.marks: dict[str, str] = {}
        """This leads from a finding's anchor to that of its first mark."""
        self._findings = findings

    def figure(self, drawing: Drawing, name: str) -> str:
        caption = tag("h3", drawing.title)
        if drawing.note:
            note = Message("{note} `gdlint graph --focus ID` draws another part.", note=drawing.note)
            caption += f'<p class="rest">{prose(note)}</p>'
        marks = sorted(drawing.marks, key=lambda mark: worst_first(mark.faults[0]))
        links = [self._link(mark, drawing, f"{name}-{number}") for number, mark in enumerate(marks)]
        return (
            f'<figure id="{name}"><figcaption>{caption}</figcaption><div class="window" tabindex="0">'
            f'<div class="picture" style="--width:{drawing.size[0]}px">{drawing.svg}{"".join(links)}</div>'
            "</div></figure>"
        )

    def _link(self, mark: Mark, drawing: Drawing, name: str) -> str:
        listed = [anchor for found in mark.faults if (anchor := self._findings.anchor_of(found))]
        if not listed:
            return ""
        for anchor in listed:
            self.marks.setdefault(anchor, name)
        width, height = drawing.size
        area, worst = mark.area, mark.faults[0]
        style = (
            f"left:{area.x / width:.3%};top:{area.y / height:.3%};"
            f"width:{area.width / width:.3%};height:{area.height / height:.3%}"
        )
        return (
            f'<a class="mark {worst.severity}" id="{name}" href="#{listed[0]}" '
            f'title="{escaped(worst.message)}" style="{style}"></a>'
        )
