"""Which references are prerequisites, and which lead on."""

from collections.abc import Iterator
from itertools import accumulate

from gdlint.analysis.graph import Edge, Graph
from gdlint.inference.columns import Form, spelled
from gdlint.inference.draft import Draft, Reference
from gdlint.inference.grouping import grouped
from gdlint.inference.words import CHOICE, ONWARD, REQUIREMENT
from gdlint.language.message import Message


def assign_roles(tables: list[Draft]) -> None:
    needs = []
    for table in tables:
        for reference in table.references:
            names = reference.column.place.names
            if any(map(REQUIREMENT.is_in, names[-2:])):
                needs += [] if reference.doubt else [(table, reference)]
            elif any(map(ONWARD.is_in, names)) and [one.table for one in reference.targets] == [table]:
                reference.role = "leads-to"
    for group in _interdependent(tables, needs):
        _mark_requirements(group)


def _interdependent(
    tables: list[Draft], needs: list[tuple[Draft, Reference]]
) -> Iterator[list[tuple[Draft, Reference]]]:
    """The needs that could deadlock: those among tables that need each other, or themselves."""
    numbers = {table: number for number, table in enumerate(tables)}
    edges = [(numbers[table], numbers[target.table]) for table, need in needs for target in need.targets]
    groups = Graph(len(tables), edges).cyclic_groups()
    group_of = {tables[node]: number for number, group in enumerate(groups) for node in group}
    inside = [
        (table, need)
        for table, need in needs
        if table in group_of and any(group_of.get(one.table) == group_of[table] for one in need.targets)
    ]
    yield from grouped(inside, lambda need: group_of[need[0]])


def _mark_requirements(needs: list[tuple[Draft, Reference]]) -> None:
    """A cycle or two are the bugs. Many show that these are no prerequisites."""
    tables = list(dict.fromkeys(table for table, _ in needs))
    *firsts, size = accumulate((table.size for table in tables), initial=0)
    starts = dict(zip(tables, firsts, strict=True))
    edges = [edge for table, need in needs for edge in _edges(table, need, starts)]
    cycles = len(Graph(size, edges).cyclic_groups())
    for _, need in needs:
        if any(map(CHOICE.is_in, need.column.place.names[-2:])):
            need.role = "requires-any"
        elif cycles <= 2 + size // 100:
            need.role = "requires"
            if cycles and need.column.place.form is Form.LISTED:
                need.remark = Message('there is a cycle: if one of these is enough, write "requires-any"')
        else:
            need.remark = Message('as = "requires" would find {count:cycle|cycles}', count=cycles)


def _edges(table: Draft, need: Reference, starts: dict[Draft, int]) -> Iterator[Edge]:
    place = need.column.place
    for target, identity in need.targets:
        # Where each file has its own ids, a name does not tell which record is meant.
        if target in starts and not identity.is_by_file:
            for owner, value in zip(place.owners, place.values, strict=True):
                if (number := identity.numbers.get(spelled(value))) is not None:
                    yield starts[table] + owner, starts[target] + number
