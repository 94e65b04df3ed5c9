"""What the rules share that hold a rate against the band of accepted papers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from deskcheck.model import (
    MIN_BODY_WORDS,
    NO_MESSAGE,
    Anchor,
    Band,
    CannotCheck,
    Context,
    Manuscript,
    Message,
    OffersBand,
    Option,
    Seen,
    Trigger,
    Verdict,
    band_of,
    body_lengths,
    from_body,
    general_anchors,
    ja,
    read_body,
    say,
)
from deskcheck_rules.register.counters import Counter, count_sentences, measure_anchor

MIN_WORDS = Option("min_words", MIN_BODY_WORDS, "A body with fewer words is not judged.")
BAND_OPTIONS = (
    Option(
        "band",
        "venue",
        "Whose papers set the band: the venue's anchors, or deskcheck's general set.",
        choices=("venue", "general"),
    ),
    MIN_WORDS,
)
# Without a band there is nothing to say, unless the rule was asked for.
WITH_A_BAND = Trigger(settings=("venue",), choices=(("band", "general"),), asked_for=True)
BAND_NOTE = "It runs where the venue has [anchors](../../register.md), or where you ask for the general band."
# Files beside a paper that are no paper.
NOT_PAPERS = ("technical", "docs")
BODY_NOTE = (
    "Headings, run-in headings, captions, floats, tables, code, the bibliography and the appendix are not "
    "part of the body."
)


def example_config(rule_id: str) -> str:
    return f'[rules]\n"{rule_id}" = {{ band = "general", min_words = 5 }}\n'


def measured_body(manuscript: Manuscript, context: Context) -> tuple[Seen[int], int]:
    """The body's start and its words, if it is long enough to judge."""
    if manuscript.language != "en":
        raise CannotCheck(say("it measures English papers only", "英語の論文だけが対象です"))
    lengths = body_lengths(manuscript)
    words, least = sum(seen.value for seen in lengths), max(context.options["min_words"], 1)
    if words < least:
        raise CannotCheck(say(f"the body has fewer than {least:,} words", f"本文が {least:,} 語未満です"))
    return lengths[0], words


@dataclass(frozen=True, eq=False, kw_only=True)
class Measure:
    rule_id: str
    # As a message names what is counted.
    name: Message
    counter: Counter
    # The field of an anchor that holds the count.
    recorded_as: str
    # The rate is a share of sentences, and not a count per 10,000 words.
    of_sentences: bool = False
    if_above: Message
    if_below: Message
    # Above the band, the message at each occurrence; {} is its words.
    at_each: Message = NO_MESSAGE

    @property
    def scale(self) -> int:
        return 100 if self.of_sentences else 10_000

    @property
    def offer(self) -> OffersBand:
        return OffersBand(self.recorded_as, measure_anchor, self.band)

    def band(self, anchors: Iterable[Anchor]) -> Band | None:
        samples = (
            (getattr(a, self.recorded_as), a.sentences if self.of_sentences else a.words) for a in anchors
        )
        return band_of([(count, size) for count, size in samples if count is not None and size], self.scale)

    def judge(self, manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        chosen = _chosen_band(self, context)
        if chosen is None:
            return
        band, whose = chosen
        start, words = measured_body(manuscript, context)
        found = read_body(manuscript, from_body(self.counter))
        rate = self.scale * len(found) / ((count_sentences(manuscript) or 1) if self.of_sentences else words)
        if band.low <= rate <= band.high:
            return
        above = rate > band.high
        unit = "% of the sentences" if self.of_sentences else " per 10,000 words"
        rate_in_japanese = f"文全体の{rate:.1f}%" if self.of_sentences else f"10,000語あたり{rate:.1f}"
        message = say(
            f"{self.name} in the body: {len(found)}, or {rate:.1f}{unit}. That is {'above' if above else 'below'} "
            f"the band {band.shown} {whose}, whose papers have {band.lowest:.1f}–{band.highest:.1f}. "
            f"{self.if_above if above else self.if_below}",
            f"本文の{ja(self.name)}は{len(found)}件で、{rate_in_japanese}です。"
            f"{ja(whose)}の範囲 {band.shown} を{'上回' if above else '下回'}っています"
            f"（各論文の値は {band.lowest:.1f}–{band.highest:.1f}）。"
            f"{ja(self.if_above if above else self.if_below)}",
        )
        if not (above and self.at_each):
            yield Verdict(start, message, is_summary=True)
            return
        first = tuple((seen, say(f"“{seen.value}”", f"「{seen.value}」がその例です。")) for seen in found[:3])
        yield Verdict(
            start,
            say(
                f"{message} First: {'; '.join(quote for _, quote in first)}.",
                f"{ja(message)}最初の例: {''.join(f'「{seen.value}」' for seen, _ in first)}",
            ),
            related=first,
            is_summary=True,
        )
        # These hold no rate, so that they stay the same while words come and go elsewhere.
        yield from (Verdict(seen, self.at_each.format(seen.value)) for seen in found)


def shown(band: Band) -> str:
    """The name of `Band.shown` in the first release."""
    return band.shown


@lru_cache(maxsize=32)
def _chosen_band(measure: Measure, context: Context) -> tuple[Band, Message] | None:
    venue, choice = context.settings.venue, context.options["band"]
    if choice == "general" and (band := measure.band(general_anchors())):
        return band, say("of the general set", "汎用の論文群")
    if venue and (band := measure.band(venue.anchors)):
        return band, say(f"of {venue.id}", f"{venue.id} の論文")
    if context.settings.rules[measure.rule_id].asked_for:
        lack = (
            say(f"{venue.id} has no anchors for it", f"{venue.id} には基準となる論文がありません")
            if venue
            else say("no venue is set", "投稿先が設定されていません")
        )
        raise CannotCheck(
            say(
                f'{lack}; measure some with `deskcheck anchors`, or set band = "general"',
                f"{ja(lack)}。`deskcheck anchors` で計測するか、band を general にしてください",
            )
        )
    return None
