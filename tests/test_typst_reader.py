"""What the Typst reader makes of a text, whole or half typed."""

import random

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.formats.typst.reader import TypstReader
from deskcheck.model import CITATION, CODE, DISPLAY, MATH, REFERENCE, UNKNOWN, URL
from fuzz.soundness import check_soundly
from fuzz.typst_pieces import TYPST
from support import lint, run_cli, write

PIECES = [
    *TYPST,
    *["\n\n"] * 8,
    "\r\n\r\n",
    "\r",
    " ",
    "\n",
    "We dig the the soil here. ",
    "土を掘ります。",
    "é😀",
]
SLIP = "Read the the notes."


def blocks(text):
    return [mapped.block for passage in TypstReader().read(text).passages for mapped in passage.blocks]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("== Wet *soil* <a>\nIt is\ndeep.", [("heading", "Wet soil"), ("paragraph", "It is deep.")]),
        ("- One\n\n  More\n+ Two", [("item", "One"), ("paragraph", "More"), ("item", "Two")]),
        ("/ Loam: A soil.", [("label", "Loam"), ("item", "A soil.")]),
        ("\"It's 'wet'\" -- so~far... \\#1 \\u{e9}", [("paragraph", "“It's ‘wet’” – so far… #1 é")]),
        ("A $x$ `y` https://a.b $ z $ #n.", [("paragraph", f"A {MATH} {CODE} {URL} {DISPLAY} {UNKNOWN}.")]),
        ("See @soil, @ito2019[p. 3].", [("paragraph", f"See {REFERENCE}, {CITATION}.")]),
        (
            "Wet#footnote[Or damp.] soil /* dry */ // arid",
            [("paragraph", "Wet soil"), ("footnote", "Or damp.")],
        ),
        ('A #link("https://a.b")[deep #emph[pit]].', [("paragraph", "A deep pit.")]),
        (
            '#figure(image("a.png", alt: "A pit"), caption: [The pit.])',
            [("alt", "A pit"), ("caption", "The pit.")],
        ),
        ("A #todo[mend this] pit.", [("paragraph", f"A {UNKNOWN} pit."), ("note", "mend this")]),
        (
            "#theorem[\nClay swells.\n\nSand drains.\n]",
            [("paragraph", "Clay swells."), ("paragraph", "Sand drains.")],
        ),
        (
            '#show: paper.with(title: "Pits", authors: ((name: "Ada"),), '
            'abstract: [We dig.\n\nIt is wet.], font: "A A")',
            [("title", "Pits"), ("metadata", "Ada"), ("paragraph", "We dig."), ("paragraph", "It is wet.")],
        ),
        ("#let f(x) = [Part #x]\n#show heading: it => [= #it]\n```py\na a\n\nb\n```", []),
    ],
)
def test_blocks_hold_what_is_printed(source, expected):
    assert [(block.kind, block.text) for block in blocks(source)] == expected


def test_cells_know_their_columns_and_quotes_their_place():
    table = "#table(columns: (1fr, auto, 1fr), table.header[a][b][c], table.hline(), table.cell(colspan: 2)[d], [e])"
    assert [(each.text, each.column) for each in blocks(table)] == list(
        zip("abcde", (0, 1, 2, 0, 2), strict=True)
    )
    assert [each.within for each in blocks("#quote(block: true)[One.\n\nTwo.]\n\nThree.")] == [
        {"quote"}
    ] * 2 + [set()]


def test_a_declared_language_holds_to_the_end_of_its_block_and_in_parts(tmp_path):
    slip = "Es ist ist so."
    files = {
        "main.typ": f'{slip}\n\n#[\n#set text(lang: "de")\n{slip}\n\n{slip}\n#include "a.typ"\n]\n\n{slip}\n\n'
        f'#text(lang: "de")[{slip}]\n',
        "a.typ": slip,
    }
    files = {name: text.replace(slip, "Read the the notes.") for name, text in files.items()}
    assert [(each.path, each.line) for each in lint(tmp_path, files, select="doubled-word")] == [
        ("main.typ", 1),
        ("main.typ", 11),
    ]


