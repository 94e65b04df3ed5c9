"""Typst's manuscripts: roots, labels, databases, and what the compiler says of the same files."""

import json
import random
import re
from pathlib import Path

import pytest
import typst

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text
from deskcheck.engine.silencing import silence_file, silence_line
from deskcheck.formats.typst import TYPST
from deskcheck.model import Edit
from support import lint, run_cli, unmarked, write

RULES = "typst/syntax,typst/undefined-reference,typst/duplicate-label,typst/missing-file,bib/syntax,bib/duplicate-key"
ENTRY = """@article{ito,
  author = {Ito, Aki},
  title = {Soil & Sand},
  journal = {Field Notes},
  year = {2019}
}
"""
PROJECT = {
    "main.typ": """#import "lib/look.typ": paper
#show: paper.with(title: "Wet Pits", abstract: [
  We dig pits.

  They are are wet.
])
= Site <site>
Clay swells @ito, as @method and #cite(<roy>) show.#footnote[See @pit.]

#columns(2, [
We dig $x + 1$ *deep* pits in _wet_ `clay`.

- One is is dry.
- Two are wet.

#include "parts/method.typ"
])
#bibliography(("refs.bib", "more.yml"))
""",
    "lib/look.typ": '#let paper(title: "", abstract: [], body) = {\n'
    '  set heading(numbering: "1.")\n\n  [#title #abstract #body]\n}\n',
    "parts/method.typ": """= Method <method>
#figure(
  image("pit.svg"),
  caption: [The the pit of @site.],
) <pit>

#table(columns: 2,
  [Depth], [In in feet],
)
$
  a + b

  = c
$ We dig and and rest.
/* A note
on two lines. */ We rest and and dig.
```py
dig()
``` It is is done.
""",
    "parts/pit.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "refs.bib": ENTRY,
    "more.yml": "roy:\n  type: book\n  title: Sand\n  author: Roy, Bina\n",
}
FONTS = typst.Fonts(include_system_fonts=False)


def compiled(folder, format="svg"):
    """None if the compiler refuses."""
    try:
        return typst.compile(str(folder / "main.typ"), format=format, font_paths=FONTS)
    except typst.TypstError:
        return None


def faults(folder, files, **options):
    return [(each.rule, each.text, each.severity) for each in lint(folder, files, select=RULES, **options)]


@pytest.mark.parametrize("name", ["main.typ", "parts/method.typ", "lib/look.typ", "refs.bib"])
def test_each_file_is_read_within_its_root(tmp_path, name):
    assert faults(tmp_path, PROJECT, open=name) == []
    assert Engine().root_of(tmp_path / name) == tmp_path / "main.typ"


def test_a_part_of_a_part_finds_the_outermost_root(tmp_path):
    write(
        tmp_path,
        {"book.typ": '#include "a/one.typ"', "a/one.typ": '#include "/a/b/two.typ"', "a/b/two.typ": ""},
    )
    assert Engine().root_of(tmp_path / "a/b/two.typ") == tmp_path / "book.typ"


def test_a_part_that_no_file_names_is_not_blamed_for_its_references(tmp_path):
    files = {"one.typ": "See @two.", "main.typ": '#for each in ("one", "two") { include each + ".typ" }'}
    assert faults(tmp_path, files) == []
    assert "was not found" in Engine().check(tmp_path / "one.typ").skipped[0].reason
    assert faults(tmp_path, files | {"deskcheck.toml": 'root = "one"'}) == [
        ("typst/undefined-reference", "two", "error")
    ]


@pytest.mark.parametrize(
    ("code", "severity"),
    [
        ("", "error"),
        ('#import "@preview/cetz:0.3.0"', "error"),
        ("#show ref: it => if it.element != none { strong(it) } else { it }", "error"),
        ('#import "@preview/some-thesis:1.0.0": *', "warning"),
        ('#import "@preview/glossarium:0.5.4": *\n#print-glossary(((key: "fig"),))', None),
        ('#import "@preview/glossy:0.8.0": *\n#show: init-glossary.with(yaml("terms.yml"))', None),
        ('#import "@preview/i-figured:0.2.4"\n#figure[] <pit>', None),
        ('#let pit(name) = [#figure[] #label("fig:" + name)]', None),
        ('#figure[] #label("fig:pit")', None),
        ("#show ref: it => str(it.target)", None),
        ("#boxed(name: <fig:pit>)", None),
    ],
)
def test_a_label_that_code_may_make_is_no_error(tmp_path, code, severity):
    found = faults(tmp_path, {"main.typ": f"{code}\n\nSee @fig:pit.", "terms.yml": "fig: A fruit\n"})
    assert [each[2] for each in found] == [severity] * bool(severity)


