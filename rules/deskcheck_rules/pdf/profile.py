from deskcheck.model import Example, Rule, say
from deskcheck_rules.sources import PAPERLINT

PROFILE = Rule(
    id="pdf/profile",
    summary=say(
        "A venue preset that cannot be applied, or a kind of paper that it does not have.",
        "投稿先のプリセットを適用できないか、プリセットにない論文種別が指定されています。",
    ),
    why=say(
        "The venue's checks come from its preset, and the page limit from the kind.",
        "投稿先ごとの検査はプリセットで、ページ数の上限は論文種別で決まります。",
    ),
    how_to_fix=say(
        "Take the name that the message suggests. `deskcheck presets` lists the venues, and "
        "`deskcheck presets ID` the kinds of one. A mistake in your own preset is reported in that file, "
        "and the rest of the preset still applies.",
        "メッセージが示す名前に直してください。投稿先の一覧は `deskcheck presets` で、"
        "論文種別は `deskcheck presets ID` で確認できます。"
        "自作のプリセットの誤りはそのファイルに表示され、残りの設定は適用されます。",
    ),
    leaves_alone="A project that names no venue, and a missing `kind` where the preset has only one.",
    sources=(PAPERLINT,),
    examples=(
        Example('venue = ⟦"aidc-2062"⟧\nkind = "regular"\n', format="config"),
        Example('venue = "aidc-2026"\nkind = ⟦"long"⟧\n', format="config"),
        Example('venue = ⟦"aidc-2026"⟧\n', format="config", note="It has two kinds, with different limits."),
        Example(
            'venue = "./workshop.jsonc"\n',
            format="config",
            files={"workshop.jsonc": '{ "extends": "ieee-conference", "format": { ⟦"colums"⟧: 1 } }\n'},
        ),
        Example('venue = "aidc-2026"\nkind = "short"\n', format="config"),
        Example('venue = "ieee-conference"\n', format="config", note="A family has no kinds."),
    ),
    checks=(),
    severity="error",
    formats=("config",),
    languages=("en", "ja", "other"),
)
