"""Dates, sums and counts in Japanese. The range that must be reported stands between ⟦ and ⟧."""

import pytest

from support import document, lint, marks_in, unmarked

SENTENCES = {
    "impossible-date": [
        "提出は⟦2023年2月29日⟧までとする。",
        "⟦二〇二五年十一月三十一日⟧に閉じる。",
        "⟦令和６年１３月１日⟧に始める。",
        "期限は⟦2025/06/31⟧です。",
        "期限は⟦2025 年 9 月 31 日⟧である．",
        "⟦昭和65年⟧に生まれた。",
        "⟦令和元年4月1日⟧に入社した。",
        "⟦2020年（令和3年）⟧に改めた。",
        "⟦平成30（2019）年⟧に改めた。",
        "⟦令和6年度（2023年度）⟧の予算である。",
        "昭和100年を祝う。平成31年度と令和元年度は同じである。",
        "昭和64年1月7日の翌日は平成元年1月8日である。",
        "2024年2月29日から3か月40日かかる。",
        "1850年2月30日の記録がある。",
        "2月30日は存在しない。「4月31日」と書いてある。",
        "バージョン2024.13.01を使う。",
    ],
    "date-weekday-mismatch": [
        "２０２５年３月３日（⟦水⟧）に開く。",
        "2025/3/3(⟦水⟧)に開く。",
        "2025-03-03（⟦水⟧曜日）に開く。",
        "令和七年三月三日の⟦水⟧曜日に開く。",
        "2025年5月5日（⟦火⟧・祝）に開く。",
        "R7.3.3（⟦水⟧）に開く。",
        "2025年3月3日（月）〜5日（⟦木⟧）に開く。",
        "令和元年5月1日（水）に始まった。",
        "2025年3月3日水道を止める。3月4日（金）も止める。",
    ],
    "date-range-reversed": [
        "期間は⟦令和6年4月1日から令和5年3月31日⟧までとする。",
        "期間：⟦2025/04/10〜2025/04/01⟧",
        "募集は⟦2025年5月10日（土）から4月20日⟧（日）までです。",
        "⟦2024年10月～2024年3月⟧に測った。",
        "⟦2020年から2015年⟧にかけて増えた。",
        "⟦2020〜2015年⟧の統計を使う。",
        "会期は⟦6月15〜12日⟧です。",
        "実験は⟦2024年6月10日から2024年5月1日⟧に実施した。",
        "期間は2024年4月1日から3月31日までとする。",
        "平成30年から令和2年まで勤めた。",
        "6月15日から3日間開く。6月15日から3日後に閉じる。6月15日から3日で終えた。",
        "開催日を6月15日から6月12日に前倒しした。",
        "開催日は6月15日から6月12日になりました。",
    ],
    "date-format-consistency": [
        "2024年3月3日に始め、2024年5月2日に終えた。使った版は1.2.0（2024/01/09）である。",
        "2024年3月3日に始め、⟦2024/04/09⟧に休み、2024年5月2日に終えた。",
        "令和6年3月3日に始め、⟦2024年4月9日⟧に休み、令和6年5月2日に終えた。",
        "2024年3月3日に始め、2024年5月2日に終えた。It ended on May 2, 2024.",
    ],
    "change-rate-mismatch": [
        "売上は100万円から150万円に増え、⟦30%⟧の増加となった。",
        "利用者は2022年の2000人から2023年の2500人へと約⟦50％⟧増えた。",
        "処理時間を120 msから90 msに⟦40%⟧短縮した．",
        "件数は80件から100件に増加した（⟦20%⟧増）。",
        "件数は80件から100件になり、増加率は⟦20%⟧だった。",
        "件数は⟦20%⟧増加し、80件から100件になった。",
        "今年の売上は1億2,000万円で、前年の1億円から⟦30%⟧増加した。",
        "価格は1,000円から1,500円へ⟦2割⟧上がった。",
        "売上は前年の100万円から今年は120万円となり、前年比⟦30%⟧増でした。",
        "価格は1,000円から1,200円へ2割上がった。",
        "精度は80.0%から82.5%へ2.5%向上した。",
        "売上は2019年から2023年に12%増えた。",
        "売上は100億円から121億円へ年率10%増えた。",
        "会員は9,000から1万へ11%増えた。",
    ],
    "percent-sum-mismatch": [
        "内訳は男性⟦60%、女性50%⟧である。",
        "構成比はAが⟦40%、Bが30%、Cが20%⟧です。",
        "回答は賛成⟦45%、反対35%、どちらでもない30%⟧だった。",
        "データを訓練用⟦80%，検証用10%，評価用20%⟧に分割した．",
        "学生が⟦60%で、残りの30%⟧は教員である。",
        "利用者の⟦45%が男性、65%⟧が女性である。",
        "男性の45%、女性の65%が使う。",
        "内訳は33%、33%、33%である。",
        "正解率はAが41%、Bが35%、Cが30%だった。",
        "シェアは60%から55%になった。",
        "女性の割合はA社が60%、B社が55%である。",
    ],
    "announced-count-mismatch": [
        "本手法は、前処理、学習、評価の⟦4⟧段階からなる。",
        "赤・青・黄の⟦４⟧種類を用意した。",
        "評価には速度，精度，費用，保守性の⟦3⟧つの指標を用いる．",
        "理由は⟦3⟧つある：速度、費用。",
        "方式は同期と非同期の⟦三⟧つです。",
        "今回、速度、精度、費用の3つを測った。",
        "速度を測る装置、温度計、湿度計の3つを使う。",
        "東京、大阪などの5つの都市を回る。",
        "実験の結果、上位の3つを選んだ。",
        "田中、佐藤の3つの論文を読んだ。",
        "高速、省メモリ、高精度という⟦4⟧つの利点がある。",
        "対象は東京、大阪、名古屋の⟦4⟧都市である。",
        "一方、図の3つの点を結ぶ。",
    ],
}
LISTS = [
    ("announced-count-mismatch", "以下のグラフは、2つのデータを示します。", ["横軸", "縦軸", "色"]),
    ("announced-count-mismatch", "参加者は5名です。", ["日時は明日", "場所は本社"]),
    ("announced-count-mismatch", "理由は⟦三⟧つあります。", ["速い", "安い"]),
    ("announced-count-mismatch", "本研究の貢献は以下の⟦３⟧点である．", ["速い", "安い", "軽い", "強い"]),
    ("announced-count-mismatch", "導入には⟦3⟧つの方法があります：", ["買う", "借りる"]),
    ("announced-count-mismatch", "次の⟦4⟧つの手順で設定します。", ["開く", "書く", "閉じる"]),
    ("announced-count-mismatch", "注意すべき点が⟦3⟧つあります。順に説明します。", ["火", "水"]),
    ("announced-count-mismatch", "ここでは⟦3⟧つのポイントを押さえましょう。", ["火", "水"]),
    ("announced-count-mismatch", "2つのモデルを以下の課題で比べる。", ["分類", "翻訳", "検索"]),
    ("announced-count-mismatch", "次のうち2つを選ぶ。", ["分類", "翻訳", "検索"]),
    ("announced-count-mismatch", "少なくとも2つあります。", ["分類", "翻訳", "検索"]),
    ("total-mismatch", "費用です。", ["会場 3万円", "食事 5万円", "合計 ⟦9万円⟧"]),
    ("total-mismatch", "費用です。", ["土地：1億2,000万円", "建物：8,000万円", "総額：⟦2億1,000万円⟧"]),
    ("total-mismatch", "人数です。", ["学生：１２名", "教員：５名", "計：⟦１８⟧名"]),
    ("total-mismatch", "費用です。", ["本体：1,000円", "送料：500円", "値引き：▲200円", "合計：1,300円"]),
    ("percent-sum-mismatch", "⟦予算の内訳は次のとおりです。⟧", ["人件費：50％", "家賃：30％", "旅費：15％"]),
    ("date-order", "日程です。", ["4月1日 募集", "4月15日 締切", "⟦3月20日⟧ 審査", "5月10日 発表"]),
    ("date-order", "日程です。", ["11月1日 募集", "12月15日 締切", "1月20日 審査", "2月10日 発表"]),
]
TABLES = [
    (
        "total-mismatch",
        [
            "品目|金額",
            "机|12,000円",
            "椅子|8,000円",
            "小計|20,000円",
            "消費税（10%）|2,000円",
            "合計（税込）|⟦23,000円⟧",
        ],
    ),
    ("total-mismatch", ["区分|件数", "新規|１２０", "継続|８０", "合　計|⟦２１０⟧"]),
    ("total-mismatch", ["区分|金額（百万円）", "東|120", "西|80", "合計|201"]),
    ("total-mismatch", ["区分|件数", "新規|120", "うち海外|20", "継続|80", "合計|200"]),
    ("percent-sum-mismatch", ["地域|⟦構成比（％）⟧", "東|45", "西|35", "南|30"]),
    (
        "date-order",
        ["日付|内容", "2025年3月3日|起案", "⟦2025年8月10日⟧|審査", "2025年5月2日|校正", "2025年6月9日|印刷"],
    ),
]


