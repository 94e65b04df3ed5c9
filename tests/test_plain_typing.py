"""A key in running text takes short cuts, which must end where a cold run does."""

import random

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.formats.latex import reader
from support import document, write

WORDS = "so it may be "
MARKUP = [
    "\\emph{a b c d} ", "\\footnote{x y z w} ", "\\cite{a}", "~", "$x$ ", "\n", "\n\n", "\\bf ", "\\tt ", "\\label{a}",
    "% a b c d\n", "\\hskip 1pt ", "\\upto ", "\\unknown ", "[", "]", "{", "}", "``", "'", "_", "é", "e\u0301", "日本",
    "\\\\", "\\verb|a b c d|", "\\iffalse ", "\\fi ", "\\section{a b c d}",
]  # fmt: skip
KEYS = ["", "a", " ", ".", ",", "pt", "x y"]


def as_read(engine, path, text):
    engine.files.set_buffer(path, text)
    return [
        (start, passage.source, passage.blocks, passage.facts)
        for start, passage in engine.check(path).passages
    ]


@pytest.mark.parametrize("seed", range(3))
def test_typed_text_reads_as_in_a_cold_run(tmp_path, seed):
    chance, path = random.Random(seed), tmp_path / "main.tex"
    for _ in range(3):
        body = "".join(WORDS + chance.choice(MARKUP) for _ in range(8))
        text = document(f"\\def\\upto#1.{{(#1)}}\n\n{body}")
        warm, first = Engine(), text.index(body)
        as_read(warm, path, text)
        for _ in range(12):
            at = first + chance.randrange(len(body) - 30)
            text = text[:at] + chance.choice(KEYS) + text[at + chance.choice([0, 0, 1, 2]) :]
            assert as_read(warm, path, text) == as_read(Engine(), path, text)


def test_a_key_among_words_scans_nothing(tmp_path, monkeypatch):
    engine, path = Engine(), tmp_path / "main.tex"
    text = document("\nA first paragraph.\n\nThe pump fills the# tank with \\emph{cold} water~\\cite{a}.\n")
    as_read(engine, path, text.replace("#", ""))
    scanned, scan = [], reader.scan
    monkeypatch.setattr(reader, "scan", lambda source, state: scanned.append(source) or scan(source, state))
    as_read(engine, path, text.replace("#", " the"))
    assert not scanned
    assert "doubled-word" in {each.rule for each in engine.check(path).diagnostics}
    as_read(engine, path, text.replace("#", " the{}"))
    assert scanned


@pytest.mark.parametrize(
    ("rule", "typed"),
    [
        ("ordinal-suffix-mismatch", "It is the 22th run. "),
        ("doubled-punctuation", "Rinse it,, then dry it. "),
    ],
)
def test_a_rule_wakes_when_its_sign_is_typed_key_by_key(tmp_path, rule, typed):
    def rules(engine):
        return [(each.rule, each.start) for each in engine.check(path).diagnostics]

    selection = Selection(select=frozenset({rule}))
    path, warm = tmp_path / "page.md", Engine(selection)
    text = "# Pumps\n\nThe pump fills the tank before the valve opens. {}The gauge then shows the level.\n"
    for length in range(len(typed) + 1):
        warm.files.set_buffer(path, text.format(typed[:length]))
        rules(warm)
    write(tmp_path, {"page.md": text.format(typed)})
    assert rules(warm) == rules(Engine(selection)) != []
