"""Signs that are no brackets: those that are shown or named, intervals and smileys."""

from re import Match

from deskcheck.model import (
    PLACEHOLDERS,
    LazyPattern,
)

_BOUND = rf"[-−+]?[-−+*^'’”′\w.∞π/{PLACEHOLDERS}]{{1,16}}"
# Half-open intervals, smileys, and a sign that is itself quoted.
NO_BRACKET = LazyPattern(
    rf"\[{_BOUND}(?:, ?|\.\.){_BOUND}\)|\({_BOUND}(?:, ?|\.\.){_BOUND}\]|(?<!\S)[:;]-?\((?!\w)"
    rf"|\]{_BOUND}[,;] ?{_BOUND}\[|(?<![A-Za-z])[A-Za-z]\"[^\"\s]{{1,30}}\""
    # An amendment quotes words up to a bracket. A quotation mark may stand for inches of mercury.
    r"|(?<=[一-鿿ぁ-ヺ])（(?=」と)|(?<=\d )[“”](?=Hg\b(?![”\"]))"
    r"""|["“‘'`]!?[][(){}]{1,2}["”’'`]|['‘(]["“”]['’)]|(?<!\S)\([][(){}]\)(?!\))"""
    r"""|(?<!\S)[][(){}"](?= \([a-z ]{3,24}\))|[(（]ry\b(?![)）])"""
    r"|「[][(){}（）［］｛｝【】『』〈〉《》〔〕“”\"]」|『[「」]』|“[「」『』（）【】]”|[(（][\^＾][\^＾_＿o;；]++(?![)）])"
)
_QUOTED = LazyPattern(
    r"""「[^「」]{1,40}」|『[^『』]{1,40}』|“[^“”]{1,40}”"""
    r"""|(?<!\w)(["'‘])[^"'‘’ ][^"'‘’]{0,39}["'’](?!\w)"""
)
_QUOTED_MARK = LazyPattern(
    r"""(?<![A-Za-z"])"\\?""(?![A-Za-z"])|“\\?["“”]”(?!”)"""
    r"""|(?<!\S)[][(){}"“”](?= (?:character|mark|sign|symbol|key)s?\b)"""
)
# The first branch steps over a proper pair.
_SAME_ON_BOTH_SIDES = LazyPattern(r'“[^“”]*”|(”[^“”"]{1,80}”|“[^“”]{1,80}“(?![^“]*”))')
_ON_BRACKETS = LazyPattern(r"(?i)bracket|parenthes|\bparens?\b|\bbraces?\b|balanced|括弧|かっこ|カッコ")
_BARE_SIGNS = LazyPattern(r"(?<![!-~])[][(){}]++(?=[.,;:]?(?![!-~]))|[（）]{3,}")
_ROW_OF_SIGNS = LazyPattern(r"(?<![^ ])[][(){}](?: ?[][(){}]){2,}+(?=[.,;:]?(?![!-~]))")
# No aside starts with a particle, or is called a sign.
_NAMED = LazyPattern(
    r"[\[{] ?(?:[をがはのにで]|と(?!いう[のか]))|[\[{(（] ?(?:を|という(?:記号|文字|トークン)|とラベル)"
    r"|(?:(?<=記号)|(?<=トークン)|(?<=記号 )|(?<=トークン ))[][(){}（）] ?[をがはのにでと]"
    r"|(?:(?<=token )|(?<=symbol )|(?<=character ))[][(){}](?=[.,;:]?(?: |$))"
)
_LONGEST_SPECIMEN = 16
WORD = LazyPattern(r"\w\w")


def without_specimens(text: str) -> str:
    """Blanks the signs that are shown and not used."""
    is_on_brackets = bool(_ON_BRACKETS.search(text))

    def blank(quoted: Match[str]) -> str:
        inside = quoted[0][1:-1]
        is_shown = not WORD.search(inside) or (is_on_brackets and len(inside) < _LONGEST_SPECIMEN)
        return f"{quoted[0][0]}{'x' * len(inside)}{quoted[0][-1]}" if is_shown else quoted[0]

    text = _QUOTED_MARK.sub(_blanked, text)
    text = NO_BRACKET.sub(_blanked, _QUOTED.sub(blank, text))
    text = _SAME_ON_BOTH_SIDES.sub(lambda pair: f"x{pair[1][1:-1]}x" if pair[1] else pair[0], text)
    return (_BARE_SIGNS if is_on_brackets else _ROW_OF_SIGNS).sub(_blanked, text)


def is_named(text: str, at: int) -> bool:
    """Whether the sentence speaks of a sign that has no partner."""
    return bool(_NAMED.match(text, at))


def _blanked(found: Match[str]) -> str:
    return "x" * len(found[0])
