from deskcheck.model import Example, Grammar, Rule, say
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.second_readings import unless_a_term
from deskcheck_rules.sources import HUDDLESTON_PULLUM_2002

RULE = Rule(
    id="wrong-word",
    summary="A real word stands for another that is typed almost alike.",
    why="Both are words, so a spelling checker passes the wrong one.",
    how_to_fix="Write the word that was meant.",
    leaves_alone="Places where the word as it stands makes a sentence (*these rods form the frame*).",
    sources=(HUDDLESTON_PULLUM_2002,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    gives_way_to=("doubled-word", "homophone-slip", "known-misspelling", "article-sound"),
    checks=(
        unless_a_term(
            flag_slips(Grammar(__file__), say("“{}” does not fit here", "「{}」はここに合いません"))
        ),
    ),
    examples=(
        Example("The samples were taken ⟦form⟧ the shelf, and it needs more ⟦that⟧ one pass."),
        Example("It holds one ⟦of⟧ more alerts. ⟦It⟧ you want more, ask."),
        Example("These rods form the frame, and one of the two moves in and out."),
        Example("We traced the rise of *not* in these letters.", format="markdown"),
        Example("In this grammar, *the* is a determiner.", format="markdown"),
    ),
)
