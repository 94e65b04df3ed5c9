from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    REFERENCE,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_blocks,
    is_first_word,
    is_marked,
    is_own_wording,
    keep_case,
    say,
)
from deskcheck_rules.sources import PAPERLINT

# What each short name stands for, in full.
_SHORT = {"fig": "figure", "tab": "table", "tbl": "table", "sec": "section", "sect": "section"}
_SHORT |= {"eq": "equation", "eqn": "equation"}
_NAME = r"\b(?=[FfTtSsEe])((?i:(?P<short>figs?|tabs?|tbls?|sect?s?|eqn?s?)\.|(?:figure|table|section|equation)s?))\s?"
_BEFORE_REFERENCE = LazyPattern(rf"{_NAME}\(?{REFERENCE}")
# Where figures are numbered by hand, "Figure 1:" at the start is a caption's label.
_BEFORE_NUMBER = LazyPattern(rf"(?!^\S+ \d+[:.])(?<!\d )(?=[A-Z]){_NAME}\(?[\d{REFERENCE}]")
# "the recursive equation (3)" names a thing, and is no label.
_NOUN_PHRASE = LazyPattern(
    r"(?i)\b(?:the|an?|this|these|our|its)\s"
    r"(?:(?!(?:in|of|on|to|by|at|as|and|or|from|with|into|via|see|using|than|is|are)\s)[\w-]+\s){0,3}$"
)
_CLEAR_MAJORITY = 3
_INSIDE, _OUTSIDE = " in brackets", " outside brackets"
_WITHIN = " that do not open a sentence"
_OPEN_BRACKET = LazyPattern(r"\([^()]*$")
_NUMBERED = LazyPattern(rf"[bcelnqstg.]\s?\(?[\d{REFERENCE}]")


class Name(NamedTuple):
    # In full and in lower case, such as "figure".
    kind: str
    text: str
    # The word in full at a sentence's start, where many styles forbid the short one.
    opens: bool
    in_brackets: bool

    @property
    def is_short(self) -> bool:
        return self.text.endswith(".")


def gather(block: Block) -> Iterator[Mark[Name]]:
    numbers_itself = block.format.numbers_itself
    if not (REFERENCE in block.text if numbers_itself else _NUMBERED.search(block.text)):
        return
    for name in (_BEFORE_REFERENCE if numbers_itself else _BEFORE_NUMBER).finditer(block.text):
        start, end = name.span(1)
        if not name["short"] and name[1].islower() and _NOUN_PHRASE.before(block.text, start, 80):
            continue
        if is_own_wording(block, start, end) and not is_marked(block, start, end, "generated"):
            stem = _stem(name[1])
            opens = not name["short"] and is_first_word(block, start)
            in_brackets = bool(_OPEN_BRACKET.before(block.text, start, 80))
            yield Mark(Name(_SHORT.get(stem, stem), name[1], opens, in_brackets), start, end)


def _stem(text: str) -> str:
    return text.lower().removesuffix(".").removesuffix("s")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    by_kind: dict[str, list[Seen[Name]]] = {}
    uncounted = set()
    for name in manuscript.read(from_blocks(gather)):
        if context.options["sentence_starts"] or not name.value.opens:
            by_kind.setdefault(name.value.kind, []).append(name)
        else:
            uncounted.add(name.value.kind)
    for kind, names in by_kind.items():
        for group, place in _by_custom(names):
            # Brackets may hold a clause, which has the word in full like any other.
            if context.in_full or place != _INSIDE:
                yield from _rarer(group, place or _WITHIN * (kind in uncounted), context.in_full)


def _by_custom(names: Sequence[Seen[Name]]) -> tuple[tuple[Sequence[Seen[Name]], str], ...]:
    """Some styles shorten the word in brackets, and only there. Then each place has its own vote."""
    inside = [name for name in names if name.value.in_brackets]
    outside = [name for name in names if not name.value.in_brackets]
    short_inside, short_outside = (sum(name.value.is_short for name in each) for each in (inside, outside))
    is_custom = short_inside > max(1, len(inside) / 2) and short_outside < len(outside) / 2
    return ((inside, _INSIDE), (outside, _OUTSIDE)) if is_custom else ((names, ""),)


