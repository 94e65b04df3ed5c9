"""The rules about a text's habits, in LaTeX and across files."""

import pytest

from deskcheck_rules.common.density import padded
from support import document, lint


def itemize(*items):
    return "\\begin{itemize}\n" + "".join(f"\\item {item}\n" for item in items) + "\\end{itemize}\n\n"


@pytest.mark.parametrize(
    ("rule", "part"),
    [
        ("no-em-dash", "It leaks---often."),
        ("rule-of-three", itemize("oil", "air", "water")),
        ("bold-label-list", itemize("\\textbf{Speed:} high", "\\textbf{Size}: small")),
        ("colon-lead-in", "\\section{Needs}\nIt needs two things:\n" + itemize("oil", "air")),
        ("emoji-heading", "\\section{🚀 Start}"),
        ("stock-transition", "Moreover, it leaks."),
        ("announcing-opener", "Here's the catch: it leaks."),
        ("contrast-framing", "It isn't a pump---it's a promise."),
        (
            "bold-density",
            "Keep the \\textbf{seal} and \\textbf{the hose} out of \\textbf{the sun} in the hottest summer months.",
        ),
    ],
)
def test_places_in_several_files_make_one_finding(tmp_path, rule, part):
    body = "\\input{a}\n\n\\input{b}\n\n\\input{c}\n\n" + padded("\\section{End}")
    files = {"main.tex": document(body), "a.tex": part, "b.tex": part, "c.tex": part}
    (found,) = lint(tmp_path, files, select=rule)
    assert found.path == "a.tex"
    assert len(found.diagnostic.related) >= 2


def test_colons_in_one_section_are_no_habit(tmp_path):
    text = padded("# Needs\n\n" + "It needs two things:\n\n- oil\n- air\n\n" * 3)
    assert lint(tmp_path, {"a.md": text}, select="colon-lead-in") == []


def test_a_blog_has_a_lower_limit_for_stock_phrases(tmp_path):
    text = "We delve into a rich tapestry of pumps."
    assert lint(tmp_path, {"a.md": f"---\ngenre: academic/paper\n---\n{text}"}, select="ai-tell") == []
    (found,) = lint(tmp_path, {"b.md": f"---\ngenre: blog/tech\n---\n{text}"}, select="ai-tell")
    assert "“delve into”, “rich tapestry”" in found.message


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("As an AI language model, I cannot swim.", 1),
        ("Certainly! Here is the plan. Would you like me to go on?", 1),
        ("As of my last update it was sold. I cannot browse the internet.", 2),
        ("It is sold as an AI assistant for farmers.", 0),
        ("I hope this helps. Hope that helps.", 0),
        ("AI言語モデルとして、私は意見を持ちません。", 1),
        ("AIアシスタントとして、お手伝いします。", 1),
        ("私の知識は2023年4月までのものです。", 1),
        ("もちろんです！以下に修正した文章を示します。", 1),
        ("大規模言語モデルとして、公開されたものを用いた。", 0),
        ("私は言語モデルとして BERT を選びました。", 0),
        ("私の学習データには偏りがありました。", 0),
        ("参考になれば幸いです。お気軽にお知らせください。", 0),
    ],
)
def test_what_counts_as_a_reply(tmp_path, text, count):
    assert len(lint(tmp_path, {"a.md": text}, select="assistant-residue")) == count
