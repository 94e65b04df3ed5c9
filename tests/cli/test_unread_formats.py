import json

from support import run_cli, write

SLIP = "Read the the notes.\n"


def lint(folder, *arguments):
    return json.loads(run_cli("lint", "--format", "json", *arguments, cwd=folder).stdout)


def test_a_folders_files_are_counted_in_one_line_also_with_the_cache_warm(tmp_path):
    counted = {"a.adoc": SLIP, "b/c.adoc": SLIP, "d.docx": b"PK\0", "e.re": "= Tides\n"}
    others = {"f.re": "let x = 1;\n", "~$d.docx": b"", "ignored.org": "", "old/g.org": "", "build/h.org": ""}
    settings = {".gitignore": "ignored.org\n", "deskcheck.toml": 'exclude = ["old/**"]\n'}
    write(tmp_path, counted | others | settings | {"notes.md": "It rose.\n"})
    cold, warm = lint(tmp_path), lint(tmp_path)
    (line,) = cold["skipped"]
    assert cold == warm and cold["findings"] == []
    assert "4 files" in line["reason"] and "(2 AsciiDoc, 1 Re:VIEW, 1 Word)" in line["reason"]
    (tmp_path / "a.adoc").unlink()
    assert "3 files" in lint(tmp_path)["skipped"][0]["reason"]


def test_they_are_counted_in_a_folder_that_has_nothing_else(tmp_path):
    write(tmp_path, {"a.org": SLIP})
    done = run_cli("lint", cwd=tmp_path)
    assert done.returncode == 0 and "Skipped unread-format: 1 file is in a format" in done.stdout


def test_one_that_is_named_is_read_as_plain_text_and_not_fixed(tmp_path):
    text = "\\documentclass{article}\n\n" + SLIP
    write(tmp_path, {"a.org": text})
    for arguments in (["a.org"], ["a.org"], ["a.org", "."], ["--fix", "a.org"]):
        found = lint(tmp_path, *arguments)
        assert [(each["text"], each["fixable"]) for each in found["findings"]] == [("the the", False)]
        (line,) = found["skipped"]
        assert "a.org is read as plain text" in line["reason"]
    assert (tmp_path / "a.org").read_text() == text
