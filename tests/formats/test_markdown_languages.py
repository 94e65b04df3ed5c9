"""The text that Markdown declares to be in another language."""

import pytest

from deskcheck.formats.markdown import MarkdownReader


def declared(reading):
    return [
        f"{inline.value}: {mapped.block.text[inline.start : inline.end]}"
        for passage in reading.passages
        for mapped in passage.blocks
        for inline in mapped.block.inlines_of("language")
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: Mer\nlang: fr\n---\n\n# Port\n\n- eau\n", ["fr: Mer", "fr: Port", "fr: eau"]),
        ('+++\nlocale = "pt_BR"\n+++\nmar', ["pt_BR: mar"]),
        ("---\nlanguage: German\n---\nSee", ["German: See"]),
        ("---\nlang: zh-Hans\n---\n海 <span lang='ja'>うみ</span> 港", ["zh-Hans: 海", "zh-Hans: 港"]),
        ("---\nlang: de\n---\n<div lang=en>\n\nsea\n\n</div>\n\nMeer", ["de: Meer"]),
        *((f"---\nlang: {tag}\n---\nsea", []) for tag in ("en-GB", "ja", "go", "ts", "python", "C++")),
        ("---\nlanguage: cs\n---\nsea", []),
        ("---\nauthor:\n  lang: fr\n---\nsea", []),
        ('The <i lang="la">mare nostrum</i> is calm.', ["la: mare nostrum"]),
        ('A <span xml:lang="got">marei <span>ist</span> hi</span> b', ["got: marei ist hi"]),
        ('<div lang="de">\n\nA\n\n<div>\n\nB\n\n</div>\n\nC\n\n</div>\n\nFour', ["de: A", "de: B", "de: C"]),
        ('<p lang="es">mar\n\nsea', ["es: mar"]),
        ('<img lang="es" src="a.png"> sea <Note lang="ts">a type</Note>', []),
        ('```html\n<div lang="de">\n```\n\nsea `<i lang="fr">` too', []),
        ("A [belle *mer*]{lang=fr} b", ["fr: belle mer"]),
        ("::: {lang=fr}\nun\n\n::: note\ndeux\n:::\n\ntrois\n:::\n\nfour", ["fr: un", "fr: deux", "fr: trois"]),
        ('::: {.box lang="it"}\nmare [sea]{lang=en}\n:::\nsea', ["it: mare"]),
        ('sea\n\nla mer\nest là\n{: lang="fr"}\n\nsea', ["fr: la mer est là"]),
        ('{:lang="fr"}\n> la mer\n\nsea', ["fr: la mer"]),
        ('# Mer\n{: lang="fr"}\n\nsea', ["fr: Mer"]),
        ('The *mer*{: lang="fr"} is calm.', ["fr: mer"]),
        ("## La mer {#sea lang=fr}\n\nsea", ["fr: La mer"]),
    ],
)  # fmt: skip
def test_declared_language(source, expected):
    assert declared(MarkdownReader().read(source)) == expected


def test_an_edit_to_the_declaration_reaches_the_whole_page():
    reader, body = MarkdownReader(), "\n\nun\n\ndeux\n\ntrois\n"
    for head, count in [
        ("---\nlang: en\n---", 0),
        ("---\nlang: fr\n---", 3),
        ("---\nlang: go\n---", 0),
        ("<div lang=fr>", 3),
        ("<div>", 0),
    ]:
        assert len(declared(reader.read(head + body))) == count
