from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Levels,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    PhraseList,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    ja,
    keep_case,
    say,
)
from deskcheck_rules.common.density import UNITS, exceeds_rate, padded, padded_ja, summary
from deskcheck_rules.sources import CHAFF, GOV_UK_CLEAR_LANGUAGE, REINHART_2025
from deskcheck_rules.wording.nominalization_ja import hidden_verbs
from deskcheck_rules.wording.own_phrases import own_phrases

_PHRASES = PhraseList(__file__)


def gather(block: Block) -> Iterator[Mark[str]]:
    for start, end, phrase in own_phrases(block, _PHRASES):
        yield Mark(keep_case(block.text[start:end], phrase.use[0]), start, end)
    yield from hidden_verbs(block)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    places, limit = manuscript.read(from_blocks(gather)), context.options["max_rate"]
    if len(places) > 1 and exceeds_rate(manuscript, len(places), limit):
        verb = places[0].value
        unit = UNITS[manuscript.language]
        message = say(
            f"There are {len(places)} verbs hidden in nouns, more than {limit:g} in 1,000 {unit}. "
            f"Here, try “{verb}”.",
            f"動作を名詞で表した箇所が{len(places)}か所あり、1,000{ja(unit)}あたり{limit:g}か所を超えています。"
            f"ここは「{verb}」と書けます。",
        )
        verdict = summary(places, message)
        related = tuple(
            (place, say(f"Try “{place.value}”.", f"「{place.value}」と書けます。"))
            for place, _ in verdict.related
        )
        # A Japanese verb would need its inflection and its particles changed too.
        yield verdict._replace(suggestions=(verb,) if verb.isascii() else (), related=related)


RULE = Rule(
    id="nominalization",
    summary=say(
        "Many actions are written as a weak verb and a noun.",
        "動作を「名詞＋を行う」の形で書いた箇所が多くあります。",
    ),
    why=say(
        "*Make a decision* takes three words to say *decide*, and hides the action in a noun.",
        "「調査を実施する」は「調査する」で足ります。動作が名詞に隠れ、文も長くなります。",
    ),
    how_to_fix=say("Use the verb that the noun was made from.", "名詞を動詞に戻してください。"),
    leaves_alone=(
        "A single one, a text of under 200 words, compounds (*make a decision tree*) and quotations."
        " In Japanese, plain をする and events that are held (会議を行う)."
    ),
    sources=(GOV_UK_CLEAR_LANGUAGE, REINHART_2025, CHAFF),
    languages=("en", "ja"),
    severity="info",
    is_taste=True,
    except_in=("legal", "literature", "speech"),
    default_note="Off for legal texts, where such phrases are terms, and for literature and speech.",
    options=(
        Option("max_rate", Levels(1, 2, 4), "The most such phrases in 1,000 words, or Japanese characters."),
    ),
    checks=(OnManuscript(judge),),
    trigger=Trigger(phrases=(_PHRASES,), japanese=True),
    examples=(
        Example(padded("We ⟦conducted an analysis of⟧ the flow and made a decision.")),
        Example("We made a decision to stop.", note="One is no habit."),
        Example(padded_ja("流量の⟦調査を実施し⟧、結果の分析を行った。")),
        Example(padded_ja("会議を行い、試験を実施した。掃除をした。")),
    ),
)
