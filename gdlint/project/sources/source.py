"""Says what every source of files gives. A file has the same path in each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gdlint.core.globs import Glob
from gdlint.documents.document import MAX_BYTES, Document, UnopenedDocument
from gdlint.documents.formats import open_document
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.engine.file import File
from gdlint.language.message import UserError
from gdlint.settings.settings import Settings

PEEK_BYTES = 2**20
"""So much is read of a file that is past the limit, to tell whether it is a design."""

IsWanted = Callable[[str], bool]


class Content(NamedTuple):
    data: bytes | str
    """It is text if it comes from an editor. Of a file past the limit, it is just the start."""
    is_too_large: bool = False

    @classmethod
    def of(cls, data: bytes | str) -> "Content":
        return cls(data[:PEEK_BYTES], is_too_large=True) if len(data) > MAX_BYTES else cls(data)

    def document(self, file_path: str, reading: Reading) -> Document:
        return open_document(file_path, self.data, reading, is_too_large=self.is_too_large)


class FileSource(ABC):
    """It remembers what it has listed, so each run makes a new one."""

    def __init__(self) -> None:
        self.problems: list[UserError] = []
        """This says what could not be searched."""
        self.warnings: list[UserError] = []
        """This says what went wrong without hiding a finding."""

    @abstractmethod
    def is_file(self, file_path: str) -> bool: ...

    @abstractmethod
    def is_folder(self, file_path: str) -> bool: ...

    @abstractmethod
    def search(self, folder: str, enters: IsWanted, takes: IsWanted) -> Iterable[str]:
        """Returns the files below a folder, without those that git ignores."""

    @abstractmethod
    def matches(self, glob: Glob) -> list[str]:
        """Returns a glob's files, with those that git ignores, as exports often are."""

    @abstractmethod
    def read(self, file_path: str) -> bytes:
        """Returns the bytes of a file, or raises `UserError`."""

    @abstractmethod
    def stamp(self, file_path: str) -> object:
        """Returns something cheap that changes when the file does."""

    def content(self, file_path: str) -> Content:
        return Content.of(self.read(file_path))

    def document(self, file_path: str, reading: Reading = BY_SUFFIX) -> Document:
        return self.content(file_path).document(file_path, reading)

    def file(self, file_path: str, settings: Settings) -> File:
        if not settings.opens(file_path):
            return File(UnopenedDocument(file_path), settings)
        return File(self.document(file_path, settings.reading_of(file_path)), settings)
