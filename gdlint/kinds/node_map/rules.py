"""The kind's rules, in three families."""

from gdlint.kinds.node_map.layout_rules import *  # noqa: F403
from gdlint.kinds.node_map.pacing_rules import *  # noqa: F403
from gdlint.kinds.node_map.proof_rules import *  # noqa: F403
