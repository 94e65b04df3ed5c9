"""Where the PDF is found, when it is stale, and what is said when it cannot be read."""

import json
import os
import shutil
import subprocess
import time

import pymupdf
import pytest

from building import build, needs_tex
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from support import document, lint, run_cli, write

pytestmark = needs_tex
RULES = "pdf/measured,pdf/fresh,pdf/fonts"
CONFIG = 'venue = "aidc-2026"\nkind = "regular"\n'
PAPER = {"main.tex": document("\\input{part}"), "part.tex": "Text.\n", "deskcheck.toml": CONFIG}


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    """In Computer Modern, so that pdf/fonts speaks whenever it is judged."""
    folder = tmp_path_factory.mktemp("paper")
    write(folder, PAPER)
    return build(folder, passes=1).read_bytes()


def said(folder, files=None):
    return {each.rule: each.message for each in lint(folder, files or {}, open="main.tex", select=RULES)}


def touch(path, seconds):
    os.utime(path, (time.time() + seconds,) * 2)


@pytest.mark.parametrize("place", ["main.pdf", "build/main.pdf", "out/main.pdf", "_build/main.pdf"])
def test_the_newest_pdf_is_judged(tmp_path, pdf, place):
    write(tmp_path, {"main.pdf": b"old", "out/main.pdf": b"old", **PAPER})
    for old in tmp_path.rglob("*.pdf"):
        touch(old, -60)
    assert said(tmp_path, {place: pdf}).keys() == {"pdf/fonts"}


def test_the_setting_names_the_pdf(tmp_path, pdf):
    files = PAPER | {"deskcheck.toml": CONFIG + 'pdf = "dist/paper.pdf"\n', "main.pdf": pdf}
    assert "no dist/paper.pdf" in said(tmp_path, files)["pdf/measured"]
    assert said(tmp_path, {"dist/paper.pdf": pdf}).keys() == {"pdf/fonts"}


def test_an_old_pdf_is_still_judged_and_says_so(tmp_path, pdf):
    write(tmp_path, PAPER | {"main.pdf": pdf})
    touch(tmp_path / "part.tex", 60)
    found = said(tmp_path)
    assert "part.tex has changed" in found["pdf/fresh"]
    assert "older than its sources" in found["pdf/fonts"]


@pytest.mark.skipif(shutil.which("latexmk") is None, reason="needs latexmk")
@pytest.mark.parametrize("output", [".", "build"])
def test_checksums_count_for_more_than_times(tmp_path, output):
    write(tmp_path, PAPER)
    subprocess.run(
        ["latexmk", "-norc", "-pdf", f"-outdir={output}", "main"],
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    touch(tmp_path / "part.tex", 60)
    assert "pdf/fresh" not in said(tmp_path)

    write(tmp_path, {"part.tex": "Test.\n"})
    touch(tmp_path / "part.tex", -60)
    assert "part.tex has changed" in said(tmp_path)["pdf/fresh"]

    build(tmp_path, passes=1, output=output)
    assert "pdf/fresh" not in said(tmp_path)


def test_unsaved_edits_count_and_a_half_written_pdf_is_told_as_in_a_new_run(tmp_path, pdf):
    write(tmp_path, PAPER | {"main.pdf": pdf})
    engine, main = Engine(Selection(select=frozenset(RULES.split(",")))), tmp_path / "main.tex"
    fresh = engine.check(main).diagnostics

    engine.files.set_buffer(tmp_path / "part.tex", "Text. M\n")
    edited = engine.check(main)
    assert [(each.severity, "unsaved" in each.message) for each in edited.diagnostics] == [
        ("error", True),
        ("info", True),
    ]
    engine.files.set_buffer(tmp_path / "part.tex", "Text. More\n")
    assert engine.check(main) is edited

    engine.files.set_buffer(tmp_path / "part.tex", "Text.\r\n")
    assert engine.check(main).diagnostics == fresh
    write(tmp_path, {"main.pdf": pdf[: len(pdf) // 2]})
    engine.files.refresh()
    assert engine.check(main).diagnostics == Engine(engine.selection).check(main).diagnostics != fresh


def encrypted(pdf):
    return pymupdf.open(stream=pdf).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")


@pytest.mark.parametrize(
    "spoil", [lambda pdf: b"", lambda pdf: b"No PDF.", lambda pdf: pdf[:5000], encrypted]
)
def test_a_pdf_that_cannot_be_read_is_a_finding(tmp_path, pdf, spoil):
    write(tmp_path, PAPER | {"main.pdf": spoil(pdf)})
    done = run_cli("lint", "main.tex", "--select", RULES, "--format", "json", cwd=tmp_path)
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (1, "")
    assert [(each["rule"], each["line"]) for each in result["findings"]] == [("pdf/fresh", 1)]
    assert "main.pdf cannot be read" in result["findings"][0]["message"]
    assert [each["rule"] for each in result["skipped"]] == ["pdf/fonts"]


def test_a_folder_in_its_place_is_a_finding(tmp_path):
    assert "not a regular file" in said(tmp_path, PAPER | {"main.pdf/inside": ""})["pdf/fresh"]


def test_without_a_venue_nothing_is_said(tmp_path):
    write(tmp_path, {"main.tex": document("Text."), "main.pdf": b"No PDF."})
    result = json.loads(run_cli("lint", "main.tex", "--format", "json", cwd=tmp_path).stdout)
    assert (result["findings"], result["skipped"]) == ([], [])


def test_a_paperlint_json_without_a_preset_is_told_so(tmp_path):
    assert (
        "no venue" in said(tmp_path, {"main.tex": document("Text."), "paperlint.json": "{}"})["pdf/measured"]
    )


@pytest.mark.parametrize(
    ("preamble", "used", "unused"),
    [
        ("\\graphicspath{{art/}{old/}}", "art/rig.png", "old/rig.png"),
        ("\\def\\home{art}\\graphicspath{{none/}{./\\home/}}", "art/rig.jpg", "old/rig.jpg"),
        ("\\graphicspath{{old/}}\\graphicspath{{art/x-}}", "art/x-rig.png", "old/rig.png"),
        ("\\graphicspath{{art/}}", "art/rig.pdf", "rig.png"),
    ],
    ids=["first-folder", "macro", "set-again", "first-ending"],
)
def test_an_image_is_followed_through_the_graphics_path(tmp_path, pdf, preamble, used, unused):
    main = document("\\includegraphics{rig}", preamble)
    write(tmp_path, {"main.tex": main, "deskcheck.toml": CONFIG, used: "", unused: "", "main.pdf": pdf})
    touch(tmp_path / unused, 60)
    assert "pdf/fresh" not in said(tmp_path)
    touch(tmp_path / used, 60)
    assert f"{used} has changed" in said(tmp_path)["pdf/fresh"]
