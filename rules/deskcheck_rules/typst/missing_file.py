import posixpath
from collections.abc import Iterator
from os.path import relpath
from pathlib import Path

from deskcheck.model import (
    BibliographyFact,
    Context,
    Example,
    GraphicFact,
    IncludeFact,
    Manuscript,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    facts,
    say,
)
from deskcheck_rules.tex.build_steps import BuildSteps
from deskcheck_rules.tex.file_search import Folders, wrong_case
from deskcheck_rules.tex.wholeness import cannot_read, each_or_summary
from deskcheck_rules.typst.sources import TYPST_BEHAVIOUR

_FOLDERS_ABOVE = 4


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    folders, steps, home = Folders(manuscript), BuildSteps(manuscript), manuscript.root.parent
    optional = {each.target for each in manuscript.inclusions if each.optional}
    missing, unread = [], []
    for seen in manuscript.read(facts(IncludeFact, GraphicFact, BibliographyFact)):
        fact = seen.value
        is_unsure = fact.command.endswith("?") if isinstance(fact, IncludeFact) else fact.is_conditional
        # A template may find a name that it is given from a folder of its own.
        if fact.command in ("", "computed"):
            unread += [fact.name] * bool(fact.command)
            continue
        name = fact.name.lstrip("/")
        # The compiler is told from which folder a name with a leading slash counts.
        bases = [home, *home.parents[:_FOLDERS_ABOVE]] if name != fact.name else [seen.path.parent]
        if (stored := folders.find(bases, name, [""])) == name:
            continue
        if stored:
            yield wrong_case(seen, name, fact.name.removesuffix(name) + stored, can_fix=False)
            continue
        prefix = Path(relpath(bases[0], home)).as_posix()
        if steps.prospect(name, [prefix], (posixpath.splitext(name)[1],)) != "never":
            unread += [fact.name] * isinstance(fact, IncludeFact)
        elif not is_unsure or context.in_full:
            message = say(f"There is no file “{fact.name}”.", f"ファイル「{fact.name}」がありません。")
            is_sure = manuscript.whole and not is_unsure and seen.path not in optional
            missing.append(Verdict(seen, message, at_most="error" if is_sure else "warning"))
    count = len(missing)
    yield from each_or_summary(
        missing,
        say(
            f"{count} files are missing, starting with this one.",
            f"ファイルが、これを含めて{count}件ありません。",
        ),
    )
    if unread:
        raise cannot_read(unread)


RULE = Rule(
    id="typst/missing-file",
    summary=say(
        "A part, a module, an image or a bibliography does not exist.",
        "読み込むファイル、画像、文献リストがありません。",
    ),
    why=say(
        "Typst stops, and makes no PDF. A name in the wrong case builds on macOS and Windows, but not on Linux.",
        "Typst がエラーで止まり、PDF が作られません。大文字と小文字の違いは、Linux でだけ失敗します。",
    ),
    how_to_fix=say(
        "Correct the name, which counts from the folder of the file that has it, or add the file.",
        "名前（それを書いたファイルのフォルダーからの相対パス）を直すか、ファイルを追加してください。",
    ),
    leaves_alone=(
        "Packages, names that code computes, and files that a build makes or Git ignores. By default also the files "
        "that are named in a condition or a function. More than five missing files make one warning."
    ),
    sources=(TYPST_BEHAVIOUR,),
    severity="error",
    formats=("typst",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("include", "image", "bibliography")),
    examples=(
        Example('#include "⟦method.typ⟧"\n#figure(image("⟦site.png⟧"))', format="typst"),
        Example(
            '#include "parts/method.typ"',
            format="typst",
            files={"parts/method.typ": '#image("site.png")\n', "parts/site.png": ""},
        ),
    ),
)
