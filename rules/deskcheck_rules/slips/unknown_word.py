from collections.abc import Iterator

from deskcheck.model import Context, Example, Levels, Manuscript, OnManuscript, Option, Rule, Verdict, say
from deskcheck_rules.common.own_ways import Way, as_word, unless_own_way
from deskcheck_rules.slips.typos import typo_verdict, weighed_words
from deskcheck_rules.sources import CHAFF


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    least = context.options["min_odds"]
    for seen, odds, suggestions in weighed_words(manuscript, context.settings, terms_too=not least):
        written = seen.value.written
        if 10**odds >= (least or 1):
            yield typo_verdict(seen, written, suggestions)
        elif not least:
            message = say(f"“{written}” is not in the dictionary.", f"「{written}」は辞書にありません。")
            yield Verdict(seen, message, suggestions=tuple(suggestions), at_most="info")


def _way(verdict: Verdict) -> Way | None:
    return Way(as_word(verdict.at.value.stem, ending="s?")) if verdict.at else None


RULE = Rule(
    id="unknown-word",
    summary=say(
        "A word is in no dictionary, and a far likelier one is a slip away.",
        "辞書にない英単語で、よく似た一般的な語があります。",
    ),
    why=say(
        "A misspelt word makes a reader doubt the care that went into the rest, and a search misses it.",
        "誤記があると、ほかの部分の正確さまで疑われます。検索にも掛かりません。",
    ),
    how_to_fix=say(
        "Take a suggestion. If the word is right, add it to `words` in `deskcheck.toml`; a quick fix does that.",
        "候補から選んでください。正しい語なら、`deskcheck.toml` の `words` に加えてください。",
    ),
    leaves_alone=(
        "Your own terms: a word that comes again in the manuscript, or stands in its code, labels or bibliography. "
        "Words that are built as English builds them (*reparametrise*, *finetune*), American and British "
        "spellings, most names, a word alone in quotation marks or italics, reprinted chat, and "
        "sentences in other languages. At the level `strict`, every "
        "unknown word of your own prose is marked."
        " By default also: a word that the manuscript or the site has often, in several files."
    ),
    sources=(CHAFF,),
    severity="warning",
    options=(
        Option(
            "min_odds",
            Levels(0, 1, 10),
            "How many times likelier a typo must be than a word that is meant. At 0, every unknown word is marked.",
        ),
    ),
    languages=("en", "ja"),
    twin="known-misspelling",
    gives_way_to=("known-misspelling", "nonstandard-word", "word-usage"),
    checks=(unless_own_way(OnManuscript(judge), _way),),
    examples=(
        Example("Check the ⟦presusre⟧ ⟦inthe⟧ tank first. ⟦Insetad⟧, use a ⟦weel⟧-known gauge."),
        Example("A weirlet is a low dam. One weirlet feeds the next weirlet, and the last ⟦werlet⟧ drains."),
        Example("We finetune the tokenizer on subword units, and reparametrise the colour of each eigengap."),
        Example("Call `presusre` to read the presusre.", format="markdown"),
        Example("Check the presusre first.", config='words = ["presusre"]'),
        Example("We ⟦reweight⟧ it.", config='[rules]\nunknown-word = "strict"'),
        Example("この ⟦requset⟧ は再送されます。"),
        Example(
            "The abovementioned signup counts \\emph{Bombus terrestri} on the Rue de la Liberte.",
            format="latex",
        ),
        Example("A *lecent* valve has an unplanked seat, says Maria Historry.", format="markdown"),
        Example("圧縮には brotly を使い、欄には userid と書きます。"),
        Example("That pump is soo loud lol, we nede a new one!!!"),
        Example("The form listed a presusre gauge [sic], and the two masks are anded."),
        Example("She took her first degree (kandidaat in Dutch) as a probabilist."),
        Example("ここでは Dijk-Witten 方程式を解く。"),
        Example("It ships with plugins like qfilter."),
        Example("It works with grunt, nuxt, and others."),
        Example("Enqueueing is fast, enqueueing is safe, and enqueueing is free. Try enqueuing a job."),
        Example("Only credentialled staff may open the valve zzzz."),
        Example("The warm layer convects slowly."),
        Example("Some crews prefer colocating the gauges."),
    ),
)
