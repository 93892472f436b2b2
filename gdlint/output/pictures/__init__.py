"""Pictures of designs. A kind describes its picture, `scene` cuts and marks it, and a format writes it."""

from collections.abc import Sequence
from importlib import import_module

from gdlint.core.finding import Address
from gdlint.core.picture import Picture
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.output.pictures import svg
from gdlint.output.pictures.canvas import Canvas
from gdlint.output.pictures.scene import Line, Scene, compose
from gdlint.output.pictures.text import plain


def pictures_of(design: Design) -> list[Picture]:
    return list(design.kind.module("picture").pictures(design.model)) if design.is_readable else []


def pictures_of_file(design: Design, file: str) -> list[tuple[Picture, list[int]]]:
    """Those that show the file's records. Where other files have records too, each lists this one's."""
    found = []
    for picture in pictures_of(design):
        own = [n for n in picture.own_nodes() if design.place(picture.nodes[n].at).file == file]
        if own or not picture.name:
            found.append((picture, own if design.files[1:] else []))
    return found


def render(format: str, scene: Scene) -> str:
    """A format is the module of its name."""
    text: str = import_module(f"{__name__}.{format}").render(scene)
    return text


def svg_pictures(design: Design, diagnostics: Sequence[Diagnostic]) -> list[str]:
    """For a page. Of a design's several pictures, those without an edge are left out."""
    worthy = (picture for picture in pictures_of(design) if picture.edges or not picture.name)
    return [svg.render(compose(picture, design, diagnostics)) for picture in worthy]


def clickable_svg(design: Design, diagnostics: Sequence[Diagnostic], file: str) -> tuple[str, list[Address]]:
    """For an editor. A node's group has `data-node`, its place in the list of the model's paths."""
    canvas, found = Canvas(is_clickable=True), pictures_of_file(design, file)
    for picture, own in found:
        svg.draw(canvas, compose(picture, design, diagnostics, preferred=own))
    if found:
        return canvas.svg(plain(found[0][0].title)), canvas.paths
    text = plain(Message("There is nothing to draw: the file does not parse, or has no records."))
    canvas.paragraph([Line(text, is_main=True)])
    return canvas.svg(text), []
