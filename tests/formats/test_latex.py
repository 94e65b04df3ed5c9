"""What the LaTeX reader makes of markup: the prose as printed, and the facts."""

import pytest

from deskcheck.engine import Engine
from deskcheck.language.placeholders import PLACEHOLDER_KINDS
from support import document, write

SHOWN = {ord(character): f"<{kind}>" for character, kind in PLACEHOLDER_KINDS.items()}


@pytest.fixture
def read(tmp_path):
    def read(body, preamble="", files=None):
        write(tmp_path, {"main.tex": document(body, preamble + "\n"), **(files or {})})
        return [passage for _, passage in Engine().check(tmp_path / "main.tex").passages]

    return read


def blocks(passages):
    return [placed.block for passage in passages for placed in passage.blocks]


def prose(passages):
    return [block.text.translate(SHOWN) for block in blocks(passages)]


def names(passages, kind):
    return [fact.name for passage in passages for fact, _, _ in passage.facts_of(kind)]


PRINTED = [
    (r"``Tides''---and `rivers'--lakes aren't", ["“Tides”—and ‘rivers’–lakes aren't"]),
    (r"na\"\i ve Gy\H{o}ri \c c {\'E}cole Stra\ss e \AA{}r", ["naïve Győri ç École Straße År"]),
    (r"5\% of R\&D in~May, e.g.\ this\ldots{} \LaTeX{} too", ["5% of R&D in May, e.g. this… LaTeX too"]),
    ("one%\n  word and % gone\n  two\n% alone\nthree", ["oneword and two three"]),
    ("first % note\n\nsecond", ["first", "second"]),
    (r"a $x$ b \(y\) c \cite[p.~3]{k} d \eqref{e} \texttt{f} \url{g%h}",
     ["a <math> b <math> c <citation> d <reference> <code> <url>"]),
    (r"So $a \text{ if $b$ holds}$ and $\$$ end", ["So <math> and <math> end"]),
    (r"$a$$b$ and $$c.$$ Next", ["<math><math> and <display>. Next"]),
    ("We get\n\\begin{align}x &= y,\\label{a}\\\\\\end{align}\nas said.", ["We get <display>, as said."]),
    (r"Hence \[ \left. x \right. \] holds", ["Hence <display> holds"]),
    (r"\verb|%{| and \verb*+$+ and \lstinline[x]!}! and \mintinline{c}{a%b} and {\tt x y}",
     ["<code> and " * 4 + "<code>"]),
    (r"\textcolor{red}{hot} {\color{blue}\large cold} \parbox[t]{3cm}{box} \hbox to 2em{x}", ["hot cold box x"]),
    (r"a\vspace*{-2mm} b\hspace{1em}c \vskip 3pt plus 1fil d \looseness=-1 e \parindent0pt f", ["a b c d e f"]),
    (r"line\\[2pt]next \index{a!b}word\label{x}", ["line next word"]),
    (r"Host\footnote{One.\par Two.} goes on.", ["Host goes on.", "One.", "Two."]),
    ("Host\\footnote{One.\n\nTwo.} goes on.", ["Host goes on.", "One.", "Two."]),
    (r"\section*[short]{Long \texorpdfstring{$x$}{x}}Text", ["Long <math>", "Text"]),
    (r"\begin{description}\item[Term] meaning\item other\end{description}", ["Term", "meaning", "other"]),
    (r"\begin{tabular}{@{}l|p{2cm}}\toprule a & \multicolumn{2}{c}{b}"
        r"\\\cmidrule(lr){1-2} c & \makecell{d\\e}\end{tabular}",
     ["a", "b", "c", "d e"]),
    (r"\begin{figure}[ht]\includegraphics[width=2cm]{f}\subfloat[Left side]{x}\caption[s]{Whole}\end{figure}",
     ["Left side", "x", "Whole"]),
    (r"\begin{theorem}[Main result]Body\end{theorem}", ["Main result", "Body"]),
    (r"\iffalse a \ifx\p\q b \else c \fi d \else live \fi end", ["live end"]),
    ("\\iffalse\na\n\n% \\fi\n$a \\iff b$\n\\fi\nend", ["end"]),
    (r"\iftrue live \else dead \fi end \if0 dead \fi", ["live end"]),
    (r"x \ifdefined\foo the\else the\fi", ["x the<unknown>the"]),
    ("\\begin{comment}\na\n\n\\begin{x}\n\\end{comment}\nb", ["b"]),
    ("\\begin{verbatim}\na {\n\n$ % \\end{document}\n\\end{verbatim}\nb", ["b"]),
    ("\\begin{tikzpicture}\n\\node {a};\n\n\\draw (b b);\n\\end{tikzpicture}\nc", ["c"]),
    (r"\begin{algorithm}\caption{Sort it}\For{each each}{go}\end{algorithm}", ["Sort it"]),
    (r"\begin{lstlisting}[caption={A loop},label=l]x\end{lstlisting}", ["A loop"]),
    (r"an \foo[a=b]{key:1} and \baz{some real words} here", ["an <unknown> and <unknown> here", "some real words"]),
    (r"\enquote{so} \href{http://a%20b}{text} \SI{3}{\metre}", ["“so” text <math>"]),
    ("日本語の\n文を\\LaTeX で\\ruby{書}{か}く", ["日本語の文をLaTeXで書く"]),
    ("cafe\u0301 \ue000", ["café \ufffd"]),
    ("a\r\nb\r\n\r\nc\rd\r\re", ["a b", "c d", "e"]),
    ("a\n\\end{document}\nb\n\nc", ["a"]),
    ("\\iffalse \\ifdraft\n{\\bf a} b\\fi \\iflong{c}\\else{d}\\fi dead \\fi end", ["end"]),
    (r"\iffalse \ifdef\x{a}{b} \ifmine{c} \ifthenelse {d}{e}{f} \fi end", ["end"]),
    (r"\newcolumntype{C}[1]{>{\centering}p{#1}} \tikzstyle{n} = [draw,thin] \hrule height 1pt depth0pt a", ["a"]),
    (r"a \tikz[baseline]\draw (0,0) -- (1,1); b \tikz{\node {c};} d", ["a <image> b <image> d"]),
    (r"Use \alt<2>{this}{that} \temporal<3>{a}{one}{c}.", ["Use this one."]),
    (r"A\begin{overpic}[width=1cm]{f}\put(10,20){b}\end{overpic}", ["A"]),
    (r"\includegraphics<2>[width=1cm]{f}\textcolor<2->{red}{a}\footnote<3>{b}\pause[4]", ["a", "b"]),
    (r"\begin{tabu} to \linewidth {XX}a & b\end{tabu}", ["a", "b"]),
    (r"at \url|a%b| non\hyp{}zero \textless{}3", ["at <url> non-zero <3"]),
    ("It is\n\\begin{comment}\na\n\nb\n\\end{comment}\nso.", ["It is so."]),
    (r"a (\begin{CJK}{UTF8}{min}山\end{CJK}) \begin{small}\[x,\]\end{small} so", ["a (山) <display>, so"]),
    (r"\iffalse \ifdeferred a\fi \ifcsv b\fi \ifdefvoid\x{c}{d} dead \fi end", ["end"]),
]  # fmt: skip


