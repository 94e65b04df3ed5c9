"""A suppression comment that cannot work as written. The engine finds these."""

from deskcheck.model import Example, Rule, Source, say

INVALID_SUPPRESSION = Rule(
    id="invalid-suppression",
    summary=say(
        "A suppression comment has a misspelt directive or rule, or lacks its partner.",
        "抑制コメントの指示やルール名が誤っているか、対になるコメントがありません。",
    ),
    why=say(
        "The comment silences nothing, although it looks as if it did.",
        "指摘を抑制しているように見えて、実際には何も抑制していません。",
    ),
    how_to_fix=say(
        "Use the suggested name; `deskcheck rules` lists them all. Put `--` before a reason. "
        "Close each `stet-begin` with `stet-end`.",
        "提案された名前に直してください。ルールの一覧は `deskcheck rules` で確認できます。"
        "理由の前には `--` を置き、`stet-begin` は `stet-end` で閉じてください。",
    ),
    leaves_alone=(
        "Unknown rules in `eslint-` and `stet` comments, which may be another tool's, "
        "unless they are within a slip of one of ours."
    ),
    sources=(Source("A convention of this project", "Nothing that an author wrote is ignored in silence."),),
    examples=(
        Example("% deskcheck-disable-next-line ⟦doubled-words⟧\nThe valve is shut.\n", format="latex"),
        Example(
            "<!-- ⟦deskcheck-disable-nextline⟧ doubled-word -->\nThe valve is shut.\n", format="markdown"
        ),
        Example("<!-- eslint-disable-next-line no-console -->\nThe valve is shut.\n", format="markdown"),
    ),
    checks=(),
    severity="warning",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
)
