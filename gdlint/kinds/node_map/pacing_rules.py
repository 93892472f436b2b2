"""Does the map keep to its pacing, on every route?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gdlint.core.finding import MAX_RELATED, Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.kinds.node_map.constraints import COMBAT, SAME_TYPE, Ban, Fixed
from gdlint.kinds.node_map.examples import paced_fork
from gdlint.kinds.node_map.model import NodeMap
from gdlint.kinds.node_map.wording import in_words, related, route_text
from gdlint.language.message import Message

_CALM_REEF = ('1, "column": 0, "type": "fight"', '1, "column": 0, "type": "event"')


@rule(
    Severity.ERROR,
    bad=paced_fork('"banned": [{"type": "shop", "before": 2}]'),
    mend=('"shop"}', '"event"}'),
)
def wrong_layer_type(design: NodeMap) -> Iterator[Finding]:
    """A node's type is not one that `fixed` gives its layer, or comes earlier than `banned` allows."""
    pacing = design.pacing
    bans = {ban.type: ban for ban in sorted(pacing.bans, key=lambda ban: ban.before)}
    fixed: dict[int, dict[frozenset[int], Fixed]] = defaultdict(dict)
    for each in pacing.fixed:
        fixed[each.layer].setdefault(each.types, each)
    for layer, row in design.rows.items():
        broken: dict[int | None, Fixed | Ban] = {}
        for number in {design.types[node] for node in row}:
            if number is None:
                continue
            if other := next((each for each in fixed[layer].values() if number not in each.types), None):
                broken[number] = other
            elif number in bans and layer < bans[number].before:
                broken[number] = bans[number]
        if not broken:
            continue
        for node in row:
            if constraint := broken.get(design.types[node]):
                yield Finding(
                    ("nodes", node, "type"),
                    Message(
                        "{node!r} on layer {layer} is {type!r}, but {rule}",
                        node=design.ids[node],
                        layer=layer,
                        type=design.type_names[node],
                        rule=in_words(pacing, [constraint]),
                    ),
                    Message("give it another type"),
                    related(pacing, [constraint]),
                    subject=design.type_names[node],
                )


@rule(Severity.ERROR, bad=paced_fork('"maxCombat": 1'), mend=_CALM_REEF)
def type_streak(design: NodeMap) -> Iterator[Finding]:
    """Some route has more nodes in a row than `maxSameType`, `maxCombat` or `maxNonCombat` allows, which
    wears the player out or bores them."""
    shown = set()
    for streak in design.pacing.streaks:
        labels: Sequence[object] = design.types
        if streak.key != SAME_TYPE:
            labels = [side if side is (streak.key == COMBAT) else None for side in design.is_combat]
        for node, route in design.routes.streaks(labels, streak.most):
            if node not in shown:
                finding = Finding(
                    ("nodes", node, "type"),
                    Message(
                        "{node!r} ({type!r}) makes {count} in a row on the route {route}, but {rule}",
                        node=design.ids[node],
                        type=design.type_names[node],
                        count=streak.most + 1,
                        route=route_text(design, route),
                        rule=in_words(design.pacing, [streak]),
                    ),
                    Message("change the type of one of these nodes, or delete an edge between them"),
                    related(design.pacing, [streak]),
                    subject=streak.key,
                )
                yield finding
                if design.is_shown("type-streak", finding):
                    shown.add(node)


