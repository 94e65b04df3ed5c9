"""A site has one way of writing, and no two pages get opposite advice."""

import random

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from support import lint, run_cli, write

CONFIGS = {
    "mkdocs.yml": "docs",
    "hugo.toml": "content",
    "book.toml": "src",
    "_config.yml": "guide",
    "docusaurus.config.js": "docs",
}


def site(*pages, config="mkdocs.yml"):
    files = {f"{CONFIGS[config]}/part{n}/page{n}.md": f"# Page\n\n{text}\n" for n, text in enumerate(pages)}
    return files | {config: ""}


def advice(folder, files, select=None):
    """By page number: each text with what is offered for it."""
    write(folder, files)
    engine = Engine(Selection(select=select and frozenset({select})))
    reports = [engine.check(folder / name) for name in files if name.endswith(".md")]
    assert not [each for report in reports for each in report.skipped]
    return {
        number: found
        for number, report in enumerate(reports)
        if (found := [(report.text[d.start : d.end], d.fixes[0].edits[0].text) for d in report.diagnostics])
    }


@pytest.mark.parametrize("config", CONFIGS)
def test_the_odd_page_is_the_one_to_change(tmp_path, config):
    usual, odd = "Its behaviour is fixed.", "Its behavior is fixed."
    write(tmp_path, files := site(odd, usual, usual, usual, config=config))
    (found,) = lint(tmp_path, files)
    assert (found.rule, found.text) == ("spelling-consistency", "behavior")
    assert found.message == "This page has “behavior”, but 3 pages of the site have “behaviour”."
    assert [fix.safe for fix in found.diagnostic.fixes] == [False]


@pytest.mark.parametrize(
    ("usual", "odd", "text"),
    [
        ("We summarize it.", "We summarise it.", "summarise"),
        ("Open the dataset.", "Open the data set.", "data set"),
        ("サーバーを起動します。", "サーバを起動します。", "サーバ"),
        ("起動したら、待ちます。", "起動したら，待ちます。", "，"),
    ],
)
def test_other_kinds_of_odd_page(tmp_path, usual, odd, text):
    found = advice(tmp_path, site(usual, usual, usual, odd))
    assert {page: [each for each, _ in pairs] for page, pairs in found.items()} == {3: [text]}


@pytest.mark.parametrize(
    "pages",
    [
        ["The colour is fixed."] * 3 + ["The color is fixed."] * 2,
        ["The colour is fixed."] * 3 + ["Set `color` or write to the Center for Color Studies."],
        ["Set `colour` here."] * 3 + ["The color is fixed."],
    ],
)
def test_two_ways_and_names_and_code_are_left_alone(tmp_path, pages):
    assert advice(tmp_path, site(*pages)) == {}


def test_a_page_may_keep_to_a_hyphen(tmp_path):
    files = site(*["It is a tradeoff."] * 3, "It is a trade-off.")
    assert advice(tmp_path, files) == {}
    assert list(advice(tmp_path, files, "orthographic-variant")) == [3]


def test_pages_without_a_site_are_judged_apart(tmp_path):
    files = site(*["The colour is fixed."] * 3, "The color is fixed.")
    del files["mkdocs.yml"]
    assert advice(tmp_path, files) == {}


@pytest.mark.parametrize(
    ("rule", "one", "other"),
    [
        ("spelling-consistency", "The colour is fixed. ", "The color is fixed. "),
        ("katakana-long-vowel", "サーバーを起動します。", "サーバを起動します。"),
        ("kutoten-consistency", "起動したら、待ちます。", "起動したら，待ちます。"),
        ("name-casing", "We run TideWatch now. ", "We run TiDewatch now. "),
        ("unit-spacing-consistency", "It takes 20 ms to start. ", "It takes 20ms to start. "),
    ],
)
def test_no_two_pages_get_opposite_advice(tmp_path, rule, one, other):
    dice, advised = random.Random(1), 0
    for round in range(6):
        counts = [(4, 1), (1, 4), *(dice.choice([(4, 1), (1, 4), (2, 0), (0, 2)]) for _ in range(round))]
        found = advice(tmp_path / str(round), site(*(a * one + b * other for a, b in counts)), rule)
        assert len({pair for pairs in found.values() for pair in pairs}) <= 1
        advised += bool(found)
    assert advised == 6


def test_saving_another_page_changes_the_advice(tmp_path):
    write(tmp_path, files := site("The color is fixed.", *["The colour is fixed."] * 3))
    odd, other = (tmp_path / name for name in list(files)[:2])
    engine = Engine()
    assert len(engine.check(odd).diagnostics) == 1
    other.write_text("# Page\n\nThe color is also fixed.\n")
    engine.files.refresh()
    assert engine.check(odd).diagnostics == ()


def test_the_disk_cache_knows_that_other_pages_bear_on_a_page(tmp_path):
    write(tmp_path, files := site("The color is fixed.", *["The colour is fixed."] * 3, *["Nothing."] * 5))
    assert "spelling-consistency" in run_cli("lint", ".", cwd=tmp_path).stdout
    (tmp_path / list(files)[1]).write_text("# Page\n\nNothing.\n")
    assert "spelling-consistency" not in run_cli("lint", ".", cwd=tmp_path).stdout
