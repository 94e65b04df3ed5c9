from collections.abc import Iterator

from deskcheck.model import (
    ClassFact,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    from_source,
    say,
)
from deskcheck_rules.sources import PAPERLINT
from deskcheck_rules.venue.markup import is_authors, loading, options_of, written

_OVERRIDE = LazyPattern(
    r"(?P<copyright>\\setcopyright)\s*+\{\s*+none\s*+\}"
    r"|\\(?:renewcommand\*?|[gex]?def|let|RenewDocumentCommand)\s*+\{?\s*+"
    r"(?P<permission>\\footnotetextcopyrightpermission)\b\}?"
    r"|(?P<style>\\(?:this)?pagestyle)\s*+\{\s*+(?:plain|empty)\s*+\}"
)
_MESSAGES = {
    "copyright": say(
        "\\setcopyright{none} removes the rights statement that ACM requires.",
        "\\setcopyright{none} は、ACM が求める権利表示を消します。",
    ),
    "permission": say(
        "Redefining \\footnotetextcopyrightpermission removes ACM's permission block.",
        "\\footnotetextcopyrightpermission を再定義すると、ACM の許諾文が消えます。",
    ),
    "style": say(
        "This page style replaces the headers and footers that ACM's template sets.",
        "このページスタイルは、ACM のテンプレートのヘッダーとフッターを置き換えます。",
    ),
}


def gather(passage: Passage) -> Iterator[Mark[Message]]:
    if "copyright" in passage.source or "pagestyle" in passage.source:
        for (match, _), start, end in written(passage, _OVERRIDE):
            yield Mark(_MESSAGES[match.lastgroup or ""], start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    preamble = manuscript.read(from_source(loading))
    acmart = [seen for seen in preamble if isinstance(seen.value, ClassFact) and seen.value.name == "acmart"]
    if any("nonacm" not in options_of(seen, preamble) for seen in acmart):
        for seen in filter(is_authors, manuscript.read(from_source(gather))):
            yield Verdict(seen, seen.value)


_REST = "\n\\begin{document}\nText.\n\\end{document}\n"

RULE = Rule(
    id="tex/acm-frontmatter-override",
    summary=say(
        "An acmart paper removes ACM's rights statement, permission block or page style.",
        "acmart の論文で、ACM の権利表示、許諾文、またはページスタイルが消されています。",
    ),
    why=say(
        "These lines are often added to gain room in a draft. ACM's format needs what they remove.",
        "下書きで紙幅を稼ぐためによく加えられる行ですが、消される内容は ACM の書式に必須です。",
    ),
    how_to_fix=say(
        "Remove the line. For a version that ACM does not publish, use the class option `nonacm`.",
        "その行を削除してください。ACM から出版しない版には、クラスオプション `nonacm` を使ってください。",
    ),
    leaves_alone="Other classes, and acmart with `nonacm`. The option `review` is no exemption.",
    sources=(PAPERLINT,),
    severity="error",
    on_by_default=False,
    on_with_venue=True,
    default_note="An author's own copy of a paper may leave these out.",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(text=("copyright", "pagestyle")),
    examples=(
        Example(
            "\\documentclass[sigconf,review]{acmart}\n⟦\\setcopyright{none}⟧\n"
            "⟦\\renewcommand\\footnotetextcopyrightpermission[1]{}⟧\n⟦\\pagestyle{plain}⟧" + _REST,
            format="latex",
        ),
        Example("\\documentclass[sigconf,nonacm]{acmart}\n\\setcopyright{none}" + _REST, format="latex"),
    ),
)
