from functools import partial

from deskcheck.model import (
    Example,
    OnManuscript,
    Rule,
    Source,
    Trigger,
    say,
)
from deskcheck_rules.quarto.checks import QUARTO_REFERENCES
from deskcheck_rules.sources import CHAFF, FEMMER_2017
from deskcheck_rules.structure.dangling_keys import judge_keys
from deskcheck_rules.structure.dangling_numbers import WRITTEN_KINDS, judge_written
from deskcheck_rules.structure.rst_references import judge_labels
from deskcheck_rules.structure.unit_names import names_of
from deskcheck_rules.tex.footing import if_read_soundly
from deskcheck_rules.tex.unreachable import milder_if_unreachable

RULE = Rule(
    id="dangling-reference",
    summary=say(
        "A cross-reference points to a label, or a numbered section or theorem, that does not exist.",
        "存在しないラベルや、章・節・条・定理の番号を参照しています。",
    ),
    why=say(
        "For a missing label LaTeX prints “??”, and says so only in the log. A number that is typed out "
        "(*see Section 4.2*) goes stale with no warning at all.",
        "ラベルがないと LaTeX は「??」と出力し、ログでしか知らせません。"
        "直接書いた番号（4.2節を参照）は、ずれても警告が出ません。",
    ),
    how_to_fix=say(
        "Correct the key or number, or add the `\\label`. The editor offers the nearest label.",
        "キーや番号を直すか、`\\label` を追加してください。エディターは最も近いラベルを候補に示します。",
    ),
    leaves_alone=(
        "Labels in any file of the manuscript or of an `\\externaldocument`, labels that packages define "
        "(`LastPage`), and keys built from macros. Where an included file cannot be read, or a file with no "
        "root lacks many labels, there is one finding that says so instead of one for each reference. "
        "By default the check is skipped if a build makes that file. A label that a macro holds, as in `\\teaser`. "
        "A key typed as a label anywhere but in dead text, as in `\\lstset`. By default, a misread manuscript. "
        "By default, a key named in code that the manuscript runs or escapes from (PythonTeX, knitr, listings); "
        "with such code, or a macro that computes a label, any other key is a warning. "
        "A key that is given to a command which cannot be seen through. It is a warning where the label may lie "
        "out of sight, as in a file that is not included, or the reference in a dead branch. More than five missing "
        "labels make one warning if they are over a third of those in use.\n\n"
        "By default, a typed number in LaTeX is reported only if it is a rare slip in a "
        "manuscript that hardly uses `\\ref`, in a paragraph that cites nothing. "
        "Of typed numbers: references into other works (*Section 3 of [12]*, *RFC 9110, Section 4*) or other "
        "chapters' Markdown files, quotations, equations, a LaTeX reply to reviewers or supplement, "
        "and documents that do not number that kind."
        " In Japanese: other laws and works (民法第709条), counts (全5章), and 第1項 where it has no number."
        " By default a typed number is a warning. In a Markdown page with others in its folder it is left alone if one"
        " of them has it in a heading or in its name."
        " Unlike chaff, it takes an English line inside a paragraph for a section’s title only after a"
        " full stop."
        "\n\nIn Quarto and R Markdown: a label that code, a filter or a missing file may supply."
        " In reStructuredText it reports a citation with no entry, and in Sphinx an unknown `:ref:`, `:numref:`"
        " or substitution, unless an extension or another project may supply it."
    ),
    sources=(
        Source(
            "LaTeX's own warning, “Reference … undefined”",
            "LaTeX gives it for a reference whose key no label defines.",
        ),
        FEMMER_2017,
        CHAFF,
    ),
    severity="error",
    level_severities=("error", "error", "warning"),
    languages=("en", "ja", "other"),
    checks=(
        if_read_soundly(milder_if_unreachable(judge_keys, in_full=partial(judge_keys, in_full=True))),
        if_read_soundly(milder_if_unreachable(judge_written, in_full=partial(judge_written, in_full=True))),
        QUARTO_REFERENCES,
        OnManuscript(judge_labels),
    ),
    trigger=Trigger(
        words=names_of(WRITTEN_KINDS), kinds=("ref", "crossref", "cite", "name-use"), japanese=True
    ),
    examples=(
        Example("## 1. Scope\n\nSee ⟦Section 2.2⟧.\n\n## 2. Fees\n\n### 2.1 Rent\n", format="markdown"),
        Example("\\section{Site}\n\\section{Method}\nSection~2 leads to ⟦Section~3⟧.", format="latex"),
        Example(
            "## 1. Scope\n\n## 2. Terms\n\nSee RFC 9110, Section 4, and Section 3 of [12].", format="markdown"
        ),
        Example("\\section{Method}\\label{sec:method}\nSee Section~\\ref{⟦sec:methods⟧}.", format="latex"),
        Example(
            "\\input{site}\nSection~\\ref{sec:site} ends before page~\\pageref{LastPage}.",
            format="latex",
            files={"site.tex": "\\section{Site}\\label{sec:site}\n"},
        ),
        Example("第1条（目的）\n\n会費は⟦第5条⟧に定める。\n\n第2条（会費）\n\n⟦第1条第3項⟧による。"),
        Example("第1条（目的）\n\n民法第709条および第710条による。\n\n第2条（会費）\n\n第1条第1項による。"),
        Example(
            "\\documentclass{book}\n\\begin{document}\n\\chapter{Tides}\n\\section{Site}\n"
            "Chapter 1.1 leads to ⟦Chapter 1.2⟧.\n\\end{document}",
            format="latex",
        ),
    ),
)
