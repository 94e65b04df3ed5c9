"""The default rules for .bib files."""

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from support import document, lint, write

PLAIN = "\\bibliographystyle{plain}\\bibliography{refs}"
BIBER = "\\usepackage{biblatex}\\addbibresource{refs.bib}"
DATED = "@article{a, author = {Lee}, title = {Tides}, journaltitle = {Sea}, date = {2020}}"
COMMENTED = "@misc{z, year = 1}\n%@misc{old,\n%  year = 1}\n@misc{a, year = 2}"


@pytest.mark.parametrize(
    ("rule", "setup", "database", "expected"),
    [
        ("syntax", PLAIN, "@misc{uncited\n title = {T}}", ["d"]),
        ("syntax", PLAIN, "@misc{a, title = {T},\n@misc{b, year = 1}", ["@misc{a"]),
        ("syntax", PLAIN, "@misc{title = {T}}\n@misc{, year = 1}", ["@misc{"] * 2),
        ("syntax", PLAIN, "@misc{a, title {T}}\n@misc{b, year = , note = {}}", ["title", "year"]),
        ("syntax", PLAIN, "@misc{a, pages = 1--2}\n@misc{b,, year = 1}", ["--2}", ","]),
        ("syntax", PLAIN, '@misc{a, title = "T,\n year = "1"}', ['"']),
        ("syntax", PLAIN, "@misc{a,\n% note = {N},\n year = 1}", ["% note = {N},"]),
        ("syntax", BIBER, "@misc{a,\n% note = {N},\n year = 1}", []),
        ("syntax", PLAIN, "@misc{a, month = June}\n@misc{z, month = July}", ["June"]),
        ("syntax", PLAIN, '@STRING(JT = "T")\n@preamble{"a" # "b"}\n@comment{x y}\n@misc(a, note = jt)', []),
        ("syntax", PLAIN, '@misc{a, title = "{{{{"}}}} 5% off", note = {a = {b},\n c = {d}}}', []),
        ("syntax", "\\bibliography{IEEEabrv,refs}", "@misc{a, journal = IEEE_J_COM}", []),
        ("syntax", PLAIN, "@misc{a, author = {İnan, İpek}, year = 1, Year = 2}", ["Year"]),
        ("duplicate-key", PLAIN, "@misc{z, year = 1}\n@misc{z, year = 2}", ["z"]),
        ("duplicate-key", PLAIN, "@misc{z, year = 1}\n" * 9, ["z"]),
        ("duplicate-entry", PLAIN, "@misc{a, doi = {10.1000/X}}\n@misc{b, doi = {doi.org/10.1000/x}}", ["b"]),
        ("duplicate-entry", PLAIN, "@misc{a, doi = {10.1000/x}}\n@misc{z, doi = {10.1000/x}}", []),
        ("missing-field", PLAIN, DATED, ["a"]),
        ("missing-field", BIBER, DATED, []),
        ("missing-field", PLAIN, "@article{z, year = 1}\n@article{a, title = {T} year = 1}", []),
        ("missing-field", PLAIN, "@book{a, editor = {E}, title = {T}, publisher = {}, year = 1}", ["a"]),
        ("unprotected-capitals", PLAIN, "@misc{a, title = {On 3D-Tides in C++}}", ["3D-Tides in C++"]),
        ("unprotected-capitals", PLAIN, "@misc{a, title = {{On GPS}}}\n@misc{z, title = {On GPS}}", []),
        ("unprotected-capitals", PLAIN, "@misc{a, title = {TIDES OF THE SEA}}", []),
        ("unprotected-capitals", BIBER, "@misc{a, title = {On GPS}}", []),
        ("commented-entry", PLAIN, COMMENTED, ["@misc{old"]),
        ("commented-entry", BIBER, COMMENTED, []),
    ],
)
def test_what_is_reported(tmp_path, rule, setup, database, expected):
    files = {"main.tex": document(f"\\cite{{a,b}}{setup}"), "refs.bib": database}
    assert [each.text for each in lint(tmp_path, files, select=f"bib/{rule}")] == expected


def test_findings_follow_edits_to_uncited_entries(tmp_path):
    refs, entry = tmp_path / "refs.bib", "@misc{a, note = jt}\n@misc{z, year = 1}\n"
    write(tmp_path, {"main.tex": document("\\cite{a}" + PLAIN), "refs.bib": entry})
    engine = Engine(Selection(select=frozenset({"bib/syntax", "bib/duplicate-key"})))
    for text, expected in [
        (entry, ["jt"]),
        ('@string{jt = "T"}\n' + entry + "@misc{Z, year = 2}", ["Z"]),
        (entry + "@misc{Zz, year = 2}", ["jt"]),
    ]:
        engine.files.set_buffer(refs, text)
        assert [text[each.start : each.end] for each in engine.check(refs).diagnostics] == expected
