from deskcheck.model import Example, Rule, say
from deskcheck_rules.sources import NO_SILENT_FAILURE

INVALID_CONFIG = Rule(
    id="invalid-config",
    summary=say(
        "A setting in `deskcheck.toml`, `paperlint.json` or `chaff.yaml`, or a baseline, cannot be applied.",
        "`deskcheck.toml`、`paperlint.json`、`chaff.yaml` の設定、またはベースラインを適用できません。",
    ),
    why=say(
        "A misspelt setting does nothing, while its author believes that it is in force.",
        "つづりを誤った設定は、有効なつもりでいても働きません。",
    ),
    how_to_fix=say(
        "Take the name that the message suggests, or remove the line. The rest of the file still applies. "
        "If the file cannot be parsed, none of it does: the server keeps the last settings that it could "
        "read, and `deskcheck lint` uses the defaults.",
        "メッセージが示す名前に直すか、その行を削除してください。残りの設定は適用されます。"
        "構文を解析できないファイルは全体が無効になり、サーバーは最後に読めた設定を、"
        "`deskcheck lint` は既定値を使います。",
    ),
    leaves_alone=(
        "Comments, and globs that match no file. In `paperlint.json`, the keys that are not about linting, and "
        "ids of rules that deskcheck lacks, which are listed as skipped, like the keys and ids of `chaff.yaml` "
        "that it lacks. `pdf/profile` reports on presets."
    ),
    sources=(NO_SILENT_FAILURE,),
    examples=(
        Example('genre = ⟦"academic/papr"⟧\n', format="config"),
        Example('[rules]\n⟦doubled-wrod⟧ = "off"\n', format="config"),
        Example('genre = "academic/paper"\n\n[rules]\ndoubled-word = "off"\n', format="config"),
    ),
    checks=(),
    severity="error",
    formats=("config",),
    languages=("en", "ja", "other"),
)
