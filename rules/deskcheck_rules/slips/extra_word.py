from deskcheck.model import Example, Grammar, Rule, say
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.second_readings import unless_a_term
from deskcheck_rules.sources import HUDDLESTON_PULLUM_2002

RULE = Rule(
    id="extra-word",
    summary="A small word is left over from an earlier wording.",
    why="Rewriting half a phrase often leaves a word of the old one behind.",
    how_to_fix="Delete the word that does not belong.",
    leaves_alone=(
        "Two verbs that belong to two clauses (*what it is depends on the size*). A word typed twice is for "
        "`doubled-word`. Unless the rule is asked for, *to* after a pronoun and a modal (*as you would to open it*)."
    ),
    sources=(HUDDLESTON_PULLUM_2002,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    gives_way_to=("doubled-word", "homophone-slip", "agreement-slip", "wrong-word", "verb-form"),
    checks=(
        unless_a_term(
            flag_slips(
                Grammar(__file__),
                say("“{}” seems to have a word too many", "「{}」には余分な語があるようです"),
            )
        ),
    ),
    examples=(
        Example("This ⟦is produces⟧ a list that has ⟦been already been⟧ sorted."),
        Example("What it is depends on the size."),
    ),
)
