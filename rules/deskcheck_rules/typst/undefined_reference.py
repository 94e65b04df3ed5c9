from collections.abc import Iterator

from deskcheck.model import (
    BibliographyFact,
    CannotCheck,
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
    did_you_mean,
    facts,
    nearest_name,
    require_root,
    say,
)
from deskcheck_rules.tex.bulk import fail_in_bulk
from deskcheck_rules.tex.wholeness import cannot_read
from deskcheck_rules.typst.label_makers import LabelMakers
from deskcheck_rules.typst.sources import TYPST_BEHAVIOUR

_BY_CODE = say(
    "code or a package may make the labels that some references lack",
    "見つからないラベルは、コードやパッケージが作っている可能性があります",
)
_COMPUTED_FILE = say(
    "code computes the name of the bibliography",
    "文献リストの名前が、コードで作られています",
)
_MOST_COMPARED = 50


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    labels = {seen.value.name for seen in manuscript.read(facts(LabelFact))}
    uses = [seen for seen in manuscript.read(facts(RefFact, CiteFact)) if seen.value.name != "*"]
    databases = manuscript.databases

    def is_defined(use: RefFact | CiteFact) -> bool:
        if use.command != "cite" and use.name in labels:
            return True
        return use.command != "link" and use.name in databases.spellings(use.name)

    if not (undefined := [seen for seen in uses if not is_defined(seen.value)]):
        return
    makers = LabelMakers(manuscript, labels)
    if not (undefined := [seen for seen in undefined if not makers.may_supply(seen.value.name)]):
        return
    _require_all_read(manuscript, makers)
    keys = list(dict.fromkeys(seen.value.name for seen in undefined))
    choices = sorted(labels)
    meant = {
        key: nearest_name(key, choices, slips=max(1, len(key) // 4)) or databases.nearest(key)
        for key in keys[:_MOST_COMPARED]
    }
    is_bulk = fail_in_bulk(set(keys), {seen.value.name for seen in uses})
    may_be_made = makers.has_own_code or makers.has_packages
    if may_be_made and is_bulk:
        raise CannotCheck(_BY_CODE)
    is_in_doubt = False
    for seen in undefined:
        use, other = seen.value, meant.get(seen.value.name)
        is_sure = not (use.is_conditional or (may_be_made and use.command != "cite"))
        # A template's function may ask for a label that only some documents have.
        if use.is_conditional and not other and use.command != "@":
            continue
        if makers.has_own_code and not (is_sure or other):
            is_in_doubt = True
        else:
            yield _verdict(seen, other if other != use.name else None)._replace(
                at_most="error" if is_sure else "warning"
            )
    if is_in_doubt:
        raise CannotCheck(_BY_CODE)


def _require_all_read(manuscript: Manuscript, makers: LabelMakers) -> None:
    require_root(manuscript)
    databases = manuscript.databases
    if unread := [*manuscript.unread, *databases.missing, *(path.name for path in databases.unreadable)]:
        raise cannot_read(unread)
    if "bibliography" in makers.computed and not manuscript.read(facts(BibliographyFact)):
        raise CannotCheck(_COMPUTED_FILE)


def _verdict(seen: Seen[RefFact | CiteFact], meant: str | None) -> Verdict:
    key = seen.value.name
    if seen.value.command == "cite":
        message = say(f"The bibliography has no entry “{key}”.", f"文献「{key}」がありません。")
    elif seen.value.command == "link":
        message = say(f"There is no label “{key}”.", f"ラベル「{key}」がありません。")
    else:
        message = say(
            f"“{key}” is neither a label nor an entry of the bibliography.",
            f"「{key}」というラベルも文献もありません。",
        )
    return Verdict(seen, did_you_mean(message, meant), suggestions=(meant,) if meant else (), raw=True)


_NUMBERED = '#set heading(numbering: "1.")\n= Soil <soil>\n'

RULE = Rule(
    id="typst/undefined-reference",
    summary=say(
        "A reference or a citation names neither a label nor an entry.",
        "参照や引用のキーが、ラベルにも文献にもありません。",
    ),
    why=say("Typst stops, and makes no PDF.", "Typst がエラーで止まり、PDF が作られません。"),
    how_to_fix=say(
        "Correct the key, or add the label or the entry. For an at sign that is only text, write `\\@`.",
        "キーを直すか、ラベルや文献を追加してください。文字としてのアットマークは `\\@` と書きます。",
    ),
    leaves_alone=(
        "Keys that code or a package may make into labels, such as those of a glossary. Under a package that is not "
        "known, and in code that may not run, the finding is a warning. Where the manuscript's own code makes labels "
        "or prints references, only a near miss is reported. "
        "Nothing is judged while a part or a database cannot be read."
    ),
    sources=(TYPST_BEHAVIOUR,),
    severity="error",
    formats=("typst",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("ref", "cite")),
    examples=(
        Example(_NUMBERED + "We dig in @⟦soyl⟧.", format="typst"),
        Example(
            'Clay swells @ito, and sand drains @⟦roy⟧.\n#bibliography("works.yml")',
            format="typst",
            files={"works.yml": "ito:\n  type: book\n  title: Soil\n"},
        ),
        Example(_NUMBERED + "We dig in @soil.", format="typst"),
        Example(
            '#import "@preview/glossarium:0.5.4": *\n#register-glossary(((key: "ph", short: "pH"),))\nThe @ph is low.',
            format="typst",
        ),
    ),
)
