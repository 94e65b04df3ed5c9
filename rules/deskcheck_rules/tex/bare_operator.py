from collections.abc import Iterator
from re import Match

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnSource,
    Passage,
    Rule,
    Source,
    Trigger,
    by_format,
    replace,
    say,
    word_set,
)

_FUNCTIONS = word_set("arccos arcsin arctan cos cosh cot coth csc gcd lg ln log sin sinh tan tanh")
_WITH_LIMITS = word_set("argmax argmin inf lim liminf limsup max min sup")
# These are also units, or names of variables.
_AMBIGUOUS = word_set("Pr deg det dim exp ker sec")
# Those whose command has another name.
_COMMANDS = {"argmax": "\\arg\\max", "argmin": "\\arg\\min", "mod": "\\bmod"}
_NAMES = "|".join(
    sorted(_FUNCTIONS | _WITH_LIMITS | _AMBIGUOUS | {"mod"}, key=lambda name: (-len(name), name))
)
_WORD = rf"(?P<factor>[a-zN](?=log))?(?P<name>{_NAMES})(?P<operand>(?<=log)[nmkxN])?(?![A-Za-z])"
_GATE = LazyPattern(rf"(?<![\\A-Za-z]){_WORD}")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
# The first alternatives pass over all that is not set as a product of letters, or is a label such as x_{max}.
_TOKEN = LazyPattern(
    r"%.*+|`(?:r|\{\w++\}) [^`]*+`"
    r"|\\(?:text\w*+|math(?!op|bin|rel|[lrc]lap)\w++|operatorname\*?|[mhf]box|label|tag\*?|\w*ref|begin|end"
    rf"|(?:short)?intertext|emph|unit|si|cite\w*+|url|input|includegraphics\*?(?:\[[^\]]*+\])?"
    rf"|(?:SI|qty)\s*+{_GROUP})\s*+{_GROUP}"
    r"|\\(?:rm|it|bf|sf|tt)\b[^{}$]*+|\\[A-Za-z]++|\\."
    rf"|_\s*+\{{[^{{}}()\\]*+\}}|[_^]\s*+(?:\{{\s*+[A-Za-z]++\s*+\}}|[A-Za-z]++)|{_WORD}|[A-Za-z]++"
)
_BRACKET = LazyPattern(r"\s*+(?:\\[,;! ]\s*+)?(?:\(|\\left\b|\\[Bb]igg?l?\b|\\\{)")
_OPERAND = LazyPattern(
    r"[_^{\d]|(?:\s|~|\\[,;: ])++[A-Za-z\d{|]"
    r"|\s*+\\(?!(?:[lgn]eq?|in|to|gets|times|cdot|[lc]?dots|approx|sim|equiv|right\w*|left\w+|end|q?quad)\b)[A-Za-z]"
)
_LIMITS = LazyPattern(
    r"_(?:\{[^{}]*?(?:[=<>]|\\)|(?:[a-z] |\\[a-z]++ ?|\{[a-z, ]++\} ?)(?=[A-Za-z(|]|\\(?:sum|frac|left|[{|])))|\\limits"
)
_NUMBER_BEFORE = LazyPattern(r"\d(?:\s|~|\\[,;: ])*+$")
_VARIABLE = LazyPattern(r" [A-Za-z](?![A-Za-z])")
_SPACE_BEFORE = LazyPattern(r"[\w)}](?:\s|~|\\[,;: ])++$")
_SPACED_OPERAND = LazyPattern(r"(?:\s|~|\\[,;: ])++[A-Za-z\d(]")
_TAKES_ONE_TOKEN = LazyPattern(r"(?:[_^]|\\(?:sqrt|[dt]?frac|hat|bar|tilde|vec|dot))\s*$")
_NAME_BEFORE = LazyPattern(r"(?:\\_|[A-Za-z]\.)$")


def _none(passage: Passage, context: Context) -> Iterator[Finding]:
    """In Typst's formulas, `log` is the operator."""
    return iter(())


def check(passage: Passage, context: Context) -> Iterator[Finding]:
    source, seen = passage.source, set[int]()
    for mapped in passage.blocks:
        for formula in mapped.block.inlines:
            if formula.kind not in ("math", "display") or not _GATE.search(formula.value):
                continue
            start, end = mapped.source_span(formula.start, formula.end)
            # A formula that a macro put together is not there to be mended.
            start = source.find(formula.value, start, end)
            if start < 0 or start in seen:
                continue
            seen.add(start)
            for token in _TOKEN.finditer(source, start, start + len(formula.value)):
                if token["name"] and _is_operator(token) and not _is_shown(mapped.block, token):
                    yield _finding(token)


