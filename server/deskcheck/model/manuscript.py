"""What a manuscript rule sees: values gathered from every block and file, in reading order."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, overload

from deskcheck.language.scripts import Language
from deskcheck.model.findings import CannotCheck, Fix, Severity
from deskcheck.model.formats import Format
from deskcheck.model.messages import Message, say
from deskcheck.model.passages import F, G, H, Mark, Passage
from deskcheck.model.settings import Settings
from deskcheck.model.typed_facts import Fact, TypedFact
from deskcheck.records import record

if TYPE_CHECKING:
    from deskcheck.model.builds import Build, Unsettled
    from deskcheck.model.citations import Records, Reference
    from deskcheck.model.links import Databases, Inclusion
    from deskcheck.model.pdf import PdfFacts


T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@record(frozen=True)
class Gatherer(Generic[T_co]):
    """The cached half of a manuscript rule. Equal gatherers share their work between rules."""

    gather: Callable[..., Iterable[Mark[T_co]]]
    reads_source: bool
    arguments: tuple[Hashable, ...] = ()


def from_blocks(gather: Callable[..., Iterable[Mark[T]]], *arguments: Hashable) -> Gatherer[T]:
    """Gathers with `gather(block, *arguments)`, a module-level function.

    Keep offsets out of the values: the judgement is repeated only when a value changes.
    """
    return Gatherer(gather, False, arguments)


def from_source(gather: Callable[..., Iterable[Mark[T]]], *arguments: Hashable) -> Gatherer[T]:
    """Like `from_blocks`, with `gather(passage, *arguments)` and offsets in the passage's source."""
    return Gatherer(gather, True, arguments)


@overload
def facts(kind: type[F], /) -> Gatherer[F]: ...
@overload
def facts(kind: type[F], second: type[G], /) -> Gatherer[F | G]: ...
@overload
def facts(kind: type[F], second: type[G], third: type[H], /) -> Gatherer[F | G | H]: ...
@overload
def facts(*kinds: type[TypedFact]) -> Gatherer[Fact]: ...
@overload
def facts(*kinds: str) -> Gatherer[Fact]: ...
def facts(*kinds: Any) -> Gatherer[Any]:
    return from_source(Passage.facts_of, *kinds)


class Seen(Protocol[T_co]):
    """A gathered value. Its place is the engine's business, so that a judgement survives moved text."""

    @property
    def value(self) -> T_co: ...

    @property
    def path(self) -> Path: ...


class Verdict(NamedTuple):
    """A manuscript rule's finding."""

    # None: the document as a whole (its \documentclass line, else its first line).
    at: Seen[Any] | None
    message: Message
    # A certain replacement for the whole range, and uncertain ones.
    fix: str | None = None
    suggestions: tuple[str, ...] = ()
    related: tuple[tuple[Seen[Any], Message], ...] = ()
    # The replacements are markup already.
    raw: bool = False
    # For a lesser case: its severity is no higher than this.
    at_most: Severity = "error"
    # It stands for many places, so a baseline knows it by its message and not by the text at `at`.
    is_summary: bool = False
    # A certain fix that changes other places in the same file: its title, and the markup for each place.
    rewrite: tuple[Message, tuple[tuple[Seen[Any], str], ...]] | None = None
    # False: the rewrite is only a suggestion.
    is_rewrite_safe: bool = True
    # For a graver case: this takes the place of the rule's severity, unless the project has set one.
    severity: Severity | None = None
    # Fixes as a block check gives them, with offsets from the start of `at`.
    fixes: tuple[Fix, ...] = ()
    # Set by the engine: the manuscript has many like it.
    is_widespread: bool = False


class Disk(Protocol):
    """The files around a manuscript, with open buffers laid over them. Whatever is read here is tracked."""

    def exists(self, path: Path) -> bool:
        """Whether there is a file or folder, on the disk or in an open buffer."""

    def is_folder(self, path: Path) -> bool: ...

    def text_of(self, path: Path) -> str:
        """A file's text, not read as a document; "" if it cannot be read. Of a notebook, its joined cells."""

    def saved_text_of(self, path: Path) -> str:
        """Like `text_of`, without what has been typed since the file was saved. Of a notebook, its JSON."""

    def names_in(self, folder: Path) -> Sequence[str]:
        """What a folder holds; nothing if it is no folder."""

    def other(self, path: Path) -> "Manuscript | None":
        """Another document, such as a link's target; None if it cannot be read. Report nothing in it."""

    def shared(self, work_out: Callable[..., T], *arguments: Hashable) -> T:
        """`work_out(disk, *arguments)`, a module-level function, called once for all the manuscripts that ask.

        It is called again when something that it read changes, and those who asked only if its value is then unequal.
        """


class Manuscript(Disk, Protocol):
    """A root file with all it includes. Whatever a rule reads here is tracked; a change runs it again."""

    @property
    def root(self) -> Path: ...

    @property
    def format(self) -> Format: ...

    @property
    def language(self) -> Language: ...

    @property
    def whole(self) -> bool:
        """False for a part whose root was not found."""

    @property
    def unread(self) -> tuple[str, ...]:
        """Includes that could not be read, as written."""

    @property
    def inclusions(self) -> "tuple[Inclusion, ...]":
        """Every include but those of packages and classes, found or not."""

    @property
    def search_path(self) -> tuple[Path, ...]:
        """The folders that a latexmkrc puts on `TEXINPUTS`."""

    @property
    def databases(self) -> "Databases": ...

    def read(self, *gatherers: Gatherer[T]) -> Sequence[Seen[T]]:
        """What the gatherers find, merged in reading order."""

    def read_databases(self, gatherer: Gatherer[T]) -> Sequence[Seen[T]]:
        """Like `read`, in what bears on the .bib files as a whole, cited or not: see docs/facts.md."""

    def total(self, measure: Callable[..., int], *arguments: Hashable) -> int:
        """The sum of `measure(block, *arguments)` over all blocks, kept up to date without a recount."""

    def reaches(self, amount: float, measure: Callable[..., int], *arguments: Hashable) -> bool:
        """Whether that total is at least `amount`. Only a change of the answer repeats the judgement."""

    def build(self, settings: Settings) -> "Build":
        """The state of the built PDF. Asking has it measured, so ask only where there is a venue."""

    def pdf(self, settings: Settings) -> "PdfFacts":
        """What was measured in the built PDF. Raises `CannotCheck`, with the reason, if nothing was."""

    def unsettled(self, settings: Settings) -> "tuple[Unsettled, ...]":
        """What the author's builds have failed to settle. Only the server watches them."""

    def look_up(self, references: "Sequence[Reference]") -> "Sequence[Records]":
        """What the citation services hold for each. Raises `CannotCheck` unless the user has gone online."""

    @property
    def may_change(self) -> bool:
        """Whether an edit can come while a slow rule runs. If not, long steps are quickest."""

    def go_on(self) -> None:
        """A long judgement calls this between its steps. It raises once an edit has made the rest useless."""

    def roots_around(self) -> tuple[Path, ...]:
        """The other LaTeX roots in the root's folder and just above it, nearest first."""


def require_root(manuscript: Manuscript) -> None:
    if not manuscript.whole:
        name = manuscript.root.name
        raise CannotCheck(
            say(
                f"{name} is a part, and the document that includes it was not found",
                f"{name} を読み込む親の文書が見つかりません",
            )
        )
