from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deskcheck.model import (
    ArgumentFact,
    Block,
    ClassFact,
    CommentFact,
    Context,
    Example,
    LabelFact,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    RefFact,
    Rule,
    Seen,
    Source,
    Trigger,
    Verdict,
    facts,
    from_blocks,
    from_source,
    only_in,
    require_root,
    say,
)
from deskcheck_rules.tex.floats import Float, Step, gather_steps, read_floats
from deskcheck_rules.tex.footing import if_read_soundly
from deskcheck_rules.tex.markup_search import live_matches
from deskcheck_rules.tex.starred_names import may_stand_for
from deskcheck_rules.tex.wholeness import cannot_read, each_or_summary

_RANGE = LazyPattern(
    r"\}[a-z)}]{0,3}[\s~]*(?:-+|[–〜～]|to|through|から|\\textendash)[\s~]*(?:\w+\.?[\s~]*)?\(?\\\w+\*?\{"
)
# A wrapper from a package that is out of sight, such as \figref.
_WRAPPER = LazyPattern(r"\\(?!href)[a-zA-Z]*[rR]ef[a-zA-Z]*+\*?\{([^{}]++)\}")
_TYPED = LazyPattern(r"(?:\b([Ff]ig(?:ure)?|[Tt]able)s?\.?|([図表]))\s?(\d+(?:\.\d+)?)")
_MOST_OVERSIGHTS = 5
_NO_REFERENCES = LazyPattern(r"beamer|.*poster.*|standalone|powerdot")


class Mention(NamedTuple):
    # "range" of two keys, "wrapped" key, or a typed number's "figure" or "table".
    kind: str
    first: str
    last: str = ""


class Numbered(NamedTuple):
    """A figure or table, of which a float may hold several."""

    kind: str
    at: Seen[Step]
    keys: list[str]


@only_in("latex")
def gather_mentions(passage: Passage) -> Iterator[Mark[Mention]]:
    source = passage.source
    if "ref" not in passage.fact_kinds and "ef" not in source:
        return
    refs = passage.facts_of(RefFact)
    for one, other in pairwise(refs):
        is_range = one.value.command.endswith("range") and source[one.end : other.start].strip("{} ") == ""
        if is_range or _RANGE.fullmatch(source, one.end, other.start):
            yield Mark(Mention("range", one.value.name, other.value.name), one.start, other.end)
    known = {ref.start for ref in refs}
    for match in live_matches(_WRAPPER, passage) if "\\" in source else ():
        if match.start(1) not in known:
            yield from (Mark(Mention("wrapped", key.strip()), *match.span()) for key in match[1].split(","))


def gather_typed(block: Block) -> Iterator[Mark[Mention]]:
    text = block.text
    if "Fig" in text or "igure " in text or "able" in text or "図" in text or "表" in text:
        for match in _TYPED.finditer(text):
            kind = "figure" if match[0][0] in "Ff図" else "table"
            yield Mark(Mention(kind, match[3]), *match.span())


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    steps = manuscript.read(from_source(gather_steps))
    floats = list(read_floats(steps))
    numbered = list(_numbered(floats))
    if not numbered or any(
        _NO_REFERENCES.fullmatch(seen.value.name) for seen in manuscript.read(facts(ClassFact))
    ):
        return
    # A caption that points at its own parts sends no reader there.
    inward = {
        ref
        for each in floats
        for ref in each.refs
        if any(ref.value.name == label.at.value.name for label in each.labels)
    }
    keys = {seen.value.name for seen in steps if seen.value.kind == "ref" and seen not in inward}
    if all(keys.intersection(each.keys) for each in numbered):
        return
    mentions = {seen.value for seen in manuscript.read(from_source(gather_mentions))}
    mentions |= {seen.value for seen in manuscript.read(from_blocks(gather_typed))}
    mentions |= {Mention("wrapped", seen.value.name) for seen in manuscript.read(facts(ArgumentFact))}
    unmentioned = list(_unmentioned(numbered, keys, mentions))
    if not context.in_full:
        # A document that only sets a figure has no text to refer to it.
        unmentioned = unmentioned if manuscript.reaches(1, _is_text) or len(numbered) > 1 else []
        unmentioned = _oversights(steps, unmentioned, len(numbered))
        if unmentioned:
            excused = _excused(manuscript)
            unmentioned = [each for each in unmentioned if excused.isdisjoint(each.keys)]
    verdicts = [_verdict(each) for each in unmentioned]
    if not verdicts:
        return
    require_root(manuscript)
    if unread := [name for name in manuscript.unread if "." not in name[-9:] or name.endswith(".tex")]:
        raise cannot_read(unread)
    count = len(verdicts)
    yield from each_or_summary(
        verdicts,
        say(
            f"The text never refers to {count} figures and tables, starting with this one.",
            f"本文から参照されていない図表が、これを含めて{count}件あります。",
        ),
    )


def _is_text(block: Block) -> int:
    return int(block.kind == "paragraph" and "float" not in block.within)


