"""The languages that LaTeX's markup declares, babel's shorthands, and glosses."""

import pytest

from deskcheck.engine import Engine
from support import write


@pytest.fixture
def read(tmp_path):
    def read(preamble, body, files=None):
        opener = "" if "documentclass" in preamble else "\\documentclass{article}\n"
        text = f"{opener}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        write(tmp_path, {"main.tex": text, **(files or {})})
        engine = Engine()
        paths = engine.included(tmp_path / "main.tex")
        passages = [each for path in paths for each in engine.check(path).passages]
        return [mapped.block for _, passage in passages for mapped in passage.blocks]

    return read


def foreign(blocks):
    return [
        f"{each.value}:{block.text[each.start : each.end].strip()}"
        for block in blocks
        for each in block.inlines_of("language")
    ]


@pytest.mark.parametrize(
    ("preamble", "language"),
    [
        (r"\usepackage[english,ngerman]{babel}", "ngerman"),
        (r"\usepackage[ngerman,english]{babel}", ""),
        (r"\usepackage[main=french, english]{babel}", "french"),
        (r"\usepackage[main=british,french]{babel}", ""),
        (r"\usepackage[spanish,es-tabla,activeacute]{babel}", "spanish"),
        (r"\usepackage[latin.medieval]{babel}", "latin"),
        (r"\documentclass[a4paper,italian,draft]{book}\usepackage{babel}", "italian"),
        (r"\documentclass[italian]{book}\usepackage[english]{babel}", ""),
        (r"\documentclass[aps,prl,doc]{revtex4-2}\usepackage[latin1]{inputenc}", ""),
        (r"\documentclass[language=french,language=english]{acmart}", ""),
        (r"\PassOptionsToPackage{english,dutch}{babel}\usepackage{babel}", "dutch"),
        (r"\usepackage{babel}\babelprovide[import,main]{czech}\babelprovide[import]{thai}", "czech"),
        (r"\setmainlanguage[variant=swiss]{german}\setotherlanguage{english}", "german"),
        (r"\setdefaultlanguage{english}\setotherlanguages{french,greek}", ""),
        (r"\ifdefined\de\usepackage[english]{babel}\else\usepackage[ngerman]{babel}\fi", ""),
        (r"\usepackage[japanese]{babel}", ""),
        (r"\usepackage{own}", "polish"),
        (r"\input{setup}", "danish"),
        (r"\usepackage{choosy}", ""),
    ],
)
def test_main_language(read, preamble, language):
    files = {
        "own.sty": r"\RequirePackage[polish]{babel}",
        "setup.tex": r"\usepackage[danish]{babel}",
        "choosy.sty": r"\DeclareOption{de}{\PassOptionsToPackage{ngerman}{babel}}\RequirePackage{babel}",
    }
    assert foreign(read(preamble, "one\n\ntwo", files)) == [
        f"{language}:{w}" for w in ("one", "two") if language
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            r"a \foreignlanguage{french}{b \emph{c} \foreignlanguage{english}{d} e} f",
            ["french:b c", "french:e"],
        ),
        (r"a \textgerman[variant=swiss]{b} \textlang{fr}{c} \textlang{en-GB}{d}", ["german:b", "fr:c"]),
        ("a\n\\begin{french}b\n\nc\\end{french}\nd", ["french:b", "french:c"]),
        ("\\begin{otherlanguage*}{dutch}b\n\nc\\end{otherlanguage*} d", ["dutch:b", "dutch:c"]),
        ("{\\selectlanguage{french}b {x\n\ny} c} d", ["french:b x", "french:y c"]),
        ("\\begin{center}\n\n\\selectlanguage{french}b\n\n\\end{center}c", ["french:b"]),
        (r"\begingroup\selectlanguage{french}b\endgroup c", ["french:b"]),
        (
            r"\selectlanguage{french}a {\selectlanguage{english}b} c\selectlanguage{english} d",
            ["french:a", "french:c"],
        ),
        (r"\selectlanguage{french}a\footnote{b\selectlanguage{english} c} d", ["french:a d", "french:b"]),
        (r"a \foreignquote{german}{b} \foreignblockquote{french}[p]{c}", ["german:b", "french:c"]),
        (r"\newcommand{\de}[1]{\foreignlanguage{ngerman}{#1}}a \de{b} c", ["ngerman:b"]),
        (r"\newenvironment{resume}{\selectlanguage{french}}{}\begin{resume}a\end{resume}b", ["french:a"]),
        (r"\babeltags{de = german}a \textde{b} \begin{de}c\end{de} d", ["german:b", "german:c"]),
        ("\\selectlanguage{french}\n\\input{plain}\n\\input{back}\nz", ["french:p"]),
        ("\\input{away}\nz", ["polish:z", "polish:q"]),
        ("{\\input{away}}\nz", ["polish:q"]),
    ],
)
def test_switches(read, body, expected):
    files = {
        "plain.tex": "p",
        "back.tex": r"\selectlanguage{english}q",
        "away.tex": r"\selectlanguage{polish}q",
    }
    assert foreign(read("", body, files)) == expected


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (r'\useshorthands*{"}', 'sea"=level up/""down ice"-berg x"~ray', ["sea-level up/down iceberg x-ray"]),
        (r"\usepackage[ngerman]{babel}", '"`Gr"u"se"\'', ["„Grüße“"]),
        (r"\usepackage[ngerman,english]{babel}", 'say "ah"', ['say "ah"']),
        ("", r"\begin{exe}\ex\gll a a\\ b b\\ \glt c\end{exe} d", ["c", "d"]),
        (r"\usepackage{langsci-gb4e}", r"\ea\glll a\\ b\\ c\\ d\z e", ["d", "e"]),
        (r"\usepackage{linguex}", "\\exg. a a\\\\ b b\\\\ c\n\nd", ["c", "d"]),
        (r"\usepackage{expex}", r"\ex\begingl\gla a a//\glb b b//\glft c//\endgl\xe d", ["c//", "d"]),
        (r"\usepackage{covington}", "\\gll a a\nb b\n\\glt c\n\\glend d", ["c", "d"]),
    ],
)
def test_shorthands_and_glosses(read, preamble, body, expected):
    assert [block.text for block in read(preamble, body)] == expected


def test_a_linguists_example_is_quoted(read):
    blocks = read(r"\usepackage{langsci-gb4e}", "\\ea Him go.\\z So\n\n\\ea Open\n\nAfter")
    assert ["quote" in block.within for block in blocks] == [True, False, True, False]
