from deskcheck.model import Example, Grammar, Rule, say
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.second_readings import unless_a_term
from deskcheck_rules.sources import HUDDLESTON_PULLUM_2002

RULE = Rule(
    id="missing-word",
    summary="A small word, such as *to*, *be* or *of*, is missing.",
    why="The writer knows what the sentence says, and reads the word in where it is not.",
    how_to_fix="Insert the word.",
    leaves_alone=(
        "Headings and table cells, and *need* as an auxiliary (*it need not be so*). "
        "Unless the rule is asked for, items of a list that are no sentence, and *rather* after a noun."
    ),
    sources=(HUDDLESTON_PULLUM_2002,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    gives_way_to=("doubled-word", "homophone-slip", "agreement-slip", "wrong-word", "verb-form"),
    checks=(
        unless_a_term(
            flag_slips(
                Grammar(__file__),
                say("A word seems to be missing in “{}”", "「{}」には語が抜けているようです"),
                only_in_sentences=True,
            )
        ),
    ),
    examples=(
        Example("We ⟦need be⟧ careful, as the cost ⟦depends the⟧ size."),
        Example("It need not be so. The tools that we need include a pump."),
    ),
)
