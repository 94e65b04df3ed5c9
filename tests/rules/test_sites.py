"""What site generators add to a page, and the structures that an author means, under the default settings."""

import pytest

from support import document, lint, marks_in, unmarked


def assert_marks(folder, rule, text, others=None, name="a.md"):
    found = lint(folder, {name: unmarked(text), ".git/HEAD": "", **(others or {})})
    assert [each.text for each in found if each.rule == rule] == marks_in(text)


@pytest.mark.parametrize(
    "anchor",
    [
        *(
            f"## Sailing times {written}"
            for written in (
                *("{/*ferry*/}", "{/* #ferry */}", "{/* ferry */}", "<!-- #ferry -->", "\\{#ferry}"),
                *("[#ferry]", "[[ferry]]", "{% #ferry %}", ":id=ferry", "{:#ferry}", "{ #ferry }"),
            )
        ),
        *("It sails.\n{:#ferry}", "It sails.\n{:.note#ferry}", "It sails.\n{:#ferry.note}"),
        *('It sails.\n{:id="ferry"}', "- {:#ferry} It sails.", "*It*{:#ferry} sails.", "> It\n{:#ferry}"),
        *("[](){#ferry}", "[](){ #ferry }", "[](){: #ferry }", '[](){id="ferry"}', "[It](){#ferry} sails."),
        *('{{< anchor "ferry" >}}', '<Anchor name="ferry" />', '<Box id={"ferry"} />'),
        '<Step title="Ferry">\nIt sails.\n</Step>',
    ],
)
@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
def test_ways_to_set_an_anchor(tmp_path, anchor, name):
    assert_marks(tmp_path, "broken-link", f"{anchor}\n\nSee [it](#ferry) and [that](⟦#tolls⟧).", name=name)


APPENDED = {"parts/refs.md": "[ferry]: https://a.org\n"}


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("", {"mkdocs.yml": "x:\n  - y:\n      auto_append: [parts/refs.md]\n", **APPENDED}),
        ("", {"mkdocs.yml": "auto_append:\n- 'r.md'\nnav:\n- b.md", "r.md": "[ferry]: b", "b.md": "[tolls]: b"}),
        ("", {"zensical.toml": 'auto_append = [\n  "parts/refs.md",\n]\n', **APPENDED}),
        ("\n\n[ferry]: {% link b.md %}", {}),
        ("\n\n[ferry]: {{ site.url }}/b\n[x]: y", {}),
        ('\n\n[ferry]:\n  <{{% param "repo" %}}/b>', {}),
        ("\n[ferry]: https://a.org", {"_config.yml": ""}),
    ],
)  # fmt: skip
def test_ways_to_define_a_label(tmp_path, text, others):
    assert_marks(tmp_path, "broken-link", f"See [it][ferry] and ⟦[that][tolls]⟧.{text}", others)


