from collections.abc import Iterator

from deskcheck.model import (
    CITATION,
    CODE,
    FUNCTION_WORDS,
    MATH,
    PLACEHOLDERS,
    REFERENCE,
    Block,
    Example,
    Finding,
    LazyPattern,
    Rule,
    Trigger,
    listed_tag,
    quotation_at,
    replace,
    say,
    word_set,
)
from deskcheck_rules.slips.typed_marks import as_typed
from deskcheck_rules.sources import CHAFF

_COMMA = LazyPattern(rf",(?=[A-Za-zÀ-ɏ{MATH}{CODE}{REFERENCE}]|\d)")
_LEFT = LazyPattern(rf"(?:[\w'’]+|\w\.\w\.|etc\.|al\.|[)\]”%{MATH}{CODE}{CITATION}{REFERENCE}])$")
_RIGHT = LazyPattern(rf"e\.g\.|i\.e\.|[\w'’]+|[{PLACEHOLDERS}]")
# The run of characters around the comma is a list of fields, a call, an option or an address.
_CODE_LIKE = LazyPattern(
    r"[=_@\\{}<>|]|\w[(\[]|\w:\w|^-|^[(\[][^,]+,(?!\d{4}\))[^,]+[)\]]|(?:,[^,]+){2},|,[\w-]+,\w"
)
_ALSO_VALUES = word_set("all any both none no yes on off in out up down to from before after")
_RUN_START = LazyPattern(r"[^ ]*$")
_RUN_END = LazyPattern(r"[^ ]{0,60}")


def find(block: Block) -> Iterator[Finding]:
    text = block.text
    if block.kind == "metadata":
        return
    for comma in _COMMA.finditer(text):
        start, end = comma.span()
        left, right = _LEFT.before(text, start), _RIGHT.match(text, end)
        head, tail = _RUN_START.before(text, start, 60), _RUN_END.match(text, start)
        if not (left and right and head and tail and _are_words(left[0], right[0])):
            continue
        run = head[0] + tail[0]
        if _CODE_LIKE.search(run) and not _is_series(run, text[tail.end() : tail.end() + 5]):
            continue
        are_fields = all(map(_may_be_field, (left[0], right[0])))
        if block.kind == "cell" and (are_fields or run.isupper()):
            continue
        quotation = quotation_at(block, start, end)
        if quotation and " " not in text[quotation.start : quotation.end]:
            continue
        if not block.overlaps(start, end + 1, "superscript", "subscript", "footnote"):
            # Two nouns may be the fields of a value to type: "user,password".
            safe = not (are_fields or right[0] in _ALSO_VALUES) or _is_series(run, "")
            fix = replace(start, end, ", ", safe=safe)
            yield Finding(
                start,
                end,
                say("A space is missing after this comma.", "このコンマの後ろに空白がありません。"),
                (fix,),
            )


def _are_words(left: str, right: str) -> bool:
    """False for numbers (1,000), symbols (x,y) and chemical names (N,N-dimethyl, 1,3a)."""
    if right in ("a", "I", "e.g.", "i.e.") or right.lower() in FUNCTION_WORDS - {"a", "i"}:
        return len(left) > 1 or not left.isalpha() or len(right) > 1
    if _is_word(right):
        return len(left) > 1 or not left.isalpha()
    return _is_word(left) and (
        right in PLACEHOLDERS or (right.isdigit() and (left.istitle() or bool(listed_tag(left))))
    )


def _may_be_field(text: str) -> bool:
    return text.isalnum() and text.lower() not in FUNCTION_WORDS and listed_tag(text.lower()) != "RB"


def _is_word(text: str) -> bool:
    return len(text) > 1 and text.replace("'", "").replace("’", "").isalpha()


def _is_series(run: str, after: str) -> bool:
    """Prose such as "red,green,and blue", which a row of fields is not."""
    items = run.rstrip(",.").split(",")
    return all(map(_is_word, items)) and (items[-1] in ("and", "or") or after.startswith((" and ", " or ")))


RULE = Rule(
    id="missing-space-after-comma",
    summary="A comma joins two words without a space.",
    why="The two words read as one, and the line cannot break between them.",
    how_to_fix="Add the space. If the text is a literal value, set it as code.",
    leaves_alone=(
        "Numbers (*1,000*), symbols and pairs (*x,y*, *(key,value)*), chemical names, rows of fields, options, "
        "two terms in a cell, "
        "quoted values, code, and commas that a macro prints."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    checks=(as_typed(find),),
    trigger=Trigger(
        prose=[f",{following}" for following in f"abcdefghijklmnopqrstuvwxyz0{MATH}{CODE}{REFERENCE}"],
        unusual_characters=True,
    ),
    examples=(
        Example("However⟦,⟧the pump held.", fixed="However, the pump held."),
        Example("In 2019⟦,⟧we moved it.", fixed="In 2019, we moved it."),
        Example("We plot 1,000 points as x,y in N,N-dimethylformamide."),
        Example("Each (key,value) pair has the columns name,date,size."),
        Example(
            "Enter it as user⟦,⟧password.", note="It may be a value to type, so the fix is a suggestion."
        ),
        Example("| Code | Cost |\n|-|-|\n| ADD Ra,Rb | 1 |", format="markdown"),
    ),
)
