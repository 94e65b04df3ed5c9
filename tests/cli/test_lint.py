import json
import os
import subprocess
import sys

import pytest

from support import run_cli, write

SLIP = "We went to to the shop.\n"
not_root = pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() == 0, reason="the superuser can read everything"
)


def linted(folder, *arguments, stdin=None):
    return json.loads(run_cli("lint", "--format", "json", *arguments, cwd=folder, stdin=stdin).stdout)


def test_json_follows_the_contract(tmp_path):
    main = "\\documentclass{article}\n\\begin{document}\n\\input{parts/intro}\n\\end{document}\n"
    write(tmp_path, {"main.tex": main, "parts/intro.tex": "\n😀 " + SLIP})
    result = linted(tmp_path, "main.tex", "--select", "doubled-word", "parts/intro.tex")
    (finding,) = result["findings"]
    expected = {"path": "parts/intro.tex", "line": 2, "column": 11, "end_line": 2, "end_column": 16}
    expected |= {"text": "to to", "rule": "doubled-word", "severity": "warning"}
    assert finding.items() >= expected.items()
    assert result["skipped"] == []


@pytest.mark.parametrize(
    ("arguments", "status"),
    [([], 0), (["--fail-on", "warning"], 1), (["--fail-on", "hint", "--ignore", "doubled-word"], 0)],
)
def test_exit_status(tmp_path, arguments, status):
    write(tmp_path, {"a.md": SLIP})
    assert run_cli("lint", *arguments, cwd=tmp_path).returncode == status


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.md", "gone.md"], "gone.md: no such file"),
        (["--select", "dubled-word"], 'Did you mean "doubled-word"?'),
        (["--select", ""], "names no rule"),
        (["-"], "--stdin-filename"),
        (["--fixx"], "--fixx"),
    ],
)
def test_could_not_run(tmp_path, arguments, cause):
    write(tmp_path, {"a.md": SLIP})
    result = run_cli("lint", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr and "Traceback" not in result.stderr


def test_stdin_wins_over_the_disk(tmp_path):
    write(tmp_path, {"a.md": "Fine.\n"})
    (finding,) = linted(tmp_path, "-", "--stdin-filename", "a.md", stdin=SLIP)["findings"]
    assert (finding["path"], finding["text"]) == ("a.md", "to to")


@pytest.mark.posix
def test_an_unreadable_file_among_many(tmp_path):
    write(tmp_path, {"b.md": SLIP})
    (tmp_path / "a.tex").write_bytes(bytes(100))
    (tmp_path / "c.md").symlink_to("gone.md")
    found = [
        (each["path"], each["rule"]) for each in linted(tmp_path, "--select", "doubled-word")["findings"]
    ]
    assert found == [("a.tex", "unreadable-file"), ("b.md", "doubled-word"), ("c.md", "unreadable-file")]


@pytest.mark.posix
@not_root
def test_an_unreadable_folder(tmp_path):
    (tmp_path / "locked").mkdir(mode=0)
    (finding,) = linted(tmp_path)["findings"]
    (tmp_path / "locked").chmod(0o700)
    assert (finding["path"], finding["rule"]) == ("locked", "unreadable-file")


def test_a_broken_config_is_no_pass(tmp_path):
    write(tmp_path, {"sub/a.md": "Fine.\n", "deskcheck.toml": "# Mine.\n[rules\n"})
    result = run_cli("lint", "a.md", "--select", "doubled-word", cwd=tmp_path / "sub")
    assert result.returncode == 1
    assert "../deskcheck.toml:2:1: error: This file is not valid TOML" in result.stdout


@pytest.mark.posix
def test_walk(tmp_path):
    checked = ["a.md", "sub/b.TEX", "sub/keep.gen.md", "sub/top.md"]
    passed_over = ["top.md", "x.gen.md", "notes.txt", ".hidden/a.md", "node_modules/p/a.md", "build/a.tex"]
    passed_over += ["drafts/a.md", "sub/own.md", "tmp/a.md", "env/a.md"]
    write(tmp_path, dict.fromkeys(checked + passed_over, "Fine.\n"))
    write(
        tmp_path,
        {
            ".git/HEAD": "",
            ".gitignore": "/top.md\n*.gen.md\n!\ntmp/\n",
            "sub/.gitignore": "own.md\n!keep.gen.md\n",
            "sub/y.gen.md": "",
            "env/pyvenv.cfg": "",
            "deskcheck.toml": 'exclude = ["drafts/**"]\n',
            "drafts/deskcheck.toml": "",
        },
    )
    (tmp_path / "sub/loop").symlink_to("..")
    (tmp_path / "alias").symlink_to("sub")
    (tmp_path / "0.md").symlink_to("a.md")

    def files(folder, *arguments):
        return [name for name in linted(folder, *arguments)["files"] if not name.endswith(".toml")]

    assert files(tmp_path) == checked
    assert files(tmp_path / "sub") == ["b.TEX", "keep.gen.md", "top.md"]
    assert files(tmp_path, "tmp") == ["tmp/a.md"]
    assert files(tmp_path, *passed_over) == sorted(passed_over)


def test_an_empty_folder_says_so(tmp_path):
    assert "found no document" in run_cli("lint", cwd=tmp_path).stderr


def test_text_marks_the_range_and_passes_on_no_controls(tmp_path, monkeypatch):
    write(tmp_path, {"a.md": "Red\x1b[31m. " + SLIP})
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    head, source, marks, _, summary = run_cli(
        "lint", "--select", "doubled-word", cwd=tmp_path
    ).stdout.splitlines()
    assert head.startswith("a.md:1:19: warning: ") and head.endswith("[doubled-word]")
    assert source == "  1 | Red<U+001B>[31m. We went to to the shop."
    assert marks == "    |                          ^^^^^"
    assert summary == "Checked 1 file: 1 finding (1 warning). 1 can be fixed with --fix."


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal(tmp_path, no_color):
    write(tmp_path, {"a.md": SLIP})
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run(
        [sys.executable, "-m", "deskcheck", "lint"], cwd=tmp_path, stdout=terminal, env=environment
    )
    os.close(terminal)
    with open(screen, "rb") as stream:
        shown = stream.read1()
    assert b"doubled-word" in shown
    assert (b"\x1b[" in shown) != bool(no_color)


def test_a_closed_pipe_is_quiet(tmp_path):
    write(tmp_path, {"a.md": SLIP})
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "deskcheck", "lint"]
    result = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_lint_loads_nothing_that_it_does_not_need(tmp_path):
    write(tmp_path, {"a.tex": SLIP})
    code = "import sys; from deskcheck.cli import main; main(['lint']); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "[doubled-word]" in output
    assert not {"lsprotocol", "pygls", "sudachipy", "tomlkit", "pathspec"} & set(output.split())
    assert not {"mcp", "deskcheck.mcp", "pydantic"} & set(output.split())


