"""What the Markdown and plain-text readers take for prose, and the facts that they record."""

import pytest

from deskcheck.formats.markdown import MarkdownReader
from deskcheck.formats.text import TextReader
from deskcheck.language.placeholders import PLACEHOLDER_KINDS

NAMED = str.maketrans({character: f"‹{kind}›" for character, kind in PLACEHOLDER_KINDS.items()})


def blocks(text, suffix=".md"):
    reader = TextReader() if suffix == ".txt" else MarkdownReader(suffix)
    return [placed.block for passage in reader.read(text).passages for placed in passage.blocks]


def prose(text, suffix=".md"):
    """The blocks between " ¶ ", each but a paragraph after its kind."""
    return " ¶ ".join(
        (f"{block.kind}: " if block.kind != "paragraph" else "") + block.text.translate(NAMED)
        for block in blocks(text, suffix)
    )


def facts(text, *kinds, suffix=".md"):
    return [
        (fact.kind, fact.name, *fact.details, passage.source[start:end])
        for passage in MarkdownReader(suffix).read(text).passages
        for fact, start, end in passage.facts_of(*kinds)
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# One *two* {#id}\n\nA\n===\n", "heading: One two ¶ heading: A"),
        ("a **b**\nc &amp; \\* `d`  \ne\\\nf", "a b c & * ‹code› e f"),
        ("\\*a snake_case_name 2 * 3", "*a snake_case_name 2 * 3"),
        ("> a\n> b\nc\n>\n> - d\n>   e", "a b c ¶ item: d e"),
        ("- a\n\n  b\n  - c\n- [x] d\n", "item: a ¶ b ¶ item: c ¶ item: d"),
        ("山の\n小屋", "山の小屋"),
        ("| a | b |\n|--\t|---|\n| c \\| d | `e` |", "cell: a ¶ cell: b ¶ cell: c | d ¶ cell: ‹code›"),
        ("| a |\n|---|\n\n: Sizes {#tbl-a}\n", "cell: a ¶ caption: Sizes"),
        ("See it.\n\n: Sizes\n\n| a |\n|---|\n", "See it. ¶ caption: Sizes ¶ cell: a"),
        ("+---+---+\n| a | a |\n+===+===+\n| b |   |\n+---+---+\n", "cell: a ¶ cell: a ¶ cell: b"),
        ("a b   c\n----  ---\nd     d\n\ne  f", "cell: a b ¶ cell: c ¶ cell: d ¶ cell: d ¶ e f"),
        ("---\ntitle: A\n\nThe closer is missing.\n\n---\n", "title: A ¶ The closer is missing."),
        ("$$\na\n$$ (b)", "‹display›"),
        ("a[^1] b\n\n[^1]: c\n\n    d\n[e]: /f\n", "a b ¶ footnote: c ¶ footnote: d"),
        ("[^1]: c\n[e]: /f\n\n[e]", "footnote: c ¶ e"),
        ("a^[b [c](d)] e", "a e ¶ footnote: b c"),
        ("> [!NOTE]\n> a\n\n> [!tip] Mind\n> b", "a ¶ label: Mind ¶ b"),
        ("Term\n\n:   a\n\n    b\n", "label: Term ¶ a ¶ b"),
        ("a\n\n    code\n\n~~~\n\ncode\n~~~\nb", "a ¶ b"),
        ("1. a\n\n   ```\n   $$\n   ```\n2. b $$", "item: a ¶ item: b $$"),
        ("---\ntitle: 'A *b*'\nx: y y\nabstract: |\n  c\n  d\n\n  e\n...\nf", "title: A b ¶ c d ¶ e ¶ f"),
        ('+++\ntitle = "A"\n[x]\ntitle = "B"\n+++\nc', "title: A ¶ c"),
        ("---\n\nNo front matter.\n\n---\n", "No front matter."),
        ("$a*b$ and $c*d$, $ x_1 $", "‹math› and ‹math›, ‹math›"),
        ("$5 and $10, $5-$10, $HOME/$USER", "$5 and $10, $5-$10, $HOME/$USER"),
        ("a\n$$\nx\n\n- y\n=\n$$\nb", "a ‹display› b"),
        ("\\(x\\), \\[a^2\\], \\[1\\], file\\(s\\) \\(see it\\)", "‹math›, ‹display›, [1], file(s) (see it)"),
        ("\\begin{align}\na\n\nb\n\\end{align}\n\nc \\cite{k}", "‹display› ¶ c ‹citation›"),
        ("<b>a</b> <kbd>b</kbd><br>c <!-- d --> Vec<T>", "a ‹code› c Vec‹unknown›"),
        ("<div>\n    <p>a</p><p>b</p>\n<pre>\nc\n\nd\n</pre>\n</div>", "a ¶ b"),
        ("<table><tr><td>a</td><td>a</td></tr></table>", "cell: a ¶ cell: a"),
        ("<details>\n<summary>a</summary>\nb\n</details>", "label: a ¶ b"),
        ("<script>\na\n\nb\n</script>\nc", "c"),
        ('<Card\n  a="b"\n>\nc\n</Card>', "c"),
        ("<ruby>山<rp>(</rp><rt>やま</rt></ruby>と{川|かわ}と｜海《うみ》", "山と川と海"),
        ("```{r}\nx\n```\n\n`r n` a {{< var b >}} [c]{.d} []{#e}", "‹unknown› a ‹unknown› c"),
        ("```{note} Mind\n:class: x\n\na\n- b\n```", "label: Mind ¶ a ¶ item: b"),
        ("- a\n\n  ````{tip}\n  b\n  c\n  ```\n  d\n  ```\n  ````", "item: a ¶ b c"),
        ("```{figure} a.png\n---\nwidth: 2\n---\nb\n```\n```{toctree}\nc\n```", "caption: b"),
        ("(a)=\n% b\nc {ref}`d <e>` {math}`f`", "c ‹reference› ‹math›"),
        ("in {a=1, b=2} in {:ok, c}, d {#e}", "in {a=1, b=2} in {:ok, c}, d"),
        ("% of users", "% of users"),
        ('!!! note "A"\n\n    b\n\n    ```\n    c\n    ```\n\n        d\n\ne', "label: A ¶ b ¶ e"),
        ('=== "A"\n    ??? tip\n        b\n', "label: A ¶ b"),
        ("::: tip Mind\na\n:::\n:::{.b}\nc\n:::\n:::note[D]\ne\n:::", "label: Mind ¶ a ¶ c ¶ label: D ¶ e"),
        (":::{note}\n:class: x\na\n:::\n\n:::{math}\nb\n\nc\n:::", "a"),
        ("{% highlight c %}\na\n\nb\n{% endhighlight %}\n{% comment %}\nc\n{% endcomment %}\nd", "d"),
        ("{% raw %}\na {{ b }}\n{% endraw %}\n{{#include c}}\n[d]({{ e }}/f)", "a ‹unknown› ¶ d"),
        ("a :tada: at 10:30:45, std::vec::Vec", "a ‹unknown› at 10:30:45, std::vec::Vec"),
        ("[see @a, p. 3; @b] @c2020 @fig-d @user", "‹citation› ‹citation› ‹reference› ‹code›"),
        ("(https://a.org/b_c_(d)). e@f.org, <g:h@i> www.j.org", "(‹url›). ‹url›, <g:h@i> ‹url›"),
        ("https://a.org/bを見る", "‹url›を見る"),
        ("[a][b] [c][] [d] [e] f[0][1]\n\n[e]: /g", "a c [d] e f[0][1]"),
        ("[[a]] [[b|c]] ![d *e*](f)", "‹reference› c ‹image› ¶ alt: d e"),
        ("H~2~O, x^2^, ==a==, ~~b~~, ++ctrl+c++", "H2O, x2, a, b, ‹code›"),
        ("a `b\n\nc` d **e\n\nf** <!-- g\n\nh", "a `b ¶ c` d **e ¶ f** <!-- g ¶ h"),
        ("<!-- a\n\nb", "<!-- a ¶ b"),
        ("$$\nx\n\nThis is prose.\n\n$$\ny\n$$", "$$ x ¶ This is prose. ¶ ‹display›"),
        ("a \ud800 \0 *b*", "a \ufffd \0 b"),
    ],
)
def test_prose(source, expected, newline):
    assert prose(source.replace("\n", newline)) == expected


