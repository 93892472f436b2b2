"""Where the player can go, from the roots, and whether they can get to an exit."""

from functools import cached_property

from gdlint.analysis.graph import Graph, Parents
from gdlint.core.globs import id_matcher
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_tables import LinkedTables

_MOVES = ("leads-to", "enters")


class Reach:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables

    def _nodes(self, table: Table) -> list[int]:
        spaces = self._tables.namespaces_of(table)
        return [node for space in spaces for node in space.defined]

    def _matching(self, table: Table, patterns: list[str | int]) -> list[int]:
        matches = id_matcher(patterns)
        return [node for node in self._nodes(table) if matches(self._tables.ids[node])] if patterns else []

    def _sources(self, table: Table, role: str) -> list[Table]:
        """The tables that declare a reference of some role into a table."""
        return [
            other
            for other in self._tables.tables.values()
            if any(
                reference.role == role and table.name in reference.targets for reference in other.references
            )
        ]

    @cached_property
    def _is_readable(self) -> bool:
        """Whether every file that could hold a way in or out has been read."""
        broken = {file.table for file in self._tables.files if file.table_file.is_broken}
        return not any(
            table.roots
            or table.exits
            or any(self._sources(table, role) for role in _MOVES)
            or any(reference.role in _MOVES for reference in table.references)
            for table in broken
        )

    @cached_property
    def graph(self) -> Graph:
        links = (link for use in self._tables.uses_as("leads-to") for link in use.links())
        edges = [(source, target) for source, target, _ in links if target is not None]
        # In a tree that has only prerequisites, those are the way onward.
        for use in self._tables.uses_as("requires", "requires-any"):
            if not self._sources(use.file.table, "leads-to"):
                edges += [(target, source) for source, target, _ in use.links() if target is not None]
        return Graph(len(self._tables.ids), edges)

    def roots(self, table: Table) -> list[int]:
        return self._matching(table, table.roots)

    @cached_property
    def missing(self) -> list[tuple[Table, str]]:
        """Each `roots` or `exits` that names nothing at all. The rule that rests on it stays silent."""
        return [
            (table, key)
            for table in self._tables.tables.values()
            for key, patterns in (("roots", table.roots), ("exits", table.exits))
            if patterns
            and self._is_readable
            and not self._matching(table, patterns)
            and not any(map(table.is_external, patterns))
        ]

    @cached_property
    def _rooted(self) -> list[Table]:
        tables = self._tables.tables.values()
        entered = {self._tables.table_of(node) for node in self._entered}
        return [table for table in tables if (table in entered or self.roots(table)) and self._is_readable]

    @cached_property
    def _entered(self) -> list[int]:
        """What `enters` names, and what records without ids lead to."""
        uses = [
            use
            for use in self._tables.uses_as(*_MOVES)
            if use.reference.role == "enters" or not use.file.table.has_id
        ]
        return [target for use in uses for target in use.resolved.targets if target is not None]

    @cached_property
    def reachable(self) -> Parents:
        starts = list(self._entered)
        for table in self._tables.tables.values():
            starts += self.roots(table)
            # Nothing says how the player gets to such a table, so they may be anywhere in it.
            if table not in self._rooted and all(
                source is table for source in self._sources(table, "leads-to")
            ):
                starts += self._nodes(table)
        return self.graph.search(starts)

    @cached_property
    def unreachable(self) -> list[int]:
        declared = [table for table in self._rooted if table.roots or self._sources(table, "enters")]
        return [node for table in declared for node in self._nodes(table) if node not in self.reachable]

    @cached_property
    def dead_ends(self) -> list[list[int]]:
        """The closed groups that hold the player, where a table has exits."""
        tables = [
            table
            for table in self._tables.tables.values()
            if table.exits and (table, "exits") not in self.missing
        ]
        if not (tables and self._is_readable):
            return []
        exits = [node for table in tables for node in self._matching(table, table.exits)]
        # A way to an unknown or an external record may be a way out.
        exits += [
            source for use in self._tables.uses_as("leads-to") for source, to, _ in use.links() if to is None
        ]
        escapes = self.graph.reversed.search(exits)
        stuck = [
            node
            for table in tables
            for node in self._nodes(table)
            if node in self.reachable and node not in escapes
        ]
        return self.graph.closed_groups(self.graph.search(stuck))
