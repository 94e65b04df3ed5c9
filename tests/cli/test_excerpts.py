import pytest

from deskcheck.catalogue.widths import width
from deskcheck.cli.excerpts import Row, excerpt
from deskcheck.formats.lines import Lines
from support import unmarked


def rows(marked, columns=60):
    text = unmarked(marked)
    return list(excerpt(Lines(text), marked.index("⟦"), marked.index("⟧") - 1, columns))


@pytest.mark.parametrize(
    ("marked", "row"),
    [
        ("これ⟦をを⟧見る", Row("1", "これをを見る", 4, 4)),
        ("a\r\n\tcafe\u0301 ⟦x⟧\r\n", Row("2", "    cafe\u0301 x", 9, 1)),
        ("ab⟦⟧", Row("1", "ab", 2, 1)),
        ("⟦ab\n⟧c", Row("1", "ab", 0, 2)),
    ],
)
def test_marks_line_up(marked, row):
    assert rows(marked) == [row]


@pytest.mark.parametrize("filler", ["x", "語"])
@pytest.mark.parametrize("inside", [1, 55, 100_000])
def test_a_long_line_is_cut_around_the_range(filler, inside):
    (row,) = rows(f"{filler * 100_000}⟦A{filler * inside}Z⟧{filler * 100_000}")
    assert width(row.text) <= 60
    assert width(row.text[: row.text.index("A")]) == row.indent
    assert width(row.text[: row.text.index("Z") + 1]) == row.indent + row.marked


def test_a_range_over_many_lines_shows_its_ends():
    assert rows("a ⟦b\n  c\nd\ne\nf⟧ g") == [
        Row("1", "a b", 2, 1),
        Row("2", "  c", 2, 1),
        Row("...", ""),
        Row("5", "f g", 0, 1),
    ]
