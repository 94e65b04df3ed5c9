"""The command line speaks Japanese under a Japanese locale or setting."""

import json
import re
import shutil
from argparse import SUPPRESS, ArgumentParser
from importlib import import_module

import pytest

from deskcheck import api
from deskcheck.catalogue import japanese, japanese_upkeep
from deskcheck.catalogue.pages import page
from deskcheck.catalogue.registry import Registry, builtin_rules
from deskcheck.cli import _commands_needed, main
from deskcheck.cli.japanese_help import _in_japanese
from deskcheck.model import Rule, Source
from support import run_cli, write

DOUBLED = "The the pump runs.\n"
SETTING = 'message_language = "ja"\n'


def is_japanese(text):
    own_words = re.sub("「.*?」|“.*?”|`.*?`|（.*?）", "", text)
    return re.search("[ぁ-ん]", own_words) and not re.search(r"\b(?:the|is|are|has|of|it|or) ", own_words)


@pytest.fixture
def in_japan(monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LC_MESSAGES": "ja", "LANG": "en_US.UTF-8"}, True),
        ({"LC_ALL": "", "LANG": "ja_JP.eucJP"}, True),
        ({"LC_ALL": "C", "LANG": "ja_JP.UTF-8"}, False),
        ({"LANG": "jam_JM"}, False),
    ],
)
def test_the_locale_chooses_the_language(run, tmp_path, monkeypatch, variables, expected):
    write(tmp_path, {"a.md": "The pump runs.\n"})
    english = run("lint", "a.md")
    monkeypatch.delenv("LC_MESSAGES")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert english == "Checked 1 file: no findings.\n"
    assert run("lint", "a.md") == ("1ファイルを検査しました。指摘はありません。\n" if expected else english)


def test_a_real_process_and_its_cached_run_say_the_same(tmp_path, in_japan):
    write(tmp_path, {"a.md": DOUBLED})
    first, second = (run_cli("lint", "a.md", cwd=tmp_path).stdout for _ in range(2))
    assert first == second
    assert is_japanese(first.splitlines()[0])
    assert first.endswith("1ファイルを検査しました。指摘は1件です（警告1件）。1件は --fix で修正できます。\n")


def test_the_systems_own_errors(tmp_path, in_japan):
    said = run_cli("facts", "absent.pdf", cwd=tmp_path).stderr
    assert said == "deskcheck: absent.pdf: ファイルもフォルダーもありません\n"


def test_a_setting_wins_over_the_locale(run, tmp_path, in_japan):
    write(tmp_path, {"a.md": DOUBLED, "deskcheck.toml": 'message_language = "en"\n'})
    assert "1 finding (1 warning)" in run("lint", "a.md")
    assert "## How to fix" in run("explain", "doubled-word")
    assert run("explain", "nothing-like-it", status=2).startswith("deskcheck: unknown rule")


def test_the_setting_is_that_of_the_path_that_is_named(run, tmp_path):
    write(tmp_path, {"book/a.md": DOUBLED, "book/deskcheck.toml": SETTING})
    assert "ファイルを検査しました。" in run("lint", "book")
    assert is_japanese(run("lint", "book", "--select", "nothing-like-it", status=2))
    assert "## 直し方" in run("explain", "doubled-word", "book")
    assert "## How to fix" in run("explain", "doubled-word")


def test_a_program_gets_english_whatever_its_locale(run, tmp_path, in_japan):
    write(tmp_path, {"a.md": DOUBLED})
    run("lint", "a.md")
    assert not is_japanese(api.open_project(tmp_path).check("a.md").diagnostics[0].message)


def test_explain_and_rules(run, in_japan):
    text = run("explain", "tex/max-caption-words")
    headings = ["理由", "直し方", "指摘しないもの", "既定値", "オプション", "例", "出典"]
    assert re.findall("(?m)^## (.*)", text) == headings
    assert "| `max` | " in text
    assert "キャプションの語数の上限です。" in text
    assert "キャプションか、その中の文の語数が多すぎます。" in run("rules")
    explained = run("explain", "tex/max-caption-words", "--format", "json")
    assert (explained["id"], explained["page"]) == ("tex/max-caption-words", text)
    assert all(is_japanese(explained[key]) for key in ("summary", "why", "how_to_fix", "leaves_alone"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deskcheck.toml", 'genr = "blog"\nlevel = "hard"\nwords = 3\nencoding = "zzz"\nroot = "no.tex"\n'),
        ("deskcheck.toml", '[rules]\ndoubled-wrd = "off"\nmax-ten = -1\nra-nuki = { zzz = 1 }\n'),
        (
            "deskcheck.toml",
            'venue = "nowhere"\n[[allow]]\ntext = "x"\n[[override]]\n[[house_rule]]\nid = "a"\n',
        ),
        ("deskcheck.toml", "genre ＝ 1\n"),
        ("deskcheck.toml", "[rules\n"),
        ("chaff.yaml", "rules:\n\tx: 1\n"),
        ("paperlint.json", '{"rules": {} "kind": 1}'),
    ],
)
def test_config_errors(run, tmp_path, in_japan, name, text):
    write(tmp_path, {name: text})
    findings = run("lint", name, "--format", "json", status=1)["findings"]
    said = [each["message"] for each in findings] + [
        fix["title"] for each in findings for fix in each["fixes"]
    ]
    assert said
    assert [each for each in said if not is_japanese(each)] == []


