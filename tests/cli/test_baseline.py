import json

import pytest

from support import document, write

NAME = ".deskcheck-baseline.json"
FIRST, SECOND = "We went to to the shop on foot. It was shut.", "The road home was long."
SLIP = "We went to to the shop.\n"


def lines(run, *flags, rule="doubled-word"):
    return [each["line"] for each in run("lint", "--format", "json", "--select", rule, *flags)["findings"]]


@pytest.mark.parametrize(
    ("later", "shown"),
    [
        (f"# Title\n\n{SECOND}\n\n{FIRST}\n", []),
        (FIRST.replace("to to", "to\r\nto").replace("shop ", "shop\r\n"), []),
        (f"{SECOND} It was shut. We went to to the shop on foot.", []),
        (FIRST.replace("We went", "They ran"), []),
        (f"They ran to to a lake.\n\n{FIRST}", [1]),
        (f"We went to to the shop on foot.\n\n{FIRST}", [1]),
        (f"{FIRST}\n\n{FIRST}", [3]),
        (f"{FIRST.replace('to to', 'to')}\n\nThey ran to to a lake.", [3]),
    ],
)
def test_old_findings_stay_hidden_and_new_ones_show(tmp_path, run, later, shown):
    write(tmp_path, {"a.md": f"{FIRST}\n\n{SECOND}\n"})
    run("baseline")
    write(tmp_path, {"a.md": later})
    assert lines(run) == shown


def test_hidden_findings_are_counted_can_be_shown_and_are_not_fixed(tmp_path, run):
    write(tmp_path, {"a.md": SLIP})
    assert "holds 1 finding in 1 file" in run("baseline")
    assert "1 hidden by the baseline" in run("lint", "--fail-on", "hint")
    write(tmp_path, {"a.md": f"{SLIP}\nSee the the end.\n"})
    assert lines(run, "--fix", "--show-baseline") == [1]
    assert (tmp_path / "a.md").read_text() == f"{SLIP}\nSee the end.\n"


def test_a_summary_stays_hidden_when_its_count_and_place_change(tmp_path, run):
    filler = "The pump ran all night without a fault. " * 30
    dashes = "It was cold — very cold — at dawn.\n\n" * 4
    write(tmp_path, {"a.md": f"{filler}\n\n{dashes}", "deskcheck.toml": "rules.no-em-dash = 1"})
    assert lines(run, rule="no-em-dash")
    run("baseline")
    write(tmp_path, {"a.md": f"A new start — at last.\n\n{filler}\n\n{dashes}"})
    assert lines(run, rule="no-em-dash") == []


def test_a_finding_on_the_whole_document_is_known_by_its_message(tmp_path, run):
    write(tmp_path, {"a.md": "# Plan\n", "chaff.yaml": "required_sections: [Step 1]"})
    run("baseline")
    write(tmp_path, {"a.md": "# New plan\n", "chaff.yaml": "required_sections: [Step 2, Step 1]"})
    (found,) = run("lint", "--format", "json", "--select", "required-sections", status=1)["findings"]
    assert "Step 2" in found["message"]


def test_it_lies_at_the_top_and_keeps_the_files_that_were_not_named(tmp_path, run):
    write(tmp_path, {"p/.git/HEAD": "", "p/z.md": SLIP, "p/gone.md": SLIP, "p/sub/a.tex": document(SLIP)})
    run("baseline", "p/z.md", "p/gone.md")
    (tmp_path / "p/gone.md").unlink()
    run("baseline", "p/sub")
    text = (tmp_path / "p" / NAME).read_text()
    assert list(json.loads(text)["files"]) == ["sub/a.tex", "z.md"]
    run("baseline")
    assert (tmp_path / "p" / NAME).read_text() == text and lines(run) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
        ('{"version": 2}', "Upgrade"),
        ('{"version": 1, "files": {"a.md": [{"rule": 1}]}}', "not in the form"),
    ],
)
def test_a_baseline_that_cannot_be_read_is_a_finding_and_is_left_alone(tmp_path, run, text, cause):
    write(tmp_path, {"a.md": SLIP, NAME: text})
    assert cause in run("lint", status=1)
    assert cause in run("baseline", status=2) and cause in run("lint", "--fix", status=2)
    assert (tmp_path / NAME).read_text() == text