def _rarer(names: Sequence[Seen[Name]], place: str, in_full: bool) -> Iterator[Verdict]:
    short = [name for name in names if name.value.is_short]
    long = [name for name in names if not name.value.is_short]
    if not short or not long:
        return
    rarer, usual = sorted((short, long), key=lambda form: (len(form), form[0] is names[0]))
    # Neither form is the exception.
    if not in_full and len(usual) < _CLEAR_MAJORITY * len(rarer):
        return
    kind, stem = names[0].value.kind, _stem(usual[0].value.text)
    for name in rarer:
        written = name.value.text
        plural = "s" * written.lower().removesuffix(".").endswith("s")
        other = keep_case(written, stem + plural) + "." * (not name.value.is_short)
        message = say(
            f"Write “{other}”, as {len(usual)} of the {len(names)} references to {kind}s{place} do.",
            f"{len(names)}件の参照のうち{len(usual)}件に合わせて、「{other}」と書いてください。",
        )
        yield Verdict(
            name,
            message,
            suggestions=(other,),
            related=((usual[0], say("The usual form.", "多いほうの形です。")),),
        )


RULE = Rule(
    id="paper/figure-ref-style",
    summary="Figures are referred to both as “Fig.” and as “Figure”, or likewise tables, sections or equations.",
    why="Either is right, but a mixture looks unedited. The rarer form is reported; in a tie, the later one.",
    how_to_fix="Keep to one form.",
    leaves_alone=(
        "The full word at the start of a sentence, where many styles ask for it, and a text that "
        "shortens it in brackets and only there. `\\cref`, `\\autoref` and "
        "macros, which print the word themselves. In LaTeX, a typed number, which means a figure of another work. "
        "A noun, as in *the recursive equation (3)*. By default, a majority of less than three to one, and the "
        "full word in brackets where the text shortens it only there."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    habit="rule",
    options=(Option("sentence_starts", False, "The full word counts at the start of a sentence too."),),
    default_note="Also a part of `paperlint:writing`.",
    checks=(OnManuscript(judge),),
    # Of two forms, one is short.
    trigger=Trigger(prose=[f"{short}{plural}." for short in _SHORT for plural in ("", "s")]),
    examples=(
        Example(
            "See Figure~\\ref{a}, ⟦Fig.⟧~\\ref{b} and Figure~\\ref{c}.",
            suggested="See Figure~\\ref{a}, Figure~\\ref{b} and Figure~\\ref{c}.",
            format="latex",
        ),
        Example("See Fig. 1 and ⟦Figure⟧ 2.", suggested="See Fig. 1 and Fig. 2.", format="markdown"),
        Example(
            "Put Eq.~(\\ref{a}) and Eq.~(\\ref{b}) into ⟦Equation⟧~(\\ref{c}).",
            suggested="Put Eq.~(\\ref{a}) and Eq.~(\\ref{b}) into Eq.~(\\ref{c}).",
            format="latex",
        ),
        Example("Figure~\\ref{a} enlarges Fig.~\\ref{b}, with the data of Table~\\ref{c}.", format="latex"),
        Example(
            "As Figure 1 shows, it rises (Fig. 2), peaks (Fig. 3) and falls (see Fig. 4).", format="markdown"
        ),
        Example(
            "See ⟦Figures⟧ 1, Fig. 2 and Fig. 3.",
            suggested="See Figs. 1, Fig. 2 and Fig. 3.",
            format="markdown",
        ),
        Example("Fig.~\\ref{a} redraws Figure 3 of \\cite{ridge}.", format="latex"),
        Example("Put Eq.~\\ref{a} and Eq.~\\ref{b} into the heat equation~\\eqref{c}.", format="latex"),
    ),
)
