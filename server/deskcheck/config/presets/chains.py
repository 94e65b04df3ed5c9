"""Follows `extends` from preset to preset, and merges what they say."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.config.layers import Choice
from deskcheck.config.loading import Loader
from deskcheck.config.presets import shipped
from deskcheck.config.presets.reading import Kind, Preset, read_preset
from deskcheck.config.presets.tables import given
from deskcheck.config.problems import PROFILE, Problem, Remarks, nearest, one_of, problem_at
from deskcheck.model import ja, say
from deskcheck.model.venues import PageFormat, TitleMark, Venue

MAX_PRESETS = 4
# They describe one preset, not those that extend it.
_NOT_INHERITED = ("url",)
_AS_GIVEN = {each.name for each in fields(Venue)} - {"year", "blind"}


class Chain(NamedTuple):
    # Weakest first.
    presets: list[Preset]
    problems: list[tuple[Path, Problem]]

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for preset in self.presets:
            aliases = (*values.get("aliases", ()), *(preset.values.get("aliases") or ()))
            is_venue = (preset.values.get("type") or values.get("type", "venue")) == "venue"
            # In paperlint a venue's name is one of its aliases. Ours list theirs in full.
            if not preset.shipped and is_venue and preset.values.get("name"):
                aliases += (preset.values["name"],)
            values = {key: value for key, value in values.items() if key not in _NOT_INHERITED}
            if not preset.shipped and "format.exempt_sections" in preset.values:
                # A user's list says in full what is exempt.
                values.pop("format.exempt_closing_sections", None)
            values |= {**preset.values, "aliases": tuple(dict.fromkeys(aliases))}
        return given(values)

    @property
    def kinds(self) -> dict[str, Kind]:
        return _within("kinds", self.values)

    def in_force(self, kind: Kind | None, *, final: bool) -> dict[str, Any]:
        """The values for one version of one kind of paper."""
        values = self.values
        # What a kind asks of a paper under review gives way once that paper is accepted.
        layers = [kind.demands if kind else {}, _within("final", values) if final else {}]
        for layer in layers[::-1] if kind and kind.final else layers:
            values |= layer
        return given(values)

    def venue(self, kind_name: str | None = None, *, accepted: bool = False) -> Venue:
        kinds = self.kinds
        kind = kinds.get(kind_name or "")
        final = accepted or bool(kind and kind.final)
        values = self.in_force(kind, final=final)
        parent = values.get("parent")
        host = shipped.find_shipped(parent) if parent else None
        parent_names = shipped.names_by_id()[host.stem] if host else (parent,) if parent else ()
        known = dict.fromkeys(name for names in shipped.names_by_id().values() for name in names)
        years = (p.values.get("year") or shipped.series_and_year(p.path.stem)[1] for p in self.presets[::-1])
        page_format = _within("format", values)
        own = (*values["aliases"], *parent_names)
        return Venue(
            id=self.presets[-1].id,
            year=next(filter(None, years), None),
            parent_names=parent_names,
            other_names=tuple(name for name in known if name not in own),
            blind=values.get("blind", False) and not final,
            final=final,
            templates=values.get("template", ()),
            styles=values.get("template_style", ()),
            other_title_marks=_title_marks(kinds, but=kind_name) if kind else (),
            format=PageFormat(
                **{f.name: page_format[f.name] for f in fields(PageFormat) if f.name in page_format}
            ),
            kind=kind_name if kind else None,
            limit=kind.limit if kind and any(each is not None for each in kind.limit) else None,
            **{key: value for key, value in values.items() if key in _AS_GIVEN},
        )


def follow(start: Choice, loader: Loader) -> Chain:
    found: list[Preset] = []
    problems = []
    link: Choice | None = start
    while link and link.name:
        path = _locate(link.name, link.path.parent, loader)
        if path is None:
            problems.append(profile_problem(link, *_why_not_found(link.name)))
            break
        paths = [preset.path for preset in found]
        if path in paths:
            circle = found[paths.index(path) :]
            # The same place from wherever the circle is entered.
            first = min(circle, key=lambda preset: preset.path)
            message = say(
                f'"{first.id}" ends up extending itself. Remove one "extends".',
                f"「{first.id}」の継承が循環しています。「extends」を1つ削除してください。",
            )
            problems.append(profile_problem(first.extends or link, message))
            break
        found.append(_load(path, loader))
        link = found[-1].extends
    # How we divide our own presets is not the user's concern.
    length = sum(not (preset.shipped and preset.values.get("type") == "base") for preset in found)
    if length > MAX_PRESETS and found[0].extends:
        message = say(
            f"This makes a chain of {length} presets, and at most {MAX_PRESETS} are allowed.",
            f"プリセットの継承が{length}段になります。上限は{MAX_PRESETS}段です。",
        )
        problems.append(profile_problem(found[0].extends, message))
    return Chain(found[::-1], problems)


def shipped_chain(preset_id: str, loader: Loader) -> Chain:
    return follow(Choice(preset_id, Path(), (0, 0)), loader)


def chain_at(path: Path, loader: Loader) -> Chain:
    return follow(Choice(f"./{path.name}", path, (0, 0)), loader)


def remarks_on_preset(path: Path, loader: Loader) -> Remarks:
    chain = chain_at(path, loader)
    own = chain.presets[-1]
    problems = [problem._replace(rule=PROFILE) for problem in own.remarks.problems]
    if not own.remarks.broken:
        problems += [problem for where, problem in chain.problems if where == path]
    return own.remarks._replace(problems=tuple(problems))


def profile_problem(at: Choice, message: str, suggestion: str | None = None) -> tuple[Path, Problem]:
    return at.path, problem_at(at.span, message, suggestion)._replace(rule=PROFILE)


def _within(group: str, values: dict[str, Any]) -> dict[str, Any]:
    prefix = f"{group}."
    return {key.removeprefix(prefix): value for key, value in values.items() if key.startswith(prefix)}


def _title_marks(kinds: dict[str, Kind], but: str | None) -> tuple[TitleMark, ...]:
    marks = (
        TitleMark(name, kind.demands.get("title_prefix") or "", kind.demands.get("title_suffix") or "")
        for name, kind in kinds.items()
    )
    return tuple(mark for mark in marks if mark.kind != but and (mark.prefix or mark.suffix))


def _is_path(name: str) -> bool:
    return "/" in name or "\\" in name or name.lower().endswith((".json", ".jsonc"))


def _locate(name: str, folder: Path, loader: Loader) -> Path | None:
    if not _is_path(name):
        return shipped.find_shipped(name)
    path = loader.files.locate(folder / name.replace("\\", "/"))
    return path if loader.finds(path) else None


def _load(path: Path, loader: Loader) -> Preset:
    # A shipped preset never changes under a running process.
    known: Preset | None = loader.last_good.get((path, Preset))
    if known and known.shipped and path not in loader.unsaved:
        return known
    return loader.load(path, Preset, read_preset)


def _why_not_found(name: str) -> tuple[str, str | None]:
    if _is_path(name):
        return say(
            f'There is no preset file "{name}". The path starts from the folder of this file.',
            f"プリセットのファイル「{name}」がありません。パスの起点は、このファイルのあるフォルダーです。",
        ), None
    wanted = shipped.bare_id(name)
    series = shipped.series_and_year(wanted)[0]
    if editions := shipped.editions(series):
        return (
            say(
                f"There is no preset for that year. Use {one_of(editions)}, or a preset file that extends it.",
                f"その年のプリセットはありません。{ja(one_of(editions))}か、"
                "それを継承したプリセットのファイルを指定してください。",
            ),
            None,
        )
    ids: Sequence[str] = [
        *shipped.shipped(),
        *(shipped.series_and_year(each)[0] for each in shipped.shipped()),
    ]
    longer = (each for each in ids if each.startswith(f"{wanted}-"))
    if suggestion := nearest(wanted, ids) or next(longer, None):
        return say(
            f'Unknown venue "{name}".', f"「{name}」という投稿先はありません。"
        ), "paperlint:" * name.startswith("paperlint:") + suggestion
    return say(
        f'Unknown venue "{name}". `deskcheck presets` lists them all.',
        f"「{name}」という投稿先はありません。`deskcheck presets` で一覧を表示できます。",
    ), None
