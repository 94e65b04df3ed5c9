"""`deskcheck init` imports other tools' settings, and what it writes means what they meant."""

import json
import random
import tomllib

import pytest
import regex

from deskcheck.cli import main
from support import lint, write

INI = "StylesPath = styles\nVocab = Lab\n\n[*.md]\nBasedOnStyles = Vale, Lab\n"
ACCEPT, REJECT = (f"styles/config/vocabularies/Lab/{name}.txt" for name in ("accept", "reject"))
SIMPLY = "extends: existence\nmessage: \"Drop '%s'.\"\ntokens: [simply]\n"
IMPORTED = "deskcheck-imported.toml"


@pytest.fixture
def init(tmp_path, monkeypatch, capsys):
    """Gives the report, once it is sure that what was written lints clean."""

    def run(files, *flags):
        write(tmp_path, files)
        monkeypatch.chdir(tmp_path)
        capsys.readouterr()
        assert main(["init", "--format", "json", *flags]) == 0, capsys.readouterr().err
        report = json.loads(capsys.readouterr().out)
        for name in filter(None, ("deskcheck.toml", report["imported_to"])):
            assert lint(tmp_path, {}, open=name) == []
        return report

    return run


def found(folder, text, name="page.md"):
    return [
        each
        for each in lint(folder, {name: text})
        if each.rule.split("/")[0] in ("vale", "prh", "cspell", "aspell")
    ]


def texts(folder, text, name="page.md"):
    return [each.text for each in found(folder, text, name)]


def fixed(folder, text):
    write(folder, {"page.md": text})
    main(["lint", "--fix", "page.md"])
    return (folder / "page.md").read_text("utf-8")


def words(folder):
    return set(tomllib.loads((folder / IMPORTED).read_text("utf-8"))["words"])


def left(report):
    return {(each["path"], each["what"]): each["reason"] for each in report["not_imported"]}


@pytest.mark.parametrize("folder", ["config/vocabularies", "Vocab"])
def test_a_vocabulary(tmp_path, init, folder):
    accept = "# Ours\nTideDB\n[Ss]eiches?\n(?i)neap\nbuoy-\\d+\n"
    report = init(
        {
            ".vale.ini": INI.replace("Vale, Lab", "Vale"),
            f"styles/{folder}/Lab/accept.txt": accept,
            f"styles/{folder}/Lab/reject.txt": "[Ww]hite-?list\n",
        }
    )
    assert words(tmp_path) == {"TideDB", "seiche", "seiches", "neap"}
    assert list(left(report)) == [(f"styles/{folder}/Lab/accept.txt", "buoy-\\d+")]
    text = "Seiches at NEAP tide go to Tidedb, to TideDB and to the whitelist. See `whitelist`.\n"
    assert [(each.text, each.severity) for each in found(tmp_path, text)] == [
        ("Tidedb", "error"),
        ("whitelist", "error"),
    ]
    assert fixed(tmp_path, text) == text


