from deskcheck.model import Example, Rule, Source, say

NEW_VIOLATION = Rule(
    id="guard/new-violation",
    summary=say(
        "A rewording brought in a finding that the old text did not have.",
        "書き換えによって、元の文章にはなかった指摘が生じています。",
    ),
    why=say(
        "A revision should leave a text no worse by the rules in force, house rules included. Among a "
        "manuscript's older findings, a new one is easily missed.",
        "書き換えのあとも、ハウスルールを含む有効なルールを守っている必要があります。"
        "新しい指摘は、以前からある指摘に紛れがちです。",
    ),
    how_to_fix=say(
        "Mend what the named rule reports, or go back to the old wording.",
        "示されたルールの指摘を直すか、元の表現に戻してください。",
    ),
    leaves_alone=(
        "Findings that the old text had too, also where their paragraph has moved, and findings about the PDF. "
        "A new hint, info or breach of an advisory house rule keeps its own severity. "
        "Only `deskcheck guard` and a pinned text run this rule."
    ),
    sources=(Source("A convention of this project", "A revision brings in no finding."),),
    examples=(
        Example("The probe was moved ⟦to to⟧ the rim.", before="We moved the probe to the rim."),
        Example(
            "The probe was moved to to the rim.",
            before="We moved the probe to to the rim.",
            note="The slip was there before.",
        ),
    ),
    checks=(),
    severity="error",
    languages=("en", "ja", "other"),
)
