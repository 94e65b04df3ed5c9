"""Print what is measured in a PDF."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from deskcheck.api.pdfs import measure_pdf
from deskcheck.api.values import say, width
from deskcheck.cli.arguments import add_format
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import harmless, show, write_json

_LABELS = {
    "pages": say("Pages", "ページ数"),
    "page_width_pt": say("Page width (pt)", "ページの幅（pt）"),
    "page_height_pt": say("Page height (pt)", "ページの高さ（pt）"),
    "columns": say("Columns", "段数"),
    "body_pt": say("Body size (pt)", "本文の文字（pt）"),
    "ref_pt": say("Reference size (pt)", "参考文献の文字（pt）"),
    "references_page": say("References start on", "参考文献の開始ページ"),
    "body_pages": say("Body pages", "本文のページ"),
    "unclear": say("Not counted, since", "数えていない理由"),
    "line_numbered": say("Line numbers", "行番号"),
    "image_pages": say("Pages with images", "画像のあるページ"),
    "fonts": say("Fonts", "フォント"),
    "type3_fonts": say("Type 3 fonts", "Type 3 フォント"),
    "unembedded_fonts": say("Fonts not embedded", "未埋め込みのフォント"),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path, metavar="PDF")
    add_format(parser)


def run(arguments: Namespace) -> int:
    facts = measure_pdf(arguments.pdf)
    values = {key: getattr(facts, key) for key in _LABELS}
    if arguments.format == "json":
        sections = [{"title": each.title, "role": each.role, "pages": each.pages} for each in facts.sections]
        write_json({**values, "sections": sections}, sys.stdout)
        return FINE
    for key, value in values.items():
        if value or key != "unclear":
            label = said(_LABELS[key])
            show(f"{label}{' ' * (21 - width(label))}{harmless(said(_shown(value)))}")
    show(said(say("\nPage  Section", "\n頁    節")))
    for section in facts.sections:
        if section.title and not section.minor:
            role = "" if section.role == "text" else f" ({section.role})"
            show(f"{section.pages[0]:<6}{harmless(section.title)}{role}")
    return FINE


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return say("yes", "あり") if value else say("no", "なし")
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or say("none", "なし")
    if value is None:
        return say("not found", "見つかりません")
    return value if isinstance(value, str) else str(value)