def assert_marks(folder, rule, text, format):
    plain = unmarked(text)
    files = {"main.md": plain} if format == "markdown" else {"main.tex": document(plain.replace("%", "\\%"))}
    found = [each.text.replace("\\%", "%") for each in lint(folder, files, select=rule)]
    assert found == marks_in(text)


both_formats = pytest.mark.parametrize("format", ["markdown", "latex"])


@both_formats
@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in SENTENCES for text in SENTENCES[rule]])
def test_a_sentence(tmp_path, rule, text, format):
    assert_marks(tmp_path, rule, text, format)


@both_formats
@pytest.mark.parametrize(("rule", "lead", "items"), LISTS)
def test_a_list(tmp_path, rule, lead, items, format):
    if format == "markdown":
        lines = [f"- {item}" for item in items]
    else:
        lines = ["\\begin{itemize}", *(f"\\item {item}" for item in items), "\\end{itemize}"]
    assert_marks(tmp_path, rule, "\n".join([lead, "", *lines]), format)


@both_formats
@pytest.mark.parametrize(("rule", "rows"), TABLES)
def test_a_table(tmp_path, rule, rows, format):
    if format == "markdown":
        lines = [f"|{row}|" for row in (rows[0], "---|---", *rows[1:])]
    else:
        lines = [
            "\\begin{tabular}{lr}",
            *(row.replace("|", " & ") + " \\\\" for row in rows),
            "\\end{tabular}",
        ]
    assert_marks(tmp_path, rule, "\n".join(lines), format)


@pytest.mark.parametrize(
    ("rule", "text", "said"),
    [
        ("total-mismatch", "- 会場：30万円\n- 食事：50万円\n- 合計：90万円", "80万円, not 90万円"),
        ("impossible-date", "平成31年5月1日に始めた。", "This is 令和元年."),
        ("impossible-date", "令和5年（2022年）に始めた。", "令和5年 is 2023, not 2022."),
    ],
)
def test_the_message_gives_the_right_figure(tmp_path, rule, text, said):
    [found] = lint(tmp_path, {"main.md": text}, select=rule)
    assert said in found.message