def test_a_substitution(tmp_path, init):
    rule = """extends: substitution
message: "Use '%s' for '%s'."
level: suggestion
ignorecase: true
swap:
  utili[sz]e: use|apply
  (\\d+) ?percent: $1%
  web ?site: website
  no: nay
"""
    init({".vale.ini": INI, ACCEPT: "", "styles/Lab/Swap.yml": rule})
    text = "Utilize 5 percent of the web site, not the website.\n"
    first, second, third = found(tmp_path, text)
    assert (first.rule, first.severity, first.message) == (
        "vale/Lab.Swap",
        "info",
        "Use 'use / apply' for 'Utilize'.",
    )
    assert [fix.title for fix in first.diagnostic.fixes] == ["Replace with “Use”", "Replace with “Apply”"]
    assert (second.message, third.text) == ("Use '5%' for '5 percent'.", "web site")
    assert fixed(tmp_path, text) == text


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        ("tokens: [tide]", 'Tide, tides, tide and "tide".\n\n> A tide.', ["tide"] * 3),
        ("tokens: [tide]\nignorecase: true", "Tide, tides.", ["Tide"]),
        ("tokens: ['tide|wave']\nnonword: true", "Two tides.", ["tide"]),
        ("raw: ['(?:is|was)', ' ']\ntokens: [done, seen]", "It is seen, and done.", ["is seen"]),
        ("raw: ['\\x{2014}']", "It rose—and fell.", ["—"]),
        ("tokens: ['\\w+ly']\nexceptions: [only]", "It only rose slowly, and daily.", ["slowly"]),
        ("tokens: ['\\w+ly']\nvocab: false", "It rose daily.", ["daily"]),
        ("tokens: [tide]\nscope: heading", "# A tide\n\nNo tide.", ["tide"]),
        ("tokens: [tide, wave]\nscope: ~heading", "# A tide\n\nNo wave.", ["wave"]),
        (
            "tokens: [tide, wave, ebb]\nscope: [heading, list]",
            "# A tide\n\nNo wave.\n\n- An ebb",
            ["tide", "ebb"],
        ),
        ("raw: ['^So']\nscope: sentence", "It rose. So did we. Mr So left.", ["So"]),
        ("tokens: [high tide]", "A **high** tide, a **high tide**.", ["high tide"]),
    ],
)
def test_an_existence_rule(tmp_path, init, keys, text, expected):
    init(
        {
            ".vale.ini": INI,
            ACCEPT: "daily\n",
            "styles/Lab/R.yml": f"extends: existence\nmessage: No.\n{keys}\n",
        }
    )
    assert texts(tmp_path, text + "\n") == expected


def test_the_config_says_where_a_rule_runs(tmp_path, init):
    ini = """StylesPath = "styles" ; here
MinAlertLevel = warning
[formats]
mdx = md
[*.md]
BasedOnStyles = Lab, Gone
Lab.Off = NO
Other.One = warning
[old/*.md]
Lab.Simply = NO
[notes/**]
BasedOnStyles =
"""
    rules = {f"styles/{name}.yml": SIMPLY for name in ("Lab/Simply", "Lab/Off", "Other/One", "Other/Two")}
    rules |= {
        "styles/Lab/Simply.yml": SIMPLY + "level: error\n",
        "styles/Other/One.yml": SIMPLY + "level: suggestion\n",
        "styles/Lab/Mild.yml": SIMPLY + "level: suggestion\n",
        "styles/Lab/Raw.yml": SIMPLY + "scope: raw\n",
    }
    reasons = left(init({".vale.ini": ini, "styles/Lab/Case.yml": "extends: capitalization\n", **rules}))
    both = {("vale/Lab.Simply", "error"), ("vale/Other.One", "warning")}
    one = {("vale/Other.One", "warning")}
    for name, expected in {
        "a/b.md": both,
        "b.mdx": both,
        "old/x/b.md": one,
        "notes/x/b.md": one,
        "b.tex": set(),
    }.items():
        assert {
            (each.rule, each.severity) for each in found(tmp_path, "It simply rose.\n", name)
        } == expected, name
    assert "vale sync" in reasons.pop((".vale.ini", "Gone"))
    assert {path for path, _ in reasons} == {
        f"styles/{name}.yml" for name in ("Lab/Off", "Lab/Mild", "Lab/Raw", "Lab/Case", "Other/Two")
    }


PRH = """version: 1
imports:
  - path: ./dict/more.yml
    ignoreRules: [{expected: 沖}]
rules:
  - expected: TideDB
  - expected: Go
    options: {wordBoundary: true}
  - expected: サーバー
    patterns: [/サーバ(?!ー)/, サーヴァー]
    prh: 長音を付けます。
    specs: [{from: サーバ, to: サーバー}]
  - expected: 第$1版
    pattern: /第 (\\d+) 版/
  - expected: こと
    pattern: /(記|仕)?事/
    regexpMustEmpty: $1
  - expected: 港
    pattern: 湊
    specs: [{from: 湊, to: 津}]
"""
MORE = (
    "imports: [../words.yml]\nrules:\n  - {expected: 沖, pattern: おき}\n  - {expected: 潮, pattern: しお}\n"
)


