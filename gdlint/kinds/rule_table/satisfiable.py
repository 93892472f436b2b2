"""Can a condition's comparisons of names with integers hold together? All else may be true or false."""

from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from gdlint.analysis.conditions import Node

_MOST_CASES = 256
_MOST_PARTS = 256
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class _Range(NamedTuple):
    lowest: float = -inf
    highest: float = inf
    holes: frozenset[int] = frozenset()


_Case = dict[str, _Range]
"""A case is one way for a condition to hold: the values that each name may have."""


def contradicted_names(condition: Node, aliases: dict[str, str]) -> list[str]:
    """Returns the names that are left with no value, if the condition can never hold."""
    if not _compares_a_name_twice(condition, aliases):
        return []
    solver = _Solver(aliases)
    return [] if solver.cases(condition, holds=True) else list(solver.emptied)


def _compares_a_name_twice(condition: Node, aliases: dict[str, str]) -> bool:
    """Returns False for most conditions, which then need no solving."""
    names, nodes = [], [condition]
    for node in nodes:
        if node.kind == "compare":
            sides = node.children + node.children[1:-1]
            names += [aliases.get(side.value, side.value) for side in sides if side.kind == "name"]
        else:
            nodes += node.children
    return len(set(names)) < len(names)


class _Solver:
    def __init__(self, aliases: dict[str, str]) -> None:
        self._aliases = aliases
        self.emptied: dict[str, None] = {}

    def cases(self, node: Node, holds: bool) -> list[_Case]:
        if node.kind == "not":
            return self.cases(node.children[0], not holds)
        if node.kind == "compare":
            pairs = zip(node.value, pairwise(node.children), strict=True)
            parts = [self._compared(sign if holds else _NEGATED[sign], *pair) for sign, pair in pairs]
        elif node.kind in ("and", "or"):
            parts = [self.cases(child, holds) for child in node.children]
        else:
            return [{}]
        if (node.kind == "or") == holds:
            either = [case for part in parts for case in part]
            return either if len(either) <= _MOST_CASES else [{}]
        cases: list[_Case] = [{}]
        # Leaving a part out can hide a contradiction, but never make one up.
        for part in sorted((part for part in parts if part != [{}]), key=len)[:_MOST_PARTS]:
            if len(cases) * len(part) <= _MOST_CASES:
                cases = [both for pair in product(cases, part) if (both := self._both(*pair)) is not None]
        return cases

    def _compared(self, sign: str, left: Node, right: Node) -> list[_Case]:
        if left.kind != "name":
            sign, left, right = _MIRRORED[sign], right, left
        number = _integer(right)
        if left.kind != "name" or number is None:
            return [{}]
        lowest = {">": number + 1, ">=": number, "==": number}.get(sign, -inf)
        highest = {"<": number - 1, "<=": number, "==": number}.get(sign, inf)
        holes = frozenset([number] if sign == "!=" else [])
        return [{self._aliases.get(left.value, left.value): _Range(lowest, highest, holes)}]

    def _both(self, one: _Case, other: _Case) -> _Case | None:
        merged = one | other
        for name in sorted(one.keys() & other.keys()):
            lowest, highest = (
                max(one[name].lowest, other[name].lowest),
                min(one[name].highest, other[name].highest),
            )
            holes = frozenset(
                hole for hole in one[name].holes | other[name].holes if lowest <= hole <= highest
            )
            if highest - lowest < len(holes):
                self.emptied[name] = None
                return None
            merged[name] = _Range(lowest, highest, holes)
        return merged


def _integer(node: Node) -> int | None:
    if node.kind == "negate":
        number = _integer(node.children[0])
        return None if number is None else -number
    return node.value if node.kind == "literal" and type(node.value) is int else None
