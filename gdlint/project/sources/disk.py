"""Reads the files on disk, as they are."""

import os
import stat
from collections.abc import Iterable

from gdlint.core.globs import Glob
from gdlint.documents.document import MAX_BYTES
from gdlint.language.message import Message, UserError
from gdlint.project.disk import cannot_read, read_bytes
from gdlint.project.file_paths import shown, spelled_as_on_disk
from gdlint.project.sources.source import PEEK_BYTES, Content, FileSource, IsWanted
from gdlint.project.walk import Listing, walk


class Disk(FileSource):
    """It knows nothing of git, so its search skips no ignored file."""

    def __init__(self) -> None:
        super().__init__()
        self._listings: dict[tuple[str, bool], Listing] = {}

    def is_file(self, file_path: str) -> bool:
        return os.path.lexists(file_path) and not os.path.isdir(file_path)

    def is_folder(self, file_path: str) -> bool:
        return os.path.isdir(file_path)

    def search(self, folder: str, enters: IsWanted, takes: IsWanted) -> Iterable[str]:
        return filter(takes, walk(folder, enters, self.problems))

    def matches(self, glob: Glob) -> list[str]:
        key = glob.folder, glob.is_deep
        if key not in self._listings:
            # Windows would open a folder that is written in another letter case, and Linux would not.
            exists = os.path.isdir(glob.folder) and spelled_as_on_disk(glob.folder) == glob.folder
            found = walk(glob.folder, lambda _: glob.is_deep, self.problems) if exists else ()
            self._listings[key] = Listing(found)
        return list(filter(glob.match, self._listings[key].starting_with(glob.prefix)))

    def read(self, file_path: str) -> bytes:
        return read_bytes(file_path)

    def content(self, file_path: str) -> Content:
        try:
            status = os.stat(file_path)
        except OSError as error:
            raise cannot_read(file_path, error) from None
        if not stat.S_ISREG(status.st_mode):
            raise UserError(Message("{path} is not a regular file", path=shown(file_path)))
        if status.st_size > MAX_BYTES:
            return Content(read_bytes(file_path, PEEK_BYTES), is_too_large=True)
        return Content(read_bytes(file_path))

    def stamp(self, file_path: str) -> object:
        try:
            status = os.stat(file_path)
        except OSError as error:
            return error.errno
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
