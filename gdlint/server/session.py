"""What the features share: the analysis, the buffers, and the way between our places and the client's."""

import posixpath
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from gdlint.documents.document import Location
from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import Offsets, Place
from gdlint.documents.text import TextDocument, decode
from gdlint.engine.outcome import Crash
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import shown
from gdlint.project.own_files import SETTINGS_FILES
from gdlint.server.analysis import Analysis
from gdlint.server.positions import Positions, changed, well_formed
from gdlint.server.rows import RowViews
from gdlint.server.uris import Uris, file_path_of_uri


class Buffer(NamedTuple):
    text: str
    version: int


class Session:
    """Only the worker's thread may use it."""

    def __init__(self, client: LanguageServer, encoding: str) -> None:
        self.client = client
        self.analysis = Analysis(self.report_crash, self._report_problem)
        self.uris = Uris()
        self.rows = RowViews()
        self.buffers: dict[str, Buffer] = {}
        self._encoding = encoding
        self._said: set[str] = set()
        self._positions_in = lru_cache(maxsize=4)(lambda text: Positions(text, encoding))

    def supports(self, capability: str) -> Any:
        value: Any = self.client.client_capabilities
        for field in capability.split("."):
            value = getattr(value, field, None)
        return value

    def open(self, params: lsp.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        self._set_buffer(document.uri, Buffer(well_formed(document.text), document.version))

    def change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if buffer := self.buffers.get(self.uris.file_path_in(document.uri)):
            text = changed(buffer.text, params.content_changes, self._encoding)
            self._set_buffer(document.uri, Buffer(text, document.version))

    def close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        file_path = self.uris.remove_file(params.text_document.uri)
        self.buffers.pop(file_path, None)
        self.analysis.set_buffer(file_path, None)

    def save(self, params: lsp.DidSaveTextDocumentParams) -> None:
        self.analysis.search_again()

    def note_disk_changes(self, params: lsp.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            self.analysis.note_disk_change(file_path_of_uri(change.uri))

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        gone = set(map(file_path_of_uri, removed))
        self.analysis.folders = [folder for folder in self.analysis.folders if folder not in gone]
        self.analysis.folders += [self.uris.add_folder(uri) for uri in added if uri.startswith("file:")]
        self.analysis.search_again()

    def is_settings(self, file_path: str) -> bool:
        """Returns whether a file is settings: a project's own, or one that those extend."""
        if posixpath.basename(file_path) in SETTINGS_FILES:
            return True
        return file_path.endswith(".toml") and file_path in self.analysis.workspace.inputs

    def held_back_by(self, file_path: str) -> Message | None:
        """Returns why nothing can be said about a file, if bad settings or a failed read are the reason."""
        if error := self.analysis.settings_error_of(file_path):
            return Message(
                "the settings have an error, which must be mended first: {reason}", reason=error.message
            )
        group = self.analysis.group_of(file_path)
        return next((problem.message for problem in group.complaints), None) if group else None

    def text(self, file_path: str) -> str:
        """Returns a file's text as it was linted, whatever the disk holds by now."""
        return self.positions(file_path).text.removeprefix("\ufeff")

    def positions(self, file_path: str) -> Positions:
        positions: Positions = self._positions_in(self._text(file_path))
        return positions

    def cursor(self, document: lsp.TextDocumentIdentifier, position: lsp.Position) -> tuple[str, int]:
        """Returns the file and the offset."""
        file_path = self.uris.file_path_in(document.uri)
        return file_path, self.positions(file_path).offset(position)

    def range(self, file_path: str, offsets: Offsets) -> lsp.Range:
        return self.positions(file_path).range(*offsets)

    def location(self, at: Location) -> lsp.Location:
        """In a workbook, the row is the line and the column's number is the character."""
        if at.cell:
            line, character = at.start.line - 1, at.start.column - 1
            marked = lsp.Range(lsp.Position(line, character), lsp.Position(line, character + 1))
        else:
            marked = self.range(at.file, at.offsets)
        return lsp.Location(self.uris.of(at.file), marked)

    def locations(self, unit: Unit, places: Sequence[Place]) -> list[lsp.Location]:
        """Returns where to go for each place. That of a cell is in a copy of its row."""
        by_file: dict[str, list[Place]] = {}
        for place in places:
            by_file.setdefault(place.file, []).append(place)
        found: dict[Place, lsp.Location] = {}
        for file_path, own in by_file.items():
            document = unit.files[file_path].document
            located = [document.locate(place.path) for place in own]
            if any(at.cell for at in located):
                found.update(zip(own, self.rows.show(document, located), strict=True))
            else:
                found.update(zip(own, map(self.location, located), strict=True))
        return [found[place] for place in places]

    def are_as_on_disk(self, file_paths: Iterable[str]) -> bool:
        """Returns whether the unopened among some files still have the text that was linted."""
        for file_path in set(file_paths).difference(self.buffers):
            linted = self._linted_document(file_path)
            try:
                saved = linted and type(linted)(file_path, Path(file_path).read_bytes(), linted.reading)
            except OSError:
                return False
            if linted and saved and saved.text != linted.text:
                return False
        return True

    def refuse_other_encodings(self, edits: dict[str, list[TextEdit]]) -> None:
        """An editor would read an unopened file as Unicode, and so garble one that is not."""
        for file_path, own in edits.items():
            document = None if file_path in self.buffers else self._linted_document(file_path)
            if document is None:
                continue
            text = document.text + "".join(edit.text for edit in own)
            if decode(document.encode(text), "replace") != text:
                message = Message("{path} is not in Unicode, and is not open", path=shown(file_path))
                raise UserError(message, Message("open it in the editor, in its own encoding, and try again"))

    def workspace_edit(self, edits: dict[str, list[TextEdit]]) -> lsp.WorkspaceEdit:
        """It has versions where the client takes them, so that it refuses an edit that came too late."""
        by_file = {
            file_path: [
                lsp.TextEdit(self.range(file_path, Offsets(start, end)), text) for start, end, text in own
            ]
            for file_path, own in edits.items()
        }
        if not self.supports("workspace.workspace_edit.document_changes"):
            return lsp.WorkspaceEdit(
                changes={self.uris.of(file_path): own for file_path, own in by_file.items()}
            )
        return lsp.WorkspaceEdit(
            document_changes=[
                lsp.TextDocumentEdit(
                    lsp.OptionalVersionedTextDocumentIdentifier(
                        self.uris.of(file_path), self.version(file_path)
                    ),
                    own,
                )
                for file_path, own in by_file.items()
            ]
        )

    def version(self, file_path: str) -> int | None:
        return self.buffers[file_path].version if file_path in self.buffers else None

    def tell(self, level: lsp.MessageType, text: str) -> None:
        """VS Code would make a link of `[text](target)`, which a designer's value could spell."""
        self.client.window_show_message(lsp.ShowMessageParams(level, text.replace("](", "] (")))

    def report_crash(self, crash: Crash) -> None:
        if self._is_news(crash.reason):
            complaint = crash.complaint(shown(crash.file))
            text = explained(complaint.message, complaint.help)
            self.client.window_log_message(lsp.LogMessageParams(lsp.MessageType.Error, text))
            self.tell(lsp.MessageType.Error, text)

    def _report_problem(self, error: UserError) -> None:
        if self._is_news(text := explained(error.message, error.help)):
            self.tell(lsp.MessageType.Warning, text)

    def _is_news(self, text: str) -> bool:
        is_news = text not in self._said
        self._said.add(text)
        return is_news

    def _set_buffer(self, uri: str, buffer: Buffer) -> None:
        file_path = self.uris.add_file(uri)
        self.buffers[file_path] = buffer
        self.analysis.set_buffer(file_path, buffer.text)

    def _text(self, file_path: str) -> str:
        if file_path in self.buffers:
            return self.buffers[file_path].text
        if document := self._linted_document(file_path):
            return document.text
        if self.analysis.unit_of(file_path):
            return ""
        try:
            return decode(self.analysis.workspace.bytes_of(file_path), "replace")
        except UserError:
            return ""

    def _linted_document(self, file_path: str) -> TextDocument | None:
        if not (group := self.analysis.group_of(file_path)):
            return None
        if file_path in group.settings.documents:
            return group.settings.documents[file_path]
        file = group.unit(self.analysis.workspace).files.get(file_path)
        return file.document if file and isinstance(file.document, TextDocument) else None


def explained(message: Message, help: Message | None) -> str:
    return str(Message("{message}\nhelp: {help}", message=message, help=help) if help else message)
