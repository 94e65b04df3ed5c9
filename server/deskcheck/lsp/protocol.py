"""pygls's protocol, mended so that every request gets an answer and an edit leaves nothing behind."""

import json
import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
    LanguageServerProtocol,
)

from deskcheck.api.values import Language, in_language, say
from deskcheck.lsp.enumerations import accept_unknown_values

if TYPE_CHECKING:
    from cattrs import Converter
    from pygls.lsp.server import LanguageServer

_log = logging.getLogger("deskcheck")

# pygls would keep a second copy of each document, split its lines wrongly, and leak a future with each edit.
_OUR_OWN = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.NOTEBOOK_DOCUMENT_DID_OPEN,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE,
)


class Protocol(LanguageServerProtocol):
    """A request's handler may return a Future: the answer is sent when that is done."""

    def __init__(self, server: "LanguageServer", converter: "Converter") -> None:
        super().__init__(server, converter)
        self.was_shut_down = self.exited = False
        self.language: Callable[[], Language] = lambda: "en"
        accept_unknown_values(converter)
        self.structure = converter.structure
        for method in _OUR_OWN:
            del self.fm.builtin_features[method]

    @property
    def _is_initialized(self) -> bool:
        try:
            return self.workspace is not None
        except RuntimeError:
            return False

    def receive(self, body: bytes) -> None:
        try:
            self._receive(body)
        except Exception as error:  # No message may end the thread that listens.
            _log.error("A message could not be handled: %r", error)

    def _receive(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except (ValueError, RecursionError) as error:
            self._refuse(None, types.ErrorCodes.ParseError, f"The message is not JSON: {error}")
            return
        if not isinstance(message, dict) or not isinstance(message.get("id"), int | str | None):
            self._refuse(None, types.ErrorCodes.InvalidRequest, "The message is not a JSON-RPC object.")
        elif isinstance(message.get("method"), str):
            self._receive_call(message)
        elif "result" in message or "error" in message:
            self._receive_answer(message)
        else:
            self._refuse(message.get("id"), types.ErrorCodes.InvalidRequest, "The message has no method.")

    def send_json(self, body: str) -> None:
        """Sends a message that is JSON already, in ASCII."""
        if self.writer is not None:
            self.writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())

    def _receive_call(self, message: dict[str, Any]) -> None:
        method, request_id = message["method"], message.get("id")
        if method == types.EXIT:
            self.exited = True
        elif refusal := self._refusal_of(method):
            if request_id is not None:
                self._refuse(request_id, *refusal)
        else:
            try:
                params = self._params_of(message)
            except Exception:  # cattrs raises all kinds
                problem = f"The parameters of {method} are not valid."
                if request_id is None:
                    _log.error(problem)
                else:
                    self._refuse(request_id, types.ErrorCodes.InvalidParams, problem)
                return
            self.was_shut_down = method == types.SHUTDOWN
            if method in _OUR_OWN and request_id is None:
                # pygls would first make an id and a future for each keystroke.
                self.fm.features[method](params)
            elif request_id is None:
                self.handle_message(JsonRPCNotification(method, self.VERSION, params))
            else:
                self.handle_message(JsonRPCRequestMessage(request_id, method, self.VERSION, params))

    def _params_of(self, message: dict[str, Any]) -> Any:
        method = message["method"]
        params_kind: Any = types.METHOD_TO_TYPES[method][2]
        if params_kind is None:
            return None
        return self.structure(message["params"], params_kind)

    def _refusal_of(self, method: str) -> tuple[int, str] | None:
        started = self._is_initialized
        if self.was_shut_down:
            return types.ErrorCodes.InvalidRequest, "The server has been shut down."
        if not started and method != types.INITIALIZE:
            return types.ErrorCodes.ServerNotInitialized, "The first request must be initialize."
        if started and method == types.INITIALIZE:
            return types.ErrorCodes.InvalidRequest, "The server is initialized already."
        if not (
            method in self.fm.features or method in self.fm.builtin_features or method == types.CANCEL_REQUEST
        ):
            return types.ErrorCodes.MethodNotFound, f"deskcheck does not provide {method}."
        return None

    def _receive_answer(self, message: dict[str, Any]) -> None:
        """The result stays plain JSON, and an error gives False: we ask for nothing that we depend on."""
        result = False if message.get("error") else message.get("result")
        self.handle_message(JsonRPCResponseMessage(message.get("id", ""), self.VERSION, result))

    def _refuse(self, request_id: int | str | None, code: int, problem: str) -> None:
        error = {"code": code, "message": in_language(problem, self.language())}
        self.send_json(json.dumps({"jsonrpc": "2.0", "id": request_id, "error": error}))

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """Private to pygls, as is `_request_futures`: in public, only asyncio or its pool can answer later."""
        error = None if future.cancelled() else future.exception()
        if error is not None:
            self._request_futures.pop(msg_id, None)
            if isinstance(error, JsonRpcException):
                self._refuse(msg_id, error.code, error.message)
            else:
                _log.error("A request failed: %r", error)
                self._refuse(
                    msg_id,
                    types.ErrorCodes.InternalError,
                    say(f"deskcheck failed: {error!r}", f"deskcheck の内部エラーです: {error!r}"),
                )
        elif not future.cancelled() and isinstance(later := future.result(), Future):
            self._request_futures[msg_id] = later
            later.add_done_callback(partial(self._send_handler_result, msg_id=msg_id))
        else:
            super()._send_handler_result(future, msg_id=msg_id)
