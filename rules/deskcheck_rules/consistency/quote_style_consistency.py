from collections.abc import Iterator, Mapping

from deskcheck.model import (
    Example,
    LazyPattern,
    MappedBlock,
    Mark,
    Message,
    Passage,
    Rule,
    Trigger,
    from_source,
    say,
)
from deskcheck_rules.common.authorship import is_own_typing
from deskcheck_rules.common.minority import MAX_SHARE, Use, flag_minority
from deskcheck_rules.sources import CHAFF

_STRING_LITERAL = LazyPattern(r'"(?=[A-Za-z]*+[\d_])\w++"')
_DOUBLE = LazyPattern(r'["“](?<![\w=].)(?<!\w\(.)(?=\S)[^"“”]++["”](?!\w)')
_SINGLE = LazyPattern(r"['‘](?<![\w\ue000-\ue007)].)(?!\d\ds|\s)(?:[^'‘’]++|(?<=\w)['’](?=\w))++['’](?<!\s.)")
_APOSTROPHE = LazyPattern(r"['’](?<=[^\W\d].|[\ue000-\ue007].)(?=[A-Za-z])")
_STRAIGHT, _CURLY = "straight", "curly"
_SHAPES = {_STRAIGHT: "まっすぐな", _CURLY: "曲がった"}


def gather(passage: Passage) -> Iterator[Mark[Use]]:
    """It reads the source, so that a fix keeps the markup between the marks."""
    for mapped in passage.blocks:
        text = mapped.block.text
        if '"' in text or "“" in text:
            marks = {_CURLY: passage.format.double_quotes}
            if passage.format.keeps_straight_quotes:
                marks[_STRAIGHT] = ('"', '"')
            for match in _DOUBLE.finditer(text):
                if _STRING_LITERAL.fullmatch(match[0]):
                    continue
                yield from _pair(passage, mapped, match.span(), "quotation marks", marks)
        if not passage.format.keeps_straight_quotes or ("'" not in text and "’" not in text):
            continue
        marks = {_CURLY: passage.format.single_quotes, _STRAIGHT: ("'", "'")}
        for match in _SINGLE.finditer(text):
            yield from _pair(passage, mapped, match.span(), "single marks", marks)
        for match in _APOSTROPHE.finditer(text):
            span = mapped.editable_span(*match.span())
            if span and is_own_typing(mapped.block, *match.span()):
                form = _STRAIGHT if match[0] == "'" else _CURLY
                yield Mark(Use("single marks", form, ((_CURLY, marks[_CURLY][1]), (_STRAIGHT, "'"))), *span)


def _pair(
    passage: Passage,
    mapped: MappedBlock,
    span: tuple[int, int],
    subject: str,
    marks: Mapping[str, tuple[str, str]],
) -> Iterator[Mark[Use]]:
    start, end = span
    opener, closer = mapped.editable_span(start, start + 1), mapped.editable_span(end - 1, end)
    if opener and closer and opener < closer and is_own_typing(mapped.block, start, start + 1):
        inside = passage.source[opener[1] : closer[0]]
        rewrites = tuple((form, left + inside + right) for form, (left, right) in marks.items())
        form = _STRAIGHT if mapped.block.text[start] in "\"'" else _CURLY
        yield Mark(Use(subject, form, rewrites), opener[0], closer[1])


def _message(use: Use, usual: str) -> Message:
    what = "apostrophes and single quotation marks" if use.subject == "single marks" else use.subject
    return say(
        f"This is {use.form}, but the text mostly has {usual} {what}.",
        f"ここは{_SHAPES[use.form]}形ですが、ほかでは主に{_SHAPES[usual]}形を使っています。",
    )


RULE = Rule(
    id="quote-style-consistency",
    summary="Straight and curly quotation marks are mixed.",
    why="The mix usually comes from pasted text. It shows in print, and a search for one kind misses the other.",
    how_to_fix="Use the kind that you use elsewhere. In LaTeX, it only ever makes them curly.",
    leaves_alone=(
        "Marks for feet and inches, code, a quoted identifier, block quotes and the bibliography. "
        "Double marks are counted apart "
        "from single ones and apostrophes, which LaTeX prints curly however they are typed."
    ),
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
    habit="rule",
    options=(MAX_SHARE,),
    gives_way_to=("tex/straight-quotes",),
    checks=(flag_minority(from_source(gather), _message),),
    # Of two forms, one is curly.
    trigger=Trigger(prose=("“", "‘", "’")),
    examples=(
        Example(
            'Tides are “high”, “low” or ⟦"slack"⟧.',
            suggested="Tides are “high”, “low” or “slack”.",
        ),
        Example(
            "It's late, it's dark and it⟦’⟧s cold.",
            suggested="It's late, it's dark and it's cold.",
            format="markdown",
        ),
        Example('Tides are “high” or “low” in the cell "B12".'),
        Example('Tides are “high” or “low” on the 12" and 18" gauges.'),
        Example('Tides are “high” or “low”, but never `"slack"`.', format="markdown"),
    ),
)
