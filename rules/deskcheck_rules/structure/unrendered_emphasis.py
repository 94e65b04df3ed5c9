from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    MappedBlock,
    Mark,
    Message,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    from_source,
    say,
)
from deskcheck_rules.sources import CHAFF, COMMONMARK
from deskcheck_rules.structure.markup import is_printed
from deskcheck_rules.structure.site_settings import SiteSettings

_MARKS = LazyPattern(r"\*+|_{2,}")
# Globs, wildcards, powers, keyword arguments and levels of significance.
_NOT_EMPHASIS = LazyPattern(
    r"(?<=/)\*+|\*+(?:/|\.\w|_?(?:kw|arg|opt|param|attr)\w*|\s*p\s*[<≤=])|(?<=[A-Za-z0-9)])\*\*[0-9a-z(-]"
    r"|(?<=[\w)] )\*\* \d|(?<=\b\w )\*\* \w\b|(?<=[A-Z])\*+[A-Z]"
)
# A lone marker is the subject where it is glossed, or named as a sign.
_NAMED = LazyPattern(
    r"(?i)\*+ ?(?:[（(][^()（）]*(?:スター|アスタリスク|べき乗|累乗|star|asterisk|glob|power)|演算子|記号)"
    r"|(?<!\S)\*+ (?:operator|wildcard|glob|pattern|syntax|matches|means)\b"
)
# A pointer to a pointer: after one of C's types, or before a parameter's name.
_C_TYPE = LazyPattern(r"\b(?:char|void|int|\w+_t|(?:struct|const) \w+) ?$")
_TYPE_IN_LIST = LazyPattern(r"[(,] ?\w+ ?$")
_PARAMETER = LazyPattern(r" ?[a-z_]\w*+(?:\[\])?[,)]")
_BRACKETS = {"「": "」", "『": "』", "（": "）", "【": "】", "(": ")", "“": "”", '"': '"'}


class _Slip(NamedTuple):
    message: Message
    mended: tuple[str, ...] = ()
    # Only CommonMark's rule on the neighbours of a marker keeps it from working.
    is_flanked: bool = False
    # With no partner, and opening no word, it is as often a wildcard, or the sign itself.
    is_lone: bool = False


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    site = SiteSettings(manuscript)
    for seen in manuscript.read(from_source(_slips)):
        if context.in_full or not (
            seen.value.is_lone or (seen.value.is_flanked and not _minds_neighbours(site))
        ):
            yield Verdict(seen, seen.value.message, suggestions=seen.value.mended, raw=True)


def _minds_neighbours(site: SiteSettings) -> bool:
    is_lenient = site.uses("vault") or site.uses("docsify")
    is_lenient = is_lenient or site.mentions("packages", "cjk-friendly", "gitbook", "honkit", '"marked"')
    return site.is_commonmark and not is_lenient


def _slips(passage: Passage) -> Iterator[Mark[_Slip]]:
    if "**" not in passage.source and "__" not in passage.source:
        return
    for mapped in passage.blocks:
        if "*" in mapped.block.text or "__" in mapped.block.text:
            yield from _check_block(passage, mapped)


def _check_block(passage: Passage, mapped: MappedBlock) -> Iterator[Mark[_Slip]]:
    block, source = mapped.block, passage.source
    text = block.text
    marks = [m for m in _MARKS.finditer(text) if len(m[0]) <= 3][:50]
    marks = [m for m in marks if is_printed(passage, mapped.source_span(*m.span())[0])]
    marks = [m for m in marks if not _is_pointer(text, *m.span())]
    while marks:
        mark = marks.pop(0)
        start, end = mapped.source_span(*mark.span())
        if len(mark[0]) == 1:
            if _is_half_of_bold(block, mark.start()) and "**" in source[max(start - 1, 0) : end + 1]:
                message = say(
                    "Two asterisks on one side meet one on the other, so this is printed.",
                    "アスタリスクが片側は二つ、反対側は一つのため、そのまま表示されます。",
                )
                yield Mark(_Slip(message), start, end)
            continue
        if _NOT_EMPHASIS.match(text, mark.start()):
            continue
        before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
        if marks and marks[0][0] == mark[0] and not (before.isascii() and before.isdigit()):
            closer = marks.pop(0)
            last, stop = mapped.source_span(*closer.span())
            inner = source[end:last]
            is_name = mark[0][0] == "_" and (inner.isascii() and inner == inner.strip())
            # What a wiki link or a template prints is not known.
            is_replaced = inner.startswith(("[[", "{{")) or inner.endswith(("]]", "}}"))
            is_banner = mark[0] == "***" and inner[:1].isspace() and inner[-1:].isspace()
            if not (is_name or is_replaced or is_banner) and any(character.isalnum() for character in inner):
                yield Mark(_mend(mark[0], inner), start, stop)
        elif mark[0][0] == "*" and _is_stray(before, after, block) and not _NAMED.match(text, mark.start()):
            message = say(
                f"This “{mark[0]}” has no partner, so it is printed.",
                f"この「{mark[0]}」には対になる記号がないため、そのまま表示されます。",
            )
            is_lone = not (before.isspace() or not before) or not after.isalpha()
            yield Mark(_Slip(message, is_lone=is_lone), start, end)


