from collections.abc import Iterator

from deskcheck.model import (
    CODE,
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    Manuscript,
    Mark,
    OnBlock,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    folded,
    from_blocks,
    say,
)
from deskcheck_rules.common.own_ways import FEWEST_GAPS, Slip, Way, unless_own_way
from deskcheck_rules.slips.placeholder_commands import COMMANDS, printing_commands
from deskcheck_rules.slips.placeholder_filler import judge_filler
from deskcheck_rules.slips.placeholder_slots import (
    MARKERS,
    is_no_gap,
    is_often_meant,
    is_wordplay,
    placeholder_message,
    slots_in,
)
from deskcheck_rules.slips.unfilled_placeholder_ja import japanese_blanks, japanese_slots
from deskcheck_rules.sources import CHAFF, WIKIPEDIA_SIGNS

_STILL = LazyPattern(r"\b(?:is|are|still|remains?) $")
_STATUS = LazyPattern("[（(](?:執筆中|書きかけ|未執筆|(?:追記|加筆|執筆)予定)[）)]")
# An author who keeps more to-do notes than this knows of them.
_MOST_NOTES = 9


def check(block: Block, context: Context) -> Iterator[Finding]:
    for start, end in _gaps(block, context.in_full):
        if not (block.format.is_for_papers and block.text[start:end] == "TODO"):
            yield Finding(start, end, placeholder_message(block.text[start:end]))


def _way(slip: Slip) -> Way | None:
    return Way(r"\bTODO\b", fewest=FEWEST_GAPS) if slip.text == "TODO" else None


def _notes(block: Block, in_full: bool) -> Iterator[Mark[str]]:
    if block.format.is_for_papers and "TODO" in block.text:
        yield from (Mark("TODO", a, b) for a, b in _gaps(block, in_full) if block.text[a:b] == "TODO")


