"""What `deskcheck presets` prints."""

import sys
from pathlib import Path
from typing import Any

from deskcheck.catalogue.registry import builtin_rules
from deskcheck.cli.genre_pages import LEVEL_NAMES, genre_summary, level_summary, page, style_summary
from deskcheck.cli.status import CommandError
from deskcheck.cli.terminal import Painter, harmless, write_json
from deskcheck.config.entries import nearest
from deskcheck.config.genres import genres
from deskcheck.config.loading import Loader
from deskcheck.config.presets.chains import Chain, follow, shipped_chain
from deskcheck.config.presets.figures import figures, not_checked
from deskcheck.config.presets.reading import Origin
from deskcheck.config.presets.shipped import find_shipped, series_and_year, shipped
from deskcheck.config.project import Choice
from deskcheck.config.styles import styles
from deskcheck.formats.lines import Lines
from deskcheck.project.files import Files, UnreadableError


def chain_named(name: str, loader: Loader) -> Chain:
    """A preset as it is typed on the command line."""
    if not name.strip():
        raise CommandError("the venue's name is empty. `deskcheck presets` lists them all.")
    chain = follow(Choice(name, Path.cwd() / "-", (0, 0)), loader)
    own = [(each.path, problem) for each in chain.presets for problem in each.remarks.problems]
    for path, problem in (*chain.problems, *own):
        try:
            place = f"{path.name}:{Lines(loader.files.text(path)).line_of(problem.start) + 1}: "
        except UnreadableError:
            place = ""
        raise CommandError(
            place + problem.message.replace("the folder of this file", "the present folder", not place)
        )
    return chain


def list_all(*, as_json: bool) -> None:
    loader = Loader(Files(), builtin_rules())
    summaries = [_summary(shipped_chain(each, loader)) for each in shipped()]
    groups = {
        "venues": [each for each in summaries if each["type"] == "venue"],
        "families": [each for each in summaries if each["type"] == "family"],
        "genres": [genre_summary(genre) for genre in genres()],
        "styles": [style_summary(style) for style in styles()],
        "levels": [level_summary(level) for level in LEVEL_NAMES],
    }
    if as_json:
        write_json(groups, sys.stdout)
        return
    paint = Painter(sys.stdout)
    for title, members in groups.items():
        print(paint("bold", title))
        width = max(len(each["id"]) for each in members)
        for each in members:
            kinds = f": {', '.join(each['kinds'])}" if each.get("kinds") else ""
            turned = ", ".join(f"{len(each[way])} {way}" for way in ("off", "on") if each.get(way))
            print(
                f"  {each['id']:{width}}  {each['name']}{kinds}" + (f" (rules: {turned})" if turned else "")
            )
        print()
    print("`deskcheck presets ID` shows a venue's figures and their sources, or what another preset changes.")


def show(name: str, *, as_json: bool) -> None:
    level = next((level for level in LEVEL_NAMES if level == name), None)
    if level or name in genres() or name in styles():
        summarize = style_summary if name in styles() else genre_summary
        summary = level_summary(level) if level else summarize(name)
        if as_json:
            write_json(summary, sys.stdout)
        else:
            print("\n".join(page(summary)))
        return
    _refuse_near_miss(name)
    chain = chain_named(name, Loader(Files(), builtin_rules()))
    summary, found = _summary(chain), list(figures(chain))
    if as_json:
        rows = [
            {"key": each.key, "value": each.value, "preset": each.preset, "source": _as_json(each.origin)}
            for each in found
        ]
        write_json({**summary, "figures": rows, "not_checked": not_checked(chain)}, sys.stdout)
        return
    origins = list(dict.fromkeys(each.origin for each in found if each.origin))
    width = max((len(each.key) for each in found), default=0)
    lines = [f"{summary['id']}  {summary['name']}".rstrip()]
    lines += [f"extends {', '.join(summary['extends'])}", ""] if summary["extends"] else [""]
    for each in found:
        mark = origins.index(each.origin) + 1 if each.origin else "no source"
        lines.append(f"  {each.key:{width}}  {each.value}  [{mark}]")
    lines.append("")
    for number, origin in enumerate(origins, 1):
        year = f", {origin.year}" if origin.year else ""
        lines.append(f"[{number}] {'Second-hand: ' * origin.second_hand}{origin.citation}{year}")
    lines += ["", f"Not checked: {'; '.join(not_checked(chain))}.", "The venue's own call has the last word."]
    print("\n".join(map(harmless, lines)))


def _refuse_near_miss(name: str) -> None:
    """A name that is nearest to a genre, a style or a level is not an unknown venue."""
    if find_shipped(name) or Path(name).suffix:
        return
    venues = [*shipped(), *(series_and_year(each)[0] for each in shipped())]
    meant = nearest(name, [*venues, *genres(), *styles(), *LEVEL_NAMES])
    if meant and meant not in venues and not Path(name).is_file():
        raise CommandError(f'Unknown preset "{name}". Did you mean "{meant}"?')


def _summary(chain: Chain) -> dict[str, Any]:
    venue = chain.venue()
    return {
        "id": venue.id,
        "type": venue.type,
        "name": venue.name,
        "year": venue.year,
        "extends": [preset.id for preset in chain.presets[-2::-1]],
        "blind": venue.blind,
        "kinds": list(chain.kinds),
    }


def _as_json(origin: Origin | None) -> dict[str, Any] | None:
    return {key: value for key, value in origin._asdict().items() if key != "covers"} if origin else None
