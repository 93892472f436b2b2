"""Draws a file's pictures for an editor's panel, and searches their nodes."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from gdlint.core.picture import Picture, PictureNode
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic
from gdlint.output.pictures import pictures_of_file, svg
from gdlint.output.pictures.canvas import Canvas
from gdlint.output.pictures.scene import Box, Scene, compose, nodes_called, spelled
from gdlint.output.pictures.text import plain

MOST_MATCHES = 100


class Focus(NamedTuple):
    """This names a node in a way that outlasts edits."""

    picture: str
    id: str

    @classmethod
    def on(cls, picture: Picture, node: PictureNode) -> "Focus":
        return cls(picture.name, str(node.name) if node.id is None and node.name else spelled(node.id))


class DrawnNode(NamedTuple):
    box: Box
    focus: Focus
    has_fault: bool
    """It is faulty, or is to blame for a faulty arrow."""


class SearchHit(NamedTuple):
    focus: Focus
    label: str
    is_drawn: bool


class Preview:
    """The pictures of one file, or what lies near one node of them."""

    def __init__(
        self, design: Design, diagnostics: Sequence[Diagnostic], file_path: str, focus: Focus | None = None
    ) -> None:
        """A focus that names nothing, as after an edit, is dropped."""
        self.design = design
        found = pictures_of_file(design, file_path)
        self._pictures = [picture for picture, _ in found]
        self.focus = focus if focus and any(_holds(picture, focus) for picture in self._pictures) else None
        self._scenes: list[Scene] = []
        for picture, own in found:
            if self.focus is None:
                self._scenes.append(compose(picture, design, diagnostics, preferred=own))
            elif picture.name == self.focus.picture:
                self._scenes.append(compose(picture, design, diagnostics, self.focus.id))

    @property
    def hidden_count(self) -> int:
        """This is how many nodes are not drawn."""
        drawn = sum(len(scene.boxes) for scene in self._scenes)
        return sum(len(picture.nodes) for picture in self._pictures) - drawn

    def draw(self) -> tuple[str, list[DrawnNode]]:
        """Returns the SVG and its nodes. A node's group has its index as `data-node`."""
        canvas = Canvas(is_clickable=True, is_themed=True)
        nodes: list[DrawnNode] = []
        for scene in self._scenes:
            svg.draw(canvas, scene)
            blamed = {scene.boxes[scene.blamed_end(arrow)].number for arrow in scene.arrows if arrow.faults}
            for box in canvas.clickable_boxes[len(nodes) :]:
                has_fault = bool(box.faults) or box.number in blamed
                nodes.append(DrawnNode(box, Focus.on(scene.picture, box.node), has_fault))
        return canvas.svg(plain(self._pictures[0].title) if self._pictures else ""), nodes

    def search(self, text: str) -> list[SearchHit]:
        """Returns the nodes whose id or name holds a text, the best first. No text finds the hidden ones."""
        wanted = text.strip().casefold()
        if not wanted:
            hidden = (match for match in self._every_node() if not match.is_drawn)
            return list(islice(hidden, MOST_MATCHES))

        def rank(match: SearchHit) -> tuple[bool, int, int]:
            return match.focus.id.casefold() != wanted, match.label.casefold().find(wanted), len(match.label)

        matches = (match for match in self._every_node() if wanted in match.label.casefold())
        return nsmallest(MOST_MATCHES, matches, key=rank)

    def _every_node(self) -> Iterator[SearchHit]:
        drawn = {(scene.picture.name, box.number) for scene in self._scenes for box in scene.boxes}
        for picture in self._pictures:
            for number, node in enumerate(picture.nodes):
                focus = Focus.on(picture, node)
                name = str(node.name or focus.id)
                label = name if name == focus.id else f"{name} ({focus.id})"
                yield SearchHit(focus, label, (picture.name, number) in drawn)


def _holds(picture: Picture, focus: Focus) -> bool:
    return picture.name == focus.picture and bool(nodes_called(focus.id, picture.nodes))
