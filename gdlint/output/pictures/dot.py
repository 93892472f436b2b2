"""Writes a scene for Graphviz. Nodes are `n0`, `n1`..., so a designer's text is only ever a label."""

from collections.abc import Iterable

from gdlint.core.picture import NodeStyle
from gdlint.output.pictures import palette
from gdlint.output.pictures.caption import boxes_by_layer, caption, label_lines
from gdlint.output.pictures.scene import Arrow, Box, Scene, severity_of

_STYLES = {
    NodeStyle.PLAIN: "style=filled",
    NodeStyle.START: "style=filled, peripheries=2",
    NodeStyle.ROUND: 'style="filled,rounded"',
    NodeStyle.OUTSIDE: 'style="filled,dashed"',
}


def render(scene: Scene) -> str:
    direction = "TB" if scene.picture.downward else "LR"
    text = "".join(f"{_escaped(line)}\\l" for line in caption(scene, scene.findings))
    lines = [
        f'graph [rankdir={direction}, fontname="sans-serif", fontsize=11, labeljust=l, label="{text}"]',
        f'node [shape=box, fontname="sans-serif", fontsize=12, color="{palette.LINE}"]',
        f'edge [fontname="sans-serif", fontsize=10, color="{palette.LINE}"]',
    ]
    for index, box in enumerate(scene.boxes):
        style = f'{_STYLES[box.node.style]}, fillcolor="{palette.fill_colour(box)}"'
        lines.append(f"n{index} [{', '.join([*_marked(box), style])}]")
    for number, (heading, indexes) in enumerate(boxes_by_layer(scene)):
        lines.append(f"layer{number} [shape=plaintext, label={_quoted([heading])}]")
        lines.append(f"{{rank=same; layer{number}; {'; '.join(f'n{index}' for index in indexes)}}}")
        if number:
            lines.append(f"layer{number - 1} -> layer{number} [style=invis]")
    for arrow in scene.arrows:
        attributes = _marked(arrow)
        if arrow.is_dashed:
            attributes.append("style=dashed, arrowhead=empty")
        source, target = (scene.boxes[end].node.layer for end in arrow[:2])
        if source is not None and target is not None and target <= source:
            attributes.append("constraint=false")
        lines.append(
            f"n{arrow.source} -> n{arrow.target}" + (f" [{', '.join(attributes)}]" if attributes else "")
        )
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _marked(part: Box | Arrow) -> list[str]:
    attributes = [f"label={_quoted(label_lines(part.lines))}"] if part.lines else []
    if severity := severity_of(part):
        attributes.append(f'color="{palette.line_colour(severity)}", penwidth=3')
    return attributes


def _quoted(lines: Iterable[str]) -> str:
    return '"' + "\\n".join(map(_escaped, lines)) + '"'


def _escaped(text: str) -> str:
    """Graphviz reads escapes such as `\\N`, and HTML entities, even in a quoted string."""
    return text.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')
