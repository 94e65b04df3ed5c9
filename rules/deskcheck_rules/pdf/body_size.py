from collections.abc import Iterator

from deskcheck.model import (
    CannotCheck,
    Context,
    Example,
    Manuscript,
    PdfFacts,
    Rule,
    Trigger,
    Venue,
    Verdict,
    ja,
    say,
)
from deskcheck_rules.pdf.built import on_pdf
from deskcheck_rules.sources import PAPERLINT


def judge(pdf: PdfFacts, venue: Venue, manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    wanted, tolerance = venue.format.body_pt, venue.format.body_pt_tol
    if wanted is None:
        raise CannotCheck(
            say(
                f"the preset gives no body font size for {venue.id}",
                f"プリセット {venue.id} に本文の文字サイズの指定がありません",
            )
        )
    if pdf.body_pt is None:
        yield Verdict(
            None,
            say(
                "The body font size could not be measured: the PDF holds no text that can be read.",
                "PDF に読み取れる文字がないため、本文の文字サイズを測れませんでした。",
            ),
        )
    elif abs(pdf.body_pt - wanted) > tolerance:
        yield Verdict(
            None,
            say(
                f"The body font size measures {pdf.body_pt:g} pt, and {venue.id} asks for "
                f"{wanted:g} ± {tolerance:g} pt. Check the class options, and any size command around the text.",
                f"本文の文字サイズは {pdf.body_pt:g} pt ですが、"
                f"{venue.id} の規定は {wanted:g} ± {tolerance:g} pt です。クラスオプションと、"
                "本文にかかるサイズ変更の命令を確認してください。",
            ),
        )


def judge_references(
    pdf: PdfFacts, venue: Venue, manuscript: Manuscript, context: Context
) -> Iterator[Verdict]:
    least, most, tolerance = venue.format.ref_pt_min, venue.format.ref_pt_max, venue.format.body_pt_tol
    if pdf.ref_pt is None:
        if pdf.unclear:
            raise CannotCheck(
                say(
                    f"the reference font size was not measured: {pdf.unclear}",
                    f"参考文献の文字サイズを計測できませんでした。{ja(pdf.unclear)}",
                )
            )
        return
    if least is None or most is None:
        raise CannotCheck(
            say(
                f"the preset gives no reference font size for {venue.id}",
                f"プリセット {venue.id} に参考文献の文字サイズの指定がありません",
            )
        )
    if not least - tolerance <= pdf.ref_pt <= most + tolerance:
        wanted = f"{least:g}" if least == most else say(f"{least:g} to {most:g}", f"{least:g}〜{most:g}")
        yield Verdict(
            None,
            say(
                f"The reference font size measures {pdf.ref_pt:g} pt, and {venue.id} asks for {wanted} pt. "
                "Remove what changes the bibliography's size.",
                f"参考文献の文字サイズは {pdf.ref_pt:g} pt ですが、"
                f"{venue.id} の規定は {ja(wanted)} pt です。サイズを変えている指定を削除してください。",
            ),
        )


def _example(opening: str, before_references: str = "") -> Example:
    return Example(
        f"{opening}\n\\begin{{document}}\nThe valve held for three days.\n{before_references}"
        "\\begin{thebibliography}{1}\n\\bibitem{a} A manual of valves.\n\\end{thebibliography}\n\\end{document}\n",
        format="latex",
        config='venue = "aidc-2026"\nkind = "regular"',
        built=True,
    )


RULE = Rule(
    id="pdf/body-size",
    summary=say(
        "The text or the references are set in another size than the venue's.",
        "本文または参考文献の文字サイズが、投稿先の規定と異なります。",
    ),
    why=say(
        "Shrinking the type is the usual way to squeeze a paper under its limit, and venues look for it. The size "
        "is measured in the PDF, so it is seen whichever command changed it.",
        "文字を小さくするのはページ数を詰める常套手段で、投稿先も確認しています。"
        "サイズは PDF で測るため、どの命令で変えても検出されます。",
    ),
    how_to_fix=say(
        "Remove the size option from `\\documentclass`, and any `\\small`, `\\fontsize` or `\\bibfont` that "
        "reaches the text or the bibliography. Then build again.",
        "`\\documentclass` のサイズ指定と、本文や参考文献に及ぶ `\\small`、`\\fontsize`、"
        "`\\bibfont` を削除し、ビルドし直してください。",
    ),
    leaves_alone=(
        "Captions, footnotes, tables, the title and the appendix. A difference within the preset's `body_pt_tol`, "
        "half a point unless set: TeX's 10 pt measures 9.96 pt in a PDF."
    ),
    sources=(PAPERLINT,),
    severity="error",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(on_pdf(judge), on_pdf(judge_references)),
    trigger=Trigger(settings=("venue",)),
    examples=(
        _example("⟦\\documentclass[9pt,conference,compsoc]{IEEEtran}⟧"),
        _example("⟦\\documentclass[conference,compsoc]{IEEEtran}⟧", "\\let\\footnotesize\\scriptsize\n"),
        _example("\\documentclass[conference,compsoc]{IEEEtran}"),
    ),
)
