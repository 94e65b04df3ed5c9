"""Every fix and every suppression, on a copy of the corpus and on a paper that is compiled.

A seeded sample of the corpus runs by default; DESKCHECK_WHOLE_CORPUS=1 takes all of it.
"""

import os
import random
import re
import shutil
from collections import Counter

import pymupdf
import pytest
from markdown_it import MarkdownIt

from building import build, needs_tex
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text, safe_edits
from deskcheck.engine.silencing import silence_file, silence_line
from support import CORPUS, REPOSITORY, lint, needs_corpus

PAPER = REPOSITORY / "tests" / "cases" / "fixing"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Patterns of the test's own, so that a reader's mistake cannot hide itself.
LATEX_LITERALS = re.compile(
    r"""\\begin\{(verbatim|lstlisting|minted|equation|align|gather|tikzpicture)(\*?)\}.*?\\end\{\1\2\}
    |\\verb(\W).*?\3|\\\[.*?\\\]|\\\(.*?\\\)|\$\$.*?\$\$|\$(?:\\.|(?!\n\n)[^$\\])++\$|\|[!-{}~]++\|
    |\\(?:label|[a-zA-Z]*ref|cite[a-z]*|url|input|include\w*|texttt)\*?(?:\[[^]]*\])*(?P<key>\{[^{}]*\})
    |(?P<skip>\\.|%[^\n]*)""",
    re.S | re.X,
)
OUR_LATEX_COMMENT = re.compile(r"(?m)^[ \t]*% deskcheck-disable-next-line .*\n")
PROTECTED_INLINES = ("math", "display", "code", "citation", "reference", "url", "link", "image")


def corpus_files():
    paths = sorted(
        path.relative_to(CORPUS).as_posix()
        for path in CORPUS.glob("*-??/**/*")
        if path.suffix in (".tex", ".bib", ".md", ".Rmd", ".qmd", ".mdx")
    )
    if os.environ.get("DESKCHECK_WHOLE_CORPUS") == "1" or not paths:
        return paths
    small = [path for path in paths if 4000 < (CORPUS / path).stat().st_size < 30_000 and "hott" not in path]
    chance = random.Random(0)
    return [
        path
        for kind in ("latex-en", "latex-ja", "markdown-en", "markdown-ja")
        for path in chance.sample([each for each in small if each.startswith(kind)], 2)
    ]


def engine_with(rules):
    return Engine(
        Selection(select=frozenset(rule.id for rule in builtin_rules()) if rules == "all" else None)
    )


@pytest.fixture(scope="module", params=["default", "all"])
def corpus(request, tmp_path_factory):
    folder = shutil.copytree(
        CORPUS, tmp_path_factory.mktemp("copy") / "corpus", copy_function=shutil.copyfile
    )
    return engine_with(request.param), folder


def edited(engine, path, text):
    engine.files.set_buffer(path, text)
    report = engine.check(path)
    assert [each for each in report.skipped if "crashed" in each.reason] == []
    return report


def without_footnotes(text):
    """CommonMark has none, and would take one for a link definition."""
    return re.sub(r"(?m)^ {0,3}(?=\[\^[^]]+\]:)", r"# Footnote\n\\", text)


def literals(report):
    """The math, code, keys and links of a file."""
    if report.format == "markdown":
        tokens = [
            each
            for token in MARKDOWN.parse(without_footnotes(report.text))
            for each in (token, *(token.children or ()))
        ]
        # Some fences and indented blocks are the prose of a box.
        found = [
            (token.content, token.attrs.get("href"))
            for token in tokens
            if token.type in ("code_inline", "link_open") or (token.type == "fence" and "{" not in token.info)
        ]
    elif report.format == "latex":
        found = [
            match["key"] or match[0] for match in LATEX_LITERALS.finditer(output(report)) if not match["skip"]
        ]
    else:
        found = re.findall(r"(?i)@\w+\s*\{[^,\s]*|\burl\s*=.*", report.text)
    return found + [
        OUR_LATEX_COMMENT.sub("", inline.value)
        for _, passage in report.passages
        for placed in passage.blocks
        for inline in placed.block.inlines_of(*PROTECTED_INLINES)
    ]


def output(report):
    """What is left once deskcheck's comments are taken out: the HTML of Markdown, else the source."""
    if report.format != "markdown":
        return OUR_LATEX_COMMENT.sub("", report.text)
    text = re.sub(r"(?s)\A---\n.*?\n---\n", "", without_footnotes(report.text))
    # A `:::` line is a block of its own to the tools that know it.
    page = MARKDOWN.render(re.sub(r"(?m)^ *(?=:::)", r"\g<0># ", text))
    # CommonMark takes the body of an admonition for code.
    comment = r"(?:<|&lt;)!-- deskcheck-[\w ,/-]+ --(?:>|&gt;)"
    page = re.sub(rf"(?m)(?:^ *|(?<=<code>) *|(?<=}}\">)){comment}\n", "", page)
    return re.sub(comment, "", page)


def fix_all(engine, path):
    before = engine.check(path)
    after = edited(engine, path, fixed_text(engine, path))
    assert safe_edits(after) == []
    assert literals(after) == literals(before)
    return after.text


