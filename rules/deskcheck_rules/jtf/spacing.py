from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    OnSource,
    Passage,
    Rule,
    Trigger,
    is_marked,
    replace,
    say,
)
from deskcheck_rules.consistency.notation_ja import speaks_of_width, typed_span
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

_WIDE = f"[{JAPANESE}]"
_POINTS = (
    Point(
        "3.1.1",
        LazyPattern(f"(?<=[{JAPANESE}、。]) (?=[A-Za-z0-9])|(?<=[A-Za-z0-9]) (?=[{JAPANESE}、。])"),
        say(
            "Put no space between full-width and half-width characters.",
            "全角文字と半角文字の間にスペースを入れません。",
        ),
    ),
    Point(
        "3.1.2",
        LazyPattern(f"(?<=[{JAPANESE}、。]) (?={_WIDE})(?!(?<=[ァ-ヺー] )[ァ-ヺ])"),
        say("Put no space between full-width characters.", "全角文字どうしの間にスペースを入れません。"),
        # It may part a family name from a given name.
        safe=False,
    ),
    Point(
        "3.3",
        LazyPattern("(?<=[（）［］「」『』]) (?=[^ ])|(?<=[^ ]) (?=[（）［］「」『』])"),
        say("Put no space inside or outside a bracket.", "かっこの内側にも外側にもスペースを入れません。"),
    ),
)
# Before hiragana, the sentence may go on, as in "よいか？と問う".
_UNSPACED = [
    Point(
        section,
        LazyPattern(f"(?<=[ぁ-ん]){mark}(?=[ァ-ヺ一-鿿])"),
        say("Put a full-width space before the next sentence.", "次の文との間に全角スペースを入れます。"),
        lambda match: match[0] + "\u3000",
        safe=False,
    )
    for section, mark in (("4.2.1", "！"), ("4.2.2", "？"))
]
# "1.2 概要" and "第3章 方法": the space parts a number from a title.
_LABEL = LazyPattern(
    r"(?:[第図表]|付録|ステップ|手順|Step)? ?(?:[0-9][0-9.-]*|[A-Z](?:\.[0-9]+)*)[章節部条]? |（[0-9a-z]+） "
)
# A mention, a tag, a command or a path ends at the space.
_SIGN_BEFORE = LazyPattern(r"[@#\\/:][!-~]*$")


def check_marks(block: Block, context: Context) -> Iterator[Finding]:
    return findings(block, _UNSPACED)


def check(passage: Passage, context: Context) -> Iterator[Finding]:
    """Reads the source, since a line break is printed as a space too."""
    for mapped in passage.blocks:
        block = mapped.block
        if not block.japanese_characters or " " not in block.text or speaks_of_width(block):
            continue
        label = _LABEL.match(block.text) if block.kind != "paragraph" else None
        for point in _POINTS:
            for space in point.pattern.finditer(block.text, label.end() if label else 0):
                start, end = space.span()
                if not (span := typed_span(passage, mapped, start, end)) or not is_checked(block, start, end):
                    continue
                # Beside markup or an address, the space may be what ends it.
                is_bare = passage.source[span[0] - 1 : span[1] + 1] == block.text[start - 1 : end + 1]
                if is_bare and not is_marked(block, start - 1, end + 1, "url"):
                    safe = point.safe and not _SIGN_BEFORE.search(
                        passage.source, max(span[0] - 80, 0), span[0]
                    )
                    yield Finding(
                        *span, cited(point.demand, point.section), (replace(*span, "", safe=safe, raw=True),)
                    )


RULE = Rule(
    id="jtf/spacing",
    summary=say(
        "A space is not as the JTF style guide has it.",
        "スペースの入れ方が JTF スタイルガイドと違います。",
    ),
    why=say(
        "The guide leaves the gaps between scripts to the typesetter.",
        "JTF スタイルガイドでは、文字種の間の空きをスペースで作りません。",
    ),
    how_to_fix=say(
        "Remove the space. After ！ or ？, add a full-width one.",
        "スペースを削除します。！と？の後には全角スペースを入れます。",
    ),
    leaves_alone=f"{LEAVES_ALONE} Line breaks, and spaces beside markup, in katakana or after a heading's number.",
    sources=(
        guide("3.1.1", "No space between full-width and half-width characters."),
        guide("3.1.2", "None between full-width characters, but within a katakana compound."),
        guide("3.3", "None inside or outside a bracket."),
        guide("4.2.1", "A full-width space follows ！ before the next sentence."),
        guide("4.2.2", "And likewise ？."),
    ),
    severity="warning",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnSource(check), OnBlock(check_marks)),
    trigger=Trigger(japanese=True),
    examples=(
        Example("まず⟦ ⟧USB⟦ ⟧の端子⟦ ⟧（左側）を見る。", fixed="まずUSBの端子（左側）を見る。"),
        Example("潮は引いたか⟦？⟧船を出そう。", suggested="潮は引いたか？\u3000船を出そう。"),
        Example("ファイル サーバーとUSB Type-Cの端子を見る。"),
        Example("# 1.2 概要\n\n端子は\nUSBで、 **左側** にある。", format="markdown"),
    ),
)
