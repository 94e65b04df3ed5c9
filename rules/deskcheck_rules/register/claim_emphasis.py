from deskcheck.model import Example, OnManuscript, Rule, say
from deskcheck_rules.register.bands import (
    BAND_NOTE,
    BAND_OPTIONS,
    BODY_NOTE,
    NOT_PAPERS,
    WITH_A_BAND,
    Measure,
    example_config,
)
from deskcheck_rules.register.counters import bold_claims
from deskcheck_rules.sources import PAPERLINT

MEASURE = Measure(
    rule_id="tex/claim-emphasis",
    name=say("Claims in bold", "太字の主張"),
    counter=bold_claims,
    recorded_as="claim_emphasis",
    if_above=say(
        "Let the sentences or a table carry the results.", "結果は、文そのものか表で伝えてください。"
    ),
    if_below=say(
        "The main results may be harder to spot than its readers expect.",
        "主な結果が、読者の期待より見つけにくいかもしれません。",
    ),
    at_each=say(
        "A claim in bold, one of too many in this paper: “{}”. Set it in plain type.",
        "この論文には太字の主張が多すぎます。「{}」は通常の書体にしてください。",
    ),
)
_CONFIG = example_config(MEASURE.rule_id)

RULE = Rule(
    id=MEASURE.rule_id,
    summary="The body sets claims in bold more, or less, than accepted papers do.",
    why=(
        "Results in bold read like advertising. A claim is a bold phrase inside a sentence that has a digit, or "
        "six words or more. Above the band, the start of the body and each claim are reported; below it, the start."
    ),
    how_to_fix="Remove the bold, or move the figure to a table. Keep bold for a new term and for a label.",
    leaves_alone=f"Short terms, italics, and bold that opens a paragraph, an item or a line. {BODY_NOTE}",
    sources=(PAPERLINT,),
    severity="warning",
    except_in=NOT_PAPERS,
    default_note=BAND_NOTE,
    options=BAND_OPTIONS,
    checks=(OnManuscript(MEASURE.judge),),
    trigger=WITH_A_BAND,
    offers=(MEASURE.offer,),
    examples=(
        Example("⟦We⟧ see that \\textbf{⟦the probe drifts by 4 degrees⟧}.", format="latex", config=_CONFIG),
        Example("⟦We⟧ see that **⟦no probe lasts through the winter⟧**.", format="markdown", config=_CONFIG),
        Example(
            "\\textbf{Trial 2.} We call the slow error \\textbf{sensor drift}.",
            format="latex",
            config=_CONFIG,
        ),
    ),
)
