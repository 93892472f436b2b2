"""Questions about a directed graph whose nodes are numbers.

networkx is slow to import, so it is called only for what a plain search cannot answer.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

_NODES_IN_A_SET = 8192

Edge = tuple[int, int]
PlacedEdge = tuple[int, int, int]
"""An edge's index in its list, its source and its target."""
Parents = dict[int, int | None]
"""The nodes that a search reached, nearest first, each with the node that it came from."""


class Graph:
    def __init__(self, size: int, edges: Iterable[Edge]) -> None:
        self.successors: list[list[int]] = [[] for _ in range(size)]
        for source, target in edges:
            self.successors[source].append(target)

    def edges(self) -> Iterator[Edge]:
        return ((source, target) for source, targets in enumerate(self.successors) for target in targets)

    @cached_property
    def reversed(self) -> "Graph":
        return Graph(len(self.successors), ((target, source) for source, target in self.edges()))

    def search(self, starts: Iterable[int], within: Collection[int] | None = None, limit: int = 0) -> Parents:
        """Searches breadth first. With a limit, it stops soon after finding that many nodes."""
        parents: Parents = dict.fromkeys(starts)
        queue, successors = list(parents), self.successors
        for node in queue:
            for target in successors[node]:
                if target not in parents and (within is None or target in within):
                    parents[target] = node
                    queue.append(target)
                    if limit and len(queue) >= limit:
                        return parents
        return parents

    def shortest_cycle(self, node: int, within: Collection[int] | None = None) -> list[int]:
        """Returns the shortest way from a node round to itself, or nothing."""
        parents = self.search([node], within)
        last = next((other for other in parents if node in self.successors[other]), None)
        return [] if last is None else [*route(parents, last), node]

    def cycle_through(self, source: int, target: int, group: Collection[int]) -> list[int]:
        """Returns the shortest cycle that starts with an edge inside a group."""
        return [source, *route(self.search([target], group), source)]

    def groups(self, nodes: Collection[int]) -> list[list[int]]:
        """Returns the strongly connected components among some nodes, sorted. It is Kosaraju's search."""
        unplaced, groups = set(nodes), []
        for first in reversed(self._finishing_order(nodes)):
            if first not in unplaced:
                continue
            unplaced.remove(first)
            group = [first]
            for node in group:
                for other in self.reversed.successors[node]:
                    if other in unplaced:
                        unplaced.remove(other)
                        group.append(other)
            groups.append(sorted(group))
        return sorted(groups)

    def _finishing_order(self, nodes: Collection[int]) -> list[int]:
        """Returns some nodes in the order in which a depth-first search among them is done with each."""
        unseen, order = set(nodes), []
        walk = [(-1, iter(nodes))]
        while walk:
            for node in walk[-1][1]:
                if node in unseen:
                    unseen.remove(node)
                    walk.append((node, iter(self.successors[node])))
                    break
            else:
                order.append(walk.pop()[0])
        return order[:-1]

    def cyclic_groups(self) -> list[list[int]]:
        """Returns the groups that hold a cycle, if only from a node to itself."""
        acyclic = set(self.topological_order())
        rest = [node for node in range(len(self.successors)) if node not in acyclic]
        groups = self.groups(rest)
        return [group for group in groups if len(group) > 1 or group[0] in self.successors[group[0]]]

    def closed_groups(self, nodes: Collection[int]) -> list[list[int]]:
        """Returns the groups among some nodes that no edge leaves."""
        return [
            group
            for group in self.groups(nodes)
            if {target for node in group for target in self.successors[node]} <= set(group)
        ]

    def topological_order(self) -> list[int]:
        """Returns each node after all that lead to it. Nodes on or behind a cycle are left out."""
        waiting = [0] * len(self.successors)
        for targets in self.successors:
            for target in targets:
                waiting[target] += 1
        order = [node for node, count in enumerate(waiting) if not count]
        for node in order:
            for target in self.successors[node]:
                waiting[target] -= 1
                if not waiting[target]:
                    order.append(target)
        return order

    def shortcuts(self) -> Iterator[tuple[int, int, int]]:
        """Yields each edge whose target another successor leads to as well, with that successor.

        What a node leads to is one integer, used as a set. networkx would search again from every node.
        """
        order = self.reversed.topological_order()
        for first in range(0, len(order), _NODES_IN_A_SET):
            bit_of = {node: 1 << n for n, node in enumerate(order[first : first + _NODES_IN_A_SET])}
            beyond = [0] * len(self.successors)
            for node in order[first:]:
                targets = self.successors[node]
                beyond[node] = implied = reduce(or_, map(beyond.__getitem__, targets), 0)
                for target in filter(bit_of.__contains__, dict.fromkeys(targets)):
                    beyond[node] |= (bit := bit_of[target])
                    if implied & bit:
                        yield node, target, next(other for other in targets if beyond[other] & bit)


def known_edges(sources: Sequence[int | None], targets: Sequence[int | None]) -> list[Edge]:
    return [(a, b) for a, b in zip(sources, targets, strict=True) if a is not None and b is not None]


def last_edges(groups: list[list[int]], edges: Iterable[PlacedEdge]) -> list[tuple[PlacedEdge, set[int]]]:
    """Returns, for each group, the last of the edges that lie inside it, and the group."""
    group_of = {node: number for number, group in enumerate(groups) for node in group}
    last = {group_of[edge[1]]: edge for edge in edges if group_of.get(edge[1], -1) == group_of.get(edge[2])}
    return [(edge, set(groups[number])) for number, edge in last.items()]


def route(parents: Parents, node: int, longest: int = 0) -> list[int]:
    """Returns the way by which a search came to a node, or just its last `longest` steps."""
    nodes = [node]
    while (parent := parents[nodes[-1]]) is not None and len(nodes) != longest:
        nodes.append(parent)
    return nodes[::-1]


def depths(parents: Parents) -> dict[int, int]:
    depth: dict[int, int] = {}
    for node, parent in parents.items():
        depth[node] = 0 if parent is None else depth[parent] + 1
    return depth


def origins(parents: Parents) -> dict[int, int]:
    """Returns the start from which a search came to each node."""
    origin: dict[int, int] = {}
    for node, parent in parents.items():
        origin[node] = node if parent is None else origin[parent]
    return origin


def cheapest_costs(starts: Collection[int], edges: Iterable[tuple[int, int, int]]) -> dict[int, int]:
    import networkx

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_nodes_from(starts)
    # Dearest first, so that of two parallel edges the cheaper one stays.
    graph.add_weighted_edges_from(sorted(edges, key=lambda edge: -edge[2]))
    costs = networkx.multi_source_dijkstra_path_length(graph, set(starts))
    return {node: int(cost) for node, cost in costs.items()}
