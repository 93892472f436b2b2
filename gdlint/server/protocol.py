"""Makes pygls keep to the protocol. No other module uses its private names."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

from gdlint.language.message import Message


class StrictProtocol(LanguageServerProtocol):
    """Answers every request, if only with the error that the protocol has for it."""

    is_initialized = False

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def drop_built_in_handlers(self, methods: Iterable[str]) -> None:
        for method in methods:
            self.fm.builtin_features.pop(method, None)

    def notify_without_params(self, method: str) -> None:
        """`notify` would send null for no params, which JSON-RPC does not allow."""
        self._send_data({"jsonrpc": self.VERSION, "method": method})

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Returns None for a message that does not have its method's shape."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                reason = Message("the parameters of {method} are not valid", method=data["method"])
                self._refuse(data["id"], lsp.ErrorCodes.InvalidParams, reason)
            return None

    def handle_message(self, message: Any) -> None:
        if message is None:
            return
        if not hasattr(message, "jsonrpc"):
            message_id = message.get("id") if isinstance(message, dict) else None
            self._refuse(message_id, lsp.ErrorCodes.InvalidRequest, Message("this is no JSON-RPC message"))
            return
        objection = self._objection_to(getattr(message, "method", None))
        if objection is None:
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._refuse(message.id, *objection)

    def refuse_unreadable_message(self) -> None:
        self._refuse(None, lsp.ErrorCodes.ParseError, Message("this is no JSON-RPC message"))

    def _objection_to(self, method: str | None) -> tuple[lsp.ErrorCodes, Message] | None:
        """Returns why a method cannot be called at this stage of the server's life."""
        if method in (None, lsp.EXIT):
            return None
        if self.was_shut_down:
            return lsp.ErrorCodes.InvalidRequest, Message("the server has been shut down")
        if method == lsp.INITIALIZE and self.is_initialized:
            return lsp.ErrorCodes.InvalidRequest, Message("the server is initialized already")
        if method != lsp.INITIALIZE and not self.is_initialized:
            return lsp.ErrorCodes.ServerNotInitialized, Message("the server is not initialized yet")
        return None

    def _refuse(self, message_id: object, code: lsp.ErrorCodes, reason: Message) -> None:
        error = {"code": code.value, "message": str(reason)}
        self._send_data({"jsonrpc": self.VERSION, "id": message_id, "error": error})

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """A handler may return a future. The thread that completes it then sends the answer."""
        send = partial(super()._send_handler_result, msg_id=msg_id)
        if future.cancelled() or future.exception() or not isinstance(future.result(), Future):
            send(future)
            return
        answer = self._request_futures[msg_id] = future.result()
        answer.add_done_callback(send)
