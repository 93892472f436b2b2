"""What waits for what, in a designer's words."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.progression.counts import Amount
from gdlint.tables.progression.needs import INSIDE, LEVEL, WAY_IN, Need
from gdlint.tables.progression.nodes import Nodes


class Stage(NamedTuple):
    """One record on a way, and what is to be said of it there."""

    node: int
    place: Place
    message: Message


def several(amount: Amount, name: object) -> Message:
    """Returns a count and a name, with a sign between them if the name could be taken for a number."""
    if str(name)[:1].isdigit():
        return Message("{count} × {good}", count=amount, good=name)
    return Message("{count} {good}", count=amount, good=name)


def counted(amount: Amount, name: Message) -> Message:
    return name if amount in (None, 1) else several(amount, name)


def wanted(nodes: Nodes, need: Need, option: int) -> Message:
    """Returns one option of a need, with its count if that is not one."""
    tie = need.tie_to(option)
    return counted(tie.amount if tie else None, nodes.name(option))


def wait(nodes: Nodes, need: Need, option: int) -> Message:
    names = {"later": nodes.name(need.owner), "earlier": nodes.name(option)}
    if need.kind == LEVEL:
        return Message("{later} comes after {earlier}", **names)
    tie = need.tie_to(option)
    if need.kind == INSIDE or (need.kind == WAY_IN and tie is None):
        return Message("{later} lies inside {earlier}", **names)
    if need.kind != WAY_IN:
        return Message("{later} needs {earlier}", later=names["later"], earlier=wanted(nodes, need, option))
    if tie and tie.role == "gives":
        return _of_several_ways(Message("{later} is given by {earlier}", **names), need)
    return _of_several_ways(Message("{later} is reached from {earlier}", **names), need)


def _of_several_ways(step: Message, way_in: Need) -> Message:
    if others := len(set(way_in.options)) - 1:
        return Message("{step} ({count:other way is|other ways are} locked too)", step=step, count=others)
    return step


def waits(nodes: Nodes, path: list[int], needs: Iterable[Need]) -> list[Stage]:
    """Returns how each node of a path waits for the next. A record with no id is told by what it gives."""
    by_ends: dict[tuple[int, int], Need] = {}
    for need in needs:
        for option in need.options:
            by_ends.setdefault((need.owner, option), need)
    steps = [(by_ends[ends], ends[1]) for ends in pairwise(path) if ends[1] not in nodes.owners]
    if steps and path[0] == path[-1] and not nodes.has_id(nodes.owners.get(path[0], path[0])):
        steps.insert(0, steps.pop())
    told: list[Stage] = []
    for is_level, group in groupby(steps, key=lambda step: step[0].kind == LEVEL):
        run = list(group)
        if is_level and len(run) > 3:
            later, earlier = nodes.name(run[0][0].owner), nodes.name(run[-1][1])
            message = Message(
                "{later} comes {count} steps after {earlier}", later=later, count=len(run), earlier=earlier
            )
            told.append(_stage(nodes, *run[0], message))
            continue
        rest = iter(run)
        for need, option in rest:
            if need.kind == WAY_IN and not nodes.has_id(option) and (further := next(rest, None)):
                told.append(_stage(nodes, *further, _through_nameless(nodes, need, option, *further)))
            else:
                told.append(_stage(nodes, need, option, wait(nodes, need, option)))
    return told


def _stage(nodes: Nodes, need: Need, option: int, message: Message) -> Stage:
    tie, owner = need.tie_to(option), nodes.owners.get(need.owner, need.owner)
    return Stage(owner, tie.place if tie else nodes.place(owner), message)


def _through_nameless(nodes: Nodes, way_in: Need, nameless: int, need: Need, option: int) -> Message:
    tie, later = way_in.tie_to(nameless), nodes.name(way_in.owner)
    is_given = tie is not None and tie.role == "gives"
    if need.kind == INSIDE and is_given:
        step = Message("{later} is given by {earlier}", later=later, earlier=nodes.name(option))
    elif need.kind == INSIDE:
        step = Message("{later} is reached from {earlier}", later=later, earlier=nodes.name(option))
    elif is_given:
        step = Message("getting {later} takes {earlier}", later=later, earlier=wanted(nodes, need, option))
    else:
        step = Message("reaching {later} takes {earlier}", later=later, earlier=wanted(nodes, need, option))
    return _of_several_ways(step, way_in)
