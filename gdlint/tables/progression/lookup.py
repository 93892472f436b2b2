"""Finds what a user means by an id on the command line."""

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Id
from gdlint.core.suggestions import did_you_mean, unknown_choice
from gdlint.language.message import Message, UserError
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.trades import Good, Outside, Trades


def goods_called(tables: LinkedTables, text: str, table_name: str | None) -> list[Good]:
    """Returns the records with an id or, failing that, a name; or else a good that is no record.

    The fields of an id of several have commas between them. Raises `UserError` if there is none.
    """
    if table_name is not None and table_name not in tables.tables:
        message = Message("there is no table {name!r}", name=table_name)
        raise UserError(message, unknown_choice(table_name, list(tables.tables)))
    chosen = [table for table in tables.tables.values() if table_name in (None, table.name)]
    spaces = [space for table in chosen for space in tables.namespaces_of(table)]
    spellings: list[Id] = [text, tuple(map(str.strip, text.split(",")))]
    by_id = (space.find(name, as_text=True) for space in spaces for name in spellings)
    if found := [number for number in by_id if number is not None]:
        return [*found]
    trades = tables.derived(Trades)
    numbers = [number for space in spaces for number in space.defined]
    if found := [number for number in numbers if trades.graph.nodes.title(number) == text]:
        return [*found]
    goods = [entry.good for trade in trades.all for entry in (*trade.spends, *trade.gives)]
    goods += [trades.good_at(tie.use, tie.position) for tie in trades.graph.taken_for_granted]
    outside = [
        one for one in dict.fromkeys(goods) if isinstance(one, Outside) and one.table in (None, *chosen)
    ]
    if called := [good for good in outside if str(good.name) == text]:
        return [*called]
    names = [*(tables.ids[number] for number in numbers), *(good.name for good in outside)]
    nearest = Speller([name for name in dict.fromkeys(names) if isinstance(name, str)]).nearest(text)
    message = Message("there is no {noun} {name!r}", noun=table_name or Message("record"), name=text)
    raise UserError(message, did_you_mean(nearest) if nearest else None)
