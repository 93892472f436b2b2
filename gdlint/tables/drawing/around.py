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
    """None for a step between levels, and for lying inside."""
    meaning: Reference | Message


class Surroundings:
    """Two steps each way: what gives a thing and what that takes, and what takes it and what that gives."""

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
        edges = [
            PictureEdge(
                index[before],
                index[after],
                *((arrow.place, arrow.label, arrow.is_dashed) if arrow else (None,)),
            )
            for before, after, arrow, _ in links
        ]
        key = arrows.meanings(
            (link.meaning for link in links if isinstance(link.meaning, Reference)),
            list(dict.fromkeys(link.meaning for link in links if isinstance(link.meaning, Message))),
        )
        return Picture(
            Message("What {name} needs and gives", name=self._trades.label(self._centres[0])),
            [self._box(good, named.get(good)) for good in goods],
            edges,
            solid=key["solid"],
            dashed=key["dashed"],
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
        for meaning, pairs in (
            (Message("is the level before"), graph.previous),
            (Message("holds"), graph.containers),
        ):
            yield from (_Link(before, after, None, meaning) for after, before in pairs.items())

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
        return (
            arrows.as_trade(box._replace(details=()), self._trade_of[good]) if good in self._trade_of else box
        )


def _link(node: int, arrow: arrows.RecordArrow, meaning: Reference | Message) -> _Link:
    return (
        _Link(arrow.other, node, arrow, meaning)
        if arrow.is_inward
        else _Link(node, arrow.other, arrow, meaning)
    )
