import json
import os

import pymupdf
import pytest

from repositories import change, commit, git
from support import document, run_cli, write

SLIP = "We went to to the shop on foot. It was shut.\n"
OTHER = "They ran to the the lake.\n"
FILL = "The road home was long.\n"
BOOK = "@book{%s, author = {Ito, A.}, title = {Soil %s}, publisher = {Field}, year = 2019}\n"


@pytest.fixture
def since(run):
    def since(*arguments, ref="HEAD", keys=("path", "line")):
        found = run("lint", "--since", ref, "--format", "json", "--fail-on", "never", *arguments)
        assert not [each for each in found["skipped"] if "crashed" in each["reason"]]
        return [tuple(each[key] for key in keys) for each in found["findings"]]

    return since


@pytest.mark.parametrize(
    ("later", "lines"),
    [
        (f"{SLIP}\n{FILL}", []),
        (f"# Title\n\n{FILL}\n{SLIP}", []),
        (SLIP.replace("to to", "to\nto"), []),
        (SLIP.replace("We went", "They ran"), []),
        (SLIP.replace("We went", "We slowly went").replace("the shop", "the new shop"), []),
        (f"{SLIP}\n{FILL}\n{OTHER}", [5]),
        (f"{SLIP}\n{FILL}\n{SLIP}", [5]),
        (f"{SLIP}\n# Title\n\n{SLIP}\n{FILL}", [1]),
        (f"{SLIP.replace('to to', 'to')}\nThey ran to to a lake.\n", [3]),
    ],
)
def test_only_new_findings_are_reported(tmp_path, since, later, lines):
    commit(tmp_path, {"a.md": f"{SLIP}\n{FILL}", "b.md": OTHER})
    change(tmp_path, {"a.md": later})
    assert since() == [("a.md", line) for line in lines]


def test_staged_unstaged_and_untracked_files_count_and_the_other_branch_does_not(tmp_path, since):
    commit(tmp_path, {"a.md": SLIP, "b.md": FILL, "c.md": FILL, "d.md": FILL})
    git(tmp_path, "branch", "work")
    commit(tmp_path, {"a.md": FILL, "theirs.md": OTHER})
    git(tmp_path, "checkout", "work")
    commit(tmp_path, {"b.md": OTHER})
    change(tmp_path, {"c.md": OTHER})
    git(tmp_path, "add", "c.md")
    change(tmp_path, {"d.md": OTHER, "新しい é.md": SLIP})
    assert since(ref="main") == [("b.md", 1), ("c.md", 1), ("d.md", 1), ("新しい é.md", 1)]
    assert since("theirs.md", "b.md", ref="main") == [("b.md", 1)]


def test_a_merge_in_progress_does_not_bring_the_other_side(tmp_path, since):
    commit(tmp_path, {"a.md": FILL})
    git(tmp_path, "branch", "work")
    commit(tmp_path, {"theirs.md": SLIP})
    git(tmp_path, "checkout", "work")
    commit(tmp_path, {"ours.md": OTHER})
    git(tmp_path, "merge", "--no-commit", "main")
    assert since(ref="main") == [("ours.md", 1)]


PAGES = {
    "a.md": f"{SLIP}\nSee [the steps](b.md#first-steps) and [this](never.md).\n",
    "b.md": f"# Guide\n\n## First steps\n\n{OTHER}",
}
PAPER = {
    "main.tex": document("\\input{one}\n\\input{two}\n\\bibliographystyle{plain}\n\\bibliography{refs}"),
    "one.tex": f"{SLIP}\nSee Section~\\ref{{sec:two}} and the books~\\cite{{ito,abe}}.\n",
    "two.tex": "\\section{Two}\\label{sec:two}\nIt rained.\n",
    "refs.bib": BOOK % ("ito", "one") + BOOK % ("abe", "two"),
}


