from deskcheck.model import Rule, say
from deskcheck_rules.sources import NO_SILENT_FAILURE

UNREADABLE_FILE = Rule(
    id="unreadable-file",
    summary=say(
        "A file that could not be read, and so was not checked.",
        "読み込めなかったため、検査していないファイルです。",
    ),
    why=say(
        "Without this finding, a file that nobody checked would look like a clean one.",
        "この指摘がないと、未検査のファイルが問題のないファイルに見えてしまいます。",
    ),
    how_to_fix=say(
        "Mend the cause that the message names: the file's permissions, a broken link, its size, or content "
        "that is not text. If it is not meant to be checked, list it under `exclude` in `deskcheck.toml`.",
        "メッセージが示す原因（権限、リンク切れ、サイズ、テキストでない内容）を解消してください。"
        "検査が不要なファイルは、`deskcheck.toml` の `exclude` に加えてください。",
    ),
    leaves_alone=(
        "Text in UTF-8, UTF-16, UTF-32, Windows-1252, Latin-1, Shift_JIS, EUC-JP or ISO-2022-JP, "
        "with any line ends."
    ),
    sources=(NO_SILENT_FAILURE,),
    examples=(),
    checks=(),
    severity="error",
    formats=("latex", "markdown", "text", "bibtex", "config"),
    languages=("en", "ja", "other"),
)
