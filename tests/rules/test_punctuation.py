"""The rules on marks, characters and leftovers, beyond the examples on their pages."""

import pytest

from support import document, lint

RULES = (
    "doubled-punctuation,lookalike-character,invisible-character,missing-space-after-comma,doubled-word,"
    "space-before-punctuation,unbalanced-bracket,unfilled-placeholder,chat-citation-residue,link-text-url-mismatch"
)


def found(folder, name, text):
    source = document(text) if name.endswith(".tex") else text
    return [each.rule for each in lint(folder, {name: source}, select=RULES)]


SLIPS = {
    "doubled-punctuation": ["It held;; we left.", "Red, , and blue.", "Did it hold?.", "It held. . We left."],
    "space-before-punctuation": ["It held\n.", "It held (twice) , so we left.", "It held ,and we left."],
    "missing-space-after-comma": [
        "Red, green,and blue.",
        "It held,i.e., it was dry.",
        "See it (Ito,2020).",
        "Tools, e.g.,pliers.",
        "So,a pump.",
    ],
    "lookalike-character": [
        "It is \u0430 pump.",
        "The \uff30DF.",
        "A g\u03bfod pump.",
        "It held\uff0cso we left.",
    ],
    "invisible-character": [
        "a\u00adb",
        "a\ufeffb",
        "a \u202eb",
        "a\u200db",
        "a\U000e0041b",
        "a\x08b",
        "a\u200eb",
    ],
    "unbalanced-bracket": [
        "It held, see Figure 1).",
        "It [held.",
        'It is "dry.',
        "It (held\uff09.",
        "It (a (b) c.",
    ],
    "unfilled-placeholder": [
        "Dear [Name], hello.",
        "Signed, [Your Name]",
        "Lorem ipsum dolor sit amet.",
        "It held [citation needed].",
        "It rose by ??? units.",
        "FIXME check this.",
        "It has an accuracy of XXX on the test set.",
        "The date is TBD.",
        "[TODO: add the results]",
        "Send it to [insert name] today.",
        "Your title here",
        "It is INSERT NAME HERE now.",
        "It opened in 20XX.",
        "See Figure ?? for it.",
    ],
    "chat-citation-residue": [
        "It held【4:0†source】.",
        "It held \ue200cite\ue202turn1view0\ue201.",
        "Ok [cite: 3].",
        "It held turn2search3.",
    ],
    "doubled-word": ["So there there are two.", "Pumps that that are old leak.", "It can be can be dry."],
}


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule, texts in SLIPS.items() for text in texts])
def test_one_slip_gets_one_finding(tmp_path, name, rule, text):
    assert found(tmp_path, name, text) == [rule]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", "It held \\label{x}. We left,\\index{y}\nand \\unknown , too."),
        ("a.tex", "It held,\\footnote{Twice.}and $f(x$) is \\verb|(| or $[0,1)$."),
        ("a.tex", "Left,\\hspace{1em}right,\\quad up,\\,down,\\\\next,~last."),
        ("a.tex", "It holds (since\n\\begin{itemize}\\item it is dry, and\n\\item it is new).\\end{itemize}"),
        ("a.tex", "% TODO: later \\todo{x}\nThe ``dry'' one is 5'' wide. \\verb|\\todo|"),
        (
            "a.tex",
            "\\begin{thebibliography}{9}\\bibitem{a} Ito. Citation needed. 2019.\\end{thebibliography}",
        ),
        ("a.md", "\ufeff# Title\n\n- [ ] rinse\n- [x] dry\n\n<!-- TODO -->"),
        ("a.md", "Leave a TODO in the code (as for main()). Use TODO or FIXME comments."),
        ("a.md", "Press <kbd>a</kbd> , then ![icon](a.png) , then {{ name }} ."),
        ("a.md", "```\nLorem ipsum\n```\n\nLorem ipsum dolor sit amet."),
        (
            "a.md",
            "[socket.io](https://github.com/socketio/socket.io) [https://a.org](https://web.archive.org/1)",
        ),
        ("a.md", "שלום\u200f and می\u200cخواهم and 1\ufe0f\u20e3 and \U0001f3f3\ufe0f\u200d\U0001f308"),
        ("a.md", "これは，ＰＤＦの例です (1) ，2。red,green を使う。"),
    ],
)
def test_what_a_reader_would_not_mind_is_left_alone(tmp_path, name, text):
    assert found(tmp_path, name, text) == []


def test_a_bracket_does_not_pair_across_a_heading(tmp_path):
    assert found(tmp_path, "a.md", "(It held.\n\n# Next\n\nWe left.)") == ["unbalanced-bracket"] * 2


def test_a_disabled_todo_prints_nothing(tmp_path):
    source = document("It held.\\todo{Why?}", "\\usepackage[disable]{todonotes}\n")
    assert lint(tmp_path, {"a.tex": source}, select=RULES) == []


def test_relaxed_tolerates_a_few_wordy_phrases(tmp_path):
    config = {"deskcheck.toml": '[rules]\nwordy-phrase = "relaxed"\n'}
    files = {"a.md": "We ran in order to win. " * 3, "b.md": "We ran in order to win. " * 4} | config
    assert lint(tmp_path, files, select="wordy-phrase") == []
    assert len(lint(tmp_path, files, open="b.md", select="wordy-phrase")) == 4
