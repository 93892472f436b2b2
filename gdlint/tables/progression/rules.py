from collections.abc import Iterator

from gdlint.core.finding import MAX_RELATED, SETTINGS, Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import wording
from gdlint.tables.progression.ranks import Ranks
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.trades import Trades, profitable_rounds
from gdlint.tables.progression.unlocking import Unlocking

_TECH = '[tables.tech]\nfiles = "design.json"\nid = "id"\nrefs.needs = { to = "tech", as = "requires" }'
_TECHS = """[{"id": "rope", "tier": 1, "needs": []},
 {"id": "net", "tier": 2, "needs": ["rope"]},
 {"id": "trawl", "tier": 3, "needs": ["net"]}]"""
_TALK = """[tables.line]
files = "design.json"
id = "id"
roots = ["hello"]
exits = ["bye"]
refs.next = { to = "line", as = "leads-to" }"""
_LINES = '[{"id": "hello", "next": ["bye", "news"]}, {"id": "news", "next": ["bye"]}, {"id": "bye"}]'
_LEVELS = '[{"id": "dock", "level": 1, "cost": 10}, {"id": "dock", "level": 2, "cost": 25}]'
_BUILDING = '[tables.building]\nfiles = "design.json"\nid = ["id", "level"]\n'
_SHOP = """[tables.trade]
files = "design.json"
exchange = { pay = "pay", pay-count = "price", get = "get", get-count = "count" }"""
_TRADES = """[{"pay": "gold", "price": 10, "get": "gem", "count": 1},
 {"pay": "gem", "price": 1, "get": "gold", "count": 12}]"""


@rule(Severity.ERROR, bad=_TECHS.replace("[]", '["trawl"]'), mend=('["trawl"]', "[]"), settings=_TECH)
def dependency_cycle(tables: LinkedTables) -> Iterator[Finding]:
    """Records wait for each other, so none of them can ever be unlocked."""
    for path, cycle, blocked, is_exact in tables.derived(Unlocking).deadlocks():
        count = (
            Message("{count:record|records}", count=blocked)
            if is_exact
            else Message("at least {count} records", count=blocked)
        )
        yield Finding(
            path,
            Message(
                "{steps:steps}, so {count} can never be unlocked",
                steps=list(wording.deadlock_steps(tables, cycle)),
                count=count,
            ),
            Message("delete one of these prerequisites, or point it at something earlier"),
            [
                Related(tables.place(node), Message("{name} waits too", name=tables.display_name(node)))
                for node in cycle[1:-1][:MAX_RELATED]
            ],
        )


@rule(Severity.ERROR, bad=_TECHS.replace("1", "4"), mend=("4", "1"), settings=f'{_TECH}\nrank = "tier"')
def dependency_inversion(tables: LinkedTables) -> Iterator[Finding]:
    """A record requires one of a later rank or, with `strict`, of the same rank."""
    for use, position, target, own, needed in tables.derived(Ranks).inversions():
        record = tables.record_id(use.place(position))
        names = {
            "record": Message("this record") if record is None else record,
            "name": tables.display_name(target),
        }
        if needed.number == own.number:
            message = Message(
                "{record!r} requires {name}, which has the same rank, {rank}", rank=own.number, **names
            )
        else:
            message = Message(
                "{record!r} of rank {rank} requires {name}, which comes later, at rank {later}",
                rank=own.number,
                later=needed.number,
                **names,
            )
        related = {
            own.path: Message("the rank of {name!r}", name=names["record"]),
            needed.path: Message("the rank of {name!r}", name=names["name"]),
        }
        yield Finding(
            use.place(position),
            message,
            Message("move {name} earlier, or {record!r} later", **names),
            list(map(Related._make, related.items())),
            subject=tables.ids[target],
        )


@rule(
    Severity.OFF,
    bad=_TECHS.replace('["net"]', '["net", "rope"]'),
    mend=('"net", "rope"', '"net"'),
    settings=f'{_TECH}\n\n[rules]\nredundant-dependency = "warning"',
)
def redundant_dependency(tables: LinkedTables) -> Iterator[Finding]:
    """One prerequisite is implied by another, and only clutters the tree."""
    for path, target, other in tables.derived(Unlocking).redundancies():
        message = Message(
            "{name} is already required through {other}",
            name=tables.display_name(target),
            other=tables.display_name(other),
        )
        yield Finding(path, message, Message("delete it"), subject=tables.ids[target])


