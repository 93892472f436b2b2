"""Finds which node or edge each diagnostic belongs to."""

from collections.abc import Iterable
from typing import NamedTuple

from gdlint.core.picture import Picture
from gdlint.core.rule import GRAVEST_FIRST
from gdlint.documents.paths import Place
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic


class Faults(NamedTuple):
    """Everything here is in order of severity, the worst first."""

    of_nodes: dict[int, list[Diagnostic]]
    of_edges: dict[int, list[Diagnostic]]
    of_whole: list[Diagnostic]


def worst_first(diagnostic: Diagnostic) -> tuple[object, ...]:
    return GRAVEST_FIRST.index(diagnostic.severity), diagnostic.order()


def find_faults(picture: Picture, design: Design, diagnostics: Iterable[Diagnostic]) -> Faults:
    """A diagnostic goes to the innermost node or edge that holds it."""
    files = {design.settings.file_path, *(file.file_path for file in design.files)}
    faults = Faults({}, {}, [])
    own = [found for found in diagnostics if found.location.file in files]
    if not own:
        return faults
    nodes = {
        design.place(node.record): index
        for index, node in enumerate(picture.nodes)
        if node.record is not None
    }
    edges = {design.place(edge.at): index for index, edge in enumerate(picture.edges) if edge.at is not None}
    scope = {Place(file.file_path, ()) for file in design.files}
    if picture.scope is not None:
        scope = set(map(design.place, picture.scope))
    for diagnostic in sorted(own, key=worst_first):
        file_path, path = diagnostic.location.file, diagnostic.location.path
        for length in range(len(path), -1, -1):
            if (place := Place(file_path, path[:length])) in edges:
                faults.of_edges.setdefault(edges[place], []).append(diagnostic)
            elif place in nodes:
                faults.of_nodes.setdefault(nodes[place], []).append(diagnostic)
            elif place in scope:
                faults.of_whole.append(diagnostic)
            else:
                continue
            break
    return faults


def faulty_nodes(picture: Picture, faults: Faults) -> list[int]:
    """Returns the faulty nodes and the ends of faulty edges, the worst first."""
    found = [(own[0], [node]) for node, own in faults.of_nodes.items()]
    for index, own in faults.of_edges.items():
        found.append((own[0], [picture.edges[index].source, picture.edges[index].target]))
    found.sort(key=lambda entry: worst_first(entry[0]))
    return list(dict.fromkeys(node for _, nodes in found for node in nodes))
