"""Whether cross-references settle: a graph of what each pass leaves for the next."""

from deskcheck.model import Example, Rule, Source, say
from deskcheck_rules.tex.convergence.feedback import ANALYSIS, FEEDBACK
from deskcheck_rules.tex.convergence.oscillation import OSCILLATION

RULE = Rule(
    id="tex/convergence",
    summary=say("Cross-references that may never settle.", "何度組版しても確定しないおそれのある相互参照。"),
    why=say(
        "Each pass of LaTeX prints the numbers that the pass before left. If such a number decides what is "
        "typeset ahead of its own label, each pass can move the label again: “Label(s) may have changed” "
        "never goes away, and the PDF shows a wrong number.",
        "LaTeX は前回の組版で得た番号を出力します。その番号がラベルより前の内容を左右すると、"
        "組版のたびにラベルが動き、「Label(s) may have changed」が消えず、PDF の番号も誤ったままになります。",
    ),
    how_to_fix=say(
        "Write the number out, or put the label and a page break ahead of the material that depends on it. "
        "`deskcheck convergence` shows the whole analysis.",
        "数値を直接書くか、その値に依存する内容より前にラベルと改ページを置いてください。"
        "解析の全体は `deskcheck convergence` で確認できます。",
    ),
    leaves_alone=say(
        "References that are only printed, contents lists, tests in headers and footers, tests that typeset "
        "nothing, dead branches and unused macros.",
        "出力されるだけの参照、目次、ヘッダーやフッターの中の条件分岐、何も出力しない条件分岐、"
        "実行されない分岐、使われていないマクロは対象外です。",
    ),
    sources=(
        Source(
            "AuxFlow, a static analysis of LaTeX's auxiliary files",
            "A document may fail to settle where a value read back from the last pass decides how much is "
            "typeset, and so feeds itself.",
            "https://github.com/upayanmazumder/auxflow",
        ),
    ),
    examples=(
        Example(
            "\\ifthenelse{⟦\\pageref{end}⟧ = 1}{\\newpage}{}\nThe proof ends here.\\label{end}",
            format="latex",
            note="On page 1 the label is pushed to page 2, and on page 2 it comes back.",
        ),
        Example(
            "\\newcommand{\\pageof}[1]{\\getpagerefnumber{#1}}\n"
            "\\foreach \\n in {1,...,⟦\\pageof{LastPage}⟧} {Notes\\newpage}",
            format="latex",
            note="Each pass adds pages.",
        ),
        Example(
            "\\ifnum\\getpagerefnumber{end}>8 \\typeout{Too long}\\fi\nThe proof ends here.\\label{end}",
            format="latex",
            note="The test typesets nothing.",
        ),
        Example(
            "The proof ends on page~\\pageref{end}.\\label{end}",
            format="latex",
            note="The number is only printed.",
        ),
    ),
    checks=(FEEDBACK, OSCILLATION),
    offers=(ANALYSIS,),
    severity="warning",
    formats=("latex",),
    languages=("en", "ja", "other"),
)
