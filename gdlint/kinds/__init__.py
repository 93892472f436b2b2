"""One folder for each kind of design file. Listing it here is all that a new kind needs."""

from gdlint.core.kind import Kind
from gdlint.kinds import core_loop, release_train, rule_table, tables, ui_graph

KINDS: dict[str, Kind] = {
    package.KIND.name: package.KIND for package in (ui_graph, core_loop, rule_table, release_train)
}

TABLES = tables.KIND
"""Declared in the settings, never recognised."""