@pytest.mark.parametrize(("body", "expected"), PRINTED)
def test_prose_is_as_printed(read, body, expected):
    assert prose(read(body)) == expected


@pytest.mark.parametrize(
    "opener",
    [
        "\\textbf{", "\\footnote{", "\\cite{", "\\ref{sec:", "$", "\\[", "\\(", "$$", "{", "}", "\\verb|", "\\",
        "\\begin{", "\\begin{align}", "\\begin{verbatim}", "\\begin{tikzpicture}", "\\begin{tabular}{l}",
        "\\begin{itemize}", "\\end{itemize}", "\\iffalse", "\\newcommand{\\x}{", "\\url{", "\\item[", "\\def\\x",
    ],
)  # fmt: skip
def test_damage_ends_at_the_paragraph(read, opener):
    after = "After $x$ it.\n\n\\begin{verbatim}\ncode\n\\end{verbatim}\n\\begin{align}y\\end{align}"
    found = blocks(read(f"Before it.\n\nHalf {opener} typed\n\n{after}"))
    shown = [(block.text.translate(SHOWN), block.kind, block.within) for block in found]
    assert ("Before it.", "paragraph", frozenset()) in shown
    assert ("After <math> it.", "paragraph", frozenset()) in shown


DEFINED = [
    (r"\newcommand{\sys}{\textsc{Tide}\xspace}", r"\sys is, \sys{} was", ["Tide is, Tide was"]),
    (r"\newcommand\hi[2][Dear]{#1 #2!}", r"\hi{you} \hi[Oh]{me}", ["Dear you! Oh me!"]),
    (r"\def\pair(#1,#2){#2 then #1}", r"\pair(a,b)", ["b then a"]),
    (r"\let\stress=\emph \let\gone\relax", r"\stress{a}\gone b", ["ab"]),
    (r"\NewDocumentCommand{\x}{s o m}{\IfBooleanT{#1}{S}\IfNoValueTF{#2}{#3}{#3 (#2)}}", r"\x{a} \x*[b]{c}",
     ["a Sc (b)"]),
    (r"\newcommand{\hide}[1]{}", "a \\hide{b\n\nc} d", ["a d"]),
    (r"\newcommand{\hs}{\mintinline{haskell}}", r"a \hs{x % y} b", ["a <code> b"]),
    (r"\newcommand{\R}{\ensuremath{\mathbb R}}", r"in \R only", ["in <math> only"]),
    (r"\newcommand{\be}{\begin{equation}}\def\ee{\end{equation}}", r"a \be x x \ee b \be y \end{equation} c",
     ["a <display> b <display> c"]),
    (r"\def\bm{\[}\def\eem{\]}", r"a \bm x x \eem b", ["a <display> b"]),
    (r"\newcommand{\bi}{\begin{itemize}}\newcommand{\ei}{\end{itemize}}", "\\bi\\item a\n\n\\item b\\ei c",
     ["a", "b", "c"]),
    (r"\newenvironment{eq}{\begin{equation}}{\end{equation}}", r"a \begin{eq}x x\end{eq} b", ["a <display> b"]),
    (r"\newenvironment{out}{\verbatim}{\endverbatim}", r"\begin{out}x $ x\end{out} b", ["b"]),
    (r"\newenvironment{aside}[2]{\par\textbf{#2}\vspace{#1}}{\par}", r"\begin{aside}{3mm}{My own title}Text\end{aside}",
     ["My own title", "Text"]),
    (r"\newenvironment{fig}[1]{\begin{figure}\caption{#1}}{\end{figure}}", r"\begin{fig}{A long view}\end{fig}",
     ["A long view"]),
    (r"\lstnewenvironment{shell}[1][]{\lstset{#1}}{}", r"\begin{shell}ls ls $\end{shell} b", ["b"]),
    (r"\excludecomment{draft}", r"\begin{draft}a\end{draft} b", ["b"]),
    (r"\newif\ifdraft", r"\ifdraft a\else b\fi", ["b"]),
    (r"\newif\ifdraft\drafttrue", r"\ifdraft a\else b\fi", ["a"]),
    (r"\MakeShortVerb{\|}", r"a |$%{| b", ["a <code> b"]),
    (r"\makeatletter\def\x{\@ifnextchar[{\@y}{\@z}}", r"a \x[1pt] b", ["a <unknown> b"]),
    (r"\renewcommand{\section}{\@startsection{section}{1}}", r"\section{A} b", ["A", "b"]),
    (r"\newcommand{\todo}[1]{(#1)}", r"a \todo{b}", ["a (b)"]),
    (r"\def\loopy{\loopy\loopy}", "\\loopy\n\nb", ["b"]),
    (r"\title{On tides}\hypersetup{pdfauthor={a a}}\somepackage{stray words here}", "b", ["On tides", "b"]),
    (r"\newif\ifdraft", r"\unless\ifdraft a\else b\fi \unless\iftrue c\fi", ["a"]),
    (r"\newcommand{\sys}{Tide\xspace}", r"\sys , not \sys .", ["Tide, not Tide."]),
]  # fmt: skip


