"""Slips of typing in Japanese: what stands between ⟦ and ⟧ is reported, and nothing else."""

import pytest

from support import document, lint, marks_in, unmarked

CASES = {
    "hankaku-kana": ["⟦ｻｰﾊﾞｰ⟧を再起動する。", "そう思ったのですが･･･。", "できました(ﾟ∀ﾟ)"],
    "ime-residue": [
        "設定を確認し⟦m⟧す。",
        "設定を確認しま⟦ｓ⟧。",
        "設定を確認⟦s⟧します。",
        "これは重要⟦ｄ⟧です。",
        "ありがとうござい⟦m⟧ます。",
        "結果を⟦k⟧確認する。",
        "ファ⟦i⟧イルを開く。",
        "この方法⟦ｗ⟧を使う。",
        "値をaとし、点pからqまでのx座標をn個求める。",
        "係数をkとおく。面白かったw",
    ],
    "doubled-nado": [
        "机や椅子⟦など等⟧を運ぶ。",
        "机⟦等、など⟧を運ぶ。",
        "長さなど等しい量を比べる。",
        "Use tape, ⟦etc., and so forth⟧.",
    ],
    "doubled-punctuation": [
        "値を求める⟦．．⟧次に進む．",
        "値を求め⟦、。⟧次に進む。",
        "設定は、.env に書く。",
    ],
    "known-misspelling": [
        "⟦デバック⟧を行う。",
        "フィードバックを返す。",
        "⟦完壁⟧な焼成積層だ。",
        "⟦アプリケーツョン⟧を開く。",
    ],
    "lookalike-character": [
        "サ⟦―⟧バを止める。",
        "ユーザ⟦−⟧を追加する。",
        "プ⟦口⟧グラムを書く。",
        "⟦力⟧メラを使う。",
        "⟦ー⟧般に、⟦か\u3099⟧っこうは遠い。",
        "⟦へ⟧ッダーを読む。",
        "チーム力とユーザ一覧、日ロ関係、つまりセット販売、クライアント-サーバ型。",
    ],
    "unbalanced-bracket": [
        "予備⟦（⟧旧型を使う。",
        "保存⟦」⟧を押す。",
        "⟦【⟧注意 水に弱い。",
        "区間[0, 1)で考える。",
    ],
    "unfilled-placeholder": [
        "締切は⟦TBD⟧です。",
        "⟦TODO⟧: 図を足す。",
        "⟦TODO⟧ あとで図を足す。",
        "⟦［会社名］⟧の⟦○○様⟧に送る。",
        "結果を示す⟦（あとで書く）⟧。",
        "⟦【ここに概要を記入】⟧",
        "精度は⟦XX%⟧向上した。",
        "TODOアプリを作る。",
    ],
    "acronym-expansion-conflict": ["RF（random forest）で RF（⟦radio frequency⟧）を分類する。"],
    "orthographic-variant": [
        "ウィンドウを開き、⟦ウインドウ⟧を閉じる。",
        "サーバとサーバーを使う。",
        "読み込みが遅い。⟦読込み⟧を待つ。",
    ],
    "range-notation-consistency": ["1〜3日、4〜6日、⟦7～9⟧日に分ける。"],
    "unit-spacing-consistency": ["幅は10 cm、高さは20 cm、奥行きは⟦30cm⟧だ。"],
}


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule, texts in CASES.items() for text in texts])
def test_what_is_reported(tmp_path, name, rule, text):
    def typed(prose):
        return prose.replace("%", "\\%") if name == "a.tex" else prose

    plain = typed(unmarked(text))
    found = lint(tmp_path, {name: document(plain) if name == "a.tex" else plain}, select=rule)
    assert [each.text for each in found] == marks_in(typed(text))


def test_a_slip_that_two_rules_know_gets_one_finding(tmp_path):
    files = {"a.md": "数値シュミレーションで確かめる。\n"}
    assert [found.rule for found in lint(tmp_path, files)] == ["known-misspelling"]
    assert [found.rule for found in lint(tmp_path, files, select="misconversion")] == ["misconversion"]
