from collections.abc import Iterator, Sequence
from typing import Any

from deskcheck.model import (
    Context,
    EdgeFact,
    Example,
    Fact,
    Gatherer,
    Manuscript,
    Message,
    OnManuscript,
    Option,
    Rule,
    Seen,
    Trigger,
    Verdict,
    facts,
    from_blocks,
    ja,
    say,
)
from deskcheck_rules.common.density import summary
from deskcheck_rules.common.minority import max_count, usual_places
from deskcheck_rules.common.voice_ja import is_casual, japanese_length
from deskcheck_rules.consistency.sentence_style_ja import FORMS, Ending, endings
from deskcheck_rules.sources import CHAFF, KOYOBUN

# In a long text, more slips than `max_count` are still slips while they stay under this share.
_SLIP_SHARE = 0.1
# By default, each style of a divided text has this share of the sentences, and so many of them.
_HALF_SHARE, _HALF_COUNT = 0.4, 3


def _groups(manuscript: Manuscript) -> dict[tuple[str, int], list[Seen[Ending]]]:
    """The endings that must agree: those of the body, of the headings, of the footnotes and of each list."""
    groups: dict[tuple[str, int], list[Seen[Ending]]] = {("body", 0): []}
    opened: list[int] = []
    gatherers: tuple[Gatherer[Any], ...] = (facts(EdgeFact), from_blocks(endings))
    for number, seen in enumerate(manuscript.read(*gatherers)):
        value = seen.value
        if not isinstance(value, Fact):
            key = value.subject, opened[-1] if opened and value.subject == "list" else 0
            groups.setdefault(key, []).append(seen)
        elif value.name == "list" and value.kind == "begin":
            opened.append(number)
        elif value.name == "list" and opened:
            opened.pop()
    return groups


def _split(group: Sequence[Seen[Ending]], on_tie: str) -> tuple[list[Seen[Ending]], list[Seen[Ending]]]:
    """The sentences in the usual style, and the others."""
    alike = [each for each in group if each.value.closed and each.value.form == on_tie]
    other = [each for each in group if each.value.closed and each.value.form != on_tie]
    return (alike, other) if len(alike) >= len(other) else (other, alike)


def _verdict(at: Seen[Ending], message: Message, usual: Sequence[Seen[Ending]] = ()) -> Verdict:
    suggestions = (at.value.rewrite,) if at.value.rewrite else ()
    return Verdict(at, message, suggestions=suggestions, related=usual_places(usual) if usual else ())


def _divided(usual: Sequence[Seen[Ending]], rare: Sequence[Seen[Ending]]) -> Verdict:
    """Neither style is a slip here, so one finding asks for a choice."""
    one, other = usual[0].value.form, rare[0].value.form
    message = say(
        f"The text mixes two styles. {len(usual)} sentences are in {one}, and {len(rare)} in {other}.",
        f"文体が統一されていません。{ja(one)}が{len(usual)}文、{ja(other)}が{len(rare)}文あります。",
    )
    return summary(rare, message)


def _among(at: Seen[Ending], usual: Sequence[Seen[Ending]]) -> Verdict:
    form, other = at.value.form, usual[0].value.form
    message = say(
        f"This sentence is in {form}, among others in {other}.",
        f"{ja(other)}の中に{ja(form)}の文が混じっています。",
    )
    return _verdict(at, message, usual)


def _plain_mixes(usual: Sequence[Seen[Ending]], rare: Sequence[Seen[Ending]]) -> Iterator[Verdict]:
    """Between a lone slip and an even split, the second style has a job: notes, steps, asides or thanks."""
    rare = [each for each in rare if not each.value.is_apart]
    running = [each for each in rare if each.value.is_running]
    if len(running) >= max(_HALF_COUNT, _HALF_SHARE * (len(usual) + len(rare))):
        yield _divided(usual, rare)
    elif len(rare) == 1 or len(usual) >= 50 * len(rare):
        yield from (_among(each, usual) for each in rare if each.value.is_lone)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not manuscript.reaches(1, japanese_length):
        return
    groups = _groups(manuscript)
    body = groups["body", 0]
    overall = FORMS.get(context.options["body"]) or (
        _split(body, body[0].value.form)[0][0].value.form if body else None
    )
    for (place, _), group in groups.items():
        if wanted := FORMS.get(context.options["body" if place == "footnote" else place]):
            message = say(f"The settings ask for {wanted} here.", f"ここは{ja(wanted)}で書く設定です。")
            yield from (_verdict(each, message) for each in group if each.value.form != wanted)
        elif group:
            usual, rare = _split(group, overall or group[0].value.form)
            if not context.in_full:
                if place == "body" and not is_casual(manuscript):
                    yield from _plain_mixes(usual, rare)
                continue
            if len(rare) > max(context.options["max_count"], _SLIP_SHARE * len(group)):
                if place == "body":
                    yield _divided(usual, rare)
                continue
            yield from (_among(each, usual) for each in rare if each.value.form != overall)


def _style_of(name: str, place: str) -> Option:
    about = f"The style of {place}. `consistent` follows the majority."
    return Option(name, "consistent", about, choices=("consistent", *FORMS))


RULE = Rule(
    id="no-mixed-desumasu",
    summary=say(
        "Polite and plain sentence endings are mixed.", "です・ます調とだ・である調が混在しています。"
    ),
    why=say(
        "A sudden change of style sounds like another writer, or like pasted text.",
        "文体が急に変わると、書き手が替わったような、ちぐはぐな印象を与えます。",
    ),
    how_to_fix=say("End the sentence in the style of the others.", "文末を周りの文体にそろえます。"),
    leaves_alone=(
        "Quotations, brackets, captions, tables, plain questions and commands, and sentences that end in a noun "
        "or have no full stop. Each list, the headings and the footnotes may have a style of their own. "
        "A minority over both `max_count` and a tenth of the sentences gets one finding in the body, "
        "and none elsewhere. By default it reports only a body that is about half and half, and a lone sentence "
        "within a paragraph of a text that otherwise keeps its style. It then passes over a blog post, a chatty text, "
        "exclamations, requests, thanks, links, emphasised sentences, narration and mathematics."
    ),
    sources=(
        KOYOBUN._replace(says="Asks that one document keep to either the polite or the plain style."),
        CHAFF,
    ),
    severity="info",
    habit="rule",
    languages=("ja",),
    except_in=("literature", "speech/transcript"),
    default_note="Off for literature and transcripts, which change style on purpose.",
    options=(
        max_count(5, 3, 1),
        _style_of("body", "paragraphs and footnotes"),
        _style_of("list", "list items"),
        _style_of("heading", "headings"),
    ),
    checks=(OnManuscript(judge),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("装置は山頂にあります。電源は太陽電池⟦である⟧。冬も動きます。"),
        Example("装置は山頂にある．電源は太陽電池⟦です⟧．冬も動く．"),
        Example(
            "装置は山頂にあります。電源は太陽電池⟦である⟧。冬も動きます。雪には弱い。毎朝点検します。"
            "記録は一年残す。電池は秋に替えます。費用は県が払う。",
            note="Half and half: one finding, with links to the other sentences.",
        ),
        Example("冬も⟦動きます⟧。", config='[rules]\nno-mixed-desumasu = { body = "dearu" }\n'),
        Example("装置は山頂にある。管理人は「冬も動きます。」と言った。電源は太陽電池である。"),
        Example("手順は二つです。順に進めます。\n\n- 扉を開ける。\n- 電池を替える。\n", format="markdown"),
    ),
)
