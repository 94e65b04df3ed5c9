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
from deskcheck_rules.register.counters import contrast_frames
from deskcheck_rules.sources import PAPERLINT

MEASURE = Measure(
    rule_id="tex/contrast-frames",
    name=say("Contrast frames", "対比の構文"),
    counter=contrast_frames,
    recorded_as="contrast_frames",
    if_above=say(
        "Say what holds and why, and leave out what does not.",
        "成り立つこととその理由を述べ、成り立たないことは省いてください。",
    ),
    if_below=say(
        "Where a reader would assume an alternative, rule it out.",
        "読者が別の選択肢を想定しそうな箇所では、それを否定してください。",
    ),
    at_each=say(
        "A contrast frame, one of too many in this paper: “{}”. Say what holds, and why.",
        "この論文には対比の構文が多すぎます（「{}」）。成り立つことと、その理由を述べてください。",
    ),
)
_CONFIG = example_config(MEASURE.rule_id)

RULE = Rule(
    id=MEASURE.rule_id,
    summary="The body sets claims against rejected alternatives more, or less, than accepted papers do.",
    why=(
        "Used on every page, *X, not Y* stands in for an argument, and reviewers find the paper informal. "
        "Also counted: *X, and not Y*, *X, but not Y*, *not X but Y*, *rather than*, *instead of* and "
        "*as opposed to*. Above the band, the start of the body and each frame are reported; below it, the start."
    ),
    how_to_fix=(
        "State the claim with its reason. Keep a frame where a reader would otherwise assume the alternative. "
        "Trading one form for another does not lower the count."
    ),
    leaves_alone=(
        "*Not only … but also*; a negated clause before *, but*; *, not yet*, *, not necessarily* and their like; "
        f"*without* and *unlike*; a contrast that spans two sentences. {BODY_NOTE}"
    ),
    sources=(PAPERLINT,),
    severity="warning",
    except_in=NOT_PAPERS,
    default_note=BAND_NOTE,
    options=BAND_OPTIONS,
    checks=(OnManuscript(MEASURE.judge),),
    trigger=WITH_A_BAND,
    offers=(MEASURE.offer,),
    examples=(
        Example("⟦The⟧ probe reads the air⟦, not⟧ the soil. It polls ⟦rather than⟧ waits.", config=_CONFIG),
        Example(
            "The probe is not only small but also cheap. It is calibrated, not yet sealed.", config=_CONFIG
        ),
        Example("Because the probe hangs above the ground, it reads the air.", config=_CONFIG),
    ),
)