def test_mdx():
    source = (
        'import A from "a"\nexport const b = {\n\n  c: 1,\n}\n\n{/* d\n\ne */}\n'
        "<Tabs f={{g: 1}}>\n\n    <Tab>\n        h {i + 1} <B>j</B>\n    </Tab>\n\n</Tabs>\n\n"
        "import duties rose."
    )
    assert prose(source, ".mdx") == "h ‹unknown› j ¶ import duties rose."


def test_plain_text():
    source = "Title\n=====\n\na *b*\r\nc https://d.org.\n- e\n  f\n- g\n"
    assert prose(source, ".txt") == "Title ¶ a *b* c ‹url›. ¶ item: e f ¶ item: g"
    assert "".join(passage.source for passage in TextReader().read(source).passages) == source


def test_styles_cover_their_words():
    (block,) = blocks("a **b *c*** <u>d</u> [e](f)")
    styles = [(inline.kind, block.text[inline.start : inline.end], inline.value) for inline in block.inlines]
    assert styles == [("bold", "b c", ""), ("italic", "c", ""), ("underline", "d", ""), ("link", "e", "f")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Abstract\nx\n## Method\nx", [{"abstract"}, set()]),
        (
            "# T\n## References\nx\n## Appendix A: Data\n### B\nx\n## C\nx",
            [{"bibliography"}, {"appendix"}, set()],
        ),
        ("# 題\n## 概要\nx\n## 参考文献\nx", [{"abstract"}, {"bibliography"}]),
        ("# 題\n## 概要\nx", [set()]),
        ("## 方法\n## 要旨\nx", [set()]),
        ("> - x", [{"quote", "list"}]),
        ("!!! note\n    x", [set()]),
    ],
)
def test_surroundings(source, expected):
    assert [block.within for block in blocks(source) if block.text == "x"] == expected


