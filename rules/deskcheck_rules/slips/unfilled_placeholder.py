from collections.abc import Iterator

from deskcheck.model import (
    CODE,
    FUNCTION_WORDS,
    Block,
    CommentFact,
    Context,
    DefinitionFact,
    Example,
    Finding,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    OnBlock,
    OnManuscript,
    PackageFact,
    Passage,
    Rule,
    Trigger,
    VerbatimFact,
    Verdict,
    facts,
    folded,
    from_blocks,
    from_source,
    only_in,
    quotation_at,
    say,
)
from deskcheck_rules.common.spans import Spans
from deskcheck_rules.slips.unfilled_placeholder_ja import japanese_slots, names_a_thing
from deskcheck_rules.sources import CHAFF, WIKIPEDIA_SIGNS
from deskcheck_rules.venue.markup import is_authors, live_source

_FIELD = (
    r"(?:name|date|title|address|e-?mail|phone|number|company|organi[sz]ation|institution|affiliation|university"
    r"|city|country|position|signature|amount|year|link|url|description|topic|recipient|author|deadline|location)"
)
_OWNER = (
    r"(?:company|client|customer|product|project|author|recipient|sender|full|first|last|job|contact|start|end|due"
    r"|phone|e-?mail|team|manager|hiring manager|event|paper|journal|conference|grant|department|today|effective"
    r"|organi[sz]ation|institution|university|employee|street|funding agency)(?:['’]s)?"
)
_REST = r"\b[^][<>{}]{0,80}"
_INSTRUCTION = (
    rf"(?:insert|fill in|todo|tbd|tbc|tba|fixme|placeholder|to be (?:added|written|completed|filled|determined)){_REST}"
    rf"|(?:add|enter|put|describe|write) [^][<>{{}}]{{1,60}} here|(?:citation|reference|ref|source)s? needed"
    rf"|(?:add|need) (?:an? |the )?(?:citation|reference|ref|link|figure|number|source|detail|example|result)s?{_REST}"
)
_WORD_IN_BRACKETS = LazyPattern(r"[\[<{][A-Za-z]")
_NO_LINK = r"(?![(\[]|: /|: http)"
_INSTRUCTION_SLOT = LazyPattern(
    rf"(?i)(?<![\w\]])(?:(?P<square>\[)|(?P<angle><)|\{{)(?:{_INSTRUCTION})(?(square)\]{_NO_LINK}|(?(angle)>|\}}))"
)
_FIELD_SLOT = LazyPattern(
    rf"(?i)(?<![\w\]])\[(?:your {_REST}|{_OWNER}[ _]{_FIELD}(?: here)?|{_FIELD} (?:here|of {_REST})"
    rf"|(?P<bare>{_FIELD}|cite|citation|ref|x{{2,}}|tk))\]{_NO_LINK}"
)
_CITATION_TAG = LazyPattern(r"(?i)\bcitation needed\b")
_GOES_HERE = LazyPattern(
    r"(?i:\b(?:your (?:\w+ )?(?:name|text|title|content)|(?:text|title|abstract|description|caption) goes) here)"
    r"(?=[.!]?$)|\b(?:INSERT|ADD|YOUR)(?: [A-Z]+){1,5} HERE\b"
)
_MARKERS = ("TODO", "FIXME", "TBD", "TBC", "TKTK", "XXX")
_MARKER = LazyPattern(rf"(?<![\w./#@-])(?:{'|'.join(_MARKERS)}|(?:Todo|ToDo|todo)(?=:))(?![\w/-]|\.\w)")
_BLANK_NUMBER = LazyPattern(r"(?<![\w.])(?:(?i:xx|x{1,2}\.x{1,2}) ?%|(?:19|20)XX\b)")
_QUESTION_MARKS = LazyPattern(
    r"(?i)(?<![^ (\[])\?\?\?+(?![^ .,;)\]%])(?<!^\?\?\?)"
    r"|\b(?:figure|fig\.|table|section|chapter|equation) \?\?(?!\?)"
)
# The marker is the thing talked about: "add a TODO", "TODO comments".
_NAMED_BEFORE = LazyPattern(
    r"(?i)\b(?:called|like|such as|marked(?: as| with)?|(?:TODO|FIXME)(?:,| or| and)) $"
)
_DETERMINER = LazyPattern(r"(?i)\b(?:an?|the|any|each|every|no|this|my|your|our|some) $")
_NEXT_WORD = LazyPattern(r" (\w+)")
_NAMED_AFTER = LazyPattern(
    r"(?i),? (?:(?:comment|list|item|marker|note|tag|app|file|text|keyword|placeholder|annotation|generator|filler"
    r"|section|entry|entries|state|status|application|example|directive|block|label|line)s?"
    r"|means|stands for|is (?:an?|the|used)|(?:or |and )?(?:FIXME|TODO|XXX))\b"
)
_STILL = LazyPattern(r"\b(?:is|are|still|remains?) $")
_WANTS_A_VALUE = LazyPattern(
    r"(?i)(?:\b(?:is|are|was|were|be|has|have|of|by|to|in|at|on|for|from|with|about|than|the|an?|and|see) "
    r"|[:=] |[(\[])$"
)
_JOINING_SIGN = LazyPattern(r"[]―—–+→|/-] ?$")
_PUBLISHERS_FIELD = LazyPattern(
    r"(?i)\b(?:accepted|received|revised|published|doi|isbn|issn|vol(?:ume)?|issue|copyright)[.:]? (?:\w+ ){0,2}$"
)
_IBERIAN = LazyPattern(r"\b(?:el|los|las|que|una|uma|para|por|eso|esto|isso)\b")
_FILLER = LazyPattern(r"(?i)\blorem ipsum(?: dolor sit amet)?")
_COMMANDS = ("todo", "TODO", "missingfigure", "fxnote", "fixme", "lipsum", "blindtext")
_COMMAND = LazyPattern(rf"\\(?<![\\|]\\)({'|'.join(_COMMANDS)})(?![A-Za-z@])")