def test_prh_is_found_through_textlint(tmp_path, init):
    config = '{"rules": {"prh": {"rulePaths": ["words.yml"]}, "max-ten": true} // ours\n}'
    report = init(
        {".textlintrc": config, "words.yml": PRH, "dict/more.yml": MORE, ".textlintignore": "old/\n"}
    )
    assert set(left(report)) == {("words.yml", "港"), (".textlintrc", "max-ten")}
    text = "ｔｉｄｅｄｂはgoとalgoで書き、サーバとサーバーの事を第 2 版の記事に載せた。おきのしお。[サーバ](https://example.org)\n"
    assert fixed(tmp_path, text) == (
        "TideDBはGoとalgoで書き、サーバーとサーバーのことを第2版の記事に載せた。おきの潮。[サーバ](https://example.org)\n"
    )
    assert found(tmp_path, "サーバを使う。\n")[0].message.endswith("長音を付けます。")
    assert not found(tmp_path, "サーバを使う。\n", "old/a/page.md")


def test_prh_fixes_no_part_of_a_word(tmp_path, init):
    init({"prh.yml": "rules:\n  - Go\n"})
    assert fixed(tmp_path, "The algorithm is in go.\n") == "The algorithm is in Go.\n"


def test_word_lists(tmp_path, init):
    settings = {
        "cSpell.words": ["editor"],
        "cSpell.customDictionaries": {"own": {"path": "${workspaceRoot}/own.txt"}},
        "ltex.dictionary": {"en-US": ["ltex", "gone", "-gone", ":more.txt"], "de-DE": ["Tide"]},
    }
    report = init({
        "cspell.config.yaml": "words: [seiche, '!neep']\nignoreWords: [hte]\nflagWords: [hte, 'tyde->tide, tie']\n"
        "import: [base.json]\ndictionaries: [lab]\n"
        "dictionaryDefinitions: [{name: lab, path: lab.txt}, {name: idle, path: idle.txt}]\n",
        "base.json": '{"words": ["based",],}',
        "lab.txt": "# Ours\nlisted # why\n*joined*\n",
        "own.txt": "custom\n",
        "package.json": '{"cspell": {"words": ["packaged"]}}',
        ".vscode/settings.json": json.dumps(settings),
        ".vscode/more.txt": "external\n",
        ".vscode/ltex.dictionary.en-GB.txt": "implicit\n",
        ".aspell.en.pws": "personal_ws-1.1 en 1\ncafé\n".encode("latin-1"),
        ".aspell.en.prepl": "personal_repl-1.1 en 0\nebbb ebb\n",
        "node_modules/x/cspell.json": '{"words": ["foreign"]}',
    })  # fmt: skip
    expected = "seiche hte based listed joined custom packaged editor ltex external implicit café"
    assert words(tmp_path) == set(expected.split())
    assert set(left(report)) == {("cspell.config.yaml", "idle"), (".vscode/settings.json", "de-DE")}
    text = "The neep Tyde and hte ebbb.\n"
    assert texts(tmp_path, text) == ["neep", "Tyde", "ebbb"]
    assert "neep Tyde" in fixed(tmp_path, text)


def test_an_imported_word_is_no_typo(tmp_path, init):
    page = {"page.md": "The harbour gauge records the watter level each hour.\n"}
    assert lint(tmp_path, page, select="unknown-word")
    init({"cspell.json": '{"words": ["watter"]}'})
    assert not lint(tmp_path, page, select="unknown-word")


