"""Clients that know less of the protocol than we do, and clients that know more."""

import pytest

from benchmarks.stdio_client import PUBLISH, position

SLIP = "We went to to the shop.\n"
WHERE = {"start": position(0, 9), "end": position(0, 9)}
ONLY_COMMANDS = {"textDocument": {"codeAction": {}}, "workspace": {"applyEdit": True}}


def opened(client, folder, capabilities=None):
    offered = client.initialize(folder, capabilities)
    uri = (folder / "a.md").as_uri()
    client.open(uri, SLIP, "markdown")
    return offered, uri


def actions(client, uri, **context):
    params = {"textDocument": {"uri": uri}, "range": WHERE, "context": {"diagnostics": [], **context}}
    return client.request("textDocument/codeAction", params)["result"]


def hover(client, uri):
    params = {"textDocument": {"uri": uri}, "position": position(0, 9)}
    return client.request("textDocument/hover", params)["result"]["contents"]


def test_values_of_a_later_protocol_are_ignored_in_every_message(bare, tmp_path):
    seen = []
    bare.on_message = seen.append
    later = {"valueSet": [1, 99]}
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "workspace": {
            "workspaceEdit": {"resourceOperations": ["copy", "create"], "failureHandling": "retry"},
            "symbol": {"symbolKind": later, "tagSupport": later},
        },
        "textDocument": {
            "hover": {"contentFormat": ["html", "markdown"]},
            "publishDiagnostics": {"tagSupport": later},
            "completion": {"completionItemKind": later, "insertTextMode": 99},
            "rename": {"prepareSupportDefaultBehavior": 99},
            "foldingRange": {"foldingRangeKind": {"valueSet": ["chapter"]}},
            "semanticTokens": {
                "requests": {},
                "tokenTypes": [],
                "tokenModifiers": [],
                "formats": ["absolute"],
            },
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["translate"]}}},
        },
    }
    params = {
        "processId": None,
        "rootUri": tmp_path.as_uri(),
        "capabilities": capabilities,
        "trace": "compact",
    }
    assert bare.request("initialize", params)["result"]["capabilities"]["positionEncoding"] == "utf-8"
    bare.notify("initialized", {})
    bare.notify("$/setTrace", {"value": "compact"})
    uri = (tmp_path / "a.md").as_uri()
    bare.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 99}]})
    bare.open(uri, SLIP, "markdown")
    [found] = bare.diagnostics(uri, 1)
    assert hover(bare, uri)["kind"] == "markdown"
    others = {"range": WHERE, "message": "Of another server.", "severity": 99, "tags": [99]}
    offered = actions(bare, uri, diagnostics=[others, found], triggerKind=99, only=["translate", "quickfix"])
    assert offered[0]["isPreferred"]

    cells = [{"kind": kind, "document": f"cell:{kind}"} for kind in (99, 1)]
    notebook = {"uri": (tmp_path / "a.ipynb").as_uri(), "notebookType": "jupyter-notebook", "version": 1}
    texts = [{"uri": each["document"], "languageId": "new", "version": 1, "text": SLIP} for each in cells]
    bare.notify(
        "notebookDocument/didOpen",
        {"notebookDocument": notebook | {"cells": cells}, "cellTextDocuments": texts},
    )
    assert [each["code"] for each in bare.diagnostics("cell:1", 1)] == ["doubled-word"]
    assert [each for each in seen if each.get("method") == "window/logMessage"] == []


def test_a_client_that_declares_nothing_is_asked_nothing_and_gets_plain_edits(bare, tmp_path):
    (tmp_path / "deskcheck.toml").touch()
    seen = []
    bare.on_message = seen.append
    offered, uri = opened(bare, tmp_path)
    assert "notebookDocumentSync" not in offered
    assert offered["positionEncoding"] == "utf-16"
    [found] = bare.diagnostics(uri, 1)
    assert found["codeDescription"]["href"].endswith("doubled-word.md")
    assert hover(bare, uri)["kind"] == "plaintext"
    edits = {each["title"]: each["edit"] for each in actions(bare, uri) if "edit" in each}
    assert {"Disable doubled-word for this line", "Turn off doubled-word in this project"} < edits.keys()
    assert {key for edit in edits.values() for key in edit} == {"changes"}

    bare.notify("workspace/didChangeConfiguration", {"settings": None})
    bare.request(
        "workspace/executeCommand", {"command": "deskcheck.openRulePage", "arguments": [found["code"]]}
    )
    # Long enough for a client that shows progress to be told of it.
    bare.open(long := (tmp_path / "long.md").as_uri(), "```\n" + "x = 1\n" * 50_000 + "```\n", "markdown")
    bare.diagnostics(long, 1)
    assert {each["method"] for each in seen if "method" in each} == {PUBLISH, "window/showMessage"}


def test_the_server_makes_the_config_for_a_client_that_creates_no_files(bare, tmp_path):
    _, uri = opened(bare, tmp_path)
    bare.diagnostics(uri, 1)
    [action] = [each for each in actions(bare, uri) if each["title"].startswith("Turn off")]
    assert "edit" not in action
    bare.ask("workspace/executeCommand", {key: action["command"][key] for key in ("command", "arguments")})
    bare.until(lambda message: message.get("method") == PUBLISH and not message["params"]["diagnostics"])
    assert 'doubled-word = "off"' in (tmp_path / "deskcheck.toml").read_text("utf-8")


def test_the_hover_is_in_the_format_that_the_client_puts_first(bare, tmp_path):
    _, uri = opened(bare, tmp_path, {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}})
    bare.diagnostics(uri, 1)
    assert hover(bare, uri)["kind"] == "plaintext"


@pytest.mark.parametrize("applied", [True, False])
def test_a_client_that_takes_only_commands_is_sent_the_edits(bare, tmp_path, applied):
    (tmp_path / "deskcheck.toml").touch()
    bare.result_for = lambda request: {"applied": applied}
    offered, uri = opened(bare, tmp_path, ONLY_COMMANDS)
    assert offered["codeActionProvider"] is True
    # The first answer waits for the check, and the second does not.
    commands = actions(bare, uri)
    assert actions(bare, uri) == commands
    assert {tuple(sorted(each)) for each in commands} == {("arguments", "command", "title")}
    assert {each["command"] for each in commands} <= {*offered["executeCommandProvider"]["commands"]}

    def run(command):
        bare.ask("workspace/executeCommand", {key: command[key] for key in ("command", "arguments")})
        return bare.until(lambda message: message.get("method") == "workspace/applyEdit")["params"]["edit"]

    def told():
        return bare.until(lambda message: message.get("method") == "window/showMessage")["params"]["message"]

    [edit] = run(commands[0])["changes"][uri]
    start, end = (edit["range"][each]["character"] for each in ("start", "end"))
    assert SLIP[:start] + edit["newText"] + SLIP[end:] == "We went to the shop.\n"
    if applied:
        run(next(each for each in commands if each["title"].startswith("Turn off")))
    assert told().startswith("doubled-word is off" if applied else "The editor did not make the edit")
