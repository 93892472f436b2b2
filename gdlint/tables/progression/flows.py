"""Each thing's sources and sinks, for the report."""

from collections.abc import Iterator

from gdlint.core.report import Measure, MeasureTable, plain
from gdlint.core.shape import Json
from gdlint.documents.paths import pointer
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.trades import Entry, Good, Trade, Trades

_Flow = list[tuple[Trade, Entry]]


def sources_and_sinks(tables: LinkedTables) -> Iterator[Measure]:
    trades = tables.derived(Trades)
    flows: dict[Good, tuple[_Flow, _Flow]] = {}
    for trade in trades.all:
        for side, entries in enumerate((trade.gives, trade.spends)):
            for entry in entries:
                good = trades.records_of_goods.get(entry.good, entry.good)
                flows.setdefault(good, ([], []))[side].append((trade, entry))
    if not flows:
        return
    # What only comes or only goes is what a designer looks for.
    origins = {good: _origin(tables, good) for good in flows}
    is_balanced = {
        good: bool((sources or origins[good]) and sinks) for good, (sources, sinks) in flows.items()
    }
    goods = sorted(flows, key=lambda good: (is_balanced[good], -sum(map(len, flows[good]))))
    figures = [
        {
            "table": table.name if (table := trades.table_of(good)) else None,
            "id": trades.id_of(good),
            "sources": [_figures(trades, *flow) for flow in flows[good][0]],
            "sinks": [_figures(trades, *flow) for flow in flows[good][1]],
        }
        for good in goods
    ]
    rows = []
    for good in goods:
        sources, sinks = ([_shown(trades, *flow) for flow in side] for side in flows[good])
        rows.append((trades.label(good), origins[good] + sources, sinks))
    headings = [Message("Good"), Message("Sources"), Message("Sinks")]
    yield Measure("goods", Message("Sources and sinks"), figures, MeasureTable(headings, rows))


def _origin(tables: LinkedTables, good: Good) -> list[Message]:
    """Returns the source that no record is, if a good has one."""
    trades = tables.derived(Trades)
    if good in tables.derived(Reach).roots:
        return [Message("the start")]
    table = trades.table_of(good)
    return [Message("external")] if table and table.is_external(trades.id_of(good)) else []


def _figures(trades: Trades, trade: Trade, entry: Entry) -> Json:
    file = trade.record.file
    return {
        "table": file.table.name,
        "id": trades.id_of(trade.node) if trades.graph.nodes.has_id(trade.node) else None,
        "path": file.table_file.path_from_settings,
        "pointer": pointer(trade.record.path),
        "count": None if entry.amount is None else plain(entry.amount),
        "limited": trade.is_limited,
    }


def _shown(trades: Trades, trade: Trade, entry: Entry) -> Message:
    nodes = trades.graph.nodes
    is_numbered = nodes.has_id(trade.node) and isinstance(trades.id_of(trade.node), int)
    name = nodes.full_name(trade.node) if is_numbered else nodes.name(trade.node)
    flow = name if entry.amount is None else Message("{name} ×{uses}", name=name, uses=entry.amount)
    return Message("{flow} (limited)", flow=flow) if trade.is_limited else flow
