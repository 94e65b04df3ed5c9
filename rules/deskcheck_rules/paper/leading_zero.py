from collections.abc import Iterator

from deskcheck.model import (
    MATH,
    PLACEHOLDERS,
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
    is_own_wording,
    replace,
    say,
)
from deskcheck_rules.sources import PAPERLINT

_DECIMAL = LazyPattern(r"\.\d++(?!\.\d)")
# The stop ends, or continues, what stands before it.
_JOINED = LazyPattern(rf"(?:[\w.)\]%”’*/{PLACEHOLDERS}]|[§¶] ?)$")
_SUFFIX = LazyPattern(r"(?![x×]\b|m?s\b)[A-Za-z]")
_OPERATOR = LazyPattern(r"(?:[-+<>=]|\\(?:pm|mp|[lg]eq?|approx|sim|times))\s*$")

_OPENS_FORMULA = LazyPattern(r"\$|\\[(\[]|\\begin|\\ensuremath")
_DRAWING = LazyPattern(r"tikz|\\xy|picture")
_IN_FORMULA = LazyPattern(
    r"\\%|%.*"
    # Arguments that hold sizes and options.
    r"|\\(?:[hv]space|scalebox|resizebox|raisebox|rule|includegraphics|\\|color|begin\{array\})\*?"
    r"(?:\[[^\]\n]*\])?(?:\{[^{}]*\})?"
    r"|\\(?:left|right|[bB]igg?[lr]?)\."
    r"|(?:\\(?:pm|mp|[lg]eq?|[lg]t|neq?|approx|sim|times|cdot)|(?<![\w.)\]}'|]))"
    r"(?P<decimal>\.\d++)(?!\.\d|\s*(?:(?:pt|em|ex|mu|cm|mm|in|bp)\b|\\\w*(?:width|height|skip|sep)))"
)


def check_prose(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    for decimal in _DECIMAL.finditer(text):
        start, end = decimal.span()
        if (
            (not _JOINED.before(text, start, 2) or _follows_operator(block, start))
            and not _SUFFIX.match(text, end)
            and not is_marked(block, start, end, "generated")
            and is_own_wording(block, start, end)
        ):
            yield _finding(decimal[0], start, end, safe=True)


def check_formulas(passage: Passage, context: Context) -> Iterator[Finding]:
    source = passage.source
    if not _DECIMAL.search(source):
        return
    for mapped in passage.blocks:
        for formula in mapped.block.inlines_of("math", "display"):
            # In Typst, that starts code.
            if "#" in formula.value:
                continue
            if not _DECIMAL.search(formula.value) or _DRAWING.search(formula.value):
                continue
            start, end = mapped.source_span(formula.start, formula.end)
            if _OPENS_FORMULA.match(source, start):
                matches = _IN_FORMULA.finditer(source, start, end)
                # `--fix` never edits a formula.
                yield from (
                    _finding(m["decimal"], *m.span("decimal"), safe=False) for m in matches if m["decimal"]
                )


def _follows_operator(block: Block, at: int) -> bool:
    """As in `$\\pm$.05`."""
    return block.text[at - 1] == MATH and any(
        formula.end == at and _OPERATOR.search(formula.value) for formula in block.inlines_at(at, at, "math")
    )


def _finding(decimal: str, start: int, end: int, *, safe: bool) -> Finding:
    fix = replace(start, end, f"0{decimal}", safe=safe)
    return Finding(
        start,
        end,
        say(f"Write “0{decimal}”, with its zero.", f"0を補って、「0{decimal}」と書いてください。"),
        (fix,),
    )


RULE = Rule(
    id="paper/leading-zero",
    summary="A decimal has no zero before its point.",
    why="A bare point is easy to miss, and then .5 reads as 5.",
    how_to_fix="Add the zero.",
    leaves_alone=(
        "Lengths, options, column specifications, comments, code, drawings, quotations, file extensions, "
        "and numbers after § or ¶. Prose, formulas and table cells are read."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`. Leave it off where your field drops the zero of a probability.",
    checks=(OnBlock(check_prose), OnSource(check_formulas)),
    trigger=Trigger(text=(".0",)),
    examples=(
        Example("The drift is ⟦.25⟧ degrees.", fixed="The drift is 0.25 degrees."),
        Example("It holds with $p<⟦.05⟧$.", note="In a formula, the fix is a suggestion.", format="latex"),
        Example("Version 1.2.5 stores 0.25 in a .7z file."),
        Example("\\includegraphics[width=.5\\linewidth]{ridge} $a\\hspace{.5em}b$", format="latex"),
    ),
)
