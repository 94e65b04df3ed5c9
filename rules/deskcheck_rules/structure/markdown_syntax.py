"""Rules on Markdown that does not render as it was meant."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    Context,
    Example,
    Finding,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    OnSource,
    Passage,
    Rule,
    Severity,
    Trigger,
    UnclosedFact,
    VerbatimFact,
    Verdict,
    from_source,
    replace,
    say,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.source_lines import line_start
from deskcheck_rules.sources import CHAFF, COMMONMARK
from deskcheck_rules.structure.heading_outline import OUTLINE, Heading
from deskcheck_rules.structure.markup import is_printed
from deskcheck_rules.structure.site_settings import SiteSettings

_HASHES = LazyPattern(r"(?<![^\r\n])(?:> ?)* {0,3}(#{1,6})(\u3000*)([^\s#!\ufe0f\u20e3][^\r\n]*)")
# An issue's number, a colour, a directive, a nested tag, several tags, or a sentence that starts with a tag.
_NO_HEADING = LazyPattern(
    r"\d++(?!\.\d*\s)|(?=\w*\d)[0-9A-Fa-f]{3,8}\b|[a-z]|[^\w`*「『【]|\S+\s+#[^\s#]|.*[.。]\s*$|[\w-]+/\w"
)
# A line of a data file's head or of a log, and a piece of a word.
_SETTING = LazyPattern(r"[\w-]+=|\[\w+\](?![(\[])")
_DATA = LazyPattern(r"[a-z]|[\w-]+=|\[\w+\](?![(\[])")
# A heading or a sentence after a blank line, or the closer that was meant.
_PROSE = LazyPattern(
    r"(?m)\n[ \t\r>]*+\n[ \t>]*+(?:#{2,} |(?:[-*] )?[A-Z][a-z]*,? [^;{}=\n]*(?:[.:!?]|(?: [a-z]+){4})[ \r]*$"
    r"|[^\x00-\x7f])|^[ \t>]*+(?:``|~~~)"
)
# Some parsers end a fence where its container ends.
_CONTAINER_END = LazyPattern(r"(?m)^[ \t]*+:{3,}+\s*$")
_REVERSED = LazyPattern(r"\(((?:[^()\[\]]|\([^()]*+\)){1,300}+)\)\[([^\[\]\n]{1,2000}+)\](?![(\[])")
_PAGE = LazyPattern(r"\.(?:mdx?|html)(?:#\S*)?$")
_ADDRESS = LazyPattern(
    r"(?:(?P<scheme>[a-z]+://|mailto:|www\.)|#[^\W\d]|\.{0,2}/\w|\.\./)\S*"
    r"|[\w./%-]+(?:\.[a-z]{2,5}|/)(?:#\S*)?|[a-z][\w-]+(?:/[\w-]{2,})+"
)


class _Hashes(NamedTuple):
    marks: str
    text: str
    is_heading: bool


def _touching_hashes(passage: Passage) -> Iterator[Mark[_Hashes]]:
    source = passage.source
    if "#" not in source:
        return
    headings = sorted(mapped.start for mapped in passage.blocks if mapped.block.kind == "heading")
    for match in _HASHES.finditer(source):
        hashes, wide_space, text = match[1], match[2], match[3].rstrip()
        starts_paragraph = not source[: match.start()].strip()
        is_heading = bool(wide_space) or (len(hashes) > 1 and not _DATA.match(text))
        if not is_heading and (
            not starts_paragraph or _SETTING.match(text) or (hashes == "#" and _NO_HEADING.match(text))
        ):
            continue
        # A notebook's is read as the heading that older Jupyter shows, but newer ones print the marks.
        after = bisect_left(headings, match.start())
        if is_printed(passage, match.start(1)) or (after < len(headings) and headings[after] < match.end()):
            yield Mark(_Hashes(hashes, text, is_heading), match.start(1), match.start(3) + len(text))


def judge_hashes(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    site = SiteSettings(manuscript)
    lines = manuscript.read(from_source(_touching_hashes))
    if context.settings.follows_chaff and all(seen.value.marks == "#" for seen in lines):
        # On a page with no heading, chaff takes such a line for a tag.
        lines = lines if any(isinstance(seen.value, Heading) for seen in manuscript.read(OUTLINE)) else []
    for seen in lines:
        hashes, text, is_heading = seen.value
        if hashes == "#" and not is_heading and site.uses("vault"):
            continue
        message = say(
            f"Without a plain space after “{hashes}”, this line is not a heading.",
            f"「{hashes}」の後に半角スペースがないため、この行は見出しになりません。",
        )
        mended = f"{hashes} {text}"
        if is_heading and not text.endswith("#"):
            yield Verdict(seen, message, fix=mended, raw=True)
        else:
            yield Verdict(seen, message, suggestions=(mended,), raw=True)


def check_reversed(passage: Passage, context: Context) -> Iterator[Finding]:
    source = passage.source
    if ")[" not in source:
        return
    for match in _REVERSED.finditer(source):
        text, target = match.groups()
        address = _ADDRESS.fullmatch(target.partition(' "')[0])
        if not address and (address := _ADDRESS.fullmatch(text)):
            text, target = target, text
            if not address["scheme"] or text.isdigit():
                continue
        before = source[match.start() - 1 : match.start()]
        if not address or (before.isascii() and before.isalnum() and not address["scheme"]):
            continue
        if is_printed(passage, match.start()) and is_printed(passage, match.start(2) - 1):
            message = say(
                "A link has its text in square brackets, then its target in round ones.",
                "リンクは、テキストを角括弧で、続くリンク先を丸括弧で囲みます。",
            )
            # Else it may be an index, or an address with a remark after it.
            safe = target == match[2] and bool(address["scheme"] or _PAGE.search(target))
            yield Finding(*match.span(), message, (replace(*match.span(), f"[{text}]({target})", safe=safe),))


class _Fence(NamedTuple):
    # It ends at the next block's fence, and not at the end of the page, the item or the quotation.
    runs_on: bool
    is_nested: bool
    holds_prose: bool


def _open_fences(passage: Passage) -> Iterator[Mark[_Fence]]:
    if passage.fact_kinds.isdisjoint(("verbatim", "unclosed")):
        return
    source = passage.source
    unclosed = {start: end for _, start, end in passage.facts_of(UnclosedFact)}
    ends = {start: end for _, start, end in passage.facts_of(VerbatimFact)}
    for start, end in unclosed.items():
        is_nested = start > line_start(source, start) and any(f.start < start for f in passage.facts)
        yield Mark(_Fence(False, is_nested, _swallows(source[end : ends.get(start)])), start, end)
    for fact, start, end in passage.facts_of(VerbatimFact):
        fence = re.split(r"[^`~]", source[start:end], maxsplit=1)[0] if fact.form == "fenced" else ""
        if not fence or start in unclosed:
            continue
        indent = start - line_start(source, start)
        # The closer of the next block closes this one, and the text between them becomes code.
        if re.search(rf"[\r\n][ >]{{{indent}}}{fence} ?[\w{{][^`\r\n]*[\r\n]", source[start:end]):
            yield Mark(
                _Fence(True, False, not _CONTAINER_END.search(source, start, end)), start, start + len(fence)
            )


def _swallows(code: str) -> bool:
    return bool(_PROSE.search(code)) and not _CONTAINER_END.search(code)


def judge_fences(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen in manuscript.read(from_source(_open_fences)):
        runs_on, is_nested, holds_prose = seen.value
        severity: Severity = "error" if holds_prose else "warning"
        if runs_on:
            message = say(
                "This code fence is still open where the next one starts, so the text between is shown as code.",
                "このコードブロックを閉じないまま次のブロックが始まるため、"
                "間の文章もコードとして表示されます。",
            )
            # knitr finds the end of a chunk by rules of its own.
            yield Verdict(
                seen, message, at_most="warning" if SiteSettings(manuscript).is_pandoc else severity
            )
        # knitr, kramdown and templates let the code in a list's item stand further left than its fence.
        elif not is_nested or ((holds_prose or context.in_full) and SiteSettings(manuscript).is_commonmark):
            message = say(
                "This code fence is never closed, so what follows is shown as code.",
                "このコードブロックは閉じられていないため、後続の文章もコードとして表示されます。",
            )
            yield Verdict(seen, message, at_most=severity)


HEADING_MARKER_NO_SPACE = Rule(
    id="heading-marker-no-space",
    summary=say(
        "A heading's hash marks touch its text.", "見出しの # と文字の間に半角スペースがありません。"
    ),
    why=say(
        "The line is printed as a paragraph, hash marks and all. A full-width space does not count as a space.",
        "その行は # ごと普通の段落として表示されます。全角スペースは区切りになりません。",
    ),
    how_to_fix=say("Put a space after the hash marks.", "# の後に半角スペースを入れてください。"),
    leaves_alone=(
        "Numbers such as `#12`, colours, `#include`, code, and tags: nested ones, those in lower case, "
        "and all in a vault of notes."
        " Unlike chaff, it reads block quotes too, as the fault shows there just the same."
        " With a `chaff.yaml`, a single `#` on a page that has no heading is a tag."
    ),
    sources=(CHAFF, COMMONMARK),
    severity="warning",
    formats=("markdown",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge_hashes),),
    trigger=Trigger(text=("#",)),
    examples=(
        Example("⟦##Results⟧", "## Results", format="markdown"),
        Example("⟦#\u3000結果⟧", "# 結果", format="markdown"),
        Example("#12 is fixed now.\n\n#tides #weather", format="markdown"),
        Example("# 結果\n\n#12 は修正済みです。", format="markdown"),
        Example("We sailed today.\n\n#Sailing", format="markdown", files=WITH_CHAFF),
    ),
)

REVERSED_LINK = Rule(
    id="reversed-link",
    summary=say("A link has its round and square brackets swapped.", "リンクの丸括弧と角括弧が逆です。"),
    why=say(
        "It is printed as it was typed, and its text is no link.",
        "入力したままの形で表示され、リンクになりません。",
    ),
    how_to_fix=say("Write `[text](target)`.", "`[テキスト](リンク先)` の形で書いてください。"),
    leaves_alone=(
        "Code, indexing such as `f(x)[0]`, and a citation, footnote or link after a parenthesis."
        " Unlike chaff, it reads block quotes too, as the fault shows there just the same."
    ),
    sources=(CHAFF, COMMONMARK),
    severity="warning",
    formats=("markdown",),
    languages=("en", "ja", "other"),
    checks=(OnSource(check_reversed),),
    trigger=Trigger(text=(")[",)),
    examples=(
        Example(
            "See ⟦(the map)[https://example.org]⟧.", "See [the map](https://example.org).", format="markdown"
        ),
        Example("Take sorted(levels)[0], as before (in May)[12].", format="markdown"),
        Example(
            "⟦(地図)[https://example.org]⟧を参照。", "[地図](https://example.org)を参照。", format="markdown"
        ),
        Example("先行研究(五月の観測)[12]と一致する。", format="markdown"),
    ),
)

UNCLOSED_CODE_FENCE = Rule(
    id="unclosed-code-fence",
    summary=say("A code fence has no closing fence.", "コードブロックが閉じられていません。"),
    why=say(
        "The text after it is shown as code, up to the next bare fence or the end of the page.",
        "次のフェンスかページの末尾まで、後続の文章がコードとして表示されます。",
    ),
    how_to_fix=say(
        "Close it with as many backticks or tildes as open it. To show a fence, put a longer one around it.",
        "開始と同じ数のバッククォートかチルダで閉じてください。フェンス自体を示すには、"
        "より長いフェンスで囲みます。",
    ),
    leaves_alone=(
        "A fence shown inside a longer one, or inside one of the other kind. Where only code follows the fence, "
        "the page looks right, and the finding is a warning; in a list or a quotation, there is then none unless the "
        "rule is asked for."
        " Unlike chaff, it reads block quotes too, as the fault shows there just the same."
    ),
    sources=(CHAFF, COMMONMARK),
    severity="error",
    formats=("markdown",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge_fences),),
    trigger=Trigger(kinds=("verbatim", "unclosed")),
    examples=(
        Example("⟦```⟧sh\nmake\n\nThen wait.", format="markdown"),
        Example("⟦```⟧sh\nmake\n\nThen run it:\n\n```sh\n./tides\n```", format="markdown"),
        Example("````md\n```sh\nmake\n```\n````", format="markdown"),
        Example("⟦```⟧sh\nmake\n\n完了を待ちます。", format="markdown"),
        Example("```sh\nmake\n```\n\n完了を待ちます。", format="markdown"),
    ),
)