def check(block: Block, context: Context) -> Iterator[Finding]:
    slots = list(japanese_slots(block)) if block.japanese_characters else []
    slots += [
        (start, end) for start, end in _slots(block) if not any(a < end and start < b for a, b in slots)
    ]
    for start, end in slots:
        if not context.in_full and (
            _is_left_open(block, start, end) or _is_published_note(block, start, end)
        ):
            continue
        if not (_is_wordplay(block, folded(block)[start:end]) or _is_no_gap(block.text, start, end)):
            yield Finding(start, end, _message(block.text[start:end]))


def _is_left_open(block: Block, start: int, end: int) -> bool:
    """A plan or a proposal tells its reader what is still to be decided."""
    if block.format.is_for_papers or block.text[start:end] not in ("TBD", "TBC"):
        return False
    is_aside = block.text.startswith(")", end)
    return block.kind == "cell" or is_aside or bool(_STILL.before(block.text, start, 12))


def _is_published_note(block: Block, start: int, end: int) -> bool:
    """A living page marks its unwritten parts knowingly, and a quotation is not the author's to fill in."""
    if "quote" in block.within:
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


def _is_no_gap(text: str, start: int, end: int) -> bool:
    """Emphasis, a notation, or a field that the publisher fills in."""
    slot = text[start:end]
    if not slot.strip("?"):
        unit = _NEXT_WORD.match(text, end)
        if len(slot) == 3 and unit and unit[1].islower() and unit[1] not in FUNCTION_WORDS:
            return False
        return not (start == 0 or _WANTS_A_VALUE.before(text, start, 20) or text.startswith("%", end))
    if not slot.strip("[]Xx") and slot[0] == "[" and _JOINING_SIGN.before(text, start, 3):
        return True
    return "XX" in slot and ("YYY" in text or bool(_PUBLISHERS_FIELD.before(text, start, 20)))


def _is_wordplay(block: Block, slot: str) -> bool:
    """Wikipedia's tag is a stock joke in the titles of works, the author's own or a cited one."""
    in_a_title = block.kind == "title" or "bibliography" in block.within
    return in_a_title and ("citation needed" in slot or "要出典" in slot)


def _message(slot: str) -> Message:
    return say(
        f"“{slot}” is a placeholder; fill it in or delete it.",
        f"「{slot}」が仮のまま残っています。書き入れるか、削除してください。",
    )


def _patterns_for(block: Block) -> Iterator[LazyPattern]:
    """Those that can match. Few texts need any, and they are slow to compile."""
    text, lower = block.text, folded(block)
    if _WORD_IN_BRACKETS.search(text):
        yield from (_INSTRUCTION_SLOT, _FIELD_SLOT)
    if "citation needed" in lower:
        yield _CITATION_TAG
    if lower.endswith((" here", " here.", " here!")) or " HERE" in text:
        yield _GOES_HERE
    if "todo:" in lower or any(marker in text for marker in _MARKERS):
        yield _MARKER
    if "xx" in lower or "x.x" in lower:
        yield _BLANK_NUMBER
    if "??" in text:
        yield _QUESTION_MARKS


