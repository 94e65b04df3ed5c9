"""The JTF style, and the choice of comma and full stop, through `--fix`."""

import pytest

from deskcheck.cli import main
from support import document, lint, write


def fixed(folder, name, text, config):
    write(folder, {name: text, "deskcheck.toml": config})
    main(["lint", "--fix", str(folder / name)])
    return (folder / name).read_text("utf-8")


@pytest.mark.parametrize("before", ["、。", "，．", "，。"])
@pytest.mark.parametrize("after", ["、。", "，．", "，。", "、．"])
def test_the_chosen_marks_are_written_and_nothing_else_changes(tmp_path, before, after):
    config = f'[rules]\nkutoten-consistency = {{ marks = "{after}" }}\n'
    body = (
        "まず{0}$f(x, y)$を1,000回{0}３．５秒ずつ測る{1}\n値は$x$である{1}CODEはNode.jsで動き{0}結果はPDF{1}\n\n"
        "It rose, and then it fell.\n"
    )
    for name, wrap, code in (("a.md", str, "`a、b，c．`"), ("a.tex", document, r"\verb|a、b，c．|")):
        text, expected = (wrap(body.format(*marks).replace("CODE", code)) for marks in (before, after))
        assert fixed(tmp_path, name, text, config) == expected


def test_the_jtf_style(tmp_path):
    kept = "USBは `a (b)` と https://example.org/a で確かめます。\n"
    text = "# 概要。\n\nまず，ＵＳＢ の端子(左側)をサーバにつなぎます．\n" + kept
    assert not any(each.rule.startswith("jtf/") for each in lint(tmp_path, {"a.md": text}))
    assert fixed(tmp_path, "a.md", text, 'style = "jtf"\n') == (
        "# 概要。\n\nまず、USBの端子（左側）をサーバーにつなぎます。\n" + kept
    )
    assert [each.message for each in lint(tmp_path, {}, open="a.md")] == [
        "A heading takes no full stop. (JTF 1.1.2)"
    ]
