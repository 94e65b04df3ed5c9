from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    replace,
    say,
)
from deskcheck_rules.common.authorship import is_own_notation
from deskcheck_rules.jtf.points import (
    DEFAULT_NOTE,
    LEAVES_ALONE,
    Point,
    cited,
    findings,
    guide,
)

_IN_BRACKETS = Point(
    "4.1.1",
    LazyPattern("。(?=[）)])"),
    say("Put no 。 before a closing bracket.", "閉じかっこの前に句点を打ちません。"),
    lambda _: "",
    safe=False,
)
_IN_HEADINGS = Point(
    "1.1.2",
    LazyPattern("[。．]$"),
    say("A heading takes no full stop.", "見出しの文末には句点を付けません。"),
    lambda _: "",
)
_IN_QUOTES = LazyPattern("。(?=」)")


def check(block: Block, context: Context) -> Iterator[Finding]:
    yield from findings(block, (_IN_BRACKETS, _IN_HEADINGS) if block.kind == "heading" else (_IN_BRACKETS,))
    # The stop at the end of a quotation is the author's, though the words are not.
    for stop in _IN_QUOTES.finditer(block.text):
        if is_own_notation(block, *stop.span()):
            message = cited(_IN_BRACKETS.demand, _IN_BRACKETS.section)
            yield Finding(*stop.span(), message, (replace(*stop.span(), "", safe=False),))


RULE = Rule(
    id="jtf/full-stop",
    summary=say(
        "A full stop ends a heading, or stands before a closing bracket.",
        "見出しの末尾や閉じかっこの前に句点があります。",
    ),
    why=say(
        "The JTF style guide lets the bracket, or the end of the heading, close the sentence.",
        "JTF スタイルガイドでは、閉じかっこの前と見出しの末尾に句点を打ちません。",
    ),
    how_to_fix=say(
        "Remove the full stop, or move it behind the bracket.", "句点を削除するか、かっこの後ろに移します。"
    ),
    leaves_alone=f"{LEAVES_ALONE} The stop that ends a quotation is reported, though.",
    sources=(
        guide("1.1.2", "A heading has no full stop."),
        guide("4.1.1", "No full stop before a closing bracket."),
    ),
    severity="warning",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnBlock(check),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("潮位を測る（単位はmとする⟦。⟧）。", suggested="潮位を測る（単位はmとする）。"),
        Example("彼は「潮が引いた⟦。⟧」と言った。"),
        Example("潮位を測る（単位はmとする）。"),
    ),
)
