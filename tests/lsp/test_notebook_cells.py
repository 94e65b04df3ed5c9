"""A notebook as VS Code sends it: cell by cell."""

import pytest

from notebooks import notebook

MARKUP, CODE = 1, 2


class Notebook:
    def __init__(self, client, folder, cells):
        self.client, self.uri, self.version = client, (folder / "notes.ipynb").as_uri(), 1
        self.shown = {}
        can = {
            "notebookDocument": {"synchronization": {}},
            "workspace": {"workspaceEdit": {"documentChanges": True}},
        }
        client.initialize(folder, can)
        listed = [self.listed(name, kind) for name, kind, _ in cells]
        whole = {"uri": self.uri, "notebookType": "jupyter-notebook", "version": 1, "cells": listed}
        documents = [self.document(*cell) for cell in cells]
        client.notify("notebookDocument/didOpen", {"notebookDocument": whole, "cellTextDocuments": documents})

    def cell(self, name):
        return f"vscode-notebook-cell:{self.uri.removeprefix('file://')}#{name}"

    def listed(self, name, kind, **metadata):
        return {"kind": kind, "document": self.cell(name), "metadata": {"id": name, **metadata}}

    def document(self, name, kind, text):
        return {
            "uri": self.cell(name),
            "languageId": ("markdown", "python")[kind - 1],
            "version": 1,
            "text": text,
        }

    def change(self, **cells):
        self.version += 1
        whole = {"uri": self.uri, "version": self.version}
        self.client.notify(
            "notebookDocument/didChange", {"notebookDocument": whole, "change": {"cells": cells}}
        )

    def wait_for(self, **wanted):
        """Until each named cell shows findings that start at these lines and columns."""

        def starts(name):
            found = self.shown.get(self.cell(name))
            return found and [tuple(each["range"]["start"].values()) for each in found]

        while any(starts(name) != places for name, places in wanted.items()):
            sent = self.client.until(lambda each: each.get("method") == "textDocument/publishDiagnostics")
            self.shown[sent["params"]["uri"]] = sent["params"]["diagnostics"]

    def ask(self, method, name, **params):
        answer = self.client.request(
            f"textDocument/{method}", {"textDocument": {"uri": self.cell(name)}, **params}
        )
        return answer["result"]

    def edits(self, name, where, title, **context):
        actions = self.ask("codeAction", name, range=where, context={"diagnostics": [], **context})
        action = next(each for each in actions if each["title"].startswith(title))
        return {
            change["textDocument"]["uri"].partition("#")[2]: change["edits"]
            for change in action["edit"]["documentChanges"]
        }


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


@pytest.fixture
def notes(bare, tmp_path):
    (tmp_path / "notes.ipynb").write_text(notebook("As it was saved saved."))
    cells = [
        ("a", CODE, "to to\n\n1"),
        ("b", MARKUP, "# Tides\n\nThe 🌊 is is high."),
        ("c", MARKUP, "Read the the log."),
    ]
    notes = Notebook(bare, tmp_path, cells)
    notes.wait_for(b=[(2, 7)], c=[(0, 5)])
    return notes


def test_findings_hovers_and_fixes_are_in_their_cells(notes):
    assert set(notes.shown) == {notes.cell("b"), notes.cell("c")}
    hover = notes.ask("hover", "b", position={"line": 2, "character": 8})
    assert hover["range"] == span(2, 7, 12) and "“is” is repeated" in hover["contents"]["value"]
    assert notes.edits("c", span(0, 6, 6), "Delete") == {"c": [{"range": span(0, 9, 13), "newText": ""}]}
    comment = "<!-- deskcheck-disable-next-line doubled-word -->\n"
    assert notes.edits("c", span(0, 6, 6), "Disable") == {"c": [{"range": span(0, 0, 0), "newText": comment}]}
    assert list(notes.edits("c", span(0, 6, 6), "Disable doubled-word for this file")) == ["b"]
    assert list(notes.edits("c", span(0, 0, 0), "Fix all", only=["source.fixAll"])) == ["b", "c"]


def test_cells_are_edited_added_removed_and_closed(notes):
    typed = {
        "document": {"uri": notes.cell("c"), "version": 2},
        "changes": [{"range": span(0, 0, 0), "text": "Go.\n"}],
    }
    notes.change(textContent=[typed])
    notes.wait_for(c=[(1, 5)])
    array = {"start": 1, "deleteCount": 1, "cells": [notes.listed("d", MARKUP)]}
    added = notes.document("d", MARKUP, "![A pier](attachment:pier.png)")
    notes.change(structure={"array": array, "didOpen": [added], "didClose": [{"uri": notes.cell("b")}]})
    notes.wait_for(b=[], c=[(1, 5)], d=[(0, 0)])
    notes.change(data=[notes.listed("d", MARKUP, attachments={"pier.png": {}})])
    notes.wait_for(d=[])
    notes.client.notify(
        "notebookDocument/didClose", {"notebookDocument": {"uri": notes.uri}, "cellTextDocuments": []}
    )
    notes.wait_for(c=[])
