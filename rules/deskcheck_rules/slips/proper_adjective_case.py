from collections import Counter
from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Source,
    Trigger,
    Verdict,
    from_blocks,
    is_marked,
    say,
    word_set,
)
from deskcheck_rules.common.names import is_name_in_prose, is_settled
from deskcheck_rules.common.plain_prose import is_in_sentence
from deskcheck_rules.consistency.lookup import letter_runs, spans_of

_PEOPLES = word_set(
    """african american americans arabic asian australian austrian belgian bengali brazilian british bulgarian
    canadian catalan chinese croatian cyrillic czech danish dutch egyptian english estonian european europeans finnish
    french german germans greek hebrew hindi hungarian icelandic indian indonesian iranian irish israeli italian
    japanese korean latin latvian lithuanian mexican norwegian persian portuguese romanian russian sanskrit
    scandinavian scottish serbian slovak slovenian spanish swahili swedish swiss tamil thai turkish ukrainian urdu
    vietnamese"""
)
_PLACES = word_set(
    """africa america asia australia britain canada denmark england europe finland france germany greece india
    ireland italy korea mexico netherlands norway poland portugal russia scotland spain sweden switzerland"""
)
# Not "abelian", "boolean", "cartesian" or "hermitian", which many write in lower case on purpose.
_EPONYMS = word_set(
    """bayes bayesian bernoulli boltzmann cauchy chebyshev cholesky dijkstra dirichlet euclidean euler fibonacci
    fourier gaussian gaussians hilbert jacobian kalman lagrange lagrangian laplace laplacian lipschitz markov
    markovian newtonian poisson riemann riemannian turing"""
)
_WORDS = _PEOPLES | _PLACES | _EPONYMS
# These have become ordinary words.
_SET_PHRASE = LazyPattern(
    r"french (?:fr[iy]|door|window|toast|press)|dutch (?:oven|treat)|swiss (?:army|cheese|chard|roll)"
    r"|arabic (?:numeral|number|digit)|danish pastr|latin[- ]?(?:\d|hypercube|square)|swedish wheel"
    r"|india (?:ink|rubber)|indian (?:ink|summer)|russian (?:doll|roulette)"
    r"|(?<=gum )arabic|(?<=body )english"
)
# Alone among choices in brackets, a word made from a name is the value of an option.
_CHOICE_BEFORE = LazyPattern(r"\((?:(?:i\.e\.|e\.g\.),? )?(?:[a-z\d_-]+(?:,| or|, or) )*$")
_CHOICE_AFTER = LazyPattern(r"(?:(?:, or|,| or) [a-z\d_-]++)*+\)")


def _is_a_choice(text: str, start: int, end: int) -> bool:
    before, after = _CHOICE_BEFORE.before(text, start, 80), _CHOICE_AFTER.match(text, end)
    return bool(before and after and before[0] + after[0] != "()")


# Used in lower case this often, and more often than not, a word made from a name is so on purpose.
_HABIT = 5


def gather(block: Block) -> Iterator[Mark[str]]:
    # Among Japanese words, it is most often the name of a function.
    if block.japanese_characters:
        return
    text = block.text
    for word in sorted(letter_runs(block) & _WORDS):
        for start, end in spans_of(block, word) if word in text or word in _EPONYMS else ():
            if _SET_PHRASE.match(text, start) or is_marked(block, start, end, "link"):
                continue
            if word in _EPONYMS and text[start].islower() and _is_a_choice(text, start, end):
                continue
            if is_name_in_prose(block, start, end) and is_in_sentence(block, start, end):
                yield Mark(text[start:end], start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_blocks(gather))
    counts = Counter(use.value for use in uses)
    for use in uses:
        word, right = use.value, use.value.capitalize()
        is_habit = word in _EPONYMS and counts[word] >= max(_HABIT, counts[right])
        is_habit = is_habit or (
            not context.in_full and word in _EPONYMS and counts[word] > max(1, counts[right])
        )
        if word.islower() and not is_habit and not is_settled(word, context.settings):
            # It may be the value of an option.
            yield Verdict(
                use,
                say(f"Write “{right}” with a capital.", f"「{right}」と大文字で始めてください。"),
                suggestions=(right,),
            )


RULE = Rule(
    id="proper-adjective-case",
    summary=say(
        "A language, a nationality, a country or a word made from a person's name lacks its capital.",
        "言語名、国名、人名に由来する語が小文字で始まっています。",
    ),
    why=say(
        "English writes these with a capital, unlike many other languages.",
        "英語では、これらの語を大文字で始めます。",
    ),
    how_to_fix=say(
        "Write the capital. If it is a value to type, set it as code.",
        "大文字で始めてください。入力する値ならコードとして書きます。",
    ),
    leaves_alone=(
        "Words with another sense (*polish*, *china*, *french fries*), those that many write in lower case "
        "(*boolean*, *abelian*, *roman*), a word such as *euclidean* where that is the habit, paths, "
        "identifiers, links, quotations, and words outside an English sentence."
        " A word made from a name in a bracketed list of lower-case choices, which may be a value."
    ),
    sources=(Source("A convention of English spelling"),),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    gives_way_to=("preferred-term", "term-form"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(words=_WORDS),
    examples=(
        Example("The ⟦english⟧ text names the ⟦gaussian⟧ noise with a ⟦greek⟧ letter."),
        Example("The euclidean norm. " * 4 + "The euclidean plane.", note="A habit."),
        Example("We polish the boolean flag, eat french fries, and open data/german.txt."),
        Example("- euclidean distance\n\nPick the *gaussian* kernel.", format="markdown"),
        Example("Each filter has one of several shapes (box, gaussian or cosine) in this tool."),
    ),
)
