"""Works out what the pacing rules allow, before any map is generated, and which of them are to blame."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gdlint.kinds.node_map.constraints import Constraint, Problem
from gdlint.kinds.node_map.search import OutOfSteps, Search, TypesByLayer

Reasons = tuple[Constraint, ...]
"""This is a minimal set: without any one of them, the others allow what they together forbid.

It is empty where the steps ran out after the proof, but before the set was found.
"""


class Lock(NamedTuple):
    layer: int
    type: int
    reasons: Reasons


class Verdict(NamedTuple):
    conflict: Reasons | None = None
    locks: tuple[Lock, ...] = ()
    undecided: bool = False


@lru_cache(maxsize=64)
def prove(problem: Problem) -> Verdict:
    if not problem.constraints:
        return Verdict()
    witnesses = _Witnesses(problem)
    locked, undecided = {}, False
    try:
        if not witnesses.find({}):
            return Verdict(conflict=_reasons(witnesses.search, {}, ()))
        if len(problem.types) == 1:
            return Verdict()
        for layer in range(problem.layers):
            seen = witnesses.seen[layer]
            if len(seen) == 1 and layer not in problem.fixed_layers and not witnesses.find({layer: seen}):
                [locked[layer]] = seen
    except OutOfSteps:
        undecided = True
    locks: list[Lock] = []
    for layer, only in locked.items():
        likely = locks[-1].reasons if locks else ()
        locks.append(Lock(layer, only, _reasons(witnesses.search, {layer: [only]}, likely)))
    return Verdict(None, tuple(locks), undecided)


@lru_cache(maxsize=64)
def possible_types(problem: Problem) -> tuple[frozenset[int], ...] | None:
    """Returns, for each layer, the types that some route has there, or None if the steps ran out."""
    witnesses = _Witnesses(problem)
    try:
        if witnesses.find({}):
            for layer, seen in witnesses.seen.items():
                while witnesses.find({layer: seen}):
                    pass
    except OutOfSteps:
        return None
    return tuple(frozenset(witnesses.seen[layer]) for layer in range(problem.layers))


class _Witnesses:
    """Every route that is found shows a possible type on each layer, so a few routes settle most layers."""

    def __init__(self, problem: Problem) -> None:
        self.search = Search(problem)
        self.seen: dict[int, set[int]] = defaultdict(set)

    def find(self, excluded: TypesByLayer) -> bool:
        route = self.search.find(self.search.problem.constraints, excluded, self.seen)
        for layer, node_type in enumerate(route or ()):
            self.seen[layer].add(node_type)
        return route is not None


def _reasons(search: Search, excluded: TypesByLayer, likely: Reasons) -> Reasons:
    """Returns why no route avoids some types. `likely` comes first, as one cause often locks many layers."""

    def conflicts(constraints: Sequence[Constraint]) -> bool:
        return search.find(constraints, excluded, {}) is None

    try:
        return _needed(likely if likely and conflicts(likely) else search.problem.constraints, (), conflicts)
    except OutOfSteps:
        return ()


def _needed(suspects: Reasons, kept: Reasons, conflicts: Callable[[Reasons], bool]) -> Reasons:
    """Returns a minimal part of the suspects that conflicts with what is kept, by halving (QuickXplain).

    All the suspects do, and what is kept does not by itself.
    """
    if len(suspects) == 1:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    if conflicts(kept + first):
        return _needed(first, kept, conflicts)
    second = _needed(second, kept + first, conflicts)
    return second if conflicts(kept + second) else _needed(first, kept + second, conflicts) + second
