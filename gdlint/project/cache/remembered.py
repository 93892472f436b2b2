"""Holds what is remembered of a cluster after it has been linted."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import orjson

from gdlint.core.finding import Id
from gdlint.core.id_index import Matching
from gdlint.documents.paths import Place
from gdlint.engine.accepted import Acceptance, Entry
from gdlint.engine.outcome import Outcome
from gdlint.project.cache.clusters import Cluster
from gdlint.tables.declare.table import Table
from gdlint.tables.link.excuses import excuses_other_namespaces, own_namespaces
from gdlint.tables.link.linked_tables import LinkedTables


class Remembered(NamedTuple):
    """Each long list is kept as a line of JSON, so that it is parsed only if needed."""

    digests: dict[str, str] | None
    """They are listed by file. A cluster that showed a finding has none, and so is linted again."""
    ids: dict[str, bytes]
    """This holds, by table, all that a reference may call its records."""
    manners: dict[str, str]
    """This says, by table, how names are matched with those ids."""
    names: dict[str, bytes]
    """This holds, by table of another cluster, the names that were looked up in it."""
    linted: list[str]
    accepted: list[Any]
    used_ignores: list[Any]

    @classmethod
    def of(
        cls, cluster: Cluster, digests: dict[str, str] | None, tables: LinkedTables, outcome: Outcome
    ) -> "Remembered":
        """Raises `TypeError` for what JSON cannot hold. `outcome` is the cluster's share alone."""
        names: dict[str, list[Any]] = {target.name: [] for target in cluster.targets}
        for file in (file for table in cluster.tables for file in tables.files_of[table]):
            for written in (written for reading in file.readings for written in reading.written):
                for target in names.keys() & written.reference.targets:
                    names[target] += written.names.names
        return cls(
            _plain(digests),
            {table.name: _ids_as_json(tables, table) for table in cluster.tables},
            {table.name: manner_of(tables, table) for table in cluster.tables},
            {target: orjson.dumps(list(dict.fromkeys(own))) for target, own in names.items()},
            _plain(sorted(outcome.linted)),
            _plain([[list(found), list(stored or ())] for found, stored in outcome.accepted]),
            _plain([[at.file, at.path, sorted(files)] for at, files in outcome.used_ignores.items()]),
        )

    @classmethod
    def from_lines(cls, first: bytes, others: Iterator[bytes]) -> "Remembered":
        """Takes from `others` just the lines that are its own."""
        brief = cls(*orjson.loads(first))
        ids, names = ({name: next(others) for name in tables} for tables in (brief.ids, brief.names))
        return brief._replace(ids=ids, names=names)

    def lines(self) -> list[bytes]:
        brief = [list(field) if field is self.ids or field is self.names else field for field in self]
        return [orjson.dumps(brief), *self.ids.values(), *self.names.values()]

    def outcome(self) -> Outcome:
        outcome = Outcome()
        outcome.linted = set(self.linted)
        outcome.accepted = [Acceptance(*map(Entry._make, _tuples(pair))) for pair in self.accepted]
        outcome.used_ignores = {
            Place(file, tuple(path)): set(files) for file, path, files in self.used_ignores
        }
        return outcome

    def ids_in(self, table: Table) -> set[Id]:
        return set(_from_json(self.ids[table.name]))

    def is_true_of(self, tables: LinkedTables, lender: Table) -> bool:
        """Returns whether a table that was read for its ids alone has them as it had when it was linted."""
        has_same_manner = self.manners[lender.name] == manner_of(tables, lender)
        return has_same_manner and self.ids[lender.name] == _ids_as_json(tables, lender)

    def mentions_any(self, table: Table, ids: set[Id]) -> bool:
        """Returns whether a reference into a table may mean one of some ids, however it is matched."""
        names = _from_json(self.names[table.name])
        if table.matching.ignores_case or table.matching.namespace or len(table.id_fields) > 1:
            key = Matching(True, True, table.matching.namespace).key
            spelled = (name if isinstance(name, tuple) else str(name) for name in set(names))
            return not set(map(key, ids)).isdisjoint(map(key, chain(set(names), spelled)))
        return not set(map(str, ids)).isdisjoint(map(str, set(names)))


def ids_of(tables: LinkedTables, table: Table) -> Iterable[Any]:
    return chain.from_iterable(space.index.positions for space in tables.namespaces_of(table))


def manner_of(tables: LinkedTables, table: Table) -> str:
    """Returns all else that decides what a reference into a table finds."""
    spaces = [] if table.is_file_scoped else tables.namespaces_of(table)
    manner: list[object] = [
        (one.index.matching, one.complete, sorted(map(repr, one.partial))) for one in spaces
    ]
    # A partly faulty id excuses a name only until some other id is nearly that name.
    manner += [list(one.index.positions) for one in spaces if one.partial]
    if excuses_other_namespaces(table):
        manner += [sorted(own_namespaces(table, one.index)) for one in spaces]
    return repr(manner)


def _ids_as_json(tables: LinkedTables, table: Table) -> bytes:
    return orjson.dumps(list(ids_of(tables, table)))


def _plain(value: object) -> Any:
    return orjson.loads(orjson.dumps(value))


def _from_json(line: bytes) -> Any:
    """Returns a list of ids. One of several fields was written as a list."""
    ids = orjson.loads(line)
    return _tuples(ids) if line.find(b"[", 1) > 0 else ids


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if type(value) is list else value
