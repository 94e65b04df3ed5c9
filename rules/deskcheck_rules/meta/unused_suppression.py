"""A suppression comment that silences nothing. The engine finds these."""

from deskcheck.model import Example, Rule, Source, say

UNUSED_SUPPRESSION = Rule(
    id="unused-suppression",
    summary=say(
        "A comment disables a rule that has nothing to report there.",
        "指摘のない箇所でルールを無効にしているコメントです。",
    ),
    why=say(
        "The text that it excused was mended or moved. Left in place, it will hide the next real slip.",
        "対象の文章は、すでに修正されたか移動しています。コメントを残すと、次の本当の誤りが隠れます。",
    ),
    how_to_fix=say(
        "Remove the comment, or the rule from its list. If the text moved, move the comment with it.",
        "コメントを削除するか、そのルールをコメントから外してください。文章を移動した場合は、"
        "コメントも一緒に移してください。",
    ),
    leaves_alone=(
        "Comments about rules that did not run on the file, because they are off or were not selected, "
        "and other tools' comments that name no rule of ours."
    ),
    sources=(Source("A convention of paperlint", "A directive that silences nothing is reported."),),
    examples=(
        Example("⟦% deskcheck-disable-next-line doubled-word⟧\nThe valve is shut.\n", format="latex"),
        Example(
            "⟦<!-- deskcheck-disable-next-line doubled-word -->⟧\nThe valve is shut.\n", format="markdown"
        ),
        Example(
            "<!-- deskcheck-disable-next-line doubled-word -->\nShut the the valve.\n", format="markdown"
        ),
        Example(
            "<!-- deskcheck-disable-next-line doubled-word -->\nThe valve is shut.\n",
            format="markdown",
            config='[rules]\ndoubled-word = "off"\n',
            note="The rule did not run.",
        ),
    ),
    checks=(),
    severity="warning",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
)
