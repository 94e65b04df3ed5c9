"""List the venues, genres, styles and levels, or show what one of them sets."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from deskcheck.api.presets import describe_preset, list_presets
from deskcheck.api.values import ja, say
from deskcheck.cli.arguments import add_format
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import Painter, harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id", nargs="?", metavar="ID", help="a venue, family, genre, style, level or preset file"
    )
    add_format(parser)


def run(arguments: Namespace) -> int:
    found = list_presets() if arguments.id is None else describe_preset(arguments.id)
    if arguments.format == "json":
        write_json(found, sys.stdout)
    elif arguments.id is None:
        _print_list(found)
    else:
        show("\n".join(map(harmless, _figures_page(found) if "figures" in found else _changes_page(found))))
    return FINE


def _print_list(groups: dict[str, list[dict[str, Any]]]) -> None:
    paint = Painter(sys.stdout)
    for title, members in groups.items():
        show(paint("bold", title))
        width = max(len(each["id"]) for each in members)
        for each in members:
            kinds = f": {', '.join(each['kinds'])}" if each.get("kinds") else ""
            turned = ", ".join(f"{len(each[way])} {way}" for way in ("off", "on") if each.get(way))
            show(
                f"  {each['id']:{width}}  {said(each['name'])}{kinds}"
                + (said(say(f" (rules: {turned})", f"（ルール: {turned}）")) if turned else "")
            )
        show()
    show(
        said(
            say(
                "`deskcheck presets ID` shows a venue's figures and their sources, or what another preset changes.",
                "`deskcheck presets ID` で、投稿先の規定値とその出典や、"
                "ほかのプリセットが変える内容を表示します。",
            )
        )
    )


def _figures_page(venue: dict[str, Any]) -> list[str]:
    figures = venue["figures"]
    sources = list({repr(each["source"]): each["source"] for each in figures if each["source"]}.values())
    width = max((len(each["key"]) for each in figures), default=0)
    lines = [f"{venue['id']}  {venue['name']}".rstrip()]
    lines += (
        [said(say(f"extends {', '.join(venue['extends'])}", f"継承元: {', '.join(venue['extends'])}")), ""]
        if venue["extends"]
        else [""]
    )
    for each in figures:
        mark = sources.index(each["source"]) + 1 if each["source"] else said(say("no source", "出典なし"))
        lines.append(f"  {each['key']:{width}}  {each['value']}  [{mark}]")
    lines.append("")
    for number, source in enumerate(sources, 1):
        year = f", {source['year']}" if source["year"] else ""
        mark = said(say("Second-hand: ", "二次情報: ")) * source["second_hand"]
        lines.append(f"[{number}] {mark}{source['citation']}{year}")
    unchecked = venue["not_checked"]
    closing = (
        say(f"Not checked: {'; '.join(unchecked)}.", f"検査しない項目: {'、'.join(map(ja, unchecked))}"),
        say("The venue's own call has the last word.", "最終的には、投稿先の募集要項に従ってください。"),
    )
    return [*lines, "", *map(said, closing)]


def _changes_page(summary: dict[str, Any]) -> list[str]:
    changes = [f"{rule}: {key} = {v}" for rule, row in summary["changes"].items() for key, v in row.items()]
    lines = [f"{summary['id']}  {said(summary['name'])}"]
    sources = [" ".join(filter(None, source.values())) for source in summary.get("sources", ())]
    parts = {
        say("Turns off", "無効にするルール"): summary["off"],
        say("Turns on", "有効にするルール"): summary["on"],
        say("Changes", "変更する値"): changes,
        say("Sources", "出典"): sources,
    }
    for title, rows in parts.items():
        lines += ["", f"{said(title)}:", *(f"  {row}" for row in rows)] if rows else []
    unchanged = say("Every rule has its general defaults.", "どのルールも通常の既定値のままです。")
    return lines if lines[1:] else [*lines, "", said(unchanged)]
