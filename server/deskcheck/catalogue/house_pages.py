"""What is shown of a house rule. Its author's text stays text: it never becomes a link, an image or HTML."""

from collections.abc import Callable, Iterator

from deskcheck.catalogue.escaping import escaped
from deskcheck.model import HouseRule, Language, in_language, say

_WORDS = {
    "blocking": "必須",
    "advisory": "推奨",
    "active": "有効",
    "revised": "改訂済み",
    "revoked": "廃止",
}


def house_hover(house: HouseRule, language: Language, *, markdown: bool = True) -> str:
    shown: Callable[[str], str] = escaped if markdown else str
    bold = "**" * markdown
    parts = [(house.id, house.statement), *_parts(house)]
    lines = (
        f"{bold}{shown(in_language(label, language))}{bold}: {shown(in_language(text, language))}"
        for label, text in parts
    )
    return "\n\n".join(lines) + "\n"


def house_page(house: HouseRule, language: Language = "en") -> str:
    """For a terminal, so nothing is escaped."""
    scope = house.scope._asdict()
    parts = [
        *_parts(house),
        *(
            (say(f"Scope, {key}", f"適用範囲（{key}）"), _listed(value))
            for key, value in scope.items()
            if value and key != "folder"
        ),
        (say("Detector", "検出方法"), _detector(house)),
        *(
            [(say("Replacement", "置換後"), f'"{house.replacement}"')]
            if house.replacement is not None
            else []
        ),
    ]
    lines = (f"- {in_language(label, language)}: {in_language(text, language)}\n" for label, text in parts)
    return f"# {house.id}\n\n{house.statement}\n\n" + "".join(lines)


def _parts(house: HouseRule) -> Iterator[tuple[str, str]]:
    yield say("Authority", "根拠"), house.authority
    if house.why:
        yield say("Why", "理由"), house.why
    if house.how_to_fix:
        yield say("How to fix", "直し方"), house.how_to_fix
    yield from ((say("Wrong", "誤"), text) for text in house.wrong)
    yield from ((say("Right", "正"), text) for text in house.right)
    place = f"{house.path.name}:{house.line}"
    status = "revoked, so it reports nothing" if house.status == "revoked" else house.status
    yield (
        say("House rule", "ハウスルール"),
        say(f"{house.tier}, {status} ({place})", f"{_WORDS[house.tier]}、{_WORDS[house.status]}（{place}）"),
    )


def _listed(value: str | bool | tuple[str, ...]) -> str:
    return ", ".join(value) if isinstance(value, tuple) else "true" if value is True else str(value)


def _detector(house: HouseRule) -> str:
    described = [
        each.pattern
        or each.sequence
        or ", ".join(listed.pattern for listed in each.patterns)
        or ", ".join(word for word, _ in each.words)
        or " ".join(f"[{' '.join('|'.join(part) for part in test if part)}]" for test in each.tokens)
        for each in (house.detector, house.require)
        if each
    ]
    if len(described) == 2:
        return say(
            f"where {described[0]} occurs, {described[1]} must occur in the same {house.within}",
            f"{described[0]} があれば、同じ範囲（{house.within}）に {described[1]} が必要です",
        )
    return described[0] if described else say("none; it is only stated", "なし（明文化のみ）")
