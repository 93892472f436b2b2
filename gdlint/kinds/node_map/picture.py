"""The map, by its own layers and columns. With pacing alone, the types that each layer can have."""

from collections.abc import Iterator

from gdlint.core.picture import Node, Picture, Shape, record_edges, record_nodes
from gdlint.kinds.node_map.model import NodeMap
from gdlint.kinds.node_map.proofs import possible_types
from gdlint.language.message import Message


def pictures(map: NodeMap) -> Iterator[Picture]:
    if not map.ids and map.pacing.problem:
        yield Picture(Message("The types that the pacing allows"), _allowed_types(map), [], _heading, True)
        return
    types = (None if name is None else str(name) for name in map.type_names)
    shapes = (Shape.ROUND if is_combat is False else Shape.PLAIN for is_combat in map.is_combat)
    nodes = record_nodes(map.nodes, types, map.layers, shapes, [()] * len(map.ids), map.columns)
    edges = record_edges(map, "edges", (map.sources, map.targets), nodes)
    yield Picture(Message("The map"), nodes, edges, _heading)


def _heading(layer: int) -> Message:
    return Message("layer {layer}", layer=layer)


def _allowed_types(map: NodeMap) -> list[Node]:
    assert map.pacing.problem
    types, combat = map.pacing.types, map.pacing.combat
    shapes = {n: Shape.PLAIN if combat is None or n in combat else Shape.ROUND for n in types.defined}
    return [
        Node(types.name(number), types.path(number), None, None, layer, shapes[number], column=number)
        for layer, possible in enumerate(possible_types(map.pacing.problem) or ())
        for number in sorted(possible)
    ]
