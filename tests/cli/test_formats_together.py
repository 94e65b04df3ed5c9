"""What is common to all formats, tried on each."""

import io
import json
import sys

import pytest

from linked_projects import LINKED
from notebooks import code, markdown, notebook, sources
from repositories import change, commit, git
from support import write

OLD, NEW = "The tide rose over the the quay.", "A boat came to to rest."


def sweave(*parts):
    body = "\n\n".join(parts)
    return (
        f"\\documentclass{{article}}\n\\begin{{document}}\n<<>>=\nx <- 1\n@\n\n{body}\n\n\\end{{document}}\n"
    )


def joined(*parts):
    return "\n\n".join(parts) + "\n"


# How each holds paragraphs, and how it writes a comment.
FORMATS = {
    "typ": (joined, "// {}"),
    "rst": (joined, ".. {}"),
    "Rnw": (sweave, "% {}"),
    "md": (joined, "<!-- {} -->"),
    "qmd": (joined, "<!-- {} -->"),
    "ipynb": (lambda *parts: notebook(code("x = 1"), *parts), "<!-- {} -->"),
}
each_format = pytest.mark.parametrize("kind", FORMATS)


def page(kind, *parts):
    return FORMATS[kind][0](*parts)


def comment(kind, text):
    return FORMATS[kind][1].format(text)


def found(run, *arguments):
    result = run("lint", "--format", "json", "--fail-on", "never", *arguments)
    return [(each["path"], each["rule"], each["text"]) for each in result["findings"]]


def texts(run, *arguments):
    return [text for _, _, text in found(run, *arguments)]


@each_format
def test_since_tells_only_the_new_slip_also_after_a_rename(run, tmp_path, kind):
    commit(tmp_path, {f"a.{kind}": page(kind, OLD)})
    change(tmp_path, {f"a.{kind}": page(kind, NEW, OLD)})
    assert texts(run, "--since", "HEAD") == ["to to"]
    git(tmp_path, "mv", f"a.{kind}", f"b.{kind}")
    assert texts(run, "--since", "HEAD") == ["to to"]


@each_format
def test_the_baseline_hides_the_old_slip_also_after_a_rename(run, tmp_path, kind):
    commit(tmp_path, {f"a.{kind}": page(kind, OLD)})
    run("baseline")
    commit(tmp_path, {})
    change(tmp_path, {f"a.{kind}": page(kind, NEW, OLD)})
    assert texts(run) == ["to to"]
    git(tmp_path, "mv", f"a.{kind}", f"b.{kind}")
    assert texts(run) == texts(run, "--since", "HEAD") == ["to to"]


@each_format
@pytest.mark.parametrize(
    ("off", "on"),
    [
        ("vale off", "vale on"),
        ("textlint-disable", "textlint-enable"),
        ("deskcheck-disable doubled-word", "deskcheck-enable doubled-word"),
    ],
)
def test_comments_silence_a_stretch(run, tmp_path, kind, off, on):
    write(tmp_path, {f"a.{kind}": page(kind, comment(kind, off), OLD, comment(kind, on), NEW)})
    assert texts(run) == ["to to"]


@each_format
def test_imported_rules_report_and_fix(run, tmp_path, kind):
    write(
        tmp_path,
        {
            ".vale.ini": "StylesPath = styles\n[*]\nBasedOnStyles = Team\n",
            "styles/Team/Port.yml": "extends: substitution\nmessage: Use %s, not %s.\nswap:\n  quay: pier\n",
            "prh.yml": "version: 1\nrules:\n  - expected: vessel\n    pattern: boat\n",
            f"a.{kind}": page(kind, "A boat lay at the quay."),
        },
    )
    run("init")
    assert texts(run, f"a.{kind}") == ["boat", "quay"]
    run("lint", "--fix", "--fail-on", "never", f"a.{kind}")
    assert (tmp_path / f"a.{kind}").read_text() == page(kind, "A vessel lay at the quay.")


@each_format
def test_guard_passes_rewording_and_stops_a_new_number(run, tmp_path, kind):
    said = {
        "a": "The tide rose 4 m at noon.",
        "b": "At noon the tide rose 4 m.",
        "c": "The tide rose 5 m at noon.",
    }
    write(tmp_path, {f"{name}.{kind}": page(kind, text) for name, text in said.items()})
    assert run("guard", f"a.{kind}", f"b.{kind}", "--format", "json")["findings"] == []
    [finding] = run("guard", f"a.{kind}", f"c.{kind}", "--format", "json", status=1)["findings"]
    line = page(kind, said["c"]).splitlines()[finding["line"] - 1]
    assert line[finding["column"] - 1] == "5"


