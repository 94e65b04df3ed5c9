"""`deskcheck facts`, and the measuring behind it."""

import csv
import json
import sys

import pymupdf
import pytest

from deskcheck.artifacts.pdf import PdfError, measure
from deskcheck.model import PageFormat, count_pages
from support import CORPUS, needs_corpus, run_cli


def corpus_rows():
    table = CORPUS / "PDFS.tsv"
    return (
        list(csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t")) if table.exists() else []
    )


def document():
    pdf = pymupdf.open()
    pdf.new_page().insert_text((72, 200), "The valve held for three days. " * 3)
    return pdf


def with_a_broken_stream():
    data = document().tobytes(deflate=True)
    start = data.index(b"stream\n") + 12
    return data[:start] + b"\xff" * 20 + data[start + 20 :]


@needs_corpus
@pytest.mark.parametrize("row", corpus_rows(), ids=lambda row: row["file"].split("/")[1])
def test_it_agrees_with_the_corpus(row):
    facts = json.loads(run_cli("facts", row["file"], "--format", "json", cwd=CORPUS).stdout)
    for key in ("pages", "columns", "references_page"):
        assert facts[key] == int(row[key])
    assert row["page_size"].startswith(f"{facts['page_width_pt']:g} x {facts['page_height_pt']:g} pt")
    assert round(facts["body_pt"]) == int(row["body_font_pt"])
    for key in ("type3_fonts", "unembedded_fonts"):
        assert bool(facts[key]) == (row[key] == "yes")
    if "appendices come BEFORE" not in row["notes"]:
        assert facts["body_pages"] == facts["references_page"]
    if row["body_text_above_references"] == "acknowledgements only":
        format = PageFormat(body_ends_at="references", exempt_sections=("Acknowledg",))
        count = count_pages(measure((CORPUS / row["file"]).read_bytes()), format)
        assert len(count.body) == facts["references_page"] - 1


BAD = {
    "empty": (lambda: b"", True),
    "incomplete": (lambda: document().tobytes()[:400], True),
    "not a PDF": (lambda: b"hello", False),
    "corrupt": (lambda: b"%PDF-1.5\nnothing\n%%EOF\n", False),
    "part of it cannot be read": (with_a_broken_stream, False),
    "encrypted": (lambda: document().tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="a"), False),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    make, half_written = BAD[cause]
    (tmp_path / "x.pdf").write_bytes(make())
    done = run_cli("facts", "x.pdf", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    with pytest.raises(PdfError) as caught:
        measure(make())
    assert caught.value.half_written == half_written


def test_a_missing_file_is_named(tmp_path):
    done = run_cli("facts", "x.pdf", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "deskcheck: x.pdf: No such file or directory\n")


def test_the_text_form(tmp_path):
    document().save(tmp_path / "x.pdf")
    assert "Body size (pt)       11" in run_cli("facts", "x.pdf", cwd=tmp_path).stdout


def test_a_reader_that_takes_too_long_is_stopped():
    with pytest.raises(PdfError, match="took more than"):
        measure(document().tobytes(), timeout=0.001)


@pytest.mark.posix
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_reader_that_dies_is_reported(tmp_path, monkeypatch):
    (tmp_path / "pymupdf.py").write_text("import os\nos.kill(os.getpid(), 9)\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(PdfError, match="signal 9"):
        measure(document().tobytes())


def test_nothing_is_imported_from_the_working_directory(tmp_path):
    (tmp_path / "pymupdf.py").write_text("raise SystemExit('imported from the workspace')\n")
    document().save(tmp_path / "x.pdf")
    assert run_cli("facts", "x.pdf", cwd=tmp_path).returncode == 0


def test_pages_without_text_are_not_counted():
    pdf = pymupdf.open()
    pdf.new_page()
    facts = measure(pdf.tobytes())
    assert (facts.pages, facts.body_pages, facts.body_pt) == (1, None, None)
    assert "no text" in facts.unclear


def test_what_a_reader_does_not_see_is_kept():
    pdf = document()
    pdf[0].insert_text((72, 400), "white words", color=(1, 1, 1))
    pdf[0].add_text_annot((72, 500), "a remark").set_info(title="its writer")
    pdf[0].insert_link(
        {"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(9, 9, 90, 90), "uri": "https://example.org/a"}
    )
    pdf.set_metadata({"author": "Ада Пример"})
    pdf.set_toc([[1, "a bookmark", 1]])
    pdf.set_xml_metadata(
        "<x:xmpmeta><dc:creator><rdf:Seq><rdf:li>A &amp; B</rdf:li></rdf:Seq></dc:creator></x:xmpmeta>"
    )
    facts = measure(pdf.tobytes())
    assert "white words" in facts.page_texts[0]
    assert facts.links == ((1, "https://example.org/a"),)
    assert set(facts.metadata) >= {
        ("Author", "Ада Пример"),
        ("XMP dc:creator", "A & B"),
        ("bookmark", "a bookmark"),
        ("annotation on page 1", "its writer"),
    }
