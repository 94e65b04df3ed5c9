"""Turns the examples on the rules' pages into files."""

from building import build
from deskcheck.formats.typst import TYPST
from deskcheck.model import Records, Registration, is_same_title
from support import document, unmarked, write

FILE_NAMES = {
    "latex": "main.tex",
    "markdown": "main.md",
    "text": "main.txt",
    "bibtex": "main.bib",
    "typst": "main.typ",
    "config": "deskcheck.toml",
}
# How an author types plain prose in LaTeX.
AS_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "%&#$_"} | {"—": "---", "–": "--", "“": "``", "”": "''", "\u00a0": "~"}
)
AS_TYPST = str.maketrans(
    {sign: f"\\{sign}" for sign in "\\#$*_`@<[]~"} | {"—": "---", "–": "--", "\u00a0": "~"}
)


class KnownWorks:
    """Stands in for the citation services, which know an example's works and no others."""

    def __init__(self, works):
        self._works = works

    def look_up(self, references):
        return [self._records(each) for each in references]

    def _records(self, reference):
        work = next((each for each in self._works if each.doi == reference.doi.lower()), None)
        by_title = tuple(each for each in self._works if is_same_title(each.title, reference.title))
        return Records(Registration(work, bool(work)), by_title=by_title)


def formats_of(rule, example):
    return (
        [example.format]
        if example.format
        else [each for each in ("latex", "markdown") if each in rule.formats]
    )


def holds_in_typst(rule, example):
    """Typst prints straight quotation marks as curly ones, so they are no other style."""
    is_plain = example.format is None and not example.built and not rule.is_deep
    return is_plain and rule.serves(TYPST) and rule.id != "quote-style-consistency"


def as_source(text, example, format):
    if format == "typst" and example.format is None:
        return text.translate(AS_TYPST)
    if format != "latex":
        return text
    if example.format is None:
        text = text.translate(AS_LATEX)
    return text if "\\documentclass" in text else document(text)


def write_example(folder, example, format):
    """Returns the texts by name, with their marks."""
    texts = {FILE_NAMES[format]: as_source(example.text, example, format), **example.files}
    write(folder, {"deskcheck.toml": example.config} | {name: unmarked(text) for name, text in texts.items()})
    if example.built:
        build(folder, passes=1)
    return texts
