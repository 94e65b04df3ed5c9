"""The one shape that every source of settings is translated to."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from deskcheck.config.globs import Globs
from deskcheck.config.problems import Span
from deskcheck.formats.latex.declarations import Declarations
from deskcheck.model import Language, Levels, Option, Rule, Severity
from deskcheck.model.rules import Level
from deskcheck.model.settings import Allowance

if TYPE_CHECKING:
    from deskcheck.config.baseline_json import Baseline
    from deskcheck.config.chaff_baseline import ChaffBaseline
    from deskcheck.model import HouseRule, Message, Models, Term

T = TypeVar("T")
_EMPTY: Mapping[str, Any] = {}


class RuleChange(NamedTuple):
    """What is not given stays as the weaker layers left it."""

    on: bool | None = True
    severity: Severity | None = None
    level: Level | None = None
    limit: float | None = None
    options: Mapping[str, Any] = _EMPTY
    # Naming the rule does not make it run in full.
    is_quiet: bool = False


class Choice(NamedTuple):
    """A name that is judged only once all files are read, with its place for the finding."""

    # None: expressly none.
    name: str | None
    path: Path
    span: Span


class Layer(NamedTuple):
    """What one source of settings says. A field that keeps its default says nothing."""

    # The files that it is for. None: all, and none.
    files: Globs | None = None
    ignores: Globs | None = None

    # What may differ from file to file.
    genre: str | None = None
    language: Language | None = None
    message_language: Language | None = None
    # For every rule that has no level or limit of its own.
    level: Level | None = None
    # The tool whose config file it comes from. Its users expect that tool's findings.
    inherited_from: Literal["chaff", "paperlint"] | None = None
    # By id, never by alias.
    rules: Mapping[str, RuleChange] = _EMPTY
    # For each term to avoid, the term to use and its scopes.
    prefer: Mapping[str, tuple[str, tuple[str, ...]]] = _EMPTY
    names: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    consistent: tuple[tuple[str, ...], ...] = ()
    jargon: tuple[str, ...] = ()
    required_sections: tuple[str, ...] = ()
    allow: tuple[Allowance, ...] = ()
    mode: Choice | None = None
    # No file or key is translated to this.
    models: "Models | Message | None" = None

    # What holds for a whole project.
    root: Path | None = None
    include: Globs | None = None
    exclude: Globs | None = None
    encoding: str | None = None
    declarations: Declarations | None = None
    venue: Choice | None = None
    kind: Choice | None = None
    accepted: bool = False
    identity: tuple[str, ...] = ()
    # A relative path starts from the paper's folder.
    pdf: Path | None = None
    # Folders that hold a folder for each paper.
    paper_shelves: tuple[Path, ...] = ()
    style: str | None = None
    house_rules: "tuple[HouseRule, ...]" = ()
    # Each term with the folder where the `files` of its senses start.
    glossary: "tuple[tuple[Term, Path], ...]" = ()
    modes: Mapping[str, "Layer"] = _EMPTY
    baseline: "Baseline | None" = None
    chaff_baseline: "ChaffBaseline | None" = None

    # What a mode selects. None: it leaves the rules as they are.
    only_rules: tuple[Choice, ...] | None = None
    senses: tuple[Choice, ...] = ()

    def covers(self, path: Path) -> bool:
        return (not self.files or self.files.match(path)) and not (self.ignores and self.ignores.match(path))


def strongest(values: Iterable[T | None]) -> T | None:
    """The last one that is given."""
    return next((value for value in reversed(list(values)) if value is not None), None)


def joined(lists: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for items in lists for item in items))


def limits_of(rule: Rule) -> list[Option]:
    return [option for option in rule.options if isinstance(option.default, Levels)]
