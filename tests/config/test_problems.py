import random

import pytest

from support import unmarked

# Each is a file with the range of its one problem, and a part of the message.
CASES = [
    ('⟦gnere⟧ = "blog"', 'Did you mean "genre"?'),
    ("⟦zzz⟧ = 1", 'Use "genre", "language"'),
    ('genre = ⟦"paper"⟧', 'Did you mean "academic/paper"?'),
    ("language = ⟦'fr'⟧ # fr", '"en" or "ja"'),
    ('root = ⟦"gone.tex"⟧', 'no file "gone.tex"'),
    ('names = ["a, b", # ]\n  ⟦1979-05-27 07:32:00⟧,\n]', "text in quotes"),
    ("identity = ['''\nx = 1''', ⟦\"\"⟧]", "not empty"),
    ("venue = ⟦[1, [2]]⟧", "text in quotes"),
    ('exclude = ["a", ⟦"!"⟧]', "not a valid pattern"),
    ("rules = ⟦3⟧", "a table"),
    ("[⟦rule⟧]\nplain = 1", 'Did you mean "rules"?'),
    ('# plian\r\n[rules]\r\n⟦plian⟧ = "off"\r\n', 'Did you mean "plain"?'),
    ('[rules]\n⟦tex-opt-in⟧ = "on"', 'Did you mean "tex/opt-in"?'),
    ('[rules]\n⟦genre⟧ = "blog"', "Move it above"),
    ('[rules]\nplain = ⟦"Off"⟧', 'Did you mean "off"?'),
    ("[rules]\nplain = ⟦12⟧", '"off", "on"'),
    ("[rules]\nlength = ⟦0⟧", "above 0"),
    ("[rules]\nlength = ⟦nan⟧", "above 0"),
    ('[rules]\nlength = ⟦"25"⟧', "without quotes"),
    ("[rules]\nlength = { lists = true, ⟦word⟧ = 3 }", 'Did you mean "words"?'),
    ("[rules.length]\nwords = ⟦true⟧", "a number"),
    ('[ rules . "length" ]\nlists = ⟦"yes"⟧', "true or false"),
    ('rules.length.unit = ⟦"tokens"⟧', 'Did you mean "token"?'),
    ('[prefer]\n"😀 \\" set" = ⟦1⟧', "text in quotes"),
    ('[[override]]\nfiles = "a"\n[[⟦override⟧]]\ngenre = "blog"', 'needs "files"'),
    ('[[override]]\nfiles = "a"\n[[override]]\nfiles = "b"\n[override.rules]\n⟦lenght⟧ = 3', '"length"'),
    ('override = [{ files = "a" }, { files = "b", ⟦langauge⟧ = "en" }]', '"language"'),
    ('[latex.commands]\nfoo = ⟦"zzz"⟧', "Unknown meaning"),
    ("[rules]\nplain = ⟦off⟧\n", "needs quotes"),
    ('[rules]\ntex⟦/plain = "off"⟧\n', "needs quotes"),
    ("genre = ⟦“blog”⟧\n", "U+201C"),
    ('kind = "a"\n⟦kind = "b"⟧\n', "set twice"),
    ('⟦names = ["a",⟧\n', "not valid TOML"),
]


@pytest.mark.parametrize(("marked", "message"), CASES)
def test_problem_is_on_its_range(project, marked, message):
    text = unmarked(marked)
    (problem,) = project(text).problems
    assert (problem.start, problem.end) == (marked.index("⟦"), marked.index("⟧") - 1)
    assert message in problem.message
    assert bool(problem.fixes) == ("Did you mean" in problem.message)
    for fix in problem.fixes:
        ((start, end, new),) = fix.edits
        mended = project(text[:start] + new + text[end:])
        assert not mended.config.broken and all(each.start != start for each in mended.problems)


def test_the_rest_of_the_file_still_applies(project):
    made = project('gnere = 1\n[rules]\nplian = "off"\nlength = { words = 9, unit = 1 }\nplain = "hint"\n')
    rules = made.settings().rules
    assert len(made.problems) == 3
    assert (rules["length"].options["words"], rules["length"].options["unit"]) == (9, "word")
    assert rules["plain"].severity == "hint"


def test_a_root_that_appears_mends_the_problem(project):
    made = project('root = "main.tex"\n')
    assert made.problems
    made.save("", "main.tex")
    assert not made.problems


def test_deep_nesting_is_a_problem(project):
    (problem,) = project("names = " + "[" * 5000 + "]" * 5000).problems
    assert "nested too deeply" in problem.message


def test_half_typed_text_gives_problems_within_it(project, tmp_path):
    store, rng = project().store, random.Random(3)
    texts = [unmarked(marked) for marked, _ in CASES]
    for _ in range(3000):
        text = rng.choice(texts)
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *"[]{}\"'.,=#\n\r \\"]) + text[at + rng.randrange(3) :]
        for problem in store.remarks_on(tmp_path / "deskcheck.toml", text).problems:
            assert 0 <= problem.start <= problem.end <= len(text), text
            assert problem.start < problem.end or "not valid TOML" in problem.message, text
            assert "newer than" not in problem.message, text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('[rules]\nextends = "shared.toml"', "Move it above"),
        ('[[override]]\nfiles = "*.md"\nvenue = "icse"', "move it above the first [header]"),
        ('[latex]\nroot = "main.tex"', "move it above the first [header]"),
        (
            '[[term]]\nnames = "mass"\nname = "mass"\nsense = { definition = "Weight." }',
            'Did you mean "name"?',
        ),
    ],
)
def test_a_setting_that_is_written_below_a_header(project, text, advice):
    (problem,) = project(text).problems
    assert advice in problem.message
