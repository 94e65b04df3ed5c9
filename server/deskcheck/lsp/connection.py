"""The server's end of the connection, which holds the session."""

import logging

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from deskcheck.api.values import in_language
from deskcheck.lsp.client import Client
from deskcheck.lsp.protocol import Protocol
from deskcheck.lsp.session import Session


class Server(LanguageServer):
    protocol: Protocol
    client = Client()
    # The protocol lets no other message through before `initialize` has made it.
    session: Session

    def report_server_error(self, error: Exception, source: object) -> None:
        logging.getLogger("deskcheck").error("A message could not be handled: %s", error)

    def tell(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Info, self._said(message)))

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, self._said(message)))

    def _said(self, message: str) -> str:
        return in_language(message, self.protocol.language())

    def ask_for_settings(self) -> None:
        if self.client.answers_configuration:
            self.session.settings.ask_for(self.protocol.send_request)
