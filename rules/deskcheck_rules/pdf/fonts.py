from collections.abc import Iterator, Sequence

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

# One typeface goes by several names, which depend on the TeX engine and the font package.
_SAME_TYPEFACE = (
    ("nimbusrom", "texgyretermes", "times"),
    ("linlibertine", "linuxlibertine", "libertinusserif"),
    ("linbiolinum", "linuxbiolinum", "libertinussans"),
)
_MAX_NAMED = 5


def judge(pdf: PdfFacts, venue: Venue, manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if pdf.type3_fonts:
        yield Verdict(
            None,
            say(
                f"The PDF has Type 3 fonts ({_listed(pdf.type3_fonts)}), which publishers refuse. They come from "
                "bitmap fonts, or from plots: in Matplotlib, set pdf.fonttype to 42.",
                f"PDF に Type 3 フォント（{ja(_listed(pdf.type3_fonts))}）があり、出版社に受理されません。"
                "原因はビットマップフォントかグラフです。"
                "Matplotlib では pdf.fonttype を 42 にしてください。",
            ),
        )
    if pdf.unembedded_fonts:
        yield Verdict(
            None,
            say(
                f"The PDF does not embed {_listed(pdf.unembedded_fonts)}. Look for a figure that was saved without "
                "its fonts.",
                f"{ja(_listed(pdf.unembedded_fonts))} が PDF に埋め込まれていません。"
                "フォントを含めずに保存した図がないか確認してください。",
            ),
        )
    for part, wanted in (
        (say("text", "本文"), venue.format.fonts_text),
        (say("titles", "見出し"), venue.format.fonts_title),
    ):
        if wanted and not any(font.lower().startswith(_names_of(wanted)) for font in pdf.fonts):
            yield Verdict(
                None,
                say(
                    f"{venue.id} sets its {part} in {wanted}, which the PDF does not use; it has "
                    f"{_listed(pdf.fonts) or 'no fonts'}. Install the template's fonts, and load no others.",
                    f"{venue.id} の{ja(part)}の書体は {wanted} ですが、"
                    f"PDF では使われていません（使用フォント：{ja(_listed(pdf.fonts)) or 'なし'}）。"
                    "テンプレートのフォントをインストールし、ほかのフォントは読み込まないでください。",
                ),
            )
    if not venue.format.fonts_text:
        raise CannotCheck(
            say(
                f"the typeface was not checked: the preset {venue.id} names none",
                f"プリセット {venue.id} に書体の指定がないため、書体は検査していません",
            )
        )


def _names_of(font: str) -> tuple[str, ...]:
    name = font.lower()
    return next((names for names in _SAME_TYPEFACE if name.startswith(names)), (name,))


def _listed(fonts: Sequence[str]) -> str:
    named, more = ", ".join(fonts[:_MAX_NAMED]), len(fonts) - _MAX_NAMED
    return say(f"{named} and {more} more", f"{named} ほか {more} 件") if more > 0 else named


_CONFIG = 'venue = "aidc-2026"\nkind = "regular"\n'
_BODY = "\n\\begin{document}\nText.\n\\end{document}\n"

RULE = Rule(
    id="pdf/fonts",
    summary=say(
        "The PDF has a Type 3 or unembedded font, or lacks the template's typeface.",
        "PDF に Type 3 フォントか埋め込まれていないフォントがあるか、テンプレートの書体が使われていません。",
    ),
    why=say(
        "Publishers' checks refuse Type 3 and unembedded fonts. When the template's typeface is not installed, "
        "TeX takes another, and the page count changes with it.",
        "Type 3 フォントや埋め込まれていないフォントは、出版社の検査を通りません。"
        "テンプレートの書体がないと TeX は別の書体で代用し、ページ数も変わります。",
    ),
    how_to_fix=say(
        "Save figures with embedded TrueType or Type 1 fonts. Install the template's fonts, and remove packages "
        "that replace them.",
        "図は TrueType か Type 1 のフォントを埋め込んで保存してください。"
        "テンプレートのフォントをインストールし、それを置き換えるパッケージは外してください。",
    ),
    leaves_alone=(
        "Fonts that are listed but never drawn, further fonts beside the template's, and other cuts of the same "
        "typeface (Nimbus Roman, TeX Gyre Termes and Times are one)."
    ),
    sources=(PAPERLINT,),
    severity="error",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(on_pdf(judge),),
    trigger=Trigger(settings=("venue",)),
    examples=(
        Example(
            "⟦\\documentclass{article}⟧" + _BODY,
            format="latex",
            config=_CONFIG,
            built=True,
            note="Computer Modern, where the venue wants Times.",
        ),
        Example(
            "\\documentclass[conference,compsoc]{IEEEtran}" + _BODY,
            format="latex",
            config=_CONFIG,
            built=True,
        ),
    ),
)
