"""Draws the loop, with what each edge carries."""

from collections.abc import Iterator
from itertools import repeat

from gdlint.core.picture import NodeStyle, Picture, record_edges, record_nodes
from gdlint.kinds.core_loop.model import CoreLoop
from gdlint.language.message import Message


def pictures(loop: CoreLoop) -> Iterator[Picture]:
    styles = (NodeStyle.START if stage == loop.root else NodeStyle.PLAIN for stage in range(len(loop.ids)))
    nodes = record_nodes(loop.stages, loop.values("stages", "name"), repeat(None), styles)
    edges = record_edges(loop, "edges", (loop.sources, loop.targets), nodes, loop.values("edges", "carrier"))
    yield Picture(Message("The core loop"), nodes, edges)
