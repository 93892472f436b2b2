"""Keys about progression that match nothing in the data, as after a column is renamed."""

from collections.abc import Iterator

from gdlint.core.finding import SETTINGS, Finding
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.counts import counts_of
from gdlint.tables.progression.declaration import Count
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
        for setting, name in _unread_fields(table, uses.get(table, [])):
            message = Message(
                "{selector!r} matches nothing in table {table!r}", selector=name, table=table.name
            )
            yield _finding(table, setting, name, message, Message("correct the selector, or delete it"))
        outer = table.progression.inside
        nodes = graph.nodes.in_table(table) if outer and outer != table.name else []
        if outer and nodes and graph.containers.keys().isdisjoint(nodes):
            message = Message(
                "no {table} lies inside a record of table {outer!r}", table=table.name, outer=outer
            )
            help = Message('"inside" is for records that are written within others, in the same file')
            yield _finding(table, (*table.setting, "inside"), outer, message, help)


def _unread_fields(table: Table, uses: list[Use]) -> Iterator[tuple[Path, str]]:
    """A count is often left out, so it is enough that any reference of the table has its field."""
    found = {name for use in uses for name in counts_of(use).found}
    for declared in dict.fromkeys(use.reference.holder for use in uses):
        named = []
        if isinstance(count := table.progression.counts.get(declared), Count):
            optional = count.expression.optional if count.expression else ()
            groups = declared.packing.groups if declared.packing else ()
            named += [(count.setting, name) for name in count.names if name not in (*optional, *groups)]
        if grid := table.progression.grids.get(declared):
            named.append((grid.setting, grid.written))
        for setting, name in named:
            if name not in found and not table.is_from_preset(setting):
                found.add(name)
                yield setting, name


def _finding(table: Table, setting: Path, name: str, message: Message, help: Message) -> Finding:
    return Finding(Place(SETTINGS, setting), message, help, subject=(table.name, name), leaves_unjudged=True)
