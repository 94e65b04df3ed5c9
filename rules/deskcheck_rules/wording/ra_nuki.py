from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Morpheme,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    is_own_wording,
    morphemes_in,
    say,
)
from deskcheck_rules.common.voice_ja import is_casual, is_cited
from deskcheck_rules.sources import CHAFF

# An ichidan stem ends in an i or e sound, or is one of a few kanji.
_STEM_END = "いきぎじちにひびみりえけげせぜてでねへべめれ見観視診看来出寝着得居似煮経"
_CANDIDATE = LazyPattern(rf"(?<=[{_STEM_END}こ])れ(?!ば)")
# Godan verbs that are spelled like ichidan ones: their potential rightly ends in れる.
_GODAN = (
    *("混じる", "交じる", "雑じる", "いじる", "かじる", "ねじる", "よじる", "もじる", "なじる", "ほじる"),
    *("くじる", "にじる", "ちぎる", "もぎる", "よぎる", "たぎる", "なぎる", "びびる", "いびる", "せびる"),
    *("ちびる", "しきる", "りきる", "いきる", "えきる", "しゃべる", "だべる", "そべる", "すべる", "はべる"),
    *("うねる", "くねる", "つねる", "ひねる", "ほてる", "かえる"),
)


def _lacks_ra(block: Block, word: Morpheme, at: int) -> bool:
    """Whether the れ at an offset, in this morpheme, follows an ichidan stem or 来 directly."""
    if word.start == at:
        stem = morphemes_in(block, at - 1, at)[0]
        # The dictionary takes 信じ and 感じ for サ変.
        is_ichidan = "一段" in stem.tags[4] or stem.tags[4] == "カ行変格" or stem.text.endswith("じ")
        return word.is_a("助動詞") and word.lemma == "れる" and stem.is_a("動詞") and is_ichidan
    # The dictionary has 見れる and 走れる as verbs of their own, normalized to 見る and 走る.
    if not word.is_a("動詞") or word.lemma[at - word.start :] != "れる":
        return False
    if word.lemma.endswith("れれる"):
        return True
    plain = word.normalized
    if word.lemma == "いれる":
        # Mostly 入れる.
        return plain == "居る" and block.text.endswith(("て", "で"), 0, word.start)
    return plain[-2:-1] in _STEM_END and not plain.endswith(("れる", *_GODAN))


def _short_forms(block: Block) -> Iterator[Mark[tuple[str, str]]]:
    """Each with its stem, and what follows that."""
    if "れ" not in block.text:
        return
    for match in _CANDIDATE.finditer(block.text):
        at = match.start()
        word = morphemes_in(block, at, at + 1)[0]
        if not _lacks_ra(block, word, at):
            continue
        start = morphemes_in(block, at - 1, at)[0].start
        if is_own_wording(block, start, word.end) and not is_cited(block, start, word.end):
            yield Mark((block.text[start:at], block.text[at : word.end]), start, word.end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    short = manuscript.read(from_blocks(_short_forms))
    if not short or (not context.in_full and is_casual(manuscript)):
        return
    for each in short:
        stem, ending = each.value
        message = say(
            f"“{stem}れる” leaves out ら; write “{stem}られる”.",
            f"「{stem}れる」はら抜き言葉です。「{stem}られる」にしてください。",
        )
        yield Verdict(each, message, suggestions=(f"{stem}ら{ending}",))


RULE = Rule(
    id="ra-nuki",
    summary=say("A potential form leaves out ら, as in 見れる.", "「見れる」のような、ら抜き言葉です。"),
    why=say(
        "It is common in speech, but many readers take it for a mistake in writing.",
        "話し言葉では広まっていますが、書き言葉では誤りと受け取る読み手が少なくありません。",
    ),
    how_to_fix=say(
        "Put the ら back: 見られる, 食べられる, 来られる.",
        "「見られる」「食べられる」「来られる」のように「ら」を補ってください。",
    ),
    leaves_alone=(
        "Potentials of godan verbs (走れる, しゃべれる), conditionals (見れば), quoted speech and cited titles. "
        "By default also: a blog post and a chatty text."
    ),
    habit="rule",
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("ja",),
    except_in=("literature", "speech"),
    default_note="Off for literature and speech, where spoken forms belong.",
    checks=(OnManuscript(judge),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("屋上から海が⟦見れる⟧。", suggested="屋上から海が見られる。"),
        Example("朝は⟦起きれ⟧ないので，⟦来れ⟧ません．", suggested="朝は起きられないので，来られません．"),
        Example("二つの結果を⟦比べれる⟧。", suggested="二つの結果を比べられる。"),
        Example("速く走れるし、英語もしゃべれる。表を見れば分かる。"),
        Example("彼は「まだ食べれるよ」と言った。"),
    ),
)
