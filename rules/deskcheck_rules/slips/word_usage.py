from deskcheck.model import Example, Grammar, Rule, say
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.sources import HUDDLESTON_PULLUM_2002

RULE = Rule(
    id="word-usage",
    summary="A word is used as it would be in another language.",
    why="Reviewers notice expressions like *allows to* and *informations* at once, and may hold them against you.",
    how_to_fix="Take the suggested wording.",
    leaves_alone="The passive (*we are allowed to stop*), and *researches* as a verb.",
    sources=(HUDDLESTON_PULLUM_2002,),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    gives_way_to=(
        "doubled-word",
        "nonstandard-word",
        "homophone-slip",
        "agreement-slip",
        "wrong-word",
        "verb-form",
    ),
    checks=(
        flag_slips(
            Grammar(__file__),
            say("English does not use “{}” in this way", "英語では「{}」をこのようには使いません"),
        ),
    ),
    examples=(
        Example("This design ⟦allows⟧ to reuse the index."),
        Example("We discuss ⟦about⟧ the ⟦informations⟧ in the header."),
        Example("We are allowed to stop while she researches tides."),
        Example("Never write *informations* or *allows to* in a paper.", format="markdown"),
        Example("The header holds *useful ⟦informations⟧* for routing.", format="markdown"),
        Example("This allows \\citet{ito} to date the rock.", format="latex"),
    ),
)