def test_a_malformed_file_is_named_and_the_rest_is_imported(tmp_path, init):
    broken = {"prh.yml": "rules: [", "cspell.json": "{", "a.pws": b"\xff\x00", "styles/Lab/Bad.yml": "- a\n"}
    rule = "extends: existence\nmessage: No.\ntokens: ['(', simply]\n"
    report = init({".vale.ini": INI, ACCEPT: "seiche\n", "styles/Lab/R.yml": rule, **broken})
    assert set(left(report)) == {*((name, "") for name in broken), ("styles/Lab/R.yml", "(")}
    assert texts(tmp_path, "It simply rose.\n") == ["simply"]


def test_nothing_outside_the_project_is_read(tmp_path, monkeypatch, capsys):
    config = '{"dictionaries": ["a"], "dictionaryDefinitions": [{"name": "a", "path": "../private.txt"}]}'
    write(tmp_path, {"private.txt": "hidden\n", "project/cspell.json": config, "project/.git/HEAD": ""})
    monkeypatch.chdir(tmp_path / "project")
    assert main(["init"]) == 0
    assert "../private.txt: It lies outside" in capsys.readouterr().out
    assert not (tmp_path / "project" / IMPORTED).exists()


@pytest.mark.parametrize(
    "top",
    [
        "",
        '# Ours\r\n\r\nwords = ["own"]\r\n',
        'extends = "group.toml"\n',
        'extends = ["group.toml"] # ours\n',
    ],
)
def test_an_existing_config_keeps_all_that_it_has(tmp_path, init, top):
    config = top + '[rules]\ncliche = "off" # why\n'
    init({"deskcheck.toml": config, "group.toml": "", "prh.yml": "rules: [TideDB]\n"}, "--import")
    after = (tmp_path / "deskcheck.toml").read_bytes()
    own, now = tomllib.loads(config), tomllib.loads(after.decode())
    assert now.pop("extends") == [IMPORTED, *["group.toml"] * bool(own.pop("extends", None))]
    assert now == own and b"# why" in after and texts(tmp_path, "See tidedb.\n") == ["tidedb"]
    init({}, "--import")
    write(tmp_path, {IMPORTED: "# Edited\n"})
    assert main(["init", "--import"]) == main(["init"]) == 2
    assert (tmp_path / IMPORTED).read_text() == "# Edited\n" and (
        tmp_path / "deskcheck.toml"
    ).read_bytes() == after


def test_a_broken_config_is_left_as_it_is(tmp_path, monkeypatch):
    write(tmp_path, {"deskcheck.toml": "[rules", "prh.yml": "rules: [TideDB]\n"})
    monkeypatch.chdir(tmp_path)
    assert main(["init", "--import"]) == 2
    assert (tmp_path / "deskcheck.toml").read_text() == "[rules" and not (tmp_path / IMPORTED).exists()


def test_comments_silence_what_was_imported_from_the_rule_that_they_name(tmp_path, init):
    other = SIMPLY.replace("simply", "just, only")
    init(
        {
            ".vale.ini": INI,
            ACCEPT: "",
            "styles/Lab/Simply.yml": SIMPLY,
            "styles/Lab/Just.yml": other,
            "prh.yml": "rules: [TideDB]",
        }
    )
    for comment, expected in {
        "vale Lab.Simply = NO": ["just", "only", "tidedb"],
        'vale Lab.Just["only"] = NO': ["simply", "just", "tidedb"],
        "vale Lab = NO": ["tidedb"],
        "textlint-disable prh": ["simply", "just", "only"],
        "vale off": [],
    }.items():
        assert texts(tmp_path, f"<!-- {comment} -->\n\nIt is simply, just and only tidedb.\n") == expected


