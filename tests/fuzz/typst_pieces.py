"""Pieces of Typst from which random texts are made."""

TYPST = [
    "#", "[", "]", "(", ")", "{", "}", "$", "$ ", " $", "`", "```", '"', "'", "*", "_", "\\", "//", "/*", "*/",
    ";", ",", "= ", "\n- ", "\n+ ", "\n/ a: ", "\n  ", "@a", "<a>", "~", "--", "...", "\\u{e9}", "\\u{d800}", "https://a.b/c",
    "#block[\n", "\n#f(a: [", "])", "#emph[", "#footnote[", "#figure(caption: [", "#table(columns: 2, [", "], [",
    "#if a [", "] else [", "#for a in b {", "#let a(b) = ", "#let abstract = ", "#show: f.with(title: ", "#show ref: ",
    '#set text(lang: "de")', '#text(lang: "en")[', '#include "a.typ"', "#import ", '#link("a")[', "#cite(<a>)",
    "#quote[", "#heading(level: 2)[", "#image(", "#bibliography(", "#context ", "#h(1em)", "..a", " => ", "\ud800",
]  # fmt: skip
