"""Finds the released ids that are gone, where each stood, and what it may have been renamed to."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from gdlint.core.common_rules import invalid_shape
from gdlint.core.finding import Id
from gdlint.core.id_index import IdIndex
from gdlint.documents.paths import Place
from gdlint.tables.declare.table import Table
from gdlint.tables.history.likeness import likely_renames
from gdlint.tables.history.positions import Positions
from gdlint.tables.history.scopes import Scope, scopes_of
from gdlint.tables.history.values import traits_of
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.model import Tables


class Removal(NamedTuple):
    table: Table
    name: Id
    record: Record | None = None
    """The released record. An id that was only ever given has none."""
    stood_at: Place | None = None
    """The nearest place in today's files, if its file is still there."""
    renamed_to: int | None = None
    """The number of the id that it probably has now."""


def removals(tables: Tables) -> Iterator[Removal]:
    for scope in tables.derived(scopes_of):
        yield from _removed_from_files(tables, scope)
    for table in tables.tables.values():
        if table.stability.keeps_ids and not table.has_files:
            yield from _no_longer_given(tables, table)


def _removed_from_files(tables: Tables, scope: Scope) -> Iterator[Removal]:
    gone: dict[Id, Record] = {}
    for file in scope.old_changed:
        names = file.table_file.ids.names
        missing = scope.namespace.index.unknown(names, scope.as_text) if scope.namespace else set(names)
        if missing := _not_retired(tables, scope.table, missing, scope.as_text):
            for name, record in _real_records(file, missing).items():
                gone.setdefault(name, record)
    if not gone or _may_have_lost_only_their_ids(tables, scope, len(gone)):
        return
    renames = _renames(scope, gone)
    positions = {file: Positions(tables, scope, file) for file in {record.file for record in gone.values()}}
    for name, record in gone.items():
        renamed_to = scope.find(renames[name]) if name in renames else None
        yield Removal(scope.table, name, record, positions[record.file].place_for(record), renamed_to)


def _no_longer_given(tables: Tables, table: Table) -> Iterator[Removal]:
    assert tables.release
    old, new = tables.release.given_ids(table).index, tables.namespace(table.name)
    if not new.complete:
        return
    as_text = old.matching.by_spelling
    released = [name for name in old.positions if name is not None]
    missing = _not_retired(tables, table, new.index.unknown(released, as_text), as_text)
    # The engine defines an external id, whether or not the data also gives it.
    gone = [name for name in reversed(released) if name in missing and not table.is_external(name)]
    added = old.unknown([name for name in new.index.positions if name is not None], as_text) if gone else ()
    renames = likely_renames(
        dict.fromkeys(gone, frozenset()), dict.fromkeys(sorted(added, key=str), frozenset())
    )
    for name in gone:
        yield Removal(table, name, renamed_to=new.find(renames[name]) if name in renames else None)


def _not_retired(tables: Tables, table: Table, missing: set[Id], as_text: bool) -> set[Id]:
    """While a file that retires ids does not parse, any of them may be retired."""
    if not missing:
        return missing
    retired = tables.derived(_retired_ids).get(table.name, IdIndex([]))
    return set() if retired is None else retired.unknown(missing, as_text)


def _retired_ids(tables: Tables) -> dict[str, IdIndex | None]:
    """Returns the retired ids by the name of their table, or None where they cannot be known."""
    names: dict[str, list[Id | None]] = {}
    by_spelling: set[str] = set()
    for use in tables.uses_as("retires"):
        for target in use.reference.targets:
            names.setdefault(target, []).extend(use.resolved.column.names)
            if use.resolved.as_text or any(one.index.matching.by_spelling for one in use.resolved.namespaces):
                by_spelling.add(target)
    retired: dict[str, IdIndex | None] = {}
    for target, own in names.items():
        matching = tables.tables[target].matching
        retired[target] = IdIndex(
            own, matching._replace(by_spelling=True) if target in by_spelling else matching
        )
    for file in tables.files:
        if file.is_held_back:
            retiring = (reference for reference in file.table.references if reference.role == "retires")
            retired.update((target, None) for reference in retiring for target in reference.targets)
    return retired


def _real_records(file: LinkedFile, names: set[Id]) -> dict[Id, Record]:
    """Returns the first record of each of some ids. A template is left out, as no save can hold it."""
    ids, records = file.table_file.ids, dict[Id, Record]()
    for name, index in zip(ids.names, ids.records, strict=True):
        if name in names and index not in file.templates:
            records.setdefault(name, Record(file, index))
    return records


def _may_have_lost_only_their_ids(tables: Tables, scope: Scope, gone: int) -> bool:
    """A record whose id is blank, faulty or misread is reported as that, and is not also called removed."""
    faults = (file.placed(fault) for file in scope.new_changed for fault in file.table_file.id_faults)
    shown = sum(tables.excuses(invalid_shape.name, fault) for fault in faults)
    shown += scope.namespace.hidden if scope.namespace else 0
    return gone <= shown - sum(len(file.table_file.id_faults) for file in scope.old_changed)


def _renames(scope: Scope, gone: dict[Id, Record]) -> dict[Id, Id]:
    released = IdIndex(
        [name for file in scope.old for name in file.table_file.ids.names], scope.table.matching
    )
    come: dict[Id, Record] = {}
    for file in scope.new_changed:
        as_text = scope.as_text or file.table_file.by_spelling
        come |= _real_records(file, released.unknown(file.table_file.ids.names, as_text))
    return likely_renames(_traits(gone), _traits(come)) if come else {}


def _traits(records: dict[Id, Record]) -> dict[Id, set[Hashable]]:
    return {
        name: traits_of(file.table_file.records.values[index], file.table.id_keys)
        for name, (file, index) in records.items()
    }
