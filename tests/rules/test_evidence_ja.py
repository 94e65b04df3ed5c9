"""Japanese: by default a rule needs evidence of a slip, and a plain slip is still reported."""

import pytest

from support import document, found_by

POLITE = "箱を開けます。紐を切ります。\n\n" * 5
JAPANESE = "潮位は港の入口で測り、その記録を毎朝まとめる。\n\n"
POST = "---\ntitle: 潮の記録\nemoji: x\n---\n\n"
BRACKETS = "潮位（海面の高さ）を測る。" * 6


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("no-mixed-desumasu", POLITE + "袋を用意する。\n"),
        ("no-mixed-desumasu", POLITE + "袋を用意する。口を縛る。\n"),
        ("no-mixed-desumasu", POLITE + "袋を出します。口を縛る。棚に置きます。簡単ですね。\n"),
        ("no-mixed-desumasu", POLITE + "袋を出します。紙は分ける。瓶は洗っておく、といった工夫をします。\n"),
        ("no-mixed-desumasu", POLITE + "- 開けます。\n- 切る。\n- 出します。\n- 置きます。\n"),
        ("lookalike-character", JAPANESE + "- ebb，flood\n"),
        ("lookalike-character", JAPANESE * 9 + "Mail：tide\n\nIt is dry，so we left.\n"),
        ("lookalike-character", "In Unicode, p\u0430ss has a Cyrillic letter."),
        ("lookalike-character", "The bath is kept at 300 \u212a all day."),
        ("doubled-word", "北浜大学大学院で学ぶ。"),
        ("doubled-word", "本学の大学大学院で学ぶ。"),
        ("doubled-word", "仮に採用するとすると、費用が増える。"),
        ("doubled-word", "**設定**設定を開きます。"),
        ("doubled-word", "設定\n設定を開きます。"),
        ("particle-slip", "[表を作成する](https://example.org)の手順を見ます。"),
        ("particle-slip", "手順は配布サイトのをそのまま使います。"),
        ("katakana-slip", "タイリングパターンとリンクトリストを使う。"),
        ("katakana-slip", "オスコネクタを挿す。" * 3 + "メスコネクタを抜く。"),
        ("katakana-long-vowel", "レイヤーを足す。" * 4 + "レイヤリングを見直す。"),
        ("katakana-long-vowel", "エントリを足す。" * 4 + "エントリーシートを書く。"),
        ("kutoten-consistency", "箱を開け、袋を出す。" * 4 + "\n\n- 箱と，袋の話 https://example.org/a\n"),
        ("fullwidth-alnum-consistency", "12行と15行と18行を見る．次に16，23行を見る．"),
        ("fullwidth-alnum-consistency", "12行と15行を見る。" * 9 + "\n\n発行 ２０２０年１０月\n"),
        ("hankaku-kana", "ここでの｢潮｣は海の水です。"),
        ("i-nuki", "- 電池はまだ替えてない\n"),
        ("i-nuki", JAPANESE * 40 + "装置は今も動いてる。\n"),
        ("orthographic-variant", "引数を渡す。" * 4 + "引数(ひきすう)を読む。"),
        ("orthographic-variant", "保存できる。" * 9 + "大きな穴が出来た。"),
        ("orthographic-variant", "番号を割り当てる。" * 4 + "席を客に割当て\n名簿を直す。"),
        ("known-misspelling", "こんばんわ。今日は潮の話をします。"),
        ("doubled-punctuation", "途中で電池が切れてしまいました。。"),
        ("katakana-slip", "部品をベンダリングし、タイリングウィンドウマネージャーで開く。"),
        ("kana-slip", "[部品をビルドする](https://example.org)で方法を学びましょう。"),
        ("kana-slip", "ここには、共有の表と、あとから変更可能な利用者固有の設定とがあります。"),
        ("doubled-word", "道具を探しててなかったので作った。"),
        (
            "missing-final-period",
            "箱を開けます。\n\n" * 15 + "蓋を外します。袋を数えます\n\n袋を出します。\n",
        ),
        ("bracket-width-consistency", POST + BRACKETS + "幅(最大)を見る。"),
        ("bracket-width-consistency", BRACKETS + "幅 $w$ (最大)を見る。"),
        ("kutoten-consistency", "## A．準備\n\n" + JAPANESE * 3),
        ("fullwidth-alnum-consistency", "３人が２日で４件を５回調べた。組は 2^10 通りある。"),
        ("nonstandard-word", "更新が遅れてすいません。"),
        ("ra-nuki", POST + "屋上から海が見れる。"),
        ("ra-nuki", "屋上から海が見れる。便利ですね。"),
        ("i-nuki", POST + "装置は今も動いてる。"),
        ("no-mixed-desumasu", POST + POLITE + "袋を出します。口を縛る。棚に置きます。\n"),
        ("no-mixed-desumasu", POLITE + "袋を出します。重い……。棚に置きます。\n"),
        ("bracket-width-consistency", "# 潮だより (春の号)\n\n" + BRACKETS),
        ("kutoten-consistency", JAPANESE + "|語|\n|-|\n" + "|満ち, 引き, 凪|\n" * 3),
        ("kutoten-consistency", JAPANESE * 3 + "項目は,で区切る。"),
        ("katakana-long-vowel", "フィルターバンクを作る。" * 4 + "フィルタバンクを開く。"),
        ("fullwidth-alnum-consistency", "３人が２日で４件を５回調べた。道具は Python 3 で書いた。"),
        ("hankaku-kana", "設定がまるでﾜｶﾗﾝ～と嘆いた。"),
        ("hankaku-kana", "また落ちた (ﾉ°□°)ﾉ ので直す。"),
        ("hankaku-kana", "明日の発表が楽しみでﾜｸﾜｸする。"),
        ("ime-residue", "![あｓだｆぁ](https://example.org/a.png)"),
        ("lookalike-character", "も゛う゛帰゛り゛た゛い゛と叫んだ。"),
        ("katakana-slip", "サーバーレスで作る。" * 3 + "サーバレスは安い。"),
        ("kana-slip", "これは、ほかのパッケージとことなり起動時に実行されます。"),
        ("kana-slip", "候補が複数ある場合、任意に $1$ つとる。"),
        ("kana-slip", "記録が作成されるたび通知されるようになります。"),
        ("kana-slip", "この関数は引数を2つもてます。"),
        ("kana-slip", "解の空間は全部で$n$次元ある．"),
        ("kana-slip", "少し待ってろコンパイラ，すぐに直すから．"),
        ("kana-slip", "さらに、5つ、6つと増やしたい場合は表を使う。"),
        ("kana-slip", "集計には専用の関数をしようします。"),
        ("particle-slip", "最後に、二本の紐の結び目をは\n\nずす。"),
        ("katakana-slip", "タイドグラフィアを据える。" * 3 + "タイドグラフィオも運ぶ。"),
        ("orthographic-variant", "値を式で表す。" * 6 + "商でも表せる。"),
        ("orthographic-variant", "席の割り当てを見る。" * 4 + "席を割り当たうえで呼ぶ。"),
        ("bracket-width-consistency", BRACKETS + '表示には print("潮") を使う。'),
        ("bracket-width-consistency", BRACKETS + "また落ちた (ಠ益ಠ） ので直す。"),
    ],
)
def test_what_may_be_meant_is_left_alone(tmp_path, rule, text):
    assert found_by(tmp_path, {"a.md": text}, rule) == []


