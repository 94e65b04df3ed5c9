from collections.abc import Iterator, Mapping, Sequence

from deskcheck.model import (
    BibEntryFact,
    BibFieldFact,
    BibliographyFact,
    Context,
    Example,
    Fact,
    LazyPattern,
    Manuscript,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    by_format,
    facts,
    say,
)
from deskcheck_rules.bibliography.entries import has_several_lists
from deskcheck_rules.bibliography.listing import Listing
from deskcheck_rules.bibliography.toolchain import Toolchain, toolchain
from deskcheck_rules.common.density import summary
from deskcheck_rules.sources import BIBTEX_BEHAVIOUR
from deskcheck_rules.typst.databases import repeated_keys

# More repeats than this among the uncited entries make one finding.
_FEW = 5
_TELLING_FIELDS = ("title", "note", "url", "howpublished")
_IDENTIFIERS = ("doi", "eprint")
_WORD = LazyPattern(r"\w+")
# The share of their words that two versions of a title have in common.
_ALIKE = 0.7


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    first: dict[str, Seen[Fact]] = {}
    repeats = [
        seen
        for seen in manuscript.read_databases(facts(BibEntryFact))
        if first.setdefault(seen.value.name.lower(), seen) is not seen
    ]
    if repeats and has_several_lists(manuscript, "bibliography"):
        # Each list is made from its own databases.
        repeats = [seen for seen in repeats if seen.path == first[seen.value.name.lower()].path]
    if not repeats:
        return
    cited = {seen.value.name.lower() for seen in manuscript.read(facts(BibEntryFact))}
    uncited = [seen for seen in repeats if seen.value.name.lower() not in cited]
    is_merged = len(repeats) > _FEW
    if not context.in_full:
        repeats = [seen for seen in repeats if seen.value.name.lower() in cited]
    elif len(uncited) > _FEW:
        message = say(
            f"{len(uncited)} entries that are not cited repeat an earlier key.",
            f"引用していない項目のうち{len(uncited)}件で、キーが重複しています。",
        )
        yield summary(uncited, message)._replace(at_most="warning")
        repeats = [seen for seen in repeats if seen.value.name.lower() in cited]
    tools = toolchain(manuscript)
    refused = _refused(manuscript, tools, repeats, first)
    copied = _copied_keys(manuscript)
    copies = [seen for seen in repeats if seen.value.name.lower() in copied]
    if is_merged and not context.in_full and refused.isdisjoint(copies):
        repeats = [seen for seen in repeats if seen.value.name.lower() not in copied]
    elif len(copies) > _FEW:
        message = say(
            f"{len(copies)} entries are copies of earlier ones, with the same key and title.",
            f"{len(copies)}件の項目が、先の項目と同じキーと題名を持っています。",
        )
        yield summary(copies, message)._replace(at_most="warning" if refused.isdisjoint(copies) else "error")
        repeats = [seen for seen in repeats if seen.value.name.lower() not in copied]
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
        # With no manuscript, any entry may be cited.
        is_harmful = seen in refused or not (tools.program or key.lower() in copied or is_merged)
        related = ((earlier, say("The first entry.", "最初の項目です。")),)
        yield Verdict(seen, message, related=related, at_most="error" if is_harmful else "warning")


def _refused(
    manuscript: Manuscript, tools: Toolchain, repeats: Sequence[Seen[Fact]], first: Mapping[str, Seen[Fact]]
) -> set[Seen[Fact]]:
    """BibTeX refuses any second entry for a cited key. Biber only warns."""
    if tools.program != "bibtex" or not tools.is_sure:
        return set()
    listing = Listing(manuscript, tools)
    are_all_read = not any(seen.value.is_conditional for seen in manuscript.read(facts(BibliographyFact)))
    return {
        seen
        for seen in repeats
        if listing.is_surely_cited(key := seen.value.name.lower())
        and (are_all_read or seen.path == first[key].path)
    }


def _copied_keys(manuscript: Manuscript) -> set[str]:
    """Those whose cited entries are all one work, by nearly the same title or else the same note or address."""
    values: dict[tuple[str, str], list[set[str]]] = {}
    for field in (seen.value for seen in manuscript.read(facts(BibFieldFact))):
        if field.name in _TELLING_FIELDS or field.name in _IDENTIFIERS:
            words = set(_WORD.findall(field.printed.lower()))
            values.setdefault((field.key.lower(), field.name), []).append(words)
    copied = set()
    for key in {key for key, _ in values}:
        found = (values.get((key, name), []) for name in _TELLING_FIELDS)
        first, *others = next((each for each in found if len(each) > 1), [set()])
        if others and all(len(first & other) >= _ALIKE * len(first | other) for other in others):
            copied.add(key)
        for same in (values.get((key, name), []) for name in _IDENTIFIERS):
            if len(same) > 1 and all(each == same[0] for each in same):
                copied.add(key)
    return copied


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
        "Databases that the manuscript does not name. A repeated key is only a warning if it is not cited, and under "
        "Biber, which goes on. Many copies of one work each make one finding. By default, nothing is said of "
        "uncited entries, or under Biber of copies in databases that overlap widely."
    ),
    sources=(BIBTEX_BEHAVIOUR,),
    severity="error",
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(by_format(judge, typst=repeated_keys)),),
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
