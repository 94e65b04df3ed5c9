from collections.abc import Iterator

from deskcheck.model import (
    CannotCheck,
    Context,
    Example,
    Manuscript,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    ja,
    say,
)
from deskcheck_rules.pdf.built import is_paper
from deskcheck_rules.sources import PAPERLINT


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    settings = context.settings
    if settings.venue is None or not is_paper(manuscript) or not manuscript.whole:
        return
    build = manuscript.build(settings)
    if build.state in ("pending", "missing"):
        raise CannotCheck(build.problem)
    if build.facts is None:
        yield Verdict(
            None,
            say(
                f"{build.problem.rstrip('.')}. Nothing in it was checked; build it again.",
                f"{ja(build.problem)}。内容は検査していません。ビルドし直してください。",
            ),
        )
    elif build.stale:
        message = say(
            f"{build.name} is older than its sources: {build.stale}. Build it again.",
            f"{build.name} は原稿より古いものです（{ja(build.stale)}）。ビルドし直してください。",
        )
        # Typing is no fault.
        yield Verdict(None, message, at_most="info" if build.unsaved else "error")


_CONFIG = 'venue = "aidc-2026"\nkind = "regular"\n'
_BODY = "\n\\begin{document}\nText.\n\\end{document}\n"

RULE = Rule(
    id="pdf/fresh",
    summary=say(
        "The PDF is older than its sources, or cannot be read.", "PDF が原稿より古いか、読み込めません。"
    ),
    why=say(
        "The other rules judge the PDF that is there, which may not be the one that you will submit. "
        "A source has changed if its checksum differs from the one that latexmk recorded; without that record, "
        "if it is newer than the PDF. Unsaved edits count, at the severity `info`. "
        "A corrupt, cut-off or encrypted PDF is not judged.",
        "ほかのルールは手元の PDF を検査しますが、それが投稿する版とは限りません。"
        "原稿の変更は latexmk が記録したチェックサムで判定し、"
        "記録がなければ更新日時で判定します。未保存の編集も `info` として報告します。壊れた PDF、"
        "途中で切れた PDF、暗号化された PDF は検査しません。",
    ),
    how_to_fix=say(
        "Save, and build the paper again. Submit a PDF without a password.",
        "保存してからビルドし直してください。投稿する PDF にはパスワードをかけないでください。",
    ),
    leaves_alone=(
        "Documents without a venue. In the editor, a PDF that is being written: the last result stands. "
        "A missing PDF is reported by `pdf/measured`."
    ),
    sources=(PAPERLINT,),
    severity="error",
    formats=("latex", "typst"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("venue",)),
    examples=(
        Example(
            "⟦\\documentclass{article}⟧" + _BODY,
            format="latex",
            config=_CONFIG,
            files={"main.pdf": "Not a PDF."},
        ),
        Example(
            "\\documentclass{article}" + _BODY, format="latex", config=_CONFIG, built=True, note="Just built."
        ),
    ),
)
