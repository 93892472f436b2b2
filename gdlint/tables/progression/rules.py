"""Rules about whether the game can be played through, and whether it can be exploited."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps

from gdlint.analysis.closure import Waits
from gdlint.core.finding import Finding
from gdlint.core.rule import Check, Severity, rule
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import settings_faults
from gdlint.tables.progression.counts import counts_of, limits_of
from gdlint.tables.progression.inversions import Inversions
from gdlint.tables.progression.locks import Locks
from gdlint.tables.progression.needs import NeedGraph, is_played
from gdlint.tables.progression.nodes import Tie
from gdlint.tables.progression.ranks import Ranks
from gdlint.tables.progression.reach import Reach
from gdlint.tables.progression.round_stories import RoundStories
from gdlint.tables.progression.sequences import Sequences
from gdlint.tables.progression.shortages import shortages
from gdlint.tables.progression.trades import Trades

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
_QUEST = """[tables.item]
files = "design.json"
records = "$.items[*]"
id = "id"

[tables.quest]
files = "design.json"
records = "$.quests[*]"
refs.needs = { to = "item", as = "spends" }
refs.reward = { to = "item", as = "gives", count = "count" }"""
_QUESTS = """{"items": [{"id": "net"}, {"id": "pearl"}],
 "quests": [{"reward": "net", "count": 1}, {"needs": "pearl", "reward": "net"}]}"""


def _has_costs(tables: LinkedTables) -> bool:
    return bool(tables.uses_as("spends")) or any(
        table.progression.exchange for table in tables.tables.values()
    )


def _has_needs(tables: LinkedTables) -> bool:
    """Where records only lead to each other, as in a dialogue, all that is reached can be had."""
    return is_played(tables) and bool(tables.derived(NeedGraph).needs or tables.uses_as("gives"))


def _where(applies: Callable[[LinkedTables], bool]) -> Callable[[Check], Check]:
    """Returns a decorator that skips a rule, with all its analysis, where it can find nothing."""

    def guard(check: Check) -> Check:
        @wraps(check)
        def guarded(tables: LinkedTables) -> Iterable[Finding]:
            return check(tables) if applies(tables) else ()

        return guarded

    return guard


@rule(Severity.ERROR, bad=_TECHS.replace("[]", '["trawl"]'), mend=('["trawl"]', "[]"), settings=_TECH)
@_where(_has_needs)
def dependency_cycle(tables: LinkedTables) -> Iterator[Finding]:
    """Records wait for each other, so none of them can ever be unlocked."""
    locks = tables.derived(Locks)
    return map(locks.knot_finding, locks.knots)


@rule(Severity.ERROR, bad=_QUESTS, mend=('"reward": "net"', '"reward": "pearl"'), settings=_QUEST)
@_where(_has_needs)
def no_source(tables: LinkedTables) -> Iterator[Finding]:
    """A record needs something that nothing gives, or more of it than the whole game gives."""
    locks = tables.derived(Locks)
    yield from map(locks.lack_finding, locks.lacking)
    yield from {finding.at: finding for _, finding in shortages(tables)}.values()


@rule(Severity.ERROR, bad=_TECHS.replace("1", "4"), mend=("4", "1"), settings=f'{_TECH}\nrank = "tier"')
@_where(_has_needs)
def dependency_inversion(tables: LinkedTables) -> Iterator[Finding]:
    """A record needs what comes only at a later rank or, with `strict`, requires one of the same rank."""
    if any(table.progression.rank for table in tables.tables.values()):
        yield from Inversions(tables).findings()


@rule(
    Severity.OFF,
    bad=_TECHS.replace('["net"]', '["net", "rope"]'),
    mend=('"net", "rope"', '"net"'),
    settings=f'{_TECH}\n\n[rules]\nredundant-dependency = "warning"',
)
@_where(is_played)
def redundant_dependency(tables: LinkedTables) -> Iterator[Finding]:
    """One prerequisite is implied by another, and only clutters the tree."""
    graph = tables.derived(NeedGraph)
    ties: dict[tuple[int, int], list[Tie]] = {}
    for need in graph.prerequisites():
        ties.setdefault((need.owner, need.options[0]), []).extend(need.ties)
    waits = Waits(graph.prerequisites())
    for indices in waits.graph.shortcuts():
        node, target, other = (waits.nodes[index] for index in indices)
        names = {"name": graph.nodes.name(target), "other": graph.nodes.name(other)}
        message = Message("{name} is already required through {other}", **names)
        for tie in ties[node, target]:
            yield Finding(tie.place, message, Message("delete it"), subject=tables.ids[target])


@rule(
    Severity.ERROR, bad=_LINES.replace(', "news"]', "]"), mend=('["bye"]', '["bye", "news"]'), settings=_TALK
)
@_where(is_played)
def unreachable_record(tables: LinkedTables) -> Iterator[Finding]:
    """No root leads to the record, so the player never meets it."""
    reach, templates = tables.derived(Reach), tables.derived(NeedGraph).nodes.templates
    return (reach.unreachable_finding(node) for node in reach.unreachable if node not in templates)


@rule(Severity.ERROR, bad=_LINES.replace('["bye"]', '["news"]'), mend=('["news"]', '["bye"]'), settings=_TALK)
@_where(is_played)
def dead_end_record(tables: LinkedTables) -> Iterator[Finding]:
    """The player can get to these records, but from them to no exit."""
    reach = tables.derived(Reach)
    return map(reach.dead_end_finding, reach.dead_ends)


@rule(Severity.ERROR, bad=_LINES.replace("hello", "hi"), mend=('"hi"', '"hello"'), settings=_TALK)
@_where(is_played)
def unknown_reference(tables: LinkedTables) -> Iterator[Finding]:
    """A table's `roots` or `exits` name no record at all, so nothing could be checked against them."""
    return tables.derived(Reach).missing_findings()


