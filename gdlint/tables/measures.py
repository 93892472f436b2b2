"""What `gdlint report` says of the declared tables."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

from gdlint.analysis.graph import Graph, Parents, depths, route
from gdlint.core.report import CsvTable, Measure, MeasureTable
from gdlint.core.shape import Json
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.flows import sources_and_sinks
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.progression.reach import Reach

MOST_USED = 3


class _Tally:
    """Counts by table and by record, in one pass over the model."""

    def __init__(self, tables: LinkedTables) -> None:
        self.ids = tables.ids
        self.nodes: dict[str, list[int]] = {name: [] for name in tables.tables}
        for name, table in tables.tables.items():
            self.nodes[name] = [node for space in tables.namespaces_of(table) for node in space.defined]
        self.files = Counter(file.table.name for file in tables.files)
        self.records: Counter[str] = Counter()
        for file in tables.files:
            self.records[file.table.name] += len(file.rows)
        self.references: Counter[str] = Counter()
        self.uses: Counter[int | None] = Counter()
        for use in tables.uses:
            self.references[use.file.table.name] += len(use.records)
            self.uses.update(use.resolved.targets)
        owners = {id(use.resolved): use.file.table.name for use in tables.uses}
        self.unknown = Counter(owners[id(unknown.references)] for unknown in tables.symbols.unknown)
        declared = (reference for table in tables.tables.values() for reference in table.references)
        self.targeted = {name for reference in declared for name in reference.targets}
        self.roots = tables.derived(Reach).roots
        self.unreachable = set(tables.derived(Reach).unreachable)
        self.is_complete = tables.complete
        self.chains = _longest_chains(tables)
        self.depth = depths(self.chains)

    def figures(self, name: str) -> Json:
        nodes = self.nodes[name]
        roots = len(self.roots.intersection(nodes))
        is_judged = roots and self.is_complete
        deepest = max(nodes, key=lambda node: self.depth.get(node, 0), default=-1)
        chain = route(self.chains, deepest) if self.depth.get(deepest) else []
        favourites = nlargest(MOST_USED, filter(self.uses.get, nodes), key=self.uses.__getitem__)
        return {
            "files": self.files[name],
            "records": self.records[name],
            "ids": len(nodes),
            "references": self.references[name],
            "unknown": self.unknown[name],
            "unused": sum(node not in self.uses for node in nodes) if name in self.targeted else None,
            "roots": roots,
            "unreachable": len(self.unreachable.intersection(nodes)) if is_judged else None,
            "longestChain": [self.ids[node] for node in chain],
            "mostUsed": [{"id": self.ids[node], "uses": self.uses[node]} for node in favourites],
        }


def _longest_chains(tables: LinkedTables) -> Parents:
    """Returns what comes just before each record in its longest chain of prerequisites, if not in a cycle."""
    graph = tables.derived(NeedGraph)
    needs = sorted(graph.prerequisites(), key=lambda need: not need.ties)
    unlocks = Graph(
        len(tables.ids), ((need.options[0], need.owner) for need in needs if graph.nodes.has_id(need.owner))
    )
    # This order goes layer by layer, so the last record to lead to another is the deepest.
    chains: Parents = dict.fromkeys(unlocks.topological_order())
    for node in list(chains):
        chains.update((after, node) for after in unlocks.successors[node] if after in chains)
    return chains


def measures(tables: LinkedTables) -> Iterator[Measure]:
    tally = _Tally(tables)
    figures = {name: tally.figures(name) for name in tables.tables}
    columns = {
        "records": Message("Records"),
        "references": Message("References"),
        "unknown": Message("Unknown"),
        "unused": Message("Never referred to"),
    }
    if tally.roots:
        columns |= {"roots": Message("Roots"), "unreachable": Message("Unreachable")}
    table = Message("Table")
    rows = [[name, *map(values.get, columns)] for name, values in figures.items()]
    yield Measure("tables", Message("Tables"), figures, MeasureTable([table, *columns.values()], rows))
    chains = [
        (name, len(chain), Message("{path:chain}", path=[_display_name(step) for step in chain]))
        for name, values in figures.items()
        if (chain := values["longestChain"])
    ]
    shown = MeasureTable([table, Message("Length"), Message("Chain")], chains)
    yield Measure(None, Message("Longest chains of prerequisites"), chains, shown)
    favourites = [
        (
            name,
            [Message("{name} ×{uses}", name=_display_name(used["id"]), uses=used["uses"]) for used in most],
        )
        for name, values in figures.items()
        if (most := values["mostUsed"])
    ]
    yield Measure(
        None, Message("Most used"), favourites, MeasureTable([table, Message("Records")], favourites)
    )
    yield from sources_and_sinks(tables)


def _display_name(name: object) -> object:
    return Message("{name!r}", name=name) if isinstance(name, tuple) else name


def sheet(tables: LinkedTables) -> CsvTable:
    tally = _Tally(tables)
    return CsvTable(
        ("table", "id", "uses", "prerequisiteDepth", "root", "unreachable"),
        (
            (
                name,
                tables.ids[node],
                tally.uses[node],
                tally.depth.get(node),
                int(node in tally.roots),
                int(node in tally.unreachable),
            )
            for name, nodes in tally.nodes.items()
            for node in nodes
        ),
    )
