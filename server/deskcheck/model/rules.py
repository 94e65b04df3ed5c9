"""A rule: its logic and all that is said about it, in one place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from deskcheck.language.scripts import Language
from deskcheck.model.blocks import Block
from deskcheck.model.findings import Finding, Severity
from deskcheck.model.formats import Format
from deskcheck.model.manuscript import Manuscript, Verdict
from deskcheck.model.passages import Passage
from deskcheck.model.revisions import OnRewording
from deskcheck.model.settings import Context
from deskcheck.model.triggers import Trigger
from deskcheck.records import field, record

if TYPE_CHECKING:
    from deskcheck.model.citations import Work
    from deskcheck.model.house import HouseRule
    from deskcheck.model.offers import Offer

Level = Literal["strict", "normal", "relaxed"]
LEVELS: tuple[Level, ...] = ("strict", "normal", "relaxed")
PROSE_FORMATS: tuple[str, ...] = ("latex", "markdown", "text")


class Source(NamedTuple):
    """The authority behind a rule."""

    citation: str
    # What it says that bears on our rules, in our words.
    says: str = ""
    url: str = ""

    @property
    def is_authority(self) -> bool:
        return not self.citation.startswith("A convention")


class Levels(NamedTuple):
    strict: float
    normal: float
    relaxed: float


@record(frozen=True)
class Option:
    name: str
    # A `Levels` makes it a limit: "strict", "normal" and "relaxed" choose from it; a bare number sets it.
    default: Any
    about: str
    # Other defaults, by genre ("blog/essay") or group ("blog").
    by_genre: Mapping[str, Any] = field(default_factory=dict)
    choices: tuple[str, ...] = ()
    # Of a rule's limits, a bare number sets the first that is for the file's language or for any.
    language: Language | None = None

    def default_in(self, genre: str) -> Any:
        return self.by_genre.get(genre, self.by_genre.get(genre.partition("/")[0], self.default))


def min_findings(strict: int, normal: int, relaxed: int) -> Option:
    """The engine applies this option."""
    about = "A file with fewer findings of this rule shows none."
    return Option("min_findings", Levels(strict, normal, relaxed), about)


@record(frozen=True)
class Example:
    """Runs as a test. The ranges that must be reported stand between ⟦ and ⟧; with none, it must be silent."""

    text: str
    # The text after `--fix`, where that changes it.
    fixed: str | None = None
    # None: plain prose, tried in LaTeX and in Markdown. LaTeX without \documentclass gets a document around it.
    format: str | None = None
    # The deskcheck.toml beside it.
    config: str = ""
    # Other files beside it, which may hold ⟦ranges⟧ too.
    files: Mapping[str, str] = field(default_factory=dict)
    note: str = ""
    # It is compiled with pdflatex first.
    built: bool = False
    # For a rule of the guard: the text before it was reworded.
    before: str | None = None
    # The text after the first suggestion of each finding.
    suggested: str | None = None
    # For a rule that is online: all that the citation services know.
    works: "tuple[Work, ...]" = ()


class OnBlock(NamedTuple):
    """Sees one block of prose, and runs again when that block changes."""

    run: Callable[[Block, Context], Iterable[Finding]]
    # For work that is quicker in bulk. Where no edit can come between, it first gets all of a file's blocks.
    prepare: Callable[[Sequence[Block], Context], object] | None = None


class OnSource(NamedTuple):
    """Sees one passage's source and facts: for rules about markup."""

    run: Callable[[Passage, Context], Iterable[Finding]]


class OnManuscript(NamedTuple):
    """Judges what was gathered from the whole manuscript, and runs again when that changes."""

    run: Callable[[Manuscript, Context], Iterable[Verdict]]


Check = OnBlock | OnSource | OnManuscript | OnRewording


@record(frozen=True, eq=False, kw_only=True)
class Rule:
    """The texts are Markdown."""

    id: str
    summary: str
    why: str
    how_to_fix: str
    leaves_alone: str
    sources: tuple[Source, ...]
    examples: tuple[Example, ...]
    # Empty for the findings that the engine itself makes, such as a broken config.
    checks: tuple[Check, ...]
    severity: Severity
    options: tuple[Option, ...] = ()
    # A rule without a limit: the severities that strict, normal and relaxed choose.
    level_severities: tuple[Severity, Severity, Severity] | None = None
    on_by_default: bool = True
    # What it finds is true, but most authors would leave it. It is off unless it runs `in_full` (see `Context`).
    is_taste: bool = False
    # The only genres or groups in which authors want nine in ten of its findings. Elsewhere it needs its name,
    # `strict` or a chaff.yaml. Unlike a rule of taste, it does not come with a paperlint.json.
    earned_in: tuple[str, ...] | None = None
    # Many findings in a file are one habit, and are shown as one: those with the same message, or all.
    habit: Literal["message", "rule"] | None = None
    # A rule that is off by default comes on once a venue is named.
    on_with_venue: bool = False
    # It asks the citation services. It is off by default, and comes on once the user goes online.
    is_online: bool = False
    # Likewise for the local models and the deep read. Such a rule is slow, too.
    is_deep: bool = False
    # Genres or groups in which the default is the other way round, and why the default is what it is.
    except_in: tuple[str, ...] = ()
    default_note: str = ""
    formats: tuple[str, ...] = PROSE_FORMATS
    # A rule for "ja" alone is spared the blocks without Japanese; beyond that, a rule picks its sentences.
    # Without "other", it says nothing about text in any third language.
    languages: tuple[Language | Literal["other"], ...] = ("en",)
    # Other ids of the same check. They work wherever the id does.
    aliases: tuple[str, ...] = ()
    # A rule that makes the same check under its own id and defaults. What silences either silences both.
    twin: str = ""
    # Where one of these rules reports the same text, this one says nothing: a slip gets one finding.
    gives_way_to: tuple[str, ...] = ()
    # The project's record that it was made from. Such a rule's texts are plain.
    house: "HouseRule | None" = None
    offers: "tuple[Offer, ...]" = field(default_factory=tuple)
    # Its code is loaded only for a manuscript that holds this. None: for any.
    trigger: Trigger | None = None
    # In an editor it runs in another process, after the other findings are shown. Its checks must be
    # functions at the top level of a module.
    slow: bool = False
    # The trigger as the manifest spells it out. A rule whose code is loaded from the start has none.
    dormant_until: Trigger | None = field(default=None, init=False)

    @property
    def is_on_unasked(self) -> bool:
        """With no settings at all, and whatever `except_in` says."""
        return self.on_by_default and not self.is_taste and self.earned_in is None

    @cached_property
    def has_checks(self) -> bool:
        """Unlike `checks`, this loads no code."""
        return bool(self.checks)

    @cached_property
    def offer_names(self) -> tuple[str, ...]:
        """Unlike `offers`, this loads no code."""
        return tuple(type(offer).__name__ for offer in self.offers)

    def serves(self, format: Format) -> bool:
        """A rule for plain text serves any prose, and one for both LaTeX and Markdown any prose with markup."""
        named = self.formats
        return (
            format in named
            or (format.has_prose and "text" in named)
            or (format.has_prose and format.has_markup and "latex" in named and "markdown" in named)
        )
