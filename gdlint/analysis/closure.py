"""What can be had, where each node needs one of each of its lists of options.

Meeting a need is final, so all the work on one closure together is linear.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Protocol

from gdlint.analysis.graph import Graph


class AnyOf(Protocol):
    @property
    def owner(self) -> int: ...

    @property
    def options(self) -> Sequence[int]: ...


class Closure:
    """A node with no needs is had from the start. A need with no options is met only by `grant`."""

    def __init__(self, needs: Sequence[AnyOf]) -> None:
        self._needs = needs
        self._owners = [need.owner for need in needs]
        self._waiting = dict.fromkeys(self._owners, 0)
        for owner in self._owners:
            self._waiting[owner] += 1
        self.met_by: dict[int, int | None] = {}
        """For each need that is met, the first of its options to be had, or None if it was granted."""
        self.order: list[int] = []
        """The nodes that have needs, as they came to be had: those that take fewer steps first."""
        self._watchers: dict[int, list[int]] = {}
        for index, need in enumerate(needs):
            for option in need.options:
                self._watchers.setdefault(option, []).append(index)
        self._spread([node for node in self._watchers if node not in self._waiting])

    def has(self, node: int) -> bool:
        return not self._waiting.get(node)

    def unmet(self) -> list[int]:
        """Returns the indices of the needs that are not met."""
        if len(self.met_by) == len(self._needs):
            return []
        return [index for index in range(len(self._needs)) if index not in self.met_by]

    def grant(self, indices: Iterable[int]) -> None:
        """Takes some needs as met, with all that follows from that."""
        gained = []
        for index in indices:
            if index not in self.met_by:
                self.met_by[index] = None
                owner = self._owners[index]
                self._waiting[owner] -= 1
                if not self._waiting[owner]:
                    gained.append(owner)
        self.order += gained
        self._spread(gained)

    def _spread(self, queue: list[int]) -> None:
        met_by, waiting, owners, known = self.met_by, self._waiting, self._owners, len(queue)
        for node in queue:
            for index in self._watchers.get(node, ()):
                if index not in met_by:
                    met_by[index] = node
                    owner = owners[index]
                    waiting[owner] -= 1
                    if not waiting[owner]:
                        queue.append(owner)
        self.order += queue[known:]


class Waits:
    """Who waits for whom, in a graph of only the nodes that some needs name."""

    def __init__(self, needs: Iterable[AnyOf]) -> None:
        edges = [(need.owner, option) for need in needs for option in need.options]
        self.nodes = sorted({node for edge in edges for node in edge})
        self.index = {node: index for index, node in enumerate(self.nodes)}
        self.graph = Graph(len(self.nodes), ((self.index[a], self.index[b]) for a, b in edges))

    def cyclic_groups(self) -> list[list[int]]:
        return [[self.nodes[index] for index in group] for group in self.graph.cyclic_groups()]

    def ring_through(self, owner: int, option: int) -> list[int]:
        """Returns the shortest ring that starts with one wait, and ends where it started."""
        ring = self.graph.cycle_through(self.index[owner], self.index[option], range(len(self.nodes)))
        return [self.nodes[index] for index in ring]

    def behind(self, nodes: Collection[int], limit: int) -> list[int]:
        """Returns some nodes and all that waits for them. It stops soon after `limit` nodes."""
        found = self.graph.reversed.search((self.index[node] for node in nodes), limit=limit)
        return [self.nodes[index] for index in found]


def knots(needs: Sequence[AnyOf], unmet: Iterable[int]) -> Iterator[list[int]]:
    """Yields the unmet needs of each group of nodes that stays locked though all outside it is had."""
    pending = [list(unmet)]
    while pending:
        indices = pending.pop()
        groups = Waits(needs[index] for index in indices).cyclic_groups()
        group_of = {node: number for number, group in enumerate(groups) for node in group}
        inner: dict[int, list[int]] = {}
        for index in indices:
            need = needs[index]
            number = group_of.get(need.owner)
            if number is not None and {group_of.get(option) for option in need.options} == {number}:
                inner.setdefault(number, []).append(index)
        for kept in inner.values():
            if len(kept) == len(indices):
                yield kept
            else:
                closure = Closure([needs[index] for index in kept])
                pending.append([kept[position] for position in closure.unmet()])