def _is_pointer(text: str, start: int, end: int) -> bool:
    if text[start] != "*" or end - start == 1:
        return False
    if _PARAMETER.match(text, end) and _TYPE_IN_LIST.before(text, start, 40):
        return text.rfind("(", max(start - 300, 0), start) > text.rfind(")", max(start - 300, 0), start)
    return bool(_C_TYPE.before(text, start, 40))


def _is_half_of_bold(block: Block, offset: int) -> bool:
    """`**word*` is an asterisk and a word in italics."""
    return any(
        offset + 1 == i.start or offset == i.end for i in block.inlines_at(offset, offset + 1, "italic")
    )


def _is_stray(before: str, after: str, block: Block) -> bool:
    if (
        before.isdigit()
        or not (before.strip() or after.strip())
        or (before and before + after in ('""', "''", "“”", "‘’", "「」", "()", "（）"))
    ):
        return False
    # In a table, a trailing one points to a note.
    return bool(after.strip()) or block.kind != "cell"


def _mend(mark: str, inner: str) -> _Slip:
    core = inner.strip()
    if core != inner:
        lead, trail = inner[: len(inner) - len(inner.lstrip())], inner[len(inner.rstrip()) :]
        moved = f"{mark}{core}{mark}" if lead and trail else f"{lead}{mark}{core}{mark}{trail}"
        message = say(
            f"A space inside “{mark}” keeps it from making bold text.",
            f"「{mark}」の内側に空白があるため、太字になりません。",
        )
        return _Slip(message, (moved,))
    texts = [f"<strong>{inner}</strong>"]
    if mark[0] == "_":
        message = say(
            f"“{mark}” makes no bold text where it touches a letter outside.",
            f"「{mark}」は外側で文字に接していると、太字になりません。",
        )
        texts.insert(0, f"**{inner}**")
    else:
        message = say(
            f"“{mark}” makes no bold text between a punctuation mark inside and a letter outside.",
            f"「{mark}」は内側が約物で外側が文字だと、太字になりません。",
        )
        if _BRACKETS.get(inner[0]) == inner[-1]:
            texts.insert(0, f"{inner[0]}{mark}{inner[1:-1]}{mark}{inner[-1]}")
        elif inner[-1] in "。、：！？.,:!?":
            texts.insert(0, f"{mark}{inner[:-1]}{mark}{inner[-1]}")
    return _Slip(message, tuple(texts), is_flanked=mark[0] == "*")


RULE = Rule(
    id="unrendered-emphasis",
    summary=say(
        "Bold markers do not pair up, and stay visible.", "太字の記号が対にならず、そのまま表示されます。"
    ),
    why=say(
        "A marker works only if no space follows it inwards, and if it does not stand between a punctuation mark "
        "inside and a letter outside. Japanese, which has no spaces, often meets the second case.",
        "記号のすぐ内側に空白がある場合や、内側が約物で外側が文字の場合は、太字になりません。"
        "分かち書きをしない日本語では、後者がよく起こります。",
    ),
    how_to_fix=say(
        "Move the space or the punctuation mark outside the markers, add the missing one, or use `<strong>`.",
        "空白や約物を記号の外に出すか、足りない記号を補うか、`<strong>` を使ってください。",
    ),
    leaves_alone=(
        "Code, escaped asterisks, powers, globs, `**kwargs`, `*** banners ***`, blanks to fill in, and marks "
        "of significance. Unless the project names this rule, also markers beside punctuation "
        "where the site's parser accepts them, and a lone marker that opens no word."
        " Unlike chaff, it reads block quotes too, as the fault shows there just the same."
    ),
    sources=(CHAFF, COMMONMARK),
    severity="warning",
    formats=("markdown",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(text=("**", "__")),
    examples=(
        Example(
            "Call moor (Boat *boat, Fault **fault) first.\n\nIt takes char **names too.", format="markdown"
        ),
        Example("⟦**Note: **⟧the pier is closed.", format="markdown"),
        Example("これは⟦**「満潮」**⟧と呼ばれる。", format="markdown"),
        Example("The pier is ⟦**⟧closed today.", format="markdown"),
        Example("これは「**満潮**」と呼ばれる。", format="markdown"),
        Example("Pass **kwargs, match src/**/x, and note that 2**8 is 256.", format="markdown"),
        Example("Any A**Z code will do.\n\nIt prints *** Tide is in *** and stops.", format="markdown"),
        Example("## 再帰：**（アスタリスク二つ）\n\nべき乗には**演算子を使う。", format="markdown"),
    ),
)
