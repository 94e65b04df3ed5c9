import pytest


@pytest.mark.parametrize(
    ("name", "front_matter", "genre"),
    [
        ("paper.tex", {}, "academic/paper"),
        ("docs/paper.tex", {}, "academic/paper"),
        ("post.md", {}, "blog/tech"),
        ("README.ja.md", {}, "technical/readme"),
        ("docs/guide/use.md", {}, "technical/readme"),
        ("api-spec.md", {}, "technical/spec"),
        ("README.md", {"genre": "legal/contract"}, "legal/contract"),
        ("post.md", {"type": "report"}, "business/report"),
        ("post.md", {"type": "post"}, "blog/tech"),
    ],
)
def test_genre_without_a_setting(project, name, front_matter, genre):
    assert project().settings(name, **front_matter).genre == genre


def test_a_docs_folder_above_the_repository_is_no_cue(project):
    made = project()
    made.save("ref: refs/heads/main\n", "docs/blog/.git/HEAD")
    assert made.settings("docs/blog/post.md").genre == "blog/tech"


def test_genre_chooses_rules_and_defaults(project):
    paper, post, spec = map(project().settings, ("a.tex", "a.md", "a-spec.md"))
    assert "not-in-papers" in post.rules and "not-in-papers" not in paper.rules
    assert "tex/opt-in" in spec.rules and "tex/opt-in" not in post.rules
    assert (paper.rules["length"].options["words"], post.rules["length"].options["words"]) == (45, 30)
    assert post.rules["length"].options["lists"]
    assert not project().settings(genre="blog/essay").rules["length"].options["lists"]


@pytest.mark.parametrize(
    ("entry", "severity"),
    [
        ('plain = "off"', None),
        ("plain = false", None),
        ('"tex/plain" = "off"', None),
        ('plain = { severity = "off" }', None),
        ("plain = true", "warning"),
        ('plain = "warn"', "warning"),
        ('plain = "info"', "info"),
        ('plain = "strict"', "error"),
        ('plain = "relaxed"', "hint"),
        ('plain = { level = "strict", severity = "info" }', "info"),
    ],
)
def test_severity(project, entry, severity):
    made = project(f"[rules]\n{entry}\n")
    assert made.problems == ()
    assert getattr(made.settings().rules.get("plain"), "severity", None) == severity


@pytest.mark.parametrize("value", ['"on"', "true", '"hint"', '"strict"', "{}"])
def test_setting_a_rule_turns_it_on(project, value):
    assert "tex/opt-in" in project(f'[rules]\n"tex/opt-in" = {value}\n').settings().rules


@pytest.mark.parametrize(
    ("value", "name", "language", "limits"),
    [
        ('"strict"', "a.md", "en", (20, 60)),
        ('"strict"', "a.tex", "en", (35, 60)),
        ("25", "a.md", "en", (25, 100)),
        ("80", "a.md", "ja", (30, 80)),
        ('{ words = 25, level = "relaxed" }', "a.md", "en", (25, 140)),
        ('{ characters = "strict" }', "a.md", "en", (30, 60)),
    ],
)
def test_limits(project, value, name, language, limits):
    options = project(f"[rules]\nlength = {value}\n").settings(name, language).rules["length"].options
    assert (options["words"], options["characters"]) == limits


def test_later_layers_change_only_what_they_name(project):
    made = project("""
        genre = "docs/manual"
        [rules]
        length = { words = 10, severity = "error", allow = ["x"] }
        [[override]]
        files = ["./posts/**/*.{md,qmd}"]
        genre = "blog/essay"
        language = "ja"
        rules.length = "relaxed"
        [[override]]
        files = "posts/old/**"
        genre = "speech"
    """)
    assert made.problems == ()
    assert made.settings().genre == "docs/manual"
    assert made.settings(genre="legal/patent").genre == "legal/patent"
    assert made.settings("posts/old/a.md").genre == "speech"
    post = made.settings("posts/a.qmd", genre="legal/patent")
    length = post.rules["length"]
    assert (post.genre, post.language, length.severity) == ("blog/essay", "ja", "error")
    assert (length.options["words"], length.options["allow"]) == (40, ("x",))


