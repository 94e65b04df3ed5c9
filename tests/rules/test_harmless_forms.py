"""What may be meant is no error, a habit is one finding, and a suggestion leaves a sentence."""

import pytest

from support import document, lint

PARTS = document("\\input{a}\n\\input{b}\n\\input{c}")


def of(rule, folder, files):
    return [each for each in lint(folder, files) if each.rule == rule]


def offers(found):
    return [[fix.title for fix in each.diagnostic.fixes] for each in found]


@pytest.mark.parametrize(
    ("rule", "body"),
    [
        ("tex/missing-graphic", "\\includegraphics{plots/tide.png}"),
        ("tex/missing-input", "\\input{plots/key}"),
        ("tex/swallowed-space", "We typeset it in \\LaTeX every week."),
        ("tex/duplicate-label", "\\section{A}\\label{s}\n\\section{B}\\label{s}\nSee Section~\\ref{s}."),
        ("tex/unescaped-percent", "We counted 12% count them again\npiers."),
        ("bib/filecontents-overwrite", "\\begin{filecontents}{refs.bib}\n\\end{filecontents}"),
    ],
)
def test_what_may_be_harmless_is_a_warning(tmp_path, rule, body):
    files = {"main.tex": document(body), "Plots/tide.png": "x", "Plots/key.tex": "A key."}
    assert [each.severity for each in of(rule, tmp_path, files)] == ["warning"]


def test_a_command_that_is_seldom_tied_is_the_authors_way(tmp_path):
    tied = "Table~\\ref{t} has it.\n\n" * 60
    body = tied + "Then equation \\eqref{e} holds.\n\n" * 9 + "Figure \\ref{t} has it too."
    found = of("tex/nonbreaking-space", tmp_path, {"main.tex": document(body)})
    assert [each.text for each in found] == [" \\ref{t}"]


def test_missing_ties_are_one_finding_in_a_file(tmp_path):
    body = "Table~\\ref{t} has it.\n\n" * 60 + "Figure \\ref{t} has it too.\n\n" * 8
    (found,) = of("tex/nonbreaking-space", tmp_path, {"main.tex": document(body)})
    assert "7 more" in found.message


def test_a_habit_that_is_spread_thinly_is_one_finding_in_each_file(tmp_path):
    files = {"main.tex": PARTS} | {
        f"{name}.tex": 'We call it "slack" water.\n\nThey call it "dead" water.\n' for name in "abc"
    }
    assert len(of("tex/straight-quotes", tmp_path, files)) == 3


def test_half_of_a_pair_of_hyphens_is_not_fixed_unasked(tmp_path):
    body = "We kept the oldest gauges\n- the brass ones - for the museum of the port."
    found = of("hyphen-for-dash", tmp_path, {"main.tex": document(body)})
    assert [[fix.safe for fix in each.diagnostic.fixes] for each in found] == [[False]]


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        (
            "doubled-word",
            "A list of all the gauges in in the appendix.",
            ["Replace with “is”", "Delete the repeated “in”"],
        ),
        ("doubled-word", "We report the speed which which the samples can be taken.", []),
        ("article-sound", "You may also choose a older tide tables.", ["Delete “a”", "Replace with “an”"]),
        (
            "article-sound",
            "Rust grew on the north an south walls.",
            ["Replace with “and”", "Replace with “a”"],
        ),
        (
            "article-sound",
            "The seal is very thin, an bending it will cause leaks.",
            ["Replace with “and”", "Replace with “a”"],
        ),
        ("article-sound", "We bought the gauge, an useful tool.", ["Replace with “a”"]),
        ("agreement-slip", "The pumps has two valves.", ["Replace with “have”", "Replace with “pump”"]),
        (
            "known-misspelling",
            "We map the spacial spread of the silt.",
            ["Replace with “spatial”", "Replace with “special”"],
        ),
        (
            "kana-slip",
            "本章では、2節にて装置の構成についてを、3節にて実験の手順について述べる。",
            ["Delete “を”"],
        ),
    ],
)
def test_a_suggestion_leaves_a_sentence(tmp_path, rule, text, expected):
    assert offers(of(rule, tmp_path, {"a.md": text})) == [expected]


FIELDS = "".join(f":gauge-{name}: Reads the level of the water in the old harbour\n" for name in "abcdefghi")
TABLE = (
    "| Kind | Count |\n|---|---|\n| Trips | 21 |\n| Cod | 40 |\n| Eel | 170 |\n| Ray | 30 |\n| %s | 240 |\n"
)


@pytest.mark.parametrize(
    ("rule", "name", "text"),
    [
        ("unfilled-placeholder", "a.tex", document("It floods.\n\n\\if0\n\\todo{Say when.}\n\\fi")),
        ("article-sound", "a.md", "We treat it as a m motor fault."),
        ("doubled-word", "a.md", "For extra extra safety, we tie a second rope."),
        ("kana-slip", "a.md", "メニューとは、ボタンを長押しした時に表示する一覧のことです。"),
        ("kana-slip", "a.md", "その後に初期化関数が呼ばれデータを取得する。"),
        ("max-sentence-length", "a.md", FIELDS),
        ("total-mismatch", "a.md", TABLE % "Total fish"),
    ],
)
def test_right_text_is_left_alone(tmp_path, rule, name, text):
    assert of(rule, tmp_path, {name: text}) == []


def test_a_plain_total_counts_every_row(tmp_path):
    assert len(of("total-mismatch", tmp_path, {"a.md": TABLE % "Total"})) == 1


@pytest.mark.parametrize(("gem", "count"), [("redcarpet", 0), ("rake", 1)])
def test_a_gemfile_tells_the_parser(tmp_path, gem, count):
    files = {"a.md": "これは**「満潮」**と呼ばれる。", "Gemfile": f"gem '{gem}'\n"}
    assert len(of("unrendered-emphasis", tmp_path, files)) == count


@pytest.mark.parametrize(("shown", "dead"), [("content", ["#ebb"]), ("title", ["#flood", "#ebb"])])
def test_posts_that_a_template_joins_share_their_anchors(tmp_path, shown, dead):
    files = {
        "_posts/1-a.md": "# Tides\n\nSee [the flood](#flood) and [the ebb](#ebb).\n",
        "_posts/2-b.md": "---\nslot: flood\n---\n\n# High water\n",
        "_config.yml": "title: Port\n",
        "index.html": f"{{% for post in site.posts %}}{{{{ post.{shown} }}}}{{% endfor %}}",
    }
    assert [each.text for each in of("broken-link", tmp_path, files)] == dead


@pytest.mark.parametrize(("page", "target"), [("a.ja.mdx", "b.ja.mdx"), ("a.mdx", "b.mdx")])
def test_a_link_leads_to_the_page_in_its_own_language(tmp_path, page, target):
    files = {page: "See [the ebb](./b#ebb).\n"} | {f"b{end}.mdx": "# Flood\n" for end in (".cn", ".ja", "")}
    (found,) = of("cross-doc-broken-link", tmp_path, files)
    assert target in found.message


@pytest.mark.parametrize(("elsewhere", "count"), [(0, 1), (12, 0)])
def test_kanji_that_a_site_often_has_are_its_own_way(tmp_path, elsewhere, count):
    files = {
        "a.md": "水位を確認できます。\n\n" * 12 + "流量を記録することが出来ます。\n",
        "b.md": "弁を開くことが出来ます。\n\n" * elsewhere,
    }
    assert len(of("orthographic-variant", tmp_path, files)) == count