@pytest.mark.parametrize(
    ("rule", "text", "marked"),
    [
        ("no-mixed-desumasu", POLITE + "袋を出します。口を縛る。棚に置きます。\n", "縛る"),
        ("no-mixed-desumasu", POLITE + "袋を用意する。口を縛る。\n\n" * 4, "する"),
        ("ra-nuki", "---\ntitle: 案内\n---\n\n屋上から海が見れる。", "見れる"),
        ("known-misspelling", POST + "水を少しづつ足す。", "少しづつ"),
        ("bracket-width-consistency", "# 潮だより（春の号)\n\n" + BRACKETS, "（春の号)"),
        ("bracket-width-consistency", BRACKETS + "幅(最大)を見る。", "(最大)"),
        ("bracket-width-consistency", POST + BRACKETS + "幅（最大)を見る。", "（最大)"),
        ("fullwidth-alnum-consistency", "12行と15行を見る。" * 9 + "次に１６行を見る。", "１６"),
        ("fullwidth-alnum-consistency", POST + "12行と15行を見る。" * 9 + "次に1６行を見る。", "1６"),
        ("hankaku-kana", "先にﾌｧｲﾙを開きます。", "ﾌｧｲﾙ"),
        ("lookalike-character", "電池か゛切れた。", "か゛"),
        ("doubled-word", "夜に障害が発生発生した。", "発生発生"),
        ("katakana-long-vowel", "サーバーを止める。" * 4 + "サーバを動かす。", "サーバ"),
        ("orthographic-variant", "保存できる。" * 9 + "読むことが出来て助かる。", "出来"),
        ("orthographic-variant", "値を式で表す。" * 6 + "商でも表わせる。", "表わせる"),
        ("particle-slip", "次に、結果をは画面に出します。", "をは"),
        ("katakana-slip", "タイドグラフィアを据える。" * 3 + "タイドグフラィアも運ぶ。", "タイドグフラィア"),
    ],
)
def test_a_plain_slip_is_reported(tmp_path, rule, text, marked):
    assert [each.text for each in found_by(tmp_path, {"a.md": text}, rule)] == [marked]


@pytest.mark.parametrize(
    ("text", "is_safe"), [("水を足しますます。", True), ("春になりますますかわいい。", False)]
)
def test_a_doubled_masu_is_mended_only_before_a_stop(tmp_path, text, is_safe):
    found = found_by(tmp_path, {"a.md": text}, "doubled-word")
    assert any(fix.safe for each in found for fix in each.diagnostic.fixes) == is_safe


@pytest.mark.parametrize(
    ("text", "is_safe"), [("It was dry，so we left.", True), ("Ito，Mori and Abe", False)]
)
def test_a_wide_mark_is_mended_only_in_an_english_sentence(tmp_path, text, is_safe):
    [found] = found_by(tmp_path, {"a.tex": document(text)}, "lookalike-character")
    assert [fix.safe for fix in found.diagnostic.fixes] == [is_safe]
