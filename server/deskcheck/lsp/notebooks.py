"""A notebook that an editor keeps as cells. The engine gets their joined text, as one document."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from deskcheck.api import Edit, Lines
from deskcheck.api.cells import cells_of, joined_cells
from deskcheck.api.edits import apply_edits
from deskcheck.lsp.buffers import Buffer, CellView, Snapshot
from deskcheck.lsp.client import Client
from deskcheck.lsp.edits import edit_between, workspace_edit
from deskcheck.lsp.positions import Positions

LANGUAGE = "jupyter"
# Code cells are wanted too: a heading above one opens no empty section.
SYNC_OPTIONS = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithNotebook(notebook="jupyter-notebook")]
)


@dataclass
class _Cell:
    uri: str
    is_markup: bool
    attachments: tuple[str, ...] | None

    @classmethod
    def of(cls, cell: types.NotebookCell) -> "_Cell":
        is_markup = cell.kind == types.NotebookCellKind.Markup
        # Only VS Code is known to tell of attachments, and it does so here.
        if not (isinstance(cell.metadata, dict) and cell.document.startswith("vscode-notebook-cell:")):
            return cls(cell.document, is_markup, None)
        names = cell.metadata.get("attachments")
        return cls(cell.document, is_markup, tuple(names) if isinstance(names, dict) else ())


class OpenNotebook:
    def __init__(self, params: types.DidOpenNotebookDocumentParams, path: Path) -> None:
        self._uri, self._path = params.notebook_document.uri, path
        self._cells = [*map(_Cell.of, params.notebook_document.cells)]
        self._buffers: dict[str, Buffer] = {}
        self._open(params.cell_text_documents)
        self.snapshot = self._snapshot(params.notebook_document.version)

    def has_cell(self, uri: str) -> bool:
        return uri in self._buffers

    def change(self, params: types.DidChangeNotebookDocumentParams, encoding: str) -> None:
        if (change := params.change.cells) is None:
            return
        if structure := change.structure:
            array = structure.array
            self._cells[array.start : array.start + array.delete_count] = map(_Cell.of, array.cells or ())
            for closed in structure.did_close or ():
                self._buffers.pop(closed.uri, None)
            self._open(structure.did_open or ())
        changed = {cell.document: _Cell.of(cell) for cell in change.data or ()}
        self._cells = [changed.get(cell.uri, cell) for cell in self._cells]
        for content in change.text_content or ():
            if buffer := self._buffers.get(content.document.uri):
                buffer.change(content.document.version, content.changes, encoding)
        self.snapshot = self._snapshot(params.notebook_document.version)

    def _open(self, documents: Iterable[types.TextDocumentItem]) -> None:
        for each in documents:
            language = getattr(each.language_id, "value", each.language_id)
            self._buffers[each.uri] = Buffer(
                Snapshot(each.uri, self._path, language, each.version, each.text)
            )

    def _snapshot(self, version: int) -> Snapshot:
        cells = [
            (cell, self._buffers[cell.uri].snapshot) for cell in self._cells if cell.uri in self._buffers
        ]
        text = joined_cells([(_kind(cell, own), own.text, cell.attachments) for cell, own in cells])
        lines = Lines(text)
        views = tuple(
            CellView(own.uri, own.version, lines.line_of(placed.start), placed.start, placed.is_prose)
            for (_, own), placed in zip(cells, cells_of(text), strict=False)
        )
        return Snapshot(self._uri, self._path, LANGUAGE, version, text, views)


def _kind(cell: _Cell, document: Snapshot) -> str:
    return "markdown" if cell.is_markup else "raw" if document.language_id == "raw" else "code"


def moved(where: types.Range, lines: int) -> types.Range:
    start, end = (types.Position(max(at.line + lines, 0), at.character) for at in (where.start, where.end))
    return types.Range(start, end)


def in_joined_text(params: types.CodeActionParams, cell: CellView) -> types.CodeActionParams:
    """It changes the request that it is given."""
    params.range = moved(params.range, cell.line)
    for diagnostic in params.context.diagnostics:
        diagnostic.range = moved(diagnostic.range, cell.line)
    return params


def in_cells(actions: list[types.CodeAction], snapshot: Snapshot, client: Client) -> list[types.CodeAction]:
    """It changes the actions that it is given, whose places are in the joined text."""
    lines = Lines(snapshot.text)
    for action in actions:
        for diagnostic in action.diagnostics or ():
            _, diagnostic.range = located(snapshot, diagnostic.range)
        if action.edit and (edits := _edits_of(action.edit, snapshot.uri)):
            parts = list(_cell_edits(edits, snapshot, lines, client))
            action.edit = types.WorkspaceEdit(
                changes={uri: each for part in parts for uri, each in (part.changes or {}).items()} or None,
                document_changes=[each for part in parts for each in part.document_changes or ()] or None,
            )
    return actions


def located(snapshot: Snapshot, where: types.Range) -> tuple[str, types.Range]:
    cell = snapshot.cell_on(where.start.line)
    return (cell.uri, moved(where, -cell.line)) if cell else (snapshot.uri, where)


def _edits_of(edit: types.WorkspaceEdit, uri: str) -> Sequence[types.TextEdit]:
    for change in edit.document_changes or ():
        if isinstance(change, types.TextDocumentEdit) and change.text_document.uri == uri:
            return [each for each in change.edits if isinstance(each, types.TextEdit)]
    return (edit.changes or {}).get(uri, ())


def _cell_edits(
    edits: Sequence[types.TextEdit], snapshot: Snapshot, lines: Lines, client: Client
) -> Iterator[types.WorkspaceEdit]:
    offset, old = Positions(lines, client.encoding).offset, snapshot.text
    spliced = [Edit(offset(each.range.start), offset(each.range.end), each.new_text) for each in edits]
    new = apply_edits(old, spliced)
    for cell, before, after in zip(snapshot.cells or (), cells_of(old), cells_of(new), strict=False):
        was, wanted = old[before.start : before.end], new[after.start : after.end]
        if cell.is_prose and was != wanted:
            own = [
                Edit(start - before.start, end - before.start, text)
                for start, end, text in spliced
                if before.start <= start and end <= before.end
            ]
            # Fixing all may be one edit that runs through several cells.
            own = own if apply_edits(was, own) == wanted else [edit_between(Lines(was), wanted)]
            yield workspace_edit(cell.uri, cell.version, Lines(was), own, client)
