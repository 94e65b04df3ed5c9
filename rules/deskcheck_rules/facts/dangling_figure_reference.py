from collections.abc import Iterator

from deskcheck.model import Context, Example, Manuscript, OnManuscript, Rule, Trigger, Verdict, say
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.sources import CHAFF, JIS_Z_8301
from deskcheck_rules.structure.missing_units import dangling
from deskcheck_rules.structure.tex_numbers import count_units, uncaptioned_figures
from deskcheck_rules.structure.unit_names import FLOATS, names_of, parse_number

# More are those of another document, as in a reply to referees.
_MOST_MISSING = 3


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    kinds = FLOATS | {"schedule"} if context.in_full else FLOATS
    found = list(dangling(manuscript, kinds, each_kind_apart=context.settings.follows_chaff))
    if not context.in_full:
        found = _without_drawn_numbers(found, manuscript)
    if context.in_full or len({each.message for each in found}) <= _MOST_MISSING:
        yield from found


def _without_drawn_numbers(found: list[Verdict], manuscript: Manuscript) -> list[Verdict]:
    """A picture without a caption may hold several figures with captions of their own, numbered on from the last."""
    cited = (each.at.value for each in found if each.at)
    missing = {parse_number(each.written) for each in cited if each.kind == "figure"}
    if len(missing) < 2 or not any(True for _ in uncaptioned_figures(manuscript)):
        return found
    last = sum(each.kind == "figure" for each in count_units(manuscript))
    if missing != {(last + step + 1,) for step in range(len(missing))}:
        return found
    return [each for each in found if not each.at or each.at.value.kind != "figure"]


RULE = Rule(
    id="dangling-figure-reference",
    summary=say(
        "The text cites a figure, table, listing or algorithm by a number that no caption has.",
        "本文が参照している図表の番号が、どのキャプションにもありません。",
    ),
    why=say(
        "The reader looks for it in vain. It usually means that one was removed or renumbered.",
        "読者はない図表を探すことになります。多くは、図表の削除や番号の付け直しが原因です。",
    ),
    how_to_fix=say(
        "Correct the number, or add the caption. In LaTeX, use `\\ref`.",
        "番号を直すか、キャプションを追加してください。LaTeX では `\\ref` を使います。",
    ),
    leaves_alone=(
        "Documents without numbered captions, references into other works (*Figure 3 of [12]*) or a supplement "
        "(*Table S1*), quotations, and in Markdown the numbers of other chapters. In LaTeX the numbers are those "
        "that TeX would give; where the document redefines them, or a file is missing, nothing is reported. "
        "Nor, unless the project names this rule, where more than three are missing, or where two or three follow on "
        "from the last figure and may be drawn in a `figure` that has no caption."
        " With a `chaff.yaml`, tables are judged only if a table has a caption, and so are figures. Unlike"
        " in chaff, a missing appendix belongs to `dangling-reference`."
        " A 別表 is looked for only if the project names this rule."
    ),
    sources=(JIS_Z_8301, CHAFF),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(words=names_of(FLOATS), japanese=True),
    examples=(
        Example(
            "Figure 1: The pump.\n\nIn trials, the groups are usually described in Table 1.",
            format="markdown",
        ),
        Example("![](pump.png)\n\nFigure 1: The pump.\n\nThe seal is in ⟦Figure 2⟧.", format="markdown"),
        Example(
            "\\begin{table}\\caption{Flow.}\\end{table}\nTables~1 and~⟦2⟧ give the flow.", format="latex"
        ),
        Example("Figure 1: The pump.\n\nCompare Figure 1a with Figure 7 of [12].", format="markdown"),
        Example("図1　ポンプの外観\n\n内部の構造を⟦図3⟧に示す。"),
        Example("図1　ポンプの外観\n\n図1は文献[2]の図7を簡略にしたもので、地図3枚を含む。"),
        Example("Figure 1: The pump.\n\nThe flow is in Table 2.", format="markdown", files=WITH_CHAFF),
        Example(
            "会費は⟦別表第三⟧により、旅費は旅費規程の別表第五による。\n\n"
            "別表第一（第二条関係）\n\n別表第二（第四条関係）",
            format="markdown",
        ),
        Example(
            "Table 1: Soils.\n\nWe follow Ito (2019, Soil 4, 12) (dry clay, using Table 6).",
            format="markdown",
        ),
    ),
)