@each_format
def test_every_output_has_the_place_in_the_file(run, tmp_path, monkeypatch, kind):
    name, text = f"a.{kind}", page(kind, OLD)
    write(tmp_path, {name: text})
    before = text[: text.index("the the")].split("\n")
    line, column = len(before), len(before[-1]) + 1
    [result] = json.loads(run("lint", "--format", "sarif"))["runs"][0]["results"]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert (region["startLine"], region["startColumn"]) == (line, column)
    annotation = run("lint", "--format", "github")
    assert f"line={line}," in annotation
    assert f"col={column}," in annotation
    assert f"\n+{text.splitlines()[line - 1].replace('the the', 'the')}\n" in run("lint", "--diff")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(page(kind, NEW).encode())))
    assert found(run, "-", "--stdin-filename", name) == [(name, "doubled-word", "to to")]


def broken(run, project, *arguments):
    return [path for path, rule, _ in found(run, *arguments) if rule == project.rule]


@pytest.mark.parametrize("project", LINKED.values(), ids=LINKED)
def test_an_edit_shows_in_the_file_that_it_breaks(run, tmp_path, project):
    commit(tmp_path, project.files)
    assert broken(run, project) == broken(run, project) == []
    change(tmp_path, {project.target: project.edited})
    assert broken(run, project) == [project.referrer]
    assert broken(run, project, "--since", "HEAD") == [project.referrer]


@pytest.mark.parametrize("project", LINKED.values(), ids=LINKED)
def test_vale_off_leaves_links_and_references_checked(run, tmp_path, project):
    text = project.files[project.referrer]
    off = comment(project.referrer.partition(".")[2], "vale off")
    text = notebook(off, *sources(text)) if project.referrer.endswith(".ipynb") else joined(off, text)
    write(tmp_path, project.files | {project.referrer: text, project.target: project.edited})
    assert broken(run, project) == [project.referrer]


@pytest.mark.parametrize("cell", [markdown, lambda text: markdown(text) | {"cell_type": "raw"}])
def test_a_notebook_has_front_matter(run, tmp_path, cell):
    matter = "---\ntitle: Over the the quay\nslug: to to\n---"
    write(tmp_path, {"a.ipynb": notebook(cell(matter), "It rose.")})
    assert texts(run) == ["the the"]


SITES = {"mkdocs.yml": "site_name: Port\ndocs_dir: .\n", "_quarto.yml": "project:\n  type: website\n"}


@pytest.mark.parametrize("config", SITES)
def test_a_site_knows_what_a_notebook_makes(run, tmp_path, config):
    cells = "# Port\n\n![The tide](plot.png)", code("#| label: fig-map\nsavefig('plot.png')")
    files = {
        "a.ipynb": notebook(*cells),
        "b.ipynb": notebook("# Sea\n\nIt rose.", code("Markdown(report())")),
        "index.md": "See [the map](a.ipynb#fig-map), [the sum](b.ipynb#totals) and [more](a.ipynb#totals).\n",
    }
    write(tmp_path, files | {config: SITES[config]})
    # Only Quarto makes an anchor of a cell's label.
    dead = ["a.ipynb#fig-map"] * (config == "mkdocs.yml") + ["a.ipynb#totals"]
    assert texts(run, "--select", "cross-doc-broken-link") == dead


def test_a_notebook_has_aliases_and_labels_in_tags_and_outputs(run, tmp_path):
    printed = {"output_type": "display_data", "data": {"text/markdown": ["## Sum {#sec-sum}"]}}
    cells = code("plot()") | {"metadata": {"tags": ["fig-map"]}}, code("show()", [printed])
    text = "See @fig-map, @sec-sum, @sec-gone, @thm-lost and [the log](old.html)."
    files = {"a.ipynb": notebook("---\naliases: [old.html]\n---", *cells, text)}
    write(tmp_path, files | {"_quarto.yml": SITES["_quarto.yml"]})
    assert texts(run, "--select", "cross-doc-broken-link,dangling-reference") == ["sec-gone", "thm-lost"]


@pytest.mark.parametrize("config", SITES)
def test_notebooks_count_in_the_spelling_of_a_site(run, tmp_path, config):
    files = {f"{name}.ipynb": notebook("The colour of the sea changed.") for name in "abcd"}
    write(tmp_path, files | {"odd.md": "The color of the sea changed.\n", config: SITES[config]})
    assert found(run, "--select", "spelling-consistency") == [("odd.md", "spelling-consistency", "color")]


def test_guard_refuses_an_old_notebook_that_is_broken(run, tmp_path):
    write(tmp_path, {"a.ipynb": '{"cells": [', "b.ipynb": notebook("It rose.")})
    assert "old text of b.ipynb: its JSON is broken" in run("guard", "a.ipynb", "b.ipynb", status=2)
