from collections.abc import Iterator

from deskcheck.model import (
    DISPLAY,
    PLACEHOLDERS,
    RUNNING_TEXT,
    URL,
    Block,
    Example,
    Finding,
    LazyPattern,
    Rule,
    Source,
    Trigger,
    is_own_wording,
    replace,
    say,
)
from deskcheck_rules.slips.typed_marks import as_typed

_PAIR = LazyPattern(r"(?<![^ \u00a0])\(((?![,.;])[^()]{2,300})\)")
_CONTENT = LazyPattern(rf"[A-Za-z]{{2}}|[\d{PLACEHOLDERS}]|^ ?[A-Za-z] ?$")


def find(block: Block) -> Iterator[Finding]:
    text = block.text
    if block.kind not in RUNNING_TEXT or ("( " not in text and " )" not in text):
        return
    for pair in _PAIR.finditer(text):
        inside, (start, end) = pair[1], pair.span()
        opens, closes = inside[0] == " ", inside[-1] == " "
        # A space on both sides is meant, as around a sign or an address.
        if opens == closes or DISPLAY in inside or not is_own_wording(block, start, end):
            continue
        # Without a word, it is a face.
        if not _CONTENT.search(inside):
            continue
        start, end, bracket = (start, start + 2, "(") if opens else (end - 2, end, ")")
        if not block.overlaps(start, end, "break") and (
            opens or not text.endswith((URL, *"…,=<>", "..."), 0, start)
        ):
            message = say(f"There is a space inside “{bracket}”.", f"「{bracket}」の内側に空白があります。")
            yield Finding(start, end, message, (replace(start, end, bracket),))


RULE = Rule(
    id="space-inside-bracket",
    summary=say(
        "A space stands just inside one of two round brackets.", "丸括弧の片方だけ、内側に空白があります。"
    ),
    why=say(
        "English sets brackets close to their words. After a space, one can end up alone on a line.",
        "英語では括弧を語に付けて書きます。空白があると括弧だけが別の行に残ります。",
    ),
    how_to_fix=say(
        "Delete the space. In LaTeX, a line break also prints as a space.",
        "空白を消してください。LaTeX では改行も空白になります。",
    ),
    leaves_alone=(
        "A space inside both brackets or after an address, brackets that are talked about, and spaces set on purpose "
        "or left by dropped markup."
    ),
    sources=(Source("A convention of English typing"),),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    checks=(as_typed(find),),
    trigger=Trigger(prose=("( ", " )")),
    examples=(
        Example(
            "The pump ⟦( ⟧the old one) leaks (a little⟦ )⟧.", fixed="The pump (the old one) leaks (a little)."
        ),
        Example("End the line with a bar ( | ) or one of (, ) and [."),
        Example("It passed at last ( ˘ω˘) and we went home."),
    ),
)
