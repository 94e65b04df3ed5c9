"""One client's documents and requests. This runs on the reading thread, and never checks a file."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from deskcheck.api import DeskcheckError
from deskcheck.api.edits import add_identity, add_word, turn_off
from deskcheck.api.live import LiveProject
from deskcheck.api.pages import Registry
from deskcheck.api.values import Language, in_language, message_of, say
from deskcheck.lsp.actions import FIX_ALL, QUICK_FIX, START, Actions, asks_for, identity_finding
from deskcheck.lsp.buffers import Buffer, Snapshot
from deskcheck.lsp.checker import Checker
from deskcheck.lsp.client import Client
from deskcheck.lsp.house_rules import house_rule_edit
from deskcheck.lsp.hover import hover
from deskcheck.lsp.notebooks import LANGUAGE, OpenNotebook, in_cells, in_joined_text, moved
from deskcheck.lsp.pins import PIN_KIND, PINNED, pin_actions
from deskcheck.lsp.progress import DOWNLOADING, LOOKING_UP, CountedProgress, LoadProgress
from deskcheck.lsp.publisher import Publisher
from deskcheck.lsp.relations import ask_relations
from deskcheck.lsp.selection_actions import starters
from deskcheck.lsp.settings import Ask, EditorSettings, WorkspaceSettings
from deskcheck.lsp.status import StatusReporter
from deskcheck.lsp.uris import file_path, prose_language, untitled_path
from deskcheck.lsp.venues import VenueChoice, venue_edit
from deskcheck.lsp.worker import Worker


class Session:
    def __init__(
        self,
        project: LiveProject,
        client: Client,
        options: object,
        *,
        send: Callable[[str], None],
        ask: Ask,
        warn: Callable[[str], None],
    ) -> None:
        self.rules = project.rules
        self.first_folder = Path.cwd()
        self._client = client
        self._buffers: dict[str, Buffer] = {}
        self._notebooks: dict[str, OpenNotebook] = {}
        self._publisher = Publisher(send, project.rules, client.encoding)
        status = StatusReporter(project, send if client.shows_status else None)
        progress = LoadProgress(send, ask) if client.shows_progress else None
        if client.shows_progress:
            project.on_lookup_progress = CountedProgress(send, ask, "citations", LOOKING_UP).show
            project.on_download_progress = CountedProgress(send, ask, "models", DOWNLOADING).show
        project.on_message = warn
        self._checker = Checker(project, self._publisher, status, progress, warn)
        self._project = project
        self.worker = Worker(self._checker)
        self.settings = EditorSettings(options, self._configure)

    def _configure(self, settings: WorkspaceSettings) -> None:
        self.first_folder = next(iter(settings.by_folder), None) or Path.cwd()
        self.worker.configure(lambda checker: checker.configure(settings, self._client.language))

    @property
    def language(self) -> Language:
        """For notices and errors."""
        return self._checker.language or self._client.language

    def open(self, document: types.TextDocumentItem) -> None:
        uri, language = document.uri, getattr(document.language_id, "value", document.language_id)
        path = file_path(uri) or untitled_path(uri, language, self.first_folder)
        if path is not None:
            self.close(uri)
            snapshot = Snapshot(uri, path, prose_language(path, language), document.version, document.text)
            self._buffers[uri] = Buffer(snapshot)
            self.worker.update(path, snapshot, disk_changed=True)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self._buffers.get(params.text_document.uri):
            buffer.change(params.text_document.version, params.content_changes, self._client.encoding)
            self.worker.update(buffer.snapshot.path, buffer.snapshot)

    def close(self, uri: str) -> None:
        if buffer := self._buffers.pop(uri, None):
            # The file may still be open under another spelling.
            path = buffer.snapshot.path
            self.worker.update(path, self._snapshots().get(path), disk_changed=True)

    def open_notebook(self, params: types.DidOpenNotebookDocumentParams) -> None:
        uri = params.notebook_document.uri
        path = file_path(uri) or untitled_path(uri, LANGUAGE, self.first_folder)
        if path is not None and path.suffix.lower() == ".ipynb":
            notebook = self._notebooks[uri] = OpenNotebook(params, path)
            self.worker.update(path, notebook.snapshot, disk_changed=True)

    def change_notebook(self, params: types.DidChangeNotebookDocumentParams) -> None:
        if notebook := self._notebooks.get(params.notebook_document.uri):
            notebook.change(params, self._client.encoding)
            self.worker.update(notebook.snapshot.path, notebook.snapshot)

    def close_notebook(self, uri: str) -> None:
        if notebook := self._notebooks.pop(uri, None):
            path = notebook.snapshot.path
            self.worker.update(path, self._snapshots().get(path), disk_changed=True)

    def _hover_in_cell(self, params: types.HoverParams) -> types.Hover | None:
        uri, at = params.text_document.uri, params.position
        snapshot = self._notebook_with(uri)
        checked = self._publisher.latest(snapshot.path) if snapshot else None
        if not (snapshot and checked and checked.snapshot):
            return None
        # While a check runs, the last findings hold for the cells that are as they were.
        cell, now = checked.snapshot.cell_named(uri), snapshot.cell_named(uri)
        if not (cell and now and cell.is_prose and cell.version == now.version):
            return None
        found = hover(checked, types.Position(at.line + cell.line, at.character), self.rules, self._client)
        return found and types.Hover(found.contents, found.range and moved(found.range, -cell.line))

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        if (buffer := self._buffers.get(params.text_document.uri)) is None:
            return self._hover_in_cell(params)
        if (checked := self._publisher.latest(buffer.snapshot.path)) is None:
            return None
        if checked.snapshot is not buffer.snapshot:
            # While a check runs, the last findings hold for the lines that are as they were.
            lines, line = checked.report.lines, params.position.line
            if line >= len(lines) or lines.line(line) != buffer.line(line):
                return None
        return hover(checked, params.position, self.rules, self._client)

    def code_actions(
        self, params: types.CodeActionParams
    ) -> list[types.CodeAction] | Future[list[types.CodeAction]]:
        uri, only, snapshots = params.text_document.uri, params.context.only, self._snapshots()
        snapshot = self._buffers[uri].snapshot if uri in self._buffers else self._notebook_with(uri)
        if snapshot is None:
            return []
        if cell := snapshot.cell_named(uri):
            if not cell.is_prose:
                return []
            params = in_joined_text(params, cell)

        def answer(checker: Checker | None = None) -> list[types.CodeAction]:
            if checker:
                checker.bring_up_to_date(snapshot.path)
            checked = self._publisher.latest(snapshot.path)
            if checked is None:
                return []
            if checked.snapshot is not snapshot:
                raise JsonRpcContentModified("The document has changed since this request.")
            config_buffer = snapshots.get(checked.config.path) if checked.config else None
            actions = Actions(checked, snapshot, config_buffer, self._publisher, self._client)
            found = list(actions.quick_fixes(params)) if asks_for(QUICK_FIX, only) else []
            if checker and found and (missing := identity_finding(params, checked, self._client)):
                found[:0] = actions.add_identity(missing, checker.project.identity_to_offer(snapshot.path))
            if params.range.start != params.range.end and asks_for(START, only):
                found += starters(actions, params.range)
            if asks_for(FIX_ALL, only):
                found += actions.fix_all(checker.project.fix(snapshot.path) if checker and only else None)
            # An editor that runs every source action on saving must not move the pin.
            on_save = only and params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
            if asks_for(PIN_KIND, only) and not on_save and checked.report.format.has_prose:
                found += pin_actions(
                    snapshot.uri, self._project.is_pinned(snapshot.path), checked.report.message_language
                )
            return in_cells(found, snapshot, self._client) if cell else found

        # Edits must fit the present text of every file. Fixing all, when asked for by name, needs the engine,
        # and so do the authors' names.
        if (
            not self.worker.is_settled
            or (only and asks_for(FIX_ALL, only))
            or identity_finding(params, self._publisher.latest(snapshot.path), self._client)
        ):
            return self.worker.submit(answer)
        return answer()

    def set_pin(self, uri: str, pinned: bool, tell: Callable[[str], None]) -> Future[None]:
        snapshot = self._snapshot(uri)

        def answer(checker: Checker) -> None:
            format = checker.project.format_of(snapshot.path) if snapshot else None
            if not (snapshot and format and format.has_prose):
                raise JsonRpcInvalidParams(
                    say(
                        "Only an open document with prose can be pinned.",
                        "固定できるのは、開いている文章のファイルだけです。",
                    )
                )
            checker.set_pin(snapshot.path, snapshot.text if pinned else None)
            if pinned:
                tell(in_language(PINNED, checker.project.message_language(snapshot.path)))

        return self.worker.submit(answer)

    def rules_for(self, uri: str = "") -> Registry:
        """Ours, and the house rules of an open document; without one, of them all."""
        snapshot = self._snapshot(uri) if uri else None
        checked = map(self._publisher.latest, [snapshot.path] if snapshot else self._snapshots())
        return self.rules.with_house(rule for each in checked if each for rule in each.report.house_rules)

    def status(self, uri: str) -> Future[dict[str, Any] | None] | None:
        snapshot = self._snapshot(uri)
        return self.worker.submit(lambda checker: checker.status.of(snapshot)) if snapshot else None

    def venues(self, uri: str | None) -> Future[list[dict[str, Any]]]:
        path = self._path(uri) if uri else None
        return self.worker.submit(lambda checker: checker.project.venue_choices(path))

    def venue_edit(self, uri: str, choice: VenueChoice) -> Future[types.WorkspaceEdit]:
        path, snapshots = self._path(uri), self._snapshots()

        def answer(checker: Checker) -> types.WorkspaceEdit:
            config = checker.config_file(path) if path else None
            return venue_edit(choice, config, snapshots, self._publisher, self._client)

        return self.worker.submit(answer)

    def house_rule_edit(self, uri: str, words: str, replacement: str) -> Future[types.WorkspaceEdit]:
        if (snapshot := self._snapshot(uri)) is None:
            raise JsonRpcInvalidParams("This command takes the URI of an open document.")
        pair, snapshots = (words, replacement), self._snapshots()
        return self.worker.submit(
            lambda checker: house_rule_edit(
                snapshot.path, pair, checker, snapshots, self._publisher, self._client
            )
        )

    def readiness(self, uri: str) -> Future[dict[str, Any]]:
        if (path := self._path(uri)) is None:
            raise JsonRpcInvalidParams(say("Save the paper first.", "先に論文を保存してください。"))

        def answer(checker: Checker) -> dict[str, Any]:
            try:
                return checker.project.readiness(path)
            except DeskcheckError as error:
                raise JsonRpcInvalidParams(message_of(error)) from None

        return self.worker.submit(answer)

    def relations(self, uri: str, selection: types.Range) -> Future[Future[dict[str, Any]]]:
        if (snapshot := self._snapshot(uri)) is None:
            raise JsonRpcInvalidParams(say("Open the document first.", "先に文書を開いてください。"))
        if cell := snapshot.cell_named(uri):
            selection = moved(selection, cell.line)
        return self.worker.submit(
            lambda checker: ask_relations(checker.project, snapshot, selection, self._publisher, self._client)
        )

    def add_word(self, uri: str, word: str, tell: Callable[[str], None]) -> Future[None]:
        snapshot = self._snapshot(uri)
        if snapshot is None or not word.strip():
            raise JsonRpcInvalidParams("This command takes an open document's URI and a word.")
        return self._change_config(snapshot, lambda text: add_word(text, word.strip()), tell)

    def add_identity(self, uri: str, names: Sequence[str], tell: Callable[[str], None]) -> Future[None]:
        snapshot = self._snapshot(uri)
        if snapshot is None or not all(map(str.strip, names)):
            raise JsonRpcInvalidParams("This command takes an open document's URI and some names.")
        return self._change_config(snapshot, lambda text: add_identity(text, names), tell)

    def turn_off(self, uri: str, rule_id: str, tell: Callable[[str], None]) -> Future[None]:
        snapshot = self._snapshot(uri)
        if snapshot is None or self.rules_for(uri).get(rule_id) is None:
            raise JsonRpcInvalidParams("This command takes an open document's URI and a rule's id.")
        return self._change_config(snapshot, lambda text: turn_off(text, rule_id), tell)

    def _change_config(
        self, snapshot: Snapshot, change: Callable[[str], str], tell: Callable[[str], None]
    ) -> Future[None]:
        def add(checker: Checker) -> None:
            try:
                checker.change_config(snapshot.path, change)
            except DeskcheckError as error:
                tell(message_of(error))

        return self.worker.submit(add)

    def _path(self, uri: str) -> Path | None:
        snapshot = self._snapshot(uri)
        return snapshot.path if snapshot else file_path(uri)

    def _snapshot(self, uri: str) -> Snapshot | None:
        """Under any spelling of its URI."""
        if buffer := self._buffers.get(uri):
            return buffer.snapshot
        path = file_path(uri)
        return self._snapshots().get(path) if path else self._notebook_with(uri)

    def _notebook_with(self, uri: str) -> Snapshot | None:
        """By its own URI, or by a cell's."""
        notebooks = self._notebooks.items()
        return next((each.snapshot for own, each in notebooks if own == uri or each.has_cell(uri)), None)

    def _snapshots(self) -> dict[Path, Snapshot]:
        snapshots = [each.snapshot for each in self._buffers.values()]
        snapshots += (each.snapshot for each in self._notebooks.values())
        return {snapshot.path: snapshot for snapshot in snapshots}
