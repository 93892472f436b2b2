"""Draws systems by layer, the top one first."""

from collections.abc import Iterator

from gdlint.core.picture import Picture, Words, record_edges, record_nodes
from gdlint.kinds.system_map.model import SystemMap
from gdlint.language.message import Message


def pictures(design: SystemMap) -> Iterator[Picture]:
    headings: list[Words] = ["?" if name is None else str(name) for name in design.layers.definitions.names]
    layers = [len(headings) if layer is None else layer for layer in design.layer_of]
    headings.append(Message("no layer"))
    nodes = record_nodes(design.systems, design.values("systems", "name"), layers)
    effects = (_effect(effect, capped) for effect, capped in zip(design.effects, design.capped, strict=True))
    is_direct = (via == "direct" for via in design.vias)
    edges = record_edges(design, "couplings", (design.sources, design.targets), nodes, effects, is_direct)
    yield Picture(
        Message("Systems by layer"),
        nodes,
        edges,
        headings.__getitem__,
        downward=True,
        solid=Message("sends messages to"),
        dashed=Message("acts directly on"),
    )


def _effect(effect: str | None, capped: bool | None) -> Message | None:
    if effect == "amplify":
        return Message("amplifies, capped") if capped else Message("amplifies")
    return Message("dampens") if effect == "dampen" else None
