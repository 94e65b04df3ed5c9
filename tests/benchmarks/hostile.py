"""CPU time for hostile input at two sizes, with every rule on: `python tests/benchmarks/hostile.py [WORD...]`.

Four times the input should take about four times as long; a quadratic reader or rule takes sixteen.
Words choose the cases whose names contain one of them.
"""

import gc
import sys
import tempfile
import time
from pathlib import Path

from deskcheck.config.store import Selection
from deskcheck.engine import Engine

CHARACTERS = 1200
MOST_GROWTH = 8
NOISE_SECONDS = 0.03

# Each is repeated to the size wanted, with a counter for `§`.
PROSE = [
    "word ", "a", "A", "1", "1,", "1.", "1-", "1 ", " ", "\t", "\n", ".", ". ", ",", "-", "!", "(", ")",
    "()", "[", "]", '"', '"a ', "'", "“a ", "a-", "a.", "a/", "A. ", "Ab ", "the ", "teh ", "a apple ",
    "a, ", "a and ", "a , ", "ABC ", "It is very good. ", "we utilize in order to ", "5% ", "5 ms, ",
    "May 5, 2020 ", "e.g. ", "Figure § ", "x§ ", "from 1 to 2 ", "Big Long Name (BLN) ", "not only ",
    "was done ", "\u200b", "e\u0301", "\u0301\u0323", "😀", "a — ", "colour color ", "Line § is here.\n",
    "Paragraph § is is here.\n\n", "three things: ", "http://a.b/", "あ", "漢", "ア", "ｱ", "１",
    "一", "、", "。", "「", "（あ", "「あ」", "私の", "これはペンです。",
    "見れるが、", "したり、", "あa", "あ 1", "サーバとサーバー", "令和5年5月5日",
    "3割、", "第§条", "させていただき", "段落§である。\n\n", "あ\u3000",
]  # fmt: skip
LATEX = [
    "{", "}", "{a", "{a}", "$", "$a$ ", "\\(", "\\[", "\\", "\\a", "\\a{", "\\a[", "\\emph{a ",
    "\\footnote{a ", "%", "% a\n", "\\begin{a}", "\\end{a}", "\\begin{", "\\begin{itemize}\\item a\n",
    "\\item a§\n", "\\iffalse ", "\\ifx ", "\\fi ", "``a ", "\\section{A §}\n", "\\section{",
    "\\label{a§}", "\\label{a}\n\n", "\\ref{a§} ", "\\cite{a§} ", "\\cite[", "\\verb|", "~", "a & ",
    "a & 1 \\\\\n", "\\def\\a{b}", "\\newcommand{\\a§}{b}\n\n", "\\def\\a{", "{a\n\n", "\\begin{a§}\n\n",
    "\\url{", "\\begin{figure}\\caption{A}\\label{f§}\\end{figure}\n", "\\input{a§}\n",
    "\\begin{verbatim}", "\\begin{equation}", "% deskcheck-disable-next-line doubled-word\nis is §\n",
    "\\usepackage{a§}", "\\emph{a§} is a b. ", "5% a\n",
]  # fmt: skip
MARKDOWN = [
    "*", "*a ", "**a ", "_a ", "*a_ ", "**あ、**あ", "~~a ", "`", "`a` ", "![", "[a](", "[a] ", "[a][",
    "[[", "[^a§] ", "<", "<a ", "<a>", "<!--", ">", "> a\n", "- ", "- a§\n", "1. a\n", "- **A**: b\n",
    "# A §\n", "# A\n", "#", "|", "$", "$a ", "{", "{{", "{%", "[a§]: b\n", "[^a§]: b\n\n", "[a](#b§) ",
    "@a ", "[@a", "&", "\\", "```\n", ":::a\n", "<div>\n", "a\n=\n", "{a}`", "$$\n",
    "<!-- deskcheck-disable doubled-word -->\nis is §\n\n",
    "<!-- deskcheck-disable -->\n<!-- deskcheck-enable cliche -->\n",
    "<!-- deskcheck-disable-next-line doubled-word -->\nis is §\n\n",
]  # fmt: skip
BIBTEX = [
    "@",
    "@a{",
    "@a{b,\n",
    "{",
    '"',
    "% a\n",
    "@article{k§, title={A B}}\n",
    "@article{k, title={A}}\n",
    "@string{a§={b}}\n",
]
# The middle one is repeated.
FRAMED = [
    (".tex", "\\begin{tabular}{ll}\n", "a & 1 \\\\\n", "Total & 2\\end{tabular}"),
    (".tex", "\\begin{itemize}\n", "\\item A §.\n", "\\end{itemize}"),
    *(
        (".tex", "", unit, "")
        for unit in ("\\textbf{A b} 5 $.5$ is is~\\ref{a}. ", "a\\footnote{It is 5\\%.} 7 ms. ")
    ),
    *(
        (".md", "", unit, "")
        for unit in ("**A** `a` teh [Table 1](b) 5ms (ABC). ", "**あ**を`a`、表1の様に見れる。")
    ),
    (".md", "It is ", "very big, ABC, 5% of teh (a) e.g. colour - ", ""),
    (".md", "", "表1の様に、サーバを見れる事が出来る為５個", ""),
    (".tex", "", "\\iffalse a\n\n", "\\fi"),
    (".tex", "\\cite{", "a§,", "}"),
    (".tex", "\\section{", "Ab cd ", "}"),
    (".tex", "$", "{a^", "$"),
    (".md", "# ", "Ab cd ", ""),
    (".md", "a|b\n-|-\n", "a|1\n", "Total|2"),
    (".md", "a|b\n-|-\n", "1|", ""),
    (".md", "---\n", "a§: b\n", "---\n"),
    *((".bib", "@article{k, title=", unit, "}") for unit in ("{", "{a} # ", "1, a§=")),
    *((".bib", "@article{k, title={", unit, "}}") for unit in ("AB ", "\\'", "{A}", " ", "$", "あ")),
    (".bib", "@article{k, author={", "A B and ", "}}"),
]


