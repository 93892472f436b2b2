"""Reads a project's tables as one commit has them.

They are read with today's settings. But the settings may have followed a file that was since renamed,
deleted or laid out anew, and then they would find nothing. Such a file is read as it was declared then.
"""

from collections.abc import Collection
from functools import cached_property

from gdlint.core.globs import Glob
from gdlint.engine.file import File
from gdlint.language.message import Message
from gdlint.project.file_paths import shown
from gdlint.project.history.object_ids import is_stored_as
from gdlint.project.own_files import BASELINE_FILE
from gdlint.project.settings_finder import SettingsFinder
from gdlint.project.sources.revision import Revision
from gdlint.project.sources.source import FileSource
from gdlint.settings.settings import Settings
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.table_file import TableFile


class Snapshot:
    def __init__(self, revision: Revision, settings: Settings, today: FileSource) -> None:
        self._revision = revision
        self._settings = settings
        self._today = today

    def file_paths(self, tables: Collection[Table]) -> set[str]:
        found = {file_path for table in tables for file_path in self._files_of(table, self._settings)}
        for table in tables:
            if self._former_settings and (former := self._former_table(table)):
                then = self._files_of(
                    former, self._former_settings if table.stability.keeps_ids else self._settings
                )
                found.update(path for path in then if self._is_lost_to(table, path))
        return found

    def matches(self, glob: Glob) -> list[str]:
        return [path for path in self._stored(glob) if not self._settings.excludes(path)]

    def holds(self, file_path: str, data: bytes | str) -> bool:
        """Returns whether the commit has a file with just these contents."""
        return self._revision.is_file(file_path) and is_stored_as(data, self._revision.stamp(file_path))

    def read(self, file_path: str) -> File:
        """Raises `UserError` if the clone lacks the file's contents."""
        file = self._revision.file(file_path, self._settings)
        if self._former_settings is None or not (unread := self._unread_tables(file)):
            return file
        former = self._revision.file(file_path, self._former_settings)
        # A file that today's settings do not name at all is taken even if it is broken, so that this is said.
        better = [
            one for one in former.tables if one.table.name in unread and (_is_read(one) or not file.tables)
        ]
        replaced = {one.table.name for one in better}
        file.tables = [*(one for one in file.tables if one.table.name not in replaced), *better]
        return file

    def _unread_tables(self, file: File) -> set[str]:
        """Returns the names of the tables that had the file then, and find no records in it today.

        A file in which another table now finds records has changed hands, and so is left to that table.
        """
        is_claimed = any(map(_is_read, file.tables))
        unread = {
            one.table.name for one in file.tables if not _is_read(one) and (one.records or not is_claimed)
        }
        if not is_claimed:
            unread.update(one.name for one in self._settings.tables if self._is_lost_to(one, file.file_path))
        formers = (self._former_table(table) for table in self._settings.tables if table.name in unread)
        return {former.name for former in formers if former and former.match(file.file_path)}

    def _is_lost_to(self, table: Table, file_path: str) -> bool:
        """A stable table loses a file's ids just as much if the settings only stop reading the file."""
        return table.stability.keeps_ids or not self._today.is_file(file_path)

    def _files_of(self, table: Table, settings: Settings) -> list[str]:
        return [
            file_path
            for entry in table.globs
            for file_path in self._stored(entry.glob)
            if entry.is_base or not settings.excludes(file_path)
        ]

    def _stored(self, glob: Glob) -> list[str]:
        return [
            path for path in self._revision.stored_matches(glob) if not path.endswith(f"/{BASELINE_FILE}")
        ]

    def _former_table(self, table: Table) -> Table | None:
        """One whose id had other fields was another table in all but name."""
        if self._former_settings is None or any(field.captures for field in table.stability.fields):
            return None
        for former in self._former_settings.tables:
            if former.name == table.name and former.has_files and table.has_files:
                return former if len(former.id_fields) == len(table.id_fields) else None
        return None

    @cached_property
    def _former_settings(self) -> Settings | None:
        """It is None if they were missing, bad, or the same as today's."""
        settings, document = self._settings, self._settings.document
        if not (document and self._revision.is_file(settings.file_path)):
            return None
        if self.holds(settings.file_path, document.text):
            return None
        return SettingsFinder(self._revision, settings.selection, None).load(settings.file_path)


def why_unreadable(file: File, revision_name: str | None) -> Message | None:
    """Returns what to say of a file that does not parse. None names the work tree."""
    broken = [one.document for one in file.tables if one.is_broken]
    if file.kind and file.document.fault:
        broken.append(file.document)
    if not broken:
        return None
    fault = broken[0].fault_in_words(shown(file.file_path))
    if revision_name is None:
        return Message("unjudged, as it does not parse: {fault}", fault=fault)
    return Message(
        "unjudged, as it did not parse at {revision}: {fault}", revision=revision_name, fault=fault
    )


def why_without_a_past(file_paths: Collection[str]) -> Message:
    return Message(
        "unjudged, as git ignores them or they lie outside the repository: {paths}",
        paths=sorted(map(shown, file_paths)),
    )


def _is_read(table_file: TableFile) -> bool:
    return bool(table_file.ids.names if table_file.table.has_id else table_file.records)
