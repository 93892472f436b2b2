"""Needs for more of something than the whole game gives."""

from collections.abc import Iterator
from math import ceil

from gdlint.core.finding import MAX_RELATED, Finding, Related
from gdlint.language.message import Message
from gdlint.tables.expressions.values import Number
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import wording
from gdlint.tables.progression.counts import limits_of
from gdlint.tables.progression.locks import Locks
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.progression.nodes import Tie


def shortages(tables: LinkedTables) -> Iterator[tuple[int, Finding]]:
    """Yields each finding with the node of the record that needs too much."""
    if not any(table.progression.limit for table in tables.tables.values()):
        return
    graph, locks = tables.derived(NeedGraph), tables.derived(Locks)
    supplies = {
        node: supply
        for node, index in locks.way_in.items()
        if node not in graph.containers and (supply := _supply(graph.ways.get(node, []))) is not None
    }
    demands: dict[tuple[int, int, str], list[Tie]] = {}
    for need in graph.needs:
        if need.options[0] in supplies and graph.is_firm(need):
            demands.setdefault((need.owner, need.options[0], need.kind), []).append(need.ties[0])
    for (owner, good, role), ties in demands.items():
        wanted, table = sum(tie.amount or 0 for tie in ties), tables.table_of(good)
        if wanted <= supplies[good]:
            continue
        if role == "spends" and table.id_test(table.progression.free)(tables.ids[good]):
            continue
        message = Message(
            "{record} needs {wanted}, but the whole game gives only {supply}",
            record=graph.nodes.name(owner),
            wanted=wording.several(wanted, graph.nodes.name(good)),
            supply=supplies[good],
        )
        sources = [
            Related(tie.place, Message("this gives {count} in all", count=_supply([tie])))
            for tie in graph.ways[good][:MAX_RELATED]
        ]
        help = Message("ask for fewer, or add a source, or raise the limit of one")
        last = max((tie.place for tie in ties), key=tables.written_order)
        yield owner, Finding(last, message, help, sources, subject=tables.ids[good])


def _supply(ways: list[Tie]) -> Number | None:
    """Returns the most that some ways give together, or None if there is no end to it, or no way."""
    total: Number = 0
    for tie in ways:
        times = limits_of(tie.use.file).by_record.get(tie.use.records[tie.position])
        if tie.role != "gives" or times is None or tie.amount is None:
            return None
        # A fraction is often a chance, and a lucky player gets a whole one.
        total += times * ceil(tie.amount)
    return total if ways else None
