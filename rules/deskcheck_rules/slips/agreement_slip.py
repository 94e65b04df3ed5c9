from deskcheck.model import Example, Grammar, OnBlock, Rule, say
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.second_readings import unless_a_term
from deskcheck_rules.slips import agreement_slip_in_chaff
from deskcheck_rules.sources import CHAFF

RULE = Rule(
    id="agreement-slip",
    summary="Neighbouring words disagree in number or form.",
    why="Changing one word of a phrase often leaves its neighbour in the old form.",
    how_to_fix="Change whichever of the two is wrong. The fixes are suggestions, as only you know which.",
    leaves_alone=(
        "A verb far from its subject, nouns of either number (*data*, *series*, *team*), plurals that "
        "describe another noun (*a systems approach*), questions and subjunctives. Unless the rule is asked "
        "for, what may be a compound noun, as in *the two objective case*. With a `chaff.yaml`, it also "
        "reports a possessive as a subject, and *the some*."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    checks=(
        unless_a_term(
            flag_slips(
                Grammar(__file__), say("The words of “{}” do not agree", "「{}」の語の形が一致していません")
            )
        ),
        OnBlock(agreement_slip_in_chaff.check),
    ),
    examples=(
        Example("We fixed ⟦a problems⟧ in ⟦these module⟧."),
        Example("⟦The results shows⟧ that ⟦it have⟧ a leak."),
        Example("⟦There is⟧ many reasons why it ⟦can fails⟧."),
        Example("⟦The issues is⟧ old. ⟦The user use⟧ the key. ⟦These modern mode⟧ is slow."),
        Example(
            "This results in a systems approach. These work well, and each of these is a means to an end."
        ),
        Example("Does it have a lid? If it were shut, the size of the files is the limit."),
        Example("Water erosion is called WE here. WE is slow, and IT are the people to ask."),
        Example("We use a priori methods in the first step."),
        Example("This shows that the ansätze equally capture the tide."),
        Example("⟦Your⟧ can open it, but note ⟦the some⟧ valves stick.", files=WITH_CHAFF),
    ),
)
