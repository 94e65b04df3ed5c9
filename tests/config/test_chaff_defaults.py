"""With a chaff.yaml, a rule has chaff's limits, severities and genres."""

import pytest

from deskcheck.catalogue.chaff_defaults import chaff_defaults
from deskcheck.catalogue.pages import page
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.genres import genres as known_genres
from deskcheck.config.layers import limits_of
from deskcheck.engine import Engine
from support import unmarked, write

ACRONYMS = "The QRT and the ZVB met the KWD.\n"
LABELS = "".join(f"- **{label}**: It is fine.\n" for label in ("Speed", "Size", "Noise", "Cost", "Care"))


def severities(folder, rule, text, files):
    write(folder, {"a.md": text, **files})
    return [each.severity for each in Engine().check(folder / "a.md").diagnostics if each.rule == rule]


@pytest.mark.parametrize(("rule_id", "chaff"), chaff_defaults().items())
def test_the_table_names_what_exists(rule_id, chaff):
    limits = {option.name for option in limits_of(builtin_rules().get(rule_id))} | {"min_findings"}
    assert limits >= {name for each in (chaff.limits, *chaff.limits_in.values()) for name in each}
    genres = {*known_genres(), *(genre.partition("/")[0] for genre in known_genres())}
    assert genres >= {*(chaff.off_in or ()), *chaff.limits_in}
    assert {"error", "warning", "info"} >= set(chaff.severities or ())


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"chaff.yaml": "genre: business/report"}, 3),
        ({"chaff.yaml": "genre: technical/readme"}, 3),
        ({"chaff.yaml": "{genre: technical/readme, rules: {undefined-acronym: relaxed}}"}, 0),
        ({"chaff.yaml": "{genre: technical/readme, rules: {undefined-acronym: 2}}"}, 3),
        ({"deskcheck.toml": 'genre = "technical/readme"\n[rules]\nundefined-acronym = "relaxed"'}, 3),
    ],
)
def test_limits(tmp_path, files, count):
    assert len(severities(tmp_path, "undefined-acronym", ACRONYMS, files)) == count


@pytest.mark.parametrize(
    ("level", "text", "expected"),
    [
        ("strict", "We ate a apple.\n", ["warning"]),
        ("relaxed", "We ate a apple.\n", []),
        ("relaxed", "We ate a apple and a egg.\n", ["info", "info"]),
    ],
)
def test_a_level_counts_findings_and_raises_no_error(tmp_path, level, text, expected):
    files = {"chaff.yaml": f"rules: {{article-sound: {level}}}"}
    assert severities(tmp_path, "article-sound", text, files) == expected


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"chaff.yaml": "genre: blog/tech"}, 1),
        ({"chaff.yaml": "genre: docs/manual"}, 0),
        ({"chaff.yaml": "{genre: blog/tech, rules: {bold-label-list: off}}"}, 0),
        ({"deskcheck.toml": 'genre = "blog/tech"\nlevel = "strict"'}, 0),
    ],
)
def test_genres(tmp_path, files, count):
    assert len(severities(tmp_path, "bold-label-list", LABELS, files)) == count


@pytest.mark.parametrize("files", [{"chaff.yaml": "genre: blog/tech"}, {}])
def test_a_slip_keeps_the_id_that_comments_and_baselines_know(tmp_path, files):
    write(tmp_path, {"a.md": "思考錯誤の末に完成した。\n", **files})
    assert [each.rule for each in Engine().check(tmp_path / "a.md").diagnostics] == ["known-misspelling"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"chaff.yaml": "genre: business/email"}, ["error"]),
        ({"chaff.yaml": "rules: {impossible-time: relaxed}"}, ["warning"]),
        ({"deskcheck.toml": '[rules]\nimpossible-time = "normal"'}, ["warning"]),
    ],
)
def test_an_impossible_time_is_an_error_only_with_chaff(tmp_path, files, expected):
    assert severities(tmp_path, "impossible-time", "The gate opens at 14:00 p.m.\n", files) == expected


@pytest.mark.parametrize(("genre", "expected"), [("blog/tech", ["warning"]), ("business/proposal", [])])
def test_two_habits_are_enough_in_a_blog(tmp_path, genre, expected):
    text = "In today's fast-paced world, pumps matter.\n\nOurs failed in March.\n\nThanks for reading.\n"
    assert severities(tmp_path, "ai-generated-composite", text, {"chaff.yaml": f"genre: {genre}"}) == expected


@pytest.mark.parametrize(("genre", "count"), [("business/proposal", 1), ("business/meeting-notes", 0)])
def test_the_outline_of_a_proposal_is_judged(tmp_path, genre, count):
    text = unmarked(builtin_rules().get("ai-structure").examples[0].text)
    assert len(severities(tmp_path, "ai-structure", text, {"chaff.yaml": f"genre: {genre}"})) == count


def test_a_page_with_only_a_remark_lists_no_settings():
    text = page(builtin_rules().get("stray-space"))
    assert "chaff shows it as info" in text and "With a `chaff.yaml`" not in text


def test_the_page_tells_the_differences():
    text = page(builtin_rules().get("undefined-acronym"))
    assert "in technical, `min_count` is 1 (strict 1, relaxed 8)" in text and "chaff waits for" in text
