"""The result of the command `deskcheck.relations`."""

from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from deskcheck.api import DeskcheckError, Lines
from deskcheck.api.live import LiveProject
from deskcheck.api.values import message_of
from deskcheck.lsp.buffers import Snapshot
from deskcheck.lsp.client import Client
from deskcheck.lsp.notebooks import moved
from deskcheck.lsp.positions import Positions
from deskcheck.lsp.publisher import Publisher

if TYPE_CHECKING:
    from deskcheck.api.live_relations import Answer
    from deskcheck.api.relations import Located


def ask_relations(
    project: LiveProject, snapshot: Snapshot, selection: types.Range, publisher: Publisher, client: Client
) -> Future[dict[str, Any]]:
    def finish(asked: "Future[Answer]") -> None:
        if not result.set_running_or_notify_cancel():
            return
        try:
            result.set_result(_as_json(asked.result(), publisher, client))
        except DeskcheckError as error:
            result.set_exception(JsonRpcException(message_of(error), types.LSPErrorCodes.RequestFailed))
        except Exception as error:
            result.set_exception(error)

    result, offset = Future[dict[str, Any]](), Positions(Lines(snapshot.text), client.encoding).offset
    try:
        asked = project.relations(snapshot.path, *sorted((offset(selection.start), offset(selection.end))))
    except DeskcheckError as error:
        raise JsonRpcInvalidParams(message_of(error)) from None
    asked.add_done_callback(finish)
    return result


def _as_json(answer: "Answer", publisher: Publisher, client: Client) -> dict[str, Any]:
    def place(at: "Located") -> dict[str, Any]:
        where = Positions(at.lines, client.encoding).range(at.start, at.end)
        cell = publisher.cell_on(at.path, where.start.line)
        return {
            "uri": cell.uri if cell else publisher.uri_of(at.path),
            "range": moved(where, -cell.line if cell else 0),
        }

    relations = [
        {
            **place(at),
            "text": " ".join(at.lines.text[at.start : at.end].split()),
            "relation": relation.name,
        }
        for at, relation in answer.relations
    ]
    return {"claim": answer.claim, "message": answer.message, "relations": relations}
