"""Japanese: what is meant is left alone, a guess is only suggested, and a suggestion reads rightly."""

import pytest

from deskcheck.engine.fixes import apply_edits
from support import found_by, lint


def fixes_of(found):
    return [fix for each in found for fix in each.diagnostic.fixes]


@pytest.mark.parametrize(
    "text",
    [
        "曽孫は子の子の子です。",
        "友達の友達の話を聞いた。",
        "上司の上司の承認が要る。",
        "配列の配列の要素を数える。",
        "コピーのコピーのコピーは読めない。",
        "親要素の親要素の幅を測る。",
        "国と国との約束を守る。",
        "点と点とを線で結ぶ。",
        "森の奥へ奥へと進む。",
        "列が右に右にずれる。",
        "一字一字を確かめる。",
        "一文一文を訳す。",
        "一語一語を区切る。",
        "一音一音を聞き取る。",
        "一手一手に意味がある。",
        "一品一品を包む。",
        "ひと針ひと針縫う。",
        "書式は部署部署で違う。",
        "その土地土地の料理を出す。",
        "株式会社会社案内を配る。",
        "赤いのの隣に置く。",
        "これは開発者あるあるです。",
    ],
)
def test_a_repetition_that_is_meant(tmp_path, text):
    assert lint(tmp_path, {"a.md": text}, select="doubled-word") == []


@pytest.mark.parametrize(
    ("text", "is_safe"),
    [
        ("名札をを付ける。", True),
        ("結果がが表示される。", False),
        ("設定のの一覧を開く。", False),
        ("値を値を保存する。", False),
        ("保存することがことができる。", True),
        ("値を保存しますします。", False),
        ("先に画面画面を開く。", False),
        ("保存するためのための手順です。", False),
        ("寸法の情報もも加える。", False),
    ],
)
def test_a_repetition_is_mended_only_if_nobody_could_mean_it(tmp_path, text, is_safe):
    found = lint(tmp_path, {"a.md": text}, select="doubled-word")
    assert {fix.safe for fix in fixes_of(found)} == {is_safe}


def suggested(text, found):
    return apply_edits(text, [edit for each in found for edit in each.diagnostic.fixes[0].edits])


CLOSED = "このAPIはJSONを3回返し、そのURLを2人で開く。" * 8 + "\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "味は 1. 甘くする 2. 辛くする のどちらかです。",
        "味は 1) 甘口 2) 辛口 のどちらかです。",
        "味は a. 甘口 b. 辛口 のどちらかです。",
        "答えは Q1: はい Q2: いいえ です。",
        "順位は 1 東京 2 大阪 3 京都です。",
        "買うのは、りんご 3個 みかん 5個です。",
        "入力はCSV 出力はJSONです。",
        "これは定価 500円の本です。",
        "NOTE この機能は試験中です。",
        "## 第1章 Vue入門",
        "## 手順1 準備",
    ],
)
def test_a_space_that_separates_is_not_at_fault(tmp_path, text):
    assert lint(tmp_path, {"a.md": CLOSED + text}, select="latin-spacing") == []