def test_selection_is_the_strongest_layer(project):
    text = '[rules]\nplain = "off"\nlength = 12\n'
    chosen = project(text, select=frozenset({"tex/plain", "tex/opt-in"})).settings()
    assert set(chosen.rules) == {"plain", "tex/opt-in", "invalid-config"}
    everything = project(text, select=frozenset({"all"}), ignore=frozenset({"plain"})).settings()
    assert set(everything.rules) == {"invalid-config", "length", "not-in-papers", "tex/opt-in"}
    assert everything.rules["length"].options["words"] == 12


def test_project_keys(project, tmp_path):
    (tmp_path / "main.tex").touch()
    made = project("""
        root = "main"
        pdf = "build/main.pdf"
        venue = "aidc"
        kind = "short"
        style = "ieice"
        identity = ["Ada"]
        names = ["RIKEN"]
        exclude = ["drafts/**", "!drafts/keep.md", "*.gen.tex"]
        prefer = { "data set" = "dataset" }
    """)
    config = made.config
    assert (config.root, config.pdf) == (tmp_path / "main.tex", tmp_path / "build/main.pdf")
    assert (config.venue.kind, config.style, config.identity) == ("short", "ieice", ("Ada",))
    assert (made.settings().names, made.settings().prefer) == (("RIKEN",), {"data set": "dataset"})
    names = ["drafts/a/b.md", "drafts/keep.md", "x/t.gen.tex", "x/drafts/a.md"]
    assert [config.excludes(tmp_path / name) for name in names] == [True, False, True, False]


def test_only_the_nearest_file_applies(project):
    made = project('[rules]\nplain = "off"\n')
    assert "plain" not in made.settings("sub/deep/a.md").rules
    made.save("", "sub/deskcheck.toml")
    assert "plain" in made.settings("sub/deep/a.md").rules


def test_objects_stay_the_same_until_the_file_is_saved(project, tmp_path):
    made = project('exclude = ["x"]\n[rules]\nlength = 12\n')
    config, settings = made.config, made.settings("a.tex")
    assert made.settings("parts/b.tex") is settings
    made.files.set_buffer(tmp_path / "deskcheck.toml", "[rules]\nlength = 13\n")
    made.files.forget()
    assert made.config is config and made.settings("a.tex") is settings
    made.save("[rules]\nlength = 130\n")
    assert made.settings("a.tex").rules["length"].options["words"] == 130


@pytest.mark.parametrize("broken", ["[rules\n", bytes(100)], ids=["syntax", "binary"])
def test_a_broken_file_leaves_the_last_good_settings(project, broken):
    made = project('[rules]\nplain = "off"\n')
    good = made.settings()
    made.save(broken)
    assert made.settings() is good
    assert made.config.broken and len(made.problems) == 1
    made.save("")
    assert "plain" in made.settings().rules and not made.config.broken


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_config_as_people_save_it(project, codec, newline):
    made = project('# 設定です\nnames = ["理研"]\n'.replace("\n", newline).encode(codec))
    assert made.settings().names == ("理研",)


def test_latex_declarations(project):
    made = project("[latex.commands]\n'\\figref' = 'ref'\n[latex.environments]\nterm = 'verbatim'\n")
    assert made.config.declarations == ((("figref", "ref"),), (("term", "verbatim"),))


def test_macro_meanings_add_to_those_of_a_shared_file(project):
    made = project('extends = "shared.toml"\n[latex.commands]\nnote = "ignore"')
    made.save(
        '[latex]\ncommands = {fig = "ref", note = "text"}\nenvironments = {sh = "verbatim"}', "shared.toml"
    )
    assert made.config.declarations == ((("fig", "ref"), ("note", "ignore")), (("sh", "verbatim"),))


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        (r"drafts\**", "drafts/a.md"),
        (r".\drafts\a.md", "drafts/a.md"),
        ("{./drafts,./old}", "drafts/a.md"),
        (r"a\_\[1\]\.md", "a_[1].md"),
    ],
)
def test_other_ways_to_write_a_pattern(project, pattern, name):
    made = project(f"exclude = ['{pattern}']")
    assert made.config.excludes(made.folder / name) and not made.config.excludes(made.folder / "a.md")
