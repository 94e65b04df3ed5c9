from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Manuscript,
    OffersSenses,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    say,
)
from deskcheck_rules.sources import GRASSHOFF
from deskcheck_rules.term.senses import own_uses, terms_in
from deskcheck_rules.term.shared import EXAMPLE_GLOSSARY


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen, (use, term, in_force, is_synonym) in own_uses(manuscript, context.settings):
        # "forced" is not the noun that the glossary defines.
        if in_force or is_synonym or use.ending in ("ed", "ing"):
            continue
        scopes = "; ".join(sense.scope or sense.id for sense in term.senses)
        yield Verdict(
            seen,
            say(
                f"No sense of “{term.name}” applies here. The glossary has it for: {scopes}.",
                f"「{term.name}」の語義は、どれもここには当てはまりません。用語集での適用範囲: {scopes}。",
            ),
        )


RULE = Rule(
    id="term/out-of-scope",
    summary=say(
        "A term of the glossary is used where none of its senses applies.",
        "用語集の用語が、どの語義も当てはまらない箇所で使われています。",
    ),
    why=say(
        "The reader cannot tell which meaning is meant, and may carry one author's into another's time.",
        "どの意味なのかが読者に分からず、別の著者や時代の意味で読まれるおそれがあります。",
    ),
    how_to_fix=say(
        "Name the author, the work or a year, or choose another word. If the use is right, add a sense for it.",
        "著者、著作、年のいずれかを示すか、別の語にしてください。正しい用法なら、語義を追加してください。",
    ),
    leaves_alone=(
        "Everything, until there is a `[[term]]`. A term that has a sense without a scope, forms in -ed and "
        "-ing, quotations, code and `names`."
    ),
    sources=(GRASSHOFF,),
    severity="warning",
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("glossary",)),
    offers=(OffersSenses(terms_in),),
    examples=(
        Example("For Aristotle, a ⟦force⟧ needs contact.", config=EXAMPLE_GLOSSARY),
        Example("For Kepler, a force spreads from the Sun.", config=EXAMPLE_GLOSSARY),
        Example("By 1609 the force had a seat.", config=EXAMPLE_GLOSSARY),
        Example("We were forced to drop the word “force”.", config=EXAMPLE_GLOSSARY),
        Example(
            "アリストテレスの⟦慣性⟧を論じる。",
            config='[[term]]\nname = "慣性"\n[[term.sense]]\ndefinition = "静止しようとする性質。"\n'
            'scope = { author = "ケプラー" }\n',
        ),
    ),
)
