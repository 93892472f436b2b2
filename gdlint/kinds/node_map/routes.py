"""Works out what holds on every route, from one pass over the edges. Routes are far too many to list."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from gdlint.analysis.graph import Graph, Parents, route

LONGEST_SHOWN = 30
"""This is how far a shown route is followed each way."""
MOST_COUNTED = 10**300
"""Counting routes stops here: the sums would grow as long as the map is deep."""


class Routes:
    def __init__(self, forward: Graph, order: list[int], starts: list[int], ends: list[int]) -> None:
        """In `order`, every edge leads to a later node."""
        self._ends = ends
        self.from_start: Parents = forward.search(starts)
        self._to_end: Parents = forward.reversed.search(ends)
        self.order = [node for node in order if node in self.from_start and node in self._to_end]
        """These are the nodes that are on some route."""
        self._before = forward.reversed.successors
        if len(self.from_start) < len(self._before):
            self._before = [[node for node in nodes if node in self.from_start] for nodes in self._before]

    @cached_property
    def count(self) -> int:
        ways: dict[int, int] = {}
        for node in self.order:
            ways[node] = min(sum(map(ways.__getitem__, self._before[node])), MOST_COUNTED) or 1
        return min(sum(ways.get(end, 0) for end in self._ends), MOST_COUNTED)

    def heaviest(self, weights: Sequence[int]) -> list[int]:
        """Returns the route whose nodes weigh most in sum, or nothing if there is no route."""
        sums = list(weights)
        best = sums.__getitem__
        for node in self.order:
            if before := self._before[node]:
                sums[node] += max(map(best, before))
        nodes: list[int] = []
        choices = [end for end in self._ends if end in self.from_start]
        while choices:
            nodes.append(max(choices, key=best))
            choices = self._before[nodes[-1]]
        return nodes[::-1]

    def streaks(self, labels: Sequence[Hashable], most: int) -> Iterator[tuple[int, list[int]]]:
        """Yields each node that, on some route, is the first past `most` in a row with one label.

        With it comes that route, or the part of it near the node. None is no label.
        """
        if most >= len(self.order):
            return
        # Bit n: on some route, n nodes with its label come right before the node.
        runs = [0] * len(labels)
        past = 1 << most
        firsts = []
        for node in self.order:
            if (label := labels[node]) is not None:
                bits = 0
                for before in self._before[node]:
                    bits |= runs[before] << 1 if labels[before] == label else 1
                bits = bits if self._before[node] else 1
                if bits >= past:
                    firsts.append(node)
                    bits -= past
                runs[node] = bits
        steps: dict[tuple[int, int], int] = {}

        def way_back(node: int) -> Iterator[int]:
            for run in range(most, -1, -1):
                if not self._before[node]:
                    return
                if (node, run) not in steps:
                    steps[node, run] = next(
                        before
                        for before in self._before[node]
                        if (runs[before] << 1 if labels[before] == labels[node] else 1) >> run & 1
                    )
                yield (node := steps[node, run])
            yield from route(self.from_start, node, LONGEST_SHOWN)[-2::-1]

        for node in firsts:
            head = list(islice(way_back(node), LONGEST_SHOWN))
            yield node, head[::-1] + route(self._to_end, node, LONGEST_SHOWN)[::-1]
