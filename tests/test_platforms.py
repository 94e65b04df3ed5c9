"""The disks, streams and shells of macOS and Windows, simulated."""

import builtins
import io
import json
import os
import sys

import pytest

from deskcheck.cli import main
from deskcheck.lsp.uris import file_path
from deskcheck.project.confinement import ConfinedFiles
from support import document, write

SLIP = "We went to to town.\n"


@pytest.fixture
def any_case(tmp_path, monkeypatch):
    """The disk under `tmp_path` answers to a name in any letter case, and lists it as it was written."""
    listdir, top = os.listdir, f"{tmp_path}{os.sep}"

    def stored(path):
        if not isinstance(path, str | os.PathLike) or not os.path.abspath(path).startswith(top):
            return path
        found = str(tmp_path)
        for name in os.path.abspath(path).removeprefix(top).split(os.sep):
            try:
                name = next((each for each in listdir(found) if each.lower() == name.lower()), name)
            except OSError:
                return path
            found = os.path.join(found, name)
        return found

    calls = [(os, name) for name in ("stat", "lstat", "listdir", "scandir")] + [
        (io, "open"),
        (builtins, "open"),
    ]
    for module, name in calls:
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda path, *a, real=real, **k: real(stored(path), *a, **k))


@pytest.fixture
def reported(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def reported(*names):
        main(["lint", "--format", "json", "--select", "doubled-word,dangling-reference", *names])
        return [each["path"] for each in json.loads(capsys.readouterr().out)["findings"]]

    return reported


@pytest.mark.parametrize(
    "names", [["."], ["main.tex"], ["parts/intro.tex"], ["MAIN.TEX", "PARTS", "Parts/intro.tex", "."]]
)
def test_a_file_under_two_casings_is_reported_once_under_its_own(tmp_path, any_case, reported, names):
    main_file = document("\\input{parts/INTRO}\n\\label{top}")
    write(tmp_path, {"main.tex": main_file, "Parts/Intro.tex": f"{SLIP}See~\\ref{{top}}.\n"})
    assert reported(*names) == ["Parts/Intro.tex"]


def test_a_file_under_two_casings_is_read_and_fixed_once(tmp_path, any_case, reported, monkeypatch):
    write(tmp_path, {"Notes.md": SLIP})
    read, real = [], io.open
    with monkeypatch.context() as patch:
        patch.setattr(io, "open", lambda path, *a, **k: read.append(str(path)) or real(path, *a, **k))
        assert reported("--no-cache", "notes.md", "NOTES.md") == ["Notes.md"]
    assert [os.path.basename(each) for each in read if each.lower().endswith("notes.md")] == ["Notes.md"]
    assert reported("--fix", "notes.md", "NOTES.md") == []
    assert os.listdir(tmp_path) == ["Notes.md"]


def test_an_editor_may_name_a_file_in_another_case(tmp_path, any_case):
    write(tmp_path, {"Parts/Straße.tex": SLIP})
    assert file_path((tmp_path / "parts/straße.TEX").as_uri()).parts[-2:] == ("Parts", "Straße.tex")


def test_names_that_differ_in_case_are_two_files_where_the_disk_says_so(tmp_path, reported):
    write(tmp_path, {"a.md": SLIP, "A.md": SLIP})
    assert reported("a.md", "A.md") == sorted(os.listdir(tmp_path))


def test_wildcards_are_expanded(tmp_path, reported, capsys):
    write(tmp_path, dict.fromkeys(["a.md", "b.md", "c.tex", "[id]/d.md", "[id]/deep/e.md"], SLIP))
    assert reported("*.md") == reported("?.md", "a.md") == ["a.md", "b.md"]
    assert reported("[id]/**/*.md") == ["[id]/d.md", "[id]/deep/e.md"]
    write(tmp_path, {"new.md": SLIP})
    assert reported("*.md") == ["a.md", "b.md", "new.md"]
    assert main(["lint", "*.rst"]) == 2
    assert "*.rst" in capsys.readouterr().err


@pytest.mark.posix
def test_a_file_with_a_star_in_its_name_is_no_pattern(tmp_path, reported):
    write(tmp_path, {"*.md": SLIP, "a.md": SLIP})
    assert reported("*.md") == ["*.md"]


@pytest.mark.parametrize(("encoding", "language"), [("cp1252", "ja_JP"), ("cp932", "en_US")])
def test_output_in_a_code_page_never_fails_and_json_is_right_in_it(tmp_path, monkeypatch, encoding, language):
    name = "表 é😀.md"
    write(tmp_path, {name: f"😀 Café 表: {SLIP}", "b.md": "Café 表 5.\n"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_MESSAGES", language)

    def run(*arguments):
        streams = [io.TextIOWrapper(io.BytesIO(), encoding) for _ in range(2)]
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", streams[0])
            patch.setattr(sys, "stderr", streams[1])
            status = main(arguments)
        streams[1].flush()
        return status, *(each.buffer.getvalue() for each in streams)

    lint = ["lint", "--select", "doubled-word"]
    commands = [lint, [*lint, "--diff"], ["guard", name, "b.md"], ["explain", "doubled-word"], ["rules"]]
    for command in commands:
        status, out, _ = run(*command)
        assert status < 2 and out, command
        _, out, _ = run(*command, "--format", "json")
        assert json.loads(out.decode(encoding)) == json.loads(out.decode("utf-8")), command
    assert json.loads(run(*lint, "--format", "json")[1])["findings"][-1]["path"] == name
    assert json.loads(run(*lint, "--format", "sarif")[1].decode(encoding))["runs"]
    assert name in run(*lint, "--format", "github")[1].decode("utf-8")
    status, _, err = run("lint", "😀.md")
    assert status == 2 and b"\\U0001f600.md" in err


def test_every_way_to_name_a_file_takes_any_case(tmp_path, any_case, reported, monkeypatch, capsys):
    main_file = document("\\input{intro}\n\\label{top}")
    write(tmp_path, {"Paper/main.tex": main_file, "Paper/intro.tex": "See~\\ref{top}.\n"})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{SLIP}See~\\ref{{top}}.\n".encode())))
    assert reported("-", "--stdin-filename", "paper/INTRO.tex") == ["Paper/intro.tex"]
    main(["convergence", "--format", "json", "paper/MAIN.tex"])
    assert json.loads(capsys.readouterr().out)["unreachable"] == []


def test_an_agent_is_told_of_no_folder_above_its_own(tmp_path, any_case):
    write(tmp_path, {"Above/Top/Notes.md": SLIP})
    files = ConfinedFiles(tmp_path / "Above/Top")
    assert files.locate(files.top / "notes.md").name == "Notes.md"
    assert not files.refused