@pytest.mark.parametrize(
    ("rule", "usual", "rare"),
    [
        ("bracket-width-consistency", "値（平均）を見る。", "幅(最大)を見る。"),
        ("fullwidth-alnum-consistency", "箱が3つある。", "袋が２つある。"),
        ("kutoten-consistency", "箱を開ける。", "袋を閉じる．"),
        ("katakana-long-vowel", "サーバーを止める。", "サーバを動かす。"),
        ("orthographic-variant", "すべて消す。", "全て残す。"),
        ("orthographic-variant", "点検を行う。", "修理を行なう。"),
    ],
)
def test_a_stray_is_reported_by_default_and_an_open_choice_on_request(tmp_path, rule, usual, rare):
    found = found_by(tmp_path, {"a.md": usual * 20 + rare}, rule)
    assert len(found) == 1
    assert [fix.safe for fix in fixes_of(found)] == [False]
    divided = (usual + rare) * 3
    assert found_by(tmp_path, {"a.md": divided}, rule) == []
    assert lint(tmp_path, {"a.md": divided}, select=rule)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("bracket-width-consistency", "値（平均）を見る。" * 9 + "率は (60 - 7) で、困った(´・ω・｀)"),
        ("bracket-width-consistency", "値（平均）を見る。" * 9 + "\n\n半角では幅(最大)となる。"),
        ("fullwidth-alnum-consistency", "CPUを使う。" * 9 + "\n\n全角のＣＰＵは検索できない。"),
        ("bracket-width-consistency", "値(平均)を見る。" * 9 + "幅（最大）を見る。"),
        ("latin-spacing", CLOSED * 3 + "先に git fetch を行い、次に setup.cfg を開く。"),
        ("kutoten-consistency", "箱を開け、袋を出す。" * 9 + "[箱と，袋](https://example.org)を読む。"),
        ("no-mixed-desumasu", "箱を開けます。" * 9 + "さっそく試してみた。"),
        ("doubled-word", "親の階層はドットドットで表す。"),
        ("katakana-slip", "コアルーチンがプリファレンスとファイルインクルージョンを調べる。"),
        ("kana-slip", "監視に1スレッド使うため、残りは三つです。"),
        ("kana-slip", "練習を重ねると、だんだん「うまく」なって、楽しくなります。"),
        ("hankaku-kana", "半角のﾃﾞｰﾀは受け付けません。"),
        ("katakana-long-vowel", "サーバーを止める。" * 9 + "[サーバ入門](https://example.org)を読む。"),
        ("orthographic-variant", "保存出来る。" * 9 + "検索できる。"),
        ("orthographic-variant", "例えば箱だ。" * 9 + "たとえば袋だ。"),
        ("no-mixed-desumasu", "箱を開ける。" * 9 + "協力者に感謝します。"),
        ("no-mixed-desumasu", "箱を開ける。" * 9 + "簡単ですね。"),
        ("no-mixed-desumasu", "箱を開けます。" * 9 + "すばらしい！"),
        ("no-mixed-desumasu", "箱を開けます。" * 9 + "\n\n$n$ を整数とする。"),
        ("katakana-slip", "インポートを行い、インポータとエクスポータとバリデータを作る。"),
        ("katakana-slip", "トレーナーがトレーニーを教え、ミニファイアを使う。"),
        ("kana-slip", "この計算機は合計16コアあるから、同時に動かせる。"),
        ("kana-slip", "結果として、設定に直書きした値が使われる。"),
        ("lookalike-character", "新しいデータ—記号の列—を扱う。"),
        ("known-misspelling", "デバッグエンドポイントを開く。"),
        ("misconversion", "高専問題を独特微妙な方法で解く。"),
    ],
)
def test_what_an_author_would_keep_is_left_alone_by_default(tmp_path, rule, text):
    assert found_by(tmp_path, {"a.md": text}, rule) == []


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        ("double-keigo", "ご覧になられたい方はどうぞ。", "ご覧になりたい方はどうぞ。"),
        ("double-keigo", "お読みになられながら笑った。", "お読みになりながら笑った。"),
        ("idiom-misuse", "費用を念頭に入れながら進める。", "費用を念頭に置きながら進める。"),
        ("idiom-misuse", "費用を念頭に入れたい。", "費用を念頭に入れたい。"),
        ("nonstandard-word", "これみたく作る。", "これみたいに作る。"),
        ("redundant-expression", "従来より速い。", "従来より速い。"),
        ("wordy-phrase", "安いという観点から見ると、これがよい。", "安いという点では、これがよい。"),
        ("wordy-phrase", "高価だという理由により、やめた。", "高価だという理由により、やめた。"),
        ("ime-residue", "設定を保存しましt。", "設定を保存しました。"),
        ("known-misspelling", "一つづつ運ぶ。", "一つずつ運ぶ。"),
        ("misconversion", "危機一発で助かった。", "危機一髪で助かった。"),
    ],
)
def test_a_suggestion_leaves_a_sound_sentence(tmp_path, rule, wrong, right):
    found = lint(tmp_path, {"a.md": wrong}, select=rule)
    assert not any(fix.safe for fix in fixes_of(found))
    assert suggested(wrong, found) == right


def test_a_stranded_letter_has_no_fix_if_its_kana_is_unknown(tmp_path):
    [found] = lint(tmp_path, {"a.md": "設定を保存しmす。"}, select="ime-residue")
    assert not found.diagnostic.fixes
