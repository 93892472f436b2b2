"""Finds which baseline holds for a file."""

from gdlint.language.message import UserError
from gdlint.project.baseline import Baseline
from gdlint.project.file_paths import file_path_of, folders_above, joined
from gdlint.project.git import repository_of
from gdlint.project.own_files import BASELINE_FILE
from gdlint.project.settings_finder import not_obeyed
from gdlint.project.sources.disk import Disk
from gdlint.project.sources.source import FileSource
from gdlint.project.sources.work_tree import WorkTree
from gdlint.settings.settings import Settings


class Baselines:
    def __init__(
        self, source: FileSource, earlier: "Baselines | None" = None, *, updating: bool = False
    ) -> None:
        """A baseline whose file is as `earlier` read it stays the same object."""
        self.updating = updating
        """This says whether they accept every finding, so as to record it."""
        self.loaded: dict[str, Baseline] = {}
        """They are listed by file. A bad one accepts nothing."""
        self.errors: dict[str, UserError] = {}
        # An update starts from the file that it will replace, be that tracked or not.
        self._source = WorkTree() if updating else source
        self._data: dict[str, bytes | None] = {}
        self._earlier = (
            {path: (data, earlier.loaded[path]) for path, data in earlier._data.items()} if earlier else {}
        )
        self._by_folder: dict[str, str] = {}

    def of(self, settings: Settings, folder: str) -> Baseline:
        """Files without settings may lie in several repositories, and so have several baselines."""
        file_path = joined(settings.root, BASELINE_FILE) if settings.root else self._without_settings(folder)
        if file_path not in self.loaded:
            try:
                self.loaded[file_path] = self._load(file_path)
            except UserError as error:
                self.errors[file_path] = error
                self.loaded[file_path] = Baseline(file_path, None)
        return self.loaded[file_path]

    def _without_settings(self, folder: str) -> str:
        """Returns the one at the repository's root, else the nearest, else one in the working folder."""
        if folder not in self._by_folder:
            if root := repository_of(folder):
                self._by_folder[folder] = joined(root, BASELINE_FILE)
            else:
                candidates = (joined(above, BASELINE_FILE) for above in folders_above(folder))
                nearest = next(filter(self._source.is_file, candidates), None)
                self._by_folder[folder] = nearest or file_path_of(BASELINE_FILE)
        return self._by_folder[folder]

    def _load(self, file_path: str) -> Baseline:
        data = self._source.read(file_path) if self._source.is_file(file_path) else None
        if data is None and Disk().is_file(file_path):
            self._source.warnings.append(not_obeyed(file_path))
        earlier_data, baseline = self._earlier.get(file_path, (None, None))
        if baseline is None or earlier_data != data:
            baseline = Baseline(file_path, data, self.updating)
        self._data[file_path] = data
        return baseline
