"""Draws the schedule as a Gantt chart, with each team's load."""

from collections.abc import Iterator
from itertools import repeat

from gdlint.core.picture import Gantt, NodeStyle, Picture, Workload, record_edges, record_nodes
from gdlint.kinds.release_train.capacity import stretches
from gdlint.kinds.release_train.model import MILESTONES, ReleaseTrain
from gdlint.language.message import Message


def pictures(train: ReleaseTrain) -> Iterator[Picture]:
    spans = (
        [Message("{start} to {end}", start=train.when(days["kickoff"]), end=train.when(days["launch"]))]
        if "kickoff" in days and "launch" in days
        else []
        for days in train.days
    )
    nodes = record_nodes(train.versions, repeat(None), repeat(None), repeat(NodeStyle.PLAIN), spans)
    waits = (
        Message("+{days:day|days}", days=days) if days else None
        for days in train.values("dependencies", "minDays")
    )
    edges = record_edges(train, "dependencies", (train.sources, train.targets), nodes, waits)
    workloads = [
        Workload(str(team), capacity, [stretch[:3] for stretch in stretches(bookings)])
        for team, capacity, bookings in zip(
            train.teams.definitions.names, train.capacities, train.bookings, strict=True
        )
    ]
    yield Picture(
        Message("The release schedule"),
        nodes,
        edges,
        solid=Message("must lock its features before the kickoff of"),
        chart=Gantt(MILESTONES, train.days, "featureLock", workloads, train.written),
    )
