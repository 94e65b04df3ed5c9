"""The editor's locale chooses the language of what is said, unless the project does."""

import os

import pytest

from benchmarks.stdio_client import position

TEXT = "##結果\n\n水位は上がった。\n"
RULE = "heading-marker-no-space"


def opened(server, folder, locale, name="a.md", text=TEXT, language="markdown"):
    """The first finding's message, its hover, and the titles of its actions."""
    actions = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    server.request(
        "initialize",
        {
            "processId": os.getpid(),
            "rootUri": folder.as_uri(),
            "locale": locale,
            "capabilities": {"textDocument": {"codeAction": actions}},
        },
    )
    server.notify("initialized", {})
    uri = (folder / name).as_uri()
    server.open(uri, text, language)
    found = server.diagnostics(uri, 1)[0]
    document = {"textDocument": {"uri": uri}}
    hover = server.request("textDocument/hover", document | {"position": found["range"]["start"]})
    start = {"start": position(0, 0), "end": position(0, 0)}
    menu = server.request(
        "textDocument/codeAction", document | {"range": start, "context": {"diagnostics": []}}
    )
    return found["message"], hover["result"]["contents"]["value"], [each["title"] for each in menu["result"]]


@pytest.mark.parametrize("locale", ["ja", "ja-JP"])
def test_a_japanese_editor_is_answered_in_japanese(bare, tmp_path, locale):
    message, hover, titles = opened(bare, tmp_path, locale)
    assert message == "「##」の後に半角スペースがないため、この行は見出しになりません。"
    assert message in hover
    assert "見出しの # と文字の間に半角スペースがありません。" in hover
    assert "# の後に半角スペースを入れてください。" in hover
    assert titles[:2] == ["「## 結果」に置き換える", f"Disable {RULE} for this line"]


def test_the_projects_language_wins_over_the_locale(bare, tmp_path):
    (tmp_path / "deskcheck.toml").write_text('message_language = "en"\n')
    message, hover, titles = opened(bare, tmp_path, "ja")
    assert message == "Without a plain space after “##”, this line is not a heading."
    assert "Put a space after the hash marks." in hover
    assert titles[:2] == ["Replace with “## 結果”", f"Disable {RULE} for this line"]


def test_a_config_files_hover_is_japanese_too(bare, tmp_path):
    _, hover, _ = opened(bare, tmp_path, "ja", "deskcheck.toml", 'genre = "academic/papr"\n', "toml")
    assert "メッセージが示す名前に直すか、その行を削除してください。" in hover
