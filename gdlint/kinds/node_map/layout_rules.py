"""Can the map be drawn and walked?"""

from collections import defaultdict
from collections.abc import Iterator

from gdlint.analysis.graph import origins
from gdlint.core.finding import MAX_RELATED, Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.kinds.node_map.crossings import Line, crossings
from gdlint.kinds.node_map.examples import FORK
from gdlint.kinds.node_map.model import NodeMap
from gdlint.language.message import NO_WORDS, Message

_TO_COVE = ', {"from": "quay", "to": "cove"}'
_FROM_COVE = ', {"from": "cove", "to": "deep"}'
_SHORT_CUT = ',\n           {"from": "quay", "to": "deep"}'
_WRECK = '},\n           {"id": "wreck", "layer": 2, "column": 1, "type": "event"}],'
_TWO_ENDS = FORK.replace("}],", _WRECK)
_THREE_WIDE = _TWO_ENDS.replace(
    "}],", '},\n           {"id": "buoy", "layer": 1, "column": 2, "type": "event"}],'
).replace(
    "}]}",
    """},
           {"from": "quay", "to": "buoy"}, {"from": "buoy", "to": "wreck"}]}""",
)


def _ends(design: NodeMap, index: int) -> tuple[str | int, str | int]:
    edge = design.records("edges")[index]
    return edge["from"], edge["to"]


@rule(
    Severity.ERROR,
    bad=FORK.replace('"column": 1', '"column": 0'),
    mend=('0, "type": "shop', '1, "type": "shop'),
)
def duplicate_position(design: NodeMap) -> Iterator[Finding]:
    """Two nodes share a layer and a column, so one hides the other."""
    for layer in design.rows:
        yield from _shared_positions(design, layer)


def _shared_positions(design: NodeMap, layer: int) -> Iterator[Finding]:
    firsts: dict[int, int] = {}
    for node in design.rows[layer]:
        column = design.columns[node]
        if column is None or firsts.setdefault(column, node) == node:
            continue
        yield Finding(
            ("nodes", node, "column"),
            Message(
                "{node!r} and {first!r} are both on layer {layer}, column {column}",
                node=design.ids[node],
                first=design.ids[firsts[column]],
                layer=layer,
                column=column,
            ),
            Message("move one of them to a free column"),
            [Related(("nodes", firsts[column], "column"), Message("first taken here"))],
            subject=(layer, column),
            is_of_group=True,
        )


@rule(Severity.ERROR, bad=FORK.replace("}]}", f"}}{_SHORT_CUT}]}}"), mend=(_SHORT_CUT, ""))
def edge_not_to_next_layer(design: NodeMap) -> Iterator[Finding]:
    """An edge skips a layer, stays on its own or goes back, so the player can dodge or repeat what the
    layers pace."""
    seen = set()
    for index, span in enumerate(design.spans):
        if span not in (1, None) and (ends := _ends(design, index)) not in seen:
            seen.add(ends)
            layer = design.layers[design.sources[index] or 0] or 0
            yield Finding(
                ("edges", index, "to"),
                Message(
                    "the edge from {source!r} on layer {layer} leads to {target!r} on layer {other}",
                    source=ends[0],
                    layer=layer,
                    target=ends[1],
                    other=layer + span,
                ),
                Message("lead it to a node of layer {layer}, or delete it", layer=layer + 1)
                if layer < design.last_layer
                else Message("delete it: routes end on layer {layer}", layer=layer),
                subject=ends,
            )


@rule(Severity.ERROR, bad=FORK.replace(_TO_COVE, ""), mend=("}]}", f"}}{_TO_COVE}]}}"))
def unreachable_node(design: NodeMap) -> Iterator[Finding]:
    """No way from layer 0 leads to a node, so the player sees it but can never go there."""
    inbound = design.forward.reversed.successors
    cut_off = origins(design.forward.search(node for node in design.unreachable if not inbound[node]))
    for node in design.unreachable:
        first = cut_off.get(node, node)
        if 0 not in design.rows:
            help = Message("routes start on layer 0, which has no node: count layers from 0")
        else:
            layer = (design.layers[first] or 0) - 1
            help = Message("add an edge to {node!r} from layer {layer}", node=design.ids[first], layer=layer)
        yield Finding(
            design.nodes.path(node),
            Message("no way from layer 0 leads to {node!r}", node=design.ids[node]),
            help,
            [Related(design.nodes.path(first), Message("no edge leads to this one"))]
            if first != node
            else [],
        )


@rule(Severity.ERROR, bad=FORK.replace(_FROM_COVE, ""), mend=("}]}", f"}}{_FROM_COVE}]}}"))
def dead_end_node(design: NodeMap) -> Iterator[Finding]:
    """No edge leads on from a node before the last layer, so a player who goes there is stuck."""
    exits = design.forward.successors
    for node in design.nodes.defined:
        if exits[node] or node in design.with_unsure_exits:
            continue
        if (layer := design.layers[node]) is not None and layer < design.last_layer:
            yield Finding(
                design.nodes.path(node),
                Message(
                    "no edge leads on from {node!r} on layer {layer}, but routes end on layer {last}",
                    node=design.ids[node],
                    layer=layer,
                    last=design.last_layer,
                ),
                Message("add an edge from it to layer {layer}", layer=layer + 1),
            )


