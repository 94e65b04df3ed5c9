from collections.abc import Iterator

from deskcheck.model import CannotCheck, Context, Example, Manuscript, OnManuscript, Rule, Verdict, ja, say
from deskcheck_rules.pdf.built import is_paper
from deskcheck_rules.sources import PAPERLINT


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    settings = context.settings
    expects_venue = settings.venue is not None or manuscript.exists(
        manuscript.root.with_name("paperlint.json")
    )
    if not expects_venue or not is_paper(manuscript) or not manuscript.whole:
        return
    if settings.venue is None:
        yield Verdict(
            None,
            say(
                "No PDF was checked: no venue is in force. Name one with `extends` in paperlint.json.",
                "投稿先が決まっていないため、PDF を検査していません。"
                "paperlint.json の `extends` で指定してください。",
            ),
        )
        return
    build = manuscript.build(settings)
    if build.state == "pending":
        raise CannotCheck(build.problem)
    if build.state == "missing":
        yield Verdict(
            None,
            say(
                f"No PDF was checked against {settings.venue.id}: {build.problem}. "
                "Build the paper, or set `pdf` to where your build puts it.",
                f"{settings.venue.id} の規定に沿った PDF の検査ができていません。{ja(build.problem)}。"
                "ビルドするか、PDF の出力先を `pdf` に設定してください。",
            ),
        )


_CONFIG = 'venue = "aidc-2026"\nkind = "regular"\n'
_BODY = "\n\\begin{document}\nText.\n\\end{document}\n"

RULE = Rule(
    id="pdf/measured",
    summary=say(
        "A venue is named, but there is no PDF to check.",
        "投稿先が指定されていますが、検査する PDF がありません。",
    ),
    why=say(
        "The page limit, the fonts and much of anonymity can be checked only in the PDF. No finding is not a pass.",
        "ページ数やフォント、匿名性の多くは PDF でしか検査できません。指摘がなくても、"
        "合格したことにはなりません。",
    ),
    how_to_fix=say(
        "Build the paper as you always do. The PDF is looked for beside the root file and in `build/`, `out/` "
        "and `_build/`; set `pdf` if it is elsewhere.",
        "いつもどおりビルドしてください。PDF はルートファイルと同じフォルダーと `build/`、"
        "`out/`、`_build/` から探します。ほかの場所にある場合は `pdf` に設定してください。",
    ),
    leaves_alone=(
        "Documents without a venue, unless a `paperlint.json` lies beside them. Figures, slides and letters that "
        "share a paper's settings."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    formats=("latex", "typst"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    examples=(
        Example(
            "⟦\\documentclass{article}⟧" + _BODY, format="latex", config=_CONFIG, note="It was never built."
        ),
        Example(
            "\\documentclass{article}" + _BODY,
            format="latex",
            config=_CONFIG,
            built=True,
            note="It was built.",
        ),
    ),
)