@rule(
    Severity.ERROR, bad=_LINES.replace(', "news"]', "]"), mend=('["bye"]', '["bye", "news"]'), settings=_TALK
)
def unreachable_record(tables: LinkedTables) -> Iterator[Finding]:
    """No root leads to the record, so the player never meets it."""
    for node in tables.derived(Reach).unreachable:
        before = [other for other in tables.derived(Reach).graph.reversed.successors[node] if other != node][
            :MAX_RELATED
        ]
        names = {"table": tables.table_of(node).name, "name": tables.display_name(node)}
        yield Finding(
            tables.place(node),
            Message("only unreachable records lead to {table} {name}", **names)
            if before
            else Message("nothing leads to {table} {name}", **names),
            Message('lead to it from a reachable record, or add it to "roots" if the game starts it'),
            [
                Related(tables.place(other), Message("this leads to it, but is unreachable too"))
                for other in dict.fromkeys(before)
            ],
        )


@rule(Severity.ERROR, bad=_LINES.replace('["bye"]', '["news"]'), mend=('["news"]', '["bye"]'), settings=_TALK)
def dead_end_record(tables: LinkedTables) -> Iterator[Finding]:
    """The player can get to these records, but from them to no exit."""
    for group in tables.derived(Reach).dead_ends:
        first, *others = sorted(group, key=lambda node: tables.written_order(tables.place(node)))
        yield Finding(
            tables.place(first),
            Message(
                "the player is stuck in {names}: no way leads to an exit",
                names=[tables.display_name(node) for node in (first, *others)],
            ),
            Message('lead on to an exit, or add it to "exits" if play may end here'),
            [Related(tables.place(node), Message("stuck here too")) for node in others[:MAX_RELATED]],
        )


@rule(Severity.ERROR, bad=_LINES.replace("hello", "hi"), mend=('"hi"', '"hello"'), settings=_TALK)
def unknown_reference(tables: LinkedTables) -> Iterator[Finding]:
    """A table's `roots` or `exits` name no record at all, so nothing could be checked against them."""
    for table, key in tables.derived(Reach).missing:
        names = table.roots if key == "roots" else table.exits
        yield Finding(
            Place(SETTINGS, (*table.setting, key)),
            Message("there is no {noun} {name!r}", noun=table.name, name=names),
            Message("define {name!r}, or correct this reference", name=names),
        )


@rule(
    Severity.ERROR,
    bad=_LEVELS.replace("2,", "3,"),
    mend=("3,", "2,"),
    settings=f'{_BUILDING}sequence = "level"',
)
def sequence_gap(tables: LinkedTables) -> Iterator[Finding]:
    """A level is missing from a sequence, so the levels after it can never be reached."""
    for node, before, first, last in tables.derived(Unlocking).gaps:
        record = tables.record_of(node)
        assert record
        field = record.file.table.id_fields[record.file.table.sequence or 0]
        found = field.one(record.file.rows)
        path = record.file.place(found.path(found.index_of_record[record.position]))
        missing = first if first == last else Message("{first} to {last}", first=first, last=last)
        yield Finding(
            path,
            Message(
                "{name} follows {before}, with no {field} {missing} between",
                name=tables.display_name(node),
                before=tables.display_name(before),
                field=field.written,
                missing=missing,
            ),
            Message("add what is missing, or renumber"),
            [Related(tables.place(before), Message("the record before the gap"))],
        )


@rule(Severity.ERROR, bad=_TRADES, mend=("12", "8"), settings=_SHOP)
def profitable_cycle(tables: LinkedTables) -> Iterator[Finding]:
    """A round of trades returns more than it took, so a player can make money without end."""
    for trades in profitable_rounds(tables.derived(Trades).all):
        yield Finding(
            trades[-1].path,
            wording.round_of(trades),
            Message("lower what one of these trades gives, raise its price, or limit it"),
            [Related(trade.path, Message("a trade of this round")) for trade in trades[:-1][:MAX_RELATED]],
        )


@rule(Severity.ERROR, bad=_TECHS.replace("1", '"1"'), mend=('"1"', "1"), settings=f'{_TECH}\nrank = "tier"')
def invalid_shape(tables: LinkedTables) -> Iterator[Finding]:
    """A rank or a count is no number, so the rules about progression pass over its record."""
    yield from tables.derived(Ranks).faults
    yield from tables.derived(Trades).faults