@pytest.mark.parametrize(("preamble", "body", "expected"), DEFINED)
def test_definitions_are_understood(read, preamble, body, expected):
    assert prose(read(body, preamble)) == expected


LABELS = [
    ("", r"\begin{align}x\label{a}\end{align} $\label{b}$ \begin{tikzpicture}\label{c}\end{tikzpicture}",
     ["a", "b", "c"]),
    (r"\newcommand{\fl}[1]{\label{fig:#1}}", r"\fl{a} \[ \fl{b} \]", ["fig:a", "fig:b"]),
    (r"\newcommand{\topic}[2]{\section{#1}\label{#2}}\def\p{ch}", r"\topic{T}{a}\label{\p:b}", ["a", "ch:b"]),
    (r"\newenvironment{claim}[1]{\label{#1}}{}", r"\begin{claim}{a}x\end{claim}", ["a"]),
    (r"\newtcbtheorem{thm}{Theorem}{}{th}", r"\begin{thm}{T}{a}x\end{thm}", ["th:a"]),
    ("", r"\lstinputlisting[label=a]{f.c}\begin{mybox}[title=T, label={b}]x\end{mybox}", ["a", "b"]),
    ("", r"\label{row:\theline} \iffalse\label{no}\fi \verb|\label{no}|", ["row:*"]),
    (r"\newcommand{\hide}[1]{}\newcommand{\unused}{\label{no}}", r"\hide{\label{no}}", []),
    ("", r"\begin{lstlisting}x |\label{a}| (*@ \label{b} @*) \caption{y}\label{no}\end{lstlisting}", ["a", "b"]),
    ("", r"\begin{tcolorbox}[label=a]\end{tcolorbox}\begin{longtblr}[label={b}]{l}\end{longtblr}", ["a", "b"]),
    ("", r"\begin{itemize}[label=--]\end{itemize}\begin{verbatim}|\label{no}|\end{verbatim}", []),
    (r"\NewCommandCopy{\tagged}{\label}\LetLtxMacro\named\label", r"\tagged{a}\named{b}", ["a", "b"]),
]  # fmt: skip


