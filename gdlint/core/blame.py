"""Finds the groups of a graph to blame, where one fault explains all that leads into it."""

from collections.abc import Callable, Collection

from gdlint.analysis.graph import Graph


def last_groups(
    graph: Graph, nodes: Collection[int], excuses: Callable[[list[int]], bool]
) -> list[list[int]]:
    """Returns the strongly connected groups among some nodes that lead to no group which excuses them."""
    groups = graph.groups(nodes)
    group_of = {node: index for index, group in enumerate(groups) for node in group}
    edges_upstream = (
        (group_of[target], index)
        for node, index in group_of.items()
        for target in graph.successors[node]
        if group_of.get(target, index) != index
    )
    upstream = Graph(len(groups), edges_upstream)
    last, excused = [], set[int]()
    for index in upstream.topological_order():
        if index not in excused:
            last.append(groups[index])
        if index in excused or excuses(groups[index]):
            excused.update(upstream.successors[index])
    return sorted(last)
