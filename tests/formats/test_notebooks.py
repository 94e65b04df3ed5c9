import json
import random

import nbformat
import pytest

from deskcheck.api import open_project
from deskcheck.api.edits import apply_edits, silence_file, silence_line
from notebooks import code, markdown, notebook, sources
from support import lint, run_cli, write

NAME = "notes.ipynb"
SPELLINGS = {
    "jupyter": {},
    "escaped": {"ensure_ascii": True},
    "one-string": {"as_lists": False},
    "minified": {"indent": None, "separators": (",", ":"), "ensure_ascii": True},
}
each_spelling = pytest.mark.parametrize("spelling", SPELLINGS.values(), ids=SPELLINGS)


def found_in(folder, *cells, select=None, files=None):
    found = lint(folder, {NAME: notebook(*cells), **(files or {})}, select=select)
    return [(each.rule, each.text) for each in found]


@each_spelling
def test_a_finding_and_its_fix_sit_on_their_characters_through_escapes(tmp_path, spelling):
    def cells(first, second):
        text = f'# Tides\n\nThe "café" 🌊 at C:\\\\pier logs {first} tide.\nIt is\t{second} high.'
        return notebook(code("to to"), text, code("is is"), **spelling)

    found = lint(tmp_path, {NAME: cells("the the", "very\nvery very")}, select="doubled-word")
    assert found[0].text == "the the"
    assert open_project(tmp_path).fix_text(cells("the the", "so"), NAME) == cells("the", "so")


@each_spelling
def test_a_fix_across_two_lines_keeps_the_way_the_file_is_written(tmp_path, spelling):
    before, after = (notebook(f"Read the notes{gap}, then rest.\nGo.", **spelling) for gap in ("\n", ""))
    (found,) = lint(tmp_path, {NAME: before}, select="space-before-punctuation")
    assert apply_edits(before, found.diagnostic.fixes[0].edits) == after


def test_fixing_leaves_the_other_bytes_and_a_valid_notebook(tmp_path):
    output = {"output_type": "stream", "name": "stdout", "text": ["the the\n"]}
    text = (
        notebook("Read the the notes.", code("1", [output]))
        .replace("\n", "\r\n")
        .replace("stdout", "std\\u006fut")
    )
    write(tmp_path, {NAME: text})
    run_cli("lint", "--fix", cwd=tmp_path)
    assert (tmp_path / NAME).read_bytes() == text.replace("Read the the", "Read the").encode()
    nbformat.validate(nbformat.read(tmp_path / NAME, 4))


def test_the_output_tells_the_cell_also_from_the_cache(tmp_path):
    write(tmp_path, {NAME: notebook("# Tides", code("1"), "It rose.\n\nRead the the notes.")})
    cold, warm = (run_cli("lint", NAME, cwd=tmp_path).stdout for _ in range(2))
    assert cold == warm and "in cell 3, line 3" in cold
    (finding,) = json.loads(run_cli("lint", "--format", "json", cwd=tmp_path).stdout)["findings"]
    assert (finding["cell"], finding["cell_line"], finding["text"]) == (3, 3, "the the")


@pytest.mark.parametrize(
    "opener", ["```python\nx = 1", "<!-- a note", "$$ x", "<pre>", "<blockquote>", "- an item"]
)
def test_nothing_stays_open_past_its_cell(tmp_path, opener):
    cells = opener, "Read the the notes.", "```\n--> $$ </pre>"
    assert found_in(tmp_path, *cells, select="doubled-word") == [("doubled-word", "the the")]


def test_a_code_cell_counts_as_a_code_block_and_gets_no_finding(tmp_path):
    program = "x = 'a\u200bb' # TODO teh teh\n```\nthe the"
    assert found_in(tmp_path, "# Tides", "## Load", code(program), "## Plot", "It rose.") == []
    empty = found_in(tmp_path, "# Tides", "## Load", "## Plot", "It rose.", select="empty-section")
    assert [rule for rule, _ in empty] == ["empty-section"]
    assert (
        found_in(tmp_path, "# Tides", "## Load", code("1"), "## Plot", "It rose.", select="empty-section")
        == []
    )


