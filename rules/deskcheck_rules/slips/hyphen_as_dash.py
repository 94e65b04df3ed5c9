from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    from_source,
    is_marked,
    min_findings,
    quotation_at,
    say,
    sentence_at,
)
from deskcheck_rules.common.authorship import is_own_typing
from deskcheck_rules.common.source_lines import line_start
from deskcheck_rules.slips import hyphen_for_dash
from deskcheck_rules.sources import CHAFF

_HYPHEN = LazyPattern(r"(?<=[A-Za-z)”’\"?!,.])(?: --? |--)(?=[(“\"]?[A-Za-z])")
_LETTERS = LazyPattern(r"\b[A-Za-z](?: --? |--)[A-Za-z]\b")
_DIVISION = LazyPattern(
    r"^(?i:part|chapter|section|title|article|appendix|annex|schedule|book|step|subpart) [\w.]+$"
)
_NAME_BEFORE = LazyPattern(r"\b[A-Z]\w*$")
_NAME_AFTER = LazyPattern(r"[A-Z]\w*+(?P<end>$|[,.;:)”\"])?")
# A numbered reference, a bot's line, and a field with a short name for its value.
_COPIED_BLOCK = LazyPattern(
    r"\[\d+\]|<[\w-]+>|[\w ]{1,30}: (?:[\w&/]+ ){1,4}- [A-Z][\w&/]*(?: [\w&/]+){0,3}$"
)
_LOGGED = LazyPattern(r"\ue005|://|\w=\w|[a-z]\.[a-z]{2,}+\.[a-z]{2}")
_IN_TAG = LazyPattern(r"<[A-Za-z][^<>]*$")
# Markdown reads the name that opens a line of a chat's log as a tag.
_SPEAKER = LazyPattern(r"<(?!(?:p|li|td|dd|div|br|b|i|em|strong)>)[\w-]+> ")
_REACH = 200


def _parts_names(block: Block, start: int, end: int) -> bool:
    """Whether it follows a division's number, adds one word to a name, or stands in a quoted label."""
    text, name = block.text, _NAME_AFTER.match(block.text, end)
    if block.kind == "heading" and _DIVISION.before(text, start):
        return True
    if name and quotation_at(block, start, end):
        return True
    if not name or not _NAME_BEFORE.before(text, start):
        return False
    return name["end"] is not None or any(
        bold.end == name.end() for bold in block.inlines_at(start, end, "bold")
    )


def _is_dash(block: Block, start: int, end: int) -> bool:
    text, sentence = block.text, sentence_at(block, start)
    return not (
        _LETTERS.match(text, start - 1)
        or _COPIED_BLOCK.match(text)
        or _LOGGED.search(text, max(sentence.start, start - _REACH), min(sentence.end, end + _REACH))
        or _IN_TAG.before(text, start, _REACH)
        or _parts_names(block, start, end)
        or is_marked(block, start, end, "link", "break")
    )


def gather(passage: Passage) -> Iterator[Mark[str]]:
    """The value is what was typed."""
    for mapped in passage.blocks:
        block = mapped.block
        if block.kind == "paragraph" and _SPEAKER.match(
            passage.source, line_start(passage.source, mapped.start)
        ):
            continue
        for hyphen in _HYPHEN.finditer(block.text) if " - " in block.text or "--" in block.text else ():
            start, end = hyphen.span()
            if is_own_typing(block, start, end) and _is_dash(block, start, end):
                span = mapped.editable_span(start, end)
                typed = passage.source[span[0] : span[1]] if span else ""
                # One that opens a line may be a bullet.
                if (
                    span
                    and typed.strip(" ~\t\r\n") == hyphen[0].strip()
                    and "\n" not in typed.partition("-")[0]
                ):
                    yield Mark(typed, *span)


def _dashes(block: Block) -> int:
    return block.text.count("—") + block.text.count("–")


def _spaced_en_dashes(block: Block) -> int:
    return block.text.count(" – ")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    hyphens = manuscript.read(from_source(gather))
    if not hyphens:
        return
    # Without any dash, two hyphens are how the author types one.
    if not manuscript.reaches(1, _dashes):
        hyphens = [seen for seen in hyphens if "--" not in seen.value]
    if not context.in_full:
        if not manuscript.reaches(2 * len(hyphens), hyphen_for_dash.dashes, "—"):
            return
        hyphens = manuscript.read(from_source(in_sentences))
    dash = manuscript.format.spell("–" if manuscript.reaches(1, _spaced_en_dashes) else "—")
    for seen in hyphens:
        typed = "--" if "--" in seen.value else "-"
        message = say(
            f"“{typed}” stands for a dash here. Write a dash, a comma or a colon.",
            f"「{typed}」をダッシュの代わりに使っています。ダッシュ、コンマ、"
            "コロンのいずれかにしてください。",
        )
        yield Verdict(seen, message, suggestions=(seen.value.replace(typed, dash),), raw=True)


def in_sentences(passage: Passage) -> Iterator[Mark[str]]:
    """Those that break a running sentence, and part no label from its gloss."""
    if marks := list(gather(passage)):
        breaks = {mark.start for mark in hyphen_for_dash.gather(passage, "—", False)}
        yield from (mark for mark in marks if mark.start in breaks)


RULE = Rule(
    id="hyphen-as-dash",
    summary="A spaced hyphen, or two hyphens, stand for a dash.",
    why="A hyphen joins and a dash parts, so the short stroke sends the wrong signal.",
    how_to_fix="Write a dash, or a comma, a colon or brackets.",
    leaves_alone=(
        "Numbers, single letters, code, links and block quotes. Two hyphens in LaTeX, and in a text that has no dash. "
        "A hyphen after a division's number, within a name or a quoted label, in a numbered reference and in a line "
        "of a log. By default, it reports only a running sentence in a text that mostly has real dashes. "
        "`hyphen-for-dash` is the narrower check."
    ),
    sources=(CHAFF,),
    severity="info",
    earned_in=("academic",),
    habit="rule",
    except_in=("literature",),
    default_note="Off for literature, where old texts have two hyphens for a dash.",
    gives_way_to=("hyphen-for-dash",),
    options=(min_findings(1, 1, 3),),
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=(" - ", "--")),
    examples=(
        Example("It held⟦ - ⟧just barely.", suggested="It held — just barely."),
        Example("One gauge—the oldest—failed. The rest⟦--⟧all new⟦--⟧held.", format="markdown"),
        Example("The rest--all new--held. Pass --all to see them.", format="markdown"),
        Example("<tidebot> gauge read - all well", format="markdown"),
        Example("A well-made gauge lasts 10 - 20 years, says Port Office - Leith."),
    ),
)
