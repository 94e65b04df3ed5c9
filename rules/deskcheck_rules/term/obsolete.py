from collections.abc import Iterator

from deskcheck.model import Context, Example, Manuscript, OnManuscript, Rule, Trigger, Verdict, say
from deskcheck_rules.sources import GRASSHOFF
from deskcheck_rules.term.senses import own_uses
from deskcheck_rules.term.shared import in_its_place


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen, (use, term, in_force, is_synonym) in own_uses(manuscript, context.settings):
        if is_synonym or not in_force or not all(sense.obsolete for sense in in_force):
            continue
        word = in_force[0].replacement
        form = in_its_place(use, word)[0] if word else None
        yield Verdict(
            seen,
            say(
                f"The glossary marks this sense of “{term.name}” as obsolete."
                + f" Write “{word}”." * bool(word),
                f"「{term.name}」のこの語義は、用語集で廃止されています。"
                + f"「{word}」と書いてください。" * bool(word),
            ),
            suggestions=(form,) if form else (),
        )


_CONFIG = """\
[[term]]
name = "caloric"
[[term.sense]]
definition = "Heat."
status = "obsolete"
replacement = "heat"
[[term.sense]]
definition = "A weightless fluid that warms what it enters."
scope = { author = "Lavoisier" }
"""

RULE = Rule(
    id="term/obsolete",
    summary=say(
        "A term is used in a sense that the glossary marks as obsolete.",
        "用語集で廃止された語義で、用語が使われています。",
    ),
    why=say(
        "The project has given up this use, and keeps the entry so that older texts can be read.",
        "このプロジェクトではもう使わない用法です。項目は、古い文書を読むために残されています。",
    ),
    how_to_fix=say(
        "Write the term that replaced it, or put the old one in quotation marks.",
        "後継の用語に直すか、かぎ括弧で囲んでください。",
    ),
    leaves_alone="Places where an active sense is in force. Quotations, code and `names`.",
    sources=(GRASSHOFF,),
    severity="warning",
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("glossary",)),
    examples=(
        Example("The sample loses ⟦caloric⟧ overnight.", config=_CONFIG),
        Example("Lavoisier lists caloric among the elements.", config=_CONFIG),
        Example("Nobody says “caloric” now.", config=_CONFIG),
        Example(
            "試料の⟦熱素⟧を測る。",
            config='[[term]]\nname = "熱素"\n[[term.sense]]\ndefinition = "熱。"\nstatus = "obsolete"\n',
        ),
    ),
)
