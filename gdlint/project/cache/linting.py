"""Lints a project's linked files, but for the clusters that are known to be clean still.

A cluster stays clean while its files are the same, byte for byte, and no id that it mentions has come or
gone. The others are linted as a smaller project, which has just the ids of the tables that they refer to.
Whatever is in doubt makes the run a whole one, so the cache can change no result.
"""

from contextlib import suppress
from typing import TYPE_CHECKING

from gdlint.core.symbols import UNKNOWN_REFERENCE
from gdlint.engine.file import File
from gdlint.engine.outcome import Outcome
from gdlint.language.message import UserError
from gdlint.project.cache.clusters import Cluster, clusters_of
from gdlint.project.cache.remembered import Remembered, ids_of, manner_of
from gdlint.project.cache.store import Store, digest, program_digest
from gdlint.project.emptied import is_blank
from gdlint.project.group import Group, Verdict
from gdlint.project.links import is_joined
from gdlint.project.workspace import Workspace
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_tables import LinkedTables

if TYPE_CHECKING:
    from gdlint.project.history.released import LastRelease

_IN_SETTINGS = ()
"""This names the share of the findings that lie in the settings, which belong to no one cluster."""


class CachedLinting:
    def __init__(self, whole: Group, workspace: Workspace) -> None:
        self._whole, self._workspace, self._settings = whole, workspace, whole.settings
        self._clusters = clusters_of(whole.settings, whole.file_paths)
        self._joined = {one for one in whole.file_paths if is_joined(one, whole.settings)}
        self._store = Store(repr((whole.settings.file_path, self._rules_asked_for())))
        self._commit = self._released_commit()
        self._key = self._key_of_run()
        self._files: dict[str, File] = {}
        """An earlier pass has read these in full."""
        self._saved = self._load()

    def lint(self) -> Verdict:
        settled = {one: self._saved[one.name] for one in self._clusters if self._is_unchanged(one)}
        group, verdict = self._lint_all_but(settled)
        if _is_complete(group, verdict):
            self._save(settled, group, verdict.outcome)
        self._whole.last_release = group.last_release or self._missing_release()
        for remembered in settled.values():
            verdict.outcome.add(remembered.outcome())
        if self._whole.reported >= self._whole.file_paths:
            return verdict
        asked = {*self._whole.reported, *self._settings.documents}
        share = verdict.outcome.shares(asked.__contains__)[True]
        share.unjudged, share.crashes = verdict.outcome.unjudged, verdict.outcome.crashes
        return verdict._replace(outcome=share)

    def _lint_all_but(self, settled: dict[Cluster, Remembered]) -> tuple[Group, Verdict]:
        """Takes out of `settled` each cluster that turns out to need linting after all."""
        homes: set[Table] = set()
        while True:
            group = self._group(settled, homes)
            verdict = group.lint(self._workspace)
            if not settled:
                return group, verdict
            if self._is_in_doubt(settled, group, verdict):
                settled.clear()
                continue
            disturbed = self._disturbed(settled, group) | self._badly_lent(settled, group)
            more_homes = _homes_of_unknown_names(settled, verdict.outcome) - homes
            if not (disturbed or more_homes):
                return group, verdict
            homes |= more_homes
            for cluster in disturbed:
                del settled[cluster]

    def _is_in_doubt(self, settled: dict[Cluster, Remembered], group: Group, verdict: Verdict) -> bool:
        """Returns whether the smaller project may have been judged otherwise than the whole would be."""
        if not _is_complete(group, verdict) or _was_changed_meanwhile(settled, group):
            return True
        # With no file of any table there is no design, so nothing has looked at the tables that lost theirs.
        lacks_design = len(settled) < len(self._clusters) and self._model(group) is None
        return lacks_design or _IN_SETTINGS in self._shares(verdict.outcome)

    def _group(self, settled: dict[Cluster, Remembered], homes: set[Table]) -> Group:
        """Returns the files of the other clusters, with those of the tables whose ids they need."""
        linted = [cluster for cluster in self._clusters if cluster not in settled]
        own = {table for cluster in linted for table in cluster.tables}
        lenders = homes.union(*(cluster.targets for cluster in linted)) - own
        tables = [
            one if one in own else one.only_ids()
            for one in self._settings.tables
            if one in own or one in lenders
        ]
        settings = self._settings.with_tables(tables) if settled else self._settings
        reported = self._joined.union(*(cluster.file_paths for cluster in linted))
        lent = (cluster.file_paths for cluster in settled if not lenders.isdisjoint(cluster.tables))
        file_paths = {one for own in lent for one in own if settings.tables_of(one)} | reported
        group = Group(settings, file_paths, {settings.file_path, *reported}, self._whole.accepted)
        group.files.update(self._files)
        group.unread.difference_update(self._files)
        group.unit(self._workspace)
        self._files = {one: file for one, file in group.files.items() if one in reported}
        return group

    def _disturbed(self, settled: dict[Cluster, Remembered], group: Group) -> set[Cluster]:
        """Returns the settled clusters that mention an id which has come or gone."""
        disturbed: set[Cluster] = set()
        for cluster in (cluster for cluster in self._clusters if cluster not in settled):
            for table in cluster.tables:
                users = [user for user in settled if table in user.targets]
                if not users:
                    continue
                before, tables = self._saved.get(cluster.name), self._model(group)
                if not (before and tables) or before.manners[table.name] != manner_of(tables, table):
                    disturbed.update(users)
                elif changed := before.ids_in(table).symmetric_difference(ids_of(tables, table)):
                    disturbed.update(user for user in users if settled[user].mentions_any(table, changed))
        return disturbed

    def _badly_lent(self, settled: dict[Cluster, Remembered], group: Group) -> set[Cluster]:
        """Returns the settled clusters whose ids rest on more than was read, as those that are given do."""
        tables = self._model(group)
        return {
            cluster
            for cluster, remembered in settled.items()
            for name in remembered.ids
            if tables and name in tables.tables and not remembered.is_true_of(tables, tables.tables[name])
        }

    def _shares(self, outcome: Outcome) -> dict[object, Outcome]:
        """Returns what was found in each cluster, by its name, and in the settings."""
        cluster_of = {
            file_path: cluster.name for cluster in self._clusters for file_path in cluster.file_paths
        }
        return outcome.shares(
            lambda one: _IN_SETTINGS if one in self._settings.documents else cluster_of.get(one)
        )

    def _save(self, settled: dict[Cluster, Remembered], group: Group, outcome: Outcome) -> None:
        tables = self._model(group)
        if not tables:
            return
        kept = {cluster.name: remembered for cluster, remembered in settled.items()}
        shares = self._shares(outcome)
        for cluster in (cluster for cluster in self._clusters if cluster not in settled):
            share, digests = shares[cluster.name], None
            if not (share.diagnostics or _IN_SETTINGS in shares) and cluster.file_paths.isdisjoint(
                self._joined
            ):
                digests = {one: _digest_of(group.files[one]) for one in cluster.file_paths}
            with suppress(TypeError):
                kept[cluster.name] = Remembered.of(cluster, digests, tables, share)
        if kept != self._saved:
            lines = (line for remembered in kept.values() for line in remembered.lines())
            self._store.save([self._key.encode(), *lines])

    def _load(self) -> dict[str, Remembered]:
        lines = iter(self._store.load())
        if next(lines, None) != self._key.encode():
            return {}
        clusters = [Remembered.from_lines(line, lines) for line in lines]
        return {next(iter(remembered.ids)): remembered for remembered in clusters}

    def _model(self, group: Group) -> LinkedTables | None:
        design = group.unit(self._workspace).tables
        return design.model if design else None

    def _is_unchanged(self, cluster: Cluster) -> bool:
        remembered = self._saved.get(cluster.name)
        if (
            remembered is None
            or remembered.digests is None
            or remembered.digests.keys() != cluster.file_paths
        ):
            return False
        try:
            return all(
                self._digest_now(file_path) == saved for file_path, saved in remembered.digests.items()
            )
        except UserError:
            return False

    def _digest_now(self, file_path: str) -> str | None:
        """Returns None for a blank file, whose findings depend on what git has."""
        if not self._settings.opens(file_path):
            return ""
        content = self._workspace.source.content(file_path)
        return None if content.is_too_large or is_blank(content) else digest(content.data)

    def _released_commit(self) -> object:
        """Returns the commit that stable tables are held to, or why there is none."""
        if not self._whole.is_held_to_a_release():
            return False
        from gdlint.project.history.released import released_commit

        try:
            return released_commit(self._settings, self._workspace)
        except UserError as error:
            return error.message.template

    def _missing_release(self) -> "LastRelease | None":
        """That there is no release yet is said even if no stable table was linted."""
        if self._commit is not None:
            return None
        from gdlint.project.history.released import LastRelease

        return LastRelease(self._settings, {}, self._workspace)

    def _rules_asked_for(self) -> list[list[str]]:
        selection = self._settings.selection
        return [sorted(rule_names) for rule_names in (selection.select, selection.ignore)]

    def _key_of_run(self) -> str:
        """Returns a digest of all that findings rest on, apart from the linked files themselves."""
        layers = [(one.file_path, one.text) for one in self._settings.documents.values()]
        baseline = list(self._whole.accepted.counts.items())
        named = sorted(self._settings.named_files.items())
        return digest(repr((program_digest(), layers, named, baseline, self._commit)))


def _is_complete(group: Group, verdict: Verdict) -> bool:
    release = group.last_release
    if release and release.release and release.notes:
        return False
    return not (verdict.problems or verdict.outcome.crashes or verdict.outcome.unjudged)


def _digest_of(file: File) -> str:
    """Returns that of the very bytes that were linted."""
    return "" if file.data is None else digest(file.data)


def _was_changed_meanwhile(settled: dict[Cluster, Remembered], group: Group) -> bool:
    saved = (pair for remembered in settled.values() for pair in (remembered.digests or {}).items())
    return any(one in group.files and _digest_of(group.files[one]) != old for one, old in saved)


def _homes_of_unknown_names(settled: dict[Cluster, Remembered], outcome: Outcome) -> set[Table]:
    """Returns the tables that have a name which is unknown elsewhere, as its message says so."""
    names = {found.subject for found in outcome.diagnostics if found.rule == UNKNOWN_REFERENCE}
    if not names:
        return set()
    pairs = ((table, remembered) for cluster, remembered in settled.items() for table in cluster.tables)
    return {table for table, remembered in pairs if not names.isdisjoint(remembered.ids_in(table))}
