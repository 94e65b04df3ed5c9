from collections.abc import Iterator
from re import Match

from deskcheck.model import (
    CITATION,
    CODE,
    FUNCTION_WORDS,
    MATH,
    REFERENCE,
    RUNNING_TEXT,
    Block,
    Example,
    Finding,
    LazyPattern,
    Rule,
    Source,
    Trigger,
    is_listed,
    is_marked,
    is_own_wording,
    ja,
    replace,
    say,
    word_set,
)
from deskcheck_rules.slips.typed_marks import as_typed

_ATOMS = MATH + CODE + CITATION + REFERENCE
_JOINT = rf"[.?!;:](?=[A-Za-z])|\((?<=[A-Za-z\d.,{_ATOMS}]\()|\)(?=[A-Za-z])"
_MARK = LazyPattern(_JOINT)
# A word that stands free on its other side, so that the whole is no path, call or address.
_LEFT = LazyPattern(rf"(?:^|(?<=[ \u00a0(“]))(?:(?P<word>[A-Za-z]+(?:-[A-Za-z]+)*)|[{_ATOMS}]|\d+%?)[)”]?$")
_RIGHT = LazyPattern(r"[A-Za-z][a-z]*+(?=,? [^ =]|-[a-z]|['’]s )")
_ABBREVIATION = LazyPattern(r"(?:(?<![\w.])(?:e\.g|i\.e|cf|vs)|\bet al)$")
_ASIDE = LazyPattern(r"\((?P<inside>[^()]{2,200})\)(?=$|[ .,;:])")
_OPENS_ASIDE = LazyPattern(
    r"(?:see|e\.g\.?|i\.e\.?|cf\.|which|such as|for (?:example|instance)|as|or|and|including|also|the|with|in),? "
    r"|(?:Fig(?:ure|s?\.)|Table|Section|Eq\.|Equation|Appendix|Chapter)[ \u00a0]"
)
_AUTHOR_YEAR = LazyPattern(r"[A-Z][a-z]+ ?[^()=]*[, ](?:19|20)\d\d[a-z]?")
_ACRONYM = LazyPattern(r"[A-Z]{2,}s?")
_WORDS_ONLY = LazyPattern(r"[a-z]+(?: [a-z]{2,}){2,}")
_CLOSED_ASIDE = LazyPattern(r"(?:^| )\((?:[^()]* [^()]*|[A-Z]{2,}s?)(?<!-)$")
_COUNTS = word_set("one many few all any none some")
_OPENERS = FUNCTION_WORDS | word_set(
    "however thus hence therefore moreover furthermore finally here note let now one many most instead"
)


def find(block: Block) -> Iterator[Finding]:
    if block.kind not in RUNNING_TEXT:
        return
    for mark in _MARK.finditer(block.text):
        (start, end), sign = mark.span(), mark[0]
        if not (_opens_aside(mark) if sign == "(" else _ends_clause(mark)):
            continue
        if is_marked(block, start - 1, end + 1, "superscript", "subscript", "footnote", "link"):
            continue
        if is_own_wording(block, start, end):
            side, spaced = (say("before", "前"), " (") if sign == "(" else (say("after", "後"), f"{sign} ")
            message = say(
                f"A space is missing {side} “{sign}”.", f"「{sign}」の{ja(side)}に空白がありません。"
            )
            # Code that was not set as code can look the same.
            yield Finding(start, end, message, (replace(start, end, spaced, safe=False),))


def _ends_clause(mark: Match[str]) -> bool:
    text, sign = mark.string, mark[0]
    right = _RIGHT.match(text, mark.end())
    if not right:
        return False
    word = right[0].lower()
    if sign == ")":
        is_word = word in FUNCTION_WORDS or (len(word) > 3 and is_listed(word))
        return is_word and bool(_CLOSED_ASIDE.before(text, mark.start(), 200))
    if sign == "." and _ABBREVIATION.before(text, mark.start(), 7):
        return len(word) > 1 or word == "a"
    left = _LEFT.before(text, mark.start())
    if not left or (left["word"] and (len(left["word"]) < 2 or not _is_plain(left["word"], word))):
        return False
    # A ratio, as in 1:many or many:one.
    if sign == ":" and word in _COUNTS and (left[0].isdigit() or left[0].lower() in _COUNTS):
        return False
    if sign in ";:":
        return word in _OPENERS and (len(word) > 1 or right[0] == "a")
    if not right[0][0].isupper():
        return False
    # After code or a number, the name of a member or a label is likelier: "x.Length", "3.A".
    is_plain = bool(left["word"]) and len(left["word"]) > 3 and len(word) > 3 and is_listed(word)
    if word in _OPENERS:
        return len(word) > 1 or bool(left["word"])
    return is_plain and left[0].islower() and _goes_on(right)


def _is_plain(left: str, right: str) -> bool:
    return is_listed(left.rpartition("-")[2]) or right in ("the", "we", "this", "it", "in", "however")


def _goes_on(right: Match[str]) -> bool:
    """Whether a sentence of some length follows, as it seldom does after "time.Duration"."""
    rest = right.string[right.end() : right.end() + 80].partition(". ")[0]
    return rest.count(" ") > 2 and not rest.startswith(
        (" and ", " or ", " type", " function", " method", " class")
    )


def _opens_aside(mark: Match[str]) -> bool:
    text, start = mark.string, mark.start()
    aside = _ASIDE.match(text, start)
    left = _LEFT.before(text, start - (text[start - 1] in ".,"))
    if not aside or not left:
        return False
    inside, word = aside["inside"], (left["word"] or "").rpartition("-")[2]
    if left["word"] and len(word) < 2:
        return False
    if _OPENS_ASIDE.match(inside) or _AUTHOR_YEAR.fullmatch(inside):
        return True
    if not is_listed(word.lower()) or len(word) < 4 or word.isupper():
        return False
    if _ACRONYM.fullmatch(inside):
        return word[0].upper() == inside.removesuffix("s")[-1]
    return bool(_WORDS_ONLY.fullmatch(inside))


RULE = Rule(
    id="missing-space",
    summary=say(
        "A space is missing after a full stop or a like mark, or outside a bracket.",
        "ピリオドなどの後や、括弧の外側に空白がありません。",
    ),
    why=say(
        "The two words read as one, and the line cannot break between them.",
        "二つの語が一語に見え、その間で改行もできません。",
    ),
    how_to_fix=say(
        "Add the space. If the text is a name in a program, set it as code.",
        "空白を入れてください。プログラム中の名前ならコードとして書きます。",
    ),
    leaves_alone=(
        "File names, addresses, calls (*max(a, b)*), endings (*file(s)*), prefixes (*(re)write*), links, quotations, "
        "and marks that a macro prints. Commas belong to `missing-space-after-comma`."
    ),
    sources=(Source("A convention of English typing"),),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    checks=(as_typed(find),),
    trigger=Trigger(pattern=_JOINT),
    examples=(
        Example("Each pier has a 1:many link to its boats, and a many:one link to its port."),
        Example("The pump failed⟦.⟧We replaced it⟦;⟧the new one works."),
        Example("A tide gauge⟦(⟧TG) stands on the pier⟦(⟧see the map), and a buoy (in deep water⟦)⟧is near."),
        Example(
            "Open notes.txt in ASP.NET, call max(a, b), and (re)write the file(s) as time.Duration does."
        ),
    ),
)
