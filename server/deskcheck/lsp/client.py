"""What the client said about itself."""

import os
from dataclasses import dataclass

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder, get_capability  # type: ignore[attr-defined]

from deskcheck.api.values import Language, locale_language


@dataclass(frozen=True)
class Client:
    encoding: str = "utf-16"
    markdown_hover: bool = False
    # It takes a code action only as a command, and lets the server send the edit.
    takes_only_commands: bool = False
    versioned_edits: bool = False
    creates_files: bool = False
    shows_documents: bool = False
    watches_files: bool = False
    answers_configuration: bool = False
    reports_configuration: bool = False
    shows_progress: bool = False
    shows_status: bool = False
    # Its hover lists the diagnostics by itself.
    hover_has_messages: bool = False
    # It has the command that asks what is to replace a selection.
    asks_for_replacement: bool = False
    process_id: int | None = None
    # That of its locale. A client that names none has started us with its environment.
    language: Language = "en"

    @classmethod
    def of(cls, params: types.InitializeParams) -> "Client":
        can = params.capabilities
        # In the order of the client's preference.
        hover_formats = get_capability(can, "text_document.hover.content_format") or ()
        known_formats = [each for each in hover_formats if isinstance(each, types.MarkupKind)]
        operations = get_capability(can, "workspace.workspace_edit.resource_operations") or ()
        ours = can.experimental if isinstance(can.experimental, dict) else {}
        return cls(
            encoding=types.PositionEncodingKind(
                ServerCapabilitiesBuilder.choose_position_encoding(can)
            ).value,
            markdown_hover=known_formats[:1] == [types.MarkupKind.Markdown],
            takes_only_commands=_takes_only_commands(can),
            versioned_edits=bool(get_capability(can, "workspace.workspace_edit.document_changes")),
            creates_files=types.ResourceOperationKind.Create in operations,
            shows_documents=bool(get_capability(can, "window.show_document.support")),
            watches_files=bool(
                get_capability(can, "workspace.did_change_watched_files.dynamic_registration")
            ),
            answers_configuration=bool(get_capability(can, "workspace.configuration")),
            reports_configuration=bool(
                get_capability(can, "workspace.did_change_configuration.dynamic_registration")
            ),
            shows_progress=bool(get_capability(can, "window.work_done_progress")),
            shows_status=ours.get("deskcheckStatus") is True,
            hover_has_messages=ours.get("deskcheckHoverHasMessages") is True,
            asks_for_replacement=ours.get("deskcheckAsksForReplacement") is True,
            language=locale_language(params.locale),
            # A client outside our container has a process that we cannot see, and so cannot miss.
            process_id=params.process_id if _is_running(params.process_id) else None,
        )

    def is_gone(self) -> bool:
        return self.process_id is not None and not _is_running(self.process_id)


def _takes_only_commands(can: types.ClientCapabilities) -> bool:
    """One that says nothing of code actions, or cannot be sent an edit, gets the edits in the actions."""
    actions = get_capability(can, "text_document.code_action")
    return bool(
        actions and not actions.code_action_literal_support and get_capability(can, "workspace.apply_edit")
    )


def _is_running(process_id: int | None) -> bool:
    # On Windows, signal 0 is no mere question; there the end of input has to do.
    if process_id is None or process_id <= 0 or os.name != "posix":
        return False
    try:
        os.kill(process_id, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
