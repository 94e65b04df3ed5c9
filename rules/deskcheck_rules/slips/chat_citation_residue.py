from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Finding,
    LazyPattern,
    OnSource,
    Passage,
    Rule,
    Trigger,
    min_findings,
    replace,
    say,
)
from deskcheck_rules.common.spans import code_and_comments
from deskcheck_rules.sources import CHAFF, WIKIPEDIA_SIGNS

_TRACKER = LazyPattern(
    r"(?i)(?P<lead>\?|&amp;|\\?&)utm\\?_source=(?:www\.)?"
    r"(?:chatgpt|chat\.openai|openai|perplexity|claude|copilot|gemini|bard|grok|deepseek)"
    r"(?:\.microsoft|\.google)?(?:\.com|\.ai)?(?![\w-]|\.\w)(?P<more>&amp;|\\?&)?"
)
_TURN = r"turn\d+(?:search|news|view|fetch|file|image|academia|forecast)\d+"
_PRIVATE = "[\ue200-\ue206]"
_NUMBERED_TURN = LazyPattern(r"turn\d")
_TOKEN = LazyPattern(
    r":?contentReference\\?\[oaicite:\d+\\?\](?:\\?\{index=\d+\\?\})?|\[oaicite:\d+\]|\boaicite:\d+"
    r"|\[oai\\?_citation:[^]\n]{0,200}\](?:\([^()\s]*\))?|\boai\\?_citation:\d+"
    rf"|{_PRIVATE}?(?:(?:file)?cite)?(?:{_PRIVATE}?{_TURN})+{_PRIVATE}?"
    r"|【\d+(?::\d+)?†[^】\n]{0,100}】|\[cite\\?_start\]|\[cite: ?\d+(?:, ?\d+)*\]"
)


def check(passage: Passage, context: Context) -> Iterator[Finding]:
    if found := [*_trackers(passage.source), *_tokens(passage.source)]:
        exempt = code_and_comments(passage)
        yield from (each for each in found if each.start not in exempt)


def _trackers(source: str) -> Iterator[Finding]:
    for tracker in _TRACKER.finditer(source) if "_source=" in source else ():
        # Where more parameters follow, they keep the sign that led to this one.
        start = tracker.end("lead") if tracker["more"] else tracker.start()
        fix = replace(
            start, tracker.end(), "", title=say("Delete the tracking parameter", "追跡パラメータを削除する")
        )
        end = tracker.start("more") if tracker["more"] else tracker.end()
        yield Finding(
            tracker.end("lead"),
            end,
            say(
                "This parameter says that the link came from a chatbot.",
                "チャットボットから得たリンクであることを示すパラメータです。",
            ),
            (fix,),
        )


def _tokens(source: str) -> Iterator[Finding]:
    if not ("oai" in source or "†" in source or "[cite" in source or _NUMBERED_TURN.search(source)):
        return
    for token in _TOKEN.finditer(source):
        start, end = token.span()
        spaced = source[start - 1 : start] == " " and not source[end : end + 1].isalnum()
        # The claim may need the source that the token stood for.
        fix = replace(
            start - spaced, end, "", safe=False, title=say("Delete the citation token", "引用記号を削除する")
        )
        yield Finding(
            start,
            end,
            say(
                "This is a chatbot's citation token; cite the source itself.",
                "チャットボットの引用記号です。出典そのものを記してください。",
            ),
            (fix,),
        )


RULE = Rule(
    id="chat-citation-residue",
    summary=say(
        "Pasted text still holds a chatbot's citation token or tracking parameter.",
        "チャットボットの引用記号や追跡パラメータが残っています。",
    ),
    why=say(
        "A token prints as noise and points to no source. A tracking parameter is no part of the page's address.",
        "引用記号は意味のない文字列として表示され、出典を示しません。追跡パラメータはページのアドレスには不要です。",
    ),
    how_to_fix=say(
        "Check the source, cite it in place of the token, and delete the parameter.",
        "出典を確かめて引用記号の代わりに記し、パラメータは削除してください。",
    ),
    leaves_alone="Code, comments, and other values of `utm_source`.",
    sources=(WIKIPEDIA_SIGNS, CHAFF),
    severity="warning",
    formats=("latex", "markdown", "text", "bibtex"),
    languages=("en", "ja", "other"),
    options=(min_findings(1, 1, 2),),
    checks=(OnSource(check),),
    trigger=Trigger(text=("_source=", "oai", "†", "[cite", "turn0")),
    examples=(
        Example(
            "See [the manual](https://example.org/pump?⟦utm_source=chatgpt.com⟧).",
            fixed="See [the manual](https://example.org/pump).",
            format="markdown",
        ),
        Example(
            "See \\url{https://example.org/?⟦utm_source=chatgpt.com⟧&page=2}.",
            fixed="See \\url{https://example.org/?page=2}.",
            format="latex",
        ),
        Example("The pump is loud. ⟦:contentReference[oaicite:0]{index=0}⟧", format="markdown"),
        Example("The pump is loud ⟦citeturn0search3⟧."),
        Example(
            "Search for `[oaicite:0]` in <https://example.org/?utm_source=newsletter>.", format="markdown"
        ),
        Example("水位は年々上がっている⟦【4:0†source】⟧。"),
        Example("【注意】水位は年々上がっている。"),
    ),
)