def test_an_included_abstract_is_the_abstract(tmp_path):
    files = {
        "main.typ": '#show: paper.with(abstract: include "a.typ")\n= Site\nWe dig.',
        "a.typ": "One.\n\nTwo.",
    }
    assert faults(tmp_path, files) == []
    passages = Engine().check(tmp_path / "a.typ").passages
    assert [mapped.block.within for _, each in passages for mapped in each.blocks] == [{"abstract"}] * 2


def test_a_template_may_be_given_the_name_of_the_database(tmp_path):
    files = {
        "main.typ": '#import "look.typ": *\n#show: paper.with(works: "refs.bib")\nSee @ito and @itu.',
        "look.typ": "#let paper(works: none, body) = { body; bibliography(works) }",
        "refs.bib": ENTRY,
    }
    assert faults(tmp_path, files) == [("typst/undefined-reference", "itu", "error")]


@pytest.mark.parametrize(
    "database",
    [
        ENTRY * 2,
        ENTRY + ENTRY.replace("ito", "Ito"),
        ENTRY + "@misc{b, title = {X} year = 1}",
        ENTRY.replace("  title", "% a note\n  title"),
        "% by a@b.org\n" + ENTRY,
        "by a@b.org\n" + ENTRY,
        ENTRY.replace("{Field Notes}", "jacm"),
        ENTRY.replace("{Field Notes}", "fn") + "@string{fn = {Field Notes}}",
        ENTRY.replace("Ito, Aki", "A. Ito, B. Roy, C. Lee, D. Wu"),
        "".join("% " + line for line in ENTRY.splitlines(True)),
    ],
)
def test_a_database_has_errors_where_the_compiler_refuses_it(tmp_path, database):
    found = lint(tmp_path, {"main.typ": 'See @ito.\n#bibliography("refs.bib")', "refs.bib": database})
    assert any(each.severity == "error" for each in found) == (compiled(tmp_path) is None), found
    assert not [each for each in found if "BibTeX" in each.message]


def test_errors_agree_with_the_compiler_on_random_mutations(tmp_path):
    """Every error is a refusal, and every refusal for a kind of fault that we look for is an error."""
    chance, refusals = random.Random(1), 0
    ours = re.compile("does not exist|occurs|not found|unclosed|not present in the bib|expected (?!.*found)")
    for _ in range(100):
        name = chance.choice(["main.typ", "parts/method.typ"])
        text = PROJECT[name]
        at = chance.choice([each.start() for each in re.finditer(r"[^\w\s]|(?<=[@<\"])\w", text)])
        typed = chance.choice(["", "", "x", "$", "*", "[", "]", "(", '"', "`", "\n\n", " <site> ", " @pits "])
        changed = text[:at] + typed + text[at + (not typed) :]
        # A name with odd signs may be one that a build fills in.
        if text[:at].count('"') % 2 and typed not in 'x"':
            continue
        errors = [each for each in faults(tmp_path, PROJECT | {name: changed}) if each[2] == "error"]
        try:
            typst.compile(str(tmp_path / "main.typ"), format="svg", font_paths=FONTS)
        except typst.TypstError as refusal:
            refusals += bool(errors)
            assert errors or not ours.search(refusal.message), (refusal.message, changed)
        else:
            assert not errors, changed
    assert refusals > 35


def test_findings_after_edits_equal_those_of_a_cold_run(tmp_path):
    def findings(engine):
        paths = [tmp_path / name for name in texts]
        return [
            (each.rule, each.start, each.message) for path in paths for each in engine.check(path).diagnostics
        ]

    write(tmp_path, PROJECT)
    selection = Selection(select=frozenset([*RULES.split(","), "doubled-word"]))
    chance, warm = random.Random(2), Engine(selection)
    texts = {name: PROJECT[name] for name in ("main.typ", "parts/method.typ", "refs.bib")}
    for _ in range(40):
        name = chance.choice(list(texts))
        at = chance.randrange(len(PROJECT[name]))
        texts[name] = PROJECT[name][:at] + chance.choice(["x", "$", "\n\n", "]", "// "]) + PROJECT[name][at:]
        cold = Engine(selection)
        for engine in (warm, cold):
            for each, text in texts.items():
                engine.files.set_buffer(tmp_path / each, text)
        assert findings(warm) == findings(cold), texts


def test_a_comment_that_we_insert_silences_its_finding_and_changes_no_output(tmp_path):
    write(tmp_path, PROJECT)
    output, count = compiled(tmp_path), 0
    for name in ("main.typ", "parts/method.typ"):
        write(tmp_path, PROJECT)
        report = Engine().check(tmp_path / name)
        slips = [each for each in report.diagnostics if each.rule == "doubled-word"]
        edits = [(silence_line(report, each), len(slips) - 1) for each in slips]
        for edit, left in [*edits, (silence_file(report, "doubled-word"), 0)]:
            found = lint(tmp_path, PROJECT | {name: apply_edits(report.text, [edit])}, select="doubled-word")
            assert len([each for each in found if each.path == name]) == left, edit
            assert compiled(tmp_path) == output, edit
            count += 1
    assert count == 9


