"""The patch of `--diff` applies, and gives the bytes of `--fix`."""

import shutil
import subprocess
import sys

import pytest

from deskcheck.cli import main
from support import write

SLIP = "We went to to the shop."
JAPANESE = f"これは日本語の文章です。一つ目の表を示します。\n\n{SLIP}\n\n上の図も見てください。\n"
FRENCH = f"{SLIP} It is a café, and naïve.\n\nThe résumé is déjà vu.\n"
FILES = {
    "bom.md": FRENCH.encode("utf-8-sig"),
    "crlf.md": FRENCH.replace("\n", "\r\n").encode(),
    "cr.md": FRENCH.replace("\n", "\r").encode(),
    "unended.md": SLIP.encode("utf-8-sig"),
    "sjis.md": JAPANESE.replace("\n", "\r\n").encode("cp932"),
    # 髙 as Windows saves it, and then under its other code.
    "windows.md": b"\xfb\xfc\x8b\xb4\x82\xc6\xee\xe0\x8b\xb4\x81\x42" + JAPANESE.encode("cp932"),
    "euc.md": JAPANESE.encode("euc_jp"),
    "jis.md": JAPANESE.encode("iso2022_jp"),
    "latin.md": FRENCH.encode("latin-1"),
    "utf-16.md": JAPANESE.encode("utf-16"),
    "utf-16-be.md": f"\ufeff{JAPANESE}".encode("utf-16-be"),
    "表 1.md": JAPANESE.encode("cp932"),
    "commands.md": f"{SLIP}\n::error::One\n\nSee ##[error]two.\n".encode(),
}
if sys.platform != "win32":
    FILES['a\n"b" \x1b##[c].md'] = FRENCH.encode()


def fixed(data):
    for codec in ("ascii", "utf-16-le"):
        data = data.replace("to to t".encode(codec), "to t".encode(codec))
    return data


@pytest.fixture
def lint(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def lint(*arguments):
        return main(["lint", "--select", "doubled-word", *arguments]), *capfdbinary.readouterr()

    return lint


def apply(tool, patch):
    if not shutil.which(tool[0]):
        pytest.skip(f"{tool[0]} is not installed")
    done = subprocess.run(tool, input=patch, capture_output=True)
    assert done.returncode == 0, done


TOOLS = [("git", "apply"), ("patch", "-p1")]


@pytest.mark.parametrize("tool", [*TOOLS, None])
def test_the_patch_and_the_fix_change_only_the_slip(tmp_path, lint, tool):
    write(tmp_path, FILES)
    if tool:
        apply(tool, lint("--diff")[1])
    else:
        assert lint("--fix")[0] == 0
    assert all(fixed(data) != data for data in FILES.values())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        name: fixed(data) for name, data in FILES.items()
    }


@pytest.mark.parametrize("tool", TOOLS)
def test_a_linked_file_is_patched_where_it_is(tmp_path, lint, tool):
    write(tmp_path, {"real/a.md": SLIP})
    (tmp_path / "link.md").symlink_to("real/a.md")
    apply(tool, lint("--diff", "link.md")[1])
    assert (tmp_path / "link.md").is_symlink() and "to to" not in (tmp_path / "link.md").read_text()


def test_a_file_that_cannot_be_written_back_is_left_out_and_named(tmp_path, lint):
    write(tmp_path, {"a.md": (FRENCH * 3 + "—").encode()[:-1]})
    status, out, err = lint("--diff")
    assert (status, out) == (2, b"") and b"a.md is left out" in err


def test_githubs_runner_is_told_to_obey_nothing_in_a_patch(tmp_path, lint):
    write(tmp_path, {"a.md": f"{SLIP}\n::error::One\n"})
    first, *patch, last = lint("--diff")[1].splitlines()
    assert last == first.replace(b"::stop-commands", b"") + b"::" and b" ::error::One" in patch


def test_a_command_of_azures_is_not_printed_to_its_log(tmp_path, monkeypatch):
    write(tmp_path, {"a.md": f"{SLIP} ##vso[task.complete]\n"})
    monkeypatch.setenv("TF_BUILD", "True")
    command = [sys.executable, "-m", "deskcheck", "lint", "--select", "doubled-word", "--diff", "a.md"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"") and b"send it to a file" in done.stderr
    with open(tmp_path / "out", "wb") as stream:
        subprocess.run(command, cwd=tmp_path, stdout=stream)
    assert b"##vso[" in (tmp_path / "out").read_bytes()
