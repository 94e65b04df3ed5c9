"""What holds for every Markdown text and every sequence of edits."""

import html
import random
import re

import pyromark
import pytest

from deskcheck.formats.markdown import MarkdownReader
from deskcheck.model.passages import Origin
from support import CORPUS, needs_corpus

PIECES = [
    "\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "word ", "Two more words. ",
    "山。", "🎉", "# ", "## References\n", "# Abstract\n", "- ", "1. ", "> ", ": ", "```", "```{note}\n",
    "~~~\n", "---\n", "+++\n", "title: a\n", "$", "$$", "\\[", "\\]", "\\", "`", "*", "**", "_", "[",
    "]", "[a]", "[a]: b\n", "![", "](c)", "[^1]", "[^1]: ", "^[", "<!--", "-->", "<div>", "</div>",
    "<pre>", "</pre>", "<a ", ">", "<b>", "|", "| a | b |\n", "|---|---|\n", ":::", "!!! note\n",
    '=== "A"\n', "{", "}", "{/*", "*/}", "{{", "}}", "@a", "{% comment %}", "{% endcomment %}", "&amp;",
    "http://a.b", "import a from 'a'", "% ", "(a)=\n", "===\n", "+--+--+\n", "--- ---\n",
    "<div lang=fr>", "::: {lang=de}\n", "{: lang=es}", "lang: it\n", "{{< a lang=c >}}",
    "{{< /a >}}", "<Code>", "</Code>", "[a]: {{ b }}", "{% raw %}",
    "```{r}\n", "#| fig-cap: ", '```{r a, fig.cap="', '"}\n', "description: ", "\\u00e9", "'", '"', "(ref:a) ",
]  # fmt: skip


def described(reading):
    return [
        (start, passage.source, passage.blocks, passage.facts)
        for start, passage in zip(*reading, strict=True)
    ]


def assert_maps_back(text, reading):
    assert "".join(passage.source for passage in reading.passages) == text
    for start, passage in zip(*reading, strict=True):
        assert text.startswith(passage.source, start)
        assert all(0 <= first <= last <= len(passage.source) for _, first, last in passage.facts)
        for placed in passage.blocks:
            ends = [*(run.offset for run in placed.runs[1:]), len(placed.block.text)]
            for run, end in zip(placed.runs, ends, strict=True):
                assert 0 <= run.start < run.end <= len(passage.source)
                if run.origin is Origin.TYPED:
                    source = re.sub(r"[\t\r\n\f]", " ", passage.source[run.start : run.end])
                    assert source == placed.block.text[run.offset : end]


def check_edits(seed):
    rng = random.Random(seed)
    suffix = rng.choice([".md", ".md", ".mdx", ".qmd", ".rmd"])
    reader, text = MarkdownReader(suffix), "".join(rng.choices(PIECES, k=80))
    for _ in range(25):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 2, 12])
        text = text[:start] + "".join(rng.choices(PIECES, k=rng.randint(0, 2))) + text[end:]
        reading = reader.read(text)
        assert described(reading) == described(MarkdownReader(suffix).read(text)), repr(text)
        assert_maps_back(text, reading)


@pytest.mark.parametrize("seed", range(40))
def test_any_edit_sequence_equals_a_cold_read(seed):
    check_edits(seed)


def test_an_edit_replaces_only_its_own_passage():
    text = "".join(f"Paragraph {number} has [a].\n\n- item {number}\n- next\n\n" for number in range(50))
    reader = MarkdownReader(".md")
    before = reader.read(text + "[a]: b\n").passages
    after = reader.read(text.replace("item 20", "the item 20") + "[a]: b\n").passages
    assert [new.source for old, new in zip(before, after, strict=True) if old is not new] == [
        "- the item 20\n"
    ]


@needs_corpus
def test_the_corpus_maps_back_to_its_source():
    paths = sorted(CORPUS.glob("markdown-*/**/*md"))
    assert paths
    for path in paths:
        text = path.read_text(encoding="utf-8")
        assert_maps_back(text, MarkdownReader(path.suffix).read(text))


def spec_examples():
    spec = (CORPUS / "commonmark" / "spec.txt").read_text(encoding="utf-8").replace("→", "\t")
    return re.findall(r"^`{32} example\n(.*?)^\.\n", spec, re.S | re.M)


def words_differ(example):
    reading = MarkdownReader(".md").read(example)
    assert_maps_back(example, reading)
    page = re.sub(r"(?s)<code.*?</code>|<[^>]*>", "", pyromark.html(example))
    ours = [p.block.text for passage in reading.passages for p in passage.blocks if p.block.kind != "alt"]
    return re.sub(r"\W", "", html.unescape(page)) != re.sub(r"\W", "", "".join(ours))


@needs_corpus
def test_the_words_of_the_commonmark_examples_are_those_of_their_html():
    examples = spec_examples()
    assert len(examples) > 600
    differing = [example for example in examples if words_differ(example)]
    # We differ on purpose over addresses, broken HTML, and references that another file may define.
    assert [example for example in differing if not re.search(r"<|://|@|\]\[|\[\[", example)] == []
