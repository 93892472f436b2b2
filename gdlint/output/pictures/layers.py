"""Gives every node a layer."""

from collections.abc import Sequence

from gdlint.analysis.graph import Edge, Graph, depths

_MOST_LAYERS_OF_A_TANGLE = 8


def assign_layers(given: Sequence[int | None], edges: Sequence[Edge], starts: Sequence[int]) -> list[int]:
    graph = Graph(len(given), edges)
    known = {node: layer for node, layer in enumerate(given) if layer is not None}
    layers = _beside_known(graph, known) if known else _from_edges(graph, starts)
    return [layers[node] for node in range(len(given))]


def _beside_known(graph: Graph, layers: dict[int, int]) -> dict[int, int]:
    queue, last = list(layers), max(layers.values()) + 1
    for node in queue:
        for step, others in (1, graph.successors[node]), (-1, graph.reversed.successors[node]):
            for other in others:
                if other not in layers:
                    layers[other] = layers[node] + step
                    queue.append(other)
    return dict.fromkeys(range(len(graph.successors)), last) | layers


def _from_edges(graph: Graph, starts: Sequence[int]) -> dict[int, int]:
    """Each node goes after all that lead to it, save by an edge that closes a cycle."""
    nodes = range(len(graph.successors))
    sources = [node for node in nodes if not graph.reversed.successors[node]]
    order, roots = _flow_order(graph, [*starts, *sources, *nodes])
    position = {node: index for index, node in enumerate(order)}
    forward = {node: [to for to in graph.successors[node] if position[to] > position[node]] for node in nodes}
    layers = dict.fromkeys(nodes, 0)
    for node in order:
        for target in forward[node]:
            layers[target] = max(layers[target], layers[node] + 1)
    has_cycles = any(position[target] < position[source] for source, target in graph.edges())
    if has_cycles and max(layers.values()) > _MOST_LAYERS_OF_A_TANGLE:
        return depths(graph.search(roots))
    # A node moves up to its targets wherever that shortens more edges than it lengthens.
    for node in reversed(order):
        if node not in starts and len(forward[node]) > len(graph.reversed.successors[node]):
            layers[node] = min(layers[target] for target in forward[node]) - 1
    return layers


def _flow_order(graph: Graph, candidates: Sequence[int]) -> tuple[list[int], list[int]]:
    """Returns the nodes as a depth-first search finishes them, last first, and those that it began from."""
    finished, roots, seen = [], [], set()
    for root in candidates:
        if root in seen:
            continue
        seen.add(root)
        roots.append(root)
        stack = [(root, iter(graph.successors[root]))]
        while stack:
            target = next((to for to in stack[-1][1] if to not in seen), None)
            if target is None:
                finished.append(stack.pop()[0])
            else:
                seen.add(target)
                stack.append((target, iter(graph.successors[target])))
    return finished[::-1], roots
