"""Holds the rules of reward pools."""

from collections.abc import Iterator

from gdlint.core.finding import Finding, Related
from gdlint.core.model import exact
from gdlint.core.report import rounded
from gdlint.core.rule import Severity, rule
from gdlint.kinds.reward_pool.model import RewardPool
from gdlint.language.message import Message

_CHARMS = """{"offer": 3, "picks": 3, "minHitPercent": 30,
 "pools": [{"id": "charms", "size": 30}],
 "builds": [{"id": "storm", "pool": "charms", "useful": 4}]}"""


@rule(Severity.WARNING, bad=_CHARMS, mend=('"useful": 4', '"useful": 6'))
def starved_build(rewards: RewardPool) -> Iterator[Finding]:
    """Each useful pick leaves fewer in the pool, until the chance that an offer holds one is under
    `minHitPercent` and the build cannot be finished."""
    if not rewards.has("minHitPercent"):
        return
    least = exact(rewards.data["minHitPercent"])
    for build, odds in rewards.odds.items():
        if (worst := odds.hit_percent(odds.picks - 1)) >= least:
            continue
        # Rounding must not lift the chance to the limit that it misses.
        shown = rounded(worst, 1) if exact(rounded(worst, 1)) < least else worst * 100 // 1 / 100
        picks = odds.first_pick_under(least)
        when = Message("after {picks:pick|picks}", picks=picks) if picks else Message("from the start")
        needed = odds.useful_needed(least)
        yield Finding(
            ("builds", build, "useful"),
            Message(
                "the chance that {build!r} is offered a useful item is under {least}% {when}, "
                "and {worst}% at the last pick",
                build=rewards.ids[build],
                least=rewards.data["minHitPercent"],
                when=when,
                worst=shown,
            ),
            Message(
                "make {needed} of the pool's {size:item|items} useful to it, {more} more than now",
                needed=needed,
                size=odds.size,
                more=needed - odds.useful,
            ),
            [Related(("minHitPercent",), Message("the lowest chance allowed"))],
            excess=needed - odds.useful,
        )
