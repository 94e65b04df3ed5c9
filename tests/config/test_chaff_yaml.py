import pytest

from deskcheck.engine import Engine
from support import lint, unmarked, write


def problems(folder, text, name="chaff.yaml"):
    write(folder, {name: text})
    return Engine().check(folder / name)


def test_a_file_as_chaff_users_write_it(project):
    made = project()
    made.save(
        "# 設定\ngenre: business/report\nlanguage: ja\nstyle: ieice\nexclude: [drafts/**]\nterms:\n"
        "rules: {plain: off, length: 35}\nnames: [RIKEN]\njargon:\t[no, 2024-01-01]\n"
        "options:\n  length: {unit: token}\n  tex/opt-in: {}\n"
        "by_path:\n  - files: ['posts/**/*.md']\n    genre: blog/tech\n    rules: &loose {length: relaxed}\n"
        "  - {files: posts/old/**, rules: {<<: *loose, plain: strict}}\n",
        "chaff.yaml",
    )
    top, post, old = made.settings(), made.settings("posts/a.md"), made.settings("posts/old/a.md")
    assert (top.genre, top.language, top.names) == ("business/report", "ja", ("RIKEN",))
    assert top.jargon == ("no", "2024-01-01")
    assert not {"plain", "tex/opt-in"} & top.rules.keys()
    assert [top.rules["length"].options[key] for key in ("characters", "unit")] == [35, "token"]
    assert (post.genre, post.rules["length"].options["characters"]) == ("blog/tech", 140)
    assert old.rules["plain"].severity == "error"
    assert made.config.style == "ieice" and made.config.excludes(made.folder / "drafts/a.md")


def test_deskcheck_toml_wins_even_over_by_path(project):
    made = project('jargon = ["b"]\n[rules]\nplain = "hint"')
    made.save("jargon: [a]\nby_path: [{files: '*.md', rules: {plain: off, length: 9}}]", "chaff.yaml")
    settings = made.settings()
    assert (settings.rules["plain"].severity, settings.rules["length"].options["words"]) == ("hint", 9)
    assert settings.jargon == ("a", "b")


def test_a_level_for_all_rules_turns_none_on_and_yields_to_their_own(project):
    rules = project('level = "strict"\n[rules]\nlength = { characters = "relaxed" }').settings().rules
    assert rules["plain"].severity == "error" and "tex/opt-in" not in rules
    assert [rules["length"].options[key] for key in ("words", "characters")] == [20, 140]


def test_what_deskcheck_lacks_is_skipped(tmp_path):
    text = "custom_rules: [{id: a, type: module}]\nexperimental: true\n"
    text += "rules: {not-ours: strict}\noptions: {doubled-word: {zz: 1}}"
    report = problems(tmp_path, text)
    assert report.diagnostics == ()
    assert {each.rule for each in report.skipped} == {
        "a",
        "experimental",
        "not-ours",
        "doubled-word.zz",
    }


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("# 😀\r\ngenre: ⟦blog/teck⟧\r\n", '"blog/tech"'),
        ("⟦exlude⟧: [a]", '"exclude"'),
        ("rules:\n  ⟦doubled-wrod⟧: off", '"doubled-word"'),
        ("rules:\n  doubled-word: ⟦strikt⟧", '"strict"'),
        ("genre: blog\n⟦genre⟧: legal", "twice"),
        ("rules:\n⟦\tdoubled-word: off⟧", "tabs"),
        ("exclude:\n  - ⟦*.md⟧", "quotes"),
        ("genre: ⟦!!python/name:os.getcwd ''⟧", "tags are not read"),
        ("names: ⟦&a [*a]⟧", "aliases"),
        ("⟦- a⟧", "key: value"),
        ("prefer: {a: {use: b, scope: ⟦headng⟧}}", '"heading"'),
        ("consistent: [⟦[a]⟧]", "two or more"),
        ("allow:\n  - ⟦text: a⟧\n    rules: [doubled-word]", '"reason"'),
        ("allow: [{reason: r, pattern: ⟦'('⟧}]", "regular expression"),
        ("allow: [{reason: r, pattern: ⟦'(a{9999}){9999}'⟧}]", "repeats"),
    ],
)
def test_a_mistake_is_a_finding_at_its_place(tmp_path, marked, cause):
    (found,) = problems(tmp_path, unmarked(marked)).diagnostics
    assert (found.start, found.end + 1) == (marked.index("⟦"), marked.index("⟧"))
    assert found.rule == "invalid-config" and cause in found.message


@pytest.mark.parametrize("level", ["[{0}, {0}, {0}]", "{{<<: [{0}, {0}, {0}]}}"])
def test_aliases_cannot_multiply(tmp_path, level):
    text = "k0: &a0 {}\n" + "".join(f"k{n + 1}: &a{n + 1} {level.format(f'*a{n}')}\n" for n in range(30))
    (found,) = problems(tmp_path, text).diagnostics
    assert "not applied" in found.message


@pytest.mark.parametrize(
    ("entry", "lines"),
    [
        ('text = "went to to"', [4]),
        ("pattern = '^the the$'", [1]),
        ('text = "to to"\nrules = ["wordy-phrase"]', [1, 4]),
        ('text = "went to to"\nfiles = ["b.md"]', [1, 4]),
        ('text = "the"', [1, 4]),
    ],
)
def test_allow(tmp_path, entry, lines):
    files = {"a.md": "Went to to\nthe shop.\n\nSee the the end.\n"}
    files["deskcheck.toml"] = f'[[allow]]\nreason = "quoted"\n{entry}'
    assert [each.line for each in lint(tmp_path, files, select="doubled-word")] == lines


def test_a_pattern_that_never_ends_is_given_up_aloud(tmp_path):
    config = "allow: [{pattern: '(a|aa)+b', reason: r}]"
    write(tmp_path, {"chaff.yaml": config, "a.md": f"Go to to {'a' * 90} b.\n"})
    report = Engine().check(tmp_path / "a.md")
    assert "doubled-word" in [each.rule for each in report.diagnostics]
    assert any("chaff.yaml:1 takes too long" in each.reason for each in report.skipped)
