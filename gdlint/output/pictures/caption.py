"""Holds what DOT and Mermaid share. They have room for a graph and for text, and for no chart."""

from gdlint.language.message import Message
from gdlint.output.pictures.histogram import bars
from gdlint.output.pictures.scene import Scene, TextLine
from gdlint.output.pictures.text import plain, wrap

_LABEL_EMS = 16
_CAPTION_EMS = 60


def caption(scene: Scene, findings: list[TextLine]) -> list[str]:
    picture = scene.picture
    words = [picture.title]
    if note := scene.note_with_advice:
        words.append(note)
    for is_dashed, meaning in scene.key:
        if is_dashed:
            words.append(Message("Dashed arrow: {meaning}", meaning=meaning))
        else:
            words.append(Message("Arrow: {meaning}", meaning=meaning))
    if picture.histogram:
        counts = ", ".join(f"{name}: {count}" for name, count in bars(picture.histogram))
        words.append(Message("{title} ({counts})", title=picture.histogram.title, counts=counts))
    texts = [*map(plain, words), *(line.text for line in findings)]
    return [part for text in texts for part in wrap(text, 1, _CAPTION_EMS, most=3)]


def label_lines(lines: list[TextLine]) -> list[str]:
    return [part for line in lines for part in wrap(line.text, 1, _LABEL_EMS, most=3)]


def boxes_by_layer(scene: Scene) -> list[tuple[str, list[int]]]:
    """Returns the heading of each layer that the design fixes, and the indexes of its boxes."""
    layers: dict[int, list[int]] = {}
    for index, box in sorted(enumerate(scene.boxes), key=lambda entry: entry[1].node.column or 0):
        if box.node.layer is not None:
            layers.setdefault(box.node.layer, []).append(index)
    return [(scene.heading(layer), layers[layer]) for layer in sorted(layers)]
