from collections.abc import Iterator

from deskcheck.model import (
    CannotCheck,
    Context,
    Example,
    ExpansionLimitFact,
    Finding,
    IncludeFact,
    Manuscript,
    NestingLimitFact,
    OnManuscript,
    OnSource,
    Passage,
    Rule,
    Source,
    Trigger,
    Verdict,
    facts,
    say,
)
from deskcheck.model.limits import LIMIT_EXCEEDED, MAX_DIRECTIVE_DEPTH, MAX_INCLUDE_DEPTH, MAX_OPEN

_OF_MACROS = say(
    "This macro calls itself or grows too much, so not all that it prints was checked.",
    "このマクロは再帰しているか展開が大きすぎるため、出力の一部を検査していません。",
)
_OF_DIRECTIVES = say(
    f"This block lies within {MAX_DIRECTIVE_DEPTH} others, so its text was not checked.",
    f"このブロックは{MAX_DIRECTIVE_DEPTH}重の入れ子の中にあるため、検査していません。",
)
_OF_TYPST = say(
    "This is nested too deeply or holds too much code, so its text was not checked.",
    "入れ子が深すぎるかコードが多すぎるため、この部分は検査していません。",
)
# Past these limits the text is still checked, so they are no findings.
_OF_NESTING = {
    "environment": say(
        f"more than {MAX_OPEN} environments seem to be open at once, so the text within may be misread",
        f"{MAX_OPEN}個を超える環境が同時に開いているようで、中の文章を正しく読めないことがあります",
    ),
    "conditional": say(
        f"more than {MAX_OPEN} conditionals seem to be open at once, so their branches may be misread",
        f"{MAX_OPEN}個を超える条件分岐が同時に開いているようで、分岐を正しく読めないことがあります",
    ),
}
_OF_INCLUDES = {
    "too-deep": say(
        f"Includes are followed {MAX_INCLUDE_DEPTH} deep, so this one was not read with the document.",
        f"読み込みは{MAX_INCLUDE_DEPTH}段までたどるため、このファイルは文書の一部として読んでいません。",
    ),
    "not-a-file": say(
        "This names a folder or a device, not a regular file, so it was not read.",
        "通常のファイルではなくフォルダーかデバイスを指しているため、読んでいません。",
    ),
}


def check(passage: Passage, context: Context) -> Iterator[Finding]:
    if "nesting-limit" not in passage.fact_kinds:
        return
    for fact, start, end in passage.facts_of(NestingLimitFact):
        if fact.name == "directive":
            yield Finding(start, end, _OF_DIRECTIVES)
            return
        if fact.name == "typst":
            yield Finding(start, end, _OF_TYPST)
            return


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    first_in_file = {seen.path: seen for seen in reversed(manuscript.read(facts(ExpansionLimitFact)))}
    yield from (Verdict(seen, _OF_MACROS) for seen in first_in_file.values())
    refused = {
        (each.including, each.name, each.command, each.folder): each.refusal
        for each in manuscript.inclusions
        if each.refusal
    }
    for seen in manuscript.read(facts(IncludeFact)) if refused else ():
        include = seen.value
        if refusal := refused.get((seen.path, include.name, include.command, include.folder)):
            yield Verdict(seen, _OF_INCLUDES[refusal])
    for nesting in manuscript.read(facts(NestingLimitFact)):
        if reason := _OF_NESTING.get(nesting.value.name):
            raise CannotCheck(reason)


RULE = Rule(
    id=LIMIT_EXCEEDED,
    summary=say(
        "Text past one of deskcheck's limits, which was not checked in full.",
        "deskcheck の上限を超えたため、すべては検査していない箇所です。",
    ),
    why=say(
        "Without this finding, text that nobody checked would look clean. The usual cause is a macro that "
        "calls itself, or a generated file.",
        "この指摘がないと、未検査の文章が問題のない文章に見えてしまいます。"
        "多くは、自分自身を呼ぶマクロか、生成されたファイルが原因です。",
    ),
    how_to_fix=say(
        "Mend the cause that the message names, or list a generated file under `exclude` in `deskcheck.toml`.",
        "メッセージが示す原因を解消するか、生成されたファイルを `deskcheck.toml` の `exclude` に加えてください。",
    ),
    leaves_alone=(
        "Macros that print no prose. A file that is too large is an `unreadable-file`. Environments and "
        "conditionals that nest too deeply are listed under skipped, since their text is still checked."
    ),
    sources=(Source("A convention of this project", "A check that could not run says so, and why."),),
    severity="warning",
    formats=("latex", "markdown", "text", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnSource(check), OnManuscript(judge)),
    trigger=Trigger(kinds=("expansion-limit", "nesting-limit", "include")),
    examples=(
        Example(
            "\\newcommand{\\tool}{\\emph{\\tool}}\nWe ran ⟦\\tool⟧ twice.\n\nThen \\tool{} stopped.",
            format="latex",
        ),
        Example("\\newcommand{\\tool}{\\emph{Spade}}\nWe ran \\tool{} twice.", format="latex"),
        Example(
            "\\let\\plainoe=\\oe\n\\renewcommand{\\oe}{\\plainoe\\xspace}\nWe saw an am\\oe{}ba.",
            format="latex",
        ),
    ),
)