def test_links_and_images():
    source = '[a](b "t") [c][D] [e][] ![](g) <img src="h" alt="i">\n\n[d]: </j>\n[d]: k\n'
    assert facts(source, "link", "image", "link-definition") == [
        ("link", "b", "inline", '[a](b "t")'),
        ("link", "/j", "reference", "d", "[c][D]"),
        ("link", "", "reference", "e", "[e][]"),
        ("image", "g", "", "![](g)"),
        ("image", "h", "i", '<img src="h" alt="i">'),
        ("link-definition", "d", "/j", "[d]: </j>"),
        ("link-definition", "d", "k", "[d]: k"),
    ]


def test_anchors_and_references():
    source = '(a)=\n# T {#b}\n<a name="c"></a> @fig-d [@e][^f]\n\n[^f]: x\n\n```{r}\n#| label: g\n```\n'
    kinds = ("label", "ref", "crossref", "cite", "footnote-reference", "footnote-definition")
    assert [(fact[0], fact[1], fact[-1]) for fact in facts(source.replace("[^f]\n", " x[^f]\n"), *kinds)] == [
        ("label", "a", "a"),
        ("label", "b", "b"),
        ("label", "c", "c"),
        ("crossref", "fig-d", "fig-d"),
        ("cite", "e", "e"),
        ("footnote-reference", "f", "[^f]"),
        ("footnote-definition", "f", "[^f]"),
        ("label", "g", "g"),
    ]


