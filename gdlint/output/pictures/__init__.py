"""Draws designs. A kind describes its picture, `scene` cuts and marks it, and a format writes it."""

from importlib import import_module

from gdlint.core.picture import Picture
from gdlint.engine.design import Design
from gdlint.output.pictures.scene import Scene


def pictures_of(design: Design) -> list[Picture]:
    return list(design.kind.module("picture").pictures(design.model)) if design.is_readable else []


def pictures_of_file(design: Design, file_path: str) -> list[tuple[Picture, list[int]]]:
    """Returns the pictures that show a file's records.

    Where the design has other files too, each picture comes with the nodes that this one defines.
    """
    pictures_with = getattr(design.kind.module("picture"), "pictures_with", None)
    if pictures_with and design.is_readable:
        candidates = pictures_with(design.model, file_path)
    else:
        candidates = pictures_of(design)
    found = []
    for picture in candidates:
        own = [node for node in picture.own_nodes() if design.place(picture.nodes[node].at).file == file_path]
        if own or not picture.name:
            found.append((picture, own if len(design.files) > 1 else []))
    return found


def render(format: str, scene: Scene) -> str:
    """Returns a scene in a format, which is the module of that name."""
    text: str = import_module(f"{__name__}.{format}").render(scene)
    return text
