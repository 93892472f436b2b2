"""Plays the game on paper, to find what can never be had and the first cause of that."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import chain

from gdlint.analysis.closure import Closure, Waits, knots
from gdlint.core.finding import MAX_RELATED, Finding, Related, group_subject
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import wording
from gdlint.tables.progression.needs import WAY_IN, Need, NeedGraph, is_played
from gdlint.tables.progression.nodes import Tie
from gdlint.tables.progression.reach import Reach

MOST_RELATED = 4 * MAX_RELATED
"""A ring or a round is understood only as a whole, so more of it is shown than is usual."""
_STEPS_FOR_COUNTING = 1_000_000


class Locks:
    """A need is known by its index in `needs`."""

    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self._graph = tables.derived(NeedGraph)
        self._nodes = self._graph.nodes
        self._reach = tables.derived(Reach)
        self.needs = list(self._graph.needs)
        self.way_in: dict[int, int] = {}
        """The need for a way in, of each node that has to have one."""
        unreachable = set(self._reach.unreachable)
        for table in tables.tables.values():
            for node in self._asking(table, unreachable):
                self._add_way_in(node)
        self.unreachable = [self.way_in[node] for node in unreachable if self._is_granted(node)]
        """These are the ways in that `unreachable-record` accounts for."""
        self._sourceless = {node: n for node, n in self.way_in.items() if not self.needs[n].options}

    def _asking(self, table: Table, unreachable: set[int]) -> list[int]:
        """Returns the records of a table that need a way in."""
        reach, ids = self._reach, self._tables.ids
        if not reach.is_given(table):
            nodes = self._nodes.in_table(table) if table in reach.judged else []
            asked = nodes if reach.is_led_to(table) else filter(unreachable.__contains__, nodes)
            return [node for node in asked if node not in reach.roots]
        if not self._knows_all_ways_into(table):
            return []
        # The base game has sources of its own, unless those are declared too.
        has_base_sources = any(
            file.is_base
            for giver in self._graph.sources(table, "gives")
            for file in self._tables.files_of[giver]
        )
        base = [file for file in self._tables.files_of[table] if file.is_base and not has_base_sources]
        of_base = {file.namespace.numbers[name] for file in base for name in file.table_file.ids.names}
        exempt = reach.roots.union(self._graph.previous, of_base)
        return [
            node
            for node in self._nodes.in_table(table)
            if not (node in exempt or table.is_external(ids[node]))
        ]

    def _knows_all_ways_into(self, table: Table) -> bool:
        """If a file, the roots or every field that gives is lost, that is the one cause to report."""
        sources = [
            one for role in ("gives", "leads-to", "enters") for one in self._graph.sources(table, role)
        ]
        if not self._reach.unread.isdisjoint(sources) or (table, "roots") in self._reach.missing:
            return False
        return any(
            reference.field.select(file.rows)
            for giver in sources
            for reference in giver.references
            if reference.role == "gives" and table.name in reference.targets
            for file in self._tables.files_of[giver]
        )

    def _add_way_in(self, node: int) -> None:
        ties = self._graph.ways.get(node, [])
        options = [tie.source for tie in ties]
        if node in self._graph.containers:
            options.append(self._graph.containers[node])
        self.way_in[node] = len(self.needs)
        self.needs.append(Need(node, options, WAY_IN, ties))

    def _is_granted(self, unreachable: int) -> bool:
        """Where it could be given, a finding that nobody sees must not stand in for `no-source`."""
        if unreachable not in self.way_in:
            return False
        if not self._reach.is_given(self._nodes.table(unreachable)):
            return True
        return self._tables.excuses("unreachable-record", self._reach.unreachable_finding(unreachable))

    @cached_property
    def needs_of(self) -> dict[int, list[int]]:
        """These are the needs of each node that has any."""
        needs_of: dict[int, list[int]] = {}
        for index, need in enumerate(self.needs):
            needs_of.setdefault(need.owner, []).append(index)
        return needs_of

    def closure(self, *granted: Collection[int]) -> Closure:
        closure = Closure(self.needs)
        for indices in granted:
            closure.grant(indices)
        return closure

    @cached_property
    def _unmet(self) -> list[int]:
        return self.closure(self.unreachable).unmet()

    @cached_property
    def _is_all_open(self) -> bool:
        """Whether nothing is blocked, but for records that nothing gives and nothing needs."""
        return not any(self.needs[index].options for index in self._unmet)

    @cached_property
    def _unmet_with_sources(self) -> list[int]:
        """These needs stay unmet even if all that nothing gives is granted."""
        if self._is_all_open:
            return []
        if not self._sourceless:
            return self._unmet
        return self.closure(self.unreachable, self._sourceless.values()).unmet()

    @cached_property
    def knots(self) -> list[list[int]]:
        """The needs of each group of records that wait only for each other."""
        return sorted(knots(self.needs, self._unmet_with_sources))

    @cached_property
    def lacking(self) -> dict[int, list[Need]]:
        """Each record that nothing gives, with the needs that are never met for lack of it.

        A need with one option names its cause for certain. What that sets free may be the other choice of
        the next need, so choices are judged later, and last those with an option that something gives.
        """
        if self._is_all_open or not self._sourceless:
            return {}
        closure, lacking = self.closure(self.unreachable, *self.knots), dict[int, list[Need]]()
        for stage in ("firm", "all lacking", "any"):
            unmet: dict[int, list[Need]] = {}
            for index in closure.unmet():
                unmet.setdefault(self.needs[index].owner, []).append(self.needs[index])
            of_records = (needs for owner, needs in unmet.items() if owner not in self._nodes.owners)
            for need in chain.from_iterable(of_records):
                options = self._options_within(need, unmet)
                lacked = [
                    (node, naming)
                    for node, naming in options
                    if node in self._sourceless and self._sourceless[node] not in closure.met_by
                ]
                lacks_all = len(lacked) == len(options)
                if {"firm": lacks_all and len(lacked) == 1, "all lacking": lacks_all, "any": True}[stage]:
                    for node, naming in lacked:
                        lacking.setdefault(node, []).append(naming)
            closure.grant(self._sourceless[node] for node in lacking)
        return dict(sorted(lacking.items()))

    def _options_within(self, need: Need, unmet: dict[int, list[Need]]) -> list[tuple[int, Need]]:
        """Returns the records that an unmet need waits for, through any parts of its condition."""
        needs, found = [need], []
        for one in needs:
            for option in dict.fromkeys(one.options):
                if option in self._nodes.owners:
                    needs += unmet[option]
                else:
                    found.append((option, one))
        return found

    @cached_property
    def faults(self) -> list[int]:
        """The needs that the findings here account for. With them granted, all that is needed can be had."""
        return [*self.unreachable, *self._sourceless.values(), *(n for knot in self.knots for n in knot)]

    @cached_property
    def _waits(self) -> Waits:
        return Waits(self.needs[index] for index in self._unmet)

    @cached_property
    def _causes_in(self) -> Counter[Table]:
        """Each table has steps of its own to share out, so that no count rests on unrelated tables."""
        firsts = (self.needs[knot[0]].owner for knot in self.knots)
        return Counter(map(self._nodes.table, (*firsts, *self.lacking)))

    def _blocked(self, causes: list[int], counts_causes: bool) -> Message:
        limit = max(_STEPS_FOR_COUNTING // self._causes_in[self._nodes.table(causes[0])], 10)
        found = self._waits.behind(causes, limit)
        count = sum(node not in self._nodes.owners for node in found) - (0 if counts_causes else len(causes))
        if len(found) < limit:
            return Message("{count:record|records}", count=count)
        return Message("at least {count} records", count=count)

    def lack_finding(self, node: int) -> Finding:
        nodes, needs = self._nodes, self.lacking[node]
        ties = [need.tie_to(node) for need in needs[:MAX_RELATED]]
        places = [
            tie.place if tie else nodes.place(need.owner) for tie, need in zip(ties, needs, strict=False)
        ]
        return Finding(
            nodes.place(node),
            Message(
                "nothing gives {name}, and {step}: {count} can never be had",
                name=nodes.full_name(node),
                step=wording.wait(nodes, needs[0], node),
                count=self._blocked([node], counts_causes=False),
            ),
            Message('let something give it, or add it to "roots" if the player gets it another way'),
            [Related(place, Message("this is blocked without it")) for place in dict.fromkeys(places)],
        )

    def knot_finding(self, knot: list[int]) -> Finding:
        nodes, needs = self._nodes, [self.needs[index] for index in knot]
        members = list(dict.fromkeys(need.owner for need in needs))
        blamed, tie = self._blamed(needs)
        option = blamed.options[0] if tie is None else tie.source if blamed.kind == WAY_IN else tie.target
        assert option is not None
        ring = Waits(needs).ring_through(blamed.owner, option)
        others = dict.fromkeys(nodes.owners.get(node, node) for node in (*ring, *sorted(members)))
        shown = [node for node in list(others)[1:] if nodes.record(node)][:MOST_RELATED]
        is_about_goods = any(need.kind in (WAY_IN, "spends") for need in needs)
        return Finding(
            tie.place if tie else nodes.place(blamed.owner),
            Message(
                "{steps:steps}, so {count} can never be unlocked",
                steps=[wait.message for wait in wording.waits(nodes, ring, [blamed, *needs])],
                count=self._blocked(members, counts_causes=True),
            ),
            Message('give one of these another way in, or add it to "roots" or "external" if it has one')
            if is_about_goods
            else Message("delete one of these prerequisites, or point it at something earlier"),
            [
                Related(nodes.place(node), Message("{name} waits too", name=nodes.name(node)))
                for node in shown
            ],
            subject=group_subject(self._tables.ids[node] for node in members if nodes.has_id(node)),
            is_of_group=True,
        )

    def _blamed(self, needs: list[Need]) -> tuple[Need, Tie | None]:
        """Returns the last written of the project's own references, and a `requires` if there is one."""
        # Among goods, a choice is a tag, which only passes a need on.
        is_about_goods = any(need.kind == "spends" for need in needs)
        weights = {"requires": 3, "requires-any": 1 if is_about_goods else 3, "spends": 2, WAY_IN: 0}
        written = [(need, tie) for need in needs for tie in need.ties if tie.target is not None]
        if not written:
            return needs[-1], None
        keys = [(not tie.use.file.is_base, weights[need.kind]) for need, tie in written]
        best = max(keys)
        equals = (pair for pair, key in zip(written, keys, strict=True) if key == best)
        return max(equals, key=lambda pair: self._tables.written_order(pair[1].place))


def excused_ids(tables: LinkedTables) -> set[int]:
    """Returns the ids on which `no-source` is shown, so that no other rule need say so again."""
    if not is_played(tables):
        return set()
    locks = tables.derived(Locks)
    return {node for node in locks.lacking if tables.excuses("no-source", locks.lack_finding(node))}