def test_a_list_is_split_by_item_but_begins_and_ends_once():
    source = "1. a\n3. b\n   - c\n\n4. d\n\ne\n"
    assert len(MarkdownReader(".md").read(source).passages) == 4
    assert [fact[:3] for fact in facts(source, "begin", "end", "item")] == [
        ("begin", "list", "enumerate"),
        ("item", "1", "."),
        ("item", "3", "."),
        ("begin", "list", "itemize"),
        ("item", "", "-"),
        ("end", "list", "itemize"),
        ("item", "4", "."),
        ("end", "list", "enumerate"),
    ]


def test_a_long_table_is_split_by_row():
    source = "| a | b |\n|---|---|\n" + "| c | d |\n" * 50
    assert len(MarkdownReader(".md").read(source).passages) == 21
    assert [fact[0] for fact in facts(source, "begin", "end", "row")] == ["begin", *["row"] * 51, "end"]
    assert [(block.kind, block.column) for block in blocks(source)] == [("cell", 0), ("cell", 1)] * 51


def test_an_unclosed_fence_stays_code():
    assert prose("a\n\n```py\nb\n\nc\n") == "a"
    assert facts("```py\nb\n", "unclosed") == [("unclosed", "```", "```")]
    assert facts("```py\nb\n```\n", "unclosed") == []


def test_front_matter_values():
    source = '---\nlang: ja # why\ngenre: "blog/tech"\ntags:\n  - a\nauthor:\n  name: B\n---\n'
    assert facts(source, "front-matter") == [
        ("front-matter", "lang", "ja", "ja"),
        ("front-matter", "genre", "blog/tech", "blog/tech"),
    ]


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ('{{< tab header="Style" lang="css" >}}', "{{< /tab >}}"),
        ("{{% tab codelang=yaml %}}", "{{% /tab %}}"),
        ('{{< tabpane >}}\n{{< tab header="Style" >}}', "{{< /tab >}}\n{{< /tabpane >}}"),
        ('{{< card code=true lang="C++" >}}', "{{< /card >}}"),
        ("{{< text bash >}}", "{{< /text >}}"),
        ("{{< code-toggle file=site >}}", "{{< /code-toggle >}}"),
        ('{% sample(lang="css") %}', "{% end %}"),
        ('{{< sample type="css" >}}', "{{< /sample >}}"),
        ("{% prism css %}", "{% endprism %}"),
        ('{% sample lang="js" %}', "{% endsample %}"),
        ('<CodeBlock\n  title="a > b">', "</CodeBlock>"),
        ('<Sample language={"css"}>', "</Sample>"),
        ('<div class="mermaid">', "</div>"),
        ("<code>", "</code>"),
    ],
)
@pytest.mark.parametrize("suffix", [".md", ".mdx"])
def test_code_between_tags_is_no_prose(opener, closer, suffix):
    assert prose(f"a\n\n{opener}\ntop: auto auto;\n\n# b\n{closer}\n\nc", suffix) == "a ¶ c"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Run {{< highlight sh >}}a a{{< /highlight >}} now", "Run ‹code› now"),
        ('{{< tab lang="go" >}}\nIt builds fast.\n{{< /tab >}}', "It builds fast."),
        ('{{% tab lang="go" %}}\na\n```\nb\n```\n{{% /tab %}}', "a"),
        ('{{< tab lang="go" text=true >}}\na\n{{< /tab >}}', "a"),
        ("{{< terminal >}}\n\na\n\n{{< terminal >}}\nb\n{{< /terminal >}}", "a"),
        ('{{< tab lang="go" >}}\n速く動きます。\n{{< /tab >}}', "速く動きます。"),
        ("{{< comment >}} a\nb {{< /comment >}}\n\nc {{% comment %}}d{{% /comment %}}", "c"),
        ("(a)=\n\n“Ferries” sail.\n\n% b", "“Ferries” sail."),
        ("<LinkButton>\nRead on\n</LinkButton>", "label: Read on"),
        ('A <Highlight color="red">b</Highlight>', "A b"),
        ("import Tabs from '@theme/Tabs';\n\na ^b12c3d", "a"),
    ],
)
def test_prose_beside_code_in_tags(source, expected):
    assert prose(source) == expected
