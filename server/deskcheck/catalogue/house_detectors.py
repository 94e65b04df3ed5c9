"""Finds a house rule's words, pattern or tokens in a block."""

import re
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from deskcheck.catalogue.house_lists import Sieve
from deskcheck.catalogue.house_tokens import sequence_runs, token_runs
from deskcheck.language.inflection import forms_of, inflections
from deskcheck.language.morphemes import Morpheme, split_morphemes
from deskcheck.language.scripts import count_japanese
from deskcheck.language.words import fold
from deskcheck.model import (
    Block,
    CannotCheck,
    folded,
    is_listed,
    listed_tag,
    morphemes,
    morphemes_in,
    say,
    sentences,
)
from deskcheck.model.house import Detector, ListedPattern, PatternList

# A pattern may spend this much, in all, on searches that each take long enough to be felt.
_BUDGET_SECONDS, _FELT_SECONDS = 0.5, 0.05
_spent: defaultdict[str, float] = defaultdict(float)
_MARKUP = ("bold", "italic", "link", "code", "math", "url", "strike")
_IN_A_WORD = re.compile(r"(?<=[A-Za-z])[A-Za-z]")
_REFERENCE = re.compile(r"\\(\d)|\\g<(\w+)>")


class Hit(NamedTuple):
    start: int
    end: int
    replacement: str | None = None
    # The replacement certainly fits the form that is written.
    fits: bool = True
    # More replacements to choose from.
    others: tuple[str, ...] = ()
    note: str = ""


def hits(detector: Detector, block: Block, replacement: str | None = None) -> list[Hit]:
    """In order, and without overlaps. Raises `CannotCheck` for a pattern that is too slow."""
    if detector.pattern:
        return _pattern_hits(detector.pattern, block.text, replacement)
    if detector.patterns:
        return _listed_hits(detector, block, replacement)
    found = [Hit(start, end, replacement, plain) for start, end, plain in token_runs(detector.tokens, block)]
    found += [Hit(*span, replacement) for span in sequence_runs(detector.sequence, block)]
    for word, own in detector.words:
        search = _japanese_hits if _is_japanese(word) else _english_hits
        found += search(word, block, replacement if own is None else own)
    return _apart(found)


def _apart(found: list[Hit]) -> list[Hit]:
    apart: list[Hit] = []
    for hit in sorted(found, key=lambda hit: (hit.start, -hit.end)):
        if not apart or apart[-1].end <= hit.start:
            apart.append(hit)
    return apart


@lru_cache(maxsize=8192)
def _compiled(pattern: str) -> Any:
    import regex

    return regex.compile(pattern)


def _pattern_hits(pattern: str, text: str, replacement: str | None) -> list[Hit]:
    matches = matches_of(pattern, text)
    fits = not (matches and replacement and dollar_reference(pattern, replacement))
    return [Hit(m.start(), m.end(), replacement and expanded(replacement, m), fits) for m in matches]


@lru_cache(maxsize=4096)
def sieve_of(patterns: PatternList) -> Sieve:
    return Sieve([each.pattern for each in patterns])


def listed_matches(patterns: PatternList, text: str) -> Iterator[tuple[ListedPattern, Any]]:
    for index in sieve_of(patterns).candidates(text):
        yield from ((patterns[index], match) for match in matches_of(patterns[index].pattern, text))


def _listed_hits(detector: Detector, block: Block, replacement: str | None) -> list[Hit]:
    if not (candidates := sieve_of(detector.patterns).candidates(block.text)):
        return []
    parts = (
        [(each.start, each.text) for each in sentences(block)] if detector.by_sentence else [(0, block.text)]
    )
    found = []
    for entry in map(detector.patterns.__getitem__, candidates):
        uses = entry.use or (() if replacement is None else (replacement,))
        for base, text in parts:
            for match in matches_of(entry.pattern, text):
                if not (entry.unless_group and match[entry.unless_group]):
                    found.append(_listed_hit(match, base, [expanded(use, match) for use in uses], entry.note))
    return _apart([hit for hit in found if not _crosses_markup(block, hit)])


def _crosses_markup(block: Block, hit: Hit) -> bool:
    edges = block.memo(_markup_edges)
    return bisect_right(edges, hit.start) < bisect_left(edges, hit.end)


def _markup_edges(block: Block) -> list[int]:
    return sorted(edge for each in block.inlines if each.kind in _MARKUP for edge in (each.start, each.end))


def _listed_hit(match: Any, base: int, uses: list[str], note: str) -> Hit:
    start, end = match.span()
    # Of the spellings of one term, only those that differ in case alone are meant.
    alike = [use for use in uses if use.lower() == match[0].lower()]
    uses = [match[0]] if match[0] in uses else alike or uses
    splits_a_word = any(_IN_A_WORD.match(match.string, at) for at in (start, end))
    fits = len(uses) == 1 and not splits_a_word
    return Hit(base + start, base + end, uses[0] if uses else None, fits, tuple(uses[1:]), note)


def matches_of(pattern: str, text: str) -> list[Any]:
    """Those that are not empty. Raises `CannotCheck` for a pattern that is too slow."""
    if _spent[pattern] < _BUDGET_SECONDS:
        compiled, began = _compiled(pattern), time.thread_time()
        try:
            matches = [match for match in compiled.finditer(text, timeout=_BUDGET_SECONDS) if match[0]]
        except (TimeoutError, MemoryError):
            _spent[pattern] = _BUDGET_SECONDS
        else:
            if (took := time.thread_time() - began) > _FELT_SECONDS:
                _spent[pattern] += took
            return matches
    raise CannotCheck(
        say(
            f"its pattern takes too long, so it was stopped: {pattern}",
            f"パターンの照合に時間がかかりすぎるため、停止しました: {pattern}",
        )
    )