@pytest.mark.parametrize(
    ("rule", "text", "others"),
    [
        ("broken-link", "See ⟦[it][ferry]⟧.", {"mkdocs.yml": "# auto_append: [parts/refs.md]", **APPENDED}),
        ("broken-link", "See [`KeyError`][].", {"mkdocs.yml": "plugins: [mkdocstrings]"}),
        ("broken-link", "See [ferry](){.ref} and ⟦[it]()⟧.\n\n[unused]: #gone", {}),
        ("broken-link", "## The {{ name }} ferry\n\n[a](#the-old-ferry) [b](⟦#tolls⟧)", {}),
        ("footnote-mismatch", "A[^a] b⟦[^b]⟧", {"mkdocs.yml": "auto_append: [n.md]", "n.md": "[^a]: A."}),
        ("cross-doc-broken-link", "[a](api/b.md) [c](⟦c.md⟧)", {".gitignore": "/api/\n*.log\n"}),
        ("cross-doc-broken-link", "[a](lib/b.md) [c](⟦c.md⟧)", {".gitmodules": "\tpath = lib\n"}),
        ("cross-doc-broken-link", "[a](b.md#ferry.sail)", {"b.md": "::: ferry\n"}),
        ("cross-doc-broken-link", "[a](⟦b.md#ferry⟧)", {"b.md": "::: tip\nA\n:::\n"}),
        ("cross-doc-broken-link", "[a](b.md#Old%20pier) ![c](⟦c.png⟧)", {".obsidian/a": "", "x/b.md": "# Old pier"}),
        ("heading-marker-no-space", "#Pier\n\n#桟橋\n\n#Todo paint it\n\n⟦##Pier⟧", {".obsidian/a": ""}),
        ("heading-marker-no-space", "#Pier/North\n\n⟦#Pier⟧\n\n##format=v4\n\nIt splits off\n##ing here.", {}),
        ("unrendered-emphasis", "これは**「満潮」**と呼ぶ。\n\nThe ⟦** big **⟧ one.", {"mkdocs.yml": ""}),
        ("unrendered-emphasis", "これは⟦**「満潮」**⟧と呼ぶ。\n\nThe '**' glob.", {}),
        ("unclosed-code-fence", "{% raw %}```js\na\n```{% endraw %}\n\nIt runs.\n\n```js\nb\n```", {}),
        ("unclosed-code-fence", '```note title="On `a`"\nb\n```\n\nIt runs.', {}),
        ("unclosed-code-fence", "````{note}\n```sh\nmake\n````", {}),
        ("cross-doc-broken-link", "[a](b.md#sea-map)", {"b.md": ":::{figure} a.png\n:label: sea:map\n:::"}),
        ("cross-doc-broken-link", "[a](news.md) [b](⟦b.md⟧)", {"_sidebar.md": "", "index.html": "'/news': 1"}),
        ("empty-section", "a\n\n## Do the same for each of the other ferries\n\n## B\n\nc", {}),
        ("vague-figure-reference", "## 1. A\n\nSee the section below.\n\n## 2. B\n\nc", {}),
        ("table-row-overflow", "| a |\n|---|\n| `b|c` |", {"_config.yml": ""}),
        ("heading-level-skip", "## A\n\n::: {.callout-tip}\n# Mind\nb\n:::\n\n### C\n\nd", {}),
        ("heading-level-skip", "## A\n\n#### B\n\nc\n\n## D\n\n#### E\n\nf", {}),
        ("duplicate-heading", "## Example\na\n## Example\nb\n## `c.js`\nd\n## `c.js`\ne\n## F\ng\n⟦## F⟧\nh", {}),
        ("empty-section", "# Ferries\n# (PART) Sea\n# [Piers](a.md)\n⟦# Tolls⟧\n# Thank you!", {}),
        ("numbering-gap", "1. a\n2. b\n2. c\n3. d", {"mkdocs.yml": ""}),
        ("numbering-gap", "1. a\n2. b\n⟦2⟧. c\n3. d", {}),
        ("numbering-gap", "(a) Row.\n\nThen rest.\n\n(a) Sail.\n\n(b) Moor.", {}),
        ("numbering-gap", "## 1. A\n\n## 2. B\n\n## 4. C\n\n## 5. D\n\n## 8. E", {}),
    ],
)  # fmt: skip
def test_by_default(tmp_path, rule, text, others):
    assert_marks(tmp_path, rule, text, others)


@pytest.mark.parametrize(
    ("text", "severity"), [("```\na = 1\n\nb = 2", "warning"), ("```\na\n\nIt runs.", "error")]
)
def test_an_open_fence_is_an_error_only_if_it_swallows_prose(tmp_path, text, severity):
    assert [each.severity for each in lint(tmp_path, {"a.md": text}, select="unclosed-code-fence")] == [
        severity
    ]


@pytest.mark.parametrize(
    ("text", "safe"),
    [("(a)[b.md]", True), ("Take (rows)[cell.index]", False), ("(https://a.org)[in French]", False)],
)
def test_a_reversed_link_is_mended_only_where_it_is_surely_one(tmp_path, text, safe):
    (found,) = lint(tmp_path, {"a.md": text}, select="reversed-link")
    assert found.diagnostic.fixes[0].safe is safe


@pytest.mark.parametrize(
    ("name", "preamble", "body", "count"),
    [
        ("article", "", "\\section{A}\\subsubsection{B}", 1),
        ("article", "\\setcounter{secnumdepth}{2}", "\\section{A}\\subsubsection{B}", 0),
        ("article", "", "\\section{A}\\subsection{C}\\section*{D}\\subsubsection{B}", 0),
        ("article", "\\renewcommand{\\thesubsubsection}{\\alph{subsubsection}}", "\\section{A}\\subsubsection{B}", 0),
        *((name, "", "\\section{A}\\subsubsection{B}", 0) for name in ("jsbook", "llncs", "memoir", "ownthesis")),
        ("report", "% \\setcounter{secnumdepth}{3}", "\\section{A}\\subsubsection{B}", 0),
        ("report", "", "\\chapter{A}\\subsection{B}", 1),
        ("memoir", "", "\\chapter{A}\\subsection{B}", 0),
        ("memoir", "\\setsecnumdepth{subsection}", "\\chapter{A}\\subsection{B}", 1),
    ],
)  # fmt: skip
def test_only_a_numbered_heading_holds_a_zero(tmp_path, name, preamble, body, count):
    text = document(f"{body}\nIt sails.", preamble).replace("{article}", f"{{{name}}}")
    assert len(lint(tmp_path, {"a.tex": text}, select="heading-level-skip")) == count


