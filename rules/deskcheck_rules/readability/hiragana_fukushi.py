from deskcheck.model import Example, PhraseList, Rule, flag_phrases, min_findings, say
from deskcheck_rules.sources import CHAFF

RULE = Rule(
    id="hiragana-fukushi",
    summary=say(
        "An adverb is in kanji where kana is usual.", "仮名書きが普通の副詞などを漢字で書いています。"
    ),
    why=say(
        "Spellings such as 殆ど and 予め slow the reader down, and look as weighty as the key terms.",
        "「殆ど」「予め」のような表記は読みにくく、大事な語と同じ重さに見えます。",
    ),
    how_to_fix=say(
        "Write it in hiragana.",
        "平仮名で書いてください。",
    ),
    leaves_alone="Adverbs in everyday kanji (特に, 既に, 全て, 更に), nouns (是非を問う), and quotations.",
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
    languages=("ja",),
    except_in=("literature", "legal"),
    default_note="Off for literature and legal texts, which have spellings of their own.",
    options=(min_findings(1, 1, 3),),
    checks=(flag_phrases(PhraseList(__file__), say("is usually in kana", "は仮名書きが一般的です")),),
    examples=(
        Example(
            "⟦予め⟧温めれば、誤差は⟦殆ど⟧出ない。", suggested="あらかじめ温めれば、誤差はほとんど出ない。"
        ),
        Example("⟦是非⟧お試しください。", suggested="ぜひお試しください。"),
        Example("特に、改正の是非を問う声は既に多い。"),
        Example("原文には「殆ど無し」とある。"),
    ),
)
