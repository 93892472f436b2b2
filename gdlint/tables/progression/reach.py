"""Where the player can go from the roots, whatever the needs on the way, and whether to an exit."""

from collections.abc import Iterator
from functools import cached_property

from gdlint.analysis.graph import Edge, Graph
from gdlint.core.finding import MAX_RELATED, SETTINGS, Finding, Related, group_subject
from gdlint.core.shape import located
from gdlint.core.suggestions import did_you_mean
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.declaration import NEEDING
from gdlint.tables.progression.needs import NeedGraph, may_be_anything
from gdlint.tables.progression.nodes import Tie

_MOVES = ("leads-to", "enters")


class Reach:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._graph = tables.derived(NeedGraph)
        self._nodes = self._graph.nodes
        self.unread = {file.table for file in tables.files if file.is_held_back}
        """The tables that have a file which cannot be read, in whole or in part."""
        declared = (self._matching(table, table.roots) for table in tables.tables.values())
        entered = (target for use in tables.uses_as("enters") for target in use.resolved.targets)
        self.roots = {node for node in entered if node is not None}.union(*declared)

    def _matching(self, table: Table, patterns: list[str | int]) -> list[int]:
        if not patterns:
            return []
        matches, ids = table.id_test(patterns), self._tables.ids
        found = [node for node in self._nodes.in_table(table) if matches(ids[node])]
        for space in self._tables.namespaces_of(table) if table.aliases else ():
            aliases = ((name, node) for name, node in space.numbers.items() if name != ids[node])
            found += [node for name, node in aliases if name is not None and matches(name)]
        return found

    def is_given(self, table: Table) -> bool:
        return bool(self._graph.sources(table, "gives"))

    def is_led_to(self, table: Table) -> bool:
        return bool(self._graph.sources(table, "leads-to"))

    @cached_property
    def _is_readable(self) -> bool:
        """Whether every file that could hold a way in or out has been read."""
        return not any(map(self._bears_on_ways, self.unread))

    def _bears_on_ways(self, table: Table) -> bool:
        if table.roots or table.exits or any(self._graph.sources(table, role) for role in _MOVES):
            return True
        gifts = (reference for reference in table.references if reference.role == "gives")
        given = (self._tables.tables[name] for reference in gifts for name in reference.targets)
        return any(reference.role in _MOVES for reference in table.references) or any(
            map(self.is_led_to, given)
        )

    @cached_property
    def missing(self) -> list[tuple[Table, str]]:
        """Each `roots` or `exits` that names nothing at all. The rule that rests on it stays silent."""
        return [
            (table, key)
            for table in self._tables.tables.values()
            for key, patterns in (("roots", table.roots), ("exits", table.exits))
            if patterns
            and table.has_files
            and self._is_readable
            and not self._matching(table, patterns)
            and not any(map(table.is_external, patterns))
        ]

    @cached_property
    def _rooted(self) -> set[Table]:
        """The tables in which play is known to start somewhere."""
        if not self._is_readable:
            return set()
        leads = self._graph.ties["leads-to"]
        entered = {tie.target for tie in leads if tie.target is not None and self._is_loose(tie.source)}
        return set(map(self._tables.table_of, self.roots | entered))

    def _is_loose(self, node: int) -> bool:
        """Nothing can lead to a record that has no id and lies inside none, so the player may be there."""
        return not self._nodes.has_id(node) and node not in self._graph.containers

    @cached_property
    def judged(self) -> list[Table]:
        """The tables whose records must all be reached."""
        return [
            table
            for table in self._tables.tables.values()
            if (table.roots or self._graph.sources(table, "enters"))
            and (self.is_led_to(table) or not self.is_given(table))
            and table in self._rooted
        ]

    @cached_property
    def _prerequisites(self) -> list[Tie]:
        """In a tree that has only prerequisites, those are the way onward."""
        trees = {
            one for one in self._tables.tables.values() if not (self.is_led_to(one) or self.is_given(one))
        }
        return [tie for role in NEEDING for tie in self._graph.ties[role] if tie.use.file.table in trees]

    @cached_property
    def _moves(self) -> list[Edge]:
        moves = [(tie.source, tie.target) for tie in self._graph.ties["leads-to"] if tie.target is not None]
        return moves + [
            (tie.target, tie.source)
            for tie in self._prerequisites
            if tie.target is not None and self._nodes.has_id(tie.source)
        ]

    @cached_property
    def _ways(self) -> Graph:
        gifts = [(tie.source, tie.target) for tie in self._graph.ties["gives"] if tie.target is not None]
        inward = [(outer, inner) for inner, outer in self._graph.containers.items()]
        return Graph(self._nodes.size, [*self._moves, *gifts, *inward])

    def _is_open(self, table: Table) -> bool:
        """Returns whether nothing says how the player gets to a table, so that they may be anywhere in it."""
        if self.is_given(table) and not self.is_led_to(table):
            return True
        leaders = self._graph.sources(table, "leads-to")
        return table not in self._rooted and all(table in self._around(leader) for leader in leaders)

    def _around(self, table: Table) -> list[Table]:
        """Returns a table, the one that it lies inside, and so on."""
        found = [table]
        while (name := found[-1].progression.inside) and self._tables.tables[name] not in found:
            found.append(self._tables.tables[name])
        return found

    @cached_property
    def _reachable(self) -> set[int]:
        starts = [*self.roots, *self._nodes.faulty]
        starts += [tie.source for tie in self._prerequisites if may_be_anything(tie)]
        for table in self._tables.tables.values():
            is_needed = any(self._graph.sources(table, role) for role in NEEDING)
            if (table.progression.is_declared or is_needed) and self._is_open(table):
                starts += [node for node in self._nodes.in_table(table) if node not in self._graph.containers]
        return set(self._ways.search(starts))

    @cached_property
    def unreachable(self) -> list[int]:
        return [
            node for one in self.judged for node in self._nodes.in_table(one) if node not in self._reachable
        ]

    @cached_property
    def dead_ends(self) -> list[list[int]]:
        """The closed groups that hold the player, where a table has exits."""
        tables = [
            one for one in self._tables.tables.values() if one.exits and (one, "exits") not in self.missing
        ]
        if not (tables and self._is_readable):
            return []
        exits = {node for table in tables for node in self._matching(table, table.exits)}
        exits.update(tie.source for tie in self._graph.ties["leads-to"] if may_be_anything(tie))
        # A reply that leads nowhere is no place to be stuck in: the record around it is.
        onward = exits.union((source for source, _ in self._moves), self._graph.containers.values())
        inward = [(outer, inner) for inner, outer in self._graph.containers.items() if inner in onward]
        moves = Graph(self._nodes.size, [*self._moves, *inward])
        escapes = moves.reversed.search(exits)
        inside = (node for table in tables for node in self._nodes.in_table(table))
        stuck = [node for node in inside if node in self._reachable and node not in escapes]
        return moves.closed_groups(moves.search(stuck))

    def unreachable_finding(self, node: int) -> Finding:
        before = [other for other in self._ways.reversed.successors[node] if other != node][:MAX_RELATED]
        names = {"table": self._tables.table_of(node).name, "name": self._nodes.name(node)}
        return Finding(
            self._nodes.place(node),
            Message("only unreachable records lead to {table} {name}", **names)
            if before
            else Message("nothing leads to {table} {name}", **names),
            Message('lead to it from a reachable record, or add it to "roots" if the game starts it'),
            [
                Related(self._nodes.place(other), Message("this leads to it, but is unreachable too"))
                for other in dict.fromkeys(before)
            ],
        )

    def dead_end_finding(self, group: list[int]) -> Finding:
        tables, nodes = self._tables, self._nodes
        named = list(filter(nodes.has_id, group))
        first, *others = sorted(named or group, key=lambda node: tables.written_order(nodes.place(node)))
        return Finding(
            nodes.place(first),
            Message(
                "the player is stuck in {names}: no way leads to an exit",
                names=[nodes.name(node) for node in (first, *others)],
            ),
            Message('lead on to an exit, or add it to "exits" if play may end here'),
            [Related(nodes.place(node), Message("stuck here too")) for node in others[:MAX_RELATED]],
            subject=group_subject(tables.ids[node] for node in named),
            is_of_group=True,
        )

    def missing_findings(self) -> Iterator[Finding]:
        for table, key in self.missing:
            names = table.roots if key == "roots" else table.exits
            [(first, at), *_] = located(table.raw[key], (*table.setting, key))
            spellers = (
                space.speller for space in self._tables.namespaces_of(table) if isinstance(first, str)
            )
            nearest = next(filter(None, (speller.nearest(first) for speller in spellers)), None)
            yield Finding(
                Place(SETTINGS, at),
                Message("there is no {noun} {name!r}", noun=table.name, name=names),
                did_you_mean(nearest)
                if nearest
                else Message("define {name!r}, or correct this reference", name=names),
                leaves_unjudged=True,
            )