def _outline(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    """Headings, text and labels in their order, and the keys that comments refer to."""
    marks = [Mark(("label", fact.name), start, end) for fact, start, end in passage.facts_of(LabelFact)]
    for mapped in passage.blocks:
        block = mapped.block
        if block.kind == "heading" or _is_text(block) or block.kind == "item":
            kind = "heading" if block.kind == "heading" else "text"
            marks.append(Mark((kind, ""), *mapped.source_span(0, len(block.text))))
    for comment, start, end in passage.facts_of(CommentFact):
        marks += (Mark(("withdrawn", key), start, end) for key in _WRAPPER.findall(comment.name))
    yield from sorted(marks, key=lambda mark: mark.start)


def _excused(manuscript: Manuscript) -> set[str]:
    """The keys whose reference is commented out, and those of a section that has no text to refer from."""
    excused: set[str] = set()
    waiting: list[str] | None = None
    for seen in manuscript.read(from_source(_outline)):
        kind, key = seen.value
        if kind == "withdrawn":
            excused.add(key)
        elif kind == "heading":
            excused.update(waiting or ())
            waiting = []
        elif kind == "text":
            waiting = None
        elif waiting is not None:
            waiting.append(key)
    return excused.union(waiting or ())


def _oversights(steps: Sequence[Seen[Step]], unmentioned: list[Numbered], total: int) -> list[Numbered]:
    """Those that drift, in a text whose author refers to most."""
    if len(unmentioned) > min(max(2, total // 4), _MOST_OVERSIGHTS):
        return []
    placed, is_in_place, in_appendix = set(), False, False
    for seen in steps:
        kind, name, note = seen.value
        if kind == "appendix" or (kind in ("begin", "end") and "appendi" in name.lower()):
            # A chapter's own appendices end, and the next chapter follows.
            in_appendix = kind != "end"
        if kind == "pinned" or (kind == "begin" and name.startswith("margin")):
            is_in_place = True
        elif kind == "end" and note == "float":
            is_in_place = False
        elif is_in_place or in_appendix:
            placed.add(seen)
    return [each for each in unmentioned if each.at not in placed]


def _numbered(floats: Sequence[Float]) -> Iterator[Numbered]:
    last_keys: list[str] = []
    for found in floats:
        name = found.environment.lower()
        kind = "figure" if "fig" in name else "table" if "tab" in name else ""
        captions = [caption for caption in found.captions if not caption.is_sub]
        if found.is_continued:
            last_keys += (label.at.value.name for label in found.labels)
        if not kind or found.is_continued or name == "teaserfigure":
            continue
        # A long table repeats its caption on each page.
        captions = captions[:1] if name == "longtable" else captions
        for caption in captions:
            own = [label for label in found.labels if caption is (label.before or label.after)]
            # A part's label counts for the whole.
            parts = [label for label in found.labels if (label.before or label.after) not in captions]
            labels = own + parts if len(captions) > 1 else found.labels
            last_keys = [label.at.value.name for label in labels]
            yield Numbered(caption.at.value.note or kind, own[0].at if own else caption.at, last_keys)


def _unmentioned(numbered: Sequence[Numbered], keys: set[str], mentions: set[Mention]) -> Iterator[Numbered]:
    places = {key: index for index, each in enumerate(numbered) for key in each.keys}
    spanned = {
        index
        for kind, first, last in mentions
        if kind == "range" and first in places and last in places
        for index in range(places[first], places[last])
        if numbered[index].kind == numbered[places[first]].kind
    }
    wrapped = {first for kind, first, _ in mentions if kind == "wrapped"}
    patterns = [key for key in keys if "*" in key and key.strip("*")]
    # "Figure 2.3" is typed by chapter, and could be any.
    typed_by_chapter = {kind for kind, number, _ in mentions if "." in number}
    counts: Counter[str] = Counter()
    for index, each in enumerate(numbered):
        counts[each.kind] += 1
        if (
            index in spanned
            or each.kind in typed_by_chapter
            or Mention(each.kind, str(counts[each.kind])) in mentions
        ):
            continue
        if not any(
            key in keys
            or "*" in key
            or not wrapped.isdisjoint((key, key.partition(":")[2]))
            or any(may_stand_for(pattern, key) for pattern in patterns)
            for key in each.keys
        ):
            yield each


def _verdict(unit: Numbered) -> Verdict:
    kind, kind_ja = ("table", "表") if unit.kind == "table" else ("figure", "図")
    if unit.keys:
        message = say(
            f"The text never refers to this {kind}.", f"この{kind_ja}は本文から参照されていません。"
        )
    else:
        message = say(
            f"This {kind} has no label, and the text never refers to it.",
            f"この{kind_ja}にはラベルがなく、本文から参照されていません。",
        )
    return Verdict(unit.at, message)


def _figure(key: str) -> str:
    return f"\\begin{{figure}}\\caption{{A trench.}}\\label{{{key}}}\\end{{figure}}\n"


RULE = Rule(
    id="tex/unreferenced-float",
    summary=say("The text never refers to a figure or table.", "本文から参照されていない図や表があります。"),
    why=say(
        "A float drifts away from where it was written, so only a reference tells the reader when to look at it.",
        "図表は書いた場所から離れて配置されるため、参照がないと、いつ見ればよいのか読者に分かりません。",
    ),
    how_to_fix=say(
        "Refer to it where the text discusses it, or remove it.",
        "本文の該当する箇所で参照するか、図表を削除してください。",
    ),
    leaves_alone=(
        "Floats reached through a wrapper macro, a range (`\\crefrange`, `\\ref{a}--\\ref{c}`), a subfigure's "
        "label or a typed number; floats without a numbered caption; teasers, slides and posters. The check is "
        "skipped while a part of the text cannot be read. More than five make one finding. Unless the project "
        "names this rule: floats in the margin, in an appendix or pinned by `[H]`, those of a section "
        "without text or whose reference is commented out, and a text that leaves more than "
        "five of its floats, or a quarter of them, without a reference."
    ),
    sources=(Source("A convention of scholarly publishing", "Every figure and table is cited in the text."),),
    severity="warning",
    habit="rule",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(if_read_soundly(OnManuscript(judge)),),
    trigger=Trigger(kinds=("begin",)),
    examples=(
        Example("We dug one trench.\n" + _figure("⟦fig:trench⟧"), format="latex"),
        Example("See \\crefrange{a}{c}.\n" + _figure("a") + _figure("b") + _figure("c"), format="latex"),
    ),
)