def judge_notes(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    """A paper's to-do notes, typed or printed by a command, and its other commands that leave a gap."""
    found = [*manuscript.read(from_blocks(_notes, context.in_full)), *printing_commands(manuscript)]
    others = [seen for seen in found if "todo" not in seen.value.lower()]
    are_kept = not context.in_full and len(found) - len(others) > _MOST_NOTES
    for seen in others if are_kept else found:
        yield Verdict(seen, placeholder_message(seen.value))


def _gaps(block: Block, in_full: bool) -> Iterator[tuple[int, int]]:
    slots = list(japanese_slots(block)) if block.japanese_characters else []
    more = [*slots_in(block), *(japanese_blanks(block) if in_full and block.japanese_characters else ())]
    slots += [(start, end) for start, end in more if not any(a < end and start < b for a, b in slots)]
    for start, end in slots:
        if not in_full and any(
            test(block, start, end) for test in (is_often_meant, _is_left_open, _is_published_note)
        ):
            continue
        if not (is_wordplay(block, folded(block)[start:end]) or is_no_gap(block.text, start, end)):
            yield start, end


def _is_left_open(block: Block, start: int, end: int) -> bool:
    """A plan or a proposal tells its reader what is still to be decided."""
    if block.format.is_for_papers or block.text[start:end] not in ("TBD", "TBC"):
        return False
    is_aside = block.text.startswith(")", end)
    return block.kind == "cell" or is_aside or bool(_STILL.before(block.text, start, 12))


def _is_status_of_a_work(block: Block, start: int, end: int) -> bool:
    """Beside a title or a link, it says how far that work has got."""
    if not _STATUS.fullmatch(block.text, start, end):
        return False
    before, after = max(start - 2, 0), end + 2
    is_at_title = any(sign in block.text[before:after] for sign in "『』「」")
    return is_at_title or block.overlaps(before, after, "link")


def _is_published_note(block: Block, start: int, end: int) -> bool:
    """A living page marks its unwritten parts knowingly, and a quotation is not the author's to fill in."""
    if "quote" in block.within:
        return True
    if _is_status_of_a_work(block, start, end):
        return True
    if block.format.is_for_papers:
        return False
    slot, before = block.text[start:end], block.text[:start]
    if slot in ("XXX", "（要出典）", "(要出典)"):
        return True
    if block.kind == "heading" and slot.startswith("YOUR "):
        return True  # a form for the reader
    is_tag = before.endswith(f"{CODE} ") or (start > 1 and block.overlaps(start - 2, start - 1, "link"))
    is_aside = slot[0] in "(（" or before.endswith(("(", "（"))
    stands_apart = is_tag or is_aside or not any(map(str.isalpha, before))
    return stands_apart and slot.lstrip("(（").upper().startswith(("TODO", "TBD", "TBC", "FIXME"))


RULE = Rule(
    id="unfilled-placeholder",
    summary=say(
        "A template slot or a to-do marker is still in the text.", "ひな形の空欄や作業メモが残っています。"
    ),
    why=say(
        "A reader who meets *TODO* or *[Your Name]* concludes that nobody read the text before it went out.",
        "「TODO」や「〇〇株式会社」が残っていると、読み返さずに出した文書だと思われます。",
    ),
    how_to_fix=say(
        "Write the missing text, or move the reminder into a comment.",
        "内容を書き入れるか、メモをコメントに移してください。",
    ),
    leaves_alone=(
        "Comments, code, links, template tags such as `{{ name }}`, markers that are quoted or talked about "
        "(*a TODO comment*), a Markdown heading *TODO*, *citation needed* in a title or a bibliography, "
        "*lorem ipsum* in a document whose code samples use it, and `\\todo` when `todonotes` is disabled. "
        "Unless the rule is asked for, a *TBD* with which a Markdown plan says that something is open, a "
        "*TODO* or *TBD* that opens a Markdown paragraph or a parenthesis, block quotes, and the to-do "
        "notes of a paper that keeps ten or more; also *lorem ipsum* without the rest, and what may be "
        "notation, such as *[NUMBER]* in Markdown or *???* in a cell. Never reported are question marks for "
        "emphasis or as wildcards, and the dates and numbers that a publisher fills in. By default, *TODO* "
        "is also left in a site that has five or more, in several pages. By default, also circles after a "
        "label or in an address or a number (氏名：〇〇). chaff reports a line that opens with *OPTIONAL:*, "
        "which specifications mean, and spares a section headed *Template*; here a comment silences that."
        " By default, also （執筆中） beside the title of a work or a link."
    ),
    sources=(WIKIPEDIA_SIGNS, CHAFF),
    severity="warning",
    level_severities=("error", "warning", "info"),
    habit="message",
    twin="tex/author-note",
    gives_way_to=("tex/author-note",),
    # Filler is Latin.
    languages=("en", "ja", "other"),
    checks=(unless_own_way(OnBlock(check), _way), OnManuscript(judge_filler), OnManuscript(judge_notes)),
    trigger=Trigger(
        prose=("[", "<", "{", "citation needed", " here", "xx", "x.x", "??", "lorem", *MARKERS),
        text=[f"\\{command}" for command in COMMANDS],
        japanese=True,
    ),
    examples=(
        Example("The pump lifts ⟦TBD⟧ litres. ⟦TODO⟧: measure it."),
        Example("Send it to ⟦[Company Name]⟧ by ⟦[insert date]⟧."),
        Example("Output rose by ⟦XX%⟧."),
        Example("Costs fell by ⟦X.X%⟧."),
        Example("---\ntitle: Pumps never leak [citation needed]\n---\n\nThey do.", format="markdown"),
        Example("The pump is loud.⟦\\todo⟧{How loud?}", format="latex"),
        Example("Leave a TODO comment, or write “TBD”. He wrote that it [the pump] was loud [sic]."),
        Example("⟦〇〇株式会社⟧の売上は倍増した⟦【要確認】⟧。"),
        Example("二〇〇〇年に作った TODO リストの［氏名］欄に、「〇〇様」と入力します。"),
        Example("Borra TODO el archivo, y eso es todo: no queda nada."),
        Example("The list starts with one open todo:"),
        Example("A wildcard is written with ??? in this tool."),
        Example("| In | Out |\n|-|-|\n| ???? | 0 |", format="markdown"),
        Example("担当：⟦〇〇⟧。修理代は⟦〇万円⟧です。"),
        Example("Dear ⟦[Applicant Name]⟧, write to jobs@⟦[yourdomain]⟧.org."),
        Example("Fill in [Name]: Ada.", format="markdown"),
    ),
)
