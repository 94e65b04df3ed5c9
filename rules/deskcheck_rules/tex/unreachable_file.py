import os
from collections.abc import Iterator
from pathlib import Path

from deskcheck.model import Context, Example, Manuscript, OnManuscript, Rule, Source, Verdict, say
from deskcheck_rules.tex.unreachable import root_without


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if root := root_without(manuscript):
        name = Path(os.path.relpath(root, manuscript.root.parent)).as_posix()
        yield Verdict(
            None,
            say(
                f"Neither {name} nor any other main file includes this file, so it is not typeset.",
                f"このファイルは {name} からもほかの親ファイルからも読み込まれず、組版されません。",
            ),
        )


RULE = Rule(
    id="tex/unreachable-file",
    summary=say(
        "A `.tex` file lies in a project, but no main file includes it.",
        "プロジェクト内の `.tex` ファイルが、どの親ファイルからも読み込まれていません。",
    ),
    why=say(
        "Edits to such a file never reach the PDF, and TeX says nothing. It is often an old copy of a "
        "chapter, or one whose `\\input` was commented out.",
        "このファイルを編集しても PDF には反映されず、TeX も何も知らせません。"
        "章の古いコピーや、`\\input` をコメントにしたままのファイルでよく起こります。",
    ),
    how_to_fix=say(
        "Include it, or move it out of the project. If its main file is elsewhere, name that with "
        "`% !TEX root = …`.",
        "読み込むか、プロジェクトの外へ移してください。"
        "親ファイルが別の場所にある場合は、`% !TEX root = …` で指定してください。",
    ),
    leaves_alone=(
        "Files with a `\\documentclass` (such as standalone figures) or a `% !TEX root` line, files with no "
        "main file in their folder or the two above, and files that may be loaded by a name built from "
        "macros or by another command (`\\lstinputlisting`, `\\loadglsentries`)."
    ),
    sources=(Source("A convention", "TeX reads only the files that the main file leads it to."),),
    severity="hint",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    examples=(
        Example("% \\input{site}", format="latex", files={"site.tex": "⟦The site is a tidal pool.⟧\n"}),
        Example("\\input{site}", format="latex", files={"site.tex": "The site is a tidal pool.\n"}),
    ),
)
