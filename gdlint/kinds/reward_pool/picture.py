"""Draws each build's chance of a useful offer, pick by pick."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

from gdlint.core.picture import Curves, NodeStyle, Picture, PictureEdge, record_nodes
from gdlint.core.report import rounded
from gdlint.kinds.reward_pool.model import Odds, RewardPool
from gdlint.language.message import Message

_PICKS_IN_A_LABEL = 6


def pictures(rewards: RewardPool) -> Iterator[Picture]:
    def percent(build: int, pick: int) -> float:
        return rounded(rewards.odds[build].hit_percent(pick), 1)

    shares = (_share(rewards, build) for build in range(len(rewards.ids)))
    builds = record_nodes(rewards.builds, repeat(None), repeat(None), repeat(NodeStyle.PLAIN), shares)
    pools = record_nodes(rewards.pools, repeat(None), repeat(None), repeat(NodeStyle.ROUND))
    chances = cache(_chances)
    edges = [
        PictureEdge(
            len(builds) + pool, build, None, chances(rewards.odds[build]) if build in rewards.odds else None
        )
        for build, pool in enumerate(rewards.pool_of)
        if pool is not None
    ]
    yield Picture(
        Message("The chance of a useful offer"),
        builds + pools,
        edges,
        chart=Curves(
            rewards.odds,
            rewards.picks or 0,
            percent,
            Message("useful picks so far"),
            rewards.data.get("minHitPercent"),
        ),
    )


def _share(rewards: RewardPool, build: int) -> list[Message]:
    if (odds := rewards.odds.get(build)) is None or (pool := rewards.pool_of[build]) is None:
        return []
    name = rewards.pools.name(pool)
    return [Message("{useful} useful of {size} in {pool}", useful=odds.useful, size=odds.size, pool=name)]


def _chances(odds: Odds) -> Message:
    picks = range(odds.picks) if odds.picks <= _PICKS_IN_A_LABEL else (0, None, odds.picks - 1)
    chances = [... if pick is None else f"{rounded(odds.hit_percent(pick), 1)}%" for pick in picks]
    return Message("{chances:chain}", chances=chances)