def expanded(replacement: str, match: Any) -> str:
    return _REFERENCE.sub(lambda reference: match[_group(reference)] or "", replacement)


def _group(reference: re.Match[str]) -> int | str:
    name = reference[1] or reference[2]
    return int(name) if name.isdecimal() else name


def missing_groups(pattern: str, replacement: str) -> list[int | str]:
    compiled = _compiled(pattern)
    known = {*range(compiled.groups + 1), *compiled.groupindex}
    return [group for group in map(_group, _REFERENCE.finditer(replacement)) if group not in known]


def dollar_reference(pattern: str, replacement: str) -> str | None:
    """The number in a `$1`, which may be a price, or a group as JavaScript writes it."""
    numbers = [] if _REFERENCE.search(replacement) else re.findall(r"\$\{?([1-9])(?!\d)", replacement)
    return next((number for number in numbers if int(number) <= _compiled(pattern).groups), None)


@lru_cache(maxsize=8192)
def _is_japanese(word: str) -> bool:
    return count_japanese(word) > 0


@lru_cache(maxsize=8192)
def _english(phrase: str) -> tuple[str, re.Pattern[str]]:
    """A part that every match holds, and the pattern, with a group for each word."""
    forms = [sorted(forms_of(word), key=lambda form: (-len(form), form)) for word in fold(phrase).split()]
    body = r"\s+".join(f"({'|'.join(map(re.escape, each))})" for each in forms)
    letter = "[0-9a-zß-öø-ɏͰ-ӿ_]"
    # "non-trivial" does not say "trivial".
    before = f"(?<!{letter})(?<!{letter}-)" * phrase[0].isalnum()
    after = f"(?!{letter}|'t)" * phrase[-1].isalnum()
    return max(map(_common_start, forms), key=len), re.compile(before + body + after)


def _common_start(forms: list[str]) -> str:
    shortest = forms[-1]
    starts = (shortest[:length] for length in range(len(shortest), -1, -1))
    return next(start for start in starts if all(form.startswith(start) for form in forms))


def _english_hits(phrase: str, block: Block, replacement: str | None) -> Iterator[Hit]:
    gate, pattern = _english(phrase)
    if gate not in (text := folded(block)):
        return
    bases = fold(phrase).split()
    for match in pattern.finditer(text):
        start, end = match.span()
        written = " ".join(block.text[start:end].split())
        # A capital in the rule is meant: "US" is not "us".
        if phrase != phrase.lower() and any(
            a != b and a.lower() == b.lower() for a, b in zip(phrase, written, strict=False)
        ):
            continue
        if _is_within(replacement, written, block.text, start):
            continue
        changed = [index for index, base in enumerate(bases) if match[index + 1] != base]
        use, fits = replacement, text[end : end + 1] != "-"
        if replacement and changed:
            index = changed[0]
            use, sure = _inflected_like(replacement, bases[index], match[index + 1], index == len(bases) - 1)
            fits = fits and sure and len(changed) == 1
        yield Hit(start, end, use, fits)


def _is_within(replacement: str | None, written: str, text: str, start: int) -> bool:
    """Whether the word stands in its own replacement, as "Node" does in "Node.js"."""
    longer = fold(replacement or "")
    offset = longer.find(fold(written))
    if len(longer) <= len(written) or not 0 <= offset <= start:
        return False
    return fold(text[start - offset : start - offset + len(longer)]) == longer


def _inflected_like(replacement: str, base: str, written: str, is_last: bool) -> tuple[str | None, bool]:
    """The replacement in the form that is written, and whether that is certain."""
    kinds = [kind for kind, forms in inflections(base).items() if written in forms]
    words = replacement.split(" ")
    is_plural = kinds == ["s"] and is_last and not (listed_tag(base) or "").startswith("VB")
    index = len(words) - 1 if is_plural else 0
    head = words[index]
    forms = [found[0] for kind in kinds if (found := inflections(head.lower()).get(kind))]
    if not forms:
        return None, False
    words[index] = head + forms[0][len(head) :] if forms[0].startswith(head.lower()) else forms[0]
    is_word = is_listed(forms[0]) or not is_listed(head.lower())
    return " ".join(words), is_word and len(set(forms)) == 1 and head.lower() != "be"


@lru_cache(maxsize=8192)
def _conjugating_end(word: str) -> Morpheme | None:
    *_, last = split_morphemes(word)
    return last if last.tags[4] != "*" and last.text == last.lemma else None


def _japanese_hits(word: str, block: Block, replacement: str | None) -> Iterator[Hit]:
    if not block.japanese_characters:
        return
    text = block.text
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        covering = morphemes_in(block, start, end)
        is_whole = covering and covering[0].start == start and covering[-1].end == end
        if is_whole and not _is_within(replacement, word, text, start):
            yield Hit(start, end, replacement)
        start = text.find(word, start + 1)
    if (last := _conjugating_end(word)) and (stem := word[: last.start]) in text:
        for each in morphemes(block):
            if each.lemma == last.lemma and each.text != last.text and text.endswith(stem, 0, each.start):
                use = _conjugated_like(replacement, last, each) if replacement else None
                yield Hit(each.start - len(stem), each.end, use)


def _conjugated_like(replacement: str, base: Morpheme, written: Morpheme) -> str | None:
    """Only a word that conjugates in the same way can take over the ending."""
    last = _conjugating_end(replacement)
    if last is None or last.tags[4] != base.tags[4]:
        return None
    kept = len(_common_start(sorted([base.text, written.text], key=len, reverse=True)))
    ending = base.text[kept:]
    return replacement.removesuffix(ending) + written.text[kept:] if replacement.endswith(ending) else None