def _slots(block: Block) -> Iterator[tuple[int, int]]:
    found = [slot for pattern in _patterns_for(block) for slot in pattern.finditer(block.text)]
    reached = 0
    for slot in sorted(found, key=lambda slot: slot.start()):
        start, end = slot.span()
        if start < reached:
            continue
        reached = end
        is_bare = slot.lastgroup == "bare"
        if not _is_meant(block, start, end) and not (is_bare and _is_syntax(block, start, end)):
            yield start, end


def _is_meant(block: Block, start: int, end: int) -> bool:
    text = block.text
    quotation = quotation_at(block, start, end)
    if block.overlaps(start, end, "link", "strike") or (
        quotation and quotation.end - quotation.start < end - start + 30
    ):
        return True
    # In Spanish and Portuguese, "todo" is a word.
    if text[start:end].upper() == "TODO" and _is_foreign_word(block, start):
        return True
    if not text[start].isalpha() or text.startswith(":", end) or "%" in text[start:end]:
        return False
    if block.japanese_characters and names_a_thing(block, start, end):
        return True
    # A heading "TODO" names a list of plans.
    is_plan = block.kind == "heading" and not block.format.is_for_papers and text.upper() == "TODO"
    following = _NEXT_WORD.match(text, end)
    is_noun = _DETERMINER.before(text, start) and (not following or following[1] in FUNCTION_WORDS)
    return is_plan or bool(is_noun or _NAMED_BEFORE.before(text, start) or _NAMED_AFTER.match(text, end))


def _is_foreign_word(block: Block, start: int) -> bool:
    return not block.text.startswith("TODO:", start) and bool(_IBERIAN.search(block.text))


def _is_syntax(block: Block, start: int, end: int) -> bool:
    """A lone word in brackets may be an optional argument, or a link that another file defines."""
    if block.format.is_for_papers:
        return False
    word = block.text[start + 1 : end - 1]
    if word.islower() and word not in ("cite", "citation", "ref", "xx", "xxx"):
        return not block.text.endswith(("Dear ", " on ", " by ", " at "), 0, start)
    return block.kind == "heading"


def filler(block: Block) -> Iterator[Mark[str]]:
    if "orem" in block.text and (found := _FILLER.search(block.text)) and not _is_meant(block, *found.span()):
        yield Mark(found[0], *found.span())


def filler_in_code(passage: Passage) -> Iterator[Mark[None]]:
    for _, start, end in passage.facts_of(VerbatimFact):
        if _FILLER.search(passage.source[start:end]):
            yield Mark(None, start, end)


def judge_filler(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # A page that shows filler in its code samples goes on to show how they print.
    if (found := manuscript.read(from_blocks(filler))) and not manuscript.read(from_source(filler_in_code)):
        yield from (
            Verdict(
                seen,
                say(
                    f"“{seen.value}” is filler; replace it or delete it.",
                    f"「{seen.value}」はダミーの文です。差し替えるか、削除してください。",
                ),
            )
            for seen in found
        )


@only_in("latex")
def commands(passage: Passage) -> Iterator[Mark[str]]:
    if _COMMAND.search(passage.source):
        unprinted = Spans(
            (start, end) for _, start, end in passage.facts_of(VerbatimFact, DefinitionFact, CommentFact)
        )
        for command in _COMMAND.finditer(live_source(passage, 0, len(passage.source))):
            if command.start() not in unprinted:
                yield Mark(command[1], *command.span())


def judge_commands(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not (used := manuscript.read(from_source(commands))):
        return
    # What the author's own macro prints is read as prose.
    silent = {seen.value.name.lstrip("\\") for seen in manuscript.read(facts(DefinitionFact))}
    if any(
        s.value.name == "todonotes" and "disable" in s.value.options
        for s in manuscript.read(facts(PackageFact))
    ):
        silent |= {"todo", "missingfigure"}
    for seen in used:
        if seen.value not in silent and is_authors(seen):
            yield Verdict(seen, _message(f"\\{seen.value}"))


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
        "*TODO* or *TBD* that opens a Markdown paragraph or a parenthesis, and block quotes. Never reported are "
        "question marks for emphasis, and the dates and numbers that a publisher fills in."
    ),
    sources=(WIKIPEDIA_SIGNS, CHAFF),
    severity="warning",
    level_severities=("error", "warning", "info"),
    habit="message",
    # Filler is Latin.
    languages=("en", "ja", "other"),
    checks=(OnBlock(check), OnManuscript(judge_filler), OnManuscript(judge_commands)),
    trigger=Trigger(
        prose=("[", "<", "{", "citation needed", " here", "xx", "x.x", "??", "lorem", *_MARKERS),
        text=[f"\\{command}" for command in _COMMANDS],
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
    ),
)
