"""The command that checks a manuscript's citations online."""

from concurrent.futures import Future
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from deskcheck.api import DeskcheckError
from deskcheck.api.values import message_of, say
from deskcheck.lsp.checker import Checker
from deskcheck.lsp.connection import Server
from deskcheck.lsp.uris import file_path


def add_citation_command(server: Server) -> None:
    def tell(done: Future[dict[str, Any]]) -> None:
        if not done.cancelled() and not done.exception():
            server.tell(done.result()["message"])

    @server.command("deskcheck.checkCitations")
    def check_citations(*arguments: Any) -> Future[Future[dict[str, Any]]]:
        path = file_path(arguments[0]) if list(map(type, arguments)) == [str] else None
        if path is None:
            raise JsonRpcInvalidParams(
                say(
                    "This command takes the URI of a saved LaTeX or .bib file.",
                    "保存済みの LaTeX か .bib のファイルで実行してください。",
                )
            )

        def start(checker: Checker) -> Future[dict[str, Any]]:
            try:
                outcome = checker.project.check_citations(path)
            except DeskcheckError as error:
                raise JsonRpcInvalidParams(message_of(error)) from None
            outcome.add_done_callback(tell)
            return outcome

        return server.session.worker.submit(start)