def test_suppressions(tmp_path, run):
    comments = [
        "deskcheck-disable-next-line doubled-word",
        "eslint-disable-next-line -- old",
        "stet: doubled-word — a quote",
    ]
    text = "".join(f"<!-- {comment} -->\n{SLIP}\n" for comment in comments)
    config = "allow:\n  - {text: the the, reason: a band}\n"
    write(tmp_path, {"a.md": f"{text}See the the end.\n\n{SLIP}", "chaff.yaml": config})
    run("baseline")
    write(tmp_path, {"b.md": "<!-- stet-end -->\n"})
    listed = run("suppressions", "--format", "json")
    assert [(each["line"], each["reason"], each["findings"]) for each in listed["suppressions"]] == [
        (1, None, 1), (4, "old", 1), (7, "a quote", 1), (2, "a band", 1),
    ]  # fmt: skip
    assert listed["by_rule"]["doubled-word"] == {"comment": 3, "allow": 1, "baseline": 1}
    assert [each["path"] for each in listed["problems"]] == ["b.md"]
    assert "1 comment without a reason" in run("suppressions")


def test_include_adds_files_to_a_walk(tmp_path, run):
    write(tmp_path, {"a.txt": SLIP, "b.rst": f"50% off. {SLIP}", "c.log": SLIP})
    write(tmp_path, {"chaff.yaml": "include: ['**/*.txt', '*.rst']"})
    found = run("lint", "--format", "json", "--select", "doubled-word")["findings"]
    assert [each["path"] for each in found] == ["a.txt", "b.rst"]


def test_presets_show_what_genres_and_levels_change(run):
    assert "nonstandard-word" in run("presets", "literature/fiction", "--format", "json")["off"]
    assert "wordy-phrase" in run("presets", "strict", "--format", "json")["on"]
    assert "requirement-modal: severity = error" in run("presets", "strict")
    assert [each["id"] for each in run("presets", "--format", "json")["levels"]] == [
        "strict",
        "normal",
        "relaxed",
    ]


@pytest.mark.parametrize(
    ("later", "shown"),
    [
        (f"{FIRST}\n\n{SECOND}\n", []),
        (FIRST.replace("We went", "They ran"), []),
        (f"{FIRST}\n\n{FIRST}\n\nSee the the end.\n", [3, 5]),
        ("They ran to to a lake.\n", [1]),
    ],
)
def test_a_renamed_file_keeps_what_was_accepted(tmp_path, run, later, shown):
    write(tmp_path, {"a.md": f"{FIRST}\n\n{SECOND}\n"})
    run("baseline")
    (tmp_path / "a.md").unlink()
    write(tmp_path, {"docs/b.md": later})
    assert lines(run) == shown


def test_a_copy_inherits_nothing_while_the_original_exists(tmp_path, run):
    write(tmp_path, {"a.md": SLIP})
    run("baseline")
    write(tmp_path, {"b.md": SLIP})
    assert lines(run, "b.md") == [1]
    (tmp_path / "a.md").unlink()
    assert lines(run, "b.md") == []


def test_accepting_one_file_keeps_what_was_accepted_for_a_renamed_one(tmp_path, run):
    write(tmp_path, {"a.md": SLIP, "c.md": "See the the end.\n"})
    run("baseline")
    (tmp_path / "a.md").rename(tmp_path / "b.md")
    write(tmp_path, {"b.md": f"{SLIP}\nIt was was shut.\n"})
    run("baseline", "c.md")
    assert list(json.loads((tmp_path / NAME).read_text())["files"]) == ["b.md", "c.md"]
    assert lines(run) == [3]
