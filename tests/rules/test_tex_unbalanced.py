import pytest

from support import document, lint, unmarked

CASES = r"""
One ⟦{⟧\bf two.¶Three {\it four}.
One {\bf two.¶Three} four⟦}⟧.
\section⟦{⟧One \emph{two}¶Three.
See \ref⟦{⟧one and two.
⟦\begin{center}⟧ One.¶Two.
⟦\begin{figure}⟧ One.¶\begin{figure} Two. \end{figure}
\begin{table}⟦\begin{center}⟧ One.¶\end{table}
\begin{table}⟦\begin{center}⟧ One. \end{table}\end{center}
\begin{table} One. ⟦\end{center}⟧¶\end{table}
⟦\begin{figure*}⟧ One.¶\end{figure}
⟦\begin{equation}⟧ x \end{align}
⟦\begin{equation}⟧ x¶\end{align}
One ⟦\end{equation}⟧
\begin{equation} \frac{a}⟦{⟧b \end{equation}
\[ x = ⟦\begin{cases}⟧ 1 \]
So $x^⟦{⟧2$ is large.
So $x^2⟦}⟧$ is large.
So $a$ and ⟦$⟧x and $y$ and $z$.
\begin{figure}\vspace⟦{⟧1em \end{figure}
It costs ⟦$⟧5.
One ⟦\[⟧ x¶Two ⟦\(⟧ y
⟦\iffalse⟧ One.
⟦\begin{verbatim}⟧ One.
\newenvironment{tight}{\begin{itemize}}{\end{itemize}} ⟦\begin{itemize}⟧ \item One.
\begin{tikzpicture} \node ⟦{⟧a; \end{tikzpicture}
One % { $ \begin{center}¶Two \{ \$ \\{three}.
\iffalse { $ \begin{center} \fi One.
\begin{comment} }¶$ \end{comment}
\begin{verbatim} { $ \begin{center} \end{verbatim}
\verb|{| \lstinline!}! \verb+$+ \url{a.org/b%20c} {\href{a.org/%20}{d}}
\MakeShortVerb{\|} One |{| two |$|.
\hbox\bgroup one} and¶{two\egroup
{\catcode`\{=12 \catcode`\$=12 { $ }
\string{ and {\tt\char`\}} and \texttt{\char`\{}
\newcommand{\bc}{\begin{center}}\newcommand{\ec}{\end{center}}¶\bc One.¶\end{center}
\def\be{\begin{equation}}\def\ee{\end{equation}}¶\be x \ee \begin{equation} y \ee
\def\open{\ifx\a\b\relax\fi\begin{center}}¶\open One. \end{center}
\ifdefined\wide\begin{figure*}\else\begin{figure}\fi One.¶\ifdefined\wide\end{figure*}\else\end{figure}\fi
\ifdefined\wide\begin{tabular}{ll}\else\begin{tabular}{l}\fi a \end{tabular}
\begin{tabular}{>{$}c<{$}} a \end{tabular}
\newenvironment{m}{$}{$}\begin{m} x \end{m}
$a \text{ if $b$ } c$ and $a$$b$ and $$c$$
"""


def marked(text, found):
    for each in sorted((each.diagnostic for each in found), key=lambda each: -each.start):
        text = f"{text[: each.start]}⟦{text[each.start : each.end]}⟧{text[each.end :]}"
    return text


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_the_place(tmp_path, case):
    expected = document(case.replace("¶", "\n\n"))
    text = unmarked(expected)
    assert marked(text, lint(tmp_path, {"main.tex": text}, select="tex/unbalanced")) == expected


@pytest.mark.parametrize(
    "body",
    [
        "\\input{head}\n\nOne.\n\n\\end{center}}",
        "Text \\input{head} One. \\end{center}}",
        "\\input{head}\n\n\\end{center}}\n\n\\input{head}\n\n\\end{center}}",
    ],
)
def test_a_pair_may_span_files(tmp_path, body):
    files = {"main.tex": document(body), "head.tex": "{\\begin{center}\n"}
    assert lint(tmp_path, files, select="tex/unbalanced") == []


def test_a_fault_in_a_part_is_reported_there(tmp_path):
    files = {
        "main.tex": document("\\input{part}\n\n{One.\n\nTwo.}"),
        "part.tex": "A.\n\n\\begin{quote} {B.\n",
    }
    found = lint(tmp_path, files, select="tex/unbalanced")
    assert [each[:3] for each in found] == [("part.tex", 3, "\\begin{quote}"), ("part.tex", 3, "{")]
