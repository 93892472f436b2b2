"""Lets contents stand in for another source's files: an editor's buffers, standard input, or fixes."""

from collections.abc import Iterable, Mapping

from gdlint.core.globs import Glob
from gdlint.project.sources.source import Content, FileSource, IsWanted
from gdlint.project.walk import reached_from


class Unsaved(FileSource):
    def __init__(self, saved: FileSource, contents: Mapping[str, bytes | str]) -> None:
        """A buffer is text, so that it is not decoded a second time, in the encoding of the saved file."""
        super().__init__()
        self._saved = saved
        self._contents = contents
        self.problems, self.warnings = saved.problems, saved.warnings

    def is_file(self, file_path: str) -> bool:
        return file_path in self._contents or self._saved.is_file(file_path)

    def is_folder(self, file_path: str) -> bool:
        return file_path not in self._contents and self._saved.is_folder(file_path)

    def search(self, folder: str, enters: IsWanted, takes: IsWanted) -> Iterable[str]:
        return self._saved.search(folder, enters, takes)

    def matches(self, glob: Glob) -> list[str]:
        unsaved = reached_from(glob.folder, filter(glob.match, self._contents), lambda folder: True)
        return list({*self._saved.matches(glob), *unsaved})

    def read(self, file_path: str) -> bytes:
        if (data := self._contents.get(file_path)) is None:
            return self._saved.read(file_path)
        return data.encode() if isinstance(data, str) else data

    def content(self, file_path: str) -> Content:
        data = self._contents.get(file_path)
        return self._saved.content(file_path) if data is None else Content.of(data)

    def stamp(self, file_path: str) -> object:
        return self._contents[file_path] if file_path in self._contents else self._saved.stamp(file_path)
