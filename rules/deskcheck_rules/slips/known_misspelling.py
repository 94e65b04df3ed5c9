from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from deskcheck.model import (
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    Finding,
    Manuscript,
    Mark,
    Message,
    OnBlock,
    OnManuscript,
    Option,
    PhraseList,
    Rule,
    Verdict,
    fitting_words,
    fold,
    from_blocks,
    is_first_word,
    is_own_wording,
    keep_case,
    reword,
    say,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.chatter import is_chatter, is_marked_sic
from deskcheck_rules.common.mentions import is_beside_right_form
from deskcheck_rules.common.neighbours import (
    is_own_english,
    occurrences,
    vocabulary,
    words_after,
    words_before,
)
from deskcheck_rules.slips.misspellings import Correction, listed_correction
from deskcheck_rules.slips.typos import own_words, typo_verdict, weighed_words
from deskcheck_rules.sources import CHAFF
from deskcheck_rules.team.matching import lies_within

_JAPANESE = PhraseList(__file__)


@lru_cache(maxsize=2**12)
def _correction(word: str) -> Correction | None:
    if "-" in word or word.endswith("'s"):
        parts = word.replace("'s", "-'s").split("-")
        mended = [(len(part) > 4 and listed_correction(part)) or Correction(part, True) for part in parts]
        text = "-".join(each.text for each in mended).replace("-'s", "'s")
        return Correction(text, all(each.is_certain for each in mended)) if text != word else None
    return listed_correction(word)


def check(block: Block, context: Context) -> Iterator[Finding]:
    for word, start, end in occurrences(block, set(filter(_correction, vocabulary(block)))):
        written, (right, is_certain) = block.text[start:end], _correction(word) or ("", False)
        if (
            block.kind == "metadata"
            or not is_own_english(block, start, end)
            or is_marked_sic(block, end)
            or word in own_words(context.settings)
        ):
            continue
        if not context.in_full and is_chatter(block):
            break
        if written.islower() or right.istitle() or not _may_be_name(block, start, end):
            safe = is_certain and not _may_be_meant(block, start, end, right) and not is_chatter(block)
            # A short word is in most sentences anyway.
            safe = safe and not (len(right) > 4 and is_beside_right_form(block, start, right))
            choices = _choices(block, start, end, right)
            fixes = tuple(
                reword(block, start, end, each, safe=safe and len(choices) == 1) for each in choices
            )
            yield Finding(start, end, _message(written, keep_case(written, choices[0])), fixes)
    for start, end, phrase in _JAPANESE.find(block) if block.japanese_characters else ():
        is_name = any(lies_within(block.text, start, end, name) for name in context.settings.names)
        if is_name or not phrase.counts(context.settings.follows_chaff):
            continue
        if is_own_wording(block, start, end) and (context.in_full or phrase.group != "casual"):
            fix = reword(block, start, end, phrase.use[0], safe=phrase.safe)
            yield Finding(start, end, _message(block.text[start:end], phrase.use[0]), (fix,))


def _choices(block: Block, start: int, end: int, right: str) -> list[str]:
    """The list cannot know that "an explicity rule" is not for "explicitly", but the neighbours tell."""
    word = fold(block.text[start:end])
    if not (word.isalpha() and right.islower()):
        return [right]
    (before,), (after,) = words_before(block, start, 1), words_after(block, end, 1)
    return fitting_words(fold(before), word, fold(after), right)[:3]


def _message(written: str, right: str) -> Message:
    return say(f"“{written}” is a misspelling of “{right}”.", f"「{written}」は「{right}」の誤記です。")


def _may_be_meant(block: Block, start: int, end: int, right: str) -> bool:
    """Set apart by capitals or a style, it may be a name or a specimen."""
    written = block.text[start:end]
    if any(
        each.end - each.start <= len(written) + 1 for each in block.inlines_at(start, end, "italic", "link")
    ):
        return True
    if "sic" in words_after(block, end, 2):
        return True
    if written.islower() or right.istitle():
        return False
    if written.isupper() or (block.kind in RUNNING_TEXT and not is_first_word(block, start)):
        return True
    # Outside a heading, a capital after it makes the two a name.
    return block.kind not in ("heading", "title") and words_after(block, end, 1)[0].istitle()


def _may_be_name(block: Block, start: int, end: int) -> bool:
    written = block.text[start:end]
    if len(written) > 6:
        return not (written[1:].islower() or written.isupper())
    if not written[1:].islower() or words_after(block, end, 2) == ["et", "al"]:
        return True
    return not is_first_word(block, start) and block.kind not in ("heading", "title")


def _typos(block: Block) -> Iterator[Mark[tuple[str, str]]]:
    if not block.japanese_characters:
        return
    from deskcheck_rules.slips.misspellings_ja import katakana_typos

    for start, end, right in katakana_typos(block):
        if not any(listed.start < end and start < listed.end for listed in _JAPANESE.find(block)):
            yield Mark((block.text[start:end], right), start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not context.options["typos"]:
        return
    typos = manuscript.read(from_blocks(_typos))
    counts = Counter(typo.value for typo in typos)
    for typo in typos:
        written, right = typo.value
        # A word that comes again is a term of the field.
        if counts[typo.value] == 1:
            yield typo_verdict(typo, written, (right,))
    if "unknown-word" not in context.settings.rules:
        for seen, odds, suggestions in weighed_words(manuscript, context.settings):
            if odds >= 0 and seen.value.doubt == 0 and not _correction(seen.value.word):
                yield typo_verdict(seen, seen.value.written, suggestions)


RULE = Rule(
    id="known-misspelling",
    summary=say(
        "A word is a frequent misspelling, or a typical typo of an ordinary word.",
        "よくある誤記や打ち間違いです。",
    ),
    why=say(
        "A misspelt word makes a reader doubt the care that went into the rest, and a search misses it.",
        "誤記があると、ほかの部分の正確さまで疑われます。検索にも掛かりません。",
    ),
    how_to_fix=say(
        "Write the right spelling. `--fix` does so for a listed misspelling that can mean nothing else; "
        "the rest get a suggestion.",
        "正しい表記に改めてください。一覧にある誤記は `--fix` で直せます。",
    ),
    leaves_alone=(
        "Words that are merely unknown, which are for `unknown-word`. Names, foreign phrases, quotations, "
        "reprinted chat, casual spellings such as こんにちわ (by default), and British or American "
        "spellings. An unlisted word is not taken for a typo if it comes twice, has a capital or is "
        "emphasised. chaff's list also has short words in capitals, which may be acronyms, and single slips "
        "from statutes; and it spares old spellings in an old text."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    options=(
        Option(
            "typos",
            True,
            "Also guess at typos: in katakana, and in plain English words while `unknown-word` is off.",
        ),
    ),
    languages=("en", "ja"),
    gives_way_to=("nonstandard-word",),
    twin="unknown-word",
    checks=(OnBlock(check), OnManuscript(judge)),
    examples=(
        Example("⟦Teh⟧ parts were ⟦recieved⟧ ⟦seperately⟧.", fixed="The parts were received separately."),
        Example("Check the ⟦presusre⟧ first.", note="Not on the list, so the fix is only a suggestion."),
        Example("Check the presusre first.", config="[rules.known-misspelling]\ntypos = false"),
        Example("Teh et al. modelled the functor with a tokenizer, and never wrote “recieve”."),
        Example("⟦シュミレーション⟧を⟦少しづつ⟧進めます。", fixed="シミュレーションを少しづつ進めます。"),
        Example("「シュミレーション」は誤りで、シミュレーションが正しい表記です。"),
        Example(
            "Take the ⟦interal⟧ to ⟦Independant⟧ Street.",
            note="Another word or a name may be meant, so each fix is a suggestion.",
        ),
        Example("She read Le langage des fleurs and un exemple de la vie."),
        Example("Wellcome Collection lent the pump."),
        Example("対象は⟦次の名号⟧のとおりとする。"),
        Example("栓が回し⟦ずらく⟧なってい⟦ますす⟧。", files=WITH_CHAFF),
    ),
)