def cases():
    for suffix, units in {".tex": LATEX, ".md": PROSE + MARKDOWN, ".bib": BIBTEX}.items():
        for unit in units:
            opening = "" if suffix == ".bib" else "これは例である。" if max(unit) >= "\u3000" else "It is "
            yield suffix, opening + "\n" * unit.endswith("\n"), unit, " x"
    yield from FRAMED


def text_of(case, characters):
    suffix, before, unit, after = case
    text = before + "".join(unit.replace("§", str(n)) for n in range(characters // len(unit))) + after
    return (
        f"\\documentclass{{article}}\n\\begin{{document}}\n{text}\n\\end{{document}}\n"
        if suffix == ".tex"
        else text
    )


def seconds(folder, case, characters):
    engine = Engine(Selection(select=frozenset({"all"})))
    path = folder / f"a{case[0]}"
    engine.files.set_buffer(path, text_of(case, characters))
    start = time.process_time()
    report = engine.check(path)
    spent = time.process_time() - start
    for each in report.skipped:
        if "crashed" in each.reason:
            print(case, each)
    return spent


def main(words):
    chosen = [case for case in cases() if not words or any(word in "".join(case) for word in words)]
    rows = []
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        for case in chosen:
            seconds(Path(folder), case, 50)
            small, large = (seconds(Path(folder), case, size) for size in (CHARACTERS, 4 * CHARACTERS))
            rows.append((large / max(small, NOISE_SECONDS / 4), large, case))
            gc.collect(0)
    print(
        f"{len(rows)} cases; worst growth, {CHARACTERS} to {4 * CHARACTERS} characters (target: {MOST_GROWTH})"
    )
    for growth, large, (suffix, _, unit, _) in sorted(rows, reverse=True)[:12]:
        print(f"{growth:5.1f}x {large * 1000:6.0f} ms  {suffix:5} {unit!r}")


if __name__ == "__main__":
    main(sys.argv[1:])
