from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Edit,
    Example,
    Finding,
    Fix,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    say,
)
from deskcheck_rules.consistency.notation_ja import speaks_of_width
from deskcheck_rules.jtf.points import (
    DEFAULT_NOTE,
    JAPANESE,
    LEAVES_ALONE,
    Point,
    cited,
    findings,
    guide,
    is_checked,
)

_AFTER = f"(?<=[{JAPANESE}])"
_POINTS = (
    Point(
        "4.2.1",
        LazyPattern(_AFTER + r"!(?![!?=\[(A-Za-z])"),
        say("Write the exclamation mark in full width.", "感嘆符は全角で書きます。"),
        lambda _: "！",
    ),
    Point(
        "4.2.2",
        LazyPattern(_AFTER + r"\?(?![!?=.A-Za-z])"),
        say("Write the question mark in full width.", "疑問符は全角で書きます。"),
        lambda _: "？",
    ),
    Point(
        "4.2.4",
        LazyPattern(_AFTER + f"[･·](?=[{JAPANESE}])"),
        say("Write the middle dot in full width.", "中黒は全角で書きます。"),
        lambda _: "・",
    ),
    Point(
        "4.2.5",
        LazyPattern("(?<=[0-9])~(?=[0-9])"),
        say("Write a range with the full-width wave dash.", "範囲の波線は全角で書きます。"),
        lambda _: "～",
        safe=False,
    ),
    Point(
        "4.2.7",
        LazyPattern(_AFTER + ":(?![:/=A-Za-z0-9]) ?"),
        say("Write the colon in full width.", "コロンは全角で書きます。"),
        lambda _: "：",
        safe=False,
    ),
)
_PAIRS = (
    ("4.3.1", LazyPattern(r"\([^()（）]{1,200}\)"), ("（", "）")),
    # Square brackets may be markup that we do not know, so their fix is only suggested.
    ("4.3.2", LazyPattern(r"(?<![\[\]!])\[(?![\^!@])[^\[\]]{1,200}\](?![\[\](:{])"), ("［", "］")),
)
_BRACKETS = say("Write brackets in full width.", "かっこは全角で書きます。")
_JAPANESE = LazyPattern(f"[{JAPANESE}]")
_NAME = LazyPattern(r"[A-Za-z0-9_\ue000-\ue00f]")


def check(block: Block, context: Context) -> Iterator[Finding]:
    yield from findings(block, _POINTS)
    text = block.text
    for section, pattern, (opening, closing) in () if speaks_of_width(block) else _PAIRS:
        for pair in pattern.finditer(text):
            start, end = pair.span()
            before, holds_japanese = text[start - 1 : start], _JAPANESE.search(pair[0])
            is_in_japanese = holds_japanese or (section == "4.3.1" and _JAPANESE.match(before))
            if is_in_japanese and is_checked(block, start, start + 1) and is_checked(block, end - 1, end):
                edits = (Edit(start, start + 1, opening), Edit(end - 1, end, closing))
                # After a name, they may hold a function's arguments.
                safe = section == "4.3.1" and not _NAME.match(before)
                title = say(f"Replace with “{opening}{closing}”", f"「{opening}{closing}」に置き換える")
                yield Finding(start, end, cited(_BRACKETS, section), (Fix(edits, safe, title),))


RULE = Rule(
    id="jtf/full-width",
    summary=say("A mark or a bracket in Japanese is in half width.", "和文の記号やかっこが半角です。"),
    why=say(
        "The JTF style guide writes the marks of a Japanese sentence in full width, like its letters.",
        "JTF スタイルガイドでは、和文の記号を文字と同じ全角で書きます。",
    ),
    how_to_fix=say("Write the mark in full width.", "全角の記号に直します。"),
    leaves_alone=f"{LEAVES_ALONE} Marks after Latin letters, and brackets with no Japanese in or before them.",
    sources=(
        guide("4.2.1", "The exclamation mark is in full width."),
        guide("4.2.2", "The question mark is in full width."),
        guide("4.2.4", "The middle dot is in full width."),
        guide("4.2.5", "The wave dash of a range is in full width."),
        guide("4.2.7", "The colon is in full width."),
        guide("4.3.1", "Round brackets are in full width."),
        guide("4.3.2", "Square brackets are in full width."),
    ),
    severity="warning",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnBlock(check),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("潮位⟦(海面の高さ)⟧は測れますか⟦?⟧", fixed="潮位（海面の高さ）は測れますか？"),
        Example("関数f(x)の値は、10:30に出ます。"),
    ),
)
