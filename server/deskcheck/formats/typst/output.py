"""Collects what a passage prints into blocks, and its facts. The code around the passage leaves no trace."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from deskcheck.formats.builder import BlockBuilder
from deskcheck.formats.typst import TYPST
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import UNKNOWN, BlockKind, Fact, MappedBlock, Mark, Passage, Surrounding

IsEntry = Callable[[str], bool]

_DATED_KEY = LazyPattern(
    r"(?!(?:fig|ta?bl?|eqt?n?|sec|ch|chap|app|thm|lst|alg)[:_.-]).*[a-zA-Z:_-](?:19|20)\d\d"
)
_SENTENCE = LazyPattern(r"(?:[^\W\d_]{2}[,.]? [^ ]*?){6}|[\u3040-\u30ff].{10}")
_OUR_LANGUAGES = ("", "en", "eng", "english", "ja", "jp", "jpn", "japanese")


def looks_like_entry(key: str) -> bool:
    return bool(_DATED_KEY.match(key))


class Place(NamedTuple):
    """What an included file takes over from where it is included."""

    language: str = ""
    is_abstract: bool = False


class Printed(NamedTuple):
    passage: Passage
    # The keys after an `@`, and whether each was taken for a citation.
    keys: dict[str, bool]
    includes: dict[str, Place]


class Setting(NamedTuple):
    """Where the text stands that is being read."""

    kind: BlockKind = "paragraph"
    within: frozenset[Surrounding] = frozenset()
    level: int = 0
    column: int = 0
    depth: int = 0
    language: str = ""
    # Only running the code would tell whether, and how often, it is printed.
    is_unsure: bool = False
    # It may be a scrap that code puts together with others, so only sentences are kept.
    is_scrap: bool = False
    is_hidden: bool = False


class Output:
    def __init__(self, source: str, is_entry: IsEntry) -> None:
        self.source = source
        self.setting = Setting()
        self.includes: dict[str, Place] = {}
        self._is_entry = is_entry
        self._keys: dict[str, bool] = {}
        self._blocks: list[MappedBlock] = []
        self._facts: list[Mark[Fact]] = []
        self._builder: BlockBuilder | None = None
        # The open styles: kind, value, and where each starts in the block.
        self._styles: list[tuple[str, str, int]] = []

    @property
    def builder(self) -> BlockBuilder:
        if self._builder is None:
            kind, within, level, column, depth = self.setting[:5]
            self._builder = BlockBuilder(
                kind,
                TYPST,
                within,
                level if kind in ("heading", "title") else depth,
                column * (kind == "cell"),
            )
        return self._builder

    @property
    def length(self) -> int:
        return self._builder.length if self._builder else 0

    def holds(self, offset: int) -> bool:
        return 0 <= offset < len(self.source)

    def is_entry(self, key: str) -> bool:
        return self._keys.setdefault(key, self._is_entry(key))

    def fact(self, fact: Fact, start: int, end: int) -> None:
        if self.holds(start):
            self._facts.append(Mark(fact, start, min(end, len(self.source))))

    def placeholder(self, character: str, start: int, end: int, value: str = "") -> None:
        if self.holds(start):
            self.builder.placeholder(character, start, min(end, len(self.source)), value)

    def end_block(self) -> None:
        builder, self._builder = self._builder, None
        if builder is None or not builder.length:
            return
        for kind, value, since in self._styles:
            if builder.length > since:
                builder.inline(kind, since, value)
        self._styles = [(kind, value, 0) for kind, value, _ in self._styles]
        setting = self.setting
        if is_foreign(setting.language):
            builder.inline("language", 0, setting.language)
        if setting.kind == "item":
            self.setting = setting._replace(kind="paragraph")
        mapped = builder.finish()
        if (
            mapped is None
            or setting.is_hidden
            or (setting.is_scrap and not _SENTENCE.search(mapped.block.text))
        ):
            return
        if builder.kind in ("cell", "item", "heading") or mapped.block.text.strip(UNKNOWN + " "):
            self._blocks.append(mapped)

    @contextmanager
    def apart(self, **changes: Any) -> Iterator[None]:
        """Text that makes blocks of its own, after which the block that it interrupts goes on."""
        kept = self._builder, self._styles, self.setting
        setting = self.setting._replace(**changes)
        if setting.is_scrap and setting.kind not in ("note", "footnote"):
            setting = setting._replace(kind="note")
        self._builder, self._styles, self.setting = None, [], setting
        yield
        self.end_block()
        self._builder, self._styles, self.setting = kept

    @contextmanager
    def styled(self, kind: str, value: str = "") -> Iterator[None]:
        self._styles.append((kind, value, self.length))
        yield
        since = self._styles.pop()[2]
        if kind and self.length > since:
            self.builder.inline(kind, since, value)

    def finish(self) -> Printed:
        self.end_block()
        blocks = tuple(sorted(self._blocks, key=lambda mapped: mapped.start))
        facts = tuple(sorted(self._facts, key=lambda mark: mark.start))
        return Printed(Passage(self.source, TYPST, blocks, facts), self._keys, self.includes)


def is_foreign(language: str) -> bool:
    return language.lower().partition("-")[0] not in _OUR_LANGUAGES
