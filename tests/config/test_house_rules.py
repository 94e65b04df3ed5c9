"""House rules: their detectors, scopes and faults, and the commands that know them."""

import json
import re

import pytest

from deskcheck.engine import Engine
from deskcheck.engine.fixes import fixed_text
from support import REPOSITORY, document, lint, marks_in, run_cli, unmarked, write


def rule(body, id="lab/x", statement="Say it our way."):
    return f'[[house_rule]]\nid = "{id}"\nstatement = "{statement}"\nauthority = "Handbook"\n{body}\n'


def marked(folder, config, text, name="a.md", **files):
    found = lint(folder, {name: text, "deskcheck.toml": config, **files})
    assert [each.message for each in found if each.rule == "invalid-config"] == []
    return [each.text for each in found if each.rule == "lab/x"]


def faults(folder, config, **files):
    found = lint(folder, {"a.md": "We utilize it.\n", "deskcheck.toml": config, **files})
    return [each for each in found if each.rule in ("invalid-config", "unreadable-file", "lab/x")]


WORD = 'words = ["utilize"]\n'
LENGTH = "when = { pattern = '\\d+ feet' }\nrequire = { words = ['Paris'] }\n"
TRUE_FACT = 'tokens = [{ lemma = "fact" }, { lemma = "be" }, { lemma = "true", pos = "adjective" }]'


@pytest.mark.parametrize(
    ("detector", "text"),
    [
        (WORD, '⟦Utilizing⟧ it, she ⟦utilizes⟧ "utilize", `utilize` and utilization.\n\n> We utilize it.'),
        ('words = ["make use of"]', "We ⟦made use\nof⟧ it."),
        ('words = ["new", "car", "US"]', "The news of us cared for ⟦newer⟧ ⟦cars⟧ in the ⟦US⟧."),
        ('words = ["trivial"]', "It is non-trivial, not ⟦trivial⟧."),
        ('words = { Node = "Node.js" }', "Node.js is ⟦Node⟧ here."),
        ('words = ["行う", "京都"]', "東京都で実験を⟦行っ⟧た。「行う」と書く。⟦京都⟧で⟦行う⟧。"),
        ('words = ["実施する"]', "調査を⟦実施し⟧た。実施の日を決めた。"),
        (r"pattern = 'pp?\.\d+'", "See Kepler, ⟦p.12⟧, and Galileo, p. 14."),
        (TRUE_FACT, "These ⟦facts are true⟧. The claim is true. It is a fact. Is true love rare?"),
        (
            'tokens = [{ pos = "noun" }, { surface = "を" }, { lemma = "行う" }]',
            "⟦調査を行い⟧ます。すぐ行う。",
        ),
        (LENGTH, "It is ⟦12 feet⟧ long. In Paris measure it is 11 feet long."),
        (
            LENGTH + 'within = "paragraph"',
            "It is 12 feet long. That is Paris measure.\n\nIt is ⟦3 feet⟧ wide.",
        ),
        (WORD + 'scope = { block = ["heading"] }', "# We ⟦utilize⟧\n\nWe utilize it."),
        (WORD + 'scope = { block = ["~list"] }', "- We utilize it.\n\nWe ⟦utilize⟧ it."),
        (WORD + 'scope = { language = "ja" }', "We utilize it.\n\nここでは ⟦utilize⟧ を使います。"),
        (
            WORD + 'scope = { section = "method" }',
            "utilize\n\n# Methods\n\n## A\n\n⟦utilize⟧\n\n# B\n\nutilize",
        ),
        (WORD + 'scope = { genre = "academic" }', "We utilize it."),
        (WORD + 'scope = { genre = "blog", files = "*.md" }', "We ⟦utilize⟧ it."),
        (WORD + 'scope = { files = "posts/**" }', "We utilize it."),
        (WORD + 'status = "revised"', "We ⟦utilize⟧ it."),
        (WORD + 'status = "revoked"\n[rules]\n"lab/x" = "error"', "We utilize it."),
        (WORD + '[rules]\n"lab/x" = "off"', "We utilize it."),
        (WORD, "<!-- deskcheck-disable-next-line lab/x -- a title -->\nWe utilize it.\n\nWe ⟦utilize⟧ it."),
    ],
)
def test_what_a_rule_finds(tmp_path, detector, text):
    assert marked(tmp_path, rule(detector), unmarked(text)) == marks_in(text)


