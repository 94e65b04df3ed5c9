"""One index for the word lists of all rules, so that a block is searched once however many there are."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import PLACEHOLDERS
from deskcheck.language.scripts import Language
from deskcheck.language.words import LETTER, LetterPattern, fold
from deskcheck.model.blocks import Block
from deskcheck.model.phrase_lists import ListEntry, Phrase, Spelling, read_entries
from deskcheck.model.prose import folded, morphemes_in, sentence_at, sentences

_PIECE = rf"(?:{LETTER}|[{PLACEHOLDERS}])++"
_TOKEN = LetterPattern(rf"{_PIECE}(?:[-'_./]{_PIECE})*+|\S")
_ENDS_CLAUSE = LazyPattern(r" ?(?:[.,;:!?)—–。、，．）」]|$)")
_GUARD_REACH = 60


class PhraseMatch(NamedTuple):
    start: int
    end: int
    phrase: Phrase


class PhraseList:
    """The lists `NAME.en.toml` and `NAME.ja.toml` beside a rule's file. NAME defaults to that file's."""

    def __init__(self, beside: str | Path, name: str = "") -> None:
        self._beside = beside
        self._name = name
        _lists.add(self)
        _index.expect(self)

    def entries(self, language: Language) -> Iterator[ListEntry]:
        beside = Path(self._beside)
        paths = {each: beside.with_name(f"{self._name or beside.stem}.{each}.toml") for each in ("en", "ja")}
        if paths[language].exists():
            yield from read_entries(paths[language], language)
        elif not any(path.exists() for path in paths.values()):
            raise FileNotFoundError(f"there is no word list {paths[language].name}")

    def find(self, block: Block) -> Sequence[PhraseMatch]:
        """In order and without overlaps; the longest wins. Quoted text is included."""
        found = block.memo(_index.search)
        if self in _index.failures:
            raise _index.failures[self]
        return found.get(self, ())


class _Index:
    """Each language's half is built when it is first needed, and takes in a new list at the next search."""

    def __init__(self) -> None:
        # A broken list fails its own rule and no other.
        self.failures: dict[PhraseList, Exception] = {}
        self._english, self._japanese = _Trie("en", self.failures), _Trie("ja", self.failures)
        self.search = partial(self._search)
        # A keystroke leaves the other sentences of its paragraph as they were.
        self._in_sentence = lru_cache(maxsize=64)(self._walk_sentence)

    def expect(self, added: PhraseList) -> None:
        for trie in (self._english, self._japanese):
            trie.waiting.append(added)
        self._in_sentence.cache_clear()
        # Blocks remember their matches under this function, so a new one has them searched again.
        self.search = partial(self._search)

    def _search(self, block: Block) -> Mapping[PhraseList, Sequence[PhraseMatch]]:
        candidates = [*self._in_english(block), *self._in_japanese(block)]
        if not candidates:
            return _NOTHING
        found: dict[PhraseList, list[PhraseMatch]] = {}
        for owner, match in sorted(candidates, key=lambda each: (each[1].start, -each[1].end)):
            matches = found.setdefault(owner, [])
            if (not matches or matches[-1].end <= match.start) and _guards_allow(block, match):
                matches.append(match)
        return found

    def _in_english(self, block: Block) -> Iterator[tuple[PhraseList, PhraseMatch]]:
        text = folded(block)
        for offset, end, _, _ in sentences(block):
            for start, stop, owner, phrase in self._in_sentence(text[offset:end]):
                yield owner, PhraseMatch(offset + start, offset + stop, phrase)

    def _walk_sentence(self, text: str) -> Sequence[tuple[int, int, PhraseList, Phrase]]:
        found = list(self._english.walk(_TOKEN.findall(text)))
        places = list(_TOKEN.finditer(text)) if found else []
        return [
            (places[first].start(), places[last].end(), owner, phrase) for first, last, owner, phrase in found
        ]

    def _in_japanese(self, block: Block) -> Iterator[tuple[PhraseList, PhraseMatch]]:
        if block.japanese_characters:
            for first, last, owner, phrase in self._japanese.walk(folded(block)):
                if phrase.substring or _is_whole_morphemes(block, first, last + 1):
                    yield owner, PhraseMatch(first, last + 1, phrase)


