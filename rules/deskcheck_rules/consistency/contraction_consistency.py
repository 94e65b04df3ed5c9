from collections.abc import Iterator, Sequence

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    Rule,
    Seen,
    Trigger,
    Verdict,
    folded,
    from_blocks,
    is_first_word,
    is_marked,
    is_own_wording,
    keep_case,
    say,
    sentence_at,
    word_set,
    word_tag,
)
from deskcheck_rules.common.authorship import is_own_typing
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.minority import MAX_SHARE, Use, max_count, minority_verdicts, usual_places
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.consistency.lookup import letter_runs, spans_of
from deskcheck_rules.sources import CHAFF, VALE_STYLES

_NEGATED = "do does did is are was were has have had could should would must"
_SHORT = (
    {f"{verb} not": f"{verb}n't" for verb in _NEGATED.split()}
    | {"cannot": "can't", "will not": "won't", "i am": "i'm"}
    | {f"{who} is": f"{who}'s" for who in ("it", "that", "there", "here", "he", "she")}
    | {f"{who} are": f"{who}'re" for who in ("we", "you", "they")}
    | {f"{who} have": f"{who}'ve" for who in ("i", "we", "you", "they")}
    | {f"{who} will": f"{who}'ll" for who in ("i", "we", "you", "they", "it")}
)
# Each form, with its full form and the runs of letters that a block must have.
_FORMS = [
    (form, full, form.replace("'", " ").split()) for full, short in _SHORT.items() for form in (full, short)
]
_BY_LAST_RUN = {last: [form for form in _FORMS if form[2][-1] == last] for last in {f[2][-1] for f in _FORMS}}

_NEXT_WORDS = LazyPattern(
    r" (?:(?:[a-z]+ly|already|just|also|never|now|always) )?([^\W_]+|[\ue000-\ue007“\"‘'])"
)
_PREVIOUS_WORD = LazyPattern(r"([a-z]+) $")
_WARNING = LazyPattern(r"\b(?:warning|caution|danger|important|never)\b")
_PRONOUNS = word_set("i you we they he she it there")
# After these, the pronoun is an object, and the verb belongs to an earlier subject.
_PREPOSITIONS = word_set("of to in on at by for from with about behind using doing")
_OPENERS = word_set("and but so because if when while since although though think")


def gather(block: Block) -> list[Mark[Use]]:
    return sorted(_uses(block), key=lambda mark: mark.start)


def _uses(block: Block) -> Iterator[Mark[Use]]:
    runs = letter_runs(block)
    for last in _BY_LAST_RUN.keys() & runs:
        for form, full, parts in _BY_LAST_RUN[last]:
            for start, end in spans_of(block, form) if parts[0] in runs else ():
                if _could_be_either(block, start, end, form, full):
                    other = _SHORT[full] if form == full else full
                    rewrite = keep_case(block.text[start:end], other)
                    yield Mark(Use(full, _named(form), ((_named(other), rewrite),)), start, end)


def _named(form: str) -> str:
    return f"“{form}”" if form[:2] not in ("i ", "i'") else f"“I{form[1:]}”"


def _could_be_either(block: Block, start: int, end: int, form: str, full: str) -> bool:
    text, is_negative = folded(block), full.endswith("not")
    after = _NEXT_WORDS.match(text, end)
    following = after[1] if after else ""
    if not block.text[start + 1 : end].islower() or text[end : end + 1] in ("-", "'"):
        return False
    if not is_own_wording(block, start, end) or not is_own_typing(block, start, end):
        return False
    if form != full:
        # "Don't you see?" cannot be spelt out in place, and "it's been" is "it has".
        if is_negative:
            return following not in _PRONOUNS and not sentence_at(block, start).text.endswith("?")
        return following not in ("been", "got", "had", "become")
    if is_marked(block, start, end, "bold", "italic") or text.startswith(" only", end):
        return False
    if is_negative:
        is_order = full == "do not" and (is_first_word(block, start) or text.endswith("please ", 0, start))
        return not (full == "must not" or is_order or _WARNING.search(sentence_at(block, start).text.lower()))
    before = _PREVIOUS_WORD.before(text, start)
    previous = before[1] if before else ""
    if not following or following == "not" or previous in _PREPOSITIONS:
        return False
    # "how easy it is to use", "than it is now": the verb carries the stress.
    if previous in ("than", "which") or (following == "to" and previous and previous not in _OPENERS):
        return False
    if full in ("that is", "here is") and previous not in _OPENERS and not is_first_word(block, start):
        return False
    return not full.endswith("have") or word_tag(following) in ("VBN", "VBD")


