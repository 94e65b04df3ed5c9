from deskcheck.model import Example, Grammar, Rule, say
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.own_ways import Slip, Way, as_word, unless_own_way
from deskcheck_rules.sources import HUDDLESTON_PULLUM_2002


def _way(slip: Slip) -> Way | None:
    """Formal writing has "in such case". Other missing articles are mended however many there are."""
    if not slip.before.lower().endswith("such "):
        return None
    return Way(as_word(f"such {slip.text}"), as_word(f"such a {slip.text}"))


RULE = Rule(
    id="article-slip",
    summary="An article is missing, or stands before a noun that takes none.",
    why=(
        "A reader stumbles on phrases like *such problem* or *an advice*. Articles are hard for those whose "
        "first language has none."
    ),
    how_to_fix="Insert or delete the article.",
    leaves_alone=(
        "Headings and table cells, and all places where the choice depends on the meaning. *A* for *an* is "
        "for `article-sound`. Unless the rule is asked for, items of a list that are no sentence or that"
        " describe a link."
        " By default also: a phrase such as *in such case* that the manuscript or the site has often, in"
        " several files."
    ),
    sources=(HUDDLESTON_PULLUM_2002,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    gives_way_to=(
        "doubled-word",
        "homophone-slip",
        "agreement-slip",
        "wrong-word",
        "extra-word",
        "article-sound",
    ),
    checks=(
        unless_own_way(
            flag_slips(
                Grammar(__file__),
                say("The article is amiss at “{}”", "「{}」の冠詞が正しくありません"),
                only_in_sentences=True,
            ),
            _way,
        ),
    ),
    examples=(
        Example("Such ⟦problem⟧ arises at ⟦same⟧ speed, and we have ⟦an⟧ evidence for it."),
        Example("No such problem arises."),
    ),
)
