from collections.abc import Iterator

from deskcheck.model import Example, Manuscript, Rule, Source, Trigger, Verdict, ja, say
from deskcheck_rules.tex.broken_pairs import broken_pairs
from deskcheck_rules.tex.footing import are_misread, on_firm_ground
from deskcheck_rules.tex.unreachable import milder_if_unreachable

_MOST_RELATED = 20


def judge(manuscript: Manuscript) -> Iterator[Verdict]:
    faults = list(broken_pairs(manuscript))
    if not are_misread(manuscript, faults):
        yield from on_firm_ground(manuscript, faults, in_full=False)
        return
    first = faults[0]
    message = say(
        f"{first.message} Either the markup is broken or deskcheck misreads it, "
        "so other pairs, references, citations and labels are not reported.",
        f"{ja(first.message)}マークアップが壊れているか、正しく読めていないため、"
        "ほかの対応・参照・引用・ラベルは報告しません。",
    )
    related = tuple((each.at, each.message) for each in faults[1 : _MOST_RELATED + 1] if each.at)
    yield Verdict(first.at, message, related=related, at_most="warning")


def judge_in_full(manuscript: Manuscript) -> Iterator[Verdict]:
    return on_firm_ground(manuscript, broken_pairs(manuscript), in_full=True)


RULE = Rule(
    id="tex/unbalanced",
    summary=say(
        "A brace, formula or environment is never closed, or a closer has no opener.",
        "波括弧・数式・環境が閉じられていないか、閉じる側だけがあります。",
    ),
    why=say(
        "TeX reports the fault where it gives up, often pages later. And the rest of the paragraph may be "
        "taken for a formula or an argument, so that its prose goes unchecked.",
        "TeX は処理を続けられなくなった位置でエラーを出すため、原因から何ページも離れることがあります。"
        "また、段落の残りが数式や引数とみなされ、文章が検査されないことがあります。",
    ),
    how_to_fix=say(
        "Add the missing closer, or remove the stray one. To print the sign, type `\\{`, `\\}` or `\\$`.",
        "足りない側を補うか、余分な側を削除してください。記号そのものは `\\{`、`\\}`、`\\$` と書きます。",
    ),
    leaves_alone=(
        "Groups and environments that close in a later paragraph or another file; comments, verbatim text "
        "and dead branches; `.sty` and `.cls` files; the `document` that a file named as a preamble or a header "
        "opens. An environment of which a macro or an undecided "
        "conditional holds one half. Braces where `\\bgroup` stands alone, and braces and formulas after a "
        "`\\catcode` that changes their signs, or in an unknown environment. More than three faults, or an "
        "environment that holds `\\end{document}`, make one warning by default. A group left open that is no "
        "command's argument is a warning. A blank line in a drawing or a box within a displayed formula."
    ),
    sources=(
        Source(
            "TeX's own errors, such as “Runaway argument” and “Missing $ inserted”",
            "Groups, formulas and environments must close, in the reverse order of their opening.",
        ),
    ),
    severity="error",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(milder_if_unreachable(judge, in_full=judge_in_full),),
    trigger=Trigger(kinds=("opens", "closes", "unclosed")),
    examples=(
        Example("The tide was \\emph⟦{⟧very high.\n\nIt fell by noon.", format="latex"),
        Example("The height ⟦$⟧h depends on $t$.", format="latex"),
        Example("⟦\\begin{itemize}⟧\n\\item Read the gauge.\n\\end{enumerate}", format="latex"),
        Example("潮位は\\textbf{毎日}⟦}⟧記録する。", format="latex"),
        Example(
            "{\\small The tide rose.\n\nIt fell, as $\\left\\{ h \\right.$ and \\verb|{| show.}",
            format="latex",
        ),
    ),
)
