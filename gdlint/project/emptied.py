"""A design that a crash or a bad save has left blank has no keys to be known by, so git is asked."""

import os
import re
from contextlib import suppress
from functools import cache

from gdlint.documents.document import Document, SyntaxFault
from gdlint.documents.paths import Offsets
from gdlint.engine.file import File
from gdlint.language.message import Message, UserError
from gdlint.project.git import real_folder, repository_of
from gdlint.project.sources.source import Content, FileSource
from gdlint.settings.settings import Settings

_BLANK_BYTES = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\0\s]*+")
_BLANK_TEXT = re.compile(r"[\0\s\ufeff]*+")


def is_blank(content: Content) -> bool:
    if isinstance(content.data, str):
        return _BLANK_TEXT.fullmatch(content.data) is not None
    return _BLANK_BYTES.fullmatch(content.data) is not None


class Past:
    """These are the files as an earlier revision has them."""

    def __init__(self, revision: str) -> None:
        self._revision = revision
        self._source_at = cache(self._open)

    def file_of_blank(self, document: Document, settings: Settings) -> File:
        """Returns the file of a blank document, with a syntax error if it used to hold a design."""
        earlier = self._design_at(document.file_path, settings)
        if earlier is None:
            return File(document, settings)
        document.fault = SyntaxFault(
            Offsets(0, 0),
            Message("the file is empty or holds only zero bytes, but it was a design when last committed"),
            Message("restore it from git, or delete it"),
        )
        file = File(document, settings)
        file.kind = file.kind or earlier.kind
        return file

    def _design_at(self, file_path: str, settings: Settings) -> File | None:
        root = repository_of(real_folder(os.path.dirname(file_path)))
        source = self._source_at(root) if root else None
        with suppress(UserError):
            if source and source.is_file(file_path) and not is_blank(source.content(file_path)):
                file = source.file(file_path, settings)
                if file.kind or any(table.reads_values for table in settings.tables_of(file_path)):
                    return file
        return None

    def _open(self, root: str) -> FileSource | None:
        """Returns None where there is no git, or no commit yet."""
        from gdlint.project.sources.revision import Revision

        with suppress(UserError):
            return Revision(root, self._revision)
        return None
