"""Code actions for a client that takes only commands: each command has the server send the action's edit."""

from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from deskcheck.api.values import say
from deskcheck.lsp.actions import RULE_TURNED_OFF
from deskcheck.lsp.connection import Server

APPLY_EDIT = "deskcheck.applyEdit"

Commands = list[types.Command]


def as_commands(
    actions: list[types.CodeAction] | Future[list[types.CodeAction]],
) -> Commands | Future[Commands]:
    if not isinstance(actions, Future):
        return _commands(actions)
    commands = Future[Commands]()

    def finish(done: Future[list[types.CodeAction]]) -> None:
        if done.cancelled():
            commands.cancel()
        elif commands.set_running_or_notify_cancel():
            if error := done.exception():
                commands.set_exception(error)
            else:
                commands.set_result(_commands(done.result()))

    commands.add_done_callback(lambda _: actions.cancel())
    actions.add_done_callback(finish)
    return commands


def _commands(actions: Iterable[types.CodeAction]) -> Commands:
    commands = []
    for action in actions:
        if action.edit:
            # Turning a rule off is the one action with a command after its edit.
            then = action.command.arguments if action.command else None
            commands.append(types.Command(action.title, APPLY_EDIT, arguments=[action.edit, *(then or ())]))
        elif action.command:
            commands.append(action.command)
    return commands


def use_commands(server: Server) -> None:
    """Called while the server initializes, before it states its capabilities."""
    features = server.protocol.fm
    # The kinds of actions may be announced only to a client that knows of kinds.
    del features.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]

    @server.command(APPLY_EDIT)
    def apply_edit(*arguments: Any) -> None:
        try:
            written, *turned_off = arguments
            edit = server.protocol.structure(written, types.WorkspaceEdit)
        except Exception:  # cattrs raises all kinds
            raise JsonRpcInvalidParams("The arguments must be those that the code action gave.") from None

        def answered(result: object) -> None:
            if not (isinstance(result, dict) and result.get("applied")):
                server.warn(
                    say("The editor did not make the edit.", "エディターが編集を適用しませんでした。")
                )
            elif turned_off:
                features.commands[RULE_TURNED_OFF](*turned_off)

        server.protocol.send_request(
            types.WORKSPACE_APPLY_EDIT, types.ApplyWorkspaceEditParams(edit), answered
        )
