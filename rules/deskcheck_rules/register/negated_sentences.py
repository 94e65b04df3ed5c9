from deskcheck.model import Example, OnManuscript, Rule, say
from deskcheck_rules.register.bands import BAND_OPTIONS, BODY_NOTE, WITH_A_BAND, Measure, example_config
from deskcheck_rules.register.counters import negated_sentences
from deskcheck_rules.sources import PAPERLINT

MEASURE = Measure(
    rule_id="tex/negated-sentences",
    name=say("Negated sentences", "否定文"),
    counter=negated_sentences,
    recorded_as="negated_sentences",
    of_sentences=True,
    if_above=say(
        "Say what is so, where you now say what is not.",
        "そうでないことを述べている箇所では、実際にどうなのかを述べてください。",
    ),
    if_below=say("Check that the paper states its limits.", "研究の限界を述べているか、確かめてください。"),
)
_CONFIG = example_config(MEASURE.rule_id)

RULE = Rule(
    id=MEASURE.rule_id,
    summary="The share of sentences with a negation is outside the band of accepted papers.",
    why=(
        "A paper that mostly says what is not so leaves the reader to work out what is. Counted: *not*, *no*, "
        "*none*, *never*, *cannot*, *neither*, *nor*, *without*, *unable*, *fail to* and *n't*."
    ),
    how_to_fix="Turn a negation into the statement that it implies.",
    leaves_alone=f"Negation by a prefix or a synonym, such as *unsafe* and *ignores*. {BODY_NOTE}",
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`. "
    "It takes its [band](../../register.md) from anchors that count sentences.",
    options=BAND_OPTIONS,
    checks=(OnManuscript(MEASURE.judge),),
    trigger=WITH_A_BAND,
    offers=(MEASURE.offer,),
    examples=(
        Example("⟦The⟧ probe has no battery. It doesn't store data. It never sleeps.", config=_CONFIG),
        Example(
            "The probe is small. It runs on light. It has no battery. It wakes at dawn. It reads the air. "
            "It sends each reading. It sleeps at dusk.",
            config=_CONFIG,
        ),
    ),
)
