"""Parses workbooks on other cores before their turn comes, as their reader lets other threads run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from gdlint.documents.document import Document
from gdlint.documents.formats import format_of
from gdlint.language.message import UserError
from gdlint.project.sources.source import Content, FileSource
from gdlint.settings.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future

_MOST_THREADS = 4


class ReadAhead:
    def __init__(self, source: FileSource) -> None:
        self._source = source
        self._started: dict[str, tuple[Content, Document, Future[None]]] = {}

    @contextmanager
    def of(self, file_paths: list[str], settings: Settings) -> Iterator[None]:
        """Only the parsing is done in the threads, so a source need not be safe for them."""
        wanted = [file_path for file_path in file_paths if _is_worth_it(file_path, settings)]
        if len(wanted) < 2:
            yield
            return
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        try:
            for file_path in wanted:
                with suppress(UserError):  # It is raised again in the file's turn.
                    content, document = self.opened(file_path, settings)
                    self._started[file_path] = content, document, pool.submit(document.parse)
            yield
        finally:
            self._started.clear()
            pool.shutdown(cancel_futures=True)

    def opened(self, file_path: str, settings: Settings) -> tuple[Content, Document]:
        """Returns a file's content and its document, which may be parsed already."""
        if file_path in self._started:
            content, document, parsing = self._started.pop(file_path)
            parsing.result()
            return content, document
        content = self._source.content(file_path)
        return content, content.document(file_path, settings.reading_of(file_path))


def _is_worth_it(file_path: str, settings: Settings) -> bool:
    return format_of(file_path).parses_in_parallel and any(
        table.reads_values for table in settings.tables_of(file_path)
    )
