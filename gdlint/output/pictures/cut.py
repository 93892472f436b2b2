"""Chooses what to show of a graph that is too large to read."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from gdlint.analysis.graph import Graph
from gdlint.core.picture import NodeStyle, Picture
from gdlint.language.message import Message
from gdlint.output.pictures.faults import Faults, faulty_nodes

MOST_NODES = 150
MOST_EDGES = 400
"""A graph within both is drawn whole. Mermaid refuses more than 500 edges."""
NODES_IN_A_CUT = 60
FAULTS_IN_A_CUT = 20
_ROUND_A_FOCUS = (NODES_IN_A_CUT, 8)
_ROUND_A_FAULT = (8, 2)
_FROM_A_START = (12,) * NODES_IN_A_CUT
"""These say how many neighbours a node may bring in, one step away, two steps away, and so on."""


class Cut(NamedTuple):
    nodes: Sequence[int]
    edges: Sequence[int]
    hidden: dict[int, int]
    """This says how many of a node's neighbours are left out."""
    note: Message | None = None


def cut(picture: Picture, faults: Faults, focus: Sequence[int], preferred: Sequence[int]) -> Cut:
    """A cut lies round `focus`, else round the worst faults, else the start. `preferred` nodes go first."""
    nodes, edges = picture.nodes, picture.edges
    if not focus and len(nodes) <= MOST_NODES and len(edges) <= MOST_EDGES:
        return Cut(range(len(nodes)), range(len(edges)), {})
    graph = Graph(len(nodes), (edge[:2] for edge in edges))
    faulty = faulty_nodes(picture, faults)
    if preferred:
        faulty = list(filter(set(preferred).__contains__, faulty))
    if focus:
        kept = _near(graph, focus[:NODES_IN_A_CUT], _ROUND_A_FOCUS)
        where = Message("near {id!r}", id=nodes[focus[0]].id)
    elif faulty:
        kept = _near(graph, faulty[:FAULTS_IN_A_CUT], _ROUND_A_FAULT)
        where = Message("near the worst faults")
    else:
        kept = _beginning(picture, graph, preferred or range(len(nodes)))
        where = Message("from the start")
    inside = _edges_among(kept, picture, faults)
    if len(kept) == len(nodes) and len(inside) == len(edges):
        return Cut(range(len(nodes)), range(len(edges)), {})
    note = Message(
        "Cut to {nodes} of {all_nodes:node|nodes} and {edges} of {all_edges:edge|edges}, {where}.",
        nodes=len(kept),
        all_nodes=len(nodes),
        edges=len(inside),
        all_edges=len(edges),
        where=where,
    )
    hidden = {node: len(set(_neighbours(graph, node)) - kept.keys()) for node in kept}
    return Cut(sorted(kept), sorted(inside), hidden, note)


def _edges_among(kept: dict[int, int], picture: Picture, faults: Faults) -> list[int]:
    """Returns as many edges as can be drawn: the faulty ones, and then the nearest."""
    ranked = [
        (index not in faults.of_edges, min(kept[edge.source], kept[edge.target]), index)
        for index, edge in enumerate(picture.edges)
        if edge.source in kept and edge.target in kept
    ]
    return [index for _, _, index in sorted(ranked)[:MOST_EDGES]]


def _neighbours(graph: Graph, node: int) -> Iterable[int]:
    return chain(graph.reversed.successors[node], graph.successors[node])


def _near(
    graph: Graph, seeds: Sequence[int], shares: Sequence[int], most: int = NODES_IN_A_CUT
) -> dict[int, int]:
    """Returns nodes, numbered by nearness. At each step, a node brings in up to that step's share."""
    kept = dict.fromkeys(seeds)
    ring = list(kept)
    for share in shares:
        # They take turns, so that one hub does not use up all the room.
        turns = [
            islice((other for other in _neighbours(graph, node) if other not in kept), share) for node in ring
        ]
        ring = []
        for turn in turns:
            if len(kept) < most and (new := next(turn, None)) is not None:
                kept[new] = None
                ring.append(new)
                turns.append(turn)
    return {node: index for index, node in enumerate(kept)}


def _beginning(picture: Picture, graph: Graph, candidates: Sequence[int]) -> dict[int, int]:
    """Returns what the starts lead to, and then the first nodes that have edges."""
    starts = [node for node in candidates if picture.nodes[node].style is NodeStyle.START]
    linked = (node for node in candidates if graph.successors[node] or graph.reversed.successors[node])
    kept: dict[int, int] = {}
    for seed in chain(starts, linked, candidates):
        if len(kept) >= NODES_IN_A_CUT:
            break
        if seed not in kept:
            for node in _near(graph, [seed], _FROM_A_START, NODES_IN_A_CUT - len(kept)):
                kept.setdefault(node, len(kept))
    return kept
