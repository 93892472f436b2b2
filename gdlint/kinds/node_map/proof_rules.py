"""Can the generator's rules be met, and do they leave it a choice?"""

from collections.abc import Iterator

from gdlint.core.finding import Finding, Id
from gdlint.core.rule import Severity, rule
from gdlint.kinds.node_map.examples import pacing
from gdlint.kinds.node_map.model import NodeMap
from gdlint.kinds.node_map.proofs import Reasons
from gdlint.kinds.node_map.wording import in_words, related
from gdlint.language.message import Message

_OPENING = """"fixed": [{"layer": 0, "types": ["fight"]}], "maxCombat": 1,
            "banned": [{"type": "shop", "before": 2}]"""


def _proven(design: NodeMap, claim: Message, reasons: Reasons, subject: Id | None = None) -> Finding:
    if not reasons:
        help = Message("the search for the rules to blame ran out of steps: relax some, and run it again")
        return Finding(("pacing",), claim, help, subject=subject)
    return Finding(
        ("pacing",),
        Message("{claim}: {reasons}", claim=claim, reasons=in_words(design.pacing, reasons)),
        Message("relax one of these rules") if len(reasons) > 1 else Message("relax this rule"),
        related(design.pacing, reasons),
        subject=subject,
    )


@rule(
    Severity.ERROR,
    bad=pacing(_OPENING + ', "quota": {"event": 0}').replace('"before": 2', '"before": 3'),
    mend=('"shop", "before": 3}], "quota": {"event": 0}', '"shop", "before": 1}]'),
)
def unsatisfiable_pacing(design: NodeMap) -> Iterator[Finding]:
    """The pacing rules contradict each other: no route can meet them all, so no map can be generated."""
    if (conflict := design.pacing.verdict.conflict) is not None:
        # With no route at all, no layer can be shown to be locked, and no second conflict be found.
        yield _proven(design, Message("no route can meet the pacing"), conflict)._replace(
            leaves_unjudged=True
        )


@rule(Severity.WARNING, bad=pacing(_OPENING), mend=('"before": 2', '"before": 1'))
def locked_layer(design: NodeMap) -> Iterator[Finding]:
    """Rules that each look harmless together leave only one type for a layer that is not fixed, so every
    map is the same there."""
    if not design.pacing.knows_free_layers:
        return
    for layer, only, reasons in design.pacing.verdict.locks:
        name = design.pacing.types.name(only)
        claim = Message("layer {layer} can only be {type!r}", layer=layer, type=name)
        finding = _proven(design, claim, reasons, (layer, str(name)))
        help = Message('{relax}, or add the layer to "fixed" if that is meant', relax=finding.help)
        yield finding._replace(help=help) if reasons else finding


@rule(
    Severity.WARNING,
    bad=pacing('"combatPercent": [40, 70]').replace("3", "500000"),
    mend=("500000", "50"),
)
def pacing_undecided(design: NodeMap) -> Iterator[Finding]:
    """The proofs for `unsatisfiable-pacing` and `locked-layer` ran out of their fixed budget of steps. What
    they reported is true, but they may have missed something."""
    if design.pacing.verdict.undecided:
        yield Finding(
            ("pacing",),
            Message(
                "the pacing of {layers:layer|layers} has too many cases to prove that it can be met "
                "and locks no layer",
                layers=design.pacing.layers,
            ),
            Message("use fewer layers or quotas, or ignore this rule; each map is still checked in full"),
        )
