from collections.abc import Iterator

from deskcheck.model import (
    CITATION,
    CODE,
    MATH,
    REFERENCE,
    URL,
    Block,
    Example,
    Finding,
    LazyPattern,
    Rule,
    Trigger,
    replace,
    say,
)
from deskcheck_rules.common.chaff import WITH_CHAFF, unless_chaff_spares
from deskcheck_rules.common.letters_ja import JAPANESE_LETTER
from deskcheck_rules.slips.typed_marks import as_typed
from deskcheck_rules.sources import CHAFF

_SPACED = LazyPattern(r""" (?:[,;.?!](?=$| |[)”’"](?!\w))(?! ?[.,;:?!])|,(?=[a-z]{2}))""")
_CLOSES_A_WORD = frozenset(")]}”’\"'%" + MATH + CITATION + REFERENCE + CODE + URL)
# The mark is the thing talked about: "end it with a ; or a , instead".
_NAMED_BEFORE = LazyPattern(
    r"(?:\b(?:[Tt]he|an?|trailing|leading|prefix|postfix|suffix|unary|operator|[Pp]ress|git add|cd)"
    r"|[,;.?!] (?:or|and))$"
)
_NAMED_AFTER = LazyPattern(
    r" (?:(?:operator|character|symbol|sign|mark|key|wildcard|separator|delimiter|suffix|prefix)s?\b"
    r"|(?:or|and) [,;.?!:])"
)
_GLOSS = LazyPattern(r" \((?:an? |the )?(?:comma|dot|period|full stop|semi-?colon|question|exclamation)")
_TAKES_A_MARK = LazyPattern(r"(?i)\b(?:with|by|use|using|type|of|as|like|or|and)$")
# To these, a dot is the current folder.
_COMMAND_BEFORE = LazyPattern(
    r"(?:\b(?:git|docker|podman|npm|npx|pip3?|cp|mv|scp|rsync|ls|tar|grep|cmake|chmod|chown)(?: [^ ]+){0,3}"
    r"|\b(?i:run(?:ning)?|type|execute|enter):?(?: (?!(?:the|an?|it|them|of|in|on|for|to|with|is)\b)[-a-z\d./]+){1,4}"
    r"| --?[a-z][-a-z]*)$"
)
_TERNARY = LazyPattern(r" \S+ : ")


def find(block: Block) -> Iterator[Finding]:
    text = block.text
    for match in _SPACED.finditer(text):
        start, end = match.span()
        before, mark = text[start - 1], text[end - 1]
        if not (before.isalpha() or before in _CLOSES_A_WORD):
            continue
        if JAPANESE_LETTER.match(before) or text.startswith(";)", end - 1):
            continue
        if _NAMED_BEFORE.before(text, start) or (mark != "," and _NAMED_AFTER.match(text, end)):
            continue
        if _GLOSS.match(text, end):
            continue
        goes_on = text[end + 1 : end + 2].islower()
        if goes_on and (mark in "?!" or (mark != "," and _TAKES_A_MARK.before(text, start))):
            continue
        # A bracket or a clause that ended so would be unfinished.
        if (mark == "!" or text.startswith(")", end)) and _TAKES_A_MARK.before(text, start):
            continue
        if mark == "." and _COMMAND_BEFORE.before(text, start):
            continue
        if mark == "?" and _TERNARY.match(text, end):
            continue
        spelt = ", " if text[end : end + 1].isalpha() else mark
        # Before a bracket or a quotation mark, the sign itself may be what is shown.
        may_be_shown = mark in "?!;" and text[end : end + 1].strip()
        fix = replace(start, end, spelt, safe=not (may_be_shown or (mark == "." and goes_on)))
        # Without the space, a bare address would swallow the mark in some viewers.
        if before != URL or block.format.delimits_addresses:
            yield Finding(
                start,
                end,
                say(f"There is a space before “{mark}”.", f"「{mark}」の前に空白があります。"),
                (fix,),
            )


def _is_set_off(block: Block, start: int, end: int) -> bool:
    """The space keeps the mark from being read as part of a template, a quotation or an address."""
    if block.text[start - 1] == "}":
        return True
    return block.text[end - 1] in "?!" and block.text[start - 1] in f'"”{URL}'


def _is_layout(source: str, start: int, end: int) -> bool:
    """Spaces that line up columns, or an empty field of a reference."""
    return source.startswith("  ", start) or source.endswith(("ISBN", "ISSN", "DOI"), 0, start)


RULE = Rule(
    id="space-before-punctuation",
    summary="A space stands before a comma, a full stop or another closing mark.",
    why="English sets these marks close to the word. After a space, one can end up alone on the next line.",
    how_to_fix="Delete the space. In LaTeX, a line break before the mark prints as a space too.",
    leaves_alone=(
        "Colons, smileys, spaced dots (*. . .*), marks after a number, a key cap, a bare address or a "
        "displayed formula, the dot of a shell command, names such as *.NET*, marks that are talked about "
        "(*the ? operator*), and spaces set on purpose (`~`, `\\,`) or left by dropped markup. With a "
        "`chaff.yaml`, also two or more spaces."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    # A mark close to a key cap would look like another key.
    checks=(
        unless_chaff_spares(as_typed(find, not_after=("++", "</kbd>"), may_be_meant=_is_set_off), _is_layout),
    ),
    trigger=Trigger(prose=[f" {mark}" for mark in ",;.?!"]),
    examples=(
        Example("Rinse it⟦ ,⟧ then dry it⟦ .⟧ Is it clean⟦ ?⟧", fixed="Rinse it, then dry it. Is it clean?"),
        Example("It floats~\\cite{ito}⟦ .⟧", fixed="It floats~\\cite{ito}.", format="latex"),
        Example("The banner of the first page reads ようこそ ! Click it to go on."),
        Example("It runs on .NET, reads .csv files . . . and has the ? operator."),
        Example("We get $x$\\,. Hence \\[ y = 2x \\] , as \\LaTeX , too, shows.", format="latex"),
        Example("It unwraps the value (as does postfix !)."),
        Example("The sign between fields defaults to , (comma)."),
        Example("You will need them all ;)"),
        Example("To make the image, run docker build ."),
        Example("To lint the tree, just run tidy check ."),
        Example("Rinse it   , then dry it⟦ .⟧", fixed="Rinse it   , then dry it.", files=WITH_CHAFF),
    ),
)
