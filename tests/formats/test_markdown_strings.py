"""Prose in front matter and in the options of a chunk."""

import random
import re
import tomllib

import pytest
import yaml

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text
from deskcheck.engine.silencing import silence_line
from deskcheck.formats.markdown import MARKDOWN, MarkdownReader
from deskcheck.model import PLACEHOLDERS, Edit
from support import lint, write

ENTRIES = [
    "description: Read the the notes, it's easy",
    "description:\n  Read the\n  the notes, it's easy # a comment",
    'description: "Read the the \\"notes\\", caf\\u00e9 \\\n  and all"',
    "description: 'It''s in the the notes'",
    "description: '''Read'' the the ''notes'''",
    "description: >-\n  Read the\n  the notes: all # of them\n\n  And more.",
    "description: |\n  Read the the notes.",
    'description = "Read the the \\"notes\\""',
    "description = 'Read the the notes'",
    'description = """\nRead the the \\\n  notes."""',
]


def page(entry, newline="\n"):
    fence, last = ("+++", 'z = "wide wide"') if entry.startswith("description =") else ("---", "z: wide wide")
    return f"{fence}\n{entry}\n{last}\n{fence}\n\nStart here.\n".replace("\n", newline)


def values(text):
    matter = text.split(text[:3])[1]
    return tomllib.loads(matter.lstrip("\r")) if text.startswith("+") else yaml.safe_load(matter)


def blocks(text, suffix=".md"):
    passages = MarkdownReader(suffix).read(text).passages
    found = [mapped.block for passage in passages for mapped in passage.blocks]
    return [(block.kind, re.sub(f"[{PLACEHOLDERS}]", "_", block.text)) for block in found]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("entry", ENTRIES)
def test_a_description_is_read_fixed_and_silenced(tmp_path, entry, newline):
    text, path = page(entry, newline), tmp_path / "a.md"
    before = values(text)
    assert " ".join(words for kind, words in blocks(text) if kind == "alt") == " ".join(
        before["description"].split()
    )
    write(tmp_path, {"a.md": text})
    engine = Engine(Selection())
    report = engine.check(path)
    [found] = report.diagnostics
    assert values(fixed_text(engine, path)) == before | {
        "description": before["description"].replace("the the", "the")
    }
    silenced = apply_edits(text, [silence_line(report, found)])
    assert values(silenced) == before
    assert not lint(tmp_path, {"a.md": silenced})


@pytest.mark.parametrize("entry", ENTRIES)
def test_no_edit_breaks_the_front_matter(entry):
    text, made = page(entry), 0
    passage = MarkdownReader(".md").read(text).passages[0]
    for mapped in passage.blocks:
        printed = mapped.block.text
        for start in range(len(printed)):
            for end, new in ((start + 1, each) for each in ("", "'", '"', ": ", " #", "- ", "&", "x", "\\*")):
                span = mapped.editable_span(start, end)
                if edit := span and MARKDOWN.fitted(Edit(*span, new), passage.source):
                    made += 1
                    after = values(apply_edits(text, [edit]))
                    assert after["z"] == "wide wide"
                    wanted = printed[:start] + new + printed[end:]
                    assert " ".join(wanted.split()) in " ".join(after["description"].split()), edit
    assert made > 50


def test_a_description_is_no_part_of_the_body(tmp_path):
    matter = "description: Step 3 of the setup, with notes on all that the pump needs before it runs\n"
    body = "---\n\n## Step 1\n\nOpen the valve.\n\n## Step 2\n\nStart the pump.\n"
    files = {"deskcheck.toml": "strict = true\n"}
    found = [
        [
            (each.rule, each.text)
            for each in lint(tmp_path, {"a.md": "---\ntitle: Pump\n" + part + body, **files})
        ]
        for part in ("", matter)
    ]
    assert found[0] == found[1]


