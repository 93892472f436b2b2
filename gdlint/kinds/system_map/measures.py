"""Measures a system map, for the report."""

from collections.abc import Iterator

from gdlint.core.report import CsvTable, Measure, MeasureTable, rounded
from gdlint.kinds.system_map.model import SystemMap
from gdlint.language.message import Message

MAX_REACH_ENTRIES = 1_000_000
"""This bounds all the lists together, which would otherwise grow with the square of the systems."""


def measures(design: SystemMap) -> Iterator[Measure]:
    density = (
        rounded(design.density_percent, 1) if design.has("systems") and design.has("couplings") else None
    )
    yield Measure("systems", Message("Systems"), len(design.systems.numbers))
    yield Measure("couplings", Message("Couplings"), len(design.records("couplings")))
    yield Measure("coupledPairs", Message("Coupled pairs"), len(design.pairs))
    yield Measure("possiblePairs", Message("Possible pairs"), design.possible_pairs)
    yield Measure("densityPercent", Message("Density, in percent"), density)
    yield from _reach(design)


def _reach(design: SystemMap) -> Iterator[Measure]:
    systems = design.systems.defined
    most = max(MAX_REACH_ENTRIES // max(len(systems), 1), 1)
    reach = {system: list(design.acts_on.search([system], limit=most + 2))[1:] for system in systems}
    if any(len(reached) > most for reached in reach.values()):
        yield Measure("reachCutAt", Message("Systems listed for each, at most"), most)
    names = {system: [design.ids[other] for other in reached[:most]] for system, reached in reach.items()}
    rows = [
        (design.ids[system], reached, len(reached))
        for system, reached in sorted(names.items(), key=lambda entry: -len(entry[1]))
    ]
    yield Measure(
        "reach",
        Message("What a change can reach"),
        {str(design.ids[system]): reached for system, reached in names.items()},
        MeasureTable(
            [Message("System"), Message("Reaches, nearest first"), Message("Systems")], rows, has_bars=True
        ),
    )


def sheet(design: SystemMap) -> CsvTable:
    capped = [None if flag is None else int(flag) for flag in design.capped]
    sources, targets = design.values("couplings", "from"), design.values("couplings", "to")
    rows = zip(sources, targets, design.vias, design.effects, capped, strict=True)
    return CsvTable(("from", "to", "via", "effect", "capped"), rows)
