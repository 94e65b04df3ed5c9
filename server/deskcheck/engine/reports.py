"""What the engine hands to a front end. Reports are immutable, so another thread may keep one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.formats.lines import Lines
from deskcheck.model import Fix, Format, Language, Message, Passage, Severity, as_japanese, message_of
from deskcheck.model.settings import Allowance
from deskcheck.records import record

if TYPE_CHECKING:
    from deskcheck.engine.directives import Directive
    from deskcheck.formats.markdown.notebook.file import Notebook
    from deskcheck.model import HouseRule


class Related(NamedTuple):
    path: Path
    lines: Lines
    start: int
    end: int
    message: Message


class Diagnostic(NamedTuple):
    """Offsets count code points in the file's text. Its fixes are vetted, titled and spelt for the format."""

    start: int
    end: int
    rule: str
    severity: Severity
    message: Message
    fixes: tuple[Fix, ...] = ()
    related: tuple[Related, ...] = ()
    # It is about many places or the whole document, so its range is only where it is shown.
    is_summary: bool = False
    # The manuscript has many like it, so even two in a file are a habit.
    is_widespread: bool = False

    def in_japanese(self) -> "Diagnostic":
        return self._replace(
            message=as_japanese(self.message),
            fixes=tuple(fix._replace(title=as_japanese(fix.title)) for fix in self.fixes),
            related=tuple(place._replace(message=as_japanese(place.message)) for place in self.related),
        )

    def with_english_message(self) -> "Diagnostic":
        """What a finding is known by must be the same in every language."""
        return self._replace(message=message_of(message_of(self.message).english))


# In place of a rule's id: the rules of English and Japanese, where the text is in neither.
FOREIGN_TEXT = "language"
# Likewise: all that depends on the markup, where a format has no reader.
UNREAD_FORMAT = "unread-format"


class Skipped(NamedTuple):
    """A check that could not run."""

    rule: str
    reason: Message


@record(frozen=True, eq=False)
class Report:
    path: Path
    format: Format
    lines: Lines
    # In order of position.
    diagnostics: tuple[Diagnostic, ...]
    skipped: tuple[Skipped, ...] = ()
    # The file's passages with their offsets, for placing a comment safely.
    passages: Sequence[tuple[int, Passage]] = ()
    # Not among the diagnostics: what the baseline holds, and what a comment or `allow` silences.
    hidden: tuple[Diagnostic, ...] = ()
    silenced: tuple[tuple[Diagnostic, "Directive | Allowance"], ...] = ()
    message_language: Language = "en"
    # Its project's, for `Registry.with_house`.
    house_rules: "tuple[HouseRule, ...]" = ()
    # The slow rules that have not finished with this text. Only an editor does not wait for them.
    pending: frozenset[str] = frozenset()
    # The diagnostics with each place of a habit by itself, if any were shown as one.
    unfolded: tuple[Diagnostic, ...] = ()
    # For a notebook's file, which has no `passages`: its map, and the same report on its joined cells.
    notebook: "Notebook | None" = None
    on_cells: "Report | None" = None

    @property
    def on_markup(self) -> "Report":
        """The report whose offsets are those of the passages."""
        return self.on_cells or self

    def offset_in_markup(self, offset: int) -> int:
        return self.notebook.offset_in_text(offset) if self.notebook else offset

    def span_in_file(self, start: int, end: int) -> tuple[int, int]:
        return self.notebook.span_in_file(start, end) if self.notebook else (start, end)

    @property
    def every_place(self) -> tuple[Diagnostic, ...]:
        return self.unfolded or self.diagnostics

    @property
    def text(self) -> str:
        return self.lines.text
