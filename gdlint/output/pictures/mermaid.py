"""Writes a scene for Mermaid. Nodes are `n0`, `n1`..., so a designer's text is only ever a label."""

import re
from collections.abc import Iterable

from gdlint.core.picture import NodeStyle
from gdlint.output.pictures import palette
from gdlint.output.pictures.caption import boxes_by_layer, caption, label_lines
from gdlint.output.pictures.scene import Scene, TextLine, severity_of

_BRACKETS = {
    NodeStyle.PLAIN: "[{}]",
    NodeStyle.START: "[[{}]]",
    NodeStyle.ROUND: "([{}])",
    NodeStyle.OUTSIDE: "[{}]",
}

# Even in quotes Mermaid reads HTML, Markdown, maths, icons, directives and "direction TB". So all ASCII
# punctuation is written as entities, save between letters or digits where it is known to mean nothing.
_ACTIVE = re.compile(
    r"""
    [!-'*+:-@\[-^`{-~\u2060]
    | (?<![^\W_]) [-_] | [-_] (?![^\W_])
    | (?<!\d) \. | \. (?!\d)
    | (?<=\d) \) | (?<=direction) \s
    """,
    re.VERBOSE,
)
# Mermaid 11 reads these even after it has decoded the entities, so an invisible word joiner splits them.
_STUBBORN = re.compile(r"\$(?=\$)|\\(?=n)|:(?=fa-)|ﬂ(?=°)|¶(?=ß)")


def render(scene: Scene) -> str:
    lines, are_layers_boxed = [], scene.picture.downward
    for index, box in enumerate(scene.boxes):
        # Mermaid cannot keep subgraphs in order, which would scramble a flow. There, a box names its layer.
        heading = "" if are_layers_boxed else scene.heading(box.node.layer)
        label = _quoted(label_lines([*box.lines, TextLine(heading)] if heading else box.lines))
        lines.append(f"n{index}{_BRACKETS[box.node.style].format(label)}")
    if are_layers_boxed:
        for number, (heading, indexes) in enumerate(boxes_by_layer(scene)):
            lines += [
                f"subgraph layer{number} [{_quoted([heading])}]",
                *(f"  n{index}" for index in indexes),
                "end",
            ]
    for arrow in scene.arrows:
        label = f"|{_quoted(label_lines(arrow.lines))}|" if arrow.lines else ""
        lines.append(f"n{arrow.source} {'-.->' if arrow.is_dashed else '-->'}{label} n{arrow.target}")
    # The caption is as narrow as any box, so it leaves out the findings that are marked in the graph.
    text = caption(scene, scene.findings[: scene.unmarked])
    lines += [f"caption[{_quoted(text)}]", "style caption fill:none,stroke:none"]
    for index, box in enumerate(scene.boxes):
        if severity := severity_of(box):
            colours = (
                f"fill:{palette.fill_colour(box)},stroke:{palette.line_colour(severity)},color:{palette.INK}"
            )
            lines.append(f"style n{index} {colours},stroke-width:3px")
        elif box.node.style is NodeStyle.OUTSIDE:
            lines.append(f"style n{index} stroke-dasharray:5 4")
    for index, arrow in enumerate(scene.arrows):
        if severity := severity_of(arrow):
            lines.append(f"linkStyle {index} stroke:{palette.line_colour(severity)},stroke-width:3px")
    direction = "TB" if scene.picture.downward else "LR"
    return f"flowchart {direction}\n" + "".join(f"  {line}\n" for line in lines)


def _quoted(lines: Iterable[str]) -> str:
    lines = (_STUBBORN.sub("\\g<0>\u2060", line) for line in lines)
    text = "<br>".join(_ACTIVE.sub(lambda found: f"#{ord(found[0])};", line) for line in lines)
    return f'"{text if text.strip() else "#32;"}"'
