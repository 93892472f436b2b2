"""Draws screens by depth, and how many lie at each."""

from collections import Counter
from collections.abc import Iterator

from gdlint.analysis.graph import depths
from gdlint.core.picture import Histogram, NodeStyle, Picture, PictureNode, record_edges, record_nodes
from gdlint.kinds.ui_graph.model import EVERY_SCREEN, UiGraph
from gdlint.language.message import Message


def pictures(ui: UiGraph) -> Iterator[Picture]:
    at_depth = Counter(ui.depth.values())
    counts = [at_depth[depth] for depth in range(len(at_depth))]
    styles = [NodeStyle.ROUND if kind == "dialog" else NodeStyle.PLAIN for kind in ui.kinds]
    for start in ui.starts:
        styles[start] = NodeStyle.START
    nodes = record_nodes(ui.screens, ui.values("screens", "name"), _layers(ui, len(counts)), styles)
    sources = list(ui.sources)
    if ui.global_edges:
        for index in ui.global_edges:
            sources[index] = len(nodes)
        path, layer = ("edges", ui.global_edges[0], "from"), 0 if counts else None
        nodes.append(PictureNode(EVERY_SCREEN, path, None, Message("every screen"), layer, NodeStyle.OUTSIDE))
    costs = (
        None if cost in (1, None) else Message("{count:click|clicks}", count=cost)
        for cost in ui.values("edges", "cost", 1)
    )
    is_back = (action == "back" for action in ui.actions)
    edges = record_edges(ui, "edges", (sources, ui.targets), nodes, costs, is_back)
    yield Picture(
        Message("Screens by depth"),
        nodes,
        edges,
        lambda depth: (
            Message("depth {depth}", depth=depth) if depth < len(counts) else Message("not reached")
        ),
        solid=Message("opens"),
        dashed=Message("goes back to"),
        histogram=Histogram(Message("Screens at each depth"), counts) if counts else None,
    )


def _layers(ui: UiGraph, first_unreached: int) -> list[int | None]:
    """Screens that are not reached come last, each after those that open it."""
    if not ui.depth:
        return [None] * len(ui.ids)
    below = depths(ui.opens.search(ui.orphans, within=set(ui.unreachable)))
    layers = {screen: first_unreached + depth for screen, depth in below.items()} | ui.depth
    return [layers.get(screen, first_unreached) for screen in range(len(ui.ids))]
