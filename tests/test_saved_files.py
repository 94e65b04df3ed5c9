"""A project gives the same findings, at the same places, however its files were saved."""

import json
import unicodedata
from pathlib import Path

import pytest

from benchmarks.stdio_client import StdioClient
from deskcheck.cli import main
from support import document, lint, write

PROJECT = {path.name: path.read_text("utf-8") for path in (Path(__file__).parent / "cases/saved").iterdir()}
CONFIGS = ("deskcheck.toml", "chaff.yaml", "paperlint.json")
BASELINE = ".deskcheck-baseline.json"


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def clean(text):
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


WAYS = {
    "bom-crlf": lambda name, text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda name, text: text.encode("utf-16"),
    "cp1252-cr": lambda name, text: text.replace("\n", "\r").encode("cp1252"),
    "decomposed-text": lambda name, text: (text if name in CONFIGS else decomposed(text)).encode(),
    "decomposed-config": lambda name, text: (decomposed(text) if name in CONFIGS else text).encode(),
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        main(["lint", "--format", "json", *arguments])
        found = json.loads(capsys.readouterr().out)["findings"]
        return [(f["path"], f["line"], f["rule"], clean(f["text"]), clean(f["message"])) for f in found]

    return run


def save(folder, way, files=PROJECT):
    write(folder, {name: WAYS[way](name, text) for name, text in files.items()})


@pytest.mark.parametrize("way", WAYS)
def test_the_findings_are_those_of_the_clean_files(tmp_path, run, way):
    write(tmp_path, PROJECT)
    expected = run()
    rules = {rule for _, _, rule, _, _ in expected}
    assert {"anonymity/identity", "preferred-term", "table-row-overflow", "invalid-config"} <= rules
    save(tmp_path, way)
    # pdfLaTeX refuses a combining accent, so that difference is a real one.
    refused = {"tex/unicode-character", "bib/markup"} if way == "decomposed-text" else ()
    assert [each for each in run() if each[2] not in refused] == expected


@pytest.mark.parametrize("way", WAYS)
def test_a_baseline_holds_when_it_and_the_files_are_saved_again(tmp_path, run, capsys, way):
    write(tmp_path, PROJECT)
    main(["baseline", "notes.md"])
    capsys.readouterr()
    baseline = (tmp_path / BASELINE).read_text("utf-8")
    assert "café café" in baseline
    save(tmp_path, way, PROJECT | {BASELINE: baseline})
    assert [rule for _, _, rule, _, _ in run("notes.md")] == ["invalid-config"]


def test_a_baseline_leaves_the_declarations_in_force(tmp_path, run, capsys):
    config = '[latex.commands]\nreviewer = "code"\n[latex.environments]\ndialogue = "verbatim"\n'
    body = "\\reviewer{It is is so.}\n\\begin{dialogue}\nIt was was so.\n\\end{dialogue}"
    write(tmp_path, {"main.tex": document(body), BASELINE: '{"version": 1, "files": {}}'})
    assert [text for *_, text, _ in run("--select", "doubled-word")] == ["is is", "was was"]
    write(tmp_path, {"deskcheck.toml": config})
    assert run("--select", "doubled-word") == []


@pytest.mark.parametrize("way", ["bom-crlf", "cp1252-cr", "decomposed-text"])
def test_the_server_places_findings_in_files_that_are_not_open(tmp_path, way):
    save(tmp_path, way, PROJECT | {"part no 1.tex": "% Thé\nThe café café is naïve.\n"})
    uri = (tmp_path / "part no 1.tex").as_uri()
    with StdioClient(cwd=tmp_path) as client:
        client.initialize(tmp_path)
        client.open((tmp_path / "main.tex").as_uri(), PROJECT["main.tex"])
        places = {
            each["code"]: [tuple(each["range"][end].values()) for end in ("start", "end")]
            for each in client.diagnostics(uri, None)
        }
    mark = way == "decomposed-text"
    assert places["doubled-word"] == [(1, 4), (1, 13 + 2 * mark)]
    assert places["preferred-term"] == [(1, 17 + 2 * mark), (1, 22 + 3 * mark)]


@pytest.mark.parametrize(("in_text", "in_config"), [(decomposed, str), (str, decomposed)])
def test_dakuten_may_be_saved_apart(tmp_path, in_text, in_config):
    config = in_config('[prefer]\n"サーバ" = "サーバー"\n')
    files = {"a.md": in_text("データをサーバに置く。\n"), "deskcheck.toml": config}
    [found] = lint(tmp_path, files, select="preferred-term")
    assert found.text == in_text("サーバ")


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("unclosed-code-fence", "```sh\rmake\r\rThen run it:\r\r```sh\r./tides\r```\r"),
        ("invisible-character", "- One.\r-\u00a0Two.\r"),
    ],
)
def test_a_lone_return_starts_a_line_for_rules_on_markup(tmp_path, rule, text):
    assert len(lint(tmp_path, {"a.md": text}, select=rule)) == 1


def test_extensions_in_upper_case(tmp_path, run):
    body = "\\input{a}\n\\input{b.TEX}\nSee~\\ref{a} and~\\cite{k}.\n\\bibliographystyle{plain}\\bibliography{refs}"
    slip, entry = "It is is so.\n", "@misc{k, title = {Tides}, url = {https://example.org}}\n"
    files = {"MAIN.TEX": document(body), "a.TEX": slip + "\\label{a}", "b.TEX": slip, "refs.BIB": entry}
    write(tmp_path, files | {"No #1.MD": slip})
    assert [each[::2][:2] for each in run()] == [
        (name, "doubled-word") for name in ("No #1.MD", "a.TEX", "b.TEX")
    ]


@pytest.mark.posix
def test_parts_that_are_included_through_links(tmp_path, run):
    body = "\\input{linked/a}\n\\input{b}\n\\input{self/main}\n\\label{top}"
    part = "It is is in Section~\\ref{top}.\n"
    write(tmp_path, {"paper/main.tex": document(body), "shared/a.tex": part, "shared/b.tex": part})
    links = {"linked": "../shared", "b.tex": "../shared/b.tex", "self": ".", "loop.tex": "loop.tex"}
    for name, target in links.items():
        (tmp_path / "paper" / name).symlink_to(target)
    found = run("--select", "doubled-word,dangling-reference")
    assert [(path, rule) for path, _, rule, _, _ in found] == [
        ("paper/b.tex", "doubled-word"),
        ("paper/linked/a.tex", "doubled-word"),
        ("paper/loop.tex", "unreadable-file"),
    ]
    assert "a link that leads to no file" in found[-1][-1]
