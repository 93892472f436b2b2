"""Puts pacing rules and routes into a designer's words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from gdlint.core.finding import Related
from gdlint.kinds.node_map.constraints import COMBAT, SAME_TYPE, Ban, Constraint, Fixed, Quota, Share, Streak
from gdlint.kinds.node_map.model import NodeMap
from gdlint.kinds.node_map.pacing import Pacing
from gdlint.kinds.node_map.routes import LONGEST_SHOWN
from gdlint.language.message import LONGEST_LIST, Message, quote


def route_text(design: NodeMap, nodes: list[int]) -> str:
    """Returns a longer chain than other messages have, as a route's fault may be anywhere in it."""
    shown = [quote(design.ids[node]) for node in nodes[: 2 * LONGEST_SHOWN]]
    head = ["…"] if design.layers[nodes[0]] else []
    tail = ["…"] if design.layers[nodes[len(shown) - 1]] != design.last_layer else []
    return " → ".join(head + shown + tail)


def related(pacing: Pacing, constraints: Sequence[Constraint]) -> list[Related]:
    return [Related(constraint.path, _clause(pacing, [constraint])) for constraint in constraints]


def in_words(pacing: Pacing, constraints: Sequence[Constraint]) -> Message:
    """Layers that are fixed alike share a clause, and so do types that are banned alike."""
    groups: dict[object, list[Constraint]] = defaultdict(list)
    for each in constraints:
        match each:
            case Fixed():
                groups[each.types].append(each)
            case Ban():
                groups[each.before].append(each)
            case _:
                groups[each].append(each)
    alike = list(groups.values())
    clauses = [_clause(pacing, group) for group in alike[:LONGEST_LIST]]
    if hidden := sum(map(len, alike[LONGEST_LIST:])):
        clauses.append(Message("and {count:more rule|more rules}", count=hidden))
    return reduce(lambda one, other: Message("{one}; {other}", one=one, other=other), clauses)


def _clause(pacing: Pacing, alike: list[Constraint]) -> Message:
    match alike[0]:
        case Fixed(_, layer, types):
            names = _joined(pacing.names(types), "or")
            if len(alike) == 1:
                return Message("layer {layer} must be {types}", layer=layer, types=names)
            layers = _joined(sorted(each.layer for each in alike if isinstance(each, Fixed)), "and")
            return Message("layers {layers} must be {types}", layers=layers, types=names)
        case Ban(_, _, before):
            names = _joined(pacing.names(each.type for each in alike if isinstance(each, Ban)), "and")
            if len(alike) == 1:
                return Message("{type} is banned before layer {before}", type=names, before=before)
            return Message("{types} are banned before layer {before}", types=names, before=before)
        case Streak(_, key, most):
            if key == SAME_TYPE:
                return Message("at most {most:node|nodes} of one type may come in a row", most=most)
            if key == COMBAT:
                return Message("at most {most:combat|combats} may come in a row", most=most)
            return Message("at most {most:node|nodes} without combat may come in a row", most=most)
        case Quota(_, limited, most):
            name = pacing.types.name(limited)
            if pacing.fixed_layers:
                return Message("the quota of {type!r} outside fixed layers is {most}", type=name, most=most)
            return Message("the quota of {type!r} is {most}", type=name, most=most)
        case Share(_, least, most):
            low, high = pacing.data["combatPercent"]
            figures = {"low": low, "high": high, "layers": pacing.layers, "least": least, "most": most}
            if least > most:
                return Message(
                    "{low}% to {high}% of {layers:layer|layers} is no whole number of combats", **figures
                )
            return Message(
                "{least} to {most} of {layers:layer|layers} must be combat ({low}% to {high}%)", **figures
            )


def _joined(values: Sequence[object], word: str) -> Message:
    if len(values) == 1 or len(values) > LONGEST_LIST:
        return Message("{values!r}", values=list(values))
    if word == "or":
        return Message("{others!r} or {last!r}", others=list(values[:-1]), last=values[-1])
    return Message("{others!r} and {last!r}", others=list(values[:-1]), last=values[-1])
