"""Finds and reads the release that a project's stable tables are held to."""

from collections.abc import Mapping
from functools import lru_cache

from gdlint.core.finding import BadSetting
from gdlint.engine.file import File
from gdlint.language.message import Message, UserError
from gdlint.project.git import repository_at
from gdlint.project.history.revisions import Commit, find_commit
from gdlint.project.history.snapshot import Snapshot, why_unreadable, why_without_a_past
from gdlint.project.sources.revision import Revision
from gdlint.project.workspace import Workspace
from gdlint.settings.settings import Settings
from gdlint.tables.extract.table_file import TableFile
from gdlint.tables.history.release import Release, tables_to_read


class LastRelease:
    """Git is asked when this is made, and not again, however the files are then edited."""

    def __init__(self, settings: Settings, files: Mapping[str, File], workspace: Workspace) -> None:
        """Those of today's `files` that have not changed stand for their released selves."""
        self.release: Release | None = None
        self.problem: UserError | None = None
        """This says why there could be no comparison, though there should have been one."""
        self.notes: list[Message] = []
        """They say what was not compared, where that is no fault of today's."""
        self.unjudged: set[str] = set()
        self._settings = settings
        self._commit: Commit | None = None
        try:
            self._commit = released_commit(settings, workspace)
            if self._commit:
                self.release = self._read(self._commit, files, workspace)
            else:
                message = Message(
                    "no tag fits {pattern!r} yet, so there is no release to compare with",
                    pattern=settings.released,
                )
                self.notes.append(message)
        except UserError as error:
            self.problem = self._placed(error)
            self.unjudged = {settings.file_path, *files}

    def is_out_of_date(self, workspace: Workspace) -> bool:
        """Returns whether there is a newer tag, or whether what was missing may have been fetched."""
        try:
            return self.problem is not None or released_commit(self._settings, workspace) != self._commit
        except UserError:
            return True

    def _read(self, commit: Commit, files: Mapping[str, File], workspace: Workspace) -> Release:
        revision = Revision(self._settings.root, commit.object_id)
        snapshot = Snapshot(revision, self._settings, workspace.source)
        tables = tables_to_read(self._settings.tables)
        names = {table.name for table in tables}
        table_files: list[TableFile] = []
        for file_path in sorted(file_paths := snapshot.file_paths(tables)):
            file = files.get(file_path)
            if file is None or not _is_unchanged(file, snapshot):
                file = snapshot.read(file_path)
                if note := why_unreadable(file, commit.name):
                    self.notes.append(note)
                    self.unjudged.add(file_path)
            table_files += [one for one in file.tables if one.table.name in names]
        new = [file for file_path, file in files.items() if file_path not in file_paths]
        self._note_gaps(commit, table_files, new, revision)
        left_out = set(filter(workspace.source.is_file, file_paths.difference(files)))
        return Release(commit.name, table_files, left_out)

    def _note_gaps(
        self, commit: Commit, released: list[TableFile], new: list[File], revision: Revision
    ) -> None:
        """A stable table of which nothing could be read must not look as if it had passed."""
        own = [
            one for file in new for one in file.tables if one.table.stability.keeps_ids and not one.is_base
        ]
        if exports := revision.exports_among({one.file_path for one in own}):
            self.notes.append(why_without_a_past(exports))
        explained = {one.table.name for one in own if one.file_path in exports}
        explained.update(one.table.name for one in released if one.is_broken or one.ids.names)
        stable = (table for table in self._settings.tables if table.stability.keeps_ids and table.has_files)
        if empty := [table.name for table in stable if table.name not in explained]:
            message = Message(
                "there is nothing to compare for {tables!r}, which had no ids at {revision}",
                tables=empty,
                revision=commit.name,
            )
            self.notes.append(message)

    def _placed(self, error: UserError) -> UserError:
        if self._settings.selection.since:
            return error
        return self._settings.error(BadSetting(("released",), error.message, error.help))


def released_commit(settings: Settings, workspace: Workspace) -> Commit | None:
    """Returns None before the first release. Raises `UserError` if git lacks what the settings name."""
    assert settings.released
    return _commit_in_run(settings.root, settings.released, workspace)


@lru_cache(maxsize=1)
def _commit_in_run(folder: str, released: str, workspace: Workspace) -> Commit | None:
    """A run asks more than once, and git is slow to start on Windows."""
    return find_commit(repository_at(folder), released, workspace.options.revision or "HEAD")


def _is_unchanged(file: File, snapshot: Snapshot) -> bool:
    """An asset counts only by its path."""
    return file.is_asset or (file.data is not None and snapshot.holds(file.file_path, file.data))
