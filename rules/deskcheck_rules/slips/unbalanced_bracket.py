from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Manuscript,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_blocks,
    say,
)
from deskcheck_rules.slips.bracket_pairs import CLOSER_OF, FAMILY, QUOTES
from deskcheck_rules.slips.lone_brackets import Sign, lone_signs
from deskcheck_rules.sources import CHAFF


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    return (each for each in _faults(manuscript) if context.in_full or (each.at and each.at.value.is_plain))


def _faults(manuscript: Manuscript) -> Iterator[Verdict]:
    waiting: dict[str, list[Seen[Sign]]] = {}
    for seen in manuscript.read(from_blocks(lone_signs)):
        sign = seen.value
        if not sign.text:
            yield from _never_closed(waiting)
            continue
        stack = waiting.setdefault(FAMILY[sign.text], [])
        if sign.resumes:
            # A quotation of several paragraphs opens each of them, and closes only the last.
            if stack and stack[-1].value.excused:
                stack.pop()
        elif sign.opens:
            stack.append(seen)
        elif sign.after:
            closer = CLOSER_OF[sign.after]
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
    return "This quotation mark" if sign.text in QUOTES else f"This “{sign.text}”"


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
        "Labels such as *a)*, smileys, half-open intervals, inches, primes, single quotation marks, signs "
        "that are quoted or shown as an example, formulas, code, and a quotation with the same mark on both "
        "sides. An aside or a quotation may go on over paragraphs, lists and displayed formulas, as far as "
        "the next heading. Unless the rule is asked for, a lone straight quotation mark in a paragraph with "
        "no curly one, and in LaTeX a lone square bracket, since markup often holds the partner. chaff also "
        "reports inches, and a straight mark closed by a curly one; both have their partner or need none."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    gives_way_to=("bracket-width-consistency", "tex/straight-quotes"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=FAMILY.keys()),
    examples=(
        Example("The pump ⟦(⟧a spare one is loud."),
        Example("The pump, a spare one⟦)⟧, is loud."),
        Example("The pump (a spare one⟦]⟧ is loud."),
        Example("The label says ⟦“⟧keep dry."),
        Example("Either a) rinse it or b) dry it, at a load in [0, 1) :)"),
        Example("(The pump is a spare.\n\nWe have two more.)"),
        Example("“It rained all week.\n\n“Then it snowed.”"),
        Example("画面の⟦「⟧保存を押します。"),
        Example("明日は晴れるそうです:)。傘は要りません;)"),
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
        Example("字句解析器は {\\sf [}を読むと、次の状態に移る。", format="latex"),
        Example("The parser stops at the token ( and waits for more."),
        Example("We call this ``slack'\\,' water in the log.", format="latex"),
        Example("The label says ,,keep dry'' in red.", format="latex"),
        Example("""The label says ,,"Dry" is best'' in red.""", format="latex"),
        Example("第三条中「管理者（」とあるのは、「所長（」とする。"),
        Example("B2) Drain it (as in the notes; B4) has more) today."),
        Example("It fell by 0.3 “Hg overnight."),
        Example("The yield fell (see Figure 2 b)), and rose again (in panels c) and d) only)."),
        Example("Store it (either a) wet or b) dry) in the shed."),
        Example("The yield fell (see Appendix B)⟦)⟧ in May."),
    ),
)
