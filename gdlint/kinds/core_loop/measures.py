"""Measures a core loop, for the report."""

from collections.abc import Iterator

from gdlint.core.report import CsvTable, Measure
from gdlint.kinds.core_loop.model import CoreLoop
from gdlint.language.message import Message


def measures(loop: CoreLoop) -> Iterator[Measure]:
    def known(value: object) -> object:
        return value if loop.complete else None

    stages = loop.stages.defined
    main = {stage for stage in loop.reachable if stage in loop.returning}
    others = [stage for stage in stages if stage not in main]
    is_joined = not others or len(loop.undirected.search(stages[:1])) == len(stages)
    cycle = [loop.ids[stage] for stage in loop.main_cycle]
    shown = Message("{steps:step|steps}: {path:chain}", steps=len(cycle) - 1, path=cycle)
    yield Measure("closed", Message("Closed"), known(not others and not loop.dangling_sinks))
    yield Measure("nodes", Message("Stages"), len(stages))
    yield Measure("edges", Message("Edges"), len(loop.records("edges")))
    yield Measure("weaklyConnected", Message("All in one piece"), known(is_joined))
    yield Measure("sccCount", Message("Groups of stages"), known(1 + len(loop.flow.groups(others))))
    yield Measure("mainLoopSize", Message("Stages in the root's group"), known(len(main)))
    yield Measure(
        "loopLength", Message("Shortest loop"), known(len(cycle) - 1), shown if cycle else Message("none")
    )
    yield Measure(
        "danglingSinks", Message("Dangling sinks"), [loop.ids[sink] for sink in loop.dangling_sinks]
    )


def sheet(loop: CoreLoop) -> CsvTable:
    columns = ("from", "to", "carrier")
    return CsvTable(columns, ([edge.get(column) for column in columns] for edge in loop.records("edges")))