class _Node:
    __slots__ = ("children", "phrases", "unfinished")

    def __init__(self) -> None:
        # By token; in Japanese, by character.
        self.children: defaultdict[str, _Node] = defaultdict(_Node)
        # What is spelt out up to here, and what ends here.
        self.unfinished: list[tuple[PhraseList, Spelling]] = []
        self.phrases: tuple[tuple[PhraseList, Phrase], ...] = ()


class _Trie:
    """The phrases of one language. A node gets its children when a text first leads to it."""

    def __init__(self, language: Language, failures: dict[PhraseList, Exception]) -> None:
        self._language = language
        self._failures = failures
        self._root = _Node()
        self.waiting = list(_lists)

    def walk(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, PhraseList, Phrase]]:
        if self.waiting:
            self._take_in_lists()
        openers = self._root.children
        for first in compress(count(), map(openers.__contains__, tokens)):
            node: _Node | None = openers[tokens[first]]
            last = first
            while node is not None:
                if node.unfinished:
                    self._grow(node)
                for owner, phrase in node.phrases:
                    yield first, last, owner, phrase
                last += 1
                node = node.children.get(tokens[last]) if last < len(tokens) else None

    def _take_in_lists(self) -> None:
        while self.waiting:
            owner = self.waiting.pop()
            try:
                self._root.unfinished += [(owner, Spelling(entry)) for entry in owner.entries(self._language)]
            except (OSError, ValueError) as error:
                self._failures[owner] = error
        self._grow(self._root)

    def _grow(self, node: _Node) -> None:
        finished = []
        # An optional word that is left out leads back to this node, and lengthens the list.
        for owner, spelling in node.unfinished:
            if spelling.is_finished:
                finished.append((owner, spelling))
                continue
            for added, longer in spelling.continued():
                below = node
                for token in self._tokens(added):
                    below = below.children[token]
                below.unfinished.append((owner, longer))
        node.unfinished = []
        for owner, spelling in sorted(finished, key=lambda each: each[1].entry.number):
            try:
                node.phrases += ((owner, spelling.phrase()),)
            except ValueError as error:
                self._failures[owner] = error

    def _tokens(self, text: str) -> Sequence[str]:
        return fold(text) if self._language == "ja" else _TOKEN.findall(fold(text))


def _is_whole_morphemes(block: Block, start: int, end: int) -> bool:
    covered = morphemes_in(block, start, end)
    return bool(covered) and covered[0].start == start and covered[-1].end == end


def _guards_allow(block: Block, match: PhraseMatch) -> bool:
    start, end, phrase = match
    text = folded(block)

    def comes_after(guard: str) -> bool:
        if guard == "^":
            return sentence_at(block, start).start == start
        before = text[max(start - _GUARD_REACH, 0) : start].rstrip()
        return before.endswith(guard) and not _joined(before[: -len(guard)][-1:], guard[0])

    def comes_before(guard: str) -> bool:
        if guard == "$":
            return _ENDS_CLAUSE.match(text, end) is not None
        after = text[end : end + _GUARD_REACH].lstrip()
        return after.startswith(guard) and not _joined(guard[-1], after[len(guard) :][:1])

    return (
        not any(map(comes_after, phrase.not_after))
        and not any(map(comes_before, phrase.not_before))
        and (not phrase.only_after or any(map(comes_after, phrase.only_after)))
        and (not phrase.only_before or any(map(comes_before, phrase.only_before)))
    )


def _joined(left: str, right: str) -> bool:
    """Whether two characters are neighbours within an English word."""
    return (left + right).isascii() and left.isalnum() and right.isalnum()


_NOTHING: Mapping[PhraseList, Sequence[PhraseMatch]] = {}
_lists: WeakSet[PhraseList] = WeakSet()
_index = _Index()
