"""What is true but seldom wanted is reported only to a project that asks for the rule."""

import pytest

from support import document, lint


def found(tmp_path, rule, files, **options):
    return [each.text for each in lint(tmp_path, files, **options) if each.rule == rule]


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("known-name", "Fork it on github. Then open an issue on github."),
        ("proper-adjective-case", "The gaussian noise has a gaussian tail."),
        ("name-casing", "Tidelog reads it. We use Tidelog, and Tidelog is free. We cite TideLog."),
        ("name-casing", "It runs on UNIX, as UNIX tools do. We like UNIX. We use Unix daily."),
        ("orthographic-variant", "Send an email. We answer each e-mail."),
        ("orthographic-variant", "Row toward it, toward us and toward home, and then towards the sea."),
        ("orthographic-variant", "The runtime of a runtime is in the runtime. We add run-time checks."),
        ("spelling-consistency", "The colour shows its behavior."),
        ("spelling-consistency", "The color at the center of the harbor is grey."),
        ("known-name", "We use github, gitlab, linux, youtube, wikipedia and javascript here."),
        ("spelling-consistency", "An artifact is an artifact, and each artifact has its behaviour."),
        ("spelling-consistency", "We initialize, serialize and tokenize it, and then summarise it."),
        ("spelling-consistency", "The color of the harbor. " * 5 + "Open the favourites. " * 3),
        ("spelling-consistency", "The color at the center of the harbor travelled far."),
        ("unfilled-placeholder", "詳しくは、山田（執筆中）『潮の本』を読んでください。"),
        ("fullwidth-alnum-consistency", "方針（１）では、3人が2日かけて5件を4回ずつ調べた。"),
        (
            "bracket-width-consistency",
            "試料（乾燥済み）を容器（ガラス製）に入れ、一晩（約八時間）置き、表 (Excel 形式) に書く。",
        ),
        ("nonstandard-word", "Alright, we are gonna prime the pump."),
        ("known-misspelling", "We did not recieve it lol."),
        ("agreement-slip", "It have a leak again!!!"),
        ("sentence-start-case", "the pump failed. we replaced it. then it ran."),
        ("unfilled-placeholder", "The date of the release is still TBD."),
    ],
)
def test_it_is_reported_only_when_asked_for(tmp_path, rule, text):
    files = {"a.md": text + "\n"}
    assert not found(tmp_path, rule, files)
    assert found(tmp_path, rule, files, select=rule)


@pytest.mark.parametrize(
    ("rule", "text", "wrong"),
    [
        ("known-name", "GitHub hosts it, and GitHub is free. Fork it on github.", "github"),
        ("name-casing", "TideLog reads it. We use TideLog, and TideLog is free. We cite Tidelog.", "Tidelog"),
        (
            "orthographic-variant",
            "A dataset is a dataset if the dataset is big. See the data set.",
            "data set",
        ),
        ("spelling-consistency", "The colour at the centre of the harbour shows its behavior.", "behavior"),
        ("unfilled-placeholder", "The pump lifts TBD litres.", "TBD"),
    ],
)
def test_an_outlier_is_reported_unasked(tmp_path, rule, text, wrong):
    assert found(tmp_path, rule, {"a.md": text + "\n"}) == [wrong]


def test_a_spelling_is_compared_only_where_its_file_has_both(tmp_path):
    files = {
        "main.tex": document("\\input{a}\\input{b}"),
        "a.tex": "A dataset is a dataset if the dataset is big.\n",
        "b.tex": "See the data set.\n",
    }
    assert not found(tmp_path, "orthographic-variant", files)
    assert found(tmp_path, "orthographic-variant", files, select="orthographic-variant") == ["data set"]


def test_hyphens_are_a_custom_in_a_text_without_any_dash(tmp_path):
    files = {"main.tex": document("It failed - and we left.\n" * 8)}
    assert not found(tmp_path, "hyphen-for-dash", files)
    assert found(tmp_path, "hyphen-for-dash", files, select="hyphen-for-dash")


def test_one_chapters_hyphens_in_ranges_are_one_finding(tmp_path):
    files = {
        "main.tex": document("We dug for 2--3 days.\n" * 9 + "\\input{ebb}"),
        "ebb.tex": "It took 4-5 days.\n" * 7,
    }
    assert len(found(tmp_path, "tex/range-hyphen", files)) == 1


def test_citations_set_against_the_stop_are_one_finding(tmp_path):
    files = {"a.md": "The tide rose over the old wall.(Lind 2019) It fell again by noon.\n\n" * 4}
    assert len(found(tmp_path, "missing-space", files)) == 1


def test_the_closed_form_of_the_dictionary_is_not_traded_for_a_hyphen(tmp_path):
    files = {"a.md": "Keep meta-data with meta-data, as meta-data is small. Then sort the metadata.\n"}
    assert not found(tmp_path, "orthographic-variant", files)
    assert found(tmp_path, "orthographic-variant", files, select="orthographic-variant") == ["metadata"]


@pytest.mark.parametrize(
    ("rule", "title"),
    [
        ("homophone-slip", "Why is my pump louder then the old one"),
        ("doubled-word", "How to prime the the pump"),
        ("known-misspelling", "How to recieve a parcel"),
        ("agreement-slip", "What to do when it have a leak"),
    ],
)
def test_the_title_of_a_page_on_another_site_is_not_ours_to_mend(tmp_path, rule, title):
    assert not found(tmp_path, rule, {"a.md": f"See [{title}](https://example.org/q) for more.\n"})
    assert found(tmp_path, rule, {"a.md": f"See [{title}](#top) for more.\n"})
    assert found(tmp_path, rule, {"a.md": f"We ask [{title.lower()}](https://example.org/q) here.\n"})


def test_a_part_of_a_hyphenated_noun_is_no_typo(tmp_path):
    assert not found(tmp_path, "unknown-word", {"a.md": "We have the following take-aways for you.\n"})


@pytest.mark.parametrize(
    "text",
    [
        "The noise in $x$ followed a bell curve.",
        "The load, as we had hoped, followed a curve.",
        "We start by dealing a card to each player.",
        "We deal the cards again.",
        "The model is built by interacting the two terms.",
        "Do not fret, we have you covered.",
        "You spend as long priming it as you will running it.",
    ],
)
def test_a_verb_with_its_own_object_is_no_slip(tmp_path, text):
    rules = ("missing-word", "extra-word", "verb-form")
    assert [each.text for each in lint(tmp_path, {"a.md": text + "\n"}) if each.rule in rules] == []
