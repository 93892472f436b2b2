"""Keys about progression that match nothing in the data, as after a column is renamed."""

from collections.abc import Iterator

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Finding
from gdlint.core.suggestions import did_you_mean
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.checks.unmatched.unmatched import Unmatched
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.counts import counts_of
from gdlint.tables.progression.declaration import NEEDING, Count
from gdlint.tables.progression.needs import NeedGraph
from gdlint.tables.progression.reach import Reach


def unmatched(tables: LinkedTables) -> Iterator[Finding]:
    uses: dict[Table, list[Use]] = {}
    for use in tables.uses_as("gives", "spends", "requires"):
        uses.setdefault(use.file.table, []).append(use)
    graph = tables.derived(NeedGraph)
    for table in tables.tables.values():
        if table in tables.derived(Reach).unread:
            continue
        yield from (one.finding(table) for one in _unread_fields(table, uses.get(table, [])))
        outer = table.progression.inside
        nodes = graph.nodes.in_table(table) if outer and outer != table.name else []
        if outer and nodes and graph.containers.keys().isdisjoint(nodes):
            message = Message(
                "no {table} lies inside a record of table {outer!r}", table=table.name, outer=outer
            )
            help = Message('"inside" is for records that are written within others, in the same file')
            yield Unmatched((*table.setting, "inside"), outer, help, message).finding(table)


def idle_stricts(tables: LinkedTables) -> Iterator[Finding]:
    """`strict` compares the ranks at both ends of a need, so without one of the three it checks nothing."""
    for table in tables.tables.values():
        for declared in table.reference_fields:
            if declared.raw.get("strict") and (lack := _lack_of_strict(tables, table, declared)):
                problem, help = lack
                at = (*declared.setting, "strict")
                yield Unmatched(at, declared.field.written, help, problem).finding(table)


def _lack_of_strict(
    tables: LinkedTables, table: Table, declared: ReferenceField
) -> tuple[Message, Message] | None:
    """Returns what is missing, and the mend."""
    needs = (reference for reference in declared.references if reference.role in NEEDING)
    targets = [tables.tables[name] for reference in needs for name in reference.targets]
    if not targets:
        problem = Message('{key!r} needs "as" to be one of {roles!r}', key="strict", roles=list(NEEDING))
        return problem, Message("write {right}", right='as = "requires"')
    for ends in ([table], targets):
        if not any(one.progression.rank for one in ends):
            problem = Message('"strict" compares ranks, and table {name!r} has no "rank"', name=ends[0].name)
            return problem, Message("add {keys!r}", keys="rank")
    return None


def _unread_fields(table: Table, uses: list[Use]) -> Iterator[Unmatched]:
    """A count is often left out, so it is enough that any reference of the table has its field."""
    found = {name for use in uses for name in counts_of(use).found}
    for declared in dict.fromkeys(use.reference.holder for use in uses):
        for setting, name, is_optional in _named_fields(table, declared):
            if name in found or table.is_from_preset(setting):
                continue
            # `default(chance, 1)` may be meant to find nothing, but hardly `default(chnce, 1)`.
            near = Speller(sorted(_keys_around(uses))).near_misses(name.lstrip("^"))
            if near or not is_optional:
                found.add(name)
                help = did_you_mean(near[0]) if near else Message("correct the selector, or delete it")
                yield Unmatched(setting, name, help)


def _named_fields(table: Table, declared: ReferenceField) -> Iterator[tuple[Path, str, bool]]:
    """Yields each field that a reference's `count` or `grid` reads, and whether it may be absent."""
    if isinstance(count := table.progression.counts.get(declared), Count):
        optional = count.expression.optional if count.expression else ()
        groups = declared.packing.groups if declared.packing else ()
        yield from ((count.setting, name, name in optional) for name in count.names if name not in groups)
    if grid := table.progression.grids.get(declared):
        yield grid.setting, grid.written, False


def _keys_around(uses: list[Use]) -> set[str]:
    """Returns the keys beside some references, and those of their records."""
    columns = (column for use in uses for column in (use.written.mentions.neighbours, use.file.rows))
    return {key for column in columns for value in column.values if isinstance(value, dict) for key in value}
