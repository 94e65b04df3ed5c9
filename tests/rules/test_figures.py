"""The rules on ranges, units, times and periods, in the shapes that their pages have no room for."""

import pytest

from deskcheck.config.merging import settings
from support import document, lint, marks_in, unmarked

MACROS = "\\newcommand{\\ms}[1]{\\SI{#1}{\\milli\\second}}\\newcommand{\\most}{20}\n"


def table(*rows):
    head, *body = (f"| {row} |" for row in rows)
    return "\n".join([head, "|" + " --- |" * (head.count("|") - 1), *body])


# A text with a backslash is LaTeX. One without marks must be silent.
CASES = {
    "quantity-range-reversed": [
        r"We have $\rho_{j,3} \leq \rho_3 \leq 1$ throughout.",
        r"The load draws $(12\,\mathrm{V} - 5\,\mathrm{V}) / 70$ at most.",
        "抵抗は (9 [V] - 2 [V]) / 10 [mA] です。",
        "The flow is (⟦9–2 kg⟧)/day.",
        "The step was varied from 80 ms to 5 ms. We vary the gap from 9 mm to 2 mm.",
        "The step varied from ⟦80 ms to 5 ms⟧.",
        "It listens between 20 and 60 MHz with a beam between 9° and 3°.",
        "It listens at 20–60 MHz with a gain of ⟦9–3 dB⟧.",
        "It listens at 20–60 MHz. With ice, the mast leans by ⟦9–3°⟧.",
        "Rods of 2–6 kg with lengths of ⟦90–30 cm⟧ were used.",
        r"We scan the range 3600--900 cm$^{-1}$, or a range of 3600-900 wavenumbers.",
        r"The cell is ⟦36--9 cm⟧ long, and the flow is ⟦36--9 cm\,s$^{-1}$⟧.",
        table("Band | Range (cm⁻¹)", "Amide | 1700–1600"),
        "周波数の範囲は⟦900〜300⟧です。",
        "We hold out data in a 70%-30% way, or by a 90–10% split.",
        "The pressure drops ⟦30–20 kPa⟧ in cores of ⟦40 - 10 cm⟧.",
        "Each group has ⟦20-10⟧ members.",
        "長さは⟦30[cm]〜10[cm]⟧とし、⟦40-25⟧人が測った。",
        r"It takes ⟦\qtyrange[range-phrase=--]{30}{10}{\micro\second}⟧ to start.",
        r"It takes ⟦\SI{30}{\ms}--\SI{10}{\ms}⟧ to start.",
        r"It takes ⟦\ms{30} to \ms{10}⟧ to start.",
        r"It takes ⟦30--\most~ms⟧ to start.",
        r"We keep ⟦\numrange{30}{10}~\si{\kilo\gram}⟧ of ice.",
        r"We keep ⟦$30\text{--}10\,\mathrm{kg}$⟧ of ice.",
        r"We keep ⟦$30 \sim 10$\,kg⟧ of ice.",
        r"The bath is at ⟦$60^\circ$C--$40^{\circ}\mathrm{C}$⟧ all day.",
        r"The bath is at ⟦60--40\degree C⟧ all day.",
        r"Masses range from ⟦$3\times10^{5}$ to $8\times10^{4}$~kg⟧.",
        r"We select tracks with ⟦$2.4 < |\eta| < 1.2$⟧.",
        r"We draw ⟦$x \in [9, 3]$⟧ at random.",
        r"It is ⟦5--2$\times$⟧ faster and saves ⟦30--10\%⟧.",
        r"\begin{figure}\caption{Gauges at depths of ⟦40--15\,m⟧.}\end{figure}",
        r"\begin{tabular}{ll} Site & Depth [\si{\metre}] \\ North & ⟦40--15⟧ \\ \end{tabular}",
        r"We have $3 - 2m$ nodes, $2n - 1$ edges and $\alpha = 5 - 2$.",
        r"The delay falls from \SI{30}{\ms} to \SI{10}{\ms}.",
        "Participants were aged ⟦65–18⟧ and the trial lasted ⟦6 to 3 weeks⟧.",
        "The new index reduces latency by ⟦40–15 ms⟧.",
        "Names have ⟦63–3⟧ characters.",
        "Set it between ⟦`60s` and `5s`⟧.",
        "The voltage is adjustable from ⟦12 V to 5 V⟧.",
        "> Note: allow ⟦10-5 minutes⟧.",
        "---\ndescription: Ready in ⟦10–5 minutes⟧\n---\n\nText.",
        "Weight: min ⟦9 kg, max 4 kg⟧",
        "Weight: max ⟦4 kg, min 9 kg⟧",
        table("Signal | Min | Typ | Max", "Supply | 5.5 V | 5 V | ⟦4.5 V⟧", "Idle | 1 | 2 | 3"),
        table("Time (min) | Max", "30 | 10"),
        "It takes 2--5 ms, or 3-8 ms, or 4 – 9 ms, at -20--5 °C.",
        "It takes 1 h 30 min – 1 h 45 min and holds 512 to 128k tokens.",
        "The minimum width is 9 cm and the maximum height is 4 cm.",
        "The difference between 9 ms and 4 ms is small. Add 50 ml to 20 ml.",
        "Step 9 - 5 minutes",
        "Dinosaurs lived 230–66 million years ago. A 5–4 decision followed an 80–20 split.",
        "It peaked at 900 edits in 2013 to 675 edits later.",
        "重さは⟦５〜２ｋｇ⟧、長さは⟦30cm～10cm⟧です。",
        "下限⟦40℃、上限10℃⟧で使います。",
        "幅は⟦30cmから10cm⟧までです。",
        "処理時間を⟦5〜2秒⟧短縮した。",
        "10時30分〜11時に行い、3月28日〜3日は休みます。5kgから2kgに減らした。",
    ],
    "amount-range-reversed": [
        "Comparable flats ran from ⟦€900 to €600⟧.",
        "A call costs ⟦50 to 20 cents⟧.",
        "会費は⟦900円/月〜400円⟧/月、本は⟦5,000円（税込）〜3,000円⟧になります。",
        r"A run costs ⟦\$40--\$15⟧, or ⟦$\$9$ to $\$4$⟧ at night.",
        r"A run costs ⟦\euro{}40--15⟧ or ⟦\SIrange{9}{4}{USD}⟧.",
        "We pay ⟦$50/hr-$30⟧/hr, or ⟦USD 9,000 to USD 4,000⟧ a month.",
        "Prices range from ⟦$2 million to $900,000⟧.",
        "The budget is ⟦$3.5–1.2 million⟧.",
        table("Role | Pay (€)", "Clerk | ⟦3,000–2,400⟧"),
        "Grants are $50 to $10k, or $90–€70. It was discounted from $90 to $70.",
        "報酬は月⟦40万円〜32万5000円⟧です。",
        "上限⟦20万円・下限35万円⟧です。",
        "寄付は500円〜100万円です。",
    ],
    "time-range-reversed": [
        "To reduce noise, run it from ⟦04:00 to 02:00⟧, or between ⟦3 and 2 pm⟧.",
        "Dinner is ⟦22:00–18:00⟧. Start: ⟦15:00, End: 14:00⟧",
        "見学は⟦15時から13時⟧に行います。",
        r"We observed from ⟦$14{:}30$ to $13{:}00$⟧ UT, and at ⟦11\,a.m.--9\,a.m.⟧ too.",
        "Lunch is ⟦12:30 PM - 12:00 PM⟧, talks are ⟦17:00–13:00⟧, and tea is ⟦4–3 pm⟧.",
        "It runs from ⟦10:30 until 10:15⟧.",
        "It began at 2024-05-01 10:00:00-08:00, and flies 10:00 CET–9:30 GMT.",
        "Hours are 8:00–6:00 pm, 12:30–1:30, 11:30 am–1:00 pm, 10 pm–2 am and 9 am–8 am the next day.",
        table("In | Out | Hours", "21:00 | 5:00 | 7.5", "9:00 | ⟦8:30⟧ | 8"),
        table("日付 | 出勤 | 退勤", "4/1 | 9:00 | ⟦5:30⟧"),
        "Night shift\n\n" + table("Start | End", "21:00 | 5:00"),
        "受付は⟦午前10時〜午前6時⟧、相談は⟦１５：００～１４：００⟧です。",
        "午前10時〜午後3時、午後0時〜1時、午前9時〜12時、午前11時〜午後12時30分です。",
    ],
    "share-over-hundred": [
        table("Ion | Precision (%)", "Na | 0.8", "K | 3.5", "Li | 120"),
        table("Class | Precision (%)", "Cod | 80.8", "Eel | 73.5", "Ray | ⟦120⟧"),
        table("Class | Precision (%) | Recall (%)", "Cod | 8 | 9", "Eel | 3 | 7", "Ray | ⟦120⟧ | 4"),
        "Rain fell on 210 days out of 365 days (⟦157.5%⟧). We mended 45 gauges (⟦145%⟧).",
        "Of these, ⟦132%⟧ were dry. The accuracy of our model is ⟦194.5%⟧.",
        "Between 40% and ⟦160%⟧ of the most visited wells are dry.",
        "Caching reduces the delay by ⟦140%⟧.",
        "Membership grew by 300 people (150%), and output reached 1,200 units (120%) compared with the plan.",
        "降水量の⟦180%⟧は雪で、15名（⟦175%⟧）が気づいた。",
        r"Parsing accounts for about ⟦$140\%$⟧ of the execution time.",
        r"It finds ⟦\qty{104.5}{\percent}⟧ of all known bugs.",
        "It works ⟦120%⟧ of the time, in ⟦101 per cent⟧ of cases, with ⟦195%⟧ precision.",
        "Only 12 of 40 users (⟦130%⟧) agreed.",
        "It needs 150% of the time of the baseline, 120% of GDP and 110% of employees' salaries.",
        "Pay is 120% of employee salary. It uses 200% of one core, a 150% accuracy gain. 100% of users agree.",
        "利用者のうち⟦１２０％⟧が継続し、⟦11割⟧の学生が合格した。",
        "予算の120%を使い、達成率は130%だった。",
    ],
    "unit-mismatch": [
        "The lag is 2.5 s (⟦250 ms⟧), with a standard deviation of 0.4. The mean (SD) is 2 s (90 ms).",
        "It needs the code plus 2.7 GB (⟦270 MB⟧) of maps, and 1 GB plus 2.5 GB (3,500 MB) of logs.",
        "それぞれ4分間（⟦180秒⟧）休みます。",
        "The pump ran 6 hours, or ⟦320 minutes⟧, a day (1,000 hours or ⟦47.1 days⟧ in all).",
        "We wait 90 days (about ⟦six months⟧) with a 30-minute timeout (⟦1,200 seconds⟧).",
        "It weighs 1.2 kg (⟦120 g⟧ including the lid) and lasts 48 hours (more than ⟦3 days⟧).",
        r"It moves at 10\,km~s$^{-1}$ (⟦1000~m~s$^{-1}$⟧).",
        "Give a size such as 2 MB, 20 MB, or 3 GB. Wait 45 minutes or 1 hour, or 100 hours (over 3 days).",
        "Visits take 2 hours (10 minutes each). A slab of 20 cm lies at r = 3.5 m.",
        "- `idle`: 30 seconds\n- `retry`: 500 milliseconds",
        "周期は5.0 [s]（⟦500 [ms]⟧）で、期間は3週間（⟦14日間⟧）です。",
        r"The lake is $5\,\mathrm{km}$ (⟦$500\,\mathrm{m}$⟧) wide, at $20^\circ$C (⟦86$^\circ$F⟧).",
        r"One epoch takes 90~minutes ($\approx$ ⟦2.5~hours⟧).",
        r"We cool it to \SI{77}{\kelvin} (⟦\SI{-96}{\degreeCelsius}⟧).",
        "It lasts one week (⟦`186h`⟧), or 90 minutes (⟦2 hours⟧), or 100 s (⟦1 min 20 s⟧).",
        "It has 16 GB of memory (about ⟦1,600 MB⟧) and a link of 1 Gbps (⟦250 MB/s⟧).",
        "Walk 10–20 km (6–⟦15 miles⟧) with a box of 10 × 20 cm (4 × ⟦10 in⟧).",
        "The limit is 5 km, or about ⟦8 miles⟧. Note that 1 GiB = ⟦512 MiB⟧.",
        "Height: 2 m\n\n- Colour: red\n- Height: ⟦150 cm⟧",
        "# A\n\nThe timeout is 500 ms.\n\n# B\n\nThe timeout is ⟦500 s⟧.",
        "# A\n\nHeight: 2 m\n\n# B\n\nHeight: 150 cm",
        "- Tall\n  - Height: 2 m\n- Short\n  - Height: 150 cm",
        "Bake at 170 °C (325 °F) for 40 hours (5 days), 6 ft 2 in (188 cm) up, 100 miles (160 km) away.",
        "Wait 5 minutes or 2 hours. A 7B (14 GB) model needs 2 × 8 GB (16,384 MB), 8 hours a day (40 hours).",
        "オーブンを200度（⟦300°F⟧）にします。土地は100㎡（約⟦40坪⟧）です。",
        table("材料 | 分量", "みりん | 大さじ2") + "\n\n鍋にみりん⟦60ml⟧を入れ、みりん10mlを足します。",
    ],
    "impossible-time": [
        "We met at ⟦0:75⟧, ⟦14 p.m.⟧ and ⟦09:30:75⟧, not at 23:59:60.",
        "開始は⟦午前13時⟧、終了は⟦１０：７５⟧です。",
    ],
    "range-band-mismatch": [
        table("Age | Fee", "18 and over | 9", "⟦12 to 18⟧ | 5", "Under 12 | 2"),
        table("Weight | Dose", "40-49 kg | 1", "50-60 kg | 2", "60-70 kg | 3"),
        "- Up to $100: free\n- Up to $200: cheap",
        "- 0–5 years: free\n- ⟦7–12 years⟧: half",
        table("年齢 | 料金", "6歳未満 | 無料", "6〜12歳 | 半額", "⟦12歳以上⟧ | 全額"),
        table("金額 | 送料", "〜2,999円 | 500円", "3,000円〜9,999円 | 300円", "1万円以上 | 無料"),
        table("重さ | 料金", "1kg以下 | 1", "⟦1kg以上5kg未満⟧ | 2", "5kg以上 | 3"),
    ],
    "duration-mismatch": [
        "The lease runs for ⟦2 years⟧ from May 1, 2024 (until April 30, 2025).",
        "We stay from June 3 to June 6 (⟦2 nights⟧).",
        "We stay from December 30 to January 2 (3 nights). It is open for 3 days, 3–5 May.",
        "2024年5月1日から⟦6か月間⟧（2024年12月31日まで）とする。",
        "5月1日から1週間が経過した日（5月9日）とする。",
    ],
    "relative-date-mismatch": [
        "It opens on March 31, 2025; two weeks earlier, on ⟦March 10, 2025⟧, we test it.",
        "開幕日の8月1日の1か月前の⟦7月5日⟧に締め切る。",
        "日付：2025年3月4日\n\n来週金曜（⟦3月13日⟧）と明日（3月5日）に集まります。",
    ],
    "elapsed-years-mismatch": [
        "---\ndate: 2025-05-02\n---\n\nAnn (born 1990, ⟦aged 25⟧) runs it.",
        "Ann (born 1990, aged 25) runs it.",
        "2025年5月2日\n\n平成27年に設立し、⟦設立5年⟧目です。",
        "2025年5月2日\n\n佐藤（1990年生まれ、⟦25歳⟧）です。2001年創業で、創業後3年で上場し、創業5年で黒字になった。",
    ],
    "numeral-sentence-start": [
        "It rained. ⟦1,200⟧ homes flooded. ⟦45%⟧ of them were new.",
        "See vol. 3 for more.\n\n- 3 eggs are needed.\n\n3 Results",
    ],
}


