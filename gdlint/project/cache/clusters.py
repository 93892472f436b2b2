"""Parts a project's tables into clusters, each of which knows nothing of the others but their ids."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gdlint.analysis.graph import Graph
from gdlint.settings.settings import Settings
from gdlint.tables.checks.assertions.columns import crossings
from gdlint.tables.declare.reference import Reference
from gdlint.tables.declare.table import Table

_ECONOMY_ROLES = ("gives", "spends")


class Cluster(NamedTuple):
    tables: tuple[Table, ...]
    file_paths: frozenset[str]
    targets: frozenset[Table]
    """Its references look ids up in these tables of other clusters."""

    @property
    def name(self) -> str:
        """It is named after its first table."""
        return self.tables[0].name


def clusters_of(settings: Settings, file_paths: Iterable[str]) -> list[Cluster]:
    tables = settings.tables
    by_name = {table.name: table for table in tables}
    files_of: dict[Table, set[str]] = {table: set() for table in tables}
    ties = set(_ties(by_name))
    for file_path in file_paths:
        sharing = settings.tables_of(file_path)
        for table in sharing:
            files_of[table].add(file_path)
            ties.add((table, sharing[0]))
    number = {table: position for position, table in enumerate(tables)}
    edges = [(number[one], number[other]) for one, other in ties]
    graph = Graph(len(tables), [*edges, *((other, one) for one, other in edges)])
    clusters, seen = [], set()
    for first in range(len(tables)):
        if first not in seen:
            members = sorted(graph.search([first]))
            seen.update(members)
            own = tuple(tables[member] for member in members)
            targets = {by_name[name] for table in own for one in table.references for name in one.targets}
            own_files = frozenset().union(*map(files_of.__getitem__, own))
            clusters.append(Cluster(own, own_files, frozenset(targets.difference(own))))
    return clusters


def _ties(tables: dict[str, Table]) -> Iterator[tuple[Table, Table]]:
    """Yields the pairs of tables in which the findings of one may rest on more than the other's ids."""
    economy = [table for table in tables.values() if _trades(table)]
    yield from ((table, economy[0]) for table in economy)
    for table in tables.values():
        if "inside" in table.raw:
            yield table, tables[table.raw["inside"]]
        yield from ((table, other) for other in _read_by_assertions(table, tables))
        for reference in table.references:
            for target in map(tables.__getitem__, reference.targets):
                if reference.role != "uses" or _gives_the_rank(table, reference) or _knows_its_users(target):
                    yield table, target


def _trades(table: Table) -> bool:
    return "exchange" in table.raw or any(reference.role in _ECONOMY_ROLES for reference in table.references)


def _read_by_assertions(table: Table, tables: dict[str, Table]) -> Iterator[Table]:
    """Yields each table that a name such as `hero.job.cap` leads into, through however many references."""
    pending = [(table, name) for assertion in table.checks.assertions for name in assertion.fields]
    for holder, name in pending:
        yield holder
        for crossing in crossings(holder, name):
            targets = {target for one in crossing.declared.references for target in one.targets}
            pending += [(tables[target], crossing.after) for target in targets]


def _gives_the_rank(table: Table, reference: Reference) -> bool:
    return reference.field.written == table.raw.get("rank")


def _knows_its_users(table: Table) -> bool:
    return bool(table.must_be) or "unsure" in table.raw or table.is_file_scoped or not table.has_files
