"""Holds the rules of a core loop."""

from collections.abc import Iterator

from gdlint.core.finding import MAX_RELATED, Finding, Fix, Related, group_subject
from gdlint.core.rule import Severity, rule
from gdlint.documents.edits import Add
from gdlint.kinds.core_loop.model import CoreLoop
from gdlint.language.message import Message

_LOOP = """{"root": "fish", "stages": [{"id": "fish"}, {"id": "sell"}, {"id": "refit"}],
 "edges": [{"from": "fish", "to": "sell"}, {"from": "sell", "to": "refit"},
           {"from": "refit", "to": "fish"}]}"""
_RETURN = ',\n           {"from": "refit", "to": "fish"}'
_FEED_COOK = (
    '"edges": [',
    '"edges": [{"from": "fish", "to": "cook"}, {"from": "cook", "to": "sell"},\n           ',
)
_ISLAND = _LOOP.replace('"refit"}]', '"refit"}, {"id": "cook"}, {"id": "eat"}]').replace(
    "}]}", '},\n           {"from": "cook", "to": "eat"}, {"from": "eat", "to": "cook"}]}'
)


def _add_edge(loop: CoreLoop, source: int | None, target: int | None) -> list[Fix]:
    if source is None or target is None or source == target:
        return []
    edge = {"from": loop.ids[source], "to": loop.ids[target]}
    title = Message("Add an edge from {source!r} to {target!r}", source=edge["from"], target=edge["to"])
    return [Fix(title, [Add(("edges",), edge)])]


@rule(Severity.ERROR, bad=_LOOP.replace(_RETURN, ""), mend=("}]}", f"}}{_RETURN}]}}"))
def dangling_sink(loop: CoreLoop) -> Iterator[Finding]:
    """A stage takes resources and gives nothing back, so the player has no next step."""
    for sink in loop.dangling_sinks:
        upstream = list(loop.stranded_feeders.search([sink], limit=MAX_RELATED + 1))[1:]
        yield Finding(
            loop.stages.path(sink),
            Message(
                "nothing leaves stage {stage!r}, so what the player spends there never comes back",
                stage=loop.ids[sink],
            ),
            Message("add an edge from {stage!r} to the stage that it pays into", stage=loop.ids[sink]),
            [Related(loop.stages.path(stage), Message("stranded with it")) for stage in upstream],
            _add_edge(loop, sink, loop.root),
        )


@rule(Severity.ERROR, bad=_ISLAND, mend=_FEED_COOK)
def disconnected_stage(loop: CoreLoop) -> Iterator[Finding]:
    """No edge, in either direction, joins a stage to the loop. It is a separate game."""
    for stage in loop.disconnected:
        yield Finding(
            loop.stages.path(stage),
            Message(
                "nothing joins stage {stage!r} to the loop of {root!r}",
                stage=loop.ids[stage],
                root=loop.data["root"],
            ),
            Message("add an edge into it from the loop, and one back"),
            fixes=_add_edge(loop, loop.root, stage),
        )


@rule(
    Severity.ERROR,
    bad=_LOOP.replace('"refit"}]', '"refit"}, {"id": "cook"}]').replace(
        "}]}", '}, {"from": "cook", "to": "sell"}]}'
    ),
    mend=("}]}", '}, {"from": "fish", "to": "cook"}]}'),
)
def unreachable_stage(loop: CoreLoop) -> Iterator[Finding]:
    """A stage is joined to the loop, but nothing from the root flows into it."""
    for stage in loop.unreachable:
        yield Finding(
            loop.stages.path(stage),
            Message(
                "nothing from {root!r} flows into stage {stage!r}",
                root=loop.data["root"],
                stage=loop.ids[stage],
            ),
            Message("add an edge to {stage!r} from the stage that pays for it", stage=loop.ids[stage]),
            fixes=_add_edge(loop, loop.root, stage),
        )


@rule(Severity.ERROR, bad=_LOOP.replace('"to": "fish"', '"to": "sell"'), mend=('"sell"}]}', '"fish"}]}'))
def broken_loop(loop: CoreLoop) -> Iterator[Finding]:
    """Some stages feed only each other, so what flows in never returns to the root."""
    for group in loop.broken_loops(lambda group: loop.is_shown("broken-loop", _broken_loop(loop, group))):
        yield _broken_loop(loop, group)


def _broken_loop(loop: CoreLoop, group: list[int]) -> Finding:
    names, root = [loop.ids[stage] for stage in group], loop.data["root"]
    fed = {target for stage in group for target in loop.flow.successors[stage]}
    if fed.issubset(group):
        message = Message(
            "stages {stages!r} feed only each other, and never lead back to {root!r}", stages=names, root=root
        )
    else:
        message = Message("nothing leads from {stages!r} back to {root!r}", stages=names, root=root)
    return Finding(
        loop.stages.path(group[0]),
        message,
        Message("add an edge from one of them towards {root!r}", root=root),
        [Related(loop.stages.path(stage), Message("stranded with it")) for stage in group[1:][:MAX_RELATED]],
        _add_edge(loop, group[-1], loop.root),
        subject=group_subject(names),
        is_of_group=True,
    )


@rule(
    Severity.WARNING,
    bad=_LOOP.replace("}]}", '}, {"from": "sell", "to": "fish"}]}'),
    mend=(', {"from": "sell", "to": "fish"}', ""),
)
def loop_length(loop: CoreLoop) -> Iterator[Finding]:
    """The shortest cycle through the root is outside `loop-length`: too short to hold a choice, or too
    long to feel like a loop."""
    shortest, longest = loop.limits["loop-length"]
    steps = len(loop.main_cycle) - 1
    if loop.complete and loop.main_cycle and not shortest <= steps <= longest:
        yield Finding(
            ("root",),
            Message(
                "the shortest loop has {steps:step|steps}, not {shortest} to {longest}: {path!r:chain}",
                steps=steps,
                shortest=shortest,
                longest=longest,
                path=[loop.ids[stage] for stage in loop.main_cycle],
            ),
            Message("put a stage into this loop")
            if steps < shortest
            else Message("merge stages, or add a short cut"),
            subject="short" if steps < shortest else "long",
        )
