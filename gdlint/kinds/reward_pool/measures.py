"""Measures reward pools, for the report."""

from collections.abc import Iterator

from gdlint.core.report import CsvTable, Measure, MeasureTable, rounded
from gdlint.kinds.reward_pool.model import RewardPool
from gdlint.language.message import Message


def measures(rewards: RewardPool) -> Iterator[Measure]:
    yield Measure("offer", Message("Choices shown"), rewards.offer)
    yield Measure("picks", Message("Picks"), rewards.picks)
    yield Measure("pools", Message("Pools"), len(rewards.pools.numbers))
    yield Measure("builds", Message("Builds"), len(rewards.builds.numbers))
    curves = {build: [rounded(hit, 1) for hit in odds.curve()] for build, odds in rewards.odds.items()}
    rows = [
        (rewards.ids[build], rewards.odds[build].useful, rewards.odds[build].size, curve, curve[-1])
        for build, curve in sorted(curves.items(), key=lambda entry: entry[1][-1])
    ]
    headings = [
        Message("Build"),
        Message("Useful"),
        Message("Pool size"),
        Message("Pick by pick"),
        Message("Last pick"),
    ]
    yield Measure(
        "hitPercent",
        Message("Chance of a useful offer, in percent"),
        {str(rewards.ids[build]): curves.get(build) for build in rewards.builds.defined},
        MeasureTable(headings, rows, has_bars=True),
    )


def sheet(rewards: RewardPool) -> CsvTable:
    return CsvTable(
        ("build", "pool", "pick", "hitPercent"),
        (
            (rewards.ids[build], rewards.pools.name(rewards.pool_of[build] or 0), pick, rounded(hit, 1))
            for build, odds in rewards.odds.items()
            for pick, hit in enumerate(odds.curve())
        ),
    )