ODD = [
    None, True, 3, "", " ", "(", "a\\", "\\1", "$9", "/[/", "/(a)|b/i", "\0", "\ud800", "'\"\n",
    "~", "%s %[9]s", "é", "{e}", "a{99999999}", [], {}, [[]], [{}], {"a": None}, ["a", 1],
    "existence", "substitution", ".", "(?x)a b",
]  # fmt: skip
KEYS = {
    "styles/Lab/R.yml": "extends message level scope tokens raw swap exceptions action link description nonword ignore",
    "prh.yml": "rules imports expected pattern patterns options specs regexpMustEmpty prh path ignoreRules from to",
    "cspell.json": "words flagWords ignoreWords import dictionaries dictionaryDefinitions overrides name path",
    ".vscode/settings.json": "ltex.dictionary en cSpell.words cSpell.customDictionaries path",
    ".textlintrc.json": "rules prh rulePaths severity",
}


@pytest.mark.parametrize("seed", range(25))
def test_any_input_gives_a_clean_config(init, seed):
    chance = random.Random(seed)

    def value(keys, depth):
        if depth and (depth > 3 or chance.random() < 0.6):
            return chance.choice(ODD)
        table = {key: value(keys, depth + 1) for key in chance.sample(keys, len(keys) // 2)}
        return [table, chance.choice(ODD)] if depth and chance.random() < 0.5 else table

    files = {name: json.dumps(value(keys.split(), 0)) for name, keys in KEYS.items()}
    odd = [each for each in ODD if isinstance(each, str)]
    swap = dict(zip(chance.sample(odd, 9), chance.sample(odd, 9), strict=True))
    files["styles/Lab/S.yml"] = json.dumps(
        {"extends": "substitution", "message": chance.choice(odd), "swap": swap}
    )
    files["prh-more.yml"] = json.dumps({"rules": [{"pattern": a, "expected": b} for a, b in swap.items()]})
    lines = "\n".join(each for each in swap if each not in ("\0", "\ud800"))
    assert init({".vale.ini": INI, ACCEPT: lines, REJECT: lines, **files})["not_imported"]


def test_a_long_list_finds_what_each_pattern_finds(tmp_path):
    chance = random.Random(1)
    pieces = [
        *"abcabcAＡ",
        *[
            r"ab",
            r"[ab]",
            r"[Aa]",
            r"[^a]",
            r"[a-c]",
            r"(?:ab|c)",
            r"(a|)",
            r"b?",
            r"c*",
            r"a+",
            r"b{2}",
            r"(?!a)",
            r"\b",
            r"\.",
            r"|",
        ],
    ]
    patterns = ["(?i)" * (n % 2) + "".join(chance.choices(pieces, k=5)) for n in range(150)]
    page = "".join(chance.choices("aabbccAＡ. ", k=300))
    filler = [f"zzz{number}" for number in range(30)]
    head = '[[house_rule]]\nid = "p{}"\nstatement = "No."\nauthority = "Us"\npatterns = {}\n'
    config = "".join(
        head.format(n, json.dumps([each, *filler], ensure_ascii=False)) for n, each in enumerate(patterns)
    )
    page = " ".join(f"x{page}x".split())
    reported = {each.rule for each in lint(tmp_path, {"page.md": page, "deskcheck.toml": config})}
    expected = {f"p{n}" for n, each in enumerate(patterns) if any(m[0] for m in regex.finditer(each, page))}
    assert {rule for rule in reported if rule[1:].isdecimal()} == expected and 20 < len(expected) < 150


def test_a_fault_in_a_list_is_reported_at_its_place(tmp_path):
    config = """[[house_rule]]
id = "a"
statement = "No."
authority = "Us"
patterns = [
  'a[\\]]', # a ] and a '
  { pattern = '(?:b)', use = ["c", '\\1'] },
  '(',
]
tier = "hard"
"""
    faults = [(each.line, each.text) for each in lint(tmp_path, {"deskcheck.toml": config})]
    assert faults == [(7, "'\\1'"), (8, "'('"), (10, '"hard"')]
