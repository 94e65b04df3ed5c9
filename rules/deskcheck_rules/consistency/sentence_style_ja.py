"""Whether a Japanese sentence ends in the polite style or the plain one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    DISPLAY,
    MATH,
    Block,
    LazyPattern,
    Mark,
    Morpheme,
    Sentence,
    is_marked,
    is_own_wording,
    say,
    sentences,
)
from deskcheck_rules.common.clauses_ja import closing_predicate

FORMS = {
    "desumasu": say("the polite style (です・ます)", "です・ます調"),
    "dearu": say("the plain style (だ・である)", "だ・である調"),
}
_POLITE, _PLAIN = FORMS.values()
_PLACES = {"paragraph": "body", "item": "list", "heading": "heading", "footnote": "footnote"}
_GREETING = LazyPattern(
    "お疲れ|ありがとう|お願い|よろしく|すみません|幸いです|感謝|御礼|お礼|申し上げ"
    "|賜り|いただ[きい]|頂[きい]|謝意|助成"
)
# "Aは分ける。Bは残す、といった工夫": the first is an item of the sentence that follows.
_SUMS_UP = LazyPattern("[^。．]*[、，](?:といった|など[のがをと])")
_MUSINGS = ("しれない", "気がする", "らん")
_PAIRS = (
    ("します", "する"),
    ("しました", "した"),
    ("しません", "しない"),
    ("されます", "される"),
    ("されました", "された"),
    ("います", "いる"),
    ("いました", "いた"),
    ("いません", "いない"),
    ("あります", "ある"),
    ("ありました", "あった"),
    ("なります", "なる"),
    ("なりました", "なった"),
    ("できます", "できる"),
    ("できました", "できた"),
    ("できません", "できない"),
    ("です", "である"),
    ("でした", "であった"),
    ("でしょう", "であろう"),
)
_REWRITES = {
    **dict(_PAIRS),
    **{plain: polite for polite, plain in _PAIRS},
    "だ": "です",
    "だった": "でした",
    "だろう": "でしょう",
}


class Ending(NamedTuple):
    subject: str
    form: str
    # It has a full stop. Without one it may be a label, which only a named style is applied to.
    closed: bool
    rewrite: str | None
    # A remark, a title or a statement of mathematics, which authors put in the other style on purpose.
    is_apart: bool
    # It follows a sentence in the other style, as are all the rest of its paragraph, two at least.
    is_lone: bool = False
    # Its paragraph has further sentences, so it is no note, step or line of a slide.
    is_running: bool = False


def _form(predicate: Sequence[Morpheme]) -> str | None:
    if any(word.tags[4] in ("助動詞-デス", "助動詞-マス") for word in predicate):
        return _POLITE
    last = predicate[-1]
    if last.normalized == "下さる" and last.tags[5] == "命令形":
        return _POLITE
    # Questions to oneself, commands and fragments occur in either style.
    is_statement = last.tags[5].startswith(("終止形", "連体形", "意志推量形")) or (
        last.text in ("ね", "よ") and predicate[-2].is_a("助動詞")
    )
    return _PLAIN if is_statement else None


def _is_apart(block: Block, sentence: Sentence, predicate: Sequence[Morpheme], form: str) -> bool:
    start, end = predicate[0].start, predicate[-1].end
    if predicate[-1].is_a("助詞", "終助詞") or sentence.text.rstrip("。． \n").endswith(tuple("！!？?…‥・")):
        return True
    # A request or a greeting is polite in any text.
    if any(word.normalized == "下さる" for word in predicate) or _GREETING.search(sentence.text):
        return True
    # A polite text tells a story, or thinks aloud, in the plain style.
    if form == _PLAIN and (predicate[-1].tags[4] == "助動詞-タ" or block.text.endswith(_MUSINGS, 0, end)):
        return True
    if block.kind == "heading" or is_marked(block, start, end, "link", "strike"):
        return True
    styles = ("bold", "italic")
    if is_marked(block, start, end, *styles) and is_marked(
        block, sentence.start, sentence.start + 1, *styles
    ):
        return True
    is_all_plain = form == _PLAIN and not any(
        each in block.text for each in ("です", "ます", "ません", "ました")
    )
    return is_all_plain and (MATH in block.text or DISPLAY in block.text)


def endings(block: Block) -> Iterator[Mark[Ending]]:
    marks = list(_each_ending(block))
    polite = sum(mark.value.form == _POLITE for mark in marks)
    is_running = len(marks) > 1 and not block.inlines_of("break")
    for number, (ending, start, end) in enumerate(marks):
        alike = polite if ending.form == _POLITE else len(marks) - polite
        is_lone = is_running and alike == 1 and number > 0 and len(marks) > 2
        yield Mark(ending._replace(is_lone=is_lone, is_running=is_running), start, end)


def _each_ending(block: Block) -> Iterator[Mark[Ending]]:
    place = _PLACES.get(block.kind)
    if place is None or not block.japanese_characters or "table" in block.within:
        return
    if place == "body" and "list" in block.within:
        place = "list"
    for sentence in sentences(block):
        closed = sentence.text.rstrip(DISPLAY + " ").endswith(("。", "．", ".", "！", "!", "？", "?"))
        if not closed and place not in ("list", "heading"):
            continue
        predicate = closing_predicate(block, sentence)
        if predicate and (form := _form(predicate)):
            start, end = predicate[0].start, predicate[-1].end
            is_item = form == _PLAIN and _SUMS_UP.match(block.text, end + 1)
            if is_own_wording(block, start, end) and not is_item:
                # んです has no plain form in である.
                rewrite = (
                    None if block.text.endswith("ん", 0, start) else _REWRITES.get(block.text[start:end])
                )
                is_apart = _is_apart(block, sentence, predicate, form)
                yield Mark(Ending(place, form, closed, rewrite, is_apart), start, end)