@pytest.mark.parametrize(
    ("before", "after", "broken"),
    [
        (PAGES, {"b.md": None}, "a.md"),
        (PAGES, {"b.md": None, "c.md": PAGES["b.md"]}, "a.md"),
        (PAGES, {"b.md": PAGES["b.md"].replace("First steps", "Starting")}, "a.md"),
        (PAPER, {"two.tex": "\\section{Two}\nIt rained.\n"}, "one.tex"),
        (PAPER, {"refs.bib": BOOK % ("ito", "one")}, "one.tex"),
    ],
)
def test_what_a_change_breaks_elsewhere_is_reported(tmp_path, since, before, after, broken):
    commit(tmp_path, before)
    assert since() == []
    change(tmp_path, after)
    assert since() == [(broken, 3)]
    assert since(*after) == [(broken, 3)]
    assert since(list(after)[-1]) == [(broken, 3)]
    assert since("--named-only", *after) == []


def test_a_renamed_and_edited_file_keeps_its_findings_and_a_copy_does_not(tmp_path, since):
    settings = 'rules.no-em-dash = "warning"\n'
    text = f"{SLIP}\n{FILL * 50}\n" + "It was cold — very cold — at dawn.\n\n" * 4
    commit(tmp_path, {"old/a.md": text, "old/deskcheck.toml": settings, "b.md": OTHER})
    git(tmp_path, "mv", "old", "new")
    edited = "See see the map.\n\n" + text.replace("We went", "They ran")
    change(tmp_path, {"new/a.md": None, "new/z.md": edited, "copy.md": OTHER})
    assert since() == [("copy.md", 1), ("new/z.md", 1)]
    assert since("old/a.md", "old", "new/z.md") == [("new/z.md", 1)]


def test_a_paragraph_that_moves_to_another_file_is_old_once(tmp_path, since):
    commit(tmp_path, {"a.md": f"{FILL}\n{SLIP}", "b.md": FILL})
    change(tmp_path, {"a.md": FILL, "b.md": f"{FILL}\n{SLIP}\nIt rained.\n\n{SLIP}"})
    assert since() == [("b.md", 7)]


def test_a_long_sentence_stays_old_when_its_count_changes(tmp_path, since):
    sentence = "The pump ran " + " and ".join(f"past tank {name}" for name in "abcdefghijklmnopqrst") + ".\n"
    commit(tmp_path, {"a.md": sentence})
    change(tmp_path, {"a.md": sentence.replace("The pump", "The old red pump"), "b.md": f"A{sentence[3:]}"})
    assert since("--select", "max-sentence-length") == [("b.md", 1)]


def test_a_new_place_of_a_habit_is_shown_and_mended_alone(tmp_path, run, since):
    old = document(
        "\n\n".join(f'The {name} said "stop" at once.' for name in ("cook", "maid", "boy", "girl"))
    )
    commit(tmp_path, {"a.tex": old})
    assert "3 more like it" in run("lint")
    change(tmp_path, {"a.tex": old.replace("\\end{doc", '\nA voice cried "go" then.\n\\end{doc')})
    assert since() == [("a.tex", 11)]
    run("lint", "--since", "HEAD", "--fix")
    assert (tmp_path / "a.tex").read_text().count('"') == old.count('"')


@pytest.mark.parametrize(("old", "shown"), [(5, "lost5"), (9, "lost9"), (60, "lost0")])
def test_a_finding_that_lists_many_is_reported_for_a_new_one(tmp_path, run, since, old, shown):
    def page(numbers):
        return {"a.md": "".join(f"See [the page](lost{n}).\n\n" for n in numbers).replace(")", ".md)")}

    commit(tmp_path, page(range(old)))
    change(tmp_path, page(range(2, old)))
    assert since() == []
    change(tmp_path, page(range(old + 1)))
    assert len(run("lint", "--format", "json")["findings"]) == 1
    assert since(keys=["text"]) == [(f"{shown}.md",)]


def test_a_sparse_checkout_deletes_nothing(tmp_path, since):
    commit(tmp_path, {"docs/a.md": "See [this](../api/b.md) and [that](a.md).\n", "api/b.md": FILL})
    git(tmp_path, "sparse-checkout", "set", "docs")
    assert not (tmp_path / "api").exists()
    assert since() == []


def test_an_error_about_the_whole_text_is_new_only_when_it_grows(tmp_path, since):
    venue = '{"words_max": 20}'
    settings = {"deskcheck.toml": 'venue = "./tides.jsonc"\n', "tides.jsonc": venue}
    commit(tmp_path, {"a.tex": document(FILL * 8), **settings})
    for sentences, found in ((7, 0), (9, 1)):
        change(tmp_path, {"a.tex": document(FILL * sentences)})
        assert len(since("--select", "venue/word-limit")) == found


