from collections.abc import Iterator

from deskcheck.model import (
    CITATION,
    REFERENCE,
    RUNNING_TEXT,
    CommandFact,
    Context,
    Example,
    LazyPattern,
    LoadFact,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    facts,
    from_source,
    only_in,
    say,
)
from deskcheck_rules.common.habits import Typed, each_or_all
from deskcheck_rules.sources import LATEX_CUSTOM

_CALLS = {
    "reference": LazyPattern(r"\\(?:eq|page)?ref\b"),
    "citation": LazyPattern(r"\\(?:cite[pt]?|parencite|textcite)\b"),
}
_WORDS = {
    "reference": LazyPattern(
        r"(?i)(?<![\\a-z])(?:(?:figure|table|section|chapter|equation|algorithm|listing|theorem|lemma|page)s?"
        r"|appendix)$"
    ),
    "citation": LazyPattern(r"(?<![\\A-Za-z])[A-Za-z]{2,}+$"),
}
# Those that name the author are words of the sentence, and have a space in any style.
_MARK = LazyPattern(r"\\(?:citep?|parencite|autocite)\b")
# These raise a citation, or put the space before it themselves.
_NEEDS_NO_SPACE = LazyPattern(
    r"(?i)super|\b(?:over)?cite\b|nature|achemso|revtex|\baip|\brsc\b|wlscirep|\bchem-"
    r"|tufte|\bcaesar|\bspie\b|\bws-|\bj?ama\b|\bsagev\b|\bjpsj|\bjjap|\bfootbib\b"
)


@only_in("latex")
def gather(passage: Passage, kind: str) -> Iterator[Mark[Typed]]:
    source = passage.source
    if passage.fact_kinds.isdisjoint(("ref", "cite")):
        return
    for mapped in passage.blocks:
        block = mapped.block
        if block.japanese_characters or block.kind not in RUNNING_TEXT:
            continue
        for inline in block.inlines_of(kind):
            at = mapped.source_span(inline.start, inline.end)[0]
            call, before = _CALLS[kind].match(source, at), block.text[inline.start - 1 : inline.start]
            if call and before.isspace():
                yield Mark(Typed(), *call.span())
            elif call and before.isalpha() and (word := _WORDS[kind].before(source, at)):
                # A class that was not read may raise citations.
                yield Mark(Typed(f"{word[0]}~{call[0]}", kind == "reference"), word.start(), call.end())


@only_in("latex")
def gather_touching(passage: Passage) -> Iterator[Mark[bool]]:
    """Whether each citation touches what is before it, be that a word, a number or a full stop."""
    for mapped in passage.blocks if "cite" in passage.fact_kinds else ():
        block = mapped.block
        for inline in () if block.japanese_characters else block.inlines_of("citation"):
            before = block.text[inline.start - 1 : inline.start]
            call = _MARK.match(passage.source, mapped.source_span(inline.start, inline.end)[0])
            if call and before not in ("", "(", "["):
                yield Mark(not before.isspace(), *call.span())


def _is_habit(manuscript: Manuscript) -> bool:
    touching = [seen.value for seen in manuscript.read(from_source(gather_touching))]
    return sum(touching) > max(1, len(touching) // 2)


def _needs_no_space(manuscript: Manuscript) -> bool:
    loaded = [f"{seen.value.name} {seen.value.options}" for seen in manuscript.read(facts(LoadFact))]
    commands = (seen.value for seen in manuscript.read(facts(CommandFact)))
    styles = [
        each.argument(0) for each in commands if each.name.endswith("style") or "PassOptions" in each.name
    ]
    return bool(_NEEDS_NO_SPACE.search(" ".join(loaded + styles)))


def _many(count: int) -> Message:
    return say(
        f"{count} references in this file touch the word before them. Write “~” between.",
        f"このファイルの{count}か所で参照が直前の語に付いています。間に「~」を書いてください。",
    )


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    message = say(
        "This prints with no space after the word. Write “~” between.",
        "直前の語との間に空白が入りません。間に「~」を書いてください。",
    )
    yield from each_or_all(manuscript.read(from_source(gather, "reference")), message, _many)
    citations = manuscript.read(from_source(gather, "citation"))
    glued = sum(bool(seen.value.mended) for seen in citations)
    is_rare = 0 < glued <= max(1, len(citations) // 2)
    if is_rare and manuscript.whole and not _needs_no_space(manuscript) and not _is_habit(manuscript):
        yield from each_or_all(citations, message, _many)


RULE = Rule(
    id="tex/glued-reference",
    summary=say(
        "A reference or a citation touches the word before it.", "参照や引用が直前の語に付いています。"
    ),
    why=say(
        "LaTeX adds no space there, and prints “Figure3” or “tides(Kato, 2020)”.",
        "LaTeX は空白を補わないので、Figure3 のように組まれます。",
    ),
    how_to_fix=say("Write `~` before the command.", "コマンドの前に `~` を書いてください。"),
    leaves_alone=(
        "Citations in a style or a class that raises them (as tufte's do), with the package `cite`, "
        "which adds the space, or in a text where most touch their word. Headings, tables and Japanese text."
    ),
    sources=(LATEX_CUSTOM,),
    severity="warning",
    habit="rule",
    formats=("latex",),
    checks=(OnManuscript(judge),),
    trigger=Trigger(pattern=f"[A-Za-z][{REFERENCE}{CITATION}]"),
    examples=(
        Example("See ⟦Figure\\ref⟧{map}.", fixed="See Figure~\\ref{map}.", format="latex"),
        Example("It follows the ⟦tides\\cite⟧{lee} and the wind~\\cite{kato}.", format="latex"),
        Example("It follows the tides\\cite{lee} and the wind\\cite{kato}.", format="latex", note="A habit."),
    ),
)
