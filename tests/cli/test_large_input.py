"""Work that once grew faster than the input. These count calls: tests/benchmarks/commands.py has the times."""

from collections import Counter

import pytest

from deskcheck.engine import Engine, judging
from deskcheck.engine.gathering import Stream
from deskcheck.language.grammar.automaton import Automaton
from deskcheck.project.files import Files
from support import document, write

LINT = ("lint", "--no-cache", "--jobs", "1", "--fail-on", "never", "--format", "json")


@pytest.fixture
def count(monkeypatch):
    def count(owner, name, key=lambda *arguments: None):
        calls, real = Counter(), getattr(owner, name)

        def counted(*arguments):
            calls[key(*arguments)] += 1
            return real(*arguments)

        monkeypatch.setattr(owner, name, counted)
        return calls

    return count


def findings(printed):
    return printed["findings"]


@pytest.mark.parametrize("flag", ["--fix", "--diff"])
def test_fixing_many_parts_judges_the_manuscript_a_few_times(run, tmp_path, count, flag):
    parts = {f"p{n}.tex": f"We turn teh valve of pump {n}.\n" for n in range(20)}
    write(tmp_path, parts | {"main.tex": document("\n\n".join(f"\\input{{{name}}}" for name in parts))})
    judged = count(judging, "verdicts_of", lambda active, manuscript: active.rule)
    printed = run(*LINT, flag)
    assert 1 <= max(judged.values()) < len(parts) / 2
    texts = "".join((tmp_path / name).read_text() for name in parts)
    assert (texts.count("teh"), printed.get("diff", "").count("+We turn the")) == (
        (0, 0) if flag == "--fix" else (20, 20)
    )
    assert [each["rule"] for each in findings(printed)].count("known-misspelling") == texts.count("teh")


def test_a_fix_that_makes_room_for_another_is_followed_by_it_in_every_file(run, tmp_path):
    write(tmp_path, {"a.md": "We turn teh the valve.\n", "b.md": "We turn teh valve.\n"})
    run(*LINT, "--fix")
    assert {(tmp_path / name).read_text() for name in ("a.md", "b.md")} == {"We turn the valve.\n"}


@pytest.mark.parametrize("folder", ["", "part§/"])
def test_a_dead_link_does_not_look_for_every_generator_again(run, tmp_path, count, folder):
    pages = {f"{folder.replace('§', str(n // 20))}p{n}.md": "See [the rest](lost.md).\n" for n in range(40)}
    write(tmp_path, pages | {".git/HEAD": ""})
    looks = count(Files, "exists", lambda files, path: path)
    printed = run(*LINT, "--select", "cross-doc-broken-link")
    assert len(findings(printed)) == 40
    assert 1 <= looks[tmp_path / "mkdocs.yml"] < 10


def test_roots_that_share_a_chapter_gather_it_once(run, tmp_path, count):
    chapter = "\\section{Pumps}\\label{sec:pumps}\n\nThe colour of one colour is our colour.\n"
    own = "\\input{chapter}\n\nSee Sections~\\ref{sec:pumps} and~\\ref{sec:§} for its color."
    roots = {f"{name}.tex": document(own.replace("§", name)) for name in "abc"}
    write(tmp_path, roots | {"chapter.tex": chapter})
    alone = [each for name in roots for each in findings(run(*LINT, "--named-only", name))]
    gathered = count(Stream, "_gather", lambda stream, at: (at.document.path.name, at.start))
    run(*LINT, "a.tex")
    for_one = gathered["chapter.tex", 0]
    gathered.clear()
    together = findings(run(*LINT))
    assert for_one <= gathered["chapter.tex", 0] < 1.5 * for_one
    assert [each for each in together if each["path"] in roots] == alone
    assert {each["path"] for each in alone} == set(roots)


def test_a_root_borrows_nothing_from_a_chapter_as_it_was_before_an_edit(tmp_path):
    root = document("\\input{chapter}\n\nSee Section~\\ref{sec:pumps}.")
    write(tmp_path, {"a.tex": root, "b.tex": root, "chapter.tex": "\\section{Pumps}\\label{sec:pumps}\n"})
    engine = Engine()

    def is_undefined(name):
        return any("sec:pumps" in each.message for each in engine.check(tmp_path / name).diagnostics)

    assert not is_undefined("a.tex")
    engine.files.set_buffer(tmp_path / "chapter.tex", "\\section{Pumps}\\label{sec:valves}\n")
    assert is_undefined("b.tex")


def test_the_patterns_pass_once_over_each_sentence_of_a_long_file(run, tmp_path, count):
    write(tmp_path, {"a.md": "".join(f"The pump {n} turns the valve.\n\n" for n in range(450))})
    passes = count(Automaton, "ends_in", lambda automaton, keys: (automaton, keys))
    run(*LINT)
    assert len(passes) >= 450
    assert max(passes.values()) == 1
