from collections.abc import Iterator

from gdlint.core.finding import MAX_RELATED, Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.core.spelling import Speller
from gdlint.core.suggestions import did_you_mean
from gdlint.kinds.tables import SETTINGS, wording
from gdlint.kinds.tables.model import Tables
from gdlint.kinds.tables.ranks import Ranks
from gdlint.kinds.tables.trades import profitable_rounds
from gdlint.language.message import Message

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
def dependency_cycle(tables: Tables) -> Iterator[Finding]:
    """Records wait for each other, so none of them can ever be unlocked."""
    for path, cycle, blocked, is_exact in tables.unlocking.deadlocks():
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
                Related(tables.path(node), Message("{name} waits too", name=tables.spoken(node)))
                for node in cycle[1:-1][:MAX_RELATED]
            ],
        )


@rule(Severity.ERROR, bad=_TECHS.replace("1", "4"), mend=("4", "1"), settings=f'{_TECH}\nrank = "tier"')
def dependency_inversion(tables: Tables) -> Iterator[Finding]:
    """A record requires one of a later rank or, with `strict`, of the same rank."""
    for use, place, target, own, needed in Ranks(tables).inversions():
        record = tables.record_id(use.path(place))
        names = {
            "record": Message("this record") if record is None else record,
            "name": tables.spoken(target),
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
            use.path(place),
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
def redundant_dependency(tables: Tables) -> Iterator[Finding]:
    """One prerequisite is implied by another, and only clutters the tree."""
    for path, target, other in tables.unlocking.redundancies():
        message = Message(
            "{name} is already required through {other}",
            name=tables.spoken(target),
            other=tables.spoken(other),
        )
        yield Finding(path, message, Message("delete it"), subject=tables.ids[target])


@rule(
    Severity.ERROR, bad=_LINES.replace(', "news"]', "]"), mend=('["bye"]', '["bye", "news"]'), settings=_TALK
)
def unreachable_record(tables: Tables) -> Iterator[Finding]:
    """No root leads to the record, so the player never meets it."""
    for node in tables.reach.unreachable:
        before = [other for other in tables.reach.graph.reversed.successors[node] if other != node][
            :MAX_RELATED
        ]
        names = {"table": tables.part_of(node).table.name, "name": tables.spoken(node)}
        yield Finding(
            tables.path(node),
            Message("only unreachable records lead to {table} {name}", **names)
            if before
            else Message("nothing leads to {table} {name}", **names),
            Message('lead to it from a reachable record, or add it to "roots" if the game starts it'),
            [
                Related(tables.path(other), Message("this leads to it, but is unreachable too"))
                for other in dict.fromkeys(before)
            ],
        )


@rule(Severity.ERROR, bad=_LINES.replace('["bye"]', '["news"]'), mend=('["news"]', '["bye"]'), settings=_TALK)
def dead_end_record(tables: Tables) -> Iterator[Finding]:
    """The player can get to these records, but from them to no exit."""
    for group in tables.reach.dead_ends:
        first, *others = sorted(group, key=lambda node: tables.written_order(tables.path(node)))
        yield Finding(
            tables.path(first),
            Message(
                "the player is stuck in {names}: no way leads to an exit",
                names=[tables.spoken(node) for node in (first, *others)],
            ),
            Message('lead on to an exit, or add it to "exits" if play may end here'),
            [Related(tables.path(node), Message("stuck here too")) for node in others[:MAX_RELATED]],
        )


@rule(Severity.ERROR, bad=_LINES.replace("hello", "hi"), mend=('"hi"', '"hello"'), settings=_TALK)
def unknown_reference(tables: Tables) -> Iterator[Finding]:
    """A table's `roots` or `exits` name no record at all, so nothing could be checked against them."""
    for table, key in tables.reach.missing:
        names = table.roots if key == "roots" else table.exits
        yield Finding(
            (SETTINGS, *table.setting, key),
            Message("there is no {noun} {name!r}", noun=table.name, name=names),
            Message("define {name!r}, or correct this reference", name=names),
        )


@rule(Severity.WARNING, bad=_TECHS.replace("needs", "wants"), mend=("wants", "needs"), settings=_TECH)
def empty_selector(tables: Tables) -> Iterator[Finding]:
    """A selector in the settings matches nothing in any file, so what it declares is not checked."""
    for table in tables.tables.values():
        own = [facts for facts in tables.facts if facts.table is table]
        if any(facts.is_broken for facts in own):
            continue
        declared = [(selector.setting, selector.written) for selector in table.records]
        rows = [row for facts in own for _, _, row in facts.records]
        if rows:
            declared += [(selector.setting, selector.written) for selector in table.selectors()]
            keyed = (r for r in table.references if any(r in facts.keyed for facts in own))
            declared += [(key.setting, key.written) for reference in keyed for key in reference.key]
            declared += [
                (assertion.setting, name) for assertion in table.assertions for name in assertion.fields
            ]
        matched = set().union(*(facts.matched for facts in own))
        for setting, written in (selector for selector in declared if selector not in matched):
            nearest = Speller(
                sorted({key for row in rows if isinstance(row, dict) for key in row} - {written})
            ).nearest(written)
            yield Finding(
                (SETTINGS, *setting),
                Message(
                    "{selector!r} matches nothing in table {table!r}", selector=written, table=table.name
                ),
                did_you_mean(nearest) if nearest else Message("correct the selector, or delete it"),
                subject=(table.name, written),
            )


@rule(
    Severity.ERROR,
    bad=_LEVELS.replace("2,", "3,"),
    mend=("3,", "2,"),
    settings=f'{_BUILDING}sequence = "level"',
)
def sequence_gap(tables: Tables) -> Iterator[Finding]:
    """A level is missing from a sequence, so the levels after it can never be reached."""
    for node, before, first, last in tables.unlocking.gaps:
        part, record = tables.record_of(node)
        field = part.table.id_fields[part.table.sequence or 0]
        [(_, path, _), *_] = field.select([(0, *part.facts.records[record][1:])])
        missing = first if first == last else Message("{first} to {last}", first=first, last=last)
        yield Finding(
            path,
            Message(
                "{name} follows {before}, with no {field} {missing} between",
                name=tables.spoken(node),
                before=tables.spoken(before),
                field=field.written,
                missing=missing,
            ),
            Message("add what is missing, or renumber"),
            [Related(tables.path(before), Message("the record before the gap"))],
        )


@rule(
    Severity.ERROR,
    bad=_LEVELS.replace("25", "0"),
    mend=(": 0", ": 25"),
    settings=f'{_BUILDING}assert = ["cost > 0"]',
)
def failed_assertion(tables: Tables) -> Iterator[Finding]:
    """A record breaks one of its table's `assert` conditions, or the condition cannot be worked out on it."""
    for facts in tables.facts:
        yield from facts.failed_assertions


@rule(Severity.ERROR, bad=_TRADES, mend=("12", "8"), settings=_SHOP)
def profitable_cycle(tables: Tables) -> Iterator[Finding]:
    """A round of trades returns more than it took, so a player can make money without end."""
    for trades in profitable_rounds([trade for facts in tables.facts for trade in facts.trades]):
        yield Finding(
            trades[-1].path,
            wording.round_of(trades),
            Message("lower what one of these trades gives, raise its price, or limit it"),
            [Related(trade.path, Message("a trade of this round")) for trade in trades[:-1][:MAX_RELATED]],
        )
