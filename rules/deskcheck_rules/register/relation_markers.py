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
from deskcheck_rules.register.counters import relation_markers
from deskcheck_rules.sources import PAPERLINT

MEASURE = Measure(
    rule_id="tex/relation-markers",
    name=say("Relation markers", "関係を示す語"),
    counter=relation_markers,
    recorded_as="relation_markers",
    if_above=say(
        "Drop those that name a relation which is plain already.",
        "すでに明らかな関係を示しているものは、削除してください。",
    ),
    if_below=say(
        "Say how each claim bears on the last: “because”, “therefore”, “however”, “for example”.",
        "各主張が前の主張とどう関わるかを、"
        "「because」「therefore」「however」「for example」などで示してください。",
    ),
)
_CONFIG = example_config(MEASURE.rule_id)

RULE = Rule(
    id=MEASURE.rule_id,
    summary="The body names how its sentences relate less, or far more, than accepted papers do.",
    why=(
        "Without words such as *because*, *therefore*, *however* and *for example*, a reader has to guess "
        "whether a sentence is a cause, a result, a limit or an instance. It is reported once, at the body's start."
    ),
    how_to_fix="Where two claims stand side by side, add the word that says how they are related.",
    leaves_alone=f"Whether a marker is the right one, and other links, such as *so that*. {BODY_NOTE}",
    sources=(PAPERLINT,),
    severity="warning",
    except_in=NOT_PAPERS,
    default_note=BAND_NOTE,
    options=BAND_OPTIONS,
    checks=(OnManuscript(MEASURE.judge),),
    trigger=WITH_A_BAND,
    offers=(MEASURE.offer,),
    examples=(
        Example("⟦The⟧ probes hang in the sun. Their readings run high. We shade them.", config=_CONFIG),
        Example(
            "We placed forty probes along the northern ridge in May and read each of them once an hour until "
            "the first snow. Every probe hung from a wooden post at the height of a walker's shoulder, and sent "
            "its readings by radio to a hut in the valley. Because the posts stood in the open, the readings "
            "ran high on clear afternoons. We built a small roof for each post in July and kept the earlier "
            "readings apart from the later ones in all that follows. The roofs lasted until the end of the "
            "season, and the gap between clear and cloudy days closed within a week.",
            config=_CONFIG,
        ),
    ),
)
