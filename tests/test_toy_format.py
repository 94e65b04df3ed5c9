"""A format that the core has never heard of, through the command line and a real server."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.stdio_client import StdioClient
from deskcheck.catalogue.registry import builtin_rules
from support import unmarked, write
from toy_format import TOY

DESKCHECK = (sys.executable, Path(__file__).with_name("toy_format.py"))


@pytest.fixture
def lint(tmp_path):
    def run(files, *arguments):
        write(tmp_path, files)
        command = [*DESKCHECK, "lint", "--format", "json", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    return run


def places(result):
    return [(each["rule"], each["line"], each["column"], each["text"]) for each in result["findings"]]


def test_prose_rules_fire_at_the_right_place_and_not_in_comments(lint):
    text = "= Pumps\n\n;; the the note\nOil ^& gas ~~ flow to to town.\n"
    found = lint({"a.toy": text}, "--select", "doubled-word", "a.toy")
    assert places(found) == [("doubled-word", 4, 20, "to to")]


def test_rules_on_headings_and_links_need_only_blocks_and_facts(lint):
    text = "= Pumps\n\nSee <>.\n\n=== Seals\n\n== Oil\n\nIt flows.\n\n== Oil\n\nIt burns.\n"
    rules = "heading-level-skip,empty-section,duplicate-heading,broken-link"
    assert sorted(places(lint({"a.toy": text}, "--select", rules, "a.toy"))) == [
        ("broken-link", 3, 5, "<>"),
        ("duplicate-heading", 11, 4, "Oil"),
        ("empty-section", 5, 5, "Seals"),
        ("heading-level-skip", 5, 5, "Seals"),
    ]


def test_a_folder_walk_finds_the_file(lint):
    found = lint({"notes/a.toy": "Go to to town.\n"}, ".")
    assert [each["path"] for each in found["findings"]] == ["notes/a.toy"]


def test_a_fix_is_written_with_the_formats_escapes_and_spelling(lint, tmp_path):
    config = '[prefer]\n"research unit" = "R&D—unit"\n'
    lint({"deskcheck.toml": config, "a.toy": "Ask the research unit ~~ soon.\n"}, "--fix", "a.toy")
    assert (tmp_path / "a.toy").read_text(encoding="utf-8") == "Ask the R^&D~~unit ~~ soon.\n"


def test_its_comments_silence_and_are_reported_when_unused(lint):
    comment = ";; deskcheck-disable-next-line doubled-word"
    found = lint({"a.toy": f"{comment}\nGo to to town.\n\n{comment}\nGo to town.\n"}, "a.toy")
    assert places(found) == [("unused-suppression", 4, 1, comment)]


def test_no_rule_crashes_on_it(lint):
    """The examples of all rules hold what makes each of them go beyond its first test."""
    texts = [
        unmarked(example.text) for rule in builtin_rules() if rule.serves(TOY) for example in rule.examples
    ]
    files = {f"{n}.toy": "= Notes\n\nSee <a.toy>.\n\n" + "\n\n".join(texts[n::8]) for n in range(8)}
    config = (
        'venue = "aidc-2026"\nkind = "regular"\nidentity = ["Ada Example"]\nrequired_sections = ["Risks"]\n'
    )
    found = lint({**files, "deskcheck.toml": config}, "--select", "all", "--jobs", "1", ".")
    assert len({each["rule"] for each in found["findings"]}) > 80
    assert [each for each in found["skipped"] if "crashed" in each["reason"]] == []


@pytest.mark.parametrize(
    ("title", "silenced"),
    [
        ("for this line", "Go on.\n  ;; deskcheck-disable-next-line doubled-word\n  Go to to town.\n"),
        ("for this file", ";; deskcheck-disable-file doubled-word\nGo on.\n  Go to to town.\n"),
    ],
)
def test_the_editors_action_writes_its_comment(tmp_path, title, silenced):
    uri, text = (tmp_path / "a.toy").as_uri(), "Go on.\n  Go to to town.\n"
    with StdioClient((*DESKCHECK, "server"), tmp_path) as client:
        client.initialize(tmp_path)
        client.open(uri, text, "toy")
        (found,) = client.diagnostics(uri, 1)
        params = {"textDocument": {"uri": uri}, "range": found["range"], "context": {"diagnostics": [found]}}
        actions = client.request("textDocument/codeAction", params)["result"]
        (action,) = (each for each in actions if each["title"] == f"Disable doubled-word {title}")
        (edit,) = action["edit"]["changes"][uri]
        line, column = edit["range"]["start"]["line"], edit["range"]["start"]["character"]
        at = sum(map(len, text.splitlines(keepends=True)[:line])) + column
        assert text[:at] + edit["newText"] + text[at:] == silenced
        client.change(uri, 2, (line, column), (line, column), edit["newText"])
        assert client.diagnostics(uri, 2) == []
