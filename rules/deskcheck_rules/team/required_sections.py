import unicodedata
from collections.abc import Iterator

from deskcheck.model import (
    Block,
    CannotCheck,
    Context,
    Example,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    only_in,
    require_root,
    say,
)
from deskcheck_rules.sources import CHAFF


def _headings(block: Block) -> Iterator[Mark[str]]:
    if block.kind in ("heading", "title"):
        yield Mark(_plain(block.text), 0, len(block.text))


@only_in("latex")
def _abstracts(block: Block) -> Iterator[Mark[str]]:
    """The environment prints its own heading."""
    if "abstract" in block.within and block.kind not in ("heading", "title"):
        yield Mark("abstract 概要 要旨", 0, len(block.text))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not (required := context.settings.required_sections):
        return
    headings = [heading.value for heading in manuscript.read(from_blocks(_headings), from_blocks(_abstracts))]
    missing = [name for name in required if not any(_plain(name) in heading for heading in headings)]
    if not missing:
        return
    require_root(manuscript)
    if manuscript.unread:
        raise CannotCheck(
            say(
                f"“{missing[0]}” may be in {manuscript.unread[0]}, which could not be read",
                f"「{missing[0]}」があるかもしれない {manuscript.unread[0]} を読み込めませんでした",
            )
        )
    for name in missing:
        yield Verdict(
            None,
            say(
                f"No heading contains “{name}”, a section that this project requires.",
                f"このプロジェクトで必須の節「{name}」が、見出しにありません。",
            ),
        )


_CONFIG = 'required_sections = ["Risks"]\n'
_CONFIG_JA = 'required_sections = ["リスク"]\n'

RULE = Rule(
    id="required-sections",
    summary=say(
        "No heading contains a text from the project's `required_sections` list.",
        "プロジェクトの `required_sections` にある語句を含む見出しがありません。",
    ),
    why=say(
        "A missing section leaves nothing on the page to notice.",
        "節が抜けていても紙面には跡が残らず、気づきにくいものです。",
    ),
    how_to_fix=say(
        "Add the section. To require it of some files only, put the list in an `[[override]]`.",
        "その節を追加してください。一部のファイルだけで必須にするには、`[[override]]` に設定してください。",
    ),
    leaves_alone=(
        "Everything, until `required_sections` is set. Case, numbering and other words in the heading do not "
        "matter, nor does the file of the manuscript that holds it."
    ),
    sources=(CHAFF,),
    severity="error",
    languages=("en", "ja", "other"),
    formats=("latex", "markdown"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("required_sections",)),
    examples=(
        Example("⟦# Plan⟧\n\nThe risks are small.", format="markdown", config=_CONFIG),
        Example("# Plan\n\n## 2. Known risks\n\nThey are small.", format="markdown", config=_CONFIG),
        Example(
            "\\input{end}", format="latex", files={"end.tex": "\\section{Risks}\nFew.\n"}, config=_CONFIG
        ),
        Example("⟦# 計画⟧\n\nリスクは小さい。", format="markdown", config=_CONFIG_JA),
        Example("\\section{想定されるリスク}\n高潮で観測が止まる。", format="latex", config=_CONFIG_JA),
    ),
)
