import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from deskcheck.model import (
    FUNCTION_WORDS,
    Block,
    Change,
    Context,
    Example,
    LazyPattern,
    OnRewording,
    Rewording,
    Rule,
    Settings,
    folded,
    is_first_word,
    is_listed,
    listed_tag,
    morphemes,
    say,
    word_set,
)
from deskcheck_rules.guard.comparing import Item, fillers, pair_off, read, tokens
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.units import unit_at
from deskcheck_rules.sources import GRASSHOFF

_WITH_CAPITAL = LazyPattern(r"(?<![A-Za-zÀ-ɏ0-9])[a-z]*+[A-ZÀ-Þ][A-Za-zÀ-ɏ0-9]*+(?:\+\+|#)?")
_AFTER_NUMBER = LazyPattern(r"[\d\ue000]\s?$")
_AFTER_OPENING = LazyPattern(r"[:.!?“\"(—]\s*$")
_NO_NAMES = word_set(
    """figure fig figs table tab section sec sect chapter ch equation eq eqs eqn appendix algorithm alg theorem thm
    lemma step part page ok celsius fahrenheit usd eur gbp jpy january february march april june july august
    september october november december"""
)
_STANDS_FOR_A_NAME = "it its they them their he his she her him this that these those which the and but so"


@lru_cache(maxsize=8)
def _headwords(settings: Settings) -> dict[str, str]:
    return {
        form.lower(): term.name.lower() for term in settings.glossary for form in (term.name, *term.forms)
    }


@lru_cache(maxsize=8)
def _fixed_terms(settings: Settings) -> re.Pattern[str] | None:
    terms = {*settings.terms, *settings.names, *_headwords(settings)}
    stems = sorted((term.lower() for term in terms if term.strip()), key=len, reverse=True)
    either = "|".join(re.sub(r"(?<=[^aeiou])y$", "(?:y|ie(?=s))", re.escape(stem)) for stem in stems)
    return re.compile(rf"(?<![a-z0-9])({either})(?:e?s)?(?![a-z0-9])") if either else None


def _terms(block: Block, settings: Settings) -> Iterator[Item]:
    covered: set[int] = set()
    if pattern := _fixed_terms(settings):
        for match in pattern.finditer(folded(block)):
            covered.update(range(*match.span()))
            form = re.sub("ie$", "y", match[1])
            yield Item(_headwords(settings).get(form, form), block, *match.span())
    for match in _WITH_CAPITAL.finditer(block.text):
        if match.start() not in covered and _is_name(block, match[0], match.start()):
            yield Item(re.sub("(?<=[A-Z])s$", "", match[0]).lower(), block, *match.span())
    for each in morphemes(block):
        if each.is_a("名詞", "固有名詞") and not each.text.isascii() and each.start not in covered:
            yield Item(each.text, block, each.start, each.end)


def _is_name(block: Block, word: str, at: int) -> bool:
    lower = word.lower()
    if len(word) < 2 or _NO_NAMES & {lower, lower.removesuffix("s")}:
        return False
    if _AFTER_NUMBER.before(block.text, at, 2) and unit_at(block.text, at)[0]:
        return False
    if not word.istitle():
        return True
    if lower in FUNCTION_WORDS:
        return False
    capital_says_nothing = (
        block.kind in ("heading", "title", "label", "cell")
        or is_first_word(block, at)
        or _AFTER_OPENING.before(block.text, at, 3)
    )
    if not capital_says_nothing or block.japanese_characters:
        return True
    # The lexicon lacks many ordinary derived words.
    is_derived = lower.endswith(
        ("ly", "ing", "ings", "ed", "tion", "tions", "izer", "izers", "ity", "ness")
    ) or is_listed(lower.removesuffix("s"))
    return not is_listed(lower) and (listed_tag(word) == "NNP" or not is_derived)


def _missed(
    spare: Sequence[Item], others: Sequence[Item], text: Sequence[Block], *, lost: bool
) -> list[Item]:
    """A term may be named more or less often, unless another word took its very place."""
    known = {item.key for item in others}
    missed = []
    for item in spare:
        whole = rf"(?<![a-z0-9]){re.escape(item.key)}(?:e?s)?(?![a-z0-9])"
        if item.key not in known and not any(re.search(whole, folded(block)) for block in text):
            missed.append(item)
        elif lost and (gaps := list(fillers(item, text))):
            own, stand_ins = set(tokens(item.wording)), set(tokens(_STANDS_FOR_A_NAME))
            if not any(own & set(gap) or stand_ins.issuperset(gap) for gap in gaps):
                missed.append(item)
    return missed


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    old, new = read(rewording, lambda block: _terms(block, context.settings))
    _, lost, added = pair_off(old, new, lambda item: item.key)
    lost, added = _missed(lost, new, rewording.new, lost=True), _missed(added, old, rewording.old, lost=False)
    return report(rewording, say("A term or name", "用語や名称"), lost, added)


RULE = Rule(
    id="guard/terms",
    summary=say(
        "A rewording lost, added or replaced a term, an acronym or a name.",
        "書き換えで、用語、略語、固有名詞が増減したか、置き換わっています。",
    ),
    why=say(
        "A reader takes another word for another thing.",
        "語が変わると、読者は別のものを指していると受け取ります。",
    ),
    how_to_fix=say(
        "Restore the term. If you meant the change, allow this measure.",
        "用語を元に戻してください。意図した変更なら、この項目を許可してください。",
    ),
    leaves_alone=(
        "Plurals, a pronoun for a repeated name, and ordinary words that are not in the glossary, `terms` or `names`."
    ),
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("The model runs on a ⟦CPU⟧.", before="The model runs on a GPU."),
        Example(
            "⟦The rotor of the pump wears out.⟧",
            before="The impeller of the pump wears out.",
            config='terms = ["impeller"]',
        ),
        Example("試料は⟦大阪⟧で採取した。", before="試料は京都で採取した。"),
        Example(
            "Kepler measured it, and he wrote it down.", before="Kepler measured it. Kepler wrote it down."
        ),
    ),
)
