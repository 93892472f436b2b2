"""Draws a design's pictures for the report's page, and says where each finding is marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gdlint.core.picture import Picture
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.output.pictures import pictures_of, svg
from gdlint.output.pictures.canvas import Canvas, Mark
from gdlint.output.pictures.faults import faulty_nodes, find_faults
from gdlint.output.pictures.scene import Scene, compose
from gdlint.output.pictures.text import plain

_MOST_PARTS = 10


class Drawing(NamedTuple):
    title: Message
    name: str
    note: Message | None
    """This says that the picture was cut."""
    svg: str
    size: tuple[int, int]
    marks: list[Mark]


def drawings(
    design: Design, diagnostics: Sequence[Diagnostic], listed: Sequence[Diagnostic]
) -> list[Drawing]:
    """Returns the pictures, those with faults first. A table with no edge and no fault is left out."""
    found: list[Drawing] = []
    for picture in pictures_of(design):
        faulty = faulty_nodes(picture, find_faults(picture, design, listed))
        if faulty:
            found += map(_drawn, _parts(picture, design, diagnostics, listed, faulty))
        elif picture.edges or not picture.name:
            found.append(_drawn(compose(picture, design, diagnostics)))
    return sorted(found, key=lambda drawing: not drawing.marks)


def _parts(
    picture: Picture,
    design: Design,
    diagnostics: Sequence[Diagnostic],
    unmarked: Sequence[Diagnostic],
    faulty: list[int],
) -> Iterator[Scene]:
    """Yields the part near the `faulty` nodes, and then more for the findings that are still unmarked."""
    for _ in range(_MOST_PARTS):
        scene = compose(picture, design, diagnostics, preferred=faulty)
        yield scene
        marked = {id(fault) for part in scene.parts for fault in part.faults}
        unmarked = [found for found in unmarked if id(found) not in marked]
        remaining = faulty_nodes(picture, find_faults(picture, design, unmarked))
        if not remaining or remaining == faulty:
            return
        faulty = remaining


def _drawn(scene: Scene) -> Drawing:
    """The page gives the title, the note and the findings in its own text, which wraps on a phone."""
    canvas, picture = Canvas(is_themed=True), scene.picture
    svg.draw_body(canvas, scene)
    text = canvas.svg(plain(picture.title))
    return Drawing(picture.title, picture.name, scene.note, text, canvas.size, canvas.marks)
