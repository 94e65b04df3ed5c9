"""What the editor shows does not depend on what is open, and a keystroke checks only what it can reach."""

import json
import random
from itertools import count, permutations

import pytest

from deskcheck.api.live import LiveProject
from deskcheck.engine import Engine
from deskcheck.lsp.buffers import Snapshot
from deskcheck.lsp.checker import Checker
from deskcheck.lsp.publisher import Publisher
from deskcheck.lsp.status import StatusReporter
from support import document, lint, write


class Desk:
    """The server's checker without its threads, so that a test knows when all is published."""

    def __init__(self, folder, files):
        write(folder, {".git/HEAD": "", **files})
        self.folder, self.texts, self.version = folder, dict(files), 0
        self.published, self.checked, self.words = [], [], {}
        project = LiveProject()
        self.publisher = Publisher(lambda message: None, project.rules, "utf-16")
        self.publisher.publish = self._noting(self.publisher.publish)
        self.checker = Checker(project, self.publisher, StatusReporter(project, self._hear), None, print)

    def _noting(self, publish):
        def note(checked):
            self.checked.append(checked.report.path.name)
            self.published.append(findings(checked.report))
            publish(checked)

        return note

    def _hear(self, message):
        status = json.loads(message)["params"]
        self.words[status["uri"].rpartition("/")[2]] = status["words"]

    def put(self, name, text=None, steps=None):
        path, self.version = self.folder / name, self.version + 1
        text = self.texts[name] = self.texts[name] if text is None else text
        snapshot = Snapshot(path=path, uri=path.as_uri(), language_id="", version=self.version, text=text)
        self.checker.update(path, snapshot)
        for _ in count() if steps is None else range(steps):
            if not self.checker.has_work:
                break
            self.checker.step()
        while steps is None and self.checker.status.has_work:
            self.checker.status.step()

    def shown(self, name):
        return findings(self.publisher.latest(self.folder / name).report)

    def cold(self, *names):
        engine = Engine()
        for name, text in self.texts.items():
            engine.files.set_buffer(self.folder / name, text)
        return [findings(engine.check(self.folder / name)) for name in names]


def findings(report):
    return [(each.rule, report.text[each.start : each.end], str(each.message)) for each in report.diagnostics]


SHARED = {
    "p.tex": {
        "a.tex": document("\\input{p}\\label{one}"),
        "b.tex": document("\\input{p}\\label{two}"),
        "p.tex": "See \\ref{one} and \\ref{two}.\n",
    },
    "p.typ": {
        "main.typ": '= One <one>\n#include "p.typ"\n',
        "paper.typ": '= Two <two>\n#include "p.typ"\n',
        "p.typ": "See @one and @two.\n",
    },
    "p.bib": {
        "a.tex": document("\\cite{one}\\bibliographystyle{plain}\\bibliography{p}"),
        "b.tex": document("\\cite{two}\\bibliographystyle{plain}\\bibliography{p}"),
        "p.bib": "@article{one, title={One}}\n@book{two, title={Two}}\n",
    },
}


@pytest.mark.parametrize("part", SHARED)
def test_a_shared_part_reads_as_in_lint_whatever_was_opened_first(tmp_path, part):
    files = SHARED[part]

    def linted(name):
        return [(f.rule, f.text, str(f.message)) for f in lint(tmp_path, files, open=name) if f.path == part]

    first, second, _ = files
    assert linted(part) == linted(first) != linted(second)
    for order in (*permutations(files), (second, part)):
        desk = Desk(tmp_path, files)
        for name in order:
            desk.put(name)
        assert desk.shown(part) == linted(part), order


def test_a_run_over_both_roots_reads_a_shared_part_as_the_editor_does(tmp_path):
    write(tmp_path, SHARED["p.tex"])
    engine = Engine()
    for name in ("b.tex", "a.tex"):
        engine.included(tmp_path / name)
    assert engine.root_of(tmp_path / "p.tex") == tmp_path / "a.tex"


def test_many_open_parts_do_not_crowd_out_their_root(tmp_path):
    parts = {f"parts/p{n}.tex": "See \\ref{one}.\n" for n in range(60)}
    write(tmp_path, parts | {"main.tex": document("\\label{one}\\input{parts/p0}")})
    project = LiveProject()
    for name, text in parts.items():
        project.set_buffer(tmp_path / name, text, "latex")
    assert tmp_path / "main.tex" in project.files_with(tmp_path / "parts/p0.tex")


