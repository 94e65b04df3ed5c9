from collections.abc import Iterator

from deskcheck.model import (
    BibEntryFact,
    Context,
    Example,
    Fact,
    Manuscript,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    facts,
    say,
)
from deskcheck_rules.common.bibliography_style import bibliography_style
from deskcheck_rules.common.density import summary
from deskcheck_rules.sources import BIBTEX_BEHAVIOUR

# More repeats than this among the uncited entries make one finding.
_FEW = 5


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    first: dict[str, Seen[Fact]] = {}
    repeats = [
        seen
        for seen in manuscript.read_databases(facts(BibEntryFact))
        if first.setdefault(seen.value.name.lower(), seen) is not seen
    ]
    if not repeats:
        return
    cited = {seen.value.name.lower() for seen in manuscript.read(facts(BibEntryFact))}
    uncited = [seen for seen in repeats if seen.value.name.lower() not in cited]
    if len(uncited) > _FEW:
        message = say(
            f"{len(uncited)} entries that are not cited repeat an earlier key.",
            f"引用していない項目のうち{len(uncited)}件で、キーが重複しています。",
        )
        yield summary(uncited, message)._replace(at_most="warning")
        repeats = [seen for seen in repeats if seen.value.name.lower() in cited]
    is_biber = not (style := bibliography_style(manuscript)).runs_bibtex and style.system == "biblatex"
    for seen in repeats:
        key = seen.value.name
        earlier = first[key.lower()]
        other, file = earlier.value.name, earlier.path.name
        if key == other:
            message = say(
                f"“{key}” is already a key in {file}, so this entry is ignored.",
                f"キー「{key}」は {file} ですでに使われているため、この項目は無視されます。",
            )
        else:
            message = say(
                f"“{key}” differs only in case from “{other}” in {file}, and BibTeX takes them for one key.",
                f"「{key}」は {file} の「{other}」と大文字・小文字しか違わず、BibTeX では同じキーになります。",
            )
        is_harmful = key.lower() in cited and (key == other or not is_biber)
        related = ((earlier, say("The first entry.", "最初の項目です。")),)
        yield Verdict(seen, message, related=related, at_most="error" if is_harmful else "warning")


RULE = Rule(
    id="bib/duplicate-key",
    summary=say("Two entries have the same key.", "二つの項目が同じキーを使っています。"),
    why=say(
        "Only the first is used, so a citation may print the wrong work, or an outdated version of it.",
        "使われるのは最初の項目だけなので、別の文献や古い情報が出力されることがあります。",
    ),
    how_to_fix=say(
        "Delete one entry, or give it another key.", "片方を削除するか、別のキーを付けてください。"
    ),
    leaves_alone=(
        "Databases that the manuscript does not name. A repeated key that is not cited is only a warning, and many "
        "of those make one finding."
    ),
    sources=(BIBTEX_BEHAVIOUR,),
    severity="error",
    formats=("latex", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    # It reads uncited entries too.
    trigger=Trigger(kinds=("bib-entry", "bibliography")),
    examples=(
        Example(
            "Tides rise~\\cite{lee}.\n\\bibliography{ours,theirs}",
            format="latex",
            files={
                "ours.bib": "@misc{lee, title = {Tides}}\n",
                "theirs.bib": "@misc{⟦Lee⟧, title = {Waves}}\n",
            },
        ),
        Example("@misc{lee20a, title = {Tides}}\n@misc{lee20b, title = {Waves}}", format="bibtex"),
    ),
)