def _is_shown(block: Block, token: Match[str]) -> bool:
    """Whether the paragraph also has the very formula as code, to show how it prints."""
    typed = token.string[token.start() : token.endpos].strip()
    return any(code.value.strip("$ ") == typed for code in block.inlines_of("code"))


def _is_operator(token: Match[str]) -> bool:
    source, name, (start, end) = token.string, token["name"], token.span()
    if _NAME_BEFORE.before(source, start, 2):
        return False
    if name == "mod":
        return bool(
            _SPACE_BEFORE.before(source, start, 20) and _SPACED_OPERAND.match(source, end, token.endpos)
        )
    if token["operand"] or _BRACKET.match(source, end, token.endpos):
        return True
    if name in _WITH_LIMITS:
        is_applied = _LIMITS.match(source, end, token.endpos) or _VARIABLE.match(source, end, token.endpos)
        return bool(is_applied) and not _NUMBER_BEFORE.before(source, start)
    if name in ("det", "dim", "ker"):
        return bool(_VARIABLE.match(source, end, token.endpos))
    return name in _FUNCTIONS and bool(_OPERAND.match(source, end, token.endpos))


def _finding(token: Match[str]) -> Finding:
    name = token["name"]
    command = _COMMANDS.get(name, f"\\{name}")
    right = " ".join(filter(None, (token["factor"], command, token["operand"])))
    message = say(
        f"“{name}” prints as a product of italic letters. Write “{command}”.",
        f"「{name}」は斜体の文字の積として組まれます。「{command}」と書いてください。",
    )
    # "dim(v)" or "xlog" may be the author's own name for something.
    is_certain = name not in _AMBIGUOUS and name not in _COMMANDS and token[0] == name
    # So may "sup(X)", for the support. And a script or a root takes one letter, but no operator.
    if name in ("sup", "inf") or _TAKES_ONE_TOKEN.before(token.string, token.start(), 12):
        is_certain = False
    return Finding(*token.span(), message, (replace(*token.span(), right, safe=is_certain),))


RULE = Rule(
    id="tex/bare-operator",
    summary=say(
        "An operator in a formula, such as *log*, lacks its backslash.",
        "数式中の log などの演算子にバックスラッシュがありません。",
    ),
    why=say(
        "Its letters are set in italics and without space around them, like a product of variables.",
        "変数の積と同じく、前後の空きのない斜体で組まれてしまいます。",
    ),
    how_to_fix=say(
        "Write `\\log`, `\\sin` or `\\max`.", "`\\log`、`\\sin`、`\\max` のように書いてください。"
    ),
    leaves_alone=(
        "Labels (`x_{max}`), units, a name that is applied to nothing, and what stands in `\\text`, `\\mathrm`, "
        "`\\operatorname` or the like."
    ),
    sources=(
        Source(
            "The package amsopn, a part of amsmath",
            "Defines these names as operators, which are set upright and spaced.",
            "https://ctan.org/pkg/amsopn",
        ),
    ),
    severity="warning",
    habit="rule",
    level_severities=("error", "warning", "info"),
    formats=("latex", "markdown"),
    languages=("en", "ja"),
    checks=(OnSource(by_format(check, typst=_none)),),
    trigger=Trigger(kinds=("math", "display")),
    examples=(
        Example(
            "Sorting takes $O(n ⟦log⟧ n)$ steps, at most $⟦max⟧(a, b)$.",
            fixed="Sorting takes $O(n \\log n)$ steps, at most $\\max(a, b)$.",
            format="latex",
        ),
        Example("The height is $r ⟦sin⟧(x)$.", fixed="The height is $r \\sin(x)$.", format="markdown"),
        Example(
            "Take $⟦max⟧_i x_i$ in $[min_y; max_y]$.",
            fixed="Take $\\max_i x_i$ in $[min_y; max_y]$.",
            format="latex",
        ),
        Example(
            "Take $⟦argmax⟧_x f(x)$ and $⟦det⟧ A ⟦mod⟧ p$.", format="latex", note="Each fix is a suggestion."
        ),
        Example("\\[ \\includegraphics[width=2cm]{runs/exp21/map.pdf} \\]", format="latex"),
        Example("It reaches $x_{max}$ after $5\\,min$, with $\\mathrm{log}(x) < max$.", format="latex"),
        Example("Each of $exp_0$ and $exp2$ is an expression, and $⟦exp⟧(-x)$ is small.", format="latex"),
        Example("Typing \\verb|tan y| gives $tan y$, which looks wrong.", format="latex"),
    ),
)
