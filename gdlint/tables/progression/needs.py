"""The one graph of what records need and give. Every question about progression is put to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gdlint.documents.paths import steps_of
from gdlint.tables.declare.reference import Reference
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.logic import Condition, Nested
from gdlint.tables.link.linked_file import LinkedFile, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.counts import counts_of
from gdlint.tables.progression.declaration import NEEDING
from gdlint.tables.progression.nodes import Nodes, Tie
from gdlint.tables.progression.sequences import Sequences

INSIDE, LEVEL, WAY_IN = "inside", "level", "way-in"
"""The kinds of need that no `as` names."""


class Need(NamedTuple):
    """A node needs any one of some others."""

    owner: int
    options: Sequence[int]
    kind: str
    """The role of its references, or `INSIDE`, `LEVEL` or `WAY_IN`."""
    ties: Sequence[Tie] = ()
    """The references that it is written as."""

    def tie_to(self, option: int) -> Tie | None:
        ends = ((tie, tie.source if self.kind == WAY_IN else tie.target) for tie in self.ties)
        return next((tie for tie, end in ends if end == option), None)


def is_played(tables: LinkedTables) -> bool:
    """Returns whether the settings say anything of progression. If not, none of it is worked out."""
    return any(table.progression.is_declared for table in tables.tables.values())


class NeedGraph:
    def __init__(self, tables: LinkedTables) -> None:
        self._tables = tables
        self.nodes = Nodes(tables)
        self.needs: list[Need] = []
        """All but the ways in, which depend on where the game starts."""
        self.ties: dict[str, list[Tie]] = {}
        """They are listed by role."""
        self.taken_for_granted: list[Tie] = []
        """The needs that an external or unknown id meets."""
        self.containers: dict[int, int] = {}
        """The record that each lies `inside`."""
        self._files = {(file.table, file.file_path): file for file in tables.files}
        self._alternatives: dict[tuple[int, str], list[Tie]] = {}
        """A record needs any one of the names that it lists under one letter of its grid."""
        for file in tables.files:
            if file.table.progression.is_declared:
                self.nodes.in_file(file)
            if file.table.progression.inside:
                self._add_containers(file, tables.tables[file.table.progression.inside])
        self.previous = tables.derived(Sequences).previous
        self.needs += [Need(node, (before,), LEVEL) for node, before in self.previous.items()]
        for role in (*NEEDING, "gives", "leads-to"):
            self.ties[role] = []
            for use in tables.uses_as(role):
                self._add(use, list(self.nodes.ties(use)))
        for (owner, _), ties in self._alternatives.items():
            self._add_choice(owner, ties, [], ties[0].role)

    def sources(self, table: Table, role: str) -> list[Table]:
        """Returns the tables that declare a reference of some role into a table."""
        return self._sources.get((table.name, role), [])

    def is_firm(self, need: Need) -> bool:
        """Returns whether a written need leaves its record no other choice."""
        is_single = need.kind in ("requires", "spends") and len(need.options) == len(need.ties) == 1
        return is_single and need.owner not in self.nodes.owners

    def prerequisites(self) -> Iterator[Need]:
        """Yields each firm `requires`, and each step between levels."""
        for need in self.needs:
            if need.kind == LEVEL or (need.kind == "requires" and self.is_firm(need)):
                yield need

    @cached_property
    def ways(self) -> dict[int, list[Tie]]:
        """What gives each node, or leads to it."""
        ways: dict[int, list[Tie]] = {}
        for tie in (*self.ties["gives"], *self.ties["leads-to"]):
            if tie.target is not None:
                ways.setdefault(tie.target, []).append(tie)
        return ways

    @cached_property
    def _sources(self) -> dict[tuple[str, str], list[Table]]:
        sources: dict[tuple[str, str], list[Table]] = {}
        for table in self._tables.tables.values():
            for reference in table.references:
                for name in reference.targets:
                    sources.setdefault((name, reference.role), []).append(table)
        return sources

    def _add_containers(self, file: LinkedFile, outer_table: Table) -> None:
        outer = self._files.get((outer_table, file.file_path))
        if outer is None:
            return
        outer_nodes = self.nodes.in_file(outer)
        for position, nodes in enumerate(self.nodes.in_file(file)):
            path = file.rows.path(position)
            if outer is file and not path:
                continue
            holder = outer.table_file.record_holding(path[:-1] if outer is file else path)
            if holder is None or not outer_nodes[holder]:
                continue
            for node in nodes:
                self.containers[node] = outer_nodes[holder][0]
                self.needs.append(Need(node, outer_nodes[holder], INSIDE))

    def _add(self, use: Use, ties: list[Tie]) -> None:
        role = use.reference.role
        self.ties[role] += ties
        templates = self.nodes.templates if use.file.templates else ()
        if templates:
            ties = [tie for tie in ties if tie.source not in templates]
        if use.written.conditions and role == "requires":
            by_name = {(tie.source, tie.position): tie for tie in ties}
            for record, condition in use.written.conditions:
                for node in self.nodes.in_file(use.file)[record]:
                    if node not in self.nodes.faulty and node not in templates:
                        self._add_condition(node, condition, _Names(node, by_name))
        elif role == "requires-any":
            for choice in _choices(use, ties):
                self._add_choice(choice[0].source, choice, [], role)
        elif role in NEEDING:
            amounts, letters = counts_of(use).amounts, counts_of(use).listed_under
            if letters:
                for tie in ties:
                    if tie.position in letters and amounts[tie.position] != 0:
                        self._alternatives.setdefault((tie.source, letters[tie.position]), []).append(tie)
                ties = [tie for tie in ties if tie.position not in letters]
            self.needs += [
                Need(tie.source, (tie.target,), role, (tie,))
                for tie in ties
                if tie.target is not None and amounts[tie.position] != 0
            ]
            if None in use.resolved.targets:
                self.taken_for_granted += [tie for tie in ties if tie.target is None]

    def _add_choice(self, owner: int, ties: list[Tie], parts: list[int], role: str) -> None:
        if open_way := next(filter(may_be_anything, ties), None):
            # An unknown option does not block a choice that has others.
            if len(ties) + len(parts) == 1 or open_way.position not in open_way.use.resolved.in_doubt:
                self.taken_for_granted.append(open_way._replace(source=owner))
        elif options := [tie.target for tie in ties if tie.target is not None] + parts:
            self.needs.append(Need(owner, options, role, ties))

    def _add_condition(self, owner: int, condition: Condition, names: "_Names") -> None:
        if isinstance(condition, Nested) and not condition.is_choice:
            for part in condition.parts:
                self._add_condition(owner, part, names)
            return
        ties, parts, waiting = [], [], [condition]
        for option in waiting:
            if isinstance(option, int):
                ties.append(names.ties[names.node, option])
            elif option.is_choice or len(option.parts) == 1:
                waiting += option.parts
            else:
                parts.append(self.nodes.add_part(owner))
                self._add_condition(parts[-1], option, names)
        self._add_choice(owner, ties, parts, "requires")


class _Names(NamedTuple):
    """The names of one record's conditions."""

    node: int
    ties: dict[tuple[int, int], Tie]