def test_fix_diff_and_the_exit_status_mind_only_what_is_new(tmp_path, run):
    commit(tmp_path, {"a.md": SLIP, "b.md": SLIP})
    run("lint", "--since", "HEAD", "--fail-on", "hint")
    change(tmp_path, {"a.md": f"{SLIP}\n{OTHER}"})
    assert (
        run("lint", "--since", "HEAD", "--fail-on", "warning", "--format", "github", status=1).count("::w")
        == 1
    )
    assert len(json.loads(run("lint", "--since", "HEAD", "--format", "sarif"))["runs"][0]["results"]) == 1
    diff = run("lint", "--since", "HEAD", "--diff")
    assert "+They ran to the lake." in diff and "+We" not in diff
    run("lint", "--since", "HEAD", "--fix", "--fail-on", "hint")
    assert (tmp_path / "a.md").read_text() == f"{SLIP}\nThey ran to the lake.\n"
    assert (tmp_path / "b.md").read_text() == SLIP


def test_a_branch_that_moves_changes_the_answer(tmp_path, since):
    commit(tmp_path, {"a.md": FILL})
    change(tmp_path, {"a.md": SLIP})
    assert since("a.md") == [("a.md", 1)]
    commit(tmp_path, {})
    assert since("a.md") == []


def test_the_baseline_does_not_hide_a_second_copy(tmp_path, run, since):
    write(tmp_path, {"a.md": f"{SLIP}\n{FILL}"})
    run("baseline")
    commit(tmp_path, {})
    change(tmp_path, {"a.md": f"{SLIP}\n# Title\n\n{SLIP}\n{FILL}"})
    assert since() == [("a.md", 1)]


def test_the_old_text_has_todays_settings_and_broken_ones_are_always_reported(tmp_path, since):
    commit(
        tmp_path, {"a.md": SLIP, "deskcheck.toml": 'rules.doubled-word = "off"\n', "bad.md": b"\0\xff\0\1\2"}
    )
    change(tmp_path, {"deskcheck.toml": ""})
    assert since() == []
    commit(tmp_path, {"deskcheck.toml": "rules = ["})
    change(tmp_path, {"bad.md": b"\0\xff\0\1\3"})
    assert since(keys=["rule"]) == [("unreadable-file",), ("invalid-config",)]


def test_what_git_ignores_is_as_it_was_unless_it_is_named(tmp_path, since):
    files = {"main.tex": document("\\input{made/table}"), "made/table.tex": SLIP, "draft.md": SLIP}
    commit(tmp_path, {**files, ".gitignore": "made/\ndraft.md\n"})
    assert since() == []
    assert since("draft.md") == [("draft.md", 1)]


@pytest.mark.posix
def test_subfolders_worktrees_links_and_converted_line_ends(tmp_path, since, monkeypatch):
    main = tmp_path / "main"
    write(main, {"shared/a.md": f"{FILL}\n{SLIP}", "docs/b.md": f"{FILL}\n{SLIP}"})
    (main / "docs/a.md").symlink_to("../shared/a.md")
    commit(main, {".gitattributes": "*.md text eol=crlf\n"})
    git(main, "worktree", "add", tmp_path / "other")
    (tmp_path / "link").symlink_to("other")
    with open(tmp_path / "other/docs/b.md", "a", newline="\r\n") as page:
        page.write(f"\n{OTHER}")
    assert b"\r\n" in (tmp_path / "other/docs/a.md").read_bytes()
    assert since("link/docs") == [("link/docs/b.md", 5)]
    monkeypatch.chdir(tmp_path / "other/docs")
    assert since() == [("b.md", 5)]


def test_a_submodule_is_compared_with_the_commit_that_it_had(tmp_path, since, monkeypatch):
    inner, outer = tmp_path / "inner", tmp_path / "outer"
    commit(inner, {"a.md": SLIP})
    commit(outer, {"b.md": "See [this](part/a.md) and [that](part/never.md).\n"})
    git(outer, "submodule", "add", inner, "part")
    commit(outer, {})
    monkeypatch.chdir(outer)
    assert since() == []
    commit(outer / "part", {"a.md": f"{SLIP}\n{OTHER}"})
    assert since() == since("part") == [("part/a.md", 3)]


