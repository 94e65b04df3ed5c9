"""Finds what may be a note to a co-author: a call that sets text apart, or a remark in brackets."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from deskcheck.model import (
    CallFact,
    LazyPattern,
    Mark,
    Passage,
    by_format,
    is_own_wording,
)
from deskcheck_rules.common.arguments import group_end
from deskcheck_rules.common.printing import printed_between, sample_of, undecided
from deskcheck_rules.common.spans import Spans, code_and_comments
from deskcheck_rules.tex import author_note_packages as packages
from deskcheck_rules.tex.author_note_wording import (
    MARKER,
    asks_for_an_edit,
    is_initials,
    is_only_a_name,
    is_person,
    may_be_given_name,
    may_be_remark,
    signature_of,
)

_COLOURS = frozenset({"textcolor", "color", "colorbox", "fcolorbox", "hl"})
_MARGINS = frozenset({"marginpar", "marginnote"})
_RED = LazyPattern(r"(?i)(?:\w*red|magenta|orange)(?:!.*)?")
_TODO_NAME = LazyPattern(r"(?i)todo|fixme")
_NOTE_NAME = LazyPattern(
    r"(?i)(?!(?:alg|table|code|line|right|left|src|listing)\w*$)\w*(?:comment|cmt)\w{0,4}"
)
_SETS_APART = LazyPattern(r"\\(?:\w*colou?r|hl|todo|margin|\w*note|\w*comment)")
_MARKUP = LazyPattern(r"\\(?:text)?color\s*(?:\[\w*\])?\{[^{}]*\}|\\if\w*[^\s{]*|\\[a-zA-Z@]+|[{}]")
_BRACKETED = LazyPattern(r"\[[^\[\]]{4,400}\]|【[^【】]{4,400}】|<<[^<>]{4,400}>>")
_IN_MARKDOWN = LazyPattern(
    r"\{>>(?P<comment>[^\n]{1,400}?)<<\}"
    r"|\\(?:todo|marginpar)(?:\[[^\]\n]{0,80}\])?\{(?P<raw>[^{}]{1,400})\}"
    r"|<(?P<tag>span|font|mark|div|p|b)\b(?:(?<=mark)|[^<>]{0,200}?\bcolor\b)[^<>]{0,200}>(?P<html>(?s:.){1,600}?)</(?P=tag)>"
    r"|\\textcolor\{[^{}]{1,40}\}\{(?P<tex>[^{}]{1,400})\}"
    r"|\[(?P<span>[^\[\]]{1,400})\]\{[^{}]{0,80}?(?:color|\.mark|\.comment|\.todo)[^{}]{0,80}\}"
)
_TAG = LazyPattern(r"<[^<>]*>|[*_]")
_WORD = LazyPattern(r"[^\W\d_]+")
_SENTENCE_END = LazyPattern(r"[a-z]{3}(?<!etc)[.?!]\s+\{?$")
_REACH = 600


class Candidate(NamedTuple):
    # "note": by its words or its macro. "margin": only by its place. "": only if a package's command is behind it.
    evidence: Literal["note", "margin", ""]
    sample: str
    # The commands that it runs.
    commands: tuple[str, ...] = ()
    # Those of them that set a note, if their package is loaded.
    from_packages: tuple[str, ...] = ()
    is_undecided: bool = False


def _in_latex(passage: Passage) -> Iterator[Mark[Candidate]]:
    found = list(_in_brackets(passage))
    if "call" in passage.fact_kinds:
        exhibits = Spans(
            mapped.source_span(0, len(mapped.block.text))
            for mapped in passage.blocks
            if mapped.block.kind in ("cell", "caption")
            or not mapped.block.within.isdisjoint(("float", "quote", "unknown"))
        )
        by_range = sorted(passage.facts_of(CallFact), key=lambda mark: (mark.start, -mark.end))
        for (start, end), marks in groupby(by_range, lambda mark: mark[1:]):
            calls = [mark.value for mark in marks]
            found += _of_calls(passage, calls, start, end, is_exhibit=exhibits.meets(start, end))
    unsure = undecided(passage)
    for candidate, start, end in _outermost(found):
        yield Mark(
            candidate._replace(is_undecided=unsure.meets(start, end)), *_narrowed(passage.source, start, end)
        )


def _of_calls(
    passage: Passage, calls: list[CallFact], start: int, end: int, *, is_exhibit: bool
) -> Iterator[Mark[Candidate]]:
    """The first call is the one that was typed, and it led to the others."""
    names, typed = tuple(call.name for call in calls), calls[0]
    if names == ("color",):
        end = _end_of_colour(passage.source, end)
    text = printed_between(passage, start, end)
    if code := calls[-1].code:
        text = (
            _MARKUP.sub("", code)
            .replace("#1", calls[-1].arguments[0])
            .replace("#2", calls[-1].arguments[-1])
            .strip()
        )
    is_apart = not _COLOURS.isdisjoint(names) or bool(_SETS_APART.search(code))
    is_in_margin = not _MARGINS.isdisjoint(names)
    evidence: Literal["note", "margin", ""] = "margin" if is_in_margin and text else ""
    is_note = any(map(str.isalpha, text)) and _reads_as_note(
        text, calls, is_apart or is_in_margin, is_exhibit
    )
    before = passage.source[max(start - 20, 0) : start]
    if is_note or (is_apart and not is_exhibit and _is_aside(text, calls, before)):
        evidence = "note"
    from_packages = tuple(call.name for call in calls if packages.sets_a_note(call))
    if evidence or from_packages:
        sample = sample_of(_MARKUP.sub("", max(typed.arguments[-1], "" if code else text, key=len)))
        yield Mark(Candidate(evidence, sample, names, from_packages), start, end)


def _reads_as_note(text: str, calls: list[CallFact], is_apart: bool, is_exhibit: bool) -> bool:
    """An exhibit is a table, a figure or a quotation, where a coloured dialogue may be the subject."""
    name, label = calls[0].name, signature_of(text)
    is_macro = name not in _COLOURS | _MARGINS
    if is_macro and _TODO_NAME.search(name):
        return True
    # The macro signs the text, as \alice does with "Alice:".
    is_signed_by_macro = is_macro and bool(label) and not any(label in each for each in calls[0].arguments)
    is_bracketed = text.startswith(("[", "【", "<", "(")) and bool(label)
    if not is_apart:
        is_named_for_signer = len(calls) > 1 and calls[1].arguments[0].lower() == name.lower()
        if is_named_for_signer and text.lower().startswith(name.lower()):
            return is_person(name.capitalize())
        return is_signed_by_macro and is_person(label) and (is_bracketed or name.lower() == label.lower())
    if asks_for_an_edit(text) and (not is_exhibit or is_macro or MARKER.search(text) or is_person(label)):
        return True
    if is_macro and _NOTE_NAME.fullmatch(name) and (not is_exhibit or text.startswith("[")):
        return True
    if is_signed_by_macro and label.lower() in ("comment", "note") and is_bracketed:
        return True
    is_red = _is_red(calls)
    if is_red and not is_exhibit and may_be_remark(text):
        return True
    # Typed by hand, initials may as well be a method's acronym.
    is_signed = is_signed_by_macro or (not is_exhibit and (is_bracketed or is_red or not is_initials(label)))
    return is_signed and is_person(label) and _says_something(text, label)


def _is_aside(text: str, calls: list[CallFact], before: str) -> bool:
    """Coloured words that are a person's by their macro, or red ones that no sentence could hold."""
    name, typed = calls[0].name.lower(), " ".join(calls[0].arguments).lower()
    words = _WORD.findall(text.lower())
    if len(words) < 2:
        return False
    if name not in _COLOURS and _WORD.search(typed):
        signs = name in words and name not in _WORD.findall(typed)
        if is_only_a_name(name) or (signs and may_be_given_name(name)):
            return True
    label = signature_of(text)
    is_between_sentences = text[0].islower() and bool(_SENTENCE_END.search(before))
    is_bracketed = text[0] + text[-1] in ("[]", "【】") and len(words) > 2
    return _is_red(calls) and (
        is_between_sentences or is_bracketed or (label.istitle() and may_be_given_name(label))
    )


