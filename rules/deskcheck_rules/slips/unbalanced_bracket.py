from collections import defaultdict
from collections.abc import Iterator
from re import Match
from typing import NamedTuple

from deskcheck.model import (
    MATH,
    PLACEHOLDERS,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    by_format,
    from_blocks,
    is_first_word,
    say,
)
from deskcheck_rules.common.plain_prose import is_in_sentence
from deskcheck_rules.sources import CHAFF

_CLOSER_OF = {"(": ")", "[": "]", "{": "}", "（": "）", "［": "］"} | dict(
    zip("「『【〈《〔｛", "」』】〉》〕｝", strict=True)
)
_QUOTES = '"“”„'
# Signs of one family pair up.
_FAMILY = dict.fromkeys("()（）", "(") | dict.fromkeys("[]［］", "[") | dict.fromkeys("{}", "{")
_FAMILY |= dict.fromkeys(_QUOTES, '"') | dict.fromkeys("｛｝", "{") | dict.fromkeys("「」『』", "「")
_FAMILY |= {sign: opener for opener in "【〈《〔" for sign in (opener, _CLOSER_OF[opener])}
_SIGN = LazyPattern(r"""[][(){}（）［］"“”„「」『』【】〈〉《》〔〕｛｝]""")
_BOUND = rf"[-−+]?[-−+*^'’”′\w.∞π/{PLACEHOLDERS}]{{1,16}}"
# Half-open intervals, smileys, and a sign that is itself quoted.
_NO_BRACKET = LazyPattern(
    rf"\[{_BOUND}(?:, ?|\.\.){_BOUND}\)|\({_BOUND}(?:, ?|\.\.){_BOUND}\]|(?<!\S)[:;]-?\((?!\w)"
    rf"|\]{_BOUND}[,;] ?{_BOUND}\[|(?<![A-Za-z])[A-Za-z]\"[^\"\s]{{1,30}}\""
    r"""|["“‘'`]!?[][(){}]{1,2}["”’'`]|['‘(]["“”]['’)]|(?<!\S)\([][(){}]\)(?!\))"""
    r"""|(?<!\S)[][(){}"](?= \([a-z ]{3,24}\))|[(（]ry\b(?![)）])"""
    r"|「[][(){}（）［］｛｝【】『』〈〉《》〔〕“”\"]」|『[「」]』|“[「」『』（）【】]”|[(（]\^[\^_o;]++(?![)）])"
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
_SAME_ON_BOTH_SIDES = LazyPattern(r"“[^“”]*”|(”[^“”]{1,80}”|“[^“”]{1,80}“(?![^“]*”))")
_ON_BRACKETS = LazyPattern(r"(?i)bracket|parenthes|\bparens?\b|\bbraces?\b|balanced|括弧|かっこ|カッコ")
_BARE_SIGNS = LazyPattern(r"(?<![!-~])[][(){}]++(?=[.,;:]?(?![!-~]))|[（）]{3,}")
_ROW_OF_SIGNS = LazyPattern(r"(?<![^ ])[][(){}](?: ?[][(){}]){2,}+(?=[.,;:]?(?![!-~]))")
_LONGEST_SPECIMEN = 16
_TEX_NUMBER = LazyPattern(r'"(?=[A-F]*[\d=])(?=[0-9A-F]{2,6}(?![0-9A-Za-z"]))(?![^"「」]{0,40}"(?![0-9A-F]))')
_WIDE_SIGN = LazyPattern("[（）「」]")
_WORD = LazyPattern(r"\w\w")
_SMILEY = LazyPattern(r"(?:(?<!\S)[:;=]|[:;]-)$")
_LABEL = LazyPattern(
    r"(?:^|(?<=[ /–,&+-]))(?:[A-Z]?\d{1,2}(?:\.\d{1,2})*[a-z]?|[A-Za-z]|[ivx]{1,4}|[IVX]{1,4})\.?$"
)
_JAPANESE_LABEL = LazyPattern(
    r"(?:^|(?<=[ \u3000、。，．：:はてに]))(?:\d{1,2}|[A-Za-zａ-ｚア-オ]|[ivx]{1,4}"
    r"|(?:注|例|参考|出典|答え?)\d?)$|[※注]\d$"
)
# One word or sign that opens its block, such as "Note)" or "実行例）", and the mark of a note.
_OPENING_LABEL = LazyPattern(r"^(?:[A-Za-z]+ ?\d*|[^ -~ぁ-ん]{1,6}\d*)$|(?<![!-~])[*※†]+\d?$")
_PRIMED = LazyPattern(r"(?<![A-Za-z])(?:[A-Za-zα-ω]|[A-Z]{2})$")
# With no word against it, such a sign is mostly being named.
_STANDS_FREE = LazyPattern(r"(?<=[ \\])[][{}](?=[.,;:]?(?: |$))|(?<=\\)[][()]")
_MOST_IN_A_BLOCK = 3
_NUMBERED_THING = LazyPattern(
    r"(?i)\b(?:fig(?:ure|\.)?|table|section|chapter|appendix|page|line|p\.|version) $"
)


class Sign(NamedTuple):
    """A bracket or quote without a partner in its block. An empty one is the start of a section."""

    text: str = ""
    opens: bool = False
    # An opener whose partner may be in a later block; a closer that needs none, as in "a)".
    excused: bool = False
    # The opener that this closer ends in the wrong shape.
    after: str = ""
    # A quotation mark that starts its block, whether or not it is closed there.
    resumes: bool = False
    # It stands in a sentence, and not among many like it.
    is_plain: bool = True


def _text(block: Block) -> str:
    return block.text


def _without_hexadecimal_marks(block: Block) -> str:
    return _TEX_NUMBER.sub("x", block.text)


_without_markup_signs = by_format(_text, latex=_without_hexadecimal_marks)


def gather(block: Block) -> Iterator[Mark[Sign]]:
    text = block.text
    if block.kind == "heading":
        yield Mark(Sign(), 0, len(text))
    if not _SIGN.search(text):
        return
    if text[0] in _QUOTES:
        yield Mark(Sign(text[0], resumes=True), 0, 1)
    if '"' in text:
        text = _without_markup_signs(block)
    if "“" in text or "”" in text:
        # Two single marks print as a double one.
        text = text.replace("’’", "” " if "“" in text else "’’").replace("‘‘", " “" if "”" in text else "‘‘")
    # Wide signs with no word about them are specimens.
    if not any(_unmatched(text)) or (_WIDE_SIGN.search(text) and not _WORD.search(text)):
        return
    lone = [
        (
            at,
            Sign(
                text[at],
                opens,
                _may_run_on(block, at) if opens else not after and _needs_no_opener(text, at),
                after,
            ),
        )
        for at, opens, after in sorted(_unmatched(_without_specimens(text)))
        if after or not _pairs_with_formula(block, text[at], opens)
    ]
    is_rare = sum(not sign.excused for _, sign in lone) <= _MOST_IN_A_BLOCK
    is_out_of_step = False
    for at, sign in lone:
        # One wrong corner bracket puts those around it out of step.
        if sign.text in "」』":
            if is_out_of_step:
                continue
            is_out_of_step = bool(sign.after)
        is_plain = is_rare and not _STANDS_FREE.match(text, at) and is_in_sentence(block, at, at + 1)
        yield Mark(sign._replace(is_plain=is_plain), at, at + 1)


def _without_specimens(text: str) -> str:
    """Blanks the signs that are shown and not used."""
    is_on_brackets = bool(_ON_BRACKETS.search(text))

    def blank(quoted: Match[str]) -> str:
        inside = quoted[0][1:-1]
        is_shown = not _WORD.search(inside) or (is_on_brackets and len(inside) < _LONGEST_SPECIMEN)
        return f"{quoted[0][0]}{'x' * len(inside)}{quoted[0][-1]}" if is_shown else quoted[0]

    text = _QUOTED_MARK.sub(_blanked, text)
    text = _NO_BRACKET.sub(_blanked, _QUOTED.sub(blank, text))
    text = _SAME_ON_BOTH_SIDES.sub(lambda pair: f"x{pair[1][1:-1]}x" if pair[1] else pair[0], text)
    return (_BARE_SIGNS if is_on_brackets else _ROW_OF_SIGNS).sub(_blanked, text)


def _blanked(found: Match[str]) -> str:
    return "x" * len(found[0])


def _unmatched(text: str) -> Iterator[tuple[int, bool, str]]:
    """Each lone sign's offset, whether it opens, and the opener that it wrongly closes."""
    stacks: dict[str, list[int]] = defaultdict(list)
    for sign in _SIGN.finditer(text):
        at, family = sign.start(), _FAMILY[sign[0]]
        stack = stacks[family]
        if _opens_quotation(text, at, bool(stack)) if family == '"' else sign[0] in _CLOSER_OF:
            stack.append(at)
        elif stack:
            opener = text[stack.pop()]
            if family != '"' and _CLOSER_OF[opener] != sign[0]:
                yield at, False, opener
        elif (
            family in "(["
            and (other := stacks["[" if family == "(" else "("])
            and _is_last(text, other[-1], at)
        ):
            yield at, False, text[other.pop()]
        else:
            yield at, False, ""
    for stack in stacks.values():
        yield from ((at, True, "") for at in stack)


def _is_last(text: str, opener: int, at: int) -> bool:
    """Whether the opener's own closer is not about to come."""
    closer = text.find(_CLOSER_OF[text[opener]], at, at + 400)
    return closer < 0 or text[opener] in text[at:closer]


def _opens_quotation(text: str, at: int, is_open: bool) -> bool:
    """Goes by the neighbours where they tell, since many type the same mark on both sides."""
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    free_before, free_after = before in " ([{", after in " .,;:!?)]}"
    if free_before != free_after and all(each < "\u3000" or each in PLACEHOLDERS for each in before + after):
        return free_before and not (is_open and text[at] == "”" and not after.isalnum())
    return text[at] in "“„" or (text[at] == '"' and not is_open and not before.isdigit())


def _pairs_with_formula(block: Block, sign: str, opens: bool) -> bool:
    """Whether a formula prints the partner, as in ($x)$."""
    return (_FAMILY[sign], not opens) in block.memo(_lone_in_formulas)


def _lone_in_formulas(block: Block) -> set[tuple[str, bool]]:
    """The families of which a formula has a sign to spare, and whether that sign opens."""
    found = set()
    for formula in block.inlines_of("math", "display"):
        for opener in "([":
            surplus = formula.value.count(opener) - formula.value.count(_CLOSER_OF[opener])
            if surplus and not _NO_BRACKET.search(formula.value):
                found.add((opener, surplus > 0))
    return found


def _may_run_on(block: Block, at: int) -> bool:
    return is_first_word(block, at) or not block.text.endswith((".", "?", "!", "。", "．", "？", "！"))


def _needs_no_opener(text: str, at: int) -> bool:
    if text[at] in _QUOTES:
        # Inches, seconds or a double prime.
        return text[at - 1 : at].isdigit() or text[at - 1 : at] == MATH or bool(_PRIMED.before(text, at, 3))
    if text[at] in ")）" and _OPENING_LABEL.before(text, at):
        return True
    if text[at] in ")）" and not text.isascii() and _is_japanese_label(text, at):
        return True
    if text[at] != ")":
        return False
    label = _LABEL.before(text, at)
    return bool(_SMILEY.before(text, at) or (label and not _NUMBERED_THING.before(text, label.start())))


def _is_japanese_label(text: str, at: int) -> bool:
    label = _JAPANESE_LABEL.before(text, at)
    return label is not None and (text[at] == "）" or not text[max(label.start() - 1, 0) : at + 2].isascii())


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    return (each for each in _faults(manuscript) if context.in_full or (each.at and each.at.value.is_plain))


def _faults(manuscript: Manuscript) -> Iterator[Verdict]:
    waiting: dict[str, list[Seen[Sign]]] = {}
    for seen in manuscript.read(from_blocks(gather)):
        sign = seen.value
        if not sign.text:
            yield from _never_closed(waiting)
            continue
        stack = waiting.setdefault(_FAMILY[sign.text], [])
        if sign.resumes:
            # A quotation of several paragraphs opens each of them, and closes only the last.
            if stack and stack[-1].value.excused:
                stack.pop()
        elif sign.opens:
            stack.append(seen)
        elif sign.after:
            closer = _CLOSER_OF[sign.after]
            yield Verdict(
                seen,
                say(
                    f"“{sign.after}” is closed by “{sign.text}”.",
                    f"“{sign.after}”を“{sign.text}”で閉じています。",
                ),
                suggestions=(closer,),
            )
        elif stack and stack[-1].value.excused:
            stack.pop()
        elif not sign.excused:
            yield Verdict(
                seen,
                say(f"{_named(sign)} closes nothing.", f"“{sign.text}”に対応する開きの記号がありません。"),
            )
    yield from _never_closed(waiting)


def _never_closed(waiting: dict[str, list[Seen[Sign]]]) -> Iterator[Verdict]:
    for stack in waiting.values():
        yield from (
            Verdict(
                seen,
                say(f"{_named(seen.value)} is never closed.", f"“{seen.value.text}”が閉じられていません。"),
            )
            for seen in stack
        )
    waiting.clear()


def _named(sign: Sign) -> str:
    return "This quotation mark" if sign.text in _QUOTES else f"This “{sign.text}”"


RULE = Rule(
    id="unbalanced-bracket",
    summary=say("A bracket or a double quotation mark has no partner.", "括弧や引用符が対になっていません。"),
    why=say(
        "The reader cannot tell where the aside or the quotation ends.",
        "補足や引用がどこで終わるのか、読み手に分かりません。",
    ),
    how_to_fix=say(
        "Add the missing partner, or delete the stray sign.",
        "足りないほうを補うか、余分なほうを削除してください。",
    ),
    leaves_alone=(
        "Labels such as *a)*, smileys, half-open intervals, inches, primes, single quotation marks, signs that are "
        "quoted or shown as an example, formulas and code. So is a quotation with the same mark on both sides. An aside or a quotation may go on over "
        "paragraphs, lists and displayed "
        "formulas, as far as the next heading."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    gives_way_to=("bracket-width-consistency", "tex/straight-quotes"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=_FAMILY.keys()),
    examples=(
        Example("The pump ⟦(⟧a spare one is loud."),
        Example("The pump, a spare one⟦)⟧, is loud."),
        Example("The pump (a spare one⟦]⟧ is loud."),
        Example("The label says ⟦“⟧keep dry."),
        Example("Either a) rinse it or b) dry it, at a load in [0, 1) :)"),
        Example("(The pump is a spare.\n\nWe have two more.)"),
        Example("“It rained all week.\n\n“Then it snowed.”"),
        Example("画面の⟦「⟧保存を押します。"),
        Example("予備のポンプ（旧型⟦)⟧を使います。"),
        Example("手順は、1）洗う、2）乾かす、の順です。記号「（」は「『全角』の括弧」です。"),
        Example("入力「)()」や「（（）」は受理されません。"),
        Example("The input “f(x, (y)” has a bracket too few, as has ([] or a lone ) in the text."),
        Example("The strings “(()” and “[(])” fail, and so does this ⟦(⟧one."),
        Example("We say ''$x$ holds'' of a plank of $12$'' or so.", format="latex"),
        Example("A row such as ( ( ) is refused."),
        Example("木 T'' の区間 [k,k') を調べる。", format="latex"),
        Example("The panels show the yield. a,b,d) Wheat in dry years."),
        Example("設定例） 値を空にします。"),
        Example("彼は「まず『保存⟦」⟧』を押す」と言った。"),
        Example("これは”手作り”の棚と、“既製”の机です。"),
        Example('A field may not hold a quote (U+0022, "\\""), nor the ( character.', format="markdown"),
    ),
)