@pytest.mark.parametrize("config", ['terms = ["GitHub"]', '[prefer]\ngithub = "GitHub"'])
@pytest.mark.parametrize(
    "code",
    [
        *(".github/workflows", ".github", "~/github", "/github", "src/github/api", "github/", "C:\\github"),
        *("github/main.yml", "--github", "$github", "host=github", "github:me", "github()", "設定は.github"),
        *("me/github", "github/docs", "github-cli", "{github}"),
    ],
)
def test_no_safe_fix_respells_a_path_or_an_identifier(tmp_path, config, code):
    found = lint(tmp_path, {"a.md": f"Use {code} with github today.", "deskcheck.toml": config})
    ours = [each.diagnostic for each in found if each.rule in ("term-form", "preferred-term")]
    assert [each.start for each in ours if any(fix.safe for fix in each.fixes)] == [len(f"Use {code} with ")]


@pytest.mark.parametrize(("name", "severity"), [("a.md", "error"), ("a.qmd", "warning")])
def test_a_fence_that_runs_into_the_next_is_no_error_for_knitr(tmp_path, name, severity):
    (found,) = lint(tmp_path, {name: "```r\na\n\n```r\nb\n```"}, select="unclosed-code-fence")
    assert found.severity == severity


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("![a](img/pier.png) ![b](⟦img/quay.png⟧)", {"index.html": "", "img/pier.png": ""}),
        ("![a](⟦img/pier.png⟧)", {"img/pier.png": ""}),
        ("[a](⟦pier.md⟧)", {"mkdocs.yml": "", "old/pier.md": ""}),
        ("![a](/en/pier.png)", {".vuepress/public/en/pier.png": ""}),
        ("[a](calls.html) [b](⟦harbuor.html⟧)", {".vitepress/config.ts": "", "en/harbour.md": ""}),
        ("[a](⟦calls.html⟧)", {}),
    ],
)
def test_what_a_generator_may_serve(tmp_path, text, others):
    assert_marks(tmp_path, "cross-doc-broken-link", text, others, name="en/a.md")


@pytest.mark.parametrize("last", ["### ::: ferry.tolls", "⟦### Tolls⟧"])
def test_a_directive_fills_its_section(tmp_path, last):
    assert_marks(tmp_path, "empty-section", f"# Ferry\n\nIt sails.\n\n{last}\n")


@pytest.mark.parametrize("note", ["\\todo{Check.}", "TODO: check."])
@pytest.mark.parametrize(("count", "is_reported"), [(2, True), (12, False)])
def test_many_notes_are_kept_on_purpose(tmp_path, note, count, is_reported):
    found = lint(tmp_path, {"a.tex": document(f"It sails. {note}\n\n" * count)})
    assert any(each.rule == "unfilled-placeholder" for each in found) == is_reported


def test_a_site_may_look_a_heading_up_across_its_pages(tmp_path):
    text = "See [it](<#Night Sailings>), [that](#Fares) and [those](⟦#tolls⟧)."
    assert_marks(tmp_path, "broken-link", text, {"book.toml": "[preprocessor.own]\n", "b.md": "# Fares\n"})


def test_without_a_site_a_heading_is_no_anchor(tmp_path):
    assert_marks(tmp_path, "broken-link", "See [it](<⟦#Night Sailings⟧>).")


def test_a_link_may_point_at_a_footnote(tmp_path):
    text = "See [the note](#noon) and [that](⟦#tolls⟧).\n\n[^noon]: At noon.\n"
    assert_marks(tmp_path, "broken-link", text)


@pytest.mark.parametrize("tag", ["sequence", "uml", "flowchart", "seqdiag"])
def test_the_body_of_a_diagram_is_code(tmp_path, tag):
    text = f"{{% {tag} %}}\n\nRinse the the filter.\n\n{{% end{tag} %}}\n\nRinse ⟦the the⟧ lid.\n"
    assert_marks(tmp_path, "doubled-word", text)


@pytest.mark.parametrize(
    "caption",
    ["**図 2 また、水位も上がる**", "▼ *図 2 水位が上がっている*", "**図 2 `tide` で水位を調べる**"],
)
def test_a_styled_line_is_a_caption(tmp_path, caption):
    text = f"**図 1 港の全景**\n\n{caption}\n\n**図 3 港の夜景**\n\n結果を図 2 と⟦図 7⟧ に示す。\n"
    assert_marks(tmp_path, "dangling-figure-reference", text)
