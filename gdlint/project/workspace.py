"""A workspace is what one run reads through: its source of files, and the settings found there."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from gdlint.documents.document import Document
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.engine.file import File
from gdlint.project.emptied import Past, is_blank
from gdlint.project.file_paths import file_path_of
from gdlint.project.git import Repository, repository_of
from gdlint.project.links import Links
from gdlint.project.projects import Project, ProjectSearch
from gdlint.project.read_ahead import ReadAhead
from gdlint.project.settings_finder import SettingsFinder
from gdlint.project.sources.source import FileSource
from gdlint.project.sources.unsaved import Unsaved
from gdlint.project.sources.work_tree import WorkTree
from gdlint.settings.settings import Selection, Settings


class Options(NamedTuple):
    config: str | None = None
    """This is one settings file for every file, in place of the nearest."""
    selection: Selection = Selection()
    tracked: bool = False
    """With this, only the files that git tracks exist."""
    staged: bool = False
    """With this, a commit's hook reads tracked files as they will be committed."""
    revision: str | None = None
    """This commit is read in place of the work tree."""
    earlier_revision: str = "HEAD"
    """This commit shows what a blank file used to be."""
    deleted: frozenset[str] = frozenset()
    """A commit changes these files, which are not on disk. It is no error to ask for them."""
    uses_cache: bool = False

    @property
    def is_for_commit(self) -> bool:
        return self.tracked or self.revision is not None


class Workspace:
    def __init__(self, options: Options, unsaved: Mapping[str, bytes | str] | None = None) -> None:
        self.options = options
        self.unsaved = {} if unsaved is None else unsaved
        """These contents stand in for what is saved."""
        self.source: FileSource = Unsaved(_saved_source(options), self.unsaved)
        self.finder = SettingsFinder(self.source, options.selection, options.config)
        self.problems = self.source.problems
        """These tell of unreadable paths and bad settings. The rest is still linted."""
        self.inputs = self.finder.inputs
        """These are the settings files that were read, and the files that those name."""
        self.read_ahead = ReadAhead(self.source)
        self._past = Past(options.earlier_revision)

    def projects(self, file_paths: Collection[str]) -> list[Project]:
        """Returns what to lint for some files and folders."""
        search = ProjectSearch(
            self.source, self.finder, deleted=self.options.deleted, is_for_commit=self.options.is_for_commit
        )
        return search.find(file_paths)

    def settings_in(self, folder: str) -> Settings | None:
        """Returns the settings for a folder's files, or None if they are bad."""
        return self.finder.settings_in(folder)

    def linked_files(self, settings: Settings, source: FileSource) -> set[str]:
        return Links(settings, source).file_paths

    def read(self, file_path: str, settings: Settings, earlier: File | None = None) -> File:
        """Raises `UserError` if the file cannot be read."""
        if not settings.opens(file_path):
            return self.source.file(file_path, settings)
        content, document = self.read_ahead.opened(file_path, settings)
        if earlier:
            document.follow(earlier.document)
        file = self._past.file_of_blank(document, settings) if is_blank(content) else File(document, settings)
        if file.tables and (settings.released or self.options.uses_cache):
            file.data = content.data
        return file

    def document(self, file_path: str, reading: Reading = BY_SUFFIX) -> Document:
        return self.source.document(file_path, reading)

    def bytes_of(self, file_path: str) -> bytes:
        return self.source.read(file_path)


def _saved_source(options: Options) -> FileSource:
    if not options.is_for_commit:
        return WorkTree()
    from gdlint.project.sources.revision import Revision
    from gdlint.project.sources.tracked import Tracked
    from gdlint.project.sources.tree import tree_of_index

    here = file_path_of(".")
    if options.revision:
        return Revision(here, options.revision, prefers_disk=True)
    root = repository_of(here)
    if options.staged and root and (repository := Repository(root)).hook_index:
        return Tracked(tree_of_index(repository, is_staged=True))
    return Tracked()
