"""Holds the rules of `pacing` as plain values. A type is known by its index in `types`.

Each holds its path, so two of different classes are never equal.
"""

from typing import NamedTuple

from gdlint.documents.paths import Path

SAME_TYPE, COMBAT, NON_COMBAT = "maxSameType", "maxCombat", "maxNonCombat"


class Fixed(NamedTuple):
    path: Path
    layer: int
    types: frozenset[int]


class Ban(NamedTuple):
    path: Path
    type: int
    before: int


class Streak(NamedTuple):
    path: Path
    key: str
    most: int


class Quota(NamedTuple):
    path: Path
    type: int
    most: int


class Share(NamedTuple):
    """This is `combatPercent`, as numbers of combats on a route through every layer."""

    path: Path
    least: int
    most: int


Constraint = Fixed | Ban | Streak | Quota | Share


class Problem(NamedTuple):
    """This is all that the proofs rest on. Maps that share their pacing have equal problems."""

    layers: int
    types: tuple[int, ...]
    combat: frozenset[int]
    fixed_layers: frozenset[int]
    """Quotas never count these, even while a proof tries what follows without their constraints."""
    constraints: tuple[Constraint, ...]
    """The plainest come first, as an explanation prefers those."""