def test_a_formula_may_have_spaces_inside_its_dollar_signs(tmp_path):
    assert found_in(tmp_path, "We have $ the the $ and $a , b $ here.") == []


def test_front_matter_in_a_raw_cell_is_front_matter(tmp_path):
    raw = {"cell_type": "raw", "metadata": {}, "source": "---\nlang: de\nkey: to to\n---"}
    other = raw | {"source": "Read the the notes."}
    assert found_in(tmp_path, raw, other, select="doubled-word") == []


def test_a_notebook_in_format_3_is_read(tmp_path):
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["The the tides"]},
        {"cell_type": "code", "input": ["to to"]},
    ]
    text = json.dumps(
        {"nbformat": 3, "worksheets": [{"cells": [*cells, markdown(["See [it](#The-the-tides)."])]}]}
    )
    assert [each.text for each in lint(tmp_path, {NAME: text})] == ["The the"]


def test_large_outputs_do_not_count_towards_the_limit(tmp_path):
    image = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 6 * 2**20}}
    assert found_in(tmp_path, code("1", [image]), "Read the the notes.") == [("doubled-word", "the the")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '{\n "cells": [\n  {"cell_type": "markdown" "source": []}]}',
            "line 3, column 28 (expecting ',' delimiter)",
        ),
        ('{"cells": [{"source": ["cut', "unterminated string"),
        ('{"cells": [],}', "line 1, column 14"),
        ('{\n<<<<<<< HEAD\n "cells": []}', "merge conflict at line 2"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("[1]", "no list of cells"),
        ('{"cells": [{"cell_type": "markdown", "source": [1]}]}', "cell 1 is not text"),
        ('{"metadata": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_a_broken_file_gets_a_finding_with_the_cause(tmp_path, text, cause):
    (found,) = lint(tmp_path, {NAME: text})
    assert found.rule == "unreadable-file" and cause in found.message


@pytest.mark.parametrize("text", ["", notebook(), notebook(code("1")), notebook("")])
def test_a_notebook_without_prose_is_fine(tmp_path, text):
    assert lint(tmp_path, {NAME: text}) == []


def test_anchors_reach_across_cells_and_are_offered_as_jupyter_spells_them(tmp_path):
    links = "[One](#Load-the-Data-(raw)), [two](#load-the-data-raw) and [three](#Plot-the-Tids)."
    text = notebook(links, "## Load the Data (raw)", code("1"), "## Plot the Tides", code("2"))
    (found,) = lint(tmp_path, {NAME: text})
    assert (found.rule, found.text) == ("broken-link", "#Plot-the-Tids")
    assert apply_edits(text, found.diagnostic.fixes[0].edits) == text.replace("Tids", "Tides")


def test_an_attachment_must_be_in_its_own_cell(tmp_path):
    held = markdown("![A pier](attachment:the%20pier.png)", attachments={"the pier.png": {"image/png": ""}})
    lost = "![The pier](attachment:the%20pier.png)"
    assert found_in(tmp_path, held, lost, held) == [("broken-link", lost)]


def test_links_to_files_and_to_other_notebooks(tmp_path):
    links = "See [one](b.ipynb#Tides), [two](b.ipynb#Tidse), [three](c.ipynb), [four](/#tab) and ![a plot](plot.png)."
    found = found_in(
        tmp_path,
        code("savefig('plot.png')"),
        links,
        files={"index.ipynb": "", "b.ipynb": notebook("# Tides")},
    )
    assert [text for _, text in found] == ["b.ipynb#Tidse", "c.ipynb"]


@each_spelling
def test_comments_silence_and_the_ones_that_we_write_work(tmp_path, spelling):
    project = open_project(tmp_path)
    text = notebook(code("1"), "It rose.\n\nRead the the notes.", "It is is high.", **spelling)
    report = project.check_text(text, NAME)
    on_line = apply_edits(text, [silence_line(report, report.diagnostics[0])])
    comment = "<!-- deskcheck-disable-next-line doubled-word -->"
    assert on_line == notebook(
        code("1"), f"It rose.\n\n{comment}\nRead the the notes.", "It is is high.", **spelling
    )
    left = project.check_text(on_line, NAME).diagnostics
    assert [on_line[each.start : each.end] for each in left] == ["is is"]
    on_file = apply_edits(text, [silence_file(report, "doubled-word")])
    assert project.check_text(on_file, NAME).diagnostics == () and sources(on_file)[0] == "1"


def test_a_baseline_and_the_guard_see_the_cells(tmp_path):
    write(tmp_path, {NAME: notebook("Read the the notes.\n\nThe tide rose by 3 m.")})
    run_cli("baseline", cwd=tmp_path)
    moved = notebook(code("1"), "Read the the notes.\n\nThe tide rose by 4 m.", as_lists=False)
    project = open_project(tmp_path)
    assert project.check_text(moved, NAME).diagnostics == ()
    old = (tmp_path / NAME).read_text()
    project.set_buffer(NAME, moved)
    changes = project.guard(NAME, old).diagnostics
    assert changes and all(moved[each.start : each.end] in "The tide rose by 4 m." for each in changes)


PARTS = [
    *(
        "Read the the notes. ",
        "It is\nis high. ",
        "teh tide ",
        "A café 🌊 ",
        "これは、、例です。",
        '"so" ',
        "\\",
        "\t",
    ),
    *(
        "\n",
        "\n\n",
        "\r\n",
        "\n# Tides\n",
        "\n- ",
        "\n> ",
        "[a][b]",
        "\n\n[b]: #x\n",
        "![c](attachment:d)",
        "\x1e",
    ),
    *(
        "\n```\n",
        "<!--",
        "-->",
        "$",
        "\n---\n",
        "|a|b|\n|-|-|\n",
        "<!-- deskcheck-disable-next-line -->\n",
        "\ud83c",
    ),
]
KEPT = "Take `the the` and $ the the $ or\n\n$$\nteh teh\n$$\n\nas the the key."


@pytest.mark.parametrize("seed", range(3))
def test_it_never_fails_warm_equals_cold_and_fixes_leave_code_and_math(tmp_path, seed):
    rng, warm, cells = random.Random(seed), open_project(tmp_path), []
    for _ in range(20):
        at, typed = rng.randint(0, len(cells)), "".join(rng.choices(PARTS, k=rng.randint(0, 5)))
        if at < len(cells) and rng.random() < 0.6:
            source = cells[at]["source"]
            cut = rng.randint(0, len(source))
            cells[at] = cells[at] | {"source": source[:cut] + typed + source[cut + rng.randint(0, 3) :]}
        else:
            cells[at : at + rng.randint(0, 1)] = [rng.choice((markdown, markdown, code))(typed)]
        spelling = rng.choice(list(SPELLINGS.values()))
        text = notebook(KEPT, *cells, **spelling)
        warm.set_buffer(NAME, text)
        report, cold = warm.check(NAME), warm.check_text(text, NAME)
        assert [each[:6] for each in report.diagnostics] == [each[:6] for each in cold.diagnostics]
        assert not [each for each in report.diagnostics if each.rule == "unreadable-file"]
        assert not [each for each in report.skipped if "crashed" in each.reason]
        first, *others = sources(warm.fix(NAME))
        assert first == KEPT.replace("as the the", "as the")
        for cell, after in zip(cells, others, strict=True):
            assert cell["cell_type"] == "markdown" or after == cell["source"]
        broken = warm.check_text(text[: rng.randrange(1, len(text) - 1)], NAME).diagnostics
        assert [each.rule for each in broken] == ["unreadable-file"] and "JSON" in broken[0].message
