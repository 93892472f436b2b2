"""The keys of `[limits]`, with their defaults."""

from gdlint.kinds import KINDS
from gdlint.tables import TABLE_LIMITS

DEFAULT_LIMITS = {
    name: default for kind in KINDS.values() for name, default in kind.limits.items()
} | TABLE_LIMITS
