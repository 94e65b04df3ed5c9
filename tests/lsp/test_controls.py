"""An editor is sent no control character to show."""

import json
import re

from benchmarks.stdio_client import position
from support import write

ODD = "\x1b\x9b\u202e"
ESCAPED = re.compile(r"\\u(001b|009b|202e)")


def test_what_is_shown_has_none_and_an_edit_is_exact(bare, tmp_path):
    text = f"The tide{ODD}mark is high.\n"
    write(
        tmp_path,
        {"a.md": text, "deskcheck.toml": f'[prefer]\n{json.dumps(f"tide{ODD}mark")} = "line\\u202e"\n'},
    )
    uri = (tmp_path / "a.md").as_uri()
    literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    bare.initialize(tmp_path, {"textDocument": {"codeAction": literals}})
    bare.open(uri, text, "markdown")
    found = bare.diagnostics(uri, 1)
    document, at = {"textDocument": {"uri": uri}}, position(0, 5)
    hover = bare.request("textDocument/hover", document | {"position": at})["result"]
    asked = document | {"range": {"start": at, "end": at}, "context": {"diagnostics": []}}
    actions = bare.request("textDocument/codeAction", asked)["result"]
    for shown in ([each["message"] for each in found], hover, [each["title"] for each in actions]):
        assert "<U+202E>" in json.dumps(shown) and not ESCAPED.search(json.dumps(shown))
    assert '"newText": "line\\u202e"' in json.dumps(actions)
