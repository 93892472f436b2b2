from collections import Counter
from collections.abc import Iterator

from gdlint.core.report import CsvTable, Measure, MeasureTable, rounded
from gdlint.kinds.ui_graph.model import UiGraph
from gdlint.language.message import Message


def measures(ui: UiGraph) -> Iterator[Measure]:
    ids = ui.ids
    yield Measure("start", Message("Start"), ids[ui.hubs[0]] if ui.hubs else None)
    yield Measure("screens", Message("Screens"), len(ui.screens.numbers))
    yield Measure("edges", Message("Edges"), len(ui.records("edges")))
    for key, label, value in (
        ("reachable", Message("Reachable"), len(ui.reachable)),
        ("unreachable", Message("Unreachable"), [ids[screen] for screen in ui.unreachable]),
        ("orphans", Message("Orphans"), [ids[screen] for screen in ui.orphans]),
        ("hubFanout", Message("Hub fan-out"), max((len(ui.fanout(hub)) for hub in ui.hubs), default=0)),
    ):
        yield Measure(key, label, value if ui.complete else None)
    mean = ui.mean_clicks
    yield Measure("meanClicks", Message("Mean clicks"), None if mean is None else rounded(mean, 2))
    histogram = sorted(Counter(ui.depth.values()).items())
    yield Measure(
        "depthHistogram",
        Message("Screens at each depth"),
        {str(depth): count for depth, count in histogram},
        MeasureTable([Message("Depth"), Message("Screens")], histogram, has_bars=True),
    )
    yield Measure("depthOf", None, {str(ids[screen]): depth for screen, depth in ui.depth.items()})


def sheet(ui: UiGraph) -> CsvTable:
    names, frequencies = ui.values("screens", "name"), ui.values("screens", "frequency", 0)
    return CsvTable(
        ("id", "name", "level", "depth", "cost", "frequency"),
        (
            (
                ui.ids[screen],
                names[screen],
                ui.levels[screen],
                ui.depth.get(screen),
                ui.clicks.get(screen),
                frequencies[screen],
            )
            for screen in ui.screens.defined
        ),
    )
