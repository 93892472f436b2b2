"""What the features share: the analysis, the buffers, and the way between our places and the client's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import Offsets
from gdlint.documents.text import TextDocument, decode
from gdlint.engine.outcome import Crash
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import shown
from gdlint.server.analysis import Analysis
from gdlint.server.positions import Positions, changed, well_formed
from gdlint.server.uris import Uris, name_in


class Buffer(NamedTuple):
    text: str
    version: int


class Session:
    """Only the worker's thread may use it."""

    def __init__(self, client: LanguageServer, encoding: str) -> None:
        self.client = client
        self.analysis = Analysis(self.report_crash, self._report_problem)
        self.uris = Uris()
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
        if buffer := self.buffers.get(name_in(document.uri)):
            text = changed(buffer.text, params.content_changes, self._encoding)
            self._set_buffer(document.uri, Buffer(text, document.version))

    def close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        self.buffers.pop(name := name_in(params.text_document.uri), None)
        self.analysis.set_buffer(name, None)

    def save(self, params: lsp.DidSaveTextDocumentParams) -> None:
        self.analysis.search_again()

    def note_disk_changes(self, params: lsp.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            self.analysis.note_disk_change(name_in(change.uri))

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        gone = set(map(name_in, removed))
        self.analysis.folders = [name for name in self.analysis.folders if name not in gone]
        self.analysis.folders += [self.uris.add_folder(uri) for uri in added if uri.startswith("file:")]
        self.analysis.search_again()

    def positions(self, name: str) -> Positions:
        positions: Positions = self._positions_in(self._text(name))
        return positions

    def cursor(self, document: lsp.TextDocumentIdentifier, position: lsp.Position) -> tuple[str, int]:
        """The file's name and the offset."""
        name = name_in(document.uri)
        return name, self.positions(name).offset(position)

    def range(self, name: str, offsets: Offsets) -> lsp.Range:
        return self.positions(name).range(*offsets)

    def location(self, name: str, offsets: Offsets) -> lsp.Location:
        return lsp.Location(self.uris.of(name), self.range(name, offsets))

    def workspace_edit(self, edits: dict[str, list[TextEdit]]) -> lsp.WorkspaceEdit:
        """With versions, where the client takes them, so that it refuses an edit that came too late."""
        by_name = {
            name: [lsp.TextEdit(self.range(name, Offsets(start, end)), text) for start, end, text in some]
            for name, some in edits.items()
        }
        if not self.supports("workspace.workspace_edit.document_changes"):
            return lsp.WorkspaceEdit(changes={self.uris.of(name): some for name, some in by_name.items()})
        return lsp.WorkspaceEdit(
            document_changes=[
                lsp.TextDocumentEdit(
                    lsp.OptionalVersionedTextDocumentIdentifier(self.uris.of(name), self.version(name)), some
                )
                for name, some in by_name.items()
            ]
        )

    def version(self, name: str) -> int | None:
        return self.buffers[name].version if name in self.buffers else None

    def report_crash(self, crash: Crash) -> None:
        if self._is_news(crash.reason):
            complaint = crash.complaint(shown(crash.file))
            text = explained(complaint.message, complaint.help)
            self.client.window_log_message(lsp.LogMessageParams(lsp.MessageType.Error, text))
            self.client.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, text))

    def _report_problem(self, error: UserError) -> None:
        if self._is_news(text := explained(error.message, error.help)):
            self.client.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, text))

    def _is_news(self, text: str) -> bool:
        is_news = text not in self._said
        self._said.add(text)
        return is_news

    def _set_buffer(self, uri: str, buffer: Buffer) -> None:
        self.buffers[name := self.uris.add_file(uri)] = buffer
        self.analysis.set_buffer(name, buffer.text)

    def _text(self, name: str) -> str:
        """As it was linted, whatever the disk holds by now."""
        if name in self.buffers:
            return self.buffers[name].text
        if group := self.analysis.group_of(name):
            if name == group.settings.file_path and group.settings.document:
                return group.settings.document.text
            if file := group.unit(self.analysis.workspace).files.get(name):
                return file.document.text if isinstance(file.document, TextDocument) else ""
        try:
            return decode(self.analysis.workspace.bytes_of(name), "replace")
        except UserError:
            return ""


def explained(message: Message, help: Message | None) -> str:
    return str(Message("{message}\nhelp: {help}", message=message, help=help) if help else message)
