from deskcheck.model import Example, Grammar, Rule, say
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.second_readings import unless_a_term
from deskcheck_rules.sources import HUDDLESTON_PULLUM_2002

RULE = Rule(
    id="verb-form",
    summary="A verb or an adverb is in a form that its place does not allow.",
    why="An ending is easily dropped or left over in rewriting, and a spelling checker passes the rest.",
    how_to_fix="Take the suggested form, or put back the word that is missing before it.",
    leaves_alone=(
        "Words that may as well be nouns or adjectives there (*it can be work*), and *all it does is wait*. "
        "Unless the rule is asked for, some bare verbs after a preposition, which may open a set phrase."
    ),
    sources=(HUDDLESTON_PULLUM_2002,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    gives_way_to=("doubled-word", "homophone-slip", "agreement-slip", "wrong-word"),
    checks=(
        unless_a_term(
            flag_slips(
                Grammar(__file__), say("“{}” has the wrong form here", "「{}」は、ここでは形が誤っています")
            )
        ),
    ),
    examples=(
        Example("The probe can ⟦be use⟧ in deep water, as ⟦show⟧ in the figure."),
        Example("We need ⟦to creates⟧ a copy before we can ⟦setup⟧ the pump."),
        Example("It can be work for a year. All that it does is wait for a key."),
    ),
)
