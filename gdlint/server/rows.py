"""An editor cannot open a workbook, so the rows that it is sent to are written out as text."""

import hashlib
import os
import posixpath
import shutil
import stat
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types as lsp

from gdlint.documents.document import Document, Location
from gdlint.language.message import Message
from gdlint.output.terminal import escape_controls
from gdlint.project.file_paths import shown


class RowViews:
    """Read-only files in a temporary folder, which lasts as long as the server."""

    def __init__(self) -> None:
        self._folder: Path | None = None

    def show(self, document: Document, cells: Sequence[Location]) -> list[lsp.Location]:
        """Returns, for each cell, the line that heads its row in one new file."""
        notice = Message(
            "A copy of rows from {path}. Edit them in the workbook.", path=shown(document.file_path)
        )
        file_name = posixpath.basename(document.file_path)
        lines, headings = [str(notice)], []
        for cell in cells:
            headings.append(len(lines) + 1)
            lines += ["", cell.in_words(file_name)]
            lines += [f"    {name}: {text}" for name, text in document.row_at(cell.path)]
        uri = self._write(f"{file_name}.txt", "".join(f"{escape_controls(line)}\n" for line in lines))
        starts = (lsp.Position(line, 0) for line in headings)
        return [lsp.Location(uri, lsp.Range(start, start)) for start in starts]

    def delete(self) -> None:
        if self._folder:
            for file in self._folder.glob("*/*"):
                file.chmod(stat.S_IWRITE)  # Windows does not delete a read-only file.
            shutil.rmtree(self._folder, ignore_errors=True)

    def _write(self, file_name: str, text: str) -> str:
        if self._folder is None or not os.path.isdir(self._folder):
            self._folder = Path(tempfile.mkdtemp(prefix="gdlint-rows-"))
        data = text.encode(errors="replace")
        file = self._folder / hashlib.sha256(data).hexdigest()[:16] / file_name
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(data)
            file.chmod(stat.S_IREAD)
        return file.as_uri()
