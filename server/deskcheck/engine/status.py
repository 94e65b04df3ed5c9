"""What an author keeps asking of a manuscript: its length, its pages, and what was not checked."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.engine.engine import Engine
from deskcheck.engine.gathering import Gathering
from deskcheck.engine.reports import Skipped
from deskcheck.engine.tracking import TrackedManuscript
from deskcheck.model import (
    PLACEHOLDERS,
    Block,
    Manuscript,
    Mark,
    Message,
    Venue,
    count_pages,
    in_language,
    ja,
    say,
    untranslated,
)
from deskcheck.model.body import body_length, body_words, count_paper_words, from_body, read_body
from deskcheck.project.assembly import Assembly

_PROSE_KINDS = ("paragraph", "item", "footnote")
_PASSAGES_PER_STEP = 20


class Pages(NamedTuple):
    counted: int | None = None
    limit: int | None = None
    # Also if it is another of the venue's limits that is exceeded.
    over: bool = False


class Status(NamedTuple):
    """Its texts are in the message language."""

    text: str
    # For a Japanese manuscript, characters.
    words: int
    pages: Pages
    venue: str | None
    skipped: tuple[Skipped, ...]


class Statuses:
    """It gathers apart from the rules, whose gatherings are brought up to date on every keystroke."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._gatherings: dict[Assembly, Gathering] = {}
        # The last one counted, with its manuscript and the revision: all of a book's open files ask for it.
        self._last_length: tuple[object, int] = None, 0

    def of(self, path: Path) -> Status | None:
        """None for a file that is no part of a manuscript."""
        assembly, project = self._home(path), self._engine.config.project(path)
        if assembly is None:
            return None
        if assembly not in self._gatherings:
            self._gatherings[assembly] = Gathering(assembly)
        manuscript = TrackedManuscript(self._gatherings[assembly], self._engine)
        report, venue = self._engine.check(path), project.venue
        if self._last_length[0] != (counted := (assembly, self._engine.files.revision)):
            self._last_length = counted, _length(manuscript)
        length, pages = self._last_length[1], self._pages(assembly, venue, project.pdf) if venue else Pages()
        parts = [_length_text(length, manuscript), _pages_text(pages), venue.id if venue else ""]
        language = report.message_language
        return Status(
            " · ".join(in_language(part, language) for part in parts if part),
            length,
            pages,
            venue.id if venue else None,
            tuple(
                Skipped(rule, untranslated(in_language(reason, language))) for rule, reason in report.skipped
            ),
        )

    def prepare(self, path: Path) -> Iterator[None]:
        """Does the costly part of a first `of` in short steps. Drop it if anything changes meanwhile."""
        assembly = self._home(path)
        if assembly is None or assembly in self._gatherings:
            return
        is_japanese, is_paper = assembly.language == "ja", assembly.format.is_for_papers
        measure = _characters if is_japanese else body_words if is_paper else _words
        for number, occurrence in enumerate(assembly.occurrences, 1):
            for mapped in occurrence.passage.blocks:
                measure(mapped.block)
            if number % _PASSAGES_PER_STEP == 0:
                yield

    def keep_only(self, paths: Iterable[Path]) -> None:
        self._last_length = None, 0
        homes = set(map(self._home, paths))
        self._gatherings = {home: each for home, each in self._gatherings.items() if home in homes}

    def _home(self, path: Path) -> Assembly | None:
        gathering = self._engine.gathering_of(path)
        if gathering is None or gathering.assembly.format.is_database:
            return None
        return None if self._engine.config.project(path).excludes(path) else gathering.assembly

    def _pages(self, assembly: Assembly, venue: Venue, pdf: Path | None) -> Pages:
        in_all, body, references = venue.limit or (None, None, None)
        facts = self._engine.builds.of(assembly, pdf).facts if assembly.whole else None
        if facts is None:
            return Pages(None, in_all if body is None else body)
        count = count_pages(facts, venue.format)
        whole = _against(facts.pages, in_all)
        shown = whole if body is None or whole.over else _against(len(count.body) if count else None, body)
        return shown._replace(
            over=shown.over or _against(len(count.references) if count else None, references).over
        )


def _against(pages: int | None, limit: int | None) -> Pages:
    return Pages(pages, limit, pages is not None and limit is not None and pages > limit)


def _length(manuscript: Manuscript) -> int:
    is_japanese = manuscript.language == "ja"
    if not manuscript.format.is_for_papers:
        return manuscript.total(_characters if is_japanese else _words)
    if is_japanese:
        return sum(seen.value for seen in read_body(manuscript, from_body(_marked_characters)))
    return body_length(manuscript)


def _words(block: Block) -> int:
    return block.memo(_count_words) if _is_running_prose(block) else 0


def _characters(block: Block) -> int:
    return block.memo(_count_characters) if _is_running_prose(block) else 0


def _is_running_prose(block: Block) -> bool:
    return block.kind in _PROSE_KINDS and "table" not in block.within


def _count_words(block: Block) -> int:
    return count_paper_words(block, 0, len(block.text))


def _count_characters(block: Block) -> int:
    return len("".join(block.text.split())) - sum(map(block.text.count, PLACEHOLDERS))


def _marked_characters(block: Block) -> Iterator[Mark[int]]:
    if count := _characters(block):
        yield Mark(count, 0, 1)


def _length_text(length: int, manuscript: Manuscript) -> Message:
    unit = say("character", "字") if manuscript.language == "ja" else say("word", "語")
    return say(f"{length:,} {unit}{'s' * (length != 1)}", f"{length:,} {ja(unit)}")


def _pages_text(pages: Pages) -> str:
    if pages.counted is None:
        return ""
    figure = str(pages.counted) if pages.limit is None else f"{pages.counted}/{pages.limit}"
    return say(f"{figure} page{'s' * (figure != '1')}", f"{figure} ページ")
