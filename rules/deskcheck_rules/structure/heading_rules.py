"""Rules on how headings follow one another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from deskcheck.model import (
    ClassFact,
    Context,
    Example,
    FrontMatterFact,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Seen,
    Trigger,
    Verdict,
    by_format,
    facts,
    from_source,
    only_in,
    say,
)
from deskcheck_rules.sources import CHAFF
from deskcheck_rules.structure.heading_outline import OUTLINE, VERSION, Between, Heading
from deskcheck_rules.structure.markup import without
from deskcheck_rules.structure.numbering_depth import deepest_numbered
from deskcheck_rules.structure.site_settings import SiteSettings

# A citation processor or the site's generator writes the text of these.
_FILLED_LATER = LazyPattern(
    r"(?i)[\d. ]*(?:references?|bibliography|works cited|literature cited|(?:foot|end)notes|(?:table of )?contents"
    r"|toc|appendi(?:x|ces)|supplement(?:ary|al) \w+"
    r"|(?:参考|引用|参照)?文献(?:一覧|リスト)?|脚注|注釈?|目次|もくじ|索引|付録):?"
)
# Such a heading names a kind of insert, which may come at any level and any number of times.
_RECURRING = LazyPattern(
    r"(?i)(?:examples?|exercises?|solutions?|answers?|quiz|hints?|notes?|tips?|warning|output|proof"
    r"|see also|further (?:information|reading)|例題?|演習|練習(?:問題)?|解答|補足|注意|実行結果|出力)[:：]?$"
)
_PART = LazyPattern(r"(?i)\((?:part|appendix)\*?\)|part (?:\d+|[ivx]+|one|two|three)\b|第.{1,3}[部編]")
# A line that is set as a heading for its looks: a motto, a sentence, a date, a link, a sign-off.
_DISPLAY_LINE = LazyPattern(
    r"(?i).*(?:[.!。！]$| here$|\b\d\d?[-/ ,]+(?:\w+[-/ ])?20\d\d|20\d\d[-/年]\d|\]\(|\]\[|<[a-z]|\{[{%])|[# ]*by |#{5}"
    r"|#+(?: \S++){8}"
)
_STARRED = LazyPattern(r"\\(?:\w+\s*\*|add(?:chap|sec))")
_SLIDE_BREAK = LazyPattern(r"(?:\A|\n[ \t\r]*\n)-{3,}[ \t\r]*(?=\n|\Z)")
# More empty or repeated headings than this are the document's way.
_MOST_SLIPS = 2
_SLIDES = LazyPattern(r"revealjs|beamer|pptx|presentation")


class _Skip(NamedTuple):
    at: Seen[Heading | Between]
    heading: Heading
    above: Heading


def judge_skips(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # A smaller heading is mostly chosen for its looks, and the page renders well.
    for seen, heading, above in _skipping(manuscript) if context.in_full else ():
        message = say(
            f"This heading is of level {heading.level}, but the one before is of level {above.level}.",
            f"この見出しはレベル {heading.level} ですが、直前の見出しはレベル {above.level} です。",
        )
        raised = tuple(_with_hashes(manuscript, heading, above.level + 1))
        yield Verdict(seen, message, suggestions=raised, raw=True)


def _skipping(manuscript: Manuscript) -> Iterator[_Skip]:
    before: Heading | None = None
    # For each open box, the heading before it. A heading in a box is often only its title.
    boxes: list[Heading | None] = []
    for seen in manuscript.read(OUTLINE):
        heading = seen.value
        if heading == "open":
            boxes.append(before)
        elif heading == "close" and boxes:
            before = max(boxes.pop(), before, key=lambda each: each.level if each else 0)
        elif isinstance(heading, Heading) and (heading.written or _may_be_title(heading, before)):
            above, before = before, heading
            if not above or not _skips(heading, above) or (boxes and boxes[-1] is above):
                continue
            if not (VERSION.match(above.text) or VERSION.match(heading.text)):
                yield _Skip(seen, heading, above)


@only_in("markdown")
def _with_hashes(manuscript: Manuscript, heading: Heading, level: int) -> Iterator[str]:
    yield "#" * level + heading.written.lstrip(" ").lstrip("#")


def judge_latex_skips(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    before: Heading | None = None
    deepest = deepest_numbered(manuscript)
    for seen in manuscript.read(OUTLINE):
        if not isinstance(heading := seen.value, Heading):
            continue
        above, before = before, heading
        if (
            not above
            or not _skips(heading, above)
            or above.level < 0
            or heading.level > deepest
            or manuscript.unread
        ):
            continue
        name, wanted = map(manuscript.format.heading_name, (heading.level, above.level + 1))
        # A starred heading has no number, and leaves the counters below it as they were.
        if not any(_STARRED.match(each.written) for each in (heading, above)):
            message = say(
                f"This \\{name} has no \\{wanted} above it, so its number holds a 0.",
                f"この \\{name} の上に \\{wanted} がないため、番号に 0 が入ります。",
            )
            yield Verdict(seen, message, suggestions=(heading.written.replace(name, wanted, 1),), raw=True)


def _skips(heading: Heading, above: Heading) -> bool:
    return bool(heading.written) and heading.level > above.level + 1


def _may_be_title(heading: Heading, before: Heading | None) -> bool:
    """An HTML heading still opens a section for those below it."""
    return before is not None and heading.level == before.level + 1


def judge_duplicates(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    found = [
        each for each in _repeats(manuscript) if context.in_full or (each.is_direct and not each.may_recur)
    ]
    if not found or (not context.in_full and _has_loose_outline(manuscript)):
        return
    for repeat in found:
        message = say(
            f"An earlier heading of this section is also “{repeat.text}”.",
            f"同じ節に「{repeat.text}」という見出しがすでにあります。",
        )
        note = say("The first heading with this text.", "同じ文言の最初の見出しです。")
        yield Verdict(repeat.at, message, related=((repeat.first, note),))


def _has_loose_outline(manuscript: Manuscript) -> bool:
    """As slides, lecture notes and glossaries have, whose headings repeat or stand empty on purpose."""
    outline = manuscript.read(OUTLINE)
    breaks = len(manuscript.read(from_source(_slide_breaks)))
    return (
        (breaks > _MOST_SLIPS and breaks * 3 >= sum(isinstance(seen.value, Heading) for seen in outline))
        or _is_slides(manuscript)
        or sum(not each.may_recur for each in _repeats(manuscript)) > _MOST_SLIPS
        or len(_plainly_empty(outline, manuscript)) > _MOST_SLIPS
    )


@only_in("markdown")
def _slide_breaks(passage: Passage) -> Iterator[Mark[None]]:
    if "---" in passage.source:
        yield from (Mark(None, 0, 0) for _ in _SLIDE_BREAK.finditer(without(passage, "verbatim")))


class _Repeat(NamedTuple):
    at: Seen[Heading | Between]
    first: Seen[Heading | Between]
    text: str
    # No other heading of its level stands between the two.
    is_direct: bool
    may_recur: bool


def _repeats(manuscript: Manuscript) -> Iterator[_Repeat]:
    siblings: dict[int, dict[tuple[str, int], Seen[Heading | Between]]] = {}
    boxes, outline = [0], manuscript.read(OUTLINE)
    counts = Counter(seen.value.text for seen in outline if isinstance(seen.value, Heading))
    for number, seen in enumerate(outline, 1):
        heading = seen.value
        if isinstance(heading, Heading):
            kept = heading.level - bool(VERSION.match(heading.text) and heading.level > 2)
            siblings = {level: names for level, names in siblings.items() if level <= kept}
            if not heading.written or not heading.text or heading.is_run_in:
                continue
            # A small first letter marks the name of a field or a command.
            key = heading.text[0] + heading.text[1:].casefold(), boxes[-1]
            names = siblings.setdefault(heading.level, {})
            first = names.setdefault(key, seen)
            if first is not seen:
                may_recur = _is_meant_to_recur(heading, counts[heading.text])
                yield _Repeat(seen, first, heading.text, next(reversed(names)) == key, may_recur)
        elif heading == "open":
            boxes.append(number)
        elif heading == "close" and len(boxes) > 1:
            boxes.pop()
        elif heading == "fresh":
            siblings = {}


def _is_meant_to_recur(heading: Heading, count: int) -> bool:
    """Also a listing's file name, and a heading that a badge or an anchor sets apart."""
    is_marked = (
        heading.is_signature or heading.written.rstrip().endswith(("/>", "*/}")) or "{#" in heading.written
    )
    return count > 2 or is_marked or bool(_RECURRING.match(heading.text))