@rule(
    Severity.ERROR,
    bad=_TWO_ENDS.replace('"reef", "to": "deep"', '"reef", "to": "wreck"'),
    mend=('"wreck"}, {"from": "cove", "to": "deep"', '"deep"}, {"from": "cove", "to": "wreck"'),
)
def crossing_edges(design: NodeMap) -> Iterator[Finding]:
    """Two edges cross, so the player cannot tell which leads where."""
    layers, columns = design.layers, design.columns
    gaps: dict[object, list[Line]] = defaultdict(list)
    for (source, target), index in design.steps.items():
        if (start := columns[source]) is not None and (end := columns[target]) is not None:
            gaps[layers[source], layers[target]].append((start, end, index))
    for lines in gaps.values():
        crossed = crossings(lines)
        findings = [_crossing(design, index, other) for index, other in crossed.items()]
        yield from findings
        if all(design.is_shown("crossing-edges", finding) for finding in findings):
            continue
        # An edge is blamed for one crossing only. Once that is silenced, its others must show.
        named = {*crossed, *crossed.values()}
        for index, other in crossings(lines[::-1]).items():
            if index not in named:
                yield _crossing(design, index, other)


def _crossing(design: NodeMap, index: int, other: int) -> Finding:
    ends, other_ends = _ends(design, index), _ends(design, other)
    first, second = sorted((ends, other_ends), key=repr)
    return Finding(
        ("edges", index, "to"),
        Message(
            "the edge {edge!r:chain} crosses the edge {other!r:chain}",
            edge=list(ends),
            other=list(other_ends),
        ),
        Message("swap their targets, or delete one of the two"),
        [Related(("edges", other, "to"), Message("the edge that it crosses"))],
        subject=(*first, *second),
        is_of_group=True,
    )


@rule(
    Severity.ERROR,
    bad=_TWO_ENDS.replace("}]}", '},\n           {"from": "cove", "to": "wreck"}]}'),
    mend=(_FROM_COVE, ""),
    settings="[limits]\nmax-inbound = 1",
)
def too_many_inbound(design: NodeMap) -> Iterator[Finding]:
    """More nodes lead into one than `max-inbound`, so the choices before it make no difference. A node that
    is alone on its layer, such as a boss, is meant to gather them."""
    limit = design.limits["max-inbound"]
    for node, sources in enumerate(design.forward.reversed.successors):
        if len(sources) > limit and len(design.rows[design.layers[node] or 0]) > 1:
            yield Finding(
                design.nodes.path(node),
                Message(
                    "{node!r} is entered from {count:node|nodes}, over the limit of {limit}",
                    node=design.ids[node],
                    count=len(sources),
                    limit=limit,
                ),
                Message("lead {excess} of these edges elsewhere", excess=len(sources) - limit),
                [
                    Related(("edges", design.steps[source, node], "to"), Message("leads into it"))
                    for source in sources[:MAX_RELATED]
                ],
                excess=len(sources) - limit,
            )


@rule(
    Severity.WARNING,
    bad=_THREE_WIDE.replace('"cove", "to": "deep"', '"cove", "to": "wreck"').replace(
        "}]}", '}, {"from": "reef", "to": "wreck"}]}'
    ),
    mend=('"reef", "to": "wreck"', '"cove", "to": "deep"'),
)
def narrow_middle(design: NodeMap) -> Iterator[Finding]:
    """A node at the rim of a layer has more exits than any in the middle, where players expect to keep the
    most choice."""
    exits = design.forward.successors
    for layer, row in design.rows.items():
        by_column = sorted((column, node) for node in row if (column := design.columns[node]) is not None)
        if len(by_column) < 3 or _has_unsure_order(design, layer):
            continue
        left, *inner, right = (node for _, node in by_column)
        most = max(len(exits[node]) for node in inner)
        if not design.with_unsure_exits.isdisjoint(inner):
            continue
        # With no exit at all, the middle is a dead end, and reported as that.
        dead_ends = (Finding(design.nodes.path(node), NO_WORDS) for node in inner)
        if not most and any(design.excuses("dead-end-node", finding) for finding in dead_ends):
            continue
        for node in (left, right):
            if len(exits[node]) > most:
                yield Finding(
                    design.nodes.path(node),
                    Message(
                        "{node!r}, at the rim of layer {layer}, has {count} exits, "
                        "but no node in the middle has more than {most}",
                        node=design.ids[node],
                        layer=layer,
                        count=len(exits[node]),
                        most=most,
                    ),
                    Message("move an exit from it to a node in the middle"),
                )


def _has_unsure_order(design: NodeMap, layer: int) -> bool:
    """Returns whether a fault that the user is shown hides which nodes are at a layer's rim."""
    without_column = (node for node in design.rows[layer] if design.columns[node] is None)
    return (
        layer in design.unsure_layers
        or any(design.is_in_doubt(("nodes", node, "column")) for node in without_column)
        or any(design.excuses("duplicate-position", finding) for finding in _shared_positions(design, layer))
    )
