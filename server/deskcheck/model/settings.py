"""The settings in force for one file, after presets, config files and flags are merged."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deskcheck.language.scripts import Language
from deskcheck.model.findings import CannotCheck, Severity
from deskcheck.model.messages import Message, say
from deskcheck.records import field, record

if TYPE_CHECKING:
    from deskcheck.model.deep import Models
    from deskcheck.model.glossary import Term
    from deskcheck.model.house import HouseRule
    from deskcheck.model.venues import Venue

_NOT_DEEP = say(
    "it needs the local models: pass --deep, or turn on `deep` in the editor's settings",
    "ローカルモデルが必要です。--deep を付けるか、エディターの設定で `deep` を有効にしてください",
)


@record(frozen=True)
class RuleSetting:
    severity: Severity
    # Every option of the rule, with its default where nothing set it.
    options: Mapping[str, Any]
    # A config file or `--select` names it, so it is not merely on by default.
    asked_for: bool = False
    # See `Context`.
    in_full: bool = False
    # A config file or a preset gives the severity.
    has_set_severity: bool = False


class Allowance(NamedTuple):
    """An entry of `allow`. It has a text or a pattern."""

    text: str
    pattern: str
    reason: str
    # None named: all rules.
    rules: tuple[str, ...]
    # Where it is written.
    path: Path
    line: int


@record(frozen=True, eq=False)
class Settings:
    """The config layer hands out one object while nothing changes, so results are cached by identity."""

    genre: str
    language: Language
    # The rules that are on.
    rules: Mapping[str, RuleSetting]
    prefer: Mapping[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    venue: "Venue | None" = None
    # What would give the authors away.
    identity: tuple[str, ...] = ()
    # None: wherever the build puts it.
    pdf: Path | None = None
    # For a key of `prefer`, the kinds of place where it applies; "~" before one means where it does not.
    prefer_scopes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    terms: tuple[str, ...] = ()
    consistent: tuple[tuple[str, ...], ...] = ()
    jargon: tuple[str, ...] = ()
    required_sections: tuple[str, ...] = ()
    allow: tuple[Allowance, ...] = ()
    message_language: Language = "en"
    # Those in force for the file, and all of its project's: also the revoked, the off and the out of scope.
    house_rules: "tuple[HouseRule, ...]" = ()
    known_house_rules: "tuple[HouseRule, ...]" = ()
    glossary: "tuple[Term, ...]" = ()
    # The name of the mode in force.
    mode: str | None = None
    # The front matter's `about`, which may name an author, a work or a year for the glossary.
    about: str = ""
    # The project's additions to the dictionary.
    words: tuple[str, ...] = ()
    # Or why they are missing. None: the user has not asked for them.
    models: "Models | Message | None" = None
    # The project has a chaff.yaml. Where chaff draws a rule's line elsewhere than we do, its line holds.
    follows_chaff: bool = False

    def in_genre(self, *genres: str) -> bool:
        """Whether the genre is one of these, each a genre ("blog/tech") or a group ("blog")."""
        return genre_is_in(self.genre, genres)


def genre_is_in(genre: str, genres: Sequence[str]) -> bool:
    return genre in genres or genre.partition("/")[0] in genres


@record(frozen=True, eq=False)
class Context:
    """What a rule is given besides the text."""

    options: Mapping[str, Any]
    settings: Settings
    # The project wants all that is true, and not only what most authors would mend: it names the rule, or is
    # strict, or has the config file of chaff or paperlint.
    in_full: bool = True

    @property
    def models(self) -> "Models":
        """Raises `CannotCheck` unless the user has turned the deep read on."""
        models = self.settings.models
        if models is None or isinstance(models, Message):
            raise CannotCheck(models or _NOT_DEEP)
        return models
