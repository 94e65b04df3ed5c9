from collections.abc import Iterator

from deskcheck.model import Context, Example, Manuscript, Option, PdfFacts, Rule, Trigger, Venue, Verdict, say
from deskcheck_rules.pdf.built import on_pdf
from deskcheck_rules.sources import PAPERLINT


def judge(pdf: PdfFacts, venue: Venue, manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if pdf.last_columns is None or pdf.line_numbered:
        return
    left, right = pdf.last_columns
    if abs(left - right) > context.options["tolerance_pt"]:
        yield Verdict(
            None,
            say(
                f"The columns of the last page are uneven: {left:.0f} pt on the left and {right:.0f} pt on the right. "
                "Balance them.",
                f"最終ページの段の長さが不ぞろいです（左 {left:.0f} pt、右 {right:.0f} pt）。"
                "左右をそろえてください。",
            ),
        )


def _example(opening: str) -> Example:
    return Example(
        f"{opening}\n\\usepackage{{lipsum}}\n\\begin{{document}}\n\\lipsum[1-4]\n\\end{{document}}\n",
        format="latex",
        config='venue = "aidc-2026"\nkind = "regular"',
        built=True,
    )


RULE = Rule(
    id="pdf/last-page-balance",
    summary=say(
        "The two columns of the last page end far apart.", "最終ページの左右の段の長さが大きく違います。"
    ),
    why=say(
        "Some publishers send a final version back until its last columns are about as long as each other.",
        "最終ページの段の長さがそろうまで、最終稿を差し戻す出版社があります。",
    ),
    how_to_fix=say(
        "Load `flushend` or `pbalance`, or put `\\balance` in the last page's first column. In IEEEtran, "
        "`\\IEEEtriggeratref{N}` breaks the column before reference N.",
        "`flushend` か `pbalance` を読み込むか、"
        "最終ページの左の段に `\\balance` を置いてください。"
        "IEEEtran では `\\IEEEtriggeratref` で、指定した番号の文献の前で改段できます。",
    ),
    leaves_alone="One-column pages, a last page with only a few lines, and review copies with line numbers.",
    sources=(PAPERLINT,),
    severity="error",
    on_by_default=False,
    default_note="The presets of venues that ask for balanced columns turn it on.",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    options=(Option("tolerance_pt", 120, "By how many points the columns' heights may differ."),),
    checks=(on_pdf(judge),),
    trigger=Trigger(settings=("venue",)),
    examples=(
        _example("⟦\\documentclass[conference]{IEEEtran}⟧"),
        _example("\\documentclass[conference]{IEEEtran}\n\\usepackage{flushend}"),
    ),
)