def judge_empty(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    outline = manuscript.read(OUTLINE)
    found = list(_empty(outline, manuscript)) if context.in_full else _left_at_the_end(outline, manuscript)
    if not found or (_is_slides if context.in_full else _has_loose_outline)(manuscript):
        return
    if not context.in_full:
        if _is_draft(manuscript):
            return
        SiteSettings(manuscript).require_built_page()
    for seen, heading in found:
        yield Verdict(
            seen,
            say(
                f"Nothing stands under the heading “{heading.text}”.",
                f"見出し「{heading.text}」の下に内容がありません。",
            ),
        )


def _left_at_the_end(
    outline: Sequence[Seen[Heading | Between]], manuscript: Manuscript
) -> list[tuple[Seen[Heading | Between], Heading]]:
    """An empty heading with text after it mostly groups the sections that follow."""
    last = takewhile(lambda seen: seen.value != "content", reversed(outline))
    places = {id(seen) for seen in last}
    return [each for each in _plainly_empty(outline, manuscript) if id(each[0]) in places]


def _plainly_empty(
    outline: Sequence[Seen[Heading | Between]], manuscript: Manuscript
) -> list[tuple[Seen[Heading | Between], Heading]]:
    return [
        (seen, heading)
        for seen, heading in _empty(outline, manuscript)
        if not (_is_title(seen, outline) or heading.is_signature or _DISPLAY_LINE.match(heading.written))
    ]


def _empty(
    outline: Sequence[Seen[Heading | Between]], manuscript: Manuscript
) -> Iterator[tuple[Seen[Heading | Between], Heading]]:
    headings = sum(isinstance(seen.value, Heading) for seen in outline)
    for seen, after in zip(outline, [*(seen.value for seen in outline[1:]), None], strict=False):
        heading = seen.value
        if not isinstance(heading, Heading) or not heading.written:
            continue
        if isinstance(after, Heading):
            empty = after.level <= heading.level and not (heading.is_signature and after.is_signature)
        else:
            # A lone heading is the title page of a part, and another file may go on where this one ends.
            empty = after == "end" or (after is None and headings > 1 and manuscript.format.stands_alone)
        text = heading.text
        if empty and not (_FILLED_LATER.fullmatch(text) or VERSION.match(text) or _PART.match(text)):
            yield seen, heading


def _is_title(seen: Seen[Heading | Between], outline: Sequence[Seen[Heading | Between]]) -> bool:
    """Of a page whose sections are of the title's own level."""
    first = next(each.value for each in outline if isinstance(each.value, Heading))
    return first is seen.value and first.level == 1 and not first.written.startswith("\\")


def _is_draft(manuscript: Manuscript) -> bool:
    settings = {(s.value.name, s.value.value.lower()) for s in manuscript.read(facts(FrontMatterFact))}
    return not settings.isdisjoint({("published", "false"), ("draft", "true")})


def _is_slides(manuscript: Manuscript) -> bool:
    return any(
        fact.name in ("beamer", "marp")
        or (
            isinstance(fact, FrontMatterFact)
            and fact.name in ("format", "output")
            and _SLIDES.search(fact.value)
        )
        for fact in (seen.value for seen in manuscript.read(facts(ClassFact, FrontMatterFact)))
    )


HEADING_LEVEL_SKIP = Rule(
    id="heading-level-skip",
    summary=say(
        "A heading is more than one level deeper than the one before it.",
        "見出しのレベルが、直前の見出しから二段以上深くなっています。",
    ),
    why=say(
        "The outline gets a hole, which misleads a screen reader and a table of contents. LaTeX numbers it 1.0.1.",
        "階層に抜けができ、スクリーンリーダーや目次で構成が正しく伝わりません。"
        "LaTeX では番号が 1.0.1 のようになります。",
    ),
    how_to_fix=say(
        "Raise the heading, or add the level that is missing.",
        "見出しのレベルを上げるか、抜けているレベルの見出しを加えてください。",
    ),
    leaves_alone=(
        "The first heading, headings in HTML, lists and quotations, and the versions of a change log. "
        "In LaTeX, `\\paragraph`, starred headings, a section under a `\\part`, and levels that "
        "the class or `secnumdepth` leaves unnumbered. Markdown, where a level is mostly chosen for its "
        "size, is checked only if the project names this rule."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="rule",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(by_format(judge_skips, latex=judge_latex_skips)),),
    trigger=Trigger(kinds=("heading",)),
    examples=(
        Example("# Tides\n\n⟦### Gauges⟧\n\nWe read them daily.", format="markdown"),
        Example("\\section{Tides}\n⟦\\subsubsection{Gauges}⟧\nWe read them daily.", format="latex"),
        Example("## Tides\n\n### Gauges\n\nWe read them daily.\n\n# Winds", format="markdown"),
        Example("\\section{Tides}\n\\paragraph{Gauges.} We read them daily.", format="latex"),
        Example("# 潮位\n\n⟦### 観測点⟧\n\n毎日測定する。", format="markdown"),
        Example("\\section{潮位}\n\\subsection{観測点}\n毎日測定する。", format="latex"),
        Example(
            "\\documentclass{book}\n\\begin{document}\n\\section{Tides}\n"
            "\\subsubsection{Gauges}\nWe read them.\n\\end{document}",
            format="latex",
        ),
        Example(
            "\\documentclass{book}\n\\setcounter{secnumdepth}{3}\n"
            "\\begin{document}\n\\section{Tides}\n⟦\\subsubsection{Gauges}⟧\nWe read them.\n\\end{document}",
            format="latex",
        ),
    ),
)

DUPLICATE_HEADING = Rule(
    id="duplicate-heading",
    summary=say(
        "Two headings under the same parent have the same text.",
        "同じ節の中に、同じ文言の見出しが二つあります。",
    ),
    why=say(
        "A reader of the contents cannot tell them apart, and a link reaches only the first.",
        "目次で見分けがつかず、リンクも最初の見出しにしか届きません。",
    ),
    how_to_fix=say(
        "Say in each heading what sets its section apart, or join the two.",
        "違いが分かる見出しにするか、二つの節をまとめてください。",
    ),
    leaves_alone=(
        "Headings under different parents, in different tabs or boxes, and `\\paragraph`. Unless the project "
        "names this rule, only a heading that repeats the one just before it at its level is reported, and not "
        "those that recur by design: *Example*, a file's name, any that stands three times, "
        "or any in slides or in a document with three or more repeated or empty headings."
    ),
    sources=(CHAFF,),
    severity="warning",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge_duplicates),),
    trigger=Trigger(kinds=("heading",)),
    examples=(
        Example("## Setup\n\nMoor the buoy.\n\n⟦## Setup⟧\n\nStart the logger.", format="markdown"),
        Example("\\section{結果}\n水位は上がった。\n⟦\\section{結果}⟧\n風は弱まった。", format="latex"),
        Example("## Buoy\n\n### Setup\n\nMoor it.\n\n## Logger\n\n### Setup\n\nStart it.", format="markdown"),
        Example(
            "## ブイ\n\n### 準備\n\n係留する。\n\n## 記録計\n\n### 準備\n\n起動する。", format="markdown"
        ),
    ),
)

