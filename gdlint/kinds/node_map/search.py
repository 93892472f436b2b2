"""Finds one sequence of types that meets some constraints, or shows that there is none.

A sweep over the layers keeps every state that a route can be in: its last type, and how much longer its
streaks may grow. With each state goes one integer, used as a set: a bit for every combination of counts
(combats, and nodes under each quota) with which the state can be reached. So a shift counts a node on
all routes at once.

Combinations multiply, so a sweep tracks only the cheap counts at first. If it finds nothing, there is
nothing. If its route breaks a count that it left out, the next sweep tracks one more.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf, prod
from typing import NamedTuple

from gdlint.kinds.node_map.constraints import (
    COMBAT,
    NON_COMBAT,
    SAME_TYPE,
    Ban,
    Constraint,
    Fixed,
    Problem,
    Quota,
    Share,
    Streak,
)

STEPS = 2_000_000
"""This is the budget of one proof. A step is one state on one layer, or `_BITS_A_STEP` bits of its set."""
_BITS_A_STEP = 4096
_STEPS_A_SWEEP = 300_000
"""A sweep keeps all its states, so this bounds the memory."""

State = tuple[int, float, float]
"""A state is the last type, how many more of it may follow, and how many more on its side of combat."""
States = dict[State, int]
_START: State = (-1, inf, inf)

TypesByLayer = Mapping[int, Collection[int]]


class OutOfSteps(Exception):
    pass


class Count(NamedTuple):
    """A route has from `least` to `most` nodes of some types, outside some layers."""

    types: frozenset[int]
    exempt: frozenset[int]
    least: int
    most: int

    def includes(self, layer: int, node_type: int) -> bool:
        return node_type in self.types and layer not in self.exempt

    def holds(self, route: Sequence[int]) -> bool:
        return self.least <= sum(map(self.includes, range(len(route)), route)) <= self.most


class Search:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.steps_left = STEPS

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def find(
        self, constraints: Sequence[Constraint], excluded: TypesByLayer, seen: TypesByLayer
    ) -> list[int] | None:
        """Returns a route without the `excluded` types. Where it can, it avoids those already `seen` too."""
        self.spend(len(constraints) + len(self.problem.types))
        tracked, untracked = self._counts(constraints)
        while True:
            sweep = _Sweep(self, constraints, tracked)
            if not sweep.run(excluded):
                return None
            for avoided in (seen, {}):
                self.spend(self.problem.layers * (len(self.problem.types) + len(untracked)))
                route = sweep.route(untracked, avoided)
                if all(count.holds(route) for count in untracked):
                    return route
            # Sums first: quotas that are too small together show it there, sooner than in all combinations.
            tracked.append(
                next(count for count in untracked if len(count.types) > 1 or not count.holds(route))
            )
            untracked.remove(tracked[-1])

    def _counts(self, constraints: Sequence[Constraint]) -> tuple[list[Count], list[Count]]:
        """Returns the counts to track from the start, and the others."""
        problem = self.problem
        tracked = [
            Count(problem.combat, frozenset(), share.least, share.most)
            for share in constraints
            if isinstance(share, Share)
        ]
        quotas = [quota for quota in constraints if isinstance(quota, Quota) and quota.most < problem.layers]
        counts = [Count(frozenset([quota.type]), problem.fixed_layers, 0, quota.most) for quota in quotas]
        width = prod(count.most + 1 for count in tracked)
        if prod((count.most + 1 for count in counts), start=width) <= _BITS_A_STEP:
            return tracked + counts, []
        sums = []
        for is_combat in (True, False):
            side = [quota for quota in quotas if (quota.type in problem.combat) is is_combat]
            if len(side) > 2:
                types = frozenset(quota.type for quota in side)
                sums.append(Count(types, problem.fixed_layers, 0, sum(quota.most for quota in side)))
        return tracked, [total for total in sums if total.most < problem.layers] + counts


class _Sweep:
    def __init__(self, search: Search, constraints: Sequence[Constraint], tracked: list[Count]) -> None:
        self._search, self._problem, self._tracked = search, search.problem, tracked
        self._only: dict[int, frozenset[int]] = {}
        self._first_layer: dict[int, int] = {}
        longest: dict[str, float] = defaultdict(lambda: inf)
        for constraint in constraints:
            match constraint:
                case Fixed(_, layer, types):
                    self._only[layer] = self._only.get(layer, types) & types
                case Ban(_, banned, before):
                    self._first_layer[banned] = max(before, self._first_layer.get(banned, 0))
                case Streak(_, key, most) if most < self._problem.layers:
                    longest[key] = most
        self._most_same = longest[SAME_TYPE]
        self._side = {number: number in self._problem.combat for number in self._problem.types}
        self._most_on_side = {True: longest[COMBAT], False: longest[NON_COMBAT]}
        self._width = prod(count.most + 1 for count in tracked)
        self._history: list[States] = []
        self._moves: dict[tuple[bool, int], tuple[int, int]] = {}

    def run(self, excluded: TypesByLayer) -> bool:
        """Returns whether some route gets through."""
        if not all(self._allowed(layer, types) for layer, types in excluded.items()):
            return False
        cost = 1 + self._width // _BITS_A_STEP
        steps_left = _STEPS_A_SWEEP
        if (cost - 1) * self._problem.layers * len(self._problem.types) > steps_left:
            raise OutOfSteps
        states = {_START: 1}
        for layer in range(self._problem.layers):
            states = self._advance(states, layer, self._allowed(layer, excluded.get(layer, ())))
            if not states:
                return False
            self._history.append(states)
            self._search.spend(steps := cost * len(states) + len(self._problem.types))
            if (steps_left := steps_left - steps) < 0:
                raise OutOfSteps
        self._goal = -1
        for count, stride in self._strides():
            self._goal &= self._where(count, stride, count.least, count.most + 1)
        return any(bits & self._goal for bits in states.values())

    def _allowed(self, layer: int, excluded: Collection[int]) -> list[int]:
        types = self._only.get(layer, self._problem.types)
        return [
            number for number in types if self._first_layer.get(number, 0) <= layer and number not in excluded
        ]

    def _advance(self, states: States, layer: int, allowed: list[int]) -> States:
        side_of = self._side
        ends: dict[tuple[int, float], int] = defaultdict(int)
        repeats: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
        for (last, same, left), bits in states.items():
            ends[last, left] |= bits
            if same and left:
                repeats[last].append((same, left, bits))
        # What one type or more can reach, and what two can, gives what all types but any one can reach.
        once: dict[tuple[bool | None, float], int] = defaultdict(int)
        twice = once.copy()
        for (last, left), bits in ends.items():
            key = side_of.get(last), left
            twice[key] |= once[key] & bits
            once[key] |= bits
        after: States = defaultdict(int)
        for new in allowed:
            room, shift = self._move(layer, new)
            arrivals = repeats[new]
            for (side, left), bits in once.items():
                if side is side_of[new]:
                    arrivals.append(
                        (self._most_same, left, twice[side, left] | bits ^ ends.get((new, left), 0))
                    )
                else:
                    arrivals.append((self._most_same, self._most_on_side[side_of[new]], bits))
            for same, left, bits in arrivals:
                if left and (bits := bits & room):
                    after[new, same - 1, left - 1] |= bits << shift
        return after

    def _follows(self, state: State, new: int) -> State:
        last, same, left = state
        if self._side[last] is not self._side[new]:
            left = self._most_on_side[self._side[new]]
        return new, (same if last == new else self._most_same) - 1, left - 1

    def _move(self, layer: int, new: int) -> tuple[int, int]:
        """Returns the combinations that have room for a node, and the shift that counts it."""
        key = layer in self._problem.fixed_layers, new
        if key not in self._moves:
            room, shift = -1, 0
            for count, stride in self._strides():
                if count.includes(layer, new):
                    room &= self._where(count, stride, 0, count.most)
                    shift += stride
            self._moves[key] = room, shift
        return self._moves[key]

    def _strides(self) -> Iterator[tuple[Count, int]]:
        """Yields what each digit is worth. A bit's position is a number with one digit for each count."""
        stride = 1
        for count in self._tracked:
            yield count, stride
            stride *= count.most + 1

    def _where(self, count: Count, stride: int, start: int, stop: int) -> int:
        """Returns the combinations in which one count is in a range."""
        self._search.spend(1 + self._width // _BITS_A_STEP)
        bits, period = (1 << stride * stop) - (1 << stride * min(start, stop)), stride * (count.most + 1)
        while period < self._width:
            bits |= bits << period
            period *= 2
        return bits

    def route(self, untracked: list[Count], avoided: TypesByLayer) -> list[int]:
        """Walks back from the last layer, sparing the counts that were not tracked."""
        spare = {count: count.most for count in untracked}
        counts_of: dict[int, list[Count]] = defaultdict(list)
        for count in untracked:
            for number in count.types:
                counts_of[number].append(count)
        route: list[int] = []
        wanted: States = {}
        for layer in reversed(range(self._problem.layers)):
            # By type, the states and combinations from which the rest of the route can follow.
            options: dict[int, States] = defaultdict(dict)
            for state, bits in self._history[layer].items():
                if bits := bits & (wanted.get(self._follows(state, route[-1]), 0) if route else self._goal):
                    options[state[0]][state] = bits
            counts = {
                number: [] if layer in self._problem.fixed_layers else counts_of[number] for number in options
            }
            room = {number: min(map(spare.__getitem__, counts[number]), default=inf) for number in options}
            chosen = max(
                options,
                key=lambda number: (room[number] > 0, number not in avoided.get(layer, ()), room[number]),
            )
            route.append(chosen)
            _, shift = self._move(layer, chosen)
            wanted = {state: bits >> shift for state, bits in options[chosen].items()}
            for count in counts[chosen]:
                spare[count] -= 1
        return route[::-1]
