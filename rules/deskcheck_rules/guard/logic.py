from collections.abc import Iterator, Sequence
from dataclasses import replace

from deskcheck.model import (
    Block,
    Change,
    Context,
    Example,
    LazyPattern,
    OnRewording,
    Rewording,
    Rule,
    morphemes,
    say,
    words,
)
from deskcheck_rules.guard.comparing import Item, fillers, read, unmatched
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.vocabulary import listed
from deskcheck_rules.sources import GRASSHOFF

_NEGATION = say("A negation", "否定")
_MODAL = say("A modal", "可能・義務・推量の表現")
_CONDITION = say("A condition", "条件")
_QUANTIFIER = say("A quantifier", "数量・範囲の表現")
_FAMILIES = (
    {"negation": _NEGATION}
    | dict.fromkeys(("can", "may", "likely", "must", "should", "will"), _MODAL)
    | dict.fromkeys(("condition", "or", "iff"), _CONDITION)
)
_NOTHING_BUT = LazyPattern("しか(?![しも])[^。、]{0,30}?(ない|なかっ|ず|(?<=ませ)ん)")
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non-", "non")
# What may stand where a logical word stood without saying the same.
_EMPTY_WORDS = frozenset({"and", "a", "the", "do", "did", "be", "becaus", "sinc", "although", "though"})


def _family(item: Item) -> str:
    return _FAMILIES.get(item.key, _QUANTIFIER)


def _logical_words(block: Block) -> list[Item]:
    found = listed("logic", block)
    # The ない of なければならない denies nothing.
    taken = {
        at
        for item in found
        if item.weight == "firm" or item.key == "neutral"
        for at in range(item.start, item.end)
    }
    taken |= {match.start(1) for match in _NOTHING_BUT.finditer(block.text)}
    found += [
        Item("negation", block, each.start, each.end)
        for each in morphemes(block)
        if each.normalized in ("ない", "無い", "ず", "ぬ", "無し", "なし") and each.start not in taken
    ]
    found += [
        Item("condition", block, each.start, each.end, "weak")
        for each in morphemes(block)
        if each.text == "と" and each.is_a("助詞", "接続助詞")
    ]
    return [item for item in found if item.key != "neutral"]


def _missed(
    own: Sequence[Item], rivals: Sequence[Item], others: Sequence[Item], text: Sequence[Block]
) -> list[Item]:
    """Which of one side's unmatched items matter. The rest of the arguments are about the other side."""
    still_said = {item.key for item in others if item.weight != "weak"} - {"negation"}
    missed = []
    for item in own:
        if item.weight == "weak":
            continue
        kin = [each for each in rivals if each.weight != "weak" and _family(each) == _family(item)]
        # One "can" may serve two clauses that had one each.
        is_needed = item.key not in still_said or any(each.weight == "firm" for each in kin)
        if (
            (item.weight == "firm" and is_needed)
            or any(
                each.frame == item.frame or (each.weight == "firm" and each.right[:2] == item.right[:2])
                for each in kin
            )
            or any(item.weight == "firm" or _EMPTY_WORDS.issuperset(filler) for filler in fillers(item, text))
        ):
            missed.append(item)
    return missed


def _struck_out(items: Sequence[Item], others: Sequence[Item], text: Sequence[Block]) -> list[Item]:
    """Firm items that are gone from an otherwise unchanged place, whatever was added elsewhere."""
    kept = {(item.key, item.frame) for item in others}
    return [
        item
        for item in items
        if item.weight == "firm" and (item.key, item.frame) not in kept and () in fillers(item, text)
    ]


def _prefixed(items: Sequence[Item], own: Sequence[Block], text: Sequence[Block]) -> list[Item]:
    """Makes "unstable" firm where it took the place of "stable"."""
    gone = {word.text.lower() for block in text for word in words(block)}
    gone -= {word.text.lower() for block in own for word in words(block)}

    def reverses(item: Item) -> bool:
        return any(item.wording.removeprefix(prefix) in gone for prefix in _NEGATIVE_PREFIXES)

    return [
        replace(each, weight="firm") if each.key == "negation" and reverses(each) else each for each in items
    ]


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    old, new = read(rewording, _logical_words)
    spare_old, spare_new = unmatched(old, new)
    spare_old = _prefixed(spare_old, rewording.old, rewording.new)
    spare_new = _prefixed(spare_new, rewording.new, rewording.old)
    lost = _missed(spare_old, spare_new, new, rewording.new)
    added = _missed(spare_new, spare_old, old, rewording.old)
    if not lost and not added:
        denials = [[item for item in side if item.key == "negation"] for side in (old, new)]
        left = _struck_out(denials[0], denials[1], rewording.new)
        arrived = _struck_out(denials[1], denials[0], rewording.old)
        if left and arrived:
            said = say("A negation that moved", "位置の変わった否定")
            yield from report(rewording, said, left, [])
            yield from report(rewording, said, [], arrived)
    for family in (_NEGATION, _QUANTIFIER, _MODAL, _CONDITION):
        gone, come = ([each for each in side if _family(each) == family] for side in (lost, added))
        yield from report(rewording, family, gone, come)


RULE = Rule(
    id="guard/logic",
    summary=say(
        "A rewording changed a negation, a quantifier, a modal or a condition.",
        "書き換えで、否定、数量、可能・義務、条件の表現が変わっています。",
    ),
    why=say(
        "These small words decide what a sentence claims, and a smoother sentence hides their loss.",
        "こうした短い語が文の主張を決めます。文が滑らかになると、抜けても気づきにくくなります。",
    ),
    how_to_fix=say(
        "Restore the word, or one of the same force. If you meant the change, allow this measure.",
        "元の語か、同じ強さの語に戻してください。意図した変更なら、この項目を許可してください。",
    ),
    leaves_alone="Words of the same force: *don't* and *do not*, *cannot* and *unable to*, *all* and *every*.",
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("⟦The seal leaks in frost.⟧", before="The seal never leaks in frost."),
        Example("⟦All⟧ pumps failed.", before="Some pumps failed."),
        Example("The valve ⟦must⟧ be closed.", before="The valve may be closed."),
        Example("⟦すべて⟧の弁が故障した。", before="一部の弁が故障した。"),
        Example("The probe is unable to float.", before="The probe can't float."),
        Example("弁を閉じる必要がある。", before="弁を閉じなければならない。"),
    ),
)
