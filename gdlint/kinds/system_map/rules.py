"""Holds the rules of a system map."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from gdlint.core.finding import Finding, Fix, Related, group_subject
from gdlint.core.model import exact
from gdlint.core.rule import Severity, rule
from gdlint.documents.edits import Add, Replace
from gdlint.kinds.system_map.model import Coupling, SystemMap
from gdlint.language.message import Message

_GAME = """{"layers": ["town", "sea"],
 "systems": [{"id": "market", "layer": "town"}, {"id": "fishing", "layer": "sea"},
             {"id": "weather", "layer": "sea"}],
 "couplings": [{"from": "fishing", "to": "market"}, {"from": "weather", "to": "fishing"}]}"""
_PRICES = ',\n               {"from": "weather", "to": "market"}'
_WITH_PRICES = _GAME.replace("}]}", f"}}{_PRICES}]}}")
_WEATHER = ', {"from": "weather", "to": "fishing"}'


def _ends(design: SystemMap, coupling: Coupling) -> tuple[str, str]:
    return str(design.ids[coupling.source]), str(design.ids[coupling.target])


def _use_message(coupling: Coupling) -> Fix:
    return Fix(Message("Make it a message"), [Replace(("couplings", coupling.position, "via"), "message")])


@rule(
    Severity.ERROR, bad=_GAME.replace('"market"}', '"market", "via": "direct"}'), mend=("direct", "message")
)
def dependency_inversion(design: SystemMap) -> Iterator[Finding]:
    """A system calls one in a higher layer directly, so the lower layer can no longer be built, tested or
    reused without the higher."""
    for coupling in filter(design.runs_upward, design.direct):
        index, source, target = coupling
        yield Finding(
            ("couplings", index, "to"),
            Message(
                "{source!r} in layer {lower!r} depends directly on {target!r} in the higher layer {upper!r}",
                source=design.ids[source],
                lower=design.layers.name(design.layer_of[source] or 0),
                target=design.ids[target],
                upper=design.layers.name(design.layer_of[target] or 0),
            ),
            Message("let {source!r} send a message instead", source=design.ids[source]),
            fixes=[_use_message(coupling)],
            subject=_ends(design, coupling),
        )


@rule(
    Severity.WARNING,
    bad=_GAME.replace('"fishing"}', '"fishing", "via": "direct"}'),
    mend=("direct", "message"),
)
def direct_dependency(design: SystemMap) -> Iterator[Finding]:
    """A system calls another directly, so a change to one breaks the other. Systems should talk by
    messages."""
    for coupling in design.direct:
        if design.runs_upward(coupling) is False:
            source, target = design.ids[coupling.source], design.ids[coupling.target]
            yield Finding(
                ("couplings", coupling.position, "via"),
                Message("{source!r} depends directly on {target!r}", source=source, target=target),
                Message("let {source!r} send a message instead", source=source),
                fixes=[_use_message(coupling)],
                subject=_ends(design, coupling),
            )


@rule(
    Severity.ERROR,
    bad=_WITH_PRICES.replace(
        "}]}", '}],\n "forbidden": [{"between": ["market", "weather"], "why": "prices must be predictable"}]}'
    ),
    mend=(_PRICES, ""),
)
def forbidden_coupling(design: SystemMap) -> Iterator[Finding]:
    """A coupling joins two systems that the design keeps apart."""
    if not design.forbidden:
        return
    joining = (one for one in design.couplings if frozenset((one.source, one.target)) in design.forbidden)
    for coupling in design.without_repeats(joining):
        index = design.forbidden[frozenset((coupling.source, coupling.target))]
        names = {"source": design.ids[coupling.source], "target": design.ids[coupling.target]}
        if why := design.records("forbidden")[index].get("why"):
            message = Message("{source!r} must not be coupled with {target!r}: {why!r}", why=why, **names)
        else:
            message = Message("{source!r} must not be coupled with {target!r}", **names)
        yield Finding(
            ("couplings", coupling.position, "to"),
            message,
            Message('delete the coupling, or take the pair out of "forbidden"'),
            [Related(("forbidden", index, "between"), Message("forbidden here"))],
            subject=_ends(design, coupling),
        )


@rule(
    Severity.WARNING,
    bad=_GAME.replace(
        '"market"},',
        """"market", "effect": "amplify"},
               {"from": "market", "to": "fishing", "effect": "amplify"},
              """,
    ),
    mend=('"amplify"', '"amplify", "capped": true'),
)
def runaway_loop(design: SystemMap) -> Iterator[Finding]:
    """Every coupling of a cycle amplifies and none is capped, so a small lead grows without limit."""
    for group, coupling, cycle in design.runaway_loops:
        path = ("couplings", coupling.position)
        has_key = "capped" in design.records("couplings")[coupling.position]
        cap = Replace((*path, "capped"), True) if has_key else Add(path, True, "capped")
        yield Finding(
            (*path, "to"),
            Message(
                "every step of this loop amplifies, and none is capped: {path!r:chain}",
                path=[design.ids[system] for system in cycle],
            ),
            Message('give one of its couplings a limit and "capped": true, or make one dampen'),
            fixes=[Fix(Message("Mark this coupling as capped"), [cap])],
            subject=group_subject(design.ids[system] for system in group),
            is_of_group=True,
        )


@rule(Severity.WARNING, bad=_GAME.replace(_WEATHER, ""), mend=("}]}", f"}}{_WEATHER}]}}"))
def isolated_system(design: SystemMap) -> Iterator[Finding]:
    """A system acts on nothing and nothing acts on it, so it adds work but no depth."""
    for system in design.isolated:
        yield Finding(
            design.systems.path(system),
            Message("system {system!r} has no coupling", system=design.ids[system]),
            Message("couple it with another system, or cut it"),
        )


@rule(Severity.WARNING, bad=_WITH_PRICES.replace("}]}", '}],\n "maxDensityPercent": 40}'), mend=(_PRICES, ""))
def coupling_density(design: SystemMap) -> Iterator[Finding]:
    """More of all possible pairs of systems are coupled than `maxDensityPercent`, so that no change stays
    local."""
    if not design.has("maxDensityPercent"):
        return
    most = exact(design.data["maxDensityPercent"])
    if design.density_percent > most:
        [(busiest, _)] = Counter(chain.from_iterable(design.pairs)).most_common(1)
        excess = len(design.pairs) - most * design.possible_pairs // 100
        yield Finding(
            ("maxDensityPercent",),
            Message(
                "{pairs} of {possible} ordered pairs are coupled: {density}%, over the maximum of {most}%",
                pairs=len(design.pairs),
                possible=design.possible_pairs,
                density=design.density_percent,
                most=design.data["maxDensityPercent"],
            ),
            Message(
                "uncouple {excess:pair|pairs}; {busiest!r} is in the most",
                excess=excess,
                busiest=design.ids[busiest],
            ),
            [Related(design.systems.path(busiest), Message("the most coupled system"))],
            excess=excess,
        )
