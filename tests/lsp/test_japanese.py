"""The editor's locale chooses the language of what is said, unless the project does."""

import os
import re
from pathlib import Path

import pytest

from benchmarks.stdio_client import position
from lsp.workspace import Workspace
from support import REPOSITORY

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


def test_a_rule_on_english_is_explained_in_japanese(bare, tmp_path):
    message, hover, _ = opened(bare, tmp_path, "ja", text="This design allows to reuse the index.\n")
    assert message.startswith("英語では「allows」をこのようには使いません。")
    assert "直し方: 提案された表現にしてください。" in hover


def test_a_config_error_and_its_fix(bare, tmp_path):
    message, _, titles = opened(bare, tmp_path, "ja", "deskcheck.toml", 'genr = "blog"\n', "toml")
    assert message == "「genr」というキーはありません。「genre」の誤りではありませんか。"
    assert titles[0] == "「genre」に変更する"


def test_notices_errors_and_a_rules_page(tmp_path):
    with Workspace(tmp_path, options={"level": "hard"}, locale="ja") as client:
        notice = client.next("window/showMessage")["message"]
        assert notice.startswith("エディターの deskcheck の設定: 「hard」というレベルはありません。")
        assert client.command("ready", "untitled:1") == "先に論文を保存してください。"
        client.command("openRulePage", "tex/max-paragraph-words")
        path = re.search(r"の説明は (.*) にあります", client.sent("window/showMessage")[-1]["message"])[1]
    text = Path(path).read_text("utf-8")
    assert "## 指摘しないもの" in text
    assert f"[本文]({(REPOSITORY / 'docs/register.md').as_uri()})" in text


@pytest.mark.parametrize(
    ("more", "expected"), [({}, "先に論文を保存してください。"), ({"locale": "en"}, "Save the paper first.")]
)
def test_the_environment_counts_only_if_the_editor_names_no_locale(tmp_path, monkeypatch, more, expected):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    with Workspace(tmp_path, **more) as client:
        assert client.command("ready", "untitled:1") == expected