def test_a_section_reaches_into_an_included_file(tmp_path):
    main = document("We utilize.\n\\section{Methods}\n\\input{part}\n\\section{End}\nWe utilize.")
    config = rule(WORD + 'scope.section = "Methods"')
    assert marked(tmp_path, config, main, "a.tex", **{"part.tex": "We utilized it.\n"}) == ["utilized"]


@pytest.mark.parametrize(
    ("detector", "text", "fixed"),
    [
        (WORD + 'replacement = "use"', "Utilizing it, she utilized it.", "Using it, she used it."),
        ('words = { "data set" = "dataset" }', "Two data sets.", "Two datasets."),
        ('words = { Github = "GitHub" }', "Github is GitHub.", "GitHub is GitHub."),
        ('words = { very = "" }', "A very old rod.", "An old rod."),
        ('words = { "実施する" = "実行する" }', "調査を実施した。", "調査を実行した。"),
        ('words = { "用いる" = "使う" }', "これを用いた。", "これを用いた。"),
        ("pattern = 'p\\.(\\d+)'\nreplacement = 'p. \\1'", "See p.12 now.", "See p. 12 now."),
    ],
)
def test_replacements(tmp_path, detector, text, fixed):
    write(tmp_path, {"a.md": text, "deskcheck.toml": rule(detector)})
    assert fixed_text(Engine(), tmp_path / "a.md") == fixed


@pytest.mark.parametrize(
    ("config", "line", "said"),
    [
        (rule(WORD).replace('authority = "Handbook"\n', ""), 2, 'needs "authority"'),
        (rule(WORD, statement=" "), 3, "not empty"),
        (rule(WORD, id="doubled-word"), 2, "one of deskcheck's rules"),
        (rule(WORD, id="a b"), 2, "cannot be an id"),
        (rule("") + rule(WORD), 7, "already"),
        (rule("pattern = '('\nreplacement = 'x'"), 5, "not a valid regular expression"),
        (rule("pattern = 'utilize'\nreplacement = '\\2'"), 6, "no group 2"),
        (rule('tokens = [{ pos = "nuon" }]'), 5, '"noun"'),
        (rule("when = { words = ['utilize'] }"), 5, 'needs "require"'),
        (rule(LENGTH + 'wrong = [\n"It is 3 feet.",\n"It is 3 feet of Paris."]'), 9, "finds nothing"),
        (rule(LENGTH + 'right = ["It is 3 feet."]'), 7, "reports “3 feet”"),
        ('extends = ["none.toml"]', 1, "no file"),
        ('extends = ["deskcheck.toml"]', 1, "leads back"),
    ],
)
def test_a_fault_is_reported_on_its_line(tmp_path, config, line, said):
    [found] = faults(tmp_path, config)
    assert (found.path, found.line) == ("deskcheck.toml", line)
    assert said in found.message


def test_examples_may_hold_markup(tmp_path):
    examples = r"""wrong = ['As in \cite{k}.', 'We *say* as **in** [@k].']
right = ['Type `in [@k]`.', 'As in \emph{Kepler}~\cite{k}.']"""
    assert faults(tmp_path, rule("pattern = 'in \\ue002'\n" + examples)) == []


def test_a_slow_pattern_is_stopped_and_named(tmp_path):
    config = rule("pattern = '(a|aa)+$'") + rule(WORD, id="lab/y")
    text = "".join(f"{'a' * 60}! We utilize {number}.\n\n" for number in range(300))
    write(tmp_path, {"a.md": text, "deskcheck.toml": config})
    report = Engine().check(tmp_path / "a.md")
    assert ["takes too long" in each.reason for each in report.skipped if each.rule == "lab/x"] == [True]
    assert sum(each.rule == "lab/y" for each in report.diagnostics) == 300


def test_extended_files_apply_and_have_findings_of_their_own(tmp_path):
    files = {
        "p/a.md": "We utilize the the rod.\n",
        "p/deskcheck.toml": 'extends = ["../g/house.toml"]\n[rules]\n"lab/x" = "hint"\n',
        "g/house.toml": 'extends = "base.toml"\nroot = "x"\n[rules]\ndoubled-word = "off"\n',
        "g/base.toml": rule(WORD + 'scope.files = "/a.md"\nright = "We utilize."'),
    }
    assert sorted((each.path, each.line, each.rule, each.severity) for each in lint(tmp_path, files)) == [
        ("g/base.toml", 7, "invalid-config", "error"),
        ("g/house.toml", 2, "invalid-config", "error"),
        ("p/a.md", 1, "lab/x", "hint"),
    ]