def test_json_gives_each_finding_its_fixes(tmp_path):
    write(tmp_path, {"a.md": "🦉 One.\r\n\r\n🦉 It went to to these module.\r\n"})
    done = run_cli("lint", "--format", "json", "--select", "doubled-word,agreement-slip", cwd=tmp_path)
    doubled, disagreeing = json.loads(done.stdout)["findings"]
    edit = {"path": "a.md", "line": 3, "column": 14, "end_line": 3, "end_column": 17, "text": ""}
    assert doubled["fixes"] == [{"title": "Delete the repeated “to”", "safe": True, "edits": [edit]}]
    assert [(fix["safe"], fix["edits"][0]["text"]) for fix in disagreeing["fixes"]] == [
        (False, "s"),
        (False, "is"),
    ]


def test_the_encoding_setting_decides_how_a_file_and_standard_input_are_read(tmp_path):
    data = "The name is 山田 of of the north.\n".encode("euc_jp")
    write(tmp_path, {"a.md": data})
    command = [sys.executable, "-m", "deskcheck", "lint", "--select", "doubled-word", "--format", "json"]
    for encoding, column in (("cp1252", 18), ("euc_jp", 16)):
        write(tmp_path, {"deskcheck.toml": f'encoding = "{encoding}"\n'})
        for more in (["a.md"], ["--stdin-filename", "a.md"]):
            done = subprocess.run(
                [*command, *more], cwd=tmp_path, input=data, capture_output=True, check=True
            )
            assert [each["column"] for each in json.loads(done.stdout)["findings"]] == [column]
    run_cli("lint", "--fix", "--select", "doubled-word", cwd=tmp_path)
    assert (tmp_path / "a.md").read_bytes() == data.replace(b"of of", b"of")
