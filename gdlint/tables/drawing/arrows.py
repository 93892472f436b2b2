"""The arrows that a declared reference or a trade makes, and the boxes that they end in."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gdlint.core.finding import field_of
from gdlint.core.picture import NodeStyle, PictureNode, Words
from gdlint.documents.paths import Place, pointer, steps_of
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Reference
from gdlint.tables.editor_facts import title_of
from gdlint.tables.extract.references import WrittenReferences
from gdlint.tables.link.linked_file import Record, Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.counts import Amount, counts_of
from gdlint.tables.progression.declaration import NEEDING
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.progression.trades import Good, Trade, Trades

_SOLID = ("requires", "leads-to", "spends", "gives")


class RecordArrow(NamedTuple):
    """It joins a record and what the record names."""

    record: int
    """Its index in the file."""
    other: Good
    is_inward: bool
    place: Place
    label: Words | None
    is_dashed: bool


def arrows_of(tables: LinkedTables, use: Use, names_field: bool = False) -> Iterator[RecordArrow]:
    """A name that a condition does not need, as under a "not", has no arrow."""
    role, trades = use.reference.role, tables.derived(Trades)
    has_conditions = bool(use.written.conditions) and role == "requires"
    needed = tables.derived(_needed_names).get(use.written, {}) if has_conditions else {}
    amounts = counts_of(use).amounts
    for position, record in enumerate(use.records):
        if has_conditions and position not in needed and use.resolved.targets[position] is not None:
            continue
        is_dashed = role not in _SOLID or (has_conditions and not needed.get(position))
        label: Words | None = _count_label(amounts[position], role)
        if label is None and names_field:
            label = _field_label(use, position)
        good = trades.good_at(use, position)
        yield RecordArrow(record, good, role in NEEDING, use.place(position), label, is_dashed)


def _field_label(use: Use, position: int) -> str:
    """Returns the keys that lead from the record to a name, as a selector may stand for many fields."""
    field, table_file = use.reference.field, use.file.table_file
    place = use.place(position)
    record = table_file.record_holding(place.path) if place.file == table_file.file_path else None
    if record is None or not field.is_own:
        return field.written
    steps = steps_of(place.path)[len(table_file.records.path(record)) :]
    return field_of(tuple(steps[:-1] if field.takes_keys else steps)) or field.written


def _needed_names(tables: LinkedTables) -> dict[WrittenReferences, dict[int, bool]]:
    """Returns, for each column of conditions, whether each name that is needed leaves no other choice."""
    graph = tables.derived(NeedGraph)
    names: dict[WrittenReferences, dict[int, bool]] = {}
    for need in graph.needs:
        for tie in need.ties:
            if tie.use.written.conditions:
                names.setdefault(tie.use.written, {})[tie.position] = graph.is_firm(need)
    return names


def _count_label(amount: Amount, role: str) -> Message | None:
    if amount is None or (amount == 1 and role not in ("spends", "gives")):
        return None
    return Message("×{count}", count=amount)


def arrows_of_exchange(trades: Trades, trade: Trade) -> Iterator[RecordArrow]:
    for role, entries in (("spends", trade.spends), ("gives", trade.gives)):
        for entry in entries:
            if trades.table_of(entry.good) is None:
                good = trades.records_of_goods.get(entry.good, entry.good)
                label = _count_label(entry.amount, role)
                yield RecordArrow(trade.record.position, good, role == "spends", entry.place, label, False)


def meanings(references: Iterable[Reference], others: list[Message]) -> tuple[Message | None, Message | None]:
    """Returns what the solid arrows and the dashed ones mean. `others` are more meanings of the solid."""
    solid, dashed = list(others), list[Message]()
    for reference in dict.fromkeys(references):
        (solid if reference.role in _SOLID else dashed).append(_meaning(reference))
        if reference.holder.logic and reference.role == "requires":
            dashed.append(Message("is one way to unlock ({field})", field=reference.field.written))
    return _in_one(solid), _in_one(dashed)


def _in_one(meanings: list[Message]) -> Message | None:
    distinct = {str(meaning): meaning for meaning in meanings}
    return Message("{meanings}", meanings=list(distinct.values())) if meanings else None


def look_of(reference: Reference) -> object:
    """Returns what references whose arrows look alike have in common. Those need their field as a label."""
    role = reference.role
    return role if role in ("spends", "gives") else role in _SOLID, role in NEEDING, *reference.targets


def _meaning(reference: Reference) -> Message:
    field = reference.field.written
    if reference.role == "requires":
        return Message("is required by ({field})", field=field)
    if reference.role == "requires-any":
        return Message("is one way to unlock ({field})", field=field)
    if reference.role == "leads-to":
        return Message("leads to ({field})", field=field)
    if reference.role in ("spends", "gives"):
        return Message("is spent by, or gives (with the count)")
    return Message("refers to ({field})", field=field)


def name_of(record: Record | None) -> str | None:
    name = title_of(record) if record else None
    return name if isinstance(name, str) else None


def nameless_box(record: Record) -> PictureNode:
    """A record with no id is known by its file and its place in that."""
    place = record.place
    label = posixpath.basename(place.file) + (f"#{pointer(place.path)}" if place.path else "")
    return PictureNode(label, place, place, name_of(record))


def box_of(tables: LinkedTables, good: Good, named_at: Place) -> PictureNode:
    """Returns the box of something that is no record of the table in hand."""
    if not isinstance(good, int):
        return PictureNode(good.name, named_at, None, style=NodeStyle.OUTSIDE)
    name, table = name_of(tables.record_of(good)), tables.table_of(good).name
    return PictureNode(tables.ids[good], tables.place(good), None, name, None, NodeStyle.OUTSIDE, [table])


def as_trade(box: PictureNode, trade: Trade) -> PictureNode:
    """A trade is round, and says what it is, as its id is mostly a bare number."""
    name = box.name
    if name is None and isinstance(box.id, int):
        name = Message("{table}", table=trade.record.file.table.name)
    details = [*box.details, *([Message("limited")] if trade.is_limited else [])]
    return box._replace(
        name=name, style=NodeStyle.ROUND if box.style is NodeStyle.PLAIN else box.style, details=details
    )
