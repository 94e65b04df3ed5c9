from collections.abc import Iterator
from re import Match

from deskcheck.model import (
    CITATION,
    Block,
    Context,
    Example,
    Finding,
    Fix,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    by_format,
    has_word,
    is_first_word,
    is_marked,
    replace,
    say,
    word_set,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.neighbours import is_own_english
from deskcheck_rules.common.own_ways import Slip, Way, as_word, unless_own_way
from deskcheck_rules.common.plain_prose import is_in_sentence
from deskcheck_rules.sources import CHAFF

_SHORT_OF_A_STOP = LazyPattern(r"(?<![^\s(\[—–])(?:[Ee]\.g|[Ii]\.e|[Ee]g\.?|[Ii]e\.?)(?=[,:;]?\s)")
_FORMS = word_set("e.g i.e eg ie")
_ET_AL = LazyPattern(r"(?<![^\s(\[])et(?:\.?[ \u00a0]|\.)?al\b\.?(?![-/@_]\w|\w)")
_ET_AL_FORMS = word_set("al al's etal et.al")


def check(block: Block, context: Context) -> Iterator[Finding]:
    if not has_word(block, _FORMS):
        return
    for match in _SHORT_OF_A_STOP.finditer(block.text):
        (start, end), written = match.span(), match[0]
        if "." not in written and context.settings.follows_chaff:
            continue
        opens_aside = block.text[max(start - 2, 0) : start].rstrip().endswith(tuple("([,;:—–"))
        # Without any stop it may be a code or a name: "the ie flag".
        if "." not in written[:2] and not (opens_aside or written[-1] == "." or is_first_word(block, start)):
            continue
        if is_own_english(block, start, end):
            right = f"{written[0]}.{written.replace('.', '')[1]}."
            yield Finding(
                start,
                end,
                say(
                    f"Write “{right}” with both full stops.",
                    f"ピリオドを2つとも付けて、「{right}」と書いてください。",
                ),
                # Some house styles have no stops at all.
                (replace(start, end, right, safe="." in written and is_in_sentence(block, start, end)),),
            )


def check_et_al(block: Block, context: Context) -> Iterator[Finding]:
    if not has_word(block, _ET_AL_FORMS):
        return
    for match in _ET_AL.finditer(block.text):
        (start, end), written = match.span(), match[0]
        right = f"et{written[2] if written[2].isspace() else ' '}al."
        if (
            written != right
            and is_own_english(block, start, end)
            and not is_marked(block, start, end, "generated")
        ):
            message = say(
                "Write “et al.” with one full stop, after “al”.",
                "ピリオドは「al」の後ろだけに付けて、「et al.」と書いてください。",
            )
            fixes = (*_with_word_space(block, match, right), replace(start, end, right))
            # Medical journals, among others, print it without a stop.
            is_style = written == right[:-1]
            yield Finding(start, end, message, tuple(fix._replace(safe=not is_style) for fix in fixes))


def _keep_word_space(block: Block, match: Match[str], right: str) -> tuple[Fix, ...]:
    """TeX would take the new stop for a sentence's end, and widen the space after it."""
    start, end = match.span()
    goes_on = block.text[end : end + 1] == " " and not block.text[end + 1 : end + 2].isupper()
    if not goes_on or match[0].endswith(".") or block.overlaps(end, end + 1, "tie", "break"):
        return ()
    space = "~" if block.text.startswith(CITATION, end + 1) else "\\ "
    if match[0] == right[:-1]:
        return (replace(end - 2, end + 1, f"al.{space}", raw=True),)
    return (replace(start, end + 1, f"et al.{space}", raw=True),)


def _no_fixes(block: Block, match: Match[str], right: str) -> tuple[Fix, ...]:
    return ()


_with_word_space = by_format(_no_fixes, latex=_keep_word_space)


def _way(slip: Slip) -> Way | None:
    """Some write "eg" and "ie" alike, but nobody means "e.g"."""
    return None if "." in slip.text[:2] else Way(r"(?<![^\s(\[—–])(?:eg|ie)\.?[,:;]?\s", r"\b(?:e\.g|i\.e)\.")


def _way_of_et_al(slip: Slip) -> Way | None:
    """Only the form without any stop is a style."""
    return Way(as_word("et al") + r"(?!\}?\.)", as_word("et al") + r"\}?\.") if "." not in slip.text else None


RULE = Rule(
    id="latin-abbreviation-form",
    summary="*E.g.*, *i.e.* or *et al.* lacks a full stop.",
    why="Each letter stands for a word, and takes a stop of its own. In *et al.*, only *al.* is cut short.",
    how_to_fix="Write *e.g.*, *i.e.* and *et al.*, or say it in English.",
    leaves_alone=(
        "Capitals (*IE*), addresses, and *eg* or *ie* as a code in the middle of a clause. By default also: "
        "a form such as `ie.` or `et al` that the manuscript or the site has often, in several files. With "
        "a `chaff.yaml`, `eg` and `ie` without any stop are a house style."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="rule",
    level_severities=("error", "warning", "info"),
    checks=(unless_own_way(OnBlock(check), _way), unless_own_way(OnBlock(check_et_al), _way_of_et_al)),
    trigger=Trigger(words=_FORMS | {"et al", "etal"}),
    examples=(
        Example("Use a solvent, ⟦e.g⟧ water.", fixed="Use a solvent, e.g. water."),
        Example(
            "Dry it (⟦ie⟧, wait), ⟦eg.⟧ for a day.",
            fixed="Dry it (ie, wait), e.g. for a day.",
            suggested="Dry it (i.e., wait), eg. for a day.",
        ),
        Example("Kato ⟦et al⟧ saw it.", suggested="Kato et al.\\ saw it.", format="latex"),
        Example(
            "Kato ⟦et al⟧ and Lee ⟦et. al.⟧ saw it.",
            fixed="Kato et al and Lee et al. saw it.",
            format="markdown",
        ),
        Example(
            "Kato ⟦et al⟧ \\cite{kato} saw it.", suggested="Kato et al.~\\cite{kato} saw it.", format="latex"
        ),
        Example("Kato et al. cooked it al dente."),
        Example("Some browsers, e.g., IE, need the ie flag; see example.ie for more."),
        Example("Use a solvent, eg water.", files=WITH_CHAFF),
    ),
)
