"""What a rule's examples cannot show: habits across files, the order of suggestions, and rules that overlap."""

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text
from support import document, lint

TIE = "tex/nonbreaking-space"


def first_fix(text, found):
    return apply_edits(text, list(found.diagnostic.fixes[0].edits))


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        (TIE, "See Table \\ref{a}.\n", "See Table~\\ref{a}.\n"),
        ("tex/range-hyphen", "It takes 2-3 days.\n", "It takes 2--3 days.\n"),
        ("hyphen-for-dash", "It failed - and we left.\n", "It failed -- and we left.\n"),
        ("tex/glued-reference", "See Table\\ref{a}.\n", "See Table~\\ref{a}.\n"),
    ],
)
def test_a_habit_has_one_finding_in_each_file_which_mends_it(tmp_path, rule, wrong, right):
    files = {"main.tex": document("\\input{a}\\input{b}"), "a.tex": wrong * 8, "b.tex": wrong * 3}
    assert [each.path for each in lint(tmp_path, files, select=rule)] == ["a.tex", "b.tex"]
    engine = Engine(Selection(select=frozenset({rule})))
    assert [fixed_text(engine, tmp_path / name) for name in ("a.tex", "b.tex")] == [right * 8, right * 3]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("The pump failed.We left it.", "The pump failed. We left it."),
        ("We use a neural network(NN) here.", "We use a neural network (NN) here."),
        ("The pump failed. we left it.", "The pump failed. We left it."),
        ("The pump failed in the night We left it.", "The pump failed in the night. We left it."),
        ("In winter, The pump fails.", "In winter, the pump fails."),
        ("It is a state of the art pump.", "It is a state-of-the-art pump."),
        ("The text is in english.", "The text is in English."),
        ("It is typeset in Latex.", "It is typeset in LaTeX."),
    ],
)
@pytest.mark.parametrize(("name", "around"), [("a.md", str), ("a.tex", document)])
def test_the_first_suggestion_is_the_likeliest(tmp_path, name, around, wrong, right):
    (found,) = lint(tmp_path, {name: around(wrong)})
    assert first_fix(around(wrong), found) == around(right)
    assert not lint(tmp_path, {name: around(right)})


@pytest.mark.parametrize(
    ("key", "label"),
    [("sec:result", "sec:results"), ("sec:intro", "sec:introduction"), ("sec:tide-model", "sec:model-tide")],
)
def test_an_undefined_reference_offers_the_nearest_label(tmp_path, key, label):
    text = document(f"\\section{{A}}\\label{{{label}}}\\label{{sec:other}}\nSee Section~\\ref{{{key}}}.")
    (found,) = lint(tmp_path, {"main.tex": text}, select="dangling-reference")
    assert first_fix(text, found) == text.replace(f"\\ref{{{key}}}", f"\\ref{{{label}}}")


def test_a_known_name_in_two_casings_has_one_finding(tmp_path):
    found = lint(tmp_path, {"a.md": "We like GitHub, since GitHub is large. It is on Github.\n"})
    assert [(each.rule, each.text) for each in found] == [("known-name", "Github")]


def test_a_listed_name_keeps_its_spelling(tmp_path):
    text = "We like TideLog, TideLog, TideLog and Tidelog, which are on Github.\n"
    assert len(lint(tmp_path, {"a.md": text})) == 2
    assert not lint(tmp_path, {"a.md": text, "deskcheck.toml": 'names = ["Tidelog", "Github"]\n'})


@pytest.mark.parametrize("preamble", ["\\usepackage[super]{natbib}\n", "\\usepackage{cite}\n"])
def test_a_citation_may_touch_its_word_where_the_style_spaces_or_raises_it(tmp_path, preamble):
    body = "It follows the tides\\cite{lee}."
    assert lint(tmp_path, {"main.tex": document(body)}, select="tex/glued-reference")
    assert not lint(tmp_path, {"main.tex": document(body, preamble)}, select="tex/glued-reference")


@pytest.mark.parametrize(("name", "around"), [("a.md", str), ("a.tex", document)])
def test_an_introductory_comma_is_offered_once_its_rule_is_on(tmp_path, name, around):
    wrong, right = around("It is old. However it works."), around("It is old. However, it works.")
    (found,) = lint(tmp_path, {name: wrong}, select="introductory-comma")
    assert first_fix(wrong, found) == right
    assert not lint(tmp_path, {name: right}, select="introductory-comma")