def may_be_anything(tie: Tie) -> bool:
    """Returns whether a target is external, or unknown and reported, and so is taken for granted."""
    return tie.target is None and tie.position not in tie.use.resolved.silenced


def _holds_several(reference: Reference, value: object) -> bool:
    """Returns whether a selected value is a list of names, in any of the ways that a game writes one."""
    packing = reference.holder.packing
    if isinstance(value, list):
        is_one_pair = reference.key and not packing and {list, dict}.isdisjoint(map(type, value))
        return not is_one_pair
    return reference.field.takes_keys or bool(packing and packing.separators)


def _choices(use: Use, ties: list[Tie]) -> list[list[Tie]]:
    """Each list that the field selects is a choice, and so are all its single values together.

    Records that merge pool their first lists, their second ones, and so on.
    """
    selected = use.reference.field.select(use.file.rows)
    lists: dict[tuple[object, ...], int] = {}
    if len(selected.index_of_record) < len(selected):
        counts: Counter[int] = Counter()
        for index, (record, value) in enumerate(zip(selected.records, selected.values, strict=True)):
            if _holds_several(use.reference, value):
                counts[record] += 1
                lists[record, *steps_of(selected.path(index))] = counts[record]
    choices: dict[tuple[int, int], list[Tie]] = {}
    for tie in ties:
        ordinal = 0
        if lists:
            key = (use.records[tie.position], *steps_of(use.written.mentions.matches.path(tie.position)))
            ordinal = next(filter(None, (lists.get(key[:end]) for end in range(len(key), 0, -1))), 0)
        choices.setdefault((tie.source, ordinal), []).append(tie)
    return list(choices.values())
