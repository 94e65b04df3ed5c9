"""Sound projects in which one edit to a file breaks a link or a reference in another."""

from typing import NamedTuple

from notebooks import code, notebook


class Linked(NamedTuple):
    files: dict[str, str]
    # Writing “floods” for “tides” in this file is the edit.
    target: str
    referrer: str
    rule: str

    @property
    def edited(self):
        return self.files[self.target].replace("tides", "floods")


_BOOK = "project:\n  type: book\nbook:\n  chapters:\n    - index.qmd\n    - b.ipynb\n"
_WEBSITE = "project:\n  type: website\n"
_MKDOCS = "site_name: Port\nplugins:\n  - mkdocs-jupyter\n"
_ENTRY = "@book{tides, author = {Ito, A.}, title = {Sea}, publisher = {Field}, year = 2019}\n"
_LINK = "cross-doc-broken-link"


def _first_refers(rule, referrer, text, target, target_text, **others):
    return Linked({referrer: text, target: target_text, **others}, target, referrer, rule)


LINKED = {
    "typst": _first_refers(
        "typst/undefined-reference",
        *("a.typ", "See @tides for more.\n", "b.typ", "= Water <tides>\n\nIt rose.\n"),
        **{"main.typ": '#set heading(numbering: "1.")\n#include "a.typ"\n#include "b.typ"\n'},
    ),
    "hayagriva": _first_refers(
        "typst/undefined-reference",
        *("a.typ", 'See @tides for more.\n\n#bibliography("b.yml")\n'),
        *("b.yml", "tides:\n  type: book\n  title: Sea\n"),
    ),
    "sphinx": _first_refers(
        "dangling-reference",
        *("index.rst", "See :ref:`tides` for more.\n", "b.rst", ".. _tides:\n\nWater\n=====\n\nIt rose.\n"),
        **{"conf.py": 'project = "Port"\n'},
    ),
    "sweave": _first_refers(
        "dangling-reference",
        "a.Rnw",
        "\\documentclass{article}\n\\begin{document}\nSee Section~\\ref{tides}.\n\n"
        "<<child='b.Rnw'>>=\n@\n\\end{document}\n",
        *("b.Rnw", "\\section{Water}\\label{tides}\nIt rose.\n"),
    ),
    "book to notebook": _first_refers(
        "dangling-reference",
        *("index.qmd", "See @sec-tides for more.\n", "b.ipynb", notebook("# Water {#sec-tides}\n\nIt rose.")),
        **{"_quarto.yml": _BOOK},
    ),
    "book to a code cell": _first_refers(
        "dangling-reference",
        *("index.qmd", "See @fig-tides for more.\n"),
        *("b.ipynb", notebook("It rose.", code("#| label: fig-tides\n#| fig-cap: Water.\nplot()"))),
        **{"_quarto.yml": _BOOK},
    ),
    "notebook to book": _first_refers(
        "dangling-reference",
        *("b.ipynb", notebook("See @sec-tides for more."), "index.qmd", "# Water {#sec-tides}\n\nIt rose.\n"),
        **{"_quarto.yml": _BOOK},
    ),
    "notebook to bibliography": _first_refers(
        "tex/undefined-citation",
        *("b.ipynb", notebook("It rose [@tides]."), "refs.bib", _ENTRY),
        **{"_quarto.yml": _BOOK + "bibliography: refs.bib\n", "index.qmd": "It fell.\n"},
    ),
    **{
        f"{site} {way}": _first_refers(_LINK, *pages, **config)
        for site, folder, ending, config in (
            ("folder", "", "md", {}),
            ("mkdocs", "docs/", "md", {"mkdocs.yml": _MKDOCS}),
            ("quarto", "", "qmd", {"_quarto.yml": _WEBSITE}),
        )
        for way, pages in {
            "to notebook": (
                *(f"{folder}index.{ending}", "See [the table](b.ipynb#tides).\n"),
                *(f"{folder}b.ipynb", notebook("# Port\n\nIt is old.", "## tides\n\nIt rose.")),
            ),
            "from notebook": (
                *(f"{folder}b.ipynb", notebook(f"See [the table](index.{ending}#tides).")),
                *(f"{folder}index.{ending}", "# Port\n\nIt is old.\n\n## tides\n\nIt rose.\n"),
            ),
        }.items()
    },
}
