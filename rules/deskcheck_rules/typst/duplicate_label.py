from collections.abc import Iterator

from deskcheck.model import (
    CiteFact,
    Context,
    Example,
    LabelFact,
    Manuscript,
    OnManuscript,
    RefFact,
    Rule,
    Seen,
    Trigger,
    Verdict,
    facts,
    say,
)
from deskcheck_rules.typst.label_makers import LabelMakers
from deskcheck_rules.typst.sources import TYPST_BEHAVIOUR


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # What an imported file holds outside its definitions is not printed.
    printed = {
        each.target for each in manuscript.inclusions if each.command == "include" and not each.optional
    }
    printed -= {
        each.target for each in manuscript.inclusions if each.including not in (*printed, manuscript.root)
    }
    labels = [
        seen
        for seen in manuscript.read(facts(LabelFact))
        if not seen.value.form and (seen.path == manuscript.root or seen.path in printed)
    ]
    uses = {
        (seen.value.name, seen.value.command)
        for seen in manuscript.read(facts(RefFact, CiteFact))
        if not seen.value.is_conditional
    }
    first: dict[str, Seen[LabelFact]] = {}
    for seen in labels:
        key = seen.value.name
        is_referred = (key, "@") in uses or (key, "ref") in uses
        if (earlier := first.setdefault(key, seen)) is not seen and (is_referred or (key, "link") in uses):
            message = say(
                f"The label “{key}” is already in {earlier.path.name}, so a reference to it has no single target.",
                f"ラベル「{key}」は {earlier.path.name} にもあるため、参照先が一つに決まりません。",
            )
            verdict = Verdict(
                seen, message, related=((earlier, say("The first label.", "最初のラベルです。")),)
            )
        elif is_referred and key in manuscript.databases.spellings(key):
            message = say(
                f"“{key}” is also a key of the bibliography, so a reference to it has no single target.",
                f"「{key}」は文献のキーでもあるため、参照先が一つに決まりません。",
            )
            verdict = Verdict(seen, message)
        else:
            continue
        makers = LabelMakers(manuscript, set())
        if "ref" not in makers.computed:
            yield verdict._replace(at_most="warning" if makers.has_packages else "error")


RULE = Rule(
    id="typst/duplicate-label",
    summary=say(
        "A label that is referred to stands in two places.", "参照されているラベルが、二か所にあります。"
    ),
    why=say("Typst stops, and makes no PDF.", "Typst がエラーで止まり、PDF が作られません。"),
    how_to_fix=say(
        "Rename one of them, with the references that mean it.",
        "一方の名前を変え、それを指す参照も直してください。",
    ),
    leaves_alone=(
        "Labels that nothing refers to, since a show rule may select many places by one label. Labels in "
        "conditions, functions and imported files. Under a package that is not known, the finding is a warning."
    ),
    sources=(TYPST_BEHAVIOUR,),
    severity="error",
    formats=("typst",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("label",)),
    examples=(
        Example("= Clay <soil>\nIt swells.\n= Sand <⟦soil⟧>\nSee @soil.", format="typst"),
        Example("Clay swells. <aside>\n\nSand drains. <aside>", format="typst"),
    ),
)
