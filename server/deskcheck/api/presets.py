"""The venues, genres, styles and levels, as `deskcheck presets --format json` gives them."""

import json
from pathlib import Path
from typing import Any

from deskcheck.api.genres import LEVEL_NAMES, genre_summary, level_summary, style_summary
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.genres import genres
from deskcheck.config.layers import Choice
from deskcheck.config.loading import Loader
from deskcheck.config.presets.chains import Chain, follow, shipped_chain
from deskcheck.config.presets.figures import figures, not_checked
from deskcheck.config.presets.guessing import Preamble, fit
from deskcheck.config.presets.reading import Origin
from deskcheck.config.presets.shipped import find_shipped, series_and_year, shipped
from deskcheck.config.problems import nearest, one_of
from deskcheck.config.styles import styles
from deskcheck.formats.lines import Lines
from deskcheck.model import did_you_mean, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import Files, UnreadableError


def chain_named(name: str, loader: Loader) -> Chain:
    """A preset as it is typed on the command line."""
    if not name.strip():
        raise DeskcheckError(
            say(
                "the venue's name is empty. `deskcheck presets` lists them all.",
                "投稿先の名前が空です。`deskcheck presets` で一覧を表示できます。",
            )
        )
    chain = follow(Choice(name, Path.cwd() / "-", (0, 0)), loader)
    own = [(each.path, problem) for each in chain.presets for problem in each.remarks.problems]
    for path, problem in (*chain.problems, *own):
        try:
            place = f"{path.name}:{Lines(loader.files.text(path)).line_of(problem.start) + 1}: "
        except UnreadableError:
            place = ""
        english = problem.message.replace("the folder of this file", "the present folder", not place)
        japanese = ja(problem.message).replace("このファイルのあるフォルダー", "現在のフォルダー", not place)
        raise DeskcheckError(say(place + english, place + japanese))
    return chain


def list_presets() -> dict[str, list[dict[str, Any]]]:
    loader = Loader(Files(), builtin_rules())
    summaries = [_summary(shipped_chain(each, loader)) for each in shipped()]
    return {
        "venues": [each for each in summaries if each["type"] == "venue"],
        "families": [each for each in summaries if each["type"] == "family"],
        "genres": [genre_summary(genre) for genre in genres()],
        "styles": [style_summary(style) for style in styles()],
        "levels": [level_summary(level) for level in LEVEL_NAMES],
    }


def describe_preset(name: str) -> dict[str, Any]:
    """A venue or a family has "figures"; any other preset has "changes"."""
    if level := next((level for level in LEVEL_NAMES if level == name), None):
        return level_summary(level)
    if name in genres() or name in styles():
        return style_summary(name) if name in styles() else genre_summary(name)
    _refuse_near_miss(name)
    chain = chain_named(name, Loader(Files(), builtin_rules()))
    rows = [
        {"key": each.key, "value": each.value, "preset": each.preset, "source": _as_json(each.origin)}
        for each in figures(chain)
    ]
    return {**_summary(chain), "figures": rows, "not_checked": not_checked(chain)}


def venue_choices(preamble: Preamble | None = None) -> list[dict[str, Any]]:
    """Those of the paper's own style first; otherwise venues, then the families of templates."""
    loader = Loader(Files(), builtin_rules())
    chains = [shipped_chain(preset_id, loader) for preset_id in shipped()]
    venues = [(chain.venue(), chain) for chain in chains]
    ranked = [(fit(chain, preamble) if preamble else 0, venue, chain) for venue, chain in venues]
    ranked.sort(key=lambda each: (-each[0], each[1].type != "venue"))
    return [
        {"id": venue.id, "name": venue.name or venue.id, "kinds": list(chain.kinds), "fits": rank > 0}
        for rank, venue, chain in ranked
        if venue.type != "base"
    ]


def own_preset(pages: int, *, counts_references: bool, is_blind: bool) -> str:
    """The text of a preset for a venue that deskcheck does not know."""
    limit = f'"pages_max": {pages}' if counts_references else f'"body_pages_max": {pages}'
    ending = "" if counts_references else '    "body_ends_at": "references",\n'
    return (
        "// What the venue asks of a paper. `deskcheck presets ./FILE` lists what could be added.\n"
        f'{{\n  "type": "venue",\n  "blind": {json.dumps(is_blind)},\n'
        f'  "format": {{\n{ending}    "kinds": {{"paper": {{{limit}}}}}\n  }}\n}}\n'
    )


def require_venue(venue: str, kind: str) -> None:
    preset = find_shipped(venue)
    known = [each for each in venue_choices() if preset and each["id"] == preset.stem]
    if not known:
        raise DeskcheckError(
            say(
                f'Unknown venue "{venue}". `deskcheck presets` lists them all.',
                f"「{venue}」という投稿先はありません。`deskcheck presets` で一覧を表示できます。",
            )
        )
    kinds = known[0]["kinds"]
    if kind and kind not in kinds:
        advice = (
            say(f"Use {one_of(kinds)}.", f"{ja(one_of(kinds))}を指定してください。")
            if kinds
            else say("It has no kinds.", "この投稿先に種別はありません。")
        )
        raise DeskcheckError(
            say(
                f'{venue} has no kind "{kind}". {advice}',
                f"{venue} に「{kind}」という種別はありません。{ja(advice)}",
            )
        )


def _refuse_near_miss(name: str) -> None:
    """A name that is nearest to a genre, a style or a level is not an unknown venue."""
    if find_shipped(name) or Path(name).suffix:
        return
    venues = [*shipped(), *(series_and_year(each)[0] for each in shipped())]
    meant = nearest(name, [*venues, *genres(), *styles(), *LEVEL_NAMES])
    if meant and meant not in venues and not Path(name).is_file():
        raise DeskcheckError(
            did_you_mean(
                say(f'Unknown preset "{name}".', f"「{name}」というプリセットはありません。"),
                meant,
                is_typed=True,
            )
        )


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
