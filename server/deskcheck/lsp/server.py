"""Builds the server: which message goes where."""

from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from lsprotocol import types

from deskcheck import __version__
from deskcheck.api.live import LiveProject
from deskcheck.api.pages import Registry
from deskcheck.api.values import CONFIG_NAMES
from deskcheck.lsp import actions
from deskcheck.lsp.client import Client
from deskcheck.lsp.commands import add_commands
from deskcheck.lsp.connection import Server
from deskcheck.lsp.log import ClientLog
from deskcheck.lsp.notebooks import SYNC_OPTIONS
from deskcheck.lsp.plain_actions import Commands, as_commands, use_commands
from deskcheck.lsp.protocol import Protocol
from deskcheck.lsp.session import Session
from deskcheck.lsp.settings import SECTION
from deskcheck.lsp.uris import file_path

# These only make the news come sooner: the worker watches whatever was read.
_WATCHED = (
    "**/*.{tex,ltx,Rnw,rnw,sty,cls,jsonc,toml,bib,pdf,fdb_latexmk}",
    *(f"**/{name}" for name in CONFIG_NAMES),
)


def create_server(rules: Registry | None = None) -> Server:
    server = Server("deskcheck", __version__, protocol_cls=Protocol, notebook_document_sync=SYNC_OPTIONS)
    ClientLog(server).install()
    _add_life_cycle(server, rules)
    _add_documents(server)
    _add_notebooks(server)
    _add_disk_events(server)
    add_commands(server)
    return server


def _add_life_cycle(server: Server, rules: Registry | None) -> None:
    folders: dict[str, Path] = {}

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = Client.of(params)
        if server.client.takes_only_commands:
            use_commands(server)
        server.session = Session(
            LiveProject(rules),
            server.client,
            params.initialization_options,
            send=server.protocol.send_json,
            ask=server.protocol.send_request,
            warn=server.warn,
        )
        server.protocol.language = lambda: server.session.language
        root = params.root_uri or server.workspace.root_uri or ""
        folders.update(_paths_of([each.uri for each in params.workspace_folders or ()] or [root]))
        server.session.settings.set_folders(dict(folders))

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        server.ask_for_settings()
        if registrations := _registrations(server.client):
            server.client_register_capability(types.RegistrationParams(registrations))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def settings_changed(params: types.DidChangeConfigurationParams) -> None:
        server.session.settings.changed(params.settings)
        server.ask_for_settings()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = _paths_of(each.uri for each in params.event.removed).values()
        for uri in [uri for uri, path in folders.items() if path in removed]:
            del folders[uri]
        folders.update(_paths_of(each.uri for each in params.event.added))
        server.session.settings.set_folders(dict(folders))
        server.ask_for_settings()

    @server.feature(types.SHUTDOWN)
    def shut_down(params: None) -> None:
        server.session.worker.stop()


def _paths_of(uris: Iterable[str]) -> dict[str, Path]:
    return {uri: path for uri in uris if (path := file_path(uri))}


def _registrations(client: Client) -> list[types.Registration]:
    registrations = []
    if client.watches_files:
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        options = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
        registrations.append(types.Registration("deskcheck-files", method, options))
    if client.reports_configuration:
        method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
        registrations.append(types.Registration("deskcheck-settings", method, {"section": SECTION}))
    return registrations


def _add_documents(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.session.open(params.text_document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.session.change(params)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.session.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return server.session.hover(params)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=actions.KINDS))
    def code_actions(
        params: types.CodeActionParams,
    ) -> list[types.CodeAction] | Future[list[types.CodeAction]] | Commands | Future[Commands]:
        found = server.session.code_actions(params)
        return as_commands(found) if server.client.takes_only_commands else found


def _add_notebooks(server: Server) -> None:
    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenNotebookDocumentParams) -> None:
        server.session.open_notebook(params)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeNotebookDocumentParams) -> None:
        server.session.change_notebook(params)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseNotebookDocumentParams) -> None:
        server.session.close_notebook(params.notebook_document.uri)


def _add_disk_events(server: Server) -> None:
    def look_at_disk(ls: Server, params: object) -> None:
        ls.session.worker.look_at_disk()

    anything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**"))]
    )
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(look_at_disk)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(look_at_disk)
    server.feature(types.WORKSPACE_DID_RENAME_FILES, anything)(look_at_disk)
    server.feature(types.WORKSPACE_DID_DELETE_FILES, anything)(look_at_disk)
