"""What is prose in reStructuredText, and what holds of any text."""

import random
from pathlib import Path

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.formats.rst.reader import RstReader
from deskcheck.model import CITATION, CODE, MATH, REFERENCE, UNKNOWN, URL
from fuzz.rst_pieces import PIECES
from fuzz.soundness import check_soundly
from support import lint

SAMPLE = (Path(__file__).parent / "sample.rst").read_text()


def blocks(text):
    return [mapped.block for passage in RstReader().read(text).passages for mapped in passage.blocks]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_slip_in_prose_is_found_at_its_place_and_none_in_code(tmp_path, newline):
    found = lint(tmp_path, {"a.rst": SAMPLE.replace("\n", newline)}, select="doubled-word")
    marked = SAMPLE.replace("``the the buffer``", "").replace(".. the the comment", "")
    lines = [
        number for number, line in enumerate(marked.splitlines(), 1) for _ in range(line.count("the the"))
    ]
    assert [(each.line, each.text) for each in found] == [(line, "the the") for line in lines]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("See :ref:`the map <map>` or :ref:`map`.", [f"See the map or {REFERENCE}."]),
        ("An :term:`ebb` of :math:`x` in :py:func:`f`.", [f"An ebb of {MATH} in {CODE}."]),
        ("Press :guilabel:`Save` in |app| [Ito]_.", [f"Press Save in {UNKNOWN} {CITATION}."]),
        ("Read `the log <https://a.org>`_ at https://a.org/x.", [f"Read the log at {URL}."]),
        ("A \\*star\\* -- and 2 * 3, '*' or *half", ["A *star* – and 2 * 3, '*' or *half"]),
        ("Type ``half and\n\n*whole*.", ["Type ``half and", "whole."]),
        ("潮位は\\ **毎時**\\ 測り、 **毎日** 送る。", ["潮位は毎時測り、毎日送る。"]),
        ("Run::\n\n  a\n\nOr ::\n\n> b\n\n::\n\n\tc\n", ["Run:", "Or"]),
        ("Run::\n  a a\n", ["Run:"]),
        (".. versionadded:: 2.1 The flag.\n.. deprecated:: 3\n   Use ebb.", ["The flag.", "Use ebb."]),
        (
            ".. py:function:: f(a,\n      b)\n\n   Adds.\n\n   :param a: One.\n   :type a: int",
            ["Adds.", "One."],
        ),
        (".. tab-set::\n\n   .. tab-item:: Linux\n      :sync: a\n\n      Run it.", ["Linux", "Run it."]),
        (".. note::\n   :class: wide\n\n   Mind it.", ["Mind it."]),
        (".. toctree::\n   :caption: Guides\n\n   The map <map>\n   log", ["Guides", "The map"]),
        (".. glossary::\n\n   ebb\n   fall\n      It sinks.", ["ebb", "fall", "It sinks."]),
        (".. mine:: a a\n\n   x = teh(1)\n\nText.", ["Text."]),
        ("+---+\n| a b |\n+---+\n\n== ==\na  b\n\nText follows.", ["Text follows."]),
        ("A. Ito wrote\nthis.", ["A. Ito wrote this."]),
    ],
)
def test_what_is_printed(source, printed):
    assert [block.text for block in blocks(source)] == printed


def test_a_level_follows_from_the_order_of_adornments():
    found = blocks("===\nOne\n===\n\nTwo\n===\n\nThree\n~~~~~\n\nFour\n====\n\n-----\n\nText\n")
    assert [(block.kind, block.level) for block in found] == [
        *(("heading", level) for level in (1, 2, 3, 2)),
        ("paragraph", 0),
    ]


def test_sentences_in_an_unknown_directive_are_read_but_not_fixed(tmp_path):
    text = ".. mine::\n\n   The gauge reads the the level every hour.\n"
    (found,) = lint(tmp_path, {"a.rst": text}, select="doubled-word")
    assert not any(fix.safe for fix in found.diagnostic.fixes)


def test_any_text_is_checked_soundly(tmp_path):
    chance, engine = random.Random(1), Engine(Selection(select=frozenset({"all"})))
    (tmp_path / "conf.py").write_text("project = 'a'")
    check_soundly(engine, tmp_path / "a.rst", SAMPLE)
    for _ in range(60):
        check_soundly(engine, tmp_path / "a.rst", "".join(chance.choices(PIECES, k=chance.randint(1, 40))))


@pytest.mark.parametrize(
    "piece", ["- ", "*a ", "a-", "`a ", "== ==\n", ".. note:: ", "-a, ", "+-+\n|a|\n", "a\n "]
)
def test_a_long_run_of_markup_is_read(piece):
    text = piece * 2000
    assert "".join(passage.source for passage in RstReader().read(text).passages) == text


def test_warm_equals_cold():
    def seen(reading):
        return list(reading.starts), [(each.source, each.blocks, each.facts) for each in reading.passages]

    chance, reader = random.Random(2), RstReader()
    for _ in range(30):
        start = chance.randrange(len(SAMPLE))
        text = SAMPLE[start : start + 500]
        for _ in range(20):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice([*PIECES, "", ""]) + text[at + chance.choice([0, 0, 1, 9]) :]
            assert seen(reader.read(text)) == seen(RstReader().read(text)), text


def test_a_keystroke_in_a_long_directive_reads_one_paragraph_anew():
    text = ".. class:: Gauge\n\n" + "".join(
        f"   .. method:: m{n}()\n\n      It is number {n}.\n\n" for n in range(50)
    )
    reader = RstReader()
    before = reader.read(text).passages
    after = reader.read(text.replace("number 20", "numbers 20")).passages
    assert [each.source for each in after if each not in before] == [
        "   .. method:: m20()\n\n      It is numbers 20.\n\n"
    ]
