"""Comments that silence findings, through the engine."""

import pytest

from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits
from deskcheck.engine.silencing import silence_file, silence_line
from support import lint, write

SLIP = "Shut the the valve."


def spelt(source, name):
    """In these tests «…» is a comment, and X a sentence with a doubled word."""
    opener, closer = {"tex": ("% ", ""), "md": ("<!-- ", " -->"), "mdx": ("{/* ", " */}")}[name.split(".")[1]]
    return source.replace("«", opener).replace("»", closer).replace("X", SLIP)


def found(tmp_path, source, name="a.md", **options):
    findings = lint(tmp_path, {name: spelt(source, name)}, open=name, **options)
    findings = [f for f in findings if f.rule == "doubled-word" or f.rule.endswith("-suppression")]
    return [f.line if f.rule == "doubled-word" else (f.rule.split("-")[0], f.text) for f in findings]


@pytest.mark.parametrize("name", ["a.tex", "a.md", "a.mdx"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("«deskcheck-disable-next-line doubled-word -- as printed»\nX\nX\n", [3]),
        ("«deskcheck-disable-next-line»\n\n«other»\nX\nX\n", [5]),
        ("«deskcheck-disable-next-line doubled-word»\r\nShut the\r\nthe valve.\r\nX\r\n", [4]),
        ("X\nX «deskcheck-disable-line doubled-word»\nX\n", [1, 3]),
        ("X\n«deskcheck-disable doubled-word»\nX\n\nX\n«deskcheck-enable»\nX\n", [1, 7]),
        ("«deskcheck-disable»\nX\n«deskcheck-enable doubled-word»\nX In order to go.\n", [4]),
        ("X\n\n«deskcheck-disable-file doubled-word»\n\nX\n", []),
        ("«eslint-disable-next-line no-console, doubled-word»\nX\nX\n", [3]),
        ("«stet: doubled-word — a quotation»\nX\nX\n\nX\n", [5]),
        ('«stet: doubled-word["a a"]»\nX Take a a seat.\n', [2]),
        ("«stet-begin: doubled-word»\n«stet-begin: other»\n«stet-end»\nX\n«stet-end»\nX\n", [6]),
        ("X\n\n«stet-file: doubled-word»\n", []),
        ("«deskcheck is our checker»\n«markdownlint-disable»\n«stet, she said»\nX\n", [4]),
    ],
)
def test_what_a_comment_silences(tmp_path, name, source, expected):
    assert found(tmp_path, source, name) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("«stet: doubled-word»\n- X\n\n- X\n  - X\n\nX\n", [7]),
        ("«stet: doubled-word»\n# X\nX\n", [3]),
        ("# A\n«stet-section: doubled-word»\nX\n\nX\n## X\n", [6]),
        ("| a «deskcheck-disable-next-line doubled-word» |\n|---|\n| X |\n| X |\n", [4]),
        ("`«deskcheck-disable»`\n\n```\n«deskcheck-disable»\n```\nX\n", [6]),
        ("«\n  deskcheck-disable-next-line\n  doubled-word\n»\nX\n", []),
    ],
)
def test_markdown_blocks(tmp_path, source, expected):
    assert found(tmp_path, source) == expected


@pytest.mark.parametrize(
    ("source", "problem", "mended"),
    [
        ("«deskcheck-disable-next-line doubled-word»\nFine.\n", "unused", "Fine.\n"),
        ("Fine.«deskcheck-disable-line»\n", "unused", "Fine.\n"),
        ("«deskcheck-enable»\nFine.\n", "unused", "Fine.\n"),
        (
            "«deskcheck-disable article-sound, doubled-word»\nX\n",
            "unused",
            "«deskcheck-disable doubled-word»\nX\n",
        ),
        ("«deskcheck-disable doubled-wrod»\nX\n", "invalid", "«deskcheck-disable doubled-word»\nX\n"),
        ("«eslint-disable doubled-words»\nX\n", "invalid", "«eslint-disable doubled-word»\nX\n"),
        ("«deskcheck-disable-nextline»\nX\n", "invalid", "«deskcheck-disable-next-line»\nX\n"),
        ("«deskchek-disable»\nX\n", "invalid", "«deskcheck-disable»\nX\n"),
        (
            "«deskcheck-disable doubled-word as is»\nX\n",
            "invalid",
            "«deskcheck-disable doubled-word -- as is»\nX\n",
        ),
    ],
)
def test_a_comment_that_does_nothing_is_reported_with_a_fix(tmp_path, source, problem, mended):
    text = spelt(source, "a.md")
    (finding,) = [f for f in lint(tmp_path, {"a.md": text}, open="a.md") if f.rule != "doubled-word"]
    assert finding.rule == f"{problem}-suppression"
    assert apply_edits(text, finding.diagnostic.fixes[0].edits) == spelt(mended, "a.md")


def test_an_unclosed_stet_range_silences_nothing(tmp_path):
    assert found(tmp_path, "«stet-begin: doubled-word»\nX\n") == [
        ("invalid", "<!-- stet-begin: doubled-word -->"),
        2,
    ]


def test_a_comment_about_a_rule_that_is_off_is_not_unused(tmp_path):
    write(tmp_path, {"deskcheck.toml": '[rules]\ndoubled-word = "off"\n'})
    assert found(tmp_path, "«deskcheck-disable-next-line doubled-word»\nX\n") == []


def test_a_comment_follows_edits(tmp_path):
    engine, path = Engine(), tmp_path / "a.md"
    for source, expected in [
        ("«deskcheck-disable-next-line doubled-word»\nX\n", []),
        ("A.\n\n«deskcheck-disable-next-line doubled-word»\nX\n", []),
        (
            "A.\n\n«deskcheck-disable-next-line doubled-word»\nB.\n\nX\n",
            ["unused-suppression", "doubled-word"],
        ),
        ("A.\n\nB.\n\nX\n", ["doubled-word"]),
    ]:
        engine.files.set_buffer(path, spelt(source, "a.md"))
        assert [diagnostic.rule for diagnostic in engine.check(path).diagnostics] == expected


@pytest.mark.parametrize(
    ("whole_file", "expected"),
    [
        (False, "Open it.\r\n  §\r\n  X\r\n"),
        (False, "§\n\\begin{verbatim}\na\n\\end{verbatim} X\n"),
        (True, "% !TEX program = lualatex\n§\nX\n"),
    ],
)
def test_where_a_latex_comment_stands(tmp_path, whole_file, expected):
    engine, path = Engine(), tmp_path / "a.tex"
    lines = expected.replace("X\r", f"{SLIP}\r").replace("X\n", f"{SLIP}\n").splitlines(keepends=True)
    text = "".join(line for line in lines if "§" not in line)
    engine.files.set_buffer(path, text)
    report = engine.check(path)
    edit = silence_file(report, "doubled-word") if whole_file else silence_line(report, report.diagnostics[0])
    after = apply_edits(text, [edit])
    comment = f"% deskcheck-disable-{'file' if whole_file else 'next-line'} doubled-word"
    assert after == "".join(lines).replace("§", comment)
    engine.files.set_buffer(path, after)
    assert engine.check(path).diagnostics == ()
