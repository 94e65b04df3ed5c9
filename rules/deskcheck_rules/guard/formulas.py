"""Formulas without the markup that changes nothing they say."""

from deskcheck.model import LazyPattern

_LAYOUT = LazyPattern(
    r"\\(?:label|tag)\{[^{}]*\}|\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|textstyle|nonumber|notag)(?![a-zA-Z])"
    r"|\\[,;:! ]|[~&]"
)
_TOKEN = LazyPattern(r"\\[a-zA-Z]+|\\.|\S")
_SAME = {
    r"\le": r"\leq", r"\ge": r"\geq", r"\ne": r"\neq", r"\to": r"\rightarrow", r"\dfrac": r"\frac",
    r"\tfrac": r"\frac", r"\ldots": r"\dots", r"\cdots": r"\dots", r"\land": r"\wedge", r"\lor": r"\vee",
    r"\textrm": r"\mathrm", r"\text": r"\mathrm", r"\lt": "<", r"\gt": ">",
}  # fmt: skip
# Formulas that are only a unit's sign.
SIGNS = {r"\times": "×", r"\%": "%", r"\mu": "µ", r"^\circ": "°", r"^{\circ}": "°"}
_LONE_GROUP = LazyPattern(r"\{ (\S+) \}")
_BOLD = LazyPattern(r"\\(?:mathbf|textbf|bm|boldsymbol|bf|num)(?![a-zA-Z])")
_NUMBER = LazyPattern(
    r"([-+]?(?:\d[\d,]*)?\.?\d+)(?:\\(?:times|cdot)10\^\{?([-+]?\d{1,2})\}?)?"
    r"(?:(\\?%)|\\(?:mathrm|text|textrm)\{([a-zA-Z/]+)\}|(\^\{?\\circ\}?)|(\\times))?"
)


def normal_form(formula: str) -> str:
    parts = _TOKEN.findall(_LAYOUT.sub(" ", formula))
    return _LONE_GROUP.sub(r"\1", " ".join(_SAME.get(part, part) for part in parts)).rstrip(" .,;")


def as_plain_number(formula: str) -> str | None:
    """How running text would write a formula that is one number, with or without a unit."""
    bare = "".join(_BOLD.sub("", _LAYOUT.sub("", formula)).replace("{,}", ",").split())
    match = _NUMBER.fullmatch(bare) or _NUMBER.fullmatch(bare.strip("{}"))
    if not match:
        return None
    digits, power, percent, unit, degree, times = match.groups()
    suffix = "%" if percent else "°" if degree else "×" if times else f" {unit}" if unit else ""
    return digits + (f"e{power}" if power else "") + suffix