@pytest.mark.parametrize(
    ("marked", "new", "expected"),
    [
        ("a ⟦b⟧ c", "#1 @x $5 *", r"a \#1 \@x \$5 \* c"),
        ("a ⟦b⟧ c", "x//y", r"a x\//y c"),
        ("a/⟦ ⟧/b", "", r"a\//b"),
        ("a\n⟦the ⟧- b", "", "a\n\\- b"),
        ("a\n⟦b⟧ c", "=", "a\n\\= c"),
        ("#f[⟦b ⟧+ c]", "", r"#f[\+ c]"),
        ("a\n⟦Twelve⟧. B", "12", "a\n12\\. B"),
        ("- ⟦a⟧ b", "c", "- c b"),
        ("#f(1)⟦ ⟧(b)", "", r"#f(1)\(b)"),
        ("#name⟦ ⟧; b", "", r"#name\; b"),
        ("@pit⟦ ⟧.", "", "@pit."),
        ("@pit⟦ ⟧を", "", None),
        ("#name⟦ ⟧s", "", None),
        ("*a*⟦ ⟧b", "", None),
        ("https://a.b⟦ ⟧c", "", None),
        ("a -⟦ ⟧- b", "", None),
    ],
)
def test_a_fix_makes_no_markup(marked, new, expected):
    source = unmarked(marked)
    edit = TYPST.fitted(Edit(marked.index("⟦"), marked.index("⟧") - 1, TYPST.spell(new)), source)
    assert (edit and apply_edits(source, [edit])) == expected


def test_fixes_leave_code_and_math_alone_and_keep_it_compiling(tmp_path):
    kept = [
        "$a a , b$",
        "`teh teh ,`",
        '#str("teh the the")',
        "#n",
        "@site",
        "https://a.b/teh",
        "/* the the */",
    ]
    prose = [
        "the the",
        "teh",
        ",",
        ";",
        ".",
        "(a )",
        "\n",
        "-",
        "+",
        "1.",
        "*wet*",
        "_dry_",
        "Github",
        "a apple",
        "e.g",
    ]
    prose += ["土 を", "、", "ﾃｽﾄ", "＃", "＠a", "／／", "＊", "\u200b", "10 %", "in order to", "We dig"]
    head = '#set heading(numbering: "1")\n#let n = 1\n= Site <site>\n'
    chance, engine, changed = random.Random(3), Engine(Selection(select=frozenset(["all"]))), 0
    for _ in range(25):
        text = head + " ".join(chance.choices(kept + prose, k=25))
        write(tmp_path, {"main.typ": text})
        assert compiled(tmp_path), text
        engine.files.set_buffer(tmp_path / "main.typ", text)
        fixed = fixed_text(engine, tmp_path / "main.typ")
        write(tmp_path, {"main.typ": fixed})
        assert compiled(tmp_path), (text, fixed)
        assert [fixed.count(each) for each in kept] == [text.count(each) for each in kept], (text, fixed)
        changed += fixed != text
    assert changed > 12


def test_a_built_pdf_is_judged_under_a_venue(tmp_path):
    def statuses():
        result = run_cli("ready", "--format", "json", cwd=tmp_path)
        rows = json.loads(result.stdout)["requirements"]
        return {rule: row["status"] for row in rows for rule in row["rules"]}

    config = 'venue = "acl-2026"\nkind = "short"\nidentity = ["Ada Example"]\n'
    text = '#set page(paper: "a5")\n= Site\nWe thank Ada Example.\n' + "#pagebreak()\n#lorem(200)\n" * 6
    write(tmp_path, {"deskcheck.toml": config, "main.typ": text})
    assert statuses()["format/page-limit"] == "unchecked"
    Path(tmp_path / "main.pdf").write_bytes(compiled(tmp_path, "pdf"))
    found = statuses()
    rules = ("pdf/fresh", "format/page-limit", "pdf/geometry", "anonymity/identity")
    assert [found[each] for each in rules] == ["passed", "failed", "failed", "failed"]


def test_what_a_template_may_supply_is_no_error_under_a_venue(tmp_path):
    files = {
        "main.typ": '#import "@preview/some-paper:1.0.0": *\n#show: paper.with(tags: ("soil",))\n= Site\nWe dig.'
    }
    for venue, expected in (("eccv-2026", []), ("aidc-2026", ["warning"])):
        files["deskcheck.toml"] = f'venue = "{venue}"'
        found = lint(tmp_path, files, select="venue/front-matter,tex/required-section")
        assert [each.severity for each in found if each.path == "main.typ"] == expected


def test_an_operator_needs_no_backslash(tmp_path):
    assert lint(tmp_path, {"main.typ": "It takes $n log(n)$ steps."}, select="tex/bare-operator") == []
