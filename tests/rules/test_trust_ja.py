"""Japanese: what is meant is left alone, a guess is only suggested, and a suggestion reads rightly."""

import pytest

from support import lint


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
        ("結果がが表示される。", True),
        ("設定のの一覧を開く。", True),
        ("値を値を保存する。", True),
        ("保存することがことができる。", True),
        ("値を保存しますします。", True),
        ("先に画面画面を開く。", False),
        ("保存するためのための手順です。", False),
        ("寸法の情報もも加える。", False),
    ],
)
def test_a_repetition_is_mended_only_if_nobody_could_mean_it(tmp_path, text, is_safe):
    found = lint(tmp_path, {"a.md": text}, select="doubled-word")
    assert {fix.safe for fix in fixes_of(found)} == {is_safe}