EMPTY_SECTION = Rule(
    id="empty-section",
    summary=say("A heading has nothing under it.", "見出しの下に内容がありません。"),
    why=say(
        "It is usually left from an outline, or the next heading has the wrong level.",
        "多くは構成案の消し忘れか、次の見出しのレベルの誤りです。",
    ),
    how_to_fix=say(
        "Write the section, delete the heading, or make the next heading its subsection.",
        "内容を書くか、見出しを削除するか、次の見出しを一段下げてください。",
    ),
    leaves_alone=(
        "A heading followed by a subsection, code, an image or an include. Also *References* and *Contents*, "
        "which tools fill in, versions in a change log, signatures that share one description, parts and slides. "
        "Unless the project names this rule, only headings at the very end of a document are reported, and not "
        "a page's title, a name in code, a link, date or motto set as a heading, or any in a draft or in a "
        "document with three or more empty or repeated headings."
    ),
    sources=(CHAFF,),
    severity="warning",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge_empty),),
    trigger=Trigger(kinds=("heading",)),
    examples=(
        Example("⟦## Method⟧\n\n## Results\n\nThe level rose.", format="markdown"),
        Example(
            "⟦\\section{Method}⟧\\label{sec:method}\n% later\n\\section{Results}\nIt rose.", format="latex"
        ),
        Example("## Method\n\n### Gauges\n\n```sh\nread-gauges\n```\n\n## References", format="markdown"),
        Example("⟦\\section{方法}⟧\n\\section{結果}\n水位は上がった。", format="latex"),
        Example("## 結果\n\n水位は上がった。\n\n## 参考文献", format="markdown"),
    ),
)
