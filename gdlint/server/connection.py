"""Reads the client's messages, and hands each to the worker. Nothing here waits for a lint."""

import json
import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Event
from typing import Any, BinaryIO

from lsprotocol import types as lsp
from pygls import io_
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from gdlint import __version__
from gdlint.language.catalog import language_of, system_language, use_language
from gdlint.language.message import UserError
from gdlint.server import actions, completion, hover, navigation, preview, rename
from gdlint.server.protocol import StrictProtocol
from gdlint.server.session import Session, explained
from gdlint.server.worker import Worker

_CHANGES: dict[str, Callable[[Session, Any], None]] = {
    lsp.TEXT_DOCUMENT_DID_OPEN: Session.open,
    lsp.TEXT_DOCUMENT_DID_CHANGE: Session.change,
    lsp.TEXT_DOCUMENT_DID_SAVE: Session.save,
    lsp.TEXT_DOCUMENT_DID_CLOSE: Session.close,
    lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES: Session.note_disk_changes,
    lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: lambda session, params: session.change_folders(
        [folder.uri for folder in params.event.added], [folder.uri for folder in params.event.removed]
    ),
}
_REQUESTS: dict[str, Callable[[Session, Any], Any]] = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    lsp.TEXT_DOCUMENT_COMPLETION: completion.completion,
    lsp.TEXT_DOCUMENT_PREPARE_RENAME: rename.prepare_rename,
    lsp.TEXT_DOCUMENT_RENAME: rename.rename,
    lsp.TEXT_DOCUMENT_HOVER: hover.hover,
    lsp.TEXT_DOCUMENT_DEFINITION: navigation.definition,
    lsp.TEXT_DOCUMENT_REFERENCES: navigation.references,
    lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: navigation.highlights,
    lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL: navigation.document_symbols,
    lsp.WORKSPACE_SYMBOL: navigation.workspace_symbols,
    preview.GRAPH: preview.graph,
    preview.SEARCH: preview.search,
    preview.ACCEPTS_SYNTAX: preview.accepts_syntax,
}
_REFUSED_ALOUD = (lsp.TEXT_DOCUMENT_PREPARE_RENAME, lsp.TEXT_DOCUMENT_RENAME)
"""An editor sends the others unasked, and whatever stops them is among the findings already."""
_OPTIONS = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, actions.FIX_ALL]),
    lsp.TEXT_DOCUMENT_COMPLETION: lsp.CompletionOptions(trigger_characters=['"', "'"]),
}


class Connection(LanguageServer):
    protocol: StrictProtocol

    def __init__(self, language: str | None) -> None:
        super().__init__(
            "gdlint", __version__, lsp.TextDocumentSyncKind.Incremental, protocol_cls=StrictProtocol
        )
        self._language = language
        self._has_preview = False
        # pygls would log each refused rename as a traceback. The worker reports real faults.
        logging.getLogger("pygls").setLevel(logging.CRITICAL)
        # Its own copies of the buffers break lines where the protocol does not, and are slow on a long one.
        self.protocol.drop_built_in_handlers(_CHANGES)
        self.feature(lsp.INITIALIZE)(lambda params: self._initialize(params))
        self.feature(lsp.INITIALIZED)(lambda params: self._begin())
        for method, apply in _CHANGES.items():
            self._on_change(method, apply)
        for method, answer in _REQUESTS.items():
            self._on_request(method, answer)

    def serve(self, messages: BinaryIO, output: BinaryIO) -> None:
        """Returns when the client exits or goes away.

        `start_io` would pass each line from a thread to an event loop, and under Wine that loses wake-ups.
        """
        self.protocol.set_writer(io_.StdoutWriter(output))
        with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit):
            io_.run(Event(), messages, self.protocol, error_handler=self.report_server_error)

    def report_server_error(self, error: Exception, source: Any) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
            self.protocol.refuse_unreadable_message()
        else:
            super().report_server_error(error, source)

    def tidy_up(self) -> None:
        if self.protocol.is_initialized:
            self._session.rows.delete()

    def _on_change(self, method: str, apply: Callable[[Session, Any], None]) -> None:
        @self.feature(method)
        def handle(params: Any) -> None:
            self._worker.change(lambda: apply(self._session, params))

    def _on_request(self, method: str, answer: Callable[[Session, Any], Any]) -> None:
        def answer_or_refuse(params: Any) -> Any:
            try:
                return answer(self._session, params)
            except UserError as error:
                if method not in _REFUSED_ALOUD:
                    return None
                reason = explained(error.message, error.help)
                raise JsonRpcException(reason, lsp.LSPErrorCodes.RequestFailed) from None

        @self.feature(method, _OPTIONS.get(method))
        def handle(params: Any) -> Future[Any]:
            return self._worker.ask(lambda: answer_or_refuse(params))

    def _initialize(self, params: lsp.InitializeParams) -> None:
        options = params.initialization_options if isinstance(params.initialization_options, dict) else {}
        asked = options.get("language")
        if not asked or asked == "auto":
            asked = self._language or params.locale
        use_language(language_of(str(asked)) if asked else system_language())
        self._has_preview = options.get("preview") is True
        encoding = self.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
        self._session = Session(self, lsp.PositionEncodingKind(encoding).value)
        folders = [folder.uri for folder in params.workspace_folders or ()]
        if not folders and self.workspace.root_uri:
            folders = [self.workspace.root_uri]
        self._folders = folders
        self._worker = Worker(self._session, self._announce_lint)
        self._worker.start()
        self.protocol.is_initialized = True

    def _begin(self) -> None:
        self._worker.watchers.watch_own_folders()
        self._worker.change(lambda: self._session.change_folders(self._folders))

    def _announce_lint(self) -> None:
        if self._has_preview:
            self.protocol.notify_without_params(preview.LINTED)
