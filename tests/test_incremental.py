"""After any edits the findings equal a cold run's, and each range covers what it reports."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from deskcheck.catalogue.registry import Registry, builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.formats.detect import format_of
from deskcheck.model import Finding, OnBlock, OnManuscript, Rule, Source, Verdict, facts
from deskcheck.model.passages import Origin
from support import CORPUS, document, needs_corpus, write

PROSE = [
    "the the ", "word ", "in order to ", "XQZ ", "Extra Quiet Zone (XQZ) ", ". ", ", ", "\n", "\n\n", "\r\n",
    "日本語をを書く。", "🎉", "e\u0301 ", "It is so. ", " ",
]  # fmt: skip
LATEX = [
    *PROSE, "{", "}", "$", "%", "\\", "&", "\\\\", "[", "]", "~", "\\label{a}", "\\label{b}", "\\ref{a}", "\\ref{c}",
    "\\textbf{", "\\footnote{", "\\iffalse ", "\\else ", "\\fi ", "\\item ", "\\section{A}", "\\input{two}\n",
    "\\input{one}", "\\newcommand{\\m}[1]{\\ref{#1} #1}", "\\def\\m{the}", "\\m{b} ", "\\be ", "\\ee ", "\\appendix",
    "\\def\\be{\\begin{align}}", "\\def\\ee{\\end{align}}", "% deskcheck-disable-next-line doubled-word\n",
    *(f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("itemize", "verbatim", "align", "tabular")),
]  # fmt: skip
MARKDOWN = [
    *PROSE, "# ", "- ", "> ", "```\n", "`", "*", "**", "$$", "[a]", "[a]: b\n", "[^n]", "[^n]: ", "<!--", "-->",
    "| a | b |\n|--|--|\n", "<div>", ":::", "    ", "---\n", "<!-- deskcheck-disable-next-line doubled-word -->\n",
]  # fmt: skip


def _every_block(block, context):
    yield Finding(0, len(block.text), f"{block.kind} {sorted(block.within)} {block.text} {block.inlines}")


def _every_fact(manuscript, context):
    for number, seen in enumerate(manuscript.read(facts("label", "begin"), facts("ref", "unclosed", "link"))):
        yield Verdict(seen, f"{number} {seen.value}")


# It reports all that was read, so that no difference can hide behind a silent rule.
WITNESS = Rule(
    id="witness", summary="", why="", how_to_fix="", leaves_alone="", sources=(Source("A test."),), examples=(),
    checks=(OnBlock(_every_block), OnManuscript(_every_fact)), severity="hint",
)  # fmt: skip
RULES = Registry([*((builtin_rules().group_of(rule), rule) for rule in builtin_rules()), ("test", WITNESS)])


def findings(engine, root):
    reports = map(engine.check, engine.project_of(root))
    return {
        report.path.name: (
            [
                each._replace(related=[(r.path, r.start, r.end) for r in each.related])
                for each in report.diagnostics
            ],
            report.skipped,
        )
        for report in reports
    }


def edited(random, text, snippets):
    start = random.randint(0, len(text))
    end = min(len(text), start + random.choice([0, 0, 0, 1, 3, 25]))
    return text[:start] + "".join(random.choices(snippets, k=random.choice([0, 1, 1, 2]))) + text[end:]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_any_edits_equal_a_cold_run(tmp_path, suffix, seed):
    chance = random.Random(seed)
    snippets = LATEX if suffix == ".tex" else MARKDOWN

    def some_text():
        return "\n\n".join("".join(chance.choices([*snippets, *PROSE], k=5)) for _ in range(6))

    texts = {"main.md": some_text()}
    if suffix == ".tex":
        main = document(f"\\input{{one}}\n{some_text()}\n\n\\input{{two}}")
        texts = {"main.tex": main, "one.tex": some_text(), "two.tex": some_text()}
    write(tmp_path, texts)
    root = tmp_path / f"main{suffix}"
    # Every rule, and the default ones: which of them share a stream or give way to another differs.
    selection = Selection(select=frozenset({"all"}) if seed % 2 else None)
    warm = Engine(selection, RULES)
    seen = Counter()
    for _ in range(40):
        name = chance.choice(list(texts))
        texts[name] = edited(chance, texts[name], snippets)
        warm.files.set_buffer(tmp_path / name, texts[name])
        cold = Engine(selection, RULES)
        for name, text in texts.items():
            cold.files.set_buffer(tmp_path / name, text)
        found = findings(warm, root)
        assert found == findings(cold, root)
        assert not [each for _, skipped in found.values() for each in skipped if "crashed" in each.reason]
        seen.update(each.rule for diagnostics, _ in found.values() for each in diagnostics)
        for path in warm.project_of(root):
            assert_ranges_cover_their_text(warm.check(path))
    assert seen["witness"]
    assert not seen["unreadable-file"]


def test_an_edited_macro_reaches_the_passages_that_depend_on_it(tmp_path):
    part = "\n\n".join(
        [
            *(f"Plain words, number {number}." for number in range(150)),
            "Near the \\m{} shore.",
            "So $\\outer$ holds, by \\ref{a}.",
            "\\begin{itemize}\\item Open to the end.",
            "Still within it?",
            "\\newcommand{\\late}{the}",
            "Near the \\late{} \\m{} shore.",
        ]
    )
    root = tmp_path / "main.tex"
    write(tmp_path, {"main.tex": "", "part.tex": part})
    warm, results = Engine(rules=RULES), []
    for definition in (
        "\\m{far}",
        "\\m{the}",
        "\\m{\\label{a}}",
        "\\other{x}",
        "\\other{\\end{itemize}}",
        "\\m{far}",
    ):
        preamble = f"\\documentclass{{article}}\n\\def\\outer{{\\m}}\n\n\\def{definition}\n\n"
        cold = Engine(rules=RULES)
        for engine in (warm, cold):
            engine.files.set_buffer(root, preamble + "\\begin{document}\n\\input{part}\n\\end{document}\n")
        results.append(findings(warm, root)["part.tex"])
        assert results[-1] == findings(cold, root)["part.tex"]
    assert all(before != after for before, after in pairwise(results))


@pytest.mark.parametrize("seed", range(10))
def test_reading_in_steps_ends_as_a_cold_run(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("deskcheck.project.pacing._PASSAGES_PER_STEP", 2)
    chance = random.Random(seed)
    definitions = [
        "\\def\\m{the}",
        "\\def\\m{\\label{a}}",
        "\\def\\m{\\n{} far}",
        "\\def\\n{near}",
        "\\def\\n{\\ref{a}}",
    ]
    uses = "".join(f"By the \\m{{}} shore, \\n{{}} {number}.\n\n" for number in range(3))
    body = f"{uses}\\input{{one}}\n\n{uses}\\input{{three}}\n\n{uses}"
    texts = {
        "main.tex": document(body, "\\input{macros}\n"),
        "macros.tex": "\\def\\m{}\n\\def\\n{}\n",
        "one.tex": f"{uses}\\input{{two}}\n\n{uses}",
        "two.tex": uses,
        "three.tex": uses,
    }
    write(tmp_path, texts)
    root, selection = tmp_path / "main.tex", Selection(select=frozenset({"witness", "doubled-word"}))
    warm, steps = Engine(selection, RULES), 0
    warm.read_in_steps()
    for _ in range(25):
        # Some edits come before the last one has reached every file.
        for name in chance.choices(list(texts), k=chance.randint(1, 3)):
            if chance.random() < 0.7:
                texts[name] = chance.choice(definitions).join(texts[name].partition("\n\n")[::2]) + "\n\n"
            else:
                texts[name] = edited(chance, texts[name], LATEX)
            warm.files.set_buffer(tmp_path / name, texts[name])
            warm.check(root)
            if chance.random() < 0.5:
                warm.catch_up()
        while warm.is_behind:
            warm.catch_up()
            steps += 1
            assert steps < 1000
        cold = Engine(selection, RULES)
        for name, text in texts.items():
            cold.files.set_buffer(tmp_path / name, text)
        assert findings(warm, root) == findings(cold, root)
    assert steps


def assert_ranges_cover_their_text(report):
    for start, passage in report.passages:
        assert report.text.startswith(passage.source, start)
        for placed in passage.blocks:
            for run in placed.runs:
                if run.origin in (Origin.TYPED, Origin.SHARED):
                    printed = placed.block.text[run.offset : run.offset + run.end - run.start]
                    assert printed.split() == passage.source[run.start : run.end].split()
    for each in report.diagnostics:
        assert 0 <= each.start <= each.end <= len(report.text)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_a_finding_sits_on_the_planted_words(tmp_path, suffix, seed):
    chance = random.Random(seed)
    markup = {
        ".tex": ["caf\\'e", "\\textbf{bold}", "$x^2$", "% note\n", "a---b", "\\footnote{aside}", "\\cite{k}"],
        ".md": [
            "caf&eacute;",
            "**bold**",
            "`code`",
            "<!-- note --> x",
            "\\*",
            "[link](http://a.b)",
            "<b>x</b>",
        ],
    }[suffix]
    fillers = [*markup, "👩‍🔬", "e\u0301", "日本語", "\r\nnext", "\n\nThen"]
    before, after = ("Start " + " ".join(chance.sample(fillers, k=8)) for _ in range(2))
    text = f"{before} near the the shore. {after}\n"
    write(tmp_path, {f"a{suffix}": text})
    report = Engine(Selection(select=frozenset({"doubled-word"}))).check(tmp_path / f"a{suffix}")
    start = text.index("the the")
    assert [(each.start, each.end) for each in report.diagnostics] == [(start, start + len("the the"))]


@needs_corpus
@pytest.mark.parametrize("folder", sorted(CORPUS.glob("*-*/*/")), ids=lambda folder: folder.name)
def test_the_corpus_is_read_without_a_crash(folder):
    engine = Engine(Selection(select=frozenset({"doubled-word", "dangling-reference"})))
    for path in sorted(path for path in folder.rglob("*") if format_of(path) in ("latex", "markdown")):
        engine.included(path)
        report = engine.check(path)
        assert "unreadable-file" not in {each.rule for each in report.diagnostics}
        assert not [each for each in report.skipped if "crashed" in each.reason]
        assert_ranges_cover_their_text(report)
