"""Holds one folder for each kind of design file. Listing it here is all that a new kind needs."""

from gdlint.core.kind import BuiltInKind
from gdlint.kinds import (
    core_loop,
    node_map,
    release_train,
    reward_pool,
    rule_table,
    system_map,
    ui_graph,
)

KINDS: dict[str, BuiltInKind] = {
    package.KIND.name: package.KIND
    for package in (ui_graph, core_loop, rule_table, release_train, node_map, system_map, reward_pool)
}
