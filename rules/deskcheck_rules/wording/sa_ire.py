from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    is_own_wording,
    morphemes_in,
    replace,
    say,
)
from deskcheck_rules.sources import CHAFF

_CANDIDATE = LazyPattern("(?<=[かがたなばまらわ])させ")
# Transitive verbs in their own right, whose causative has the さ: 飛ばす, 飛ばさせる.
_TRANSITIVE = (
    *(
        "動か",
        "乾か",
        "沸か",
        "溶か",
        "解か",
        "生か",
        "活か",
        "明か",
        "驚か",
        "脅か",
        "散らか",
        "寝か",
        "欠か",
    ),
    *("浮か", "透か", "抜か", "ごまか", "誤魔化", "甘やか", "冷やか", "どか", "ぼか", "ふか", "おどか"),
    *("うごか", "かわか", "逃が", "転が", "焦が", "剥が", "はが", "さが", "果た", "満た", "みた", "わた"),
    *("飛ば", "とば", "伸ば", "延ば", "のば", "及ば", "滅ば", "こな", "はな", "見な", "みな", "けな"),
    *("済ま", "澄ま", "覚ま", "冷ま", "励ま", "悩ま", "だま", "減ら", "へら", "鳴ら", "慣ら", "なら", "照ら"),
    *("散ら", "漏ら", "洩ら", "暮ら", "揺ら", "荒ら", "垂ら", "凝ら", "蒸ら", "濡ら", "ぬら", "反ら", "逸ら"),
    *("そら", "ずら", "晴ら", "枯ら", "切ら", "巡ら", "めぐら", "膨らま", "もたら", "さら", "ばら"),
    *("交わ", "かわ", "惑わ", "表わ", "現わ", "あらわ", "まわ", "こわ", "遣わ", "煩わ"),
)
# In the humble formula, these stand for 済む and 切る.
_EITHER = ("済ま", "切ら", "抜か", "解か")
_HUMBLE = ("させていただ", "させて頂", "させてもら", "させてくだ", "させて下")


def check(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    if "させ" not in text:
        return
    for match in _CANDIDATE.finditer(text):
        at = match.start()
        # The analysis is 読ま + させ or 読まさ + せ, as the dictionary pleases.
        verb = morphemes_in(block, at - 1, at)[0]
        if not verb.is_a("動詞") or not verb.tags[4].startswith("五段"):
            continue
        stem = text[verb.start : at]
        if stem.endswith(_TRANSITIVE) and not (stem in _EITHER and text.startswith(_HUMBLE, at)):
            continue
        # A verb in kana may be any す verb; the causative of やる is the common exception.
        if verb.end > at and max(stem) <= "ん" and not stem.endswith(("やら", "がんばら", "いただか")):
            continue
        if is_own_wording(block, verb.start, match.end()):
            message = say(
                f"“{stem}させる” has a さ too many; write “{stem}せる”.",
                f"「{stem}させる」はさ入れ言葉です。「{stem}せる」にしてください。",
            )
            fix = replace(at, match.end(), "せ", safe=False, title=say("Delete “さ”", "「さ」を削除する"))
            yield Finding(verb.start, match.end(), message, (fix,))


RULE = Rule(
    id="sa-ire",
    summary=say(
        "A causative has a さ too many, as in 読まさせる.", "「読まさせる」のような、さ入れ言葉です。"
    ),
    why=say(
        "A godan verb takes せる, not させる. The extra さ makes it wrong, not more polite.",
        "五段活用の動詞に付くのは「せる」です。「さ」を入れても丁寧にはならず、誤用になります。",
    ),
    how_to_fix=say(
        "Delete the さ: 読ませていただく.",
        "「読ませていただく」のように「さ」を削除してください。",
    ),
    leaves_alone="Verbs that end in す (話させる, 飛ばさせる), ichidan verbs (見させる), and quoted speech.",
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("ja",),
    except_in=("literature", "speech/transcript"),
    default_note="Off for literature and transcripts, which record how people speak.",
    checks=(OnBlock(check),),
    examples=(
        Example("資料を⟦読まさせ⟧ていただきます。", suggested="資料を読ませていただきます。"),
        Example("明日は⟦休まさせ⟧てください。", suggested="明日は休ませてください。"),
        Example("学生に話させ、模型を飛ばさせて、誤差を減らさせる。"),
        Example("彼は「私にやらさせてください」と言った。"),
    ),
)