def _is_red(calls: list[CallFact]) -> bool:
    return any(call.name == "hl" or any(map(_RED.fullmatch, call.arguments)) for call in calls)


def _says_something(text: str, label: str) -> bool:
    return any(map(str.isalpha, text.partition(label)[2]))


def _end_of_colour(source: str, start: int) -> int:
    """A switch holds to the end of its group, or to the next one."""
    ahead = source[start : start + _REACH].partition("\\color")[0]
    return start + group_end(ahead, 0)


def _in_brackets(passage: Passage) -> Iterator[Mark[Candidate]]:
    """With no markup to set it apart, it must be both signed and about the text."""
    for mapped in passage.blocks:
        block = mapped.block
        for match in _BRACKETED.finditer(block.text):
            is_note = is_person(signature_of(match[0])) and asks_for_an_edit(match[0])
            if is_note and is_own_wording(block, *match.span()):
                yield Mark(Candidate("note", sample_of(match[0])), *mapped.source_span(*match.span()))


def _in_markdown(passage: Passage) -> Iterator[Mark[Candidate]]:
    found = list(_in_brackets(passage))
    if passage.blocks and (matches := list(_IN_MARKDOWN.finditer(passage.source))):
        inert = code_and_comments(passage)
        is_exhibit = all(each.block.kind == "cell" or "quote" in each.block.within for each in passage.blocks)
        for match in matches:
            text = _TAG.sub("", match[match.lastgroup or 0])
            is_note = match.lastgroup in ("comment", "raw") or asks_for_an_edit(text)
            if (is_note or (is_person(signature_of(text)) and not is_exhibit)) and match.start() not in inert:
                found.append(Mark(Candidate("note", sample_of(text)), *match.span()))
    for candidate, start, end in _outermost(found):
        yield Mark(candidate, *_narrowed(passage.source, start, end))