def _message(use: Use, usual: str) -> Message:
    return say(
        f"This is {use.form}, but the text mostly has {usual}.",
        f"ここは {use.form} ですが、ほかでは主に {usual} と書いています。",
    )


def _of_the_rarer_kind(
    uses: Sequence[Seen[Use]], rare: set[Seen[Use]], usual: set[Seen[Use]], few: int
) -> Iterator[Verdict]:
    """chaff lets all expressions vote, so one use in each form is enough."""
    models = {use.value.subject: use for use in reversed(uses) if use in usual}
    for use in uses if len(rare) <= few and len(rare) < len(usual) else ():
        if use in rare and (model := models.get(use.value.subject)):
            suggestions = (dict(use.value.rewrites)[model.value.form],)
            message = _message(use.value, model.value.form)
            yield Verdict(use, message, suggestions=suggestions, related=usual_places([model]))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses, few = manuscript.read(from_blocks(gather)), context.options["max_count"]
    full = {use for use in uses if "'" not in use.value.form}
    short = set(uses) - full
    if context.settings.follows_chaff:
        rare, usual = sorted((full, short), key=len)
        return _of_the_rarer_kind(uses, rare, usual, few)
    # Chatty text mixes the forms for rhythm, so a form stands out only where its whole kind is rare.
    unremarkable = (full if len(full) > few else set()) | (
        short if len(short) > max(few, len(full) / 4) else set()
    )
    verdicts = minority_verdicts(uses, context.options, _message)
    return (verdict for verdict in verdicts if verdict.at not in unremarkable)


RULE = Rule(
    id="contraction-consistency",
    summary="An expression is mostly contracted but here in full, or the other way round.",
    why="Contractions set the tone. A stray one in formal text, or a stray full form in chatty text, jars.",
    how_to_fix="Write it as you do elsewhere, unless you mean the stress. The editor suggests the other form.",
    leaves_alone=(
        "Different expressions (“don't” beside “it is”), quotations, full forms in orders, warnings, bold or "
        "italics, and those that cannot be contracted (“as it is”, “that is,”, “we have two”). "
        "Text that freely mixes both kinds."
        " With a `chaff.yaml`, all expressions decide together which kind is the usual one."
    ),
    sources=(VALE_STYLES, CHAFF),
    severity="info",
    is_taste=True,
    except_in=("literature", "speech"),
    default_note="Off for literature and speech, where the voice decides.",
    options=(max_count(4, 2, 1), MAX_SHARE),
    gives_way_to=("homophone-slip",),
    checks=(over_site(judge),),
    # Of two forms, one is short.
    trigger=Trigger(words=_SHORT.values()),
    examples=(
        Example("We do not smooth. We do not clip. We ⟦don't⟧ round."),
        Example("It's small and it's fast, and ⟦it is⟧ free."),
        Example("We don't smooth and we don't clip. It is fast."),
        Example("It's small and it's fast, and it is free. We do not clip. You will like that."),
        Example("We don't smooth and we don't clip. Do not touch the lens."),
        Example("It's small and it's fast. Leave it as it is."),
        Example(
            "It's small and we're glad. We don't smooth and we ⟦do not⟧ clip.",
            format="markdown",
            files=WITH_CHAFF,
        ),
    ),
)