@rule(
    Severity.ERROR,
    bad=_LEVELS.replace("2,", "3,"),
    mend=("3,", "2,"),
    settings=f'{_BUILDING}sequence = "level"',
)
@_where(is_played)
def sequence_gap(tables: LinkedTables) -> Iterator[Finding]:
    """A level is missing from a sequence, so the levels after it can never be reached."""
    return tables.derived(Sequences).gaps()


@rule(Severity.ERROR, bad=_TRADES, mend=("12", "8"), settings=_SHOP)
@_where(is_played)
def profitable_cycle(tables: LinkedTables) -> Iterator[Finding]:
    """A round of trades or recipes returns more than it took, so a player can make money without end."""
    return RoundStories(tables).findings() if _has_costs(tables) else iter(())


@rule(
    Severity.WARNING,
    bad=_TRADES,
    mend=('"get": "gold"', '"get": "dust"'),
    settings=f"{_SHOP}\n\n[limits]\neconomy-budget = 0",
)
@_where(is_played)
def economy_undecided(tables: LinkedTables) -> Iterator[Finding]:
    """The search for a `profitable-cycle` used up the `economy-budget` of the settings. What it reported is
    true, but it may have missed something."""
    return RoundStories(tables).unfinished() if _has_costs(tables) else iter(())


@rule(Severity.ERROR, bad=_TECHS.replace("1", '"1"'), mend=('"1"', "1"), settings=f'{_TECH}\nrank = "tier"')
def invalid_shape(tables: LinkedTables) -> Iterator[Finding]:
    """A rank, a count or a limit is no number, so the rules about progression pass over its record."""
    faults = list(tables.derived(Ranks).faults)
    for file in tables.files:
        if file.table.progression.limit:
            faults += map(file.placed, limits_of(file).faults)
    if is_played(tables):
        for use in tables.uses_as("gives", "spends", "requires"):
            faults += map(use.file.placed, counts_of(use).faults)
        if any(table.progression.exchange for table in tables.tables.values()):
            faults += tables.derived(Trades).faults
    yield from {finding.at: finding for finding in faults}.values()


@rule(
    Severity.ERROR,
    bad=_QUESTS.replace('"net", "count"', '"pearl", "amount"'),
    mend=("amount", "count"),
    settings=_QUEST,
)
def empty_selector(tables: LinkedTables) -> Iterator[Finding]:
    """No record has the field that a `count` or a `grid` reads, none lies where `inside` says, or `strict`
    has no ranks to compare."""
    yield from settings_faults.idle_stricts(tables)
    if is_played(tables):
        yield from settings_faults.unmatched(tables)
