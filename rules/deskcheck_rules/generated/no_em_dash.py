from collections.abc import Iterator

from deskcheck.model import (
    RUNNING_TEXT,
    Block,
    Example,
    LazyPattern,
    Levels,
    Mark,
    Option,
    Rule,
    Trigger,
    from_blocks,
    is_marked,
    is_own_wording,
    say,
)
from deskcheck_rules.common.density import over_rate, padded, padded_ja
from deskcheck_rules.generated.scope import FIXED_FORMS, FIXED_FORMS_NOTE
from deskcheck_rules.sources import CHAFF, FREEBURG_2026

# Many Markdown processors print three hyphens as a dash.
_DASH = LazyPattern(r"[—―]+|──+|(?<!-)---(?!-)")
_TERM_STYLES = ("bold", "italic", "code", "link", "math")


def gather(block: Block) -> Iterator[Mark[None]]:
    text = block.text
    if block.kind not in RUNNING_TEXT or not ("—" in text or "---" in text or "―" in text or "──" in text):
        return
    term_ends = {i.end for i in block.inlines_of(*_TERM_STYLES) if i.start == 0 and block.kind == "item"}
    for dash in _DASH.finditer(text):
        start, end = dash.span()
        before, after = text[max(start - 2, 0) : start].strip(), text[end : end + 2].strip()
        if not before or not after or (before[-1].isdigit() and after[0].isdigit()):
            continue
        if term_ends & {start, start - 1} or is_marked(block, start - 1, end, "break", "generated"):
            continue
        if is_own_wording(block, start, end):
            yield Mark(None, start, end)


RULE = Rule(
    id="no-em-dash",
    summary=say("The text has many em dashes for its length.", "文章の長さに対してダッシュが多すぎます。"),
    why=say(
        "A dash can stand for a comma, a colon, a bracket or a full stop. With many, the reader must guess which.",
        "ダッシュは読点、括弧、句点のどれの代わりにもなります。多用すると、"
        "読者が前後の関係を推測することになります。",
    ),
    how_to_fix=say(
        "Use the mark that says how the parts relate, or split the sentence.",
        "関係が分かる句読点や接続語に改めるか、文を分けてください。",
    ),
    leaves_alone=(
        "Dashes between numbers, at the start of a line, at the end of a paragraph, after the term that opens a "
        "list item, and in quotations or tables; fewer than three; a text under 200 words. In LaTeX, `---` counts."
        " In Japanese, that is 500 characters."
    ),
    sources=(FREEBURG_2026, CHAFF),
    severity="info",
    is_taste=True,
    except_in=FIXED_FORMS,
    default_note=FIXED_FORMS_NOTE,
    options=(
        Option("max_rate", Levels(3, 8, 20), "The most dashes in 1,000 words."),
        Option("max_rate_ja", Levels(1, 3, 8), "The same in 1,000 Japanese characters; ―― is one."),
    ),
    languages=("en", "ja"),
    checks=(
        over_rate(
            from_blocks(gather),
            say("em dashes", "ダッシュ"),
            say("Try a comma, a colon or a full stop for some.", "いくつかは句読点や括弧に改めてください。"),
        ),
    ),
    trigger=Trigger(prose=("—", "---", "―", "──")),
    examples=(
        Example(padded("The seal⟦—⟧a rubber ring—wears fast. Check it—often.")),
        Example(padded("It ran in 1990—1995, 2001—2004 and 2010—2012. Check it—often.")),
        Example(padded_ja("パッキン⟦――⟧ゴムの輪――はすぐ傷む。点検しよう――毎週。")),
        Example(padded_ja("1990―1995年、2001―2004年、2010―2012年に動かした。")),
    ),
)