@pytest.mark.parametrize(("preamble", "body", "expected"), LABELS)
def test_labels(read, preamble, body, expected):
    assert names(read(body, preamble), "label") == expected


def test_references_and_citations(read):
    body = "\\cref{a, b} \\crefrange{c}{d} \\hyperref[e]{x} \\see{f} \\citep[see][]{k,% why\n l} \\cites{m}[3]{n}"
    passages = read(body, r"\newcommand{\see}[1]{Fig.~\ref{fig:#1}}")
    assert names(passages, "ref") == ["a", "b", "c", "d", "e", "fig:f"]
    assert names(passages, "cite") == ["k", "l", "m", "n"]


def test_definitions_in_local_style_and_class_files(read):
    files = {"mine.sty": "\\RequirePackage{deep}\nstray stray\n", "deep.sty": "\\newcommand{\\sys}{Tide}"}
    assert prose(read("\\sys{} runs", "\\usepackage{amsmath,mine}", files)) == ["Tide runs"]


def test_settings_declare_the_rest(read):
    config = '[latex.commands]\nmemo = "ignore"\nbig = "text"\n[latex.environments]\ngrammar = "verbatim"\n'
    body = r"a \memo{two words} \big{b} \begin{grammar}c c\end{grammar}"
    assert prose(read(body, files={"deskcheck.toml": config})) == ["a b"]


