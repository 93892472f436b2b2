"""Finds the changes to the designs of a folder from one revision to another, for `gdlint diff`."""

import os
from collections.abc import Iterable
from functools import partial

from gdlint.engine.file import File
from gdlint.language.message import Message
from gdlint.project.history.revisions import Commit
from gdlint.project.history.snapshot import Snapshot, why_unreadable, why_without_a_past
from gdlint.project.own_files import BASELINE_FILE
from gdlint.project.projects import Project
from gdlint.project.sources.revision import Revision
from gdlint.project.workspace import Workspace
from gdlint.settings.settings import Settings
from gdlint.tables.history.diff.fields import FieldChange, field_changes
from gdlint.tables.history.diff.listing import Listing, list_design, list_tables, outside_records
from gdlint.tables.history.diff.records import RecordChange, record_changes
from gdlint.tables.history.values import Sameness


class _Committed:
    """These are a project's files in a commit."""

    def __init__(
        self, commit: Commit, revision: Revision, settings: Settings, workspace: Workspace, folder: str
    ) -> None:
        self.name: str | None = commit.name
        self.revision = revision
        self.snapshot = Snapshot(revision, settings, workspace.source)
        self.file_paths = self.snapshot.file_paths(settings.tables)
        for _, glob in settings.joined:
            self.file_paths.update(self.snapshot.matches(glob))
        found = revision.search(
            folder, lambda inner: not settings.excludes(inner), partial(_may_be_a_kind, settings)
        )
        self.file_paths.update(
            file_path
            for file_path in found
            if workspace.settings_in(os.path.dirname(file_path)) is settings
            and not settings.excludes(file_path)
        )

    def is_unchanged(self, file_path: str, old: "_Committed") -> bool:
        return self.revision.stamp(file_path) == old.revision.stamp(file_path)

    def read(self, file_path: str) -> File:
        return self.snapshot.read(file_path)


class _Working:
    """These are a project's files in the work tree."""

    name = None

    def __init__(self, project: Project, workspace: Workspace) -> None:
        self.file_paths = {*project.linked, *project.single}
        self._settings = project.settings
        self._workspace = workspace

    def is_unchanged(self, file_path: str, old: _Committed) -> bool:
        if not self._settings.opens(file_path):
            return True
        return old.snapshot.holds(file_path, self._workspace.source.content(file_path).data)

    def read(self, file_path: str) -> File:
        return self._workspace.read(file_path, self._settings)


class Diff:
    def __init__(self, workspace: Workspace, folder: str, old: Commit, new: Commit | None) -> None:
        """With no `new`, the work tree is compared. Raises `UserError` if a file cannot be read."""
        self.old = old.name
        self.new = new.name if new else None
        self.changes: list[RecordChange] = []
        self.outside_records: dict[str, list[FieldChange]] = {}
        """This holds, by file, the changes to what a table's file has around its records."""
        self.notes: list[Message] = []
        """They say why each of the `unjudged` files was not compared."""
        self.unjudged: set[str] = set()
        self.inputs = set(workspace.inputs)
        self.has_tables = False
        old_revision = Revision(folder, old.object_id)
        new_revision = Revision(folder, new.object_id) if new else None
        for project in workspace.projects([folder]):
            settings = project.settings
            self.inputs.update(project.linked, project.reported, workspace.inputs)
            self.has_tables = self.has_tables or bool(settings.tables)
            before = _Committed(old, old_revision, settings, workspace, folder)
            if new and new_revision:
                self._compare(before, _Committed(new, new_revision, settings, workspace, folder))
            else:
                self._compare(before, _Working(project, workspace))
            if exports := old_revision.exports_among(_own_files(project) - before.file_paths):
                self.notes.append(why_without_a_past(exports))
                self.unjudged |= exports

    def _compare(self, old: _Committed, new: _Committed | _Working) -> None:
        old_listings: list[Listing] = []
        new_listings: list[Listing] = []
        added = new.file_paths - old.file_paths
        if isinstance(new, _Working):
            added -= old.revision.exports_among(added)
        for file_path in sorted(old.file_paths | added):
            is_in_both = file_path in old.file_paths and file_path in new.file_paths
            if is_in_both and new.is_unchanged(file_path, old):
                continue
            before = old.read(file_path) if file_path in old.file_paths else None
            after = new.read(file_path) if file_path in new.file_paths else None
            sides = ((before, old.name), (after, new.name))
            if notes := [note for file, name in sides if file and (note := why_unreadable(file, name))]:
                self.notes.append(notes[-1])
                self.unjudged.add(file_path)
                continue
            old_listings += _listings(before)
            new_listings += _listings(after)
            if before and after and (fields := _changes_outside_records(before, after)):
                self.outside_records[file_path] = fields
        self.changes += record_changes(old_listings, new_listings)


def _may_be_a_kind(settings: Settings, file_path: str) -> bool:
    return settings.may_hold_a_kind(file_path) and os.path.basename(file_path) != BASELINE_FILE


def _own_files(project: Project) -> set[str]:
    """Returns the linked files, without those that are only a base."""
    tables_of = project.settings.tables_of
    return {path for path in project.linked if not any(table.is_base(path) for table in tables_of(path))}


def _listings(file: File | None) -> Iterable[Listing]:
    """A design that is also in a table is shown once, by its kind."""
    if file is None:
        return ()
    if file.kind:
        return list_design(file.kind.name, file.document, file.is_joined)
    return list_tables(file.tables)


def _changes_outside_records(before: File, after: File) -> list[FieldChange]:
    if before.kind or after.kind or not (before.tables and after.tables):
        return []
    # By spelling, a list or a sheet that held only records is as good as none.
    sameness = Sameness(by_spelling=True, text_key=after.document.text_key)
    changes = field_changes(outside_records(before.tables), outside_records(after.tables), sameness)
    return [change for change in changes if not change.is_reordering]
