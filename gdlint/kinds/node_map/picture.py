"""Draws the map or, with pacing alone, the types that each layer can have."""

from collections.abc import Iterator

from gdlint.core.picture import NodeStyle, Picture, PictureNode, record_edges, record_nodes
from gdlint.kinds.node_map.model import NodeMap
from gdlint.kinds.node_map.proofs import possible_types
from gdlint.language.message import Message


def pictures(design: NodeMap) -> Iterator[Picture]:
    if not design.ids and design.pacing.problem:
        yield Picture(Message("The types that the pacing allows"), _allowed_types(design), [], _heading, True)
        return
    types = (None if name is None else str(name) for name in design.type_names)
    styles = (NodeStyle.ROUND if is_combat is False else NodeStyle.PLAIN for is_combat in design.is_combat)
    nodes = record_nodes(design.nodes, types, design.layers, styles, [()] * len(design.ids), design.columns)
    edges = record_edges(design, "edges", (design.sources, design.targets), nodes)
    yield Picture(Message("The map"), nodes, edges, _heading)


def _heading(layer: int) -> Message:
    return Message("layer {layer}", layer=layer)


def _allowed_types(design: NodeMap) -> list[PictureNode]:
    assert design.pacing.problem
    types, combat = design.pacing.types, design.pacing.combat
    styles = {
        number: NodeStyle.PLAIN if combat is None or number in combat else NodeStyle.ROUND
        for number in types.defined
    }
    return [
        PictureNode(types.name(number), types.path(number), None, None, layer, styles[number], column=number)
        for layer, possible in enumerate(possible_types(design.pacing.problem) or ())
        for number in sorted(possible)
    ]