def test_chaffs_custom_rules(tmp_path):
    common = "name: N, why: W, how_to_fix: H"
    chaff = f"""custom_rules:
  - {{id: w, type: words, words: {{utilize: use}}, level: error, {common}, example: {{before: utilize, after: use}}}}
  - {{id: p, type: pattern, pattern: 'T[B]D', level: info, {common}}}
  - {{id: t, type: tokens, tokens: [{{pos: 名詞}}, {{surface: を}}, {{base: 行う}}], {common}}}
  - {{id: m, type: module, module: ./m.js, {common}}}
"""
    files = {"a.md": "We utilize TBD.\n\n調査を行った。\n", "chaff.yaml": chaff}
    found = lint(tmp_path, files, select="w,p,t")
    assert [(each.rule, each.severity) for each in found] == [("w", "error"), ("p", "info"), ("t", "warning")]
    [skipped] = Engine().check(tmp_path / "chaff.yaml").skipped
    assert skipped.rule == "m"
    assert "runs no code" in skipped.reason


def test_the_commands_know_them(tmp_path):
    config = rule(WORD + 'tier = "blocking"') + rule('words = "it"\nstatus = "revoked"', id="lab/old")
    write(tmp_path, {"a.md": "We utilize it.\n", "deskcheck.toml": config})
    assert re.search(r"lab/old +revoked", run_cli("rules", cwd=tmp_path).stdout)
    assert "revoked" in run_cli("explain", "lab/old", cwd=tmp_path).stdout
    assert run_cli("lint", "--select", "lab/x", cwd=tmp_path).returncode == 1
    assert run_cli("lint", "--ignore", "lab/x", cwd=tmp_path).returncode == 0
    assert 'Did you mean "lab/x"' in run_cli("lint", "--select", "lab/xx", cwd=tmp_path).stderr
    run_cli("baseline", cwd=tmp_path)
    assert run_cli("lint", cwd=tmp_path).returncode == 0


def test_sarif_tells_two_projects_rules_apart_across_processes(tmp_path):
    for name in "ab":
        text = "We utilize it.\n\n```\n" + "padding of code\n" * 14000 + "```\n"
        write(tmp_path / name, {"a.md": text, "deskcheck.toml": rule(WORD, statement=f"Rule of {name}.")})
    done = run_cli("lint", "--select", "lab/x", "--jobs", "2", "--format", "sarif", cwd=tmp_path)
    [run] = json.loads(done.stdout)["runs"]
    cited = [run["tool"]["driver"]["rules"][each["ruleIndex"]] for each in run["results"]]
    assert [each["shortDescription"]["text"] for each in cited] == ["Rule of a.", "Rule of b."]


def test_the_example_in_the_manual(tmp_path):
    page = (REPOSITORY / "docs" / "house-rules.md").read_text("utf-8")
    config, text, expected = re.findall(r"(?s)```\w+\n(.*?)```", page)[:3]
    found = lint(tmp_path, {"notes.md": text, "deskcheck.toml": config}, select="lab/use,lab/length-standard")
    assert [f"{each.rule}: {each.message}" for each in found] == expected.splitlines()


def test_a_word_boundary_within_double_quotes(tmp_path):
    assert marked(tmp_path, rule(r'pattern = "\brod\b"'), "A rod and a prod.") == ["rod"]


@pytest.mark.parametrize(
    ("replacement", "fixed", "reported"),
    [
        (r"\g<1>%", "12%", {"lab/x": "warning"}),
        (r"\g<n>%", "12%", {"lab/x": "warning"}),
        (r"$\1", "$12", {"lab/x": "warning"}),
        ("$1%", "12 percent", {"lab/x": "warning", "invalid-config": "warning"}),
        (r"\g<m>%", "12 percent", {"invalid-config": "error"}),
    ],
)
def test_no_way_to_write_a_group_loses_its_text(tmp_path, replacement, fixed, reported):
    config = rule(f"pattern = '(?P<n>\\d+) percent'\nreplacement = '{replacement}'")
    found = faults(tmp_path, config, **{"a.md": "It is 12 percent more.\n"})
    assert {each.rule: each.severity for each in found} == reported
    assert fixed_text(Engine(), tmp_path / "a.md") == f"It is {fixed} more.\n"