def _outermost(found: list[Mark[Candidate]]) -> Iterator[Mark[Candidate]]:
    reached = 0
    for mark in sorted(found, key=lambda mark: (mark.start, -mark.end, not mark.value.commands)):
        if mark.start >= reached:
            yield mark
            reached = mark.end if mark.value.evidence else reached


def _narrowed(source: str, start: int, end: int) -> tuple[int, int]:
    """To what `unfilled-placeholder` marks, so that a baseline's entry for that rule serves this one."""
    placeholder = _PLACEHOLDER.match(source, start, end) or _TYPED_MARKER.search(
        source, start, min(end, start + 80)
    )
    return placeholder.span() if placeholder else (start, end)


_PLACEHOLDER = LazyPattern(r"\\(?:todo|missingfigure|fxnote|fixme)(?![a-zA-Z])")
_TYPED_MARKER = LazyPattern(r"(?<![\\\w\[])(?:TODO|FIXME)\b")


def _in_typst(passage: Passage) -> Iterator[Mark[Candidate]]:
    """A switch may hide what a function such as `todo` is given, so only the PDF can tell."""
    found = list(_in_brackets(passage))
    for call, start, end in passage.facts_of(CallFact):
        if call.name.lower() in ("todo", "fixme", "margin-note", "inline-note"):
            texts = (each.block.text for each in passage.blocks if start <= each.start < end)
            found.append(Mark(Candidate("note", sample_of(" ".join(texts)), is_undecided=True), start, end))
    yield from _outermost(found)


candidates = by_format(_in_markdown, latex=_in_latex, typst=_in_typst)