PAGES = {
    f"docs/p{n}.md": f"# Page {n}\n\nWe went home. See [it](p{(n + 1) % 8}.md#page-{(n + 1) % 8}).\n"
    for n in range(8)
}
PARTS = {
    f"p{n}.tex": f"\\section{{Page {n}}}\\label{{s{n}}}\n\nWe went home. See \\ref{{s{(n + 1) % 8}}}.\n"
    for n in range(8)
}
PROJECTS = {
    "pages": PAGES | {"mkdocs.yml": "site_name: Site\n"},
    "parts": PARTS | {"main.tex": document("".join(f"\\input{{{name}}}\n" for name in PARTS))},
    "roots": {
        f"p{n}.tex": document("\\section{Page}\\label{s}\n\nWe went home. See \\ref{s}.") for n in range(8)
    },
}


def all_open(folder, files):
    desk, names = Desk(folder, files), [name for name in files if not name.endswith(".yml")]
    for name in names:
        desk.put(name)
    return desk, names


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_keystroke_in_prose_checks_only_the_files_that_read_it(tmp_path, kind):
    desk, (name, *_) = all_open(tmp_path, PROJECTS[kind])
    words = dict(desk.words)
    desk.checked.clear()
    desk.put(name, desk.texts[name].replace("went home", "went back home"))
    assert desk.checked == (["p0.md", "p7.md"] if kind == "pages" else [name])
    grown = [each for each in words if desk.words[each] == words[each] + 1]
    assert len(grown) == (len(words) if kind == "parts" else 1)


def test_typing_while_a_book_loads_loses_none_of_its_files(tmp_path):
    desk = Desk(tmp_path, PROJECTS["parts"])
    desk.put("p0.tex", steps=3)
    desk.put("p0.tex", desk.texts["p0.tex"] + "More.\n")
    desk.put("p0.tex", desk.texts["p0.tex"].replace("{s0}", "{t0}"))
    assert "dangling-reference" in [rule for rule, _, _ in desk.shown("p7.tex")]


EDITS = [
    ("Page", "Leaf"),
    ("{s", "{t"),
    ("went", "went went"),
    ("We ", "\\input{p3} We "),
    ("\\input{p2.tex}", "\\relax"),
    ("\\documentclass", "\\relax"),
    ("\\section", "% !TEX root = p5.tex\n\\section"),
    ("home", "\\newcommand{\\went}{the the}home"),
    ("See", "\\went\\ See"),
]


@pytest.mark.parametrize("kind", PROJECTS)
def test_after_any_edits_every_open_file_shows_what_a_cold_run_finds(tmp_path, kind):
    desk, names = all_open(tmp_path, PROJECTS[kind])
    choices = random.Random(1)
    for _ in range(12):
        name = choices.choice(names)
        text = desk.texts[name]
        old, new = choices.choice([each for edit in EDITS for each in (edit, edit[::-1]) if each[0] in text])
        desk.put(name, text.replace(old, new, 1))
        assert list(map(desk.shown, names)) == desk.cold(*names), (name, new)


def test_a_chapter_shows_lasting_findings_before_its_book_is_read(tmp_path):
    filler = ("% " + "x" * 500 + "\n\n") * 220
    files = {
        "main.tex": document("\\input{one}\n\\input{two}\n\\input{three}", "\\newcommand{\\hide}[1]{}\n"),
        "one.tex": filler + "\\newcommand{\\drop}[1]{%\n\n}\n",
        "two.tex": "It is is so. \\hide{We go go.} \\drop{We do do.} See \\ref{later} and \\ref{gone}.\n\n"
        "% deskcheck-disable-next-line dangling-reference\nSee \\ref{never}.\n",
        "three.tex": "\\label{later}\n",
    }
    desk = Desk(tmp_path, files)
    desk.put("two.tex")
    first, settled = desk.published[:2]
    assert [text for _, text, _ in first] == ["is is"]
    assert set(first) < set(settled)
    assert [desk.shown("two.tex")] == desk.cold("two.tex")