@rule(Severity.ERROR, bad=paced_fork('"mixedFrom": 2').replace(*_CALM_REEF), mend=_CALM_REEF[::-1])
def unmixed_layer(design: NodeMap) -> Iterator[Finding]:
    """A layer of `mixedFrom` nodes or more is all combat or has none, so the player cannot choose whether to
    fight."""
    pacing = design.pacing
    if pacing.mixed_from is None or not pacing.knows_free_layers:
        return
    for layer, row in design.rows.items():
        if len(row) < pacing.mixed_from or layer in pacing.fixed_layers or layer in design.unsure_layers:
            continue
        sides = {design.is_combat[node] for node in row}
        if sides == {True}:
            message = Message("all {count} nodes of layer {layer} are combat", count=len(row), layer=layer)
            help = Message("give one of them a type without combat")
        elif sides == {False}:
            message = Message(
                "none of the {count} nodes of layer {layer} is combat", count=len(row), layer=layer
            )
            help = Message("give one of them a combat type")
        else:
            continue
        first = next(
            (design.nodes.path(node) for node in row if design.ids[node] is not None), ("nodes", row[0])
        )
        rule = Related(("pacing", "mixedFrom"), Message("a layer this wide must be mixed"))
        subject = layer, "combat" if sides == {True} else "no combat"
        yield Finding(first, message, help, [rule], subject=subject, is_of_group=True)


@rule(Severity.ERROR, bad=paced_fork('"quota": {"fight": 1}'), mend=_CALM_REEF)
def quota_exceeded(design: NodeMap) -> Iterator[Finding]:
    """The map has more nodes of a type than its `quota`. Fixed layers are not counted."""
    pacing = design.pacing
    if not pacing.quotas:
        return
    counted: dict[int | None, list[int]] = defaultdict(list)
    for layer, row in design.rows.items():
        if layer not in pacing.fixed_layers:
            for node in row:
                counted[design.types[node]].append(node)
    for quota in pacing.quotas:
        if len(nodes := sorted(counted[quota.type])) > quota.most:
            over = nodes.pop(quota.most)
            others = [
                Related(("nodes", node, "type"), Message("counted too")) for node in nodes[: MAX_RELATED - 1]
            ]
            yield Finding(
                ("nodes", over, "type"),
                Message(
                    "the map has {count:node|nodes} of type {type!r}, but {rule}",
                    count=len(nodes) + 1,
                    type=design.type_names[over],
                    rule=in_words(pacing, [quota]),
                ),
                Message("give {excess} of them another type", excess=len(nodes) + 1 - quota.most),
                related(pacing, [quota]) + others,
                subject=design.type_names[over],
                excess=len(nodes) + 1 - quota.most,
                is_of_group=True,
            )


@rule(Severity.WARNING, bad=paced_fork('"combatPercent": [30, 60]'), mend=_CALM_REEF)
def combat_share(design: NodeMap) -> Iterator[Finding]:
    """Some route has less combat, or more, than `combatPercent` allows."""
    if not design.pacing.combat_percent or not design.pacing.layers:
        return
    least, most = design.pacing.combat_percent
    sides = {"low": _past_bound(design, least, -1), "high": _past_bound(design, most, 1)}
    faults = [fault for fault in sides.values() if fault]
    if faults:
        low, high = design.pacing.data["combatPercent"]
        routes = Message("{one}; {other}", one=faults[0], other=faults[1]) if len(faults) > 1 else faults[0]
        yield Finding(
            ("pacing", "combatPercent"),
            Message(
                "combat must be {low}% to {high}% of every route, but {routes}",
                low=low,
                high=high,
                routes=routes,
            ),
            Message("change the types of nodes on the way, or widen the range"),
            subject=tuple(side for side, fault in sides.items() if fault),
        )


def _past_bound(design: NodeMap, percent: Fraction, direction: int) -> Message | None:
    """Returns words for the route that is furthest above or below a share, if any is.

    Routes may differ in length, so each node weighs what it adds beyond that share. A node of unknown type
    gets the benefit of the doubt.
    """
    combats = [direction < 0 if side is None else side for side in design.is_combat]
    calm, combat = -direction * percent.numerator, direction * (100 * percent.denominator - percent.numerator)
    weights = [combat if side else calm for side in combats]
    route = design.routes.heaviest(weights)
    if sum(weights[node] for node in route) <= 0:
        return None
    count = sum(combats[node] for node in route)
    return Message(
        "it is {percent}% ({count} of {length}) of {route}",
        percent=Fraction(100 * count, len(route)),
        count=count,
        length=len(route),
        route=route_text(design, route),
    )
