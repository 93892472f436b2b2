"""The picture of what one record needs and gives, across all tables."""

from collections.abc import Iterator
from typing import NamedTuple

from gdlint.core.picture import NodeStyle, Picture, PictureEdge, PictureNode
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Reference
from gdlint.tables.drawing import arrows
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.declaration import ROLES
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.trades import Good, Trades


class _Link(NamedTuple):
    """An arrow of the whole game, from what comes first to what comes of it."""

    before: Good
    after: Good
    arrow: arrows.RecordArrow | None
    """It is None for a step between levels, and for lying inside."""
    meaning: Reference | Message


class Surroundings:
    """It goes two steps each way: what gives a thing and what that takes, and the reverse."""

    def __init__(self, tables: LinkedTables, centres: list[Good]) -> None:
        self._tables = tables
        self._trades = tables.derived(Trades)
        self._graph = self._trades.graph
        self._centres = [self._trades.records_of_goods.get(good, good) for good in centres]
        self._trade_of = {trade.node: trade for trade in self._trades.all if trade.spends and trade.gives}

    def picture(self) -> Picture:
        everything = list(self._links())
        earlier = {link.before for link in everything if link.after in self._centres}.union(self._centres)
        later = {link.after for link in everything if link.before in self._centres}.union(self._centres)
        links = [link for link in everything if link.after in earlier or link.before in later]
        goods = dict.fromkeys([*self._centres, *(end for link in links for end in (link.before, link.after))])
        index = {good: position for position, good in enumerate(goods)}
        named = {link.arrow.other: link.arrow for link in reversed(links) if link.arrow}
        edges = [_edge(index[link.before], index[link.after], link.arrow) for link in links]
        solid, dashed = arrows.meanings(
            (link.meaning for link in links if isinstance(link.meaning, Reference)),
            list(dict.fromkeys(link.meaning for link in links if isinstance(link.meaning, Message))),
        )
        return Picture(
            Message("What {name} needs and gives", name=self._trades.label(self._centres[0])),
            [self._box(good, named.get(good)) for good in goods],
            edges,
            solid=solid,
            dashed=dashed,
            scope=[],
        )

    def _links(self) -> Iterator[_Link]:
        graph, trades = self._graph, self._trades
        for use in self._tables.uses_as(*ROLES):
            nodes = graph.nodes.in_file(use.file)
            for arrow in arrows.arrows_of(self._tables, use):
                yield from (_link(node, arrow, use.reference) for node in nodes[arrow.record])
        traded = Message("is spent by, or gives (with the count)")
        for trade in trades.all:
            yield from (
                _link(trade.node, arrow, traded) for arrow in arrows.arrows_of_exchange(trades, trade)
            )
        level, holds = Message("is the level before"), Message("holds")
        yield from (_Link(before, after, None, level) for after, before in graph.previous.items())
        yield from (_Link(outer, inner, None, holds) for inner, outer in graph.containers.items())

    def _box(self, good: Good, named_by: arrows.RecordArrow | None) -> PictureNode:
        nodes = self._graph.nodes
        if not isinstance(good, int):
            assert named_by
            return arrows.box_of(self._tables, good, named_by.place)
        record = nodes.record(good)
        if nodes.has_id(good):
            style = NodeStyle.START if good in self._tables.derived(Reach).roots else NodeStyle.PLAIN
            box = arrows.box_of(self._tables, good, nodes.place(good))
            box = box._replace(record=record.place if record else None, style=style)
        else:
            assert record
            box = arrows.nameless_box(record)
        if good in self._trade_of:
            return arrows.as_trade(box._replace(details=()), self._trade_of[good])
        return box


def _link(node: int, arrow: arrows.RecordArrow, meaning: Reference | Message) -> _Link:
    before, after = (arrow.other, node) if arrow.is_inward else (node, arrow.other)
    return _Link(before, after, arrow, meaning)


def _edge(source: int, target: int, arrow: arrows.RecordArrow | None) -> PictureEdge:
    if arrow is None:
        return PictureEdge(source, target, None)
    return PictureEdge(source, target, arrow.place, arrow.label, arrow.is_dashed)