def test_what_was_skipped(run, tmp_path, in_japan):
    write(tmp_path, {"chaff.yaml": "rules:\n  zzz-qqq: strict\n"})
    reason = "deskcheck には「zzz-qqq」というルールがないため、検査していません"
    assert f"未検査 zzz-qqq: {reason}\n" in run("lint", "chaff.yaml")
    assert run("lint", "chaff.yaml", "--format", "json")["skipped"] == [{"rule": "zzz-qqq", "reason": reason}]


@pytest.mark.parametrize(
    "words",
    [
        "lint absent.md",
        "lint -",
        "lint --select doubled-wrd",
        "presets zzz",
        "ready",
        "guard a",
    ],
)
def test_the_errors_of_commands(run, in_japan, words):
    assert is_japanese(run(*words.split(), status=2))


@pytest.mark.parametrize(
    "words", ["lint --zzz", "lint --format zzz", "lint --jobs 0", "lint --select", "explain"]
)
def test_the_errors_in_arguments(run, in_japan, capsys, words):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    lines = capsys.readouterr().err.splitlines()
    assert lines[0].startswith("使い方: deskcheck")
    assert is_japanese(lines[-1])


def test_all_help_has_its_japanese(run, in_japan, capsys):
    texts = []
    for name in _commands_needed([]):
        command, parser = import_module(f"deskcheck.cli.commands.{name}"), ArgumentParser()
        command.configure(parser)
        texts += [command.__doc__, *(each.help for each in parser._actions)]
    assert [text for text in texts if text and text != SUPPRESS and _in_japanese(text) == text] == []
    with pytest.raises(SystemExit, match="0"):
        main(["lint", "--help"])
    assert "指定したルールを実行しません" in capsys.readouterr().out


def test_a_baseline_is_the_same_in_both_languages(run, tmp_path, monkeypatch):
    text = "There is a pump. There is a valve. There is a pipe.\n"
    config = "[rules]\nexpletive-construction = { max_count = 1, max_rate = 0 }\n"
    write(tmp_path, {"a.md": text, "deskcheck.toml": config})
    run("baseline")
    (path,) = tmp_path.glob("*baseline*")
    english = path.read_text()
    assert "N sentences open with" in json.loads(english)["files"]["a.md"][0]["text"]
    path.unlink()
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert is_japanese(run("baseline"))
    assert path.read_text() == english
    assert "指摘はありません" in run("lint", "a.md")


def rule_like(rule_id, **texts):
    said = {"summary": "It is new.", "why": "It is so.", "how_to_fix": "Mend it.", "leaves_alone": "Code."}
    return Rule(
        id=rule_id, sources=(Source("A convention"),), examples=(), checks=(), severity="hint", **said | texts
    )


def test_a_rule_without_a_translation_speaks_english_and_is_named():
    rule = rule_like("brand-new")
    assert "## 理由\n\nIt is so.\n" in page(rule, "ja")
    note = next(japanese_upkeep.missing(Registry([("wording", rule)])))
    assert note.endswith("brand-new has no Japanese for summary, why, how_to_fix, leaves_alone")


def test_a_translation_that_is_older_than_its_english_is_named_until_it_is_accepted(tmp_path):
    shutil.copytree(japanese.FOLDER / "term", tmp_path / "term")
    others = [rule for rule in builtin_rules() if rule.id.startswith("term/") and rule.id != "term/obsolete"]
    rules = Registry(("term", rule) for rule in (*others, rule_like("term/obsolete")))
    japanese_upkeep.accept([rule.id for rule in others], rules, tmp_path)
    (note,) = japanese_upkeep.outdated(rules, "accept", tmp_path)
    assert "the English of term/obsolete has changed" in note
    assert japanese_upkeep.accept(["term/obsolete", "zzz"], rules, tmp_path) == ["zzz"]
    assert list(japanese_upkeep.outdated(rules, "accept", tmp_path)) == []
    (note,) = japanese_upkeep.outdated(Registry(("term", rule) for rule in others), "accept", tmp_path)
    assert "there is no rule term/obsolete" in note
