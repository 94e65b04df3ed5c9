"""A preset's figures in words, each with its source, and what it gives no figure for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from deskcheck.config.presets.chains import Chain
from deskcheck.config.presets.reading import Kind, Origin, Preset
from deskcheck.model import say
from deskcheck.model.venues import Anchor, FrontMatterItem, PageSize, RequiredSection, Template, Venue

_NOT_FIGURES = ("type", "name", "url", "year", "aliases", "parent", "workshop")
# "no" would read as if the venue did not mind.
_LINE_NUMBERS = {True: "required", False: "forbidden"}
# What is not checked unless a key that starts like this is set.
_NEEDS = {
    say("the document class", "文書クラス"): "template",
    say("anonymity", "匿名性"): "blind",
    say("required sections", "必須の節"): "required_sections",
    say("the page size", "用紙サイズ"): "format.page_w_in",
    say("the number of columns", "段数"): "format.columns",
    say("the body's font size", "本文の文字サイズ"): "format.body_pt",
    say("the references' font size", "参考文献の文字サイズ"): "format.ref_pt_min",
    say("the typeface", "書体"): "format.fonts_text",
    say("register bands", "文体の指標の範囲"): "anchors",
}


class Figure(NamedTuple):
    key: str
    value: str
    # The preset in the chain that sets it.
    preset: str
    origin: Origin | None


def figures(chain: Chain, venue: Venue | None = None) -> Iterator[Figure]:
    """All that the presets say, or only what holds for the venue's kind and version."""
    stated = chain.values
    values = chain.in_force(chain.kinds.get(venue.kind or ""), final=venue.final) if venue else stated
    for key, value in sorted(values.items(), key=lambda item: item[0].rpartition(".")[0]):
        if key not in _NOT_FIGURES:
            places = (key, f"final.{key}") if venue and venue.final else (key,)
            place = next((at for at in places if stated.get(at) == value), f"kinds.{venue and venue.kind}")
            preset = next(each for each in reversed(chain.presets) if place in each.values)
            words = _LINE_NUMBERS[value] if key.endswith("line_numbers") else _in_words(value)
            yield Figure(key, words, preset.id, _origin(preset, f"{place}.{key}", place))
            if isinstance(value, Kind) and not venue:
                for name, each in value.demands.items():
                    own = f"{key}.{name}"
                    yield Figure(own, _in_words(each), preset.id, _origin(preset, own, key))
    changes = {name: (change, each) for each in chain.presets for name, change in each.layer.rules.items()}
    for name, (change, preset) in changes.items():
        state = (change.severity or "on") if change.on else "off"
        yield Figure(f"rules.{name}", state, preset.id, _origin(preset, "rules"))


def not_checked(chain: Chain) -> list[str]:
    values = chain.values
    limited = any(any(kind.limit) for kind in chain.kinds.values())
    absent = [what for what, key in _NEEDS.items() if not values.get(key)]
    bounded = any(key.startswith(("format.margin_", "format.textblock_")) for key in values)
    return [
        *([] if limited else [say("the page limit", "ページ数の上限")]),
        *absent,
        *([] if bounded else [say("the margins", "余白")]),
    ]


def _origin(preset: Preset, *keys: str) -> Origin | None:
    naming = (each for key in keys for each in preset.origins if key in each.covers)
    return next(naming, None) or next((each for each in preset.origins if not each.covers), None)


def _in_words(value: Any) -> str:
    match value:
        case Template(name, options):
            return f"{name} [{', '.join(options)}]" if options else name
        case RequiredSection(title, position):
            return f'"{title}" ({position})' if position else f'"{title}"'
        case FrontMatterItem():
            return value.name + f" (over {value.over_pages} pages)" * bool(value.over_pages)
        case PageSize(width, height):
            return f"{width:g} x {height:g}"
        case Anchor():
            return value.paper
        case Kind(limit, final):
            parts = [f"{limit.body_pages_max} pages of body"] if limit.body_pages_max else []
            if parts or limit.ref_pages_max is not None:
                parts.append(f"{'any' if limit.ref_pages_max is None else limit.ref_pages_max} of references")
            if limit.pages_max:
                parts.append(f"{limit.pages_max} pages in all")
            return (", ".join(parts) or "no limit") + "; final version" * final
        case (Template(), *_):
            return " or ".join(map(_in_words, value))
        case None:
            return "none"
        case tuple():
            return ", ".join(map(_in_words, value)) or "none"
        case bool():
            return "yes" if value else "no"
    return str(value)
