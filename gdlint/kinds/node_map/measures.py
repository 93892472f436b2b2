"""Measures a node map, for the report."""

from collections import Counter
from collections.abc import Iterator

from gdlint.core.report import CsvTable, Measure, MeasureTable
from gdlint.kinds.node_map.model import NodeMap
from gdlint.kinds.node_map.proofs import possible_types
from gdlint.kinds.node_map.routes import MOST_COUNTED
from gdlint.language.message import Message

MAX_TYPES = 100
"""Each type takes two passes over the map."""


def measures(design: NodeMap) -> Iterator[Measure]:
    """Half a design has half the measures: people see none of the other half, and JSON has them empty."""

    def of_map(label: Message) -> Message | None:
        return label if "nodes" in design.data else None

    count = design.routes.count if design.has_map else None
    yield Measure("nodes", of_map(Message("Nodes")), len(design.nodes.numbers))
    yield Measure("edges", of_map(Message("Edges")), len(design.records("edges")))
    if count == MOST_COUNTED:
        yield Measure("routes", Message("Routes"), None, Message("too many to count"))
    else:
        yield Measure("routes", of_map(Message("Routes")), count)
    types = _types_on_routes(design)
    yield types._replace(label=types.label and of_map(types.label))
    possible = _possible_types(design)
    yield possible if "pacing" in design.data else possible._replace(label=None)


def _types_on_routes(design: NodeMap) -> Measure:
    key, label = "typesOnRoutes", Message("Types on a route")
    if not (design.has_map and design.routes.order):
        return Measure(key, label, None)
    counts = Counter(design.type_names[node] for node in design.nodes.defined)
    names = dict.fromkeys([*design.pacing.names(design.pacing.types.defined), *counts])
    commonest = sorted((name for name in names if name is not None), key=lambda name: -counts[name])
    rows = [(name, counts[name], *design.on_routes(name)) for name in commonest[:MAX_TYPES]]
    return Measure(
        key,
        label,
        {str(name): {"nodes": nodes, "least": least, "most": most} for name, nodes, least, most in rows},
        MeasureTable([Message("Type"), Message("In the map"), Message("Least"), Message("Most")], rows),
    )


def _possible_types(design: NodeMap) -> Measure:
    key, label, pacing = "possibleTypes", Message("Types that the pacing allows"), design.pacing
    if pacing.problem is None:
        return Measure(key, label, None)
    if (possible := possible_types(pacing.problem)) is None:
        return Measure(key, label, None, Message("too many cases to decide"))
    names = [pacing.names(types) for types in possible]
    return Measure(
        key, label, names, MeasureTable([Message("Layer"), Message("Types")], list(enumerate(names)))
    )


def sheet(design: NodeMap) -> CsvTable:
    inbound, exits = design.forward.reversed.successors, design.forward.successors
    return CsvTable(
        ("id", "layer", "column", "type", "inbound", "exits"),
        (
            (
                design.ids[node],
                design.layers[node],
                design.columns[node],
                design.type_names[node],
                len(inbound[node]),
                len(exits[node]),
            )
            for node in design.nodes.defined
        ),
    )
