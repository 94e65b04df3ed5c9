"""Japanese notation: long vowels, spacing, widths and punctuation."""

import pytest

from deskcheck.engine.fixes import apply_edits
from support import document, lint

VOWEL, SPACING, BRACKET = "katakana-long-vowel", "latin-spacing", "bracket-width-consistency"
WIDTH, KUTOTEN, PERIOD = "fullwidth-alnum-consistency", "kutoten-consistency", "missing-final-period"
SPACED = "この API は JSON を返し、その URL を 3 回まで 2 人で開く。"


def file_of(text, name):
    return {name: document(text) if name.endswith(".tex") else text}


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
@pytest.mark.parametrize(
    ("rule", "text", "wrong", "right"),
    [
        (VOWEL, "ユーザーが{}名を入れる。", "ユーザ", "ユーザー"),
        (VOWEL, "メモリを足し、{}を測る。", "メモリー", "メモリ"),
        (SPACING, SPACED + "値{}する。", "をCに変換", "を C に変換"),
        (SPACING, SPACED + "値{}ぶ。", "を5個選", "を 5 個選"),
        (BRACKET, "値（平均）{}求める。", "と幅 (最大) を", "と幅（最大）を"),
        (BRACKET, "値（平均）と幅{}を求める。", "（最大)", "（最大）"),
        (BRACKET, "値(平均)と幅(最大)と数{}を求める。", "（合計）", "(合計)"),
        (WIDTH, "値は{}で、上限は10だ。", "３．５", "3.5"),
        (KUTOTEN, "まず、洗う。次に{}乾かす。", "，", "、"),
        (KUTOTEN, "まず, 洗う. 次に, 乾かす{}\n\n最後に, 量る.", "。", "."),
        (PERIOD, "洗った。\n\n重さを\n量る{}\n\n記録した。", "（三回）", "（三回）。"),
        (PERIOD, "洗った。\n\n重さを量って{}", "ください", "ください。"),
    ],
)
def test_one_slip_is_found_and_its_suggestion_mends_it(tmp_path, name, rule, text, wrong, right):
    mended = file_of(text.format(wrong), name)[name]
    # A space is missing on either side of a word.
    for _ in range(2):
        for found in lint(tmp_path, {name: mended}, select=rule)[:1]:
            [fix] = found.diagnostic.fixes
            assert not fix.safe
            mended = apply_edits(mended, fix.edits)
    assert mended == file_of(text.format(right), name)[name]


@pytest.mark.parametrize(
    ("rule", "name", "text"),
    [
        (VOWEL, "a.md", "サーバーの画面で「サーバ設定」を開く。"),
        (SPACING, "a.tex", "このAPIはJSONを返し、結果を\nCSV\nに保存する。"),
        (SPACING, "a.md", "このAPIはJSONを返す。[Vue の手引き](a.md)と https://example.org を読む。"),
        (SPACING, "a.md", SPACED + "図3の版は1.2.3で、10時30分に出た。"),
        (BRACKET, "a.md", "値（平均(算術)）を求める。The value (a mean) is found here."),
        (WIDTH, "a.md", "値は１０と２０だ。It was 30 in the first of the runs."),
        (KUTOTEN, "a.md", "まず、洗う。Wash it, then dry it.\n\n１．次に、読点（，）を打つ。"),
        (PERIOD, "a.md", "洗った。\n\n**重さを量る**\n\n- 記録する\n\n<p>次へ進む</p>"),
        (PERIOD, "a.tex", "洗った．\n\n重さは次で求まる\n\\[ w = mg \\]\n\n記録した．"),
    ],
)
def test_what_is_left_alone(tmp_path, rule, name, text):
    assert lint(tmp_path, file_of(text, name), select=rule) == []


@pytest.mark.parametrize(
    ("config", "found"),
    [
        ("[rules]\nkatakana-long-vowel = { ending = 'drop' }", ["サーバー", "プリンター", "シャワー"]),
        ("[rules]\nkatakana-long-vowel = { ending = 'drop', min_morae = 4 }", ["プリンター"]),
        (
            "[rules]\nkatakana-long-vowel = { ending = 'drop', except = ['サーバ', 'シャワー'] }",
            ["プリンター"],
        ),
        ("names = ['青空サーバー']\nstyle = 'ieice'", ["プリンター"]),
        ("style = 'bunkacho'", ["メモリ"]),
    ],
)
def test_the_long_vowel_options(tmp_path, config, found):
    files = {
        "a.md": "青空サーバーとプリンターとシャワーとメモリのデータ。ディスプレイのサイドバー、ビルトインエラー。",
        "deskcheck.toml": config,
    }
    assert [each.text for each in lint(tmp_path, files, select=VOWEL)] == found


def test_two_common_spacing_habits_are_one_finding(tmp_path):
    [found] = lint(tmp_path, {"a.md": "この API は動く。" * 5 + "そのAPIは遅い。" * 3}, select=SPACING)
    assert "10 places have a space, and 6 have no space" in found.message
    assert not found.diagnostic.fixes