@pytest.mark.posix
def test_git_runs_nothing_from_the_workspace(tmp_path, since):
    commit(tmp_path, {"a.md": SLIP, "b.md": FILL})
    write(
        tmp_path,
        {".git/tell": f"#!/bin/sh\ntouch '{tmp_path}/ran'\n", ".gitattributes": "* filter=x diff=x\n"},
    )
    (tell := tmp_path / ".git/tell").chmod(0o755)
    for key in ("core.fsmonitor", "filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external"):
        git(tmp_path, "config", key, tell)
    (tmp_path / ".git/hooks").mkdir(exist_ok=True)
    (tmp_path / ".git/hooks/post-index-change").symlink_to(tell)
    change(tmp_path, {"a.md": None, "c.md": f"{SLIP}\n{OTHER}", "b.md": FILL.upper()})
    assert since("--select", "doubled-word") == [("c.md", 3)]
    assert not (tmp_path / "ran").exists()
    git(tmp_path, "status")
    assert (tmp_path / "ran").exists()


def test_what_keeps_it_from_running_is_named(tmp_path, run, monkeypatch):
    full = tmp_path / "full"
    write(full, {"a.md": SLIP})
    assert "cannot read a repository" in run("lint", "--since", "HEAD", status=2)
    commit(full, {})
    git(full, "branch", "old")
    git(full, "config", "uploadpack.allowFilter", "true")
    commit(full, {"a.md": OTHER})
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", full.as_uri(), "shallow")
    git(tmp_path, "clone", "--filter=blob:none", full.as_uri(), "partial")
    for arguments, said in {
        "full --since nowhere": "not a revision",
        "full --since=--all": "takes a git revision",
        "full --since=": "takes a git revision",
        "full/never.md --since HEAD": "never.md",
        "full shallow --since HEAD": "outside the repository",
        "shallow --since old": 'did you mean "origin/old"',
        "shallow --since origin/old": "shallow, so fetch",
        "shallow --since HEAD~1": "shallow, so fetch",
        "partial --since HEAD~1 --fix": "fetch",
    }.items():
        assert said in run("lint", *arguments.split(), status=2)
    assert (tmp_path / "partial/a.md").read_text() == OTHER
    monkeypatch.setenv("PATH", os.devnull)
    assert "needs git" in run("lint", "full", "--since", "HEAD", status=2)


def test_several_processes_and_standard_input(tmp_path):
    code = "\n```\n" + "x = 1\n" * 40_000 + "```\n"
    commit(tmp_path, {"a.md": SLIP + code, "b.md": SLIP + code})
    change(tmp_path, {"b.md": None, "c.md": f"{OTHER}\n{SLIP}{code}"})
    flags = ["lint", "--since", "HEAD", "--select", "doubled-word", "--format", "json"]
    for more, place in ((["--jobs", "2"], ["c.md", 1]), (["--stdin-filename", "a.md"], ["a.md", 3])):
        found = json.loads(run_cli(*flags, *more, cwd=tmp_path, stdin=f"{SLIP}\n{OTHER}").stdout)["findings"]
        assert [[each["path"], each["line"]] for each in found] == [place]


@pytest.mark.parametrize("is_kept", [False, True])
def test_findings_on_the_pdf_are_new_when_the_paper_changed_and_git_lacks_its_old_pdf(
    tmp_path, since, is_kept
):
    def build(pages):
        with pymupdf.open() as pdf:
            for _ in range(pages):
                pdf.new_page().insert_text((72, 72), FILL * 40)
            pdf.save(tmp_path / "a.pdf")

    def found():
        return len(since("--select", "format/page-limit"))

    venue = '{"type": "family", "format": {"kinds": {"full": {"body_pages_max": 1}}}}'
    settings = {"deskcheck.toml": 'venue = "./v.jsonc"\nkind = "full"\n', "v.jsonc": venue}
    write(tmp_path, {"a.tex": document(FILL), ".gitignore": "" if is_kept else "*.pdf\n", **settings})
    build(2)
    commit(tmp_path, {})
    change(tmp_path, {"notes.md": FILL})
    assert found() == 0
    change(tmp_path, {"a.tex": document(FILL * 2)})
    build(2)
    assert found() == (not is_kept)
    build(3)
    assert found() == 1