@pytest.mark.parametrize("around", ["{}", "#columns(2, [\n{}\n])"])
@pytest.mark.parametrize(
    "typed",
    [
        "$x",
        "$ x",
        "`x",
        "```",
        "#f(",
        '#f("a',
        "#f(a: [",
        "#{",
        "#emph[",
        "#footnote[",
        "#quote[",
        "*a",
        "[",
        "#let a = (",
    ],
)
def test_the_damage_of_half_typed_input_ends_at_its_paragraph(around, typed):
    after = 'We dig a pit of $x$ feet with `a` and "b".\n\n= Soil\n\n' + "It is wet down there.\n\n" * 400
    sound, broken = (blocks(around.format(f"First {each}\n\n{after}")) for each in ("", typed))
    assert (
        broken[-403 if around != "{}" and broken[-1].text in (")", UNKNOWN) else -402 :][:402] == sound[-402:]
    )


def test_formulas_and_code_may_hold_blank_lines(tmp_path):
    text = f'$\n a a\n\n b b\n$\n\n#let f() = {{\n  let a = "x x"\n\n  a + a\n}}\n\n{SLIP}\n'
    assert [(each.line, each.rule) for each in lint(tmp_path, {"main.typ": text})] == [(13, "doubled-word")]


def test_an_edit_inside_one_large_block_makes_one_new_passage():
    text = (
        '#template(title: "Pits")[\n' + "".join(f"Pit {number} is wet.\n\n" for number in range(50)) + "]\n"
    )
    reader = TypstReader()
    before = reader.read(text).passages
    for old, new in (
        ("Pit 20 is", "Pit 20 was"),
        ("Pit 20 is", "Pit 20 $ is"),
        ("Pit 20 is", "Pit 20 is is"),
    ):
        after = reader.read(text.replace(old, new)).passages
        assert (len(after), len(set(after) - set(before))) == (len(before), 1)


@pytest.mark.parametrize("seed", range(2))
def test_warm_equals_cold(seed):
    def flat(reading):
        return [(start, each.source, each.blocks, each.facts) for start, each in zip(*reading, strict=True)]

    chance, reader = random.Random(seed), TypstReader()
    pieces = [*PIECES, *["It is wet and deep down there. " * 9 + "\n\n"] * 12]
    text = "".join(chance.choices(pieces, k=80))
    for _ in range(120):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice([*pieces, ""]) + text[at + chance.choice((0, 0, 1, 30)) :]
        assert flat(reader.read(text)) == flat(TypstReader().read(text)), text


@pytest.mark.parametrize(("select", "count"), [([], 1000), (["all"], 60)])
def test_no_text_makes_it_fail(tmp_path, select, count):
    chance, engine = random.Random(1), Engine(Selection(select=frozenset(select)))
    for _ in range(count):
        check_soundly(engine, tmp_path / "a.typ", "".join(chance.choices(PIECES, k=chance.randrange(1, 40))))


def test_deep_nesting_does_not_end_the_process(tmp_path):
    openers = ["#[", "#(", "$(", "#{", "*_", "- ", "$a^", "#(a=>", "#context ", "#f(a:"]
    texts = [each * count for each in openers for count in (120, 3000)]
    texts += ["#a" + ".b" * 19000, "#" + "(" * 39000, "#" + "(" * 200_000]
    write(tmp_path, {f"{number}.typ": f"{SLIP}\n\n{text}" for number, text in enumerate(texts)})
    result = run_cli("lint", "--select", "doubled-word,typst/syntax", ".", cwd=tmp_path)
    assert result.returncode == 1, result.stderr
    assert result.stdout.count("“the” is repeated") == len(texts)
    assert "nested too deeply" in result.stdout