CHUNKS = (
    '```{r a, fig.cap="The the `x` \\"map\\" of \\\\@ref(fig:b)", out.extra="fig.cap=\'is is\'"}\nthe the\n```\n\n'
    "```{python}\n#| label: the-the\n#| fig-cap: 'It''s the the map'\n#| fig-alt: |\n#|   Dots on the\n#|   the line.\n"
    '#| fig-subcap:\n#|   - "On the the left"\n#|   - Right\n#| tbl-cap: !expr paste(a, a)\n# the the\n```\n\n'
    "```{{r}}\n#| fig-cap: Only only shown\n```\n"
)


def test_the_captions_of_chunks_are_prose():
    assert blocks(CHUNKS, ".qmd") == [
        ("caption", 'The the _ "map" of _'),
        ("caption", "It's the the map"),
        ("alt", "Dots on the the line."),
        ("caption", "On the the left"),
        ("caption", "Right"),
    ]
    assert blocks(CHUNKS) == []


def test_a_fix_in_a_caption_leaves_the_chunk_whole(tmp_path):
    write(tmp_path, {"a.qmd": CHUNKS})
    engine = Engine(Selection(select=frozenset({"doubled-word"})))
    fixed = fixed_text(engine, tmp_path / "a.qmd")
    wanted = CHUNKS.replace("The the", "The").replace("s the the", "s the").replace("On the the", "On the")
    assert fixed == wanted.replace("#|   the line", "#|   line")


def test_the_comment_for_a_caption_stands_above_its_chunk(tmp_path):
    text = "Text.\n\n```{r}\n#| label: a\n#| fig-cap: See the the map\nplot(x)\n```\n"
    write(tmp_path, {"a.qmd": text})
    report = Engine(Selection()).check(tmp_path / "a.qmd")
    edit = silence_line(report, report.diagnostics[0])
    assert edit.start <= text.index("```")
    assert not lint(tmp_path, {"a.qmd": apply_edits(text, [edit])})


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("(ref:map) A map of it.\n\nSee (ref:map).", [("caption", "A map of it."), ("paragraph", "See _.")]),
        ("It ends.\\index{end} It starts.", [("paragraph", "It ends. It starts.")]),
        ("So $b = `r fit$b`$ and `{python} x` hold.", [("paragraph", "So _ and _ hold.")]),
        ("See @{fig-a}s and {{< var v >}}.", [("paragraph", "See _s and _.")]),
        ("::: {.callout-note}\n## Mind\nThe gap.\n:::", [("heading", "Mind"), ("paragraph", "The gap.")]),
    ],
)
def test_what_a_reader_sees(source, printed):
    assert blocks(source, ".rmd") == printed


KEPT = [
    "`r f(the , the)`",
    "`{r} a ,b`",
    "$the  the , x$",
    "$a = `r b$c ,d`$",
    "{{< var the the >}}",
    "[@a ,b]",
]
SLIPS = ["the the", "teh", "a apple", "word ,", "it's", "( so )", "end..", "Plain words.", "\n", "\n\n"]


@pytest.mark.parametrize("suffix", ["qmd", "Rmd"])
@pytest.mark.parametrize("seed", range(4))
def test_fixes_leave_code_and_math_alone(tmp_path, suffix, seed):
    rng = random.Random(seed)
    code = "x <- c(the , the) # teh teh\n```\n"
    parts = [" ".join(rng.choices(KEPT + SLIPS * 2, k=12)) for _ in range(8)]
    text = "".join(f'So {part}\n\n```{{r}}\n#| fig-cap: "See the the map"\n{code}\n' for part in parts)
    write(tmp_path, {f"a.{suffix}": text})
    fixed = fixed_text(Engine(Selection()), tmp_path / f"a.{suffix}")
    assert fixed.count('#| fig-cap: "See the map"\n') == len(parts)
    assert [fixed.count(each) for each in (*KEPT, code)] == [text.count(each) for each in (*KEPT, code)]
