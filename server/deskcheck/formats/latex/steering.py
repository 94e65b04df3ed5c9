"""Finds, without reading them, the paragraphs of a file that may change how later text is read."""

from deskcheck.formats.latex import syntax
from deskcheck.formats.latex.macros import Macro, Macros
from deskcheck.language.patterns import LazyPattern

_NAME = LazyPattern(r"\\(?:begin|end)\s*(\{[^{}\\]*)\}|\\([a-zA-Z@]+)")
_BRACE = LazyPattern(rf"\\.|{syntax.COMMENT}|([{{}}])")
_MAX_WRAPPING = 12
_STEERING_ROLES = frozenset(
    {"define", "include", "package", "endinput", "appendix", "document", "language", "toggle", "set-switch"}
    # These decide whether one of those takes effect.
    | {"if", "unless", "else", "fi", "verbatim", "dead"}
)


def steering_paragraphs(text: str, macros: Macros) -> str:
    """The text with only those paragraphs left. One that leaves a brace open keeps those that follow too."""
    known: dict[str, bool] = {}
    kept, depth, start = [], 0, 0
    for end in [*(blank.end() for blank in syntax.BLANK_LINE.finditer(text)), len(text)]:
        paragraph, start = text[start:end], end
        if depth > 0 or _any_steers(paragraph, macros, known):
            kept.append(paragraph)
            braces = _BRACE.findall(paragraph)
            depth = max(depth + braces.count("{") - braces.count("}"), 0)
    return "".join(kept)


def _any_steers(text: str, macros: Macros, known: dict[str, bool], depth: int = 0) -> bool:
    for name in map("".join, set(_NAME.findall(text))):
        if name not in known:
            known[name] = False
            meaning = macros.meaning(name)
            if isinstance(meaning, Macro):
                body = f"{meaning.body} {meaning.closing}"
                known[name] = depth > _MAX_WRAPPING or _any_steers(body, macros, known, depth + 1)
            elif meaning:
                known[name] = meaning.role in _STEERING_ROLES
            else:
                known[name] = syntax.may_define(name) or syntax.may_be_conditional(name)
        if known[name]:
            return True
    return False