def silence_all(engine, path):
    """Takes "Disable for this line" on every finding; in one round, once a line."""
    first = report = engine.check(path)
    for _ in range(40):
        chosen = {report.lines.line_of(each.start): each for each in report.every_place}.values()
        edits = {edit.start: (edit, each) for each in chosen if (edit := silence_line(report, each))}
        if not edits:
            break
        last, report = report, edited(engine, path, apply_edits(report.text, [e for e, _ in edits.values()]))
        assert len(report.silenced) >= len(last.silenced) + len(edits), [each for _, each in edits.values()]
    # Where no comment can stand, the editor offers only "Disable for this file".
    for rule in {each.rule for each in report.diagnostics if report.format == "markdown"}:
        report = edited(engine, path, apply_edits(report.text, [silence_file(report, rule)]))
    assert [(each.rule, report.lines.line_of(each.start) + 1) for each in report.diagnostics] == []
    assert Counter(each.rule for each, _ in report.silenced) == Counter(
        each.rule for each in (*first.every_place, *(each for each, _ in first.silenced))
    )
    assert output(report) == output(first)
    assert literals(report) == literals(first)
    return report.text


@needs_corpus
@pytest.mark.parametrize("change", [fix_all, silence_all])
@pytest.mark.parametrize("name", corpus_files())
def test_the_corpus_keeps_all_but_its_wording(corpus, name, change):
    engine, folder = corpus
    try:
        change(engine, folder / name)
    finally:
        engine.files.drop_buffer(folder / name)


@pytest.mark.parametrize(
    ("name", "text"), [("a.md", "# Pumps\n\n{}\n"), ("a.mdx", "{}\n"), ("part.tex", "{}\n")]
)
def test_a_finding_about_the_whole_text_stays_below_its_comment(tmp_path, name, text):
    (tmp_path / name).write_text(text.format("The pump ran all day. " * 12), encoding="utf-8")
    engine = Engine(Selection(select=frozenset({"sentence-rhythm", "unused-suppression"})))
    report = engine.check(tmp_path / name)
    (found,) = report.diagnostics
    after = apply_edits(report.text, [silence_line(report, found)])
    assert edited(engine, report.path, after).diagnostics == ()


@pytest.mark.parametrize(
    "text",
    [
        "# At the Harbor Trust\n\nThe colour and flavour of the harbour.",
        "One data set is small, and one data set is large. The dataset-building is slow.",
        "We read In Order to Float twice.",
        "Put the files in order to save time.",
        "We know that that results in heat.",
        "Let a equal b.",
        "See [teh log].\n\n[teh log]: https://example.org",
        "See [*teh* log][].\n\n[*teh* log]: https://example.org",
    ],
)
def test_a_doubtful_fix_is_left_to_the_author(tmp_path, text):
    found = lint(tmp_path, {"a.md": text + "\n", "deskcheck.toml": 'level = "strict"\n'})
    assert found
    assert not any(fix.safe for each in found for fix in each.diagnostic.fixes)


def test_the_text_of_a_link_is_mended_where_it_is_no_key(tmp_path):
    text = "See [teh log][log] and [teh map](https://example.org).\n\n[log]: https://example.org\n"
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    assert fixed_text(engine_with("default"), tmp_path / "a.md") == text.replace("teh", "the")


def printed(folder):
    with pymupdf.open(build(folder, bibtex=True)) as pdf:
        return [word[:5] for page in pdf for word in page.get_text("words")]


def changed_paper(folder, change):
    shutil.copytree(PAPER, folder)
    engine = engine_with("all")
    for name in ("main.tex", "refs.bib"):
        (folder / name).write_text(change(engine, folder / name), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return printed(shutil.copytree(PAPER, tmp_path_factory.mktemp("original") / "paper"))


@needs_tex
def test_a_silenced_paper_has_every_word_where_it_was(tmp_path, original):
    folder = changed_paper(tmp_path / "paper", silence_all)
    assert (folder / "main.tex").read_text(encoding="utf-8").count("deskcheck-disable") > 20
    assert "deskcheck-disable" in (folder / "refs.bib").read_text(encoding="utf-8")
    assert printed(folder) == original


@needs_tex
def test_a_fixed_paper_differs_only_in_its_slips(tmp_path, original):
    before = " ".join(word[4] for word in original)
    after = " ".join(word[4] for word in printed(changed_paper(tmp_path / "paper", fix_all)))
    assert before.count("teh") > 20
    # Code, the quoted verse and a phrase in italics keep their slips, and headings gain capitals.
    expected = re.sub(r"(?<!goes )(?<!and that )\bteh\b(?! code)", "the", before).replace("the the", "the")
    assert after.lower() == expected.lower().replace("10-20", "10–20")


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("See ![teh logo].\n\n[teh logo]: a.png\n", False),
        ("See ![teh logo][].\n\n[teh logo]: a.png\n", False),
        ("See ![teh logo][a].\n\n[a]: a.png\n", True),
        ("See ![teh logo](a.png).\n", True),
        ("See [below](#seperate-builds).\n\n## Seperate builds\n", False),
        ("See [below].\n\n## 2. Seperate *builds*\n\n[below]: a.md#2-seperate-builds\n", False),
        ("See [below](#tests).\n\n## Seperate builds\n\n## Tests\n", False),
        ("See [below](#builds).\n\n## Seperate builds {#builds}\n", True),
    ],
)
def test_fixing_breaks_no_image_and_no_link_to_a_heading(tmp_path, text, mended):
    engine = Engine(Selection(select=frozenset({"known-misspelling"})))
    assert edited(engine, tmp_path / "a.md", text).diagnostics
    assert (fixed_text(engine, tmp_path / "a.md") != text) == mended
