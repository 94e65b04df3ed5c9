from collections.abc import Iterator

from deskcheck.model import Context, Example, Manuscript, OnManuscript, Rule, Trigger, Verdict, say
from deskcheck_rules.sources import GRASSHOFF
from deskcheck_rules.term.senses import own_uses
from deskcheck_rules.term.shared import EXAMPLE_GLOSSARY, in_its_place


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen, (use, term, in_force, is_synonym) in own_uses(manuscript, context.settings):
        if not (is_synonym and in_force):
            continue
        if not all(use.listed in map(str.lower, sense.forbidden) for sense in in_force):
            continue
        sense = in_force[0]
        word = sense.replacement if sense.obsolete and sense.replacement else term.name
        form, fits = in_its_place(use, word)
        scope = f" ({sense.scope})" if sense.scope else ""
        yield Verdict(
            seen,
            say(
                f"The glossary has “{word}” here{scope}, not “{use.written}”.",
                f"用語集では、ここ{scope}は「{use.written}」ではなく「{word}」と書きます。",
            ),
            fix=form if fits else None,
            suggestions=(form,) if form and not fits else (),
        )


RULE = Rule(
    id="term/forbidden-synonym",
    summary=say(
        "A word that the sense in force forbids in place of its term.",
        "ここで有効な語義が、用語の言い換えとして禁じている語です。",
    ),
    why=say(
        "A near synonym brings a meaning of its own, often that of a later time.",
        "似た語には別の意味があり、後の時代の概念を持ち込むこともあります。",
    ),
    how_to_fix=say(
        "Write the glossary's term. `--fix` does so, unless the word is inflected or *a* or *an* would change.",
        "用語集の用語に直してください。語形が変わらない箇所は `--fix` で直せます。",
    ),
    leaves_alone=(
        "Places where that sense is not in force, or where the text leaves open another that allows the word. "
        "Quotations, code, `names`, and a word inside a longer term."
    ),
    sources=(GRASSHOFF,),
    severity="warning",
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("glossary",)),
    examples=(
        Example(
            "Kepler puts the ⟦energy⟧ in the Sun.",
            fixed="Kepler puts the force in the Sun.",
            config=EXAMPLE_GLOSSARY,
        ),
        Example("Kepler posits an ⟦energy⟧ in the Sun.", config=EXAMPLE_GLOSSARY),
        Example("Joule measured energy. He never wrote “energy” for it.", config=EXAMPLE_GLOSSARY),
        Example(
            "この⟦惰性⟧を測る。",
            fixed="この慣性を測る。",
            config='[[term]]\nname = "慣性"\n[[term.sense]]\ndefinition = "運動を保つ性質。"\nforbidden = ["惰性"]\n',
        ),
    ),
)