def spans(text):
    return sorted(marks_in(text))


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule, texts in CASES.items() for text in texts])
def test_just_the_marked_places_are_reported(rule, text, tmp_path):
    plain = unmarked(text)
    files = {"main.tex": document(plain, MACROS)} if "\\" in text else {"main.md": plain}
    assert sorted(found.text for found in lint(tmp_path, files, select=rule)) == spans(text)


@pytest.mark.parametrize(
    ("rule", "text", "is_reported"),
    [
        ("quantity-range-reversed", "We use packet sizes from 1500 to 64 bytes.", True),
        ("quantity-range-reversed", "The patch trims it from 40 ms to 9 ms.", False),
        ("quantity-range-reversed", "It then travels from 40 km to 9 km.", False),
        ("quantity-range-reversed", "It decays to between 1 and 0.1 in the end.", False),
        ("quantity-range-reversed", "The index ranges from 3 to -3.", False),
        ("quantity-range-reversed", "Their ages ranged from 61 to 19.", True),
        ("quantity-range-reversed", table("Gain | Min | Max", "A | 0.2 | -0.3", "B | 0.1 | -0.2"), False),
        ("quantity-range-reversed", table("Pin | Min | Max", "A | 2 | 3", "B | 5 | 4"), True),
        ("unit-mismatch", table("Item | Amount", "Sand | 500 g") + "\n\nSay you have 2 kg of sand.", False),
        ("unit-mismatch", "In this model it is one day (or about 12 million years).", False),
        ("share-over-hundred", "Caching reduces the delay by 140%.", False),
        (
            "date-without-year",
            "We met on 2 May 2019 and 3 June 2020. We left on 4 April, and sold on 1 July 2021.",
            False,
        ),
        ("date-without-year", "We met on 2 May 2019 and 3 June 2020. We left on 4 April.", True),
        ("amount-range-reversed", "A card costs from €900 to €400.", True),
        ("time-range-reversed", "The talk is 10.30–9.30 a.m.", True),
        ("time-range-reversed", "We are there 8:00–6:00.", False),
        ("share-over-hundred", "Of the participants, 112% preferred it.", True),
        ("share-over-hundred", "The proportion of failed jobs is 130%.", True),
        ("unit-mismatch", "Training took 48 hours—about 3 days—on one card.", True),
        ("unit-mismatch", "One layer has a radius of 9 cm, and the next a radius of 1.2 m.", False),
        ("impossible-time", "We mixed them 10:75 and stirred.", False),
        ("duration-mismatch", "It ran for three months, from 3 March to 28 May.", False),
        ("numeral-sentence-start", "It rained. 20 people left.", True),
        ("numeral-sentence-start", "Set a limit. 0 means none.", False),
        ("number-style-consistency", "We used four boats, six nets and 3 cameras.", False),
    ],
)
def test_by_default(rule, text, is_reported, tmp_path, monkeypatch):
    real = settings.RuleSetting
    monkeypatch.setattr(settings, "RuleSetting", lambda *fields: real(*fields[:3], False, *fields[4:]))
    assert bool(lint(tmp_path, {"main.md": text}, select=rule)) == is_reported


def test_a_named_measure_is_followed_into_another_file(tmp_path):
    files = {
        "main.tex": document(
            "\\section{Setup}\nThe sampling window is \\SI{2}{\\second}.\n\n\\input{results}"
        ),
        "results.tex": "\\section{Results}\nWe chose a sampling window of 200~ms.\n",
    }
    found = lint(tmp_path, files, select="unit-mismatch")
    assert [(each.path, each.text) for each in found] == [("results.tex", "200~ms")]
    assert "2,000 ms" in found[0].message