def test_surroundings_reach_across_paragraphs(read):
    body = (
        "\\begin{abstract}\na\n\nb\n\\end{abstract}\n\\begin{itemize}\\item c\n\nd\n"
        "\\begin{enumerate}\\item e\\end{enumerate}\\end{itemize}\n\\appendix\n\nf"
    )
    assert [(block.kind, set(block.within), block.level) for block in blocks(read(body))] == [
        ("paragraph", {"abstract"}, 0),
        ("paragraph", {"abstract"}, 0),
        ("item", {"list"}, 1),
        ("paragraph", {"list"}, 1),
        ("item", {"list"}, 2),
        ("paragraph", {"appendix"}, 0),
    ]


@pytest.mark.parametrize(
    ("row", "column", "rows"),
    [
        (r"a & \begin{tabular}{c}b\\c\end{tabular} & last", 2, 3),
        (r"a & \begin{minipage}{2cm}b\\c\end{minipage} & last", 2, 1),
        (r"\multicolumn{12}{c}{a} & last", 12, 1),
    ],
)
def test_a_cell_keeps_its_column_after_a_nested_or_wide_one(read, row, column, rows):
    passages = read(f"\\begin{{tabular}}{{l}}{row}\\end{{tabular}}")
    last = blocks(passages)[-1]
    assert (last.text, last.column, len(names(passages, "row"))) == ("last", column, rows)


def test_styles_cover_their_text(read):
    (block,) = blocks(read(r"a \textbf{b \emph{c}} {\itshape d e} f"))
    styled = [(inline.kind, block.text[inline.start : inline.end]) for inline in block.inlines]
    assert styled == [("bold", "b c"), ("italic", "c"), ("italic", "d e")]


@pytest.mark.parametrize(
    "unit", ["{", "\\textbf{", "\\footnote{", "\\begin{itemize}", "$", "\\item[", "\\foo{a b "]
)
def test_deep_nesting_does_not_exhaust_the_stack(read, unit):
    assert prose(read(unit * 3000 + "\n\nEnd."))[-1] == "End."


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (r"\newenvironment{log}{\small\ttfamily}{}", "\\begin{log}\nrm rm\n\nls\\end{log} Done.", ["Done."]),
        (r"\newenvironment{log}{{\ttfamily Log}}{}", r"\begin{log}It ran.\end{log}", ["It ran."]),
        (r"\newcommand{\cmd}[1]{\textsf{#1}}", r"Run \cmd{make all} now", ["Run <code> now"]),
        (r"\newcommand{\brand}[1]{\textsf{#1}}", r"Buy \brand{Tide} now", ["Buy Tide now"]),
        ("", r"Run \code{make it all} now", ["Run <code> now"]),
        ("", r"Run {\color{red}\tt make all} now", ["Run <code> now"]),
        ("", "Run {\\tt make\n\nall} now", ["Run <code> now"]),
        ("", r"\begin{center}\tt make all\end{center} Done.", ["<code>", "Done."]),
        ("", r"Mark I\hspace{-1pt}I and\hspace{1em}more", ["Mark II and more"]),
        ("", r"\printindex[names] Done.", ["Done."]),
        (r"\def\hide#1{}", r"One\hide$ and $x$", ["One and <math>"]),
    ],
)
def test_code_and_layout_are_no_prose(read, preamble, body, expected):
    assert prose(read(body, preamble)) == expected


@pytest.mark.parametrize(
    ("preamble", "name", "within"),
    [
        ("", "transcript", {"unknown"}),
        ("", "thm", set()),
        ("", "chapquote", {"quote"}),
        (r"\newtheorem{transcript}{Transcript}", "transcript", set()),
        (r"\newenvironment{talk}{\begin{transcript}}{\end{transcript}}", "talk", {"unknown"}),
        (r"\newenvironment{talk}{\obeylines}{}", "talk", {"unknown"}),
        (r"\newenvironment{talk}{\list{}{\rightmargin1em}\item}{\endlist}", "talk", {"quote"}),
        (r"\newenvironment{talk}{\small}{}", "talk", set()),
    ],
)
def test_an_environment_tells_what_it_holds(read, preamble, name, within):
    found = blocks(read(f"\\begin{{{name}}}\nIt rose.\n\nIt fell.\n\\end{{{name}}}\nDone.", preamble))
    assert [block.within for block in found] == [within, within, set()]
