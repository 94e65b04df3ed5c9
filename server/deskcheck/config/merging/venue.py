"""The venue that a project's config files choose between them."""

from collections.abc import Sequence
from pathlib import Path

from deskcheck.config.layers import Layer, strongest
from deskcheck.config.loading import Loader
from deskcheck.config.presets.chains import follow, profile_problem
from deskcheck.config.presets.reading import Preset
from deskcheck.config.presets.shipped import find_shipped
from deskcheck.config.problems import Problem, nearest, one_of
from deskcheck.config.project import ConfigFile, layers_of
from deskcheck.model import ja, say
from deskcheck.model.venues import Venue

_PAGE_LIMIT = "format/page-limit"


def editor_choice(editor: ConfigFile, configs: Sequence[ConfigFile]) -> list[ConfigFile]:
    """What is left of the editor's venue and kind under these files."""
    if not editor.names_venue_or_kind:
        return []
    venue = strongest(layer.venue for layer in layers_of(configs))
    if venue is None:
        # With its rules, since they must rank above those of the preset that it chose.
        return [editor]
    preset, own = find_shipped(venue.name or ""), editor.layers[-1]
    if own.venue and (preset is None or preset != find_shipped(own.venue.name or "")):
        # Its kind is one of another venue.
        return []
    return [ConfigFile(editor.path, layers=(Layer(kind=own.kind),))]


def choose_venue(
    configs: Sequence[ConfigFile], loader: Loader
) -> tuple[Venue | None, list[Preset], list[tuple[Path, Problem]]]:
    """`configs` and the presets come weakest first."""
    chooser = strongest(layer for layer in layers_of(configs) if layer.venue)
    if chooser is None or chooser.venue is None:
        return None, [], []
    chain = follow(chooser.venue, loader)
    if not chain.presets or not any(preset.values or not preset.remarks.broken for preset in chain.presets):
        return None, chain.presets, chain.problems
    kind = strongest(layer.kind for layer in layers_of(configs))
    kinds, venue_id = list(chain.kinds), chain.presets[-1].id
    name = kind.name if kind and kind.name else kinds[0] if len(kinds) == 1 else None
    venue = chain.venue(name, accepted=chooser.accepted)
    # A fault in the chain may be what hides the kind.
    if venue.kind or chain.problems or any(preset.remarks.broken for preset in chain.presets):
        return venue, chain.presets, chain.problems
    order = [config.path for config in configs]
    if kind and name:
        advice = (
            say(f"Use {one_of(kinds)}.", f"{ja(one_of(kinds))}を指定してください。")
            if kinds
            else say(
                "It has no kinds and no page limit, so remove this.",
                "論文の種別もページ数の上限もないため、この設定は削除してください。",
            )
        )
        message = say(
            f'{venue_id} has no kind "{name}". {advice}',
            f"{venue_id} に「{name}」という種別はありません。{ja(advice)}",
        )
        if order.index(kind.path) >= order.index(chooser.venue.path):
            return venue, chain.presets, [profile_problem(kind, message, nearest(name, kinds))]
        if kinds:
            # The kind may suit the other papers that share its file.
            message = say(
                f'{venue_id} has no kind "{name}", which {kind.path.name} sets. Set "kind" to {one_of(kinds)}.',
                f"{kind.path.name} が指定する種別「{name}」は、{venue_id} にはありません。"
                f"「kind」に{ja(one_of(kinds))}を指定してください。",
            )
            return venue, chain.presets, [profile_problem(chooser.venue, message)]
    if not kinds:
        return venue, chain.presets, []
    message = say(
        f'{venue_id} has several kinds of paper, so no page limit is checked. Set "kind" to {one_of(kinds)}.',
        f"{venue_id} には論文の種別が複数あるため、ページ数の上限を検査していません。"
        f"「kind」に{ja(one_of(kinds))}を指定してください。",
    )
    path, problem = profile_problem(chooser.venue, message)
    return venue, chain.presets, [(path, problem._replace(concerns=_PAGE_LIMIT))]
