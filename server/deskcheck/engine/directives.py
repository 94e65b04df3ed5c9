"""The comments that silence findings: ours, paperlint's `eslint-` forms, chaff's `stet` forms, and those of
Vale, textlint and cspell."""

import re
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.language.mistyping import nearest_name
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CommentFact, Fact, Mark, Passage

Action = Literal[
    "next-line", "line", "disable", "enable", "file", "block", "section", "begin", "end", "unknown"
]

_ESLINT_STYLE: dict[str, Action] = {
    "disable-next-line": "next-line",
    "disable-line": "line",
    "disable": "disable",
    "enable": "enable",
}
ACTIONS: dict[str, Action] = {
    **{
        f"{tool}-{name}": action for tool in ("deskcheck", "eslint") for name, action in _ESLINT_STYLE.items()
    },
    "deskcheck-disable-file": "file",
    "stet": "block",
    "stet-section": "section",
    "stet-file": "file",
    "stet-begin": "begin",
    "stet-end": "end",
}
_KEYWORD = LazyPattern(
    r"""[\s%]*+(?P<keyword>
        (?i:deskcheck):?\ (?:disable|enable|ignore)(?:-[\w-]++)?
       |[A-Za-z]{5,11}+[-_](?i:dis|en|ign)[\w-]*+|(?i:deskcheck)[-_][\w-]++
       |stet(?:-\w++)?(?=\s*:)|stet-\w++(?=\s*$)
    )(?=[\s:,]|$)\s*+:?""",
    re.X,
)
_VALE = LazyPattern(
    r"\s*+vale\s++(?:(?P<id>(?!styles?\b)[\w.-]++)(?P<texts>\[.*\])?\s*+=\s*+)?(?P<state>off|on|NO|YES)(?:\s++--(?P<why>.*))?\s*+"
)
_TEXTLINT = LazyPattern(r"\s*+(?P<keyword>textlint-(?P<action>enable|disable(?:-(?:next-)?line)?))(?!\S)")
_CSPELL = LazyPattern(
    r"(?i)\s*+(?P<keyword>(?:cspell|spell-?checker)::?\s*+(?P<action>enable|disable(?:-line|-next(?:-line)?)?|ignore|words?))(?!\S)"
)
_PEER_ACTIONS: dict[str, Action] = {
    **_ESLINT_STYLE,
    "disable-next": "next-line",
    **dict.fromkeys(("ignore", "word", "words"), "file"),
}
_REASON = LazyPattern(r"(?<!\S)--+|--+(?!\S)|[—–]|(?<!\S)-(?!\S)")
_RULE_NAME = LazyPattern(r"""(?P<id>[^\s,、\[]++)(?:\["(?P<text>[^"]*+)"\])?""")


class RuleName(NamedTuple):
    id: str
    start: int
    end: int
    # Set by `id["text"]`, which silences only findings on exactly that text.
    text: str | None = None


class Directive(NamedTuple):
    """A comment that silences findings, or that was meant to. The range is the comment's."""

    keyword: str
    action: Action
    # None named: all rules.
    rules: tuple[RuleName, ...]
    reason: str
    start: int
    end: int
    keyword_start: int
    # "vale", "textlint" or "cspell". Then `rules` holds that tool's names, and `peer_comments` applies it.
    peer: str = ""

    @property
    def is_foreign(self) -> bool:
        """Written for another tool, which has rules that we lack."""
        return bool(self.peer) or self.keyword.startswith(("eslint", "stet"))

    def moved(self, by: int) -> "Directive":
        rules = tuple(RuleName(name.id, name.start + by, name.end + by, name.text) for name in self.rules)
        return Directive(
            self.keyword,
            self.action,
            rules,
            self.reason,
            self.start + by,
            self.end + by,
            self.keyword_start + by,
            self.peer,
        )


_parsed: WeakKeyDictionary[Passage, tuple[Directive, ...]] = WeakKeyDictionary()


def directives_in(passage: Passage) -> tuple[Directive, ...]:
    """With offsets in the passage."""
    if "comment" not in passage.fact_kinds:
        return ()
    if passage not in _parsed:
        parsed = (_parse(passage.source, comment) for comment in passage.facts_of(CommentFact))
        _parsed[passage] = tuple(directive for directive in parsed if directive)
    return _parsed[passage]


def nearest_keyword(keyword: str) -> str:
    ours = [
        name for name in ACTIONS if name.startswith("stet" if keyword.startswith("stet") else "deskcheck")
    ]
    spelt = re.sub(r"[:_ ]+", "-", keyword.lower()).replace("ignore", "disable")
    return nearest_name(spelt, ours) or ours[0]


def _of_a_peer(text: str, start: int, end: int) -> Directive | None:
    """Nothing is ever said about a part of it, so its names have the range of the whole."""
    names: list[tuple[str, str | None]]
    action: Action
    # In MDX, teams wrap an HTML comment in one of its own.
    text = text.strip().lstrip("%").removeprefix("<!--").removesuffix("-->")
    if match := _VALE.fullmatch(text):
        texts: list[str | None] = re.findall(r'"([^"]*)"', match["texts"] or "") or [None]
        names = [(match["id"], each) for each in texts] if match["id"] else []
        peer, keyword, why = "vale", "vale" if names else f"vale {match['state']}", match["why"] or ""
        action = "disable" if match["state"] in ("off", "NO") else "enable"
    elif match := _TEXTLINT.match(text):
        listed, _, why = text[match.end() :].partition("--")
        names = [(name, None) for name in listed.replace(",", " ").split()]
        peer, keyword, action = "textlint", match["keyword"], _PEER_ACTIONS[match["action"]]
    elif match := _CSPELL.match(text):
        peer, keyword, action, why = "cspell", match["keyword"], _PEER_ACTIONS[match["action"].lower()], ""
        words = text[match.end() :].replace(",", " ").split()
        names = [(word, word) for word in words] if action == "file" else []
        if action == "file" and not names:
            return None
    else:
        return None
    rules = tuple(RuleName(name, start, end, only) for name, only in names)
    return Directive(keyword, action, rules, why.strip(), start, end, start, peer)


def _parse(source: str, comment: Mark[Fact]) -> Directive | None:
    text = comment.value.name
    match = _KEYWORD.match(text)
    if peer := _of_a_peer(text, comment.start, comment.end):
        return peer
    if not match:
        return None
    keyword = match["keyword"]
    tool = re.split(r"[-_: ]", keyword.lower())[0]
    if keyword not in ACTIONS and tool != "stet" and not nearest_name(tool, ["deskcheck"], likeness=0.85):
        return None
    keyword_start = source.find(keyword, comment.start, comment.end)
    base = keyword_start - match.start("keyword")
    names, position, reason = [], match.end(), _REASON.search(text, match.end())
    while (name := _RULE_NAME.search(text, position)) and (not reason or name.start() < reason.start()):
        position = name.end()
        rule_id = name["id"]
        if reason and name["text"] is not None and reason.start() < position:
            reason = _REASON.search(text, position)  # the dash was part of the quoted text
        elif reason and reason.start() < position:
            rule_id, position = text[name.start() : reason.start()], reason.start()
        names.append(RuleName(rule_id, base + name.start(), base + position, name["text"]))
    why = text[reason.end() :].strip() if reason else ""
    return Directive(keyword, ACTIONS.get(keyword, "unknown"), tuple(names), why, *comment[1:], keyword_start)
