"""Sets each stable table's released files against today's."""

from collections.abc import Iterator
from functools import cached_property

from gdlint.core.finding import Id
from gdlint.core.symbols import Namespace
from gdlint.tables.declare.table import Table
from gdlint.tables.history.likeness import pair_alike
from gdlint.tables.history.release import Release
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.model import Tables


class Scope:
    """The files, then and now, in which an id means one thing. With `scope = "file"` there is just one."""

    def __init__(self, table: Table, release: Release, old: list[LinkedFile], new: list[LinkedFile]) -> None:
        self.table = table
        self.release = release
        self.old = old
        self.new = new
        self.old_paths = {file.file_path for file in old}
        self.new_by_path = {file.file_path: file for file in new}
        self.namespace: Namespace | None = new[0].namespace if new else None
        self.as_text = any(file.table_file.by_spelling or file.table is not table for file in old)
        """Whether the released ids match by their spelling."""

    @cached_property
    def old_changed(self) -> list[LinkedFile]:
        return _not_among(self.old, self.new)

    @cached_property
    def new_changed(self) -> list[LinkedFile]:
        return _not_among(self.new, self.old)

    def find(self, released_id: Id) -> int | None:
        """Returns the number of the record that has an id today, or has it as an alias."""
        return self.namespace.find(released_id, self.as_text) if self.namespace else None


def scopes_of(tables: Tables) -> list[Scope]:
    """Returns none for a table whose ids cannot all be read today, as a missing one could be among them."""
    release = tables.release
    if release is None:
        return []
    release.link(list(tables.tables.values()), tables.context)
    scopes: list[Scope] = []
    for table in tables.tables.values():
        if not (table.stability.keeps_ids and table.has_files):
            continue
        old = release.files_of(table)
        new = [file for file in tables.files_of[table] if not file.table_file.is_translation]
        scopes += (
            _by_file(table, release, old, new) if table.is_file_scoped else [Scope(table, release, old, new)]
        )
    return [scope for scope in scopes if scope.namespace is None or scope.namespace.complete]


def _by_file(table: Table, release: Release, old: list[LinkedFile], new: list[LinkedFile]) -> Iterator[Scope]:
    """A file that has gone is set against a new one with much the same ids, as that is a rename."""
    old_paths, by_path = {file.file_path for file in old}, {file.file_path: file for file in new}
    gone = [file for file in old if file.file_path not in by_path]
    come = [file for file in new if file.file_path not in old_paths]
    renames = pair_alike(_spellings(gone), _spellings(come))
    may_be_any = any(file.is_held_back for file in come)
    for file in old:
        if successor := renames.get(file) or by_path.get(file.file_path):
            yield Scope(table, release, [file], [successor])
        elif not may_be_any:
            yield Scope(table, release, [file], [])


def _spellings(files: list[LinkedFile]) -> dict[LinkedFile, set[object]]:
    return {file: set(map(str, file.table_file.ids.names)) for file in files}


def _not_among(files: list[LinkedFile], others: list[LinkedFile]) -> list[LinkedFile]:
    shared = {other.table_file for other in others}
    return [file for file in files if file.table_file not in shared]
