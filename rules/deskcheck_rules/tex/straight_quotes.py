from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    PLACEHOLDERS,
    CommandFact,
    Context,
    Example,
    LazyPattern,
    LoadFact,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    facts,
    from_source,
    say,
    word_set,
)
from deskcheck_rules.common.plain_prose import (
    is_in_other_command,
    is_in_prose_markup,
    is_in_sentence,
    is_surely_prose,
)
from deskcheck_rules.sources import LATEX_BEHAVIOUR

# After a letter, a digit or a macro, the mark is an umlaut, inches or a hexadecimal number.
_DOUBLE = LazyPattern(
    rf'["”](?<![A-Za-z\d=\\.,!?)\]{PLACEHOLDERS}].)(?<![A-Za-z]\(.)(?=[^\s,;:)])[^"“”]{{1,600}}+["”](?<!\s.)(?![A-Za-z\d])'
)
_SINGLE = LazyPattern(
    r"'(?<![^\s(].)(?!(?:em|tis|twas|til|n|t)\b)(?=[A-Za-z])(?:[^'‘’]|(?<=\w)'(?=\w)){1,80}+'(?<!\s.)"
)
# The languages for which babel makes " a shorthand.
_SHORTHANDS = word_set(
    """german ngerman germanb ngermanb austrian naustrian swissgerman nswissgerman dutch afrikaans danish swedish
    norsk nynorsk finnish icelandic estonian polish slovene russian ukrainian bulgarian spanish catalan galician
    basque portuguese portuges brazil brazilian babelshorthands"""
)
# The whole argument of the author's own macro is most likely a string in code.
_OWN_MACRO = LazyPattern(
    r"\\(?!emph|text|footnote|caption|title|(?:sub)*section|paragraph|chapter)[A-Za-z]+\{\Z"
)
_WORDS = LazyPattern(r"""(?![a-z])[-\w ,.?!"”'’]+""")
_NAME = LazyPattern(r"[a-z]+")


class Quotation(NamedTuple):
    is_double: bool
    mended: str
    # It may be a string in a command or a program.
    may_be_code: bool
    is_sure: bool


def gather(passage: Passage) -> Iterator[Mark[Quotation]]:
    source = passage.source
    for mapped in passage.blocks:
        text = mapped.block.text
        found = [*_DOUBLE.finditer(text)] if '"' in text or "”" in text else []
        if " '" in text or "('" in text or text[0] == "'":
            found += _SINGLE.finditer(text)
        for match in sorted(found, key=lambda match: match.start()):
            start, end = match.span()
            opener, closer = mapped.editable_span(start, start + 1), mapped.editable_span(end - 1, end)
            if not opener or not closer or opener >= closer:
                continue
            # A ” that closes a quotation is no opener, though Japanese goes on without a space.
            if text[start] == "”" and text.rfind("“", 0, start) > text.rfind("”", 0, start):
                continue
            if text[start] == '"' and text.rfind("“", 0, start) > max(text.rfind(c, 0, start) for c in '"”'):
                continue
            # Another language has marks of its own.
            if mapped.block.overlaps(start, start + 1, "language"):
                continue
            if source.startswith("}", closer[1]) and _OWN_MACRO.before(source, opener[0]):
                continue
            if source[opener[0]] in "\"'":
                is_double, inside = text[start] != "'", source[opener[1] : closer[0]]
                mended = f"``{inside}''" if is_double else f"`{inside}'"
                block, is_prose = mapped.block, is_in_prose_markup(passage, opener[0])
                if is_in_sentence(block, start, end):
                    may_be_code = not is_double and is_in_other_command(passage, opener[0])
                else:
                    may_be_code = not (block.kind == "heading" or (is_prose and _WORDS.fullmatch(text)))
                is_sure = (
                    is_prose
                    and not may_be_code
                    and (block.kind == "heading" or is_surely_prose(block, start, end))
                )
                yield Mark(Quotation(is_double, mended, may_be_code, is_sure), opener[0], closer[1])


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    quotations = manuscript.read(from_source(gather))
    is_active = bool(quotations) and _is_double_mark_active(manuscript)
    for seen in quotations:
        is_double, mended, may_be_code, is_sure = seen.value
        if not (is_double and is_active) and (context.in_full or not may_be_code):
            marks = "``…''" if is_double else "`…'"
            message = say(
                f"LaTeX does not print this mark as an opening quotation mark. Write {marks}.",
                f"この記号は開き引用符として出力されません。{marks} と書いてください。",
            )
            # The preamble that was not found may give the mark a meaning.
            if is_sure and (manuscript.whole or not is_double):
                yield Verdict(seen, message, mended, raw=True)
            else:
                yield Verdict(seen, message, suggestions=(mended,), raw=True)


def _is_double_mark_active(manuscript: Manuscript) -> bool:
    loaded = [seen.value for seen in manuscript.read(facts(LoadFact))]
    names = {fact.name for fact in loaded}
    options = " ".join(
        fact.options for fact in loaded if fact.kind == "class" or fact.name in ("babel", "polyglossia")
    )
    if names & {"babel", "polyglossia"} and _SHORTHANDS.intersection(_NAME.findall(options)):
        return True
    commands = manuscript.read(facts(CommandFact))
    return bool(names & {"german", "ngerman"}) or any(
        seen.value.name in ("MakeOuterQuote", "useshorthands") or "babelshorthands" in seen.value.argument(0)
        for seen in commands
    )


RULE = Rule(
    id="tex/straight-quotes",
    summary=say("A quotation is opened with a straight mark.", "引用が、向きのない引用符で始まっています。"),
    why=say(
        "LaTeX does not pair quotation marks. It prints the first one as a closing mark, or both as straight ones.",
        "LaTeX は引用符の向きを判断しません。開き側も閉じ引用符になるか、向きのないまま出力されます。",
    ),
    how_to_fix=say(
        "Open with backticks and close with apostrophes; `--fix` does so in a plain sentence.",
        "バッククォートで開き、アポストロフィで閉じてください。`--fix` で修正できます。",
    ),
    leaves_alone=(
        "Code, inches, hexadecimal numbers and a mark without a partner. Double marks are left alone under "
        "`\\MakeOuterQuote`, and where babel loads a language that makes them shorthands, such as German. Text in "
        "another language."
    ),
    sources=(LATEX_BEHAVIOUR,),
    severity="warning",
    habit="rule",
    formats=("latex",),
    languages=("en", "ja"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=('"', "”", " '", "('", "\n'")),
    examples=(
        Example(
            "It is ⟦\"slack \\emph{water}\"⟧ or ⟦'ebb'⟧.",
            fixed="It is ``slack \\emph{water}'' or `ebb'.",
            format="latex",
        ),
        Example('これを⟦"憩流"⟧と呼ぶ。', fixed="これを``憩流''と呼ぶ。", format="latex"),
        Example('The 12" and 18" gauges print \\texttt{"low"} and \\char"41 or \\char"42.', format="latex"),
        Example(
            '\\documentclass{article}\n\\usepackage{csquotes}\n\\MakeOuterQuote{"}\n'
            '\\begin{document}\nIt is "slack".\n\\end{document}',
            format="latex",
        ),
    ),
)
